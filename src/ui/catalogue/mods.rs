//! The words that mods give the screens, in a language of their own or in place of the game's.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::{Catalogue, ENGLISH};
use crate::base::{Lang, Problem, did_you_mean};
use crate::content::{LanguageFile, Phrase};

// Words are asked for by language alone, far from any context.
thread_local!(static CATALOGUES: RefCell<HashMap<Lang, Catalogue>> = RefCell::default());

/// From now on the screens speak these too. Of two files that give one phrase, the later counts.
pub(in crate::ui) fn use_languages(files: &[LanguageFile]) {
    let mut catalogues = HashMap::<Lang, Catalogue>::new();
    for file in files {
        catalogues.entry(file.lang).or_default().extend(file.phrases.clone());
    }
    CATALOGUES.set(catalogues);
}

pub(super) fn phrase(lang: Lang, key: &str) -> Option<Phrase> {
    CATALOGUES.with_borrow(|all| [lang, lang.general()].iter().find_map(|lang| all.get(lang)?.get(key).cloned()))
}

/// Every English phrase as a comment, below the heading of its area.
pub(crate) fn phrases_to_translate() -> String {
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
            Phrase::Counted { one, other } => {
                format!("# {key} = {{ one = {}, other = {} }}\n", quoted(one), quoted(other))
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

pub(super) fn placeholders(phrase: &Phrase) -> BTreeSet<&str> {
    fn names(words: &str) -> impl Iterator<Item = &str> {
        words.split('{').skip(1).filter_map(|rest| rest.split('}').next())
    }
    match phrase {
        Phrase::Plain(words) => names(words).collect(),
        Phrase::Counted { one, other } => names(one).chain(names(other)).chain(["n"]).collect(),
    }
}
