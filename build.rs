//! Lists the files under `templates/`, so that the program embeds them all.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use walkdir::WalkDir;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=templates");
    let mut list = String::from("&[\n");
    for entry in WalkDir::new("templates").sort_by_file_name() {
        let path = entry?.path().to_string_lossy().replace('\\', "/");
        let is_backup = path.contains("/.") || path.contains("/#");
        if !is_backup && (path.ends_with(".tera") || path.ends_with(".toml")) {
            let name = &path["templates/".len()..];
            let file = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?})");
            list += &format!("    ({name:?}, include_str!({file})),\n");
        }
    }
    let out = env::var("OUT_DIR")?;
    Ok(fs::write(
        Path::new(&out).join("templates.rs"),
        list + "]\n",
    )?)
}
