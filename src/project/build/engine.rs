//! Which engine sets a document, what that needs, and how long it may take.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::characters::point_at;
use crate::base::engine::Engine;
use crate::base::error::{Error, Result};
use crate::project::rendering::{self, Renderer};
use crate::project::{Project, clock};
use crate::settings::Boards;
use crate::tex::{self, Job};
use crate::typeset::{Fallback, Repertoire, Typesetting};

/// Generous for a short document, yet short enough to wait out when a template loops.
const TIME_LIMIT: Duration = Duration::from_secs(120);
/// About a tenth of the pace at which TeX sets a book of games.
const SOURCE_BYTES_PER_SECOND: u64 = 4000;
const SLOWNESS_OF_PLAIN_BOARDS: u32 = 15;

/// What `render` gives for the engine that its text calls for, and the renderer of that engine.
pub(super) fn fit(
    renderer: Arc<Renderer>,
    render: impl Fn(&Renderer) -> Result<String>,
) -> Result<(Arc<Renderer>, String)> {
    let (renderer, latex, repertoire) = rendering::fitted(renderer, render)?;
    if renderer.data.typesetting.engine == Engine::Pdflatex {
        rendering::warn_of_symbol(&renderer, repertoire);
    }
    // A font has these letters, so TeX would not complain, but print them backwards.
    let project = renderer.project();
    let may_be_set_up = project.config().engine.is_some() && project.has_users_latex();
    if let Some(letter) = repertoire.right_to_left.filter(|_| !may_be_set_up) {
        let message = format!(
            "`{letter}` is written from right to left, which the built-in documents cannot do"
        );
        let hint =
            "spell it in Latin letters, or name an `engine` and set up its language in `preamble`";
        return Err(point_at(project, letter, Error::new(message).hint(hint)));
    }
    Ok((renderer, latex))
}

/// Fails if the engine is not installed, and says which letter of `latex` asked for it.
pub(super) fn check_installed(renderer: &Renderer, latex: &str) -> Result<()> {
    let project = renderer.project();
    let explain = |error: Error| match Repertoire::of(latex).letter {
        _ if renderer.data.branding.font.is_some() => {
            error.note("the setting `font` needs it, since pdflatex cannot use such fonts")
        }
        Some(letter) if project.config().engine.is_none() => missing_for(project, letter),
        _ => error,
    };
    let found = tex::find_engine(renderer.data.typesetting.engine);
    found.map(drop).map_err(explain)
}

pub(super) fn missing_for(project: &Project, letter: char) -> Error {
    let code = u32::from(letter);
    let message = format!(
        "`{letter}` (U+{code:04X}) needs lualatex, which is not installed, or not on the PATH"
    );
    let error = Error::new(message).hint(tex::install_for(letter));
    point_at(project, letter, error)
}

/// The groups of `scripts/requirements.txt` that the document needs, apart from that of pdflatex.
pub(super) fn requirements(renderer: &Renderer) -> Vec<String> {
    let Typesetting { engine, fallback } = renderer.data.typesetting;
    let has_cjk = fallback == Fallback::AlsoCjk;
    let mut groups = tex::groups_for(engine, fallback != Fallback::None, has_cjk);
    if !renderer.data.words.get("babel").is_empty() {
        groups.push("language".into());
    }
    groups
}

/// Whether an input is a pipe, in which case the document can be rendered only once.
pub(super) fn reads_pipe(project: &Project) -> bool {
    let is_pipe = |file: &PathBuf| file == Path::new("-") || file.exists() && !file.is_file();
    let config = project.config();
    config.pgn.iter().chain(config.spreadsheets()).any(is_pipe)
}

/// A run of TeX on `name` in `folder`, whose time limit goes by the length of its `latex`.
pub(super) fn job<'a>(
    renderer: &'a Renderer,
    folder: &'a Path,
    name: &'a str,
    latex: &str,
) -> Result<Job<'a>> {
    let project = renderer.project();
    let usual = TIME_LIMIT + Duration::from_secs(latex.len() as u64 / SOURCE_BYTES_PER_SECOND);
    let usual = match project.config().boards {
        Boards::Fast => usual,
        Boards::Plain => usual * SLOWNESS_OF_PLAIN_BOARDS,
    };
    Ok(Job {
        folder,
        name,
        engine: renderer.data.typesetting.engine,
        has_users_latex: project.has_users_latex(),
        time_limit: renderer.limits.time.unwrap_or(usual),
        started: Instant::now(),
        epoch: clock::today()?.1,
        cancel: &renderer.limits.cancel,
        lock: None,
        head: None,
        needs_one_pass: false,
        progress: |_| {},
    })
}
