//! Sheets, cards and folding, read back from their PDFs.

use crate::support::*;

const SHEETS: &str = "out/sheets.pdf";
const CARDS: &str = "out/cards.pdf";
const LONG_NAME: &str = "47th Open & Junior Championship (100% #1) of the Very Much Honoured Society \
    of Rook_and_Pawn Enthusiasts of Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch, Group B";

/// The example, whose seed gives SP 561 (BRNBKNRQ) and then SP 558 (RNKNQBBR).
fn example() -> Folder {
    let settings = std::fs::read_to_string(repository("examples/event/tabiya.toml")).unwrap();
    Folder::with(&[("tabiya.toml", &settings)])
}

#[test]
fn a_sheet_tells_all_about_its_round_and_nothing_of_the_others() {
    let folder = example();
    let game = |result| {
        let fen = "brnbknrq/pppppppp/8/8/8/8/PPPPPPPP/BRNBKNRQ w KQkq - 0 1";
        format!("[Result \"{result}\"]\n[FEN \"{fen}\"]\n\n1. g3 g6 {result}\n\n")
    };
    folder.write(
        "games.pgn",
        ["1-0", "1-0", "1/2-1/2", "*"].map(game).concat(),
    );
    let advice = "Develop & castle early. ".repeat(30);
    folder.write(
        "notes.csv",
        format!("sp,Eval,Advice\n561,0.25,{advice}The end\n0,1.5,Other\n"),
    );
    folder
        .tabiya("pdf --set event=Open --set pgn=games.pgn --set join=notes.csv")
        .quiet();
    let pages = pages(&folder, SHEETS);
    let first = [
        "Open 15 January 2027 Round 1",
        "SP 561 a b c",
        "To castle: say so, put the king beside the board",
        "brnbknrq/pppppppp/8/8/8/8/PPPPPPPP/BRNBKNRQ w KQkq - 0 1",
        "K e1 → c1, R b1 → d1 Must be free: c1, d1",
        "K e1 → g1, R g1 → f1 Must be free: f1",
        "Lex: 188 Twin: QRNKBNRB (SP 491) Castling on move one: no",
        "Eval: 0.25 Advice: Develop & castle",
        "The end",
        "Games: 4 White wins: 2 Draws: 1 Black wins: 0 White’s score: 83.3 %",
    ];
    assert_says(&pages[0], &first);
    let page = pages[0].to_lowercase().replace(' ', "");
    for absent in ["dgt", "undefended", "mostplayed", "g3"] {
        assert!(!page.contains(absent), "{absent}");
    }
    // Under the board, and twice in the FEN.
    assert_eq!(page.matches("brnbknrq").count(), 3);
    assert_says(&pages[1], &["K stays on c1", "move one: no Games: 0"]);

    let draw = folder.tabiya("draw --columns back_rank --format csv").ok();
    let ranks: Vec<&str> = draw.lines().skip(1).collect();
    assert_eq!((pages.len(), ranks.len()), (5, 5));
    for (page, text) in pages.iter().enumerate() {
        for (round, rank) in ranks.iter().enumerate() {
            assert_eq!(text.contains(rank), page == round, "{rank} in {text}");
        }
    }
    let all = [
        pages.concat(),
        folder.read("out/sheets.tex"),
        folder.tabiya("context").ok(),
    ];
    assert!(!all.concat().contains("Club night"));
}

#[test]
fn without_a_draw_there_is_a_sheet_for_each_position() {
    let settings = "document = 'sheets'\npositions = [288, 0]\norder = 'sp'\ntheme = 'print'";
    let folder = Folder::with(&[("tabiya.toml", settings)]);
    folder
        .tabiya(&format!("pdf --set 'event={LONG_NAME}'"))
        .quiet();
    let pages = pages(&folder, SHEETS);
    assert_eq!(pages.len(), 2);
    assert_says(
        &pages[0],
        &["SP 0", "DGT clock 960", "pawns: e2", "(100% #1)", "Group B"],
    );
    assert_says(
        &pages[1],
        &["SP 288", "Must be free: none", "move one: O-O"],
    );
    assert!(!pages.concat().contains("Round"));
}

#[test]
fn each_round_has_cards_on_pages_of_its_own() {
    let folder = example();
    let settings = "--set document=cards --set rounds=2 --set tables=9 --set paper=letter";
    folder
        .tabiya(&format!(
            "pdf {settings} --set theme=modern --set 'event={LONG_NAME}'"
        ))
        .quiet();
    let pages = pages(&folder, CARDS);
    let cards = |text: &str| -> Vec<usize> {
        pages
            .iter()
            .map(|page| page.matches(text).count())
            .collect()
    };
    assert_eq!(cards("BRNBKNRQ"), [8, 1, 0, 0]);
    assert_eq!(cards("SP 558"), [0, 0, 8, 1]);
    assert_says(
        &pages[3],
        &[
            "Round 2 15 January 2027 Table 9",
            "Must be free: d1, e1, f1, g1",
            "Group B",
        ],
    );

    // The chess font has a letter for each man, which tells the order in which they stand.
    let glyphs = glyphs(&folder, CARDS, "2");
    let men = |after: &str| -> String {
        let (_, rest) = glyphs.split_once(after).unwrap();
        let letters = rest
            .to_uppercase()
            .replace('A', "B")
            .replace('S', "R")
            .replace('M', "N");
        let letters = letters.replace('J', "K").replace('L', "Q");
        letters
            .chars()
            .filter(|c| "KQRBN".contains(*c))
            .take(8)
            .collect()
    };
    assert_eq!(
        [men("White sees it"), men("Black sees it")],
        ["BRNBKNRQ", "QRNKBNRB"]
    );
}

/// A document whose pages say "Leaf 1", "Leaf 2" and so on.
fn leaves() -> Folder {
    let template = r"<% extends 'layout/document.tex.tera' %><% block title %><% endblock %>
        <% block body %>\pagestyle{empty}
        <% for n in range(end=vars.leaves) %>Leaf <@ n + 1 @>\newpage <% endfor %><% endblock %>";
    Folder::with(&[
        ("templates/documents/leaves.tex.tera", template),
        ("tabiya.toml", "document = 'leaves'\nimpose = true"),
    ])
}

/// For each side of each sheet, the numbers on its left and right half; 0 for a blank.
fn halves(folder: &Folder, width: u32) -> Vec<[u32; 2]> {
    let [left, right] = [0, width / 2].map(|x| {
        let area = format!(
            "-x {x} -y 0 -W {} -H 999 out/leaves-folded.pdf -",
            width / 2
        );
        let text = folder.tool("pdftotext", &words(&area));
        let number = |page: &str| {
            page.trim()
                .strip_prefix("Leaf ")
                .map_or(0, |n| n.parse().unwrap())
        };
        text.split_terminator('\x0c')
            .map(number)
            .collect::<Vec<u32>>()
    });
    left.into_iter().zip(right).map(Into::into).collect()
}

#[test]
fn folding_puts_the_pages_in_order_on_a_sheet_twice_their_size() {
    let folder = leaves();
    let size = || folder.tool("pdfinfo", &["out/leaves-folded.pdf"]);
    let printed = folder
        .tabiya("pdf --set paper=a5 --set vars.leaves=5")
        .quiet();
    assert_eq!(printed, "out/leaves.pdf\nout/leaves-folded.pdf\n");
    assert_contains(&size(), &["x 595", "(A4)"]);
    assert_eq!(halves(&folder, 842), [[0, 1], [2, 0], [0, 3], [4, 5]]);

    // The source of the folded PDF stays the same, yet it has to follow the document.
    folder
        .tabiya("pdf --set paper=half-letter --set bleed=3mm --set vars.leaves=4")
        .quiet();
    assert_contains(&size(), &["x 61", "(letter)"]);
    assert_eq!(halves(&folder, 792), [[4, 1], [2, 3]]);

    folder.tabiya("clean").quiet();
    assert!(!folder.path("out/leaves-folded.pdf").exists());
}
