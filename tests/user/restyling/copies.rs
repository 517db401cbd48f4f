//! `tabiya templates`, and what becomes of templates that were copied from an earlier release.

use crate::support::*;

const COVER: &str = "templates/sections/cover.tex.tera";
const ORIGINAL: &str = "templates/.originals/sections/cover.tex.tera";

#[test]
fn templates_are_copied_by_any_name_and_edits_are_kept() {
    let folder = Folder::new();
    assert_contains(&folder.tabiya("templates").stderr, &["no templates yet"]);
    for name in [
        "Cover",
        "sections/cover",
        "sections/cover.tex",
        r"sections\cover",
        COVER,
    ] {
        assert_eq!(
            folder.tabiya(&format!("templates {name}")).quiet().trim(),
            COVER
        );
    }
    assert_eq!(folder.files("."), [ORIGINAL, COVER]);
    assert_eq!(folder.read(COVER), project_file(COVER));
    assert_contains(
        &folder.tabiya("templates themes/ tabiya.sty").quiet(),
        &["modern", "print", "tabiya.sty.tera"],
    );
    folder
        .tabiya("templates covre")
        .fails(2, &["did you mean `cover`?"]);
    folder
        .tabiya("templates a380577")
        .fails(2, &["figures/a380577, sections/a380577"]);

    folder.write(COVER, "Mine\n");
    folder
        .tabiya("templates cover")
        .fails(1, &[COVER, "--force"]);
    assert_eq!(folder.read(COVER), "Mine\n");
    folder.tabiya("templates cover --force").ok();
    assert_eq!(
        [folder.read(COVER), folder.read(&format!("{COVER}.bak"))],
        [project_file(COVER), "Mine\n".into()]
    );
    let all = squeezed(&folder.tabiya("templates --all").quiet());
    assert_contains(
        &all,
        &[
            "sections/total.tex.tera built in",
            "cover.tex.tera unedited copy",
        ],
    );
}

/// As if the cover had been copied from 0.2.0, and this added to it.
fn copied_earlier(edit: &str) -> Folder {
    let old = project_file(&format!("tests/fixtures/released/0.2.0/{COVER}"));
    Folder::with(&[
        ("tabiya.toml", "sections = 'cover'"),
        (ORIGINAL, &old),
        (COVER, &(old.clone() + edit)),
    ])
}

#[test]
fn an_unedited_copy_of_a_release_is_replaced_without_force() {
    let folder = copied_earlier("");
    assert_eq!(
        folder.tabiya("templates").quiet(),
        "sections/cover.tex.tera  unedited copy from 0.2.0, no longer used\n"
    );
    folder.tabiya("templates cover").quiet();
    assert_eq!(
        [COVER, ORIGINAL].map(|file| folder.read(file)),
        [(); 2].map(|()| project_file(COVER))
    );
}

#[test]
fn a_search_and_replace_that_reaches_the_original_is_an_edit() {
    let folder = Folder::with(&[("tabiya.toml", "sections = 'cover'")]);
    folder.tabiya("templates cover").quiet();
    let edited = project_file(COVER).replace("stretch{1.2}", "stretch{1.5}");
    for file in [COVER, ORIGINAL] {
        folder.write(file, &edited);
    }
    folder.tabiya("generate").quiet();
    assert_contains(&folder.read(TEX), &[r"\stretch{1.5}"]);
    assert_eq!(
        folder.tabiya("templates").quiet(),
        "sections/cover.tex.tera  edited\n"
    );
    let diff = folder.tabiya("templates --diff").quiet();
    assert_contains(
        &diff,
        &["-\\vspace{\\stretch{1.2}}\n+\\vspace{\\stretch{1.5}}"],
    );
    for command in ["init", "templates cover"] {
        folder.tabiya(command).fails(1, &[COVER, "not overwritten"]);
        assert_eq!(folder.read(COVER), edited);
    }
}

#[test]
fn an_edit_of_an_older_original_applies_and_is_told_once() {
    let folder = copied_earlier("Mine\n");
    folder.tabiya("generate").says(&format!(
        "note: your edited templates still apply, but these have newer originals
note: {COVER}
help: `tabiya templates --diff` shows your edits and what is new
"
    ));
    folder.tabiya("generate").quiet();
    assert_contains(&folder.read(TEX), &["\nMine"]);
    let diff = folder.tabiya("templates --diff").quiet();
    assert!(diff.starts_with(&format!("--- {ORIGINAL}\n+++ {COVER}\n")));
    let then = format!("\n+Mine\n--- {ORIGINAL}\n+++ builtin/sections/cover.tex.tera\n");
    assert_contains(&diff, &[&then]);
}

#[test]
fn without_an_original_the_diff_is_plain() {
    let folder = Folder::with(&[(COVER, &(project_file(COVER) + "Mine\n"))]);
    let diff = folder.tabiya("templates --diff").quiet();
    let changes = Vec::from_iter(diff.lines().filter(|line| line.starts_with(['+', '-'])));
    assert_eq!(
        changes,
        [
            "--- builtin/sections/cover.tex.tera",
            &format!("+++ {COVER}"),
            "+Mine"
        ]
    );
}

#[test]
fn in_a_checkout_every_file_applies_and_no_original_is_kept() {
    let cover = project_file("tests/fixtures/released/0.1.0/templates/sections/cover.tex.tera");
    let folder = Folder::with(&[("Cargo.toml", &project_file("Cargo.toml")), (COVER, &cover)]);
    folder.tabiya("templates total").quiet();
    assert_eq!(
        folder.files("templates"),
        [COVER, "templates/sections/total.tex.tera"]
    );
    assert_contains(
        &squeezed(&folder.tabiya("templates").ok()),
        &["cover.tex.tera edited"],
    );
}

#[test]
fn an_edited_section_is_the_one_to_replace_in_any_language() {
    let file = "templates/sections/total.tex.tera";
    let folder = Folder::with(&[("tabiya.toml", "language = 'de'"), (file, "Mine")]);
    folder.tabiya("templates total").fails(1, &[file]);
    assert_eq!(folder.tabiya("templates total --force").ok().trim(), file);
    assert_eq!(folder.read(&format!("{file}.bak")), "Mine");
    let translation = folder.tabiya("templates total").quiet();
    assert_contains(&translation, &["languages/de/sections/total"]);
}

#[test]
fn the_hint_for_a_misspelt_parent_keeps_it_built_in() {
    let folder = Folder::with(&[(COVER, "<% extends 'builtin/sections/cover' %>")]);
    let hint = "did you mean `builtin/sections/cover.tex.tera`?";
    folder.tabiya("generate").fails(1, &[hint]);
}
