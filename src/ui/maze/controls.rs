//! Turns keys and the mouse, which come when they like, into one input for each tick.

use std::collections::VecDeque;

use super::steering::Steering;
use crate::keys::{KeyAction, Scope};
use crate::maze::{self, Action, MazeGame, View};
use crate::ui::Context;
use crate::ui::input::{Arrow, Button, Code, Input, Mouse};

/// The ticks of walking for a notch of the wheel.
const NOTCH_TICKS: u8 = 6;
const MOST_QUEUED: usize = 8;

#[derive(Default)]
pub(super) struct Controls {
    keys: Vec<Arrow>,
    buttons: Vec<Arrow>,
    walk: Nudge,
    turn: Nudge,
    steering: Steering,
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
        *self = Self { way, ticks: (left + NOTCH_TICKS).min(3 * NOTCH_TICKS) };
    }
}

impl Controls {
    pub(super) fn input(&mut self, input: Input, game: &MazeGame, cx: &Context) {
        match input {
            Input::Key(key) => match cx.view.keys.action(Scope::Maze, key) {
                Some(KeyAction::Move(arrow)) if cx.has_releases => self.hold(arrow, |controls| &mut controls.keys),
                Some(KeyAction::Move(Arrow::Up)) => self.steering.press_walk(1),
                Some(KeyAction::Move(Arrow::Down)) => self.steering.press_walk(-1),
                Some(KeyAction::Move(Arrow::Right)) => self.steering.press_turn(1, game),
                Some(KeyAction::Move(Arrow::Left)) => self.steering.press_turn(-1, game),
                _ if cx.has_releases && self.commanding == Some(key.code) => {}
                action => {
                    if cx.has_releases {
                        self.commanding = Some(key.code);
                    }
                    if let Some(command) = action.and_then(command) {
                        self.queue(command);
                    }
                }
            },
            Input::Release(key) => match cx.view.keys.action(Scope::Maze, key) {
                Some(KeyAction::Move(arrow)) => {
                    self.keys.retain(|&held| held != arrow);
                    self.stop_steering();
                }
                _ => self.commanding = None,
            },
            Input::Paste(_) => {}
            Input::FocusLost => *self = Self::default(),
            Input::Mouse(mouse, _) => match mouse {
                Mouse::WheelUp => self.walk.roll(1),
                Mouse::WheelDown => self.walk.roll(-1),
                Mouse::Down(Button::Middle) => self.queue(MazeCommand::Act(Action::OpenWall)),
                Mouse::Down(Button::Left) => self.hold(Arrow::Left, |controls| &mut controls.buttons),
                Mouse::Down(Button::Right) => self.hold(Arrow::Right, |controls| &mut controls.buttons),
                // Some terminals do not say which button came up.
                Mouse::Up(_) | Mouse::Move => self.buttons.clear(),
                Mouse::Drag(_) => {}
            },
        }
    }

    pub(super) fn is_idle(&self) -> bool {
        let is_nudged = self.walk.ticks > 0 || self.turn.ticks > 0;
        self.keys.is_empty()
            && self.buttons.is_empty()
            && self.commands.is_empty()
            && !is_nudged
            && self.steering.is_idle()
    }

    pub(super) fn walks_on(&self) -> bool {
        self.steering.walks_on()
    }

    pub(super) fn stop_steering(&mut self) {
        self.steering = Steering::default();
    }

    pub(super) fn next_tick(&mut self, game: &MazeGame) -> maze::MazeInput {
        let view = game.view();
        if view != View::Ground {
            self.stop_steering();
        }
        let walk = self.held_way(Arrow::Up, Arrow::Down);
        let turn = self.held_way(Arrow::Right, Arrow::Left);
        let action = self.commands.pop_front().map(|command| match command {
            MazeCommand::Act(action) => action,
            MazeCommand::SwitchView if view == View::Ground => Action::AerialOn,
            MazeCommand::SwitchView => Action::AerialOff,
        });
        let walk = (walk + self.walk.spend()).signum();
        let turn = (turn + self.turn.spend()).signum();
        let steered = self.steering.next_tick(game);
        let or_steered = |held: i8, steered: i8| if held == 0 { steered } else { held };
        let is_slow = walk == 0 && steered.is_slow;
        maze::MazeInput { walk: or_steered(walk, steered.walk), is_slow, turn: or_steered(turn, steered.turn), action }
    }

    /// 1 or -1, or 0 if both are held or neither is.
    fn held_way(&self, positive: Arrow, negative: Arrow) -> i8 {
        let is_held = |arrow| self.keys.contains(&arrow) || self.buttons.contains(&arrow);
        match (is_held(positive), is_held(negative)) {
            (true, false) => 1,
            (false, true) => -1,
            _ => 0,
        }
    }

    /// The nudge lets a tap count though it is over before the next tick.
    fn hold(&mut self, arrow: Arrow, held: fn(&mut Self) -> &mut Vec<Arrow>) {
        if held(self).contains(&arrow) {
            return;
        }
        held(self).push(arrow);
        let nudge = |way| Nudge { way, ticks: 2 };
        match arrow {
            Arrow::Up => self.walk = nudge(1),
            Arrow::Down => self.walk = nudge(-1),
            Arrow::Right => self.turn = nudge(1),
            Arrow::Left => self.turn = nudge(-1),
        }
    }

    fn queue(&mut self, command: MazeCommand) {
        if self.commands.len() < MOST_QUEUED {
            self.commands.push_back(command);
        }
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
