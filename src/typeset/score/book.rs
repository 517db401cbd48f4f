//! The variable `book`: the games of the setting `pgn` in groups, and their players.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::{Value, json};

use super::crosstable::{self, MOST_CELLS};
use super::game::{Numbered, Score, numbered, score, starts};
use super::notation;
use super::occasion::{Occasion, Said, common, round_title};
use super::rounds::{Pairing, Round};
use super::style::Style;
use crate::base::error::Error;
use crate::base::names;
use crate::base::warnings::Warnings;
use crate::chess::starts::BackRank;
use crate::pgn::{Kept, Played, Player, Tag, Tally};
use crate::settings::{Config, GroupBy};
use crate::typeset::variables;

#[derive(Default, Serialize)]
struct Group {
    /// Its place in the book.
    number: usize,
    /// These three are empty except in a bulletin.
    round: String,
    date: String,
    pairings: Vec<Line>,
    starts: Vec<Numbered>,
    /// False for the forfeits and byes, which come last in a book by start.
    played: bool,
    /// Empty for those, and for the games that begin elsewhere.
    fen: String,
    white_wins: usize,
    draws: usize,
    black_wins: usize,
    /// White's per cent; empty if no game was finished.
    score: String,
    openings: Vec<Value>,
    games: Vec<Entry>,
}

/// One of a round's results.
#[derive(Serialize)]
struct Line {
    /// That of the game, if it is printed.
    number: Option<usize>,
    white: String,
    black: String,
    result: &'static str,
    played: bool,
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
struct Indexed {
    name: String,
    games: Vec<Appearance>,
}

#[derive(Serialize)]
struct Appearance {
    number: usize,
    as_white: bool,
}

type Game<'a> = (&'a Kept, &'a Occasion);

/// `pairings` are those of all that was read, if the book is a bulletin.
pub(crate) fn book(
    games: &[Kept],
    pairings: &[Pairing],
    config: &Config,
    style: &Style,
    warnings: &Warnings,
) -> Value {
    let occasions = Vec::from_iter(games.iter().map(|game| Occasion::of(&game.record())));
    let event = common(occasions.iter().map(|it| &it.event));
    let site = common(occasions.iter().map(|it| &it.site)).filter(|_| event.is_some());
    let titles = [config.title.clone(), config.event.clone()];
    let event = event.filter(|event| !titles.iter().any(|title| names::same(title, event)));
    let mut binder = Binder {
        style,
        said: Said {
            events: titles.into_iter().chain(event.clone()).collect(),
            site: site.clone(),
            ..Said::default()
        },
        count: 0,
        players: HashMap::new(),
    };
    let (games, rounds) = (
        Vec::from_iter(games.iter().zip(&occasions)),
        Round::all(pairings),
    );
    let mut groups = match config.group_by {
        GroupBy::Start => binder.by_start(games),
        GroupBy::Round => rounds.iter().map(|it| binder.round(it, &games)).collect(),
        GroupBy::None => vec![binder.group(&[], &games)],
    };
    (1..)
        .zip(&mut groups)
        .for_each(|(number, group)| group.number = number);

    let (standings, crosstable) = crosstable::of(&rounds, style);
    if crosstable.is_none() && !standings.is_empty() {
        warnings.note(format_args!(
            "the crosstable is left out, as it would have over {MOST_CELLS} cells"
        ));
    }
    if let [Round { name: None, .. }] = rounds[..] {
        let warning = Error::new("no game has a round, so the bulletin has only one group");
        warnings.warn(
            warning.hint("give each game a tag like [Round \"3\"], or set `group_by` to none"),
        );
    }
    let mut players = Vec::from_iter(binder.players);
    players.sort_by_cached_key(|(player, _)| player.filed());
    let latex = |text: Option<String>| style.escape(&text.unwrap_or_default());
    json!({
        "games": binder.count,
        "event": latex(event),
        "site": latex(site),
        "groups": groups,
        "standings": standings,
        "crosstable": crosstable,
        "players": Vec::from_iter(players.into_iter().map(|(_, it)| it)),
    })
}

/// Numbers the games as they are put into groups, and indexes their players.
struct Binder<'a> {
    style: &'a Style<'a>,
    said: Said,
    count: usize,
    players: HashMap<Player, Indexed>,
}

impl Binder<'_> {
    fn by_start(&mut self, mut games: Vec<Game>) -> Vec<Group> {
        // Shared starts come first, then double ones, and then games with none.
        let order = |(game, _): &Game| {
            let game = game.record();
            let numbers = Vec::from_iter(starts(&game).iter().map(|start| start.sp()));
            (!game.played(), numbers.is_empty(), numbers.len(), numbers)
        };
        games.sort_by_cached_key(order);
        let groups = games.chunk_by(|a, b| order(a) == order(b));
        groups
            .map(|games| self.group(&starts(&games[0].0.record()), games))
            .collect()
    }

    fn round(&mut self, round: &Round, games: &[Game]) -> Group {
        let style = self.style;
        (self.said.round, self.said.date) = (true, round.date());
        let mut numbers = self.count + 1..;
        let line = |pairing: &&Pairing| {
            let [white, black] = pairing.names.each_ref().map(|name| match name.is_empty() {
                true => "?".into(),
                false => style.escape(name),
            });
            Line {
                number: pairing.game.and_then(|_| numbers.next()),
                white,
                black,
                result: notation::result(pairing.outcome).unwrap_or("*"),
                played: pairing.played,
            }
        };
        let title = round
            .name
            .as_deref()
            .unwrap_or(style.words.get("other_games"));
        let printed = round.pairings.iter().filter_map(|it| Some(games[it.game?]));
        Group {
            round: style.escape(&round_title(title, style)),
            date: style.escape(
                &style
                    .words
                    .date(self.said.date.as_deref().unwrap_or_default()),
            ),
            pairings: round.pairings.iter().map(line).collect(),
            ..self.group(&round.starts(), &Vec::from_iter(printed))
        }
    }

    /// Its counts are those of the games from the start that it `shares`.
    fn group(&mut self, shares: &[BackRank], games: &[Game]) -> Group {
        let (mut tally, mut entries) = (Tally::default(), Vec::new());
        let mut played = (shares.len() == 1).then(|| Played::new(shares[0]));
        for &(game, occasion) in games {
            let record = game.record();
            let has_own_start = starts(&record) != shares;
            if record.played() && !has_own_start {
                tally.add(record.outcome());
                played.iter_mut().for_each(|played| played.add(&record));
            }
            entries.push(self.entry(game, occasion, has_own_start));
        }
        Group {
            starts: numbered(shares),
            played: games.iter().any(|(game, _)| game.record().played()),
            fen: fen(shares).unwrap_or_default(),
            white_wins: tally.white_wins,
            draws: tally.draws,
            black_wins: tally.black_wins,
            score: tally
                .per_cent(self.style.words.get("decimal_mark"))
                .unwrap_or_default(),
            openings: played.as_ref().map(variables::openings).unwrap_or_default(),
            games: entries,
            ..Group::default()
        }
    }

    fn entry(&mut self, game: &Kept, occasion: &Occasion, has_own_start: bool) -> Entry {
        self.count += 1;
        let (number, score) = (self.count, score(game, occasion, &self.said, self.style));
        for (side, name) in [(Tag::White, &score.white), (Tag::Black, &score.black)] {
            if let Some(player) = Player::named(&game.record().tag(side)) {
                let indexed = self.players.entry(player).or_insert_with(|| Indexed {
                    name: name.clone(),
                    games: Vec::new(),
                });
                let as_white = side == Tag::White;
                indexed.games.push(Appearance { number, as_white });
            }
        }
        Entry {
            number,
            has_own_start,
            score,
        }
    }
}

/// `starts` is one for both sides, or White's and then Black's.
fn fen(starts: &[BackRank]) -> Option<String> {
    let (white, black) = (starts.first()?, starts.last()?.to_string().to_lowercase());
    Some(format!(
        "{black}/pppppppp/8/8/8/8/PPPPPPPP/{white} w KQkq - 0 1"
    ))
}
