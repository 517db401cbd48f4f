//! Cutting a table into tabulars, and those into floats. Heights are in lines of text.

use serde::Serialize;

use super::entry::Entry;
use super::fit::{Fit, Room};
use super::sheet::Sheet;
use super::style::Purpose;
use super::transposed::{self, Flow};
use crate::base::error::{Error, Result};
use crate::tables::{Arrangement, Kind, Layout, TableOptions};

/// The most rows that fit on a slide, and so on any page, in one piece.
pub(super) const SHORT_TABLE: usize = 12;
/// The same for rows that wrap, since a slide is wider than the line that their heights suppose.
const SHORT_WRAPPED: f32 = 16.0;
const BLOCK: usize = 10;
/// The tallest block of which an A5 page at 12 pt holds two under a caption, in each size of type.
const BLOCK_IN_FLOAT: usize = 11;
const SMALL_BLOCK_IN_FLOAT: usize = 13;
/// What a float holds on any page.
const FLOAT: f32 = 24.0;
/// What a usual page holds. A table in a float, or a folded one, is cut only if it is taller.
const PAGE: f32 = 40.0;
/// This many tabulars in a paragraph take little of TeX's memory, and 60 fills lines of 1 to 6 of them.
pub(super) const BATCH: usize = 60;
/// A table in the text is rendered in parts of so many blocks, which bounds the memory that it takes.
const BLOCKS_IN_PART: usize = 15 * BATCH;
/// Beyond this, one tabular is taller than TeX can measure.
const MOST_UNBROKEN_LINES: f32 = 1000.0;
/// Beyond this, the diagrams of one tabular fill TeX's memory.
const MOST_UNBROKEN_DIAGRAMS: usize = 500;
/// An entry that is wider, about 400 plies, fits no page in any size.
const WIDEST_ENTRY: f32 = 1100.0;

/// What holds the tabulars.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Container {
    /// Nothing: the tabular stands where it is input.
    Bare,
    /// A display in the text, which may break.
    Text,
    Float,
    Standalone,
    Longtable,
    BareRows,
}

impl Container {
    /// How tall one part may be. Text can break between pages.
    fn most_lines(self) -> f32 {
        match self {
            Self::Float => FLOAT,
            Self::Standalone => MOST_UNBROKEN_LINES / 3.0,
            _ => (BLOCKS_IN_PART * BLOCK) as f32,
        }
    }
}

pub(super) struct Plan {
    pub container: Container,
    pub fit: Fit,
    /// The sheets of each float or page, or else all of them as one part.
    pub parts: Vec<Vec<Sheet>>,
    /// The sheets of a part lie one on another under a single head, instead of flowing like words.
    pub is_stacked: bool,
    /// For a transposed table that TeX breaks into bands.
    pub flow: Option<Flow>,
}

impl Plan {
    pub fn new(sheet: Sheet, options: &TableOptions, purpose: &Purpose) -> Result<Self> {
        let frame = &options.frame;
        let has_caption = frame.captions.caption.is_some();
        let mut container = match options.layout {
            Some(Layout::Rows) => Container::BareRows,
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
            document_line: match purpose {
                Purpose::InDocument(line) => Some(*line),
                _ => None,
            },
            may_stretch: options.layout == Some(Layout::Grid),
            in_small_type: false,
        };
        let is_whole = matches!(
            options.layout,
            Some(Layout::Tabular | Layout::Longtable | Layout::Rows)
        );
        let of_pieces = |sheets| Self::of_pieces(sheets, container, room);
        let tallest = (container == Container::Float).then_some(PAGE);
        let mut plan = match options.arrangement {
            Arrangement::Plain if is_whole => of_pieces(vec![sheet]),
            Arrangement::Plain => Self::cut(sheet, container, room, options.layout),
            Arrangement::Folded(groups) => of_pieces(folded(sheet, groups, is_whole)),
            Arrangement::Transposed if is_whole => of_pieces(vec![sheet.transposed()]),
            Arrangement::Transposed => match transposed::bands(sheet, room, tallest) {
                (sheets, None) => of_pieces(sheets),
                (sheets, flow) => {
                    let fit = Fit::natural(&sheets[0]);
                    let parts = sheets.into_iter().map(|sheet| vec![sheet]).collect();
                    Self {
                        flow,
                        ..Self::of_parts(parts, container, fit)
                    }
                }
            },
        };
        plan.check_size()?;
        let is_alone = frame.captions.note.is_none()
            && options.layout != Some(Layout::Blocks)
            && room.document_line.is_none()
            && plan.flow.is_none();
        if container == Container::Text && is_alone && plan.parts[0].len() == 1 {
            container = Container::Bare;
        }
        plan.fit.scales &= container != Container::Longtable;
        Ok(Self { container, ..plan })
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

    /// A plan for sheets that need no more cutting.
    fn of_pieces(sheets: Vec<Sheet>, container: Container, room: Room) -> Self {
        let fit = Fit::new(&sheets, room);
        let most = container.most_lines();
        let parts = pack(sheets, most, |sheet| height(&fit, sheet) + 2.0);
        Self::of_parts(parts, container, fit)
    }

    fn of_parts(parts: Vec<Vec<Sheet>>, container: Container, fit: Fit) -> Self {
        Self {
            container,
            fit,
            parts,
            is_stacked: false,
            flow: None,
        }
    }

    fn cut(sheet: Sheet, container: Container, mut room: Room, layout: Option<Layout>) -> Self {
        let fit_in = |room| Fit::new(std::slice::from_ref(&sheet), room);
        let fit = fit_in(room);
        let (rows, lines) = (sheet.lines.len(), height(&fit, &sheet));
        let is_short = lines <= SHORT_WRAPPED && rows <= SHORT_TABLE;
        if is_short && (layout != Some(Layout::Blocks) || rows <= BLOCK) {
            return Self::of_pieces(vec![sheet], container, room);
        }
        // Diagrams are taller than text, but up to a point the usual block still fits.
        let row_height = (lines / rows as f32).max(1.0);
        let rows_in = |block: usize| ((block as f32 / row_height) as usize).max(1);
        let block = rows_in(SHORT_TABLE + 1).min(BLOCK);
        if fit.wraps() {
            return Self::stacked(sheet, container, fit, room);
        }
        if container != Container::Float {
            let blocks = match layout {
                None if lines <= PAGE => sheet.divided(rows.div_ceil(block)),
                _ => sheet.chunks(block),
            };
            let in_part = match container {
                Container::Text => BLOCKS_IN_PART as f32,
                _ => BATCH as f32,
            };
            return Self::of_parts(pack(blocks, in_part, |_| 1.0), container, fit);
        }

        room.in_small_type = lines > PAGE && rows > 2 * fit.abreast * rows_in(BLOCK_IN_FLOAT);
        let mut fit = fit_in(room);
        let (lines, abreast) = (height(&fit, &sheet), fit.abreast);
        let (pieces, in_part) = match abreast {
            1 => ((lines / PAGE).ceil() as usize, 1),
            _ if lines <= PAGE => (rows.div_ceil(block).min(abreast), abreast),
            // A float holds two lines of blocks, which become one line on a wide page.
            _ => {
                let tallest = match room.in_small_type {
                    true => SMALL_BLOCK_IN_FLOAT,
                    false => BLOCK_IN_FLOAT,
                };
                let blocks = rows.div_ceil(rows_in(tallest));
                (blocks.next_multiple_of(abreast), 2 * abreast)
            }
        };
        let pieces = sheet.divided(pieces);
        fit.heed_height(&[&pieces[..1]]);
        Self::of_parts(pack(pieces, in_part as f32, |_| 1.0), container, fit)
    }

    /// Rows that wrap look like one table, but a page can break between a few of them and the next.
    fn stacked(sheet: Sheet, container: Container, mut fit: Fit, room: Room) -> Self {
        let part = |line: &Vec<Entry>| match container {
            Container::Float => fit.part_of_float(line, room),
            _ => fit.height(line) / container.most_lines(),
        };
        let lengths = balanced(&Vec::from_iter(sheet.lines.iter().map(part)), 1.0);
        let is_whole = container == Container::Float && lengths.len() == 1;
        let pieces = |part: Sheet| {
            let heights = Vec::from_iter(part.lines.iter().map(|line| fit.height(line)));
            let most = if is_whole {
                f32::INFINITY
            } else {
                SHORT_TABLE as f32 - 1.0
            };
            part.split(pack(heights, most, |&height| height).iter().map(Vec::len))
        };
        let parts = Vec::from_iter(sheet.split(lengths).into_iter().map(pieces));
        if container == Container::Float {
            fit.heed_height(&Vec::from_iter(parts.iter().map(Vec::as_slice)));
        }
        Self {
            is_stacked: !is_whole,
            ..Self::of_parts(parts, container, fit)
        }
    }

    fn check_size(&self) -> Result<()> {
        let columns = || self.fit.columns.iter();
        if columns().any(|column| column.natural > WIDEST_ENTRY) {
            return Err(Error::usage("a cell is too long for any page")
                .hint("leave out its column or its row, or use a data format such as pgn or csv"));
        }
        if matches!(self.container, Container::Longtable | Container::BareRows)
            || self.flow.is_some()
        {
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

fn folded(sheet: Sheet, groups: usize, is_whole: bool) -> Vec<Sheet> {
    let entries = sheet.lines.iter().flatten();
    let tallest = entries.fold(1.0, |most, entry| entry.height(f32::INFINITY).max(most));
    let most = ((PAGE / tallest) as usize).max(1);
    let lines = sheet.lines.len().div_ceil(groups);
    let pieces = if is_whole { 1 } else { lines.div_ceil(most) };
    let pieces = sheet.chunks(lines.div_ceil(pieces.max(1)) * groups);
    pieces.into_iter().map(|it| it.folded(groups)).collect()
}

fn height(fit: &Fit, sheet: &Sheet) -> f32 {
    sheet.lines.iter().map(|line| fit.height(line)).sum()
}

/// How many of these rows go into each of the fewest pieces of at `most` this height, so that all are about as tall.
fn balanced(mut heights: &[f32], most: f32) -> Vec<usize> {
    let mut pieces = pack(heights.to_vec(), most, |&height| height).len();
    let (mut lengths, mut rest) = (Vec::new(), heights.iter().sum::<f32>());
    while !heights.is_empty() {
        let share = match pieces {
            2.. => rest / pieces as f32,
            _ => most,
        };
        let (mut filled, mut length) = (heights[0], 1);
        while length < heights.len() && filled < share && filled + heights[length] <= most {
            (filled, length) = (filled + heights[length], length + 1);
        }
        lengths.push(length);
        (heights, rest, pieces) = (&heights[length..], rest - filled, (pieces - 1).max(1));
    }
    lengths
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
