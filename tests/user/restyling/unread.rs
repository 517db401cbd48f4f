//! What looks meant for tabiya, and has no effect, gets a warning.

use crate::support::*;

/// Renders little, but looks at every template.
const LOOK: &str = "show 0 --format latex";

#[track_caller]
fn warnings(files: &[(&str, &str)], arguments: &str) -> String {
    let run = Folder::with(files).tabiya(arguments);
    let warnings = run.stderr.clone();
    run.ok();
    warnings
}

#[test]
fn a_misnamed_template_is_told_its_name() {
    const TOTAL: &str = "sections/total.tex.tera";
    for (name, meant) in [
        ("sections/total.tex", TOTAL),
        ("sections/total.tex.tera.txt", TOTAL),
        ("sections/total.tera", TOTAL),
        ("sections/total.TEX.TERA", TOTAL),
        ("sections/total.tex.terra", TOTAL),
        ("total.tex.tera", TOTAL),
        ("section/total.tex.tera", TOTAL),
        ("Sections/total.tex.tera", TOTAL),
        ("templates/sections/total.tex.tera", TOTAL),
        ("themes/mine.tera", "themes/mine.tex.tera"),
        ("tables/derivaton.tex.tera", "tables/derivation.tex.tera"),
        ("tabiya.sty", "tabiya.sty.tera"),
        ("layout/papers.tex.tera", "layout/paper.tex.tera"),
    ] {
        let said = warnings(&[(&format!("templates/{name}"), "Text")], LOOK);
        let expected = format!(
            "warning: templates/{name} has no effect\nhelp: if it is meant as templates/{meant}, rename it so\n"
        );
        assert_eq!(said, expected);
    }
}

#[test]
fn a_template_that_nothing_calls_is_noticed_once_by_every_command() {
    let expected = "warning: templates/zebra.tex.tera has no effect
help: include it with <% include \"zebra.tex.tera\" %>, or give it a name from `tabiya templates --all`
";
    let folder = club();
    folder.write("templates/zebra.tex.tera", "Text");
    for command in [
        LOOK,
        "generate --set sections=constraints",
        "table derivation",
        "figure undefended",
        "context",
        "templates",
        "games club.pgn --format latex",
        "results club.pgn --format latex",
        "draw --rounds 2 --seed x --format latex",
        "search --plies 3 --format latex",
    ] {
        let said = folder.tabiya(command).stderr;
        assert_eq!(said.matches(expected).count(), 1, "{command}: {said}");
        assert_eq!(said.matches("warning").count(), 1, "{command}: {said}");
    }
}

#[test]
fn what_is_in_use_or_not_ours_is_left_in_peace() {
    let folder = Folder::with(&[
        (
            "tabiya.toml",
            "preamble = '\\input{templates/sections/macros}'",
        ),
        (
            "templates/position.tex.tera",
            "<% include 'page.tex.tera' %><@ render(template='logos/' ~ 'a.tex.tera') @><@ <mine /> @>",
        ),
        ("templates/page.tex.tera", ""),
        ("templates/logos/a.tex.tera", ""),
        (
            "templates/own.tex.tera",
            "<% component mine() %><% endcomponent %><% component cite(key) %><% endcomponent %>",
        ),
        ("templates/sections/macros.tex", ""),
        ("templates/sections/total.tex.tera.bak", ""),
        ("templates/sections/total.tex.tera.orig", ""),
        ("templates/tables/derivation.tex.tera", "<% broken"),
        ("templates/cover.tex", ""),
        ("templates/index.html.tera", ""),
        ("templates/notes.txt", ""),
    ]);
    let lock = folder.path("templates/sections/.#total.tex.tera");
    symlink("user@host.1234", lock).unwrap();
    folder.tabiya(LOOK).quiet();
}

#[test]
fn a_misnamed_or_misplaced_settings_file_is_noticed() {
    for (name, found, meant) in [
        ("tabiya.toml.txt", "tabiya.toml.txt", "tabiya.toml"),
        // Other systems read the file under either name.
        #[cfg(target_os = "linux")]
        ("Tabiya.toml", "Tabiya.toml", "tabiya.toml"),
        (
            "templates/tabiya.toml",
            "templates/tabiya.toml",
            "tabiya.toml",
        ),
    ] {
        let expected = format!(
            "warning: {found} has no effect\nhelp: if it is meant as {meant}, rename it so\n"
        );
        assert_eq!(warnings(&[(name, "")], LOOK), expected);
    }
}

#[test]
fn a_value_under_vars_that_no_template_reads_is_noticed() {
    let files = [
        (
            "tabiya.toml",
            "[vars]\nclbu = 'x'\ntitle = 'x'\npaper = 'a4'",
        ),
        (
            "templates/sections/total.tex.tera",
            "<@ vars.title @><% if vars.club %><% endif %>",
        ),
    ];
    let expected = "warning: no template reads `vars.clbu`
 --> tabiya.toml:2:1
2 | clbu = 'x'
  | ^^^^
help: did you mean `club`?
warning: no template reads `vars.paper`
 --> tabiya.toml:4:1
4 | paper = 'a4'
  | ^^^^^
help: to set `paper`, move this line above [vars]
";
    assert_eq!(warnings(&files, "generate --set sections=total"), expected);
}

#[test]
fn a_section_or_theme_that_was_never_chosen_is_noticed() {
    let folder = Folder::with(&[
        ("templates/documents/note.tex.tera", "<@ config.theme @>"),
        ("templates/themes/club.tex.tera", ""),
        ("templates/sections/mine.tex.tera", ""),
    ]);
    folder.tabiya("generate").says(
        "warning: templates/sections/mine.tex.tera has no effect
help: name \"mine\" in the setting `sections`
warning: templates/themes/club.tex.tera has no effect
help: name \"club\" in the setting `theme`
",
    );
    folder
        .tabiya("generate --set document=note --set theme=print")
        .quiet();
    folder.write("templates/sections/Total.tex.tera", "");
    folder
        .tabiya("generate --set sections=total --set theme=print")
        .says(
            "warning: templates/sections/Total.tex.tera has no effect
help: if it is meant as templates/sections/total.tex.tera, rename it so
",
        );
}

#[test]
fn a_setting_for_another_document_is_noticed() {
    let files = [
        (
            "tabiya.toml",
            "sections = ['total']\nrounds = 3\nseed = 'a'",
        ),
        ("templates/documents/note.tex.tera", "Text"),
    ];
    assert_eq!(
        warnings(&files, "generate"),
        "warning: nothing in the document `booklet` reads `seed`, `rounds`
 --> tabiya.toml:3:8
3 | seed = 'a'
  |        ^^^
help: set `document` to one that does: cards, games, puzzles, sheets
"
    );
    assert_eq!(
        warnings(&files, "generate --set document=note --set catalogue=text"),
        "warning: nothing in the document `note` reads `catalogue`\nhelp: set `document` to one that does: booklet\n"
    );
}

#[test]
fn a_page_that_the_template_passes_over_is_noticed() {
    let own = document("{article}", "", "Text");
    let files = [("templates/documents/note.tex.tera", &*own)];
    let settings = "--set document=note --set paper=6x9in --set margin=1cm --set bleed=3mm --set metadata=lang=en";
    assert_eq!(
        warnings(&files, &format!("generate {settings}")),
        "warning: nothing in the document `note` reads `paper`, `margin`, `bleed`, `metadata`
help: begin its template with <% extends \"layout/document.tex.tera\" %>, and keep <@ super() @> in its blocks
"
    );
}
