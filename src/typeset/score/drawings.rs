//! The arrows and coloured squares that comments hold: `[%cal Gd2d4]` and `[%csl Ra4,Ye5]`.

use cozy_chess::Square;
use serde::Serialize;

/// By their letters. ChessBase has a few more, which are drawn in the first.
const COLORS: [(char, &str); 4] = [('G', "green"), ('R', "red"), ('Y', "yellow"), ('B', "blue")];

/// All that is drawn on one position in one colour.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub(super) struct Drawing {
    color: &'static str,
    squares: Vec<String>,
    /// Such as `d2-d4`.
    arrows: Vec<String>,
}

pub(super) fn of<'a>(comments: impl IntoIterator<Item = &'a str>) -> Vec<Drawing> {
    let mut drawings = COLORS.map(|(_, color)| Drawing {
        color,
        squares: Vec::new(),
        arrows: Vec::new(),
    });
    for (letter, from, to) in comments.into_iter().flat_map(items).filter_map(read) {
        let color = COLORS.iter().position(|&(known, _)| known == letter);
        let Drawing {
            squares, arrows, ..
        } = &mut drawings[color.unwrap_or(0)];
        let (list, item) = match from == to {
            true => (squares, from.to_string()),
            false => (arrows, format!("{from}-{to}")),
        };
        if !list.contains(&item) {
            list.push(item);
        }
    }
    let is_drawn = |it: &Drawing| !it.squares.is_empty() || !it.arrows.is_empty();
    drawings.into_iter().filter(is_drawn).collect()
}

fn items(comment: &str) -> impl Iterator<Item = &str> {
    let commands = comment.split("[%").skip(1);
    let commands = commands.filter_map(|rest| rest.split_once(']')?.0.split_at_checked(3));
    let lists = commands.filter(|(name, _)| ["cal", "csl"].contains(name));
    lists.flat_map(|(_, list)| list.split(','))
}

/// A square is an arrow that ends where it begins. Programs wrap lines anywhere within an item.
fn read(item: &str) -> Option<(char, Square, Square)> {
    let item = item.replace(char::is_whitespace, "").to_ascii_lowercase();
    let (letter, squares) = item.split_at_checked(1)?;
    let (from, to) = squares.split_at_checked(2)?;
    let to = if to.is_empty() { from } else { to };
    let letter = letter.chars().next()?.to_ascii_uppercase();
    Some((letter, from.parse().ok()?, to.parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drawings_are_gathered_by_colour_from_every_comment() {
        let comments = [
            "Good [%csl Ra4, Ye5][%cal Gd2d4,\nRg1\nf3,Gd2d4] [%clk 0:01:00]",
            "[%cal Oa1a8,Bh1h1,Gz9a1,G,é,Ra1a2a3] [%cal Ba2a3",
        ];
        let shown = |it: &Drawing| format!("{} {:?} {:?}", it.color, it.squares, it.arrows);
        assert_eq!(
            Vec::from_iter(of(comments).iter().map(shown)),
            [
                r#"green [] ["d2-d4", "a1-a8"]"#,
                r#"red ["a4"] ["g1-f3"]"#,
                r#"yellow ["e5"] []"#,
                r#"blue ["h1"] []"#,
            ]
        );
    }
}
