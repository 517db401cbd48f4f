//! Finding the line of the user's file that belongs to a row of the table.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::OnceLock;

use super::grid::Line;
use super::sheet::Sheet;
use super::typing::number;
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::chess::starts::BackRank;
use crate::pgn::Player;
use crate::tables::number::Mark;
use crate::tables::source::Known;
use crate::tables::{Cell, Meaning, Outline, Role, SourceRow, ValueType};

/// The columns that name a start, the preferred first.
const START_KEYS: [&str; 4] = ["sp", "lex", "back_rank", "fen"];
const INDEX_KEY: &str = "n";
const PLAYER_KEY: &str = "player";
/// More unmatched lines than this are only counted.
pub(super) const MOST_LINES_NAMED: usize = 10;

/// What a line is about.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Subject {
    /// An SP number, an index, or both.
    Numbers([i64; 2]),
    Player(Player),
}

/// The name of a column that a file may have, and the table's column that it is matched with.
pub(super) type Key = (&'static str, usize);

#[derive(Debug)]
pub(in crate::tables) struct Index {
    /// The keys that the file has, each with its place among the file's columns.
    keys: Vec<(Key, usize)>,
    /// The index of the line for each subject.
    lines: HashMap<Subject, usize>,
    /// The line for each player of the table, who may go by several names.
    players: OnceLock<HashMap<Player, usize>>,
    /// The lines that cannot match any row, and why.
    pub unmatched: Vec<(usize, String)>,
}

/// The keys that `outline` offers, the preferred first.
pub(super) fn offered(outline: &Outline) -> Result<Vec<Key>> {
    let by_start = outline.column_with(Role::Sp).into_iter();
    let by_start = by_start.flat_map(|column| START_KEYS.map(|key| (key, column)));
    let by_index = outline.column_with(Role::Index).map(|at| (INDEX_KEY, at));
    let by_player = outline.player_column().map(|at| (PLAYER_KEY, at));
    let keys = Vec::from_iter(by_start.chain(by_index).chain(by_player));
    if keys.is_empty() {
        let name = outline.name;
        let message =
            format!("the table `{name}` has neither starts nor n, so nothing can be joined to it");
        return Err(Error::usage(message).hint("join the file to another table, such as positions"));
    }
    Ok(keys)
}

impl Outline {
    /// The column of the player whom a row is about. A game has two players, and so has none.
    fn player_column(&self) -> Option<usize> {
        let is_player = |&at: &usize| self.columns[at].value_type == ValueType::Player;
        let mut players = (0..self.columns.len()).filter(is_player);
        players.next().filter(|_| players.next().is_none())
    }
}

impl Index {
    /// `names` are those of the file's columns, among which is one of the `offered` keys.
    pub(super) fn new(
        sheet: &Sheet,
        mark: Mark,
        names: &[String],
        offered: &[Key],
        outline: &Outline,
    ) -> Result<Self> {
        let in_file = |&key: &Key| Some((key, names.iter().position(|name| name == key.0)?));
        let mut keys = Vec::from_iter(offered.iter().filter_map(in_file));
        let is_start = |((name, _), _): &(Key, usize)| START_KEYS.contains(name);
        let starts = Vec::from_iter(keys.iter().copied().filter(is_start));
        // A table that begins with a start and has an index has many rows for that start.
        let first = keys[0].0;
        let needs_index = first.1 == 0 && outline.columns[0].role == Role::Sp;
        keys.retain(|&(key, _)| key == first || needs_index && key.0 == INDEX_KEY);

        let mut lines = HashMap::with_capacity(sheet.lines().count());
        let mut unmatched = Vec::new();
        for (index, line) in sheet.lines().enumerate() {
            check_agreement(sheet, mark, line, &starts)?;
            match subject(line, &keys, mark, outline).map(|it| lines.insert(it, index)) {
                Ok(None) => {}
                Ok(Some(earlier)) => return Err(duplicate(sheet, &keys, earlier, index)),
                Err(why) => unmatched.push((index, why)),
            }
        }
        if lines.is_empty() {
            return Err(no_match(sheet, first.0, unmatched.pop()));
        }
        Ok(Self {
            keys,
            lines,
            players: OnceLock::new(),
            unmatched,
        })
    }

    /// Whether the file's column of this `name` only says what a line is about.
    pub fn is_key(&self, place: usize, name: &str) -> bool {
        let is_start = |name| START_KEYS.contains(&name);
        self.keys.iter().any(|key| key.1 == place) || is_start(self.keys[0].0.0) && is_start(name)
    }

    /// Whether it reads this column of the table.
    pub fn matches_on(&self, column: usize) -> bool {
        self.keys.iter().any(|((_, own), _)| *own == column)
    }

    /// The index of the line that belongs to `row`.
    pub fn line_of(&self, row: &dyn SourceRow) -> Result<Option<usize>> {
        let mut numbers = [0; 2];
        for (number, &((_, column), _)) in numbers.iter_mut().zip(&self.keys) {
            match row.cell(column)? {
                Cell::Number(key) => *number = key,
                Cell::Typed(name, Meaning::Player(id)) => {
                    let player = id.map_or_else(|| Player::read(&name), Player::Id);
                    return Ok(self.players.get().and_then(|it| it.get(&player)).copied());
                }
                _ => return Ok(None),
            }
        }
        Ok(self.lines.get(&Subject::Numbers(numbers)).copied())
    }

    /// Finds the line of each of the table's `players`, if the file is matched on them. Returns the lines
    /// that name none of them, and why.
    pub(super) fn match_players(
        &self,
        sheet: &Sheet,
        players: &[Known],
    ) -> Result<Vec<(usize, String)>> {
        let [((PLAYER_KEY, _), place)] = self.keys[..] else {
            return Ok(Vec::new());
        };
        let mut owners =
            BTreeMap::<_, Vec<&Known>>::from_iter(self.lines.values().map(|&it| (it, Vec::new())));
        let mut found = HashMap::new();
        for player in players {
            let names = player.names.iter().map(|name| Player::read(name));
            let ways = Vec::from_iter(player.id.map(Player::Id).into_iter().chain(names));
            let lines = ways
                .iter()
                .filter_map(|it| self.lines.get(&Subject::Player(it.clone())));
            match Vec::from_iter(BTreeSet::from_iter(lines.copied()))[..] {
                [earlier, later, ..] => return Err(duplicate(sheet, &self.keys, earlier, later)),
                [line] => {
                    owners.entry(line).or_default().push(player);
                    found.insert(ways[0].clone(), line);
                }
                [] => {}
            }
        }
        if let Some((&line, namesakes)) = owners.iter().find(|(_, owners)| owners.len() > 1) {
            let (line, ids) = (sheet.line(line), namesakes.iter().filter_map(|it| it.id));
            let ids = Vec::from_iter(ids.map(|id| id.to_string())).join(" or ");
            let error = Error::new(format!("several players are called `{}`", line.cell(place)));
            let hint = format!("write the FIDE ID in place of that name: {ids}");
            return Err(error.at(sheet.place(line)).hint(hint));
        }
        let unowned = owners.iter().filter(|(_, owners)| owners.is_empty());
        let unowned = unowned.enumerate().map(|(count, (&line, _))| {
            let name = sheet.line(line).cell(place);
            // Only the first few are named, and a search for a slip takes time.
            let known = players.iter().filter(|_| count < MOST_LINES_NAMED);
            let near = names::slip_for(name, known.map(|it| &*it.names[0]));
            let near = near.map(|it| format!("; did you mean `{it}`?"));
            (
                line,
                format!("no player is `{name}`{}", near.unwrap_or_default()),
            )
        });
        let unowned = Vec::from_iter(unowned);
        if found.is_empty() && !players.is_empty() {
            return Err(no_match(sheet, PLAYER_KEY, unowned.into_iter().next()));
        }
        self.players.get_or_init(|| found);
        Ok(unowned)
    }
}

fn subject(
    line: Line,
    keys: &[(Key, usize)],
    mark: Mark,
    outline: &Outline,
) -> Result<Subject, String> {
    let mut numbers = [0; 2];
    for (number, &((key, _), place)) in numbers.iter_mut().zip(keys) {
        *number = match (key, line.cell(place)) {
            (INDEX_KEY, typed) => index(typed, mark, outline)?,
            (_, "") => return Err(format!("its {key} is empty")),
            (PLAYER_KEY, typed) => return Ok(Subject::Player(Player::read(typed))),
            (_, typed) => start(key, typed, mark)?.sp().get().into(),
        };
    }
    Ok(Subject::Numbers(numbers))
}

fn duplicate(sheet: &Sheet, keys: &[(Key, usize)], earlier: usize, later: usize) -> Error {
    let (earlier, line) = (sheet.line(earlier).number, sheet.line(later));
    let named = |&((key, _), place): &(Key, usize)| format!("{key} {}", line.cell(place));
    let named = Vec::from_iter(keys.iter().map(named)).join(" with ");
    let error = Error::new(format!("{named} is a duplicate: line {earlier} has it too"));
    error.at(sheet.place(line)).hint(match keys {
        [((PLAYER_KEY, _), _)] => {
            "keep one line for each; for two people of one name, write their FIDE IDs in its place"
        }
        _ => "keep one line for each",
    })
}

fn no_match(sheet: &Sheet, key: &str, example: Option<(usize, String)>) -> Error {
    let (line, why) = match example {
        Some((index, why)) => (sheet.line(index), why),
        None => (sheet.header(), "nothing stands below the headings".into()),
    };
    let error = Error::new(format!("no line matches a row of the table: {why}"));
    let hint = format!("check that the column `{key}` holds what its heading says");
    error.at(sheet.place(line)).hint(hint)
}

/// Spreadsheets may write 518 as `518.0`, or 7 as `007`.
fn whole_number(typed: &str, mark: Mark) -> Option<i64> {
    let is_whole = |value: &f64| value.fract() == 0.0;
    let written_out = || Some(number(typed, mark)?.exact().filter(is_whole)? as i64);
    typed.parse().ok().or_else(written_out)
}

fn index(typed: &str, mark: Mark, outline: &Outline) -> Result<i64, String> {
    let n = whole_number(typed, mark).ok_or_else(|| format!("`{typed}` is not a whole number"))?;
    match &outline.extent {
        Some(known) if outline.columns[0].role == Role::Index && !known.contains(&n) => {
            let (first, last) = (known.start(), known.end());
            Err(format!("n is {n}, but runs from {first} to {last}"))
        }
        _ => Ok(n),
    }
}

fn start(key: &str, typed: &str, mark: Mark) -> Result<BackRank, String> {
    let named = match whole_number(typed, mark) {
        Some(number) if matches!(key, "sp" | "lex") => format!("{key}:{number}"),
        None if matches!(key, "sp" | "lex") && typed.parse::<BackRank>().is_err() => {
            return Err(format!("{key} `{typed}` is not a whole number"));
        }
        _ => typed.to_owned(),
    };
    named
        .parse()
        .map_err(|why| format!("{key} `{typed}`: {why}"))
}

/// Lex numbers under the heading SP would otherwise put every value beside the wrong start.
fn check_agreement(sheet: &Sheet, mark: Mark, line: Line, starts: &[(Key, usize)]) -> Result<()> {
    let start_in = |&((key, _), place): &(Key, usize)| start(key, line.cell(place), mark).ok();
    let [first, others @ ..] = starts else {
        return Ok(());
    };
    let differing = |other: &(Key, usize)| {
        let (by_key, by_other) = (start_in(first)?, start_in(other)?);
        (by_key != by_other).then_some((by_key, other.0.0, by_other))
    };
    let Some((by_key, column, other)) = others.iter().find_map(differing) else {
        return Ok(());
    };
    let (name, typed) = (first.0.0, line.cell(first.1));
    let message = format!("{name} {typed} is {by_key}, but the column `{column}` gives {other}");
    Err(Error::new(message).at(sheet.place(line)).hint("check which numbering the file uses: SP counts from 0, and lex from 1 in alphabetical order"))
}
