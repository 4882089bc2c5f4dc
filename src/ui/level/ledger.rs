//! Every point of the last turn, wave by wave.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::words;
use crate::keys::{KeyAction, Scope};
use crate::match3::{Rules, Wave};
use crate::ui::input::Input;
use crate::ui::screen::{Go, Screen};
use crate::ui::widgets::{ScrollText, page};
use crate::ui::{Context, ViewContext};

pub(super) struct LedgerScreen {
    title: String,
    lines: Vec<Line<'static>>,
    scroll: ScrollText,
}

impl LedgerScreen {
    pub(super) fn new(waves: &[Wave], rules: &Rules, cx: &ViewContext) -> Self {
        let mut lines = Vec::new();
        for (wave, number) in waves.iter().zip(1..).filter(|(wave, _)| !wave.ledger.is_empty()) {
            let heading = format!("{}{:+}", t!(cx, "level.wave", n = number), wave.score);
            lines.push(Line::styled(heading, cx.theme.accent()));
            for line in &wave.ledger {
                lines.push(words::ledger_line(line, rules, cx));
            }
        }
        if lines.is_empty() {
            lines.push(Line::styled(t!(cx, "level.empty_ledger"), cx.theme.dim()));
        }
        let title = t!(cx, "level.ledger_title", points = words::total(waves));
        Self { title, lines, scroll: ScrollText::default() }
    }
}

impl Screen for LedgerScreen {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if input.cancels(&cx.view.keys) || input.action(Scope::Level, &cx.view.keys) == Some(KeyAction::Ledger) {
            return Go::Back;
        }
        self.scroll.input(input, cx);
        Go::Stay
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let inside = page(area, buf, cx, &self.title, &t!(cx, "guide.keys"));
        self.scroll.draw(inside, buf, cx, &self.lines);
    }
}
