//! `tabiya templates`, and what becomes of templates that were copied from an earlier release.

use crate::support::*;

const COVER: &str = "templates/sections/cover.tex.tera";
const ORIGINAL: &str = "templates/.originals/sections/cover.tex.tera";

#[test]
fn templates_are_copied_by_any_name_and_edits_are_kept() {
    let folder = Folder::new();
    assert_contains(&folder.tabiya("templates").stderr, &["no templates yet"]);
    for name in ["Cover", "sections/cover", "sections/cover.tex", COVER] {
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

/// As if the cover had been copied from a release in which it read so.
fn copied_earlier(text: &str) -> Folder {
    Folder::with(&[
        ("tabiya.toml", "sections = 'cover'"),
        (ORIGINAL, "Old\n"),
        (COVER, text),
    ])
}

#[test]
fn a_copy_that_equals_its_original_gives_way() {
    let folder = copied_earlier("Old\r\n");
    folder.tabiya("generate").quiet();
    assert!(!folder.read(TEX).contains("Old"));
    assert_eq!(
        folder.tabiya("templates").quiet(),
        "sections/cover.tex.tera  unedited copy from an earlier release, no longer used\n"
    );
    folder.tabiya("templates cover").quiet();
    assert_eq!(
        [COVER, ORIGINAL].map(|file| folder.read(file)),
        [(); 2].map(|()| project_file(COVER))
    );
}

#[test]
fn an_edit_of_an_older_original_applies_and_is_told_once() {
    let folder = copied_earlier("Old\nMine\n");
    folder.tabiya("generate").says(&format!(
        "note: your edited templates still apply, but these have newer originals
note: {COVER}
help: `tabiya templates --diff` shows your edits and what is new
"
    ));
    folder.tabiya("generate").quiet();
    assert_contains(&folder.read(TEX), &["Old\nMine"]);
    let diff = folder.tabiya("templates --diff").quiet();
    let both = format!(
        "--- {ORIGINAL}\n+++ {COVER}\n@@ -1 +1,2 @@\n Old\n+Mine\n--- {ORIGINAL}\n+++ builtin/sections/cover.tex.tera\n"
    );
    assert!(diff.starts_with(&both), "{diff}");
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
