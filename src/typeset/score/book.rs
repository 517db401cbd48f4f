//! The variable `book`: the games of the setting `pgn` in groups, and their players.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::Value;

use super::event::{Event, MatchLine, ResultLine, Tables, shared_date, shared_starts};
use super::game::{Numbered, Score, numbered, score};
use super::occasion::{Said, common, printed_site, round_title};
use super::shelf::Shelf;
use super::style::Style;
use crate::base::error::Result;
use crate::base::filing::Filed;
use crate::base::names;
use crate::base::sorting;
use crate::base::warnings::Warnings;
use crate::chess::starts::BackRank;
use crate::pgn::{Kept, Occasion, Played, Player, Roster, Stage, Tally};
use crate::settings::{Config, GroupBy};
use crate::tables::Ranking;
use crate::typeset::variables;

/// A book of up to so many games needs neither contents nor an index.
const MOST_IN_HANDOUT: usize = 8;

#[derive(Serialize)]
pub(crate) struct Book {
    games: usize,
    event: String,
    site: String,
    is_handout: bool,
    /// Whether no game begins from a start other than the ordinary one.
    is_ordinary: bool,
    /// If only one round is printed: `Round 3`, and `after round 3`.
    round: String,
    after_round: String,
    groups: Vec<GameGroup>,
    #[serde(flatten)]
    tables: Tables,
    players: Vec<IndexEntry>,
}

#[derive(Default, Serialize)]
struct GameGroup {
    /// Its place in the book.
    number: usize,
    /// These four are empty except in a bulletin.
    round: String,
    date: String,
    matches: Vec<MatchLine>,
    pairings: Vec<ResultLine>,
    starts: Vec<Numbered>,
    /// False for the forfeits and byes, which come last in a book by start.
    played: bool,
    /// Empty for forfeits and byes, and for games that begin at none of the starts.
    fen: String,
    white_wins: usize,
    draws: usize,
    black_wins: usize,
    /// White's score in per cent; empty if no game was finished.
    score: String,
    openings: Vec<Value>,
    games: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    /// Its place in the book.
    number: usize,
    /// Whether its group has another start, or none.
    has_own_start: bool,
    #[serde(flatten)]
    score: Score,
}

#[derive(Serialize)]
struct IndexEntry {
    name: String,
    #[serde(skip)]
    filed: Filed,
    games: Vec<Appearance>,
}

#[derive(Serialize)]
struct Appearance {
    number: usize,
    as_white: bool,
}

type Game<'a> = (&'a Kept, &'a Occasion);

/// `list` is that of the setting `standings`.
pub(crate) fn book(
    shelf: &Shelf,
    list: Option<&Ranking>,
    config: &Config,
    style: &Style,
    warnings: &Warnings,
) -> Result<Book> {
    let (games, pairings, is_ordinary) = (&shelf.games, &shelf.pairings, !shelf.is_shuffled);
    let occasions = Vec::from_iter(games.iter().map(|game| game.record().occasion()));
    let event = common(occasions.iter().map(|it| it.event.clone()));
    let site = common(occasions.iter().map(printed_site)).filter(|_| event.is_some());
    let mentions = games.iter().map(|game| game.record().players());
    let mentions = mentions.chain(pairings.iter().map(|it| it.players.clone()));
    let roster = Roster::of(&Vec::from_iter(mentions.flatten().flatten()));
    let titles = [config.title.clone(), config.event.clone()];
    let event = event.filter(|event| !titles.iter().any(|title| names::same(title, event)));
    let mut builder = BookBuilder {
        style,
        said: Said {
            events: titles.into_iter().chain(event.clone()).collect(),
            site: site.clone(),
            ..Said::default()
        },
        count: 0,
        roster: &roster,
        players: HashMap::new(),
    };
    let games = Vec::from_iter(games.iter().zip(&occasions));
    let played = Event::new(pairings, &roster, config, style, warnings)?;
    let tables = played.tables(list, warnings)?;
    let mut groups = match config.group_by {
        GroupBy::Round => Vec::from_iter(
            played
                .printed()
                .map(|it| builder.round(&played, it, &games)),
        ),
        GroupBy::Start if !is_ordinary => builder.by_start(games),
        // With one start there is nothing to group by, so the games keep their order.
        GroupBy::Start => {
            let starts = games.iter().map(|(game, _)| game.record().starts()).max();
            Vec::from_iter(starts.map(|starts| builder.group(&starts, &games)))
        }
        GroupBy::None => vec![builder.group(&[], &games)],
    };
    for (number, group) in (1..).zip(&mut groups) {
        group.number = number;
    }

    let mut players = Vec::from_iter(builder.players);
    sorting::by_key(&mut players, |(player, it)| {
        (it.filed.clone(), player.clone())
    });
    let latex = |text: Option<String>| style.escape(&text.unwrap_or_default());
    // The round is spelt as the games have it.
    let stage = played.rounds.last().and_then(|round| round.stage);
    let stage = config.round.as_ref().map(|wanted| stage.unwrap_or(wanted));
    let after = |stage: &Stage| match stage {
        Stage::Number(_) => (style.words.get("after_round")).replace("{round}", &stage.to_string()),
        Stage::Name(name) => format!("({name})"),
    };
    Ok(Book {
        games: builder.count,
        event: latex(event),
        site: latex(site),
        is_handout: builder.count <= MOST_IN_HANDOUT && config.group_by != GroupBy::Round,
        is_ordinary,
        round: latex(stage.map(|it| round_title(&it.clone().into(), style))),
        after_round: latex(stage.filter(|_| !tables.lacks_rounds).map(after)),
        groups,
        tables,
        players: players.into_iter().map(|(_, it)| it).collect(),
    })
}

/// Numbers the games as they are put into groups, and indexes their players.
struct BookBuilder<'a> {
    style: &'a Style<'a>,
    said: Said,
    count: usize,
    roster: &'a Roster,
    players: HashMap<Player, IndexEntry>,
}

impl BookBuilder<'_> {
    fn by_start(&mut self, mut games: Vec<Game>) -> Vec<GameGroup> {
        // First come the games in which both sides have one start, then double starts, then games with none.
        let order = |(game, _): &Game| {
            let game = game.record();
            let numbers = Vec::from_iter(game.starts().iter().map(|start| start.sp()));
            (!game.played(), numbers.is_empty(), numbers.len(), numbers)
        };
        sorting::by_key(&mut games, order);
        let groups = games.chunk_by(|a, b| order(a) == order(b));
        groups
            .map(|games| self.group(&games[0].0.record().starts(), games))
            .collect()
    }

    fn round(&mut self, event: &Event, index: usize, games: &[Game]) -> GameGroup {
        let (style, round) = (self.style, &event.rounds[index]);
        (self.said.round, self.said.date) = (true, shared_date(round));
        let (matches, pairings) = event.results(index, self.count + 1);
        let title = match round.stage {
            Some(stage) => round_title(&stage.clone().into(), style),
            None => style.words.get("other_games").into(),
        };
        let printed = Vec::from_iter(pairings.iter().filter_map(|it| Some(games[it.game?])));
        let date = self.said.date.as_deref().unwrap_or_default();
        GameGroup {
            round: style.escape(&title),
            date: style.escape(&style.words.date(date)),
            matches,
            pairings,
            ..self.group(&shared_starts(round), &printed)
        }
    }

    /// A group of `games`. Its statistics count only those that were played from the `shared` start.
    fn group(&mut self, shared: &[BackRank], games: &[Game]) -> GameGroup {
        let (mut tally, mut entries) = (Tally::default(), Vec::new());
        let mut played = (shared.len() == 1).then(|| Played::new(shared[0]));
        for &(game, occasion) in games {
            let record = game.record();
            let has_own_start = record.starts() != shared;
            if record.played() && !has_own_start {
                tally.add(record.outcome());
                played.iter_mut().for_each(|played| played.add(&record));
            }
            entries.push(self.entry(game, occasion, has_own_start));
        }
        GameGroup {
            starts: numbered(shared),
            played: games.iter().any(|(game, _)| game.record().played()),
            fen: fen(shared).unwrap_or_default(),
            white_wins: tally.white_wins,
            draws: tally.draws,
            black_wins: tally.black_wins,
            score: tally
                .per_cent(self.style.words.get("decimal_mark"))
                .unwrap_or_default(),
            openings: played.as_ref().map(variables::openings).unwrap_or_default(),
            games: entries,
            ..GameGroup::default()
        }
    }

    fn entry(&mut self, game: &Kept, occasion: &Occasion, has_own_start: bool) -> Entry {
        self.count += 1;
        let (number, score) = (self.count, score(game, occasion, &self.said, self.style));
        for (player, as_white) in game.record().players().into_iter().zip([true, false]) {
            let Some(player) = player else { continue };
            let indexed = self.players.entry(self.roster.who(&player));
            let indexed = indexed.or_insert_with(|| IndexEntry {
                name: self.style.escape(&player.name),
                filed: Filed::name(&player.name),
                games: Vec::new(),
            });
            indexed.games.push(Appearance { number, as_white });
        }
        Entry {
            number,
            has_own_start,
            score,
        }
    }
}

/// `starts` holds one back rank for both sides, or White's and then Black's.
fn fen(starts: &[BackRank]) -> Option<String> {
    let (white, black) = (starts.first()?, starts.last()?.to_string().to_lowercase());
    Some(format!(
        "{black}/pppppppp/8/8/8/8/PPPPPPPP/{white} w KQkq - 0 1"
    ))
}
