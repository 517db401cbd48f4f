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
        ("sections/Total.tex.tera", TOTAL),
        ("sections/total.tex.tera.txt", TOTAL),
        ("sections/total.tera", TOTAL),
        ("sections/total.TEX.TERA", TOTAL),
        ("sections/total.tex.terra", TOTAL),
        ("total.tex.tera", TOTAL),
        ("section/total.tex.tera", TOTAL),
        ("Sections/total.tex.tera", TOTAL),
        ("templates/sections/total.tex.tera", TOTAL),
        ("sections/mine.tex", "sections/mine.tex.tera"),
        ("themes/mine.tera", "themes/mine.tex.tera"),
        ("tables/derivaton.tex.tera", "tables/derivation.tex.tera"),
        ("tabiya.sty", "tabiya.sty.tera"),
        ("layout/pages.tex.tera", "layout/page.tex.tera"),
    ] {
        let said = warnings(&[(&format!("templates/{name}"), "Text")], LOOK);
        let expected = [
            format!("warning: templates/{name} has no effect"),
            format!("as templates/{meant},"),
        ];
        assert_contains(&said, &[&expected[0], &expected[1]]);
        assert_eq!(said.lines().count(), 2, "{said}");
    }
}

#[test]
fn the_idle_parts_of_a_template_are_pointed_at() {
    for (name, source, expected) in [
        (
            "mine",
            "\n<% component headings(column) %><% endcomponent %>",
            ["mine.tex.tera:2", "did you mean `heading`?"],
        ),
        (
            "position",
            "{{\\bf x}}{% a comment\n{{ config.title }}",
            ["position.tex.tera:2:1", "<@ value @>"],
        ),
        (
            "zebra",
            "Text",
            ["zebra.tex.tera has no effect", "<% include"],
        ),
        (
            "themes/classic",
            "<% extends 'builtin/themes/classic.tex.tera' %>\n% Fine\n\\lost",
            ["classic.tex.tera:3", "only blocks"],
        ),
    ] {
        assert_contains(
            &warnings(&[(&format!("templates/{name}.tex.tera"), source)], LOOK),
            &expected,
        );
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
    std::os::unix::fs::symlink("user@host.1234", lock).unwrap();
    folder.tabiya(LOOK).quiet();
}

#[test]
fn files_beside_the_expected_places_are_noticed() {
    for (name, found, meant) in [
        ("tabiya.toml.txt", "tabiya.toml.txt", "tabiya.toml"),
        ("Tabiya.toml", "Tabiya.toml", "tabiya.toml"),
        (
            "templates/tabiya.toml",
            "templates/tabiya.toml",
            "tabiya.toml",
        ),
        ("template/sections/total.tex.tera", "template", "templates"),
        (
            "total.tex.tera",
            "total.tex.tera",
            "templates/sections/total.tex.tera",
        ),
    ] {
        let expected = format!(
            "warning: {found} has no effect\nhelp: if it is meant as {meant}, rename it so\n"
        );
        assert_eq!(warnings(&[(name, "")], LOOK), expected);
    }
}

#[test]
fn a_setting_below_vars_is_noticed_unless_a_template_reads_it() {
    let said = warnings(
        &[
            (
                "tabiya.toml",
                "[vars]\nclub = 'x'\ntitle = 'x'\npaper = 'a4'",
            ),
            ("templates/position.tex.tera", "<@ vars.title @>"),
        ],
        LOOK,
    );
    assert_contains(
        &said,
        &["tabiya.toml:4:1", "to set `paper`, move this line above"],
    );
    assert_eq!(said.matches("warning").count(), 1);
}

#[test]
fn a_section_or_theme_that_was_never_chosen_is_noticed() {
    let folder = Folder::with(&[
        ("templates/documents/note.tex.tera", "Text"),
        ("templates/themes/club.tex.tera", ""),
        ("templates/sections/mine.tex.tera", ""),
    ]);
    let said = folder.tabiya("generate").stderr;
    assert_contains(
        &said,
        &[
            "add \"mine\" to the setting `sections`",
            "set theme = \"club\"",
        ],
    );
    assert_eq!(said.matches("warning").count(), 2);
    let chosen = "generate --set document=note --set theme=print";
    folder.tabiya(chosen).quiet();
    folder.write("templates/themes/total.tex.tera", "");
    assert_contains(
        &folder.tabiya(chosen).stderr,
        &["meant as sections/total.tex.tera"],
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
    let said = warnings(&files, "generate");
    assert_contains(
        &said,
        &["`rounds` has no effect", "tabiya.toml:2", "sheets or cards"],
    );
    let said = warnings(&files, "generate --set document=note --set catalogue=text");
    assert_contains(&said, &["`catalogue` has no effect on the document `note`"]);
    assert_eq!(said.matches("warning").count(), 1);
}
