//! The layers depend one way, and keep to what they are allowed to know.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// Each layer, and those that it may use beside `base`.
const LAYERS: [(&str, &[&str]); 15] = [
    ("base", &[]),
    ("keys", &[]),
    ("sound", &[]),
    ("sprite", &[]),
    ("match3", &["sprite"]),
    ("maze", &[]),
    ("script", &["sound", "sprite", "match3"]),
    ("content", &["sound", "match3", "maze", "script"]),
    ("bot", &["match3", "script"]),
    ("session", &["match3", "script", "content", "bot"]),
    ("campaign", &["match3", "maze", "script", "content", "bot", "session"]),
    ("progress", &["keys", "match3", "maze", "script", "content", "session", "campaign"]),
    ("modding", &["match3", "script", "content", "bot"]),
    (
        "ui",
        &[
            "keys", "sound", "sprite", "match3", "maze", "script", "content", "campaign", "progress", "bot", "session",
            "modding",
        ],
    ),
    ("cli", &["match3", "maze", "script", "content", "campaign", "progress", "bot", "modding", "ui"]),
];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let paths = paths.flat_map(|path| if path.is_dir() { files(&path, extension) } else { vec![path] });
    paths.filter(|path| path.extension().is_some_and(|own| own == extension)).collect()
}

/// A layer's lines of code, without tests and comments, each with where it stands.
fn code(layer: &str) -> Vec<(String, String)> {
    let mut lines = Vec::new();
    for path in files(&root().join("src").join(layer), "rs") {
        let name = path.strip_prefix(root()).unwrap().display().to_string();
        if name.contains("tests") || name.ends_with("test_app.rs") {
            continue;
        }
        let text = fs::read_to_string(&path).unwrap();
        let product = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let numbered = (1..).zip(product.lines()).filter(|(_, line)| !line.trim_start().starts_with("//"));
        lines.extend(numbered.map(|(number, line)| (format!("{name}:{number}"), line.to_owned())));
    }
    lines
}

fn assert_never(layer: &str, words: impl IntoIterator<Item = impl AsRef<str>>) {
    let code = code(layer);
    for word in words {
        let found = code.iter().find(|(_, line)| line.contains(word.as_ref()));
        assert_eq!(found, None, "{layer} names {}", word.as_ref());
    }
}

#[test]
fn layers_depend_one_way() {
    for entry in fs::read_dir(root().join("src")).unwrap().map(Result::unwrap).filter(|entry| entry.path().is_dir()) {
        assert!(
            entry.file_name() == "tests" || LAYERS.iter().any(|(layer, _)| entry.file_name() == *layer),
            "{entry:?}"
        );
    }
    for (layer, allowed) in LAYERS {
        let others = LAYERS
            .iter()
            .map(|&(other, _)| other)
            .filter(|other| ![layer, "base"].contains(other) && !allowed.contains(other));
        assert_never(
            layer,
            others.flat_map(|other| [format!("crate::{other}"), format!(" {other}::"), format!("{{{other}::")]),
        );
    }
}

/// What each of a folder's modules names of the others, as `super::other` or by its whole path.
fn assert_no_circle(folder: &str) {
    let module_of = |place: &str| place[folder.len() + 5..].split(['/', '\\', '.']).next().unwrap().to_owned();
    let mut uses = BTreeMap::<String, BTreeSet<String>>::new();
    for (place, line) in code(folder) {
        let is_top = !place[folder.len() + 5..].contains(['/', '\\']) || place.contains("mod.rs");
        let prefixes = [Some(format!("crate::{}::", folder.replace('/', "::"))), is_top.then(|| "super::".into())];
        let named = prefixes.iter().flatten().flat_map(|prefix| line.split(prefix.as_str()).skip(1));
        let named = named.map(|rest| rest.split([':', ';']).next().unwrap().replace("Context", "context"));
        uses.entry(module_of(&place)).or_default().extend(named.filter(|other| *other != module_of(&place)));
    }
    assert!(uses.values().any(|others| others.iter().any(|other| uses.contains_key(other))));
    while let Some((leaf, _)) = uses.iter().find(|(_, others)| others.iter().all(|other| !uses.contains_key(other))) {
        uses.remove(&leaf.clone());
    }
    assert_eq!(uses, BTreeMap::new(), "a circle in {folder}");
}

#[test]
fn modules_import_each_other_one_way() {
    ["content", "match3", "ui", "ui/level"].into_iter().for_each(assert_no_circle);
}

#[test]
fn no_two_types_share_a_name() {
    let mut seen = BTreeMap::new();
    for (place, line) in LAYERS.iter().flat_map(|(layer, _)| code(layer)).filter(|(_, line)| !line.starts_with(' ')) {
        let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
        if let Some(name) = words.find(|word| ["struct", "enum", "trait", "type"].contains(word)).and(words.next()) {
            assert_eq!(seen.insert(name.to_owned(), place.clone()), None, "{name}, at {place}");
        }
    }
}

#[test]
fn only_script_names_lua_and_only_ui_the_terminal() {
    for (layer, _) in LAYERS {
        let libraries = [("mlua", "script"), ("ratatui", "ui"), ("crossterm", "ui")];
        assert_never(layer, libraries.iter().filter(|(_, home)| *home != layer).map(|(library, _)| library));
    }
}

#[test]
fn the_games_know_no_file_and_no_clock() {
    for layer in ["base", "match3", "maze", "campaign"] {
        assert_never(layer, ["std::fs", "std::io", "std::env", "Instant", "SystemTime"]);
    }
}

#[test]
fn rust_knows_no_rule_by_its_id() {
    let scripts = root().join("scripts");
    let mut ids = Vec::new();
    for path in files(&scripts, "lua") {
        let folder = path.strip_prefix(&scripts).unwrap().iter().next().unwrap().to_str().unwrap();
        if scripts.join(folder).join("mod.toml").exists() {
            // Every id of a package starts with its name.
            ids.push(format!("\"{folder}:"));
        } else {
            let text = fs::read_to_string(&path).unwrap();
            ids.extend(
                text.lines().filter_map(|line| line.strip_prefix("  id = ")?.strip_suffix(',').map(String::from)),
            );
        }
    }
    let ids: Vec<&str> = ids.iter().map(String::as_str).collect();
    assert!(ids.contains(&"\"line3\"") && ids.contains(&"\"garden\""));
    for (layer, _) in LAYERS {
        assert_never(layer, &ids);
    }
}
