//! Keys and the mouse, and what the game's several sets of keys mean.

use ratatui::layout::Position;

use crate::progress::LetterKeys;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    /// A key was pressed, or repeats.
    Key(Key),
    Release(Key),
    /// Releases will now be missed, so no key should count as held.
    FocusLost,
    Mouse(Mouse, Position),
}

impl Input {
    pub(crate) fn key(self) -> Option<Key> {
        match self {
            Self::Key(key) => Some(key),
            _ => None,
        }
    }

    /// Where the left button went down.
    pub(crate) fn click(self) -> Option<Position> {
        match self {
            Self::Mouse(Mouse::Down(Button::Left), at) => Some(at),
            _ => None,
        }
    }

    pub(crate) fn asks_for_rules(self) -> bool {
        self.key().and_then(Key::typed) == Some('?')
    }

    /// Esc, or the right button.
    pub(crate) fn cancels(self) -> bool {
        matches!(self, Self::Key(Key { code: Code::Esc, .. }) | Self::Mouse(Mouse::Down(Button::Right), _))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mouse {
    Down(Button),
    Up(Button),
    Drag(Button),
    Move,
    WheelUp,
    WheelDown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Button {
    Left,
    Middle,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arrow {
    Up,
    Down,
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Code {
    /// As typed. To read it as a command, ask [`Key::letter`] or [`Key::digit`].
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
    /// The character that this key writes.
    pub(crate) fn typed(self) -> Option<char> {
        match self.code {
            Code::Char(typed) if !self.ctrl => Some(typed),
            _ => None,
        }
    }

    /// The character in lower case, whatever Caps Lock says.
    pub(crate) fn letter(self) -> Option<char> {
        self.typed().map(|typed| typed.to_ascii_lowercase())
    }

    /// A digit, or the key of an AZERTY keyboard's number row that needs Shift to be one.
    pub(crate) fn digit(self) -> Option<usize> {
        let typed = self.typed()?;
        ["0123456789", "à&é\"'(-è_ç"].into_iter().find_map(|row| row.chars().position(|key| key == typed))
    }

    /// Space or Enter.
    pub(crate) fn confirms(self) -> bool {
        self.code == Code::Enter || self.typed() == Some(' ')
    }

    /// The way that an arrow, one of the four letters, or `8 2 4 6` points.
    pub(crate) fn arrow(self, keys: LetterKeys) -> Option<Arrow> {
        if let Code::Arrow(arrow) = self.code {
            return Some(arrow);
        }
        match (self.letter()?, self.digit(), keys) {
            ('z', _, LetterKeys::Zqsd) | ('w', _, LetterKeys::Wasd) | (_, Some(8), _) => Some(Arrow::Up),
            ('q', _, LetterKeys::Zqsd) | ('a', _, LetterKeys::Wasd) | (_, Some(4), _) => Some(Arrow::Left),
            ('s', ..) | (_, Some(2), _) => Some(Arrow::Down),
            ('d', ..) | (_, Some(6), _) => Some(Arrow::Right),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn arrows(typed: &str, keys: LetterKeys) -> Vec<Arrow> {
        typed.chars().filter_map(|typed| Key::from(Code::Char(typed)).arrow(keys)).collect()
    }

    #[test]
    fn every_set_of_keys_points_the_same_ways() {
        let ways = [Arrow::Up, Arrow::Left, Arrow::Down, Arrow::Right];
        for typed in ["zqsd", "ZQSD", "8426", "_'é-"] {
            assert_eq!(arrows(typed, LetterKeys::Zqsd), ways, "{typed}");
        }
        assert_eq!(arrows("zqwasd", LetterKeys::Wasd), ways);
    }
}
