//! Building a document, again and again.

mod archiving;
mod booklet;
mod builds;
mod caches;
mod engines;
mod failures;
mod install;
mod keeping;
mod scripts;
mod used_folder;
