//! Documents and tables in other languages.

use crate::support::*;

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn sheets_speak_each_language() {
    let settings = "document = 'sheets'\nseed = 'Club night'\nrounds = 1\ndate = 2027-03-01\n\
        event = '\"a\"; b: c?'\npreamble = '\\AtEndDocument{\\typeout{Hyphenated as \\languagename}}'";
    let folder = Folder::with(&[("tabiya.toml", settings)]);
    for (language, theme, babel, expected) in [
        (
            "de",
            "modern",
            "ngerman",
            [
                "1. März 2027 Runde 1",
                "LTSLKSTD",
                "Rochade zur c-Seite",
                "K e1 → c1, T b1",
            ],
        ),
        (
            "fr",
            "classic",
            "french",
            [
                "1er mars 2027 Ronde 1",
                "FTCFRCTD",
                "Roque côté c",
                "R e1 → c1, T b1",
            ],
        ),
        (
            "es",
            "print",
            "spanish",
            [
                "1 de marzo de 2027 Ronda 1",
                "ATCARCTD",
                "Enroque por el lado c",
                "R e1 → c1, T b1",
            ],
        ),
    ] {
        folder
            .tabiya(&format!(
                "pdf --set language={language} --set theme={theme}"
            ))
            .quiet();
        let page = &pages(&folder, "out/sheets.pdf")[0];
        assert_says(page, &expected);
        assert_says(page, &["; b: c?", "PPPPPPPP/BRNBKNRQ w KQkq"]);
        assert_contains(
            &folder.read("out/build/sheets.log"),
            &[&format!("Hyphenated as {babel}")],
        );
    }
}

#[test]
fn only_typeset_tables_are_translated() {
    let folder = Folder::with(&[("tabiya.toml", "language = 'de'")]);
    let table = "table positions --rows TSLDKLST --columns back_rank,fen,castles_at_once";
    let latex = folder.tabiya(table).quiet();
    assert_contains(&latex, &["Grundreihe", "{TSLDKLST}", "RNBQKBNR w", "nein"]);
    for format in ["csv", "json", "markdown", "pgn"] {
        let data = format!("{table} --format {format}");
        assert_eq!(
            folder.tabiya(&data).quiet(),
            Folder::new().tabiya(&data).quiet()
        );
    }
}

#[test]
fn every_column_has_a_heading() {
    let folder = Folder::new();
    let headings = &folder.json("context")["words"]["headings"];
    // These are headed by a formula or a piece's letter.
    let symbols = "n k value pawns bishops knights rooks queens";
    let listing = folder.tabiya("table").quiet();
    let lists = listing.lines().filter_map(|line| {
        line.split_once("columns: ")
            .or(line.split_once("on request: "))
    });
    let mut columns: Vec<String> = lists
        .flat_map(|(_, list)| list.split(", "))
        .map(Into::into)
        .collect();
    assert!(columns.contains(&"back_rank".into()));
    columns.retain(|column| {
        headings.get(column).is_none() && !symbols.split(' ').any(|symbol| symbol == column)
    });
    assert!(
        columns.is_empty(),
        "add to [headings] in templates/languages/: {columns:?}"
    );
}

#[test]
fn a_file_adds_a_language_with_its_own_letters() {
    let dutch = "round = 'Ronde'\ntable = 'Bord & klok'\n\
        [pieces]\nqueen = 'D'\nrook = 'T'\nbishop = 'L'\nknight = 'P'";
    let folder = Folder::with(&[
        ("templates/languages/nl.toml", dutch),
        (
            "tabiya.toml",
            "positions = ['tpldklpt']\nlanguage = 'nl'\ndocument = 'cards'",
        ),
    ]);
    let run = folder.tabiya("generate");
    assert_contains(
        &run.stderr,
        &["warning: `nl` lacks some words, which stay English"],
    );
    run.ok();
    assert_contains(
        &folder.read("out/cards.tex"),
        &["{SP 518}{TPLDKLPT}", r"Bord \& klok", "Must be free"],
    );
    assert_eq!(folder.json("show TPLDKLPT --format json")["sp"], 518);
    folder
        .tabiya("generate --set language=it")
        .fails(2, &["unknown language", "de, en, es, fr, nl"]);
}

#[test]
fn a_castling_in_a_table_has_the_languages_letters() {
    let table = "table positions --rows sp:518 --columns castling_short --set language=fr";
    let folder = Folder::new();
    assert_contains(&folder.tabiya(table).quiet(), &["Re1-g1 Th1-f1"]);
    let data = folder.tabiya(&format!("{table} --format csv")).quiet();
    assert_contains(&data, &["Ke1-g1 Rh1-f1"]);
}

#[test]
fn russian_needs_babels_file_of_another_name_and_no_note_on_its_letters() {
    let words = project_file("templates/languages/en.toml")
        .replace("babel = \"\"", "babel = \"russian\"")
        .replace("king = \"K\"", "king = \"Кр\"");
    let folder = Folder::with(&[("templates/languages/ru.toml", &words)]);
    folder
        .tabiya("generate --set language=ru --set sections=cover")
        .quiet();
    assert_contains(&folder.read(TEX), &["{russianb.ldf}", "main=russian,"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_language_that_tex_lacks_is_named() {
    let folder = Folder::with(&[("templates/languages/de.toml", "babel = 'plattdeutsch'")]);
    let run = folder.tabiya("pdf --set document=sheets --set positions=0 --set language=de");
    run.fails(1, &["plattdeutsch.ldf", "install"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_language_of_one_word_is_english_for_the_rest() {
    let folder = Folder::with(&[("templates/languages/it.toml", "contents = 'Indice'")]);
    folder
        .tabiya("pdf --set language=it --set sections=contents,constraints")
        .ok();
    assert_says(
        &folder.stream(PDF),
        &["Indice 1 Constraints", "The third rule"],
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_words_that_latex_prints_follow_the_language_file() {
    for (language, contents, table) in [("en", "Inside", "Tab."), ("de", "Übersicht", "Tafel")] {
        let words = format!("contents = '{contents}'\ntable_label = '{table}'");
        let folder = Folder::with(&[(&format!("templates/languages/{language}.toml"), &words)]);
        folder
            .tabiya(&format!(
                "pdf --set language={language} --set sections=contents,total"
            ))
            .quiet();
        assert_says(&folder.stream(PDF), &[contents, &format!("{table} 1")]);
    }
}

#[test]
fn a_misspelt_placeholder_is_an_error() {
    let folder = Folder::with(&[(
        "templates/languages/en.toml",
        "[dates]\nday = '{month} {dya}, {year}'",
    )]);
    let expected = [
        "error: `dates.day`: `{dya}` is no placeholder\n --> templates/languages/en.toml:2:1",
        "help: this word can have {day}, {month}, {year}",
    ];
    folder
        .tabiya("generate --set date=2027-03-05")
        .fails(1, &expected);
}

#[test]
fn the_squares_of_a_castling_must_be_free_in_each_language() {
    let folder = Folder::with(&[(
        "tabiya.toml",
        "document = 'booklet'\nsections = 'catalogue'\ncatalogue = 'guide'\npositions = 0",
    )]);
    for (language, expected) in [
        ("en", "must be free"),
        ("de", "müssen frei sein"),
        ("fr", "doivent être libres"),
        ("es", "deben estar libres"),
    ] {
        for document in ["booklet", "sheets", "cards"] {
            let settings = format!("--set language={language} --set document={document}");
            let source = folder.tabiya(&format!("generate {settings}")).quiet();
            let source = folder
                .read(source.trim())
                .replace(['\u{a0}', '\u{202f}', '~'], "")
                .replace("\\,", "");
            assert_says(&source, &[&format!("{expected}:")]);
        }
    }
}
