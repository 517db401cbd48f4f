//! What worked with a released tabiya goes on working.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::support::*;

/// LaTeX that does nothing, wherever it stands.
const EDIT: &str = r"\iffalse an edit\fi";

fn released(name: &str) -> String {
    project_file(&format!("tests/fixtures/released/{name}"))
}

/// A folder with all that was stored with a release.
fn stored(version: &str) -> Folder {
    let folder = Folder::new();
    folder.copy(&format!("tests/fixtures/released/{version}"));
    folder
}

/// Files each plain value within `value` under its path, such as `.positions[].sp`.
fn add_values(path: String, value: &Value, values: &mut BTreeMap<String, Vec<Value>>) {
    match value {
        Value::Array(items) if !items.is_empty() => {
            for item in items {
                add_values(format!("{path}[]"), item, values);
            }
        }
        Value::Object(fields) if !fields.is_empty() => {
            for (key, field) in fields {
                add_values(format!("{path}.{key}"), field, values);
            }
        }
        _ => values.entry(path).or_default().push(value.clone()),
    }
}

#[test]
fn the_settings_of_every_release_are_read() {
    for version in ["0.1.0", "0.2.0", "0.3.0"] {
        let settings = released(&format!("{version}/tabiya.toml"));
        let folder = Folder::with(&[("tabiya.toml", &settings.replace("\"letter\"", "\"a5\""))]);
        let config = &folder.json("context --set sections=total")["config"];
        assert_eq!(
            [&config["paper"], &config["theme"]],
            ["a5", "classic"],
            "{version}"
        );
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn every_name_is_still_there() {
    let folder = Folder::with(&[("tabiya.toml", "sections = 'catalogue'\npositions = 0")]);
    folder.write("games.pgn", "[Result \"1-0\"]\n\n1. e4 1-0\n");
    let context = folder.json("context --set seed=x --set rounds=1 --set pgn=games.pgn");
    let mut values = BTreeMap::new();
    add_values(String::new(), &context, &mut values);
    for line in released("names.txt").lines() {
        let (kind, mut names) = match words(line)[..] {
            ["command", command, ref flags @ ..] => (command, flags.to_vec()),
            ["fields", variable, ref fields @ ..] => (variable, fields.to_vec()),
            [kind, ref names @ ..] => (kind, names.to_vec()),
            [] => unreachable!("no line is empty"),
        };
        let offered = match kind {
            _ if line.starts_with("command") => folder.tabiya(&format!("{kind} --help")).quiet(),
            _ if line.starts_with("fields") => {
                let paths = values
                    .keys()
                    .filter_map(|it| it.strip_prefix(&format!(".{kind}.")));
                Vec::from_iter(paths).join(" ").replace(['.', '['], " ")
            }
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
#[cfg_attr(windows, ignore = "needs TeX")]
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
#[cfg_attr(windows, ignore = "needs TeX")]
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
#[cfg_attr(windows, ignore = "needs TeX")]
fn an_edited_theme_cover_and_catalogue_still_apply() {
    let folder = stored("0.3.0");
    let names = [
        "themes/print",
        "sections/cover",
        "sections/catalogue",
        "sections/catalogue/entry",
    ];
    for file in names.map(|name| format!("templates/{name}.tex.tera")) {
        folder.write(&file, folder.read(&file) + "<! an edit !>");
    }
    folder.write("club.pgn", CLUB);
    let settings = "--set theme=print --set sections=cover,catalogue --set catalogue=guide";
    folder
        .tabiya(&format!(
            "pdf {settings} --set positions=0 --set pgn=club.pgn"
        ))
        .quiet();
    assert_eq!(complaints(&folder), [""; 0]);
    let expected = [
        "Unique Starting Positions",
        "Twin: SP 959, RKRNNQBB",
        "Games: 3",
    ];
    assert_says(&folder.stream(PDF), &expected);
    let edited = folder.tabiya("templates").quiet();
    assert_eq!(edited.matches("  edited").count(), names.len());
}

#[test]
fn a_copy_that_includes_a_part_that_is_gone_is_named_and_the_changelog_has_the_step() {
    let (folder, file) = (stored("0.3.0"), "templates/sections/statistics.tex.tera");
    folder.write(file, folder.read(file) + EDIT);
    let expected = [
        "error: Unknown template `layout/citations.tex.tera`",
        &format!("--> {file}:65:"),
        "help: it was a part of an earlier release; `tabiya templates --diff`",
    ];
    folder
        .tabiya("generate --set sections=statistics")
        .fails(1, &expected);
    assert_contains(&project_file("CHANGELOG.md"), &["`sections/statistics`"]);
    folder.tabiya("templates sections/statistics --force").ok();
    folder.tabiya("generate --set sections=statistics").quiet();
    assert_contains(&folder.read(&format!("{file}.bak")), &[EDIT]);
}

#[test]
fn an_edited_part_that_is_gone_is_not_passed_over_in_silence() {
    let (folder, file) = (stored("0.3.0"), "templates/layout/parts.tex.tera");
    folder.write(file, folder.read(file) + EDIT);
    let said = folder.tabiya("generate --set sections=total").stderr;
    let expected =
        format!("warning: {file} has no effect\nhelp: it was a part of an earlier release");
    assert_contains(&said, &[&expected]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn an_edited_layout_of_events_still_serves_sheets_and_cards() {
    let (folder, file) = (stored("0.3.0"), "templates/layout/event.tex.tera");
    folder.write(file, folder.read(file).replace("config.event", "'Mine'"));
    for document in ["sheets", "cards"] {
        let build = format!("pdf --set document={document} --set positions=1");
        folder.tabiya(&build).ok();
        assert_says(&folder.stream(&format!("out/{document}.pdf")), &["Mine"]);
    }
}

#[test]
fn a_component_with_its_released_arguments_still_replaces_the_built_in_one() {
    let mine = "<% component pgn_text(game) %>Mine: <@ game.result @><% endcomponent %>";
    let folder = Folder::with(&[("templates/mine.tex.tera", mine)]);
    folder.tabiya("generate --set sections=playing").quiet();
    assert_contains(&folder.read(TEX), &["Mine: "]);
}
