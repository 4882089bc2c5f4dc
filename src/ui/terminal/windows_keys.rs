//! What a Windows console means by the release of a key.
//!
//! A console that gets its keys as text, from an editor's terminal or over SSH, makes up a release for each press and
//! queues the two together. And a character that is typed by its number, with Alt, comes only as a release.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

/// A dead key has no press either, and its accent comes again with the next letter.
const ACCENTS: &str = "`^~'\"´¨¸¯ˇ˘˙˚˛˝΄΅";

#[derive(Default)]
pub(super) struct WindowsKeys {
    /// The keys that are down, the latest last.
    down: Vec<KeyCode>,
    /// A key has come up some time after it went down.
    has_real_releases: bool,
}

impl WindowsKeys {
    /// The event as other systems would give it, if at all. `was_waiting` says that it was already queued when the
    /// one before it had been read.
    pub(super) fn interpret(&mut self, event: Event, was_waiting: bool) -> Option<Event> {
        match event {
            Event::Key(key) if key.kind == KeyEventKind::Release => return self.release(key, was_waiting),
            Event::Key(key) => self.press(key.code),
            Event::FocusLost => self.down.clear(),
            _ => {}
        }
        Some(event)
    }

    fn press(&mut self, code: KeyCode) {
        // crossterm gives no release for a character that takes two units of UTF-16.
        let has_release = code.as_char().is_none_or(|typed| typed.len_utf16() == 1);
        if has_release && !self.down.contains(&code) {
            self.down.push(code);
        }
    }

    fn release(&mut self, key: KeyEvent, was_waiting: bool) -> Option<Event> {
        let same = self.down.iter().position(|&code| code == key.code);
        if let Some(nth) = same {
            self.down.remove(nth);
            if !was_waiting {
                self.has_real_releases = true;
            }
        } else if let KeyCode::Char(typed) = key.code {
            // If Shift came up first, a key comes up as another character than it went down.
            if let Some(nth) = self.down.iter().rposition(|code| code.as_char().is_some()) {
                self.down.remove(nth);
            } else if could_be_alt_code(typed, key.modifiers) {
                // It may still be a key that went down in another window, so it is text and never a command.
                return Some(Event::Paste(typed.into()));
            }
        }
        if self.has_real_releases { Some(Event::Key(key)) } else { None }
    }
}

fn could_be_alt_code(typed: char, modifiers: KeyModifiers) -> bool {
    let is_shortcut = modifiers.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT);
    !is_shortcut && !typed.is_ascii_alphanumeric() && !typed.is_whitespace() && !ACCENTS.contains(typed)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `+a` is a press and `-a` a release, and `=a` is a release that was queued with the event before it. `⏎` is
    /// Enter. In the answer, pasted text is in brackets.
    fn interpret(events: &str) -> String {
        let mut keys = WindowsKeys::default();
        let mut passed = Vec::new();
        for word in events.split(' ') {
            let (sign, name) = word.split_at(1);
            let code = if name == "⏎" { KeyCode::Enter } else { KeyCode::Char(name.parse().unwrap()) };
            let kind = if sign == "+" { KeyEventKind::Press } else { KeyEventKind::Release };
            let event = Event::Key(KeyEvent::new_with_kind(code, KeyModifiers::NONE, kind));
            match keys.interpret(event, sign == "=") {
                Some(Event::Paste(text)) => passed.push(format!("[{text}]")),
                Some(_) => passed.push(word.to_owned()),
                None => {}
            }
        }
        passed.join(" ")
    }

    #[test]
    fn releases_that_the_console_makes_up_are_dropped() {
        // The first is of the Enter that started the game.
        assert_eq!(interpret("-⏎ +w =w +w =w +⏎ =⏎"), "+w +w +⏎");
    }

    #[test]
    fn once_a_release_is_real_none_is_dropped() {
        assert_eq!(interpret("+w +w +d -w -d +w =w"), "+w +w +d -w -d +w =w");
    }

    #[test]
    fn an_alt_code_is_text() {
        assert_eq!(interpret("+a =a -É =€ +w =w"), "+a [É] [€] +w");
        assert_eq!(interpret("+é -é -é +🥕 -@"), "+é -é [é] +🥕 [@]");
    }

    #[test]
    fn no_other_release_is_text() {
        // Shift let go first on an AZERTY keyboard, a dead key, and the V of a shortcut that the terminal kept.
        for events in ["+2 -é", "-^ +ê -e", "-v"] {
            assert!(!interpret(events).contains('['), "{events}");
        }
    }
}
