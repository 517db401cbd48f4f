//! The variable `book`: the games of the setting `pgn` in groups, and their players.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::Value;

use super::crosstable::{self, MOST_CELLS};
use super::game::{Numbered, Score, numbered, score, starts};
use super::occasion::{Said, common, printed_site, round_title};
use super::rounds::{Pairing, Round};
use super::style::Style;
use super::{notation, oddities};
use crate::base::error::Error;
use crate::base::filing::Filed;
use crate::base::names;
use crate::base::sorting;
use crate::base::warnings::Warnings;
use crate::chess::starts::BackRank;
use crate::pgn::{Kept, Occasion, Played, Player, Roster, Tally, says_something};
use crate::settings::{Config, GroupBy};
use crate::typeset::variables;

#[derive(Serialize)]
pub(crate) struct Book {
    games: usize,
    event: String,
    site: String,
    groups: Vec<GameGroup>,
    #[serde(flatten)]
    tables: crosstable::Tables,
    players: Vec<IndexEntry>,
}

#[derive(Default, Serialize)]
struct GameGroup {
    /// Its place in the book.
    number: usize,
    /// These three are empty except in a bulletin.
    round: String,
    date: String,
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

/// One of a round's results.
#[derive(Serialize)]
struct ResultLine {
    /// The game's number in the book, if it is printed.
    number: Option<usize>,
    white: String,
    black: String,
    result: &'static str,
    played: bool,
    /// The starts of a game that is not printed, unless they are those of its round.
    starts: Vec<Numbered>,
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

/// In a bulletin, `pairings` has one for every game that was read. Otherwise it is empty.
pub(crate) fn book(
    games: &[Kept],
    pairings: &[Pairing],
    config: &Config,
    style: &Style,
    warnings: &Warnings,
) -> Book {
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
    let rounds = begun_rounds(pairings, warnings);
    let mut groups = match config.group_by {
        GroupBy::Start => builder.by_start(games),
        GroupBy::Round => rounds.iter().map(|it| builder.round(it, &games)).collect(),
        GroupBy::None => vec![builder.group(&[], &games)],
    };
    for (number, group) in (1..).zip(&mut groups) {
        group.number = number;
    }

    let tables = crosstable::of(&rounds, &roster, config, style);
    if tables.crosstable.is_none() && !tables.standings.is_empty() {
        warnings.note(format_args!(
            "the crosstable is left out, as it would have over {MOST_CELLS} cells"
        ));
    }
    if !tables.is_ranked && !tables.standings.is_empty() {
        warnings.note(
            "the players are not ranked, as not all have played all equally often; \
            if these are all the games of a league, set `system` to swiss or round-robin",
        );
    }
    for warning in oddities::of(&rounds, &roster) {
        warnings.warn(warning);
    }
    let mut players = Vec::from_iter(builder.players);
    sorting::by_key(&mut players, |(player, it)| {
        (it.filed.clone(), player.clone())
    });
    let latex = |text: Option<String>| style.escape(&text.unwrap_or_default());
    Book {
        games: builder.count,
        event: latex(event),
        site: latex(site),
        groups,
        tables,
        players: players.into_iter().map(|(_, it)| it).collect(),
    }
}

fn begun_rounds<'a>(pairings: &'a [Pairing], warnings: &Warnings) -> Vec<Round<'a>> {
    let (rounds, others): (Vec<_>, _) =
        Round::all(pairings).into_iter().partition(Round::has_begun);
    for Round { stage, pairings } in &others {
        let byes = match pairings.iter().all(|it| it.is_pending) {
            true => "",
            false => ", with the points of its byes",
        };
        if let Some(stage) = stage {
            warnings.note(format_args!(
                "round {stage} is left out{byes}, as nothing has been played in it"
            ));
        }
    }
    if let [Round { stage: None, .. }] = rounds[..] {
        let warning = Error::new("no game has a round, so the bulletin has only one group");
        warnings.warn(
            warning.hint("give each game a tag like [Round \"3\"], or set `group_by` to none"),
        );
    }
    rounds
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
            let numbers = Vec::from_iter(starts(&game).iter().map(|start| start.sp()));
            (!game.played(), numbers.is_empty(), numbers.len(), numbers)
        };
        sorting::by_key(&mut games, order);
        let groups = games.chunk_by(|a, b| order(a) == order(b));
        groups
            .map(|games| self.group(&starts(&games[0].0.record()), games))
            .collect()
    }

    fn round(&mut self, round: &Round, games: &[Game]) -> GameGroup {
        let style = self.style;
        (self.said.round, self.said.date) = (true, round.date());
        let (mut numbers, shared) = (self.count + 1.., round.starts());
        let line = |pairing: &&Pairing| {
            let name = |name: &str| match says_something(name) {
                true => style.escape(name),
                false if pairing.is_bye => style.escape(style.words.get("bye")),
                false => "?".into(),
            };
            let own = pairing.starts.as_deref().filter(|&own| own != shared);
            ResultLine {
                starts: numbered(own.filter(|_| pairing.game.is_none()).unwrap_or_default()),
                number: pairing.game.and_then(|_| numbers.next()),
                white: name(&pairing.names[0]),
                black: name(&pairing.names[1]),
                result: notation::result(pairing.outcome).unwrap_or("*"),
                played: pairing.played,
            }
        };
        let title = match round.stage {
            Some(stage) => round_title(&stage.clone().into(), style),
            None => style.words.get("other_games").into(),
        };
        let printed = round.pairings.iter().filter_map(|it| Some(games[it.game?]));
        let date = self.said.date.as_deref().unwrap_or_default();
        GameGroup {
            round: style.escape(&title),
            date: style.escape(&style.words.date(date)),
            pairings: round.pairings.iter().map(line).collect(),
            ..self.group(&shared, &Vec::from_iter(printed))
        }
    }

    /// A group of `games`. Its statistics count only those that were played from the `shared` start.
    fn group(&mut self, shared: &[BackRank], games: &[Game]) -> GameGroup {
        let (mut tally, mut entries) = (Tally::default(), Vec::new());
        let mut played = (shared.len() == 1).then(|| Played::new(shared[0]));
        for &(game, occasion) in games {
            let record = game.record();
            let has_own_start = starts(&record) != shared;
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
