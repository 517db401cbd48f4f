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
    /// What sets text of this `repertoire`, unless the user has `named` an engine.
    pub fn choose(named: Option<Engine>, repertoire: Repertoire) -> Self {
        let needed = repertoire
            .letter
            .map_or(Engine::Pdflatex, |_| Engine::Lualatex);
        let engine = named.unwrap_or(needed);
        let fallback = match (engine, repertoire.letter, repertoire.cjk) {
            (Engine::Lualatex, _, Some(_)) => Fallback::AlsoCjk,
            (Engine::Lualatex, Some(_), None) => Fallback::Alphabets,
            _ => Fallback::None,
        };
        Self { engine, fallback }
    }
}
