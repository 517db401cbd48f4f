//! The round of a game, and its board within that round.

use std::fmt;

use crate::base::filing::Filed;

/// What may stand before the number of a round, the longer first.
const WORDS: [&str; 8] = [
    "round", "runde", "ronde", "ronda", "rodada", "turno", "rd", "r",
];
/// What parts a round from its board. A slash does not, as `1/4` is the quarter-final.
const SEPARATORS: [char; 6] = ['.', '-', '–', ':', '_', ','];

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
}
