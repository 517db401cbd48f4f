//! An edited copy that cannot do what the built-in template does is named.

use crate::support::*;

const CATCHING_UP: &str = "help: `tabiya templates --diff` shows how a copy differs; get the present template with `tabiya templates NAME --force`, and repeat your edits";

/// A club's folder with a copy of this template that lacks each of these pieces.
fn with_copy(name: &str, lacking: &[&str]) -> Folder {
    let (folder, file) = (club(), format!("templates/{name}.tex.tera"));
    let without = |text: String, piece: &&str| text.replace(piece, "");
    folder.write(
        &file,
        lacking.iter().fold(project_file(&file), without) + "<! an edit !>",
    );
    folder
}

#[test]
fn a_book_without_rounds_cannot_be_a_bulletin() {
    let folder = with_copy(
        "documents/games",
        &[
            r#"<% include "documents/games/round.tex.tera" %>"#,
            ".standings",
        ],
    );
    folder.write(
        "tabiya.toml",
        "document = 'games'\npgn = 'club.pgn'\ngroup_by = 'round'",
    );
    let run = folder.tabiya("generate");
    let expected = format!(
        "error: templates/documents/games.tex.tera cannot honour `group_by`
 --> tabiya.toml:3:12
3 | group_by = 'round'
  |            ^^^^^^^
note: it stands in for a built-in template, but does not read `group.round`
{CATCHING_UP}; or else do without `group_by`
"
    );
    assert!(run.stderr.ends_with(&expected), "{}", run.stderr);
    run.fails(1, &[]);
    assert_eq!(folder.files("out"), [""; 0]);
    folder.tabiya("generate --set group_by=start").ok();
    folder
        .tabiya("generate --set document=booklet --set sections=total")
        .ok();

    // A part that would print the rounds does not help, if nothing includes it.
    let part = "templates/documents/games/round.tex.tera";
    folder.write(part, project_file(part) + "<! an edit !>");
    folder.tabiya("generate").fails(
        1,
        &["error: templates/documents/games.tex.tera cannot honour"],
    );

    let own = "<% for round in book.groups %><@ round.round | safe @><% endfor %>";
    folder.write("templates/documents/games.tex.tera", own);
    folder.tabiya("generate").ok();
    assert_contains(&folder.read("out/games.tex"), &["Round"]);
}

#[test]
fn other_settings_that_a_copy_would_pass_over_are_errors() {
    for (name, settings, key) in [
        (
            "sections/catalogue/entry",
            "sections=catalogue --set catalogue=guide",
            "catalogue",
        ),
        (
            "documents/sheets/sheet",
            "document=sheets --set starts=1 --set dates=2027-03-05",
            "dates",
        ),
    ] {
        let file = format!("templates/{name}.tex.tera");
        let expected = format!("error: {file} cannot honour `{key}`\n");
        Folder::with(&[(&file, "<% component entry(start) %>Mine<% endcomponent %>")])
            .tabiya(&format!("generate --set {settings}"))
            .fails(1, &[&expected]);
    }
}

#[test]
fn a_page_that_the_template_passes_over_is_an_error_unless_it_is_the_default() {
    let own = document("{article}", "", "Text");
    let folder = Folder::with(&[("templates/fischer-random-chess.tex.tera", &*own)]);
    let expected =
        "templates/fischer-random-chess.tex.tera cannot honour `paper`, `margin`, `bleed`\n";
    folder
        .tabiya("generate --set paper=6x9in --set margin=1cm --set bleed=3mm")
        .fails(1, &[expected]);
    folder
        .tabiya("generate --set font_size=11pt --set paper=Letter")
        .ok();
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_tex_error_in_a_built_in_template_names_the_copies_that_the_document_uses() {
    let folder = with_copy("documents/games", &[]);
    let copy = "templates/parts/package/document/diagrams.sty.tera";
    folder.write(copy, project_file(copy).replace("\\halfline", "\\myline"));
    let expected = [
        "--> builtin/sections/introduction.tex.tera:",
        &format!("note: this built-in template relies on your {copy}, which may be outdated\n"),
        CATCHING_UP,
    ];
    folder
        .tabiya("pdf --set sections=introduction")
        .fails(1, &expected);
}

#[test]
fn an_error_of_teras_in_a_built_in_template_names_the_copy_that_includes_it() {
    let folder = with_copy("themes/print", &[]);
    let copy = "templates/documents/sheets/sheet.tex.tera";
    folder.write(copy, "<% include 'documents/sheets/notes.tex.tera' %>");
    let expected = [
        "--> builtin/documents/sheets/notes.tex.tera:",
        &format!("note: this built-in template relies on your {copy}, which may be outdated\n"),
    ];
    folder
        .tabiya("generate --set document=sheets --set positions=0")
        .fails(1, &expected);
}
