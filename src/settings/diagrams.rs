//! Where a typeset game gets diagrams, besides those that its PGN marks.

use std::str::FromStr;

use cozy_chess::Color;

use crate::base::error::{Error, Result};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Diagrams {
    pub start: bool,
    /// After these moves of the main line.
    pub moves: Vec<(u16, Color)>,
    pub end: bool,
    /// Wherever the PGN draws arrows or coloured squares.
    pub drawings: bool,
}

impl FromStr for Diagrams {
    type Err = Error;

    fn from_str(list: &str) -> Result<Self> {
        let mut diagrams = Self::default();
        let list = list.to_lowercase();
        let places = list.split(|c: char| c == ',' || c.is_whitespace());
        for place in places.filter(|place| !place.is_empty()) {
            diagrams.drawings |= place != "none";
            match place {
                "none" => {}
                "start" => diagrams.start = true,
                "end" => diagrams.end = true,
                _ => diagrams.moves.push(parse_move(place).ok_or_else(|| {
                    Error::usage(format!("`{place}` is not a place for a diagram")).hint(
                        "write 12w for White's 12th move, 20b for Black's 20th, start, end or none",
                    )
                })?),
            }
        }
        Ok(diagrams)
    }
}

fn parse_move(place: &str) -> Option<(u16, Color)> {
    let (number, side) = place.split_at_checked(place.len() - 1)?;
    let number = number.parse().ok().filter(|&number| number > 0)?;
    Some((number, side.parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_are_moves_or_either_end() {
        let expected = Diagrams {
            start: true,
            moves: vec![(12, Color::White), (20, Color::Black)],
            end: true,
            drawings: true,
        };
        assert_eq!("12w, 20B,End start".parse::<Diagrams>().unwrap(), expected);
        assert_eq!("none".parse::<Diagrams>().unwrap(), Diagrams::default());
        for wrong in ["12", "0w", "w", "12x", "é", "99999w", "last"] {
            assert!(wrong.parse::<Diagrams>().is_err(), "{wrong}");
        }
    }
}
