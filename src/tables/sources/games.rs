//! The tables about the user's games: a row for each, and a row for each start.

use std::cell::{self, OnceCell};
use std::ops::ControlFlow;

use super::credits::NUMBERING;
use super::starts::{BACK_RANK, LEX, SP};
use crate::base::error::{Error, Result};
use crate::chess::starts::BackRank;
use crate::pgn::{self, Kept, Reader, Replay, Summary, Tag, Tally, Tree, Watcher};
use crate::tables::{
    Cell, Column, Demand, Field, Kind, Listing, Outline, Query, Role, Source, SourceRow, Visit,
};

/// A game as a row.
struct Game<'a> {
    record: &'a pgn::Record<'a>,
    tree: OnceCell<Option<Tree>>,
    /// Set if its PGN was wanted, and it is beyond the limit.
    left_out: cell::Cell<bool>,
}

type GameField = (Column, fn(&Game) -> Option<Cell>);

/// The last four need the moves.
const REPLAYED_FIELDS: usize = 4;
static GAME_FIELDS: [GameField; 17] = [
    (Column::shown("n", Kind::Number).role(Role::Index), |game| {
        Some(Cell::count(game.record.n))
    }),
    (SP, |game| game.start().map(Cell::sp)),
    (LEX, |game| game.start().map(Cell::lex)),
    (BACK_RANK, |game| game.start().map(Cell::text)),
    (Column::shown("white", Kind::Text), |game| {
        game.tag(Tag::White)
    }),
    (Column::shown("black", Kind::Text), |game| {
        game.tag(Tag::Black)
    }),
    (Column::shown("result", Kind::Text), |game| {
        Some(Cell::text(game.record.outcome()))
    }),
    (Column::on_request("event", Kind::Text), |game| {
        game.tag(Tag::Event)
    }),
    (Column::on_request("site", Kind::Text), |game| {
        game.tag(Tag::Site)
    }),
    (Column::on_request("date", Kind::Text), |game| {
        game.tag(Tag::Date)
    }),
    (Column::on_request("round", Kind::Text), |game| {
        game.tag(Tag::Round)
    }),
    (Column::on_request("white_sp", Kind::Number), |game| {
        Some(Cell::sp(game.record.start().sides()?.0))
    }),
    (Column::on_request("black_sp", Kind::Number), |game| {
        Some(Cell::sp(game.record.start().sides()?.1))
    }),
    (Column::on_request("plies", Kind::Number), |game| {
        Some(Cell::count(game.record.end()?.plies))
    }),
    (Column::on_request("fen", Kind::Fen), |game| {
        Some(Cell::Text(game.record.end()?.position.fen()))
    }),
    (Column::on_request("diagram", Kind::Board), |game| {
        Some(Cell::Board {
            fen: game.record.end()?.position.fen(),
            last_move: game.tree()?.line.plies.last().and_then(|ply| ply.squares),
        })
    }),
    (Column::on_request("game", Kind::Game), |game| {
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

    fn tree(&self) -> Option<&Tree> {
        self.tree.get_or_init(|| self.record.tree().ok()).as_ref()
    }
}

impl SourceRow for Game<'_> {
    fn cell(&self, column: usize) -> Cell {
        (GAME_FIELDS[column].1)(self).unwrap_or(Cell::Blank)
    }

    fn pgn(&self) -> Vec<u8> {
        let tagged = self.record.tagged();
        self.left_out.set(tagged.is_none());
        tagged.unwrap_or_default()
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

/// The table `games`.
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

/// The table `results`.
pub(crate) fn results(rows: Vec<(BackRank, Tally)>) -> Listing<(BackRank, Tally)> {
    const fn count(name: &'static str) -> Column {
        Column::shown(name, Kind::Number)
    }
    let outline = Outline {
        streams: true,
        ..Outline::new("results", "Results by start", NUMBERING)
    };
    let fields: [Field<(BackRank, Tally)>; 8] = [
        Field(SP, |row| Cell::sp(row.0)),
        Field(LEX, |row| Cell::lex(row.0)),
        Field(BACK_RANK, |row| Cell::text(row.0)),
        Field(count("games"), |row| Cell::count(row.1.games)),
        Field(count("white_wins"), |row| Cell::count(row.1.white_wins)),
        Field(count("draws"), |row| Cell::count(row.1.draws)),
        Field(count("black_wins"), |row| Cell::count(row.1.black_wins)),
        Field(count("score"), |row| {
            let decimal = |tenths| Cell::decimal(tenths as f64 / 10.0, 1);
            row.1.score().map_or(Cell::Blank, decimal)
        }),
    ];
    Listing::on_demand(outline, fields, move |_| Ok(rows.clone()))
}
