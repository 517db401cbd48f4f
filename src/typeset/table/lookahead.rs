//! Keeping a rule or the end of a row from taking the next cell's text for its own argument.

/// `\\` takes these characters for the start of its own arguments.
pub(super) const AFTER_ROW: [char; 2] = ['[', '*'];
/// In a longtable, the rules of booktabs also look for a parenthesis.
const AFTER_RULE: [char; 3] = ['[', '*', '('];

pub(super) fn guard(latex: &mut String, looked_for: &[char]) {
    if latex.trim_start().starts_with(looked_for) {
        latex.insert_str(0, "{}");
    }
}

/// For a row that may follow a rule.
pub(super) fn guard_row(row: &mut [String]) {
    if let Some(first) = row.first_mut() {
        guard(first, &AFTER_RULE);
    }
}
