//! `tabiya show`.

use clap::Args;
use serde_json::{Value, json};

use super::options;
use super::output::OutputArgs;
use crate::base::error::{Error, Result};
use crate::base::format::Format::{self, Json, Latex, Pdf, Pgn, Png, Svg, Text};
use crate::base::names::OneOf;
use crate::chess::game::Game;
use crate::chess::starts::{BackRank, Castling, Choice, file_letter, tidy};
use crate::pgn::{diagram_fen, write};
use crate::project::rendering::fragments;
use crate::project::{Project, build};
use crate::sequences::mates;
use crate::typeset::PositionFacts;

const TERMS_PER_LINE: usize = 14;
const FORMATS: &[Format] = &[Text, Json, Pgn, Latex, Pdf, Svg, Png];

/// Look up a start: its numbers, FENs, castling, shortest mate and more; or draw any position
#[derive(Args)]
#[command(after_help = "Examples:
  tabiya show 518          a bare number is an SP number
  tabiya show lex:829 -o start.png
  tabiya show bbqnnrkr --format pgn
  tabiya show \"rkrnnqbb/pppppppp/8/8/8/8/PPPPPPPP/RKRNNQBB w CAca - 0 1\"
  tabiya show \"8/8/8/4k3/8/8/4P3/4K3 b\" -o ending.png")]
pub(super) struct ShowArgs {
    /// A back rank in letters or symbols, sp:N, lex:N, a bare SP number, or a FEN
    #[arg(required = true, allow_negative_numbers = true)]
    position: Vec<String>,
    /// The format, unless the extension of --output tells it [default: text]
    #[arg(long, value_parser = OneOf("format", FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn show(args: &ShowArgs, project: &Project) -> Result<()> {
    // A FEN or spaced letters may come unquoted, as several arguments.
    let typed = args.position.join(" ");
    let in_own_letters = |_| project.available.in_english(&typed).parse();
    let format = args.output.format(args.format, FORMATS, Text)?;
    let start: BackRank = match typed.parse().or_else(in_own_letters) {
        Ok(start) => start,
        Err(why) => return show_other(args, project, format, &typed, Error::usage(why)),
    };
    let facts = PositionFacts::of(start)?;
    let output = args.output.destination(format, project)?;
    match format {
        Text => output.finish(text(start, &facts, &mates::shortest(start)?)),
        Json => output.finish(format!("{:#}\n", json!(facts))),
        Pgn => output.finish(write::header(start)),
        _ => {
            let told = json!({ "start": facts });
            output.finish(typeset(project, format, "position.tex.tera", &told)?)
        }
    }
}

/// Draws a FEN that is not a starting position.
fn show_other(
    args: &ShowArgs,
    project: &Project,
    format: Format,
    typed: &str,
    no_start: Error,
) -> Result<()> {
    let pasted = tidy(typed);
    let fen = match (diagram_fen(&pasted), format.is_typeset()) {
        (Ok(fen), true) => fen,
        (Ok(_), false) => return Err(no_start.hint("any position can be drawn: add -o NAME.png")),
        (Err(fault), true) if pasted.contains('/') && !pasted.contains("://") => {
            return Err(Error::usage(format!("the FEN `{pasted}` {fault}"))
                .hint("write it like '8/8/8/4k3/8/8/4P3/4K3 w', in the English letters KQRBNP"));
        }
        (Err(_), _) => return Err(no_start),
    };
    let output = args.output.destination(format, project)?;
    let told = json!({ "fen": fen, "command": options::command_line() });
    output.finish(typeset(project, format, "board.tex.tera", &told)?)
}

fn typeset(project: &Project, format: Format, template: &str, told: &Value) -> Result<Vec<u8>> {
    build::typeset(project, format, false, |renderer| {
        let diagram = renderer.render_with(template, told)?;
        match format {
            Latex => Ok(diagram),
            _ => fragments::cropped(renderer, &diagram, &["tabiya"]),
        }
    })
}

fn text(start: BackRank, facts: &PositionFacts, mate: &Game) -> String {
    let named = |start: BackRank| format!("{start}   SP {}   lex {}", start.sp(), start.lex());
    let undefended = match facts.undefended_pawns.join(" ") {
        none if none.is_empty() => "none".into(),
        pawns => pawns,
    };
    let mut placement: Vec<String> = facts.choices.iter().map(choice).collect();
    let product = |choice: &Choice| format!("{} x {}", choice.digit, choice.weight);
    let parts = Vec::from_iter(facts.choices.iter().map(product));
    placement.push(format!("SP = {} = {}", parts.join(" + "), start.sp()));
    let mate = format!("{} plies: {}", mate.plies(), write::movetext(mate));
    let a278832 = facts.a278832.chunks(TERMS_PER_LINE).map(terms);

    let mut text = format!("{}\n\n{}\n", named(start), board(start));
    for (label, lines) in [
        ("X-FEN", vec![start.fen()]),
        ("Shredder-FEN", vec![start.shredder_fen()]),
        ("Twin", vec![named(start.twin())]),
        ("Placement", placement),
        ("Castling", facts.castling.iter().map(castling).collect()),
        ("Undefended pawns", vec![undefended]),
        ("First moves", vec![start.first_moves().to_string()]),
        ("Shortest mate", vec![mate]),
        ("A278832", a278832.collect()),
    ] {
        text += &format!("{label:18}{}\n", lines.join(&format!("\n{:18}", "")));
    }
    text
}

fn board(start: BackRank) -> String {
    let white = start.to_string();
    let spaced = |rank: &str| rank.chars().flat_map(|man| [' ', man]).collect::<String>();
    let rank = |number| match number {
        8 => white.to_lowercase(),
        7 => "p".repeat(8),
        2 => "P".repeat(8),
        1 => white.clone(),
        _ => ".".repeat(8),
    };
    let line = |number| format!("  {number} {}\n", spaced(&rank(number)));
    let ranks = String::from_iter((1..=8).rev().map(line));
    let files = String::from_iter((0..8).map(file_letter));
    format!("{ranks}    {}\n", spaced(&files))
}

fn choice(choice: &Choice) -> String {
    let (step, digit, last) = (&choice.step, choice.digit, choice.options.len() - 1);
    let squares = choice.options[digit].chars().map(|file| format!("{file}1"));
    let squares = Vec::from_iter(squares).join(" and ");
    format!("{step} on {squares}: option {digit} of 0..{last}")
}

fn castling(castling: &Castling) -> String {
    let way = |from: &str, to: &str| {
        if from == to {
            format!("stays on {from}")
        } else {
            format!("{from} to {to}")
        }
    };
    let condition = if castling.at_once {
        "legal on move one".into()
    } else {
        format!("{} must be free", castling.free.join(" "))
    };
    format!(
        "{:6} king {}, rook {}; {condition}",
        castling.name,
        way(&castling.king_from, &castling.king_to),
        way(&castling.rook_from, &castling.rook_to)
    )
}

fn terms(rows: &[Value]) -> String {
    let value = |row: &Value| match (&row["value"], &row["upper"]) {
        (value, upper) if value == upper => value.to_string(),
        (lower, upper) => format!("[{lower}, {upper}]"),
    };
    let plies = format!("{}..{}:", rows[0]["n"], rows[rows.len() - 1]["n"]);
    let values = Vec::from_iter(rows.iter().map(value)).join(" ");
    format!("plies {plies:7} {values}")
}
