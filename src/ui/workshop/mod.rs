//! The workshop: a board to paint, on which scripts are tried as they are written.

mod commands;
mod picture;
mod questions;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::board::{BoardView, Extent, diagonal, step};
use super::input::{Button, Input, Key, Mouse};
use super::level::words;
use super::screen::{Go, Screen};
use super::widgets::Dialog;
use super::{Context, ViewContext};
use crate::base::Problem;
use crate::content::Content;
use crate::keys::{KeyAction, Scope};
use crate::match3::{Move, MoveStyle, Pos, Turn};
use crate::modding::{Brush, Reloader, WorkshopBoard, WorkshopFile};
use commands::WorkshopCommand;
use questions::Question;

pub(crate) struct WorkshopScreen {
    file: WorkshopFile,
    /// For its errors and folders, which the console shows.
    content: Rc<Content>,
    sandbox: WorkshopBoard,
    reloader: Reloader,
    board: BoardView,
    cursor: Pos,
    brush: Brush,
    gesture: Gesture,
    overlay: Option<Overlay>,
    reloads: u32,
    /// Why the last save was not taken.
    broken: Option<Problem>,
    /// What came of the last thing that was done.
    message: Option<String>,
    printed: Vec<String>,
}

/// What the last input began, and the next may finish.
#[derive(Clone, Default, PartialEq)]
enum Gesture {
    #[default]
    Free,
    /// A mark that is typed next goes on this item.
    Typed(Pos),
    Painting,
    Holding(Pos),
    /// The figure with this id was just put down at the cursor, and is put down again if its picture changes.
    Planted(String),
    /// A bonus or a move that was aimed at these cells, and goes on to the cursor.
    Aiming(String, Vec<Pos>),
}

enum Overlay {
    Choice(Dialog<WorkshopCommand>),
    Question(Question),
}

impl WorkshopScreen {
    /// Opens on a level's or a board's file, or else on a random board.
    pub(crate) fn new(file: Option<&Path>, ruleset: Option<&str>, cx: &Context) -> Result<Self, Problem> {
        let reloader = Reloader::new(&cx.content, file);
        let file = WorkshopFile::open(file, ruleset, &cx.content)?;
        let sandbox = WorkshopBoard::new(&file.level, file.rules(&cx.content)?)?;
        let board = &sandbox.view().board;
        Ok(Self {
            cursor: Pos::new(board.rows() as i16 / 3, board.cols() as i16 / 3),
            brush: file.level.kinds.first().map_or(Brush::Filler, |&kind| Brush::Kind(kind)),
            file,
            content: Rc::clone(&cx.content),
            sandbox,
            reloader,
            board: BoardView::default(),
            gesture: Gesture::Free,
            overlay: None,
            reloads: 0,
            broken: None,
            message: None,
            printed: cx.content.rulebook.take_printed(),
        })
    }

    fn press(&mut self, key: Key, cx: &mut Context) -> Go {
        let brush = key.typed().and_then(|symbol| Brush::typed(symbol, self.sandbox.rules()));
        // A mod's mark may be the character that an AZERTY keyboard has for a digit.
        let is_mark = brush.is_some() && key.digit().is_some();
        let action = if is_mark { None } else { cx.view.keys.action(Scope::Workshop, key) };
        match (action, std::mem::take(&mut self.gesture)) {
            (Some(KeyAction::Move(arrow) | KeyAction::Leap(arrow)), Gesture::Holding(from)) => {
                self.swap(from, from + step(arrow), cx)
            }
            (Some(KeyAction::Move(arrow) | KeyAction::Leap(arrow)), Gesture::Aiming(id, _))
                if self.is_direction(&id) =>
            {
                self.play(Turn::Direction { id, step: step(arrow) }, cx);
            }
            (Some(KeyAction::Leap(arrow)), Gesture::Aiming(id, cells))
                if self.chain(&id).is_some_and(|chain| chain.is_diagonal) =>
            {
                self.aim(id, cells, self.cursor + diagonal(arrow))
            }
            (Some(KeyAction::Move(arrow) | KeyAction::Leap(arrow)), Gesture::Aiming(id, cells)) => {
                self.aim(id, cells, self.next(step(arrow)))
            }
            (Some(KeyAction::Leap(arrow)), gesture) => self.paint_on(step(arrow), gesture != Gesture::Painting),
            (Some(KeyAction::Move(arrow)), _) => self.cursor = self.next(step(arrow)),
            (Some(KeyAction::FireWave | KeyAction::Swap), Gesture::Aiming(id, cells)) => self.use_on(&id, cells, cx),
            (Some(KeyAction::Back | KeyAction::Swap), Gesture::Holding(_) | Gesture::Aiming(..)) => {}
            (Some(KeyAction::Swap), _) => match self.sandbox.rules().main_move() {
                Some((id, _)) => return self.use_tool(self.sandbox.rules()[id].id.to_string(), None, cx),
                None => self.gesture = Gesture::Holding(self.cursor),
            },
            (Some(action), _) => {
                return WorkshopCommand::of(action).map_or(Go::Stay, |command| self.run_command(command, cx));
            }
            (None, gesture) => {
                if let Some(brush) = brush {
                    self.write(brush, &gesture);
                }
            }
        }
        Go::Stay
    }

    fn point(&mut self, mouse: Mouse, at: Position, cx: &Context) {
        let (Mouse::Down(button) | Mouse::Drag(button)) = mouse else { return };
        let Some(pos) = self.board.point(at) else {
            self.cursor = self.board.scrolled_to(at, self.cursor).unwrap_or(self.cursor);
            return;
        };
        // The picture may be older than the board.
        let pos = Extent::whole(&self.sandbox.view().board).walk(pos, Pos::default(), 0);
        let before = self.cursor;
        self.cursor = pos;
        let has_moved = before != pos;
        match (mouse, button, self.gesture.clone()) {
            (_, Button::Left, Gesture::Aiming(id, cells)) if has_moved && self.chain(&id).is_some() => {
                self.cursor = before;
                self.aim(id, cells, pos);
            }
            (Mouse::Down(_), Button::Left, Gesture::Aiming(id, cells)) => self.use_on(&id, cells, cx),
            (Mouse::Down(_), Button::Left, _) => self.paint(pos, true),
            (_, Button::Left, Gesture::Painting) if has_moved => self.paint(pos, false),
            (_, Button::Right, Gesture::Holding(from)) if from.neighbours().contains(&pos) => self.swap(from, pos, cx),
            (Mouse::Down(_), Button::Right, _) => self.gesture = Gesture::Holding(pos),
            _ => {}
        }
    }

    fn next(&self, step: Pos) -> Pos {
        Extent::whole(&self.sandbox.view().board).walk(self.cursor, step, 1)
    }

    fn paint(&mut self, pos: Pos, starts_stroke: bool) {
        let brush = self.brush;
        self.sandbox.edit(starts_stroke, |board, rules| brush.paint(board, pos, rules));
        self.gesture = Gesture::Painting;
    }

    fn paint_on(&mut self, step: Pos, starts_stroke: bool) {
        if starts_stroke {
            self.paint(self.cursor, true);
        }
        let next = self.next(step);
        if next != self.cursor {
            self.cursor = next;
            self.paint(next, false);
        }
        self.gesture = Gesture::Painting;
    }

    /// Paints as a text board is typed: from left to right, with a mark after its item.
    fn write(&mut self, brush: Brush, gesture: &Gesture) {
        self.brush = brush;
        if brush.decorates() {
            let pos = if let Gesture::Typed(pos) = gesture { *pos } else { self.cursor };
            self.paint(pos, true);
            self.gesture = Gesture::Free;
        } else {
            self.paint(self.cursor, true);
            self.gesture = Gesture::Typed(self.cursor);
            self.cursor = self.next(Pos::RIGHT);
        }
    }

    fn swap(&mut self, from: Pos, to: Pos, cx: &Context) {
        if self.play(Turn::swap(from, to), cx) {
            self.cursor = to;
        }
    }

    fn scripted_move(&self, id: &str) -> Option<Move> {
        let rules = self.sandbox.rules();
        rules[rules.find(id)?].as_move().copied()
    }

    fn chain(&self, id: &str) -> Option<Move> {
        self.scripted_move(id).filter(|scripted_move| scripted_move.style == MoveStyle::Chain)
    }

    fn is_direction(&self, id: &str) -> bool {
        self.scripted_move(id).is_some_and(|scripted_move| scripted_move.style == MoveStyle::Direction)
    }

    /// Moves the cursor, though only where a chain can follow it.
    fn aim(&mut self, id: String, mut cells: Vec<Pos>, to: Pos) {
        if self.chain(&id).is_none_or(|chain| chain.lead_chain(&mut cells, to, &self.sandbox.view().board)) {
            self.cursor = to;
        }
        self.gesture = Gesture::Aiming(id, cells);
    }

    fn use_on(&mut self, id: &str, mut cells: Vec<Pos>, cx: &Context) {
        // A chain already ends at the cursor.
        if self.chain(id).is_none() {
            cells.push(self.cursor);
        }
        let turn = match cells[..] {
            [from, to] if self.is_direction(id) && from != to => {
                Turn::Direction { id: id.into(), step: (to - from).main_step() }
            }
            _ => Turn::aimed(id, &cells),
        };
        self.play(turn, cx);
    }

    /// Returns whether the turn was accepted.
    fn play(&mut self, turn: Turn, cx: &Context) -> bool {
        self.gesture = Gesture::Free;
        self.message = self.sandbox.play(turn).err().map(|refusal| words::refusal(&refusal, &cx.view));
        self.message.is_none()
    }

    /// Takes up content that has just been loaded, and the workshop's own file if that has changed.
    fn apply_reload(&mut self, cx: &Context) -> Result<(), Problem> {
        // Rules are numbered afresh, so whatever holds a number lets go of it.
        let symbol = self.brush.symbol(self.sandbox.rules());
        if matches!(self.overlay, Some(Overlay::Choice(_))) {
            self.overlay = None;
        }
        match self.file.reopen(&cx.content)? {
            Some(file) => {
                self.sandbox = WorkshopBoard::new(&file.level, file.rules(&cx.content)?)?;
                self.file = file;
                self.gesture = Gesture::Free;
            }
            None => {
                let rules = self.file.rules(&cx.content)?;
                if matches!(self.gesture, Gesture::Planted(_)) {
                    self.sandbox.undo();
                }
                self.sandbox.set_rules(rules);
            }
        }
        self.brush = Brush::typed(symbol, self.sandbox.rules()).unwrap_or(Brush::Filler);
        if let Gesture::Planted(id) = self.gesture.clone() {
            self.plant(id, cx);
        }
        Ok(())
    }

    /// After anything that may have run a script or changed the board's size.
    fn catch_up(&mut self, cx: &Context) {
        self.content = Rc::clone(&cx.content);
        self.cursor = self.next(Pos::default());
        if self.sandbox.take_is_renewed() {
            self.printed = cx.content.rulebook.take_printed();
        }
    }
}

impl Screen for WorkshopScreen {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if input.key().is_some() || input.click().is_some() {
            self.message = None;
        }
        let go = match (self.overlay.take(), input) {
            (Some(Overlay::Choice(mut dialog)), _) => match dialog.input(input, cx) {
                Some(command) => self.run_command(command, cx),
                None => self.show(Overlay::Choice(dialog)),
            },
            (Some(Overlay::Question(question)), _) => self.answer(question, input, cx),
            (None, Input::Key(key)) => self.press(key, cx),
            (None, Input::Mouse(mouse, at)) => {
                self.point(mouse, at, cx);
                Go::Stay
            }
            (None, Input::Release(_) | Input::Paste(_) | Input::FocusLost) => Go::Stay,
        };
        self.catch_up(cx);
        go
    }

    fn tick(&mut self, elapsed: Duration, cx: &mut Context) -> Go {
        if let Some(reloaded) = cx.reload_if_saved(&mut self.reloader, elapsed) {
            self.broken = reloaded.and_then(|()| self.apply_reload(cx)).err();
            if self.broken.is_none() {
                self.reloads += 1;
            }
            self.catch_up(cx);
        }
        Go::Stay
    }

    fn takes_as_text(&self, key: Key) -> bool {
        key.typed().is_some() && matches!(self.overlay, Some(Overlay::Question(_)))
    }

    fn wake_in(&self, _: &Context) -> Option<Duration> {
        Some(self.reloader.next_look_in())
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        self.draw_page(area, buf, cx);
        match &mut self.overlay {
            Some(Overlay::Choice(dialog)) => dialog.draw(area, buf, cx),
            Some(Overlay::Question(question)) => question.draw(area, buf, cx),
            None => {}
        }
    }
}
