//! What a build does and does not touch, run after run.

use std::process::{Child, Stdio};

use crate::support::*;

const SECTION: &str = "templates/sections/constraints.tex.tera";
const LOOP: &str = "Fine.\n\\def\\again{\\again}\\again\n";

/// Counts the runs of pdflatex during `tabiya pdf`.
fn passes(folder: &Folder) -> usize {
    folder.tabiya("pdf").quiet();
    folder
        .read("out/build/fischer-random-chess.console")
        .matches("This is pdfTeX")
        .count()
}

fn interrupt(folder: &Folder, child: Child) -> Run {
    folder.tool("sh", &["-c", &format!("kill -INT {}", child.id())]);
    child.wait_with_output().unwrap().into()
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn tex_runs_once_after_an_edit_and_without_one_only_for_latex_of_the_users() {
    let folder = Folder::with(&[("tabiya.toml", SMALL)]);
    assert!(passes(&folder) > 0);
    let modified =
        || [PDF, TEX].map(|name| folder.path(name).metadata().unwrap().modified().unwrap());
    let before = modified();
    assert_eq!((passes(&folder), modified()), (0, before));
    folder.write(SECTION, "First draft.");
    passes(&folder);
    folder.write(SECTION, "Second draft.");
    assert_eq!([passes(&folder), passes(&folder)], [1, 1]);
    assert_contains(&folder.text(PDF), &["Second draft."]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_failure_repeats_its_message_and_keeps_the_last_pdf() {
    let folder = Folder::with(&[("tabiya.toml", SMALL)]);
    folder.tabiya("pdf").quiet();
    let good = folder.bytes(PDF);
    folder.write(SECTION, "Fine.\n\\newpage\n\\oops\n");
    for _ in 0..2 {
        let place = format!("{SECTION}:3");
        folder.tabiya("pdf").fails(
            1,
            &[
                "Undefined control sequence",
                &place,
                "out/build/fischer-random-chess.log",
            ],
        );
        assert!(folder.bytes(PDF) == good);
    }
    folder.write(SECTION, "Mended.");
    folder.tabiya("pdf").quiet();
    assert_contains(&folder.text(PDF), &["Mended."]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn an_interrupt_stops_tex_and_keeps_the_last_pdf() {
    let folder = Folder::with(&[("tabiya.toml", SMALL)]);
    folder.tabiya("pdf").quiet();
    let good = folder.bytes(PDF);
    folder.write(
        SECTION,
        format!("\\immediate\\openout9=begun.txt \\immediate\\closeout9 {LOOP}"),
    );
    let child = folder
        .tabiya_command("pdf")
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    eventually(|| folder.path("out/build/begun.txt").exists());
    interrupt(&folder, child).fails(1, &["interrupted"]);
    assert!(folder.bytes(PDF) == good);
    // A TeX that had survived would still hold the folder's lock, and this would say so.
    folder.tabiya("generate").quiet();
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_loop_is_stopped_at_the_time_limit() {
    let main = "\\documentclass{article}\n\\def\\again{\\again}\\again\n";
    let folder = Folder::with(&[("templates/fischer-random-chess.tex.tera", main)]);
    folder
        .tabiya("pdf --time-limit 3")
        .fails(1, &["stopped after 3 s", "--time-limit"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn two_builds_at_once_take_turns() {
    // TeX says that it has begun, and goes on only when it is told to.
    let gate = r"\immediate\openout9=begun.txt \immediate\closeout9
        \loop \openin9=go.txt \ifeof9 \repeat <@ config.title @>";
    let folder = article("", gate);
    let start = |title: &str| {
        let messages = std::fs::File::create(folder.path(title)).unwrap();
        let mut command = folder.tabiya_command(&format!("pdf --set title={title}"));
        command
            .stdout(Stdio::null())
            .stderr(messages)
            .spawn()
            .unwrap()
    };
    let first = start("Alpha");
    eventually(|| folder.path("out/build/begun.txt").exists());
    let second = start("Omega");
    eventually(|| folder.read("Omega").contains("waiting for another build"));
    assert_contains(&folder.read("out/note.tex"), &["Alpha"]);
    folder.write("go.txt", "go");
    for mut build in [first, second] {
        assert!(build.wait().unwrap().success());
    }
    assert_eq!(folder.stream(NOTE), "Omega 1");
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn tex_does_not_outlive_a_tabiya_that_is_killed() {
    let folder = article("", r"\input{mine}");
    folder.write(
        "mine.tex",
        format!("\\immediate\\openout9=begun.txt {LOOP}"),
    );
    let mut build = folder.tabiya_command("pdf").spawn().unwrap();
    eventually(|| folder.path("out/build/begun.txt").exists());
    build.kill().unwrap();
    build.wait().unwrap();
    // TeX shares the lock for as long as it lives.
    let lock = std::fs::File::open(folder.path("out/build/tabiya.lock")).unwrap();
    eventually(|| lock.try_lock().is_ok());
    drop(lock);
    folder.write("mine.tex", "Mended.");
    folder.tabiya("pdf").ok();
    assert_eq!(folder.stream(NOTE), "Mended. 1");
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn tex_gets_no_shell_even_if_an_rc_file_offers_one() {
    let rc = "$pdflatex = 'pdflatex %O -shell-escape %S';";
    // An index calls for latexmk.
    for preamble in ["", r"\makeindex"] {
        let folder = article(preamble, r"Shell escape is \the\pdfshellescape.");
        folder.write("latexmkrc", rc);
        folder.tabiya("pdf").quiet();
        assert_contains(&folder.text(NOTE), &["Shell escape is 0."]);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn dropping_a_package_does_not_trip_over_the_old_aux_file() {
    let folder = Folder::with(&[("tabiya.toml", SMALL)]);
    let preamble = r"\newcommand\mine{}\AtBeginDocument{\immediate\write\csname @auxout\endcsname{\string\mine}}";
    folder
        .tabiya(&format!("pdf --set 'preamble={preamble}'"))
        .quiet();
    assert_contains(
        &folder.read("out/build/fischer-random-chess.aux"),
        &["\\mine"],
    );
    folder.tabiya("pdf").quiet();
}

#[test]
fn files_that_tabiya_did_not_write_are_not_overwritten() {
    for name in [PDF, TEX, "out/tabiya.sty", "out/tables/a380577.tex"] {
        let folder = Folder::with(&[(name, "mine")]);
        folder
            .tabiya("pdf")
            .fails(1, &[name, "not written by tabiya"]);
        folder.tabiya("clean").quiet();
        assert_eq!(
            (folder.files("out"), folder.read(name)),
            (vec![name.to_owned()], "mine".into())
        );
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn clean_removes_only_what_was_generated() {
    let own = [
        "out/build/notes.txt",
        "out/figures/mine.tex",
        "out/notes.tex",
    ];
    let folder = Folder::with(&[("tabiya.toml", SMALL)]);
    folder.tabiya("generate").quiet();
    own.iter().for_each(|name| folder.write(name, "mine"));
    folder.tabiya("pdf").quiet();
    folder
        .tabiya("table derivation -o out/tables/steps.tex")
        .quiet();
    folder.tabiya("clean").quiet();
    let mark = "out/build/tabiya.lock";
    assert_eq!(
        folder.files("out"),
        [own[0], mark, own[1], own[2], "out/tables/steps.tex"]
    );
    folder.tabiya("generate").quiet();
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn watching_survives_errors_and_sees_a_save_by_renaming() {
    let folder = Folder::with(&[("tabiya.toml", SMALL)]);
    let messages = std::fs::File::create(folder.path("messages")).unwrap();
    let watcher = folder
        .tabiya_command("pdf --watch")
        .stdout(Stdio::null())
        .stderr(messages)
        .spawn()
        .unwrap();
    let builds =
        |count| eventually(|| folder.read("messages").matches("watching").count() == count);
    builds(1);
    folder.write(SECTION, "<@ oops @>");
    builds(2);
    folder.write("saved", "Saved by renaming.");
    std::fs::rename(folder.path("saved"), folder.path(SECTION)).unwrap();
    builds(3);
    assert_contains(&folder.text(PDF), &["Saved by renaming."]);
    folder.write(SECTION, r"\input{./parts/mine}");
    builds(4);
    for (count, text) in [(5, "Made later."), (6, "Saved again.")] {
        folder.write("parts/mine.tex", text);
        builds(count);
        assert_contains(&folder.text(PDF), &[text]);
    }
    interrupt(&folder, watcher).ok();
    assert_contains(&folder.read("messages"), &["`oops` is not defined"]);
}
