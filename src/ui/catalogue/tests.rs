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

/// Speaks a mod's language from now on, and returns what is wrong with its file.
fn use_language(code: &str, text: &str) -> Vec<String> {
    let content = crate::content::Content::with_mods(&[(&format!("m/lang/{code}.toml"), text)]);
    use_languages(&content.languages);
    content.problems.iter().map(ToString::to_string).collect()
}

fn counted(code: &str, key: &str, number: u32) -> String {
    say(code.parse().unwrap(), key, &[("n", &number)])
}

#[test]
fn a_number_takes_the_form_that_its_language_gives_it() {
    let file = "mods.errors = { zero = 'z', one = '1', two = '2', Few = 'f', many = 'm', other = 'o' }";
    for (code, forms) in [
        ("ru", "m1fmm1fm"),
        ("ru-BY", "m1fmm1fm"),
        ("pl", "m1fmmmfm"),
        ("ar", "z12fmmmo"),
        ("ja", "oooooooo"),
        ("pt", "11oooooo"),
        ("pt-PT", "o1oooooo"),
        ("qq", "o1oooooo"),
    ] {
        assert_eq!(use_language(code, file), [""; 0]);
        let said = [0, 1, 2, 5, 11, 21, 22, 100].map(|number| counted(code, "mods.errors", number));
        assert_eq!(said.concat(), forms, "{code}");
    }
}

#[test]
fn a_phrase_with_a_mistake_is_left_out_alone_and_counts_in_english() {
    let problems = use_language("ru", "[mods]\nloaded = 'да'\nerrors = { one = 'a', fwe = 'b', other = 'c' }");
    assert_eq!(problems, ["m/lang/ru.toml:3:1: `fwe` is no plural form; did you mean `few`?"]);
    assert_eq!([counted("ru", "mods.loaded", 0), counted("ru", "mods.errors", 21)], ["да", "21 errors"]);
}

#[test]
fn a_new_language_is_offered_its_own_plural_forms() {
    let line = r#"# errors = { one = "{n} error", few = "{n} errors", many = "{n} errors", other = "{n} errors" }"#;
    assert!(phrases_to_translate("ru".parse().unwrap()).contains(line));
}
