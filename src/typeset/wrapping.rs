//! Places to break a word of a cell that may be longer than its line, such as an address.

const LONGEST_WORD: usize = 14;
const LONGEST_PIECE: usize = 5;

/// A line is to end at a space, or else after a mark, or else between letters. Commands and groups stay whole.
pub(crate) fn wrappable(latex: &str) -> String {
    let (mut wrappable, mut depth) = (String::new(), 0);
    for word in latex.split_inclusive(' ') {
        let is_long = word.trim_end().chars().count() > LONGEST_WORD;
        let (mut previous, mut in_command, mut piece) = (' ', false, 0);
        for character in word.chars() {
            let is_escaped = previous == '\\';
            in_command = (in_command || is_escaped) && character.is_ascii_alphabetic();
            let is_bound = depth > 0 || is_escaped || in_command || "{ ".contains(character);
            if is_long && !is_bound && previous != ' ' {
                piece += 1;
                let follows_mark = "/-=&".contains(previous);
                if follows_mark || piece == LONGEST_PIECE {
                    let penalty = if follows_mark { 500 } else { 5000 };
                    (wrappable, piece) = (wrappable + &format!(r"\penalty{penalty}{{}}"), 0);
                }
            }
            if !is_escaped {
                depth += i32::from(character == '{') - i32::from(character == '}');
            }
            wrappable.push(character);
            previous = character;
        }
    }
    wrappable
}
