//! The folders of src/ import only from those below them.

use crate::support::*;

/// From the bottom up, as docs/architecture.md lists them.
fn layers() -> Vec<String> {
    let page = project_file("docs/architecture.md");
    let name = |row: &str| Some(row.strip_prefix("| `")?.split_once("/`")?.0.to_owned());
    page.lines().filter_map(name).collect()
}

#[test]
fn no_import_leads_upwards() {
    let layers = layers();
    for entry in walkdir::WalkDir::new(repository("src")).min_depth(2) {
        let path = entry.unwrap().into_path();
        let within = path.strip_prefix(repository("src")).unwrap();
        if path.extension().is_none_or(|it| it != "rs") || path.ends_with("tests.rs") {
            continue;
        }
        let own = layers.iter().position(|layer| within.starts_with(layer));
        let source = std::fs::read_to_string(&path).unwrap();
        for above in &layers[own.expect("the page lists every folder") + 1..] {
            assert!(
                !source.contains(&format!("crate::{above}")),
                "{within:?} imports {above}"
            );
        }
    }
}
