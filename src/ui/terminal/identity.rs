//! Terminals by name and version, for what cannot be asked of them.

use std::process::{Command, Stdio};

use crate::ui::pixels::Blocks;

/// The version from which each draws those blocks itself, by its source or its changelog. A font may lack them, and
/// its own seldom fill the cell.
const DRAWN_SINCE: [(&str, &[u32], Blocks); 14] = [
    // The version is that of its library, and came with Alacritty 0.13.2.
    ("alacritty", &[2300], Blocks::Sextants),
    ("contour", &[0, 2, 1], Blocks::Sextants),
    ("foot", &[1, 7], Blocks::Sextants),
    ("foot", &[1, 20], Blocks::Octants),
    ("ghostty", &[1], Blocks::Sextants),
    ("ghostty", &[1, 1, 1], Blocks::Octants),
    ("iterm2", &[3, 6, 7], Blocks::Sextants),
    ("kitty", &[0, 19, 3], Blocks::Sextants),
    ("kitty", &[0, 40], Blocks::Octants),
    ("konsole", &[22, 4], Blocks::Sextants),
    ("vte", &[6000], Blocks::Sextants),
    ("vte", &[7800], Blocks::Octants),
    ("wezterm", &[20210814], Blocks::Sextants),
    ("wezterm", &[20250209], Blocks::Octants),
];

#[derive(Default)]
pub(super) struct Identity {
    /// In lower case.
    name: String,
    version: Vec<u32>,
}

impl Identity {
    pub(super) fn new(name: &str, version: u32) -> Self {
        Self { name: name.into(), version: vec![version] }
    }

    /// Reads `kitty(0.26.5)` or `tmux 3.6a`.
    pub(super) fn parse(text: &str) -> Self {
        let (name, version) = text.split_once([' ', '(']).unwrap_or((text, ""));
        let version = version.split(|letter: char| !letter.is_ascii_digit()).flat_map(str::parse).collect();
        Self { name: name.to_lowercase(), version }
    }

    pub(super) fn is(&self, name: &str, oldest: &[u32]) -> bool {
        self.name == name && self.version[..] >= *oldest
    }

    pub(super) fn blocks(&self) -> Blocks {
        let drawn = DRAWN_SINCE.iter().filter(|(name, oldest, _)| self.is(name, oldest));
        drawn.map(|&(.., blocks)| blocks).max().unwrap_or_default()
    }

    /// Others take kitty's protocol too, but the game stacks, crops and moves hundreds of images, and not one.
    pub(super) fn places_images_well(&self) -> bool {
        matches!(self.name.as_str(), "kitty" | "ghostty" | "konsole")
    }

    pub(super) fn is_multiplexer(&self) -> bool {
        matches!(self.name.as_str(), "tmux" | "zellij")
    }
}

/// The finest blocks of all the terminals that show this session of tmux. It waits for tmux's own program.
pub(super) fn blocks_outside_tmux() -> Option<Blocks> {
    let pane = std::env::var("TMUX_PANE").ok()?;
    let mut tmux = Command::new("tmux");
    tmux.args(["list-clients", "-t", &pane, "-F", "#{client_termtype}"]).stdin(Stdio::null());
    let names = tmux.output().ok()?.stdout;
    String::from_utf8_lossy(&names).lines().map(|name| Identity::parse(name).blocks()).min()
}
