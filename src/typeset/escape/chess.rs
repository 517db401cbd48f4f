//! Figurines and the Informator's signs. `tabiya.sty` has their fonts, but a host need not load it.

/// In the order of Unicode, which has White's and then Black's.
const MEN: [&str; 6] = ["king", "queen", "rook", "bishop", "knight", "pawn"];

/// The signs that plain LaTeX can draw as a formula. `±`, `∞` and the like need no chess font at all.
const SHAPES: [(&str, &str); 23] = [
    ("⩲", r"\stackrel{+}{=}"),
    ("⩱", r"\stackrel{=}{+}"),
    ("⯹", r"\stackrel{=}{\infty}"),
    ("□", r"{\sqcap}\llap{$\sqcup$}"),
    ("⨀⊙", r"\odot"),
    ("⨁⊕", r"\oplus"),
    ("○", r"\bigcirc"),
    ("⇆⇄", r"\stackrel{\textstyle\leftarrow}{\rightarrow}"),
    ("△", r"\triangle"),
    ("∇▽", r"\nabla"),
    ("⌓", r"\underline{\frown}"),
    ("⇔⟺", r"\Leftrightarrow"),
    ("⇗", r"\nearrow"),
    ("⟫≫", r"\gg"),
    ("⟪≪", r"\ll"),
    ("✕", r"\times"),
    ("⊥", r"\bot"),
    ("⯺", r"{\circ}{\circ}"),
    ("⯻", r"{\circ}{\cdot}{\cdot}{\circ}"),
    ("⯼", r"\stackrel{\textstyle\circ}{\circ}"),
    ("⯽", r"\stackrel{\uparrow}{\circ}"),
    ("∟", r"\lfloor"),
    ("⯾", r"\rfloor"),
];
const NAMES: [(&str, &str); 5] = [
    ("⟳↻", "development"),
    ("⊞", "centre"),
    ("⮺", "bishop pair"),
    ("⮻", "opposite bishops"),
    ("⮼", "like bishops"),
];

/// The LaTeX for `c` where there is no chess font, or `None` if it is no chess sign.
///
/// A man is named, since his letter is another man's in another language: R is the king in French.
pub(super) fn stand_in(c: char) -> Option<String> {
    let named = |name: &str| format!("{{[{name}]}}");
    if ('♔'..='♟').contains(&c) {
        let place = c as usize - '♔' as usize;
        let side = if place < MEN.len() { "" } else { "black " };
        return Some(named(&format!("{side}{}", MEN[place % MEN.len()])));
    }
    let find = |signs: &[(&str, &'static str)]| Some(signs.iter().find(|it| it.0.contains(c))?.1);
    let shape = find(&SHAPES).map(|shape| format!(r"\ensuremath{{{shape}}}"));
    shape.or_else(|| find(&NAMES).map(named))
}

pub(crate) fn has_chess_signs(text: &str) -> bool {
    text.contains(|c: char| !c.is_ascii() && stand_in(c).is_some())
}
