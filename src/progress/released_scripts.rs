//! The built-in scripts of the releases whose replays and saves name their scripts by a hash, and do not carry them.

use std::sync::LazyLock;

use crate::base::stable_hash;
use crate::content::Content;
use crate::script::{Origin, Rulebook, ScriptArchive, ScriptSet};

/// Those of `cbe611d` and `1acee21`, each under the hash that it has with no mod.
static RELEASED: LazyLock<ScriptArchive> =
    LazyLock::new(|| ScriptArchive::unpack(include_bytes!("released_scripts.json.gz")).unwrap_or_default());

/// `1acee21`, under which the replays of every earlier release verified too.
const LATEST: &str = "87b8ab7138901000";

/// Adds each set that is wanted and missing, if it is a release's scripts, alone or with today's mods.
pub(super) fn fill_in(archive: &mut ScriptArchive, wanted: &[String], content: &Content) {
    let is_missing = |archive: &ScriptArchive, hash: &String| wanted.contains(hash) && archive.get(hash).is_none();
    if !wanted.iter().any(|hash| is_missing(archive, hash)) {
        return;
    }
    for built_in in RELEASED.sets() {
        for scripts in [ScriptSet::clone(built_in), with_mods(built_in, content)] {
            let hash = hash_in_formats_1_and_2(&scripts);
            if is_missing(archive, &hash) {
                archive.add_as(&[hash], &content.rulebook.without_failures(&scripts));
            }
        }
    }
}

/// The nearest that can be had to scripts that are lost.
pub(super) fn best_guess(had_mods: bool, content: &Content) -> ScriptSet {
    let built_in = RELEASED.get(LATEST).cloned().unwrap_or_default();
    if !had_mods {
        return ScriptSet::clone(&built_in);
    }
    // A mod of today's may need what was not built in then.
    let scripts = content.rulebook.without_failures(&with_mods(&built_in, content));
    Rulebook::load(&scripts.clone().into()).without_failures(&scripts)
}

fn with_mods(built_in: &ScriptSet, content: &Content) -> ScriptSet {
    let mut scripts = built_in.clone();
    for loaded in content.scripts.mods.iter().filter(|loaded| !loaded.is_built_in) {
        // A package takes the place of a built-in one that has its id.
        if loaded.version.is_some() {
            scripts.files.retain(|file| file.package.as_deref() != Some(&loaded.id));
            scripts.mods.retain(|earlier| !earlier.is_built_in || earlier.id != loaded.id);
        }
        scripts.mods.push(loaded.clone());
    }
    scripts.files.extend(content.scripts.files.iter().filter(|file| file.origin != Origin::BuiltIn).cloned());
    scripts
}

/// Of each script's text and then each mod's settings, with a zero after each.
pub(super) fn hash_in_formats_1_and_2(scripts: &ScriptSet) -> String {
    let mut bytes = Vec::new();
    for file in &scripts.files {
        bytes.extend(file.source.text.bytes());
        bytes.push(0);
    }
    for value in scripts.mods.iter().flat_map(|loaded| loaded.settings.values()) {
        bytes.extend(value.to_string().bytes());
        bytes.push(0);
    }
    format!("{:016x}", stable_hash(bytes.into_iter()))
}
