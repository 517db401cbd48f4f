//! Finds the games that are only copies of others, as when the files of the rounds are read with that
//! of the whole event, or a live game beside the finished one.
//!
//! A first reading compares the tags. A second compares the moves of the games whose tags agree.

mod game;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow;

use super::{Mention, Outcome, Record, Roster};
use crate::base::date::Date;
use crate::base::error::{Error, Result};
use crate::base::sorting;
use crate::base::warnings::Warnings;
use game::{Game, Key};

/// Reads all the games again.
pub(super) type Pass<'a> = dyn Fn(&mut super::reader::Visit) -> Result<()> + 'a;

/// The places in the input of the games that another game stands for.
pub(super) fn find(pass: &Pass, warnings: &Warnings) -> Result<HashSet<usize>> {
    if !may_have_copies(pass)? {
        return Ok(HashSet::new());
    }
    let suspects = suspects(pass)?;
    let mut alike = HashMap::<u64, Vec<Game>>::new();
    if !suspects.is_empty() {
        pass(&mut |record| {
            if let Some(&tags) = suspects.get(&record.n) {
                alike.entry(tags).or_default().extend(Game::of(record));
            }
            Ok(ControlFlow::Continue(()))
        })?;
    }
    let (mut copies, mut disputed) = (HashSet::new(), Vec::new());
    for games in alike.into_values() {
        let kept = originals(&games, &mut disputed);
        copies.extend(games.iter().map(|it| it.n).filter(|n| !kept.contains(n)));
    }
    sorting::by_key(&mut disputed, |&(copy, _)| copy);
    (disputed.into_iter()).for_each(|(_, warning)| warnings.warn(warning));
    Ok(copies)
}

/// One file of finished games has none, and that is quickly seen.
fn may_have_copies(pass: &Pass) -> Result<bool> {
    let mut may = false;
    pass(&mut |game| {
        may = game.file_number > 1 || game.outcome() == Outcome::Open;
        Ok(if may {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        })
    })?;
    Ok(may)
}

/// By their places, the games whose tags are another's, with a digest of those tags.
fn suspects(pass: &Pass) -> Result<HashMap<usize, u64>> {
    let (hasher, mut games) = (RandomState::new(), Vec::new());
    let mut mentions = HashMap::<Option<Mention>, u32>::new();
    pass(&mut |game| {
        let players = game.players();
        // An unfinished line without players is analysis, which may well repeat another's moves.
        let is_live = game.outcome() == Outcome::Open && players != [None, None];
        let players = players.map(|player| {
            let next = mentions.len() as u32;
            *mentions.entry(player).or_insert(next)
        });
        let file = game.file_number as u32;
        games.push((hasher.hash_one(game.tags()), players, file, is_live));
        Ok(ControlFlow::Continue(()))
    })?;

    let roster = Roster::of(mentions.keys().flatten());
    let mut people = vec![0; mentions.len()];
    for (mention, &number) in &mentions {
        people[number as usize] = hasher.hash_one(mention.as_ref().map(|it| roster.who(it)));
    }
    for (tags, players, ..) in &mut games {
        *tags = hasher.hash_one((*tags, players.map(|it| people[it as usize])));
    }
    let mut places = Vec::from_iter(0..games.len());
    sorting::by_key(&mut places, |&place| games[place].0);
    let may_hold_copy = |alike: &&[usize]| {
        let (_, _, first_file, _) = games[alike[0]];
        let mut alike = alike.iter().map(|&place| games[place]);
        alike.len() > 1 && alike.any(|(_, _, file, is_live)| is_live || file != first_file)
    };
    let alike = places.chunk_by(|&a, &b| games[a].0 == games[b].0);
    let suspects = alike.filter(may_hold_copy).flatten();
    Ok(suspects.map(|&place| (place + 1, games[place].0)).collect())
}

/// Of games with the same tags, in the order of the input, those that are no copy.
fn originals(games: &[Game], disputed: &mut Vec<(usize, Error)>) -> HashSet<usize> {
    let mut earlier = Pool::default();
    for file in games.chunk_by(|a, b| a.file == b.file) {
        let (mut kept, mut unmatched) = (Vec::new(), without_live_copies(file));
        // A game that is there twice stays so, as each original stands for one game of this file.
        for take in [Pool::take_same, Pool::take_related] {
            unmatched.retain(|&game| {
                let Some(other) = take(&mut earlier, game) else {
                    return true;
                };
                let (best, copy) = match game.worth() > other.worth() {
                    true => (game, other),
                    false => (other, game),
                };
                disputed.extend(copy.dispute(best).map(|warning| (copy.n, warning)));
                kept.push(best);
                false
            });
        }
        let files_games = kept.into_iter().chain(unmatched);
        earlier.0.extend(files_games.map(|it| (it.key(), it)));
    }
    earlier.0.values().map(|game| game.n).collect()
}

/// The games of one file, the longest first, less the unfinished ones that another goes on from.
fn without_live_copies(file: &[Game]) -> Vec<&Game> {
    let mut games = Vec::from_iter(file);
    sorting::by_key(&mut games, |game| (&game.course, game.worth()));
    let is_continued = |place: usize| {
        let game = games[place];
        let mut longer = games[place + 1..].iter().take_while(|it| game.begins(it));
        game.is_live() && longer.any(|it| game.may_share_place(it))
    };
    let kept = (0..games.len()).filter(|&place| !is_continued(place));
    let mut kept = Vec::from_iter(kept.map(|place| games[place]));
    sorting::by_key(&mut kept, |game| (Reverse(game.course.1.len()), game.n));
    kept
}

/// In the order of their moves, so that a game is followed by those that go on from it.
#[derive(Default)]
struct Pool<'a>(BTreeMap<Key<'a>, &'a Game>);

impl<'a> Pool<'a> {
    /// Looks at the games `from` a key on, for as long as their moves `fit`.
    fn take_first(
        &mut self,
        game: &Game,
        from: Key<'a>,
        fit: impl Fn(&Game) -> bool,
    ) -> Option<&'a Game> {
        let mut fitting = self.0.range(from..).take_while(|(_, it)| fit(it));
        let (&key, _) = fitting.find(|(_, it)| game.may_share_place(it))?;
        self.0.remove(&key)
    }

    fn take_same(&mut self, game: &'a Game) -> Option<&'a Game> {
        let (start, moves, outcome, _) = game.key();
        self.take_first(game, (start, moves, outcome, 0), |other| {
            other.course == game.course && other.outcome == game.outcome
        })
    }

    /// One that goes on from `game`, or else the longest that it goes on from.
    fn take_related(&mut self, game: &'a Game) -> Option<&'a Game> {
        let (start, moves, ..) = game.key();
        let longer = self.take_first(game, (start, moves, "", 0), |other| game.begins(other));
        let openings = (0..moves.len()).rev().map(|end| (start, &moves[..end]));
        longer.or_else(|| {
            (openings.chain([(None, &[][..])])).find_map(|(start, moves)| {
                self.take_first(game, (start, moves, "", 0), |other| other.begins(game))
            })
        })
    }
}

impl Record<'_> {
    /// Those that a copy shares, apart from the players.
    fn tags(&self) -> impl std::hash::Hash + use<> {
        let occasion = self.occasion();
        let event = occasion.event.map(|event| event.to_lowercase());
        let date = occasion.date.map(|it| Date::read(&it).ok_or(it));
        let round = occasion.round.map(|round| round.stage);
        (event, occasion.chapter, date, round)
    }
}
