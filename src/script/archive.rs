//! Sets of scripts as replays and saves keep them: compressed, and found by a hash.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};
use serde::{Deserialize, Serialize};

use super::set::{LoadedMod, Origin, ScriptFile, ScriptSet};
use crate::base::{Source, stable_hash};
use crate::match3::EngineVersion;

/// Limits on an archive, unpacked. All the scripts that can be loaded at once are within them.
pub(crate) const MOST_ARCHIVE_MEBIBYTES: usize = 64;
const MOST_FILES_IN_A_SET: usize = 100_000;

#[derive(Clone, Debug, Default)]
pub(crate) struct ScriptArchive {
    sets: BTreeMap<String, Arc<ScriptSet>>,
}

/// One set, ready for an archive.
pub(crate) struct ArchivedScripts {
    /// It changes with anything that could change a game, and is the same on every machine.
    pub hash: String,
    scripts: Arc<ScriptSet>,
}

/// The JSON inside an archive. Most texts are in every set, and are written once.
#[derive(Default, Serialize, Deserialize)]
struct PackedArchive {
    texts: Vec<Arc<str>>,
    sets: BTreeMap<String, PackedSet>,
}

#[derive(Serialize, Deserialize)]
struct PackedSet {
    files: Vec<PackedFile>,
    mods: Vec<LoadedMod>,
    /// Archives of version 1 did not say.
    engine: Option<EngineVersion>,
}

#[derive(Serialize, Deserialize)]
struct PackedFile {
    name: Arc<str>,
    root: String,
    /// `None` for a built-in script.
    from_mod: Option<Arc<str>>,
    package: Option<Arc<str>>,
    is_helper: bool,
    /// Its place in `texts`.
    text: usize,
}

impl ArchivedScripts {
    pub(super) fn new(scripts: &ScriptSet) -> Self {
        let scripts = without_local_paths(scripts);
        Self { hash: hash_of(&scripts), scripts: Arc::new(scripts) }
    }
}

impl ScriptArchive {
    pub(crate) fn add(&mut self, archived: &ArchivedScripts) {
        self.sets.insert(archived.hash.clone(), archived.scripts.clone());
    }

    /// Keeps a set under hashes that are already in use for it.
    pub(crate) fn add_as(&mut self, hashes: &[String], scripts: &ScriptSet) {
        let scripts = Arc::new(without_local_paths(scripts));
        for hash in hashes {
            self.sets.insert(hash.clone(), scripts.clone());
        }
    }

    pub(crate) fn extend(&mut self, other: &Self) {
        self.sets.extend(other.sets.clone());
    }

    pub(crate) fn retain(&mut self, is_wanted: impl Fn(&str) -> bool) {
        self.sets.retain(|hash, _| is_wanted(hash));
    }

    pub(crate) fn get(&self, hash: &str) -> Option<&Arc<ScriptSet>> {
        self.sets.get(hash)
    }

    pub(crate) fn hashes(&self) -> impl Iterator<Item = &str> {
        self.sets.keys().map(String::as_str)
    }

    pub(crate) fn sets(&self) -> impl Iterator<Item = &Arc<ScriptSet>> {
        self.sets.values()
    }

    /// JSON, compressed with gzip.
    pub(crate) fn pack(&self) -> Result<Vec<u8>, String> {
        let mut packed = PackedArchive::default();
        let mut text_numbers = HashMap::new();
        for (hash, scripts) in &self.sets {
            let mut files = Vec::new();
            for file in &scripts.files {
                let text = *text_numbers.entry(&file.source.text).or_insert(packed.texts.len());
                if text == packed.texts.len() {
                    packed.texts.push(file.source.text.clone());
                }
                files.push(PackedFile::new(file, text));
            }
            packed
                .sets
                .insert(hash.clone(), PackedSet { files, mods: scripts.mods.clone(), engine: Some(scripts.engine) });
        }
        let json = serde_json::to_vec(&packed).map_err(|error| error.to_string())?;
        check_size(json.len())?;
        let mut bytes = Vec::new();
        GzEncoder::new(&*json, Compression::default()).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
        Ok(bytes)
    }

    pub(crate) fn unpack(bytes: &[u8]) -> Result<Self, String> {
        let mut json = Vec::new();
        let mut within_limit = GzDecoder::new(bytes).take((MOST_ARCHIVE_MEBIBYTES << 20) as u64 + 1);
        within_limit.read_to_end(&mut json).map_err(|error| format!("its scripts are damaged: {error}"))?;
        check_size(json.len())?;
        let packed: PackedArchive =
            serde_json::from_slice(&json).map_err(|error| format!("its scripts are damaged: {error}"))?;
        let mut archive = Self::default();
        for (hash, set) in packed.sets {
            archive.sets.insert(hash, Arc::new(set.unpack(&packed.texts)?));
        }
        Ok(archive)
    }
}

impl PackedSet {
    fn unpack(self, texts: &[Arc<str>]) -> Result<ScriptSet, String> {
        if self.files.len() > MOST_FILES_IN_A_SET {
            return Err(format!("its scripts are over the limit of {MOST_FILES_IN_A_SET} files"));
        }
        let mut files = Vec::new();
        let mut bytes = 0;
        for file in self.files {
            let text = texts.get(file.text).ok_or("its scripts are damaged: a file has no text")?;
            // One text may stand for any number of files.
            bytes += text.len();
            check_size(bytes)?;
            files.push(ScriptFile {
                source: Source { text: text.clone(), ..Source::new(&file.name, "") },
                origin: file.from_mod.map_or(Origin::BuiltIn, Origin::Mod),
                package: file.package,
                root: Path::new(&file.root).into(),
                is_helper: file.is_helper,
            });
        }
        let engine = self.engine.unwrap_or(EngineVersion::V1);
        Ok(ScriptSet { files, engine, mods: self.mods, is_from_archive: true, ..ScriptSet::default() })
    }
}

impl PackedFile {
    fn new(file: &ScriptFile, text: usize) -> Self {
        let from_mod = match &file.origin {
            Origin::BuiltIn => None,
            Origin::Mod(name) => Some(name.clone()),
        };
        Self {
            name: file.source.name.clone(),
            root: file.root.display().to_string(),
            from_mod,
            package: file.package.clone(),
            is_helper: file.is_helper,
            text,
        }
    }
}

fn check_size(bytes: usize) -> Result<(), String> {
    if bytes > MOST_ARCHIVE_MEBIBYTES << 20 {
        return Err(format!("its scripts are over the limit of {MOST_ARCHIVE_MEBIBYTES} MiB"));
    }
    Ok(())
}

fn hash_of(scripts: &ScriptSet) -> String {
    let mut files = Vec::new();
    for file in &scripts.files {
        files.push((PackedFile::new(file, 0), stable_hash(file.source.text.bytes())));
    }
    let json = match scripts.engine {
        EngineVersion::V1 => serde_json::to_vec(&(files, &scripts.mods)),
        engine => serde_json::to_vec(&(files, &scripts.mods, engine)),
    };
    format!("{:016x}", stable_hash(json.unwrap_or_default().into_iter()))
}

/// A replay is sent to other people, so it does not say where its scripts lay. Files that could `require` each other
/// still can: the outermost folder that they share is given a plain name, and all below it stays.
fn without_local_paths(scripts: &ScriptSet) -> ScriptSet {
    let roots: BTreeSet<(bool, &Path)> =
        scripts.files.iter().map(|file| (file.origin == Origin::BuiltIn, &*file.root)).collect();
    let mut mod_folders = Vec::new();
    let mut mod_names = Vec::new();
    let mut files = Vec::new();
    for file in &scripts.files {
        let is_built_in = file.origin == Origin::BuiltIn;
        // The empty path is the start of any other, even of one that is absolute.
        let holds_it =
            |folder: &&Path| roots.contains(&(is_built_in, folder)) && folder.is_absolute() == file.root.is_absolute();
        let outermost = file.root.ancestors().filter(holds_it).last().unwrap_or(&file.root);
        let mut top = String::new();
        let mut origin = Origin::BuiltIn;
        if let Origin::Mod(name) = &file.origin {
            top = format!("mods-{}", number_among(&mut mod_folders, outermost));
            origin = Origin::Mod(number_among(&mut mod_names, name).to_string().into());
        }
        let name = moved(Path::new(&*file.source.name), outermost, &top);
        files.push(ScriptFile {
            source: Source { name: name.into(), text: file.source.text.clone() },
            root: Path::new(&moved(&file.root, outermost, &top)).into(),
            origin,
            ..file.clone()
        });
    }
    ScriptSet {
        files,
        engine: scripts.engine,
        mods: scripts.mods.clone(),
        is_from_archive: true,
        ..ScriptSet::default()
    }
}

/// From 1, in the order that they were first seen.
fn number_among<T: PartialEq>(seen: &mut Vec<T>, item: T) -> usize {
    if let Some(index) = seen.iter().rposition(|known| *known == item) {
        return index + 1;
    }
    seen.push(item);
    seen.len()
}

/// With `/` on every system.
fn moved(path: &Path, from: &Path, to: &str) -> String {
    let inside = path.strip_prefix(from).unwrap_or(path);
    let mut parts = vec![to.into()];
    parts.extend(inside.iter().map(|part| part.to_string_lossy()));
    parts.retain(|part| !part.is_empty());
    parts.join("/")
}
