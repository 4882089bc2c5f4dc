//! All that drawing code may see of the program.

use super::pixels::Surface;
use super::theme::Theme;
use crate::base::Lang;
use crate::keys::KeyMap;
use crate::match3::Rules;
use crate::progress::Speed;

/// How a board is shown that is too large for its room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Zoom {
    /// As any other board, and scrolling.
    Near,
    /// As much of it as can be.
    Far,
}

/// The part of the [`Context`](super::Context) that pictures and words are made from. Drawing only gets a shared
/// reference to it, so it cannot reach a save, a folder, the speaker or the notice.
pub(crate) struct ViewContext {
    pub lang: Lang,
    pub keys: KeyMap,
    pub theme: Theme,
    pub surface: Surface,
    /// What the player has last chosen, since the game was started.
    pub zoom: Option<Zoom>,
    /// Of animations.
    pub speed: Speed,
    /// Every kind and rule that is loaded, for the sprites that are drawn outside a level.
    pub definitions: Rules,
}

impl ViewContext {
    /// As it is before any settings.
    pub(super) fn new(theme: Theme, definitions: Rules) -> Self {
        Self {
            lang: Lang::En,
            keys: KeyMap::default(),
            theme,
            surface: Surface::default(),
            zoom: None,
            speed: Speed::Normal,
            definitions,
        }
    }

    /// For `t!`, which takes either context.
    pub(crate) fn lang(&self) -> Lang {
        self.lang
    }

    /// The rows in which a sprite is easily read.
    pub(crate) fn sprite_rows(&self) -> u16 {
        if self.surface.character().height > 2 { 2 } else { 3 }
    }

    /// Whether items are sprites, and not emoji or letters. It goes by the window, so that every level has one style.
    pub(crate) fn is_painted(&self) -> bool {
        /// Of the usual board, and of the text under it.
        const ROWS: u16 = 9;
        const LINES: u16 = 2;
        self.theme.has_sprites() && self.surface.window.height >= ROWS * self.sprite_rows() + LINES
    }
}
