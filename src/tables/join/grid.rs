//! The cells of a file as text. They share one string, since there may be millions.

#[derive(Debug, Default)]
pub(super) struct Grid {
    text: String,
    /// For each line, where its first cell begins in `text`, and then where each of its cells ends.
    bounds: Vec<u32>,
    /// The number of each line in its file, and its part of `bounds`.
    lines: Vec<(usize, std::ops::Range<usize>)>,
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: usize,
    text: &'a str,
    bounds: &'a [u32],
}

impl Grid {
    /// Adds a line with its cells trimmed, unless all are empty.
    pub fn push<'a>(&mut self, number: usize, cells: impl Iterator<Item = &'a str>) {
        let (first, length) = (self.bounds.len(), self.text.len());
        self.bounds.push(length as u32);
        for cell in cells {
            self.text += cell.trim();
            self.bounds.push(self.text.len() as u32);
        }
        match self.text.len() > length {
            true => self.lines.push((number, first..self.bounds.len())),
            false => self.bounds.truncate(first),
        }
    }

    /// Drops the lines above the first that `is_header`. Returns whether there is one.
    pub fn begin_at(&mut self, is_header: impl Fn(Line) -> bool) -> bool {
        let titles = self.lines().position(is_header);
        self.lines.drain(..titles.unwrap_or(0));
        titles.is_some()
    }

    pub fn line(&self, index: usize) -> Line<'_> {
        let (number, bounds) = self.lines[index].clone();
        let (text, bounds) = (&*self.text, &self.bounds[bounds]);
        Line {
            number,
            text,
            bounds,
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> + Clone {
        (0..self.lines.len()).map(|index| self.line(index))
    }
}

impl<'a> Line<'a> {
    pub fn width(self) -> usize {
        self.bounds.len() - 1
    }

    /// Empty beyond the end of the line.
    #[inline]
    pub fn cell(self, column: usize) -> &'a str {
        match self.bounds.get(column..column + 2) {
            Some(&[start, end]) => &self.text[start as usize..end as usize],
            _ => "",
        }
    }

    pub fn cells(self) -> impl Iterator<Item = &'a str> {
        (0..self.width()).map(move |column| self.cell(column))
    }
}
