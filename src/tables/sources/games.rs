//! The table `games`: a row for each of the user's games.

use std::cell::{self, OnceCell};
use std::ops::ControlFlow;

use super::credits::NUMBERING;
use super::starts::{BACK_RANK, LEX, SP};
use crate::base::error::{Error, Result};
use crate::chess::starts::BackRank;
use crate::pgn::{self, Kept, Reader, Replay, Summary, Tag, Tree, Watcher};
use crate::tables::Kind::{self, Board, Fen, Flag, Number, Text};
use crate::tables::{Cell, Column, Demand, Outline, Query, Role, Source, SourceRow, Visit};

/// A game as a row.
struct Game<'a> {
    record: &'a pgn::Record<'a>,
    tree: OnceCell<Option<Tree>>,
    /// Set if its PGN was wanted, and it is beyond the limit.
    left_out: cell::Cell<bool>,
}

type Fill = fn(&Game) -> Option<Cell>;

const fn shown(name: &'static str, kind: Kind, fill: Fill) -> (Column, Fill) {
    (Column::shown(name, kind), fill)
}

const fn offered(name: &'static str, kind: Kind, fill: Fill) -> (Column, Fill) {
    (Column::on_request(name, kind), fill)
}

/// The last four need the moves.
const REPLAYED_FIELDS: usize = 4;
static GAME_FIELDS: [(Column, Fill); 20] = [
    (Column::shown("n", Number).role(Role::Index), |game| {
        Some(Cell::count(game.record.n))
    }),
    (SP, |game| game.start().map(Cell::sp)),
    (LEX, |game| game.start().map(Cell::lex)),
    (BACK_RANK, |game| game.start().map(Cell::text)),
    shown("white", Text, |game| game.tag(Tag::White)),
    shown("black", Text, |game| game.tag(Tag::Black)),
    shown("result", Text, |game| {
        Some(Cell::text(game.record.outcome()))
    }),
    offered("event", Text, |game| game.tag(Tag::Event)),
    offered("site", Text, |game| game.tag(Tag::Site)),
    offered("date", Text, |game| game.tag(Tag::Date)),
    offered("round", Text, |game| game.tag(Tag::Round)),
    offered("white_elo", Number, |game| game.rating("WhiteElo")),
    offered("black_elo", Number, |game| game.rating("BlackElo")),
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
        let moves = game.tree()?.line.numbered();
        (!moves.is_empty()).then_some(Cell::Text(moves))
    }),
];

impl Game<'_> {
    fn start(&self) -> Option<BackRank> {
        self.record.start().single()
    }

    fn tag(&self, tag: Tag) -> Option<Cell> {
        let value = self.record.tag(tag).replace(char::is_control, " ");
        (!value.is_empty()).then_some(Cell::Text(value))
    }

    fn rating(&self, tag: &str) -> Option<Cell> {
        self.record.rating(tag)?.parse().ok().map(Cell::Number)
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

pub(crate) struct Games<'a> {
    outline: Outline,
    pub reader: Reader,
    watcher: &'a mut dyn Watcher,
    /// Whether the output replaces the input, so that no game may be left out of it.
    pub in_place: bool,
    /// Of the last scan.
    pub summary: Summary,
    /// The games that were too large to be given as PGN.
    pub left_out: usize,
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
        let mut replayed = GAME_FIELDS.len() - REPLAYED_FIELDS..GAME_FIELDS.len();
        if replayed.any(|column| query.uses(column)) {
            self.reader.replay = self.reader.replay.max(Replay::Selected);
        }
        let mut wanted = ControlFlow::Continue(());
        self.summary = self.reader.each(self.watcher, &mut |record| {
            if wanted.is_continue() {
                let game = Game {
                    record,
                    tree: OnceCell::new(),
                    left_out: false.into(),
                };
                wanted = visit(&game)?;
                self.left_out += usize::from(game.left_out.get());
            }
            if self.in_place && self.left_out > 0 {
                let message = format!(
                    "game {} would be lost, so the file is left as it was",
                    record.n
                );
                return Err(Error::new(message).hint("write to another file"));
            }
            // A check goes on to the end, however few rows are wanted.
            let checks = self.reader.replay == Replay::All;
            Ok(if checks {
                ControlFlow::Continue(())
            } else {
                wanted
            })
        })?;
        Ok(())
    }
}
