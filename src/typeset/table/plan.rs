//! Cutting a table into tabulars, and those into floats. Heights are in lines of text.

use serde::Serialize;

use super::entry::Entry;
use super::fit::{Fit, Room};
use super::measure::widest;
use super::sheet::Sheet;
use super::style::Purpose;
use crate::base::error::{Error, Result};
use crate::tables::{Arrangement, Kind, Layout, Presentation};

/// The most rows that fit on a slide, and so on any page, in one piece.
pub(super) const SHORT_TABLE: usize = 12;
/// The same for rows that wrap, since a slide is wider than the line that their heights suppose.
const SHORT_WRAPPED: f32 = 16.0;
const BLOCK: usize = 10;
/// The tallest block of which an A5 page at 12 pt holds two under a caption, in each size of type.
const BLOCK_IN_FLOAT: usize = 11;
const SMALL_BLOCK_IN_FLOAT: usize = 13;
/// What one float holds of rows that wrap, in each size. Pages with so narrow a line are tall.
const FLOAT: f32 = 24.0;
const SMALL_FLOAT: f32 = 34.0;
/// A folded table is cut only if it is taller than a usual page.
const FOLDED: usize = 40;
/// A transposed one only if it is wider than one, and then into bands of about this width.
const TRANSPOSED_EMS: f32 = 45.0;
const BAND_EMS: f32 = 26.0;
/// So many tabulars stay small in TeX's memory, and divide into full lines.
pub(super) const BATCH: usize = 60;
/// Beyond this, one tabular is taller than TeX can measure.
const MOST_UNBROKEN_LINES: f32 = 1000.0;
/// Beyond this, the diagrams of one tabular fill TeX's memory.
const MOST_UNBROKEN_DIAGRAMS: usize = 500;
/// An entry that is wider, about 400 plies, fits no page in any size.
const WIDEST_ENTRY: f32 = 1100.0;

/// What holds the tabulars.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Container {
    /// Nothing: the tabular stands where it is input.
    Bare,
    /// A display in the text, which may break.
    Text,
    Float,
    Standalone,
    Longtable,
    Rows,
}

pub(super) struct Plan {
    pub container: Container,
    pub fit: Fit,
    /// The sheets of each float or page, or else all of them as one part.
    pub parts: Vec<Vec<Sheet>>,
    /// The sheets of a part lie one on another under a single head, instead of flowing like words.
    pub is_stacked: bool,
}

impl Plan {
    pub fn new(sheet: Sheet, presentation: &Presentation, purpose: &Purpose) -> Result<Self> {
        let frame = &presentation.frame;
        let has_caption = presentation.caption.is_some();
        let mut container = match frame.layout {
            Some(Layout::Rows) => Container::Rows,
            Some(Layout::Longtable) => Container::Longtable,
            _ if frame.standalone => Container::Standalone,
            layout if frame.wide || (has_caption && layout != Some(Layout::Blocks)) => {
                Container::Float
            }
            _ => Container::Text,
        };
        let room = Room {
            wide: frame.wide,
            cropped: frame.standalone,
            in_document: *purpose == Purpose::InDocument,
            may_stretch: frame.layout == Some(Layout::Grid),
            in_small_type: false,
        };
        let is_whole = matches!(
            frame.layout,
            Some(Layout::Tabular | Layout::Longtable | Layout::Rows)
        );
        let mut plan = match presentation.arrangement {
            Arrangement::Plain if !is_whole => Self::cut(sheet, container, room, frame.layout),
            arrangement => {
                Self::of_pieces(rearranged(sheet, arrangement, is_whole), container, room)
            }
        };
        plan.check_size()?;
        let is_alone = presentation.note.is_none()
            && frame.layout != Some(Layout::Blocks)
            && !room.in_document;
        if container == Container::Text && is_alone && plan.parts[0].len() == 1 {
            container = Container::Bare;
        }
        plan.fit.scales &= container != Container::Longtable;
        Ok(Self { container, ..plan })
    }

    pub fn is_cut(&self) -> bool {
        self.parts.iter().flatten().count() > 1
    }

    /// What holds a body that is set in one piece. In the text, a tall one can break between pages.
    pub fn uncut_container(&self, is_wide: bool) -> Container {
        let sheets = self.parts.iter().flatten();
        let lines: usize = sheets.map(|sheet| sheet.lines.len()).sum();
        match self.container {
            Container::Float if !is_wide && lines as f32 > FLOAT => Container::Text,
            container => container,
        }
    }

    /// Pieces that are cut already.
    fn of_pieces(sheets: Vec<Sheet>, container: Container, room: Room) -> Self {
        let fit = Fit::new(&sheets, room);
        let parts = match container {
            Container::Float => pack(sheets, FLOAT, |sheet| height(&fit, sheet) + 2.0),
            Container::Standalone => pack(sheets, MOST_UNBROKEN_LINES / 3.0, |sheet| {
                height(&fit, sheet) + 2.0
            }),
            _ => vec![sheets],
        };
        Self {
            container,
            fit,
            parts,
            is_stacked: false,
        }
    }

    fn cut(sheet: Sheet, container: Container, mut room: Room, layout: Option<Layout>) -> Self {
        let fit_in = |room| Fit::new(std::slice::from_ref(&sheet), room);
        let mut fit = fit_in(room);
        let (rows, lines) = (sheet.lines.len(), height(&fit, &sheet));
        let is_short = lines <= SHORT_WRAPPED && rows <= SHORT_TABLE;
        if is_short && (layout != Some(Layout::Blocks) || rows <= BLOCK) {
            return Self::of_pieces(vec![sheet], container, room);
        }
        let floats = container == Container::Float;
        if fit.wraps() {
            room.in_small_type = floats && lines > FLOAT;
            fit = fit_in(room);
        }
        if fit.wraps() {
            let heights: Vec<f32> = sheet.lines.iter().map(|line| fit.height(line)).collect();
            let pieces = pack(heights, SHORT_TABLE as f32 - 1.0, |&height| height);
            let mut plan = Self::of_pieces(
                sheet.split(pieces.iter().map(Vec::len)),
                Container::Text,
                room,
            );
            let most = match container {
                Container::Float => SMALL_FLOAT,
                Container::Standalone => MOST_UNBROKEN_LINES / 3.0,
                _ => f32::INFINITY,
            };
            plan.parts = pack(plan.parts.remove(0), most, |sheet| height(&fit, sheet));
            return Self {
                container,
                is_stacked: true,
                ..plan
            };
        }

        // Diagrams are taller than text, but up to a point the usual block still fits.
        let row_height = (lines / rows as f32).max(1.0);
        let rows_in = |block: usize| ((block as f32 / row_height) as usize).max(1);
        let (mut block, mut blocks_in_part) = (rows_in(SHORT_TABLE + 1).min(BLOCK), BATCH);
        if floats {
            room.in_small_type |= rows > 2 * fit.abreast * rows_in(BLOCK_IN_FLOAT);
            fit = fit_in(room);
            blocks_in_part = 2 * fit.abreast;
            let tallest = rows_in(if room.in_small_type {
                SMALL_BLOCK_IN_FLOAT
            } else {
                BLOCK_IN_FLOAT
            });
            let blocks = rows.div_ceil(blocks_in_part * tallest) * blocks_in_part;
            // Blocks of ten are easiest to read, unless they would take one more float.
            block = rows.div_ceil(blocks).max(tallest.min(BLOCK));
        } else if container == Container::Text {
            blocks_in_part = usize::MAX;
        }
        let parts = pack(sheet.chunks(block), blocks_in_part as f32, |_| 1.0);
        Self {
            container,
            fit,
            parts,
            is_stacked: false,
        }
    }

    fn check_size(&self) -> Result<()> {
        let columns = || self.fit.columns.iter();
        if columns().any(|column| column.natural > WIDEST_ENTRY) {
            return Err(Error::usage("a cell is too long for any page")
                .hint("leave out its column or its row, or use a data format such as pgn or csv"));
        }
        if matches!(self.container, Container::Longtable | Container::Rows) {
            return Ok(());
        }
        let width = columns().map(|column| column.least() + 1.2);
        let is_too_wide = width.sum::<f32>() > WIDEST_ENTRY;
        for sheet in self.parts.iter().flatten() {
            let kinds = sheet.lines.iter().flatten().map(|entry| entry.look.kind);
            let diagrams = kinds.filter(|&kind| kind == Some(Kind::Diagram)).count();
            let too_many = match sheet.lines.len() {
                _ if diagrams > MOST_UNBROKEN_DIAGRAMS => format!(
                    "{diagrams} diagrams are too many for one tabular; the most is {MOST_UNBROKEN_DIAGRAMS}"
                ),
                rows if height(&self.fit, sheet) > MOST_UNBROKEN_LINES => format!(
                    "{rows} rows are too many for one tabular; it holds {MOST_UNBROKEN_LINES} lines at most"
                ),
                _ if is_too_wide => {
                    format!("{} columns are too many for one tabular", sheet.slots.len())
                }
                _ => continue,
            };
            return Err(Error::usage(too_many).hint("leave out --layout, or select fewer rows"));
        }
        Ok(())
    }
}

fn rearranged(sheet: Sheet, arrangement: Arrangement, is_whole: bool) -> Vec<Sheet> {
    let rows = sheet.lines.len();
    match arrangement {
        Arrangement::Plain => vec![sheet],
        Arrangement::Folded(groups) => {
            let entries = sheet.lines.iter().flatten();
            let tallest = entries.fold(1.0, |most, entry| entry.height(f32::INFINITY).max(most));
            let most = ((FOLDED as f32 / tallest) as usize).max(1);
            let lines = rows.div_ceil(groups);
            let pieces = if is_whole { 1 } else { lines.div_ceil(most) };
            let pieces = sheet.chunks(lines.div_ceil(pieces.max(1)) * groups);
            pieces.into_iter().map(|it| it.folded(groups)).collect()
        }
        Arrangement::Transposed => {
            let width = |row: &Vec<Entry>| 0.6 + widest(row.iter().map(Entry::least_width));
            let widths = sheet.lines.iter().map(width);
            let band = match is_whole || widths.clone().sum::<f32>() <= TRANSPOSED_EMS {
                true => rows,
                false => ((BAND_EMS / widest(widths)) as usize).clamp(1, BLOCK),
            };
            let bands = sheet.chunks(band);
            bands.into_iter().map(Sheet::transposed).collect()
        }
    }
}

fn height(fit: &Fit, sheet: &Sheet) -> f32 {
    sheet.lines.iter().map(|line| fit.height(line)).sum()
}

/// Fills one group after another up to `most`; an item that is larger gets a group of its own.
fn pack<T>(items: Vec<T>, most: f32, size: impl Fn(&T) -> f32) -> Vec<Vec<T>> {
    let (mut groups, mut filled): (Vec<Vec<T>>, f32) = (Vec::new(), 0.0);
    for item in items {
        let size = size(&item);
        match groups.last_mut() {
            Some(group) if filled + size <= most => {
                filled += size;
                group.push(item);
            }
            _ => {
                filled = size;
                groups.push(vec![item]);
            }
        }
    }
    groups
}
