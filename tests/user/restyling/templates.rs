//! Templates as users write and save them.

use crate::support::*;

const SECTION: &str = "templates/sections/constraints.tex.tera";

fn generated(folder: &Folder) -> Vec<String> {
    folder.tabiya("generate").quiet();
    folder
        .files("out")
        .iter()
        .map(|name| folder.read(name))
        .collect()
}

#[test]
fn files_give_the_same_output_however_they_are_saved() {
    let folder = Folder::new();
    let built_in = generated(&folder);
    folder.tabiya("init").quiet();
    for name in folder
        .files("templates")
        .iter()
        .map(String::as_str)
        .chain(["tabiya.toml"])
    {
        folder.write(
            name,
            format!(
                "\u{feff}{}",
                folder
                    .read(name)
                    .trim_end_matches('\n')
                    .replace('\n', "\r\n")
            ),
        );
    }
    for clutter in [
        "sections/index.tex.tera~",
        "sections/.#index.tex.tera",
        "#x.tex.tera#",
        "x.tex.tera.bak",
        "index.html.tera",
        "logo.png",
    ] {
        folder.write(&format!("templates/{clutter}"), b"<% \xff");
    }
    assert!(generated(&folder) == built_in);
}

#[test]
fn init_overwrites_only_when_forced() {
    let folder = Folder::with(&[("mine/tabiya.toml", "paper = 'a4'")]);
    folder
        .tabiya("init mine")
        .fails(1, &["mine/tabiya.toml", "--force"]);
    assert_eq!(folder.read("mine/tabiya.toml"), "paper = 'a4'");
    let forced = folder.tabiya("init mine --force");
    assert_contains(&forced.stderr, &["kept as mine/tabiya.toml.bak"]);
    assert_eq!(forced.stderr.lines().count(), 1);
    assert_eq!(folder.read("mine/tabiya.toml.bak"), "paper = 'a4'");
    assert_contains(&folder.read("mine/tabiya.toml"), &["# paper = \"letter\""]);
}

#[test]
fn latex_passes_through_and_values_are_escaped() {
    let latex = "\\def\\x#1{{#1}}{%\n{{\\bf x}} \\ifnum 1<#1 << a >> {# #} %}\n";
    let folder = Folder::with(&[(
        SECTION,
        &format!("{latex}<@ vars.club @> <@ vars.club | safe @>"),
    )]);
    folder.tabiya("generate --set vars.club=A&B").quiet();
    assert_contains(&folder.read(TEX), &[&format!("{latex}A\\&B A&B")]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_partial_a_theme_and_a_file_beside_the_settings_are_found() {
    let folder = Folder::with(&[
        (
            "tabiya.toml",
            "sections = ['constraints']\ntheme = 'Mine'\npreamble = '\\input{macros}'",
        ),
        ("macros.tex", "\\newcommand{\\greeting}{Hello}"),
        (
            "templates/themes/mine.tex.tera",
            "\\newcommand{\\place}{club}",
        ),
        (
            "templates/parts/note.tex.tera",
            "\\greeting, \\place\\ of <@ derivation.total @>.",
        ),
        (SECTION, "<% include 'parts/note.tex.tera' %>"),
    ]);
    folder.tabiya("pdf").quiet();
    assert_contains(&folder.text(PDF), &["Hello, club of 960."]);
}

#[test]
fn one_tables_template_serves_the_booklet_and_the_fragment() {
    let own = "<% extends 'tables/fragment.tex.tera' %><% block style %>\\ownstyle<% endblock %>";
    let folder = Folder::with(&[("templates/tables/derivation.tex.tera", own)]);
    folder.tabiya("generate").quiet();
    let uses = [TEX, "out/tables/derivation.tex", "out/tables/a380577.tex"]
        .map(|name| folder.read(name).matches("ownstyle").count());
    assert_eq!(uses, [1, 1, 0]);
}

#[test]
fn a_castling_example_must_earn_its_label() {
    let name = "templates/sections/castling.tex.tera";
    let built_in = std::fs::read_to_string(repository(name)).unwrap();
    let folder = Folder::with(&[(name, &built_in.replace("BBQNNRKR", "RNBQKBNR"))]);
    folder
        .tabiya("generate --set sections=castling")
        .fails(1, &["king g1-c1 and rook f1-d1 make O-O-O in RNBQKBNR"]);
}
