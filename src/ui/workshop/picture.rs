//! How the workshop is drawn: the board, what is about to fire, and what scripts have to say.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, Widget};

use super::{Gesture, WorkshopScreen};
use crate::base::Problem;
use crate::match3::{Cells, Firing, Redeal, Wave};
use crate::ui::ViewContext;
use crate::ui::board::BoardScene;
use crate::ui::level::words;
use crate::ui::looks::name_of;
use crate::ui::mods::{problem_lines, shorten_path};
use crate::ui::widgets::{draw_lines, fit, key_hints, panel, wrap};

const PANEL_WIDTH: u16 = 32;

impl WorkshopScreen {
    pub(super) fn draw_page(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        // While scripts have nothing to say, a low window gives their rows to the board, which then has room for sprites.
        let is_quiet = self.problem().is_none() && self.printed.is_empty() && self.sandbox.counters().is_empty();
        let least = if is_quiet { 3 } else { 5 };
        let console_height = Constraint::Length((area.height.saturating_sub(12) / 4).clamp(least, 10));
        let heights = [Constraint::Length(1), Constraint::Fill(1), console_height, Constraint::Length(2)];
        let [header, body, console, keys] = Layout::vertical(heights).areas(area);
        let [board, side] = Layout::horizontal([Constraint::Fill(1), Constraint::Length(PANEL_WIDTH)]).areas(body);
        self.draw_header(header, buf, cx);
        self.draw_board(board, buf, cx);
        self.draw_wave(side, buf, cx);
        self.draw_console(console, buf, cx);
        let hints = match self.gesture {
            Gesture::Holding(_) => [t!(cx, "workshop.keys_holding"), String::new()],
            Gesture::Aiming(..) => [t!(cx, "workshop.keys_aiming"), String::new()],
            _ => [t!(cx, "workshop.keys_board"), t!(cx, "workshop.keys_pages")],
        };
        draw_lines(keys, buf, &hints.map(|hints| key_hints(cx, &hints).centered()));
    }

    fn draw_header(&self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let view = self.sandbox.view();
        let rules = self.sandbox.rules();
        let brush = format!("{} {}", self.brush.symbol(rules), fit(&self.brush_name(self.brush, cx), 16));
        let ruleset = fit(&rules.ruleset.id, 16);
        let score = view.status.score;
        let facts = t!(cx, "workshop.facts", rules = ruleset, at = self.cursor, brush = brush, score = score);
        let title = Span::styled(format!(" {}  ", t!(cx, "workshop.title")), cx.theme.accent());
        Line::from(vec![title, facts.into()]).render(area, buf);
    }

    fn draw_board(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let view = self.sandbox.view();
        let rules = self.sandbox.rules();
        let mut scene = BoardScene::of(&view.board);
        scene.cursor = Some(self.cursor);
        match &self.gesture {
            Gesture::Holding(pos) => scene.selected = Some(*pos),
            Gesture::Aiming(_, cells) => {
                scene.selected = cells.first().copied();
                scene.figures = cells.iter().copied().collect();
            }
            _ => {}
        }
        if let Some(wave) = &view.next {
            scene.preview(wave);
        }
        self.board.draw(area, buf, cx, rules, &scene);
    }

    fn draw_wave(&self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let Some(wave) = &self.sandbox.view().next else {
            let title = if self.sandbox.view().failure.is_some() { "workshop.failed" } else { "workshop.still" };
            let inside = panel(area, buf, cx, &t!(cx, title));
            let help = t!(cx, "workshop.help");
            let lines = help.split('\n').flat_map(|line| wrap(&key_hints(cx, line), inside.width));
            return draw_lines(inside, buf, &lines.collect::<Vec<_>>());
        };
        let title = if wave.is_calm { "workshop.calm_wave" } else { "workshop.wave" };
        let inside = panel(area, buf, cx, &t!(cx, title, n = wave.number));
        let credit: Vec<String> = wave.credit().map(|(kind, credit)| format!("{kind}{credit:+}")).collect();
        let mut total = vec![Line::from(t!(cx, "workshop.total", n = wave.cleared.len(), points = wave.score)).bold()];
        total.extend(wrap(&Line::styled(credit.join("  "), cx.theme.dim()), inside.width).into_iter().take(2));

        let room = usize::from(inside.height).saturating_sub(total.len() + 1);
        let mut entries = self.entries(wave, inside.width, cx);
        // Where they do not all fit, those under the cursor come first.
        if entries.iter().map(|(_, lines)| lines.len()).sum::<usize>() > room {
            entries.sort_by_key(|&(is_under_cursor, _)| !is_under_cursor);
        }
        let mut lines = Vec::new();
        let mut left_out = entries.len();
        for (_, entry) in entries {
            if lines.len() + entry.len() > room && !lines.is_empty() {
                break;
            }
            lines.extend(entry);
            left_out -= 1;
        }
        let more = if left_out > 0 { t!(cx, "workshop.more", n = left_out) } else { String::new() };
        lines.push(Line::styled(more, cx.theme.dim()));
        draw_lines(inside, buf, &[lines, total].concat());
    }

    fn is_under_cursor(&self, wave: &Wave, firing: &Firing) -> bool {
        [wave.own_cells(firing), wave.taken_by(firing)].iter().any(|cells| cells.contains(&self.cursor))
    }

    /// Each firing under its line of the ledger, and then the lines that no firing earned. With each comes whether it is
    /// under the cursor.
    fn entries(&self, wave: &Wave, width: u16, cx: &ViewContext) -> Vec<(bool, Vec<Line<'static>>)> {
        let rules = self.sandbox.rules();
        let mut ledger: Vec<_> = wave.ledger.iter().collect();
        let mut entries = Vec::new();
        for firing in &wave.firings {
            let is_under_cursor = self.is_under_cursor(wave, firing);
            let heading = match ledger.iter().position(|line| line.rule == firing.rule && line.points == firing.points)
            {
                Some(nth) => words::ledger_line(ledger.remove(nth), rules, cx),
                None => name_of(&rules[firing.rule], cx.lang).to_owned().into(),
            };
            let mut lines = wrap(&if is_under_cursor { heading.style(cx.theme.accent()) } else { heading }, width);
            let taken: Cells = wave.taken_by(firing).iter().copied().collect();
            lines.push(Line::styled(t!(cx, "workshop.takes", at = firing.at, n = taken.len()), cx.theme.dim()));
            entries.push((is_under_cursor, lines));
        }
        entries.extend(ledger.into_iter().map(|line| (false, wrap(&words::ledger_line(line, rules, cx), width))));
        entries
    }

    fn problem(&self) -> Option<&Problem> {
        self.broken.as_ref().or(self.sandbox.view().failure.as_ref()).or(self.content.errors().next())
    }

    /// An error, else the message, and then as much of what was last printed as fits.
    fn draw_console(&self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let view = self.sandbox.view();
        let problem = self.problem();
        let title = match (&self.broken, problem) {
            (Some(_), _) => Span::styled(t!(cx, "workshop.kept"), cx.theme.bad()),
            (_, Some(_)) => Span::styled(t!(cx, "workshop.error"), cx.theme.bad()),
            _ if self.reloads > 0 => Span::styled(t!(cx, "workshop.reloaded", n = self.reloads), cx.theme.good()),
            _ => Span::styled(t!(cx, "workshop.console"), cx.theme.dim()),
        };
        let title = Line::from(vec!["─ ".into(), title, " ".into()]);
        let block = Block::new().borders(Borders::TOP).border_style(cx.theme.dim()).title(title);
        let inside = block.inner(area).inner(ratatui::layout::Margin::new(1, 0));
        block.render(area, buf);

        let redeal = view.redeal.map(|why| match why {
            Redeal::HardStop => t!(cx, "workshop.hard_stop"),
            Redeal::NoMove => t!(cx, "workshop.no_move"),
            Redeal::Shuffled => t!(cx, "level.shuffled"),
        });
        let message =
            self.message.clone().or(view.refusal.as_ref().map(|refusal| words::refusal(refusal, cx))).or(redeal);
        let mut report = match problem {
            Some(problem) => problem_lines(problem, &self.content, cx),
            None => Vec::new(),
        };
        let counters = self.sandbox.counters().iter().filter(|(_, value)| **value != 0);
        let counters: Vec<_> = counters.take(20).map(|(name, value)| format!("{name} = {value}")).collect();
        if !counters.is_empty() {
            report.push(Line::styled(fit(&counters.join("  "), inside.width), cx.theme.dim()));
        }
        if let Some(text) = view.said.last() {
            report.push(Line::from(text.get(cx.lang).to_owned()).italic());
        }
        if let Some(message) = message {
            report.push(Line::styled(message, cx.theme.accent()));
        }
        let mut lines: Vec<_> = report.iter().flat_map(|line| wrap(line, inside.width)).collect();
        let room = usize::from(inside.height).saturating_sub(lines.len());
        let latest = &self.printed[self.printed.len().saturating_sub(room)..];
        lines.extend(latest.iter().map(|line| Line::from(fit(shorten_path(line, &self.content), inside.width))));
        draw_lines(inside, buf, &lines);
    }
}
