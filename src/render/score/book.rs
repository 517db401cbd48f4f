//! The variable `book`: the games of the setting `pgn` by start, and their players.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use serde::Serialize;
use serde_json::{Value, json};
use unicode_normalization::UnicodeNormalization;

use super::{Numbered, Score, check_number_of_games, numbered, starts};
use crate::base::error::{Error, Result};
use crate::pgn::{Kept, Problem, Reader, Record, Replay, Tag, Tally, is_bye};
use crate::render::Renderer;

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

pub(in crate::render) fn book(renderer: &Renderer) -> Result<Value> {
    let mut games = read(renderer)?;
    renderer.note_unreached(&games, &renderer.config().diagrams);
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
            let score = renderer.score(game, &renderer.config().diagrams)?;
            add_players(&mut players, &game.record(), &score, number);
            entries.push(Entry { number, score });
        }
        let decimal_mark = renderer.words()?.get("decimal_mark");
        groups.push(group(groups.len() + 1, games, entries, decimal_mark));
    }
    let players: Vec<Player> = players.into_values().collect();
    Ok(json!({ "games": number, "groups": groups, "players": players }))
}

fn read(renderer: &Renderer) -> Result<Vec<Kept>> {
    let config = renderer.config();
    let reader = Reader {
        replay: Replay::Selected,
        ..renderer.games()
    };
    let (mut games, mut problems, mut unreported) = (Vec::new(), Vec::<Problem>::new(), Vec::new());
    let summary = reader.each(&mut problems, &mut |game| {
        match game.keep() {
            Some(game) => games.push(game),
            None if game.problem().is_none() => unreported.extend(game.tree().err()),
            None => {}
        }
        check_number_of_games(games.len()).map(ControlFlow::Continue)
    })?;
    problems.extend(unreported);
    for problem in problems {
        renderer.warnings.warn(Error::new(problem.to_string()));
    }
    let (read, left_out) = (summary.read, summary.read - games.len());
    if games.is_empty() && config.document == "games" {
        return Err(match config.pgn.is_empty() {
            true => Error::new("the document `games` has no games to print")
                .hint("name their files in the setting `pgn`, as in --set pgn=club.pgn"),
            false => Error::new("`pgn` holds no game of chess or Chess960 that can be replayed")
                .hint("`tabiya games --check FILE` says what is wrong with each"),
        });
    }
    if left_out > 0 {
        renderer.warnings.note(format_args!(
            "the book leaves out {left_out} of {read} games, which are broken or of another variant"
        ));
    }
    Ok(games)
}

fn group(number: usize, games: &[Kept], entries: Vec<Entry>, decimal_mark: &str) -> Group {
    let mut tally = Tally::default();
    let records = games.iter().map(Kept::record);
    records
        .filter(Record::played)
        .for_each(|game| tally.add(game.outcome()));
    let per_cent = |tenths| format!("{}{decimal_mark}{}", tenths / 10, tenths % 10);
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
        score: tally.score().map(per_cent).unwrap_or_default(),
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
