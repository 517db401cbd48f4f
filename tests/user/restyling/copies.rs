//! `tabiya templates`, and what becomes of templates that were copied from an earlier release.

use crate::support::*;

const COVER: &str = "templates/sections/cover.tex.tera";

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
    assert_eq!(folder.files("."), [COVER]);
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
    assert!(!all.contains("compat/"));
}
