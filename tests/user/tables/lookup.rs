//! `tabiya show`.

use serde_json::json;

use crate::support::*;

#[test]
fn the_text_gives_every_fact() {
    assert_contains(
        &squeezed(&Folder::new().tabiya("show 288").quiet()),
        &[
            "BBQNRKRN SP 288 lex",
            "8 b b q n r k r n",
            "BBQNRKRN w KQkq - 0 1",
            "BBQNRKRN w GEge - 0 1",
            "Twin NRKRNQBB",
            "knights on d1 and h1: option 3 of 0..9",
            "O-O king f1 to g1, rook g1 to f1; legal on move one",
            "O-O-O king f1 to c1, rook e1 to d1; c1 d1 must be free",
            "First moves 20",
            "plies 1..14: 0 0",
        ],
    );
}

#[test]
fn the_json_holds_the_row_of_the_table() {
    let folder = Folder::new();
    let shown =
        folder.json("show rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w HAha - --format json");
    let columns =
        "lex,sp,back_rank,fen,shredder_fen,diagram,twin,undefended,first_moves,castles_at_once";
    let table = folder.json(&format!(
        "table positions --rows 829 --columns {columns} --format json"
    ));
    for (column, value) in table[0].as_object().unwrap() {
        assert_eq!(&shown[column], value);
    }
    assert_eq!(shown["a278832"][8]["value"], json!(24));
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn pgn_and_latex_label_both_numbers() {
    let folder = Folder::new();
    assert_contains(
        &folder.tabiya("show LEX:1 --format pgn").quiet(),
        &[
            "[Variant \"Chess960\"]\n[SetUp \"1\"]\n[FEN \"bbnnqrkr/pppppppp/8/8/8/8/PPPPPPPP/BBNNQRKR w KQkq - 0 1\"]",
            "[SP \"32\"]\n[Lex \"1\"]",
        ],
    );
    folder.tabiya("generate").quiet();
    let diagram = folder.tabiya("show 518 --format latex").quiet();
    folder.compile(
        "pdflatex",
        "host",
        &document("{article}", "\\usepackage{tabiya}", &diagram),
    );
    assert_contains(&folder.stream("host.pdf"), &["RNBQKBNR, SP 518, lex 829"]);
}

#[test]
fn every_flag_that_takes_a_position_explains_a_wrong_one() {
    let folder = Folder::new();
    for arguments in [
        "show 960",
        "search --plies 1 --start 960",
        "context --set positions=960",
        "table positions --where back_rank=960",
    ] {
        folder
            .tabiya(arguments)
            .fails(2, &["0 to 959", "DGT", "lex:960"]);
    }
}
