//! `tabiya draw`, checked as a player would check it.

use crate::support::*;

fn sha256sum(folder: &Folder, text: &str) -> String {
    folder.write("text", text);
    folder.tool("sha256sum", &["text"])[..64].to_owned()
}

fn csv(folder: &Folder, arguments: &str) -> String {
    folder
        .tabiya(&format!("draw --format csv {arguments}"))
        .ok()
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn the_draw_follows_the_published_rule() {
    let folder = Folder::new();
    let seed = "Soirée: 50% \"échecs\"";
    let (mut expected, mut drawn) = ("round,sp,k\n".to_owned(), Vec::new());
    let (mut too_high, mut excluded, mut repeated) = (0, 0, 0);
    for k in 1.. {
        let hash = sha256sum(&folder, &format!("{seed}:{k}"));
        let v = usize::from_str_radix(&hash[..3], 16).unwrap();
        match v % 960 {
            _ if v >= 3840 => too_high += 1,
            100..=499 => excluded += 1,
            sp if drawn.contains(&sp) => repeated += 1,
            sp => {
                drawn.push(sp);
                expected += &format!("{},{sp},{k}\n", drawn.len());
            }
        }
        if too_high > 0 && excluded > 0 && repeated > 0 && drawn.len() > 3 {
            break;
        }
    }
    // The accents are typed as combining marks, as macOS may pass them.
    let typed = seed.replace('é', "e\u{301}");
    let run = folder.tabiya(&format!(
        "draw --rounds {} --seed '{typed}' --exclude 100-299 --exclude 300-499 --columns round,sp,k --format csv",
        drawn.len()
    ));
    let hash = sha256sum(&folder, seed);
    assert_eq!(run.stderr, format!("seed: {seed}\nSHA-256: {hash}\n"));
    assert_eq!(run.ok(), expected);
}

#[test]
fn a_seed_from_the_system_is_printed_and_repeats_its_draw() {
    let folder = Folder::new();
    let [first, second] = [(); 2].map(|()| folder.tabiya("draw --rounds 9"));
    assert_ne!(first.stdout, second.stdout);
    let seed = &first.stderr.lines().next().unwrap()["seed: ".len()..];
    let again = folder.tabiya(&format!("draw --rounds 9 --seed {seed}"));
    assert_eq!(again.ok(), first.stdout);
    assert!(squeezed(&first.stdout).starts_with("| round | sp | lex | back_rank |"));
}

#[test]
fn flags_override_the_settings() {
    let settings = "seed = 'Club night'\nrounds = 2\nexclude = [561]";
    let (folder, bare) = (Folder::with(&[("tabiya.toml", settings)]), Folder::new());
    for (flags, in_full) in [
        ("", "--seed 'Club night' --rounds 2 --exclude 561"),
        ("--exclude none", "--seed 'Club night' --rounds 2"),
        ("--seed -x --rounds 4", "--seed=-x --rounds 4 --exclude 561"),
    ] {
        assert_eq!(csv(&folder, flags), csv(&bare, in_full));
    }
    assert!(!csv(&folder, "").contains(",561,"));
    assert!(csv(&folder, "--exclude none").contains("1,561,"));
}

#[test]
#[cfg_attr(windows, ignore = "needs pgn-extract")]
fn pgn_has_a_game_for_each_round_and_table() {
    let settings = r#"
        event = "The \"Rook\" \\ Pawn\nOpen"
        date = 2027-01-15
        seed = "Club night"
        rounds = 2
        tables = 3"#;
    let folder = Folder::with(&[("tabiya.toml", settings)]);
    folder.tabiya("draw -o draw.pgn").ok();
    folder
        .tabiya("table positions --rows sp:0,sp:959 -o starts.pgn")
        .quiet();
    let read_back = |file: &str, tag: &str| {
        let games = folder.pgn_extract(&["--quiet", file]).quiet();
        let values = games
            .lines()
            .filter_map(|line| line.strip_prefix(&format!("[{tag} \"")));
        values
            .map(|rest| rest.strip_suffix("\"]").unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    let event = r#"The \"Rook\" \\ Pawn Open"#;
    assert_eq!(
        read_back("draw.pgn", "Round"),
        ["1.1", "1.2", "1.3", "2.1", "2.2", "2.3"]
    );
    assert_eq!(read_back("draw.pgn", "Event"), [event; 6]);
    assert_eq!(read_back("draw.pgn", "Date"), ["2027.01.15"; 6]);
    assert!(read_back("draw.pgn", "FEN")[2].starts_with("brnbknrq/"));
    assert!(read_back("draw.pgn", "FEN")[3].starts_with("rnknqbbr/"));
    assert_eq!(read_back("starts.pgn", "SP"), ["0", "959"]);
    assert_eq!(read_back("starts.pgn", "Event"), [event; 2]);
    let single = folder
        .tabiya("draw --tables 1 --event Blitz --rows 2 --format pgn")
        .ok();
    assert_contains(&single, &["[Event \"Blitz\"]", "[Round \"2\"]"]);
}

#[test]
fn a_fragment_does_not_record_the_seed() {
    for seed in [
        "--seed hush",
        "--seed=hush",
        "--set seed=hush",
        "--set=seed=hush",
    ] {
        let run = Folder::new().tabiya(&format!("draw --rounds 3 --rows 1 --format latex {seed}"));
        let latex = run.ok();
        assert!(latex.contains("SEED") && !latex.contains("hush"), "{latex}");
    }
}

#[test]
fn a_draw_that_cannot_be_made_is_refused() {
    let folder = Folder::new();
    for (arguments, expected) in [
        ("draw", "--rounds 5"),
        ("draw --rounds 0", "no rounds"),
        (
            "draw --rounds 961",
            "more rounds (961) than starts to draw from (960)",
        ),
        ("draw --rounds 959 --exclude 518,534", "exclude fewer"),
        ("draw --rounds 1 --exclude 960", "--exclude"),
        ("draw --rounds 1 --seed ' '", "the seed is empty"),
        ("draw --rounds 1 --seed 'a\nb'", "one line"),
        ("draw --rounds 1 --tables 0", "--tables"),
        ("draw --set rounds=-1", "not a count"),
        ("generate --set tables=0", "from 1 to 2000"),
        ("generate --set impose=maybe", "true or false"),
    ] {
        folder.tabiya(arguments).fails(2, &[expected]);
    }
    for (settings, expected) in [
        (
            "document = 'sheets'\nrounds = 3",
            ["`seed` is not", "tabiya.toml:2"],
        ),
        (
            "document = 'sheets'\nseed = 'x'",
            ["`rounds` is not", "tabiya.toml:2"],
        ),
        ("seed = 'x'\nrounds = 961", ["more rounds", "tabiya.toml:2"]),
        ("document = 'cards'", ["cards need starts", "`positions`"]),
    ] {
        folder.write("tabiya.toml", settings);
        folder.tabiya("generate").fails(1, &expected);
    }
}
