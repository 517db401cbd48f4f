//! The docs: their examples work, and their reference tables match the program.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::*;

fn pages() -> Vec<String> {
    let docs = std::fs::read_dir(repository("docs")).unwrap();
    let names = docs.map(|entry| format!("docs/{}", entry.unwrap().file_name().display()));
    let names = names.filter(|name| name.ends_with(".md"));
    names.chain(["README.md".into()]).collect()
}

/// What lies between this heading and the next.
#[track_caller]
fn section(name: &str, heading: &str) -> String {
    let text = project_file(name);
    let (_, rest) = text.split_once(&format!("# {heading}\n")).expect(heading);
    rest.split("\n##").next().unwrap().to_owned()
}

fn in_backticks(text: &str) -> Vec<String> {
    text.split('`').skip(1).step_by(2).map(Into::into).collect()
}

/// The names in each cell of each row of the tables in `text`.
fn table_rows(text: &str) -> Vec<Vec<Vec<String>>> {
    let rows = text.lines().filter(|line| line.starts_with("| `"));
    rows.map(|row| row.split('|').skip(1).map(in_backticks).collect())
        .collect()
}

fn first_column(text: &str) -> BTreeSet<String> {
    let rows = table_rows(text).into_iter();
    rows.flat_map(|row| row[0].clone()).collect()
}

fn followed(name: &str, heading: &str) -> Folder {
    let folder = Folder::new();
    follow(&folder, &section(name, heading));
    folder
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_commands_of_the_readme_run() {
    let (folder, readme) = (Folder::new(), project_file("README.md"));
    folder.write("examples/games.pgn", project_file("examples/games.pgn"));
    let rows = readme.lines().filter(|line| line.starts_with('|'));
    let mut commands = Vec::from_iter(rows.flat_map(in_backticks));
    commands.retain(|code| code.starts_with("tabiya "));
    let printed = String::from_iter(commands.iter().map(|line| folder.shell(line).ok()));
    assert_contains(&printed, &["| Engine B | Engine C |"]);
    assert_contains(&folder.read("out/armies.tex"), &["Armies by worth"]);
    assert_contains(&folder.tool("pdfinfo", &[PDF]), &["(A4)"]);
    assert_contains(&folder.stream("out/games.pdf"), &["Engine A"]);
    assert_contains(&folder.stream("out/sheets.pdf"), &["Round 5"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_tutorial_leads_to_a_booklet_and_a_paper() {
    const COPY: &str = "templates/sections/conclusion.tex.tera";
    let (folder, tutorial) = (Folder::new(), project_file("docs/tutorial.md"));
    let (before, rest) = tutorial.split_once("```text\n").unwrap();
    let (quoted, rest) = rest.split_once("```").unwrap();
    let (sentence, after) = rest
        .split_once("```latex\n")
        .unwrap()
        .1
        .split_once("```")
        .unwrap();
    // One whole booklet is enough, so the earlier steps write only their sources.
    follow(&folder, &before.replace("tabiya pdf", "tabiya generate"));
    assert_contains(&folder.read(COPY), &[quoted]);
    let opening = quoted.lines().next().unwrap();
    let edited = folder
        .read(COPY)
        .replace(opening, &format!("{opening}\n{sentence}"));
    folder.write(COPY, edited);
    follow(&folder, after);
    let expected = ["Chess960 for Our Club", "Our club begins with SP"];
    assert_says(&folder.stream(PDF), &expected);
    let expected = ["Table 1 counts", "Undefended pawns", "Starts"];
    assert_says(&folder.stream("paper.pdf"), &expected);
}

/// cmd.exe does not know them, so only LaTeX, which needs them elsewhere, may have them.
#[test]
fn no_example_has_single_quotes() {
    let folder = Folder::new();
    let help = |command| folder.tabiya(&format!("{command} --help")).quiet();
    let texts = pages().into_iter().map(|page| project_file(&page));
    for text in texts.chain(commands(&folder).into_iter().map(help)) {
        let lines = text.lines().map(|line| line.trim_start().to_owned());
        for code in lines.chain(in_backticks(&text.replace("```", ""))) {
            let is_command = ["tabiya ", "make ", "--"]
                .iter()
                .any(|it| code.starts_with(it));
            let is_quoted = code.contains(" '") || code.contains("='");
            assert!(!is_command || !is_quoted || code.contains('$'), "{code}");
        }
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_examples_of_commands_run() {
    let folder = Folder::new();
    follow(&folder, &project_file("docs/commands.md"));
    assert!(folder.bytes("ending.png").starts_with(b"\x89PNG"));
}

#[test]
fn the_examples_of_tables_run() {
    let folder = Folder::new();
    follow(&folder, &project_file("docs/tables.md"));
    assert_contains(&folder.read("best.md"), &["Eval (pawns)", "-0.05"]);
    assert_contains(&folder.read("b380577.txt"), &["\n45 208\n"]);
    assert_contains(&folder.read("game.pgn"), &["[SP \"0\"]"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_embedding_examples_make_one_paper() {
    let folder = Folder::new();
    let body = follow(&folder, &project_file("docs/embedding.md"));
    let source = document("{article}", r"\usepackage{xcolor}", &body);
    folder.compile("pdflatex", "paper", &source);
    let expected = ["Table 1 lists", "Men Ways light-squared bishop 4"];
    assert_contains(&folder.stream("paper.pdf"), &expected);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_document_of_ones_own_is_one_template() {
    let text = followed("docs/templates.md", "A document").stream("out/poster.pdf");
    assert_contains(&text, &["Tonight", "PPPPPPPP/BBQNNRKR w"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_settings_example_is_a_handout() {
    let text = followed("docs/settings.md", "Settings").stream(PDF);
    assert_contains(&text, &["Lex 829 SP 518", "SP 959"]);
}

#[test]
fn the_way_to_start_copies_one_template() {
    let folder = followed("docs/templates.md", "Editing a template");
    let copies =
        ["templates/.originals", "templates"].map(|it| format!("{it}/sections/cover.tex.tera"));
    assert_eq!(folder.files("."), copies);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_example_of_a_theme_is_green() {
    let folder = followed("docs/templates.md", "A theme");
    let pixels = folder.pixels(PDF, 100).concat();
    let has = |colour: [u8; 3]| pixels.chunks(3).any(|pixel| pixel == colour);
    assert!(has([0xA9, 0xCF, 0x9B]), "the new squares are missing");
    assert!(!has([0xDD, 0xCD, 0xB0]), "the old squares remain");
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_example_of_a_section_lists_the_rounds() {
    let text = followed("docs/templates.md", "A section").stream(PDF);
    let expected = ["Chess960 Night", "Rook & Pawn", "Round 3: SP 959"];
    assert_contains(&text, &expected);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_example_of_a_table_changes_font_and_headings() {
    let folder = followed("docs/templates.md", "One table");
    assert_contains(&folder.stream("steps.pdf"), &["STEP WAYS PRODUCT"]);
    assert_contains(&folder.tool("pdffonts", &["steps.pdf"]), &["LMSans"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_example_of_an_entry_prints_evaluations() {
    let text = followed("docs/templates.md", "An entry").stream(PDF);
    assert_says(&text, &["SP 0 0.30", "SP 959 −0.05", "loose: e2"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_documented_macros_are_defined() {
    let names = first_column(&section("docs/template-reference.md", "Macros"));
    let names = Vec::from_iter(names.iter().map(|it| it.replace(r"\begin{", "\\")));
    let names = names
        .iter()
        .map(|it| it.split(['{', '}', '[']).next().unwrap());
    let ask = |name| format!("\\ifdefined{name}\\else\\errmessage{{\\string{name}}}\\fi\n");
    let section = String::from_iter(names.map(ask)) + "All there.";
    let folder = Folder::with(&[("templates/sections/mine.tex.tera", &section)]);
    folder.tabiya("pdf --set sections=mine").quiet();
    assert_contains(&section, &[r"\partialrank"]);
}

#[test]
fn the_examples_of_tera_render() {
    let examples = follow(&Folder::new(), &section("docs/templates.md", "Enough Tera"));
    let folder = Folder::with(&[("templates/sections/mine.tex.tera", &examples)]);
    folder.tabiya("generate --set sections=mine").quiet();
    let expected = [
        "SP~0 leaves e2 undefended",
        "with 18,882 first moves",
        "SP~897.",
    ];
    assert_contains(&squeezed(&folder.read(TEX)), &expected);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_examples_of_pages_run() {
    let book = followed("docs/pages.md", "Paper, margins and print shops");
    assert_contains(&book.tool("pdfinfo", &[PDF]), &["450 x 666"]);
    let text = followed("docs/pages.md", "The catalogue's columns").stream(PDF);
    assert_contains(&text, &["0.25 Both bishops in the corner"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_event_examples_run() {
    let text = project_file("docs/events.md");
    let folder = Folder::new();
    // The tests of events compile such documents, so their sources will do here.
    follow(&folder, &text.replace("tabiya pdf", "tabiya generate"));
    assert_contains(&folder.read("rounds.pgn"), &["[Round \"3.8\"]"]);
    follow(
        &folder,
        &project_file("docs/languages.md").replace("tabiya pdf", "tabiya generate"),
    );
    assert_contains(&folder.read("out/cards.tex"), &["Tisch"]);
    let restyled = followed("docs/events.md", "Restyling").stream("out/sheets.pdf");
    assert!(restyled.ends_with("without engines.") && !restyled.contains("SP 534"));
}

/// Adds the path of every field within `value`, such as `derivation.steps[].ways`.
fn add_fields(path: &str, value: &Value, fields: &mut BTreeSet<String>) {
    for item in value.as_array().into_iter().flatten() {
        add_fields(&format!("{path}[]"), item, fields);
    }
    for (key, field) in value.as_object().into_iter().flatten() {
        let path = format!("{path}.{key}");
        add_fields(&path, field, fields);
        fields.insert(path);
    }
}

fn documented_fields(heading: &str) -> BTreeSet<String> {
    let mut fields = BTreeSet::new();
    for row in table_rows(&section("docs/template-reference.md", heading)) {
        for variable in &row[0] {
            fields.insert(format!(".{}", variable.trim_end_matches("[]")));
            fields.extend(row[1].iter().map(|field| format!(".{variable}.{field}")));
        }
    }
    fields
}

#[test]
fn the_reference_matches_the_context() {
    let folder = Folder::with(&[("games.pgn", "[Result \"1-0\"]\n\n1. e4 1-0\n")]);
    let mut context = folder.json("context --set seed=x --set rounds=1 --set pgn=games.pgn");
    // The manual says elsewhere what these hold, or that they are like others.
    for path in [
        "/words",
        "/book/groups",
        "/book/players",
        "/results/0/openings",
        "/statistics/on_file",
        "/a278832/landmarks",
    ] {
        *context.pointer_mut(path).unwrap() = Value::Null;
    }
    for work in context["references"].as_array_mut().unwrap() {
        work["translations"] = Value::Null;
    }
    let position = Vec::from_iter(context["ordinary"].as_object().unwrap().keys().cloned());
    context["positions"] = Value::from(vec![context["positions"][0].take()]);
    for path in ["/positions/0", "/example"] {
        let fields = context.pointer_mut(path).unwrap().as_object_mut().unwrap();
        assert!(fields.contains_key("castling"));
        fields.retain(|name, _| !position.contains(name));
    }
    let mut fields = BTreeSet::new();
    add_fields("", &context, &mut fields);
    let documented = &documented_fields("Variables") | &documented_fields("A position");
    assert_eq!(&fields ^ &documented, BTreeSet::new());

    for heading in ["Blocks", "Components", "Functions", "Filters"] {
        let names = context["tabiya"][heading.to_lowercase()].clone();
        assert_eq!(
            first_column(&section("docs/template-reference.md", heading)),
            serde_json::from_value(names).unwrap()
        );
    }
}

#[test]
fn the_reference_matches_what_a_table_is_told() {
    let template = "<% for key, _ in fragment %>.fragment.<@ key | safe @> <% endfor %>\
        <% for key, _ in fragment.columns[0] %>.fragment.columns[].<@ key | safe @> <% endfor %>";
    let folder = Folder::with(&[("templates/tables/derivation.tex.tera", template)]);
    let printed = folder.tabiya("table derivation").quiet();
    let fields = printed.lines().last().unwrap().split_whitespace();
    let fields = fields.chain([".fragment"]).map(Into::into).collect();
    assert_eq!(documented_fields("A table"), fields);
}

#[test]
fn every_setting_table_command_and_target_is_listed() {
    let folder = Folder::new();
    let refusal = folder.tabiya("context --set nothing=1").stderr;
    let (_, keys) = refusal.split_once("choose from: ").unwrap();
    let keys = keys.lines().next().unwrap().split(", ").map(Into::into);
    assert_eq!(
        first_column(&project_file("docs/settings.md")),
        keys.collect()
    );

    let tables = table_rows(&section("docs/tables.md", "Their columns"));
    let listed: Vec<_> = tables.iter().filter(|row| !row[1].is_empty()).collect();
    let listing = folder.tabiya("table").quiet();
    for entry in squeezed(&listing.replace("\n ", " ").replace('\n', "|")).split_terminator('|') {
        let name = entry.split(' ').next().unwrap();
        let row = listed.iter().find(|row| row[0] == [name]).expect(name);
        let columns = entry.split_once("columns: ").unwrap().1;
        let columns = columns.replace(" on request:", ",");
        let columns = columns.trim_end_matches(" and those of positions");
        assert_eq!(row[1..].concat().join(", "), columns);
    }

    let manual = project_file("docs/commands.md");
    for command in commands(&folder) {
        assert_contains(&manual, &[&format!("| `tabiya {command}")]);
    }
    let makefile = project_file("Makefile");
    let targets = makefile.lines().filter(|line| line.contains(" ## "));
    assert_eq!(
        first_column(&section("docs/commands.md", "Make targets")),
        targets
            .map(|line| format!("make {}", line.split(':').next().unwrap()))
            .collect()
    );
}

fn commands(folder: &Folder) -> Vec<String> {
    let help = folder.tabiya("--help").quiet();
    let (_, list) = help.split_once("Commands:\n").unwrap();
    let names = list.lines().map(|line| line.split(' ').nth(2).unwrap());
    let names = names.take_while(|&name| name != "help");
    names
        .filter(|name| !name.is_empty())
        .map(Into::into)
        .collect()
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn every_command_has_an_example_and_completes() {
    let folder = Folder::new();
    let commands = commands(&folder);
    assert!(commands.contains(&"pdf".into()));
    folder.write("script", folder.tabiya("completions bash").quiet());
    let complete = r#". ./script; COMP_WORDS=(tabiya ""); COMP_CWORD=1; _tabiya tabiya "" tabiya
        echo " ${COMPREPLY[*]} ""#;
    let offered = folder.tool("bash", &["-c", complete]);
    for command in commands {
        let help = folder.tabiya(&format!("{command} --help")).quiet();
        assert_contains(&help, &["Example", &format!("\n  tabiya {command}")]);
        assert_contains(&offered, &[&format!(" {command} ")]);
    }
}

#[test]
fn a_setting_that_is_typed_as_an_option_gets_the_remedy() {
    let folder = Folder::new();
    for slip in [
        "pdf --theme print",
        "generate theme=print",
        "pdf --theme=print",
    ] {
        folder.tabiya(slip).fails(2, &["write --set theme=VALUE"]);
    }
    assert!(
        !folder
            .tabiya("clean --theme print")
            .stderr
            .contains("--set")
    );
}

#[test]
fn every_link_leads_somewhere() {
    let anchor = |line: &str| -> String {
        let words = line.trim_start_matches('#').trim().to_lowercase();
        let words = words.replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    for name in pages() {
        let text = project_file(&name);
        let links = text.split("](").skip(1);
        let links = links.map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = match file {
                "" => repository(&name),
                _ => repository(&name).parent().unwrap().join(file),
            };
            assert!(target.exists(), "{name}: {link}");
            if !heading.is_empty() {
                let there = std::fs::read_to_string(target).unwrap();
                let mut headings = there.lines().filter(|line| line.starts_with('#'));
                assert!(headings.any(|h| anchor(h) == heading), "{name}: {link}");
            }
        }
    }
}
