//! Which engine and fonts some text calls for.

use serde::{Deserialize, Serialize};

use super::Repertoire;
use crate::base::engine::Engine;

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
    /// What sets text of this `repertoire`, unless the user has `named` an engine. A font of the
    /// user's may lack any character, down to the arrows of a castling.
    pub fn choose(named: Option<Engine>, has_font: bool, repertoire: Repertoire) -> Self {
        let is_unusual = has_font || repertoire.letter.is_some();
        let engine = named.unwrap_or(match is_unusual {
            true => Engine::Lualatex,
            false => Engine::Pdflatex,
        });
        let fallback = match engine {
            Engine::Lualatex if repertoire.cjk.is_some() => Fallback::AlsoCjk,
            Engine::Lualatex if is_unusual => Fallback::Alphabets,
            _ => Fallback::None,
        };
        Self { engine, fallback }
    }
}
