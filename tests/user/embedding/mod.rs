//! Putting tables, diagrams and moves into a paper.

mod boards;
mod charts;
mod copying;
mod editorial;
mod fragments;
mod moves;
mod options;
mod package;
mod rules;
mod shorthands;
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
