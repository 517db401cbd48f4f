//! Plays the moves of a game and of its variations.

use cozy_chess::{Board, CastleRights, Color, Move};

use super::fault::{Cause, Fault};
use super::san::{Written, castling};
use super::text::{excerpt, plain};
use super::tokens::{Token, Tokens, glyph, is_ornament};
use super::{MAX_DEPTH, MAX_PLIES, Position};
use crate::chess::san;

/// Is told each part of a game in the order in which it is written. Use `()` to only check the game.
pub(super) trait Listener {
    /// `mv` has just been played in `line`. It is `None` for a null move.
    fn ply(&mut self, _line: &Reached, _mv: Option<Move>, _in_variation: bool) {}
    fn comment(&mut self, _text: &[u8]) {}
    fn glyph(&mut self, _number: u8) {}
    fn open_variation(&mut self) {}
    /// The rest of this variation cannot be played.
    fn cut_variation(&mut self) {}
    fn close_variation(&mut self) {}
    /// Whether the rest of the game can be left unread.
    fn has_enough(&self) -> bool {
        false
    }
}

impl Listener for () {}

/// The state of a line after the plies that have been played so far.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Reached {
    pub position: Position,
    pub plies: usize,
    /// The position before the last ply, from which a variation sets out.
    pub(super) previous: Position,
}

impl Reached {
    fn new(position: Position) -> Self {
        Self {
            previous: position.clone(),
            position,
            plies: 0,
        }
    }
}

struct Replayer<'a, L> {
    listener: &'a mut L,
    line: Reached,
    /// The lines in which the current variation is nested, each with the place of the `(` that left it.
    parents: Vec<(usize, Reached)>,
    all_plies: usize,
    /// Whether the game began with a right to castle.
    has_castling_rights: bool,
}

/// Returns the end of the main line, and the first fault for which a variation was cut short.
pub(super) fn replay(
    start: Position,
    mut tokens: Tokens,
    listener: &mut impl Listener,
) -> Result<(Reached, Option<Box<Fault>>), Box<Fault>> {
    let rights = Color::ALL.map(|color| *start.board().castle_rights(color));
    let mut replayer = Replayer {
        listener,
        has_castling_rights: rights != [CastleRights::EMPTY; Color::NUM],
        line: Reached::new(start),
        parents: Vec::new(),
        all_plies: 0,
    };
    let fault = |cause: Cause, at, line: &Reached| {
        let due = Some(line.position.due());
        Box::new(Fault { at, cause, due })
    };
    let mut cut = None;
    while !replayer.listener.has_enough()
        && let Some((at, token)) = tokens.next()
    {
        let Err(cause) = replayer.take(at, token) else {
            continue;
        };
        let fault = fault(cause, at, &replayer.line);
        let is_beyond_limit = matches!(fault.cause, Cause::TooLong | Cause::TooDeep);
        match past_variation(token, tokens.clone()) {
            Some(rest) if !replayer.parents.is_empty() && !is_beyond_limit => tokens = rest,
            _ => return Err(fault),
        }
        cut.get_or_insert(fault);
        replayer.listener.cut_variation();
        replayer.close().expect("a variation is open");
    }
    match replayer.parents.first() {
        Some((at, line)) => Err(fault(Cause::UnclosedVariation, *at, line)),
        None => Ok((replayer.line, cut)),
    }
}

/// The tokens after the `)` of the variation in which `last` was read, or `None` if it is never closed.
#[cold]
fn past_variation<'a>(last: Token, mut tokens: Tokens<'a>) -> Option<Tokens<'a>> {
    let mut depth = 1 + i32::from(last == Token::Open);
    while depth > 0 {
        let (_, token) = tokens.next()?;
        depth += i32::from(token == Token::Open) - i32::from(token == Token::Close);
    }
    Some(tokens)
}

impl<L: Listener> Replayer<'_, L> {
    #[inline(always)]
    fn take(&mut self, at: usize, token: Token) -> Result<(), Cause> {
        match token {
            Token::PieceMove(mv, word) => self.play(Written::PieceMove(mv), word)?,
            Token::Word(word) => match Written::parse(word) {
                Some(written) => self.play(written, word)?,
                None if is_ornament(word) => {}
                None => match glyph(word) {
                    Some(number) => self.listener.glyph(number),
                    None => self.take_as_typed(at, word)?,
                },
            },
            Token::Comment(text) => self.listener.comment(text),
            Token::Open if self.line.plies == 0 => return Err(Cause::EarlyVariation),
            Token::Open if self.parents.len() == MAX_DEPTH => return Err(Cause::TooDeep),
            Token::Open => {
                let variation = Reached::new(self.line.previous.clone());
                let line = std::mem::replace(&mut self.line, variation);
                self.parents.push((at, line));
                self.listener.open_variation();
            }
            Token::Close => self.close()?,
            Token::CloseBrace => return Err(Cause::Unopened('}')),
            Token::UnclosedComment => return Err(Cause::UnclosedComment),
        }
        Ok(())
    }

    fn close(&mut self) -> Result<(), Cause> {
        (_, self.line) = self.parents.pop().ok_or(Cause::Unopened(')'))?;
        self.listener.close_variation();
        Ok(())
    }

    /// Reads a word again without a word processor's signs and without commas, as `0–0`, `e4‼` and `Nc6,` need.
    #[cold]
    fn take_as_typed(&mut self, at: usize, word: &[u8]) -> Result<(), Cause> {
        let typed = plain(word).replace(',', " ");
        // `plain` leaves plain text unchanged, so this test also ends the recursion.
        if typed.as_bytes() == word || typed.contains(['(', ')', '{', '}', ';']) {
            return Err(Cause::NotAMove(excerpt(word)));
        }
        Tokens::new(typed.as_bytes()).try_for_each(|(_, token)| self.take(at, token))
    }

    #[inline(always)]
    fn play(&mut self, written: Written, word: &[u8]) -> Result<(), Cause> {
        self.all_plies += 1;
        if self.all_plies > MAX_PLIES {
            return Err(Cause::TooLong);
        }
        let line = &mut self.line;
        line.previous.clone_from(&line.position);
        let board = line.previous.board();
        let illegal = || Cause::Illegal(excerpt(word));
        let mv = match written {
            Written::PieceMove(mv) => Some(
                mv.resolve(board)
                    .map_err(|fitting| illegal_or_ambiguous(board, word, &fitting))?,
            ),
            Written::Castle { .. } if !self.has_castling_rights => {
                return Err(Cause::NoCastling(excerpt(word)));
            }
            Written::Castle { short } => Some(castling(board, short).ok_or_else(illegal)?),
            Written::Null => None,
        };
        match mv {
            Some(mv) => line.position.play(mv),
            None => line.position = line.previous.passed().ok_or_else(illegal)?,
        }
        line.plies += 1;
        self.listener.ply(line, mv, !self.parents.is_empty());
        Ok(())
    }
}

/// Whether `word` is illegal or ambiguous, given the legal moves that fit it.
#[cold]
fn illegal_or_ambiguous(board: &Board, word: &[u8], fitting: &[Move]) -> Cause {
    let named = |&mv: &Move| san::of(board, mv);
    match fitting.iter().map(named).collect::<Vec<_>>() {
        names if names.is_empty() => Cause::Illegal(excerpt(word)),
        names => Cause::Ambiguous(excerpt(word), names.join(" or ")),
    }
}
