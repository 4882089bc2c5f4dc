//! Mods as they lie on the disk: a file, a folder or a zip, with or without a `mod.toml`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use semver::Version;

use super::decode::MEBIBYTE;
use super::file_type::{FileType, MANIFEST, is_zip};
use super::package::{Manifest, ModSettings, Setting, archive};
use super::walk::{ListedFile, Listing, MOST_MEBIBYTES};
use crate::base::{Location, Problem, Source};
use crate::script::SettingValue;

/// A mod in the mods folder, or one that was named on the command line.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mod {
    /// What it is listed and switched off by: a package's id, or else its path as the player gave it.
    pub name: String,
    /// What other mods call it: a package's id, or else its file's name without the extension.
    pub id: String,
    pub path: PathBuf,
    /// None for a mod that is no package, or whose `mod.toml` has an error.
    pub manifest: Option<Arc<Manifest>>,
    pub is_on: bool,
    /// It is on, and has all that it needs.
    pub is_loaded: bool,
    pub is_on_command_line: bool,
}

impl Mod {
    pub(crate) fn version(&self) -> Option<&Version> {
        self.manifest.as_ref().map(|manifest| &manifest.version)
    }

    pub(crate) fn setting(&self, name: &str) -> Option<&Setting> {
        self.manifest.as_ref()?.settings.get(name)
    }

    /// The value of each of its settings.
    pub(crate) fn settings(&self, set: &ModSettings) -> BTreeMap<String, SettingValue> {
        let declared = self.manifest.iter().flat_map(|manifest| &manifest.settings);
        let set = |name| set.get(&self.id)?.get(name);
        declared.map(|(name, setting)| (name.clone(), setting.value(set(name)))).collect()
    }

    /// Whether a problem lies in one of its files.
    pub(crate) fn has(&self, problem: &Problem) -> bool {
        problem.place.as_ref().is_some_and(|place| Path::new(&*place.file).starts_with(&self.path))
    }
}

/// A mod whose files are listed, and not yet read.
#[derive(Default)]
pub(super) struct FoundMod {
    pub info: Mod,
    pub listing: Listing,
    pub manifest_source: Option<Source>,
    pub is_built_in: bool,
    /// Its files could not be listed, or its `mod.toml` has an error.
    pub is_broken: bool,
}

impl FoundMod {
    pub(super) fn place(&self) -> Location {
        Location::path(&self.info.path)
    }
}

/// Sorts files into mods.
#[derive(Default)]
pub(super) struct Finder {
    pub mods: Vec<FoundMod>,
    /// Each with the number of the mod that it keeps from loading.
    pub errors: Vec<(usize, Problem)>,
    unpacked_bytes: usize,
}

impl Finder {
    /// Each folder with a `mod.toml` and each zip is a mod of its own. Whatever is left is the mod at `path`.
    pub(super) fn add(&mut self, name: &str, path: &Path, listing: Result<Listing, Problem>) {
        let stem = if path.is_dir() { path.file_name() } else { path.file_stem() };
        let id = stem.unwrap_or_default().to_string_lossy().to_lowercase();
        let info = Mod { name: name.into(), id, path: path.into(), is_on: true, ..Mod::default() };
        let mut listing = match listing {
            Ok(listing) => listing,
            Err(error) => return self.add_broken(info, error),
        };
        let mut packages = Vec::new();
        while let Some(manifest) = outermost_manifest(&listing) {
            let source = listing.read(manifest);
            let folder = folder_of(manifest).to_owned();
            packages.push((source, listing.split_off(&folder)));
        }
        let root = listing.root.clone();
        let is_zip_on_disk = |file: &mut ListedFile| {
            file.bytes.is_none() && FileType::of(&root.join(&file.inside), &file.inside) == Some(FileType::Zip)
        };
        let zips: Vec<_> = listing.files.extract_if(.., is_zip_on_disk).map(|file| root.join(file.inside)).collect();
        if !listing.files.is_empty() {
            self.mods.push(FoundMod { info: info.clone(), listing, ..FoundMod::default() });
        }
        for (source, listing) in packages {
            let path = if is_zip(path) { path.into() } else { listing.root.clone() };
            self.add_package(Mod { path, ..info.clone() }, source, listing);
        }
        for zip in zips {
            self.add_zip(&if zip == path { name.into() } else { format!("{name}/{}", file_name(&zip)) }, &zip);
        }
    }

    fn add_zip(&mut self, name: &str, path: &Path) {
        let mut listing = match self.unpacked_bytes as u64 > 2 * MOST_MEBIBYTES * MEBIBYTE {
            true => Err(Location::path(path).error(format!("the zips hold over {} MiB in all", 2 * MOST_MEBIBYTES))),
            false => archive::read(path),
        };
        if let Ok(listing) = &mut listing {
            self.unpacked_bytes +=
                listing.files.iter().flat_map(|file| &file.bytes).map(|bytes| bytes.len()).sum::<usize>();
            let wrapper = listing.files.first().and_then(|file| Some(format!("{}/", file.inside.split_once('/')?.0)));
            if let Some(wrapper) = wrapper.filter(|top| listing.files.iter().all(|file| file.inside.starts_with(top))) {
                *listing = listing.split_off(&wrapper);
            }
        }
        let has_content = |listing: &Listing| listing.files.iter().any(|file| listing.file_type(file).is_some());
        match listing {
            Ok(listing) if !has_content(&listing) => {
                let warning = Location::path(path).warning("this zip is skipped: it holds no script, level or theme");
                self.add(name, path, Err(warning));
            }
            listing => self.add(name, path, listing),
        }
    }

    fn add_package(&mut self, info: Mod, source: Result<Source, Problem>, listing: Listing) {
        match source.clone().and_then(|source| Manifest::parse(&source)) {
            Ok(manifest) => {
                let name = manifest.id.clone();
                let id = manifest.id.clone();
                let info = Mod { name, id, manifest: Some(manifest.into()), ..info };
                self.mods.push(FoundMod { info, listing, manifest_source: source.ok(), ..FoundMod::default() });
            }
            Err(error) => self.add_broken(info, error),
        }
    }

    fn add_broken(&mut self, info: Mod, error: Problem) {
        self.errors.push((self.mods.len(), error));
        self.mods.push(FoundMod { info, is_broken: true, ..FoundMod::default() });
    }
}

fn outermost_manifest(listing: &Listing) -> Option<&ListedFile> {
    let named = listing.files.iter().filter(|file| file.inside[folder_of(file).len()..].eq_ignore_ascii_case(MANIFEST));
    let manifests = named.filter(|file| listing.file_type(file) == Some(FileType::Manifest));
    manifests.min_by_key(|file| file.inside.matches('/').count())
}

fn folder_of(file: &ListedFile) -> &str {
    &file.inside[..file.inside.rfind('/').map_or(0, |slash| slash + 1)]
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
