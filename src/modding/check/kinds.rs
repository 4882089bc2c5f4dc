//! Which kinds a definition can meet, so that it is tried on no other.

use std::sync::Arc;

use crate::match3::{Kind, Level};
use crate::script::{Origin, Rulebook};

/// Each costs a round of test boards.
const MOST_SETS: usize = 4;

/// The sets of kinds that those levels deal, the largest first, but for any that another contains.
pub(super) fn dealt_by<'a>(levels: impl Iterator<Item = &'a Arc<Level>>) -> Vec<Vec<Kind>> {
    let mut dealt: Vec<&Vec<Kind>> = levels.map(|level| &level.kinds).collect();
    dealt.sort_by_key(|kinds| std::cmp::Reverse(kinds.len()));
    let mut sets = Vec::<Vec<Kind>>::new();
    for kinds in dealt {
        let is_contained = sets.iter().any(|larger| kinds.iter().all(|kind| larger.contains(kind)));
        if !is_contained && sets.len() < MOST_SETS {
            sets.push(kinds.clone());
        }
    }
    sets
}

/// What a ruleset's levels deal. Until it has any: its own `kinds`, those that its mod brings, or the usual ones.
pub(super) fn of_ruleset(ruleset: &str, levels: &[Arc<Level>], rulebook: &Rulebook) -> Vec<Vec<Kind>> {
    let dealt = dealt_by(levels.iter().filter(|level| level.rules == ruleset));
    if !dealt.is_empty() {
        return dealt;
    }
    if let Some(own) = rulebook.rulesets().find(|known| known.id == ruleset && known.kinds != Level::default_kinds()) {
        return vec![own.kinds.clone()];
    }
    let mods = || rulebook.files.iter().filter(|file| file.origin != Origin::BuiltIn);
    let origin = mods().find(|file| file.defined.iter().any(|id| id == ruleset)).map(|file| &file.origin);
    let defined = mods().filter(|file| Some(&file.origin) == origin).flat_map(|file| &file.defined);
    let is_a_kind = |id: &&String| id.chars().all(|letter| letter.is_ascii_uppercase());
    let brought: Vec<Kind> = defined.filter(is_a_kind).filter_map(|id| Kind::named(id)).collect();
    vec![if Level::KINDS.contains(&brought.len()) { brought } else { Level::default_kinds() }]
}
