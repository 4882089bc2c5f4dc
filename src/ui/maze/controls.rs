//! Turns keys and the mouse, which come when they like, into one input for each tick.

use std::collections::VecDeque;

use crate::keys::{KeyAction, Scope};
use crate::maze::{self, Action, View};
use crate::ui::Context;
use crate::ui::input::{Arrow, Button, Code, Input, Mouse};

/// The ticks that a press lasts where no release is reported: just longer than the gap between a key's repeats.
/// Six turns make a right angle.
const STEP_TICKS: u8 = 6;
const TURN_TICKS: u8 = 4;
const MOST_QUEUED: usize = 8;

#[derive(Default)]
pub(super) struct Controls {
    keys: Vec<Arrow>,
    buttons: Vec<Arrow>,
    walk: Nudge,
    turn: Nudge,
    commands: VecDeque<MazeCommand>,
    /// The key whose repeats must not act again.
    commanding: Option<Code>,
}

#[derive(Clone, Copy)]
enum MazeCommand {
    Act(Action),
    SwitchView,
}

/// A push one way that wears off by itself.
#[derive(Clone, Copy, Default)]
struct Nudge {
    way: i8,
    ticks: u8,
}

impl Nudge {
    fn spend(&mut self) -> i8 {
        let way = if self.ticks > 0 { self.way } else { 0 };
        self.ticks = self.ticks.saturating_sub(1);
        way
    }

    /// Notches of the wheel add up, to a point.
    fn roll(&mut self, way: i8) {
        let left = if self.way == way { self.ticks } else { 0 };
        *self = Self { way, ticks: (left + STEP_TICKS).min(3 * STEP_TICKS) };
    }
}

impl Controls {
    pub(super) fn input(&mut self, input: Input, cx: &Context) {
        match input {
            Input::Key(key) => match cx.keys.action(Scope::Maze, key) {
                Some(KeyAction::Move(arrow)) if cx.has_releases => self.hold(arrow, |controls| &mut controls.keys),
                Some(KeyAction::Move(arrow)) => self.nudge(arrow, STEP_TICKS, TURN_TICKS),
                _ if cx.has_releases && self.commanding.replace(key.code) == Some(key.code) => {}
                action => self.queue(action.and_then(command)),
            },
            Input::Release(key) => match cx.keys.action(Scope::Maze, key) {
                Some(KeyAction::Move(arrow)) => self.keys.retain(|&held| held != arrow),
                _ => self.commanding = None,
            },
            Input::FocusLost => *self = Self::default(),
            Input::Mouse(mouse, _) => match mouse {
                Mouse::WheelUp => self.walk.roll(1),
                Mouse::WheelDown => self.walk.roll(-1),
                Mouse::Down(Button::Middle) => self.queue(Some(MazeCommand::Act(Action::OpenWall))),
                Mouse::Down(Button::Left) => self.hold(Arrow::Left, |controls| &mut controls.buttons),
                Mouse::Down(Button::Right) => self.hold(Arrow::Right, |controls| &mut controls.buttons),
                // Some terminals do not say which button came up.
                Mouse::Up(_) | Mouse::Move => self.buttons.clear(),
                Mouse::Drag(_) => {}
            },
        }
    }

    pub(super) fn next_tick(&mut self, view: View) -> maze::MazeInput {
        let is_held = |arrow| i8::from(self.keys.contains(&arrow) || self.buttons.contains(&arrow));
        let (walk, turn) = (is_held(Arrow::Up) - is_held(Arrow::Down), is_held(Arrow::Right) - is_held(Arrow::Left));
        let action = self.commands.pop_front().map(|command| match command {
            MazeCommand::Act(action) => action,
            MazeCommand::SwitchView if view == View::Ground => Action::AerialOn,
            MazeCommand::SwitchView => Action::AerialOff,
        });
        maze::MazeInput { walk: (walk + self.walk.spend()).signum(), turn: (turn + self.turn.spend()).signum(), action }
    }

    /// The nudge lets a tap count though it is over before the next tick.
    fn hold(&mut self, arrow: Arrow, held: fn(&mut Self) -> &mut Vec<Arrow>) {
        if !held(self).contains(&arrow) {
            held(self).push(arrow);
            self.nudge(arrow, 2, 2);
        }
    }

    fn nudge(&mut self, arrow: Arrow, step: u8, turn: u8) {
        match arrow {
            Arrow::Up => self.walk = Nudge { way: 1, ticks: step },
            Arrow::Down => self.walk = Nudge { way: -1, ticks: step },
            Arrow::Right => self.turn = Nudge { way: 1, ticks: turn },
            Arrow::Left => self.turn = Nudge { way: -1, ticks: turn },
        }
    }

    fn queue(&mut self, command: Option<MazeCommand>) {
        self.commands.extend(command.filter(|_| self.commands.len() < MOST_QUEUED));
    }
}

fn command(action: KeyAction) -> Option<MazeCommand> {
    Some(MazeCommand::Act(match action {
        KeyAction::OpenWall => Action::OpenWall,
        KeyAction::Cheat => Action::Cheat,
        KeyAction::AerialOn => Action::AerialOn,
        KeyAction::AerialOff => Action::AerialOff,
        KeyAction::SwitchView => return Some(MazeCommand::SwitchView),
        _ => return None,
    }))
}
