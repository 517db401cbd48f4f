//! The variable `book`: the games of the setting `pgn` by start, and their players.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};
use unicode_normalization::UnicodeNormalization;

use super::game::{Numbered, Score, numbered, score, starts};
use super::style::Style;
use crate::pgn::{Kept, Record, Tag, Tally, is_bye};

#[derive(Serialize)]
struct Group {
    /// Its place in the book.
    number: usize,
    starts: Vec<Numbered>,
    /// False for the forfeits and byes, which come last.
    played: bool,
    /// Empty for those, and for the games that begin elsewhere.
    fen: String,
    white_wins: usize,
    draws: usize,
    black_wins: usize,
    /// White's per cent; empty if no game was finished.
    score: String,
    games: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    /// Its place in the book.
    number: usize,
    #[serde(flatten)]
    score: Score,
}

#[derive(Serialize)]
struct Player {
    name: String,
    games: Vec<Appearance>,
}

#[derive(Serialize)]
struct Appearance {
    number: usize,
    as_white: bool,
}

pub(crate) fn book(mut games: Vec<Kept>, style: &Style) -> Value {
    // Shared starts come first, then double ones, and then games with none.
    let order = |game: &Kept| {
        let game = game.record();
        let numbers = Vec::from_iter(starts(&game).iter().map(|start| start.sp()));
        (!game.played(), numbers.is_empty(), numbers.len(), numbers)
    };
    games.sort_by_cached_key(order);

    let (mut groups, mut players) = (Vec::new(), BTreeMap::new());
    let mut number = 0;
    for games in games.chunk_by(|a, b| order(a) == order(b)) {
        let mut entries = Vec::new();
        for game in games {
            number += 1;
            let score = score(game, style);
            add_players(&mut players, &game.record(), &score, number);
            entries.push(Entry { number, score });
        }
        let decimal_mark = style.words.get("decimal_mark");
        groups.push(group(groups.len() + 1, games, entries, decimal_mark));
    }
    let players: Vec<Player> = players.into_values().collect();
    json!({ "games": number, "groups": groups, "players": players })
}

fn group(number: usize, games: &[Kept], entries: Vec<Entry>, decimal_mark: &str) -> Group {
    let mut tally = Tally::default();
    let records = games.iter().map(Kept::record);
    records
        .filter(Record::played)
        .for_each(|game| tally.add(game.outcome()));
    let starts = numbered(&starts(&games[0].record()));
    let fen = (!starts.is_empty()).then(|| games[0].tree().position.fen());
    Group {
        number,
        starts,
        played: tally.games > 0,
        fen: fen.unwrap_or_default(),
        white_wins: tally.white_wins,
        draws: tally.draws,
        black_wins: tally.black_wins,
        score: tally.per_cent(decimal_mark).unwrap_or_default(),
        games: entries,
    }
}

/// Players are filed under their names in plain Latin letters, and then as written.
type Index = BTreeMap<(String, String), Player>;

fn add_players(players: &mut Index, game: &Record, score: &Score, number: usize) {
    for (tag, latex, as_white) in [
        (Tag::White, &score.white, true),
        (Tag::Black, &score.black, false),
    ] {
        let name = game.tag(tag);
        if name.chars().all(|c| "?.-".contains(c)) || is_bye(name.as_bytes()) {
            continue;
        }
        // "Name,First" and "Name, First" are one player.
        let written: String = name.nfc().filter(|c| !c.is_whitespace()).collect();
        let player = players
            .entry((plain(&name), written))
            .or_insert_with(|| Player {
                name: latex.clone(),
                games: Vec::new(),
            });
        player.games.push(Appearance { number, as_white });
    }
}

fn plain(name: &str) -> String {
    let mut name = any_ascii::any_ascii(name).to_lowercase();
    name.retain(|c| c.is_alphanumeric() || c == ',');
    name
}
