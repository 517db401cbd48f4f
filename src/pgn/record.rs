//! One game as it stands in a file.

use std::borrow::Cow;

use super::entry::Entry;
use super::fault::{Fault, Problem};
use super::replay::Reached;
use super::split::pairs;
use super::tags::{Pair, says_something, unescape};
use super::text::{line_breaks, skip};
use super::{Outcome, Start, Tag, Tree};
use crate::base::error::Place;
use crate::base::files::normalize_text;
use crate::base::text::{Encoding, Reading, decode};
use crate::chess::starts::BackRank;

/// A game while it is being read. Its tags have been found already; its moves are read on request.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    /// Its place in the input, from 1.
    pub n: usize,
    pub(super) file: &'a str,
    /// The place of that file in the input, from 1, where each member of an archive is one.
    pub(super) file_number: usize,
    /// The encoding that the user has named, if any.
    pub(super) encoding: Option<Encoding>,
    pub(super) batch: &'a [u8],
    /// The line on which `batch` begins.
    pub(super) first_line: usize,
    pub(super) entry: &'a Entry,
}

impl<'a> Record<'a> {
    pub fn start(&self) -> Start {
        self.entry.start
    }

    /// One back rank, or White's and Black's if they differ. A game that was not played has none.
    pub fn starts(&self) -> Vec<BackRank> {
        let sides = self.start().sides().filter(|_| self.played());
        let mut starts = Vec::from_iter(sides.into_iter().flat_map(<[_; 2]>::from));
        starts.dedup();
        starts
    }

    /// The same, if the game shows how it began. A result without moves or a FEN does not.
    pub fn shown_starts(&self) -> Option<Vec<BackRank>> {
        let lacks_fen = self.is_bare() && self.tag(Tag::Fen).is_empty();
        (self.played() && !lacks_fen).then(|| self.starts())
    }

    /// The result from the Result tag, or else from the end of the moves.
    pub fn outcome(&self) -> Outcome {
        self.entry.outcome
    }

    /// False for a forfeit or a bye.
    pub fn played(&self) -> bool {
        self.entry.played
    }

    /// Empty if there is no such tag.
    pub fn tag(&self, tag: Tag) -> Cow<'a, str> {
        unescape(self.decode(self.entry.shape.value(self.text(), tag)))
    }

    /// The value of `tag`, unless it is missing, is empty or only says "unknown", as `?` does.
    pub fn said(&self, tag: Tag) -> Option<String> {
        let value = self.tag(tag);
        says_something(&value).then(|| value.into_owned())
    }

    /// Like [`Self::said`] for a tag of any name. It is slower, because it has to search the tags.
    pub fn known(&self, name: &str) -> Option<String> {
        let text = self.text();
        // Most games lack the tag, and a quick scan shows that without parsing every tag.
        let header = &text[self.entry.shape.tags.clone()];
        let may_begin = |bracket: usize| {
            let at = skip(header, bracket, |byte| !byte.is_ascii_alphabetic());
            let found = header.get(at..at + name.len());
            found.is_some_and(|found| found.eq_ignore_ascii_case(name.as_bytes()))
        };
        memchr::memchr_iter(b'[', header).find(|&at| may_begin(at))?;
        let is_named = |pair: &Pair| text[pair.name.clone()].eq_ignore_ascii_case(name.as_bytes());
        let value = self.pairs().filter(is_named).last()?.value?;
        let value = unescape(self.decode(text[value].trim_ascii()));
        says_something(&value).then(|| value.into_owned())
    }

    /// The tag `WhiteElo` or `BlackElo`, where 0 means that there is none.
    pub fn rating(&self, tag: &str) -> Option<String> {
        self.known(tag).filter(|rating| rating != "0")
    }

    /// Whether it is only tags and a result, as an arbiter enters a game whose moves are lost.
    pub fn is_bare(&self) -> bool {
        self.entry.shape.is_bare(self.text())
    }

    /// Whether these are the tags of a game that has not begun, such as `draw` writes. If they name players
    /// or a study's chapter, they count as that only if they also name a round.
    pub fn is_blank(&self) -> bool {
        let is_named = || self.has_players() || self.known("ChapterName").is_some();
        self.entry.is_empty && (self.round().is_some() || !is_named())
    }

    pub fn is_bye(&self) -> bool {
        self.entry.is_bye
    }

    /// A part of this game as text.
    pub(super) fn decode<'p>(&self, part: &'p [u8]) -> Cow<'p, str> {
        match str::from_utf8(part) {
            Ok(text) if text.is_ascii() || self.encoding.is_none() => text.into(),
            _ => {
                let reading = || Reading::of(self.text(), self.encoding, self.entry.guess);
                decode(part, Some(self.entry.reading.get_or_init(reading).encoding)).0
            }
        }
    }

    /// The first line of this game that holds `character`.
    pub fn place_of(&self, character: char) -> Option<Place> {
        let text = normalize_text(&self.decode(self.text()));
        let mut place = Place::of_character(self.file, &text, character)?;
        place.line += self.line_at(0) - 1;
        Some(place)
    }

    /// The end of the main line, if the reader was asked to replay this game and could.
    pub fn end(&self) -> Option<&'a Reached> {
        self.entry.end.as_deref()
    }

    /// The main line in standard form. It is empty unless the reader was asked for it, and could replay the game.
    pub fn moves(&self) -> &'a str {
        &self.entry.moves
    }

    /// What is wrong with this game, as far as it was read.
    pub fn problem(&self) -> Option<Problem> {
        Some(self.locate(self.entry.shape.fault.clone()?))
    }

    pub(super) fn text(&self) -> &'a [u8] {
        self.entry.text(self.batch)
    }

    pub(super) fn movetext(&self) -> &'a [u8] {
        &self.text()[self.entry.shape.moves.clone()]
    }

    pub(super) fn pairs(&self) -> impl Iterator<Item = Pair> {
        pairs(self.text(), self.entry.shape.tags.clone())
    }

    fn line_at(&self, at: usize) -> usize {
        self.first_line + line_breaks(&self.batch[..self.entry.offset + at])
    }

    pub(super) fn locate(&self, fault: Box<Fault>) -> Problem {
        Problem {
            file: self.file.to_owned(),
            line: self.line_at(fault.at),
            game: self.n,
            fault,
        }
    }
}

/// A game that is stored as its text, which takes far less memory than its [`Tree`].
#[derive(Debug, Clone)]
pub(crate) struct Kept {
    text: Vec<u8>,
    encoding: Option<Encoding>,
    entry: Entry,
}

impl Record<'_> {
    /// `None` unless the reader has replayed this game.
    pub fn keep(&self) -> Option<Kept> {
        self.end()?;
        // Decode the text now, so that the reader can report the encoding while it is still at this game.
        self.decode(self.text());
        Some(Kept {
            text: self.text().to_vec(),
            encoding: self.encoding,
            entry: Entry {
                offset: 0,
                end: None,
                ..self.entry.clone()
            },
        })
    }
}

impl Kept {
    pub fn record(&self) -> Record<'_> {
        Record {
            n: 1,
            file: "",
            file_number: 0,
            encoding: self.encoding,
            batch: &self.text,
            first_line: 1,
            entry: &self.entry,
        }
    }

    pub fn tree(&self) -> Tree {
        self.record()
            .tree()
            .expect("it was replayed before it was kept")
    }
}
