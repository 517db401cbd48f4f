//! The installer behind `make`, on make-believe systems that have only the programs given.

use std::collections::BTreeSet;

use crate::support::*;

const APT: (&str, &str) = ("apt-get", "echo \"$*\" >> calls");
const ROOT: (&str, &str) = ("id", "echo 0");
const USER: (&str, &str) = ("id", "echo 1000");

/// Returns the run and what apt-get was asked to do.
fn install(programs: &[(&str, &str)], no_install: &str) -> (Run, String) {
    install_groups(&["pdflatex", "poppler"], programs, no_install)
}

fn install_groups(groups: &[&str], programs: &[(&str, &str)], no_install: &str) -> (Run, String) {
    let folder = Folder::new();
    for name in ["awk", "dirname", "env", "readlink", "xargs"] {
        let real = folder.tool("sh", &["-c", &format!("command -v {name}")]);
        folder.write_script(
            &format!("bin/{name}"),
            &format!("exec {} \"$@\"", real.trim()),
        );
    }
    for (name, body) in programs {
        folder.write_script(&format!("bin/{name}"), body);
    }
    let mut command = folder.command("/bin/sh");
    command
        .arg(repository("scripts/install-requirements.sh"))
        .args(groups);
    command
        .env("PATH", folder.path("bin"))
        .env("HOME", folder.path(""))
        .env("TMPDIR", folder.path(""))
        .env("NO_INSTALL", no_install);
    (Run::of(&mut command), folder.read("calls"))
}

#[test]
fn root_is_told_what_apt_installs() {
    let (run, calls) = install(&[APT, ROOT], "");
    // This apt-get does nothing, which the script has to notice.
    run.fails(
        1,
        &[
            "Installing with apt-get: texlive-latex-base latexmk texlive-games",
            "Still missing",
        ],
    );
    assert_contains(
        &calls,
        &[
            "update",
            "install -y",
            "texlive-plain-generic",
            "poppler-utils",
        ],
    );
}

#[test]
fn the_output_of_apt_shows_only_if_it_fails() {
    let (run, _) = install(&[("apt-get", "echo Unpacking"), ROOT], "");
    assert!(!run.stderr.contains("Unpacking"), "{}", run.stderr);
    run.fails(1, &["[2/2] downloading and installing", "tabiya-install-"]);
    let (run, _) = install(&[("apt-get", "echo 'E: no room' >&2; exit 100"), ROOT], "");
    run.fails(1, &["E: no room", "apt-get failed"]);
}

#[test]
fn otherwise_it_prints_the_command_for_the_system() {
    let apt_command = "sudo apt-get install --no-install-recommends texlive-latex-base";
    for (programs, no_install, expected) in [
        (&[APT, ROOT][..], "1", &["NO_INSTALL", apt_command][..]),
        (&[APT, USER], "", &["no sudo", apt_command]),
        (
            &[APT, USER, ("sudo", "\"$@\"")],
            "",
            &["no terminal", apt_command],
        ),
        (
            &[APT, ROOT, ("pdflatex", "")],
            "",
            &[
                "a second one",
                "tlmgr install latexmk xskak",
                "recommends poppler-utils",
            ],
        ),
        (
            &[("dnf", ""), ROOT],
            "",
            &["sudo dnf install /usr/bin/pdflatex", "\"tex(xskak.sty)\""],
        ),
        (
            &[("brew", ""), USER],
            "",
            &["brew install --cask mactex-no-gui", "brew install poppler"],
        ),
    ] {
        let (run, calls) = install(programs, no_install);
        run.fails(1, expected);
        assert_eq!(calls, "");
    }
}

#[test]
fn any_font_for_chinese_and_japanese_will_do() {
    let with_font = |font: &str| {
        let search = format!("for file; do [ \"$file\" = {font} ] && echo /texlive/$file; done");
        install_groups(&["cjk"], &[ROOT, ("kpsewhich", &search), ("tex", "")], "").0
    };
    for font in [
        "DroidSansFallbackFull.ttf",
        "FandolSong-Regular.otf",
        "HaranoAjiMincho-Regular.otf",
        "ipaexm.ttf",
    ] {
        with_font(font).quiet();
    }
    let expected = [
        "Missing: DroidSansFallbackFull.ttf\n",
        "tlmgr install haranoaji\n",
    ];
    with_font("DejaVuSans.ttf").fails(1, &expected);
}

/// TeX Live files a package under its name: tex/FORMAT/NAME, and fonts/KIND/SUPPLIER/NAME.
fn package_of(file: &str) -> Option<&str> {
    let (_, within) = file
        .split_once("/texmf-dist/")
        .or_else(|| file.split_once("/share/texmf/"))?;
    match within.split('/').collect::<Vec<_>>()[..] {
        ["tex", _, name, _, ..] | ["fonts", "tfm" | "vf" | "type1", _, name, _, ..] => Some(name),
        _ => None,
    }
}

#[test]
fn the_list_for_tlmgr_has_every_package_that_tex_reads() {
    const KERNEL: [&str; 4] = ["base", "l3backend", "l3kernel", "latexconfig"];
    let rows = include_str!("../../../scripts/requirements.txt")
        .lines()
        .map(words);
    let rows: Vec<_> = rows.filter(|row| row.get(1) == Some(&"pdflatex")).collect();
    let listed: Vec<&str> = rows
        .iter()
        .flat_map(|row| row[3].split(','))
        .chain(KERNEL)
        .collect();
    let folder = Folder::with(&[
        ("tabiya.toml", "pgn = 'g.pgn'\npositions = 0"),
        ("g.pgn", "1. e4 $14 *"),
    ]);
    folder
        .tabiya(
            "table positions --rows sp:0 --columns diagram --highlight sp=0 --standalone -o t.tex",
        )
        .ok();
    for settings in [
        "document=booklet",
        "document=games --set theme=modern",
        "document=sheets --set theme=print",
        "document=cards",
    ] {
        let source = folder
            .tabiya(&format!("generate --out . --set {settings}"))
            .ok();
        folder.tool(
            "pdflatex",
            &[
                "-recorder",
                "-draftmode",
                "-interaction=batchmode",
                source.trim(),
            ],
        );
    }
    folder.tool("pdflatex", &["-recorder", "-interaction=batchmode", "t"]);
    let lists = folder
        .files(".")
        .into_iter()
        .filter(|name| name.ends_with(".fls"));
    let read: String = lists.map(|name| folder.read(&name)).collect();
    let mut packages: BTreeSet<&str> = read.lines().filter_map(package_of).collect();
    assert!(packages.contains("fancyhdr") && packages.contains("standalone"));
    packages.retain(|package| !listed.contains(package));
    assert_eq!(packages, BTreeSet::new());
}
