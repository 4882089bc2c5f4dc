//! How today's mods differ from those that a replay was recorded with.

use std::fmt;

use crate::script::LoadedMod;

#[derive(Debug)]
pub(crate) enum ModDifference {
    /// A mod, with its version if it has one.
    Missing(String),
    Added(String),
    /// A mod's version, or one of its settings.
    Changed {
        what: String,
        then: String,
        now: String,
    },
}

pub(super) fn differences(then: &[LoadedMod], now: &[LoadedMod]) -> Vec<ModDifference> {
    let title =
        |loaded: &LoadedMod| [&loaded.id].into_iter().chain(&loaded.version).cloned().collect::<Vec<_>>().join(" ");
    let mut differences = Vec::new();
    for old in then {
        let Some(new) = now.iter().find(|new| !new.is_built_in && new.id == old.id) else {
            differences.push(ModDifference::Missing(title(old)));
            continue;
        };
        let version = |loaded: &LoadedMod| loaded.version.clone().unwrap_or_else(|| "-".into());
        let settings = old.settings.iter().filter_map(|(name, value)| {
            Some((format!("{}.{name}", old.id), value.to_string(), new.settings.get(name)?.to_string()))
        });
        let changes = [(old.id.clone(), version(old), version(new))].into_iter().chain(settings);
        let changes = changes.filter(|(_, then, now)| then != now);
        differences.extend(changes.map(|(what, then, now)| ModDifference::Changed { what, then, now }));
    }
    let added = now.iter().filter(|new| !new.is_built_in && then.iter().all(|old| old.id != new.id));
    differences.extend(added.map(|new| ModDifference::Added(title(new))));
    differences
}

impl fmt::Display for ModDifference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Missing(title) => write!(f, "it was recorded with the mod {title}, which is missing"),
            Self::Added(title) => write!(f, "it was recorded without the mod {title}"),
            Self::Changed { what, then, now } => write!(f, "it was recorded with {what} at {then}, which is now {now}"),
        }
    }
}
