//! What rendered LaTeX still needs: an engine that suits its letters, and its first lines.

use std::sync::Arc;

use super::facts::{Facts, Press};
use crate::base::engine::Engine;
use crate::base::error::{Error, Result};
use crate::base::script::CJK_FONTS;
use crate::project::output::STAMP;
use crate::typeset::{Fallback, Host, IF_HAS, Repertoire, Typesetting};

pub(in crate::project) fn retypeset(press: &Press, typesetting: Typesetting) -> Arc<Press> {
    press.with_data(Facts {
        typesetting,
        ..press.data.clone()
    })
}

/// Renders, and does so again with another press if the result needs another engine or font.
pub(in crate::project) fn fitted(
    press: Arc<Press>,
    render: impl Fn(&Press) -> Result<String>,
) -> Result<(Arc<Press>, String, Repertoire)> {
    let latex = render(&press)?;
    let repertoire = Repertoire::of(&latex);
    let chosen = Typesetting::choose(press.data.project.config().engine, repertoire);
    if chosen == press.data.typesetting {
        return Ok((press, latex, repertoire));
    }
    let press = retypeset(&press, chosen);
    render(&press).map(|latex| (press, latex, repertoire))
}

/// What a whole document begins with: the stamp, its engine as editors read it, and any fallback fonts.
pub(in crate::project) fn opening(press: &Press) -> Result<String> {
    let Typesetting { engine, fallback } = press.data.typesetting;
    let lines = format!("{STAMP}\n% !TeX program = {engine}\n");
    if fallback == Fallback::None {
        return Ok(lines);
    }
    let mut context = tera::Context::new();
    let cjk_fonts = CJK_FONTS.iter().filter(|_| fallback == Fallback::AlsoCjk);
    context.insert("cjk_fonts", &Vec::from_iter(cjk_fonts));
    Ok(lines + &press.render_with("layout/fallback-fonts.tex.tera", context)?)
}

/// What `render` gives, as a file that the user compiles. A standalone one names its engine.
pub(crate) fn for_paper(
    press: &Arc<Press>,
    is_standalone: bool,
    render: impl Fn(&Press) -> Result<String>,
) -> Result<String> {
    if !is_standalone {
        return Ok(format!("{STAMP}\n{}", completed(press, render(press)?)?));
    }
    let (press, latex, _) = fitted(Arc::clone(press), render)?;
    Ok(opening(&press)? + &completed(&press, latex)?)
}

/// Puts the definitions of what `latex` uses below its top comment.
fn completed(press: &Press, latex: String) -> Result<String> {
    let templates = Host::definitions(&latex);
    if templates.is_empty() {
        return Ok(latex);
    }
    if latex.contains(IF_HAS) {
        warn_of_fonts(press, &latex);
    }
    let definitions = templates.iter().map(|template| press.render(template));
    let definitions: String = Result::from_iter(definitions)?;
    Ok(below_top_comment(latex, &definitions))
}

fn warn_of_fonts(press: &Press, latex: &str) {
    let (project, repertoire) = (&press.data.project, Repertoire::of(latex));
    if project
        .config()
        .engine
        .is_none_or(|engine| engine == Engine::Pdflatex)
    {
        if let Some(letter) = repertoire.foreign {
            project.warnings.note(format_args!(
                "text with letters such as `{letter}` is printed romanised if the paper's fonts lack them"
            ));
        }
        warn_of_symbol(press, repertoire);
    }
}

pub(in crate::project) fn warn_of_symbol(press: &Press, repertoire: Repertoire) {
    if let Some(symbol) = repertoire.lost_symbol {
        let code = u32::from(symbol);
        let message =
            format!("symbols that pdflatex lacks are left out, such as `{symbol}` (U+{code:04X})");
        let hint = "remove them, or use lualatex with a font that has them";
        press
            .data
            .project
            .warnings
            .warn(Error::new(message).hint(hint));
    }
}

pub(super) fn below_top_comment(mut latex: String, lines: &str) -> String {
    let comments = latex
        .split_inclusive('\n')
        .take_while(|line| line.starts_with('%'));
    latex.insert_str(comments.map(str::len).sum(), lines);
    latex
}
