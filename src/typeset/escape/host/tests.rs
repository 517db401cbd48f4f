use super::*;

fn printed(host: Host, text: &str) -> String {
    let mut latex = Vec::new();
    host.autoescape()(text, &mut latex).unwrap();
    String::from_utf8(latex).unwrap()
}

#[test]
fn what_tex_would_obey_is_printed() {
    for (text, latex) in [
        ("50% & #1 {$}", r"50\% \& \#1 \{\$\}"),
        (r"\input [a]", r"\textbackslash{}input {[}a{]}"),
        ("1--0,,", r"1-\/-0,\/,"),
        ("* note", "{*} note"),
        ("two\nlines\u{a0}2", "two lines~2"),
        ("e\u{301}\u{200b}", "é"),
    ] {
        assert_eq!(Host::Paper.escape(text), latex);
        assert_eq!(printed(Host::Paper, text), latex);
    }
}

#[test]
fn a_cell_does_not_count_on_the_encoding_t1() {
    assert_eq!(printed(Host::Document, "a_ą"), r"a\_ą");
    let cell = Host::Paper.escape("a_ą");
    assert!(cell.starts_with(r"a\texttt{\symbol{95}}") && cell.contains(r"\fontencoding{T1}"));
}

#[test]
fn only_a_paper_needs_another_spelling() {
    assert_eq!(Host::Document.escape("Ян"), "Ян");
    assert_eq!(Host::Paper.escape("Ян"), r"\tabiyaifhas{Я}{Ян}{Yan}");
    assert_eq!(Host::Paper.escape("♘f3"), r"\tabiyasymbol{♘}{{[knight]}}f3");
}

#[test]
fn a_formula_is_not_romanised_into_another() {
    for (text, latex) in [
        ("2ⁿ", r"2\textsuperscript{n}"),
        ("10⁻³", r"10\textsuperscript{\textminus}³"),
        ("1⅓", r"1\textsuperscript{1}/\textsubscript{3}"),
        ("⌊n⌋", r"\ensuremath{\lfloor}n\ensuremath{\rfloor}"),
    ] {
        assert_eq!(Host::Paper.escape(text), latex);
    }
}

#[test]
fn only_a_word_that_babel_would_change_is_guarded() {
    for (text, latex) in [
        ("at 14:30, e.g.", r"at \tabiyatyped{14:30}, e.g."),
        ("Quoi ? Déjà!", r"Quoi ? Déjà\tabiyatyped{!}"),
        ("?", r"\tabiyatyped{?}"),
        ("a = b ?!", r"a = b \tabiyatyped{?!}"),
        (
            "http://a.org/b%20c 5%",
            r"\tabiyatyped{http://a.org/b}\symbol{37}20c 5\%",
        ),
        ("a\u{a0}no\u{a0}:", r"a\nobreakspace{}no~:"),
    ] {
        assert_eq!(Host::Paper.escape(text), latex);
    }
    assert_eq!(Host::Document.escape("14:30"), "14:30");
    assert_eq!(printed(Host::Paper, "tab:armies"), "tab:armies");
}

#[test]
fn a_lone_greek_letter_is_a_symbol() {
    assert_eq!(
        Host::Paper.escape("α ≤ 1"),
        r"\ensuremath{\alpha} \ensuremath{\le} 1"
    );
    assert_eq!(Host::Document.escape("α και"), "α και");
}

#[test]
fn only_a_long_run_of_chinese_gets_places_to_break() {
    let breaks = |length| {
        Host::Document
            .escape(&"棋".repeat(length))
            .matches(r"\hspace")
            .count()
    };
    assert_eq!([6, 7, 11].map(breaks), [0, 1, 3]);
}
