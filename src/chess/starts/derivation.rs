//! Why there are 960, counted in two ways, and the choices behind one start.

use serde::Serialize;

use super::back_rank::{BackRank, EMPTY, FREE, Letters, Rule, arrangements, fen_rank, file_letter};
use super::numbering::Placement;

#[derive(Debug, Serialize)]
pub(crate) struct Derivation {
    /// The factors of the multiplication principle, in order.
    pub steps: Vec<Factor>,
    pub total: usize,
    /// Distinct rows of the eight pieces, legal or not.
    pub arrangements: usize,
    /// Those of them with bishops on opposite colours.
    pub opposite_bishops: usize,
}

#[derive(Debug, Serialize)]
pub(crate) struct Factor {
    pub step: &'static str,
    /// The empty squares before this step.
    pub free: usize,
    pub ways: usize,
    pub product: usize,
}

impl Derivation {
    pub fn new() -> Self {
        let free = |partial: &[u8]| partial.iter().filter(|&&letter| letter == FREE).count();
        let (mut steps, mut product) = (Vec::new(), 1);
        let mut multiply = |step, partial: Letters, ways| {
            product *= ways;
            steps.push(Factor {
                step,
                free: free(&partial),
                ways,
                product,
            });
        };
        let mut partial = EMPTY;
        for step in Placement::ALL {
            let options = step.options(&partial);
            multiply(step.name(), partial, options.len());
            partial = options[0];
        }
        let completes = |start: &&BackRank| {
            let mut squares = partial.into_iter().zip(start.letters());
            squares.all(|(placed, letter)| placed == FREE || placed == letter)
        };
        let completions = BackRank::all().iter().filter(completes).count();
        multiply("rooks and king", partial, completions);
        Self {
            steps,
            total: product,
            arrangements: arrangements().count(),
            opposite_bishops: arrangements()
                .filter(|row| Rule::BishopsOnOppositeColours.holds(row))
                .count(),
        }
    }
}

/// One digit of an SP number, and what it means on the board.
#[derive(Debug, Serialize)]
pub(crate) struct Choice {
    pub step: &'static str,
    /// The files that the step could have filled: `b`, or `ac` for two knights.
    pub options: Vec<String>,
    /// The option taken, from 0.
    pub digit: usize,
    pub weight: usize,
    /// The rank after this step, as in a FEN.
    pub rank: String,
}

impl BackRank {
    pub(crate) fn choices(self) -> Vec<Choice> {
        let (mut partial, mut weight, mut choices) = (EMPTY, 1, Vec::new());
        for step in Placement::ALL {
            let options = step.options(&partial);
            let digit = usize::from(self.sp().get()) / weight % options.len();
            let filled_files = |row: &Letters| {
                let files = (0..row.len()).filter(|&file| row[file] != partial[file]);
                files.map(file_letter).collect()
            };
            choices.push(Choice {
                step: step.name(),
                options: options.iter().map(filled_files).collect(),
                digit,
                weight,
                rank: fen_rank(&options[digit]),
            });
            (partial, weight) = (options[digit], weight * options.len());
        }
        choices
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_derivations_meet_the_enumeration() {
        let derivation = Derivation::new();
        let ways: Vec<usize> = derivation.steps.iter().map(|step| step.ways).collect();
        assert_eq!(ways, [4, 4, 6, 10, 1]);
        assert_eq!(
            (derivation.arrangements, derivation.opposite_bishops),
            (5040, 2880)
        );
        assert_eq!(derivation.total, derivation.opposite_bishops / 3);
        assert_eq!(derivation.total, BackRank::all().len());
    }

    #[test]
    fn the_choices_of_ordinary_chess_spell_518() {
        let choices = BackRank::ORDINARY.choices();
        let digits: Vec<_> = choices.iter().map(|c| (c.digit, c.weight)).collect();
        assert_eq!(digits, [(2, 1), (1, 4), (2, 16), (5, 96)]);
        assert_eq!(choices[3].options[5], "bg");
        assert_eq!(choices[3].rank, "1NBQ1BN1");
    }
}
