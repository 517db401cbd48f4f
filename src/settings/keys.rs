//! Every setting, with its default and the words that `tabiya init` puts above it.

use std::path::PathBuf;

use super::declare::{Declaration, declare};
use super::page::{Page, Paper};
use super::values::{self, Available, Standings, Typed, parsed, text};
use super::{Diagrams, Font};
use crate::base::engine::Engine;
use crate::base::error::Result;
use crate::base::length::Length;
use crate::base::names::named_enum;
use crate::base::text::Encoding;
use crate::chess::draw::Seed;
use crate::chess::starts::BackRank;
use crate::pgn::{Sides, Stage};

/// The default language, which stands in for whatever another lacks.
pub(crate) const ENGLISH: &str = "en";

named_enum!(Catalogue, "catalogue" { Ranks = "ranks", Boards = "boards", Text = "text", Guide = "guide" });
named_enum!(Order, "order" { Lex = "lex", Sp = "sp" });
named_enum!(GroupBy, "way to group games" { Start = "start", Round = "round", None = "none" });
named_enum!(System, "system" { Swiss = "swiss", RoundRobin = "round-robin", Knockout = "knockout", Teams = "teams" });
named_enum!(Annotations, "choice of annotations" { All = "all", Comments = "comments", None = "none" });
named_enum!(Boards, "way to draw boards" { Fast = "fast", Plain = "plain" });

declare! {
    /// What to make: booklet, sheets, cards, games, puzzles, or the NAME of a file templates/documents/NAME.tex.tera.
    Document document: String = "booklet", values::document, [];

    /// Plain text: & % _ # and accents print as typed.
    Title title: String = "Unique Starting Positions in Fischer Random Chess", text, ["config"];
    Author author: String = "", text, ["config"];
    Date date: String = "", text, ["config"];

    /// The line under the title; "" for none. "auto" lets the booklet's cover say what is inside.
    Subtitle subtitle: Option<String> = "auto", values::text_unless_auto, ["config"];

    /// A PDF, PNG or JPEG for the cover, or for the head of another document, like "logo.pdf".
    #[serde(skip)]
    Logo logo: Option<PathBuf> = "", values::file, ["config"];

    /// An installed family like "Lato", or a file like "fonts/Lato-Regular.ttf". It needs lualatex.
    #[serde(skip)]
    Font font: Option<Font> = "", values::font, ["config"];

    /// letter, half-letter, a4, a5, or a width and a height, like "6in x 9in" or "170mm x 240mm".
    Paper paper: Paper = "letter", parsed, ["config", "page.width"];

    /// Lengths in mm, cm, in or pt. The margin "auto" follows the paper; print shops ask for a bleed.
    Margin margin: Option<Length> = "auto", values::margin, ["config", "page.margin"];
    Bleed bleed: Length = "0mm", values::bleed, ["config", "page.bleed"];

    /// 10, 11 or 12.
    FontSize font_size: u8 = 11, values::font_size, ["config"];

    /// true mirrors margins, heads and page numbers. "auto" does so with impose, and in the theme print.
    Twoside twoside: Option<bool> = "auto", values::flag_unless_auto, ["config"];

    /// classic, modern, print, article, or the NAME of your own templates/themes/NAME.tex.tera.
    Theme theme: String = "classic", values::theme, ["config"];

    /// Which sections, in what order. Each is a file templates/sections/NAME.tex.tera.
    /// Those after "appendix" get letters. For a back cover, add "back" at the end.
    Sections sections: Vec<String> = [
        "cover", "contents", "introduction", "constraints", "derivation", "total", "playing", "conclusion",
        "appendix", "catalogue", "index", "castling", "statistics", "a380577", "a278832", "references", "colophon"
    ], values::sections, ["config"];

    /// How the catalogue shows a start: ranks (one-rank diagrams), boards (full diagrams), text, or guide
    /// (with castling and undefended pawns, for players).
    Catalogue catalogue: Catalogue = "ranks", parsed, ["config"];

    /// The catalogue's order: lex (alphabetical) or sp (by Scharnagl number).
    Order order: Order = "lex", parsed, ["config", "positions"];

    /// The starts in the catalogue and index: "all", or a list like ["sp:518", "lex:1", "BBQNNRKR"].
    #[serde(skip)]
    Positions positions: Vec<BackRank> = "all", values::some_positions, ["positions"];

    /// The starts to highlight; [] for none.
    #[serde(skip)]
    Highlight highlight: Vec<BackRank> = ["RNBQKBNR"], values::positions, ["positions"];

    /// Files with your own columns, matched on sp, lex, back_rank or fen, like ["evals.csv", "notes.xlsx#Remarks"].
    #[serde(serialize_with = "values::as_typed")]
    Join join: Vec<PathBuf> = [], values::joined_files, [];

    /// The catalogue's columns, like ["sp", "back_rank", "eval"]; [] for the usual and the joined ones.
    Columns columns: Vec<String> = [], values::list, ["config"];

    /// fast, or plain for one \chessboard call per diagram: the same pages, in minutes.
    Boards boards: Boards = "fast", parsed, [];

    /// Raw LaTeX, so keep the single quotes: keys for \setchessboard, and code for the preamble.
    Chessboard chessboard: String = r"", values::latex, ["config"];
    Preamble preamble: String = r"", values::latex, ["config"];

    /// Raw keys for \DocumentMetadata, which comes first: 'pdfstandard=A-2b' makes a PDF for archives.
    Metadata metadata: String = r"", values::latex, ["config"];

    /// pdflatex, lualatex or xelatex. "auto" is pdflatex, or lualatex if the font or the text needs it.
    Engine engine: Option<Engine> = "auto", values::unless_auto, [];

    /// Files of games, plain or compressed, like ["spring.pgn", "autumn.pgn.gz"].
    Pgn pgn: Vec<PathBuf> = [], values::files_of_games, ["config", "book", "results"];

    /// The encoding of those files and of the joined ones, like "windows-1250", if "auto" guesses wrongly.
    #[serde(skip)]
    Encoding encoding: Option<Encoding> = "auto", values::unless_auto, [];

    /// The book of games by start, by round (a bulletin, with standings), or none: in the order of the files.
    /// If you leave it out, `system`, `standings` or `round` makes the book a bulletin.
    GroupBy group_by: GroupBy = "start", parsed, ["config", "book"];

    /// The kind of event in a bulletin: swiss, round-robin, knockout or teams. With "auto", the players
    /// are ranked only if all have played all equally often.
    System system: Option<System> = "auto", values::unless_auto, ["config", "book"];

    /// The pairing program's list of ranks, like "final.xlsx". "auto" counts the games, and "none" prints no tables.
    #[serde(skip)]
    Standings standings: Standings = "auto", values::standings, ["book"];

    /// The book's notes: all, comments (no variations) or none.
    #[serde(skip)]
    Annotations annotations: Annotations = "all", parsed, ["book"];

    /// Where it has diagrams, besides those that the PGN marks: start, 12w, 20b, end, or none.
    #[serde(skip)]
    Diagrams diagrams: Diagrams = ["end"], values::diagrams, ["book"];

    /// en, de, fr, es, or the NAME of your own templates/languages/NAME.toml.
    Language language: String = "en", values::language, [];

    /// true also writes NAME-folded.pdf, with two pages to a side, to fold and staple.
    Impose impose: bool = false, values::flag, [];

    /// An event: its name, and its draw, which `tabiya draw` explains. 0 rounds are no draw.
    Event event: String = "", text, ["config"];
    // No template sees it, so no document can give it away.
    #[serde(skip)]
    Seed seed: Option<Seed> = "", values::seed, ["draw", "book"];
    Rounds rounds: usize = 0, values::count, ["config", "draw", "book"];
    Tables tables: usize = 1, values::tables, ["config"];
    #[serde(skip)]
    Exclude exclude: Vec<BackRank> = [], values::positions, ["draw", "book"];

    /// In place of a seed: the starts as they were drawn in the hall, like [946, 97, 574].
    #[serde(skip)]
    Starts starts: Vec<BackRank> = [], values::starts, ["draw", "book"];

    /// The one round to print, by its number or a name like "Final"; 0 for all.
    #[serde(skip)]
    Round round: Option<Stage> = 0, values::round, ["draw", "book"];

    /// A date for each round, like [2027-03-05, 2027-03-05, 2027-03-06].
    #[serde(skip)]
    Dates dates: Vec<String> = [], values::list, ["draw"];

    /// Your own values: after club = "Kings Head", a template can print <@ vars.club @>.
    /// Keep this last, since every line below it belongs to it.
    #[serde(skip)]
    Vars vars: toml::Table = {}, values::vars, [];
}

/// The file that `tabiya init` hands out. It sets the `language`, and shows the other defaults.
pub(crate) fn sample(language: &str) -> String {
    let mut sample = String::from(
        "## Settings for tabiya. Each line shows the default: remove its \"# \" and change the value.\n\
         ## For one run, use for example: tabiya pdf --set paper=a4\n",
    );
    let lines = textwrap::Options::new(100)
        .initial_indent("# ")
        .subsequent_indent("#   ");
    for (key, declared) in Key::ALL.iter().zip(DECLARATIONS) {
        sample.extend(declared.comment.first().map(|_| "\n"));
        sample.extend(declared.comment.iter().map(|line| format!("##{line}\n")));
        let line = match key {
            Key::Language if language != ENGLISH => {
                sample += &format!("{key} = {}\n", toml::Value::from(language));
                continue;
            }
            Key::Vars => format!("[{key}]"),
            _ => format!("{key} = {}", declared.default_as_toml()),
        };
        sample += &(textwrap::fill(&line, &lines) + "\n");
    }
    sample
}

impl Key {
    pub fn default(self) -> toml::Value {
        let default = DECLARATIONS[self as usize].default_as_toml();
        default.parse().expect("every default is TOML")
    }

    /// What a template writes to read it, such as `config.title`; nothing if the program reads it.
    pub fn paths(self) -> Vec<String> {
        let path = |&variable| match variable {
            "config" => format!("config.{self}"),
            _ => String::from(variable),
        };
        DECLARATIONS[self as usize]
            .variables
            .iter()
            .map(path)
            .collect()
    }
}

impl System {
    pub fn sides(self) -> Sides {
        match self {
            Self::Teams => Sides::Teams,
            _ => Sides::Players,
        }
    }

    pub fn has_matches(self) -> bool {
        matches!(self, Self::Knockout | Self::Teams)
    }
}

impl Config {
    pub fn page(&self) -> Page {
        Page::new(self.paper, self.margin, self.bleed, self.font_size)
    }

    /// The spreadsheets that the settings name.
    pub fn spreadsheets(&self) -> impl Iterator<Item = &PathBuf> {
        self.join.iter().chain(self.standings.file())
    }

    /// Whether any of the raw keys holds LaTeX.
    pub fn has_latex(&self) -> bool {
        [&self.preamble, &self.chessboard, &self.metadata]
            .iter()
            .any(|raw| !raw.trim().is_empty())
    }

    /// The keys whose values reach the document as typed, so that TeX may stumble over them.
    pub fn free_text(&self) -> [(Key, &str); 9] {
        [
            (Key::Title, &self.title),
            (Key::Subtitle, self.subtitle.as_deref().unwrap_or_default()),
            (Key::Font, self.font.as_ref().map_or("", Font::as_str)),
            (Key::Author, &self.author),
            (Key::Date, &self.date),
            (Key::Event, &self.event),
            (Key::Chessboard, &self.chessboard),
            (Key::Preamble, &self.preamble),
            (Key::Metadata, &self.metadata),
        ]
    }
}
