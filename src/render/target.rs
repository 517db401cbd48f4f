//! What the LaTeX is written for: a paper or a document, and which engine.

use serde::{Deserialize, Serialize};

use super::Renderer;
use super::escape::{Host, IF_HAS, Repertoire};
use crate::base::error::{Error, Result};
use crate::base::script::CJK_FONTS;
use crate::settings::{Config, Engine};

/// Editors read the engine from a line that begins so.
const ENGINE_LINE: &str = "% !TeX program = ";

/// The fonts that lualatex puts behind a document's own. Each step is slower than the one before.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Fallback {
    None,
    Alphabets,
    AlsoCjk,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Typesetting {
    pub engine: Engine,
    pub fallback: Fallback,
}

impl Typesetting {
    /// What sets text of this `repertoire`, as far as the settings leave a choice.
    pub fn choose(config: &Config, repertoire: Repertoire) -> Self {
        let needed = repertoire
            .letter
            .map_or(Engine::Pdflatex, |_| Engine::Lualatex);
        let engine = config.engine.unwrap_or(needed);
        let fallback = match (engine, repertoire.letter, repertoire.cjk) {
            (Engine::Lualatex, _, Some(_)) => Fallback::AlsoCjk,
            (Engine::Lualatex, Some(_), None) => Fallback::Alphabets,
            _ => Fallback::None,
        };
        Self { engine, fallback }
    }
}

impl Renderer {
    /// Renders for plain text, and once more if the result turns out to need another engine or font.
    pub fn with_fitting_engine(
        &self,
        render: impl Fn() -> Result<String>,
    ) -> Result<(String, Repertoire)> {
        self.set_typesetting(Typesetting::choose(self.config(), Repertoire::default()));
        let latex = render()?;
        let repertoire = Repertoire::of(&latex);
        let chosen = Typesetting::choose(self.config(), repertoire);
        if chosen == self.typesetting() {
            return Ok((latex, repertoire));
        }
        self.set_typesetting(chosen);
        Ok((render()?, repertoire))
    }

    /// What a whole document begins with: the name of its engine, and any fallback fonts.
    pub fn opening(&self) -> Result<String> {
        let Typesetting { engine, fallback } = self.typesetting();
        let line = format!("{ENGINE_LINE}{engine}\n");
        if fallback == Fallback::None {
            return Ok(line);
        }
        let mut context = tera::Context::new();
        let cjk_fonts = CJK_FONTS.iter().filter(|_| fallback == Fallback::AlsoCjk);
        context.insert("cjk_fonts", &Vec::from_iter(cjk_fonts));
        Ok(line + &self.render_with("layout/fallback-fonts.tex.tera", &context)?)
    }

    /// The user's text as LaTeX.
    pub(super) fn escape(&self, text: &str) -> String {
        self.host.escape(text)
    }

    /// Makes LaTeX for a paper complete: it gets the definition of what it uses, below its top comment.
    pub fn for_paper(&self, latex: String) -> Result<String> {
        debug_assert_eq!(self.host, Host::Paper);
        if !latex.contains(IF_HAS) {
            return Ok(latex);
        }
        let repertoire = Repertoire::of(&latex);
        if self
            .config()
            .engine
            .is_none_or(|engine| engine == Engine::Pdflatex)
        {
            if let Some(letter) = repertoire.foreign {
                self.warnings.note(format_args!(
                    "text with letters such as `{letter}` is printed romanised if the paper's fonts lack them"
                ));
            }
            self.warn_of_symbol(repertoire);
        }
        let comments = latex
            .split_inclusive('\n')
            .take_while(|line| line.starts_with('%'));
        let (top, rest) = latex.split_at(comments.map(str::len).sum());
        Ok(format!(
            "{top}{}{rest}",
            self.render("layout/if-has.tex.tera")?
        ))
    }

    pub fn warn_of_symbol(&self, repertoire: Repertoire) {
        if let Some(symbol) = repertoire.lost_symbol {
            let message = format!(
                "symbols that pdflatex lacks are left out, such as `{symbol}` (U+{:04X})",
                u32::from(symbol)
            );
            let hint = "remove them, or use lualatex with a font that has them";
            self.warnings.warn(Error::new(message).hint(hint));
        }
    }
}
