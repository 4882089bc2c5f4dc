//! The options of every command, and what they lead to.

use std::ffi::OsString;
use std::path::PathBuf;

use super::report;
use crate::base::{Lang, Problem};
use crate::content::{Content, ContentPaths, Home};
use crate::progress::{SettingsFile, date_asked_for};
use crate::ui::{Context, LaunchOptions};

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub(super) struct GlobalOptions {
    /// Load this file or folder as a mod too (repeatable)
    #[arg(long, global = true, value_name = "PATH")]
    mods: Vec<PathBuf>,
    /// Skip your mods folder
    #[arg(long, global = true)]
    no_mods: bool,
    /// Take scripts/ and levels/ from this folder
    #[arg(long, global = true, value_name = "DIR")]
    content: Option<PathBuf>,
    /// The language of the screens: en, fr, or one that a mod brings
    #[arg(long, global = true, value_name = "CODE")]
    pub lang: Option<Lang>,
    /// The theme of the screens
    #[arg(long, global = true, value_name = "NAME")]
    pub theme: Option<String>,
}

impl GlobalOptions {
    /// Where `--mods` stands both before and after a command's name, clap keeps only those after. All of them count.
    pub(super) fn gather_mods(&mut self, arguments: impl Iterator<Item = OsString>) {
        let mut arguments = arguments.take_while(|argument| argument != "--");
        let mut mods = Vec::new();
        while let Some(argument) = arguments.next() {
            match argument.to_string_lossy().strip_prefix("--mods") {
                Some("") => mods.extend(arguments.next().map(PathBuf::from)),
                Some(joined) => mods.extend(joined.strip_prefix('=').map(PathBuf::from)),
                None => {}
            }
        }
        if mods.len() > self.mods.len() {
            self.mods = mods;
        }
    }

    pub(super) fn home(&self) -> Result<Home, Problem> {
        Home::find()
    }

    pub(super) fn paths(&self) -> ContentPaths {
        let home = if self.no_mods { None } else { self.home().ok() };
        self.paths_in(home.as_ref())
    }

    pub(super) fn paths_in(&self, home: Option<&Home>) -> ContentPaths {
        let settings = home.map(|home| SettingsFile::open(&home.settings).0.stored).unwrap_or_default();
        ContentPaths {
            content: self.content.clone(),
            mods_folder: home.map(|home| home.mods.clone()),
            mods: self.mods.clone(),
            settings: settings.mod_settings,
            settings_file: home.map(|home| home.settings.clone()),
            disabled: settings.disabled_mods.into_iter().collect(),
        }
    }

    /// All that loads. What does not is left out, and is among its problems.
    pub(super) fn content(&self) -> Content {
        Content::load(&self.paths())
    }

    /// What the screens need.
    pub(super) fn context(&self, content: Content) -> Result<Context, Problem> {
        date_asked_for()?;
        Context::new(self.home()?, LaunchOptions::from_environment(self.lang, self.theme.clone()), content)
    }

    /// The content, for a command that must not run without one of its scripts. Warnings are printed.
    pub(super) fn sound_content(&self) -> anyhow::Result<Content> {
        let content = self.content();
        warn_of_settings(&content);
        report::require_sound(content.script_problems())?;
        Ok(content)
    }
}

/// A line of the settings that cannot be read may be one that switches or sets a mod.
pub(super) fn warn_of_settings(content: &Content) {
    if let Some(file) = &content.paths.settings_file
        && !content.mods.is_empty()
        && let (_, Some(mistake)) = SettingsFile::open(file)
    {
        report::print(&Problem { is_error: false, ..mistake });
    }
}
