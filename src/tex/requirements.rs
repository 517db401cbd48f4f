//! What to install when a program or a TeX file is missing.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::advice::{Requirement, System};
use crate::base::engine::Engine;
use crate::base::error::{Error, Result};
use crate::base::script::{self, CJK_FONTS};

/// The list that `make` installs from.
const LIST: &str = include_str!("../../scripts/requirements.txt");

/// Two groups in that list: fonts for letters that a theme lacks, and for Chinese and Japanese.
const FALLBACK: &str = "fallback";
const CJK: &str = "cjk";

fn requirements() -> impl Iterator<Item = Requirement> {
    let rows = LIST.lines().filter(|line| !line.starts_with('#'));
    rows.filter_map(|row| match row.split_whitespace().collect::<Vec<_>>()[..] {
        [need, group, apt, tlmgr, brew] => Some(Requirement {
            need,
            group,
            apt,
            tlmgr,
            brew,
        }),
        _ => None,
    })
}

pub(super) fn find_program(name: &str) -> Result<PathBuf> {
    let found = which::which(name).ok();
    let found = found.and_then(|path| std::path::absolute(path).ok());
    found.ok_or_else(|| {
        Error::new(format!("{name} is not installed, or not on the PATH")).hint(remedy(name))
    })
}

pub(crate) fn find_engine(engine: Engine) -> Result<PathBuf> {
    find_program(&engine.to_string()).map_err(|error| {
        error
            .note("`tabiya generate` writes the LaTeX sources without it")
            .hint(command(needed_by(engine)))
    })
}

/// The groups that `engine` needs beside that of pdflatex, with fallback fonts or without.
pub(crate) fn groups_for(engine: Engine, has_fallback: bool, has_cjk: bool) -> Vec<String> {
    let lacks_cjk = has_cjk && installed(&CJK_FONTS).is_none_or(|found| found.is_empty());
    let groups = [
        (engine != Engine::Pdflatex).then_some(engine.into()),
        has_fallback.then_some(FALLBACK),
        lacks_cjk.then_some(CJK),
    ];
    groups.into_iter().flatten().map(String::from).collect()
}

/// How to install lualatex with a font for `letter`.
pub(crate) fn install_for(letter: char) -> String {
    let groups = groups_for(Engine::Lualatex, true, script::is_cjk(letter));
    command(requirements().filter(|row| groups.iter().any(|group| group == row.group)))
}

/// How to install a font for `letter`, or `None` if that font is already installed.
pub(super) fn missing_font(letter: char) -> Option<String> {
    let group = |group| Vec::from_iter(requirements().filter(|row| row.group == group));
    if script::is_cjk(letter) {
        return installed(&CJK_FONTS)?
            .is_empty()
            .then(|| command(group(CJK)));
    }
    missing(group(FALLBACK)).map(|(_, command)| command)
}

/// Those of the `files` that TeX finds; none if it cannot be asked.
fn installed<'a>(files: &[&'a str]) -> Option<Vec<&'a str>> {
    let mut search = Command::new("kpsewhich");
    let output = search.args(files).stdin(Stdio::null()).output().ok()?;
    let found = String::from_utf8_lossy(&output.stdout);
    let is_found = |file: &&str| found.lines().any(|path| Path::new(path).ends_with(file));
    Some(files.iter().copied().filter(is_found).collect())
}

/// Every engine also needs the packages that are listed for pdflatex.
fn needed_by(engine: Engine) -> impl Iterator<Item = Requirement> {
    requirements().filter(move |row| row.group == "pdflatex" || row.group == engine.to_string())
}

/// How to install a program or a TeX file.
pub(super) fn remedy(need: &str) -> String {
    match requirements().find(|row| row.need == need) {
        Some(row) => command([row]),
        None => {
            let search = System::THIS.search(need);
            format!("check the spelling, or install the package that has it: {search}")
        }
    }
}

/// The listed files that this TeX lacks, and how to install them all at once.
pub(super) fn missing_files(engine: Engine) -> Option<(Vec<&'static str>, String)> {
    let files = needed_by(engine).filter(|row| row.need.contains('.'));
    missing(files.collect())
}

fn missing(mut files: Vec<Requirement>) -> Option<(Vec<&'static str>, String)> {
    let found = installed(&Vec::from_iter(files.iter().map(|row| row.need)))?;
    files.retain(|row| !found.contains(&row.need));
    let names: Vec<_> = files.iter().map(|row| row.need).collect();
    (!names.is_empty()).then(|| (names, command(files)))
}

fn command(rows: impl IntoIterator<Item = Requirement>) -> String {
    let rows = Vec::from_iter(rows);
    match which::which("pdflatex") {
        Ok(_) => System::THIS.install(&rows),
        Err(_) => System::THIS.install_tex(&rows),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_installer_accepts_the_fonts_that_documents_use() {
        let rows = requirements().filter(|row| row.group == CJK);
        let accepted = BTreeSet::from_iter(rows.flat_map(|row| row.need.split('|')));
        assert_eq!(accepted, BTreeSet::from(CJK_FONTS));
    }
}
