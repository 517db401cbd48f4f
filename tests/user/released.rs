//! What worked with a released tabiya goes on working.

use std::collections::BTreeMap;

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::support::*;

/// LaTeX that does nothing, wherever it stands.
const EDIT: &str = r"\iffalse an edit\fi";

const NEWER_FIELDS: [&str; 9] = [
    "king_file",
    "queen_file",
    "rook_files",
    "bishop_files",
    "knight_files",
    "castling_short",
    "castling_long",
    "mate",
    "mate_game",
];

fn released(name: &str) -> String {
    project_file(&format!("tests/fixtures/released/{name}"))
}

/// A folder with all that was stored with a release.
fn stored(version: &str) -> Folder {
    let (folder, fixtures) = (Folder::new(), repository("tests/fixtures/released"));
    let all = fixtures.join(version).join(".");
    folder.tool("cp", &["-r", all.to_str().unwrap(), "."]);
    folder
}

fn digest(text: &str) -> String {
    format!("{:x}", Sha256::digest(text))
}

#[test]
fn data_is_printed_as_before() {
    let folder = club();
    folder.write(
        "evals.csv",
        "SP,Eval (pawns),Remark\n0,0.25,Both bishops in the corner\n518,0.30,Ordinary\n959,-0.05,\n",
    );
    for line in released("outputs.txt").lines() {
        let (expected, command) = line.split_once(' ').unwrap();
        // A position may gain fields, and its text a line.
        let newer = NEWER_FIELDS.map(|field| format!("  \"{field}\":"));
        let is_older = |line: &&str| {
            !line.starts_with("Shortest mate") && !newer.iter().any(|it| line.starts_with(it))
        };
        // These see every ply now, and the changelog gives the way to the first 84.
        let sees_all = command.starts_with("table a278832 --where")
            || command == "table a278832 --format bfile";
        let rows = if sees_all { " --rows 1-84" } else { "" };
        let printed = folder.tabiya(&format!("{command}{rows}")).ok();
        let printed: String = printed.split_inclusive('\n').filter(is_older).collect();
        assert_eq!(digest(printed.trim_end()), expected, "{command}");
    }
}

/// Files each plain value within `value` under its path, such as `.positions[].sp`.
fn add_values(path: String, value: &Value, values: &mut BTreeMap<String, Vec<Value>>) {
    match value {
        Value::Array(items) => {
            for item in items {
                add_values(format!("{path}[]"), item, values);
            }
        }
        Value::Object(fields) => {
            for (key, field) in fields {
                add_values(format!("{path}.{key}"), field, values);
            }
        }
        _ => values.entry(path).or_default().push(value.clone()),
    }
}

#[test]
fn the_settings_of_either_release_give_templates_the_same_values() {
    for version in ["0.1.0", "0.2.0"] {
        let folder = club();
        folder.write("tabiya.toml", released(&format!("{version}/tabiya.toml")));
        let context = folder.tabiya("context --set pgn=club.pgn --set seed=x --set rounds=2");
        let (context, mut values) = (context.ok().parse().unwrap(), BTreeMap::new());
        add_values(String::new(), &context, &mut values);
        for line in released("variables.txt").lines() {
            let (expected, path) = line.split_once(' ').unwrap();
            let found = serde_json::to_string(&values.get(path)).unwrap();
            assert!(digest(&found).starts_with(expected), "{path}: {found}");
        }
    }
}

#[test]
fn every_name_is_still_there() {
    let folder = Folder::with(&[("tabiya.toml", "sections = 'catalogue'\npositions = 0")]);
    let context = folder.json("context");
    for line in released("names.txt").lines() {
        let (kind, mut names) = match words(line)[..] {
            ["command", command, ref flags @ ..] => (command, flags.to_vec()),
            [kind, ref names @ ..] => (kind, names.to_vec()),
            [] => unreachable!("no line is empty"),
        };
        let offered = match kind {
            _ if line.starts_with("command") => folder.tabiya(&format!("{kind} --help")).quiet(),
            "templates" => folder.tabiya("templates --all").quiet(),
            "targets" => project_file("Makefile").replace(':', " "),
            "macros" => defined_macros(&folder, &names),
            _ => context["tabiya"][kind].to_string().replace('"', " "),
        };
        names.retain(|name| !offered.split_whitespace().any(|word| word == *name));
        assert_eq!(names, [""; 0], "{kind}");
    }
}

/// Those of `names` that the catalogue can use.
fn defined_macros(folder: &Folder, names: &[&str]) -> String {
    let asks = |name| format!("\\ifdefined\\{name} {name} \\fi\n");
    let section = format!(
        "<% extends 'builtin/sections/catalogue.tex.tera' %><% block entry %><@ super() @>{{\\raggedright {}\\par}}<% endblock %>",
        String::from_iter(names.iter().map(asks))
    );
    folder.write("templates/sections/catalogue.tex.tera", section);
    folder.tabiya("pdf").ok();
    folder.stream(PDF).replace('ﬁ', "fi")
}

/// The tests of today's manual compile such documents, so their sources will do here.
#[test]
fn the_examples_of_the_manual_run() {
    let manual = released("manual.md").replace("tabiya pdf", "tabiya generate");
    for page in manual.split("\n# ") {
        let folder = Folder::new();
        let latex = follow(&folder, page);
        if !latex.is_empty() {
            let preamble = r"\usepackage{xcolor, tabiya}";
            folder.tabiya("generate --set sections=constraints").ok();
            folder.compile(
                "pdflatex",
                "paper",
                &document("{article}", preamble, &latex),
            );
        }
    }
}

#[test]
fn stored_fragments_work_with_todays_package() {
    let folder = stored("0.2.0");
    folder.tabiya("generate").ok();
    let inputs = folder.files("paper").into_iter();
    let inputs = String::from_iter(inputs.map(|file| format!("\\input{{{file}}}\n\n")));
    let body = inputs + r"\tabiyavalue{a380577}{45} in Table~\ref{tab:terms}.";
    let source = document("{article}", r"\usepackage[fast]{tabiya}", &body);
    folder.compile("pdflatex", "paper", &source);
    let expected = [
        "29 122",
        "59 NNRQBKRB",
        "81 103",
        "BBQNNRKR, SP 0",
        "Engine A",
        "208 in Table 1.",
    ];
    assert_contains(&folder.stream("paper.pdf"), &expected);
}

#[test]
fn a_stored_manifest_tells_changed_files_from_unchanged_ones() {
    let folder = stored("0.2.0");
    let chart = "out/figures/undefended.tex";
    folder.write(chart, folder.read(chart) + "% mine");
    folder.tabiya("clean").says(&format!(
        "note: {chart} may hold changes of yours, so it was not removed\n"
    ));
    assert_eq!(folder.files("out"), [chart]);
}

#[test]
fn a_stored_language_is_read_whole() {
    let words = released("0.2.0/templates/languages/de.toml");
    let folder = Folder::with(&[("templates/languages/mine.toml", &words)]);
    let context = folder.tabiya("context --set language=mine").ok();
    let [mut stored, mut read] = [BTreeMap::new(), BTreeMap::new()];
    let context: Value = context.parse().unwrap();
    add_values(String::new(), &context["words"], &mut read);
    add_values(String::new(), &toml::from_str(&words).unwrap(), &mut stored);
    read.retain(|path, _| stored.contains_key(path));
    assert_eq!(read, stored);
}

#[test]
fn unedited_templates_of_any_release_give_way() {
    let output = |folder: &Folder| {
        let settings = "--set engine=auto --set theme=print --set positions=0";
        folder
            .tabiya(&format!("generate --out new {settings}"))
            .quiet();
        folder.read("new/.tabiya-manifest")
    };
    for version in ["0.1.0", "0.2.0", "0.3.0"] {
        let folder = stored(version);
        let built_in = output(&Folder::with(&[(
            "tabiya.toml",
            &folder.read("tabiya.toml"),
        )]));
        let templates = folder.files("templates");
        for file in &templates {
            folder.write(file, folder.read(file).replace('\n', "\r\n"));
        }
        assert_eq!(output(&folder), built_in, "{version}");
        assert_eq!(folder.files("templates"), templates);
    }
}

#[test]
fn a_folder_with_its_originals_keeps_every_file_and_every_edit() {
    let folder = stored("0.3.0");
    let edited = "templates/sections/introduction.tex.tera";
    folder.write(edited, format!("{}{EDIT}\n", folder.read(edited)));
    let contents = |files: &[String]| Vec::from_iter(files.iter().map(|file| folder.bytes(file)));
    let files = folder.files("templates");
    let before = contents(&files);
    let settings = "--set sections=introduction,catalogue --set catalogue=guide --set positions=0";
    let run = folder.tabiya(&format!("pdf {settings}"));
    assert_contains(
        &run.stderr,
        &[&format!("newer originals\nnote: {edited}\nhelp")],
    );
    run.ok();
    assert_contains(&folder.read(TEX), &[EDIT]);
    assert_says(
        &folder.stream(PDF),
        &["Twin: SP 959, RKRNNQBB must be free:"],
    );
    let standings = [
        "guide.tex.tera unedited copy from 0.3.0, no longer used",
        "introduction.tex.tera edited, and the original has changed since",
    ];
    assert_contains(&squeezed(&folder.tabiya("templates").quiet()), &standings);
    folder.tabiya("clean").quiet();
    assert_eq!(folder.files("out"), [""; 0]);
    assert!(contents(&files) == before);
}

#[test]
fn edited_themes_and_sections_still_apply() {
    let folder = stored("0.2.0");
    let [sections, themes] = ["templates/sections", "templates/themes"].map(|f| folder.files(f));
    for file in sections.iter().chain(&themes) {
        folder.write(file, format!("{}{EDIT}\n", folder.read(file)));
    }
    let note = "note: these are the first 84 of 17697 plies; --rows 1- gives them all\n";
    folder.tabiya("pdf --set positions=0,518").says(note);
    assert_eq!(complaints(&folder), [""; 0]);
    assert_eq!(folder.read(TEX).matches(EDIT).count(), sections.len() + 1);
    let expected = ["829 518 RNBQKBNR", "40 189 199 204 197 201 208"];
    assert_contains(&folder.stream(PDF), &expected);
    for theme in ["modern", "print"] {
        let settings = format!("--set theme={theme} --set sections=constraints");
        folder.tabiya(&format!("generate {settings}")).quiet();
        assert_eq!(folder.read(TEX).matches(EDIT).count(), 2);
        folder.tex("pdflatex", TEX).ok();
    }
}

#[test]
fn an_edited_layout_or_booklet_takes_todays_sections() {
    let layout = ["layout/document", "layout/page", "components"];
    for names in [&layout[..], &["fischer-random-chess"]] {
        let folder = Folder::new();
        for name in names {
            let file = format!("templates/{name}.tex.tera");
            let original = released(&format!("0.2.0/{file}"));
            folder.write(&file, original + "<! an edit !>");
        }
        let sections = "cover,playing,appendix,catalogue,index,references";
        folder
            .tabiya(&format!(
                "pdf --set positions=518 --set sections={sections}"
            ))
            .quiet();
        let expected = ["1 Playing a Game", "A Starting", "829 518 RNBQKBNR"];
        assert_contains(&folder.stream(PDF), &expected);
    }
}

#[test]
fn an_edited_template_that_needs_a_part_that_is_gone_is_told_its_line() {
    let name = "templates/tables/fragment.tex.tera";
    let edited = format!("{EDIT}\n{}", released(&format!("0.1.0/{name}")));
    let line = 1 + edited
        .lines()
        .position(|line| line.contains("tables/parts/"))
        .unwrap();
    Folder::with(&[(name, &edited)])
        .tabiya("table derivation")
        .fails(
            1,
            &[
                "Unknown template `tables/parts/",
                &format!("--> {name}:{line}:"),
                "CHANGELOG.md",
            ],
        );
    assert_contains(&project_file("CHANGELOG.md"), &["`tables/parts/`"]);
}

#[test]
fn edited_parts_of_the_book_and_the_sheets_go_with_the_others() {
    let halves = [
        [
            "documents/games",
            "documents/games/layout",
            "documents/sheets",
        ],
        [
            "documents/games/start",
            "scores/moves",
            "documents/sheets/sheet",
        ],
    ];
    for names in halves {
        let folder = club();
        for name in names {
            let file = format!("templates/{name}.tex.tera");
            folder.write(&file, released(&format!("0.2.0/{file}")) + "<! an edit !>");
        }
        for (document, expected) in [
            ("games", "5. O-O-O O-O-O 1–0"),
            ("sheets --set positions=0", "White wins: 1"),
        ] {
            folder
                .tabiya(&format!("pdf --set pgn=club.pgn --set document={document}"))
                .ok();
            assert_says(
                &folder.stream(&format!("out/{}.pdf", words(document)[0])),
                &[expected],
            );
        }
    }
}
