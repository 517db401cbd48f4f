//! Scans moves and comments, 64 bytes at a time, for the few bytes that can show where a game ends.

use wide::u8x16;

const BLOCK: usize = u64::BITS as usize;

pub(super) enum Mark {
    /// One of `[ ( ) ; % * -`, or a `1` that begins a line, outside comments.
    Bare(usize),
    /// A `[` that begins a line inside a comment, or else the end of a text that ends inside one.
    Commented(usize),
}

#[derive(Default)]
pub(super) struct Marks<'a> {
    text: &'a [u8],
    /// Where the block after this one begins.
    next: usize,
    /// A bit for each byte of this block that is still to be reported.
    pending: u64,
    /// A bit for each byte of this block that is inside braces.
    commented: u64,
    in_comment: bool,
    after_break: bool,
}

impl<'a> Marks<'a> {
    /// `from` must not be inside a comment.
    pub fn new(text: &'a [u8], from: usize) -> Self {
        Self {
            text,
            next: from,
            ..Self::default()
        }
    }

    fn read(&mut self, block: &[u8; BLOCK]) {
        let (mut opens, mut closes, mut breaks) = (0, 0, 0);
        let (mut brackets, mut ones, mut others) = (0, 0, 0);
        for (index, &lanes) in block.as_chunks::<16>().0.iter().enumerate() {
            let lanes = u8x16::new(lanes);
            let is = |byte| lanes.cmp_eq(u8x16::splat(byte));
            let bits = |found: u8x16| u64::from(found.move_mask() as u16) << (16 * index);
            opens |= bits(is(b'{'));
            closes |= bits(is(b'}'));
            breaks |= bits(is(b'\n') | is(b'\r'));
            brackets |= bits(is(b'['));
            ones |= bits(is(b'1'));
            others |= bits(is(b'(') | is(b')') | is(b';') | is(b'%') | is(b'*') | is(b'-'));
        }
        // `!closes` has a 1 for every byte but `}`. Adding the bit of a `{` starts a carry that runs to the
        // next `}`, and so flips exactly the bits of that comment.
        let sum = u128::from(!closes) + u128::from(opens) + u128::from(self.in_comment);
        self.commented = (sum as u64 ^ !closes) | opens;
        self.in_comment = sum >> BLOCK != 0;

        let line_starts = breaks << 1 | u64::from(self.after_break);
        self.after_break = breaks >> (BLOCK - 1) != 0;
        let bare = (brackets | others | ones & line_starts) & !self.commented;
        self.pending = bare | brackets & line_starts;
    }
}

impl Iterator for Marks<'_> {
    type Item = Mark;

    #[inline]
    fn next(&mut self) -> Option<Mark> {
        while self.pending == 0 {
            let rest = self.text.get(self.next..).unwrap_or_default();
            if let Some(block) = rest.first_chunk() {
                self.read(block);
            } else if rest.is_empty() {
                let unclosed = std::mem::take(&mut self.in_comment);
                return unclosed.then_some(Mark::Commented(self.text.len()));
            } else {
                let mut padded = [b' '; BLOCK];
                padded[..rest.len()].copy_from_slice(rest);
                self.read(&padded);
            }
            self.next += BLOCK;
        }
        let bit = self.pending.trailing_zeros();
        self.pending &= self.pending - 1;
        let at = self.next - BLOCK + bit as usize;
        Some(match self.commented >> bit & 1 {
            0 => Mark::Bare(at),
            _ => Mark::Commented(at),
        })
    }
}
