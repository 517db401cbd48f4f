//! The first `make pdf`, which compiles tabiya.

use crate::measure::{Scratch, row};

pub fn compile() {
    let (folder, sources) = (Scratch::new(), env!("CARGO_MANIFEST_DIR"));
    let manifest = format!("{sources}/Cargo.toml");
    let fetch = ["fetch", "--locked", "--manifest-path", &manifest];
    folder.tool(env!("CARGO"), &fetch);
    let target = format!("CARGO_TARGET_DIR={}", folder.path("target").display());
    let out = format!("ARGS=--out {}", folder.path("out").display());
    let first = folder.tool("make", &["-C", sources, "pdf", &target, &out]);
    row("First `make pdf`", &first, "");
    row("CPU: first `make pdf`", &first.in_processor_time(), "");
}
