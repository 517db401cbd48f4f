//! The table `results`: how the user's games ended, by start, by opening or by player.

use super::credits::NUMBERING;
use super::starts::{BACK_RANK, LEX, SP};
use crate::base::error::Result;
use crate::pgn::{Opening, Played, Reader, Standing, Summary, Watcher};
use crate::tables::Kind::{Game, Number, Text};
use crate::tables::source::{Known, charted, offered, shown};
use crate::tables::{
    Cell, Column, Field, Listing, Meaning, Outline, Quantity, Role, Source, ValueType,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum By {
    Start,
    Opening,
    Player,
}

impl By {
    pub fn outline(self) -> Outline {
        match self {
            Self::Player => players(Vec::new()).outline().clone(),
            _ => self.openings(Vec::new()).outline().clone(),
        }
    }

    /// Reads the games. Returns the table, and how many of them went into it.
    pub fn count(
        self,
        reader: &Reader,
        watcher: &mut dyn Watcher,
    ) -> Result<(Box<dyn Source>, usize, Summary)> {
        if self == Self::Player {
            let (rows, count, summary) = reader.standings(watcher)?;
            return Ok((Box::new(players(rows)), count, summary));
        }
        let (starts, summary) = reader.results(watcher)?;
        let whole = |played: &Played| Opening {
            start: played.start,
            moves: String::new(),
            tally: played.tally,
        };
        let rows = match self {
            Self::Opening => Opening::ranked(&starts),
            _ => starts.iter().map(whole).collect(),
        };
        let count = starts.iter().map(|played| played.tally.games).sum();
        Ok((Box::new(self.openings(rows)), count, summary))
    }

    /// The table by opening or by start. A start is treated as an opening of no plies.
    fn openings(self, rows: Vec<Opening>) -> Listing<Opening> {
        let fields: [Field<Opening>; 9] = [
            Field::new(SP, |row| Cell::sp(row.start)),
            Field::new(LEX, |row| Cell::lex(row.start)),
            Field::new(BACK_RANK, |row| Cell::text(row.start)),
            charted("opening", Game, |row| Cell::text_or_blank(&row.moves)),
            games("games", |row| Cell::count(row.tally.games)),
            outcome("white_wins", |row| Cell::count(row.tally.white_wins)),
            outcome("draws", |row| Cell::count(row.tally.draws)),
            outcome("black_wins", |row| Cell::count(row.tally.black_wins)),
            shown("score", Number, |row: &Opening| Cell::score(row.tally))
                .quantity(Quantity::Score),
        ];
        let mut fields = Vec::from(fields);
        fields.retain(|field| self == Self::Opening || field.column.kind != Game);
        Listing::new(outline(NUMBERING), fields, rows)
    }
}

fn players(rows: Vec<Standing>) -> Listing<Standing> {
    let player = Column::shown("player", Text).of_type(ValueType::Player);
    let fields: [Field<Standing>; 8] = [
        shown("rank", Number, |row: &Standing| Cell::count(row.rank)).quantity(Quantity::Label),
        Field::new(player.role(Role::Charted), |row| {
            Cell::Typed(row.name.clone(), Meaning::Player(row.id))
        }),
        games("games", |row| Cell::count(row.games)),
        games("wins", |row| Cell::count(row.wins)),
        games("draws", |row| Cell::count(row.draws)),
        games("losses", |row| Cell::count(row.losses)),
        charted("points", Number, |row| Cell::tenths(5 * row.halves())),
        offered("fide_id", Number, |row: &Standing| {
            row.id.map_or(Cell::Blank, |id| Cell::count(id as usize))
        })
        .quantity(Quantity::Label),
    ];
    let credit = "counted by tabiya, without tie-breaks";
    let players = rows.iter().map(|row| Known {
        id: row.id,
        names: row.spellings.clone(),
    });
    let outline = Outline {
        players: players.collect(),
        ..outline(credit)
    };
    Listing::new(outline, fields, rows)
}

fn games<R>(name: &'static str, cell: fn(&R) -> Cell) -> Field<R> {
    shown(name, Number, cell).quantity(Quantity::Games)
}

/// The games that ended in one way, which a chart draws.
fn outcome<R>(name: &'static str, cell: fn(&R) -> Cell) -> Field<R> {
    games(name, cell).role(Role::Charted)
}

fn outline(credit: &str) -> Outline {
    Outline {
        streams: true,
        ..Outline::new("results", "The results of the games", credit)
    }
}
