//! Where the player's files live.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use etcetera::{AppStrategy, AppStrategyArgs};

use super::disk;
use crate::base::Problem;

/// The places of the player's files. None of them need exist yet.
#[derive(Clone, Debug)]
pub(crate) struct Home {
    pub mods: PathBuf,
    /// Where a mod that is removed or replaced goes.
    pub removed_mods: PathBuf,
    pub saves: PathBuf,
    pub replays: PathBuf,
    pub settings: PathBuf,
    pub log: PathBuf,
}

impl Home {
    /// Under `$POTAGER_HOME`, or else in the platform's usual folders.
    pub(crate) fn find() -> Result<Self, Problem> {
        if let Some(folder) = std::env::var_os("POTAGER_HOME").filter(|folder| !folder.is_empty()) {
            return Ok(Self::under(Path::new(&folder)));
        }
        let app = AppStrategyArgs { app_name: "potager".into(), ..Default::default() };
        let usual = etcetera::choose_app_strategy(app)
            .map_err(|_| Problem::new("no home folder was found; set POTAGER_HOME to a folder for saves and mods"))?;
        let data = usual.data_dir();
        Ok(Self {
            settings: usual.config_dir().join("settings.toml"),
            log: usual.state_dir().unwrap_or_else(|| data.clone()).join("potager.log"),
            ..Self::under(&data)
        })
    }

    pub(crate) fn under(folder: &Path) -> Self {
        Self {
            mods: folder.join("mods"),
            removed_mods: folder.join("removed-mods"),
            saves: folder.join("saves"),
            replays: folder.join("replays"),
            settings: folder.join("settings.toml"),
            log: folder.join("potager.log"),
        }
    }

    /// A log that has grown large becomes the one older log. Failing to write it is no reason to disturb a game.
    pub(crate) fn append_to_log(&self, lines: &[String]) {
        const MOST_BYTES: u64 = 1 << 20;
        let append = || -> io::Result<()> {
            if let Some(folder) = self.log.parent() {
                fs::create_dir_all(folder)?;
            }
            if self.log.metadata().is_ok_and(|file| file.len() > MOST_BYTES) {
                let older = self.log.with_extension("old.log");
                let _ = disk::delete(&older);
                disk::move_to(&self.log, &older)?;
            }
            File::options().create(true).append(true).open(&self.log)?.write_all((lines.join("\n") + "\n").as_bytes())
        };
        if !lines.is_empty() {
            let _ = append();
        }
    }
}
