//! Figurines and the Informator's signs in the user's own text.

use crate::support::*;

const SIGNS: &str = "♔♕♖♗♘♙♚♛♜♝♞♟⩲⩱⯹□⨀⊙⨁⊕○⇆⇄△∇▽⌓⇔⟺⇗⟫≫⟪≪✕⊥⯺⯻⯼⯽∟⯾⟳↻⊞⮺⮻⮼";
const TABLE: &str = "table a380577 --join own.csv --where 'note=*' --columns note";

fn notes(notes: impl Iterator<Item = String>) -> Folder {
    let folder = Folder::generated();
    let lines = notes.enumerate().map(|(n, note)| format!("{n},{note}\n"));
    folder.write("own.csv", format!("n,note\n{}", String::from_iter(lines)));
    folder
}

#[test]
fn with_the_package_each_sign_comes_from_a_chess_font_and_copies_as_itself() {
    let folder = notes(SIGNS.chars().map(|sign| format!("x{sign}x")));
    folder.tabiya(&format!("{TABLE} -o t.tex")).quiet();
    for engine in ENGINES {
        let body = r"\input{t}\MakeUppercase{a\tabiyasymbol{♞}{n}} \tabiyamoves{1. e4 ⨀ e5 ⇆}";
        folder.compile(
            engine,
            engine,
            &document("{article}", r"\usepackage{tabiya}", body),
        );
        let pdf = format!("{engine}.pdf");
        let text = folder.stream(&pdf).replace(' ', "");
        for sign in SIGNS.chars() {
            assert!(
                text.contains(&format!("x{sign}x")),
                "{engine}: {sign} in {text}"
            );
        }
        assert_contains(&text, &["A♞1.e4$22e5$132"]);
        assert_contains(
            &folder.tool("pdffonts", &[&pdf]),
            &["SkakNew-Figurine", "SkakNew-Diagram"],
        );
    }
}

#[test]
fn without_it_a_man_is_named_and_no_sign_is_left_out() {
    let signs = SIGNS.chars().map(|sign| format!("x{sign}x"));
    let folder = notes(signs.chain(["♖e1 puis ♚h8".into()]));
    folder
        .tabiya(&format!("{TABLE} --caption '♞ ⩱' --layout blocks -o t.tex"))
        .quiet();
    let text = super::listed_in_plain_article(&folder);
    assert_contains(
        &text,
        &["[rook]e1puis[blackking]h8", "x=+x", "x[bishoppair]x"],
    );
    assert_eq!(text.matches("[blackknight]=+").count(), 2, "{text}");
    for sign in SIGNS.chars() {
        assert!(
            !folder.read("t.tex").contains(&format!("{{{sign}}}{{}}")),
            "{sign}"
        );
    }
}

#[test]
fn a_picture_and_a_document_have_the_chess_fonts() {
    let folder = notes(["♖e1 puis ♔h1 ⩱".into()].into_iter());
    folder
        .tabiya(&format!("{TABLE} --set language=fr -o t.pdf"))
        .quiet();
    assert_contains(&folder.stream("t.pdf"), &["♖e1 puis ♔h1 ⩱"]);
    folder
        .tabiya(&format!("{TABLE} --standalone -o own.tex"))
        .ok();
    folder.tex("pdflatex", "own").ok();
    assert_contains(&folder.stream("own.pdf"), &["♖e1 puis ♔h1 ⩱"]);

    folder.write("g.pgn", "[White \"♘ A\"]\n[Black \"B\"]\n\n1. e4 {♙ ⨀} *");
    for engine in ["pdflatex", "lualatex"] {
        let settings = format!("--set document=games --set pgn=g.pgn --set engine={engine}");
        folder
            .tabiya(&format!(
                "pdf {settings} --set 'title=♞ Springer' --out book"
            ))
            .quiet();
        let pdf = "book/games.pdf";
        assert_contains(&folder.stream(pdf), &["♞ Springer", "♘ A", "♙ ⨀"]);
        assert_contains(&folder.tool("pdfinfo", &[pdf]), &["♞ Springer"]);
    }
}
