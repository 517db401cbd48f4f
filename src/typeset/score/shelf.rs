//! Choosing, as they are read, the games that a book prints and the results that its tables count.

use super::game::check_number_of_games;
use crate::base::error::{Error, Result};
use crate::base::warnings::Warnings;
use crate::chess::starts::BackRank;
use crate::pgn::{Kept, Pairing, Problem, Record, Round, Stage, Start, Tag};
use crate::settings::{Config, GroupBy, System};

/// A warning names this many games at most.
const MOST_NAMED: usize = 10;

pub(crate) struct Shelf<'a> {
    config: &'a Config,
    /// The start of each round, if the event has a draw.
    drawn: Vec<BackRank>,
    pub games: Vec<Kept>,
    /// In a bulletin, one for every game that was read. Otherwise it is empty.
    pub(super) pairings: Vec<Pairing>,
    /// How many of the wanted games have begun, whether or not they can be printed.
    pub begun: usize,
    /// What is wrong with those that the reader has not reported.
    pub problems: Vec<Problem>,
    /// The rounds in which something has been played, if only one is wanted.
    stages: Vec<Stage>,
    /// Whether any game, wanted or not, began from a start other than the ordinary one.
    pub(super) is_shuffled: bool,
    /// The games that did not begin from the start that was drawn for their round.
    astray: Vec<String>,
}

impl<'a> Shelf<'a> {
    pub fn new(config: &'a Config) -> Self {
        let drawn = config.drawn_starts();
        Self {
            config,
            is_shuffled: !drawn.is_empty() && config.group_by == GroupBy::Round,
            drawn,
            games: Vec::new(),
            pairings: Vec::new(),
            begun: 0,
            problems: Vec::new(),
            stages: Vec::new(),
            astray: Vec::new(),
        }
    }

    pub fn add(&mut self, game: &Record) -> Result<()> {
        let config = self.config;
        let has_matches = config.system.is_some_and(System::has_matches);
        let round = game.round();
        let round = if has_matches {
            round.map(Round::of_match)
        } else {
            round
        };
        let stage = round.map(|round| round.stage);
        // A position in play gives no start away, and may be a puzzle without a solution.
        let has_begun = !game.is_blank() || game.start() == Start::Elsewhere && stage.is_none();
        let is_wanted = match (&config.round, &stage) {
            (Some(wanted), Some(own)) => {
                if has_begun && !game.is_bye() && !self.stages.contains(own) {
                    self.stages.push(own.clone());
                }
                wanted.folded() == own.folded()
            }
            (wanted, _) => wanted.is_none(),
        };
        self.is_shuffled |= has_begun && game.starts().iter().any(|&it| it != BackRank::ORDINARY);
        let kept = (is_wanted && has_begun).then(|| game.keep()).flatten();
        // The result of a broken game counts, though its moves cannot be printed.
        if config.group_by == GroupBy::Round
            && let Some(mut pairing) = Pairing::new(game)
        {
            pairing.game = (kept.is_some() && !game.is_bare()).then_some(self.games.len());
            (self.pairings).push(if has_matches {
                pairing.in_match()
            } else {
                pairing
            });
        }
        if is_wanted && has_begun {
            self.begun += 1;
            self.compare_with_draw(game, stage);
            match kept {
                Some(game) => self.games.push(game),
                None if game.problem().is_none() => self.problems.extend(game.tree().err()),
                None => {}
            }
        }
        check_number_of_games(self.games.len().max(self.pairings.len()))
    }

    fn compare_with_draw(&mut self, game: &Record, stage: Option<Stage>) {
        let (Some(Stage::Number(round @ 1..)), Some(own)) = (stage, game.shown_starts()) else {
            return;
        };
        let Some(&drawn) = self.drawn.get(round as usize - 1) else {
            return;
        };
        if !own.is_empty() && own != [drawn] {
            let [white, black] = [Tag::White, Tag::Black].map(|side| game.tag(side));
            let own = Vec::from_iter(own.iter().map(|it| format!("SP {}", it.sp()))).join(" and ");
            self.astray.push(format!(
                "`{white}` - `{black}` begins from {own}, but round {round} has SP {}",
                drawn.sp()
            ));
        }
    }

    /// Whether there is nothing to print. A bulletin has the results even of broken games.
    pub fn is_empty(&self) -> bool {
        self.games.is_empty() && (self.begun == 0 || self.pairings.is_empty())
    }

    /// Fails if nothing has been played in the round that the settings ask for.
    pub fn check_round(&self) -> Result<()> {
        let Some(wanted) = &self.config.round else {
            return Ok(());
        };
        if self.stages.iter().any(|it| it.folded() == wanted.folded()) {
            return Ok(());
        }
        let error = Error::new(format!("no game of round {wanted} has begun"));
        let rounds = Vec::from_iter(self.stages.iter().map(Stage::to_string));
        Err(error.hint(match rounds.join(", ") {
            none if none.is_empty() => "give each game a tag like [Round \"3\"]".into(),
            rounds => format!("choose from {rounds}, or set `round` to 0 for all"),
        }))
    }

    pub fn warn_of_draw(&self, warnings: &Warnings) {
        if self.astray.is_empty() {
            return;
        }
        let named = self.astray.iter().take(MOST_NAMED).cloned();
        let more = self.astray.len().saturating_sub(MOST_NAMED);
        let notes = named.chain((more > 0).then(|| format!("further such games: {more}")));
        let error = Error::new("not every game begins from the start that was drawn for its round");
        let hint = "check the game's tags FEN and Round, and the setting `starts` or `seed`";
        warnings.warn(notes.fold(error, Error::note).hint(hint));
    }
}
