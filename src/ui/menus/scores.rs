//! The best scores of all the players, one game at a time.

use std::cmp::Reverse;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Line;

use crate::progress::{Course, Moment, Name, Save, Standing, all_saves};
use crate::ui::Context;
use crate::ui::campaign::course_title;
use crate::ui::input::{Arrow, Input};
use crate::ui::screen::{Go, Screen};
use crate::ui::widgets::{ScrollText, draw_lines, fit, pad, page, stars};

const WIDTH: u16 = 56;

pub(super) struct ScoresScreen {
    saves: Vec<Save>,
    /// Those in which somebody has scored.
    courses: Vec<Course>,
    shown: usize,
    scroll: ScrollText,
    heading: Rect,
}

impl ScoresScreen {
    pub(super) fn new(cx: &Context) -> Self {
        let saves = all_saves(&cx.home.saves);
        let mut courses = Course::all(&cx.campaigns(), Moment::now());
        courses.retain(|course| !ranking(&saves, course).is_empty());
        Self { saves, courses, shown: 0, scroll: ScrollText::default(), heading: Rect::ZERO }
    }

    fn table(&self, course: &Course, cx: &Context) -> Vec<Line<'static>> {
        let row = |rank: &str, name: &str, [levels, stars, score]: [String; 3]| {
            format!("{rank:>2}  {} {levels:>7} {stars:>8} {score:>10}", pad(name, 22))
        };
        let titles = ["scores.levels", "scores.stars", "scores.score"].map(|key| t!(cx, key));
        let mut lines = vec![Line::styled(row("", &t!(cx, "scores.player"), titles), cx.theme.dim())];
        let ranking = ranking(&self.saves, course);
        for (rank, (name, standing, score)) in (1..).zip(&ranking) {
            let figures = [standing.won.len().to_string(), standing.stars().to_string(), score.to_string()];
            let style = if rank == 1 { cx.theme.warning() } else { Style::new() };
            lines.push(Line::styled(row(&rank.to_string(), &name.to_string(), figures), style));
        }
        if course.has_map() {
            lines.extend([Line::default(), Line::styled(t!(cx, "scores.by_level"), cx.theme.dim())]);
            lines.extend((0..course.len().unwrap_or(0)).filter_map(|index| record(course, index, &ranking, cx)));
        }
        lines
    }
}

/// The players who have scored in a course, best first.
fn ranking<'a>(saves: &'a [Save], course: &Course) -> Vec<(&'a Name, Standing, u64)> {
    let entry = |save: &'a Save| {
        let mut standing = save.campaigns.get(&course.id)?.clone();
        // The daily level has a table for each day.
        standing.won.retain(|level, _| course.day().is_none() || *level == course.step(0).id);
        let score = if course.is_endless() { standing.best_run } else { standing.total() };
        (score > 0 || !standing.won.is_empty()).then_some((&save.name, standing, score))
    };
    let mut ranking: Vec<_> = saves.iter().filter_map(entry).collect();
    ranking.sort_by_key(|(_, _, score)| Reverse(*score));
    ranking
}

/// Who holds a level's best score, if anyone has won it.
fn record(course: &Course, index: usize, ranking: &[(&Name, Standing, u64)], cx: &Context) -> Option<Line<'static>> {
    let step = course.step(index);
    let bests = ranking.iter().filter_map(|(name, standing, _)| Some((name, standing.won.get(&step.id)?)));
    let (name, best) = bests.min_by_key(|(_, best)| Reverse(best.score))?;
    let mut line =
        Line::from(format!("{:>2}  {} {} ", index + 1, pad(step.name.get(cx.lang), 22), pad(&name.to_string(), 12)));
    line.extend(stars(cx, best.stars()));
    line.push_span(format!(" {:>8}", best.score));
    Some(line)
}

impl Screen for ScoresScreen {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        let side = |x| if x < self.heading.x + self.heading.width / 2 { Arrow::Left } else { Arrow::Right };
        let clicked = input.click().filter(|&at| self.heading.contains(at)).map(|at| side(at.x));
        let count = self.courses.len().max(1);
        match clicked.or(input.key().and_then(|key| key.arrow(cx.settings.keys))) {
            _ if input.cancels() => return Go::Back,
            Some(Arrow::Left) => (self.shown, self.scroll) = ((self.shown + count - 1) % count, ScrollText::default()),
            Some(Arrow::Right) => (self.shown, self.scroll) = ((self.shown + 1) % count, ScrollText::default()),
            _ => self.scroll.input(input, cx),
        }
        Go::Stay
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let inside = page(area, buf, cx, &t!(cx, "menu.scores"), &t!(cx, "scores.keys"));
        let inside = inside.centered_horizontally(Constraint::Length(WIDTH));
        let Some(course) = self.courses.get(self.shown) else {
            return draw_lines(inside, buf, &[Line::from(t!(cx, "scores.none")).centered()]);
        };
        let [heading, table] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).spacing(1).areas(inside);
        let title = fit(&course_title(course, cx), WIDTH - 6);
        let title = if self.courses.len() > 1 { format!("‹  {title}  ›") } else { title };
        draw_lines(heading, buf, &[Line::styled(title, Style::new().bold()).centered()]);
        let lines = self.table(course, cx);
        self.scroll.draw(table, buf, cx, &lines);
        self.heading = heading;
    }
}
