//! Sends the surface's images as real pictures, with a driver for each protocol.

mod kitty;
mod kitty_images;
mod palette;
mod sixel;
mod sixel_encoder;
#[cfg(test)]
mod tests;

use std::io;

use ratatui::buffer::Buffer;

use crate::ui::pixels::{Protocol, Surface};
use kitty::KittyDriver;
use sixel::SixelDriver;

#[derive(Default)]
pub(super) struct PictureSender {
    kitty: KittyDriver,
    sixel: SixelDriver,
}

impl PictureSender {
    /// The text that changed from `last` to `frame` has been written already.
    pub(super) fn send(
        &mut self,
        out: &mut Vec<u8>,
        last: &Buffer,
        frame: &Buffer,
        surface: &Surface,
    ) -> io::Result<()> {
        match surface.protocol {
            Some(Protocol::Kitty) => self.kitty.send(out, frame, surface),
            Some(Protocol::Sixel) => self.sixel.send(out, last, frame, surface),
            None => Ok(()),
        }
    }

    /// Deletes all that the terminal was sent. It must come before the screen is cleared or left.
    pub(super) fn clear(&mut self, out: &mut Vec<u8>) -> io::Result<()> {
        std::mem::take(self).kitty.clear(out)
    }
}
