//! The end of a game: victory or defeat.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use super::CampaignChoice;
use crate::base::Rng;
use crate::progress::{Playthrough, Speed};
use crate::ui::Context;
use crate::ui::input::Input;
use crate::ui::widgets::{Entry, Menu, banner, crops, draw_lines, fit, wrap};

/// How long the confetti takes to fall. The screen is then still, and the program sleeps.
const SHOWER: Duration = Duration::from_secs(4);

pub(super) struct EndScreen {
    is_victory: bool,
    lines: Vec<Line<'static>>,
    choices: Menu<CampaignChoice>,
    shower_left: Duration,
}

impl EndScreen {
    /// `details` say how the last level went.
    pub(super) fn new(is_victory: bool, details: Vec<Line<'static>>, playthrough: &Playthrough, cx: &Context) -> Self {
        let (run, campaign) = (playthrough.run(), fit(playthrough.list.name.get(cx.lang), 30));
        let (headline, style) = match is_victory {
            true => (t!(cx, "campaign.victory", campaign = campaign), cx.theme.good()),
            false if playthrough.list.is_endless() => {
                (t!(cx, "campaign.endless_over", n = run.index + 1), cx.theme.bad())
            }
            false if run.lives.is_some() => (t!(cx, "campaign.no_lives"), cx.theme.bad()),
            false => (t!(cx, "campaign.no_points"), cx.theme.bad()),
        };
        let mut lines = vec![Line::styled(headline, style), Line::default()];
        lines.extend(details);
        // A game with no lives may have spent points since they were last carried, and gives its own total.
        if is_victory || run.lives.is_some() {
            let best = playthrough.progress.best_run;
            let key = if best > run.score { "campaign.final_score_and_best" } else { "campaign.final_score" };
            let total = t!(cx, key, score = run.score, best = best);
            lines.extend([Line::default(), Line::styled(total, Style::new().bold())]);
        }
        let again = match playthrough.progress.run {
            Some(_) => t!(cx, "campaign.again_here", n = run.index + 1),
            None => t!(cx, "campaign.again"),
        };
        let map = playthrough.list.has_map().then(|| Entry::new(CampaignChoice::Map, t!(cx, "campaign.map")));
        let leave = Entry::new(CampaignChoice::Leave, t!(cx, "campaign.leave"));
        let choices = Menu::new([leave, Entry::new(CampaignChoice::Again, again)].into_iter().chain(map));
        let shower_left = if is_victory && cx.settings.speed != Speed::Off { SHOWER } else { Duration::ZERO };
        Self { is_victory, lines, choices, shower_left }
    }

    pub(super) fn input(&mut self, input: Input, cx: &Context) -> Option<CampaignChoice> {
        if input.cancels(&cx.keys) { Some(CampaignChoice::Leave) } else { self.choices.input(input, cx) }
    }

    pub(super) fn tick(&mut self, elapsed: Duration) {
        self.shower_left = self.shower_left.saturating_sub(elapsed);
    }

    pub(super) fn wake_in(&self) -> Option<Duration> {
        (!self.shower_left.is_zero()).then_some(Duration::from_millis(50))
    }

    pub(super) fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &Context, has_focus: bool) {
        let mut lines = match self.is_victory {
            true => banner("BRAVO", &crops(cx)),
            false => banner("GAME OVER", &[Span::default().style(cx.theme.bad())]),
        };
        lines.push(Line::default());
        lines.extend(self.lines.iter().flat_map(|line| wrap(line, area.width - 4)).map(Line::centered));
        let heights = [Constraint::Max(lines.len() as u16), Constraint::Length(self.choices.height())];
        let [words, choices] = Layout::vertical(heights).flex(Flex::Center).spacing(1).areas(area);
        self.draw_confetti(area, buf, cx);
        let widest = lines.iter().map(Line::width).fold(40, usize::max) as u16;
        Clear.render(words.union(choices).centered_horizontally(Constraint::Length(widest + 4)), buf);
        draw_lines(words, buf, &lines);
        self.choices.draw_with_focus(choices.centered_horizontally(Constraint::Length(40)), buf, cx, has_focus);
    }

    /// Each crop starts above the screen, and has left it by the end.
    fn draw_confetti(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let fallen = 1.0 - self.shower_left.as_secs_f32() / SHOWER.as_secs_f32();
        let (height, mut rng) = (usize::from(area.height), Rng::new(0));
        for (x, crop) in (area.left()..area.right() - 1).step_by(2).zip(crops(cx).iter().cycle()) {
            let (above, speed) = (1 + rng.below(2 * height), 3 * height + rng.below(2 * height));
            let row = ((fallen * speed as f32) as usize).checked_sub(above).filter(|&row| row < height);
            if let Some(row) = row {
                buf.set_span(x, area.y + row as u16, crop, 2);
            }
        }
    }
}
