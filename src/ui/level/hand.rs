//! The player's hand: from keys and the mouse to a cursor, a selection, an aimed bonus, and at last a turn.

use ratatui::layout::Position;

use super::table::{Button as Control, Table};
use crate::match3::{Asks, Cell, Choice, Game, Kind, Pos, Refusal, RuleId, Rules, Swap, Turn};
use crate::ui::Context;
use crate::ui::board::{step, walk};
use crate::ui::input::{Button, Code, Input, Key, Mouse};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Hand {
    pub cursor: Pos,
    pub holding: Holding,
    /// The left button went down on the cursor's cell, and whether that was selected already.
    press: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holding {
    Nothing,
    /// The one under the cursor.
    Item,
    Bonus(RuleId, Answer),
}

/// How far the player is with what a bonus asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    Confirming,
    Aiming,
    Kind(Kind),
    FirstCell,
    SecondCell { first: Pos },
}

/// What the hand cannot do by itself.
pub(super) enum Wish {
    Play(Turn),
    Refused(Refusal),
    Hint,
    Rules,
    Pause,
}

impl Hand {
    /// For Shift and an arrow, and for a notch of the wheel.
    const LEAP: i16 = 5;
    const NOTCH: i16 = 2;

    /// On the open cell nearest the middle.
    pub(super) fn over(game: &Game) -> Self {
        let board = game.board();
        let middle = Pos::new((board.rows() as i16 - 1) / 2, (board.cols() as i16 - 1) / 2);
        let distance = |&pos: &Pos| (pos - middle).row.pow(2) + (pos - middle).col.pow(2);
        Self::at(board.open().iter().min_by_key(distance).unwrap_or(middle))
    }

    pub(super) fn at(cursor: Pos) -> Self {
        Self { cursor, holding: Holding::Nothing, press: None }
    }

    /// As it is just before it plays that turn.
    pub(super) fn about_to_play(turn: &Turn, rules: &Rules) -> Self {
        let (id, at, choice) = match turn {
            Turn::Swap(swap) => return Self { holding: Holding::Item, ..Self::at(swap.from) },
            Turn::Bonus { id, at, choice } => (id, *at, *choice),
        };
        let (cursor, answer) = match choice {
            None => (at, Answer::Aiming),
            Some(Choice::Kind(kind)) => (at, Answer::Kind(kind)),
            Some(Choice::Cell(second)) => (second, Answer::SecondCell { first: at }),
        };
        let holding = rules.find(id).map_or(Holding::Nothing, |bonus| Holding::Bonus(bonus, answer));
        Self { holding, ..Self::at(cursor) }
    }

    pub(super) fn selected(&self) -> Option<Pos> {
        match self.holding {
            Holding::Item => Some(self.cursor),
            Holding::Bonus(_, Answer::SecondCell { first }) => Some(first),
            _ => None,
        }
    }

    /// The turn that confirming would play.
    pub(super) fn aimed_turn(&self, rules: &Rules) -> Option<Turn> {
        let Holding::Bonus(bonus, answer) = self.holding else { return None };
        let (at, choice) = match answer {
            Answer::Confirming | Answer::Aiming => (self.cursor, None),
            Answer::Kind(kind) => (self.cursor, Some(Choice::Kind(kind))),
            Answer::FirstCell => return None,
            Answer::SecondCell { first } => (first, Some(Choice::Cell(self.cursor))),
        };
        Some(Turn::Bonus { id: rules[bonus].id.to_string(), at, choice })
    }

    pub(super) fn input(&mut self, input: Input, table: &mut Table, cx: &Context) -> Option<Wish> {
        match input {
            _ if input.cancels() && self.holding == Holding::Nothing => Some(Wish::Pause),
            _ if input.cancels() => self.hold(Holding::Nothing),
            Input::Key(key) => self.press(key, table, cx),
            Input::Mouse(mouse, at) => self.point(mouse, at, table),
            Input::Release(_) | Input::FocusLost => None,
        }
    }

    fn hold(&mut self, holding: Holding) -> Option<Wish> {
        self.holding = holding;
        None
    }

    fn press(&mut self, key: Key, table: &Table, cx: &Context) -> Option<Wish> {
        self.press = None;
        let keyed = table.rules().bonuses().find(|(.., bonus)| key.letter() == Some(bonus.key.to_ascii_lowercase()));
        match (key.arrow(cx.settings.keys).map(step), keyed) {
            (Some(step), _) if key.shift => self.leap(step, Self::LEAP, &table.game),
            (Some(step), _) => self.push(step, &table.game),
            (_, Some((bonus, ..))) => self.take_bonus(bonus, table),
            _ if key.confirms() => self.confirm(table),
            _ if key.code == Code::Tab => Some(Wish::Hint),
            _ => (key.typed() == Some('?')).then_some(Wish::Rules),
        }
    }

    fn push(&mut self, step: Pos, game: &Game) -> Option<Wish> {
        match self.holding {
            Holding::Item => Some(Wish::Play(Turn::Swap(Swap { from: self.cursor, to: self.cursor + step }))),
            Holding::Bonus(bonus, Answer::Kind(kind)) => {
                let kinds = &game.level().kinds;
                let index = kinds.iter().position(|&other| other == kind)? as i16 + step.row + step.col;
                self.hold(Holding::Bonus(bonus, Answer::Kind(kinds[index.rem_euclid(kinds.len() as i16) as usize])))
            }
            _ => self.leap(step, 1, game),
        }
    }

    fn leap(&mut self, step: Pos, count: i16, game: &Game) -> Option<Wish> {
        self.go(walk(self.cursor, step, count, game.board()))
    }

    /// Moves the cursor, which drops an item but keeps a bonus.
    fn go(&mut self, to: Pos) -> Option<Wish> {
        self.cursor = to;
        self.hold(if self.holding == Holding::Item { Holding::Nothing } else { self.holding })
    }

    fn confirm(&mut self, table: &Table) -> Option<Wish> {
        match (self.holding, table.game.board().get(self.cursor)) {
            (Holding::Item, _) => self.hold(Holding::Nothing),
            (Holding::Nothing | Holding::Bonus(_, Answer::FirstCell), Cell::Hole) => Some(Wish::Refused(Refusal::Hole)),
            (Holding::Nothing, Cell::Blocked) => Some(Wish::Refused(Refusal::Blocked)),
            (Holding::Nothing, _) => self.hold(Holding::Item),
            (Holding::Bonus(bonus, Answer::FirstCell), _) => {
                self.hold(Holding::Bonus(bonus, Answer::SecondCell { first: self.cursor }))
            }
            (Holding::Bonus(..), _) => self.aimed_turn(table.rules()).map(Wish::Play),
        }
    }

    /// Takes a bonus up, or puts it down again.
    fn take_bonus(&mut self, bonus: RuleId, table: &Table) -> Option<Wish> {
        let game = &table.game;
        if matches!(self.holding, Holding::Bonus(held, _) if held == bonus) {
            return self.hold(Holding::Nothing);
        }
        if game.standing().stock_of(bonus) == 0 {
            return Some(Wish::Refused(Refusal::OutOfStock));
        }
        let is_other = |&kind: &Kind| Some(kind) != game.board().get(self.cursor).kind();
        let answer = match table.rules()[bonus].bonus()?.asks {
            Asks::Nothing => Answer::Confirming,
            Asks::Aim => Answer::Aiming,
            Asks::AimAndKind => Answer::Kind(game.level().kinds.iter().copied().find(is_other)?),
            Asks::AimAndCell => Answer::FirstCell,
        };
        self.hold(Holding::Bonus(bonus, answer))
    }

    fn point(&mut self, mouse: Mouse, at: Position, table: &mut Table) -> Option<Wish> {
        let wheel = if mouse == Mouse::WheelUp { Pos::UP } else { Pos::DOWN };
        match (mouse, self.holding) {
            (Mouse::WheelUp | Mouse::WheelDown, Holding::Bonus(_, Answer::Kind(_))) => self.push(wheel, &table.game),
            (Mouse::WheelUp | Mouse::WheelDown, _) => self.leap(wheel, Self::NOTCH, &table.game),
            (Mouse::Down(Button::Left), _) => self.click(at, table),
            (Mouse::Drag(Button::Left), Holding::Item) if self.press.is_some() => {
                self.drag(table.view.point(at)?, &table.game)
            }
            (Mouse::Drag(Button::Left), _) => self.go(table.view.scrolled_to(at, self.cursor)?),
            (Mouse::Up(Button::Left), Holding::Item) if self.press.take()? => self.hold(Holding::Nothing),
            // The aim follows the mouse, except when that must leave the board to pick a kind.
            (Mouse::Move, Holding::Bonus(_, answer)) if !matches!(answer, Answer::Kind(_)) => {
                self.go(table.view.point(at)?)
            }
            _ => None,
        }
    }

    fn click(&mut self, at: Position, table: &mut Table) -> Option<Wish> {
        self.press = None;
        match (table.button_at(at), table.view.point(at), self.holding) {
            (Some(Control::Bonus(bonus)), ..) => self.take_bonus(bonus, table),
            (Some(Control::Kind(kind)), _, Holding::Bonus(bonus, _)) => {
                self.holding = Holding::Bonus(bonus, Answer::Kind(kind));
                self.confirm(table)
            }
            (_, None, _) => self.go(table.view.scrolled_to(at, self.cursor)?),
            (_, Some(pos), Holding::Bonus(..)) if pos == self.cursor => self.confirm(table),
            (_, Some(pos), Holding::Bonus(..)) => self.go(pos),
            (_, Some(pos), Holding::Item) if self.cursor.neighbours().contains(&pos) => {
                self.push(pos - self.cursor, &table.game)
            }
            (_, Some(pos), holding) => {
                *self = Self { press: Some(holding == Holding::Item && pos == self.cursor), ..Self::at(pos) };
                self.confirm(table)
            }
        }
    }

    /// Swaps as soon as the mouse leaves the cell, in the direction that it mostly went.
    fn drag(&mut self, to: Pos, game: &Game) -> Option<Wish> {
        let Pos { row, col } = Some(to - self.cursor).filter(|&way| way != Pos::default())?;
        self.press = None;
        self.push(if row.abs() > col.abs() { Pos::new(row.signum(), 0) } else { Pos::new(0, col.signum()) }, game)
    }
}
