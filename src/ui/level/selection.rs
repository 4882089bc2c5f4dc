//! From keys and the mouse to a cursor, a selection, an aimed bonus or move, and at last a turn.

use ratatui::layout::{Position, Rect};

use crate::keys::{KeyAction, Scope};
use crate::match3::{Asks, Board, Cell, Choice, Game, Kind, Move, MoveStyle, Pos, Refusal, RuleId, Rules, Turn};
use crate::session::Session;
use crate::ui::Context;
use crate::ui::board::{BoardView, Extent, diagonal, step};
use crate::ui::hints::bonus_letter;
use crate::ui::input::{Button, Input, Key, Mouse};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Selection {
    pub cursor: Pos,
    pub holding: Holding,
    /// Set while the left button is held, after going down on the cursor's cell or beside it.
    pub mouse_press: Option<MousePress>,
    /// The cells that a drag or a chain has so far.
    pub path: Vec<Pos>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holding {
    Nothing,
    /// The one under the cursor.
    Item,
    Bonus(RuleId, BonusStep),
    Move(RuleId),
}

/// What the left button, which is still held, has done so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MousePress {
    /// It selected an item or began a move. Letting go changes nothing.
    Fresh,
    /// It went down on the item that was selected already. Letting go drops that item.
    OnSelected,
    /// It went down beside the selected item. Letting go swaps the two, and a drag moves this one instead.
    OnNeighbour(Pos),
    /// It has drawn a move into another cell. Letting go plays that move.
    Dragged,
}

/// How far the player is with what a bonus asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BonusStep {
    Confirming,
    Aiming,
    Kind(Kind),
    FirstCell,
    SecondCell { first: Pos },
}

/// What the screen is asked to do.
pub(super) enum Request {
    Play(Turn),
    Refused(Refusal),
    Hint,
    Rules,
    Zoom,
    Ledger,
    Pause,
}

impl Selection {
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
        Self { cursor, holding: Holding::Nothing, mouse_press: None, path: Vec::new() }
    }

    /// With empty hands, where a turn has ended. One that has no cells leaves the cursor where it is.
    pub(super) fn after(&self, turn: &Turn) -> Self {
        Self::at(turn.cells().last().copied().unwrap_or(self.cursor))
    }

    /// As it is just before it plays that turn.
    pub(super) fn about_to_play(turn: &Turn, rules: &Rules) -> Self {
        if let Some((id, _, scripted_move)) = rules.moves().find(|(_, rule, _)| turn.id() == Some(&rule.id)) {
            let path = if scripted_move.style == MoveStyle::Drag { vec![turn.ends()[0]] } else { turn.cells() };
            return Self { holding: Holding::Move(id), path, ..Self::at(turn.ends()[1]) };
        }
        let (id, at, choice) = match turn {
            Turn::Swap(swap) => return Self { holding: Holding::Item, ..Self::at(swap.from) },
            Turn::Bonus { id, at, choice } => (id, *at, *choice),
            _ => return Self::at(turn.ends()[1]),
        };
        let (cursor, bonus_step) = match choice {
            None => (at, BonusStep::Aiming),
            Some(Choice::Kind(kind)) => (at, BonusStep::Kind(kind)),
            Some(Choice::Cell(second)) => (second, BonusStep::SecondCell { first: at }),
        };
        let holding = rules.find(id).map_or(Holding::Nothing, |bonus| Holding::Bonus(bonus, bonus_step));
        Self { holding, ..Self::at(cursor) }
    }

    pub(super) fn selected(&self) -> Option<Pos> {
        match self.holding {
            Holding::Item => Some(self.cursor),
            Holding::Bonus(_, BonusStep::SecondCell { first }) => Some(first),
            _ => self.path.first().copied(),
        }
    }

    /// The turn that confirming would play.
    pub(super) fn aimed_turn(&self, rules: &Rules) -> Option<Turn> {
        let Holding::Bonus(bonus, bonus_step) = self.holding else { return None };
        let (at, choice) = match bonus_step {
            BonusStep::Confirming | BonusStep::Aiming => (self.cursor, None),
            BonusStep::Kind(kind) => (self.cursor, Some(Choice::Kind(kind))),
            BonusStep::FirstCell => return None,
            BonusStep::SecondCell { first } => (first, Some(Choice::Cell(self.cursor))),
        };
        Some(Turn::Bonus { id: rules[bonus].id.to_string(), at, choice })
    }

    pub(super) fn input(
        &mut self,
        input: Input,
        session: &Session,
        clicks: &mut ClickMap,
        cx: &Context,
    ) -> Option<Request> {
        match input {
            _ if input.cancels(&cx.view.keys) && !self.path.is_empty() => self.hold(self.holding),
            _ if input.cancels(&cx.view.keys) && self.holding == Holding::Nothing => Some(Request::Pause),
            _ if input.cancels(&cx.view.keys) => self.hold(Holding::Nothing),
            Input::Key(key) => self.press(key, session, cx),
            Input::Mouse(mouse, at) => self.point(mouse, at, session, clicks),
            Input::Release(_) | Input::Paste(_) | Input::FocusLost => None,
        }
    }

    fn hold(&mut self, holding: Holding) -> Option<Request> {
        self.holding = holding;
        self.path.clear();
        None
    }

    fn press(&mut self, key: Key, session: &Session, cx: &Context) -> Option<Request> {
        self.mouse_press = None;
        let action = cx.view.keys.action(Scope::Level, key);
        if let Some((id, active)) = self.active_move(session.rules()) {
            let board = session.game().board();
            match (action, active.style) {
                (Some(KeyAction::Move(arrow) | KeyAction::Leap(arrow)), MoveStyle::Direction) => {
                    return Some(Request::Play(steered(id, step(arrow), session.rules())));
                }
                (Some(KeyAction::Select), MoveStyle::Direction) => return None,
                (Some(KeyAction::Select), _) => return self.confirm_move(session.rules()),
                (Some(KeyAction::Move(arrow)), _) => return self.step_move(step(arrow), active, board),
                (Some(KeyAction::Leap(arrow)), _) if active.is_diagonal && !self.path.is_empty() => {
                    return self.step_move(diagonal(arrow), active, board);
                }
                _ => {}
            }
        }
        match action {
            Some(KeyAction::Leap(arrow)) => self.leap(step(arrow), Self::LEAP, session.game()),
            Some(KeyAction::Move(arrow)) => self.push(step(arrow), session.game()),
            Some(KeyAction::Select) => self.confirm(session),
            Some(KeyAction::Hint) => Some(Request::Hint),
            Some(KeyAction::Zoom) => Some(Request::Zoom),
            Some(KeyAction::Ledger) => Some(Request::Ledger),
            Some(KeyAction::Rules) => Some(Request::Rules),
            _ => {
                let rules = session.rules();
                let letter = key.typed()?.to_ascii_uppercase();
                let mut keyed = rules.bonuses().map(|(id, ..)| id).chain(rules.moves().map(|(id, ..)| id));
                let bonus = keyed.find(|&id| bonus_letter(id, rules, &cx.view) == Some(letter))?;
                self.take_bonus(bonus, session)
            }
        }
    }

    fn push(&mut self, step: Pos, game: &Game) -> Option<Request> {
        match self.holding {
            Holding::Item => Some(Request::Play(Turn::swap(self.cursor, self.cursor + step))),
            Holding::Bonus(bonus, BonusStep::Kind(kind)) => {
                let kinds = &game.level().kinds;
                let index = kinds.iter().position(|&other| other == kind)? as i16 + step.row + step.col;
                self.hold(Holding::Bonus(bonus, BonusStep::Kind(kinds[index.rem_euclid(kinds.len() as i16) as usize])))
            }
            _ => self.leap(step, 1, game),
        }
    }

    fn leap(&mut self, step: Pos, count: i16, game: &Game) -> Option<Request> {
        self.go(Extent::cropped(game.board()).walk(self.cursor, step, count))
    }

    /// Moves the cursor, which drops an item but keeps a bonus.
    fn go(&mut self, to: Pos) -> Option<Request> {
        self.cursor = to;
        self.hold(if self.holding == Holding::Item { Holding::Nothing } else { self.holding })
    }

    fn confirm(&mut self, session: &Session) -> Option<Request> {
        let board = session.game().board();
        match (self.holding, board.get(self.cursor)) {
            (Holding::Item, _) => self.hold(Holding::Nothing),
            (Holding::Bonus(_, BonusStep::FirstCell), Cell::Hole) => Some(Request::Refused(Refusal::Hole)),
            (Holding::Nothing, _) => match board.check_movable(self.cursor) {
                Ok(()) => self.hold(Holding::Item),
                Err(refusal) => Some(Request::Refused(refusal)),
            },
            (Holding::Bonus(bonus, BonusStep::FirstCell), _) => {
                self.hold(Holding::Bonus(bonus, BonusStep::SecondCell { first: self.cursor }))
            }
            (Holding::Move(_), _) => self.confirm_move(session.rules()),
            (Holding::Bonus(..), _) => self.aimed_turn(session.rules()).map(Request::Play),
        }
    }

    /// Takes a bonus or a move up, or puts it down again.
    fn take_bonus(&mut self, bonus: RuleId, session: &Session) -> Option<Request> {
        let game = session.game().as_seen();
        if matches!(self.holding, Holding::Bonus(held, _) | Holding::Move(held) if held == bonus) {
            return self.hold(Holding::Nothing);
        }
        if let Err(refusal) = game.check_means(bonus, session.rules()) {
            return Some(Request::Refused(refusal));
        }
        if session.rules()[bonus].as_move().is_some() {
            return self.hold(Holding::Move(bonus));
        }
        let is_other = |&kind: &Kind| Some(kind) != game.board().get(self.cursor).kind();
        let bonus_step = match session.rules()[bonus].bonus()?.asks {
            Asks::Nothing => BonusStep::Confirming,
            Asks::Aim => BonusStep::Aiming,
            Asks::AimAndKind => BonusStep::Kind(game.level().kinds.iter().copied().find(is_other)?),
            Asks::AimAndCell => BonusStep::FirstCell,
        };
        self.hold(Holding::Bonus(bonus, bonus_step))
    }

    fn point(&mut self, mouse: Mouse, at: Position, session: &Session, clicks: &mut ClickMap) -> Option<Request> {
        let is_on_the_board = clicks.board.cell_at(at).is_some() && !matches!(mouse, Mouse::WheelUp | Mouse::WheelDown);
        if (is_on_the_board || matches!(mouse, Mouse::Up(_)))
            && let Some((id, active)) = self.active_move(session.rules())
        {
            if active.style == MoveStyle::Direction {
                return self.swipe(mouse, at, clicks).map(|step| Request::Play(steered(id, step, session.rules())));
            }
            return self.point_move(mouse, at, active, session.game().board(), session.rules(), clicks);
        }
        let wheel = if mouse == Mouse::WheelUp { Pos::UP } else { Pos::DOWN };
        match (mouse, self.holding) {
            (Mouse::WheelUp | Mouse::WheelDown, Holding::Bonus(_, BonusStep::Kind(_))) => {
                self.push(wheel, session.game())
            }
            (Mouse::WheelUp | Mouse::WheelDown, _) => self.leap(wheel, Self::NOTCH, session.game()),
            (Mouse::Down(Button::Left), _) => self.click(at, session, clicks),
            (Mouse::Drag(Button::Left), Holding::Item) if self.mouse_press.is_some() => {
                self.drag(clicks.board.point(at)?)
            }
            (Mouse::Drag(Button::Left), _) => self.go(clicks.board.scrolled_to(at, self.cursor)?),
            (Mouse::Up(Button::Left), Holding::Item) => match self.mouse_press.take()? {
                MousePress::OnSelected => self.hold(Holding::Nothing),
                MousePress::OnNeighbour(pos) => self.push(pos - self.cursor, session.game()),
                MousePress::Fresh | MousePress::Dragged => None,
            },
            // The aim follows the mouse, except when that must leave the board to pick a kind.
            (Mouse::Move, Holding::Bonus(_, bonus_step)) if !matches!(bonus_step, BonusStep::Kind(_)) => {
                self.go(clicks.board.point(at)?)
            }
            _ => None,
        }
    }

    fn click(&mut self, at: Position, session: &Session, clicks: &mut ClickMap) -> Option<Request> {
        self.mouse_press = None;
        match (clicks.button_at(at), clicks.board.point(at), self.holding) {
            (Some(Clickable::Bonus(bonus)), ..) => self.take_bonus(bonus, session),
            (Some(Clickable::Kind(kind)), _, Holding::Bonus(bonus, _)) => {
                self.holding = Holding::Bonus(bonus, BonusStep::Kind(kind));
                self.confirm(session)
            }
            (_, None, _) => self.go(clicks.board.scrolled_to(at, self.cursor)?),
            (_, Some(pos), Holding::Bonus(..)) if pos == self.cursor => self.confirm(session),
            (_, Some(pos), Holding::Bonus(..)) => self.go(pos),
            (_, Some(pos), Holding::Item) if self.cursor.neighbours().contains(&pos) => {
                self.mouse_press = Some(MousePress::OnNeighbour(pos));
                None
            }
            (_, Some(pos), holding) => {
                let was_selected = holding == Holding::Item && pos == self.cursor;
                *self = Self::at(pos);
                self.mouse_press = Some(if was_selected { MousePress::OnSelected } else { MousePress::Fresh });
                self.confirm(session)
            }
        }
    }

    /// Swaps as soon as the mouse leaves the cell, in the direction that it mostly went.
    fn drag(&mut self, to: Pos) -> Option<Request> {
        let from = if let Some(MousePress::OnNeighbour(pos)) = self.mouse_press { pos } else { self.cursor };
        if to == from {
            return None;
        }
        // Even if the swap is refused, the next gesture starts with empty hands.
        *self = Self::at(from);
        Some(Request::Play(Turn::swap(from, from + (to - from).main_step())))
    }
}

fn steered(id: RuleId, step: Pos, rules: &Rules) -> Turn {
    Turn::Direction { id: rules[id].id.to_string(), step }
}

/// Aiming a tap, a drag, a chain or a direction, by keys or by mouse.
impl Selection {
    /// The move that is held or, with empty hands, the one that takes the place of the swap.
    pub(super) fn active_move(&self, rules: &Rules) -> Option<(RuleId, Move)> {
        match self.holding {
            Holding::Move(id) => Some((id, *rules[id].as_move()?)),
            Holding::Nothing => rules.main_move(),
            Holding::Item | Holding::Bonus(..) => None,
        }
    }

    pub(super) fn style(&self, rules: &Rules) -> Option<MoveStyle> {
        self.active_move(rules).map(|(_, active)| active.style)
    }

    /// The move that confirming would play, once it has the cells that it needs.
    pub(super) fn aimed_move(&self, rules: &Rules) -> Option<Turn> {
        let (id, active) = self.active_move(rules)?;
        let cells = match (active.style, &self.path[..]) {
            (MoveStyle::Tap, _) => vec![self.cursor],
            (MoveStyle::Drag, &[first]) if first != self.cursor => vec![first, self.cursor],
            (MoveStyle::Chain, [_, _, ..]) => self.path.clone(),
            _ => return None,
        };
        Some(Turn::aimed(&rules[id].id, &cells))
    }

    /// Plays the move, or else starts it on the cursor's cell, or gives up one that has gone nowhere.
    fn confirm_move(&mut self, rules: &Rules) -> Option<Request> {
        if let Some(turn) = self.aimed_move(rules) {
            return Some(Request::Play(turn));
        }
        self.path = if self.path.is_empty() { vec![self.cursor] } else { Vec::new() };
        None
    }

    fn step_move(&mut self, step: Pos, active: Move, board: &Board) -> Option<Request> {
        if board.contains(self.cursor + step) {
            self.lead_to(Extent::cropped(board).walk(self.cursor, step, 1), active, board);
        }
        None
    }

    /// The cursor goes only where a chain that is being drawn can follow.
    fn lead_to(&mut self, to: Pos, active: Move, board: &Board) {
        let is_chaining = active.style == MoveStyle::Chain && !self.path.is_empty();
        if !is_chaining || active.lead_chain(&mut self.path, to, board) {
            self.cursor = to;
        }
    }

    /// The way that the mouse has gone, once it leaves the cell where its button went down.
    fn swipe(&mut self, mouse: Mouse, at: Position, clicks: &mut ClickMap) -> Option<Pos> {
        match mouse {
            Mouse::Down(Button::Left) => {
                self.cursor = clicks.board.point(at)?;
                self.mouse_press = Some(MousePress::Fresh);
            }
            Mouse::Drag(Button::Left) if self.mouse_press.is_some() => {
                let to = clicks.board.cell_at(at).filter(|&to| to != self.cursor)?;
                self.mouse_press = None;
                return Some((to - self.cursor).main_step());
            }
            Mouse::Up(_) => self.mouse_press = None,
            _ => {}
        }
        None
    }

    /// A drag or a chain is drawn with the button down and played when it comes up, or else clicked cell by cell.
    fn point_move(
        &mut self,
        mouse: Mouse,
        at: Position,
        active: Move,
        board: &Board,
        rules: &Rules,
        clicks: &mut ClickMap,
    ) -> Option<Request> {
        if mouse == Mouse::Up(Button::Left) {
            let was_dragged = self.mouse_press == Some(MousePress::Dragged);
            self.mouse_press = None;
            if !was_dragged {
                return None;
            }
            let turn = self.aimed_move(rules);
            // Even if the move is refused, the next gesture starts afresh.
            self.path.clear();
            return turn.map(Request::Play);
        }
        let pos = clicks.board.point(at)?;
        let before = self.cursor;
        let style = active.style;
        match mouse {
            Mouse::Down(Button::Left) => {
                let is_chaining = style == MoveStyle::Chain && !self.path.is_empty();
                self.lead_to(pos, active, board);
                if is_chaining && self.cursor != pos {
                    self.cursor = pos;
                    self.path = vec![pos];
                }
                self.mouse_press = if style == MoveStyle::Tap { None } else { Some(MousePress::Fresh) };
                if !is_chaining || pos == before {
                    return self.confirm_move(rules);
                }
            }
            Mouse::Drag(_) if active.is_diagonal && clicks.board.is_in_a_corner(at) => {}
            Mouse::Drag(Button::Left) if self.mouse_press.is_some() => {
                self.lead_to(pos, active, board);
                if self.cursor != before {
                    self.mouse_press = Some(MousePress::Dragged);
                }
            }
            Mouse::Move if style != MoveStyle::Chain => self.cursor = pos,
            _ => {}
        }
        None
    }
}

#[derive(Clone, Copy)]
pub(super) enum Clickable {
    Bonus(RuleId),
    Kind(Kind),
    Relic(RuleId),
}

/// Where things were last drawn, for the mouse.
#[derive(Default)]
pub(super) struct ClickMap {
    pub board: BoardView,
    pub buttons: Vec<(Rect, Clickable)>,
}

impl ClickMap {
    pub(super) fn button_at(&self, at: Position) -> Option<Clickable> {
        self.buttons.iter().find(|(area, _)| area.contains(at)).map(|&(_, button)| button)
    }
}
