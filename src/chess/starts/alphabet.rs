//! The letters by which a language names the pieces.

use crate::base::sorting;

/// The capitals for king, queen, rook, bishop and knight.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Alphabet(pub [char; 5]);

impl Alphabet {
    pub const ENGLISH: Self = Self(['K', 'Q', 'R', 'B', 'N']);
    /// German, French and Spanish. No row of the eight pieces can be read in two alphabets.
    pub const FOREIGN: [Self; 3] = [
        Self(['K', 'D', 'T', 'L', 'S']),
        Self(['R', 'D', 'T', 'F', 'C']),
        Self(['R', 'D', 'T', 'A', 'C']),
    ];

    /// A back rank or a move, given in English, in these letters.
    pub fn spell(self, english: &str) -> String {
        let letter = |c| Self::ENGLISH.index(c).map_or(c, |piece| self.0[piece]);
        english.chars().map(letter).collect()
    }

    /// `typed` in English, if it is a row of the eight pieces in these letters.
    pub fn read(self, typed: &str) -> Option<String> {
        let capitals = typed.chars().flat_map(char::to_uppercase);
        let letters = capitals.filter(|c| !c.is_whitespace());
        let pieces: Vec<usize> = letters.map(|c| self.index(c)).collect::<Option<_>>()?;
        let mut sorted = pieces.clone();
        sorting::by_key(&mut sorted, |&it| it);
        let english = pieces.iter().map(|&piece| Self::ENGLISH.0[piece]);
        (sorted == [0, 1, 2, 2, 3, 3, 4, 4]).then(|| english.collect())
    }

    /// `typed` in English if one of `alphabets` reads it and English does not, and else as it is.
    pub fn to_english(typed: &str, alphabets: &[Self]) -> String {
        let english = alphabets.iter().find_map(|alphabet| alphabet.read(typed));
        english
            .filter(|_| Self::ENGLISH.read(typed).is_none())
            .unwrap_or_else(|| typed.to_owned())
    }

    fn index(self, letter: char) -> Option<usize> {
        self.0.iter().position(|&own| own == letter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::starts::BackRank;

    #[test]
    fn ordinary_chess_is_spelt_as_the_federations_spell_it() {
        let spelt = Alphabet::FOREIGN.map(|alphabet| alphabet.spell("RNBQKBNR"));
        assert_eq!(spelt, ["TSLDKLST", "TCFDRFCT", "TCADRACT"]);
        assert_eq!(Alphabet::FOREIGN[1].spell("Rxb8 Kb1 b8=Q"), "Txb8 Rb1 b8=D");
    }

    #[test]
    fn every_start_is_read_back_from_every_alphabet() {
        for alphabet in Alphabet::FOREIGN {
            for &start in BackRank::all() {
                let spelt = alphabet.spell(&start.to_string());
                assert_eq!(spelt.parse(), Ok(start));
                assert_eq!(spelt.to_lowercase().parse(), Ok(start));
            }
        }
    }

    #[test]
    fn mixed_letters_and_foreign_fens_are_refused() {
        let fen = "tsldklst/pppppppp/8/8/8/8/PPPPPPPP/TSLDKLST w KQkq - 0 1";
        for typed in ["TSLQKLST", "TCFDRACT", "RNBDKBNR", "KTTSSLLD", fen] {
            assert!(typed.parse::<BackRank>().is_err(), "{typed}");
        }
    }
}
