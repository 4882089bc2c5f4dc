//! All that drawing code may see of the program.

use super::pixels::Surface;
use super::theme::Theme;
use crate::base::Lang;
use crate::keys::KeyMap;
use crate::match3::Rules;
use crate::progress::Speed;

/// The part of the [`Context`](super::Context) that pictures and words are made from. Drawing only gets a shared
/// reference to it, so it cannot reach a save, a folder, the speaker or the notice.
pub(crate) struct ViewContext {
    pub lang: Lang,
    pub keys: KeyMap,
    pub theme: Theme,
    pub surface: Surface,
    /// Of animations.
    pub speed: Speed,
    /// Every kind and rule that is loaded, for the sprites that are drawn outside a level.
    pub definitions: Rules,
    /// The bytes that a moving picture should keep within, if the terminal has been seen to fall behind.
    pub frame_bytes: Option<f32>,
}

impl ViewContext {
    /// For `t!`, which takes either context.
    pub(crate) fn lang(&self) -> Lang {
        self.lang
    }
}
