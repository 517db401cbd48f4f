//! The round of a game, and its board within that round.

use std::fmt;

use crate::base::filing::Filed;

/// What may stand before the number of a round, the longer first.
const WORDS: [&str; 8] = [
    "round", "runde", "ronde", "ronda", "rodada", "turno", "rd", "r",
];
/// What parts a round from its board. A slash does not, as `1/4` is the quarter-final.
const SEPARATORS: [char; 6] = ['.', '-', '–', ':', '_', ','];
/// What follows the name of a round to say which game of a match this is.
const GAMES: [&str; 5] = ["game", "partie", "partida", "leg", "g"];
/// The same for the games that break a tie.
#[rustfmt::skip]
const TIE_BREAKS: [&str; 16] = [
    "tiebreak", "tiebreaks", "tie-break", "tie-breaks", "tb", "playoff", "playoffs", "play-off",
    "play-offs", "armageddon", "rapid", "blitz", "stechen", "stichkampf", "départage", "desempate",
];

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Round {
    pub stage: Stage,
    /// The numbers that follow it: a board, or a match and then its board.
    pub within: Vec<u32>,
    /// By the tag Board.
    pub board: Option<u32>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Stage {
    Number(u32),
    /// Such as `Final` or `1/4`.
    Name(String),
}

impl Round {
    /// Reads `3`, `3.12`, `Round 3`, `Final` or `Final.2`. Any other text is the name of a round.
    pub fn read(written: &str) -> Self {
        let written = written.trim();
        let (stage, within) = match numbers(unworded(written)).as_deref() {
            Some([round, within @ ..]) => (Stage::Number(*round), within.to_vec()),
            _ => {
                let mut dots = written.match_indices('.').filter(|&(at, _)| at > 0);
                let split = dots.find_map(|(at, _)| Some((at, numbers(&written[at + 1..])?)));
                let (end, within) = split.unwrap_or((written.len(), Vec::new()));
                (Stage::Name(written[..end].trim().into()), within)
            }
        };
        Self {
            within,
            ..stage.into()
        }
    }

    /// The round that `text` names in so many words, as `Round 3` does.
    pub(super) fn spelt_out(text: &str) -> Option<Self> {
        let round = Self::read(text);
        let is_spelt = unworded(text) != text && matches!(round.stage, Stage::Number(_));
        is_spelt.then_some(round)
    }

    /// The round of the match that this game belongs to: `Final | Game 2` and `Final TB` are in the Final.
    pub fn of_match(self) -> Self {
        let Stage::Name(name) = &self.stage else {
            return self;
        };
        let is_sign = |c: char| !c.is_alphanumeric();
        let is_among = |word: &str, known: &[&str]| {
            let word = word.trim_matches(|c: char| !c.is_alphabetic());
            known.contains(&&*word.to_lowercase())
        };
        let words = Vec::from_iter(name.split([' ', '|', ',', '_']));
        // In `Group G`, the letter is no game.
        let is_game = |word: &str| word.len() > 1 && is_among(word, &GAMES);
        let is_suffix = |word: &&str| is_game(word) || is_among(word, &TIE_BREAKS);
        let Some(suffix @ 1..) = words.iter().position(is_suffix) else {
            return self;
        };
        let end: usize = words[..suffix].iter().map(|word| word.len() + 1).sum();
        let (stem, suffix) = name.split_at(end);
        let mut round = Self::read(stem.trim_end_matches(is_sign));
        let is_tie_break = words.iter().skip(1).any(|it| is_among(it, &TIE_BREAKS));
        let number = suffix.trim_matches(|c: char| !c.is_ascii_digit()).parse();
        // Tie-breaks come last, in the order of the files.
        round.within = match is_tie_break {
            true => vec![u32::MAX],
            false => [round.within, Vec::from_iter(number.ok()), self.within].concat(),
        };
        round.board = self.board;
        round
    }

    /// The numbers that place it within its round.
    pub fn place(&self) -> impl Iterator<Item = u32> {
        self.within.iter().copied().chain(self.board)
    }

    /// Rounds with names follow those with numbers.
    pub fn filed(&self) -> (Result<u32, Filed>, Vec<u32>) {
        let stage = match &self.stage {
            Stage::Number(number) => Ok(*number),
            Stage::Name(name) => Err(Filed::name(name)),
        };
        (stage, self.place().collect())
    }
}

impl Stage {
    /// The same for all the ways in which one round is written.
    pub fn folded(&self) -> String {
        self.to_string().to_lowercase()
    }
}

impl From<Stage> for Round {
    fn from(stage: Stage) -> Self {
        Self {
            stage,
            within: Vec::new(),
            board: None,
        }
    }
}

fn unworded(text: &str) -> &str {
    let without = |word: &&str| {
        let (start, rest) = text.split_at_checked(word.len())?;
        (start.eq_ignore_ascii_case(word)).then(|| rest.trim_start_matches(['.', ' ']))
    };
    WORDS.iter().find_map(without).unwrap_or(text)
}

/// Those of `3.12`. A board that is not known, as in `3.?`, is left out.
fn numbers(text: &str) -> Option<Vec<u32>> {
    let known = text.trim_end_matches(|c| c == '?' || SEPARATORS.contains(&c));
    let parts = known.split(SEPARATORS);
    parts.map(|part| part.trim().parse().ok()).collect()
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Name(name) => f.write_str(name),
        }
    }
}

impl fmt::Display for Round {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.stage)?;
        self.within.iter().try_for_each(|it| write!(f, ".{it}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_round_is_told_from_its_board() {
        for (written, stage, within) in [
            ("3", "3", &[][..]),
            ("03.12", "3", &[12]),
            ("3-1.2", "3", &[1, 2]),
            ("3.?", "3", &[]),
            ("Runde 3", "3", &[]),
            ("1/4", "1/4", &[]),
            ("1/4.2", "1/4", &[2]),
            ("3rd place", "3rd place", &[]),
            ("Rapid 2", "Rapid 2", &[]),
            ("Final.1.2", "Final", &[1, 2]),
        ] {
            let round = Round::read(written);
            assert_eq!((&*round.stage.to_string(), &*round.within), (stage, within));
        }
    }

    #[test]
    fn the_games_of_a_match_share_its_round() {
        for (written, stage, within) in [
            ("2.3", "2", &[3][..]),
            ("Final | Game 2", "Final", &[2]),
            ("Round 1 - Game 2", "1", &[2]),
            ("1/4 G1", "1/4", &[1]),
            ("Semi-final, Tiebreak Game 1", "Semi-final", &[u32::MAX]),
            ("3 TB2", "3", &[u32::MAX]),
            ("Final (Armageddon)", "Final", &[u32::MAX]),
            ("Rapid 2", "Rapid 2", &[]),
            ("Group G", "Group G", &[]),
        ] {
            let round = Round::read(written).of_match();
            assert_eq!((&*round.stage.to_string(), &*round.within), (stage, within));
        }
    }
}
