//! Runaway templates and oversized inputs are stopped, and say why.

use std::process::{Child, Stdio};

use crate::support::*;

const MAIN: &str = "templates/fischer-random-chess.tex.tera";
/// It draws a warning, by which a test knows that tabiya has started.
#[cfg(unix)]
const STARTED: (&str, &str) = ("templates/zebra.tex.tera", "");

fn endless() -> String {
    format!(
        "Fine.\n{}{}",
        "<% for n in range(end=9999) %>".repeat(4),
        "<% endfor %>".repeat(4)
    )
}

fn spawn(folder: &Folder, arguments: &str) -> Child {
    let log = std::fs::File::create(folder.path("log")).unwrap();
    let mut command = folder.tabiya_command(arguments);
    command.stderr(log).stdout(Stdio::null()).spawn().unwrap()
}

#[test]
fn a_loop_in_a_template_is_stopped_at_the_time_limit() {
    let branching = "Fine.\n<% component a(n) %><% if n %><@ <a n={n-1} /> ~ <a n={n-1} /> ~ <a n={n-1} /> @><% endif %><% endcomponent %><@ <a n={18} /> @>";
    for source in [&endless(), branching] {
        Folder::with(&[(MAIN, source)])
            .tabiya("pdf --time-limit 0.3")
            .fails(1, &[&format!("rendering {MAIN} was stopped after 0.3 s")]);
    }
}

#[cfg(unix)]
#[test]
fn rendering_stops_at_a_signal() {
    use rustix::process::{Pid, Signal, kill_process};

    for signal in [Signal::INT, Signal::TERM] {
        let folder = Folder::with(&[(MAIN, &endless()), STARTED]);
        let mut child = spawn(&folder, "pdf --time-limit 1h");
        eventually(|| folder.read("log").contains("warning"));
        kill_process(Pid::from_child(&child), signal).unwrap();
        eventually(|| child.try_wait().unwrap().is_some());
        assert_contains(&folder.read("log"), &["interrupted"]);
    }
}

#[test]
fn watching_outlasts_an_error_and_ends_with_a_runaway() {
    let folder = Folder::with(&[(MAIN, "<@ postions @>")]);
    let mut child = spawn(&folder, "pdf --watch --time-limit 0.5");
    eventually(|| folder.read("log").contains("`positions`?"));
    folder.write(MAIN, endless());
    eventually(|| child.try_wait().unwrap().is_some());
    assert_contains(&folder.read("log"), &["stopped after"]);
}

#[test]
fn a_growing_value_is_stopped_at_the_memory_limit() {
    let source =
        "<% set s = 'ab' %><% for n in range(end=60) %><% set_global s = s ~ s %><% endfor %>";
    Folder::with(&[(MAIN, source)])
        .tabiya("generate")
        .fails(1, &["limit of 512 MB"]);
}

#[test]
fn an_oversized_file_is_refused() {
    for (name, limit) in [("tabiya.toml", "1 MB"), (MAIN, "4 MB")] {
        let folder = Folder::with(&[(name, "")]);
        let file = std::fs::File::create(folder.path(name)).unwrap();
        file.set_len(100 << 20).unwrap();
        folder
            .tabiya("generate")
            .fails(1, &[&format!("{name} is larger than the limit of {limit}")]);
    }
}

#[test]
fn an_error_on_a_long_line_shows_an_excerpt() {
    let long = "x".repeat(400_000);
    for (name, source, expected) in [
        (
            MAIN,
            format!("{long}<@ postions @>{long}"),
            "x<@ postions @>x",
        ),
        (
            MAIN,
            format!("{long}<@ 1 | thousand @>"),
            "x<@ 1 | thousand @>",
        ),
        ("tabiya.toml", format!("theme = '{long}'"), "unknown theme"),
    ] {
        let run = Folder::with(&[(name, &source)]).tabiya("generate");
        assert!(run.stderr.len() < 1500, "{expected}");
        run.fails(1, &[expected]);
    }
}
