//! Who a player is: the one idea that tables, standings and the book's index share.

use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use super::spelling::Spelling;
use super::tags::says_something;
use super::{Record, Tag};
use crate::base::pattern::{Pattern, keyed};
use crate::base::sorting;

/// What stands in the place of a missing opponent, besides the word `bye`.
const BYES: [&str; 9] = [
    "not paired",
    "unpaired",
    "no opponent",
    "spielfrei",
    "freilos",
    "nicht ausgelost",
    "exempt",
    "descansa",
    "no emparejado",
];
/// What may stand beside `bye`. Any other word makes it a name, as Bye is in Norway.
const KINDS_OF_BYE: [&str; 9] = [
    "half",
    "full",
    "zero",
    "one",
    "point",
    "pt",
    "requested",
    "pairing",
    "allocated",
];
/// Names for somebody who is not known, as [`folded`] has them.
const ANONYMOUS: [&str; 5] = ["nn", "n,n", "unknown", "anonymous", "tbd"];

/// A player as one game names them.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Mention {
    pub name: String,
    /// FIDE's.
    pub id: Option<u64>,
}

/// One person, however many ways the games have of naming them.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Player {
    Id(u64),
    Name(String),
}

impl Player {
    /// A FIDE ID or a name, as a person has typed it.
    pub fn read(typed: &str) -> Self {
        (typed.parse()).map_or_else(|_| Self::Name(folded(typed)), Self::Id)
    }

    pub fn id(&self) -> Option<u64> {
        match self {
            Self::Id(id) => Some(*id),
            Self::Name(_) => None,
        }
    }
}

/// The ID that goes with each name, or none if several do.
#[derive(Debug, Default)]
pub(crate) struct Roster(HashMap<String, Option<u64>>);

impl Roster {
    pub fn of<'a>(mentions: impl IntoIterator<Item = &'a Mention>) -> Self {
        let mut ids = HashMap::new();
        for Mention { name, id } in mentions.into_iter().filter(|it| it.id.is_some()) {
            ids.entry(folded(name))
                .or_insert(*id)
                .take_if(|known| Some(*known) != *id);
        }
        Self(ids)
    }

    /// An ID decides. A game that gives none means the player who has that name, if only one has.
    pub fn who(&self, mention: &Mention) -> Player {
        if let Some(id) = mention.id {
            return Player::Id(id);
        }
        let name = folded(&mention.name);
        let id = self.0.get(&name).copied().flatten();
        id.map_or(Player::Name(name), Player::Id)
    }
}

/// A name without what differs between typists: `O’NEIL,A.` and `O'Neil, A` are one.
fn folded(name: &str) -> String {
    let mut folded = String::with_capacity(name.len());
    let mut add = |c: char| match c {
        '.' if folded.ends_with(char::is_alphabetic) => {}
        _ if c.is_whitespace() => {}
        _ => folded.extend(keyed(c).to_lowercase()),
    };
    match name.is_ascii() {
        true => name.chars().for_each(&mut add),
        false => name.nfc().for_each(&mut add),
    }
    folded.truncate(folded.trim_end_matches(',').len());
    folded
}

/// Whether the name of a player only says that there was none: `(bye)`, `Half point bye`, `not paired`.
pub(super) fn is_bye(mut name: &[u8]) -> bool {
    while let [b'(' | b'-' | b' ', rest @ ..] | [rest @ .., b')' | b'-' | b' ' | b','] = name {
        name = rest;
    }
    let is = |word: &[u8], known: &str| word.eq_ignore_ascii_case(known.as_bytes());
    let mut ends = [name.first_chunk::<3>(), name.last_chunk()].into_iter();
    if !ends.any(|end| end.is_some_and(|end| is(end, "bye"))) {
        return BYES.iter().any(|known| is(name, known));
    }
    let words = name.split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic());
    let mut words = words.filter(|word| !word.is_empty() && *word != "½".as_bytes());
    words.all(|word| is(word, "bye") || KINDS_OF_BYE.iter().any(|kind| is(word, kind)))
}

impl Record<'_> {
    /// White and Black. `?`, `NN` and a bye are nobody.
    pub fn players(&self) -> [Option<Mention>; 2] {
        [self.player(Tag::White), self.player(Tag::Black)]
    }

    /// The teams of White and of Black. A team is known by its name, as a player without an ID is.
    pub fn teams(&self) -> [Option<Mention>; 2] {
        ["WhiteTeam", "BlackTeam"].map(|tag| {
            let name = self.known(tag).filter(|it| !is_bye(it.as_bytes()))?;
            let name = name.replace(char::is_control, " ");
            Some(Mention { name, id: None })
        })
    }

    /// `side` is the tag White or Black.
    pub fn player(&self, side: Tag) -> Option<Mention> {
        let name = self.tag(side);
        let is_anonymous = || name.len() < 10 && ANONYMOUS.contains(&&*folded(&name));
        if !says_something(&name) || is_bye(name.as_bytes()) || is_anonymous() {
            return None;
        }
        let id = self.tag(match side {
            Tag::White => Tag::WhiteFideId,
            _ => Tag::BlackFideId,
        });
        Some(Mention {
            name: name.replace(char::is_control, " "),
            // Programs write 0, -1 or a word for a player who has none.
            id: id.parse().ok().filter(|&id| id > 0),
        })
    }
}

/// A name with wildcards, or a FIDE ID.
#[derive(Debug, Clone)]
pub(crate) struct PlayerPattern {
    as_typed: Pattern,
    folded: Pattern,
    /// If it is `Surname, Forename` without wildcards.
    in_full: Option<Spelling>,
    id: Option<u64>,
}

impl PlayerPattern {
    pub fn new(typed: &str) -> Self {
        let is_in_full = typed.contains(',') && !typed.contains(['*', '?']);
        Self {
            in_full: is_in_full.then(|| Spelling::of(typed)),
            as_typed: Pattern::new(typed),
            folded: Pattern::new(&folded(typed)),
            id: typed.trim().parse().ok(),
        }
    }

    pub fn matches(&self, name: &str, id: Option<u64>) -> bool {
        id.is_some() && id == self.id
            || self.as_typed.matches(name)
            || self.folded.matches(&folded(name))
            || self.is_shortened_to(name)
    }

    fn is_shortened_to(&self, name: &str) -> bool {
        (self.in_full.as_ref()).is_some_and(|it| it.is_shortened_to(&Spelling::of(name)))
    }
}

/// Finds the games of some players, by a whole name, a surname or an ID.
pub(super) struct Search<'a> {
    patterns: &'a [PlayerPattern],
    /// Whether each name that has come is wanted.
    seen: HashMap<Mention, bool>,
}

impl<'a> Search<'a> {
    pub fn new(patterns: &'a [PlayerPattern]) -> Self {
        let seen = HashMap::new();
        Self { patterns, seen }
    }

    /// Without patterns, every game is found.
    pub fn finds(&mut self, game: &Record) -> bool {
        let mut is_wanted = |side| {
            let as_written = || Mention {
                name: game.tag(side).into(),
                id: None,
            };
            let mention = game.player(side).unwrap_or_else(as_written);
            *(self.seen.entry(mention)).or_insert_with_key(|Mention { name, id }| {
                let surname = name.split(',').next().unwrap_or_default();
                let matches =
                    |it: &PlayerPattern| it.matches(name, *id) || it.matches(surname, None);
                self.patterns.iter().any(matches)
            })
        };
        self.patterns.is_empty() || is_wanted(Tag::White) | is_wanted(Tag::Black)
    }

    /// The names that were found with only the beginning of a forename, and may be another's.
    pub fn shortened(&self) -> Vec<&str> {
        let is_short = |name: &&str| self.patterns.iter().any(|it| it.is_shortened_to(name));
        let found = self.seen.iter().filter(|(_, is_wanted)| **is_wanted);
        let mut names = Vec::from_iter(found.map(|it| it.0.name.as_str()).filter(is_short));
        sorting::by_key(&mut names, |&it| it);
        names.dedup();
        names
    }

    /// The other names of the players who were found, under which their games were passed over.
    pub fn missed(&self) -> Vec<&str> {
        let roster = Roster::of(self.seen.keys());
        let found = self.seen.iter().filter(|(_, is_wanted)| **is_wanted);
        let found = HashSet::<_>::from_iter(found.map(|it| roster.who(it.0)));
        let others = self.seen.iter().filter(|(_, is_wanted)| !**is_wanted);
        let missed = others.filter(|(other, _)| found.contains(&roster.who(other)));
        let mut names = Vec::from_iter(missed.map(|(other, _)| other.name.as_str()));
        sorting::by_key(&mut names, |&it| it);
        names
    }
}
