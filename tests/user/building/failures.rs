//! When TeX or its helpers fail, the message gives the real cause.

use crate::support::*;

/// `tabiya pdf` on a TeX whose index of files leaves out `hidden`.
fn without(folder: &Folder, hidden: &str) -> Run {
    let installed = folder.tool("kpsewhich", &["-var-value=TEXMFDIST"]);
    let (installed, tree) = (
        std::path::Path::new(installed.trim()),
        tempfile::tempdir().unwrap(),
    );
    for name in ["tex", "fonts", "web2c"] {
        symlink(installed.join(name), tree.path().join(name)).unwrap();
    }
    let index = std::fs::read_to_string(installed.join("ls-R")).unwrap();
    std::fs::write(
        tree.path().join("ls-R"),
        index.replace(&format!("\n{hidden}\n"), "\n"),
    )
    .unwrap();
    Run::of(folder.tabiya_command("pdf").env("TEXMFDIST", tree.path()))
}

#[test]
fn a_missing_requirement_gets_its_install_command() {
    let folder = Folder::with(&[("tabiya.toml", SMALL)]);
    without(&folder, "lsbc3enc.def").fails(
        1,
        &["apt-get install texlive-games`", "tlmgr install chessfss`"],
    );
    folder.write("tabiya.toml", format!("{SMALL}engine = 'xelatex'"));
    without(&folder, "pstricks.sty").fails(1, &["apt-get install texlive-pstricks`"]);
}

#[test]
fn a_missing_font_family_is_a_warning() {
    let body =
        r"\chessboard[boardfontfamily=merida, printarea=a1-a1] \fontfamily{nosuch}\selectfont A";
    let run = article(r"\usepackage{chessboard}", body).tabiya("pdf");
    assert_contains(
        &run.stderr,
        &["warning: the font `merida`", "enpassant", "ot1nosuch.fd"],
    );
    run.ok();
}

#[test]
fn the_hint_for_a_missing_character_works_in_a_sans_serif_theme() {
    let settings = format!("{SMALL}theme = 'modern'\nengine = 'xelatex'\ntitle = 'Шахматы'\n");
    let folder = Folder::with(&[("tabiya.toml", &settings)]);
    folder.tabiya("pdf").fails(1, &["font = \"NAME\""]);
    folder.tabiya("pdf --set 'font=DejaVu Sans'").ok();
    assert_contains(&folder.stream(PDF), &["Шахматы"]);
}

#[test]
fn a_fault_in_a_file_of_the_user_is_found_there() {
    let folder = article(r"\usepackage{graphicx}", r"\input{./my parts/one}");
    folder
        .tabiya("pdf")
        .fails(1, &["check the path ./my parts/one.tex"]);
    folder.write("my parts/one.tex", "Fine.\n\\oops\n");
    folder.tabiya("pdf").fails(1, &["--> my parts/one.tex:2:1"]);
    folder.write("my parts/one.tex", r"\includegraphics{cut.png}");
    let picture = std::fs::read(repository("docs/images/paper.png")).unwrap();
    folder.write("cut.png", &picture[..30]);
    folder
        .tabiya("pdf")
        .fails(1, &["cut.png seems to be damaged"]);
    folder.write("cut.png", &picture[..3000]);
    folder
        .tabiya("pdf --set engine=xelatex")
        .fails(1, &["libpng error", "seems to be damaged"]);
}

#[test]
fn a_program_that_fails_is_not_called_missing() {
    let folder = article("", r"\bibliography{mine}");
    let path = format!("bin:{}", std::env::var("PATH").unwrap());
    let fails = |expected| {
        let run = Run::of(folder.tabiya_command("pdf").env("PATH", &path));
        assert!(!run.stderr.contains("apt-get"), "{}", run.stderr);
        run.fails(1, &[expected]);
    };
    folder.write_script("bin/latexmk", "exec env no-such-perl");
    fails("latexmk needs Perl");
    folder.write("bin/latexmk", "#!/no/such/perl\n");
    fails("latexmk needs Perl");
    let as_miktex =
        |reason| format!("echo '{reason}'; echo 'pdflatex: major issue: update'; exit 1");
    let no_perl = as_miktex("MiKTeX could not find the script engine perl.\nSee the log.");
    folder.write_script("bin/latexmk", &no_perl);
    fails("latexmk needs Perl");
    folder.write_script(
        "bin/pdflatex",
        &as_miktex("fwrite: No space left on device"),
    );
    fails("pdflatex failed: fwrite: No space left on device");
    folder.write_script("bin/pdflatex", "kill -KILL $$");
    fails("SIGKILL");
}

#[test]
fn a_file_that_powershell_wrote_is_named_with_the_remedy() {
    let folder = article("", r"\input{terms}");
    let utf_16 = "\u{feff}Terms".encode_utf16().flat_map(u16::to_le_bytes);
    folder.write("terms.tex", Vec::from_iter(utf_16));
    let expected = ["terms.tex:1", "UTF-16", "-o FILE"];
    folder.tabiya("pdf").fails(1, &expected);
}
