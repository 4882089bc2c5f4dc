//! Finds the mods: the built-in content, those in the mods folder, and those on the command line.
//!
//! A mod is a file, a folder or a zip, with or without a `mod.toml`. Here its files are listed, and only that one read.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use semver::Version;

use super::decode::read;
use super::listing::{
    FileType, ListedFile, Listing, MANIFEST, MOST_ENTRIES, is_helper_path, is_hidden, is_zip, real_path, why_skipped,
};
use super::package::{Manifest, ModSettings, Setting, archive, in_any_case};
use super::toml_file::place_of;
use crate::base::{Location, Problem, Source, composed, nearest_name};
use crate::script::{Origin, SettingValue};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ContentPaths {
    /// The folder of `scripts/` and `levels/`, if one was asked for.
    pub content: Option<PathBuf>,
    /// The player's, which need not exist.
    pub mods_folder: Option<PathBuf>,
    /// Further mods, each a file or a folder.
    pub mods: Vec<PathBuf>,
    /// The names of the mods in the player's folder that are switched off.
    pub disabled: Vec<String>,
    pub settings: ModSettings,
    /// Where those settings are written, for messages.
    pub settings_file: Option<PathBuf>,
}

impl ContentPaths {
    /// The folder that was asked for or, when the program runs from a checkout, that checkout.
    pub(crate) fn content_folder(&self) -> Option<PathBuf> {
        self.content.clone().or_else(checkout_around_the_program)
    }

    /// The built-in content, then the mods folder, then the command line.
    pub(super) fn find(&self, content: Option<&Path>, problems: &mut Vec<Problem>) -> Finder {
        let mut finder = find_built_in(content);
        let first_installed = finder.mods.len();
        if let Some(folder) = self.mods_folder.as_ref().filter(|folder| folder.is_dir()) {
            match names_in(folder) {
                Ok(names) => {
                    for name in names {
                        finder.add(&name, &folder.join(&name), list_installed(folder, &name));
                    }
                }
                Err(error) => problems.push(error),
            }
        }
        for found in &mut finder.mods[first_installed..] {
            found.info.is_on = !self.disabled.contains(&found.info.name);
        }
        let first_named = finder.mods.len();
        // These may be the same zips again, or their next versions, so they have the limit to themselves.
        finder.unpacked_bytes = 0;
        for path in &self.mods {
            finder.add(&path.display().to_string(), path, list_named(path));
        }
        for found in &mut finder.mods[first_named..] {
            found.info.is_on_command_line = true;
        }
        finder
    }
}

fn checkout_around_the_program() -> Option<PathBuf> {
    let is_checkout =
        |folder: &&Path| folder.join("scripts/scoring.lua").is_file() && folder.join("levels/farm").is_dir();
    let program = std::env::current_exe().ok()?;
    program.ancestors().skip(1).take(4).find(is_checkout).map(Path::to_owned)
}

pub(super) fn find_built_in(content: Option<&Path>) -> Finder {
    let listing = match content {
        None => Ok(Listing::embedded()),
        Some(folder) if folder.join("scripts").is_dir() => {
            Listing::of_folder(folder, |name| ["scripts", "levels"].contains(&name))
        }
        Some(folder) => Err(Location::path(folder).error("this is no content folder: it has no `scripts` in it")),
    };
    let mut finder = Finder::default();
    finder.add("", Path::new(""), listing);
    for found in &mut finder.mods {
        found.is_built_in = true;
    }
    finder
}

/// The mods of a mods folder, in the byte order of their files. Loose campaigns and themes are each a separate mod.
fn names_in(folder: &Path) -> Result<Vec<String>, Problem> {
    let entries = |folder: &Path| {
        let entries = fs::read_dir(folder).map_err(|error| Location::path(folder).unreadable(error))?;
        let names: Vec<_> = entries.flatten().take(MOST_ENTRIES + 1).map(|entry| file_name(&entry.path())).collect();
        if names.len() > MOST_ENTRIES {
            return Err(Location::path(folder).error(format!("there are over {MOST_ENTRIES} files and folders here")));
        }
        Ok(names.into_iter().filter(|name| !is_hidden(name)))
    };
    let mut names = Vec::new();
    for name in entries(folder)? {
        if ["levels", "themes"].contains(&&*name.to_lowercase()) && folder.join(&name).is_dir() {
            names.extend(entries(&folder.join(&name))?.map(|inner| format!("{name}/{inner}")));
        } else {
            names.push(name);
        }
    }
    names.sort_by_cached_key(|name| if folder.join(name).is_dir() { format!("{name}/") } else { name.clone() });
    Ok(names)
}

/// The files of a mod in the mods folder.
fn list_installed(folder: &Path, name: &str) -> Result<Listing, Problem> {
    let path = folder.join(name);
    if !path.is_dir() {
        if name.eq_ignore_ascii_case(MANIFEST) {
            let advice = "this file is skipped: put it in a folder, with the files of its mod";
            return Err(Location::path(&path).warning(advice));
        }
        return Ok(Listing::new(folder, vec![ListedFile { inside: name.into(), bytes: None }]));
    }
    let mut listing = Listing::of_folder(&path, |_| true)?;
    // Its files are helpers by the folder's name, which must therefore be part of their paths.
    if is_helper_path(name) {
        listing.root = folder.into();
        for file in &mut listing.files {
            file.inside = format!("{name}/{}", file.inside);
        }
    }
    Ok(listing)
}

/// The files of a mod that was named on the command line.
fn list_named(path: &Path) -> Result<Listing, Problem> {
    let place = Location::path(path);
    let folder = path.parent().unwrap_or(path);
    let itself = ListedFile { inside: file_name(path), bytes: None };
    if path.is_dir() {
        return Listing::of_folder(path, |_| true);
    }
    if !path.exists() {
        return Err(place.error("there is no such file or folder"));
    }
    match FileType::of(path, "") {
        None | Some(FileType::Sound | FileType::Picture) => {
            Err(place.error(why_skipped(path, "").unwrap_or("a mod is a `.lua` file, a folder or a `.zip`".into())))
        }
        Some(FileType::Manifest) => Listing::of_folder(folder, |_| true),
        // A script named alone can still reach the helpers, sounds and pictures beside it.
        Some(FileType::Script { .. }) => {
            let is_helper = |name: &str| name.starts_with('_') && name != itself.inside;
            let is_media = |name: &str| FileType::of(name.as_ref(), name).is_some_and(|file_type| file_type.is_media());
            let holds_media = |name: &str| ["sounds", "sprites"].iter().any(|folder| name.eq_ignore_ascii_case(folder));
            let mut files = Listing::of_folder(folder, is_helper).unwrap_or_default().files;
            let media = Listing::of_folder(folder, |name| is_media(name) || holds_media(name));
            files.extend(media.unwrap_or_default().files.into_iter().filter(|file| is_media(&file.inside)));
            files.insert(0, itself);
            Ok(Listing { root: folder.into(), files })
        }
        Some(_) => Ok(Listing::new(folder, vec![itself])),
    }
}

/// The folder of the package that a file is in, if it is in one.
pub(crate) fn package_around(file: &Path) -> Option<PathBuf> {
    let is_package = |folder: &&Path| folder.join(MANIFEST).is_file();
    real_path(file).ancestors().skip(1).find(is_package).map(Path::to_owned)
}

/// A mod in the mods folder, or one that was named on the command line.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mod {
    /// What it is listed and switched off by: a package's id, or else its path as the player gave it.
    pub name: String,
    /// What other mods call it: a package's id, or else its file's name without the extension.
    pub id: String,
    /// Its file or folder. Several mods may share one zip.
    pub path: PathBuf,
    /// What the names of its files start with: its path or, for a package in a zip, its folder in there.
    pub root: PathBuf,
    /// How much of it is held in memory, as a zip's files are.
    unpacked_bytes: u64,
    /// None for a mod that is no package, or whose `mod.toml` has an error.
    pub manifest: Option<Arc<Manifest>>,
    pub is_on: bool,
    /// It is on, and has all that it needs.
    pub is_loaded: bool,
    pub is_on_command_line: bool,
    /// A warning for each of the player's settings for it that is not used.
    pub setting_mistakes: Vec<Problem>,
}

impl Mod {
    pub(crate) fn version(&self) -> Option<&Version> {
        self.manifest.as_ref().map(|manifest| &manifest.version)
    }

    pub(crate) fn setting(&self, name: &str) -> Option<&Setting> {
        self.manifest.as_ref()?.settings.get(name)
    }

    /// The value of each of its settings.
    pub(crate) fn settings(&self, chosen: &ModSettings) -> BTreeMap<String, SettingValue> {
        let declared = self.manifest.iter().flat_map(|manifest| &manifest.settings);
        let chosen_value = |name| in_any_case(in_any_case(chosen, &self.id)?, name);
        declared.map(|(name, setting)| (name.clone(), setting.value(chosen_value(name)))).collect()
    }

    pub(super) fn find_setting_mistakes(&self, paths: &ContentPaths) -> Vec<Problem> {
        const MOST_REPORTED: usize = 20;
        let (Some(manifest), Some(file)) = (&self.manifest, &paths.settings_file) else { return Vec::new() };
        let mut mistakes = Vec::new();
        for (name, value) in in_any_case(&paths.settings, &self.id).into_iter().flatten() {
            let cause = match in_any_case(&manifest.settings, name) {
                Some(setting) => setting.objection(value).map(|objection| {
                    format!("the setting `{name}` of `{}` {objection}; it stays at {}", self.id, setting.default)
                }),
                // One that is like no other is most likely left from an earlier version, and does no harm.
                None => nearest_name(name, manifest.settings.keys())
                    .map(|near| format!("`{}` has no setting `{name}`; did you mean `{near}`?", self.id)),
            };
            if let Some(cause) = cause
                && mistakes.len() < MOST_REPORTED
            {
                let key = format!("mod_settings.{}.{name}", self.id);
                let line = read(file).ok().and_then(|source| place_of(&key, &source));
                mistakes.push(line.unwrap_or_else(|| Location::path(file)).warning(cause));
            }
        }
        mistakes
    }

    /// Whether a problem lies in one of its files, or in its settings.
    pub(crate) fn has(&self, problem: &Problem) -> bool {
        problem.place.as_ref().is_some_and(|place| self.has_file(&place.file))
            || self.setting_mistakes.contains(problem)
    }

    pub(crate) fn has_file(&self, file: &str) -> bool {
        Path::new(file).starts_with(&self.root) || Path::new(file) == self.path
    }

    /// Whether it can load together with those, within the limit on all zips.
    pub(crate) fn check_room_beside(&self, others: &[&Self]) -> Result<(), String> {
        let taken: u64 = others.iter().map(|other| other.unpacked_bytes).sum();
        archive::check_total(taken + self.unpacked_bytes)
    }
}

/// A mod whose files are listed, and not yet read.
#[derive(Default)]
pub(super) struct FoundMod {
    pub info: Mod,
    pub listing: Listing,
    pub manifest_source: Option<Source>,
    pub is_built_in: bool,
    /// Its files could not be listed or are all skipped, or its `mod.toml` has an error.
    pub is_broken: bool,
}

impl FoundMod {
    pub(super) fn place(&self) -> Location {
        Location::path(&self.info.path)
    }

    pub(super) fn origin(&self) -> Origin {
        if self.is_built_in { Origin::BuiltIn } else { Origin::Mod(self.info.name.as_str().into()) }
    }
}

/// Sorts files into mods.
#[derive(Default)]
pub(super) struct Finder {
    pub mods: Vec<FoundMod>,
    /// Each with the number of the mod that it keeps from loading.
    pub errors: Vec<(usize, Problem)>,
    unpacked_bytes: u64,
}

impl Finder {
    /// Each folder with a `mod.toml` and each zip is a mod of its own. Whatever is left is the mod at `path`.
    pub(super) fn add(&mut self, name: &str, path: &Path, listing: Result<Listing, Problem>) {
        let stem = if path.is_dir() { path.file_name() } else { path.file_stem() };
        let id = composed(&stem.unwrap_or_default().to_string_lossy()).to_lowercase();
        let info = Mod { name: name.into(), id, path: path.into(), root: path.into(), is_on: true, ..Mod::default() };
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
            self.add_loose(Mod { unpacked_bytes: listing.bytes_in_memory(), ..info.clone() }, listing);
        }
        for (source, listing) in packages {
            let path = if is_zip(path) { path.into() } else { listing.root.clone() };
            let root = listing.root.clone();
            let unpacked_bytes = listing.bytes_in_memory();
            self.add_package(Mod { path, root, unpacked_bytes, ..info.clone() }, source, listing);
        }
        for zip in zips {
            let zip_name = if zip == path { name.into() } else { format!("{name}/{}", file_name(&zip)) };
            let listing = self.list_zip(&zip);
            self.add(&zip_name, &zip, listing);
        }
    }

    fn list_zip(&mut self, path: &Path) -> Result<Listing, Problem> {
        let mut listing = archive::read(path, self.unpacked_bytes)?;
        self.unpacked_bytes += listing.bytes_in_memory();
        if let Some(wrapper) = wrapping_folder(&listing) {
            listing = listing.split_off(&wrapper);
        }
        if listing.files.iter().all(|file| listing.file_type(file).is_none() && listing.why_skipped(file).is_none()) {
            return Err(Location::path(path).warning("this zip is skipped: it holds no script, level or theme"));
        }
        Ok(listing)
    }

    /// A mod with nothing but files that are skipped, such as a `.7z`, does not count as loaded.
    fn add_loose(&mut self, info: Mod, listing: Listing) {
        let mut warnings = Vec::new();
        if listing.files.iter().all(|file| matches!(listing.file_type(file), None | Some(FileType::Zip))) {
            warnings.extend(listing.files.iter().filter_map(|file| listing.why_skipped(file)));
        }
        let is_broken = !warnings.is_empty();
        for warning in warnings {
            self.errors.push((self.mods.len(), warning));
        }
        self.mods.push(FoundMod { info, listing, is_broken, ..FoundMod::default() });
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

/// The one folder that holds all the files, with its `/`.
fn wrapping_folder(listing: &Listing) -> Option<String> {
    let (top, _) = listing.files.first()?.inside.split_once('/')?;
    let folder = format!("{top}/");
    listing.files.iter().all(|file| file.inside.starts_with(&folder)).then_some(folder)
}

fn outermost_manifest(listing: &Listing) -> Option<&ListedFile> {
    let named = listing.files.iter().filter(|file| file.inside[folder_of(file).len()..].eq_ignore_ascii_case(MANIFEST));
    let manifests = named.filter(|file| listing.file_type(file) == Some(FileType::Manifest));
    manifests.min_by_key(|file| file.inside.matches('/').count())
}

fn folder_of(file: &ListedFile) -> &str {
    &file.inside[..file.inside.rfind('/').map_or(0, |slash| slash + 1)]
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
