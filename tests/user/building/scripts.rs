//! Letters that pdflatex lacks: a document chooses its engine, and a fragment its spelling.

use crate::support::*;

const NAMES: [&str; 5] = ["Məmmədyarov", "Иванова", "Παπαδόπουλος", "Nguyễn", "丁立人"];

fn games(names: &[&str]) -> Folder {
    let game =
        |name: &&str| format!("[Event \"Open\"]\n[White \"{name}\"]\n\n1. e4 {{{name}}} *\n\n");
    let games: String = names.iter().map(game).collect();
    Folder::with(&[
        ("g.pgn", &games),
        (
            "tabiya.toml",
            "document = 'games'\npgn = 'g.pgn'\ndiagrams = 'none'",
        ),
    ])
}

/// Runs tabiya where only these of TeX's programs are installed.
fn with_only(folder: &Folder, programs: &[&str], arguments: &str) -> Run {
    let path = std::env::var("PATH").unwrap();
    for program in programs {
        folder.write_script(
            &format!("bin/{program}"),
            &format!("PATH='{path}' exec {program} \"$@\""),
        );
    }
    Run::of(folder.tabiya_command(arguments).env("PATH", "bin"))
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_book_prints_every_name_as_it_is_written() {
    let folder = games(&[&NAMES[..], &["A", "B", "C", "D"]].concat());
    let title = "Шахматы 国际象棋九六零锦标赛的所有对局和每一位棋手的名字都印在这本书里";
    folder.tabiya(&format!("pdf --set 'title={title}'")).quiet();
    let text = folder.stream("out/games.pdf").replace(' ', "");
    // In the contents, the heading, the comment and the index.
    assert_eq!(
        NAMES.map(|name| text.matches(name).count()),
        [4; 5],
        "{text}"
    );
    assert_contains(&folder.tool("pdfinfo", &["out/games.pdf"]), &[title]);
    assert_eq!(
        folder.read("out/games.tex").lines().nth(1),
        Some("% !TeX program = lualatex")
    );
    assert_eq!(folder.json("context")["config"]["engine"], "lualatex");
}

#[test]
fn make_is_told_what_the_text_and_the_settings_need() {
    for (name, settings, expected) in [
        ("Dvořák 😀 α", "", ""),
        ("Иванова", "", "lualatex fallback"),
        (
            "Dvořák",
            "--set 'Engine = xelatex' --set language=de",
            "xelatex language",
        ),
        (
            "Dvořák",
            "--set document=booklet --set language=de",
            "language",
        ),
        ("丁立人", "", "lualatex fallback cjk"),
    ] {
        let folder = games(&[name]);
        let mut command = folder.tabiya_command(&format!("pdf --requirements {settings}"));
        assert_eq!(
            squeezed(&Run::of(command.env("OSFONTDIR", "none")).quiet()),
            expected
        );
        assert!(
            !folder
                .files("out")
                .iter()
                .any(|file| file.ends_with(".pdf"))
        );
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_missing_engine_or_font_is_named_with_the_letter_its_place_and_the_command() {
    let folder = games(&["Dvořák", "Иванова"]);
    with_only(&folder, &["pdflatex"], "pdf").fails(
        1,
        &[
            "`И` (U+0418) needs lualatex",
            "g.pgn:7:9",
            "texlive-luatex",
            "fonts-dejavu-core",
        ],
    );
    folder
        .tabiya("pdf --set engine=pdflatex")
        .fails(1, &["И", "g.pgn:7:9", "remove the setting `engine`"]);

    let folder = Folder::with(&[("own.csv", "sp,name\n0,Ding\n1,丁立人\n")]);
    let mut sheet = folder.tabiya_command("table positions --rows sp:1 --join own.csv -o t.pdf");
    Run::of(sheet.env("OSFONTDIR", "none"))
        .fails(1, &["丁", "own.csv:3:3", "fonts-droid-fallback"]);
    games(&["محمد"])
        .tabiya("pdf")
        .fails(1, &["right to left", "g.pgn:2"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_symbol_is_only_a_warning_and_never_a_question_mark() {
    for engine in ["auto", "lualatex"] {
        let folder = article("", "<@ config.title @>");
        let run = folder.tabiya(&format!("pdf --set 'title=A 🦀 ♘ z' --set engine={engine}"));
        assert_contains(&run.stderr, &["warning: symbols that", "`🦀`"]);
        run.ok();
        assert!(!folder.stream(NOTE).contains('?'));
        assert_eq!(
            folder.read("out/note.tex").contains("= pdflatex"),
            engine == "auto"
        );
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_users_own_latex_gets_the_engine_that_it_works_with() {
    let folder = article("", r"<@ config.engine @> \input{mine}");
    folder.write("mine.tex", "Иванова");
    folder.tabiya("pdf --set document=note").quiet();
    assert_contains(&folder.stream(NOTE), &["lualatex Иванова"]);

    let folder = article(r"\usepackage[T1]{fontenc}", "<@ config.title @>\n\\oops");
    folder
        .tabiya("pdf --set title=Иванова")
        .fails(1, &["--> templates/documents/note.tex.tera:5"]);
    folder.write(
        "templates/documents/note.tex.tera",
        document("{article}", "", "<@ config.title @>"),
    );
    folder.tabiya("pdf --set title=Иванова").quiet();
    assert_eq!(folder.stream(NOTE), "Иванова 1");

    let folder = article(r"\DeclareUnicodeCharacter{0259}{e}", "Məmmədyarov");
    folder.tabiya("pdf").quiet();
    assert_eq!(folder.stream(NOTE), "Memmedyarov 1");
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_fragment_is_romanised_only_where_its_host_lacks_the_letters() {
    let folder = Folder::with(&[("own.csv", "n,name\n0,Məmmədyarov\n1,丁立人\n")]);
    let table = "table a380577 --rows 0-1 --join own.csv --columns name";
    folder
        .tabiya(&format!("{table} --caption Иванова -o t.tex"))
        .ok();
    folder
        .tabiya(&format!("{table} --layout rows -o rows.tex"))
        .ok();
    let body = r"\listoftables\begin{tabular}{l}\input{rows}\hline\end{tabular}\input{t}\pageref{end}\label{end}";
    let dejavu = r"\usepackage{fontspec}\setmainfont{DejaVuSans.ttf}";
    let fallback = r#"\usepackage{fontspec}\directlua{luaotfload.add_fallback("cjk", {"[DroidSansFallbackFull.ttf]:"})}
        \setmainfont{DejaVuSans.ttf}[RawFeature={fallback=cjk}]"#;
    for (engine, preamble, expected) in [
        (
            "pdflatex",
            r"\usepackage{hyperref}",
            ["Ivanova", "Memmedyarov", "DingLiRen"],
        ),
        ("xelatex", dejavu, ["Иванова", "Məmmədyarov", "DingLiRen"]),
        ("lualatex", "", ["Ivanova", "Məmmədyarov", "DingLiRen"]),
        ("lualatex", fallback, ["Иванова", "Məmmədyarov", "丁立人"]),
    ] {
        let name = format!("{engine}{}", preamble.len());
        folder.compile(engine, &name, &document("{article}", preamble, body));
        let text = folder.stream(&format!("{name}.pdf"));
        assert_eq!(
            expected.map(|word| text.matches(word).count()),
            [2; 3],
            "{engine}: {text}"
        );
    }
    folder
        .tabiya(&format!("{table} --caption Иванова -o t.pdf"))
        .quiet();
    assert_eq!(folder.stream("t.pdf"), "Иванова Name Məmmədyarov 丁立人");
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn pdflatex_sets_whatever_is_left_to_it() {
    let text: String = ('\u{a1}'..='\u{24f}')
        .chain('\u{1e00}'..='\u{1eff}')
        .chain('\u{2010}'..='\u{215f}')
        .flat_map(|c| [c, ' '])
        .collect();
    let cells = text
        .split(' ')
        .filter(|c| !c.is_empty())
        .zip(1..)
        .map(|(c, lex)| format!("{lex}\t{c}\n"));
    let folder = Folder::with(&[("own.tsv", &format!("n\tx\n{}", String::from_iter(cells)))]);
    folder
        .tabiya("table a278832 --rows 1-1100 --join own.tsv --columns x -o t.tex")
        .ok();
    folder.compile("pdflatex", "host", &document("{article}", "", r"\input{t}"));
}
