//! Whom several tables credit.

pub(super) const NUMBERING: &str = "computed by tabiya; the SP numbering is Reinhard Scharnagl's";

/// How the OEIS asks to be cited.
pub(super) fn oeis_entry(number: &str) -> String {
    format!(
        "OEIS Foundation Inc., The On-Line Encyclopedia of Integer Sequences, https://oeis.org/{number}"
    )
}
