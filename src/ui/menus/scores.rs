//! The best scores of all the players, one game at a time.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Line;

use crate::campaign::{CampaignProgress, LevelList, MarkedScore, ScoreMarks};
use crate::content::Daylight;
use crate::keys::{KeyAction, Scope};
use crate::progress::{Name, Save, today};
use crate::ui::campaign::{legend, list_title};
use crate::ui::input::{Arrow, Input};
use crate::ui::scenery::{Banner, Emblem};
use crate::ui::screen::{Go, Screen};
use crate::ui::widgets::{ScrollText, draw_lines, fit, pad, stars};
use crate::ui::{Context, ViewContext};

const WIDTH: u16 = 56;

pub(super) struct ScoresScreen {
    saves: Vec<Save>,
    /// Those in which somebody has scored.
    lists: Vec<LevelList>,
    shown: usize,
    scroll: ScrollText,
    heading: Rect,
}

impl ScoresScreen {
    pub(super) fn new(cx: &Context) -> Self {
        let saves = cx.unsaved.all_saves(&cx.home.saves);
        let mut lists = LevelList::all(&cx.content, today());
        let games: BTreeMap<_, _> = saves.iter().flat_map(|save| &save.campaigns).collect();
        lists.extend(LevelList::in_save(games));
        lists.retain(|list| !ranking(&saves, list).is_empty());
        Self { saves, lists, shown: 0, scroll: ScrollText::default(), heading: Rect::ZERO }
    }

    fn table(&self, list: &LevelList, cx: &ViewContext) -> Vec<Line<'static>> {
        let row = |rank: &str, name: &str, [levels, stars, score]: [String; 3]| {
            format!("{rank:>2}  {} {levels:>7} {stars:>8} {score:>10}", pad(name, 22))
        };
        let shown = |[levels, stars, score]: [String; 3]| {
            let levels = if list.is_ranked_by_run() { String::new() } else { levels };
            let stars = if list.has_stars && !list.is_ranked_by_run() { stars } else { String::new() };
            [levels, stars, score]
        };
        let titles = shown(["scores.levels", "scores.stars", "scores.score"].map(|key| t!(cx, key)));
        let mut lines = vec![Line::styled(row("", &t!(cx, "scores.player"), titles), cx.theme.dim())];
        let ranking = ranking(&self.saves, list);
        for (rank, (name, progress, score)) in (1..).zip(&ranking) {
            let columns = shown([progress.won.len().to_string(), progress.stars().to_string(), score.to_string()]);
            let style = if rank == 1 { cx.theme.warning() } else { Style::new() };
            lines.push(Line::styled(row(&rank.to_string(), &name.to_string(), columns), style));
        }
        let marks = ranking.iter().fold(ScoreMarks::NONE, |marks, (.., score)| marks.and(score.marks));
        lines.extend(legend(marks, cx));
        if list.is_campaign() && !list.is_ranked_by_run() {
            lines.extend([Line::default(), Line::styled(t!(cx, "scores.by_level"), cx.theme.dim())]);
            lines.extend((0..list.len()).filter_map(|index| record(list, index, &ranking, cx)));
        }
        lines
    }
}

/// The players who have scored in a list of levels, best first. Among whole runs, marked scores come last.
fn ranking<'a>(saves: &'a [Save], list: &LevelList) -> Vec<(&'a Name, CampaignProgress, MarkedScore)> {
    let mut ranking = Vec::new();
    for save in saves {
        let Some(mut progress) = save.progress_in(list) else { continue };
        // The daily level has a table for each day.
        progress.won.retain(|level, _| list.day().is_none() || *level == list.entry(0).id);
        if list.is_ranked_by_run() {
            for score in progress.best_runs() {
                ranking.push((&save.name, progress.clone(), score));
            }
        } else if !progress.won.is_empty() {
            let score = progress.total();
            ranking.push((&save.name, progress, score));
        }
    }
    if list.is_ranked_by_run() {
        ranking.sort_by_key(|(.., score)| Reverse(score.rank()));
    } else {
        ranking.sort_by_key(|(.., total)| Reverse(total.score));
    }
    ranking
}

/// Who holds a level's best score, if anyone has won it.
fn record(
    list: &LevelList,
    index: usize,
    ranking: &[(&Name, CampaignProgress, MarkedScore)],
    cx: &ViewContext,
) -> Option<Line<'static>> {
    let entry = list.entry(index);
    let bests = ranking.iter().filter_map(|(name, progress, _)| Some((name, progress.won.get(&entry.id)?)));
    let (name, best) = bests.min_by_key(|(_, best)| Reverse(best.score.rank()))?;
    let mut line =
        Line::from(format!("{:>2}  {} {} ", index + 1, pad(entry.name.get(cx.lang), 22), pad(&name.to_string(), 12)));
    if list.has_stars {
        line.extend(stars(cx, best.stars()));
    }
    line.push_span(format!(" {:>8}", best.score));
    Some(line)
}

impl Screen for ScoresScreen {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        let side = |x| if x < self.heading.x + self.heading.width / 2 { Arrow::Left } else { Arrow::Right };
        let clicked = input.click().filter(|&at| self.heading.contains(at)).map(|at| side(at.x));
        let count = self.lists.len().max(1);
        match clicked.map(KeyAction::Move).or(input.action(Scope::Menu, &cx.view.keys)) {
            _ if input.cancels(&cx.view.keys) => return Go::Back,
            Some(KeyAction::Move(Arrow::Left)) => {
                self.shown = (self.shown + count - 1) % count;
                self.scroll = ScrollText::default();
            }
            Some(KeyAction::Move(Arrow::Right)) => {
                self.shown = (self.shown + 1) % count;
                self.scroll = ScrollText::default();
            }
            _ => self.scroll.input(input, cx),
        }
        Go::Stay
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let banner = Banner { emblem: Some(Emblem::Cup), ..Banner::at(Daylight::Dusk) };
        let inside = banner.page(area.height * 3 / 5 - 1, &t!(cx, "scores.keys"), area, buf, cx);
        let inside = inside.centered_horizontally(Constraint::Length(WIDTH));
        let Some(list) = self.lists.get(self.shown) else {
            return draw_lines(inside, buf, &[Line::from(t!(cx, "scores.none")).centered()]);
        };
        let [heading, table] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).spacing(1).areas(inside);
        let title = fit(&t!(cx, "scores.title", game = list_title(list, cx)), WIDTH - 6);
        let title = if self.lists.len() > 1 { format!("‹  {title}  ›") } else { title };
        draw_lines(heading, buf, &[Line::styled(title, cx.theme.accent()).centered()]);
        let lines = self.table(list, cx);
        self.scroll.draw(table, buf, cx, &lines);
        self.heading = heading;
    }
}
