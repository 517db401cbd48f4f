//! Groups the pairings of a bulletin into rounds.

use std::collections::{HashMap, HashSet};

use super::game::starts;
use super::occasion::{majority, printed_date};
use crate::base::sorting;
use crate::chess::starts::BackRank;
use crate::pgn::{Mention, Occasion, Outcome, Player, Record, Roster, Stage, Tag};

/// What a bulletin needs of every game, even of one whose moves cannot be printed.
pub(crate) struct Pairing {
    /// Its place among the kept games, unless it is broken or only a result.
    pub(super) game: Option<usize>,
    /// The names of White and Black, as they are written.
    pub(super) names: [String; 2],
    pub(super) players: [Option<Mention>; 2],
    pub(super) outcome: Outcome,
    pub(super) played: bool,
    pub(super) is_bye: bool,
    /// Whether its game has not begun.
    pub(super) is_pending: bool,
    /// `None` unless the game shows how it began. A result without moves or a FEN does not show that.
    pub(super) starts: Option<Vec<BackRank>>,
    /// Its length and last position, if it has moves.
    pub(super) end: Option<(usize, String)>,
    pub(super) occasion: Occasion,
}

impl Pairing {
    /// `None` for a header in which not even a player has been entered.
    pub fn new(game: &Record, kept: Option<usize>) -> Option<Self> {
        let (is_bare, is_pending) = (game.is_bare(), game.is_blank());
        let lacks_fen = is_bare && game.tag(Tag::Fen).is_empty();
        let end = game.end().filter(|end| end.plies > 0);
        (!is_pending || game.has_players()).then(|| Self {
            game: kept.filter(|_| !is_bare),
            names: [Tag::White, Tag::Black].map(|side| game.tag(side).into_owned()),
            players: game.players(),
            outcome: game.outcome(),
            played: game.played(),
            is_bye: game.is_bye(),
            is_pending,
            starts: (game.played() && !is_pending && !lacks_fen).then(|| starts(game)),
            end: end.map(|end| (end.plies, end.position.fen())),
            occasion: game.occasion(),
        })
    }

    pub(super) fn who(&self, roster: &Roster) -> [Option<Player>; 2] {
        (self.players.each_ref()).map(|player| Some(roster.who(player.as_ref()?)))
    }

    /// The numbers that follow the round's own in the tag Round, and the value of the tag Board.
    pub(super) fn place(&self) -> (&[u32], Option<u32>) {
        let round = self.occasion.round.as_ref();
        round.map_or((&[], None), |round| (&round.within, round.board))
    }
}

pub(super) struct Round<'a> {
    /// `None` for the games that have no round.
    pub stage: Option<&'a Stage>,
    /// By board, or else in the order of the files.
    pub pairings: Vec<&'a Pairing>,
}

impl Round<'_> {
    /// Numbered rounds in their order, then named ones as they first occur, then the other games.
    pub fn all(pairings: &[Pairing]) -> Vec<Round<'_>> {
        let (mut rounds, mut places) = (Vec::new(), HashMap::new());
        for pairing in pairings {
            let stage = pairing.occasion.round.as_ref().map(|round| &round.stage);
            let name = stage.map(|stage| stage.to_string().to_lowercase());
            let place = *places.entry(name).or_insert_with(|| {
                let pairings = Vec::new();
                rounds.push(Round { stage, pairings });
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
        let begun = self.pairings.iter().filter(|it| !it.is_pending);
        let begun = HashSet::<_>::from_iter(begun.map(|&it| (&it.names, it.place())));
        (self.pairings).retain(|it| !it.is_pending || !begun.contains(&(&it.names, it.place())));
    }

    /// Pairings and byes do not count here, because they are often entered before their round begins.
    pub fn has_begun(&self) -> bool {
        let counts = |it: &&Pairing| !it.is_pending && (!it.is_bye || self.stage.is_none());
        self.pairings.iter().any(counts)
    }

    /// The start of more than half of its games, or none if there is no such start.
    pub fn starts(&self) -> Vec<BackRank> {
        let starts = self.pairings.iter().filter_map(|it| it.starts.as_ref());
        majority(starts.map(Some)).cloned().unwrap_or_default()
    }

    pub fn date(&self) -> Option<String> {
        let dates = self.pairings.iter().map(|it| printed_date(&it.occasion));
        majority(dates.filter(Option::is_some))
    }
}
