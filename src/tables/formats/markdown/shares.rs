//! How many dashes stand under each heading. If a table is wider than its line, pandoc divides the
//! page among the columns as the dashes are divided.

use super::width_of;

/// Pandoc's line, which is also about what LaTeX's page holds.
const LINE: usize = 72;
/// What stands between two columns, in Markdown and on the page.
const GAP: usize = " | ".len();
const FEWEST: usize = "---".len();

/// Each column gets as many dashes as it is wide, unless long text would then squeeze another's words.
pub(super) fn dashes<'a>(
    widths: &[usize],
    lines: impl Iterator<Item = &'a Vec<String>>,
) -> Vec<usize> {
    let total: usize = widths.iter().sum();
    let room = LINE.saturating_sub(GAP * widths.len());
    if total <= room {
        return widths.into();
    }
    let mut needs = vec![FEWEST; widths.len()];
    for line in lines {
        for (need, cell) in needs.iter_mut().zip(line) {
            // Most cells are too short to need more, even in capitals.
            if 3 * cell.len() > 2 * *need {
                *need = cell.split(' ').map(printed_width).fold(*need, usize::max);
            }
        }
    }
    let columns = || widths.iter().copied().zip(needs.iter().copied());
    // A word may reach into the gap without touching the next column.
    let is_squeezed = columns().any(|(width, need)| width * room < (need + 1 - GAP) * total);
    // Where no column has much to give, other shares would not help.
    let can_give = columns().any(|(width, need)| width > 2 * need);
    if !(is_squeezed && can_give) {
        return widths.into();
    }
    let capped =
        |most: usize| Vec::from_iter(columns().map(|(width, need)| width.min(most).max(need)));
    let mut choices = (0..=room).rev().map(capped);
    let fits = |shares: &Vec<usize>| shares.iter().sum::<usize>() <= room;
    choices.find(fits).unwrap_or(needs)
}

/// A capital is half as wide again as a figure.
fn printed_width(word: &str) -> usize {
    width_of(word) + word.matches(char::is_uppercase).count().div_ceil(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(line: &[&str]) -> Vec<usize> {
        let widths = Vec::from_iter(line.iter().map(|cell| cell.len()));
        let line = Vec::from_iter(line.iter().map(|&cell| cell.into()));
        dashes(&widths, [line].iter())
    }

    #[test]
    fn long_text_gets_what_the_words_of_the_other_columns_leave() {
        let game = "1. e4 e5 ".repeat(30);
        assert_eq!(of(&["KQRRBB", "plies", &game]), [9, 5, 49]);
        assert_eq!(of(&["plies", &game, &game]), [5, 29, 29]);
    }

    #[test]
    fn otherwise_the_dashes_fill_their_columns() {
        assert_eq!(of(&["army", "1. e4 e5 2. Nf3"]), [4, 15]);
        assert_eq!(of(&["plies", &"a b ".repeat(17)]), [5, 68]);
        assert_eq!(of(&["plies", &"8/".repeat(90)]), [5, 180]);
    }
}
