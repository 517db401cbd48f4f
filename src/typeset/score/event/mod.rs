//! The event that a bulletin reports: its rounds, its matches and its tables.

mod columns;
mod count;
mod crosstable;
mod official;
mod results;
mod tables;

use super::occasion::{majority, printed_date};
use super::style::Style;
use crate::base::error::{Error, Result};
use crate::base::warnings::Warnings;
use crate::chess::starts::BackRank;
use crate::pgn::{EventRound, Match, Pairing, Roster, Sides, Stage, oddities};
use crate::settings::{Config, System};
pub(super) use results::{MatchLine, ResultLine};
pub(super) use tables::Tables;

pub(super) struct Event<'a> {
    /// Those that have begun, up to the setting `round`.
    pub rounds: Vec<EventRound<'a>>,
    /// The first round that is in no file, although a later one is counted.
    gap: Option<u32>,
    /// Whether the files go on after the setting `round`.
    has_later_rounds: bool,
    /// Empty unless the `system` has matches.
    matches: Vec<Match<'a>>,
    roster: &'a Roster,
    config: &'a Config,
    style: &'a Style<'a>,
}

impl<'a> Event<'a> {
    /// Also warns of what cannot be so in one event.
    pub fn new(
        pairings: &'a [Pairing],
        roster: &'a Roster,
        config: &'a Config,
        style: &'a Style,
        warnings: &Warnings,
    ) -> Result<Self> {
        let (mut rounds, mut later) = (EventRound::all(pairings), Vec::new());
        if let Some(wanted) = config.round.as_ref().map(Stage::folded) {
            let is_wanted = |it: &EventRound| it.stage.is_some_and(|it| it.folded() == wanted);
            later = rounds.split_off(rounds.iter().position(is_wanted).map_or(0, |it| it + 1));
        }
        let gap = first_gap(&rounds);
        let rounds = begun(rounds, warnings);
        let system = config
            .system
            .filter(|it| it.has_matches() && !rounds.is_empty());
        let matches = system.map_or(Vec::new(), |it| Match::all(&rounds, it.sides(), roster));
        match system.map(System::sides) {
            Some(Sides::Teams) => Match::check_teams(&matches, &rounds, warnings)?,
            Some(Sides::Players) => Match::check_knockout(&matches, &rounds, warnings),
            None => {}
        }
        (oddities::of(&rounds, roster).into_iter()).for_each(|it| warnings.warn(it));
        Ok(Self {
            rounds,
            gap,
            has_later_rounds: later.iter().any(EventRound::has_begun),
            matches,
            roster,
            config,
            style,
        })
    }

    /// The indices of the rounds whose games are printed.
    pub fn printed(&self) -> std::ops::Range<usize> {
        match self.config.round {
            Some(_) => self.rounds.len().saturating_sub(1)..self.rounds.len(),
            None => 0..self.rounds.len(),
        }
    }

    fn has_teams(&self) -> bool {
        self.config.system == Some(System::Teams)
    }
}

fn first_gap(rounds: &[EventRound]) -> Option<u32> {
    let counted = rounds.iter().rposition(EventRound::has_begun)?;
    let numbers = rounds[..=counted].iter().filter_map(|it| match it.stage {
        Some(&Stage::Number(number @ 1..)) => Some(number),
        _ => None,
    });
    let mut pairs = (1..).zip(numbers);
    Some(pairs.find(|(expected, number)| expected != number)?.0)
}

fn begun<'a>(rounds: Vec<EventRound<'a>>, warnings: &Warnings) -> Vec<EventRound<'a>> {
    let (rounds, others): (Vec<_>, _) = rounds.into_iter().partition(EventRound::has_begun);
    for EventRound { stage, pairings } in &others {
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
    if let [EventRound { stage: None, .. }] = rounds[..] {
        let warning = Error::new("no game has a round, so the bulletin has only one group");
        warnings.warn(
            warning.hint("give each game a tag like [Round \"3\"], or set `group_by` to none"),
        );
    }
    rounds
}

/// The start of more than half of a round's games, or none if there is no such start.
pub(super) fn shared_starts(round: &EventRound) -> Vec<BackRank> {
    let starts = round.pairings.iter().filter_map(|it| it.starts.as_ref());
    majority(starts.map(Some)).cloned().unwrap_or_default()
}

pub(super) fn shared_date(round: &EventRound) -> Option<String> {
    let dates = round.pairings.iter().filter_map(|it| it.date.as_deref());
    majority(dates.map(printed_date).map(Some))
}

/// Twice the points, as a score is printed: 2½.
fn points(halves: usize) -> String {
    match (halves / 2, halves % 2) {
        (whole, 0) => whole.to_string(),
        (0, _) => "½".into(),
        (whole, _) => format!("{whole}½"),
    }
}
