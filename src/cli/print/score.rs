//! The layout `score`, which prints games and no table.

use super::Printer;
use crate::base::error::{Error, Result};
use crate::cli::{options, terminal};
use crate::pgn::Kept;
use crate::settings::Diagrams;
use crate::tables::Format;

pub(in crate::cli) const SCORE: &str = "score";

impl Printer<'_> {
    pub fn print_scores(self, games: &[Kept], diagrams: &Diagrams) -> Result<()> {
        self.query.tell(&self.inputs.warnings);
        let is_picture = self.format != Format::Latex;
        if games.is_empty() && is_picture {
            return Err(Error::new("no game is left to typeset").hint("select more games"));
        }
        let project = self.project()?;
        let standalone = self.args.latex.standalone || is_picture;
        let may_have_pages = matches!(self.format, Format::Latex | Format::Pdf);
        let (command, path) = (options::command_line(), self.destination.path);
        self.destination
            .typeset(&project, self.format, standalone, |renderer| {
                renderer.scores(games, diagrams, &command, standalone, may_have_pages)
            })?;
        if let (Some(path), false) = (path, is_picture) {
            let need = r"\usepackage{tabiya}; `tabiya generate` writes tabiya.sty";
            terminal::tell(format!("note: {} needs {need}", path.display()));
        }
        Ok(())
    }
}
