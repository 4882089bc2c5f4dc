//! Loading content again when a file is saved.

use std::path::Path;
use std::time::Duration;

use super::watch::Watch;
use crate::base::Problem;
use crate::content::Content;

pub(crate) struct Reloader {
    watch: Watch,
}

impl Reloader {
    /// Watches all that the content came from and, with it, a level's or a board's file.
    pub(crate) fn new(content: &Content, file: Option<&Path>) -> Self {
        let built_in = content.folder.iter().flat_map(|folder| [folder.join("scripts"), folder.join("levels")]);
        let mods = content.paths.mods_folder.iter().chain(&content.paths.mods).cloned();
        let beside = file.into_iter().flat_map(|file| [file.to_owned(), file.with_file_name("campaign.toml")]);
        // Those of a script that was named alone lie in no folder of the mods.
        let helpers = content.scripts.files.iter().filter(|file| file.is_helper).map(|file| (*file.source.name).into());
        Self { watch: Watch::new(built_in.chain(mods).chain(beside).chain(helpers).collect()) }
    }

    pub(crate) fn next_look_in(&self) -> Duration {
        self.watch.next_look_in()
    }

    /// Lets time pass. If something was saved, returns the content as it now stands.
    pub(crate) fn poll(&mut self, elapsed: Duration, current: &Content) -> Option<Content> {
        if self.watch.has_changed(elapsed) { Some(Content::load(&current.paths)) } else { None }
    }
}

/// The first error in a file that was sound before. A mod that has been broken all along must not hold the others back.
pub(crate) fn newly_broken<'a>(before: &Content, after: &'a Content) -> Option<&'a Problem> {
    let file = |problem: &Problem| problem.place.as_ref().map(|place| place.file.clone());
    after.errors().find(|error| before.errors().all(|old| file(old) != file(error)))
}
