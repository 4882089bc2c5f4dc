use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::*;

fn placeholders(catalogue: &Catalogue) -> BTreeMap<&str, BTreeSet<&str>> {
    catalogue.iter().map(|(key, entry)| (key.as_str(), super::placeholders(entry))).collect()
}

/// Every string literal under `folder` that has the shape `area.key`.
fn keys_in(folder: &Path, areas: &BTreeSet<&str>) -> BTreeSet<String> {
    let is_key = |literal: &&str| {
        literal.split_once('.').is_some_and(|(area, key)| {
            let is_word = !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            areas.contains(area) && is_word && !["toml", "json", "lua"].contains(&key)
        })
    };
    let mut keys = BTreeSet::new();
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            keys.extend(keys_in(&path, areas));
        } else if path.extension().is_some_and(|extension| extension == "rs") && !path.ends_with("tests.rs") {
            keys.extend(std::fs::read_to_string(path).unwrap().split('"').filter(is_key).map(String::from));
        }
    }
    keys
}

#[test]
fn both_languages_have_the_same_keys_and_placeholders() {
    let english = placeholders(&ENGLISH);
    let french = placeholders(&FRENCH);
    let unlike: Vec<_> =
        english.keys().chain(french.keys()).filter(|&key| english.get(key) != french.get(key)).collect();
    assert!(unlike.is_empty(), "{unlike:?}");
}

#[test]
fn the_source_uses_every_key_and_no_other() {
    let known: BTreeSet<String> = ENGLISH.keys().cloned().collect();
    let areas = known.iter().filter_map(|key| key.split('.').next()).collect();
    let mut used = keys_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/ui"), &areas);
    used.extend(crate::keys::KeyAction::all().map(|action| format!("keys.do_{}", action.name())));
    let missing: Vec<_> = used.difference(&known).collect();
    let unused: Vec<_> = known.difference(&used).collect();
    assert!(missing.is_empty() && unused.is_empty(), "missing: {missing:?}, unused: {unused:?}");
}

#[test]
fn a_value_stays_text() {
    let said = say(Lang::En, "app.too_small", &[("size", &"{needed}\x1b"), ("needed", &"9x9")]);
    assert!(said.contains("{needed}\u{fffd}"), "{said}");
}
