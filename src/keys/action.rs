//! All that a key can do, where it does it, and which keys do it at first.

use super::Arrow;

/// A sort of screen. One key may do different things in two of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    Menu,
    Level,
    Maze,
    Replay,
    Workshop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum KeyAction {
    Move(Arrow),
    Back,
    Rules,
    Mute,
    Choose,
    NextTab,
    PageUp,
    PageDown,
    First,
    Last,
    Select,
    Hint,
    Zoom,
    Ledger,
    /// Several cells at once. In the workshop it paints on the way.
    Leap(Arrow),
    OpenWall,
    SwitchView,
    AerialOn,
    AerialOff,
    Cheat,
    PlayPause,
    Faster,
    Slower,
    Rewind,
    FireWave,
    FireAll,
    Swap,
    Undo,
    Erase,
    Brushes,
    Figures,
    Bonuses,
    Rulesets,
    NewBoard,
    Save,
}

const EVERYWHERE: &[Scope] = &[Scope::Menu, Scope::Level, Scope::Maze, Scope::Replay, Scope::Workshop];
const BOARDS: &[Scope] = &[Scope::Level, Scope::Workshop];

/// Each action's name in `settings.toml`, its scopes, and its keys before a preset adds letters.
const ACTIONS: [(KeyAction, &str, &[Scope], &str); 41] = [
    (KeyAction::Move(Arrow::Up), "up", EVERYWHERE, "Up 8"),
    (KeyAction::Move(Arrow::Down), "down", EVERYWHERE, "Down 2"),
    (KeyAction::Move(Arrow::Left), "left", EVERYWHERE, "Left 4"),
    (KeyAction::Move(Arrow::Right), "right", EVERYWHERE, "Right 6"),
    (KeyAction::Back, "back", EVERYWHERE, "Esc"),
    (KeyAction::Rules, "rules", EVERYWHERE, "?"),
    (KeyAction::Mute, "mute", EVERYWHERE, "0 F8"),
    (KeyAction::Select, "select", &[Scope::Level], "Space Enter"),
    (KeyAction::Hint, "hint", &[Scope::Level], "Tab"),
    (KeyAction::Zoom, "zoom", &[Scope::Level], "+ ="),
    (KeyAction::Ledger, "ledger", &[Scope::Level], "* F2"),
    (KeyAction::Leap(Arrow::Up), "leap_up", BOARDS, "Shift+Up"),
    (KeyAction::Leap(Arrow::Down), "leap_down", BOARDS, "Shift+Down"),
    (KeyAction::Leap(Arrow::Left), "leap_left", BOARDS, "Shift+Left"),
    (KeyAction::Leap(Arrow::Right), "leap_right", BOARDS, "Shift+Right"),
    (KeyAction::OpenWall, "open_wall", &[Scope::Maze], "Space"),
    (KeyAction::SwitchView, "switch_view", &[Scope::Maze], "m"),
    (KeyAction::AerialOn, "aerial_on", &[Scope::Maze], "PageUp"),
    (KeyAction::AerialOff, "aerial_off", &[Scope::Maze], "PageDown"),
    (KeyAction::Cheat, "cheat", &[Scope::Maze], "c Ctrl+Space"),
    (KeyAction::Choose, "choose", &[Scope::Menu], "Enter Space"),
    (KeyAction::NextTab, "next_tab", &[Scope::Menu], "Tab"),
    (KeyAction::PageUp, "page_up", &[Scope::Menu], "PageUp"),
    (KeyAction::PageDown, "page_down", &[Scope::Menu], "PageDown"),
    (KeyAction::First, "first", &[Scope::Menu], "Home"),
    (KeyAction::Last, "last", &[Scope::Menu], "End"),
    (KeyAction::PlayPause, "play_pause", &[Scope::Replay], "Space Enter"),
    (KeyAction::Faster, "faster", &[Scope::Replay], "+ ="),
    (KeyAction::Slower, "slower", &[Scope::Replay], "-"),
    (KeyAction::Rewind, "rewind", &[Scope::Replay], "Home"),
    (KeyAction::FireWave, "fire_wave", &[Scope::Workshop], "Enter"),
    (KeyAction::FireAll, "fire_all", &[Scope::Workshop], "End"),
    (KeyAction::Swap, "swap", &[Scope::Workshop], "Space"),
    (KeyAction::Undo, "undo", &[Scope::Workshop], "Backspace"),
    (KeyAction::Erase, "erase", &[Scope::Workshop], "Delete"),
    (KeyAction::Brushes, "brushes", &[Scope::Workshop], "Tab"),
    (KeyAction::Figures, "figures", &[Scope::Workshop], "1"),
    (KeyAction::Bonuses, "bonuses", &[Scope::Workshop], "2"),
    (KeyAction::Rulesets, "rulesets", &[Scope::Workshop], "3"),
    (KeyAction::NewBoard, "new_board", &[Scope::Workshop], "4"),
    (KeyAction::Save, "save", &[Scope::Workshop], "5"),
];

impl KeyAction {
    /// Those of one scope stand together.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        ACTIONS.into_iter().map(|(action, ..)| action)
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::all().find(|action| action.name() == name)
    }

    pub(crate) fn name(self) -> &'static str {
        self.row().1
    }

    pub(crate) fn scopes(self) -> &'static [Scope] {
        self.row().2
    }

    pub(super) fn usual_keys(self) -> &'static str {
        self.row().3
    }

    fn row(self) -> (Self, &'static str, &'static [Scope], &'static str) {
        ACTIONS.into_iter().find(|(action, ..)| *action == self).expect("every action has a row")
    }
}
