//! A key of the keyboard, and its name in `settings.toml`.

use std::fmt;
use std::str::FromStr;

use super::alphabets::latin_letter;
use crate::base::did_you_mean;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Arrow {
    Up,
    Down,
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Code {
    /// As typed. To read it as a command, ask the key map.
    Char(char),
    Arrow(Arrow),
    Enter,
    Esc,
    Tab,
    Backspace,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
    Function(u8),
}

/// A key's first name here is the one that is written.
const NAMES: [(&str, Code); 19] = [
    ("Up", Code::Arrow(Arrow::Up)),
    ("Down", Code::Arrow(Arrow::Down)),
    ("Left", Code::Arrow(Arrow::Left)),
    ("Right", Code::Arrow(Arrow::Right)),
    ("Space", Code::Char(' ')),
    ("Enter", Code::Enter),
    ("Esc", Code::Esc),
    ("Tab", Code::Tab),
    ("Backspace", Code::Backspace),
    ("Delete", Code::Delete),
    ("Home", Code::Home),
    ("End", Code::End),
    ("PageUp", Code::PageUp),
    ("PageDown", Code::PageDown),
    ("Return", Code::Enter),
    ("Escape", Code::Esc),
    ("Del", Code::Delete),
    ("PgUp", Code::PageUp),
    ("PgDn", Code::PageDown),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key {
    pub code: Code,
    /// Never set for a character, where it could not be told from Caps Lock.
    pub shift: bool,
    pub ctrl: bool,
}

impl From<Code> for Key {
    fn from(code: Code) -> Self {
        Self { code, shift: false, ctrl: false }
    }
}

impl Key {
    /// With Ctrl, a letter of another alphabet is the Latin one on the same key.
    pub(crate) fn new(code: Code, shift: bool, ctrl: bool) -> Self {
        match code {
            Code::Char(typed) if ctrl => Self { code: Code::Char(latin_letter(typed).unwrap_or(typed)), shift, ctrl },
            _ => Self { code, shift, ctrl },
        }
    }

    /// The character that this key writes.
    pub(crate) fn typed(self) -> Option<char> {
        match self.code {
            Code::Char(typed) if !self.ctrl => Some(typed),
            _ => None,
        }
    }

    /// A digit, or the key of an AZERTY keyboard's number row that needs Shift to be one.
    pub(crate) fn digit(self) -> Option<usize> {
        let typed = self.typed()?;
        ["0123456789", "à&é\"'(-è_ç"].into_iter().find_map(|row| row.chars().position(|key| key == typed))
    }

    /// The same key, whatever Caps Lock says.
    pub(crate) fn lowercase(self) -> Self {
        match self.code {
            Code::Char(typed) => Self { code: Code::Char(typed.to_lowercase().next().unwrap_or(typed)), ..self },
            _ => self,
        }
    }

    /// Ctrl with these letters quits, suspends or redraws, or is what a terminal sends for another key.
    pub(crate) fn is_reserved(self) -> bool {
        self.ctrl && matches!(self.lowercase().code, Code::Char('c' | 'z' | 'l' | 'h' | 'i' | 'j' | 'm' | '['))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.ctrl {
            f.write_str("Ctrl+")?;
        }
        if self.shift {
            f.write_str("Shift+")?;
        }
        match (NAMES.iter().find(|(_, code)| *code == self.code), self.code) {
            (Some((name, _)), _) => f.write_str(name),
            (None, Code::Function(number)) => write!(f, "F{number}"),
            (None, Code::Char(typed)) => write!(f, "{typed}"),
            (None, _) => Ok(()),
        }
    }
}

impl FromStr for Key {
    type Err = String;

    /// Letter case and the separators between words do not matter: `Ctrl+PageUp` is `ctrl-page up`.
    fn from_str(text: &str) -> Result<Self, String> {
        let lower = text.trim().to_lowercase();
        let mut rest = if text == " " { text } else { &lower };
        let mut take = |word: &str| {
            let after = rest.strip_prefix(word).and_then(|after| after.trim_start().strip_prefix(['+', '-']));
            if let Some(after) = after {
                rest = after.trim_start();
            }
            after.is_some()
        };
        let shift = take("shift");
        let ctrl = take("ctrl") || take("control");
        let shift = shift || take("shift");
        let word = rest.replace([' ', '-', '_'], "");
        let function = word.strip_prefix('f').and_then(|number| number.parse().ok());
        let named = NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(&word));
        let code = if let Ok(typed) = rest.parse() {
            Code::Char(typed)
        } else if let Some(number @ 1..=24) = function {
            Code::Function(number)
        } else if let Some(&(_, code)) = named {
            code
        } else {
            return Err(format!("`{text}` is not a key{}", did_you_mean(rest, NAMES.map(|(name, _)| name))));
        };
        let key = Self::new(code, shift, ctrl);
        match code {
            Code::Char(_) if shift => Err(format!("`{text}` cannot be told from Caps Lock; leave Shift out")),
            _ if key.is_reserved() => Err(format!("`{text}` belongs to the terminal, and cannot be bound")),
            _ => Ok(key),
        }
    }
}
