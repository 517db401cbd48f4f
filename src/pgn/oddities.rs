//! What cannot be so in one event, and so makes its tables doubtful.

use std::collections::{HashMap, HashSet};

use super::{EventRound, Pairing, Roster};
use crate::base::error::Error;

/// One warning for each kind, which names its first case.
pub(crate) fn of(rounds: &[EventRound], roster: &Roster) -> Vec<Error> {
    let (mut with_self, mut twice, mut repeated) = (Vec::new(), Vec::new(), Vec::new());
    for round in rounds {
        let when = round.when();
        let (mut opponents, mut games) = (HashMap::new(), HashSet::new());
        for pairing in round.pairings.iter().filter(|it| !it.is_pending) {
            let [white, black] = &pairing.names;
            let players = pairing.who(roster);
            if players[0].is_some() && players[0] == players[1] {
                with_self.push(format!("`{white}` and `{black}`{when} are one player"));
                continue;
            }
            for (side, name) in pairing.names.iter().enumerate() {
                let (player, opponent) = (players[side].clone(), &players[1 - side]);
                if let Some(player) = player.filter(|_| round.stage.is_some())
                    && opponents.entry(player).or_insert(opponent.clone()) != opponent
                {
                    twice.push(format!("`{name}` has more than one opponent{when}"));
                }
            }
            // Without moves, only the board tells the games of a match apart.
            let course = pairing.course.ok_or(pairing.place());
            let is_known = players != [None, None] && (course.is_ok() || round.stage.is_some());
            if is_known
                && !games.insert((players, course, &pairing.starts, pairing.outcome.token()))
            {
                repeated.push(format!(
                    "`{white}` - `{black}`{when} is there twice, and counts twice"
                ));
            }
        }
    }
    let kinds = [
        (with_self, "correct the name, or the FIDE ID"),
        (twice, "check the names and the rounds"),
        (repeated, "if it was played once, remove one of the two"),
        (
            other_events(rounds),
            "for the tables of one event, give only its games",
        ),
    ];
    let warnings = kinds.into_iter();
    Vec::from_iter(warnings.filter_map(|(cases, hint)| first_of(&cases, hint)))
}

/// A warning that names the first of these `cases`, and counts the others.
pub(crate) fn first_of(cases: &[String], hint: &str) -> Option<Error> {
    let error = Error::new(cases.first()?).hint(hint);
    Some(match cases.len() - 1 {
        0 => error,
        more => error.note(format!("further cases of this kind: {more}")),
    })
}

fn other_events(rounds: &[EventRound]) -> Vec<String> {
    let pairings = rounds.iter().flat_map(|round| &round.pairings);
    let mut seen = HashSet::new();
    let events = pairings.filter_map(|it: &&Pairing| it.event.as_ref());
    let mut events = events.filter(|event| seen.insert(event.to_lowercase()));
    let first = events.next().cloned().unwrap_or_default();
    let case = |other| format!("the tables count the games of both `{first}` and `{other}`");
    events.map(case).collect()
}
