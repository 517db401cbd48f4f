//! Who met whom in an event, round by round.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::{Mention, Outcome, Player, Record, Roster, Round, Stage, Tag};
use crate::base::sorting;
use crate::chess::starts::BackRank;

/// What the tables of an event need of every game, even of one whose moves cannot be printed.
pub(crate) struct Pairing {
    /// Its place among the games that are printed, if it is one of them.
    pub game: Option<usize>,
    /// The names of White and Black, as they are written.
    pub names: [String; 2],
    pub players: [Option<Mention>; 2],
    pub teams: [Option<Mention>; 2],
    pub outcome: Outcome,
    pub played: bool,
    pub is_bye: bool,
    /// Whether its game has not begun.
    pub is_pending: bool,
    /// `None` unless the game shows how it began.
    pub starts: Option<Vec<BackRank>>,
    /// A digest of its moves, if it has any.
    pub(super) course: Option<u64>,
    pub event: Option<String>,
    pub round: Option<Round>,
    /// As it is written.
    pub date: Option<String>,
}

impl Pairing {
    /// `None` for a header in which not even a player has been entered.
    pub fn new(game: &Record) -> Option<Self> {
        let (is_bare, is_pending) = (game.is_bare(), game.is_blank());
        if is_pending && !game.has_players() {
            return None;
        }
        let occasion = game.occasion();
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        let course = match game.end() {
            Some(end) => (end.plies > 0).then(|| hasher.hash_one((end.plies, end.position.fen()))),
            None => (!is_bare).then(|| hasher.hash_one(game.movetext().trim_ascii())),
        };
        Some(Self {
            game: None,
            names: [Tag::White, Tag::Black].map(|side| game.tag(side).into_owned()),
            players: game.players(),
            teams: game.teams(),
            outcome: game.outcome(),
            played: game.played(),
            is_bye: game.is_bye(),
            is_pending,
            starts: game.shown_starts().filter(|_| !is_pending),
            course,
            event: occasion.event,
            round: occasion.round,
            date: occasion.date,
        })
    }

    /// Puts a game whose round is like `Final, Tiebreak 2` into the round of its match.
    pub fn in_match(self) -> Self {
        let round = self.round.map(Round::of_match);
        Self { round, ..self }
    }

    pub fn who(&self, roster: &Roster) -> [Option<Player>; 2] {
        (self.players.each_ref()).map(|player| Some(roster.who(player.as_ref()?)))
    }

    pub fn stage(&self) -> Option<&Stage> {
        Some(&self.round.as_ref()?.stage)
    }

    /// The numbers that follow the round's own in the tag Round, and the value of the tag Board.
    pub(super) fn place(&self) -> (&[u32], Option<u32>) {
        let round = self.round.as_ref();
        round.map_or((&[], None), |round| (&round.within, round.board))
    }
}

pub(crate) struct EventRound<'a> {
    /// `None` for the games that have no round.
    pub stage: Option<&'a Stage>,
    /// By board, or else in the order of the files.
    pub pairings: Vec<&'a Pairing>,
}

impl EventRound<'_> {
    /// Numbered rounds in their order, then named ones as they first occur, then the other games.
    pub fn all(pairings: &[Pairing]) -> Vec<EventRound<'_>> {
        let (mut rounds, mut places) = (Vec::new(), HashMap::new());
        for pairing in pairings {
            let stage = pairing.stage();
            let place = *places.entry(stage.map(Stage::folded)).or_insert_with(|| {
                let pairings = Vec::new();
                rounds.push(EventRound { stage, pairings });
                rounds.len() - 1
            });
            rounds[place].pairings.push(pairing);
        }
        sorting::by_key(&mut rounds, |round| match round.stage {
            Some(Stage::Number(number)) => (0, *number),
            Some(Stage::Name(_)) => (1, 0),
            None => (2, 0),
        });
        for round in &mut rounds {
            round.drop_stale_pairings();
            round.sort_by_board();
        }
        rounds
    }

    /// Sorts by the tag Board if no board occurs twice. Otherwise, as in team matches, sorts by the tag
    /// Round, and then by Board within each match. A game without a board, such as a bye, comes last.
    fn sort_by_board(&mut self) {
        let by_tag = |games: &mut [&Pairing]| {
            let mut seen = HashSet::new();
            let mut boards = games.iter().filter_map(|it| it.place().1);
            if boards.all(|board| seen.insert(board)) {
                sorting::by_key(games, |it| it.place().1.unwrap_or(u32::MAX));
            }
        };
        let games = &mut self.pairings;
        sorting::by_key(games, |it| (it.place().0.is_empty(), it.place().0));
        (games.chunk_by_mut(|a, b| a.place().0 == b.place().0)).for_each(by_tag);
        by_tag(games);
    }

    /// Drops a pairing whose game has begun. The search for copies misses it if the two have different dates.
    fn drop_stale_pairings(&mut self) {
        if !self.pairings.iter().any(|it| it.is_pending) {
            return;
        }
        let begun = self.pairings.iter().filter(|it| !it.is_pending);
        let begun = HashSet::<_>::from_iter(begun.map(|&it| (&it.names, it.place())));
        (self.pairings).retain(|it| !it.is_pending || !begun.contains(&(&it.names, it.place())));
    }

    /// Pairings and byes do not count here, because they are often entered before their round begins.
    pub fn has_begun(&self) -> bool {
        let counts = |it: &&Pairing| !it.is_pending && (!it.is_bye || self.stage.is_none());
        self.pairings.iter().any(counts)
    }

    /// For messages: ` in round 3`, or nothing.
    pub fn when(&self) -> String {
        let when = self.stage.map(|stage| format!(" in round {stage}"));
        when.unwrap_or_default()
    }
}
