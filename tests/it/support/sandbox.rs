//! An empty home, and the binary set to use it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use super::Pty;

pub(crate) struct Sandbox(TempDir);

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    /// Writes a file, such as `mods/rake.lua`, and its folders.
    pub(crate) fn write(&self, relative: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    /// `potager ARGS`, run in this home, in English and true colour whatever the developer's own settings.
    pub(crate) fn command(&self, args: &[&str]) -> Command {
        self.program(Path::new(env!("CARGO_BIN_EXE_potager")), args)
    }

    /// Another program with the same surroundings, such as a shell that starts the game.
    pub(crate) fn program(&self, program: &Path, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(args).current_dir(self.0.path()).env("POTAGER_HOME", self.0.path());
        command.envs([("LANGUAGE", ""), ("LC_ALL", "C.UTF-8"), ("TERM", "xterm-256color"), ("COLORTERM", "truecolor")]);
        command.envs([("NO_COLOR", ""), ("COLORFGBG", ""), ("POTAGER_SILENT", "1"), ("POTAGER_TODAY", "2026-12-21")]);
        command.envs([("TMUX", ""), ("STY", ""), ("ZELLIJ", "")]);
        command
    }

    /// `potager ARGS` on a pseudo-terminal of 80×24.
    pub(crate) fn play(&self, args: &[&str]) -> Pty {
        Pty::start(&self.command(args), 80, 24)
    }
}
