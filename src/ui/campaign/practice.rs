//! In practice, a script or a level takes effect as soon as it is saved.

use std::path::PathBuf;
use std::time::Duration;

use crate::base::Problem;
use crate::campaign::LevelList;
use crate::content::Content;
use crate::modding::Reloader;
use crate::progress::today;
use crate::ui::Context;

/// Where the levels come from.
pub(crate) enum Practised {
    File(PathBuf),
    Campaign(String),
}

impl Practised {
    pub(crate) fn list(&self, content: &Content) -> Result<LevelList, Problem> {
        match self {
            Self::File(path) => Ok(LevelList::single(&content.read_level(path)?, content)),
            Self::Campaign(id) => Ok(LevelList::on_day(content.campaign(id)?, content, today())),
        }
    }
}

/// Watches the files of what is being practised.
pub(super) struct EditWatcher {
    practised: Practised,
    reloader: Reloader,
}

impl EditWatcher {
    pub(super) fn new(practised: Practised, content: &Content) -> Self {
        let file = if let Practised::File(path) = &practised { Some(path.as_path()) } else { None };
        Self { reloader: Reloader::new(content, file), practised }
    }

    /// Lets time pass. If a file was saved, loads the content again, and gives the levels as they now are.
    pub(super) fn poll(&mut self, elapsed: Duration, cx: &mut Context) -> Option<Result<LevelList, Problem>> {
        let reloaded = cx.reload_if_saved(&mut self.reloader, elapsed)?;
        Some(reloaded.and_then(|()| self.practised.list(&cx.content)))
    }

    pub(super) fn next_look_in(&self) -> Duration {
        self.reloader.next_look_in()
    }
}
