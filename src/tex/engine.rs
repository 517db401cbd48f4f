//! The programs that can set a document.

use crate::base::names::named_enum;

named_enum!(Engine, "engine" { Pdflatex = "pdflatex", Lualatex = "lualatex", Xelatex = "xelatex" });
