//! The booklet in other languages.

use std::collections::BTreeSet;

use crate::support::*;

/// What each paragraph has that is not prose: its tags, labels, references and digits. A string
/// with a space in it is a caption or a title.
fn values(template: &str) -> Vec<BTreeSet<String>> {
    let paragraph = |text: &str| {
        let (mut found, mut prose) = (BTreeSet::new(), String::new());
        let mut rest = text;
        while let Some(at) = ["<@", "<%"].iter().filter_map(|it| rest.find(it)).min() {
            let close = format!("{}>", &rest[at + 1..at + 2]);
            let (tag, after) = rest[at..].split_once(&close).unwrap();
            let is_code = |(nth, part): &(usize, &str)| nth % 2 == 0 || !part.contains(' ');
            let code = tag.split('"').enumerate().filter(is_code);
            found.insert(squeezed(&String::from_iter(code.map(|(_, part)| part))));
            (prose, rest) = (prose + &rest[..at] + " ", after);
        }
        prose += rest;
        let keys = [r"\ref{", r"\label{"].map(|command| prose.split(command).skip(1));
        found.extend((keys.into_iter().flatten()).map(|it| it.split('}').next().unwrap().into()));
        let numbers = prose.split(|c: char| !c.is_ascii_digit());
        found.extend(numbers.map(String::from));
        found
    };
    template.split("\n\n").map(paragraph).collect()
}

#[test]
fn a_translation_uses_the_values_of_its_original() {
    let folder = Folder::new();
    let mut sections = folder.json("context")["config"]["sections"].clone();
    let sections = sections.as_array_mut().unwrap().iter();
    let without_prose = "cover contents appendix references";
    let mut sections = Vec::from_iter(sections.map(|name| name.as_str().unwrap()));
    sections.retain(|name| !without_prose.contains(name) && !["a380577", "a278832"].contains(name));
    assert!(sections.contains(&"playing"));
    for section in sections {
        let english = project_file(&format!("templates/sections/{section}.tex.tera"));
        for language in ["de", "fr", "es"] {
            let name = format!("templates/languages/{language}/sections/{section}.tex.tera");
            let translation = project_file(&name);
            assert_eq!(values(&translation), values(&english), "{name}");
            assert_contains(&translation, &["translated by a language model"]);
        }
    }
}

#[test]
fn another_value_or_a_typed_number_is_noticed() {
    let english = project_file("templates/sections/total.tex.tera");
    for (from, to) in [
        ("king.b", "king.c"),
        ("<@ derivation.total - 1 @>", "959"),
        ("name=\"derivation\"", "name=\"statistics\""),
        ("sec:numbering", "sec:nummern"),
    ] {
        assert_ne!(values(&english.replace(from, to)), values(&english));
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_german_booklet_is_german_but_for_the_sequences() {
    let asks = "<% extends 'builtin/sections/NAME.tex.tera' %><% block heading %><@ super() @>\
        \\typeout{NAME is hyphenated as \\languagename}<% endblock %>";
    let folder = Folder::with(&[("tabiya.toml", "language = 'de'\npositions = 518")]);
    for name in ["statistics", "a380577", "colophon"] {
        let file = format!("templates/sections/{name}.tex.tera");
        folder.write(&file, asks.replace("NAME", name));
    }
    folder.tabiya("pdf").quiet();
    assert_eq!(complaints(&folder), [""; 0]);
    let expected = [
        "Die Anfangsstellungen im Fischer-Random-Schach",
        "Inhaltsverzeichnis",
        "Tabelle 1",
        "weißfeldriger Läufer 4 4",
        "genau eine Aufstellung",
        "829 518 TSLDKLST",
        "Anhang A führt",
        "ungedeckte Bauern 360 452 144 4 Abbildung 6",
        "8 224 968",
        "Table 3 The compositions worth 5 and 97. n P B N R Q Army",
        "ply 17,697",
        "Meijer und Richard Pijl, Folge A157851",
        "Antwort auf „Shortest",
        "am 14. November 2023",
    ];
    assert_says(&folder.stream(PDF).replace("- ", ""), &expected);
    let hyphenation = [
        "statistics is hyphenated as ngerman",
        "a380577 is hyphenated as english",
        "colophon is hyphenated as ngerman",
    ];
    assert_contains(&folder.read(LOG), &hyphenation);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn french_and_spanish_fit_a_small_page() {
    let settings = "paper = 'a5'\npositions = 518\ncatalogue = 'guide'\nsections = 'cover, introduction, \
        constraints, derivation, total, playing, conclusion, catalogue, index, castling, statistics, colophon'";
    let folder = Folder::with(&[("tabiya.toml", settings)]);
    for (language, theme, expected) in [
        ("fr", "modern", ["Tableau 1", "tours et roi 1", "TCFDRFCT"]),
        ("es", "print", ["Cuadro 1", "torres y rey 1", "TCADRACT"]),
    ] {
        let choice = format!("--set language={language} --set theme={theme}");
        folder.tabiya(&format!("pdf {choice}")).quiet();
        assert_eq!(complaints(&folder), [""; 0]);
        assert_says(&folder.stream(PDF), &expected);
    }
}

#[test]
fn the_users_section_wins_and_then_their_translation() {
    let folder = Folder::with(&[("tabiya.toml", "language = 'de'\nsections = 'constraints'")]);
    let translation = "templates/languages/de/sections/constraints.tex.tera";
    let copied = folder.tabiya("templates constraints").quiet();
    assert_eq!(copied.trim_end(), translation);
    folder.write(translation, folder.read(translation) + "Meine Fassung");
    folder.tabiya("generate").quiet();
    assert_contains(&folder.read(TEX), &["Meine Fassung"]);
    folder.tabiya("generate --set language=en").quiet();
    assert!(!folder.read(TEX).contains("Meine Fassung"));

    let own = "<% extends 'builtin/sections/constraints.tex.tera' %><% block heading %>Mine<% endblock %>";
    folder.write("templates/sections/constraints.tex.tera", own);
    folder.tabiya("generate").says(&format!(
        "warning: {translation} has no effect\n\
         help: templates/sections/constraints.tex.tera wins in every language; remove one of the two\n"
    ));
    assert_contains(&folder.read(TEX), &["Mine", "Die dritte Regel"]);
    assert!(!folder.read(TEX).contains("Meine Fassung"));
}

#[test]
fn what_a_new_language_has_not_translated_stays_english_throughout() {
    let words = project_file("templates/languages/de.toml");
    let folder = Folder::with(&[
        (
            "tabiya.toml",
            "language = 'ch'\nsections = 'constraints, total'",
        ),
        ("templates/languages/ch.toml", &words),
        (
            "templates/languages/ch/sections/constraints.tex.tera",
            "Grüezi",
        ),
        ("templates/languages/hc/sections/total.tex.tera", "Lost"),
    ]);
    let run = folder.tabiya("generate");
    let warnings = [
        "templates/languages/hc/sections/total.tex.tera has no effect",
        "`ch` lacks some sections, which stay English: total\n",
    ];
    assert_contains(&run.stderr, &warnings);
    let latex = folder.read(TEX);
    let (before, english) = latex.rsplit_once(r"\begin{inenglish}").unwrap();
    assert_contains(before, &["Grüezi"]);
    assert_contains(
        english,
        &[
            "light-squared bishop",
            "NRKBNQBR",
            "four, four and\nsix faces",
        ],
    );
}

#[test]
fn every_phrase_in_a_table_has_its_word() {
    let folder = Folder::new();
    for (table, column) in [
        ("derivation", "step"),
        ("statistics", "statistic"),
        ("a278832-runs", "proof"),
    ] {
        let command = format!("table {table} --columns {column}");
        let latex = folder.tabiya(&command).quiet();
        let data = folder.tabiya(&format!("{command} --format csv")).quiet();
        assert_contains(&latex, &Vec::from_iter(data.lines().skip(1)));
    }
}

#[test]
fn a_copy_to_translate_applies_in_its_language_alone_and_only_once_it_is_edited() {
    let folder = Folder::with(&[("tabiya.toml", "sections = 'constraints, total'")]);
    let [words, section] = ["it.toml", "it/sections/constraints.tex.tera"]
        .map(|it| format!("templates/languages/{it}"));
    let copied = folder.tabiya("templates constraints --language it").quiet();
    assert_eq!(copied, format!("{words}\n{section}\n"));
    let lacking = |list: &str| {
        let run = folder.tabiya("generate --set language=it");
        assert_contains(&run.stderr, &[&format!("stay English: {list}\n")]);
    };
    lacking("constraints, total");
    folder.write(
        &section,
        folder.read(&section).replace("Constraints", "I vincoli"),
    );
    lacking("total");
    assert_contains(&folder.read(TEX), &["I vincoli"]);
    assert_contains(
        &folder.tabiya("templates --diff").quiet(),
        &["+\\section{I vincoli}"],
    );
    for language in ["en", "de"] {
        folder
            .tabiya(&format!("generate --set language={language}"))
            .quiet();
        assert!(!folder.read(TEX).contains("I vincoli"));
    }
    let again = folder.tabiya("templates constraints --language IT");
    again.fails(1, &[&section, "not overwritten"]);

    folder.write("tabiya.toml", "language = 'it'");
    let copied = folder.tabiya("templates total cover").quiet();
    assert_contains(
        &copied,
        &["templates/sections/cover", "languages/it/sections/total"],
    );
    folder
        .tabiya("templates cover --language it")
        .fails(2, &["none of these templates has prose"]);
    folder
        .tabiya("templates total --language ../it")
        .fails(2, &["cannot name a language"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_piece_may_have_several_letters() {
    let pieces = "[pieces]\nking = 'Kr'\nqueen = 'F'\nrook = 'L'\nbishop = 'S'\nknight = 'K'";
    let settings = "positions = 'LKSFKrSKL'\npaper = 'a5'\nsections = 'catalogue, index'";
    let folder = Folder::with(&[
        ("templates/languages/en.toml", pieces),
        ("tabiya.toml", settings),
    ]);
    for (pdf, choice, expected) in [
        (
            PDF,
            "catalogue=ranks",
            [
                "829 518 LKSFKrSKL",
                "518 LKSFKrSKL 829",
                "English letters, that is, in the order S, Kr, K, F, L",
            ],
        ),
        (
            PDF,
            "catalogue=guide",
            ["SP 518 LKSFKrSKL", "SP 534, LKSKrFSKL", "Kr e1 → g1, L h1"],
        ),
        (
            "out/sheets.pdf",
            "document=sheets",
            ["L K S F Kr S K L", "LKSKrFSKL (SP 534)", "Kr e1 → g1, L h1"],
        ),
    ] {
        folder.tabiya(&format!("pdf --set {choice}")).quiet();
        assert_says(&folder.stream(pdf).replace("- ", ""), &expected);
    }
}
