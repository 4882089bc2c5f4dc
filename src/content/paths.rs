//! Where content and mods are looked for, and in what order.

use std::path::{Path, PathBuf};

use super::file_type::FileType;
use super::walk::{ContentFile, Walker, embedded};
use crate::base::{Location, Problem};
use crate::script::Origin;

#[derive(Clone, Debug, Default)]
pub(crate) struct ContentPaths {
    /// The folder of `scripts/` and `levels/`, if one was asked for.
    pub content: Option<PathBuf>,
    /// The player's, which need not exist.
    pub mods_folder: Option<PathBuf>,
    /// Further mods, each a file or a folder.
    pub mods: Vec<PathBuf>,
    /// The names of the mods in the player's folder that are switched off.
    pub disabled: Vec<String>,
}

/// A file or folder in the mods folder, or one that was named on the command line.
#[derive(Clone, Debug)]
pub(crate) struct Mod {
    pub name: String,
    pub path: PathBuf,
    pub is_on: bool,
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

    /// Every file that counts, in load order.
    pub(super) fn gather(&self, content: Option<&Path>) -> (Vec<ContentFile>, Vec<Mod>, Vec<Problem>) {
        let (mut walker, mut mods) = (Walker::default(), Vec::<Mod>::new());
        match content {
            None => walker.files = embedded(),
            Some(folder) if !folder.join("scripts").is_dir() => {
                walker
                    .problems
                    .push(Location::path(folder).error("this is no content folder: it has no `scripts` in it"));
            }
            Some(folder) => {
                add_folder(&mut walker, folder, |name| ["scripts", "levels"].contains(&name), |_| Some(Origin::BuiltIn))
            }
        }
        if let Some(folder) = self.mods_folder.as_ref().filter(|folder| folder.is_dir()) {
            add_folder(
                &mut walker,
                folder,
                |_| true,
                |inside| {
                    let name = mod_name(inside);
                    let is_on = !self.disabled.iter().any(|disabled| disabled == name);
                    if !name.starts_with('_') && mods.iter().all(|known| known.name != name) {
                        mods.push(Mod { name: name.into(), path: folder.join(name), is_on });
                    }
                    is_on.then(|| Origin::Mod(name.into()))
                },
            );
        }
        for path in &self.mods {
            let name = path.display().to_string();
            add_path(&mut walker, path, &Origin::Mod(name.as_str().into()));
            mods.push(Mod { name, path: path.clone(), is_on: true });
        }
        (walker.files, mods, walker.problems)
    }
}

/// The mod that a file of the mods folder belongs to. Loose campaigns and themes are each a mod of their own.
pub(super) fn mod_name(inside: &str) -> &str {
    let is_shelf =
        inside.split_once('/').is_some_and(|(first, _)| ["levels", "themes"].contains(&&*first.to_lowercase()));
    inside.match_indices('/').nth(is_shelf.into()).map_or(inside, |(end, _)| &inside[..end])
}

fn add_folder(
    walker: &mut Walker,
    folder: &Path,
    enters: impl Fn(&str) -> bool,
    mut origin_of: impl FnMut(&str) -> Option<Origin>,
) {
    for inside in walker.list(folder, enters) {
        let path = folder.join(&inside);
        if let Some((file_type, origin)) =
            FileType::of(&path, &inside).and_then(|file_type| Some((file_type, origin_of(&inside)?)))
        {
            walker.add(&path, file_type, origin);
        }
    }
}

fn add_path(walker: &mut Walker, path: &Path, origin: &Origin) {
    if path.is_dir() {
        return add_folder(walker, path, |_| true, |_| Some(origin.clone()));
    }
    match FileType::of(path, "") {
        _ if !path.exists() => walker.problems.push(Location::path(path).error("there is no such file or folder")),
        None => walker.problems.push(Location::path(path).error("a mod is a `.lua` file or a folder")),
        Some(file_type) => {
            walker.add(path, file_type, origin.clone());
            // A script named alone can still require the helpers beside it.
            let folder = path.parent().unwrap_or(path);
            let mut beside = Walker::default();
            for inside in beside.list(&folder.join("."), |name| name.starts_with('_')) {
                let helper = folder.join(&inside);
                FileType::of(&helper, &inside)
                    .into_iter()
                    .for_each(|file_type| walker.add(&helper, file_type, origin.clone()));
            }
        }
    }
}
