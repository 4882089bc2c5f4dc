//! All the words on the screens. A language is a folder here, with one TOML file for each area.
//! A mod may bring another language, or replace phrases of these.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt::Display;
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use crate::base::{Lang, Problem, did_you_mean, printable};
use crate::content::{LanguageFile, Phrase, plural_forms};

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

/// Otherwise each is read when its first phrase is asked for.
pub(crate) fn load_catalogues() {
    LazyLock::force(&ENGLISH);
    LazyLock::force(&FRENCH);
}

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
    let (catalogue, built_in_lang) =
        if lang.general() == Lang::Fr { (&FRENCH, Lang::Fr) } else { (&ENGLISH, Lang::En) };
    let translated = phrase_of_a_mod(lang, key);
    let number = value("n").unwrap_or_default();
    // A phrase that is still in English counts as English does.
    let mut rest = match (&translated, catalogue.get(key)) {
        (Some(phrase), _) => phrase.for_number(&number, lang),
        (None, Some(phrase)) => phrase.for_number(&number, built_in_lang),
        (None, None) => key,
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

// Words are asked for by language alone, far from any context.
thread_local!(static MOD_CATALOGUES: RefCell<HashMap<Lang, Catalogue>> = RefCell::default());

/// From now on the screens speak these too. Of two files that give one phrase, the later counts.
pub(super) fn use_languages(files: &[LanguageFile]) {
    let mut catalogues = HashMap::<Lang, Catalogue>::new();
    for file in files {
        catalogues.entry(file.lang).or_default().extend(file.phrases.clone());
    }
    MOD_CATALOGUES.set(catalogues);
}

fn phrase_of_a_mod(lang: Lang, key: &str) -> Option<Phrase> {
    MOD_CATALOGUES.with_borrow(|all| [lang, lang.general()].iter().find_map(|lang| all.get(lang)?.get(key).cloned()))
}

/// Every English phrase as a comment, below the heading of its area, with the plural forms of that language.
pub(crate) fn phrases_to_translate(lang: Lang) -> String {
    let forms = plural_forms(lang);
    let mut text = String::new();
    let mut heading = "";
    for (key, phrase) in BTreeMap::from_iter(&*ENGLISH) {
        let (area, key) = key.split_once('.').unwrap_or_default();
        if area != heading {
            heading = area;
            text += &format!("\n[{area}]\n");
        }
        // JSON's strings are TOML's too, and never take more than a line.
        let quoted = |words: &str| serde_json::Value::from(words);
        text += &match phrase {
            Phrase::Plain(words) => format!("# {key} = {}\n", quoted(words)),
            Phrase::Counted(_) => {
                let forms = forms.iter().map(|form| format!("{form} = {}", quoted(phrase.in_form(form))));
                format!("# {key} = {{ {} }}\n", Vec::from_iter(forms).join(", "))
            }
        };
    }
    text
}

/// Warnings of phrases that will never be seen, or will be seen with a gap in them.
pub(crate) fn language_problems(files: &[LanguageFile]) -> Vec<Problem> {
    const MOST_WARNINGS: usize = 50;
    let mistake = |key: &String, phrase| match ENGLISH.get(key).map(placeholders) {
        None => {
            Some(format!("the game has no phrase `{key}`{}", did_you_mean(key, BTreeSet::from_iter(ENGLISH.keys()))))
        }
        Some(known) => placeholders(phrase)
            .difference(&known)
            .next()
            .map(|name| format!("`{key}` has no `{{{name}}}` to fill in{}", did_you_mean(name, &known))),
    };
    let phrases = files.iter().flat_map(|file| file.phrases.iter().map(move |phrase| (file, phrase)));
    let problems =
        phrases.filter_map(|(file, (key, phrase))| mistake(key, phrase).map(|cause| file.place(key).warning(cause)));
    problems.take(MOST_WARNINGS).collect()
}

fn placeholders(phrase: &Phrase) -> BTreeSet<&str> {
    fn names(words: &str) -> impl Iterator<Item = &str> {
        words.split('{').skip(1).filter_map(|rest| rest.split('}').next())
    }
    match phrase {
        Phrase::Plain(words) => names(words).collect(),
        Phrase::Counted(forms) => forms.values().flat_map(|words| names(words)).chain(["n"]).collect(),
    }
}

#[cfg(test)]
mod tests;
