//! Lists the files under `templates/` and `data/`, so that the program embeds them all. It builds
//! without any of the records, since it takes the program to find them.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use walkdir::WalkDir;

fn main() -> Result<(), Box<dyn Error>> {
    list("templates", &[".tera", ".toml"])?;
    list("data", &[".txt"])
}

fn list(folder: &str, endings: &[&str]) -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={folder}");
    let mut list = String::from("&[\n");
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.path().to_string_lossy().replace('\\', "/");
        let is_backup = path.contains("/.") || path.contains("/#");
        if !is_backup && endings.iter().any(|ending| path.ends_with(ending)) {
            let name = &path[folder.len() + 1..];
            let file = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?})");
            list += &format!("    ({name:?}, include_str!({file})),\n");
        }
    }
    let out = Path::new(&env::var("OUT_DIR")?).join(format!("{folder}.rs"));
    Ok(fs::write(out, list + "]\n")?)
}
