//! The programs of one build: their folder, their environment and their time.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Instant, SystemTime};

use chrono::Local;

use super::evidence::{Evidence, Stamp};
use super::paths::{self, Paths};
use super::process::{self, Outcome};
use super::{BUILD_FOLDER, Job, PACKAGE_FILE};
use crate::base::error::{Error, Result};
use crate::base::files;

pub(super) const OPTIONS: [&str; 5] = [
    "-no-shell-escape",
    "-interaction=nonstopmode",
    "-halt-on-error",
    "-file-line-error",
    "-recorder",
];

/// The extensions of the files that TeX looks for in a built-in document. A new file of such a kind
/// may hide an installed one, or be one that TeX failed to find before.
const KINDS_LOOKED_FOR: [&str; 21] = [
    "tex", "sty", "cls", "clo", "cfg", "def", "fd", "ldf", "dfu", "ltx", "ini", "mkii", "lua",
    "tfm", "vf", "enc", "map", "pfb", "otf", "ttf", "ttc",
];

/// One of these is in the path of every file that comes with TeX.
const INSTALLED_TREES: [&str; 2] = ["texmf", "MiKTeX"];

#[derive(Clone)]
pub(super) struct Run<'a> {
    pub job: &'a Job<'a>,
    pub paths: Paths,
    /// A digest of everything that affects the result, apart from the files that TeX reads.
    pub circumstances: String,
    program: PathBuf,
    deadline: Instant,
}

impl<'a> Run<'a> {
    pub fn new(job: &'a Job, program: &Path) -> Result<Self> {
        let build = job.folder.join(BUILD_FOLDER);
        fs::create_dir_all(&build).map_err(|cause| Error::io("make", &build, &cause))?;
        let is_for_tex = |name: &OsStr| {
            let name = name.to_string_lossy();
            name.contains("TEX") || name.contains("FONT") || name.contains("SOURCE_DATE")
        };
        let variables = std::env::vars_os().filter(|(name, _)| is_for_tex(name));
        // Unless the epoch fixes it, \today changes with the day.
        let today = job.epoch.is_none().then(|| Local::now().date_naive());
        let circumstances = (
            env!("CARGO_PKG_VERSION"),
            (program, Stamp::outward(program)),
            variables.collect::<BTreeSet<_>>(),
            today,
            [Path::new("."), job.folder].map(paths::canonical),
            files_within_reach(job.folder),
        );
        Ok(Self {
            job,
            paths: Paths::new(job.folder),
            circumstances: files::digest(format!("{circumstances:?}")),
            program: program.to_owned(),
            deadline: job.started + job.time_limit,
        })
    }

    /// The same run from another folder, or `None` if it already runs there.
    pub fn moved_to(&self, paths: Paths) -> Option<Self> {
        (paths.sources != self.paths.sources).then(|| Self {
            paths,
            ..self.clone()
        })
    }

    pub fn must_stop(&self) -> bool {
        self.job.cancel.is_requested() || Instant::now() >= self.deadline
    }

    /// A file in the build folder, as the programs name it.
    pub fn build_file(&self, extension: &str) -> String {
        format!("{}/{}.{extension}", self.paths.build(), self.job.name)
    }

    pub fn tex(&self) -> Command {
        let mut command = self.command(&self.program);
        command
            .args(OPTIONS)
            .arg(format!("-output-directory={}", self.paths.build()))
            .arg(format!("-jobname={}", self.job.name));
        command
    }

    pub fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.paths.working)
            .env("max_print_line", "10000")
            .env("error_line", "254")
            .env("half_error_line", "238")
            // Without this, a missing font would leave a file in the user's folder.
            .env("MISSFONT_LOG", "0");
        for variable in ["TEXINPUTS", "OPENTYPEFONTS", "TTFONTS"] {
            command.env(variable, self.paths.search_path(variable));
        }
        match self.job.epoch {
            Some(epoch) => command
                .env("SOURCE_DATE_EPOCH", epoch.to_string())
                .env("FORCE_SOURCE_DATE", "1"),
            None => command.env_remove("SOURCE_DATE_EPOCH"),
        };
        command
    }

    /// Runs `command`, and adds what it prints to the job's file with the extension `console`.
    pub fn execute(&self, command: &mut Command, console: &str) -> Result<Outcome> {
        let console = self.job.build_file(console);
        let mut connect = || -> std::io::Result<()> {
            let output = File::options().append(true).create(true).open(&console)?;
            // The program holds the lock through its input. That file is empty, so a read never waits.
            let input = self.job.lock.map(File::try_clone).transpose()?;
            command.stdin(input.map_or_else(Stdio::null, Stdio::from));
            command.stdout(output.try_clone()?).stderr(output);
            Ok(())
        };
        connect().map_err(|cause| Error::io("write", &console, &cause))?;
        process::run(command, self.deadline, self.job.cancel)
    }

    /// The evidence of a run that began at `started` and read `inputs`.
    pub fn evidence(
        &self,
        circumstances: &str,
        inputs: &BTreeSet<PathBuf>,
        started: SystemTime,
    ) -> Evidence {
        let mut evidence = Evidence::new(self.job.engine, Some(circumstances.to_owned()));
        let origins = self.origins();
        for file in inputs {
            match origins(file) {
                // A file of the user's may test for other files, which TeX does not list.
                Origin::User => evidence.distrust(),
                origin => evidence.add_input(file, origin == Origin::Generated, started),
            }
        }
        evidence
    }

    /// Tells where each file that TeX has read comes from.
    pub fn origins(&self) -> impl Fn(&Path) -> Origin {
        let job = self.job;
        let generated = [
            job.source_file(),
            job.folder.join(PACKAGE_FILE),
            job.folder.join(BUILD_FOLDER),
        ];
        let generated = generated.map(|path| paths::canonical(&path));
        let users = [Path::new("."), job.folder].map(paths::canonical);
        move |file| {
            // A TeX may be installed within the user's folder.
            let name = file.to_string_lossy();
            if INSTALLED_TREES.iter().any(|tree| name.contains(tree)) {
                return Origin::Installed;
            }
            // On Windows, TeX never spells a folder as its canonical path does.
            let (listed, file) = (file, paths::canonical(file));
            let is_inside = |folder| listed.starts_with(folder) || file.starts_with(folder);
            if !users.iter().any(is_inside) {
                return Origin::Installed;
            }
            match generated.iter().any(|ours| file.starts_with(ours)) {
                true => Origin::Generated,
                false => Origin::User,
            }
        }
    }
}

#[derive(PartialEq)]
pub(super) enum Origin {
    Installed,
    Generated,
    User,
}

/// The TeX files in the folders that are searched before the installed ones.
fn files_within_reach(sources: &Path) -> BTreeSet<PathBuf> {
    let named = std::env::var_os("TEXINPUTS").unwrap_or_default();
    let folders = [".".into(), sources.into()]
        .into_iter()
        .chain(std::env::split_paths(&named));
    let entries = folders.flat_map(|folder| fs::read_dir(folder).into_iter().flatten().flatten());
    let is_looked_for = |file: &PathBuf| {
        let kind = file.extension().unwrap_or_default();
        let is_other_document =
            kind == "tex" && file.parent() == Some(sources) && sources != Path::new(".");
        KINDS_LOOKED_FOR.iter().any(|known| kind == *known) && !is_other_document && file.is_file()
    };
    entries
        .map(|entry| entry.path())
        .filter(is_looked_for)
        .collect()
}
