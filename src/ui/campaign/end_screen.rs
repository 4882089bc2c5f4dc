//! The end of a game: victory or defeat.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Line;

use super::result::CampaignChoice;
use crate::base::Rng;
use crate::campaign::{Collection, MarkedScore, Playthrough, ScoreMarks};
use crate::content::Daylight;
use crate::progress::Speed;
use crate::ui::input::Input;
use crate::ui::level::words;
use crate::ui::pixels::{CLEAR, Image, pixel};
use crate::ui::runs::{RunSummary, nearest_deed, unlocked_text};
use crate::ui::scenery::Banner;
use crate::ui::theme::ColourRole;
use crate::ui::widgets::{Entry, Menu, draw_lines, fit, wrap};
use crate::ui::{Context, ViewContext};

/// How long the confetti takes to fall. The screen is then still, and the program sleeps.
const SHOWER: Duration = Duration::from_secs(4);

pub(super) struct EndScreen {
    is_victory: bool,
    lines: Vec<Line<'static>>,
    /// In a game that is played in runs.
    summary: Option<RunSummary>,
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
        let mut summary = None;
        if let Some(collection) = Collection::of(&playthrough.list, &cx.content)
            && let Some(past) = playthrough.progress.history.runs.last()
        {
            let of_run = RunSummary::new(past, &playthrough.list, &collection, &cx.view);
            if !is_victory {
                lines.extend(details.into_iter().last());
            }
            lines.extend(of_run.lines.clone());
            lines.extend(prospects(playthrough, &collection, &cx.view));
            summary = Some(of_run);
        } else {
            lines.extend(details);
            lines.extend(totals(is_victory, playthrough, cx));
        }
        let choices = Menu::new(choices(is_victory, playthrough, cx));
        let is_victory = is_victory || is_record;
        let shower_left = if is_victory && cx.settings.speed != Speed::Off { SHOWER } else { Duration::ZERO };
        Self { is_victory, lines, summary, choices, shower_left }
    }

    pub(super) fn input(&mut self, input: Input, cx: &mut Context) -> Option<CampaignChoice> {
        if input.cancels(&cx.view.keys) {
            return Some(CampaignChoice::Leave);
        }
        match (self.choices.input(input, cx)?, &self.summary) {
            (CampaignChoice::Copy, Some(summary)) => {
                summary.copy(cx);
                None
            }
            (choice, _) => Some(choice),
        }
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
        let shelf =
            self.summary.as_ref().map(|summary| summary.shelf(area, cx)).filter(|shelf| !shelf.places.is_empty());
        let shelf_rows = shelf.as_ref().map_or(0, |shelf| shelf.plank_height());
        let rows = lines.len() as u16 + shelf_rows + 1 + self.choices.height();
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
        let heights =
            [Constraint::Fill(1), Constraint::Length(shelf_rows + 1), Constraint::Length(self.choices.height())];
        let [above, build, choices] = Layout::vertical(heights).areas(inside);
        draw_lines(above, buf, &lines);
        if let Some((summary, shelf)) = self.summary.as_ref().zip(shelf) {
            summary.draw_shelf(&shelf, build, buf, cx);
        }
        self.choices.draw_with_focus(choices.centered_horizontally(Constraint::Length(40)), buf, cx, has_focus);
    }
}

/// What the run has opened, and what the next could.
fn prospects(playthrough: &Playthrough, collection: &Collection, cx: &ViewContext) -> Vec<Line<'static>> {
    let unlocked = unlocked_text(&playthrough.run().unlocked, collection, cx);
    let next = nearest_deed(collection, &playthrough.progress.history, cx);
    let unlocked = unlocked.map(|text| Line::styled(text, cx.theme.good()));
    unlocked.into_iter().chain(next.map(|text| Line::styled(text, cx.theme.warning()))).collect()
}

fn totals(is_victory: bool, playthrough: &Playthrough, cx: &Context) -> Vec<Line<'static>> {
    let run = playthrough.run();
    let is_endless = playthrough.list.is_endless();
    let mut lines = Vec::new();
    let relics = words::names(&run.inventory.relics, &cx.view.definitions, cx.view.lang);
    if !relics.is_empty() {
        lines.push(Line::styled(t!(cx, "level.relics", names = relics), cx.view.theme.dim()));
    }
    if is_endless && !run.feats.is_empty() {
        lines.push(t!(cx, "campaign.feats", points = run.feats.best_turn, n = run.feats.most_waves).into());
    }
    // A game with no lives may have spent points since they were last carried, and gives its own total.
    if is_victory || run.lives.is_some() || is_endless {
        let score = run.marked_score();
        let is_better = |best: &MarkedScore| best.score > run.score && !best.marks.is_outdated;
        let total = match playthrough.progress.best_runs().into_iter().find(is_better) {
            Some(best) => t!(cx, "campaign.final_score_and_best", score = score, best = best),
            None => t!(cx, "campaign.final_score", score = score),
        };
        lines.push(Line::styled(total, Style::new().bold()));
    }
    // After a win, the level's own lines have explained its marks.
    if is_endless {
        lines.extend(legend(run.marks, &cx.view));
    }
    lines
}

/// In a game that is made to be played again and again, that comes first.
fn choices(is_victory: bool, playthrough: &Playthrough, cx: &Context) -> Vec<Entry<CampaignChoice>> {
    let list = &playthrough.list;
    let entry = |choice, key| Entry::new(choice, t!(cx, key));
    let leave = entry(CampaignChoice::Leave, "campaign.leave");
    let again = match &playthrough.progress.run {
        Some(run) => Entry::new(CampaignChoice::Again, t!(cx, "campaign.again_here", n = run.index + 1)),
        None if list.has_runs() => entry(CampaignChoice::StartOver, "runs.new_run"),
        None if list.is_endless() => entry(CampaignChoice::Again, "campaign.once_more"),
        None => entry(CampaignChoice::Again, "campaign.again"),
    };
    let mut choices = Vec::new();
    if list.has_map() {
        choices.extend([leave, again, entry(CampaignChoice::Map, "campaign.map")]);
    } else if list.has_runs() {
        if is_victory && playthrough.can_play_on() {
            choices.push(entry(CampaignChoice::PlayOn, "runs.play_on"));
        }
        choices.push(again);
        if Collection::of(list, &cx.content).is_some() {
            choices.push(entry(CampaignChoice::Copy, "daily.copy"));
        }
        choices.push(leave);
    } else {
        choices.extend([again, leave]);
    }
    choices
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
    if marks.is_outdated {
        lines.push(Line::styled(t!(cx, "scores.outdated"), cx.theme.dim()));
    }
    lines
}
