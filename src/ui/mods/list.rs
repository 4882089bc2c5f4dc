//! The rows of the Mods screen.

use super::details;
use crate::content::Mod;
use crate::script::SettingValue;
use crate::ui::Context;
use crate::ui::widgets::Entry;

/// A mod is known by its place among the content's.
#[derive(Clone, PartialEq)]
pub(super) enum ModsRow {
    Mod(usize),
    Setting(usize, String),
    BuiltIn,
    Scoring,
}

pub(super) fn entries(cx: &Context) -> Vec<Entry<ModsRow>> {
    let state = |found: Option<&Mod>| match details::error_count(found, cx) {
        _ if found.is_some_and(|found| !found.is_on) => t!(cx, "mods.off"),
        _ if found.is_some_and(|found| !found.is_loaded) => t!(cx, "mods.not_loaded"),
        0 => t!(cx, "mods.loaded"),
        count => t!(cx, "mods.errors", n = count),
    };
    let mut entries = Vec::new();
    for (nth, found) in cx.content.mods.iter().enumerate() {
        let name = found.manifest.as_ref().and_then(|manifest| manifest.name.as_ref());
        let name = name.map_or(&*found.name, |name| name.get(cx.view.lang));
        let version = found.version().map(|version| format!(" {version}")).unwrap_or_default();
        let label = format!("[{}] {name}{version}", if found.is_on { 'x' } else { ' ' });
        entries.push(Entry::new(ModsRow::Mod(nth), label).note(state(Some(found))));
        if !found.is_loaded {
            continue;
        }
        for (key, value) in found.settings(&cx.content.paths.settings) {
            let name = found.setting(&key).and_then(|setting| setting.name.as_ref());
            let label = format!("      {}", name.map_or(&*key, |name| name.get(cx.view.lang)));
            let shown = match value {
                SettingValue::Switch(is_on) => t!(cx, if is_on { "options.on" } else { "options.off" }),
                value => value.to_string(),
            };
            entries.push(Entry::new(ModsRow::Setting(nth, key), label).note(format!("‹ {shown} ›")));
        }
    }
    entries.push(Entry::new(ModsRow::BuiltIn, format!("    {}", t!(cx, "mods.built_in"))).note(state(None)));
    entries.push(Entry::new(ModsRow::Scoring, format!("    {}", t!(cx, "mods.scoring"))));
    entries
}
