//! What `make dist` packs works once it is unpacked.

use crate::support::*;

const TABIYA: &str = env!("CARGO_BIN_EXE_tabiya");
const NAME: &str = concat!("tabiya-", env!("CARGO_PKG_VERSION"));

fn pack(folder: &Folder, script: &str, arguments: &[&str]) {
    let script = repository("scripts").join(script);
    let mut shell = folder.command("sh");
    Run::of(shell.arg(script).arg(TABIYA).args(arguments).arg("dist")).ok();
}

#[test]
fn the_latex_archive_compiles_without_tabiya() {
    let folder = Folder::with(&[("tabiya.toml", "title = 'Not for the archive'")]);
    pack(&folder, "pack-latex.sh", &[]);
    folder.tool("unzip", &["-q", &format!("dist/{NAME}-latex.zip")]);
    assert_contains(&folder.read("tables/a380577.tex"), &["208"]);
    let packed = folder.stream("fischer-random-chess.pdf");
    assert!(packed.starts_with("Unique Starting Positions"));

    std::fs::remove_file(folder.path("fischer-random-chess.pdf")).unwrap();
    folder.tex("pdflatex", "fischer-random-chess").ok();
    assert_contains(&folder.stream("fischer-random-chess.pdf"), &["RKRNNQBB"]);
    folder.tool("latexmk", &["-pdf", "-norc", "-silent", "paper"]);
    let paper = folder.stream("paper.pdf");
    assert_contains(&paper, &["a(45) = 208", "Huber"]);
    assert!(!paper.contains("??") && !paper.contains("[?]"));
}

#[test]
fn the_archive_of_the_program_has_its_pages_and_every_licence() {
    // A small file stands for the program, which would take long to compress.
    let folder = Folder::with(&[("tabiya", "the program")]);
    let version = folder.tool("rustc", &["-vV"]);
    let host = version.lines().find_map(|it| it.strip_prefix("host: "));
    let name = format!("{NAME}-{}", host.unwrap());
    pack(&folder, "pack-program.sh", &["tabiya", host.unwrap()]);
    folder.tool("tar", &["-xzf", &format!("dist/{name}.tar.gz")]);
    for (file, text) in [
        ("tabiya", "the program"),
        ("LICENSE", "MIT"),
        ("docs/tutorial.md", "tabiya pdf"),
        ("man/man1/tabiya.1", r"tabiya\-pdf(1)"),
        ("man/man1/tabiya-table.1", r"\-\-caption"),
        ("completions/_tabiya", "#compdef tabiya"),
    ] {
        assert_contains(&folder.read(&format!("{name}/{file}")), &[text]);
    }
    let licences = folder.files(&format!("{name}/licences"));
    let manifest: toml::Table = project_file("Cargo.toml").parse().unwrap();
    for library in manifest["dependencies"].as_table().unwrap().keys() {
        let its_folder = format!("{name}/licences/{library}-");
        let has_file = licences.iter().any(|file| file.starts_with(&its_folder));
        assert!(has_file, "{library}");
    }
    assert!(licences.iter().any(|it| it.ends_with("/zstd/LICENSE")));
}
