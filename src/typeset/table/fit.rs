//! Fitting a table to a line of unknown length. All widths are in ems.

use serde::Serialize;

use super::entry::Entry;
use super::measure::{rounded, widest};
use super::sheet::Sheet;

/// A column of a two-column article at 12 pt, the narrowest that a fragment is made for.
const NARROW_LINE: f32 = 19.5;
/// The narrowest page, for a table that spans its columns: A5 at 12 pt.
const WIDE_LINE: f32 = 24.5;
/// The line of a usual page of two columns at 12 pt.
const PAGE_LINE: f32 = 39.0;
/// The line of a cropped table, which is 17 cm at 10 pt.
const CROPPED_LINE: f32 = 48.0;

/// LaTeX's sizes, and how much more of each a line holds.
const SIZES: [(&str, f32); 4] = [
    ("small", 1.07),
    ("footnotesize", 1.17),
    ("scriptsize", 1.37),
    ("tiny", 1.54),
];
const FOOTNOTE: usize = 1;
const SCRIPT: usize = 2;

/// What lies between two columns: usually, with `TIGHT_GAP`, and in a stretched table at least.
const GAP: f32 = 1.03;
const TIGHT: f32 = 0.62;
const LEAST: f32 = 0.3;
/// The same as the first at 10 pt, where it counts for more.
const USUAL_GAP: f32 = 1.2;
const TIGHT_GAP: &str = "0.3em";
/// The groups of a folded table are this many gaps apart.
const GROUP_GAPS: f32 = 3.0;

/// The lines of `\scriptsize` that a float holds in the narrowest column, and on the narrowest page.
const SMALLEST_PAGES: [(f32, f32); 2] = [(NARROW_LINE, 50.0), (WIDE_LINE, 34.0)];
/// The height of a table that wraps is given to TeX for lines of these lengths.
const LINES: [f32; 5] = [19.0, 23.0, 27.0, 33.0, 42.0];

/// The lines of text that a slide holds.
const SLIDE: f32 = 14.0;
/// The lines of text that a caption, the head and the rules take.
const FRAME: f32 = 5.0;

#[derive(Debug, Clone, Copy)]
pub(super) struct Room {
    pub wide: bool,
    pub cropped: bool,
    /// A document's own page may be wide, so only TeX is to make its tables smaller.
    pub document_line: Option<f32>,
    /// The table may be spread over the line.
    pub may_stretch: bool,
    /// The table is long, and so in small type from the start.
    pub in_small_type: bool,
}

impl Room {
    /// The shortest line that the table may meet.
    pub fn line(self) -> f32 {
        match (self.cropped, self.wide) {
            (true, true) => 1.45 * CROPPED_LINE,
            (true, false) => CROPPED_LINE,
            (false, true) => WIDE_LINE,
            (false, false) => NARROW_LINE,
        }
    }

    /// How many ems that line holds in one of the [`SIZES`], or in normal type.
    fn holds(self, size: Option<usize>) -> f32 {
        self.line() * size.map_or(1.0, |size| SIZES[size].1)
    }
}

/// The variable `fragment.fit`.
#[derive(Debug, Clone, Default, Serialize)]
pub(super) struct Fit {
    size: Option<&'static str>,
    gap: Option<&'static str>,
    /// The width without the gaps, if they are to be tightened where the line is too short.
    bare_width: Option<f64>,
    /// The sizes that TeX tries in turn while the line is shorter than `needed`.
    steps: Vec<&'static str>,
    needed: f64,
    pub stretches: bool,
    /// Too wide even for the smallest type.
    pub scales: bool,
    may_fill_line: bool,
    /// Too tall for a slide, unless its type is small.
    has_tall_row: bool,
    /// The lines that a page needs for a float, if a slide has fewer: for ever longer lines.
    heights: Vec<Height>,
    /// How many halves of a gap there are.
    half_gaps: u32,
    /// What the columns that do not wrap take of the line.
    taken: f64,
    sheet_width: String,
    #[serde(skip)]
    pub columns: Vec<ColumnFit>,
    /// How many such tables the narrowest line holds.
    #[serde(skip)]
    pub abreast: usize,
    /// Its width with the tightest gaps, and with every column that wraps at its narrowest.
    #[serde(skip)]
    least_width: f32,
    /// It needs smaller type on the line that it is likely to meet.
    #[serde(skip)]
    pub shrinks: bool,
}

#[derive(Debug, Clone, Serialize)]
struct Height {
    /// The length of the line up to which this holds. The last has none.
    below: Option<u32>,
    lines: u32,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct ColumnFit {
    pub natural: f32,
    /// Its width on the narrowest line, if it wraps.
    pub wrapped: Option<f32>,
    /// Its part of what the other columns leave of the line, unless `wrapped` is its width on any.
    pub share: Option<f64>,
}

impl ColumnFit {
    pub fn least(&self) -> f32 {
        self.wrapped.unwrap_or(self.natural)
    }
}

impl Fit {
    /// One fit for all `sheets`, of which the first has the most columns.
    pub fn new(sheets: &[Sheet], room: Room) -> Self {
        let slots = &sheets[0].slots;
        let mut fit = Self::of_columns(sheets);
        let groups = slots.iter().filter(|slot| slot.starts_group).count() as f32;
        let gaps = |gap: f32| (slots.len() as f32 + groups * (GROUP_GAPS - 1.0)) * gap;
        fit.half_gaps = gaps(2.0) as u32;
        let size = room.in_small_type.then_some(FOOTNOTE);
        let line = room.line();
        let holds = |size| room.holds(size);
        fit.size = size.map(|size| SIZES[size].0);

        let natural: f32 = fit.columns.iter().map(|column| column.natural).sum();
        if natural + gaps(TIGHT) <= holds(size) {
            fit.columns.iter_mut().for_each(|it| it.wrapped = None);
        }
        let least: f32 = fit.columns.iter().map(ColumnFit::least).sum();
        let sheet_line = line.max(1.1 * (least + gaps(USUAL_GAP)));
        fit.sheet_width = format!("{}cm", (sheet_line * 0.3515).ceil());

        let (usual, mut tight) = (least + gaps(GAP), least + gaps(TIGHT));
        let mut set_width = usual;
        fit.least_width = tight + gaps(0.15);
        let likely_line = room.document_line.or(room.wide.then_some(PAGE_LINE));
        fit.shrinks = tight > holds(size).max(likely_line.unwrap_or(0.0));
        if room.cropped || usual <= holds(size) {
            // It fits as it is.
        } else if room.may_stretch && !fit.wraps() {
            (fit.stretches, fit.gap) = (true, Some("0pt"));
            tight = least + gaps(LEAST) - LEAST;
            fit.shrink(tight, size, room);
        } else if room.in_small_type && tight <= holds(size) {
            (fit.gap, set_width) = (Some(TIGHT_GAP), tight);
        } else {
            // A column that wraps gets only what the others are sure to leave, and is better for more.
            let (caution, comfort) = match fit.wraps() {
                true => (
                    fit.taken() - fit.fixed_width(),
                    0.3 * (least - fit.fixed_width()),
                ),
                false => (0.0, 0.0),
            };
            fit.bare_width = Some(rounded(least + caution + comfort));
            fit.shrink(tight + gaps(0.15).max(caution), size, room);
        }
        // Blocks are a quad apart, and two abreast are worth tighter gaps.
        let abreast = |width: f32| (((holds(size) + 1.0) / (width + 1.0)) as usize).max(1);
        if room.in_small_type && fit.gap.is_none() && abreast(tight) > abreast(set_width) {
            (fit.gap, set_width) = (Some(TIGHT_GAP), tight);
        }
        fit.abreast = abreast(set_width);
        fit.may_fill_line = fit.wraps() || usual + 1.5 > line;
        let narrowest = match room.cropped {
            true => sheet_line,
            false => holds(size),
        };
        fit.divide_line(narrowest - gaps(TIGHT));
        let mut lines = sheets.iter().flat_map(|sheet| &sheet.lines);
        fit.has_tall_row =
            !room.cropped && fit.wraps() && lines.any(|line| fit.height(line) > SLIDE);
        fit
    }

    /// For a sheet that is set as it is, whatever its width.
    pub fn natural(sheet: &Sheet) -> Self {
        Self {
            gap: Some(TIGHT_GAP),
            abreast: 1,
            ..Self::of_columns(std::slice::from_ref(sheet))
        }
    }

    fn of_columns(sheets: &[Sheet]) -> Self {
        let columns = (0..sheets[0].slots.len()).map(|index| column(sheets, index));
        Self {
            columns: columns.collect(),
            ..Self::default()
        }
    }

    /// Adds the steps down to a size at which the narrowest line holds what is `needed`.
    fn shrink(&mut self, needed: f32, mut size: Option<usize>, room: Room) {
        self.needed = rounded(needed);
        while needed > room.holds(size) + 0.01 {
            let next = size.map_or(0, |size| size + 1);
            let Some(&(name, _)) = SIZES.get(next) else {
                self.scales = true;
                return;
            };
            self.steps.push(name);
            size = Some(next);
        }
    }

    fn fixed_width(&self) -> f32 {
        let fixed = self.columns.iter().filter(|it| it.wrapped.is_none());
        fixed.map(|column| column.natural).sum()
    }

    /// What is kept for the columns that do not wrap. Their widths are estimates, and a column that is
    /// too wide would push the table off the line.
    fn taken(&self) -> f32 {
        const CAUTION: f32 = 1.06;
        const SLACK: f32 = 0.8;
        CAUTION * self.fixed_width() + SLACK
    }

    /// Divides what is left of a line of `room` among the columns that wrap.
    fn divide_line(&mut self, room: f32) {
        let taken = self.taken();
        let least: f32 = self.columns.iter().filter_map(|it| it.wrapped).sum();
        self.taken = rounded(taken);
        for column in &mut self.columns {
            if let Some(wrapped) = column.wrapped.as_mut().filter(|_| !self.scales) {
                column.share = Some(f64::from((*wrapped / least * 100.0).floor()) / 100.0);
                *wrapped *= ((room - taken) / least).max(1.0);
            }
        }
    }

    /// Whether the type falls below `\scriptsize` in a narrow column, and on a whole page.
    pub fn is_cramped(&self) -> [bool; 2] {
        [NARROW_LINE, PAGE_LINE]
            .map(|line| !self.stretches && self.least_width > line * SIZES[SCRIPT].1)
    }

    /// Records how tall the tallest of these floats is, if it is too tall for a slide, as it cannot break.
    pub fn heed_height(&mut self, floats: &[&[Sheet]]) {
        let on_line = |length: f32| {
            let height = |sheets: &&[Sheet]| {
                let lines = sheets.iter().flat_map(|sheet| &sheet.lines);
                lines
                    .map(|line| self.height_on(length, USUAL_GAP, line))
                    .sum()
            };
            widest(floats.iter().map(height))
        };
        if on_line(LINES[0]) <= SLIDE {
            return;
        }
        let height = |(place, &length): (usize, &f32)| Height {
            below: LINES.get(place + 1).map(|&next| next as u32),
            lines: (on_line(length) + FRAME).ceil() as u32,
        };
        let mut heights = Vec::from_iter(LINES.iter().enumerate().map(height).rev());
        heights.dedup_by_key(|height| height.lines);
        heights.reverse();
        self.heights = heights;
    }

    /// The part of a float that a row takes at most, on any page, in the smallest type that is fit to read.
    pub fn part_of_float(&self, row: &[Entry], room: Room) -> f32 {
        let part = |(line, lines): (f32, f32)| {
            self.height_on(line.max(room.line()) * SIZES[SCRIPT].1, TIGHT, row) / lines
        };
        widest(SMALLEST_PAGES.into_iter().map(part))
    }

    /// The lines of text that a row takes on a line of this `length`.
    fn height_on(&self, length: f32, gap: f32, row: &[Entry]) -> f32 {
        // On a line that is too short, TeX tightens the gaps and then shrinks the type.
        let (length, gaps) = (length.max(self.needed as f32), self.half_gaps as f32 / 2.0);
        let is_tight = self
            .bare_width
            .is_some_and(|it| length < it as f32 + gap * gaps);
        let left = length - self.taken as f32 - gaps * if is_tight { TIGHT } else { gap };
        let height = |(entry, column): (&Entry, &ColumnFit)| match column.share {
            Some(share) => entry.height((share as f32 * left).max(1.0)),
            None => entry.height(column.wrapped.unwrap_or(f32::INFINITY)),
        };
        row.iter()
            .zip(&self.columns)
            .map(height)
            .fold(1.0, f32::max)
    }

    pub fn wraps(&self) -> bool {
        self.columns.iter().any(|column| column.wrapped.is_some())
    }

    /// In lines of text, on the narrowest line.
    pub fn height(&self, line: &[Entry]) -> f32 {
        let rooms = self
            .columns
            .iter()
            .map(|it| it.wrapped.unwrap_or(f32::INFINITY));
        let heights = line.iter().zip(rooms).map(|(it, room)| it.height(room));
        heights.fold(1.0, f32::max)
    }
}

fn column(sheets: &[Sheet], index: usize) -> ColumnFit {
    let entries = || sheets.iter().flat_map(|sheet| sheet.column(index));
    let slack = sheets[0].spanned_slack(index);
    let natural = slack + widest(entries().map(|entry| entry.width));
    let least = slack + widest(entries().map(Entry::least_width));
    ColumnFit {
        natural,
        wrapped: (least < natural).then_some(least),
        share: None,
    }
}
