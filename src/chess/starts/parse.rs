//! The one parser for positions, in every form that people meet them.

use std::str::FromStr;

use super::alphabet::Alphabet;
use super::back_rank::{BackRank, Letters, Rule, file_letter, files_of};
use super::numbering::{Lex, Sp};
use super::pasted;

/// Why some text is not a starting position. Its message names each broken rule and the remedy.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("`{input}` is not a Chess960 start: {}", faults.iter().map(Fault::to_string).collect::<Vec<_>>().join("; "))]
pub struct PositionError {
    input: String,
    faults: Vec<Fault>,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error("give a back rank (RNBQKBNR), an SP number (518 or sp:518), lex:829 or a FEN")]
    UnknownForm,
    #[error("this web address holds no FEN; copy the FEN from the page")]
    AddressWithoutFen,
    #[error("SP numbers run from 0 to 959")]
    SpOutOfRange,
    #[error(
        "SP numbers run from 0 to 959. DGT clocks show SP 0 as 960, so you may want sp:0; \
         the last start in alphabetical order is lex:960"
    )]
    Sp960,
    #[error("lex numbers run from 1 to 960")]
    LexOutOfRange,
    #[error(
        "`{0}` is not a piece of the back rank; use the English letters K, Q, R, B and N, or all eight in German, French or Spanish"
    )]
    UnknownPiece(char),
    #[error("it needs a king, a queen and two each of rooks, bishops and knights, but has {0}")]
    WrongMen(String),
    #[error("the bishops on {0} and {1} stand on one colour, and must stand on opposite colours")]
    BishopsOnOneColour(char, char),
    #[error("the king on {0} must stand between the rooks")]
    KingOutsideRooks(char),
    #[error("a FEN has 8 ranks separated by `/`, and this has {0}")]
    RankCount(usize),
    #[error("rank {rank} of a start reads `{expected}`, not `{found}`")]
    MovedMen {
        rank: usize,
        expected: &'static str,
        found: String,
    },
    #[error("rank 1 of a start holds White's eight pieces in capitals, not `{0}`")]
    WhiteRank(String),
    #[error("Black must mirror White, so rank 8 should read `{expected}`, not `{found}`")]
    NotMirrored { expected: String, found: String },
    #[error("the castling letter `{0}` names no rook")]
    CastlingWithoutRook(char),
    #[error("a start has all four castling rights, `KQkq` or `{expected}`, not `{found}`")]
    CastlingRights { expected: String, found: String },
    #[error("in a start the FEN's {field} is `{expected}`, not `{found}`")]
    Field {
        field: &'static str,
        expected: &'static str,
        found: String,
    },
    #[error("`{0}` follows the end of the FEN")]
    Trailing(String),
}

type Parsed<T> = Result<T, Vec<Fault>>;

impl FromStr for BackRank {
    type Err = PositionError;

    fn from_str(input: &str) -> Result<Self, PositionError> {
        let input = input.trim();
        parse(&pasted::tidy(input)).map_err(|faults| PositionError {
            input: input.to_owned(),
            faults,
        })
    }
}

fn parse(input: &str) -> Parsed<BackRank> {
    if input.contains("://") {
        return Err(vec![Fault::AddressWithoutFen]);
    }
    if input.contains('/') {
        return from_fen(input);
    }
    let lower = input.to_lowercase();
    let after = |label| lower.strip_prefix(label).map(without_separator);
    let start = if let Some(digits) = after("lex") {
        number(digits).and_then(|n| Lex::new(n).map(Into::into).ok_or(Fault::LexOutOfRange))
    } else if let Some(digits) = ["sp", "#", "no.", "nr.", "№"].into_iter().find_map(after) {
        from_sp(digits)
    } else if input.is_empty() || input.chars().any(|c| c.is_ascii_digit() || c == ':') {
        from_sp(input)
    } else {
        return from_letters(&Alphabet::to_english(input, &Alphabet::FOREIGN));
    };
    start.map_err(|fault| vec![fault])
}

/// Drops what separates a label from its number. That includes the dash in `SP-518`, but not the
/// minus sign in `sp:-1`.
fn without_separator(text: &str) -> &str {
    let joined = text.strip_prefix('-').or(text.strip_prefix(" - "));
    joined
        .unwrap_or(text)
        .trim_start_matches([':', ' ', '=', '_', '#'])
}

/// A negative or huge number becomes one that is merely out of range.
fn number(text: &str) -> Result<u16, Fault> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Fault::UnknownForm);
    }
    Ok(text.parse().unwrap_or(u16::MAX))
}

fn from_sp(digits: &str) -> Result<BackRank, Fault> {
    match number(digits)? {
        960 => Err(Fault::Sp960),
        n => Sp::new(n).map(Into::into).ok_or(Fault::SpOutOfRange),
    }
}

fn piece_letter(symbol: char) -> Result<u8, Fault> {
    Ok(match symbol.to_ascii_uppercase() {
        'K' | '♔' | '♚' => b'K',
        'Q' | '♕' | '♛' => b'Q',
        'R' | '♖' | '♜' => b'R',
        'B' | '♗' | '♝' => b'B',
        'N' | '♘' | '♞' => b'N',
        _ => return Err(Fault::UnknownPiece(symbol)),
    })
}

fn from_letters(text: &str) -> Parsed<BackRank> {
    // Symbols copied from a web page often carry an invisible variation selector.
    let visible = |c: &char| !c.is_whitespace() && !matches!(c, '\u{fe0e}' | '\u{fe0f}');
    let letters: Result<Vec<u8>, _> = text.chars().filter(visible).map(piece_letter).collect();
    let letters = with_right_men(&letters.map_err(|fault| vec![fault])?)?;
    BackRank::spelled(letters).ok_or_else(|| {
        let files = |letter| Vec::from_iter(files_of(&letters, letter).map(file_letter));
        let broken = Rule::ALL.into_iter().filter(|rule| !rule.holds(&letters));
        let fault = |rule| match rule {
            Rule::BishopsOnOppositeColours => {
                Fault::BishopsOnOneColour(files(b'B')[0], files(b'B')[1])
            }
            Rule::KingBetweenRooks => Fault::KingOutsideRooks(files(b'K')[0]),
        };
        broken.map(fault).collect()
    })
}

fn with_right_men(letters: &[u8]) -> Parsed<Letters> {
    let names = ["king", "queen", "rook", "bishop", "knight"];
    let count = |row: &[u8], letter: u8| row.iter().filter(|&&l| l == letter).count();
    let wrong: Vec<String> = (b"KQRBN".iter().copied().zip(names))
        .filter(|&(letter, _)| {
            count(letters, letter) != count(&BackRank::ORDINARY.letters(), letter)
        })
        .map(|(letter, name)| match count(letters, letter) {
            0 => format!("no {name}"),
            1 => format!("1 {name}"),
            n => format!("{n} {name}s"),
        })
        .collect();
    match letters.try_into() {
        Ok(letters) if wrong.is_empty() => Ok(letters),
        _ => Err(vec![Fault::WrongMen(wrong.join(", "))]),
    }
}

fn from_fen(fen: &str) -> Parsed<BackRank> {
    let mut fields = fen.split_whitespace();
    let start = from_placement(fields.next().unwrap_or_default())?;
    let expect = |field, expected, found: Option<&str>| {
        let found = found.filter(|&found| found != expected)?.to_owned();
        Some(Fault::Field {
            field,
            expected,
            found,
        })
    };
    let faults = [
        expect("side to move", "w", fields.next()),
        fields
            .next()
            .and_then(|rights| castling_fault(start, rights)),
        expect("en passant square", "-", fields.next()),
        expect("halfmove clock", "0", fields.next()),
        // Some programs count from 0.
        expect("move number", "1", fields.next().filter(|&n| n != "0")),
        fields.next().map(|rest| Fault::Trailing(rest.to_owned())),
    ];
    let faults: Vec<Fault> = faults.into_iter().flatten().collect();
    if faults.is_empty() {
        Ok(start)
    } else {
        Err(faults)
    }
}

fn from_placement(placement: &str) -> Parsed<BackRank> {
    let ranks: Vec<&str> = placement.split('/').collect();
    let [black, middle @ .., white] =
        <[&str; 8]>::try_from(ranks.as_slice()).map_err(|_| vec![Fault::RankCount(ranks.len())])?;
    let unmoved = ["pppppppp", "8", "8", "8", "8", "PPPPPPPP"];
    for ((found, expected), rank) in middle.into_iter().zip(unmoved).zip((2..8).rev()) {
        if found != expected {
            let found = found.to_owned();
            return Err(vec![Fault::MovedMen {
                rank,
                expected,
                found,
            }]);
        }
    }
    if !white.bytes().all(|byte| byte.is_ascii_uppercase()) {
        return Err(vec![Fault::WhiteRank(white.to_owned())]);
    }
    let start = from_letters(white)?;
    let (expected, found) = (white.to_lowercase(), black.to_owned());
    if found != expected {
        return Err(vec![Fault::NotMirrored { expected, found }]);
    }
    Ok(start)
}

fn castling_fault(start: BackRank, rights: &str) -> Option<Fault> {
    let rooks = Vec::from_iter(files_of(&start.letters(), b'R').map(file_letter));
    let mut granted = Vec::new();
    for letter in rights.chars().filter(|&letter| letter != '-') {
        let rook = match letter.to_ascii_lowercase() {
            'q' => rooks[0],
            'k' => rooks[1],
            file if rooks.contains(&file) => file,
            _ => return Some(Fault::CastlingWithoutRook(letter)),
        };
        granted.push((letter.is_lowercase(), rook));
    }
    granted.sort_unstable();
    let all = [false, true]
        .into_iter()
        .flat_map(|black| rooks.iter().map(move |&rook| (black, rook)));
    let files: String = rooks.iter().rev().collect();
    (!all.eq(granted)).then(|| Fault::CastlingRights {
        expected: files.to_uppercase() + &files,
        found: rights.to_owned(),
    })
}

#[cfg(test)]
mod tests;
