//! Printing a table, for every command that has one.

mod arguments;
mod score;

pub(super) use score::SCORE;

use std::path::PathBuf;

use clap::Args;

use super::options::{InputArgs, Names};
use super::output::{Destination, OutputArgs};
use super::terminal;
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::project::{Inputs, Project};
use crate::settings::{Key, Settings};
use crate::tables::formats::Encoder;
use crate::tables::{Format, Outline, Presentation, Query, Role, Selection, Source, Table};
use arguments::{LatexArgs, PresentationArgs, SelectionArgs};

#[derive(Args)]
pub(super) struct PrintArgs {
    /// The format, unless the extension of --output tells it
    #[arg(long, value_parser = Names(Format::NAMES))]
    format: Option<String>,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    selection: SelectionArgs,
    #[command(flatten)]
    presentation: PresentationArgs,
    #[command(flatten)]
    latex: LatexArgs,
    #[command(flatten)]
    pub input: InputArgs,
}

/// The arguments, checked against a table's outline before any row is read.
pub(super) struct Printer<'a> {
    args: &'a PrintArgs,
    inputs: Inputs,
    pub destination: Destination<'a>,
    /// The games and the joined file, in which an error may have its place.
    pub data_files: Vec<PathBuf>,
    pub format: Format,
    pub query: Query,
    presentation: Presentation,
}

impl PrintArgs {
    pub fn names_output(&self) -> bool {
        self.format.is_some() || self.output.path().is_some()
    }

    pub fn wants_scores(&self) -> bool {
        self.latex.is_score()
    }

    /// The format is the `usual` one unless the arguments say otherwise.
    pub fn printer(
        &self,
        settings: &Settings,
        outline: &Outline,
        usual: Format,
    ) -> Result<Printer<'_>> {
        let format = self.output.format(self.format.as_deref(), usual)?;
        self.presentation.check(&self.latex, format)?;
        let selection = Selection {
            encoding: settings.config.encoding,
            ..self.selection.selection(&self.presentation, &self.latex)
        };
        let mut query = Query::new(&selection, outline)?;
        query.with_pgn = format == Format::Pgn;
        let presentation = self
            .presentation
            .presentation(query.outline().columns.as_slice())?;
        if self.wants_scores() && outline.name == "games" {
            self.presentation
                .check_for_scores(&self.latex, &selection)?;
        } else if format.is_typeset() {
            self.latex.options(presentation.clone(), format)?.check()?;
        }
        self.protect_joined_file()?;
        let mut destination = self.output.destination(format, settings)?;
        destination.stakes.is_computed = selection.join.is_none();
        Ok(Printer {
            args: self,
            inputs: self.input.inputs(),
            destination,
            data_files: Vec::from_iter(selection.join),
            format,
            query,
            presentation,
        })
    }

    fn protect_joined_file(&self) -> Result<()> {
        match (self.output.path(), &self.selection.join) {
            (Some(output), Some(joined)) if files::are_same(output, joined) => Err(Error::usage(
                "--output would replace the file that --join reads",
            )
            .hint("write to another file")),
            _ => Ok(()),
        }
    }
}

impl Printer<'_> {
    pub fn print(mut self, source: &mut dyn Source) -> Result<usize> {
        self.query.tell(&self.inputs.warnings);
        self.warn_of_mix_ups(source.outline());
        let query = &self.query;
        match Encoder::new(self.format, query.outline(), &self.presentation)? {
            Some(mut encoder) => {
                let count = query.run(source, |row| self.destination.write(&encoder.row(row)))?;
                query.insist_on_rows(count, source)?;
                self.destination.finish(encoder.finish()).map(|()| count)
            }
            None => {
                let table = query.table(source)?;
                query.insist_on_rows(table.rows.len(), source)?;
                self.print_whole(&table).map(|()| table.rows.len())
            }
        }
    }

    fn project(&self) -> Result<Project> {
        let project = self.inputs.load()?;
        project.renderer.note_files_read(&self.data_files);
        Ok(project)
    }

    fn print_whole(self, table: &Table) -> Result<()> {
        match self.format {
            Format::Markdown => self
                .destination
                .finish(table.to_markdown(&self.presentation)),
            Format::Bfile => self.destination.finish(table.to_bfile()?),
            format => {
                let (project, path) = (self.project()?, self.destination.path);
                let options = self.args.latex.options(self.presentation, format)?;
                self.destination
                    .typeset(&project, format, options.standalone, |renderer| {
                        renderer.fragment(table, &options)
                    })?;
                if let (Some(path), Format::Latex) = (path, format) {
                    for need in options.needs(table) {
                        terminal::tell(format!("note: {} needs {need}", path.display()));
                    }
                }
                Ok(())
            }
        }
    }

    /// Finds what only the rows can show to be wrong, with rows like `sample`, before a long search.
    pub fn rehearse(&self, sample: &mut dyn Source) -> Result<()> {
        let table = self.query.unfiltered().table(sample)?;
        match self.format {
            Format::Bfile => table.to_bfile().map(drop),
            format if format.is_typeset() => {
                let options = self.args.latex.options(self.presentation.clone(), format)?;
                self.inputs
                    .load()?
                    .renderer
                    .fragment(&table, &options)
                    .map(drop)
            }
            _ => Ok(()),
        }
    }

    fn warn_of_mix_ups(&self, outline: &Outline) {
        if self.query.picks_by_hidden_lex() {
            terminal::tell(
                "note: a bare number in --rows is a lex number here; for an SP number write it like sp:518",
            );
        }
        let settings = [
            (Key::Positions, "--where sp=0,518"),
            (Key::Exclude, "--where 'sp!=518'"),
            (Key::Order, "--sort sp"),
            (Key::Highlight, "--highlight sp=518"),
            (Key::Columns, "--columns"),
            (Key::Join, "--join FILE"),
        ];
        let is_of_starts = outline.columns[0].role == Role::Lex;
        for (key, way) in settings {
            if self.args.input.assigns(key) && (is_of_starts || key != Key::Exclude) {
                terminal::tell(format!(
                    "note: the setting `{key}` is for documents and does nothing to this table; use {way}"
                ));
            }
        }
    }
}
