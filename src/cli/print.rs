//! Printing a table, for every command that has one.

use clap::Args;

use super::output::OutputArgs;
use super::{options, terminal};
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::format::Format::{self, *};
use crate::base::names::OneOf;
use crate::base::paths::Shown;
use crate::pgn::Kept;
use crate::project::output::Destination;
use crate::project::rendering::fragments;
use crate::project::{Project, build, rendering};
use crate::settings::Key;
use crate::tables::formats::Encoder;
use crate::tables::{Outline, Output, Query, Request, Role, Source, Table, file_of};
use crate::templates::Limits;
use crate::typeset::Host;
use crate::typeset::score::Detail;
use crate::typeset::table::{self, Purpose};

const FORMATS: &[Format] = &[
    Latex, Csv, Tsv, Json, Markdown, Bfile, Terms, Pgn, Pdf, Svg, Png,
];

#[derive(Args)]
pub(super) struct PrintArgs {
    /// The format, unless the extension of --output tells it
    #[arg(long, value_parser = OneOf("format", FORMATS))]
    pub format: Option<Format>,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub request: Request,
}

/// The arguments, checked against a table's outline before any row is read.
pub(super) struct Printer<'a> {
    project: &'a Project,
    pub destination: Destination<'a>,
    pub format: Format,
    pub query: Query,
    output: Output,
    groups_digits: bool,
}

impl PrintArgs {
    /// The format is the `usual` one unless the arguments say otherwise.
    pub fn printer<'a>(
        &'a self,
        project: &'a Project,
        outline: &Outline,
        usual: Format,
    ) -> Result<Printer<'a>> {
        let (request, joined) = (&self.request, self.request.selection.joined_files());
        let usual = if request.prefers_latex() {
            Latex
        } else {
            usual
        };
        let format = self.output.format(self.format, FORMATS, usual)?;
        let output = Output::parse(request, format)?;
        let asked = Request {
            sequence: Some(format).filter(|it| it.is_sequence()),
            ..request.clone()
        };
        let mut query = project.query(&asked, outline)?;
        query.with_pgn = format == Pgn;
        if format == Pgn {
            check_games(outline, &query)?;
        }
        if let Some((titles, outline)) = output.titles().zip(query.outline()) {
            titles.of(&outline)?;
        }
        if let Some(path) = self.output.path()
            && joined
                .iter()
                .any(|file| files::are_same(path, file_of(file)))
        {
            let error = Error::usage("--output would replace the file that --join reads");
            return Err(error.hint("write to another file"));
        }
        let mut destination = self.output.destination(format, project)?;
        destination.replaced.is_computed = joined.is_empty();
        query.tell(&project.warnings);
        Ok(Printer {
            project,
            destination,
            format,
            query,
            output,
            groups_digits: request.styling.thousands,
        })
    }
}

fn check_games(outline: &Outline, query: &Query) -> Result<()> {
    if query.groups() {
        return Err(
            Error::usage("a group or a summary is no game, so it has no PGN")
                .hint("use another format, or select the games of one group with --where"),
        );
    }
    if !outline.has_pgn {
        let message = format!(
            "the table `{}` holds no games, so it has no PGN",
            outline.name
        );
        return Err(Error::usage(message)
            .hint("use another format; for one start, `tabiya show POSITION --format pgn`"));
    }
    Ok(())
}

impl Printer<'_> {
    /// Whether rows can be written while the source is still being read.
    pub fn streams(&self) -> bool {
        self.format.streams() && self.query.streams()
    }

    /// Returns how many rows of the source went into the result.
    pub fn print(mut self, source: &mut dyn Source) -> Result<usize> {
        self.warn_of_mix_ups(source.outline());
        let (query, format) = (&self.query, self.format);
        query.match_players(source.outline(), &self.project.warnings)?;
        if let (Output::Data(options), Some(outline)) = (&self.output, query.outline())
            && self.streams()
        {
            let mut encoder = Encoder::new(format, outline, &options.titles)?;
            let count = query.run(source, |row| self.destination.write(&encoder.row(row)))?;
            query.insist_on_rows(count, count, source)?;
            (source.remark().iter()).for_each(|remark| self.project.warnings.note(remark));
            return self.destination.finish(encoder.finish()).map(|()| count);
        }
        let table = query.table(source)?;
        let selected = table.selected;
        query.insist_on_rows(selected, table.rows.len(), source)?;
        (table.remarks.iter()).for_each(|remark| self.project.warnings.note(remark));
        let packages = table::packages(&self.output, &table);
        // With --thousands, Markdown has the language's marks in all its numbers.
        let language = &self.project.config().language;
        let words =
            (format == Markdown && self.groups_digits).then(|| self.project.words(language));
        let words = words.transpose()?;
        let numeral = |number: &str, is_grouped: bool| match &words {
            Some(words) if is_grouped => words.grouped(number),
            Some(words) => number.replace('.', words.get("decimal_mark")),
            None => number.into(),
        };
        let printed = match (&self.output, format) {
            (Output::Data(options), Markdown) => table.to_markdown(options, &numeral)?.into(),
            (Output::Data(_), Bfile) => table.to_bfile()?.into(),
            (Output::Data(_), Terms) => table.to_terms()?.into(),
            (Output::Data(options), _) => {
                let mut encoder = Encoder::new(format, table.outline, &options.titles)?;
                let rows = Vec::from_iter(table.rows.into_iter().flat_map(|row| encoder.row(row)));
                [rows, encoder.finish()].concat()
            }
            _ if !format.is_typeset() => table.to_value(format, &numeral)?.into(),
            (output, _) => {
                let is_standalone = output.frame().is_some_and(|frame| frame.standalone);
                let render = |renderer: &_| self.latex(renderer, &table);
                build::typeset(self.project, format, is_standalone, render)?
            }
        };
        self.finish(printed, &packages).map(|()| selected)
    }

    fn latex(&self, renderer: &rendering::Renderer, table: &Table) -> Result<String> {
        let purpose = Purpose::File(options::command_line());
        fragments::table(renderer, table, &self.output, &purpose)
    }

    pub fn print_scores(self, games: &[Kept], detail: &Detail) -> Result<()> {
        if games.is_empty() && self.format.is_picture() {
            return Err(Error::new("no game is left to typeset").hint("select more games"));
        }
        let command = options::command_line();
        let is_standalone = matches!(self.output, Output::Score { is_standalone } if is_standalone);
        let may_have_pages = matches!(self.format, Latex | Pdf);
        let printed = build::typeset(self.project, self.format, is_standalone, |renderer| {
            fragments::scores(
                renderer,
                games,
                detail,
                &command,
                is_standalone,
                may_have_pages,
            )
        })?;
        self.finish(printed, &["tabiya"])
    }

    /// Writes the result. If LaTeX goes to a file, the user does not see its top comment, so a note
    /// names the `packages` that it needs.
    fn finish(self, printed: Vec<u8>, packages: &[&str]) -> Result<()> {
        let path = self.destination.path.filter(|_| self.format == Latex);
        self.destination.finish(printed)?;
        if let Some(path) = path {
            for need in packages.iter().copied().map(table::need) {
                terminal::tell(format!("note: {} needs {need}", path.shown()));
            }
        }
        Ok(())
    }

    /// Tries the options on a few `sample` rows, so that a mistake is found before a long search.
    pub fn rehearse(&self, sample: &mut dyn Source) -> Result<()> {
        // A sample has other groups than the real rows.
        if self.query.groups() {
            return Ok(());
        }
        let table = self.query.unfiltered().table(sample)?;
        match self.format {
            Bfile => table.to_bfile().map(drop),
            Terms => table.to_terms().map(drop),
            format if format.is_typeset() => {
                let renderer = rendering::new(self.project, Host::Paper, Limits::default())?;
                self.latex(&renderer, &table).map(drop)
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
            (Key::Exclude, "--where \"sp!=518\""),
            (Key::Order, "--sort sp"),
            (Key::Highlight, "--highlight sp=518"),
            (Key::Columns, "--columns"),
            (Key::Join, "--join FILE"),
        ];
        let is_of_starts = outline.columns[0].role == Role::Lex;
        for (key, way) in settings {
            if self.project.settings.is_assigned(key) && (is_of_starts || key != Key::Exclude) {
                terminal::tell(format!(
                    "note: the setting `{key}` is for documents and does nothing to this table; use {way}"
                ));
            }
        }
    }
}
