//! The folders of src/ import only from those below them, and no two files import each other.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::support::*;

/// Each file of Rust within src/, with its code but not its tests.
fn sources() -> Vec<(PathBuf, String)> {
    let files = walkdir::WalkDir::new(repository("src")).min_depth(2);
    let source = |path: PathBuf| {
        let name = path.strip_prefix(repository("src")).unwrap().to_owned();
        let is_test = name
            .iter()
            .any(|it| it.to_string_lossy().starts_with("test"));
        let text = std::fs::read_to_string(&path).ok()?;
        let code = text.split("#[cfg(test)]\nmod tests {").next()?.to_owned();
        (name.extension()? == "rs" && !is_test).then_some((name, code))
    };
    let paths = files.into_iter().map(|entry| entry.unwrap().into_path());
    paths.filter_map(source).collect()
}

/// The names that follow `root::` in `code`, alone or in a group.
fn imported<'a>(root: &str, code: &'a str) -> BTreeSet<&'a str> {
    let first_name = |path: &'a str| {
        let mut names = path
            .trim_start()
            .split(|c: char| !c.is_alphanumeric() && c != '_');
        names.next().unwrap()
    };
    let mut names = BTreeSet::new();
    for rest in code.split(&format!("{root}::")).skip(1) {
        names.insert(first_name(rest));
        let mut depth = 0;
        for (at, sign) in rest
            .match_indices(['{', '}', ','])
            .take_while(|_| rest.starts_with('{'))
        {
            depth += i32::from(sign == "{") - i32::from(sign == "}");
            match depth {
                0 => break,
                1 => drop(names.insert(first_name(&rest[at + 1..]))),
                _ => {}
            }
        }
    }
    names.remove("");
    names
}

#[test]
fn imports_are_found_in_groups_too() {
    let code = "use crate::{tex::{Job, cli}, base,\n pgn::Reader}; crate::chess::f({a, b})";
    assert_eq!(
        imported("crate", code),
        ["base", "chess", "pgn", "tex"].into()
    );
}

#[test]
fn no_import_leads_upwards() {
    // From the bottom up, as the page lists them.
    let page = project_file("docs/architecture.md");
    let name = |row| Some(str::strip_prefix(row, "| `")?.split_once("/`")?.0);
    let layers = Vec::from_iter(page.lines().filter_map(name));
    for (file, code) in sources() {
        let own = layers.iter().position(|layer| file.starts_with(layer));
        let imported = imported("crate", &code);
        for above in &layers[own.expect("the page lists every folder") + 1..] {
            assert!(!imported.contains(above), "{file:?} imports {above}");
        }
    }
}

#[test]
fn no_two_files_import_each_other() {
    let (sources, mut imports) = (sources(), BTreeSet::new());
    for (file, code) in &sources {
        let sibling = |name| file.with_file_name(name).with_extension("rs");
        imports.extend(
            imported("super", code)
                .into_iter()
                .map(|it| (file.clone(), sibling(it))),
        );
    }
    assert!(imports.contains(&("tex/passes.rs".into(), "tex/run.rs".into())));
    let is_mutual =
        |(a, b): &&(PathBuf, PathBuf)| a < b && imports.contains(&(b.clone(), a.clone()));
    let mutual = Vec::from_iter(imports.iter().filter(is_mutual));
    assert!(mutual.is_empty(), "{mutual:?}");
}

#[test]
fn every_path_is_shown_in_the_same_way() {
    for (file, code) in sources() {
        assert!(!code.contains(".display()"), "{file:?}: use `shown`");
    }
}

#[test]
fn every_dependency_has_a_chosen_level_of_optimisation() {
    let manifest: toml::Table = project_file("Cargo.toml").parse().unwrap();
    let levels = &manifest["profile"]["release"]["package"];
    let names = manifest["dependencies"].as_table().unwrap().keys();
    let unchosen = Vec::from_iter(names.filter(|name| levels.get(name).is_none()));
    assert_eq!(unchosen, [""; 0], "Cargo.toml says how to choose");
}
