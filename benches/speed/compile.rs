//! The first release build, beside that of 0.2.0.

use crate::measure::{Cost, Scratch, row, target};

const RELEASE: &str = "750a7b3";
const SOURCES: &str = env!("CARGO_MANIFEST_DIR");

fn released_sources() -> Scratch {
    let folder = Scratch::new();
    let archive = folder.path("sources.tar").display().to_string();
    folder.tool("git", &["-C", SOURCES, "archive", "-o", &archive, RELEASE]);
    folder.tool("tar", &["-xf", &archive]);
    folder
}

/// The program lasts as long as the folder.
pub fn released_program() -> (Scratch, String) {
    let folder = released_sources();
    first_build(&folder, "Cargo.toml");
    let program = folder.path("target/release/tabiya").display().to_string();
    (folder, program)
}

fn of_today() -> Cost {
    let folder = Scratch::new();
    // Cargo looks for its settings from the current folder, and not from the manifest.
    folder.tool("cp", &["-r", &format!("{SOURCES}/.cargo"), "."]);
    first_build(&folder, &format!("{SOURCES}/Cargo.toml"))
}

fn first_build(folder: &Scratch, manifest: &str) -> Cost {
    let project = ["--locked", "--manifest-path", manifest];
    folder.tool(env!("CARGO"), &[&["fetch"], &project[..]].concat());
    let build = ["build", "--release", "--target-dir", "target"];
    // This benchmark has inherited today's flags from .cargo/config.toml.
    folder.tool(
        "env",
        &[&["-u", "CFLAGS", env!("CARGO")], &build[..], &project].concat(),
    )
}

pub fn compile() {
    let (released, today) = (first_build(&released_sources(), "Cargo.toml"), of_today());
    row("First build of 0.2.0", &released, "");
    row("First build", &today, "");
    let [released, today] = [released, today].map(Cost::in_processor_time);
    let share = 100.0 * today.seconds / released.seconds;
    row("CPU: first build of 0.2.0", &released, "");
    let note = format!("{share:.0}% of that; {}", target("60%", share <= 60.0));
    row("CPU: first build", &today, &note);
}
