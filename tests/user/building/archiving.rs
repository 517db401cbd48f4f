//! What others need of a finished document: opaque men, PDF/A, and references that lead somewhere.

use crate::support::*;

const BOARD: &str = r"<% extends 'layout/document.tex.tera' %><% block title %><% endblock %>
<% block body %>\thispagestyle{empty}\pagecolor[RGB]{0,128,128}\color[RGB]{255,0,0}
\tabiyarank[tabiyascale=2, border=false]{518}<% endblock %>";

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_men_keep_their_colours_on_any_page() {
    let folder = Folder::with(&[("templates/documents/board.tex.tera", BOARD)]);
    for (theme, boards) in [("classic", "plain"), ("modern", "fast"), ("print", "fast")] {
        folder
            .tabiya(&format!(
                "pdf --set document=board --set theme={theme} --set boards={boards}"
            ))
            .quiet();
        // A letter page is 8.5 inches wide.
        let (page, width) = (folder.pixels("out/board.pdf", 200).remove(0), 1700);
        let pixels = page.as_chunks::<3>().0;
        let black = (0..pixels.len()).filter(|&at| pixels[at] == [0; 3]);
        let (columns, rows) = (
            black.clone().map(|at| at % width),
            black.map(|at| at / width),
        );
        let columns = columns.clone().min().unwrap()..columns.max().unwrap();
        let rows = rows.clone().min().unwrap()..rows.max().unwrap();
        let among_men = rows.flat_map(|row| &pixels[row * width..][columns.clone()]);
        let count = |colour| among_men.clone().filter(|&&pixel| pixel == colour).count();
        assert_eq!(
            [[0, 128, 128], [255, 0, 0]].map(count),
            [0, 0],
            "{theme}, {boards}"
        );
        assert!(count([255; 3]) > 5000, "{theme}, {boards}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn pdf_a_has_an_identifier_in_its_trailer_under_every_engine() {
    let page = "<% extends 'layout/document.tex.tera' %>";
    let folder = Folder::with(&[
        ("tabiya.toml", "metadata = 'pdfstandard=A-2b'"),
        ("templates/fischer-random-chess.tex.tera", page),
    ]);
    for engine in ENGINES {
        folder.tabiya(&format!("pdf --set engine={engine}")).quiet();
        let pdf = folder.read(PDF).replace([' ', '\n'], "");
        let (_, identifier) = pdf.rsplit_once("/ID[").expect(engine);
        assert!(identifier.find(']') > Some("<><>".len()), "{engine}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn every_reference_has_a_year_and_an_address_in_a_standard_style() {
    let folder = Folder::new();
    folder.tabiya("generate --out .").quiet();
    folder.write(
        "paper.tex",
        document(
            "{article}",
            r"\raggedright",
            r"\nocite{*}\bibliographystyle{plain}\bibliography{tabiya}",
        ),
    );
    folder.tex("pdflatex", "paper").ok();
    assert!(!folder.tool("bibtex", &["paper"]).contains("Warning"));
    folder.tex("pdflatex", "paper").ok();
    let (list, booklet) = (
        folder.read("paper.bbl"),
        folder.read("fischer-random-chess.tex"),
    );
    let entries: Vec<&str> = list.split(r"\bibitem").skip(1).collect();
    assert_eq!(entries.len(), 1 + booklet.matches(r"\bibitem").count());
    for entry in entries {
        assert!(squeezed(entry).contains(", 20"), "{entry}");
        if !entry.starts_with("{tabiya}") {
            let address = entry
                .split_once(r"\url{")
                .expect(entry)
                .1
                .split('}')
                .next()
                .unwrap();
            assert_contains(&booklet, &[&address.replace("%\n", "")]);
        }
    }
    assert_contains(
        &booklet,
        &[
            r"in 2015~\cite{labelle}",
            r"longer~\cite{yim}",
            r"a(n) \le 103 - c_k",
        ],
    );
}

#[test]
fn the_block_setup_of_the_layout_reaches_every_document() {
    let layout = "<% extends 'builtin/layout/document.tex.tera' %><% block setup %>\\housestyle<% endblock %>";
    let folder = Folder::with(&[
        ("templates/layout/document.tex.tera", layout),
        ("g.pgn", "1. e4 *"),
        ("tabiya.toml", "pgn = 'g.pgn'\npositions = 0"),
    ]);
    for document in ["booklet", "sheets", "cards", "games"] {
        let source = folder
            .tabiya(&format!("generate --set document={document}"))
            .ok();
        assert_contains(&folder.read(source.trim()), &[r"\housestyle"]);
    }
}
