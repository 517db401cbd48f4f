//! The table `games`: a row for each of the user's games.

use std::cell::{self, OnceCell};
use std::ops::ControlFlow;
use std::rc::Rc;

use super::credits::NUMBERING;
use super::starts::{BACK_RANK, LEX, SP};
use crate::base::error::{Error, Result};
use crate::chess::starts::BackRank;
use crate::pgn::{self, Kept, Reader, Replay, Summary, Tag, Tree, Watcher};
use crate::tables::Kind::{self, Board, Fen, Flag, Number, Text};
use crate::tables::{
    Cell, Column, Demand, Meaning, Outline, Quantity, Query, Source, SourceRow, ValueType, Visit,
};

/// A game as a row.
struct Game<'a> {
    record: &'a pgn::Record<'a>,
    tree: OnceCell<Option<Tree>>,
    /// Set if its PGN was asked for, but the game is too large to be kept.
    left_out: cell::Cell<bool>,
    /// A remark on the first date that was asked for and could not be read.
    unread_date: &'a OnceCell<String>,
}

type Fill = fn(&Game) -> Option<Cell>;

const fn offered(name: &'static str, kind: Kind, fill: Fill) -> (Column, Fill) {
    (Column::on_request(name, kind), fill)
}

const fn label(name: &'static str) -> Column {
    Column::on_request(name, Number).quantity(Quantity::Label)
}

const WHITE: Column = Column::shown("white", Text).of_type(ValueType::Player);
const BLACK: Column = Column::shown("black", Text).of_type(ValueType::Player);
const RESULT: Column = Column::shown("result", Text).of_type(ValueType::Result);
const DATE: Column = Column::on_request("date", Text).of_type(ValueType::Date);
const ROUND: Column = Column::on_request("round", Text).of_type(ValueType::Round);

/// So many fields at the end of the list need the game's moves to be replayed. The last has them written out.
const REPLAYED_FIELDS: usize = 4;
static GAME_FIELDS: [(Column, Fill); 23] = [
    (Column::INDEX, |game| Some(Cell::count(game.record.n))),
    (SP, |game| game.start().map(Cell::sp)),
    (LEX, |game| game.start().map(Cell::lex)),
    (BACK_RANK, |game| game.start().map(Cell::text)),
    (WHITE, |game| Some(game.player(Tag::White))),
    (BLACK, |game| Some(game.player(Tag::Black))),
    (RESULT, |game| Some(Cell::text(game.record.outcome()))),
    offered("event", Text, |game| Some(game.tag(Tag::Event))),
    offered("site", Text, |game| Some(game.tag(Tag::Site))),
    (DATE, |game| game.date()),
    (ROUND, |game| Some(game.round())),
    (label("white_elo"), |game| game.rating("WhiteElo")),
    (label("black_elo"), |game| game.rating("BlackElo")),
    offered("white_team", Text, |game| game.team(0)),
    offered("black_team", Text, |game| game.team(1)),
    (label("board"), |game| game.board()),
    offered("played", Flag, |game| {
        Some(Cell::Flag(game.record.played()))
    }),
    offered("white_sp", Number, |game| {
        Some(Cell::sp(game.record.start().sides()?.0))
    }),
    offered("black_sp", Number, |game| {
        Some(Cell::sp(game.record.start().sides()?.1))
    }),
    offered("plies", Number, |game| {
        Some(Cell::count(game.record.end()?.plies))
    }),
    offered("fen", Fen, |game| {
        Some(Cell::Text(game.record.end()?.position.fen()))
    }),
    offered("diagram", Board, |game| {
        Some(Cell::Board {
            fen: game.record.end()?.position.fen(),
            last_move: game.tree()?.line.plies.last().and_then(|ply| ply.squares),
        })
    }),
    offered("game", Kind::Game, |game| {
        Some(Cell::text_or_blank(game.record.moves()))
    }),
];

impl<'a> Game<'a> {
    fn new(record: &'a pgn::Record<'a>, unread_date: &'a OnceCell<String>) -> Self {
        Self {
            record,
            tree: OnceCell::new(),
            left_out: false.into(),
            unread_date,
        }
    }

    fn start(&self) -> Option<BackRank> {
        self.record.start().single()
    }

    fn written(&self, tag: Tag) -> Option<String> {
        Some(self.record.said(tag)?.replace(char::is_control, " "))
    }

    fn tag(&self, tag: Tag) -> Cell {
        let missing = || Cell::missing(&self.record.tag(tag));
        self.written(tag).map_or_else(missing, Cell::Text)
    }

    fn player(&self, side: Tag) -> Cell {
        match self.record.player(side) {
            Some(player) => Cell::Typed(player.name, Meaning::Player(player.id)),
            None => self.tag(side),
        }
    }

    fn date(&self) -> Option<Cell> {
        let Some(written) = self.record.date() else {
            return Some(self.tag(Tag::Date)).filter(Cell::is_blank);
        };
        let cell = Cell::date(&written.replace(char::is_control, " "));
        if matches!(cell, Cell::Text(_)) {
            let n = self.record.n;
            self.unread_date.get_or_init(|| {
                format!("`{cell}` of game {n} is not a date like 2027.03.05, so it is neither before nor after any")
            });
        }
        Some(cell)
    }

    fn round(&self) -> Cell {
        let Some(round) = self.record.round() else {
            return self.tag(Tag::Round);
        };
        let written = self.written(Tag::Round);
        let written = written.unwrap_or_else(|| round.to_string());
        Cell::Typed(written, Meaning::Round(round.into()))
    }

    fn rating(&self, tag: &str) -> Option<Cell> {
        self.record.rating(tag)?.parse().ok().map(Cell::Number)
    }

    fn team(&self, side: usize) -> Option<Cell> {
        Some(Cell::Text(self.record.teams()[side].take()?.name))
    }

    /// By the tag Board, or else by the last number of a Round like `3.12`.
    fn board(&self) -> Option<Cell> {
        let tagged = self.record.said(Tag::Board).and_then(|it| it.parse().ok());
        let board: u32 = tagged.or_else(|| self.record.round()?.within.pop())?;
        Some(Cell::Number(board.into()))
    }

    fn tree(&self) -> Option<&Tree> {
        self.tree.get_or_init(|| self.record.tree().ok()).as_ref()
    }
}

impl SourceRow for Game<'_> {
    fn cell(&self, column: usize) -> Result<Cell> {
        Ok((GAME_FIELDS[column].1)(self).unwrap_or(Cell::Blank))
    }

    fn pgn(&self) -> Result<Vec<u8>> {
        let tagged = self.record.tagged();
        self.left_out.set(tagged.is_none());
        Ok(tagged.unwrap_or_default())
    }

    fn game(&self) -> Option<Kept> {
        self.record.keep()
    }
}

pub(crate) fn outline() -> Outline {
    Outline {
        columns: GAME_FIELDS.iter().map(|field| field.0.clone()).collect(),
        has_pgn: true,
        streams: true,
        ..Outline::new("games", "Games and their starts", NUMBERING)
    }
}

/// Has `reader` replay the games if `query` looks at a column that needs it.
fn prepare(reader: &mut Reader, query: &dyn Demand) {
    let mut replayed = GAME_FIELDS.len() - REPLAYED_FIELDS..GAME_FIELDS.len();
    if replayed.any(|column| query.uses(column)) {
        reader.replay = reader.replay.max(Replay::Selected);
    }
    reader.with_moves = query.uses(GAME_FIELDS.len() - 1);
}

/// Has `reader` pass over the games that do not meet the conditions of `query`.
pub(super) fn narrow(reader: &mut Reader, query: &Query) {
    prepare(reader, query);
    let (query, warnings, unread_date) = (query.clone(), reader.warnings.clone(), OnceCell::new());
    reader.filter = Some(Rc::new(move |record| {
        let was_told = unread_date.get().is_some();
        let passes = query.selects_row(&Game::new(record, &unread_date));
        if let Some(remark) = unread_date.get().filter(|_| !was_told) {
            warnings.note(remark);
        }
        passes
    }));
}

pub(crate) struct Games<'a> {
    outline: Outline,
    pub reader: Reader,
    watcher: &'a mut dyn Watcher,
    /// Whether the output replaces the input, so that no game may be left out of it.
    pub in_place: bool,
    /// What the last scan found in the files.
    pub summary: Summary,
    /// The games that were too large to be given as PGN.
    pub left_out: usize,
    unread_date: OnceCell<String>,
}

impl<'a> Games<'a> {
    pub fn new(reader: Reader, watcher: &'a mut dyn Watcher) -> Self {
        Self {
            outline: outline(),
            reader,
            watcher,
            in_place: false,
            summary: Summary::default(),
            left_out: 0,
            unread_date: OnceCell::new(),
        }
    }

    /// The games that `query` selects, in its order. Those that cannot be replayed are left out:
    /// the summary counts them as broken or as of another variant. `check` sees their number grow.
    pub fn kept(
        &mut self,
        query: &Query,
        check: impl Fn(usize) -> Result<()>,
    ) -> Result<Vec<Kept>> {
        let mut query = query.clone();
        query.with_game = true;
        self.reader.replay = self.reader.replay.max(Replay::Selected);
        let mut games = Vec::new();
        query.run(self, |row| {
            games.extend(row.game.map(|game| *game));
            check(games.len())
        })?;
        Ok(games)
    }
}

impl Source for Games<'_> {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn scan(&mut self, query: &dyn Demand, visit: &mut Visit) -> Result<()> {
        prepare(&mut self.reader, query);
        let mut wanted = ControlFlow::Continue(());
        self.summary = self.reader.each(self.watcher, &mut |record| {
            if wanted.is_continue() {
                let game = Game::new(record, &self.unread_date);
                wanted = visit(&game)?;
                self.left_out += usize::from(game.left_out.get());
            }
            if self.in_place && self.left_out > 0 {
                let n = record.n;
                let message = format!("game {n} would be lost, so the file is left as it was");
                return Err(Error::new(message).hint("write to another file"));
            }
            // A check goes on to the end, however few rows are wanted.
            Ok(match self.reader.replay {
                Replay::All => ControlFlow::Continue(()),
                _ => wanted,
            })
        })?;
        Ok(())
    }

    fn remark(&self) -> Option<String> {
        self.unread_date.get().cloned()
    }
}
