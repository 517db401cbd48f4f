//! The booklet says of itself only what its sections bear out.

use crate::support::*;

fn source(settings: &str) -> String {
    let folder = Folder::new();
    folder.tabiya(&format!("generate --set {settings}")).quiet();
    squeezed(&folder.read(TEX))
}

#[test]
fn the_introduction_announces_the_count_only_if_it_follows() {
    for (language, announcement, example) in [
        ("en", "This booklet derives", "Our example"),
        ("de", "Dieses Heft leitet", "Unser Beispiel"),
        ("fr", "Ce livret déduit", "Notre exemple"),
        ("es", "Este cuaderno deduce", "Nuestro ejemplo"),
    ] {
        for (sections, expected) in [
            ("castling", [false, false]),
            ("playing", [false, true]),
            ("total", [true, true]),
        ] {
            let text = source(&format!(
                "language={language} --set sections=introduction,{sections}"
            ));
            let found = [announcement, example].map(|it| text.contains(it));
            assert_eq!(found, expected, "{language}: {sections}");
        }
    }
}

#[test]
fn the_cover_names_what_the_booklet_does_with_all_starts() {
    let folder = Folder::new();
    for (settings, expected) in [
        (
            "language=en",
            "The {total} starts of Chess960, counted, numbered and drawn",
        ),
        ("sections=cover,playing", "The {total} starts of Chess960"),
        (
            "sections=cover,index",
            "The {total} starts of Chess960, numbered",
        ),
        (
            "sections=cover,catalogue",
            "The {total} starts of Chess960, numbered and drawn",
        ),
        (
            "sections=cover,catalogue --set positions=0",
            "The {total} starts of Chess960",
        ),
        (
            "catalogue=text --set language=de",
            "Alle {total} Stellungen des Schach960, gezählt und nummeriert",
        ),
        (
            "columns=sp --set language=es",
            "Las {total} posiciones del ajedrez 960, contadas y numeradas",
        ),
        (
            "sections=cover --set language=fr",
            "Les {total} positions des échecs 960",
        ),
    ] {
        let context = folder.json(&format!("context --set {settings}"));
        let subtitle = context["words"]["in_booklet"]["subtitle"].as_str().unwrap();
        assert_eq!(squeezed(subtitle), expected);
    }
    let plain = source("sections=cover,playing");
    assert_contains(
        &plain,
        &[
            "The 960 starts of Chess960\\par",
            "pdfkeywords={Chess960, Fischer Random Chess}",
        ],
    );
}

#[test]
fn a_subtitle_of_the_users_stays_in_any_booklet() {
    let folder = Folder::with(&[(
        "templates/languages/en.toml",
        "in_booklet.subtitle = 'For the club,'",
    )]);
    folder.tabiya("generate --set sections=cover").quiet();
    assert_contains(&folder.read(TEX), &["For the club,\\par"]);
}

#[test]
fn no_army_is_further_from_its_bound_than_the_one_shown() {
    let folder = Folder::new();
    let shown = &folder.json("context")["armies"]["most_delayed"];
    assert_eq!([&shown["plies"], &shown["counting_bound"]], [14, 9]);
    // The bounds are those that the text gives, for k promotions and c losses.
    let delay = |army: &serde_json::Value| {
        let count = |column: &str| army[column].as_i64().unwrap();
        let initial = [("bishops", 2), ("knights", 2), ("rooks", 2), ("queens", 1)];
        let k: i64 = initial
            .iter()
            .map(|(men, at_first)| (count(men) - at_first).max(0))
            .sum();
        let c = 15 - count("pawns") - initial.iter().map(|(men, _)| count(men)).sum::<i64>();
        count("plies") - (10 * k - 1).max(if c > 0 { 2 * c + 2 } else { 0 })
    };
    let columns = "pawns,bishops,knights,rooks,queens,plies";
    let armies = folder.json(&format!(
        "table compositions --columns {columns} --format json"
    ));
    let mut delays = Vec::from_iter(armies.as_array().unwrap().iter().map(delay));
    delays.sort_unstable();
    // Another is as far, so none is the furthest.
    assert_eq!(delays[delays.len() - 2..], [5, 5]);
    assert_contains(
        &source("sections=a380577"),
        &["None is further from its bound, which is 9."],
    );
}
