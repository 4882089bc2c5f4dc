//! All the words on the screens. A language is a folder here, with one TOML file for each area.

mod mods;

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use crate::base::{Lang, printable};
use crate::content::Phrase;

pub(super) use mods::use_languages;
pub(crate) use mods::{language_problems, phrases_to_translate};

/// The words for a key in the player's language, with each `{name}` filled in: `t!(cx, "app.unsaved", problem = p)`.
macro_rules! t {
    ($cx:expr, $key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::ui::catalogue::say($cx.lang(), $key, &[$((stringify!($name), &$value)),*])
    };
}

static ENGLISH: LazyLock<Catalogue> = LazyLock::new(|| load(&include_dir!("$CARGO_MANIFEST_DIR/src/ui/catalogue/en")));
static FRENCH: LazyLock<Catalogue> = LazyLock::new(|| load(&include_dir!("$CARGO_MANIFEST_DIR/src/ui/catalogue/fr")));

/// By `area.key`.
type Catalogue = HashMap<String, Phrase>;

fn load(folder: &Dir) -> Catalogue {
    let mut catalogue = Catalogue::new();
    for file in folder.files() {
        let area = file.path().with_extension("");
        let entries: Catalogue = toml::from_slice(file.contents()).expect("the tests parse every catalogue");
        catalogue.extend(entries.into_iter().map(|(key, entry)| (format!("{}.{key}", area.display()), entry)));
    }
    catalogue
}

pub(super) fn say(lang: Lang, key: &str, values: &[(&str, &dyn Display)]) -> String {
    let value = |name: &str| values.iter().find(|(given, _)| *given == name).map(|(_, value)| value.to_string());
    let (catalogue, singular): (&Catalogue, &[&str]) =
        if lang.general() == Lang::Fr { (&FRENCH, &["0", "1"]) } else { (&ENGLISH, &["1"]) };
    let translated = mods::phrase(lang, key);
    let mut rest = match translated.as_ref().or_else(|| catalogue.get(key)) {
        Some(Phrase::Counted { one, .. }) if value("n").is_some_and(|n| singular.contains(&n.as_str())) => one,
        Some(Phrase::Counted { other: words, .. } | Phrase::Plain(words)) => words,
        None => key,
    };
    // One pass, so that braces in a player's name are not filled in turn.
    let mut text = String::new();
    while let Some((before, opened)) = rest.split_once('{')
        && let Some((name, after)) = opened.split_once('}')
    {
        text += before;
        text += &printable(&value(name).unwrap_or_else(|| format!("{{{name}}}")));
        rest = after;
    }
    // Only a mod's words can hold control characters.
    let text = text + rest;
    if translated.is_some() { text.split('\n').map(printable).collect::<Vec<_>>().join("\n") } else { text }
}

#[cfg(test)]
mod tests;
