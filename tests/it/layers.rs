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
    ("content", &["sound", "sprite", "match3", "maze", "script"]),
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
    paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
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
    for (user, paths) in modules() {
        let (layer, allowed) = LAYERS.iter().find(|(layer, _)| *layer == user[0]).unwrap();
        for path in paths {
            let Some(used) = path.first().map(String::as_str) else { continue };
            // Only helpers under `#[cfg(test)]` can name `tests`.
            let is_allowed = [layer, "base", "tests"].contains(&used) || allowed.contains(&used);
            assert!(is_allowed, "{} names {}", user.join("/"), path.join("::"));
        }
    }
}

/// A module or an item, by its names from the top of the crate.
type ItemPath = Vec<String>;

/// Each module of the product, with the paths that its own file names.
fn modules() -> BTreeMap<ItemPath, Vec<ItemPath>> {
    let mut texts = BTreeMap::<ItemPath, String>::new();
    for (place, line) in LAYERS.iter().flat_map(|(layer, _)| code(layer)) {
        let (file, _) = place.split_once(".rs:").unwrap();
        let module = file.split(['/', '\\']).skip(1).filter(|name| *name != "mod").map(String::from).collect();
        *texts.entry(module).or_default() += &format!("{line}\n");
    }
    texts.iter().map(|(module, text)| (module.clone(), paths_named(module, text))).collect()
}

/// What a module imports, and what it names by `crate::` or `super::` without importing it.
fn paths_named(module: &[String], text: &str) -> Vec<ItemPath> {
    let mut paths = Vec::new();
    for (at, _) in text.match_indices("use ") {
        if text[..at].ends_with(char::is_whitespace) {
            read_use_tree(&text[at + "use ".len()..], module.to_vec(), &mut paths);
        }
    }
    for (at, _) in text.match_indices("crate::").chain(text.match_indices("super::")) {
        if !["use ", "::", "(in "].iter().any(|before| text[..at].ends_with(before)) {
            read_use_tree(&text[at..], module.to_vec(), &mut paths);
        }
    }
    paths
}

/// Adds the paths of the `a::{b, c::d}` that the text starts with, and returns the rest of the text.
fn read_use_tree<'a>(text: &'a str, mut path: ItemPath, paths: &mut Vec<ItemPath>) -> &'a str {
    let text = text.trim_start();
    if let Some(mut rest) = text.strip_prefix('{') {
        loop {
            rest = read_use_tree(rest, path.clone(), paths);
            let end = rest.find([',', '}']).unwrap();
            if rest[end..].starts_with('}') {
                return &rest[end + 1..];
            }
            rest = &rest[end + 1..];
        }
    }
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap());
    match name {
        "" | "self" => {}
        "crate" => path.clear(),
        "super" => path.truncate(path.len() - 1),
        _ => path.push(name.into()),
    }
    match rest.strip_prefix("::") {
        Some(rest) => read_use_tree(rest, path, paths),
        None => {
            paths.push(path);
            rest
        }
    }
}

/// The module that defines an item, through any that only pass it on.
fn home_of(path: &[String], modules: &BTreeMap<ItemPath, Vec<ItemPath>>) -> ItemPath {
    let depth = (1..=path.len()).take_while(|&depth| modules.contains_key(&path[..depth])).count();
    let (module, inside) = path.split_at(depth);
    let is_import_of_it = |named: &&ItemPath| named.last() == inside.first() && !named.starts_with(&path[..=depth]);
    let mut named = modules.get(module).into_iter().flatten().filter(|named| !named.is_empty());
    match named.find(is_import_of_it) {
        Some(import) => home_of(import, modules),
        None => module.to_vec(),
    }
}

/// Which neighbours each file or folder uses, each with one name that shows it. A folder counts with all that is in it.
fn uses_of_neighbours() -> BTreeMap<String, BTreeMap<String, String>> {
    let modules = modules();
    let mut uses = BTreeMap::<String, BTreeMap<String, String>>::new();
    for (user, paths) in &modules {
        for path in paths {
            let home = home_of(path, &modules);
            let Some(depth) = user.iter().zip(&home).position(|(a, b)| a != b) else { continue };
            let example = format!("{} names {}", user.join("/"), path.join("::"));
            uses.entry(user[..=depth].join("/")).or_default().insert(home[..=depth].join("/"), example);
        }
    }
    uses
}

#[test]
fn modules_import_each_other_one_way() {
    let uses = uses_of_neighbours();
    let leads_to = |start: &String, goal: &String| {
        let mut pending = vec![start];
        let mut reached = BTreeSet::new();
        while let Some(next) = pending.pop() {
            if reached.insert(next) {
                pending.extend(uses.get(next).into_iter().flat_map(BTreeMap::keys));
            }
        }
        reached.contains(goal)
    };
    let mut in_circles = Vec::new();
    for (user, neighbours) in &uses {
        for (used, example) in neighbours {
            if leads_to(used, user) {
                in_circles.push(format!("{user} -> {used}: {example}"));
            }
        }
    }
    assert!(in_circles.is_empty(), "these imports go round in circles:\n{}", in_circles.join("\n"));
}

#[test]
fn a_name_is_traced_through_the_module_that_passes_it_on() {
    let path = |text: &str| -> ItemPath { text.split("::").map(String::from).collect() };
    let files = [("a", "\npub use b::{One, Two};\n"), ("a::b", ""), ("a::c", "\nuse super::{Two, Three};\n")];
    let modules = BTreeMap::from(files.map(|(module, text)| (path(module), paths_named(&path(module), text))));
    let homes: Vec<_> = modules[&path("a::c")].iter().map(|named| home_of(named, &modules)).collect();
    assert_eq!(homes, [path("a::b"), path("a")]);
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
fn one_file_writes_moves_and_deletes() {
    let words = ["fs::write", "fs::rename", "fs::remove_", "fs::copy", "File::create", "tempfile"];
    for (place, line) in LAYERS.iter().flat_map(|(layer, _)| code(layer)) {
        let is_allowed = place.contains("disk.rs:") || words.iter().all(|word| !line.contains(word));
        assert!(is_allowed, "use content/disk.rs, at {place}");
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

/// Clippy holds the rest, with `match_bool` and `needless_for_each`.
#[test]
fn a_line_does_one_thing() {
    for (layer, _) in LAYERS {
        assert_never(layer, [".filter(|_|", "|own|", "let own "]);
        for (place, line) in code(layer) {
            let is_two_bindings = line.trim_start().starts_with("let (") && line.contains(") = (");
            assert!(!is_two_bindings || !line.ends_with(");") || line.contains(")."), "give each a line, at {place}");
        }
    }
}
