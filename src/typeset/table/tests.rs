use serde_json::{Value, json};

use super::*;
use crate::base::error::Result;
use crate::base::format::Format;
use crate::tables::{Align, Output, Query, Request, TableName};
use crate::typeset::Host;

/// A heading is its column's name, and a cell its bare value.
struct Bare;

impl Components for Bare {
    fn heading(&self, call: &HeadingCall) -> Result<String> {
        Ok(call.column.into())
    }

    fn stack(&self, lines: &[String], _: Align) -> Result<String> {
        Ok(lines.join("/"))
    }

    fn entries(&self, looks: &[&Look]) -> Result<Vec<String>> {
        let bare = |look: &&Look| json!(look.value).to_string().replace('"', "");
        Ok(looks.iter().map(bare).collect())
    }
}

/// The fragment, with all its parts as the field `parts`.
fn laid_out(name: TableName, request: Value) -> Result<Value> {
    let (request, mut source): (Request, _) =
        (serde_json::from_value(request).unwrap(), name.source()?);
    let table = Query::new(&request, source.outline(), None)?.table(&mut *source)?;
    let Output::Table(options) = Output::parse(&request, Format::Latex)? else {
        panic!("these requests are for tables");
    };
    let style = Style {
        host: Host::Paper,
        words: &crate::typeset::Words::built_in("en"),
        components: &Bare,
    };
    let purpose = Purpose::File("t".into());
    let around = Surroundings::new(&options.frame, Vec::new(), &purpose, style.host);
    let (fragment, parts) = lay_out(&table, &options, around, &purpose, &style, true)?;
    let mut fragment = json!(fragment);
    fragment["parts"] = json!(parts);
    Ok(fragment)
}

fn each<'a>(value: &'a Value, field: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    value[field].as_array().unwrap().iter()
}

fn tabulars(fragment: &Value) -> impl Iterator<Item = &Value> {
    each(fragment, "parts").flat_map(|part| each(part, "tabulars"))
}

/// The lines of all tabulars, with single spaces between their cells.
fn lines(name: TableName, request: Value) -> Vec<String> {
    let fragment = laid_out(name, request).unwrap();
    let lines = tabulars(&fragment).flat_map(|tabular| each(tabular, "lines"));
    let cells = lines.map(|line| each(line, "cells").map(|cell| cell.as_str().unwrap().trim()));
    cells.map(|it| Vec::from_iter(it).join(" ")).collect()
}

#[test]
fn the_options_and_the_length_choose_the_container() {
    for (request, container, is_cut) in [
        (json!({"limit": 12}), "bare", false),
        (json!({"limit": 13}), "text", true),
        (json!({"limit": 3, "note": "N"}), "text", false),
        (json!({"limit": 3, "caption": "C"}), "float", false),
        (json!({"caption": "C"}), "float", true),
        (json!({"caption": "C", "layout": "blocks"}), "text", true),
        (json!({"layout": "longtable"}), "longtable", false),
    ] {
        let fragment = laid_out(TableName::A380577, request.clone()).unwrap();
        let found = json!([fragment["container"], tabulars(&fragment).count() > 1]);
        assert_eq!(found, json!([container, is_cut]), "{request}");
    }
}

#[test]
fn however_a_table_is_cut_each_row_comes_once_and_in_order() {
    for limit in (1..60).chain([119, 120, 121, 960]) {
        for caption in [None, Some("C")] {
            let wrapping = json!({"limit": limit, "caption": caption, "columns": ["lex", "fen"]});
            for request in [wrapping, json!({"limit": limit, "caption": caption})] {
                let lines = lines(TableName::Positions, request);
                let numbers = lines.iter().map(|it| it.split(' ').next().unwrap().parse());
                assert!(numbers.eq((1..=limit).map(Ok)), "{limit} {caption:?}");
            }
        }
    }
}

#[test]
fn the_pieces_of_a_float_are_balanced_and_stand_side_by_side() {
    let wide = "n,value,upper,proof,published";
    for (columns, rows, expected) in [
        (wide, 40, json!([[40]])),
        (wide, 41, json!([[21], [20]])),
        ("n,value", 22, json!([[8, 7, 7]])),
    ] {
        let request = json!({"columns": columns, "limit": rows, "caption": "C"});
        let fragment = laid_out(TableName::A278832, request).unwrap();
        let lengths =
            |part| Value::from_iter(each(part, "tabulars").map(|it| each(it, "lines").count()));
        let found = Value::from_iter(each(&fragment, "parts").map(lengths));
        assert_eq!(found, expected);
    }
}

#[test]
fn rows_can_be_folded_transposed_or_set_as_a_grid() {
    let arranged = |request| lines(TableName::A380577, request);
    let folded = arranged(json!({"rows": "3-5", "fold": 2}));
    assert_eq!(folded, ["3 3 5 4", "4 3 null null"]);
    let transposed = arranged(json!({"rows": "3-5", "transpose": true}));
    assert_eq!(transposed, ["value 3 3 4"]);
    let grid = arranged(json!({"rows": "40-49", "layout": "grid"}));
    assert_eq!(grid, ["40 189 199 204 197 201 208 204 194 206 194"]);
}

#[test]
fn only_a_table_too_wide_for_a_narrow_column_asks_about_the_line() {
    let steps = |columns| {
        let request = json!({"limit": 2, "columns": columns});
        let fragment = laid_out(TableName::Positions, request).unwrap();
        each(&fragment["fit"], "steps").count()
    };
    assert_eq!(steps("lex,sp"), 0);
    assert!(steps("lex,sp,back_rank,diagram,twin,undefended") > 0);
}

#[test]
fn what_cannot_be_set_is_refused() {
    let refusal = |request| laid_out(TableName::Compositions, request).unwrap_err();
    assert_eq!(
        refusal(json!({"label": "a"})).message,
        "a label needs a caption to give it a number"
    );
    assert_eq!(
        refusal(json!({"layout": "tabular"})).message,
        "8694 rows are too many for one tabular; it holds 1000 lines at most"
    );
}
