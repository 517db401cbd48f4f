//! Random games are written in random styles, and must be read back as they were.

use cozy_chess::util::display_san_move;
use cozy_chess::{Board, Move};
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRng};

use super::tagging::tagged;
use super::*;
use crate::chess::game::{after, legal_moves};
use crate::chess::starts::BackRank;

const COMMENTS: [&str; 6] = [
    "good",
    "1-0",
    "[%clk 0:03:00]",
    "a (b ; c *",
    "é\n% d",
    "e\n[Event \"f\"]\ng",
];

struct Writer {
    rng: TestRng,
    text: String,
}

impl Writer {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.next_u32() as usize % choices.len()]
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.rng.next_u32().is_multiple_of(count)
    }

    fn word(&mut self, word: &str) {
        let space = self.pick(&[" ", " ", "\n", "\r\n", " \t", "\n% {\n"]);
        self.text += word;
        self.text += space;
    }

    /// Castling is rare among random moves, so it is taken whenever it can be.
    fn choose(&mut self, board: &Board) -> Option<Move> {
        let moves = legal_moves(board);
        let castling = moves
            .iter()
            .find(|mv| board.colors(board.side_to_move()).has(mv.to));
        castling
            .copied()
            .or_else(|| (!moves.is_empty()).then(|| self.pick(&moves)))
    }

    /// Writes a line, and returns it as [`spell`] should, with its last position.
    fn line(&mut self, mut board: Board, plies: u32) -> (String, Board) {
        let mut meant = Vec::new();
        for _ in 0..plies {
            let Some(mv) = self.choose(&board) else { break };
            let san = display_san_move(&board, mv).to_string();
            let number = board.fullmove_number().to_string() + self.pick(&[".", ". ", "... "]);
            let loose = san.replace(['+', '#', '='], "").replace('O', "0");
            let (long, number) = (mv.to_string(), self.pick(&[&number, ""]));
            let written = self.pick(&[&san, &san, &loose, &long]);
            let (suffix, glyph) =
                self.pick(&[("", ""), ("", ""), ("?!", " $6"), (" $140", " $140")]);
            self.word(&format!("{number}{written}{suffix}"));
            meant.push(san + glyph);
            if self.one_in(5) {
                let comment = format!("{{{}}}", self.pick(&COMMENTS));
                self.word(&comment);
                meant.push(comment);
            }
            while plies > 3 && self.one_in(12) {
                self.text += "(";
                meant.push(format!("({})", self.line(board.clone(), plies / 4).0));
                self.word(")");
            }
            board = after(&board, mv);
        }
        (meant.join(" "), board)
    }
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(960),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

const SCRAPS: [&str; 20] = [
    "[Event \"a\"]",
    "[FEN \"",
    "[SP \"1\"]",
    "[",
    "]",
    "\"",
    "\\",
    "{",
    "}",
    "(",
    ")",
    ";",
    "%",
    "\n",
    "\n\n",
    "1. e4 ",
    "e5 ",
    "1-0",
    "*",
    "\u{feff}",
];

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn what_is_written_is_read(
        rng in Just(()).prop_perturb(|(), rng| rng),
        games in prop::collection::vec((0..960usize, 0..90u32, "[ -~é]{0,12}"), 1..4),
    ) {
        let mut writer = Writer { rng, text: String::new() };
        let mut meant = Vec::new();
        for (lex, plies, name) in &games {
            let start = BackRank::all()[*lex];
            let fens = [start.fen(), start.shredder_fen()];
            let (fen, result) = (writer.pick(&fens.each_ref()), writer.pick(&["1-0", "0-1", "1/2-1/2", "*"]));
            let escaped = name.replace('\\', r"\\").replace('"', "\\\"");
            writer.word(&format!("[White \"{escaped}\"]\n[FEN \"{fen}\"]"));
            let (moves, end) = writer.line(start.board(), *plies);
            writer.word(result);
            meant.push((Start::Single(start), name.trim().to_owned(), moves, end, result));
        }
        let found = |game: Seen| {
            let tree = game.sound_tree();
            let end = tree.line.plies.last().map_or(&tree.position, |ply| &ply.after).board().clone();
            (game.start, game.white.clone(), spell(&tree.line), end, game.outcome.token())
        };
        let once = tagged(writer.text.as_bytes());
        for text in [writer.text.as_bytes(), &once] {
            prop_assert_eq!(&read(text).into_iter().map(found).collect::<Vec<_>>(), &meant);
        }
        prop_assert_eq!(tagged(&once), once);
    }
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn scraps_of_pgn_lose_no_byte(scraps in prop::collection::vec(prop::sample::select(&SCRAPS[..]), 0..120)) {
        let text = scraps.concat();
        if read_in_steps(text.as_bytes(), BATCH_BYTES).is_some_and(|games| !games.is_empty()) {
            read(text);
        }
    }
}
