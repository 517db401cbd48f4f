//! What users do, done with the real binary and a real TeX.
//!
//! `make test-windows` has neither TeX nor the tools of Unix. A test that needs them is ignored on
//! Windows, and a module that has only such tests is left out.

mod building;
mod embedding;
mod events;
mod games;
mod layers;
mod manual;
mod released;
mod restyling;
mod sequences;
#[cfg_attr(windows, allow(dead_code, unused_imports))]
mod support;
mod tables;
#[cfg(windows)]
mod windows;
