//! What a screen says, and which of its forms goes with a number.

use std::collections::{BTreeMap, BTreeSet};

use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use serde::Deserialize;
use unic_langid::LanguageIdentifier;

use super::any_case::known_spelling;
use crate::base::{Lang, did_you_mean};

/// Unicode's names for the forms that a counted word can take. Every language has the last.
const FORMS: [&str; 6] = ["zero", "one", "two", "few", "many", OTHER];
const OTHER: &str = "other";

/// A string, or one for each form that the value of `{n}` can call for.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "toml::Value")]
pub(crate) enum Phrase {
    Plain(String),
    /// It always has `other`.
    Counted(BTreeMap<String, String>),
}

impl Phrase {
    /// `other` stands in for a form that was not given.
    pub(crate) fn in_form(&self, form: &str) -> &str {
        match self {
            Self::Plain(words) => words,
            Self::Counted(forms) => forms.get(form).unwrap_or(&forms[OTHER]),
        }
    }

    pub(crate) fn for_number(&self, number: &str, lang: Lang) -> &str {
        match self {
            Self::Plain(words) => words,
            Self::Counted(_) => self.in_form(plural_form(number, lang)),
        }
    }
}

impl TryFrom<toml::Value> for Phrase {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        let table = match value {
            toml::Value::String(words) => return Ok(Self::Plain(words)),
            toml::Value::Table(table) => table,
            _ => return Err("expected a string, or { one = \"...\", other = \"...\" }".into()),
        };
        let mut forms = BTreeMap::new();
        for (name, words) in table {
            let Some(form) = known_spelling(&name, &FORMS) else {
                return Err(format!("`{name}` is no plural form{}", did_you_mean(&name, FORMS)));
            };
            let toml::Value::String(words) = words else { return Err(format!("`{name}` must be a string")) };
            forms.insert(form.to_owned(), words);
        }
        if !forms.contains_key(OTHER) {
            return Err("`other` is missing: it is for any number that has no form of its own".into());
        }
        Ok(Self::Counted(forms))
    }
}

/// The forms that a translator into that language has to give, in their usual order.
pub(crate) fn plural_forms(lang: Lang) -> Vec<&'static str> {
    let used: BTreeSet<&str> = (0..200).map(|number| plural_form(&number.to_string(), lang)).chain([OTHER]).collect();
    FORMS.into_iter().filter(|form| used.contains(form)).collect()
}

/// A language that Unicode has no rules for counts as English does.
fn plural_form(number: &str, lang: Lang) -> &'static str {
    let rules_of = |lang: Lang| {
        let id: LanguageIdentifier = lang.to_string().parse().ok()?;
        PluralRules::create(id, PluralRuleType::CARDINAL).ok()
    };
    let rules = [lang, lang.general(), Lang::En].into_iter().find_map(rules_of);
    match rules.and_then(|rules| rules.select(number).ok()) {
        Some(PluralCategory::ZERO) => "zero",
        Some(PluralCategory::ONE) => "one",
        Some(PluralCategory::TWO) => "two",
        Some(PluralCategory::FEW) => "few",
        Some(PluralCategory::MANY) => "many",
        Some(PluralCategory::OTHER) | None => OTHER,
    }
}
