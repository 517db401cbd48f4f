//! Errors lead to the line that the user edited.

use crate::support::*;

const SECTION: &str = "templates/sections/constraints.tex.tera";

fn with_section(source: &str) -> Folder {
    Folder::with(&[("tabiya.toml", SMALL), (SECTION, source)])
}

#[test]
fn tera_errors_give_file_line_caret_and_remedy() {
    for (line, column, expected) in [
        ("<@ postions @>", 4, "did you mean `positions`?"),
        ("<@ config.titel @>", 11, "did you mean `title`?"),
        (
            "<% if config.papre == 'a4' %><% endif %>",
            14,
            "did you mean `paper`?",
        ),
        (
            "<% for p in positions %><% if p.hilight %><% endif %><% endfor %>",
            33,
            "did you mean `highlight`?",
        ),
        (
            "<@ 'a' if config.papre else 'b' @>",
            18,
            "did you mean `paper`?",
        ),
        (
            "<% if postions %><% endif %>",
            7,
            "did you mean `positions`?",
        ),
        (
            "<@ assert(that=derivation.total == 961, claim='there are 961') @>",
            4,
            "claim is false: there are 961",
        ),
        (
            "<@ assert(that=961, claim='x') @>",
            4,
            "check the argument `that`",
        ),
        (
            "<% for n in [1] %><@ n | thousand @><% endfor %>",
            26,
            "did you mean `thousands`?",
        ),
        (
            "<% component a() %><@ <a /> @><% endcomponent %><@ <a /> @>",
            20,
            "more than 20 deep",
        ),
        ("<@\u{a0}1 @>", 3, "ordinary spaces"),
        ("<@ “a” @>", 4, "straight quotes"),
        ("<@ vars.club @>", 9, "under [vars]"),
        (
            "<% if positions[0].hilight %><% endif %>",
            20,
            "did you mean `highlight`?",
        ),
        (
            "<@ render(template='nope.tex.tera') @>",
            4,
            "by its path within",
        ),
        ("<@ 1 | thousand @>", 8, "did you mean `thousands`?"),
        ("<@ tabel(name='x') @>", 4, "did you mean `table`?"),
        ("<@ table(name='a38057') @>", 4, "did you mean `a380577`?"),
        (
            "<@ table(name='a380577', colums='n') @>",
            4,
            "did you mean `columns`?",
        ),
        ("<@ position(of='RBNBKQNR') @>", 4, "opposite colours"),
        (
            "<% include 'layout/papers.tex.tera' %>",
            12,
            "did you mean `layout/paper.tex.tera`?",
        ),
        (
            "<% include 'sections/constraints.tex.tera' %>",
            1,
            "recursive `include`",
        ),
        (
            "<@ render(template='sections/constraints.tex.tera') @>",
            4,
            "renders itself",
        ),
        ("<@ 1 + @>", 8, "<% raw %>"),
    ] {
        let place = format!(
            "{SECTION}:3:{column}\n3 | {line}\n  | {}^",
            " ".repeat(column - 1)
        );
        with_section(&format!("Fine.\n  <% set x = 1 %>\n{line}\n"))
            .tabiya("generate")
            .fails(1, &[&place, expected]);
    }
}

#[test]
fn names_that_may_be_missing_are_false_and_a_true_claim_leaves_no_trace() {
    let source =
        "<% for r in vars.rounds %>[<% if r.arbiter or vars.draft or wide %>set<% endif %>]
<% endfor %>
  <@ assert(that=derivation.total == 960, claim='there are 960') @>
<% if config.later is defined %><@ config.later @><% endif %><@ config.other | default(value=1) @>
<% for config in [{'mine': 2}] %><@ config.mine @><% endfor %>";
    let folder = Folder::with(&[
        ("tabiya.toml", "[[vars.rounds]]\nsp = 1"),
        ("templates/position.tex.tera", source),
        (SECTION, "<% if config.papre %><% endif %>"),
    ]);
    assert!(
        folder
            .tabiya("show 0 --format latex")
            .quiet()
            .ends_with("\n[]\n1\n2\n")
    );
    folder.write(
        "templates/position.tex.tera",
        "<% if start.undefnded %><% endif %>",
    );
    folder
        .tabiya("show 0 --format latex")
        .fails(1, &["did you mean `undefended`?"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_template_that_measures_its_own_text_is_not_blamed_wrongly() {
    let source = "<% set s %>ab<% endset %>\n<% if s | length > 2 %>\nFine.\n<% else %>\n\\nosuch\n<% endif %>";
    with_section(source)
        .tabiya("pdf")
        .fails(1, &[&format!("--> {TEX}:"), "| \\nosuch"]);
}

#[test]
fn a_wrong_parent_or_block_is_explained() {
    let parent = "<% extends 'builtin/sections/constraints.tex.tera' %>\n";
    with_section(&format!("{parent}<% block txet %><% endblock %>"))
        .tabiya("generate")
        .fails(1, &[&format!("{SECTION}:2"), "did you mean `text`?"]);
    with_section(&parent.replace(
        "builtin/sections/constraints",
        "builtin/sections/constraint",
    ))
    .tabiya("generate")
    .fails(1, &[&format!("{SECTION}:1"), "constraints.tex.tera`?"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn tex_errors_name_the_template_line() {
    let folder = with_section("");
    for (source, line, expected) in [
        (
            "<% for n in [1, 2] %>\nFine.\n<% endfor %>\n<@ 1 @> \\textbff{x}\n",
            4,
            "check the spelling of \\textbff",
        ),
        (
            "\\newcommand{\\mine}{\\nosuch}\n\nFine.\n\\mine\n",
            1,
            "Undefined control sequence",
        ),
        ("Fine.\n\\textbf{never closed\n\nFine.\n", 2, "never closed"),
        ("Fine.\n\\begin{center}\n\nFine.\n", 2, "ended by"),
        ("Fine.\nA & B\n", 2, "Misplaced alignment tab"),
        ("Fine.\n\\tabiyarank{KRBQRBNN}\n", 2, "between the rooks"),
    ] {
        folder.write(SECTION, source);
        folder
            .tabiya("pdf")
            .fails(1, &[&format!("--> {SECTION}:{line}"), expected]);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn an_error_in_a_theme_is_found_there_though_it_shows_later() {
    let theme = "<% extends 'builtin/themes/classic.tex.tera' %>\n<% block page %>\n\\renewcommand{\\headingfont}{\\bfserie}\n<% endblock %>";
    let folder = Folder::with(&[
        ("tabiya.toml", SMALL),
        ("templates/themes/classic.tex.tera", theme),
    ]);
    folder
        .tabiya("pdf")
        .fails(1, &["--> templates/themes/classic.tex.tera:3"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn tex_errors_name_the_setting() {
    let folder = Folder::new();
    for (setting, expected) in [
        (
            r"preamble = '\usepackage{nosuchpackage}'",
            "apt-file search /nosuchpackage.sty",
        ),
        ("chessboard = 'nosuchkey=1'", "in the setting `chessboard`"),
    ] {
        folder.write("tabiya.toml", format!("{SMALL}{setting}"));
        folder
            .tabiya("pdf")
            .fails(1, &["--> tabiya.toml:2", expected]);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_character_that_the_fonts_lack_is_an_error_on_every_engine() {
    let folder = Folder::with(&[("tabiya.toml", &format!("{SMALL}title = 'Go शतरंज'"))]);
    let own_font = "choose a font that has it";
    for (engine, remedy) in
        ENGINES
            .into_iter()
            .zip(["remove the setting `engine`", own_font, own_font])
    {
        folder
            .tabiya(&format!("pdf --set engine={engine}"))
            .fails(1, &["श", "`title`", "tabiya.toml:2", remedy]);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_missing_program_names_what_to_install() {
    let folder = Folder::new();
    let with_path = |arguments| {
        Run::of(
            folder
                .tabiya_command(arguments)
                .env("PATH", folder.path("bin")),
        )
    };
    with_path("pdf").fails(
        1,
        &[
            "pdflatex is not installed",
            "apt-get install",
            "texlive-games",
        ],
    );
    with_path("pdf --set engine=xelatex").fails(
        1,
        &["xelatex is not installed", "texlive-xetex", "tlmgr install"],
    );
}

#[test]
fn bad_inputs_are_named() {
    let folder = Folder::new();
    folder
        .tabiya("generate --config nowhere.toml")
        .fails(1, &["nowhere.toml"]);
    folder
        .tabiya("generate --templates nowhere")
        .fails(1, &["template folder nowhere"]);
    folder
        .tabiya("generate --set theme=modren")
        .fails(2, &["did you mean `modern`?"]);
    folder
        .tabiya("generate --set paper")
        .fails(2, &["KEY=VALUE"]);
    folder
        .tabiya("generate --set highlight=960")
        .fails(2, &["DGT"]);
    Run::of(
        folder
            .tabiya_command("generate")
            .env("SOURCE_DATE_EPOCH", "today"),
    )
    .fails(1, &["SOURCE_DATE_EPOCH"]);
    folder.write("tabiya.toml", b"\ntitle = 'caf\xe9'");
    folder
        .tabiya("generate")
        .fails(1, &["tabiya.toml is not UTF-8 text (line 2)"]);
    assert_eq!(folder.files("."), ["tabiya.toml"]);
}
