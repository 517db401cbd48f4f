use super::*;

use crate::templates::built_in;

fn with_file(language: &str, source: &str) -> Result<Words> {
    Words::load(language, |wanted| {
        let name = format!("languages/{wanted}.toml");
        let built_in = built_in::all().filter(|(known, _)| *known == name);
        let own = Some(["de.toml", source]).filter(|_| wanted == language);
        built_in
            .map(|(name, text)| [name, text])
            .chain(own)
            .collect()
    })
}

impl Words {
    pub fn built_in(language: &str) -> Self {
        with_file(language, "").unwrap()
    }
}

#[test]
fn every_language_has_the_words_of_english_and_no_others() {
    let english = Words::built_in(ENGLISH);
    let file = |name: &'static str| name.strip_prefix("languages/")?.strip_suffix(".toml");
    let languages = Vec::from_iter(built_in::names().filter_map(file));
    assert_eq!(languages, ["de", "en", "es", "fr"]);
    for language in languages {
        let words = Words::built_in(language);
        assert!(words.warnings.is_empty(), "{}", words.warnings[0]);
        assert_eq!(paths(&words.words), paths(&english.words), "{language}");
    }
}

#[test]
fn the_parser_knows_the_letters_of_every_language() {
    let letters = ["de", "fr", "es"].map(|name| Words::built_in(name).alphabet);
    assert_eq!(letters, Alphabet::FOREIGN);
}

#[test]
fn dates_are_written_out_as_far_as_they_are_known() {
    for (language, typed, expected) in [
        ("en", "2026-03-09", "9 March 2026"),
        ("de", "2026.03.09", "9. März 2026"),
        ("fr", "2026-08-01", "1er août 2026"),
        ("es", "2026-12-31", "31 de diciembre de 2026"),
        ("es", "2026.12.??", "diciembre de 2026"),
        ("de", "2026.??.??", "2026"),
        ("de", "????.??.??", ""),
        ("de", "2026-02-30", "2026-02-30"),
        ("de", "01.02.2026", "01.02.2026"),
        ("de", "Ostern", "Ostern"),
    ] {
        let words = Words::built_in(language);
        assert_eq!(words.date(typed), expected);
    }
}

#[test]
fn a_file_changes_and_adds_single_words() {
    let words = with_file(
        "de",
        "table = 'Tisch'\nmotto = 'Los!'\n[headings]\nelo = 'DWZ'",
    )
    .unwrap();
    assert!(words.warnings.is_empty());
    let words = words.to_value();
    let found = [
        "/table",
        "/round",
        "/motto",
        "/headings/elo",
        "/headings/draws",
    ];
    let found = found.map(|path| words.pointer(path).unwrap());
    assert_eq!(found, ["Tisch", "Runde", "Los!", "DWZ", "Remis"]);
}

#[test]
fn slips_and_missing_words_are_warned_of() {
    for (language, source, expected) in [
        (
            "nl",
            "round = 'Ronde'",
            "stay English: after, after_round, and,",
        ),
        ("de", "tabel = 'Tisch'", "did you mean `table`"),
        ("de", "back_rank = 'Reihe'", "`back_rank`, under [headings]"),
        ("de", "[pieces]\nround = 'Gang'", "above the first [group]"),
    ] {
        let warning = with_file(language, source).unwrap().warnings[0].to_string();
        assert!(warning.contains(expected), "{warning}");
    }
}

#[test]
fn a_bad_file_is_refused_with_its_place() {
    for (source, expected) in [
        ("\nround = Runde", "de.toml:2"),
        ("round = 3", "`round`: expected text"),
        ("pieces = 'KDTLS'", "both a word and a group"),
        ("[round]\na = 'b'", "both a word and a group"),
        ("[pieces]\nknight = 'K'", "de.toml: `pieces.knight` is `K`"),
        ("[pieces]\nknight = 'SP'", "a capital letter of its own"),
        ("[pieces]\nknight = 'Springer'", "up to two small letters"),
        ("[dates]\nday = '{day {month}'", "`{day` is no placeholder"),
        (
            "[dates]\nmonth = '{day}.{year}'",
            "can have {month}, {year}",
        ),
        (
            "[dates]\nfirst_day = '1. {Month}'",
            "can have {day}, {month}",
        ),
        ("[in_booklet]\nsubtitle = 'Alle {totl}'", "can have {total}"),
        ("[in_cells]\nstarts = '{n} Stellungen'", "can have {count}"),
    ] {
        let error = with_file("de", source).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn braces_are_text_in_a_word_without_placeholders() {
    let words = with_file(
        "de",
        "round = '{Runde}'\n[dates]\nfirst_day = '{day}.{year}'",
    )
    .unwrap();
    assert_eq!(
        [words.get("round"), &words.date("2027-03-01")],
        ["{Runde}", "1.2027"]
    );
}

#[test]
fn thousands_never_look_like_a_decimal() {
    let words = with_file("nl", "decimal_mark = ','").unwrap();
    assert_eq!(words.thousands(17_697), "17\u{202f}697");
}
