//! What users edit, and the machinery that they need not see.

use std::collections::BTreeSet;

use crate::support::*;

/// The lines of `tabiya templates --all` above the parts, each as a name and what follows it.
fn editable() -> Vec<(String, String)> {
    let listing = Folder::new().tabiya("templates --all").quiet();
    let (editable, parts) = listing.split_once("\n\n").unwrap();
    assert!(parts.lines().skip(1).all(|line| line.starts_with("parts/")));
    let row = |line: &str| {
        let (name, rest) = line.split_once(' ').unwrap();
        (name.to_owned(), squeezed(rest))
    };
    editable.lines().map(row).collect()
}

#[test]
fn a_template_that_users_edit_names_no_part_and_says_what_it_is_for() {
    let editable = editable();
    let names = BTreeSet::from_iter(editable.iter().map(|(name, _)| &**name));
    let mut named = 0;
    for (name, rest) in &editable {
        let purpose = rest.strip_prefix("built in ").expect(name);
        assert!((7..100).contains(&purpose.len()), "{name}: {purpose}");
        let source = project_file(&format!("templates/{name}"));
        let strings = source.split(['"', '\'']);
        for other in strings.filter(|it| it.ends_with(".tera") && it.contains('/')) {
            assert!(names.contains(other), "{name} names {other}");
            named += 1;
        }
    }
    assert!(named > 50);
}

#[test]
fn the_manual_promises_the_templates_that_users_edit_and_no_part() {
    let manual = project_file("docs/template-reference.md");
    let (_, table) = manual.split_once("| Template | ").unwrap();
    let rows = table.lines().take_while(|line| !line.is_empty());
    let first_cells = rows.filter_map(|row| row.split('|').nth(1));
    let promised = first_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2));
    let promised = Vec::from_iter(promised);
    let matches = |pattern: &str, name: &str| match pattern.split_once("NAME") {
        Some((before, after)) => name.starts_with(before) && name.ends_with(after),
        None => name == pattern,
    };
    let editable = editable();
    for (name, _) in &editable {
        assert!(promised.iter().any(|it| matches(it, name)), "{name}");
    }
    for pattern in promised {
        assert!(
            editable.iter().any(|it| matches(pattern, &it.0)),
            "{pattern}"
        );
    }
}

#[test]
fn init_writes_those_templates_in_the_language_of_the_project() {
    let folder = Folder::with(&[("french/tabiya.toml", "language = 'fr'")]);
    folder.tabiya("init english").quiet();
    folder.tabiya("init german --language de").quiet();
    folder.tabiya("init french --force").ok();
    let is_neutral = |(name, _): &&(String, _)| !name.starts_with("languages/");
    let count = editable().iter().filter(is_neutral).count() + 1;
    assert!(2 * count <= 162);
    for (project, language, section) in [
        ("english", "en", "sections"),
        ("german", "de", "languages/de/sections"),
        ("french", "fr", "languages/fr/sections"),
    ] {
        let templates = format!("{project}/templates");
        let files = folder.files(&templates);
        assert_eq!(files.len(), 2 * count, "{project}");
        assert!(files.contains(&format!("{templates}/languages/{language}.toml")));
        let file = format!("{templates}/{section}/total.tex.tera");
        folder.write(&file, folder.read(&file) + "My edit.");
        let places = format!("--config {project}/tabiya.toml --templates {templates}");
        let generate = format!("generate {places} --set sections=total");
        folder.tabiya(&generate).quiet();
        assert_contains(&folder.read(TEX), &["My edit."]);
    }
    let unknown = folder.tabiya("init other --language dk");
    unknown.fails(2, &["unknown language `dk`", "de, en, es, fr"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_preamble_is_short_and_compiles_with_the_package_alone() {
    let folder = Folder::with(&[("tabiya.toml", "sections = 'derivation, statistics'")]);
    for settings in [
        "theme=classic --set language=de --set paper=a4",
        "theme=print",
        "theme=modern",
    ] {
        folder.tabiya(&format!("generate --set {settings}")).quiet();
        let source = folder.read(TEX);
        let (preamble, body) = source.split_once(r"\begin{document}").unwrap();
        assert!(preamble.lines().count() < 100, "{settings}");
        assert!(preamble.contains(r"\usepackage{xskak}") && !preamble.contains("ExplSyntax"));
        // The commands of the charts are in the package.
        assert!(body.contains(r"\plot{") && !body.contains(r"\def\plot"));
    }
    let upload = Folder::with(&[("tabiya.sty", &folder.read("out/tabiya.sty"))]);
    upload.compile("pdflatex", "main", &folder.read(TEX));
    assert_says(&upload.stream("main.pdf"), &["Where the Pieces Stand"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_paper_gets_nothing_of_the_option_document() {
    let folder = Folder::generated();
    let preamble = r"\usepackage{tabiya}
        \edef\found{\ifdefined\headingfont\else No headings. \fi\IfPackageLoadedTF{caption}{}{No captions.}}";
    folder.compile(
        "pdflatex",
        "paper",
        &document("{article}", preamble, r"\found"),
    );
    assert_says(
        &folder.stream("paper.pdf"),
        &["No headings.", "No captions."],
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_block_packages_may_load_the_package_without_its_option() {
    let packages = r"<% extends 'builtin/fischer-random-chess.tex.tera' %><% block packages %>
        \usepackage[LSBC3,LSBC4,T1]{fontenc}\usepackage{lmodern}
        \usepackage[margin=<@ page.margin @>mm, includehead, headheight=15pt, headsep=16pt, footskip=20pt]{geometry}
        \usepackage{iftex, amsmath, array, booktabs, caption, fancyhdr, placeins, titlesec, titletoc}
        \usepackage[table,dvipsnames]{xcolor}\usepackage{xskak}\usepackage{tabiya}
        \usepackage[expansion=false]{microtype}
        <% endblock %>";
    let settings = ("tabiya.toml", "sections = 'castling, statistics'");
    let booklet = ("templates/fischer-random-chess.tex.tera", packages);
    let [own, built_in] = [&[settings, booklet][..], &[settings]].map(|files| {
        let folder = Folder::with(files);
        folder.tabiya("pdf").quiet();
        folder.pixels(PDF, 50)
    });
    assert!(own == built_in);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_document_without_the_layout_brings_the_commands_of_its_charts() {
    let folder = article("", "<@ render(template='figures/undefended.tex.tera') @>");
    folder.tabiya("pdf").quiet();
    assert_says(&folder.stream(NOTE), &["452"]);
}

#[test]
fn a_table_is_rendered_for_each_float_unless_its_body_is_its_own() {
    let rows = "<% for row in fragment.rows %>Row <@ row[0] @>;<% endfor %>";
    let with_caption = format!("<@ <table_caption fragment /> @>{rows}");
    for (body, is_own) in [
        ("<@ super() @>", false),
        ("<@ <mine fragment /> @>", false),
        (rows, true),
        (&with_caption, true),
    ] {
        let template =
            format!("<% extends 'tables/fragment.tex.tera' %><% block body %>{body}<% endblock %>");
        let mine = "<% component mine(fragment) %><@ <table_body fragment /> @><% endcomponent %>";
        let folder = Folder::with(&[
            ("templates/tables/positions.tex.tera", &template),
            ("templates/mine.tex.tera", mine),
        ]);
        let command =
            "table positions --limit 104 --columns lex,sp,back_rank,twin,diagram --caption C";
        let latex = folder.tabiya(command).ok();
        let row = if is_own { "Row " } else { r"\tabiyarank" };
        assert_eq!(latex.matches(row).count(), 104, "{body}");
        assert_eq!(
            latex.matches(r"\begin{table}").count() > 1,
            !is_own,
            "{body}"
        );
    }
}
