//! The files of the settings `logo` and `font`.
//!
//! They are copied into the output folder under plain names. So TeX never sees a path that it could
//! misread, and the folder holds all that its source needs.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::Project;
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::paths::Shown;
use crate::settings::{Config, Font, Key};

/// The largest fonts for Chinese have half of this.
const LARGEST_FILE: u64 = 64 * files::MEGABYTE;

/// A kind of file that TeX can use.
struct Kind {
    /// How the file of each format begins, and the ending by which TeX knows that format.
    formats: &'static [(&'static [u8], &'static str)],
    name: &'static str,
    remedy: &'static str,
}

const PICTURE: Kind = Kind {
    formats: &[
        (b"%PDF", "pdf"),
        (b"\x89PNG", "png"),
        (b"\xff\xd8\xff", "jpg"),
    ],
    name: "a PDF, PNG or JPEG",
    remedy: "export it as one of those; a PDF stays sharp at any size",
};
const FONT: Kind = Kind {
    formats: &[
        (b"OTTO", "otf"),
        (b"\0\x01\0\0", "ttf"),
        (b"true", "ttf"),
        (b"ttcf", "ttc"),
    ],
    name: "an OpenType or TrueType font",
    remedy: "name the font's .otf or .ttf file",
};

/// What the name of a font's file has for each face, in lower case.
const REGULAR: [&str; 5] = ["regular", "roman", "book", "reg", "r"];
const BOLD: [&str; 3] = ["bold", "bd", "b"];
const ITALIC: [&str; 5] = ["italic", "oblique", "it", "i", "ri"];
const BOLD_ITALIC: [&str; 6] = ["bolditalic", "boldoblique", "boldit", "bi", "z", "rbi"];

/// A font as fontspec is to be told of it. An installed family needs only its name.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Faces {
    name: String,
    bold: Option<String>,
    italic: Option<String>,
    bold_italic: Option<String>,
}

#[derive(Debug, Default)]
pub(crate) struct Branding {
    /// Its name in the output folder.
    pub logo: Option<String>,
    pub font: Option<Faces>,
    /// What has to be in the output folder, by name.
    pub files: Vec<(String, Vec<u8>)>,
}

impl Branding {
    pub fn of(project: &Project) -> Result<Self> {
        let (config, mut branding) = (project.config(), Self::default());
        let blame = |key| {
            move |error: Error| {
                project
                    .settings
                    .blame(key, error.context(format!("`{key}`")))
            }
        };
        if let Some(path) = &config.logo {
            let logo = branding.add(project, path, &PICTURE);
            branding.logo = Some(logo.map_err(blame(Key::Logo))?);
        }
        if let Some(font) = &config.font {
            let faces = branding.add_faces(project, font);
            branding.font = Some(faces.map_err(blame(Key::Font))?);
        }
        Ok(branding)
    }

    fn add_faces(&mut self, project: &Project, font: &Font) -> Result<Faces> {
        let Font::File(path) = font else {
            return Ok(Faces {
                name: font.as_str().into(),
                ..Faces::default()
            });
        };
        let regular = Path::new(path);
        let name = self.add(project, regular, &FONT)?;
        let neighbours = neighbours(regular);
        let mut face = |words| {
            let file = neighbours.iter().find(|it| is_face_of(regular, it, words));
            file.map(|file| self.add(project, file, &FONT)).transpose()
        };
        Ok(Faces {
            name,
            bold: face(&BOLD)?,
            italic: face(&ITALIC)?,
            bold_italic: face(&BOLD_ITALIC)?,
        })
    }

    /// Returns the file's name in the output folder.
    fn add(&mut self, project: &Project, path: &Path, kind: &Kind) -> Result<String> {
        project.files_read().insert(path.to_owned());
        let contents = files::read_within(path, LARGEST_FILE)?;
        let mut formats = kind.formats.iter();
        let Some((_, ending)) = formats.find(|(start, _)| contents.starts_with(start)) else {
            let message = format!("{} is not {}", path.shown(), kind.name);
            return Err(Error::new(message).hint(kind.remedy));
        };
        let name = format!("tabiya-{}.{ending}", plain_stem(path));
        self.files.push((name.clone(), contents));
        Ok(name)
    }
}

/// The letters and digits of a file's name, without its ending.
fn plain_stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let plain = any_ascii::any_ascii(&stem).to_lowercase();
    plain.matches(char::is_alphanumeric).take(100).collect()
}

/// The files in the same folder that have the same ending.
fn neighbours(path: &Path) -> BTreeSet<PathBuf> {
    let folder = Path::new(".").join(path).with_file_name("");
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let files = entries.map(|entry| entry.path());
    files.filter(|file| ends_alike(file, path)).collect()
}

fn ends_alike(one: &Path, other: &Path) -> bool {
    let [one, other] = [one, other].map(|it| it.extension().unwrap_or_default());
    one.eq_ignore_ascii_case(other)
}

/// Whether a `file` that the project has read is the logo or a face of the font, and so holds no text.
pub(super) fn is_logo_or_font(config: &Config, file: &Path) -> bool {
    let is_face = matches!(&config.font, Some(Font::File(font)) if ends_alike(file, font.as_ref()));
    is_face || config.logo.as_deref() == Some(file)
}

/// Whether `file` is named like `regular`, but with one of the `words` for its face.
fn is_face_of(regular: &Path, file: &Path, words: &[&str]) -> bool {
    let without = |stem: &str, word: &str| match word.len() {
        // A word of up to three letters counts only at the end.
        ..=3 => stem.strip_suffix(word).map(String::from),
        _ => stem.rsplit_once(word).map(|(a, b)| format!("{a}{b}")),
    };
    let (regular, file) = (plain_stem(regular), plain_stem(file));
    let is_family = |family: String| {
        family == regular
            || REGULAR
                .iter()
                .any(|it| without(&regular, it).as_ref() == Some(&family))
    };
    words
        .iter()
        .filter_map(|word| without(&file, word))
        .any(is_family)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn faces_are_found_as_foundries_name_them() {
        for files in [
            "Lato-Regular Lato-Bold Lato-Italic Lato-BoldItalic",
            "DejaVuSans DejaVuSans-Bold DejaVuSans-Oblique DejaVuSans-BoldOblique",
            "MinionPro-Regular MinionPro-Bold MinionPro-It MinionPro-BoldIt",
            "arial arialbd ariali arialbi",
            "calibri calibrib calibrii calibriz",
            "Bookman_Book Bookman_Bold Bookman_Italic Bookman_Bold_Italic",
        ] {
            let others = ["Lato-SemiBold", "Lato-LightItalic", "DejaVuSansMono-Bold"];
            let files = Vec::from_iter(files.split(' ').chain(others).map(Path::new));
            for (nth, words) in (1..).zip([&BOLD[..], &ITALIC, &BOLD_ITALIC]) {
                let found = files.iter().filter(|it| is_face_of(files[0], it, words));
                assert_eq!(Vec::from_iter(found), [&files[nth]]);
            }
        }
    }
}
