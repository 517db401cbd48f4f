//! Finding where the user wrote a character that cannot be set.

use std::ops::ControlFlow;
use std::path::Path;

use crate::base::error::{Error, Place, Result};
use crate::base::files;
use crate::base::paths::Shown;
use crate::base::text::{self, Encoding};
use crate::pgn::Reader;
use crate::project::Project;
use crate::project::branding::is_logo_or_font;
use crate::settings;

/// Gives `error` the place of `character`, if that can be found.
pub(super) fn point_at(project: &Project, character: char, error: Error) -> Error {
    let (settings, config) = (&project.settings, project.config());
    let holds = |text: &str| Place::of_character("", text, character).is_some();
    if let Some((key, _)) = config.free_text().into_iter().find(|(_, text)| holds(text)) {
        return error
            .context(format!("in the setting `{key}`"))
            .at(settings.place(key));
    }
    let in_data = |file: &Path| {
        in_games(file, config.encoding, character).unwrap_or_else(|_| {
            let bytes = std::fs::read(file).ok()?;
            let text = files::normalize_text(&text::decode(&bytes, config.encoding).0);
            Place::of_character(file.shown(), &text, character)
        })
    };
    let in_vars = || {
        let file = settings.file.as_ref()?;
        let text = settings::read(file).ok()?;
        Place::of_character(file.shown(), &text, character)
            .filter(|_| holds(&config.vars.to_string()))
    };
    let in_templates = || {
        let mut templates = project.store.of_user();
        templates.find_map(|it| Place::of_character(&it.file, &it.source, character))
    };
    let data = project.files_read();
    let mut data = (data.iter()).filter(|file| file.is_file() && !is_logo_or_font(config, file));
    let place = data.find_map(|file| in_data(file));
    error.at(place.or_else(in_vars).or_else(in_templates))
}

/// Fails if `file` is not PGN.
fn in_games(file: &Path, encoding: Option<Encoding>, character: char) -> Result<Option<Place>> {
    let (mut reader, mut place) = (Reader::new(&[file.to_owned()]), None);
    reader.encoding = encoding;
    reader.each(&mut (), &mut |game| {
        place = game.place_of(character);
        Ok(place
            .as_ref()
            .map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(())))
    })?;
    Ok(place)
}
