//! The list of ranks that a pairing program exports.

use std::collections::HashMap;
use std::path::Path;

use super::grid::Line;
use super::sheet::{Form, Sheet};
use crate::base::error::{Error, Place, Result};
use crate::base::paths::Shown;
use crate::base::sorting;
use crate::base::text::Encoding;
use crate::base::warnings::Warnings;
use crate::pgn::Sides;
use crate::tables::formats::unguarded;
use crate::tables::number;

// The headings that programs give their columns, as `plain` has them, and the preferred first.
const PLAYERS: &str = "name player playername fullname teilnehmer spieler nom joueur nomprenom \
    nombre jugador apellidosynombre nome naam lastname surname nachname apellidos username";
const FORENAMES: &str = "firstname forename givenname vorname prenom";
const TEAMS: &str = "team teamname mannschaft equipe equipo squadra";
const RANKS: &str =
    "rank rk rnk place pl pos position rang rg platz plz classement clt puesto clas rango";
/// These may also head the starting numbers.
const NUMBERS: &str = "no nr n number num";
const POINTS: &str = "mp matchpoints matchpunkte mannschaftspunkte mpkt pts points point pt score total punkte pkt pkte puntos \
    ptos punti punten";
/// With its number, one of these heads a tie-break. Chess-Results may give the points as one.
const TIE_BREAKS: &str = "tb wtg dep des";
const IDS: &str = "fideid idfide fideno fidenr fidenumber";
const TITLES: &str = "title titel titre titulo tit t";

pub(crate) struct Ranking {
    sheet: Sheet,
    /// Those of all columns but the rank, the name and the ID.
    pub headings: Vec<String>,
    /// Which of them heads the points.
    pub points: usize,
    /// In the order of the ranks.
    pub entries: Vec<Ranked>,
    /// The lines below the list that say what its tie-breaks are.
    pub legend: Vec<String>,
}

pub(crate) struct Ranked {
    line: usize,
    pub rank: Option<usize>,
    /// Such as GM.
    pub title: String,
    /// The first is printed. Any other is from a further column, such as that of a user name.
    pub names: Vec<String>,
    pub id: Option<u64>,
    pub points: f64,
    /// One for each heading.
    pub cells: Vec<String>,
}

/// Which column holds what.
struct Roles {
    rank: usize,
    names: Vec<usize>,
    forename: Option<usize>,
    title: Option<usize>,
    id: Option<usize>,
    points: usize,
}

/// `Dép. 1` is `dep1`.
fn plain(heading: &str) -> String {
    let mut plain = any_ascii::any_ascii(heading).to_lowercase();
    plain.retain(|c| c.is_ascii_alphanumeric());
    plain
}

fn is_among(known: &str, word: &str) -> bool {
    known.split_whitespace().any(|it| it == word)
}

/// The number and the meaning in a remark like `Tie Break1: Buchholz`.
fn explanation(remark: &str) -> Option<(char, &str)> {
    let (name, meaning) = remark.split_once(": ")?;
    let number = name.trim().chars().last().filter(char::is_ascii_digit)?;
    Some((number, meaning.trim()))
}

/// Reads `6.5`, `6,5`, `6½` or `6.5/9`.
fn points(typed: &str) -> Option<f64> {
    let typed = typed.replace("1/2", "½");
    let own = typed.split('/').next()?.trim();
    match own.strip_suffix('½').map(str::trim) {
        Some("") => Some(0.5),
        Some(whole) => Some(f64::from(whole.parse::<u16>().ok()?) + 0.5),
        None => number::parse(own)?.exact(),
    }
}

/// The first number of `3`, `3.`, `3-5` or `=3`.
fn rank(typed: &str) -> Option<usize> {
    let mut numbers = typed.split(|c: char| !c.is_ascii_digit());
    numbers.find(|it| !it.is_empty())?.parse().ok()
}

impl Roles {
    fn of(sheet: &Sheet, name_headings: &str) -> Result<Self> {
        let headings = Vec::from_iter(sheet.header().cells().map(plain));
        let all = |known: &str| {
            let place = |known| headings.iter().position(|it| it == known);
            Vec::from_iter(known.split_whitespace().filter_map(place))
        };
        let first = |known| all(known).first().copied();
        let names = all(name_headings);
        let rows = || sheet.lines().filter(|it| is_entry(sheet, *it, names[0]));
        let never_rises = |&column: &usize| {
            let values = rows().filter_map(|line| points(line.cell(column)));
            values.is_sorted_by(|above, below| above >= below)
        };
        let lacks = |what: &str, heading: &str| {
            Error::new(format!("the list has no column of {what}"))
                .at(sheet.place(sheet.header()))
                .hint(format!(
                    "export the standings, or head that column {heading}"
                ))
        };
        let tie_break = |number: char| {
            let heads = |it: &String| {
                it.strip_suffix(number)
                    .is_some_and(|it| is_among(TIE_BREAKS, it))
            };
            headings.iter().position(heads)
        };
        // The remarks below the list say which tie-break that is. Without them, it can only be the first.
        let explained = Vec::from_iter(sheet.lines().filter_map(remark).filter_map(explanation));
        let is_points = |meaning: &str| {
            let first_word = meaning.split([' ', '(']).next().unwrap_or_default();
            [meaning, first_word]
                .iter()
                .any(|it| is_among(POINTS, &plain(it)))
        };
        let said = explained.iter().find(|(_, meaning)| is_points(meaning));
        let points = first(POINTS).or(match explained.is_empty() {
            true => tie_break('1').filter(never_rises),
            false => said.and_then(|&(number, _)| tie_break(number)),
        });
        let points = points.ok_or_else(|| lacks("points", "Points"))?;
        let numbers = first(NUMBERS).or(headings[0].is_empty().then_some(0));
        let counts_up = |&column: &usize| {
            let numbers = rows().filter_map(|line| rank(line.cell(column)));
            numbers.clone().next() == Some(1) && numbers.is_sorted() && never_rises(&points)
        };
        let rank = first(RANKS).or(numbers.filter(counts_up));
        let rank = rank.ok_or_else(|| lacks("ranks", "Rank"))?;
        let before_name = names[0].checked_sub(1);
        let holds_titles = |&it: &usize| {
            let is_title = |line: Line| line.cell(it).chars().all(char::is_alphabetic);
            it != rank && headings[it].is_empty() && rows().all(is_title)
        };
        Ok(Self {
            rank,
            forename: first(FORENAMES),
            title: first(TITLES).or(before_name.filter(holds_titles)),
            id: first(IDS),
            names,
            points,
        })
    }

    fn is_taken(&self, column: usize) -> bool {
        [self.rank, self.names[0]].contains(&column)
            || [self.forename, self.title, self.id].contains(&Some(column))
    }
}

/// A remark has only one cell, and a header may be repeated on each page.
fn is_entry(sheet: &Sheet, line: Line, name: usize) -> bool {
    !["", sheet.header().cell(name)].contains(&line.cell(name)) && remark(line).is_none()
}

fn remark(line: Line<'_>) -> Option<&str> {
    let mut filled = line.cells().filter(|cell| !cell.is_empty());
    filled.next().filter(|_| filled.next().is_none())
}

impl Ranking {
    pub fn read(
        named: &Path,
        encoding: Option<Encoding>,
        sides: Sides,
        warnings: &Warnings,
    ) -> Result<Self> {
        let (known, heading) = match sides {
            Sides::Players => (PLAYERS.to_owned(), "Name"),
            Sides::Teams => (format!("{TEAMS} name"), "Team"),
        };
        let is_name = |heading: &str| is_among(&known, &plain(heading));
        let file = named.shown();
        let no_names = Error::new(format!(
            "{file} has no line of headings with `{heading}` in it"
        ));
        let hint =
            "export the standings as a workbook or as CSV, with columns like Rank, Name and Points";
        let sheet = Sheet::read(named, encoding, is_name, no_names.hint(hint))?;
        if let Form::Text { reading, .. } = sheet.form {
            reading.tell(&sheet.file, warnings);
        }
        let roles = Roles::of(&sheet, &known)?;
        let lines = sheet.lines().enumerate();
        let lines = Vec::from_iter(lines.filter(|it| is_entry(&sheet, it.1, roles.names[0])));
        let is_filled = |column: usize| lines.iter().any(|it| !it.1.cell(column).is_empty());
        let is_shown = |&it: &usize| it == roles.points || !roles.is_taken(it) && is_filled(it);
        let shown = Vec::from_iter((0..sheet.header().width()).filter(is_shown));

        let (mut entries, mut seen) = (Vec::<Ranked>::new(), HashMap::new());
        for &(index, line) in &lines {
            if let Some(first) = seen.insert(Vec::from_iter(line.cells()), line) {
                let message = format!("this line repeats line {}", sheet.place(first).line);
                let error = Error::new(message).at(sheet.place(line));
                return Err(error.hint("remove one of the two"));
            }
            let mut entry = Ranked::new(&sheet, index, &roles, &shown)?;
            // A shared rank is often written only once, and then left out or given as `=`.
            let above = entries.last().filter(|it| it.points == entry.points);
            entry.rank = entry.rank.or(above.and_then(|it| it.rank));
            entries.push(entry);
        }
        // A list may be in the order of the names. If it is in that of the ranks, a line without one keeps its place.
        if !entries.iter().filter_map(|it| it.rank).is_sorted() {
            sorting::by_key(&mut entries, |it| it.rank.unwrap_or(usize::MAX));
        }
        let remarks = sheet.lines().filter_map(remark);
        let legend = remarks.filter(|it| explanation(it).is_some());
        Ok(Self {
            headings: Vec::from_iter(shown.iter().map(|&it| text(sheet.header(), it))),
            points: shown.partition_point(|&it| it < roles.points),
            legend: legend.map(Into::into).collect(),
            entries,
            sheet,
        })
    }

    pub fn file(&self) -> &str {
        &self.sheet.file
    }

    pub fn place(&self, entry: &Ranked) -> Place {
        self.sheet.place(self.sheet.line(entry.line))
    }
}

/// A cell on one line.
fn text(line: Line, column: usize) -> String {
    Vec::from_iter(unguarded(line.cell(column)).split_whitespace()).join(" ")
}

impl Ranked {
    fn new(sheet: &Sheet, index: usize, roles: &Roles, shown: &[usize]) -> Result<Self> {
        let line = sheet.line(index);
        let optional = |column: Option<usize>| column.map_or(String::new(), |it| text(line, it));
        let mut names = Vec::from_iter(roles.names.iter().map(|&it| text(line, it)));
        let forename = optional(roles.forename);
        if !forename.is_empty() {
            names[0] = format!("{}, {forename}", names[0]);
        }
        let typed = line.cell(roles.points);
        let points = points(typed).or(number::is_missing(typed).then_some(0.0));
        let points = points.ok_or_else(|| {
            let error = Error::new(format!("`{typed}` is not a number of points"));
            error.at(sheet.place(line)).hint("write it like 6.5 or 6½")
        })?;
        Ok(Self {
            line: index,
            rank: rank(line.cell(roles.rank)),
            title: optional(roles.title),
            id: optional(roles.id).parse().ok().filter(|&id| id > 0),
            cells: shown.iter().map(|&it| text(line, it)).collect(),
            names,
            points,
        })
    }
}
