//! The tables that sum up A278832 over all starts.

use super::credit;
use crate::base::error::Result;
use crate::chess::starts::BackRank;
use crate::sequences::a278832::{EqualStarts, Spread};
use crate::tables::Kind::*;
use crate::tables::source::{charted, offered, shown};
use crate::tables::{Cell, Column, Field, Listing, Outline, ValueType};

/// More starts than this are only counted in print.
const MOST_NAMED: usize = 4;

type Share = (&'static Spread, &'static EqualStarts);

pub(crate) fn shares() -> Result<Listing<Share>> {
    let summary = "How many starts have each value after n plies";
    let outline = Outline::new("a278832-spread", summary, credit());
    let fields: [Field<Share>; 4] = [
        Field::new(Column::INDEX, |(ply, _)| Cell::count(ply.n)),
        shown("value", Number, |(_, group)| value(Some(group))),
        shown("starts", Number, |(_, group)| Cell::count(group.positions)),
        offered("has_ordinary", Flag, |(_, group)| {
            Cell::Flag(group.sp.contains(&BackRank::ORDINARY.sp().get()))
        }),
    ];
    let rows = Spread::all()?
        .iter()
        .flat_map(|ply| ply.groups.iter().map(move |group| (ply, group)));
    Ok(Listing::new(outline, fields, rows.collect()))
}

pub(crate) fn extremes() -> Result<Listing<&'static Spread>> {
    let summary = "The starts that do worst and best after n plies";
    let outline = Outline::new("a278832-extremes", summary, credit());
    let list = |name| Column::shown(name, Text).of_type(ValueType::List);
    let fields: [Field<&Spread>; 8] = [
        Field::new(Column::INDEX, |ply| Cell::count(ply.n)),
        charted("lowest", Number, |ply| value(ply.groups.first())),
        Field::new(list("lowest_sp"), |ply| members(ply.groups.first())),
        charted("highest", Number, |ply| value(ply.groups.last())),
        Field::new(list("highest_sp"), |ply| members(ply.groups.last())),
        charted("ordinary", Number, |ply| Cell::term(&ply.ordinary)),
        shown("worse", Number, |ply| Cell::count(ply.below_ordinary)),
        shown("better", Number, |ply| Cell::count(ply.above_ordinary)),
    ];
    let rows = Spread::all()?.iter().collect();
    Ok(Listing::new(outline, fields, rows))
}

fn value(group: Option<&EqualStarts>) -> Cell {
    group.map_or(Cell::Blank, |group| Cell::Number(group.value.into()))
}

fn members(group: Option<&EqualStarts>) -> Cell {
    group.map_or(Cell::Blank, |EqualStarts { sp, .. }| {
        let list = Vec::from_iter(sp.iter().map(u16::to_string)).join(", ");
        match sp.len() {
            ..=MOST_NAMED => Cell::Text(list),
            count => Cell::ManyStarts { list, count },
        }
    })
}
