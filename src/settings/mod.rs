//! The settings: their defaults, and what each key accepts.

mod diagrams;
mod document;
mod event;
mod length;
mod load;
pub(crate) mod mistakes;
mod page;
mod values;

pub(crate) use diagrams::Diagrams;
pub(crate) use document::BOOKLET;
pub(crate) use event::MOST_TABLES;
pub(crate) use length::Length;
pub(crate) use load::{Settings, load, read};
pub(crate) use page::Paper;

use serde::Serialize;

use crate::base::error::Result;
use crate::base::names::named_enum;
use crate::base::text::Encoding;
use crate::chess::draw::Seed;
use crate::chess::starts::{Alphabet, BackRank};
pub(crate) use crate::tex::Engine;

/// The file that `tabiya init` hands out. With every line uncommented it gives the defaults.
pub(crate) const SAMPLE: &str = include_str!("tabiya.toml");
pub(crate) const FILE_NAME: &str = "tabiya.toml";
/// The default language, and that of the booklet.
pub(crate) const ENGLISH: &str = "en";

named_enum!(Catalogue, "catalogue" { Ranks = "ranks", Boards = "boards", Text = "text" });
named_enum!(Order, "order" { Lex = "lex", Sp = "sp" });
named_enum!(Boards, "way to draw boards" { Fast = "fast", Plain = "plain" });

named_enum!(Key, "key" {
    Document = "document",
    Title = "title",
    Author = "author",
    Date = "date",
    Paper = "paper",
    Margin = "margin",
    Bleed = "bleed",
    FontSize = "font_size",
    Theme = "theme",
    Sections = "sections",
    Catalogue = "catalogue",
    Order = "order",
    Positions = "positions",
    Highlight = "highlight",
    Join = "join",
    Columns = "columns",
    Boards = "boards",
    Chessboard = "chessboard",
    Preamble = "preamble",
    Metadata = "metadata",
    Engine = "engine",
    Pgn = "pgn",
    Encoding = "encoding",
    Diagrams = "diagrams",
    Language = "language",
    Impose = "impose",
    Event = "event",
    Seed = "seed",
    Rounds = "rounds",
    Tables = "tables",
    Exclude = "exclude",
    Vars = "vars",
});

const DEFAULT_SECTIONS: [&str; 15] = [
    "cover",
    "contents",
    "introduction",
    "constraints",
    "derivation",
    "total",
    "conclusion",
    "catalogue",
    "index",
    "castling",
    "statistics",
    "a380577",
    "a278832",
    "references",
    "colophon",
];

/// The documents, themes and sections for which there are templates.
pub(crate) struct Available {
    pub documents: Vec<String>,
    pub languages: Vec<String>,
    /// The piece letters of the user's own languages.
    pub alphabets: Vec<Alphabet>,
    pub themes: Vec<String>,
    pub sections: Vec<String>,
}

/// Serializes as the template variable `config`; the skipped keys have variables of their own.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Config {
    pub document: String,
    pub title: String,
    pub author: String,
    pub date: String,
    pub paper: Paper,
    /// None follows the paper.
    pub margin: Option<Length>,
    pub bleed: Length,
    pub font_size: u8,
    pub theme: String,
    pub sections: Vec<String>,
    pub catalogue: Catalogue,
    pub order: Order,
    #[serde(skip)]
    pub positions: Vec<BackRank>,
    #[serde(skip)]
    pub highlight: Vec<BackRank>,
    pub join: Option<std::path::PathBuf>,
    pub columns: Vec<String>,
    pub boards: Boards,
    pub chessboard: String,
    pub preamble: String,
    pub metadata: String,
    /// None leaves it to the text. Templates see the one that was chosen.
    pub engine: Option<Engine>,
    pub pgn: Vec<std::path::PathBuf>,
    /// None leaves it to the bytes.
    #[serde(skip)]
    pub encoding: Option<Encoding>,
    #[serde(skip)]
    pub diagrams: Diagrams,
    pub language: String,
    pub impose: bool,
    pub event: String,
    /// No template sees it, so no document can give it away.
    #[serde(skip)]
    pub seed: Option<Seed>,
    pub rounds: usize,
    pub tables: usize,
    #[serde(skip)]
    pub exclude: Vec<BackRank>,
    #[serde(skip)]
    pub vars: toml::Table,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            document: BOOKLET.into(),
            title: "Unique Starting Positions in Fischer Random Chess".into(),
            author: String::new(),
            date: String::new(),
            paper: Paper::default(),
            margin: None,
            bleed: Length::default(),
            font_size: 11,
            theme: "classic".into(),
            sections: DEFAULT_SECTIONS.map(Into::into).into(),
            catalogue: Catalogue::Ranks,
            order: Order::Lex,
            positions: BackRank::all().to_vec(),
            highlight: vec![BackRank::ORDINARY],
            join: None,
            columns: Vec::new(),
            boards: Boards::Fast,
            chessboard: String::new(),
            preamble: String::new(),
            metadata: String::new(),
            engine: None,
            pgn: Vec::new(),
            encoding: None,
            diagrams: Diagrams::at_end(),
            language: ENGLISH.into(),
            impose: false,
            event: String::new(),
            seed: None,
            rounds: 0,
            tables: 1,
            exclude: Vec::new(),
            vars: toml::Table::new(),
        }
    }
}

impl Config {
    fn set(&mut self, key: Key, value: &toml::Value, available: &Available) -> Result<()> {
        use values::text;
        match key {
            Key::Document => {
                let names = [&[BOOKLET.into()], &available.documents[..]].concat();
                self.document = values::one_of("document", &text(value)?, &names)?;
            }
            Key::Title => self.title = text(value)?,
            Key::Author => self.author = text(value)?,
            Key::Date => self.date = text(value)?,
            Key::Paper => self.paper = text(value)?.parse()?,
            Key::Margin => self.margin = page::margin(value)?,
            Key::Bleed => self.bleed = page::bleed(value)?,
            Key::FontSize => self.font_size = values::font_size(value)?,
            Key::Theme => self.theme = values::one_of("theme", &text(value)?, &available.themes)?,
            Key::Sections => self.sections = values::sections(value, &available.sections)?,
            Key::Catalogue => self.catalogue = text(value)?.parse()?,
            Key::Order => self.order = text(value)?.parse()?,
            Key::Positions => self.positions = values::some_positions(value, available)?,
            Key::Highlight => self.highlight = values::positions(value, available)?,
            Key::Join => {
                self.join = Some(text(value)?)
                    .filter(|path| !path.is_empty())
                    .map(Into::into)
            }
            Key::Columns => self.columns = values::list(value)?,
            Key::Boards => self.boards = text(value)?.parse()?,
            Key::Chessboard => self.chessboard = text(value)?,
            Key::Preamble => self.preamble = text(value)?,
            Key::Metadata => self.metadata = text(value)?,
            Key::Engine => self.engine = values::unless_auto(value)?,
            Key::Pgn => self.pgn = values::files(value)?,
            Key::Encoding => self.encoding = values::unless_auto(value)?,
            Key::Diagrams => self.diagrams = values::list(value)?.join(",").parse()?,
            Key::Language => {
                self.language = values::one_of("language", &text(value)?, &available.languages)?;
            }
            Key::Impose => self.impose = event::flag(value)?,
            Key::Event => self.event = text(value)?,
            Key::Seed => self.seed = event::seed(value)?,
            Key::Rounds => self.rounds = event::count(value)?,
            Key::Tables => self.tables = event::tables(value)?,
            Key::Exclude => self.exclude = values::positions(value, available)?,
            Key::Vars => self.vars.extend(values::vars(value)?),
        }
        Ok(())
    }

    /// Whether any of the raw keys holds LaTeX.
    pub fn has_latex(&self) -> bool {
        [&self.preamble, &self.chessboard, &self.metadata]
            .iter()
            .any(|raw| !raw.trim().is_empty())
    }

    /// The keys whose values reach the document as typed, so that TeX may stumble over them.
    pub fn free_text(&self) -> [(Key, &str); 7] {
        [
            (Key::Title, &self.title),
            (Key::Author, &self.author),
            (Key::Date, &self.date),
            (Key::Event, &self.event),
            (Key::Chessboard, &self.chessboard),
            (Key::Preamble, &self.preamble),
            (Key::Metadata, &self.metadata),
        ]
    }
}
