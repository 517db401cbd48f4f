//! The table `results`: how the user's games ended, by start, by opening, by player or by match.

use super::credits::NUMBERING;
use super::games;
use super::starts::{BACK_RANK, LEX, SP};
use crate::base::error::Result;
use crate::pgn::{MatchScore, Mention, Opening, Played, Reader, Sides, Standing, Summary, Watcher};
use crate::tables::Kind::{Flag, Game, Number, Text};
use crate::tables::source::{Known, charted, offered, shown};
use crate::tables::{
    Cell, Column, Demand, Field, Listing, Meaning, Outline, Quantity, Query, Role, Source,
    ValueType,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum By {
    Start,
    Opening,
    Player,
    Match,
}

impl By {
    pub fn outline(self) -> Outline {
        let outline = match self {
            Self::Player => players(Vec::new()).outline().clone(),
            Self::Match => matches(Vec::new()).outline().clone(),
            _ => self.openings(Vec::new()).outline().clone(),
        };
        Outline {
            counted: Some(games::outline().into()),
            ..outline
        }
    }

    /// Reads the games that `query` asks about. Returns the table, and how many of them went into it.
    /// `sides` says who plays the matches, if the user has said so.
    pub fn count(
        self,
        mut reader: Reader,
        query: &Query,
        sides: Option<Sides>,
        watcher: &mut dyn Watcher,
    ) -> Result<(Box<dyn Source>, usize, Summary)> {
        if let Some(conditions) = query.before_counting() {
            games::narrow(&mut reader, conditions);
        }
        if self == Self::Player {
            let weighed = self.outline().columns.len() - 1;
            let (rows, count, summary) = reader.standings(query.uses(weighed), watcher)?;
            return Ok((Box::new(players(rows)), count, summary));
        }
        if self == Self::Match {
            let (rows, count, summary) = reader.matches(sides, watcher)?;
            return Ok((Box::new(matches(rows)), count, summary));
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
    let fields: [Field<Standing>; 9] = [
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
        // It is counted only if the query uses the last column.
        offered("sonneborn_berger", Number, |row| {
            Cell::decimal(row.quarters as f64 / 4.0, 2)
        }),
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

fn matches(rows: Vec<MatchScore>) -> Listing<MatchScore> {
    fn side(Mention { name, id }: &Mention) -> Cell {
        Cell::Typed(name.clone(), Meaning::Player(*id))
    }
    let named = |name| Column::shown(name, Text).of_type(ValueType::Player);
    let round = Column::shown("round", Text).of_type(ValueType::Round);
    let fields: [Field<MatchScore>; 7] = [
        Field::new(round, |row| match &row.stage {
            Some(it) => Cell::Typed(it.to_string(), Meaning::Round(Box::new(it.clone().into()))),
            None => Cell::Blank,
        }),
        Field::new(named("side_a"), |row| side(&row.sides[0])),
        Field::new(named("side_b"), |row| side(&row.sides[1])),
        charted("points_a", Number, |row| Cell::tenths(5 * row.halves[0])),
        charted("points_b", Number, |row| Cell::tenths(5 * row.halves[1])),
        offered("games", Number, |row: &MatchScore| Cell::count(row.games))
            .quantity(Quantity::Games),
        offered("finished", Flag, |row| Cell::Flag(row.is_finished)),
    ];
    Listing::new(outline("counted by tabiya"), fields, rows)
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
