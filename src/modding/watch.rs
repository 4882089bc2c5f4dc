//! Notices when files are saved.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use crate::content::files_under;

/// Every file's path, length and time of change.
type Stamps = Vec<(PathBuf, u64, Option<SystemTime>)>;

/// Looks at some files and folders now and then. They need not exist yet.
pub(crate) struct Watch {
    roots: Vec<PathBuf>,
    loaded: Stamps,
    seen: Stamps,
    since_look: Duration,
}

impl Watch {
    const PERIOD: Duration = Duration::from_millis(500);
    /// A change is looked at again this much later.
    const SETTLING: Duration = Duration::from_millis(100);

    pub(crate) fn new(roots: Vec<PathBuf>) -> Self {
        let loaded = stamps(&roots);
        Self { roots, seen: loaded.clone(), loaded, since_look: Duration::ZERO }
    }

    pub(crate) fn next_look_in(&self) -> Duration {
        let period = if self.seen == self.loaded { Self::PERIOD } else { Self::SETTLING };
        period.saturating_sub(self.since_look)
    }

    /// Lets time pass, and says whether it is time to load again. An editor may empty or remove a file before it
    /// writes it, so a change counts once two looks agree on it.
    pub(crate) fn has_changed(&mut self, elapsed: Duration) -> bool {
        self.since_look += elapsed;
        if !self.next_look_in().is_zero() {
            return false;
        }
        self.since_look = Duration::ZERO;
        let now = stamps(&self.roots);
        let has_changed = now == self.seen && now != self.loaded;
        if has_changed {
            self.loaded = now.clone();
        }
        self.seen = now;
        has_changed
    }
}

fn stamps(roots: &[PathBuf]) -> Stamps {
    let stamp = |path: PathBuf| fs::metadata(&path).ok().map(|file| (path, file.len(), file.modified().ok()));
    roots.iter().flat_map(|root| files_under(root)).filter_map(stamp).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_is_reported_once_and_litter_never() {
        let folder = tempfile::tempdir().unwrap();
        let mods = folder.path().join("mods");
        let mut watch = Watch::new(vec![mods.clone()]);
        let mut looks = || [(); 3].map(|()| watch.has_changed(Watch::PERIOD));

        fs::create_dir(&mods).unwrap();
        fs::write(mods.join(".a.lua.swp"), "").unwrap();
        fs::write(mods.join("a.lua~"), "").unwrap();
        assert_eq!(looks(), [false; 3]);
        fs::write(mods.join("_helper.lua"), "").unwrap();
        assert_eq!(looks(), [false, true, false]);
        fs::remove_file(mods.join("_helper.lua")).unwrap();
        assert_eq!(looks(), [false, true, false]);
    }
}
