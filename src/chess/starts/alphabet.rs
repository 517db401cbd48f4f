//! The letters by which a language names the pieces.

use std::borrow::Cow;

use crate::base::sorting;

const ENGLISH_LETTERS: &str = "KQRBN";
const MOST_LETTERS: usize = 3;

/// What stands for king, queen, rook, bishop and knight. It may be several letters, like the Russian Кр.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Alphabet(pub [Cow<'static, str>; 5]);

impl Alphabet {
    pub const ENGLISH: Self = Self::of(["K", "Q", "R", "B", "N"]);
    /// German, French and Spanish. No row of the eight pieces can be read in two alphabets.
    pub const FOREIGN: [Self; 3] = [
        Self::of(["K", "D", "T", "L", "S"]),
        Self::of(["R", "D", "T", "F", "C"]),
        Self::of(["R", "D", "T", "A", "C"]),
    ];

    pub const fn of([king, queen, rook, bishop, knight]: [&'static str; 5]) -> Self {
        use Cow::Borrowed as Name;
        Self([
            Name(king),
            Name(queen),
            Name(rook),
            Name(bishop),
            Name(knight),
        ])
    }

    /// Only its first letter may be a capital, so that a row of pieces shows where each begins.
    pub fn can_name_a_piece(name: &str) -> bool {
        let mut letters = name.chars();
        let begins_well = |first: char| first.is_alphabetic() && !first.is_lowercase();
        letters.next().is_some_and(begins_well)
            && letters.all(char::is_lowercase)
            && name.chars().count() <= MOST_LETTERS
    }

    /// A back rank or a move, given in English, in these letters.
    pub fn spell(&self, english: &str) -> String {
        let mut spelt = String::with_capacity(english.len());
        for letter in english.chars() {
            match ENGLISH_LETTERS.find(letter) {
                Some(piece) => spelt += &self.0[piece],
                None => spelt.push(letter),
            }
        }
        spelt
    }

    /// `typed` in English, if it is a row of the eight pieces in these letters.
    pub fn read(&self, typed: &str) -> Option<String> {
        let typed = String::from_iter(typed.split_whitespace());
        let capitals = || self.0.each_ref().map(|name| name.to_uppercase());
        row(&typed, &self.0).or_else(|| row(&typed.to_uppercase(), &capitals()))
    }

    /// `typed` in English if one of `alphabets` reads it and English does not, and else as it is.
    pub fn to_english(typed: &str, alphabets: &[Self]) -> String {
        let english = alphabets.iter().find_map(|alphabet| alphabet.read(typed));
        english
            .filter(|_| Self::ENGLISH.read(typed).is_none())
            .unwrap_or_else(|| typed.to_owned())
    }
}

/// The eight pieces in English, if `typed` consists of their `names`. The longest name that fits is taken.
fn row(mut typed: &str, names: &[impl AsRef<str>; 5]) -> Option<String> {
    let mut pieces = Vec::new();
    while !typed.is_empty() {
        let rests = (0..5).filter_map(|it| Some((it, typed.strip_prefix(names[it].as_ref())?)));
        let piece;
        (piece, typed) = rests.min_by_key(|(_, rest)| rest.len())?;
        pieces.push(piece);
    }
    let english = String::from_iter(pieces.iter().map(|&piece| &ENGLISH_LETTERS[piece..=piece]));
    sorting::by_key(&mut pieces, |&it| it);
    (pieces == [0, 1, 2, 2, 3, 3, 4, 4]).then_some(english)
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
    fn a_piece_may_have_several_letters() {
        let russian = [Alphabet::of(["Кр", "Ф", "Л", "С", "К"])];
        assert_eq!(russian[0].spell("RNBQKBNR"), "ЛКСФКрСКЛ");
        for start in BackRank::all().iter().map(BackRank::to_string) {
            let spelt = russian[0].spell(&start);
            for typed in [spelt.to_uppercase(), spelt.to_lowercase(), spelt] {
                assert_eq!(Alphabet::to_english(&typed, &russian), start);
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
