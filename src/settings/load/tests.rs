use super::*;
use crate::settings::{BOOKLET, sample};

fn available() -> Available {
    Available {
        documents: vec![BOOKLET.into()],
        alphabets: Vec::new(),
        languages: vec!["en".into()],
        themes: vec!["classic".into()],
        sections: Key::Sections.default().try_into().unwrap(),
    }
}

fn parsed(source: &str) -> Result<Config> {
    let mut settings = Settings::load(None, &[], &available())?;
    settings.apply_file("tabiya.toml", source, &available())?;
    Ok(settings.config)
}

#[test]
fn the_sample_states_every_key_with_its_default() {
    let sample = sample("en");
    let settings = sample.lines().filter(|line| !line.starts_with("##"));
    let uncommented: Vec<&str> = settings.map(|line| line.trim_start_matches("# ")).collect();
    let uncommented = uncommented.join("\n");
    assert_eq!(parsed(&uncommented).unwrap(), parsed("").unwrap());
    assert_eq!(
        uncommented.parse::<toml::Table>().unwrap().len(),
        Key::ALL.len()
    );
}

#[test]
fn values_are_read_as_people_write_them() {
    let config = parsed(
        "paper = 'A4'\nfont_size = '12PT'\ndate = 2026-01-31\npositions = [518, 'lex:829', '0']",
    )
    .unwrap();
    assert_eq!((&*config.paper.to_string(), config.font_size), ("a4", 12));
    assert_eq!(config.date, "2026-01-31");
    assert_eq!(
        format!("{:?}", config.positions),
        "[BackRank(BBQNNRKR), BackRank(RNBQKBNR)]"
    );
}

#[test]
fn errors_give_cause_place_and_remedy() {
    for (source, message, line, hint) in [
        (
            "\npapre = 'a4'",
            "unknown key `papre`",
            2,
            "did you mean `paper`?",
        ),
        (
            "engine = 'xetex'",
            "unknown engine `xetex`",
            1,
            "did you mean `xelatex`?",
        ),
        ("font_size = 9", "unknown font size `9`", 1, "10, 11, 12"),
        ("title = ['a']", "expected text", 1, "in quotes"),
        ("sections = ['index', 'INDEX']", "listed twice", 1, "once"),
        ("paper = a4", "invalid TOML", 1, "paper = \"a4\""),
        (
            r#"preamble = "\usepackage{bm}""#,
            "invalid TOML",
            1,
            "single quotes",
        ),
        (
            r#"preamble = "\newcommand""#,
            "as an escape",
            1,
            "single quotes",
        ),
    ] {
        let error = parsed(source).unwrap_err();
        assert!(error.message.contains(message), "{error}");
        assert_eq!(error.place.as_ref().unwrap().line, line, "{error}");
        assert!(error.hint.as_ref().unwrap().contains(hint), "{error}");
    }
}

#[test]
fn set_keeps_text_as_typed() {
    let assignments = [
        "title=[a] = 1",
        "vars.code=007",
        "vars.round=3",
        "sections=[\"index\", \"total\"]",
    ];
    let config = Settings::load(None, &assignments.map(Into::into), &available())
        .unwrap()
        .config;
    assert_eq!(config.title, "[a] = 1");
    assert_eq!(
        (&config.vars["code"], &config.vars["round"]),
        (&"007".into(), &3.into())
    );
    assert_eq!(config.sections, ["index", "total"]);
}
