//! Putting a mod into the mods folder, and taking it out. Nothing is deleted: what goes is moved to the removed mods.

use std::fs;
use std::path::{Path, PathBuf};

use crate::base::{Location, Problem};
use crate::content::disk::{self, Draft};
use crate::content::{Content, ContentPaths, Home, Mod, is_zip, real_path, zip_folder, zip_without};

/// What an install did.
pub(crate) struct Installed {
    pub new: Mod,
    /// Where the files that it replaced were kept.
    pub kept: Vec<PathBuf>,
}

/// Installs a script as it is, and a folder or a zip as one zip, so that it arrives by a single rename.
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

    // The file system may take two spellings for one name.
    let real_target = real_path(&target);
    let is_at_target = |old: &Mod| real_path(&old.path).starts_with(&real_target);
    let is_replaced = |old: &&Mod| match old.manifest {
        Some(_) => new.manifest.is_some() && old.id == new.id,
        None => is_at_target(old),
    };
    let (replaced, staying): (Vec<&Mod>, Vec<&Mod>) = content.mods.iter().partition(is_replaced);
    if let Some(other) = staying.iter().find(|other| is_at_target(other)) {
        return Err(refuse(&target, &format!("this file holds another mod, `{}`; rename it first", other.name)));
    }

    let unwritable = |error| vec![Location::path(&target).unwritable(error)];
    let bytes = if source.is_dir() {
        zip_folder(source)
    } else {
        fs::read(source).map_err(|error| Location::path(source).unreadable(error))
    };
    let draft = Draft::of_file(&target, &bytes.map_err(|problem| vec![problem])?).map_err(unwritable)?;
    // The copy may lack something that lay beside the original.
    let copy = try_out(&draft.path(), &loose_name, content)?;
    copy.check_room_beside(&staying).map_err(|cause| refuse(source, &cause))?;

    let kept = Removal::all_or_nothing(home, |removal| {
        removal.take_out(&replaced, &staying)?;
        removal.replace(&target, draft)
    });
    let kept = kept.map_err(|problem| vec![problem])?;
    if new.manifest.is_none() {
        new.name = file_name;
    }
    new.path = target;
    Ok(Installed { new, kept })
}

/// Loads a mod among the player's others, without the one of that name, and returns it if it has no error.
fn try_out(path: &Path, replaced: &str, content: &Content) -> Result<Mod, Vec<Problem>> {
    let disabled = content.paths.disabled.iter().cloned().chain([replaced.to_owned()]).collect();
    let trial = Content::load(&ContentPaths { mods: vec![path.into()], disabled, ..content.paths.clone() });
    let found: Vec<&Mod> = trial.mods.iter().filter(|found| found.is_on_command_line).collect();
    let is_in_it = |problem: &&Problem| found.iter().any(|found| found.has(problem));
    let mut problems: Vec<Problem> = trial.problems.iter().filter(is_in_it).cloned().collect();
    if problems.iter().any(|problem| problem.is_error) {
        return Err(problems);
    }
    let mut packages = found.iter().filter(|found| found.manifest.is_some());
    let cause = match (packages.next().or(found.first()), packages.next()) {
        (_, Some(_)) => "this holds several mods; install them one by one",
        (Some(&found), _) if trial.scripts.mods.iter().any(|loaded| loaded.id == found.id) => return Ok(found.clone()),
        _ => "there is no script, level or theme here",
    };
    problems.push(Location::path(path).error(cause));
    Err(problems)
}

/// Writes a package's folder as a zip. Returns where a different file of that name was kept, if there was one.
pub(crate) fn pack(folder: &Path, target: &Path, home: &Home) -> Result<Vec<PathBuf>, Problem> {
    let bytes = zip_folder(folder)?;
    if target.is_file() && fs::read(target).is_ok_and(|old| old == bytes) {
        return Ok(Vec::new());
    }
    let draft = Draft::of_file(target, &bytes).map_err(|error| Location::path(target).unwritable(error))?;
    Removal::all_or_nothing(home, |removal| removal.replace(target, draft))
}

/// Takes out one of the content's mods, and returns where its files were kept.
pub(crate) fn remove(found: &Mod, home: &Home, content: &Content) -> Result<Vec<PathBuf>, Problem> {
    let staying: Vec<&Mod> = content.mods.iter().filter(|other| other.root != found.root).collect();
    Removal::all_or_nothing(home, |removal| removal.take_out(&[found], &staying))
}

/// Files on their way to the removed mods.
struct Removal<'a> {
    home: &'a Home,
    /// What it has added to the removed mods.
    kept: Vec<PathBuf>,
    /// From where to where, in order.
    moves: Vec<(PathBuf, PathBuf)>,
}

impl<'a> Removal<'a> {
    /// Returns where things were kept. If a step fails, those before it are undone.
    fn all_or_nothing(
        home: &'a Home,
        steps: impl FnOnce(&mut Self) -> Result<(), Problem>,
    ) -> Result<Vec<PathBuf>, Problem> {
        let mut removal = Self { home, kept: Vec::new(), moves: Vec::new() };
        let Err(mut problem) = steps(&mut removal) else { return Ok(removal.kept) };
        for (from, to) in removal.moves.iter().rev() {
            let put_back = if from.is_file() {
                // A zip that was written again without a mod.
                fs::read(to).is_ok_and(|whole| disk::write_file(from, whole).is_ok())
            } else {
                disk::move_to(to, from).is_ok()
            };
            if !put_back {
                problem.cause += &Problem::new(format!("; {} is now {}", from.display(), to.display())).cause;
            }
        }
        Err(problem)
    }

    /// Any other mod that shares a zip or a folder with one of these stays where it is.
    fn take_out(&mut self, mods: &[&Mod], staying: &[&Mod]) -> Result<(), Problem> {
        let mut paths: Vec<&Path> = mods.iter().map(|found| &*found.path).collect();
        paths.sort();
        // What lies inside another of them goes with that one.
        paths.dedup_by(|inner, outer| inner.starts_with(outer));
        for path in paths {
            let sharers: Vec<&Mod> = staying.iter().copied().filter(|other| other.path.starts_with(path)).collect();
            if is_zip(path) && !sharers.is_empty() {
                let rest = zip_without(path, |file| belongs_to(file, mods, &sharers))?;
                let draft = Draft::of_file(path, &rest).map_err(|error| Location::path(path).unwritable(error))?;
                self.replace(path, draft)?;
            } else {
                let place = self.new_place_for(path);
                self.move_all_but(&sharers, path, &place)?;
            }
        }
        Ok(())
    }

    fn replace(&mut self, path: &Path, draft: Draft) -> Result<(), Problem> {
        if disk::is_taken(path) {
            let place = self.new_place_for(path);
            self.move_all_but(&[], path, &place)?;
        }
        draft.put_in_place().map_err(|error| Location::path(path).unwritable(error))
    }

    fn new_place_for(&mut self, path: &Path) -> PathBuf {
        let name = path.file_name().unwrap_or_default().display();
        let place = disk::first_free(|number| self.home.removed_mods.join(format!("{number}-{name}")));
        self.kept.push(place.clone());
        place
    }

    fn move_all_but(&mut self, staying: &[&Mod], from: &Path, to: &Path) -> Result<(), Problem> {
        let unmovable = |error| Location::path(from).error(format!("cannot be moved to {}: {error}", to.display()));
        if staying.iter().all(|other| !other.path.starts_with(from)) {
            disk::move_to(from, to).map_err(unmovable)?;
            self.moves.push((from.into(), to.into()));
        } else if staying.iter().all(|other| other.path != from) {
            if from.is_symlink() {
                let cause = "this is a link to a folder that holds other mods too; use `potager mods disable`";
                return Err(Location::path(from).error(cause));
            }
            let entries: Result<Vec<_>, _> = fs::read_dir(from).and_then(Iterator::collect);
            for entry in entries.map_err(unmovable)? {
                self.move_all_but(staying, &entry.path(), &to.join(entry.file_name()))?;
            }
        }
        Ok(())
    }
}

/// Whether a file is in one of these mods, and not in one of the `others` that lies inside that one.
fn belongs_to(file: &Path, mods: &[&Mod], others: &[&Mod]) -> bool {
    let innermost = |mods: &[&Mod]| {
        mods.iter().filter(|found| file.starts_with(&found.root)).map(|found| found.root.iter().count()).max()
    };
    innermost(mods) > innermost(others)
}
