//! The tables about the starting positions.

use cozy_chess::Piece;

use super::credits::{NUMBERING, oeis_entry};
use crate::base::error::Result;
use crate::chess::starts::{BackRank, Derivation, Factor, Frequency, Statistics, file_letter};
use crate::pgn::write::{self, Occasion};
use crate::sequences::mates;
use crate::tables::Kind::*;
use crate::tables::source::{offered, phrase, shown, stored};
use crate::tables::{Cell, Column, Field, Listing, Outline, Role};

pub(crate) const SP: Column = Column::shown("sp", Number).role(Role::Sp);
pub(crate) const LEX: Column = Column::shown("lex", Number).role(Role::Lex);
pub(crate) const BACK_RANK: Column = Column::shown("back_rank", Letters);

pub(in crate::tables) static POSITION_FIELDS: [Field<BackRank>; 20] = [
    Field::new(LEX, |&start| Cell::lex(start)),
    Field::new(SP, |&start| Cell::sp(start)),
    Field::new(BACK_RANK, |start| Cell::text(start)),
    offered("fen", Fen, |start| Cell::Text(start.fen())),
    offered("shredder_fen", Fen, |start| {
        Cell::Text(start.shredder_fen())
    }),
    offered("diagram", Diagram, |&start| Cell::Diagram(start)),
    offered("twin", Number, |start| Cell::sp(start.twin())),
    offered("undefended", Number, |start| {
        Cell::count(start.undefended_pawns().len())
    }),
    offered("first_moves", Number, |start| {
        Cell::count(start.first_moves())
    }),
    offered("castles_at_once", Flag, |start| {
        Cell::Flag(start.first_castling().is_some())
    }),
    offered("king_file", Text, |&start| files(start, Piece::King)),
    offered("queen_file", Text, |&start| files(start, Piece::Queen)),
    offered("rook_files", Text, |&start| files(start, Piece::Rook)),
    offered("bishop_files", Text, |&start| files(start, Piece::Bishop)),
    offered("knight_files", Text, |&start| files(start, Piece::Knight)),
    offered("undefended_pawns", Text, |start| {
        let squares = Vec::from_iter(start.undefended_pawns().iter().map(ToString::to_string));
        Cell::text_or_blank(&squares.join(" "))
    }),
    offered("castling_short", Text, |start: &BackRank| {
        Cell::Text(start.castlings()[0].moves())
    })
    .role(Role::Castling),
    offered("castling_long", Text, |start: &BackRank| {
        Cell::Text(start.castlings()[1].moves())
    })
    .role(Role::Castling),
    stored("mate", Number, |&start| {
        Ok(Cell::count(mates::shortest(start)?.plies()))
    }),
    stored("mate_game", Game, |&start| {
        Ok(Cell::Text(write::movetext(&mates::shortest(start)?)))
    })
    .role(Role::Mate),
];

pub(in crate::tables) fn mate_as_pgn(start: BackRank) -> Result<String> {
    let game = mates::shortest(start)?;
    let tags = write::start_tags(start) + &write::tag("PlyCount", game.plies());
    let event = format!("The shortest mate from SP {}", start.sp());
    Ok(write::game(&event, &tags, &game))
}

fn files(start: BackRank, piece: Piece) -> Cell {
    Cell::Text(start.files(piece).into_iter().map(file_letter).collect())
}

/// As PGN, each is a game at this `occasion`.
pub(crate) fn positions(occasion: Occasion) -> Listing<BackRank> {
    let outline = Outline::new("positions", "The starting positions of Chess960", NUMBERING);
    Listing::new(outline, POSITION_FIELDS.clone(), BackRank::all().to_vec())
        .with_pgn(move |&start| Ok(write::header_at(&occasion, "?", start)))
}

/// Every column of `positions` for one start.
pub(crate) fn position_row(start: BackRank) -> Result<Vec<(String, Cell)>> {
    let named = |field: &Field<BackRank>| Ok((field.column.name.to_string(), field.cell(&start)?));
    POSITION_FIELDS.iter().map(named).collect()
}

pub(super) fn derivation() -> Listing<Factor> {
    let summary = "The steps that count the starting positions";
    let outline = Outline::new("derivation", summary, "computed by tabiya");
    let fields: [Field<Factor>; 3] = [
        phrase("step", |factor| Cell::text(factor.step)),
        shown("ways", Number, |factor| Cell::count(factor.ways)),
        shown("product", Number, |factor| Cell::count(factor.product)),
    ];
    Listing::on_demand(outline, fields, |_| {
        Ok(Vec::from_iter(Derivation::new().steps).into())
    })
}

/// The name of a statistic, one of its values, and how often that occurs.
type Statistic = (String, Cell, usize);

pub(super) fn statistics() -> Listing<Statistic> {
    let entry = oeis_entry("A157851");
    let credit = format!("computed by tabiya; the move sequences are A157851 in {entry}");
    let outline = Outline::new("statistics", "Counts over all starting positions", credit);
    let fields: [Field<Statistic>; 3] = [
        phrase("statistic", |row| Cell::text(&row.0)),
        shown("value", Number, |row: &Statistic| row.1.clone()).role(Role::Mixed),
        shown("positions", Number, |row| Cell::count(row.2)),
    ];
    Listing::on_demand(outline, fields, |_| Ok(statistic_rows().into()))
}

fn statistic_rows() -> Vec<Statistic> {
    fn rows<T: Clone>(name: &str, tallies: &[Frequency<T>], cell: fn(T) -> Cell) -> Vec<Statistic> {
        let row = |Frequency { value, positions }| (name.to_owned(), cell(value), positions);
        tallies.iter().cloned().map(row).collect()
    }
    let statistics = Statistics::get();
    let files = statistics.piece_files.iter();
    let files = files.map(|piece| rows(&format!("{} file", piece.piece), &piece.files, Cell::text));
    let others = [
        rows(
            "castling pattern",
            &statistics.castling_patterns,
            Cell::text,
        ),
        rows("castles at once", &statistics.castles_at_once, Cell::text),
        rows("first moves", &statistics.first_moves, Cell::count),
        rows("undefended", &statistics.undefended, Cell::count),
        rows("move sequences", &statistics.move_sequences, Cell::count),
    ];
    files.chain(others).flatten().collect()
}
