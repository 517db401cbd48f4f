//! What the columns of the user's file hold. One pass finds that out, and keeps none of the values.

use super::sheet::Sheet;
use crate::tables::Cell;
use crate::tables::number::{Mark, Notation, is_missing, parse_with};

/// Years, and most ratings. To leave four digits together is never wrong.
const LIKE_A_YEAR: std::ops::Range<f64> = 1000.0..3000.0;
/// A column whose numbers have more decimal places than this may well have tiny ones too.
const MOST_COARSE_PLACES: i32 = 6;

/// What is known of one column. Lines are given by their index.
#[derive(Debug, Clone, Default)]
pub(super) struct Survey {
    numbers: usize,
    /// The cells that are neither numbers, nor empty, nor a mark such as `NA`.
    pub words: usize,
    /// The first number that has a decimal point, a decimal comma, or a mark that may be either.
    pub point: Option<usize>,
    pub comma: Option<usize>,
    pub open: Option<usize>,
    /// Whether a number of the last kind has a point, and whether one has a comma.
    pub open_marks: (bool, bool),
    /// Whether another number has a mark between its thousands.
    pub groups_digits: bool,
    has_fractions: bool,
    has_percentages: bool,
    has_bare_numbers: bool,
    has_noise: bool,
    has_fine_numbers: bool,
    has_other_than_years: bool,
    /// Whether a number has five digits or more before its point.
    pub has_large_numbers: bool,
}

impl Survey {
    pub fn of_each_column(sheet: &Sheet) -> Vec<Self> {
        let mut surveys = vec![Self::default(); sheet.header().width()];
        for (index, line) in sheet.lines().enumerate() {
            for (survey, text) in surveys.iter_mut().zip(line.cells()) {
                survey.add(index, text);
            }
        }
        surveys
    }

    fn add(&mut self, line: usize, text: &str) {
        if is_missing(text) {
            return;
        }
        let (has_point, has_comma) = (text.contains('.'), text.contains(','));
        let with_point = parse_with(text, Mark::Point);
        let with_comma = (has_point || has_comma).then(|| parse_with(text, Mark::Comma));
        let number = match (with_point, with_comma) {
            (Some(number), None) => number,
            (Some(number), Some(None)) => {
                self.point.get_or_insert(line);
                self.groups_digits |= has_comma;
                number
            }
            (None, Some(Some(number))) => {
                self.comma.get_or_insert(line);
                self.groups_digits |= has_point;
                number
            }
            (Some(with_point), Some(Some(with_comma))) => {
                self.open.get_or_insert(line);
                self.open_marks.0 |= has_point;
                self.open_marks.1 |= has_comma;
                // Whether it has a fraction shows once the file's mark is known.
                if has_point { with_comma } else { with_point }
            }
            (None, _) => return self.words += 1,
        };
        self.add_number(&number);
    }

    fn add_number(&mut self, number: &Cell) {
        let (value, places) = (number.exact().unwrap_or_default(), number.places());
        self.numbers += 1;
        self.has_fractions |= places > 0;
        self.has_percentages |= number.is_percentage();
        self.has_bare_numbers |= !number.is_percentage() && value != 0.0;
        self.has_large_numbers |= value.abs() >= 10_000.0;
        self.has_other_than_years |= !LIKE_A_YEAR.contains(&value) || value.fract() != 0.0;
        if let Cell::Decimal(decimal) = number
            && places > MOST_COARSE_PLACES
            && !self.has_fine_numbers
            && !decimal.is_residue()
        {
            let meant = decimal.without_noise().map_or(places, |it| it.places());
            self.has_fine_numbers = meant > MOST_COARSE_PLACES;
            self.has_noise = true;
        }
    }

    /// A column holds numbers if at least half of its values are; the others, such as `#3`, stay text.
    pub fn holds_numbers(&self) -> bool {
        self.numbers >= self.words
    }

    pub fn may_hold_years(&self) -> bool {
        !self.has_other_than_years
    }

    /// Adds what is particular to this column to the notation of a file with this decimal `mark`.
    pub fn notation(&self, mark: Mark, of_file: Notation) -> Notation {
        let (open_point, open_comma) = self.open_marks;
        let has_open_fractions = if mark == Mark::Point {
            open_point
        } else {
            open_comma
        };
        Notation {
            has_fractions: self.has_fractions || has_open_fractions,
            has_percentages: self.has_percentages,
            has_bare_numbers: self.has_bare_numbers,
            is_noisy: self.has_noise && !self.has_fine_numbers,
            ..of_file
        }
    }
}
