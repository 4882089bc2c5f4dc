//! Where content and mods are looked for.

use std::fs;
use std::path::{Path, PathBuf};

use super::file_type::{FileType, MANIFEST, is_hidden, why_skipped};
use super::found::{Finder, file_name};
use super::package::ModSettings;
use super::walk::{ListedFile, Listing, MOST_ENTRIES, real_path};
use crate::base::{Location, Problem};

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
}

impl ContentPaths {
    /// The folder that was asked for or, when the program runs from a checkout, that checkout.
    pub(crate) fn content_folder(&self) -> Option<PathBuf> {
        let is_checkout =
            |folder: &&Path| folder.join("scripts/scoring.lua").is_file() && folder.join("levels/farm").is_dir();
        let beside_the_program =
            || Some(std::env::current_exe().ok()?.ancestors().skip(1).take(4).find(is_checkout)?.into());
        self.content.clone().or_else(beside_the_program)
    }

    /// The built-in content, then the mods folder, then the command line.
    pub(super) fn find(&self, content: Option<&Path>, problems: &mut Vec<Problem>) -> Finder {
        let mut finder = find_built_in(content);
        let built_in = finder.mods.len();
        if let Some(folder) = self.mods_folder.as_ref().filter(|folder| folder.is_dir()) {
            match names_in(folder) {
                Ok(names) => names.iter().for_each(|name| add_installed(&mut finder, folder, name)),
                Err(error) => problems.push(error),
            }
        }
        for found in &mut finder.mods[built_in..] {
            found.info.is_on = !self.disabled.contains(&found.info.name);
        }
        let installed = finder.mods.len();
        for path in &self.mods {
            finder.add(&path.display().to_string(), path, list_named(path));
        }
        finder.mods[installed..].iter_mut().for_each(|found| found.info.is_on_command_line = true);
        finder
    }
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
    finder.mods.iter_mut().for_each(|found| found.is_built_in = true);
    finder
}

/// The mods of a mods folder, in the byte order of their files. Loose campaigns and themes are each a mod of their own.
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

fn add_installed(finder: &mut Finder, folder: &Path, name: &str) {
    let path = folder.join(name);
    let is_helper = name.split('/').any(|part| part.starts_with('_'));
    let listing = match path.is_dir().then(|| Listing::of_folder(&path, |_| true)) {
        None if name.eq_ignore_ascii_case(MANIFEST) => {
            Err(Location::path(&path).warning("this file is skipped: put it in a folder, with the files of its mod"))
        }
        None => Ok(Listing::new(folder, vec![ListedFile { inside: name.into(), bytes: None }])),
        // Its files are helpers by the folder's name, which must therefore be part of their paths.
        Some(Ok(Listing { files, .. })) if is_helper => {
            let within = |file: ListedFile| ListedFile { inside: format!("{name}/{}", file.inside), ..file };
            Ok(Listing::new(folder, files.into_iter().map(within).collect()))
        }
        Some(listing) => listing,
    };
    finder.add(name, &path, listing);
}

/// The files of a mod that was named on the command line.
fn list_named(path: &Path) -> Result<Listing, Problem> {
    let place = Location::path(path);
    let folder = path.parent().unwrap_or(path);
    let itself = ListedFile { inside: file_name(path), bytes: None };
    match FileType::of(path, "") {
        _ if path.is_dir() => Listing::of_folder(path, |_| true),
        _ if !path.exists() => Err(place.error("there is no such file or folder")),
        None | Some(FileType::Wav) => {
            Err(place.error(why_skipped(path, "").unwrap_or("a mod is a `.lua` file, a folder or a `.zip`".into())))
        }
        Some(FileType::Manifest) => Listing::of_folder(folder, |_| true),
        // A script named alone can still reach the helpers and sounds beside it.
        Some(FileType::Script { .. }) => {
            let is_helper = |name: &str| name.starts_with('_') && name != itself.inside;
            let is_wav = |name: &str| FileType::of(name.as_ref(), name) == Some(FileType::Wav);
            let mut files = Listing::of_folder(folder, is_helper).unwrap_or_default().files;
            let sounds = Listing::of_folder(folder, |name| is_wav(name) || name.eq_ignore_ascii_case("sounds"));
            files.extend(sounds.unwrap_or_default().files.into_iter().filter(|file| is_wav(&file.inside)));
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
