//! Picks out the parts of a PGN comment that are meant for readers, and sets them as LaTeX.

use super::style::Style;

mod long_word;

/// How ChessBase, Scid and others ask for a diagram within a comment.
const DIAGRAM_MARKS: [&str; 2] = ["[#]", "[%diagram]"];
/// The word that ChessBase puts before such a mark or a `#`, in each of its languages.
const DIAGRAM_WORDS: [&str; 7] = [
    "Diagram",
    "Diagramm",
    "Diagramme",
    "Diagrama",
    "Diagramma",
    "Диаграмма",
    "Διάγραμμα",
];
/// Chess signs that text fonts lack and `\tabiyamoves` prints.
const SIGNS: &str = "♔♕♖♗♘♚♛♜♝♞⩲⩱□";

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Part {
    Word(String),
    Diagram,
    /// The writer left a blank line.
    NewParagraph,
}

/// The words, diagrams and paragraph breaks of a comment, without the commands and figures of programs.
pub(super) fn parts(comment: &str) -> Vec<Part> {
    let [mark, command] = DIAGRAM_MARKS;
    let text =
        without_commands(&comment.replace(command, mark)).replace(mark, &format!(" {mark} "));
    // A line that only held a command is no blank line.
    let has_blank_line = comment.split('\n').any(|line| line.trim().is_empty());
    let lines: Vec<&str> = text.split('\n').collect();
    let mut parts = Vec::new();
    for paragraph in lines.split(|line| has_blank_line && line.trim().is_empty()) {
        let words = for_readers(&paragraph.join(" "));
        if !words.is_empty() && !parts.is_empty() {
            parts.push(Part::NewParagraph);
        }
        let words = Vec::from_iter(words.split(' ').filter(|word| !word.is_empty()));
        add_words(&mut parts, &words);
    }
    parts
}

/// Whether these comments say themselves where their diagram goes.
pub(super) fn place_diagram(comments: impl IntoIterator<Item = impl AsRef<str>>) -> bool {
    let mut comments = comments.into_iter();
    comments.any(|text| parts(text.as_ref()).contains(&Part::Diagram))
}

fn add_words(parts: &mut Vec<Part>, mut words: &[&str]) {
    let names_diagram = |word: &str| DIAGRAM_WORDS.contains(&word);
    if let [only] = words
        && (["#", "D", "diagram"].contains(only) || names_diagram(only))
    {
        return parts.push(Part::Diagram);
    }
    let mut begins_sentence = true;
    loop {
        let (part, rest) = match words {
            [] => return,
            [name, "#", rest @ ..] if names_diagram(name) => (Part::Diagram, rest),
            // In the middle of a sentence, "Diagram" is the writer's own word and is kept.
            [name, "[#]", rest @ ..] if names_diagram(name) && begins_sentence => {
                (Part::Diagram, rest)
            }
            ["[#]", rest @ ..] => (Part::Diagram, rest),
            [word, rest @ ..] => (Part::Word((*word).into()), rest),
        };
        begins_sentence = !words[0].ends_with(|c: char| c.is_alphabetic() || c == ',');
        parts.push(part);
        words = rest;
    }
}

fn for_readers(text: &str) -> String {
    let words = text.split(|c: char| (c.is_whitespace() && c != '\u{a0}') || c.is_control());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    match words[..] {
        // Cute Chess and fastchess: +0.13/12 0.29s, perhaps more figures, and how the game ended.
        [score, time, ref rest @ ..] if is_score_and_depth(score) && is_seconds(time) => {
            without_figures(&rest.join(" "))
        }
        [only]
            if is_score_and_depth(only)
                || only == "book"
                || only.contains('.') && only.ends_with('s') && is_seconds(only) =>
        {
            String::new()
        }
        ["WhiteEngineOptions:", ..] => String::new(),
        // Engine tournaments: d=30, sd=42, pv=c4 e6,
        [first, ..]
            if first.starts_with("d=")
                && words.iter().filter(|word| is_figure(word)).count() > 2 =>
        {
            without_figures(&words.join(" "))
        }
        _ => words.join(" "),
    }
}

/// Leaves out `[%clk 0:03:00]` and its like.
fn without_commands(comment: &str) -> String {
    let (mut text, mut rest) = (String::new(), comment);
    while let Some((before, command)) = rest.split_once("[%")
        && let Some((_, after)) = command.split_once(']')
    {
        match after.starts_with([',', '.', ';']) {
            true => text += before.trim_end(),
            false => text.extend([before, " "]),
        }
        rest = after;
    }
    text + rest
}

/// Unlike a player's 2.5/3, an engine's score has a sign or two decimals.
fn is_score_and_depth(word: &str) -> bool {
    word.split_once('/').is_some_and(|(score, depth)| {
        let has_cents = score
            .split_once('.')
            .is_some_and(|(_, cents)| cents.len() == 2);
        let is_signed = score.starts_with(['+', '-']) && score.contains('.');
        let is_score = has_cents || is_signed || score.contains('M');
        is_score && score.replace('M', "").parse::<f32>().is_ok() && depth.parse::<u16>().is_ok()
    })
}

fn is_seconds(word: &str) -> bool {
    let number = word.trim_end_matches(',').trim_end_matches('s');
    number.parse::<f32>().is_ok()
}

/// Whether `item` is one of an engine's figures, such as `sd=42`.
fn is_figure(item: &str) -> bool {
    let name = item.split_once('=').map(|(name, _)| name);
    name.is_some_and(|name| name.chars().all(char::is_alphanumeric))
}

fn without_figures(text: &str) -> String {
    let items = text.split_terminator(',').map(str::trim);
    Vec::from_iter(items.filter(|item| !is_figure(item))).join(", ")
}

/// Whether a comment that begins with `word` follows its move without a space, as `, a sharper try` does.
pub(super) fn clings(word: &str) -> bool {
    word.starts_with([',', ';']) || [".", ":", "!", "?"].contains(&word)
}

/// Whether `word` is punctuation that French sets off by a space, and that must not begin a line.
pub(super) fn is_set_off(word: &str) -> bool {
    word.chars().all(|c| ":;!?".contains(c))
}

/// One word of a comment, with figurines if it is a move.
pub(super) fn word_as_latex(word: &str, style: &Style) -> String {
    let escape = |text: &str| style.escape(text);
    if long_word::is_long(word) {
        return long_word::breakable(word, escape);
    }
    let sign = word.char_indices().find(|&(_, c)| SIGNS.contains(c));
    let sign = sign.map(|(at, c)| at..at + c.len_utf8());
    match sign.or_else(|| piece_move(word).filter(|_| style.has_english_letters)) {
        Some(at) => {
            let before = escape(&word[..at.start]);
            let after = word_as_latex(&word[at.end..], style);
            format!(r"{before}\tabiyamoves{{{}}}{after}", &word[at])
        }
        // Keep a line from breaking after the minus sign of an evaluation.
        None if word.starts_with('-') && word.len() > 1 => format!(r"\mbox{{{}}}", escape(word)),
        None => escape(word),
    }
}

/// Where a move of a piece lies in `word`, such as Nf3 in `(12...Nf3!)`. A pawn's needs no figurine.
fn piece_move(word: &str) -> Option<std::ops::Range<usize>> {
    let start = word.find(char::is_alphabetic)?;
    let is_part = |c: char| c.is_alphanumeric() || c == '-' || c == '=';
    let length = word[start..].find(|c| !is_part(c));
    let range = start..length.map_or(word.len(), |length| start + length);
    let class = |c| match c {
        'K' | 'Q' | 'R' | 'B' | 'N' => 'P',
        'a'..='h' => 'f',
        '1'..='8' => 'r',
        'x' | '-' | '=' => c,
        _ => '?',
    };
    let shape: String = word[range.clone()].chars().map(class).collect();
    let path = shape.strip_prefix('P').or(shape.strip_suffix("=P"))?;
    let mut squares = path.split(['x', '-']);
    let last = squares.next_back()?;
    let is_move = ["fr", "ffr", "rfr", "frfr"].contains(&last)
        && squares.all(|square| ["", "f", "r", "fr"].contains(&square));
    is_move.then_some(range)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_for_readers_remains() {
        for (comment, expected) in [
            ("[%eval 0.19] [%emt\n00:00:14]", ""),
            ("Good.[%csl Ga4]Very\tgood.", "Good. Very good."),
            ("50% [sic] [%unclosed", "50% [sic] [%unclosed"),
            ("+0.13/12 0.29s", ""),
            ("-M3/40 1s, Black mates", "Black mates"),
            ("d=30, sd=42, pv=c4 e6, wv=2.18,", ""),
            ("d=9, sd=9, wv=0.00, Draw by rule", "Draw by rule"),
            ("+0.46", "+0.46"),
            ("1/2 would do", "1/2 would do"),
            ("e8=Q, a1=Q", "e8=Q, a1=Q"),
            (
                "+0.13/12 0.290s, tl=9.810s, n=123456, pv=\"e2e4 e7e5\", Draw",
                "Draw",
            ),
            ("2.5/3", "2.5/3"),
            ("Good [%csl Ga4], they say", "Good, they say"),
            ("One\ntwo\n \nthree", "One two ¶ three"),
            ("One\n[%clk 0:01:00]\ntwo", "One two"),
            ("Before[#]after", "Before | after"),
            ("[%clk 0:01:00] Diagram", "|"),
            (
                "Diagramm # Weiß gewinnt. Diagramme [#]",
                "| Weiß gewinnt. |",
            ),
            ("siehe Diagramm [#]", "siehe Diagramm |"),
            ("Diagram 3 shows it", "Diagram 3 shows it"),
        ] {
            let shown = parts(comment).into_iter().map(|part| match part {
                Part::Word(word) => word,
                Part::Diagram => "|".into(),
                Part::NewParagraph => "¶".into(),
            });
            assert_eq!(Vec::from_iter(shown).join(" "), expected);
        }
    }

    #[test]
    fn moves_of_pieces_are_found_among_words() {
        let found = |word: &'static str| piece_move(word).map(|range| &word[range]);
        for mv in ["Nf3", "Raxd1", "N1c3", "Nf3-d4-b5", "exd8=Q"] {
            assert_eq!(found(mv), Some(mv));
        }
        assert_eq!(found("(12...Bxh6+!),"), Some("Bxh6"));
        for word in ["Be", "Bad", "e4", "K2", "Nf3s", "Né3", "Rb1-file", "42", ""] {
            assert_eq!(found(word), None, "{word}");
        }
    }
}
