//! What is different on Windows. TeX is played by tests/stand_in/pdflatex.rs.

use std::fs::File;
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;

use crate::support::*;

const DISTRIBUTIONS: [&str; 2] = ["MiKTeX", "TeX Live"];

fn with_tex(folder: &Folder, distribution: &str, arguments: &str) -> Run {
    let stand_ins = Path::new(env!("CARGO_BIN_EXE_tabiya")).with_file_name("examples");
    let mut command = folder.tabiya_command(arguments);
    Run::of(command.env("PATH", stand_ins).env("STAND_IN", distribution))
}

/// Opens a file as Acrobat and Excel do: others may read it, but not replace it.
fn view(folder: &Folder, name: &str) -> File {
    const FILE_SHARE_READ: u32 = 1;
    let mut options = File::options();
    options.read(true).share_mode(FILE_SHARE_READ);
    options.open(folder.path(name)).unwrap()
}

#[test]
fn wildcards_name_files_and_nothing_else() {
    let folder = club();
    folder.write("my rounds/Engine[1].PGN", CLUB);
    folder.write("my rounds/._Engine[1].pgn", BROKEN);
    folder.write("my rounds/Engine1.pgn", seeded_games(3));
    folder.write("Engine.pgn", "");
    let games = |arguments: &str| folder.tabiya(&format!("games {arguments}")).ok();
    let both = games("'my rounds/Engine1.pgn' 'my rounds/Engine[1].PGN'");
    assert_eq!(games(r"'my rounds\*.pgn'"), both);
    assert_eq!(games("'my rounds/engine[?].pgn'"), games("club.pgn"));
    let of_engines = games("c*.pgn --player Engine*");
    assert_contains(&of_engines, &["Engine A"]);
    assert_eq!(of_engines, games("club.pgn --player=Engine*"));
    folder
        .tabiya("games *.zip")
        .fails(1, &["no file matches *.zip"]);
}

#[test]
fn quotes_that_cmd_passes_on_are_refused_and_apostrophes_are_not() {
    let folder = Folder::new();
    for (typed, remedy) in [
        ("--seed 'spring'", "write spring"),
        ("--seed 'Club night'", "write \"Club night\""),
        ("--set seed='Club night'", "write \"Club night\""),
    ] {
        let run = folder.shell(&format!("tabiya draw --rounds 2 {typed}"));
        run.fails(2, &["single quotes", remedy]);
    }
    let run = folder.shell(r#"tabiya generate --out "my out\" --set paper=a4"#);
    run.fails(1, &["hides the closing quote"]);
    let draw = |seed| folder.shell(&format!("tabiya draw --rounds 2 --seed {seed}"));
    assert_ne!(draw("'s-Hertogenbosch").ok(), draw("\"Players' cup\"").ok());
}

#[test]
fn paths_are_printed_with_one_kind_of_slash() {
    let folder = Folder::new();
    let copied = folder.tabiya("templates sections/cover").ok();
    assert_eq!(copied, "templates/sections/cover.tex.tera\n");
    let written = folder.tabiya(r"generate --out my\booklet").ok();
    assert_eq!(written, "my/booklet/fischer-random-chess.tex\n");
    folder.tabiya("show 518 --format pgn -o NUL").quiet();
}

#[test]
fn a_missing_tex_is_answered_with_the_distributions_for_windows() {
    let run = Run::of(Folder::new().tabiya_command("pdf").env("PATH", ""));
    assert!(!run.stderr.contains("apt"), "{}", run.stderr);
    run.fails(1, &["pdflatex is not installed", "MiKTeX", "TeX Live"]);
}

#[test]
fn tex_is_skipped_unless_it_has_read_a_file_of_the_user() {
    for distribution in DISTRIBUTIONS {
        let folder = Folder::with(&[("tabiya.toml", SMALL)]);
        let runs = || {
            let printed = with_tex(&folder, distribution, "pdf").quiet();
            assert_eq!(printed, format!("{PDF}\n"));
            folder.read("runs").lines().count()
        };
        assert_eq!(runs(), runs(), "{distribution}");
        assert_contains(&folder.read("runs"), &["-ini", "-fmt=./out/build/"]);
        folder.write("article.cls", "the user's class");
        assert!(runs() < runs(), "{distribution}");
        assert_contains(&folder.read(PDF), &["the user's class"]);
        folder.tabiya("clean").quiet();
        assert_eq!(std::fs::read_dir(folder.path("out")).unwrap().count(), 0);
    }
}

#[test]
fn an_error_of_tex_is_traced_to_the_template_or_the_file() {
    for distribution in DISTRIBUTIONS {
        let folder = article("", r"\undefined");
        let place = "--> templates/documents/note.tex.tera:4";
        with_tex(&folder, distribution, "pdf").fails(1, &[place]);
        let folder = article("", r"\input{parts/mine}");
        folder.write("parts/mine.tex", "Fine.\r\n\\undefined\r\n");
        with_tex(&folder, distribution, "pdf").fails(1, &["--> parts/mine.tex:2"]);
    }
}

#[test]
fn a_tex_that_never_ends_is_stopped() {
    let folder = article("", r"\forever");
    with_tex(&folder, "MiKTeX", "pdf --time-limit 3").fails(1, &["stopped after 3 s"]);
}

#[test]
fn a_file_that_is_open_elsewhere_is_kept_until_it_is_closed() {
    let folder = Folder::with(&[("tabiya.toml", SMALL), ("terms.csv", "old")]);
    let build = |title| with_tex(&folder, "MiKTeX", &format!("pdf --set title={title}"));
    build("Spring").quiet();
    let viewer = view(&folder, PDF);
    let newer = "out/build/fischer-random-chess.pdf";
    build("Autumn").fails(1, &[PDF, "close the file", "PDF viewer", newer]);
    assert_contains(&folder.read(PDF), &["Spring"]);
    assert_contains(&folder.read(newer), &["Autumn"]);
    drop(viewer);
    build("Autumn").quiet();
    assert_contains(&folder.read(PDF), &["Autumn"]);

    let _excel = view(&folder, "terms.csv");
    let run = folder.tabiya("table a380577 -o terms.csv");
    run.fails(1, &["terms.csv", "close the file"]);
    assert_eq!(folder.read("terms.csv"), "old");
    assert!(!folder.files("").iter().any(|it| it.starts_with(".tabiya-")));
}
