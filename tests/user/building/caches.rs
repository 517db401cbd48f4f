//! A build skips what it can, but its result is always that of plain TeX.

use crate::support::*;

const FORMAT: &str = "out/build/fischer-random-chess.head.fmt";
const HEAD: &str = "out/build/fischer-random-chess.head.tex";

#[track_caller]
fn built(folder: &Folder) -> String {
    folder.tabiya("pdf").quiet();
    folder.stream(NOTE)
}

#[test]
fn the_format_changes_no_pixel_and_outlasts_edits_and_damage() {
    let folder = Folder::with(&[("tabiya.toml", SMALL)]);
    let dumped = || folder.path(FORMAT).metadata().unwrap().modified().unwrap();
    folder.tabiya("pdf").quiet();
    assert_contains(
        &folder.read(HEAD),
        &["{tabiya}", "{hyperref}", "TabiyaVersion"],
    );

    // A format would forget this entry of the PDF's metadata.
    let first = dumped();
    folder.write(
        "tabiya.toml",
        format!(r"{SMALL}preamble = '\pdfinfo{{/Mine (kept)}}'"),
    );
    folder.tabiya("pdf").quiet();
    assert_eq!(dumped(), first);
    let aux = folder.read("out/build/fischer-random-chess.aux");
    folder.write("fischer-random-chess.aux", aux);
    let mut plain = folder.command("pdflatex");
    plain
        .arg(TEX)
        .env("TEXINPUTS", "out:")
        .env("FORCE_SOURCE_DATE", "1");
    Run::of(&mut plain).ok();
    let [cached, plain] = [PDF, "fischer-random-chess.pdf"].map(|pdf| {
        let facts = folder.tool("pdfinfo", &["-custom", pdf]) + &folder.tool("pdffonts", &[pdf]);
        let facts = facts.lines().filter(|line| !line.starts_with("File size"));
        (
            facts.collect::<String>(),
            folder.text(pdf),
            folder.pixels(pdf, 100),
        )
    });
    assert_contains(&cached.0, &["kept", "TabiyaVersion"]);
    assert!(cached == plain);
    std::fs::remove_dir_all(folder.path(&format!("{PDF}-pages"))).unwrap();

    // Damage that leaves the time and the size as they were shows only when TeX loads the format.
    let size = folder.bytes(FORMAT).len();
    folder.write(FORMAT, vec![0; size]);
    let format = std::fs::File::options()
        .write(true)
        .open(folder.path(FORMAT));
    format.unwrap().set_modified(first).unwrap();
    folder.write("templates/sections/constraints.tex.tera", "Edited.");
    folder.tabiya("pdf").quiet();
    assert_contains(&folder.stream(PDF), &["Edited."]);

    std::fs::remove_file(folder.path("fischer-random-chess.aux")).unwrap();
    folder.tabiya("clean").quiet();
    assert_eq!(folder.files("out"), [""; 0]);
}

#[test]
fn the_format_has_the_booklets_stencils_and_not_its_title() {
    let folder = Folder::with(&[(
        "templates/sections/colophon.tex.tera",
        r"Stencils: \the\UseName{g__tabiya_stencil_int}.",
    )]);
    let settings = "--set positions=0 --set sections=cover,introduction,derivation,catalogue,statistics,colophon";
    folder.tabiya(&format!("pdf {settings}")).quiet();
    let first = folder.path(FORMAT).metadata().unwrap().modified().unwrap();
    folder
        .tabiya(&format!("pdf {settings} --set title=New"))
        .quiet();
    assert_eq!(
        folder.path(FORMAT).metadata().unwrap().modified().unwrap(),
        first
    );
    assert_contains(&folder.tool("pdfinfo", &[PDF]), &[" New\n"]);
    // Had a section needed another stencil than those of the format, there would be more.
    let drawn = folder.read(HEAD).matches(r"\sbox").count();
    assert_says(&folder.stream(PDF), &[&format!("Stencils: {drawn}.")]);
    assert_eq!(drawn, 5);
}

#[test]
fn the_format_ends_before_any_text_of_the_users() {
    let mine = r"\pdfinfo{/Mine (kept)}";
    let booklet = |block: &str, text: &str| {
        let extends = "<% extends 'builtin/fischer-random-chess.tex.tera' %>";
        (
            "fischer-random-chess.tex.tera",
            format!("{extends}<% block {block} %>{text}\n<% endblock %>"),
        )
    };
    let [before, after] = [
        format!("{mine}<@ super() @>"),
        format!("<@ super() @>{mine}"),
    ];
    let edited = |name| (name, project_file(&format!("templates/{name}")) + mine);
    for ((name, template), last_cached) in [
        (booklet("packages", &before), None),
        (edited("tabiya.sty.tera"), None),
        (booklet("packages", &after), Some("{microtype}")),
        (edited("themes/classic.tex.tera"), Some("{microtype}")),
        (booklet("preamble", mine), Some("{bookmark}")),
    ] {
        let folder = Folder::with(&[
            ("tabiya.toml", SMALL),
            (&format!("templates/{name}"), &template),
        ]);
        folder.tabiya("pdf").quiet();
        assert_contains(&folder.tool("pdfinfo", &["-custom", PDF]), &["kept"]);
        let head = folder.read(HEAD);
        let last = head.lines().rfind(|line| line.starts_with(r"\usepackage"));
        assert_eq!(
            last.and_then(|line| Some(&line[line.rfind('{')?..])),
            last_cached,
            "{template}"
        );
    }
}

#[test]
fn one_pass_sets_sheets_and_cards_as_a_second_would() {
    for document in ["sheets", "cards"] {
        let folder = Folder::with(&[("tabiya.toml", "seed = 'x'\nrounds = 2")]);
        let build = |event: &str| {
            let command = format!("pdf --set document={document} --set event={event}");
            folder.tabiya(&command).quiet();
            let console = folder.read(&format!("out/build/{document}.console"));
            assert_eq!(console.matches("This is pdfTeX").count(), 1);
            let pdf = format!("out/{document}.pdf");
            let outline = folder.tool("pdftohtml", &["-stdout", "-xml", "-i", &pdf]);
            assert_contains(&outline, &["<item page=\"2\">Round 2</item>"]);
            (outline, folder.pixels(&pdf, 40))
        };
        let [cold, other, warm] = ["Open", "Cup", "Open"].map(build);
        assert!(cold == warm && cold != other, "{document}");
    }
}

#[test]
fn every_file_that_tex_read_or_missed_is_followed() {
    let folder = article(
        r"\usepackage{xspace}",
        r"\input{./parts/one} \InputIfFileExists{two}{}{}",
    );
    folder.write("parts/one.tex", "Alpha");
    assert_eq!(built(&folder), "Alpha 1");
    folder.write("parts/one.tex", "Omega");
    assert_eq!(built(&folder), "Omega 1");
    folder.write("two.tex", "Beta");
    assert_eq!(built(&folder), "Omega Beta 1");
    folder.write("xspace.sty", r"\AtBeginDocument{Own }");
    assert_eq!(built(&folder), "Own Omega Beta 1");
    std::fs::remove_file(folder.path(NOTE)).unwrap();
    assert_eq!(built(&folder), "Own Omega Beta 1");
}

#[test]
fn sources_serve_again_only_if_nothing_has_changed() {
    let folder = article("", "<@ config.title @> <@ tabiya.date @>");
    let with = |arguments, epoch| {
        Run::of(
            folder
                .tabiya_command(arguments)
                .env("SOURCE_DATE_EPOCH", epoch),
        )
        .ok();
        folder.stream(NOTE)
    };
    assert_eq!(with("pdf --set title=A", "0"), "A 1 January 1970 1");
    assert_eq!(with("pdf --set title=B", "0"), "B 1 January 1970 1");
    assert_eq!(with("pdf --set title=B", "86400"), "B 2 January 1970 1");
    folder.write("out/note.tex", document("{article}", "", "Edited"));
    assert_eq!(with("pdf --set title=B", "86400"), "B 2 January 1970 1");

    let body = "<% for row in rows(name='positions', join='my' ~ '.csv', columns=['note'], where=['sp=0']) %><@ row.note @><% endfor %>";
    let folder = article("", body);
    for note in ["Old", "New"] {
        folder.write("my.csv", format!("sp,note\n0,{note}\n"));
        assert_eq!(built(&folder), format!("{note} 1"));
    }
}

#[test]
fn a_build_writes_the_same_files_as_generate_after_any_edit() {
    let folder = Folder::with(&[("tabiya.toml", SMALL)]);
    // The sources are written before TeX is found wanting.
    folder.write_script("bin/pdflatex", "exit 1");
    for (template, text) in [
        ("sections/constraints", "First"),
        ("sections/constraints", "Second"),
        ("figures/undefended", "Mine"),
    ] {
        folder.write(&format!("templates/{template}.tex.tera"), text);
        Run::of(folder.tabiya_command("pdf").env("PATH", "bin")).fails(1, &["pdflatex failed"]);
        folder.tabiya("generate --out fresh").quiet();
        assert_eq!(
            folder.read("out/.tabiya-manifest"),
            folder.read("fresh/.tabiya-manifest")
        );
        assert_contains(
            &folder.read("out/.tabiya-manifest"),
            &["tables/a380577.tex"],
        );
    }
}

#[test]
fn a_file_that_is_saved_during_a_build_is_read_again() {
    let folder = article("", r"\input{mine}");
    folder.write("mine.tex", "Before");
    let real = folder.tool("sh", &["-c", "command -v pdflatex"]);
    let saving = format!(
        "{} \"$@\"\n[ -e saved ] || echo After | tee saved >mine.tex",
        real.trim()
    );
    folder.write_script("bin/pdflatex", &saving);
    let path = format!("bin:{}", std::env::var("PATH").unwrap());
    for expected in ["Before 1", "After 1"] {
        Run::of(folder.tabiya_command("pdf").env("PATH", &path)).quiet();
        assert_eq!(folder.stream(NOTE), expected);
    }
}

#[test]
fn paths_start_from_the_current_folder_or_else_from_the_sources() {
    let preamble = r"\usepackage{graphicx}\graphicspath{{./img/}}";
    let folder = article(preamble, r"\includegraphics[width=9cm]{logo}");
    folder.compile("pdflatex", "logo", &document("{article}", "", "Logo"));
    folder.write("img/logo.pdf", folder.bytes("logo.pdf"));
    std::fs::remove_file(folder.path("logo.pdf")).unwrap();
    folder.tabiya("pdf --out 'my out/é'").quiet();
    assert_contains(&folder.stream("my out/é/note.pdf"), &["Logo"]);

    let folder = article("", r"\input{../one} \input{two}");
    folder.write("one.tex", "One");
    folder.write("two.tex", "Two");
    for out in ["out", "50% $off, {1}"] {
        folder.tabiya(&format!("pdf --out '{out}'")).quiet();
        assert_eq!(folder.stream(&format!("{out}/note.pdf")), "One Two 1");
    }
}

#[test]
fn a_font_file_is_found_from_the_current_folder_and_followed() {
    let folder = article(
        r"\usepackage{fontspec}\setmainfont{Own.otf}[Path=fonts/]",
        "Text",
    );
    for (file, name) in [
        ("texgyreheros-regular.otf", "Heros"),
        ("texgyrepagella-regular.otf", "Pagella"),
    ] {
        let font = folder.tool("kpsewhich", &[file]);
        folder.write("fonts/Own.otf", std::fs::read(font.trim()).unwrap());
        folder.tabiya("pdf --set engine=xelatex").quiet();
        assert_contains(&folder.tool("pdffonts", &[NOTE]), &[name]);
    }
}

#[test]
fn a_bibliography_an_index_and_included_parts_are_made() {
    let body = r"\cite{key}\index{gambit}\bibliographystyle{plain}\bibliography{mine}\printindex\include{parts/one}";
    let folder = article(r"\usepackage{makeidx}\makeindex", body);
    folder.write("parts/one.tex", "Included");
    for title in ["First", "Second"] {
        folder.write(
            "mine.bib",
            format!("@misc{{key, key = {{k}}, title = {{{title}}}}}"),
        );
        assert_contains(
            &built(&folder),
            &[&format!("[1] {title}."), "gambit, 1", "Included"],
        );
    }
    folder.tabiya("clean").quiet();
    assert_eq!(folder.files("out"), [""; 0]);
}

#[test]
fn a_document_that_never_settles_is_refused() {
    let body = r"\providecommand\runs{0}\runs\makeatletter
        \immediate\write\@auxout{\gdef\string\runs{\the\numexpr\runs+1}}";
    article("", body)
        .tabiya("pdf")
        .fails(1, &["still changes after 5 passes"]);
}
