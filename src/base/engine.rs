//! The programs that can set a document.

use super::names::named_enum;

named_enum!(Engine, "engine" { Pdflatex = "pdflatex", Lualatex = "lualatex", Xelatex = "xelatex" });
