//! The workshop: a board to paint, on which scripts are tried as they are written.

mod commands;
mod picture;
mod questions;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::Context;
use super::board::{BoardView, step, walk};
use super::input::{Button, Code, Input, Key, Mouse};
use super::level::words;
use super::screen::{Go, Screen};
use super::widgets::Dialog;
use crate::base::Problem;
use crate::match3::{Choice, Pos, Swap, Turn};
use crate::workbench::{Brush, Draft, Reloader, Table};
use commands::Command;
use questions::Question;

pub(crate) struct WorkshopScreen {
    draft: Draft,
    table: Table,
    reloader: Reloader,
    board: BoardView,
    cursor: Pos,
    brush: Brush,
    hand: Hand,
    overlay: Option<Overlay>,
    reloads: u32,
    /// Why the last save was not taken.
    broken: Option<Problem>,
    /// What came of the last thing that was done.
    news: Option<String>,
    printed: Vec<String>,
}

/// What the last input began, and the next may finish.
#[derive(Clone, Default, PartialEq)]
enum Hand {
    #[default]
    Free,
    /// A mark that is typed next goes on this item.
    Typed(Pos),
    Painting,
    Holding(Pos),
    /// The figure with this id was just put down at the cursor, and is put down again if its picture changes.
    Planted(String),
    /// A bonus that was aimed at one cell, and asks for a second.
    Aiming(String, Pos),
}

enum Overlay {
    Choice(Dialog<Command>),
    Question(Question),
}

impl WorkshopScreen {
    /// Opens on a level's or a board's file, or else on a random board.
    pub(crate) fn new(file: Option<&Path>, ruleset: Option<&str>, cx: &Context) -> Result<Self, Problem> {
        let reloader = Reloader::new(&cx.content, file);
        let draft = Draft::open(file, ruleset, &cx.content)?;
        let table = Table::new(&draft.level, draft.rules(&cx.content)?)?;
        let board = &table.view().board;
        Ok(Self {
            cursor: Pos::new(board.rows() as i16 / 3, board.cols() as i16 / 3),
            brush: draft.level.kinds.first().map_or(Brush::Filler, |&kind| Brush::Kind(kind)),
            draft,
            table,
            reloader,
            board: BoardView::default(),
            hand: Hand::Free,
            overlay: None,
            reloads: 0,
            broken: None,
            news: None,
            printed: cx.content.book.take_printed(),
        })
    }

    fn press(&mut self, key: Key, cx: &mut Context) -> Go {
        let brush = key.typed().and_then(|symbol| Brush::typed(symbol, self.table.rules()));
        match (key.code, std::mem::take(&mut self.hand), brush) {
            (Code::Arrow(arrow), Hand::Holding(from), _) => self.swap(from, from + step(arrow), cx),
            (Code::Arrow(arrow), aiming @ Hand::Aiming(..), _) => {
                (self.hand, self.cursor) = (aiming, self.next(step(arrow)))
            }
            (Code::Arrow(arrow), hand, _) if key.shift => self.paint_on(step(arrow), hand != Hand::Painting),
            (Code::Arrow(arrow), ..) => self.cursor = self.next(step(arrow)),
            (_, Hand::Aiming(id, at), _) if key.confirms() => self.use_on_two_cells(id, at, cx),
            (Code::Esc | Code::Char(' '), Hand::Holding(_) | Hand::Aiming(..), _) => {}
            (Code::Char(' '), ..) => self.hand = Hand::Holding(self.cursor),
            (_, hand, Some(brush)) => self.write(brush, &hand),
            _ => return Command::of_key(key).map_or(Go::Stay, |command| self.obey(command, cx)),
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
        let pos = walk(pos, Pos::default(), 0, &self.table.view().board);
        let has_moved = std::mem::replace(&mut self.cursor, pos) != pos;
        match (mouse, button, self.hand.clone()) {
            (Mouse::Down(_), Button::Left, Hand::Aiming(id, at)) => self.use_on_two_cells(id, at, cx),
            (Mouse::Down(_), Button::Left, _) => self.paint(pos, true),
            (_, Button::Left, Hand::Painting) if has_moved => self.paint(pos, false),
            (_, Button::Right, Hand::Holding(from)) if from.neighbours().contains(&pos) => self.swap(from, pos, cx),
            (Mouse::Down(_), Button::Right, _) => self.hand = Hand::Holding(pos),
            _ => {}
        }
    }

    fn next(&self, step: Pos) -> Pos {
        walk(self.cursor, step, 1, &self.table.view().board)
    }

    fn paint(&mut self, pos: Pos, starts_stroke: bool) {
        let brush = self.brush;
        self.table.edit(starts_stroke, |board, rules| brush.paint(board, pos, rules));
        self.hand = Hand::Painting;
    }

    fn paint_on(&mut self, step: Pos, starts_stroke: bool) {
        if starts_stroke {
            self.paint(self.cursor, true);
        }
        let next = self.next(step);
        if std::mem::replace(&mut self.cursor, next) != next {
            self.paint(next, false);
        }
        self.hand = Hand::Painting;
    }

    /// Paints as a text board is typed: from left to right, with a mark after its item.
    fn write(&mut self, brush: Brush, hand: &Hand) {
        self.brush = brush;
        match hand {
            Hand::Typed(pos) if brush.decorates() => self.paint(*pos, true),
            _ if brush.decorates() => self.paint(self.cursor, true),
            _ => {
                self.paint(self.cursor, true);
                (self.hand, self.cursor) = (Hand::Typed(self.cursor), self.next(Pos::RIGHT));
                return;
            }
        }
        self.hand = Hand::Free;
    }

    fn swap(&mut self, from: Pos, to: Pos, cx: &Context) {
        if self.play(Turn::Swap(Swap { from, to }), cx) {
            self.cursor = to;
        }
    }

    fn use_on_two_cells(&mut self, id: String, at: Pos, cx: &Context) {
        self.play(Turn::Bonus { id, at, choice: Some(Choice::Cell(self.cursor)) }, cx);
    }

    /// Returns whether the turn was accepted.
    fn play(&mut self, turn: Turn, cx: &Context) -> bool {
        self.hand = Hand::Free;
        self.news = self.table.play(turn).err().map(|refusal| words::refusal(refusal, cx));
        self.news.is_none()
    }

    /// Takes up content that has just been loaded, and the draft's own file if that has changed.
    fn take_up(&mut self, cx: &Context) -> Result<(), Problem> {
        // Rules are numbered afresh, so whatever holds a number lets go of it.
        let symbol = self.brush.symbol(self.table.rules());
        self.overlay.take_if(|overlay| matches!(overlay, Overlay::Choice(_)));
        match self.draft.reopen(&cx.content)? {
            Some(draft) => {
                self.table = Table::new(&draft.level, draft.rules(&cx.content)?)?;
                (self.draft, self.hand) = (draft, Hand::Free);
            }
            None => {
                let rules = self.draft.rules(&cx.content)?;
                if matches!(self.hand, Hand::Planted(_)) {
                    self.table.undo();
                }
                self.table.set_rules(rules);
            }
        }
        self.brush = Brush::typed(symbol, self.table.rules()).unwrap_or(Brush::Filler);
        if let Hand::Planted(id) = self.hand.clone() {
            self.plant(id, cx);
        }
        Ok(())
    }

    /// After anything that may have run a script or changed the board's size.
    fn catch_up(&mut self, cx: &Context) {
        self.cursor = self.next(Pos::default());
        if self.table.take_is_renewed() {
            self.printed = cx.content.book.take_printed();
        }
    }
}

impl Screen for WorkshopScreen {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if input.key().is_some() || input.click().is_some() {
            self.news = None;
        }
        let go = match (self.overlay.take(), input) {
            (Some(Overlay::Choice(mut dialog)), _) => match dialog.input(input, cx) {
                Some(command) => self.obey(command, cx),
                None => self.show(Overlay::Choice(dialog)),
            },
            (Some(Overlay::Question(question)), _) => self.answer(question, input, cx),
            (None, Input::Key(key)) => self.press(key, cx),
            (None, Input::Mouse(mouse, at)) => {
                self.point(mouse, at, cx);
                Go::Stay
            }
            (None, Input::Release(_) | Input::FocusLost) => Go::Stay,
        };
        self.catch_up(cx);
        go
    }

    fn tick(&mut self, elapsed: Duration, cx: &mut Context) -> Go {
        if let Some(reloaded) = cx.reload_if_saved(&mut self.reloader, elapsed) {
            self.broken = reloaded.and_then(|()| self.take_up(cx)).err();
            self.reloads += u32::from(self.broken.is_none());
            self.catch_up(cx);
        }
        Go::Stay
    }

    fn wake_in(&self, _: &Context) -> Option<Duration> {
        Some(self.reloader.next_look_in())
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &Context) {
        self.draw_bench(area, buf, cx);
        match &mut self.overlay {
            Some(Overlay::Choice(dialog)) => dialog.draw(area, buf, cx),
            Some(Overlay::Question(question)) => question.draw(area, buf, cx),
            None => {}
        }
    }
}
