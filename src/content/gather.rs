//! Reads the files of the mods that load, in the order that they load.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::decode::MEBIBYTE;
use super::file_type::{FileType, why_skipped};
use super::found::{Finder, FoundMod, Mod};
use super::load_order::load_order;
use super::package::ModSettings;
use super::walk::{ListedFile, MOST_MEBIBYTES, real_path};
use super::wav_file::wav_file;
use crate::base::{Location, Problem, Source};
use crate::script::{LoadedMod, Origin};
use crate::sound::WavFile;

#[derive(Clone)]
pub(super) struct ContentFile {
    pub file_type: FileType,
    pub origin: Origin,
    pub package: Option<Arc<str>>,
    /// The top folder of its mod.
    pub root: Arc<Path>,
    pub source: Result<Source, Problem>,
}

#[derive(Default)]
pub(super) struct Gathered {
    pub files: Vec<ContentFile>,
    pub wavs: Vec<(PathBuf, WavFile)>,
    /// Those of the player's that have anything to show, loaded or not.
    pub mods: Vec<Mod>,
    pub loaded: Vec<LoadedMod>,
    pub problems: Vec<Problem>,
    /// So that a file is read once, by whatever names it is reached.
    seen: HashSet<PathBuf>,
    bytes: u64,
}

pub(super) fn gather(
    Finder { mut mods, errors, .. }: Finder,
    settings: &ModSettings,
    problems: Vec<Problem>,
) -> Gathered {
    let mut gathered = Gathered { problems, ..Gathered::default() };
    gathered.problems.extend(errors.into_iter().filter(|&(number, _)| mods[number].info.is_on).map(|(_, error)| error));
    for number in load_order(&mods, &mut gathered.problems) {
        let found = &mut mods[number];
        found.info.is_loaded = true;
        let real_root = real_path(&found.listing.root);
        found.listing.files.iter().for_each(|file| gathered.read(found, &real_root, file));
        let is_new = gathered.loaded.iter().all(|known| known.is_built_in || known.id != found.info.id);
        if found.info.manifest.is_some() || (is_new && !found.is_built_in && has_content(found)) {
            gathered.loaded.push(loaded_mod(found, settings));
        }
    }
    let has_mistake = |found: &FoundMod| {
        let files = &found.listing.files;
        found.is_broken || files.iter().any(|file| why_skipped(&found.listing.path(file), &file.inside).is_some())
    };
    let is_shown = |found: &FoundMod| found.info.is_on_command_line || has_content(found) || has_mistake(found);
    gathered.mods =
        mods.into_iter().filter(|found| !found.is_built_in && is_shown(found)).map(|found| found.info).collect();
    gathered
}

/// Helpers, sounds and tests alone make no mod.
fn has_content(FoundMod { listing, .. }: &FoundMod) -> bool {
    let counts =
        |file_type| !matches!(file_type, FileType::Script { is_helper: true } | FileType::Test | FileType::Wav);
    listing.files.iter().filter_map(|file| listing.file_type(file)).any(counts)
}

fn loaded_mod(FoundMod { info, is_built_in, .. }: &FoundMod, settings: &ModSettings) -> LoadedMod {
    LoadedMod {
        id: info.id.clone(),
        version: info.version().map(ToString::to_string),
        settings: info.settings(settings),
        is_built_in: *is_built_in,
    }
}

impl Gathered {
    fn read(&mut self, FoundMod { info, listing, is_built_in, .. }: &FoundMod, real_root: &Path, file: &ListedFile) {
        let path = listing.path(file);
        let place = Location::path(&path);
        // A file that is named on the command line counts, even if its name starts with `_` or `.`.
        let inside = if info.is_on_command_line && path == info.path { "" } else { &file.inside };
        let top = inside.split_once('/').map(|(top, _)| top.to_lowercase());
        let is_library = info.manifest.is_some() && matches!(top.as_deref(), Some("lib" | "tests"));
        let file_type = match FileType::of(&path, inside) {
            None => return self.problems.extend(why_skipped(&path, inside).map(|why| place.warning(why))),
            Some(FileType::Manifest | FileType::Zip) => return,
            Some(FileType::Wav) => return self.wavs.push((path.clone(), wav_file(path, file))),
            Some(FileType::Script { is_helper }) => FileType::Script { is_helper: is_helper || is_library },
            Some(file_type) => file_type,
        };
        let is_itself = file.bytes.is_some() || file_type == FileType::Script { is_helper: true };
        let real = match is_built_in {
            _ if is_itself => path,
            // They are hundreds, so their folder is looked up once.
            true => real_root.join(&file.inside),
            false => real_path(&path),
        };
        if !self.seen.insert(real) {
            return;
        }
        let source = match self.bytes > MOST_MEBIBYTES * MEBIBYTE {
            true => Err(place.error(format!("the scripts, levels and themes are over {MOST_MEBIBYTES} MiB in all"))),
            false => listing.read(file),
        };
        self.bytes += source.as_ref().map_or(0, |source| source.text.len() as u64);
        let origin = if *is_built_in { Origin::BuiltIn } else { Origin::Mod(info.name.as_str().into()) };
        let package = info.manifest.as_ref().map(|manifest| manifest.id.as_str().into());
        self.files.push(ContentFile { file_type, origin, package, root: listing.root.as_path().into(), source });
    }
}
