//! The end of a game: victory or defeat.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Line;

use super::result::CampaignChoice;
use crate::base::Rng;
use crate::campaign::{Playthrough, ScoreMarks};
use crate::content::Daylight;
use crate::progress::Speed;
use crate::ui::input::Input;
use crate::ui::level::words;
use crate::ui::pixels::{CLEAR, Image, pixel};
use crate::ui::scenery::Banner;
use crate::ui::theme::ColourRole;
use crate::ui::widgets::{Entry, Menu, draw_lines, fit, wrap};
use crate::ui::{Context, ViewContext};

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
        let run = playthrough.run();
        let campaign = fit(playthrough.list.name.get(cx.view.lang), 30);
        let best_runs = playthrough.progress.best_runs();
        let is_record = playthrough.list.is_endless() && best_runs.contains(&run.marked_score());
        let theme = &cx.view.theme;
        let (headline, style) = if is_victory {
            (t!(cx, "campaign.victory", campaign = campaign), theme.good())
        } else if is_record {
            (t!(cx, "campaign.endless_record"), theme.good())
        } else if playthrough.list.is_endless() {
            (t!(cx, "campaign.endless_end"), theme.accent())
        } else if run.lives.is_some() {
            (t!(cx, "campaign.no_lives"), theme.bad())
        } else {
            (t!(cx, "campaign.no_points"), theme.bad())
        };
        let mut lines = vec![Line::styled(headline, style)];
        lines.extend(details);
        let relics = words::names(&run.inventory.relics, &cx.content.rulebook.definitions(), cx.view.lang);
        if !relics.is_empty() {
            lines.push(Line::styled(t!(cx, "level.relics", names = relics), theme.dim()));
        }
        // A game with no lives may have spent points since they were last carried, and gives its own total.
        if is_victory || run.lives.is_some() || playthrough.list.is_endless() {
            let score = run.marked_score();
            let total = match best_runs.iter().find(|best| best.score > run.score) {
                Some(best) => t!(cx, "campaign.final_score_and_best", score = score, best = best),
                None => t!(cx, "campaign.final_score", score = score),
            };
            lines.push(Line::styled(total, Style::new().bold()));
        }
        // After a win, the level's own lines have explained its marks.
        if playthrough.list.is_endless() {
            lines.extend(legend(run.marks, &cx.view));
        }
        let again = match playthrough.progress.run {
            Some(_) => t!(cx, "campaign.again_here", n = run.index + 1),
            None => t!(cx, "campaign.again"),
        };
        let mut choices =
            vec![Entry::new(CampaignChoice::Leave, t!(cx, "campaign.leave")), Entry::new(CampaignChoice::Again, again)];
        if playthrough.list.has_map() {
            choices.push(Entry::new(CampaignChoice::Map, t!(cx, "campaign.map")));
        }
        let is_victory = is_victory || is_record;
        let shower_left = if is_victory && cx.settings.speed != Speed::Off { SHOWER } else { Duration::ZERO };
        Self { is_victory, lines, choices: Menu::new(choices), shower_left }
    }

    pub(super) fn input(&mut self, input: Input, cx: &Context) -> Option<CampaignChoice> {
        if input.cancels(&cx.view.keys) { Some(CampaignChoice::Leave) } else { self.choices.input(input, cx) }
    }

    pub(super) fn tick(&mut self, elapsed: Duration) {
        self.shower_left = self.shower_left.saturating_sub(elapsed);
    }

    pub(super) fn wake_in(&self) -> Option<Duration> {
        (!self.shower_left.is_zero()).then_some(Duration::from_millis(50))
    }

    pub(super) fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext, has_focus: bool) {
        let lines: Vec<_> = self.lines.iter().flat_map(|line| wrap(line, area.width - 4)).map(Line::centered).collect();
        let banner = if self.is_victory {
            Banner { word: "BRAVO".into(), ..Banner::at(Daylight::Dawn) }
        } else {
            Banner { word: "GAME OVER".into(), crops: Vec::new(), ..Banner::at(Daylight::Night) }
        };
        let rows = lines.len() as u16 + 1 + self.choices.height();
        let inside = banner.page(rows, &t!(cx, "campaign.end_keys"), area, buf, cx);
        let text = inside
            .centered_horizontally(Constraint::Length(lines.iter().map(Line::width).fold(40, usize::max) as u16 + 2));
        draw_confetti(
            1.0 - self.shower_left.div_duration_f32(SHOWER),
            Rect { height: area.height - 1, ..area },
            text,
            buf,
            cx,
        );
        let heights = [Constraint::Fill(1), Constraint::Length(self.choices.height())];
        let [above, choices] = Layout::vertical(heights).spacing(1).areas(inside);
        draw_lines(above, buf, &lines);
        self.choices.draw_with_focus(choices.centered_horizontally(Constraint::Length(40)), buf, cx, has_focus);
    }
}

/// Each piece starts above the screen, and has left it when `fallen` is 1. It passes behind the `text`.
fn draw_confetti(fallen: f32, area: Rect, text: Rect, buf: &mut Buffer, cx: &ViewContext) {
    let height = usize::from(area.height);
    let mut rng = Rng::new(0);
    let colours = [ColourRole::Warning, ColourRole::Hint, ColourRole::Selection, ColourRole::Good, ColourRole::Bad];
    for (x, &role) in (area.left()..area.right()).zip(colours.iter().cycle()) {
        let above = 1 + rng.below(2 * height);
        let speed = 3 * height + rng.below(2 * height);
        let Some(row) = ((fallen * speed as f32) as usize).checked_sub(above).filter(|&row| row < height) else {
            continue;
        };
        let place = Rect::new(x, area.y + row as u16, 1, 1);
        if text.intersects(place) {
            continue;
        }
        if cx.theme.has_sprites() {
            let paint = pixel(cx.theme.colour(role), 1.0);
            cx.surface.draw(
                &Image::from_fn(1, 2, |_, y| if y as usize == row % 2 { paint } else { CLEAR }).into(),
                place,
                buf,
            );
        } else {
            buf[place.as_position()].set_char('*').set_fg(cx.theme.colour(role));
        }
    }
}

/// What the marks on a score mean.
pub(crate) fn legend(marks: ScoreMarks, cx: &ViewContext) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    if marks.is_helped {
        lines.push(Line::styled(t!(cx, "scores.helped"), cx.theme.dim()));
    }
    if marks.is_modded {
        lines.push(Line::styled(t!(cx, "scores.modded"), cx.theme.dim()));
    }
    lines
}
