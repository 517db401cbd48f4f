//! Which start a game has, by its FEN and Variant tags.

use super::Position;
use crate::chess::starts::BackRank;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Start {
    Single(BackRank),
    /// Double Fischer Random, where the back ranks differ.
    Double {
        white: BackRank,
        black: BackRank,
    },
    /// A position in play, or a FEN that cannot be read.
    Elsewhere,
    /// The game is a bye, or has only a result, with no FEN or moves to show how it began.
    Unknown,
    OtherVariant,
}

/// Values of the tag Variant that mean ordinary chess, in lower case and without spaces or punctuation.
const ORDINARY: &str = "standard chess normal classical orthodox standardchess";
/// Values that mean the rules of chess or Chess960 from a position that may be another.
const SHUFFLED: &str = "chess960 fischerandom fromposition 960 fischerrandom fisherrandom \
    fisherandom fischerandomchess fischerrandomchess fischer frc fr wildfr wild22 freestyle \
    freestylechess chess9lx 9lx schach960 dfrc doublefischerandom doublefischerrandom \
    doublefischerrandomchess doublechess960 chess324 shuffle shufflechess nocastle oddschess odds";

fn is_among(names: &str, variant: &[u8]) -> bool {
    let name = || variant.iter().filter(|byte| byte.is_ascii_alphanumeric());
    let is = |known: &str| name().map(u8::to_ascii_lowercase).eq(known.bytes());
    names.split(' ').any(is)
}

/// Whether the tag Variant says no more than that the game is chess.
pub(super) fn is_ordinary(variant: &[u8]) -> bool {
    is_among("", variant) || is_among(ORDINARY, variant)
}

fn is_chess(variant: &[u8]) -> bool {
    let usual = matches!(
        variant,
        b"" | b"Chess960" | b"Standard" | b"fischerandom" | b"chess 960"
    );
    usual || is_ordinary(variant) || is_among(SHUFFLED, variant)
}

/// The start that `fen` shows, if no piece has moved and White is to move.
fn unmoved(fen: &[u8]) -> Option<Start> {
    let (black, rest) = fen.split_first_chunk::<8>()?;
    let (white, rest) = rest
        .strip_prefix(b"/pppppppp/8/8/8/8/PPPPPPPP/")?
        .split_first_chunk()?;
    let white_moves = matches!(rest.trim_ascii_start(), [] | [b'w' | b'W', ..]);
    if !white_moves || !black.iter().all(u8::is_ascii_lowercase) {
        return None;
    }
    let (white, black) = (*white, black.map(|letter| letter & !0x20));
    if white == black {
        return BackRank::spelled(white).map(Start::Single);
    }
    let (white, black) = (BackRank::spelled(white)?, BackRank::spelled(black)?);
    Some(Start::Double { white, black })
}

impl Start {
    /// Pass an empty value for a tag that is missing. The error completes "the FEN tag …".
    pub(super) fn of(fen: &[u8], variant: &[u8]) -> Result<Self, &'static str> {
        if !is_chess(variant) {
            return Ok(Self::OtherVariant);
        }
        if fen.is_empty() {
            return Ok(Self::Single(BackRank::ORDINARY));
        }
        let mut start = unmoved(fen);
        if start.is_none() {
            // A start can be spelled oddly, as with `44` for `8`.
            let position = Position::from_fen(fen)?;
            if position.board().occupied().len() == 32 {
                start = unmoved(position.fen().as_bytes());
            }
        }
        Ok(start.unwrap_or(Self::Elsewhere))
    }

    /// The start that both sides share.
    pub fn single(self) -> Option<BackRank> {
        match self {
            Self::Single(start) => Some(start),
            _ => None,
        }
    }

    /// The back ranks of White and Black.
    pub fn sides(self) -> Option<(BackRank, BackRank)> {
        match self {
            Self::Single(start) => Some((start, start)),
            Self::Double { white, black } => Some((white, black)),
            Self::Elsewhere | Self::Unknown | Self::OtherVariant => None,
        }
    }
}
