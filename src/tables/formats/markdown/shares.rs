//! How many dashes stand under each heading. If a table is wider than its line, pandoc divides the
//! page among the columns as the dashes are divided.

use unicode_width::UnicodeWidthStr;

/// Pandoc's line, which is also about what LaTeX's page holds.
const LINE: usize = 72;
/// What stands between two columns, in Markdown and on the page.
const GAP: usize = " | ".len();
const FEWEST: usize = "---".len();

/// As many as the columns are wide, unless long text would leave another column less than its words need.
pub(super) fn dashes<'a>(widths: &[usize], lines: impl Iterator<Item = &'a Vec<String>>) -> Vec<usize> {
    let (total, room) = (widths.iter().sum::<usize>(), LINE.saturating_sub(GAP * widths.len()));
    if total <= room {
        return widths.into();
    }
    let mut needs = vec![FEWEST; widths.len()];
    for line in lines {
        for (need, cell) in needs.iter_mut().zip(line) {
            *need = cell.split(' ').map(printed_width).fold(*need, usize::max);
        }
    }
    let columns = || widths.iter().copied().zip(needs.iter().copied());
    let is_squeezed = columns().any(|(width, need)| width * room < need * total);
    // Where no column has much to give, other shares would not help.
    let can_give = columns().any(|(width, need)| width > 2 * need);
    if !(is_squeezed && can_give) {
        return widths.into();
    }
    let capped = |most: usize| Vec::from_iter(columns().map(|(width, need)| width.min(most).max(need)));
    let mut choices = (0..=room).rev().map(capped);
    choices.find(|it| it.iter().sum::<usize>() <= room).unwrap_or(needs.clone())
}

/// A capital is half as wide again as a figure.
fn printed_width(word: &str) -> usize {
    word.width() + word.matches(char::is_uppercase).count().div_ceil(2)
}
