//! What the user made or changed in the output folder survives.

use crate::support::*;

const TABLE: &str = "out/tables/a380577.tex";

/// A folder whose booklet is a bare article, which TeX reads in no time.
fn booklet(body: &str) -> Folder {
    Folder::with(&[(
        "templates/fischer-random-chess.tex.tera",
        &document("{article}", "", body),
    )])
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_changed_file_is_kept_aside_and_never_cleaned() {
    let folder = booklet("Text");
    folder
        .tabiya(&format!("table a380577 --caption Mine -o {TABLE}"))
        .quiet();
    let run = folder.tabiya("pdf");
    assert_contains(&run.stderr, &[&format!("kept as {TABLE}.bak")]);
    assert_contains(&folder.read(&format!("{TABLE}.bak")), &["Mine"]);
    folder.tool("sh", &["-c", "cd out && sha256sum -c .tabiya-manifest"]);

    let source = folder.read(TEX);
    for (edit, copy) in [("% one", ".bak"), ("% two", ".2.bak")] {
        folder.write(TEX, format!("{source}{edit}"));
        assert_contains(
            &folder.tabiya("generate").stderr,
            &[&format!("kept as {TEX}{copy}")],
        );
        assert!(folder.read(&format!("{TEX}{copy}")).ends_with(edit));
        assert_eq!(folder.read(TEX), source);
    }
    let annotated = [folder.bytes(PDF), b"% a comment".into()].concat();
    folder.write(PDF, &annotated);
    assert_contains(&folder.tabiya("pdf").stderr, &["kept as"]);
    assert!(folder.bytes(&format!("{PDF}.bak")) == annotated);

    folder.write(
        "out/figures/mine.tex",
        folder.read("out/figures/undefended.tex"),
    );
    folder.write(TABLE, folder.read(TABLE) + "% mine");
    assert_contains(&folder.tabiya("clean").stderr, &[TABLE, "not removed"]);
    let left = folder.files("out");
    let left: Vec<_> = left.iter().filter(|name| !name.ends_with(".bak")).collect();
    assert_eq!(left, ["out/figures/mine.tex", TABLE]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn documents_share_a_folder() {
    let folder = booklet("Booklet");
    folder.write(
        "templates/documents/flyer.tex.tera",
        document("{article}", "", "Flyer"),
    );
    folder.tabiya("pdf").quiet();
    assert_eq!(
        folder.tabiya("pdf --set document=flyer").quiet(),
        "out/flyer.pdf\n"
    );
    folder.tabiya("pdf").quiet();
    let console = folder.read("out/build/fischer-random-chess.console");
    assert_eq!(console.matches("This is pdfTeX").count(), 1);
    assert_eq!(
        [PDF, "out/flyer.pdf"].map(|pdf| folder.stream(pdf)),
        ["Booklet 1", "Flyer 1"]
    );
    folder
        .tabiya("pdf --set document=flier")
        .fails(2, &["did you mean `flyer`?"]);
    folder.tabiya("clean").quiet();
    assert_eq!(folder.files("out"), [""; 0]);
}

#[test]
fn a_folder_without_a_manifest_loses_nothing() {
    let folder = booklet("First");
    folder.tabiya("generate").quiet();
    let source = folder.read(TEX);
    std::fs::remove_file(folder.path("out/.tabiya-manifest")).unwrap();
    folder.write("templates/fischer-random-chess.tex.tera", "Second");
    folder.tabiya("generate").says(&format!(
        "note: {TEX} may hold changes of yours, so it was kept as {TEX}.bak\n"
    ));
    assert_eq!(folder.read(&format!("{TEX}.bak")), source);
}

#[test]
fn a_build_folder_of_the_users_is_refused() {
    let own = "build/sheets.pdf";
    let folder = Folder::with(&[("tabiya.toml", "document = 'sheets'\npositions = 0")]);
    let refuse_all = || {
        let before = folder.files(".");
        for command in ["pdf", "generate", "clean"] {
            let expected = [
                "error: ./build was not made by tabiya",
                "help: move it away",
            ];
            folder
                .tabiya(&format!("{command} --out ."))
                .fails(1, &expected);
        }
        assert_eq!(
            (folder.files("."), folder.read(own)),
            (before, "mine".into())
        );
    };
    folder.write(own, "mine");
    refuse_all();

    // A manifest vouches for no folder that has been made since.
    std::fs::remove_file(folder.path(own)).unwrap();
    folder.tabiya("generate --out .").quiet();
    std::fs::remove_dir_all(folder.path("build")).unwrap();
    folder.write(own, "mine");
    refuse_all();
}
