//! What a package lets the player set.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::{Text, printable};
use crate::script::SettingValue;

/// What the player has set, by package and by name.
pub(crate) type ModSettings = BTreeMap<String, BTreeMap<String, SettingValue>>;

/// A number, a switch or a choice, according to its default.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Setting {
    /// A number; true or false; or one of `choices`.
    pub default: SettingValue,
    /// The least that a number may be.
    min: Option<f64>,
    /// The most that a number may be.
    max: Option<f64>,
    /// What a key adds to a number: 1, or 0.1 if the default has a decimal point.
    step: Option<f64>,
    /// The words that a choice may be.
    #[serde(default)]
    choices: Vec<String>,
    pub name: Option<Text>,
    pub about: Option<Text>,
}

impl Setting {
    const LARGEST: f64 = 1e9;

    pub(super) fn check(&self) -> Result<(), &'static str> {
        let bounds: Vec<f64> = [self.min, self.max, self.step].into_iter().flatten().collect();
        if self.default.number().is_none() && !bounds.is_empty() {
            return Err("`min`, `max` and `step` go only with a `default` that is a number");
        }
        if matches!(self.default, SettingValue::Choice(_)) {
            return self.check_choices();
        }
        if !self.choices.is_empty() {
            return Err("`choices` goes only with a `default` in quotes");
        }
        if matches!(self.default, SettingValue::Whole(_)) && bounds.iter().any(|bound| bound.fract() != 0.0) {
            return Err("`default` is a whole number, so the others must be too; for fractions, write it as in `1.0`");
        }
        if self.step.is_some_and(|step| !(1e-6..=Self::LARGEST).contains(&step)) {
            return Err("`step` must be above 0");
        }
        if !self.allows(&self.default) {
            return Err("`default` must lie from `min` to `max`, and within a billion of 0");
        }
        Ok(())
    }

    fn check_choices(&self) -> Result<(), &'static str> {
        if !self.allows(&self.default) {
            return Err("`default` must be among the `choices`");
        }
        if self.choices.iter().any(|word| printable(word) != *word || word.len() > 60) {
            return Err("each of the `choices` is plain text of up to 60 bytes");
        }
        Ok(())
    }

    /// Why it cannot have that value, if it cannot.
    pub(crate) fn objection(&self, value: &SettingValue) -> Option<String> {
        if self.allows(value) {
            return None;
        }
        let (least, most) = self.bounds();
        let wanted = match self.default {
            SettingValue::Switch(_) => "true or false, without quotes".into(),
            SettingValue::Whole(_) => format!("a whole number from {least} to {most}, without quotes"),
            SettingValue::Number(_) => format!("a number from {least} to {most}, without quotes"),
            SettingValue::Choice(_) => format!("one of \"{}\"", self.choices.join("\", \"")),
        };
        let written = match value {
            SettingValue::Choice(word) => format!("\"{word}\""),
            SettingValue::Number(number) => format!("{number:?}"),
            _ => value.to_string(),
        };
        Some(format!("cannot be {written}: it is {wanted}"))
    }

    /// What the player set or, if that will not do, the default.
    pub(crate) fn value(&self, set: Option<&SettingValue>) -> SettingValue {
        set.filter(|set| self.allows(set)).unwrap_or(&self.default).clone()
    }

    /// The next value up or, given -1, down. A number stops at its ends, and a choice goes round.
    pub(crate) fn next(&self, value: &SettingValue, sign: i8) -> SettingValue {
        let (least, most) = self.bounds();
        let moved = |number: f64, usual| (number + self.step.unwrap_or(usual) * f64::from(sign)).min(most).max(least);
        match (&self.default, value, value.number().unwrap_or(0.0)) {
            (_, SettingValue::Switch(is_on), _) => SettingValue::Switch(!is_on),
            (_, SettingValue::Choice(word), _) => {
                let nth = self.choices.iter().position(|choice| choice == word).unwrap_or(0) + self.choices.len();
                SettingValue::Choice(self.choices[nth.saturating_add_signed(sign.into()) % self.choices.len()].clone())
            }
            (SettingValue::Whole(_), _, number) => SettingValue::Whole(moved(number, 1.0) as i64),
            (_, _, number) => SettingValue::Number((moved(number, 0.1) * 1e6).round() / 1e6),
        }
    }

    fn allows(&self, value: &SettingValue) -> bool {
        let (least, most) = self.bounds();
        match (&self.default, value) {
            (SettingValue::Switch(_), SettingValue::Switch(_)) => true,
            (SettingValue::Choice(_), SettingValue::Choice(word)) => self.choices.contains(word),
            (SettingValue::Whole(_), SettingValue::Whole(_)) | (SettingValue::Number(_), _) => {
                value.number().is_some_and(|number| (least..=most).contains(&number))
            }
            _ => false,
        }
    }

    fn bounds(&self) -> (f64, f64) {
        let within = |bound: Option<f64>, usual: f64| bound.unwrap_or(usual).clamp(-Self::LARGEST, Self::LARGEST);
        (within(self.min, -Self::LARGEST), within(self.max, Self::LARGEST))
    }
}

/// What the player has set under that name, in any letter case. The game's own spelling comes first.
pub(in crate::content) fn in_any_case<'a, T>(table: &'a BTreeMap<String, T>, name: &str) -> Option<&'a T> {
    table.get(name).or_else(|| table.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value))
}
