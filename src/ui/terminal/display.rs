//! The frames sent to the terminal.
//!
//! ratatui's own `Terminal` is not used: it writes on every frame though nothing changed, and its `Drop` panics
//! once the terminal has closed.

use std::io::{self, Write};
use std::time::Instant;

use base64::prelude::{BASE64_STANDARD, Engine};
use crossterm::queue;
use crossterm::style::Print;
use crossterm::terminal::{self, BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use ratatui::buffer::Buffer;
use ratatui::layout::Size;

use super::link::Link;
use super::pen::write_cells;
use super::pictures::PictureSender;
use super::replies::RECEIPT_QUESTION;
use crate::ui::pixels::{Protocol, Surface};

#[derive(Default)]
pub(super) struct Display {
    /// What the terminal shows, if that is known.
    shown: Option<Buffer>,
    protocol: Option<Protocol>,
    pictures: PictureSender,
    /// To be sent with the next frame.
    questions: Option<String>,
    pub link: Link,
}

impl Display {
    /// Has the next frame sent whole.
    pub(super) fn forget(&mut self) {
        self.shown = None;
    }

    pub(super) fn delete_pictures(&mut self) -> io::Result<()> {
        let mut bytes = Vec::new();
        self.forget();
        self.pictures.clear(&mut bytes)?;
        io::stdout().write_all(&bytes)
    }

    /// Has the next frame start with questions. It is sent whole, and so wipes out any that the terminal prints.
    pub(super) fn ask(&mut self, questions: String) {
        self.questions = Some(questions);
        self.forget();
    }

    /// Sends the cells that changed, in one synchronised write, or nothing if none did.
    pub(super) fn present(&mut self, frame: Buffer, surface: &Surface) -> io::Result<()> {
        let mut changes = Vec::new();
        let shown = match self.shown.take() {
            Some(shown) if shown.area == frame.area && self.protocol == surface.protocol => shown,
            _ => {
                self.pictures.clear(&mut changes)?;
                queue!(changes, Clear(ClearType::All))?;
                Buffer::empty(frame.area)
            }
        };
        self.protocol = surface.protocol;
        write_cells(&mut changes, shown.diff(&frame))?;
        self.pictures.send(&mut changes, &shown, &frame, surface)?;
        self.shown = Some(frame);
        if changes.is_empty() { Ok(()) } else { self.write(changes) }
    }

    fn write(&mut self, mut changes: Vec<u8>) -> io::Result<()> {
        let mut bytes = Vec::new();
        queue!(bytes, BeginSynchronizedUpdate)?;
        // kitty 0.26 garbles a sequence that starts such an update and arrives in two reads. An image would be lost.
        bytes.push(b'\r');
        if let Some(questions) = self.questions.take() {
            bytes.extend(questions.as_bytes());
            self.ask_for_receipt(&mut bytes, 0);
        }
        let size = changes.len();
        bytes.append(&mut changes);
        self.ask_for_receipt(&mut bytes, size);
        queue!(bytes, EndSynchronizedUpdate)?;
        let mut out = io::stdout().lock();
        out.write_all(&bytes)?;
        out.flush()
    }

    fn ask_for_receipt(&mut self, bytes: &mut Vec<u8>, size: usize) {
        if self.link.wants_receipt() {
            bytes.extend(RECEIPT_QUESTION.as_bytes());
            self.link.send(size, Instant::now());
        }
    }
}

/// A terminal that does not allow OSC 52 ignores it, and says nothing.
pub(super) fn copy(text: &str) -> io::Result<()> {
    crossterm::execute!(io::stdout(), Print(format!("\x1b]52;c;{}\x07", BASE64_STANDARD.encode(text))))
}

pub(super) fn size() -> Size {
    terminal::size().map_or(Size::ZERO, Size::from)
}
