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

pub(super) fn differences(recorded: &[LoadedMod], loaded: &[LoadedMod]) -> Vec<ModDifference> {
    let todays: Vec<&LoadedMod> = loaded.iter().filter(|loaded| !loaded.is_built_in).collect();
    let mut differences = Vec::new();
    for old in recorded {
        let Some(new) = todays.iter().find(|new| new.id == old.id) else {
            differences.push(ModDifference::Missing(title(old)));
            continue;
        };
        if old.version != new.version {
            let version = |loaded: &LoadedMod| loaded.version.clone().unwrap_or_else(|| "-".into());
            differences.push(ModDifference::Changed { what: old.id.clone(), then: version(old), now: version(new) });
        }
        for (name, then) in &old.settings {
            if let Some(now) = new.settings.get(name).filter(|now| now.to_string() != then.to_string()) {
                let what = format!("{}.{name}", old.id);
                differences.push(ModDifference::Changed { what, then: then.to_string(), now: now.to_string() });
            }
        }
    }
    for new in todays {
        if recorded.iter().all(|old| old.id != new.id) {
            differences.push(ModDifference::Added(title(new)));
        }
    }
    differences
}

fn title(loaded: &LoadedMod) -> String {
    match &loaded.version {
        Some(version) => format!("{} {version}", loaded.id),
        None => loaded.id.clone(),
    }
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
