//! Building a document, again and again.

mod archiving;
#[cfg(unix)]
mod booklet;
mod builds;
#[cfg(unix)]
mod caches;
#[cfg(unix)]
mod dist;
#[cfg(unix)]
mod engines;
#[cfg(unix)]
mod failures;
#[cfg(unix)]
mod install;
mod keeping;
mod scripts;
#[cfg(unix)]
mod used_folder;
