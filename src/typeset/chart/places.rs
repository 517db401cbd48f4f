//! Places along an axis. Either they lie at their numbers, or every one has its name.

use super::names::{self, Name};
use super::scale::{Extent, Scale};
use super::values::Values;
use super::{Axis, HEIGHT, Tick, WIDTH, brief, widest};
use crate::base::error::{Error, Result};
use crate::tables::{Cell, Column, Row};
use crate::typeset::table::{Headings, Label, Style};

/// With more slots than this, each would be thinner than a printer's dot.
pub(super) const MOST_SLOTS: usize = 2000;
/// More lines of names fit no page.
pub(super) const MOST_LINES: usize = 60;
/// What lies between two labels, in ems.
const BETWEEN_LABELS: f32 = 0.6;
/// The most steps from tick to tick along an axis that runs down.
const STEPS_DOWN: usize = 12;

#[derive(Debug, Clone, Copy)]
pub(super) enum Way {
    /// From left to right, in so many ems of a narrow column.
    Across(f32),
    /// From the top.
    Down,
}

/// In the units of the plot.
pub(super) struct Places {
    pub at: Vec<f64>,
    /// The width of one place along the axis.
    pub slot: f64,
    pub axis: Axis,
    /// How many lines of text the names fill, if they stand one after another like lines.
    pub lines: Option<usize>,
}

impl Way {
    fn length(self) -> f64 {
        match self {
            Self::Across(_) => WIDTH,
            Self::Down => HEIGHT,
        }
    }
}

impl Places {
    /// Evenly spaced places, each labelled with its name.
    pub fn named(names: &[Name], way: Way) -> Self {
        let scale = Scale::linear(-0.5, names.len() as f64 - 0.5, way.length());
        let at = Vec::from_iter((0..names.len()).map(|index| scale.at(index as f64)));
        let places = Self {
            at,
            slot: scale.length / names.len() as f64,
            axis: scale.axis(Vec::new()),
            lines: matches!(way, Way::Down).then(|| lines(names)),
        };
        places.labelled(names).running(way)
    }

    /// Places at the numbers of these exact `keys` of `column`. `has_width` adds half a slot at each end, for bars.
    pub fn linear(
        keys: &[&Cell],
        column: &Column,
        has_width: bool,
        way: Way,
        style: &Style,
    ) -> Result<Self> {
        let extent = Extent {
            groups_digits: column.groups_digits,
            ..Extent::of(keys.iter().copied())
        };
        let gap = least_gap(keys).unwrap_or(1.0);
        let margin = match has_width {
            true => gap / 2.0,
            false => 0.03 * extent.span(),
        };
        let extent = extent.widened(margin, margin).spread();
        let (scale, axis) = match way {
            Way::Across(room) => extent.level(room, style)?,
            Way::Down => extent.ticked(extent.step(STEPS_DOWN), HEIGHT, style)?,
        };
        let numbers = keys.iter().filter_map(|key| key.exact());
        let places = Self {
            at: numbers.map(|number| scale.at(number)).collect(),
            slot: gap / extent.span() * scale.length,
            axis,
            lines: None,
        };
        Ok(places.running(way))
    }

    /// A place for each of `rows`, with its name. Names that do not fit side by side run down instead.
    /// If that leaves too little room and the rows are sorted by value, the axis shows their ranks.
    pub fn of_rows(values: &Values, rows: &[&Row], way: Way, headings: &Headings) -> Result<Self> {
        let (count, style) = (rows.len(), headings.style);
        // One name too many is enough to show that they do not fit.
        let names = names::of_rows(&rows[..count.min(MOST_LINES + 1)], &values.keys, headings)?;
        let way = match way {
            Way::Across(room) if fit_side_by_side(&names, room / count as f32) => way,
            _ if lines(&names) <= MOST_LINES => Way::Down,
            _ if values.are_ranked() => return Self::ranks(count, way, style),
            _ => return Err(too_many_names(count, &names)),
        };
        Ok(Self::named(&names, way).titled(names::title(&values.keys, headings)?))
    }

    fn ranks(count: usize, way: Way, style: &Style) -> Result<Self> {
        let ranks = Vec::from_iter((1..=count).map(Cell::count));
        let title = names::texts(&[style.words.text("headings", "rank")], style)?.remove(0);
        Ok(
            Self::linear(&Vec::from_iter(&ranks), &Column::count(), true, way, style)?
                .titled(title),
        )
    }

    pub fn titled(mut self, title: Label) -> Self {
        self.axis = self.axis.titled(title);
        self
    }

    /// Whether the axis runs down, with a line of text for each name.
    pub fn is_sideways(&self) -> bool {
        self.lines.is_some()
    }

    /// With a tick for each place, and no other.
    pub fn labelled(mut self, names: &[Name]) -> Self {
        let tick = |(&at, name): (&f64, &Name)| Tick::new(at, name.label.clone());
        self.axis.ticks = self.at.iter().zip(names).map(tick).collect();
        self
    }

    /// The axis from its other end.
    pub fn reversed(mut self, way: Way) -> Self {
        let axis = &mut self.axis;
        (axis.low, axis.high) = (axis.high, axis.low);
        for tick in &mut axis.ticks {
            tick.at = brief(way.length() - tick.at);
        }
        self.at.iter_mut().for_each(|at| *at = way.length() - *at);
        self
    }

    fn running(mut self, way: Way) -> Self {
        self.axis.zero = None;
        match way {
            Way::Across(_) => self,
            Way::Down => self.reversed(way),
        }
    }
}

/// Whether each of the `names` fits beside the next, if it has so many `ems`.
pub(super) fn fit_side_by_side(names: &[Name], ems: f32) -> bool {
    names.iter().all(|name| name.lines == 1)
        && widest(names.iter().map(|name| &name.label)) + BETWEEN_LABELS <= ems
}

/// How many lines of text the evenly spaced `names` fill, with some room between stacks of lines.
pub(super) fn lines(names: &[Name]) -> usize {
    let height = |name: &Name| match name.lines {
        1 => 1.0,
        lines => 1.25 * lines as f64,
    };
    let pairs = names.windows(2);
    let pitches = pairs.map(|pair| (height(&pair[0]) + height(&pair[1])) / 2.0);
    // The outer names may stand out by half a line.
    let ends = names.first().into_iter().chain(names.last());
    let pitch = (pitches.chain(ends.map(|name| height(name) - 1.0))).fold(1.0, f64::max);
    (pitch * names.len() as f64).ceil() as usize
}

/// How many slots as wide as the least gap reach from the least of the `keys` to the greatest.
pub(super) fn slots(keys: &[&Cell]) -> f64 {
    let span = Extent::of(keys.iter().copied()).span();
    1.0 + least_gap(keys).map_or(0.0, |gap| span / gap)
}

/// Whether bars or tiles at these `keys` would be wide enough to see.
pub(super) fn are_visible(keys: &[&Cell]) -> bool {
    slots(keys) <= MOST_SLOTS as f64
}

fn least_gap(keys: &[&Cell]) -> Option<f64> {
    let mut numbers = Vec::from_iter(keys.iter().filter_map(|key| key.exact()));
    numbers.sort_by(f64::total_cmp);
    let gaps = numbers.windows(2).map(|pair| pair[1] - pair[0]);
    gaps.filter(|&gap| gap > 0.0).reduce(f64::min)
}

/// `count` rows cannot each have their name.
fn too_many_names(count: usize, names: &[Name]) -> Error {
    let fit = |&count: &usize| lines(&names[..count]) <= MOST_LINES;
    let Some(most) = (1..=names.len()).take_while(fit).last() else {
        return Error::usage("the first name is too long to label an axis")
            .hint("put another column first, with --columns");
    };
    Error::usage(format!(
        "{count} names are too many to label; there is room for {most}"
    ))
    .hint(format!(
        "keep fewer, as with --limit {most}; sum them up with --group-by; or rank them by their values with --sort"
    ))
}
