//! Where and when a game was played, as its tags say, or as Lichess says it in their place.

use super::{Record, Round, Tag};

/// A tag that only says "unknown" is none.
#[derive(Debug, Clone, Default)]
pub(crate) struct Occasion {
    /// The name of a study's chapter. A game without players goes by its event otherwise.
    pub chapter: Option<String>,
    pub event: Option<String>,
    pub site: Option<String>,
    pub round: Option<Round>,
    /// As it is written.
    pub date: Option<String>,
}

impl Record<'_> {
    pub fn occasion(&self) -> Occasion {
        let [tagged, site] = [Tag::Event, Tag::Site].map(|tag| self.said(tag));
        let mut occasion = Occasion {
            chapter: None,
            event: tagged.clone(),
            site,
            round: self.round(),
            date: self.date(),
        };
        if self.is_broadcast() {
            // Its Event may only name its round and players.
            let own = tagged.filter(|_| self.round_of_broadcast().is_none());
            occasion.event = self.known("BroadcastName").or(own);
        } else if self.is_chapter() {
            // Lichess writes "Study: Chapter", and may give both names apart too.
            let halves = tagged.as_deref().and_then(|event| event.split_once(": "));
            let (study, chapter) = halves.map(|(a, b)| (a.to_owned(), b.to_owned())).unzip();
            let [study_name, chapter_name] = ["StudyName", "ChapterName"].map(|it| self.known(it));
            if !self.has_players() {
                occasion.chapter = chapter_name.or(chapter).or(tagged.clone());
                occasion.event = study_name.or(study).or(tagged);
            } else {
                let joined = study_name.clone().zip(chapter_name.clone());
                let is_made_up = tagged == joined.map(|(a, b)| format!("{a}: {b}"));
                occasion.event = tagged.filter(|_| !is_made_up).or(study_name);
                occasion.chapter = chapter_name.filter(|name| !self.only_names_players(name));
            }
        }
        occasion
    }

    /// By the tag Round, or else by the Event of a broadcast.
    pub fn round(&self) -> Option<Round> {
        let tagged = self.said(Tag::Round).map(|round| Round::read(&round));
        Some(Round {
            board: self.said(Tag::Board).and_then(|board| board.parse().ok()),
            ..tagged.or_else(|| self.round_of_broadcast())?
        })
    }

    /// By the tag Date, or else by UTCDate. That of a chapter is only the day on which it was typed.
    pub fn date(&self) -> Option<String> {
        let (date, typed) = (self.said(Tag::Date), self.said(Tag::UtcDate));
        match typed {
            Some(_) if date.is_some() && date != typed => date,
            Some(_) if self.is_chapter() && !self.is_broadcast() => None,
            _ => date.or(typed),
        }
    }

    pub fn has_players(&self) -> bool {
        self.said(Tag::White).or(self.said(Tag::Black)).is_some()
    }

    fn is_chapter(&self) -> bool {
        let is_in_study = || self.tag(Tag::Site).contains("lichess.org/study/");
        !self.has_players() || self.known("ChapterName").is_some() || is_in_study()
    }

    fn is_broadcast(&self) -> bool {
        let addresses = ["Site", "GameURL", "BroadcastURL"].into_iter();
        let mut addresses = addresses.filter_map(|tag| self.known(tag));
        self.known("BroadcastName").is_some()
            || addresses.any(|address| address.contains("lichess.org/broadcast/"))
            || self.round_of_broadcast().is_some()
    }

    /// The Event of a broadcast game is like `Round 2: A - B`.
    fn round_of_broadcast(&self) -> Option<Round> {
        let event = self.tag(Tag::Event);
        let (round, players) = event.split_once(": ")?;
        if !players.contains(" - ") || !self.has_players() {
            return None;
        }
        let is_named_apart = || self.known("BroadcastName").is_some_and(|it| it != event);
        Round::spelt_out(round).or_else(|| is_named_apart().then(|| Round::read(round)))
    }

    /// Lichess calls a chapter `White - Black` until it is given a name.
    fn only_names_players(&self, chapter: &str) -> bool {
        let [white, black] = [Tag::White, Tag::Black].map(|side| self.tag(side));
        chapter == format!("{white} - {black}")
    }
}
