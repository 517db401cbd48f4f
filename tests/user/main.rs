//! What users do, done with the real binary and a real TeX.

mod building;
mod embedding;
mod events;
mod games;
mod layers;
mod manual;
mod released;
mod restyling;
mod sequences;
mod support;
mod tables;
