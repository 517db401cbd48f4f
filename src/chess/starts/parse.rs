//! The one parser for positions, in every form that people meet them.

use std::str::FromStr;

use super::alphabet::Alphabet;
use super::back_rank::{BackRank, Letters, Rule, file_letter, files_of};
use super::numbering::{Lex, Sp};
use super::pasted;
use crate::base::sorting;

/// Why some text is not a starting position. Its message names each broken rule and the remedy.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("`{input}` is not a Chess960 start: {faults}")]
pub struct PositionError {
    input: String,
    faults: String,
}

/// The error says what is wrong. If several things are, semicolons separate them.
type Parsed<T> = Result<T, String>;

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
        return Err("this web address holds no FEN; copy the FEN from the page".into());
    }
    if input.contains('/') {
        return from_fen(input);
    }
    let lower = input.to_lowercase();
    let after = |label| lower.strip_prefix(label).map(without_separator);
    if let Some(digits) = after("lex") {
        let lex = Lex::new(number(digits)?).ok_or("lex numbers run from 1 to 960")?;
        Ok(lex.into())
    } else if let Some(digits) = ["sp", "#", "no.", "nr.", "№"].into_iter().find_map(after) {
        from_sp(digits)
    } else if input.is_empty() || input.chars().any(|c| c.is_ascii_digit() || c == ':') {
        from_sp(input)
    } else {
        from_letters(&Alphabet::to_english(input, &Alphabet::FOREIGN))
    }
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
fn number(text: &str) -> Parsed<u16> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        let forms = "a back rank (RNBQKBNR), an SP number (518 or sp:518), lex:829 or a FEN";
        return Err(format!("give {forms}"));
    }
    Ok(text.parse().unwrap_or(u16::MAX))
}

fn from_sp(digits: &str) -> Parsed<BackRank> {
    let range = "SP numbers run from 0 to 959";
    match number(digits)? {
        960 => Err(format!(
            "{range}. DGT clocks show SP 0 as 960, so you may want sp:0; \
             the last start in alphabetical order is lex:960"
        )),
        n => Ok(Sp::new(n).ok_or(range)?.into()),
    }
}

fn piece_letter(symbol: char) -> Parsed<u8> {
    match symbol.to_ascii_uppercase() {
        'K' | '♔' | '♚' => Ok(b'K'),
        'Q' | '♕' | '♛' => Ok(b'Q'),
        'R' | '♖' | '♜' => Ok(b'R'),
        'B' | '♗' | '♝' => Ok(b'B'),
        'N' | '♘' | '♞' => Ok(b'N'),
        _ => Err(format!(
            "`{symbol}` is not a piece of the back rank; use the English letters K, Q, R, B and N, \
             or all eight in German, French or Spanish"
        )),
    }
}

fn from_letters(text: &str) -> Parsed<BackRank> {
    // Symbols copied from a web page often carry an invisible variation selector.
    let visible = |c: &char| !c.is_whitespace() && !matches!(c, '\u{fe0e}' | '\u{fe0f}');
    let letters: Parsed<Vec<u8>> = text.chars().filter(visible).map(piece_letter).collect();
    let letters = with_right_men(&letters?)?;
    BackRank::spelled(letters).ok_or_else(|| {
        let files = |letter| Vec::from_iter(files_of(&letters, letter).map(file_letter));
        let (bishops, king) = (files(b'B'), files(b'K')[0]);
        let broken = Rule::ALL.into_iter().filter(|rule| !rule.holds(&letters));
        let fault = |rule| match rule {
            Rule::BishopsOnOppositeColours => format!(
                "the bishops on {} and {} stand on one colour, and must stand on opposite colours",
                bishops[0], bishops[1]
            ),
            Rule::KingBetweenRooks => format!("the king on {king} must stand between the rooks"),
        };
        Vec::from_iter(broken.map(fault)).join("; ")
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
        _ => Err(format!(
            "it needs a king, a queen and two each of rooks, bishops and knights, but has {}",
            wrong.join(", ")
        )),
    }
}

fn from_fen(fen: &str) -> Parsed<BackRank> {
    let mut fields = fen.split_whitespace();
    let start = from_placement(fields.next().unwrap_or_default())?;
    let expect = |field, expected, found: Option<&str>| {
        let found = found.filter(|&found| found != expected)?;
        Some(format!(
            "in a start the FEN's {field} is `{expected}`, not `{found}`"
        ))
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
        fields
            .next()
            .map(|rest| format!("`{rest}` follows the end of the FEN")),
    ];
    let faults: Vec<String> = faults.into_iter().flatten().collect();
    match faults.is_empty() {
        true => Ok(start),
        false => Err(faults.join("; ")),
    }
}

fn from_placement(placement: &str) -> Parsed<BackRank> {
    let ranks: Vec<&str> = placement.split('/').collect();
    let count = ranks.len();
    let [black, middle @ .., white] = <[&str; 8]>::try_from(ranks)
        .map_err(|_| format!("a FEN has 8 ranks separated by `/`, and this has {count}"))?;
    let unmoved = ["pppppppp", "8", "8", "8", "8", "PPPPPPPP"];
    for ((found, expected), rank) in middle.into_iter().zip(unmoved).zip((2..8).rev()) {
        if found != expected {
            return Err(format!(
                "rank {rank} of a start reads `{expected}`, not `{found}`"
            ));
        }
    }
    if !white.bytes().all(|byte| byte.is_ascii_uppercase()) {
        return Err(format!(
            "rank 1 of a start holds White's eight pieces in capitals, not `{white}`"
        ));
    }
    let start = from_letters(white)?;
    let expected = white.to_lowercase();
    if black != expected {
        return Err(format!(
            "Black must mirror White, so rank 8 should read `{expected}`, not `{black}`"
        ));
    }
    Ok(start)
}

fn castling_fault(start: BackRank, rights: &str) -> Option<String> {
    let rooks = Vec::from_iter(files_of(&start.letters(), b'R').map(file_letter));
    let mut granted = Vec::new();
    for letter in rights.chars().filter(|&letter| letter != '-') {
        let rook = match letter.to_ascii_lowercase() {
            'q' => rooks[0],
            'k' => rooks[1],
            file if rooks.contains(&file) => file,
            _ => return Some(format!("the castling letter `{letter}` names no rook")),
        };
        granted.push((letter.is_lowercase(), rook));
    }
    sorting::by_key(&mut granted, |&it| it);
    let all = [false, true]
        .into_iter()
        .flat_map(|black| rooks.iter().map(move |&rook| (black, rook)));
    let files: String = rooks.iter().rev().collect();
    let expected = files.to_uppercase() + &files;
    (!all.eq(granted)).then(|| {
        format!("a start has all four castling rights, `KQkq` or `{expected}`, not `{rights}`")
    })
}

#[cfg(test)]
mod tests;
