//! Workbooks, against the same sheet as CSV. LibreOffice 7.4 saved all four `evals`, and openpyxl wrote
//! `uncomputed.xlsx`. Each has a hidden sheet, then `Evaluations` and `Depth 20`; the values are made up.

use std::io::{Cursor, Read, Write};

use crate::support::*;

const KINDS: [&str; 3] = ["xlsx", "xls", "ods"];

fn workbooks() -> Folder {
    let folder = Folder::new();
    for name in [
        "evals.csv",
        "evals.xlsx",
        "evals.xls",
        "evals.ods",
        "uncomputed.xlsx",
    ] {
        let file = repository("tests/fixtures/workbooks").join(name);
        folder.write(name, std::fs::read(file).unwrap());
    }
    folder
}

/// The workbook with the text of one member changed.
fn edited(workbook: Vec<u8>, member: &str, edit: impl Fn(String) -> String) -> Vec<u8> {
    let mut old = zip::ZipArchive::new(Cursor::new(workbook)).unwrap();
    let mut new = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..old.len() {
        let (mut file, mut text) = (old.by_index(index).unwrap(), String::new());
        if file.name().unwrap() != member {
            new.raw_copy_file(file).unwrap();
            continue;
        }
        file.read_to_string(&mut text).unwrap();
        let options = zip::write::SimpleFileOptions::default().compression_level(Some(1));
        new.start_file(member, options).unwrap();
        new.write_all(edit(text).as_bytes()).unwrap();
    }
    new.finish().unwrap().into_inner()
}

#[test]
fn a_workbook_gives_what_its_sheet_gives_as_csv() {
    let folder = workbooks();
    for question in [
        "--where nodes!= --format json",
        "--where nodes!= --sort day:desc --format markdown",
        "--where day<2028 --summary mean:share,sum:eval,count:twice,max:day --format csv",
    ] {
        let answer =
            |kind| folder.tabiya(&format!("table positions --join evals.{kind} {question}"));
        let expected = answer("csv").ok();
        for kind in KINDS {
            assert_eq!(answer(kind).ok(), expected, "{kind} {question}");
        }
    }
    let row = folder.tabiya("table positions --join evals.xls --rows sp:518 --format csv");
    assert_contains(&row.quiet(), &[",+0.30,52.5%,2027-03-05,0.600,1234567,"]);
}

#[test]
fn a_sheet_is_chosen_by_its_name() {
    let folder = workbooks();
    for kind in KINDS {
        let joined = |sheet| format!("table positions --join 'evals.{kind}#{sheet}'");
        let both = "--join evals.csv --rows sp:518 --columns depth,eval --format csv";
        let run = folder.tabiya(&format!("{} {both}", joined("depth 20")));
        assert_eq!(run.quiet(), "depth,eval\n20,+0.30\n");
        folder
            .tabiya(&joined("Deep"))
            .fails(2, &["Evaluations, Depth 20"]);
        let others = format!("as in `evals.{kind}#Evaluations`");
        folder
            .tabiya(&joined("Notes"))
            .fails(1, &["no line of headings", &others]);
        let onto_itself = format!("{} --format csv -o evals.{kind}", joined("Depth 20"));
        folder.tabiya(&onto_itself).fails(2, &["would replace"]);
    }
    folder.write("a#1.csv", "sp,x\n0,1\n");
    folder
        .tabiya("table positions --join a#1.csv --format csv")
        .quiet();
}

#[test]
fn a_formula_without_its_value_is_not_taken_for_an_empty_cell() {
    let run = workbooks().tabiya("table positions --join uncomputed.xlsx");
    run.fails(1, &["formula without its value, in row 4 and column 6"]);
}

#[test]
fn a_fault_in_a_workbook_names_its_row() {
    let folder = workbooks();
    let twice = |xml: String| xml.replace("<v>959</v>", "<v>518</v>");
    let sheet = "xl/worksheets/sheet2.xml";
    folder.write("w.xlsx", edited(folder.bytes("evals.xlsx"), sheet, twice));
    let run = folder.tabiya("table positions --join w.xlsx");
    run.fails(1, &["w.xlsx:7", "sp 518 is a duplicate: line 4 has it too"]);
    for kind in KINDS {
        let whole = folder.bytes(&format!("evals.{kind}"));
        folder.write("cut", &whole[..whole.len() / 2]);
        folder
            .tabiya("table positions --join cut")
            .fails(1, &["cut is damaged"]);
    }
}

#[test]
fn a_workbook_past_a_limit_is_refused() {
    let folder = workbooks();
    let far_row = |xml: String| {
        let row = r#"<row r="1000000"><c r="Z1000000"><v>1</v></c></row></sheetData>"#;
        xml.replace("</sheetData>", row)
    };
    let repeated = |xml: String| {
        let row = r#"<table:table-row table:number-rows-repeated="900000"><table:table-cell
            table:number-columns-repeated="90" office:value-type="float" office:value="1"/></table:table-row>"#;
        xml.replacen("</table:table>", &format!("{row}</table:table>"), 1)
    };
    let padded = |xml: String| xml + &" ".repeat(135_000_000);
    let (xlsx, sheet) = (folder.bytes("evals.xlsx"), "xl/worksheets/sheet2.xml");
    for (workbook, expected) in [
        (
            edited(xlsx.clone(), sheet, far_row),
            "limit of 4000000 cells",
        ),
        (
            edited(folder.bytes("evals.ods"), "content.xml", repeated),
            "limit of 4000000 cells",
        ),
        (
            edited(xlsx.clone(), sheet, padded),
            "unpacks to more than the limit of 128 MB",
        ),
        (
            [xlsx, vec![0; 17_000_000]].concat(),
            "larger than the limit of 16 MB",
        ),
    ] {
        folder.write("large", workbook);
        folder
            .tabiya("table positions --join large")
            .fails(1, &[expected]);
    }
}
