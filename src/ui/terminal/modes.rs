//! The terminal's modes: what the game turns on, and turns off again on every way out.

use std::io::{self, Write};

use crossterm::event::{
    DisableBracketedPaste, DisableFocusChange, DisableMouseCapture, EnableBracketedPaste, EnableFocusChange,
    EnableMouseCapture, KeyboardEnhancementFlags as Keys, PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags,
};
use crossterm::terminal::{self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, style};

use super::job::Job;

#[derive(Default)]
pub(super) struct Modes {
    is_entered: bool,
    reports_releases: bool,
}

impl Modes {
    pub(super) fn enter(&mut self) -> io::Result<()> {
        // The theme has dealt with NO_COLOR. crossterm's way, a reset for each colour, also cancels reverse video.
        style::force_color_output(true);
        terminal::enable_raw_mode()?;
        self.is_entered = true;
        execute!(io::stdout(), EnterAlternateScreen)?;
        self.push_keys();
        self.renew()
    }

    pub(super) fn is_entered(&self) -> bool {
        self.is_entered
    }

    /// Sets again what a shell may have changed while the process was stopped. crossterm would not: it believes that
    /// the terminal is still raw.
    pub(super) fn renew(&self) -> io::Result<()> {
        #[cfg(unix)]
        {
            use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};
            let mut settings = tcgetattr(io::stdin())?;
            settings.make_raw();
            tcsetattr(io::stdin(), OptionalActions::Now, &settings)?;
        }
        execute!(io::stdout(), DisableLineWrap, cursor::Hide, EnableMouseCapture, EnableFocusChange)?;
        // An old Windows console has no such mode.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        Ok(())
    }

    /// Releases are asked for only while a screen needs them, since some terminals then send a few keys twice.
    pub(super) fn report_releases(&mut self, is_wanted: bool) {
        if self.reports_releases != is_wanted {
            self.reports_releases = is_wanted;
            let _ = execute!(io::stdout(), PopKeyboardEnhancementFlags);
            self.push_keys();
        }
    }

    /// A terminal that does not have the kitty keyboard protocol ignores this.
    fn push_keys(&self) {
        // Unless every key is sent as a code, the release of Enter, Tab or Backspace may look like a second press.
        let releases = Keys::REPORT_EVENT_TYPES | Keys::REPORT_ALL_KEYS_AS_ESCAPE_CODES | Keys::REPORT_ALTERNATE_KEYS;
        let mut flags = Keys::DISAMBIGUATE_ESCAPE_CODES;
        if self.reports_releases {
            flags |= releases;
        }
        let _ = execute!(io::stdout(), PushKeyboardEnhancementFlags(flags));
    }

    /// Undoes all that it can: the terminal may be gone.
    pub(super) fn leave(&mut self) {
        if !self.is_entered {
            return;
        }
        self.is_entered = false;
        let mut out = io::stdout();
        let _ = execute!(out, PopKeyboardEnhancementFlags);
        let _ = execute!(out, DisableBracketedPaste);
        let _ = execute!(out, DisableFocusChange, DisableMouseCapture, cursor::Show, EnableLineWrap);
        let _ = execute!(out, style::ResetColor, LeaveAlternateScreen);
        // In the background the line's settings are the shell's, and changing them would stop the process.
        if !Job::is_in_background() {
            let _ = terminal::disable_raw_mode();
        }
    }
}

/// Like `eprintln!`, which would panic on a closed terminal.
pub(super) fn say(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}
