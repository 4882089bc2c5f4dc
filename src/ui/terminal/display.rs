//! The terminal's modes, and the frames sent to it.
//!
//! ratatui's own `Terminal` is not used: it writes on every frame though nothing changed, and its `Drop` panics
//! once the terminal has closed.

use std::io::{self, Write};

use crossterm::event::{
    DisableFocusChange, DisableMouseCapture, EnableFocusChange, EnableMouseCapture, KeyboardEnhancementFlags,
    PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags,
};
use crossterm::terminal::{
    self, BeginSynchronizedUpdate, Clear, ClearType, DisableLineWrap, EnableLineWrap, EndSynchronizedUpdate,
    EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute, queue, style};
use ratatui::buffer::Buffer;
use ratatui::layout::Size;

use super::pen::write_cells;

#[derive(Default)]
pub(super) struct Display {
    /// What the terminal shows, if that is known.
    shown: Option<Buffer>,
}

impl Display {
    pub(super) fn enter(&mut self) -> io::Result<()> {
        self.forget();
        // The theme has dealt with NO_COLOR. crossterm's way, a reset for each colour, also cancels reverse video.
        style::force_color_output(true);
        terminal::enable_raw_mode()?;
        let mut out = io::stdout();
        execute!(out, EnterAlternateScreen, DisableLineWrap, cursor::Hide, EnableMouseCapture, EnableFocusChange)?;
        // Asking whether releases can be reported may block for seconds. A terminal that cannot ignores the request.
        let flags = KeyboardEnhancementFlags::DISAMBIGUATE_ESCAPE_CODES | KeyboardEnhancementFlags::REPORT_EVENT_TYPES;
        let _ = execute!(out, PushKeyboardEnhancementFlags(flags));
        Ok(())
    }

    /// Undoes all that it can: the terminal may be gone.
    pub(super) fn leave(&mut self) {
        let mut out = io::stdout();
        let _ = execute!(out, PopKeyboardEnhancementFlags);
        let _ = execute!(out, DisableFocusChange, DisableMouseCapture, cursor::Show, EnableLineWrap);
        let _ = execute!(out, style::ResetColor, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }

    /// Has the next frame sent whole.
    pub(super) fn forget(&mut self) {
        self.shown = None;
    }

    /// Sends the cells that changed, in one synchronised write, or nothing if none did.
    pub(super) fn present(&mut self, frame: Buffer, bell: bool) -> io::Result<()> {
        let shown = self.shown.take().filter(|shown| shown.area == frame.area);
        let mut bytes = if bell { b"\x07".to_vec() } else { Vec::new() };
        if shown.as_ref() != Some(&frame) {
            queue!(bytes, BeginSynchronizedUpdate)?;
            if shown.is_none() {
                queue!(bytes, Clear(ClearType::All))?;
            }
            let shown = shown.unwrap_or_else(|| Buffer::empty(frame.area));
            write_cells(&mut bytes, shown.diff(&frame))?;
            queue!(bytes, EndSynchronizedUpdate)?;
        }
        self.shown = Some(frame);
        let mut out = io::stdout().lock();
        out.write_all(&bytes)?;
        out.flush()
    }
}

pub(super) fn size() -> Size {
    terminal::size().map_or(Size::ZERO, Size::from)
}

/// Like `eprintln!`, which would panic on a closed terminal.
pub(super) fn say(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}
