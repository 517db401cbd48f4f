//! The catalogue with columns of the user's choice.

use crate::support::*;

const SETTINGS: &str = "sections = 'catalogue'\npositions = [0, 518, 959]\njoin = 'evals.csv'\n";
const NOTE: &str = "Sharp & open: in 50% of the games the pawn on b2 is lost before the tenth move";

fn with_evaluations() -> Folder {
    let file = format!("SP;Eval;Note\n518;12,5;Known\n0;0,25;{NOTE}\n");
    Folder::with(&[("tabiya.toml", SETTINGS), ("evals.csv", &file)])
}

#[track_caller]
fn build(folder: &Folder, arguments: &str) -> String {
    folder.tabiya(&format!("pdf {arguments}")).quiet();
    assert_eq!(complaints(folder), [""; 0]);
    folder.stream(PDF).replace("- ", "")
}

#[test]
fn joined_and_chosen_columns_are_shown_in_each_form() {
    let folder = with_evaluations();
    let joined = build(&folder, "--set catalogue=text");
    let wrapped = format!("21 0 BBQNNRKR 0.25 {NOTE}");
    assert_contains(&joined, &[&wrapped, "829 518 RNBQKBNR 12.5 Known"]);

    let chosen = build(&folder, "--set columns=eval,sp,first_moves");
    assert_contains(&chosen, &["12.5 518 20", "Here are 3 of the positions"]);
    assert!(!chosen.contains("Known") && !chosen.contains("BBQNNRKR"));

    let boards = build(&folder, "--set catalogue=boards --set columns=sp,eval,note");
    assert_contains(&boards, &["SP 518 Eval 12.5", "Note Known", NOTE]);
}

#[test]
fn too_many_columns_still_fit_a_small_page() {
    let columns = "lex,sp,back_rank,diagram,fen,twin,undefended,castles_at_once,eval,note";
    let arguments = format!("--set paper=5x8in --set columns={columns}");
    let text = build(&with_evaluations(), &arguments);
    assert_contains(&text, &["829 518 RNBQKBNR", "534 0 no 12.5 Known"]);
}

#[test]
fn an_unknown_column_is_blamed_on_the_setting() {
    let folder = with_evaluations();
    folder.write("tabiya.toml", format!("{SETTINGS}columns = ['evall']"));
    let expected = ["tabiya.toml:4", "`columns`: unknown", "did you mean `eval`"];
    folder.tabiya("generate").fails(1, &expected);
}
