//! Keys and the mouse, as screens get them.

use ratatui::layout::Position;

pub(crate) use crate::keys::{Arrow, Code, Key};
use crate::keys::{KeyAction, KeyMap, Scope};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    /// A key was pressed, or repeats.
    Key(Key),
    Release(Key),
    /// One character of pasted text. Only a text field takes it.
    Paste(char),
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

    /// What a key that was pressed does on that sort of screen.
    pub(crate) fn action(self, scope: Scope, keys: &KeyMap) -> Option<KeyAction> {
        keys.action(scope, self.key()?)
    }

    /// Which way it changes the value in a menu's row: -1 for left, and 1 for right.
    pub(crate) fn side_step(self, keys: &KeyMap) -> Option<i8> {
        match self.action(Scope::Menu, keys)? {
            KeyAction::Move(Arrow::Left) => Some(-1),
            KeyAction::Move(Arrow::Right) => Some(1),
            _ => None,
        }
    }

    pub(crate) fn asks_for_rules(self, keys: &KeyMap) -> bool {
        self.action(Scope::Menu, keys) == Some(KeyAction::Rules)
    }

    /// The key that goes back, or the right button.
    pub(crate) fn cancels(self, keys: &KeyMap) -> bool {
        self.action(Scope::Menu, keys) == Some(KeyAction::Back)
            || matches!(self, Self::Mouse(Mouse::Down(Button::Right), _))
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
