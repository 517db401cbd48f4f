//! Files of games: packed, piped, cut off, too large, or not PGN at all.

use std::fs::File;
use std::io::{Cursor, Write};

use crate::support::*;

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zstd(bytes: &[u8]) -> Vec<u8> {
    zstd::encode_all(bytes, 1).unwrap()
}

fn zstd_with_largest_window(bytes: &[u8]) -> Vec<u8> {
    const WINDOW_DESCRIPTOR: usize = 5;
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.write_all(bytes).unwrap();
    let mut frame = encoder.finish().unwrap();
    frame[WINDOW_DESCRIPTOR] = (31 - 10) << 3;
    frame
}

fn replaced(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    for at in memchr::memmem::find_iter(&bytes.clone(), old) {
        bytes[at..at + new.len()].copy_from_slice(new);
    }
    bytes
}

/// Relabels a ZIP archive. Deflate that repeats no long run is Deflate64 too.
fn with_method(mut archive: Vec<u8>, method: u8) -> Vec<u8> {
    for (signature, offset) in [(b"PK\x03\x04", 8), (b"PK\x01\x02", 10)] {
        let header = memchr::memmem::find(&archive, signature).unwrap();
        archive[header + offset] = method;
    }
    archive
}

/// Stores a frame, and then gives the member the method, checksum and size of what is in that.
fn zip_with_zstd(text: &[u8]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = zip::write::SimpleFileOptions::default();
    let stored = options.compression_method(zip::CompressionMethod::Stored);
    archive.start_file("a.pgn", stored).unwrap();
    archive.write_all(&zstd_with_largest_window(text)).unwrap();
    let mut archive = with_method(archive.finish().unwrap().into_inner(), 93);
    let mut checksum = flate2::Crc::new();
    checksum.update(text);
    for (signature, offset) in [(b"PK\x03\x04", 14), (b"PK\x01\x02", 16)] {
        let at = memchr::memmem::find(&archive, signature).unwrap() + offset;
        archive[at..at + 4].copy_from_slice(&checksum.sum().to_le_bytes());
        archive[at + 8..at + 12].copy_from_slice(&checksum.amount().to_le_bytes());
    }
    archive
}

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        archive
            .start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn packed_and_piped_files_give_the_same_games() {
    let folder = club();
    let expected = folder.tabiya("games club.pgn --format pgn").ok();
    let (first, second) = CLUB
        .as_bytes()
        .split_at(CLUB.find("[Event \"Adjourned").unwrap());
    let skipped_frame = b"\x50\x2a\x4d\x18\x01\0\0\0x".to_vec();
    let members = [
        ("a.PGN", first),
        ("readme.txt", b"Hello"),
        ("__MACOSX/._a.pgn", b"\0"),
        ("more/._b.pgn.gz", b"\0"),
        ("more/b.pgn.gz", &gzip(second)),
    ];
    for (name, bytes) in [
        ("plain.txt", CLUB.into()),
        ("two.pgn.gz", [gzip(first), gzip(second)].concat()),
        (
            "two.pgn.zst",
            [skipped_frame, zstd(first), zstd(second)].concat(),
        ),
        ("long.pgn.zst", zstd_with_largest_window(CLUB.as_bytes())),
        (
            "twins.zip",
            replaced(
                zip(&[("a.pgn", first), ("b.pgn", second)]),
                b"b.pgn",
                b"a.pgn",
            ),
        ),
        (
            "deflate64.zip",
            with_method(zip(&[("a.pgn", CLUB.as_bytes())]), 9),
        ),
        ("long.zip", zip_with_zstd(CLUB.as_bytes())),
        ("misnamed.pgn", gzip(CLUB.as_bytes())),
        ("all.zip", zip(&members)),
    ] {
        folder.write(name, bytes);
        assert_eq!(
            folder.tabiya(&format!("games {name} --format pgn")).ok(),
            expected,
            "{name}"
        );
        let mut piped = folder.tabiya_command("games - --format pgn");
        piped.stdin(File::open(folder.path(name)).unwrap());
        assert_eq!(Run::of(&mut piped).ok(), expected, "{name}");
    }
    folder
        .tabiya("games all.zip --format pgn -o all.zip")
        .fails(2, &["with plain PGN"]);
}

#[test]
fn a_cut_off_archive_is_named_and_replaces_nothing() {
    let folder = Folder::with(&[("old.pgn", CLUB)]);
    let games = seeded_games(200).into_bytes();
    for (name, bytes) in [
        ("a.pgn.gz", gzip(&games)),
        ("a.pgn.zst", zstd(&games)),
        ("a.zip", zip(&[("a.pgn", &games)])),
    ] {
        for length in [20, bytes.len() / 2, bytes.len() - 3] {
            folder.write(name, &bytes[..length]);
            let run = folder.tabiya(&format!("games {name} -o old.pgn"));
            run.fails(1, &[&format!("{name} is cut off or damaged")]);
        }
    }
    assert_eq!(folder.read("old.pgn"), CLUB);
    assert_eq!(folder.files(".").len(), 4);
}

#[test]
fn what_is_not_pgn_is_called_so() {
    let folder = club();
    let utf16: Vec<_> = "[Event".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, bytes, expected) in [
        (
            "base.cbh",
            &b"\0\0\x2c\0\x2e\x01"[..],
            "is not PGN: it is a ChessBase file",
        ),
        (
            "page.pgn",
            b"\n<!DOCTYPE html><pre>\n[Event \"a\"]",
            "is not PGN: it is a web page",
        ),
        ("book.pgn", b"%PDF-1.5\n", "is not PGN: it is a PDF"),
        (
            "image.pgn",
            b"\x89PNG\r\n\x1a\n\0",
            "is not PGN: it is a binary file",
        ),
        (
            "a.pgn.bz2",
            b"BZh91AY",
            "is not PGN: it is an archive of another kind",
        ),
        (
            "games.json",
            b"{\"id\": {\"moves\": \"e4\"}}\n",
            "is not PGN: it has neither tags nor moves",
        ),
        ("wide.pgn", &utf16, "seems to be in UTF-16"),
        (
            "bases.zip",
            &zip(&[("base.cbv", b"\0")]),
            "holds no file whose name ends in .pgn",
        ),
    ] {
        folder.write(name, bytes);
        let run = folder.tabiya(&format!("results club.pgn {name}"));
        run.fails(1, &[&format!("{name} {expected}"), "help: "]);
    }
    folder.write("lzma.zip", with_method(zip(&[("a.pgn", b"*")]), 14));
    folder
        .tabiya("games lzma.zip")
        .fails(1, &["lzma.zip/a.pgn", "method of compression"]);
    folder
        .tabiya("games club.pgn nothing.pgn --format csv")
        .fails(1, &["cannot read nothing.pgn"]);
    folder.tabiya("games .").fails(1, &[". is a folder"]);
    folder.tabiya("games").fails(2, &["no file to read"]);
    assert_contains(&folder.tabiya("games -").stderr, &["0 games read"]);
}

#[test]
fn a_game_beyond_the_limit_is_counted_and_never_lost() {
    let text = format!(
        "[Result \"1-0\"]\n\n1. e4 {{{}}} 1-0\n\n{CLUB}",
        "long ".repeat(1_700_000)
    );
    let folder = Folder::with(&[("large.pgn", &text)]);
    let counted = folder.tabiya("results large.pgn --start 518 --columns games,score --format csv");
    assert_contains(
        &counted.stderr,
        &[
            "large.pgn:1: game 1: it is larger than the limit",
            "8 games read",
        ],
    );
    assert_eq!(counted.ok(), "games,score\n2,50.0\n");

    folder
        .tabiya("games large.pgn -o rest.pgn")
        .fails(1, &["were left out: 1"]);
    assert_eq!(folder.read("rest.pgn").matches("[Event ").count(), 7);
    folder
        .tabiya("games large.pgn -o large.pgn")
        .fails(1, &["game 1 would be lost"]);
    assert!(folder.read("large.pgn") == text);
}

#[test]
fn merging_into_one_of_the_files_again_adds_only_the_new_games() {
    let game =
        |round| format!("[Round \"{round}\"]\n[White \"A\"]\n[Black \"B\"]\n\n1. e4 1-0\n\n");
    let folder = Folder::new();
    for round in 1..=3 {
        folder.write(&format!("round-{round}.pgn"), game(round));
        for _ in 0..2 {
            folder.tabiya("games *.pgn -o all.pgn").ok();
            assert_eq!(folder.read("all.pgn").matches("1. e4").count(), round);
        }
    }
    assert_eq!(folder.files(".").len(), 4);
}

#[test]
fn the_setting_takes_wildcards_and_explains_a_backslash() {
    let folder = Folder::with(&[("rounds/1.pgn", CLUB), ("rounds/2.pgn", &seeded_games(2))]);
    let named = folder.tabiya("games rounds/1.pgn rounds/2.pgn").ok();
    assert_eq!(folder.tabiya("games --set pgn=rounds/*.pgn").ok(), named);
    let run = folder.tabiya("games --set pgn=rounds/*.zip");
    run.fails(1, &["no file matches rounds/*.zip"]);
    for path in [r"rounds\round.pgn", r"C:\Users\1.pgn"] {
        folder.write("tabiya.toml", format!("pgn = \"{path}\""));
        folder.tabiya("games").fails(1, &[r"write / in place of \"]);
    }
}
