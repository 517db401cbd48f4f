//! A build in a used folder equals a build in an empty one.

use std::fs;
use std::time::{Duration, UNIX_EPOCH};

use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::support::*;

const NOTE_BODY: &str = r"\InputIfFileExists{parts/news}{}{No news.} \IfFileExists{logo.pdf}{Logo.}{}
\InputIfFileExists{tables/derivation}{}{No table.} \InputIfFileExists{figures/mine}{}{No figure.}
<% for start in results %><@ start.white_wins @><% endfor %>
<% for row in rows(name='positions', rows='sp:0') %><@ row.note @><% endfor %>";
const CITING_BODY: &str = r"\cite{key}\bibliographystyle{plain}\bibliography{mine}";
const FIGURE: &str = "templates/figures/mine.tex.tera";

/// What a user does between builds. It takes a number that is new every time.
type Action = fn(&Folder, usize);

const ACTIONS: [(&str, Action); 9] = [
    ("news", |folder, step| {
        toggle(folder, "parts/news.tex", &format!("News {step}."))
    }),
    ("logo", |folder, _| toggle(folder, "logo.pdf", "")),
    ("own table", |folder, step| {
        toggle(folder, "tables/derivation.tex", &format!("Mine {step}."))
    }),
    ("figure", |folder, step| {
        toggle(folder, FIGURE, &format!("Figure {step}."))
    }),
    ("swap games", |folder, _| swap(folder, "club.pgn", "r2.pgn")),
    ("repoint link", |folder, _| {
        swap(folder, "link.csv", "other-link.csv")
    }),
    ("edit references", |folder, step| {
        folder.write(
            "mine.bib",
            format!("@misc{{key, key={{k}}, title={{T{step}}}}}"),
        )
    }),
    ("rename references", |folder, _| {
        swap(folder, "mine.bib", "old.bib")
    }),
    ("edit document", |folder, step| {
        write_document(folder, "note", &format!("{NOTE_BODY} {step}"))
    }),
];

fn toggle(folder: &Folder, name: &str, text: &str) {
    fs::remove_file(folder.path(name)).unwrap_or_else(|_| folder.write(name, text));
}

/// Either may be missing.
fn swap(folder: &Folder, one: &str, other: &str) {
    for (from, to) in [(one, "aside"), (other, one), ("aside", other)] {
        let _ = fs::rename(folder.path(from), folder.path(to));
    }
}

fn write_document(folder: &Folder, name: &str, body: &str) {
    folder.write(
        &format!("templates/documents/{name}.tex.tera"),
        document("{article}", "", body),
    );
}

/// Its pairs of files are of one length and one age, as if they came from one archive.
fn workplace() -> Folder {
    let folder = Folder::with(&[
        ("tabiya.toml", "pgn = 'club.pgn'\njoin = 'link.csv'\n"),
        ("mine.bib", "@misc{key, key={k}, title={First}}"),
        (FIGURE, "Figure."),
    ]);
    for (name, text) in [
        ("club.pgn", "1. e4 1-0"),
        ("r2.pgn", "1. d4 0-1"),
        ("a.csv", "sp,note\n0,a\n"),
        ("b.csv", "sp,note\n0,b\n"),
    ] {
        folder.write(name, text);
        let file = fs::File::options()
            .write(true)
            .open(folder.path(name))
            .unwrap();
        file.set_modified(UNIX_EPOCH + Duration::from_secs(1 << 30))
            .unwrap();
    }
    for (file, link) in [("a.csv", "link.csv"), ("b.csv", "other-link.csv")] {
        symlink(file, folder.path(link)).unwrap();
    }
    write_document(&folder, "note", NOTE_BODY);
    write_document(&folder, "citing", CITING_BODY);
    folder
}

/// How the build ends, and if it ends well, its pages and which of its files there are.
fn outcome(folder: &Folder, document: &str, impose: bool, out: &str) -> (Option<i32>, Vec<String>) {
    let run = folder.tabiya(&format!(
        "pdf --set document={document} --set impose={impose} --out {out}"
    ));
    let pages = run.stdout.lines().map(|pdf| folder.stream(pdf));
    let files = folder
        .files(out)
        .into_iter()
        .map(|file| file[out.len()..].to_owned());
    let its_own =
        |file: &String| file.starts_with(&format!("/{document}")) || file.starts_with("/figures/");
    (
        run.code,
        pages
            .chain(files.filter(its_own))
            .filter(|_| run.code == Some(0))
            .collect(),
    )
}

#[test]
fn after_any_ordinary_actions() {
    let mut rng = TestRng::from_seed(RngAlgorithm::ChaCha, &[96; 32]);
    let (folder, mut story) = (workplace(), Vec::new());
    for step in 0..8 {
        for _ in 0..4 {
            let (name, act) = ACTIONS[rng.next_u32() as usize % ACTIONS.len()];
            act(&folder, step);
            story.push(name);
        }
        let document = if rng.next_u32().is_multiple_of(3) {
            "citing"
        } else {
            "note"
        };
        let impose = rng.next_u32().is_multiple_of(4);
        story.push(document);
        let _ = fs::remove_dir_all(folder.path("empty"));
        let [used, empty] = ["out", "empty"].map(|out| outcome(&folder, document, impose, out));
        assert_eq!(used, empty, "{story:?}");
        assert_eq!(
            used.0 == Some(0),
            document == "note" || folder.path("mine.bib").exists(),
            "{story:?}"
        );
    }
    folder.tabiya("clean").quiet();
    assert_eq!(folder.files("out"), [""; 0]);
    let untried: Vec<_> = ACTIONS
        .iter()
        .map(|(name, _)| name)
        .filter(|name| !story.contains(name))
        .collect();
    assert!(untried.is_empty(), "{untried:?}");
}

#[test]
fn a_picture_of_a_better_kind_is_taken_once_it_is_there() {
    let folder = article(
        r"\usepackage{graphicx}",
        r"\includegraphics[width=1cm]{pic}",
    );
    folder.compile("pdflatex", "drawn", &document("{article}", "", "Drawn"));
    folder.tool(
        "pdftoppm",
        &["-png", "-singlefile", "-r", "10", "drawn.pdf", "pic"],
    );
    folder.tabiya("pdf").quiet();
    fs::rename(folder.path("drawn.pdf"), folder.path("pic.pdf")).unwrap();
    folder.tabiya("pdf").quiet();
    assert_contains(&folder.stream(NOTE), &["Drawn"]);
}

#[test]
fn what_an_earlier_build_wrote_for_itself_is_not_read() {
    let folder = article("", "");
    for text in ["First", "Second"] {
        let body = format!(
            "\\begin{{filecontents*}}{{made.tex}}\n{text}\n\\end{{filecontents*}}\n\\input{{made}}"
        );
        write_document(&folder, "note", &body);
        folder.tabiya("pdf").quiet();
        assert_eq!(folder.stream(NOTE), format!("{text} 1"));
    }
}

#[test]
fn the_users_files_come_first_but_hide_neither_the_source_nor_its_package() {
    let folder = article(
        r"\usepackage{tabiya}",
        r"\input{note} \input{tables/derivation}",
    );
    for (name, text) in [
        ("note.tex", "Own"),
        ("tables/derivation.tex", "table"),
        ("tabiya.sty", r"\outdated"),
    ] {
        folder.write(name, text);
    }
    folder.tabiya("generate --set document=booklet").quiet();
    folder.tabiya("pdf").quiet();
    assert_eq!(folder.stream(NOTE), "Own table 1");
}

#[test]
fn a_file_that_the_built_in_preamble_reads_may_look_for_more() {
    let folder = Folder::with(&[("tabiya.toml", SMALL)]);
    for (name, text, expected) in [
        (
            "geometry.cfg",
            r"\InputIfFileExists{parts/more}{}{}\AtBeginDocument{Alpha}",
            "Alpha",
        ),
        ("parts/more.tex", r"\AtBeginDocument{Omega}", "OmegaAlpha"),
    ] {
        folder.write(name, text);
        folder.tabiya("pdf").quiet();
        assert_contains(&folder.stream(PDF), &[expected]);
    }
}
