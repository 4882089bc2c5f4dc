//! Putting a mod into the mods folder, and taking it out.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::base::{Location, Problem};
use crate::content::{Content, ContentPaths, Home, Mod, is_zip, real_path, zip_folder};

/// What an install did.
pub(crate) struct Installed {
    pub new: Mod,
    /// Where the files of the version that it replaced were kept.
    pub kept: Vec<PathBuf>,
}

/// Installs a script as it is, and a folder or a zip as one zip, so that an upgrade is a single rename.
pub(crate) fn install(source: &Path, home: &Home, content: &Content) -> Result<Installed, Vec<Problem>> {
    let refuse = |place: &Path, cause: &str| vec![Location::path(place).error(cause)];
    if real_path(source).starts_with(real_path(&home.mods)) {
        return Err(refuse(source, "this is in your mods folder already"));
    }
    let source_name = real_path(source).file_name().unwrap_or_default().to_string_lossy().into_owned();
    let loose_name = if source.is_dir() { format!("{source_name}.zip") } else { source_name };
    let mut new = try_out(source, &loose_name, content)?;
    if source.is_file() && !is_zip(source) && !source.extension().is_some_and(|end| end.eq_ignore_ascii_case("lua")) {
        return Err(refuse(source, "give a `.zip`, a folder or a `.lua` file"));
    }
    let file_name = if new.manifest.is_some() { format!("{}.zip", new.id) } else { loose_name.clone() };
    let target = home.mods.join(&file_name);
    let is_same_package = |old: &Mod| old.manifest.is_some() && new.manifest.is_some() && old.id == new.id;
    if content.mods.iter().any(|old| old.path == target && old.manifest.is_some() && !is_same_package(old)) {
        return Err(refuse(&target, "this file holds another mod; rename it first"));
    }
    let elsewhere: Vec<_> = content.mods.iter().filter(|old| is_same_package(old) && old.path != target).collect();

    let unwritable = |error| vec![Location::path(&target).unwritable(error)];
    let bytes = if source.is_dir() {
        zip_folder(source)
    } else {
        fs::read(source).map_err(|error| Location::path(source).unreadable(error))
    };
    let (_folder, draft) = write_draft(&target, &bytes.map_err(|problem| vec![problem])?).map_err(unwritable)?;
    // The copy may lack something that lay beside the original.
    try_out(&draft, &loose_name, content)?;

    let mut moved = Vec::new();
    let mut replaced: Vec<&PathBuf> =
        elsewhere.iter().filter(|old| !old.is_on_command_line).map(|old| &old.path).collect();
    // The rename would destroy a script, which may be the only copy.
    if target.exists() && !is_zip(&target) {
        replaced.push(&target);
    }
    let mut replace = || {
        for &old in &replaced {
            moved.push((old, move_aside(old, home)?));
        }
        fs::rename(&draft, &target)
    };
    if let Err(error) = replace() {
        for (old, aside) in &moved {
            // What cannot be put back is still among the removed mods.
            let _ = fs::rename(aside, old);
        }
        return Err(unwritable(error));
    }
    if new.manifest.is_none() {
        new.name = file_name;
    }
    new.path = target.clone();
    let mut kept = Vec::new();
    for (old, aside) in moved {
        let is_deleted = is_zip(old) && fs::remove_file(&aside).is_ok();
        if !is_deleted {
            kept.push(aside);
        }
    }
    Ok(Installed { new, kept })
}

/// Loads a mod among the player's others, without the one of that name, and returns it if it has no error.
fn try_out(path: &Path, replaced: &str, content: &Content) -> Result<Mod, Vec<Problem>> {
    let disabled = content.paths.disabled.iter().cloned().chain([replaced.to_owned()]).collect();
    let trial = Content::load(&ContentPaths { mods: vec![path.into()], disabled, ..content.paths.clone() });
    let found: Vec<&Mod> = trial.mods.iter().filter(|found| found.is_on_command_line).collect();
    let is_in_it = |problem: &&Problem| found.iter().any(|found| found.has(problem));
    let problems: Vec<Problem> = trial.problems.iter().filter(is_in_it).cloned().collect();
    let mut packages = found.iter().filter(|found| found.manifest.is_some());
    let refuse = |cause| Err(vec![Location::path(path).error(cause)]);
    if problems.iter().any(|problem| problem.is_error) {
        return Err(problems);
    }
    match (packages.next().or(found.first()), packages.next()) {
        (_, Some(_)) => refuse("this holds several mods; install them one by one"),
        (Some(&found), _) if trial.scripts.mods.iter().any(|loaded| loaded.id == found.id) => Ok(found.clone()),
        _ => refuse("there is no script, level or theme here"),
    }
}

/// Writes a file under its own name in a hidden folder beside its place, from where a rename puts it there whole.
fn write_draft(target: &Path, bytes: &[u8]) -> io::Result<(TempDir, PathBuf)> {
    let beside = target.with_file_name(".");
    fs::create_dir_all(target.parent().unwrap_or(&beside))?;
    let folder = TempDir::with_prefix_in(".potager-", beside)?;
    let draft = folder.path().join(target.file_name().unwrap_or_default());
    let mut file = File::create(&draft)?;
    file.write_all(bytes)?;
    file.sync_all()?;
    Ok((folder, draft))
}

/// Writes a package's folder as a zip.
pub(crate) fn pack(folder: &Path, target: &Path) -> Result<(), Problem> {
    let written = write_draft(target, &zip_folder(folder)?).and_then(|(_folder, draft)| fs::rename(draft, target));
    written.map_err(|error| Location::path(target).unwritable(error))
}

/// Deletes a zip. Anything else may be somebody's only copy, so it is moved, and its new place returned.
pub(crate) fn remove(found: &Mod, home: &Home) -> Result<Option<PathBuf>, Problem> {
    let removed = if is_zip(&found.path) {
        fs::remove_file(&found.path).map(|()| None)
    } else {
        move_aside(&found.path, home).map(Some)
    };
    removed.map_err(|error| Location::path(&found.path).error(format!("cannot be removed: {error}")))
}

fn move_aside(path: &Path, home: &Home) -> io::Result<PathBuf> {
    let name = path.file_name().unwrap_or_default().display();
    let mut places = (1..).map(|number| home.removed_mods.join(format!("{number}-{name}")));
    let free = places.find(|place| place.symlink_metadata().is_err()).unwrap_or_default();
    fs::create_dir_all(&home.removed_mods)?;
    fs::rename(path, &free)?;
    Ok(free)
}
