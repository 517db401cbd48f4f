//! Games of random legal moves from random starts. A seed always gives the same ones.

use std::fmt::Write;

use cozy_chess::util::display_san_move;
use cozy_chess::{Board, Color, GameStatus};

const LINE_WIDTH: usize = 79;

pub struct Seeded {
    state: u64,
    /// Whether a clock comment follows every move, as in the games of a server.
    clocks: bool,
}

impl Seeded {
    pub fn new(seed: u64, clocks: bool) -> Self {
        Self {
            state: seed,
            clocks,
        }
    }

    /// By Knuth's linear congruential generator, whose high bits are good enough.
    pub fn below(&mut self, limit: usize) -> usize {
        self.state = self
            .state
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        (self.state >> 33) as usize % limit
    }

    /// The words of up to `plies` moves, which are played on `board`.
    fn play(&mut self, board: &mut Board, plies: usize) -> Vec<String> {
        let mut words = Vec::new();
        for ply in 0..plies {
            if board.status() != GameStatus::Ongoing {
                break;
            }
            let mut moves = Vec::new();
            board.generate_moves(|of_one_man| {
                moves.extend(of_one_man);
                false
            });
            // Chance alone would seldom castle.
            let ours = board.colors(board.side_to_move());
            let castling = moves.iter().find(|mv| ours.has(mv.to));
            let mv = *castling.unwrap_or(&moves[self.below(moves.len())]);
            match board.side_to_move() {
                Color::White => words.push(format!("{}.", board.fullmove_number())),
                Color::Black if self.clocks => {
                    words.push(format!("{}...", board.fullmove_number()))
                }
                Color::Black => {}
            }
            words.push(display_san_move(board, mv).to_string());
            if self.clocks {
                words.push(format!(
                    "{{ [%clk 0:{:02}:{:02}] }}",
                    59 - ply / 4,
                    self.below(60)
                ));
            }
            board.play_unchecked(mv);
        }
        words
    }

    /// The next game, of 40 to 120 plies unless it ends sooner, with a blank line after it.
    pub fn game(&mut self) -> String {
        let (start, plies) = (self.below(960), 40 + self.below(81));
        self.game_from(start, plies)
    }

    /// The same from the start with this SP number, and of this length.
    pub fn game_from(&mut self, start: usize, plies: usize) -> String {
        let mut board = Board::chess960_startpos(start as u32);
        let fen = format!("{board:#}");
        let mut words = self.play(&mut board, plies);
        let result = match (board.status(), board.side_to_move()) {
            (GameStatus::Won, Color::White) => "0-1",
            (GameStatus::Won, Color::Black) => "1-0",
            (GameStatus::Drawn, _) => "1/2-1/2",
            (GameStatus::Ongoing, _) => ["1-0", "0-1", "1/2-1/2"][self.below(3)],
        };
        words.push(result.into());
        let mut text = String::new();
        for (name, value) in [
            ("Event", "Seeded games"),
            ("Site", "?"),
            (
                "Date",
                &format!("2025.{:02}.{:02}", 1 + self.below(12), 1 + self.below(28)),
            ),
            ("Round", &(1 + self.below(9)).to_string()),
            ("White", &format!("Engine {}", self.below(40))),
            ("Black", &format!("Engine {}", 40 + self.below(40))),
            ("Result", result),
            ("WhiteElo", &(1200 + self.below(1600)).to_string()),
            ("BlackElo", &(1200 + self.below(1600)).to_string()),
            ("TimeControl", "3600"),
            ("Variant", "Chess960"),
            ("SetUp", "1"),
            ("FEN", &fen),
        ] {
            writeln!(text, "[{name} \"{value}\"]").expect("a String has room");
        }
        let mut width = LINE_WIDTH;
        for word in words {
            let fits = width + 1 + word.len() <= LINE_WIDTH;
            width = if fits { width + 1 } else { 0 } + word.len();
            text.push(if fits { ' ' } else { '\n' });
            text += &word;
        }
        text + "\n\n"
    }
}
