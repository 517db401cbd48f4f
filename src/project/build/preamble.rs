//! How much of a preamble TeX may read once and keep as a format.
//!
//! A format silently forgets some of what TeX did, such as font maps and PDF objects. So it may hold
//! only text that tabiya ships, and it ends at the last marker of the layout that has no other above it.

use crate::base::error::Result;
use crate::project::rendering::Renderer;
use crate::templates::{SUFFIX, Template};
use crate::tex::{Head, PACKAGE_FILE};

/// The layout has this line twice: after the packages, and after the theme and the links.
const MARKER: &str = "% tabiya: a format may end here";

/// `latex` is what the template `name` has rendered.
pub(super) fn head(renderer: &Renderer, name: &str, latex: &str) -> Result<Option<Head>> {
    let (store, config) = (&renderer.store, renderer.project().config());
    let is_shipped = |name: &str| !store.used_by([name]).into_iter().any(Template::is_users);
    let has_shipped = |block| !store.block(name, block).iter().any(Template::is_users);
    let begins_shipped = |block| {
        let is_safe = |it: &Template| !it.is_users() || it.begins_with_super();
        store.block(name, block).iter().all(is_safe)
    };
    // \DocumentMetadata comes first, and does not survive in a format.
    let has_packages = config.metadata.trim().is_empty()
        && store.lineage(name).last().is_some_and(|it| !it.is_users())
        && has_shipped("class")
        && begins_shipped("packages")
        && is_shipped(&format!("{PACKAGE_FILE}.tera"));
    let has_theme = has_packages
        && ["packages", "layout"].into_iter().all(has_shipped)
        && is_shipped(&format!("layout/paper{SUFFIX}"))
        && is_shipped(&format!("themes/{}{SUFFIX}", config.theme));
    let markers = latex.lines().zip(1..).filter(|&(line, _)| line == MARKER);
    let safe = usize::from(has_packages) + usize::from(has_theme);
    let Some((_, lines)) = markers.take(safe).last() else {
        return Ok(None);
    };
    // A later line of the user's might change the chess fonts, which the stencils would have loaded.
    let is_all = has_theme && ["setup", "preamble"].into_iter().all(has_shipped);
    let ending = match is_all && !config.has_latex() {
        true => renderer.render("parts/stencils.tex.tera")?,
        false => String::new(),
    };
    Ok(Some(Head { lines, ending }))
}
