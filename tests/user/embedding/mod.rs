//! Putting tables, diagrams and moves into a paper.

#[cfg(unix)]
mod boards;
mod charts;
#[cfg(unix)]
mod copying;
mod editorial;
mod fragments;
#[cfg(unix)]
mod moves;
mod options;
#[cfg(unix)]
mod package;
#[cfg(unix)]
mod rules;
mod shorthands;
#[cfg(unix)]
mod signs;
mod typed;
mod values;

use crate::support::*;

/// The text, without spaces, of an article that has `t.tex` and a list of tables, but not the package.
fn listed_in_plain_article(folder: &Folder) -> String {
    let body = r"\listoftables\input{t}\pageref{end}\label{end}";
    let host = document("{article}", r"\usepackage{hyperref}", body);
    folder.compile("pdflatex", "host", &host);
    folder.stream("host.pdf").replace(' ', "")
}
