//! The setting `font`.

use std::path::Path;
use std::str::FromStr;

use crate::base::error::{Error, Result};

/// A name with one of these endings means a file, even if TeX cannot use that kind.
const ENDINGS: [&str; 9] = [
    "otf", "ttf", "ttc", "woff", "woff2", "pfb", "dfont", "eot", "zip",
];
/// No family has any of these in its name, and each means something to TeX or to its font loader.
const RESERVED: &str = r#"{}%#$^~:;,=[]()<>|""#;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Font {
    /// An installed one.
    Family(String),
    File(String),
}

impl Font {
    pub fn as_str(&self) -> &str {
        let (Self::Family(name) | Self::File(name)) = self;
        name
    }
}

impl FromStr for Font {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let ending = Path::new(typed).extension().unwrap_or_default();
        if typed.contains(['/', '\\']) || ENDINGS.iter().any(|it| ending.eq_ignore_ascii_case(it)) {
            return Ok(Self::File(typed.into()));
        }
        match typed
            .chars()
            .find(|&c| RESERVED.contains(c) || c.is_control())
        {
            Some(c) => Err(
                Error::new(format!("the name of a font family cannot hold `{c}`"))
                    .hint("give one family, like \"Lato\", or a file, like \"Lato-Regular.ttf\""),
            ),
            None => Ok(Self::Family(typed.into())),
        }
    }
}
