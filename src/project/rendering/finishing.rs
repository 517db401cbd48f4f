//! What rendered LaTeX still needs: an engine that suits its letters, and its first lines.

use std::sync::Arc;

use serde_json::json;

use super::facts::{Facts, Renderer};
use crate::base::engine::Engine;
use crate::base::error::{Error, Result};
use crate::base::script::CJK_FONTS;
use crate::project::output::STAMP;
use crate::typeset::{Fallback, Host, IF_HAS, Repertoire, Typesetting};

pub(crate) fn retypeset(renderer: &Renderer, typesetting: Typesetting) -> Arc<Renderer> {
    renderer.with_data(Facts {
        typesetting,
        ..renderer.data.clone()
    })
}

/// Renders, and does so again with another renderer if the result needs another engine or font.
pub(crate) fn fitted(
    renderer: Arc<Renderer>,
    render: impl Fn(&Renderer) -> Result<String>,
) -> Result<(Arc<Renderer>, String, Repertoire)> {
    let latex = render(&renderer)?;
    let repertoire = Repertoire::of(&latex);
    let chosen = renderer.data.typesetting_for(repertoire);
    if chosen == renderer.data.typesetting {
        return Ok((renderer, latex, repertoire));
    }
    let renderer = retypeset(&renderer, chosen);
    render(&renderer).map(|latex| (renderer, latex, repertoire))
}

/// What a whole document begins with: the stamp, its engine as editors read it, and any fallback fonts.
pub(crate) fn opening(renderer: &Renderer) -> Result<String> {
    let Typesetting { engine, fallback } = renderer.data.typesetting;
    let lines = format!("{STAMP}\n% !TeX program = {engine}\n");
    if fallback == Fallback::None {
        return Ok(lines);
    }
    let cjk_fonts = CJK_FONTS.iter().filter(|_| fallback == Fallback::AlsoCjk);
    let told = json!({ "cjk_fonts": Vec::from_iter(cjk_fonts) });
    Ok(lines + &renderer.render_with("layout/fallback-fonts.tex.tera", &told)?)
}

/// What `render` gives, as a file that the user compiles. A standalone one names its engine.
pub(crate) fn for_paper(
    renderer: &Arc<Renderer>,
    is_standalone: bool,
    render: impl Fn(&Renderer) -> Result<String>,
) -> Result<String> {
    if !is_standalone {
        let latex = render(renderer)?;
        warn_of_fonts(renderer, &latex);
        return fragment(renderer, latex);
    }
    let (renderer, latex, _) = fitted(Arc::clone(renderer), render)?;
    warn_of_fonts(&renderer, &latex);
    Ok(opening(&renderer)? + &completed(&renderer, latex)?)
}

/// `latex` as a file for a paper to input. Unlike [`for_paper`], this gives no note on its letters.
pub(crate) fn fragment(renderer: &Renderer, latex: String) -> Result<String> {
    let mut latex = completed(renderer, latex)?;
    latex.insert_str(0, &format!("{STAMP}\n"));
    Ok(latex)
}

/// Puts the definitions of what `latex` uses below its top comment.
fn completed(renderer: &Renderer, latex: String) -> Result<String> {
    let templates = Host::definitions(&latex);
    if templates.is_empty() {
        return Ok(latex);
    }
    let definitions = templates.iter().map(|template| renderer.render(template));
    let definitions: String = Result::from_iter(definitions)?;
    Ok(below_top_comment(latex, &definitions))
}

fn warn_of_fonts(renderer: &Renderer, latex: &str) {
    if !latex.contains(IF_HAS) {
        return;
    }
    let (project, repertoire) = (renderer.project(), Repertoire::of(latex));
    if matches!(project.config().engine, None | Some(Engine::Pdflatex)) {
        if let Some(letter) = repertoire.foreign {
            project.warnings.note(format_args!(
                "text with letters such as `{letter}` is printed romanised if the paper's fonts lack them"
            ));
        }
        warn_of_symbol(renderer, repertoire);
    }
}

pub(crate) fn warn_of_symbol(renderer: &Renderer, repertoire: Repertoire) {
    if let Some(symbol) = repertoire.lost_symbol {
        let code = u32::from(symbol);
        let message =
            format!("symbols that pdflatex lacks are left out, such as `{symbol}` (U+{code:04X})");
        let hint = "remove them, or use lualatex with a font that has them";
        let warning = Error::new(message).hint(hint);
        renderer.project().warnings.warn(warning);
    }
}

pub(super) fn below_top_comment(mut latex: String, lines: &str) -> String {
    let comments = latex
        .split_inclusive('\n')
        .take_while(|line| line.starts_with('%'));
    latex.insert_str(comments.map(str::len).sum(), lines);
    latex
}
