//! Running TeX as few times as possible, and reading its log.

mod advice;
mod build_folder;
mod compile;
mod diagnosis;
mod evidence;
mod format;
mod job;
mod latexmk;
mod log;
mod passes;
mod paths;
mod picture;
mod process;
mod requirements;
mod run;
mod warnings;

pub(crate) use build_folder::{clean, files_read};
pub(crate) use compile::{Compiled, compile};
pub(crate) use evidence::Stamp;
pub(crate) use job::{BUILD_FOLDER, Failure, Head, Job, PACKAGE_FILE, Phase};
pub(crate) use log::{Cause, Location, TexError};
pub(crate) use picture::{check_converter, picture};
pub(crate) use requirements::{find_engine, groups_for, install_for};
