//! The pairing program's list, matched with the players of the games and checked against their points.

use std::collections::HashMap;

use super::count::Competitor;
use super::points;
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::base::warnings::Warnings;
use crate::pgn::{Player, Spelling, Standing};
use crate::tables::{Ranked, Ranking};

/// A message names this many players at most.
const MOST_NAMED: usize = 5;

/// The entries of a list, by each way of looking for a player.
struct Directory<'a> {
    list: &'a Ranking,
    exact: HashMap<Player, Vec<usize>>,
    spellings: Vec<(usize, Spelling)>,
    /// By the words of a name, whatever their order.
    loose: HashMap<String, Vec<usize>>,
    /// Indices into `spellings`, by each of their words.
    by_word: HashMap<String, Vec<usize>>,
}

impl<'a> Directory<'a> {
    fn of(list: &'a Ranking) -> Self {
        let mut directory = Self {
            list,
            exact: HashMap::new(),
            spellings: Vec::new(),
            loose: HashMap::new(),
            by_word: HashMap::new(),
        };
        for (place, entry) in list.entries.iter().enumerate() {
            let names = entry.names.iter().map(|name| Player::read(name));
            for key in names.chain(entry.id.map(Player::Id)) {
                directory.exact.entry(key).or_default().push(place);
            }
            for spelling in entry.names.iter().map(|name| Spelling::of(name)) {
                let words = spelling.in_any_order();
                (directory.loose.entry(words.join(" ")).or_default()).push(place);
                for word in words {
                    let found = directory.by_word.entry(word.into()).or_default();
                    found.push(directory.spellings.len());
                }
                directory.spellings.push((place, spelling));
            }
        }
        directory
    }

    /// The entries that may be this player's. The ways of looking get looser as `way` goes from 0 to 3.
    fn find(&self, player: &Standing, way: usize) -> Vec<usize> {
        let exact = |key: Player| self.exact.get(&key).cloned().unwrap_or_default();
        let by_name = |name: &String| match (way, Spelling::of(name)) {
            (0, _) => player.id.map(Player::Id).map(exact).unwrap_or_default(),
            (1, _) => exact(Player::read(name)),
            (2, own) => {
                (self.loose.get(&own.in_any_order().join(" ")).cloned()).unwrap_or_default()
            }
            (_, own) => {
                let words = own.in_any_order().into_iter();
                let near = words.filter_map(|word| self.by_word.get(word)).flatten();
                let near = near.map(|&it| &self.spellings[it]);
                let fits = |it: &Spelling| it.is_shortened_to(&own) || own.is_shortened_to(it);
                Vec::from_iter(near.filter(|it| fits(&it.1)).map(|it| it.0))
            }
        };
        let mut found = Vec::from_iter(player.spellings.iter().flat_map(by_name));
        let ids = |place: usize| self.list.entries[place].id.zip(player.id);
        found.retain(|&place| ids(place).is_none_or(|(listed, own)| listed == own));
        found.sort_unstable();
        found.dedup();
        found
    }
}

/// For each entry of the `list`, the index of the competitor whom it stands for.
pub(super) fn identify(list: &Ranking, competitors: &[Competitor]) -> Result<Vec<Option<usize>>> {
    let (directory, mut owners) = (Directory::of(list), vec![None; list.entries.len()]);
    let name = |competitor: usize| &competitors[competitor].standing.name;
    let mut unplaced = Vec::from_iter(0..competitors.len());
    for way in 0..4 {
        let taken = Vec::from_iter(owners.iter().map(Option::is_some));
        for competitor in std::mem::take(&mut unplaced) {
            let found = directory.find(&competitors[competitor].standing, way);
            let free = Vec::from_iter(found.iter().copied().filter(|&it| !taken[it]));
            let at = |place: usize| list.place(&list.entries[place]);
            let one_of_two = |place: usize, other: usize| {
                let (own, other) = (name(competitor), name(other));
                let message = format!("this line fits both `{other}` and `{own}` of the games");
                let hint = "if that is one player, spell the name alike in all games; \
                    if not, add a column FideID to the list";
                Error::new(message).at(at(place)).hint(hint)
            };
            match (&free[..], &found[..]) {
                (&[place], _) => match owners[place].replace(competitor) {
                    Some(other) => return Err(one_of_two(place, other)),
                    None => continue,
                },
                (&[first, second, ..], _) => {
                    let (name, line) = (name(competitor), at(first).line);
                    let message =
                        format!("`{name}` of the games fits both line {line} and this one");
                    let hint = "give the whole name in the games, or the FIDE ID in both files";
                    return Err(Error::new(message).at(at(second)).hint(hint));
                }
                ([], &[place, ..]) => {
                    return Err(one_of_two(place, owners[place].expect("it is taken")));
                }
                ([], []) => unplaced.push(competitor),
            }
        }
    }
    let Some(&first) = unplaced.first() else {
        return Ok(owners);
    };
    let spare = list.entries.iter().zip(&owners).filter(|it| it.1.is_none());
    let near = names::did_you_mean(name(first), spare.map(|it| &*it.0.names[0]));
    let lacking = some_of(unplaced.iter().map(|&it| format!("`{}`", name(it))));
    let hint = "spell each name as the games do, or check that this is the list of these games";
    let error = Error::new(format!("{} lacks {lacking}", list.file())).hint(hint);
    Err(near.into_iter().fold(error, Error::note))
}

fn some_of(cases: impl ExactSizeIterator<Item = String>) -> String {
    let more = cases.len().saturating_sub(MOST_NAMED);
    let named = Vec::from_iter(cases.take(MOST_NAMED)).join(", ");
    match more {
        0 => named,
        _ => format!("{named} and {more} more"),
    }
}

/// The points of an entry, with ½ if they can be written so.
pub(super) fn listed_points(list: &Ranking, entry: &Ranked) -> String {
    let halves = 2.0 * entry.points;
    match halves.fract() == 0.0 && halves >= 0.0 {
        true => points(halves as usize),
        false => entry.cells[list.points].clone(),
    }
}

/// Fails if the games give more points than the list, and warns if they give fewer. Returns whether they agree.
/// `competitors` is in the order of the list, with `None` for those who are in no game. Nobody can have over `most` points.
pub(super) fn check_points(
    list: &Ranking,
    competitors: &[Option<&Competitor>],
    most: Option<usize>,
    warnings: &Warnings,
) -> Result<bool> {
    type Measure = fn(&Competitor) -> usize;
    let pairs = || list.entries.iter().zip(competitors);
    let excess = |measure: Measure, (entry, own): (&Ranked, &Option<&Competitor>)| {
        own.map(|own| measure(own) as f64 - 2.0 * entry.points)
    };
    let three_for_a_win: Measure = |it| 2 * (3 * it.standing.wins + it.standing.draws);
    if pairs().all(|pair| excess(three_for_a_win, pair) == Some(0.0)) {
        return Ok(true);
    }
    let is_impossible = |entry: &&Ranked| most.is_some_and(|most| entry.points > most as f64);
    if let Some(entry) = list.entries.iter().find(is_impossible) {
        let (name, listed) = (&entry.names[0], listed_points(list, entry));
        let message = format!("`{name}` cannot have {listed} points after this round");
        let hint = "give the list as it stood after this round, or set `round` to that of the list";
        return Err(Error::new(message).at(list.place(entry)).hint(hint));
    }
    // A list of teams may go by match points or by game points.
    let measures: [Measure; 2] = [|it| it.halves, |it| it.game_halves];
    let misfit = |&measure: &Measure| {
        let excesses = pairs().filter_map(|pair| excess(measure, pair));
        let above = excesses.clone().filter(|&it| it > 0.0).count();
        (excesses.filter(|&it| it != 0.0).count(), above)
    };
    let measure = measures.into_iter().min_by_key(misfit);
    let measure = measure.expect("there are two");
    let case = |(entry, own): (&Ranked, &Option<&Competitor>)| {
        let (name, listed) = (&entry.names[0], listed_points(list, entry));
        match own {
            Some(own) => format!(
                "`{name}` has {} in the games and {listed} in the list",
                points(measure(own))
            ),
            None => format!("`{name}` is in no game"),
        }
    };
    let above = Vec::from_iter(pairs().filter(|&it| excess(measure, it) > Some(0.0)));
    if let Some(&(first, _)) = above.first() {
        let hint = "check the results, and that the list is of the last round of these games; \
            for an earlier round, set `round`";
        let error = Error::new("the games give more points than the list");
        let cases = some_of(above.iter().copied().map(case));
        return Err(error.at(list.place(first)).note(cases).hint(hint));
    }
    let below = Vec::from_iter(pairs().filter(|&it| excess(measure, it) != Some(0.0)));
    if !below.is_empty() {
        let file = list.file();
        let message = format!("the games lack results that {file} counts; its points are printed");
        let hint = "that is to be expected if the games lack byes or boards; \
            otherwise check that the list is not of a later round";
        let cases = some_of(below.iter().copied().map(case));
        warnings.warn(Error::new(message).note(cases).hint(hint));
    }
    Ok(below.is_empty())
}
