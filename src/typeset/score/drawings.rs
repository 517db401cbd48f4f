//! The arrows and coloured squares that comments hold, as each program writes them.

use cozy_chess::Square;
use percent_encoding::percent_decode_str;
use serde::Serialize;

use color::Color;

mod color;

/// An arrow from one square to another. If the two are the same, it is a coloured square.
type Mark = (Color, Square, Square);

/// All that is drawn on one position in one colour.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub(super) struct Drawing {
    color: &'static str,
    squares: Vec<String>,
    /// Such as `d2-d4`.
    arrows: Vec<String>,
}

pub(super) fn of<'a>(comments: impl IntoIterator<Item = &'a str>) -> Vec<Drawing> {
    let mut drawings = Color::ALL.map(|color| Drawing {
        color: color.name(),
        squares: Vec::new(),
        arrows: Vec::new(),
    });
    for (color, from, to) in comments.into_iter().flat_map(commands).flat_map(marks) {
        let drawing = &mut drawings[color as usize];
        let (list, item) = match from == to {
            true => (&mut drawing.squares, from.to_string()),
            false => (&mut drawing.arrows, format!("{from}-{to}")),
        };
        if !list.contains(&item) {
            list.push(item);
        }
    }
    let is_drawn = |it: &Drawing| !it.squares.is_empty() || !it.arrows.is_empty();
    drawings.into_iter().filter(is_drawn).collect()
}

fn commands(comment: &str) -> impl Iterator<Item = &str> {
    let commands = comment.split("[%").skip(1);
    commands.filter_map(|rest| Some(rest.split_once(']')?.0))
}

fn marks(command: &str) -> Vec<Mark> {
    let after = |names: [&str; 2]| names.iter().find_map(|name| command.strip_prefix(name));
    // Programs wrap lines anywhere within an item.
    let each = |list: &str, read: fn(&str) -> Option<Mark>| {
        let list = list.replace(char::is_whitespace, "").to_ascii_lowercase();
        list.split(',').filter_map(read).collect()
    };
    if let Some(list) = after(["cal", "csl"]) {
        each(list, of_chessbase)
    } else if let Some(list) = after(["c_arrow", "c_highlight"]) {
        each(list, of_chess_com)
    } else {
        Vec::from_iter(of_scid(command))
    }
}

/// Reads `d4` or `d2d4`.
fn squares(text: &str) -> Option<(Square, Square)> {
    let (from, to) = text.split_at_checked(2)?;
    let to = if to.is_empty() { from } else { to };
    Some((from.parse().ok()?, to.parse().ok()?))
}

/// Reads an item like `gd2d4`: the initial of a colour, then the squares. Lichess writes these too.
fn of_chessbase(item: &str) -> Option<Mark> {
    let (letter, rest) = item.split_at_checked(1)?;
    let (from, to) = squares(rest)?;
    Some((Color::of_letter(letter), from, to))
}

/// Reads an item like `e2e4;keypressed;shift;from;e2;…`. If it names no colour, the key that was held decides.
fn of_chess_com(item: &str) -> Option<Mark> {
    let fields = Vec::from_iter(item.split(';'));
    let (from, to) = squares(fields[0])?;
    let field = |name: &str| Some(fields[1..].chunks_exact(2).find(|it| it[0] == name)?[1]);
    let color = match (field("color"), field("keypressed"), from == to) {
        (Some(color), ..) => Color::nearest(&percent_decode_str(color).decode_utf8_lossy()),
        (_, Some("shift"), _) => Color::Green,
        (_, Some("alt"), _) => Color::Blue,
        (_, Some("ctrl" | "control"), true) => Color::Yellow,
        (_, Some("ctrl" | "control"), false) | (_, _, true) => Color::Red,
        (_, _, false) => Color::Yellow,
    };
    Some((color, from, to))
}

/// `mark e4 green`, `arrow c4 f7` or `draw circle,f7,blue`. Every shape becomes a frame.
fn of_scid(command: &str) -> Option<Mark> {
    let (name, rest) = command.split_once(char::is_whitespace)?;
    if !["draw", "arrow", "mark"].contains(&name) {
        return None;
    }
    let words = rest.split(|c: char| c == ',' || c.is_whitespace());
    let mut words = words.filter(|word| !word.is_empty()).peekable();
    let is_square = |word: &&str| word.parse::<Square>().is_ok();
    let shape = words.next_if(|word| name == "draw" && !is_square(word));
    let from = words.next()?;
    let to = match words.next_if(is_square) {
        None if shape.unwrap_or(name) == "arrow" => return None,
        to => to.unwrap_or(from),
    };
    let color = match String::from_iter(words).to_ascii_lowercase() {
        name if name.is_empty() => Color::Red,
        name => Color::nearest(&name),
    };
    Some((color, from.parse().ok()?, to.parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(comments: &[&str]) -> Vec<String> {
        let shown = |it: &Drawing| format!("{} {:?} {:?}", it.color, it.squares, it.arrows);
        of(comments.iter().copied()).iter().map(shown).collect()
    }

    #[test]
    fn drawings_are_gathered_by_colour_from_every_comment() {
        let comments = [
            "Good [%csl Ra4, Ye5][%cal Gd2d4,\nRg1\nf3,Gd2d4] [%clk 0:01:00]",
            "[%cal Oa1a8,Bh1h1,Gz9a1,G,é,Ra1a2a3] [%cal Ba2a3",
        ];
        assert_eq!(
            shown(&comments),
            [
                r#"green [] ["d2-d4", "a1-a8"]"#,
                r#"red ["a4"] ["g1-f3"]"#,
                r#"yellow ["e5"] []"#,
                r#"blue ["h1"] []"#,
            ]
        );
    }

    #[test]
    fn scid_names_its_colours_and_draws_in_red_otherwise() {
        let comments = [
            "[%draw full,d6,red][%draw arrow,e2,e4,darkGreen] [%draw\ncircle,f7,blue4] [%draw e4]",
            "[%mark a1 #ffd700] [%arrow c4\nf7] [%draw ?,h8,orange] [%mark b2 black]",
            "[%draw arrow,e2,z9,red] [%arrow e2] [%mark] [%marker e5] [%mark about e5]",
        ];
        assert_eq!(
            shown(&comments),
            [
                r#"green ["b2"] ["e2-e4"]"#,
                r#"red ["d6", "e4"] ["c4-f7"]"#,
                r#"yellow ["a1", "h8"] []"#,
                r#"blue ["f7"] []"#,
            ]
        );
    }

    #[test]
    fn chess_com_gives_a_key_or_a_colour() {
        let comments = [
            "[%c_arrow\ne2e4;keyPressed;none;from;e2;to;e4,a1a2;keyPressed;ctrl,b1b2;keyPressed;shift]",
            "[%c_highlighta3;keyPressed;none;square;a3,b3;keyPressed;alt,c3;keyPressed;ctrl]",
            "[%c_arrow e5d4;color;#c93430;opacity;0.95,h6f8;color;rgba(255%2C%20170%2C%200%2C%200.8)]",
            "[%c_highlight d2;color;%2352b0dc] [%c_effect e8;square;e8;type;GreatFind] [%c_arrow ;]",
        ];
        assert_eq!(
            shown(&comments),
            [
                r#"green [] ["b1-b2"]"#,
                r#"red ["a3"] ["a1-a2", "e5-d4"]"#,
                r#"yellow ["c3"] ["e2-e4", "h6-f8"]"#,
                r#"blue ["b3", "d2"] []"#,
            ]
        );
    }
}
