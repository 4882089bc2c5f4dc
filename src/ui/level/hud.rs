//! How the player stands: as a column beside the board, or as a strip above it.

use std::time::Duration;

use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::clicks::Clickable;
use super::goods::{emoji_of, has_icon, icon_rows};
use super::panel::Panel;
use super::words;
use crate::match3::{Gauge, Goal, Level, RuleId, Rules, Status, Target};
use crate::ui::ViewContext;
use crate::ui::hints::bonus_letter;
use crate::ui::looks::{badge, name_of};
use crate::ui::play_screen::Setup;
use crate::ui::theme::{ColourRole, Depth, Look, legible, mix};
use crate::ui::widgets::{banner, bar, pad, shorten, stars, wrap};

pub(super) struct Hud<'a> {
    pub level: &'a Level,
    pub status: &'a Status,
    pub rules: &'a Rules,
    pub setup: &'a Setup,
    /// The bonus that is being aimed.
    pub held: Option<RuleId>,
    pub is_lost: bool,
    /// Whether the board shows emoji, which the contract must then show too.
    pub has_emoji: bool,
    pub cx: &'a ViewContext,
}

impl Hud<'_> {
    pub(super) const NARROWEST: u16 = 24;
    pub(super) const WIDEST: u16 = 32;
    const FEW_MOVES: u32 = 3;
    const LITTLE_TIME: Duration = Duration::from_secs(15);

    pub(super) fn title(&self, width: u16) -> Line<'static> {
        let heading = &self.setup.heading;
        let name = self.level.name.get(self.cx.lang);
        let heading = if heading == name { String::new() } else { format!("{heading}  ") };
        shorten(
            Line::from(vec![
                Span::styled(heading, self.cx.theme.dim()),
                Span::styled(name.to_owned(), self.cx.theme.accent()),
            ]),
            width,
        )
    }

    /// The roomiest column that is no higher than `most`, if any is. It keeps to the board's height where it can.
    pub(super) fn column(&self, width: u16, most: u16, board: u16) -> Option<Panel> {
        let fitting = |height: u16| {
            (0..5).rev().map(|spacing| self.column_at(spacing, width)).find(|panel| panel.area.height <= height)
        };
        fitting(board.max(24).min(most)).or_else(|| fitting(most))
    }

    /// With more `spacing` the bars get rows of their own, then the level's idea is told, then the limit is large,
    /// then the contract has pictures even in half blocks.
    fn column_at(&self, spacing: u8, width: u16) -> Panel {
        let Self { cx, level, status, .. } = *self;
        let mut panel = Panel::new(width);
        let heading = |key| [Line::default(), Line::styled(t!(cx, key), cx.theme.accent())];
        let mut figures = self.figures();
        // The figure that runs out: the moves, or else the time.
        let limit = if status.moves_left.is_some() { Some(0) } else { status.time_left.map(|_| 1) };
        if let Some(nth) = limit.filter(|&nth| spacing >= 3 && figures[nth].1.width() <= 4 + nth) {
            let (name, left) = figures.remove(nth);
            panel.rows([Line::default()].into_iter().chain(banner(&left.content, std::slice::from_ref(&left))));
            panel.rows([Line::styled(name, cx.theme.dim()).centered(), Line::default()]);
        } else {
            panel.rows((spacing > 0).then(Line::default));
        }
        panel.rows(
            figures.into_iter().map(|(name, value)| spread(Line::styled(name, cx.theme.dim()), value.into(), width)),
        );
        if level.moves.is_some() && !status.goals.is_empty() {
            let moves = status.moves_made.saturating_add((!status.is_contract_filled()).into());
            let moves = if status.moves_left == Some(0) { status.moves_made } else { moves };
            let name = Line::styled(t!(cx, "level.stars"), cx.theme.dim());
            panel.row(spread(name, stars(cx, if self.is_lost { 0 } else { level.stars_for(moves) }), width), None);
        }
        panel.rows(status.goals.first().into_iter().flat_map(|_| heading("level.contract")));
        panel.rows((spacing > 0 && status.goals.is_empty() && !self.goals().is_empty()).then(Line::default));
        for (nth, goal) in self.goals().iter().enumerate() {
            // The gauges that follow are no part of the contract.
            if nth > 0 && nth == status.goals.len() {
                panel.rows(heading("level.gauges").into_iter().skip((spacing == 0).into()));
            }
            let (look, name) = self.target(goal);
            let has_room = spacing > if cx.surface.has_pictures() { 0 } else { 3 };
            if has_room && has_icon(goal.target, self.rules, cx) {
                let width = width - 2 * icon_rows(cx) - 1;
                let lines =
                    [spread(name.into(), self.count(goal), width), slim_bar(cx, width, self.share(goal), look.colour)];
                panel.pictured(goal.target, icon_rows(cx), lines);
                continue;
            }
            let gauge = slim_bar(cx, width, self.share(goal), look.colour);
            let name = Line::from(vec![badge(look, cx), format!(" {name}").into()]);
            panel.row(spread(name, self.count(goal), width), None);
            panel.mark_icons([goal.target].into_iter());
            panel.rows((spacing > 0).then_some(gauge));
        }
        panel.rows(self.bonuses().next().into_iter().flat_map(|_| heading("level.bonuses")));
        for (bonus, name, stock) in self.bonuses() {
            panel.row(spread(name, stock, width), Some(Clickable::Bonus(bonus)));
        }
        let relics = words::names(&level.inventory.relics, self.rules, cx.lang);
        if spacing > 0 && !relics.is_empty() {
            panel.rows(heading("board.relics"));
            panel.rows(wrap(&Line::from(relics), width));
        } else if spacing > 1 && !level.about.is_empty() {
            panel.rows([Line::default()]);
            panel.rows(wrap(&Line::styled(level.about.get(cx.lang), cx.theme.dim()), width));
        }
        panel
    }

    /// At most `most` rows.
    pub(super) fn strip(&self, width: u16, most: u16) -> Panel {
        let cx = self.cx;
        let mut panel = Panel::new(width);
        let figure =
            |(name, value): (String, Span<'static>)| [Span::styled(format!("  {name} "), cx.theme.dim()), value];
        panel.row(spread(self.title(width), self.figures().into_iter().flat_map(figure).collect(), width), None);
        let goals = &self.goals();
        let each = usize::from(width + 2) / goals.len().max(1);
        let widest = |goal: &Goal| 2 * goal.asked.to_string().len() + 1;
        let has_names = goals.iter().all(|goal| self.target(goal).1.width() + widest(goal) + 12 <= each);
        let pieces = goals.iter().map(|goal| {
            let (look, name) = self.target(goal);
            let count = self.count(goal);
            let widest = widest(goal);
            let name = if has_names { format!(" {name} ") } else { " ".into() };
            let length = each.saturating_sub(look.glyph.width() + name.width() + widest + 3).min(30) as u16;
            let gauge = (length > 1).then(|| bar(cx, length, self.share(goal), look.colour).spans);
            let padding = " ".repeat(widest.saturating_sub(count.width()));
            let gap = if gauge.is_some() { " " } else { "" };
            let spans = [badge(look, cx), name.into()].into_iter().chain(gauge.into_iter().flatten());
            (spans.chain([gap.into()]).chain(count.spans).chain([padding.into()]).collect(), None)
        });
        panel.flow(pieces);
        panel.mark_icons(goals.iter().map(|goal| goal.target));
        let count = self.bonuses().count().max(1) as u16;
        let is_tight = self.bonuses().map(|(_, name, stock)| name.width() + stock.width() + 3).sum::<usize>()
            > usize::from(width) + 2;
        panel.flow(self.bonuses().map(|(bonus, name, stock)| {
            let room =
                if is_tight { ((width + 2) / count).saturating_sub(stock.width() as u16 + 3).max(4) } else { width };
            (
                shorten(name, room).spans.into_iter().chain([" ".into()]).chain(stock.spans).collect(),
                Some(Clickable::Bonus(bonus)),
            )
        }));
        panel.cut_to(most);
        panel
    }

    /// Moves, time, lives and score: those that this game has.
    fn figures(&self) -> Vec<(String, Span<'static>)> {
        let Self { cx, status, .. } = *self;
        let figure = |key, value: String, is_low| {
            (t!(cx, key), Span::styled(value, if is_low { cx.theme.bad() } else { Style::new().bold() }))
        };
        let is_at_stake = status.moves_made > 0 && !status.is_contract_filled();
        let moves = match status.moves_left {
            Some(left) => figure("level.moves", left.to_string(), left <= Self::FEW_MOVES && is_at_stake),
            None => figure("level.moves_made", status.moves_made.to_string(), false),
        };
        let time = status.time_left.map(|left| figure("level.time", words::clock(left), left <= Self::LITTLE_TIME));
        let lives = self.setup.lives.map(|lives| figure("level.lives", lives.to_string(), false));
        [moves]
            .into_iter()
            .chain(time)
            .chain(lives)
            .chain(status.gauges.iter().filter(|gauge| gauge.goal.is_none()).map(|gauge| {
                (
                    name_of(&self.rules[gauge.counter], cx.lang).to_owned(),
                    Span::styled(gauge.value.to_string(), Style::new().bold()),
                )
            }))
            .chain([figure("level.score", status.score.to_string(), false)])
            .collect()
    }

    /// The contract's lines, and the gauges that have a target.
    fn goals(&self) -> Vec<Goal> {
        let as_goal = |gauge: &Gauge| {
            Some(Goal {
                target: Target::Counter(gauge.counter),
                asked: gauge.goal?.max(1) as u64,
                done: gauge.value.max(0) as u64,
            })
        };
        self.status.goals.iter().copied().chain(self.status.gauges.iter().filter_map(as_goal)).collect()
    }

    /// The sign and the name of a goal, the sign being as the board shows it.
    fn target(&self, goal: &Goal) -> (Look, String) {
        let Self { rules, cx, has_emoji, .. } = *self;
        let (look, name) = words::target(goal.target, rules, cx);
        let look = match goal.target {
            Target::Counter(_) if cx.theme.has_sprites() => Look { glyph: "■".into(), ..look },
            target if has_emoji => emoji_of(target, rules, cx).unwrap_or(look),
            _ => look,
        };
        // An emoji or a picture takes two columns.
        (if has_emoji || cx.surface.has_pictures() { Look { glyph: pad(&look.glyph, 2), ..look } } else { look }, name)
    }

    fn is_countdown(&self, goal: &Goal) -> bool {
        matches!(goal.target, Target::Counter(id) if self.rules[id].counter().is_some_and(|counter| counter.is_countdown))
    }

    /// How full its bar is.
    fn share(&self, goal: &Goal) -> f32 {
        let done = if goal.needed() == 0 { 1.0 } else { goal.done as f32 / goal.asked as f32 };
        if self.is_countdown(goal) { 1.0 - done } else { done }
    }

    fn count(&self, goal: &Goal) -> Line<'static> {
        let theme = &self.cx.theme;
        match goal.needed() {
            0 => Span::styled(format!("✓ {}", goal.asked), theme.good()).into(),
            _ => Line::from(vec![
                Span::styled(
                    if self.is_countdown(goal) { goal.needed() } else { goal.done }.to_string(),
                    Style::new().bold(),
                ),
                Span::styled(format!("/{}", goal.asked), theme.dim()),
            ]),
        }
    }

    /// Each with its key and name, and its stock. Those that the level never gave are left out.
    fn bonuses(&self) -> impl Iterator<Item = (RuleId, Line<'static>, Line<'static>)> {
        let Self { cx, level, status, .. } = *self;
        let mut bonuses: Vec<_> = self.rules.bonuses().collect();
        bonuses.sort_by_key(|(.., bonus)| bonus.key);
        let is_main = |id| self.rules.main_move().is_some_and(|(main, _)| main == id);
        let moves = self.rules.moves().filter(move |&(id, ..)| !is_main(id)).map(move |(id, rule, _)| {
            let style = if self.held == Some(id) { cx.theme.highlight(ColourRole::Selection) } else { Style::new() };
            let key = Span::styled(format!("[{}] ", bonus_letter(id, self.rules, cx).unwrap_or(' ')), style.bold());
            (id, Line::from(vec![key, Span::styled(name_of(rule, cx.lang).to_owned(), style)]), Line::default())
        });
        moves.chain(bonuses.into_iter().filter_map(move |(id, rule, bonus)| {
            let stock = status.stock_of(id);
            let at_first = level.stock_of(&rule.id, bonus);
            let style = match stock {
                _ if self.held == Some(id) => cx.theme.highlight(ColourRole::Selection),
                0 => cx.theme.dim(),
                _ => Style::new(),
            };
            let key = Span::styled(format!("[{}] ", bonus_letter(id, self.rules, cx).unwrap_or(' ')), style.bold());
            let name = Line::from(vec![key, Span::styled(name_of(rule, cx.lang).to_owned(), style)]);
            (stock > 0 || at_first > 0).then(|| (id, name, Span::styled(format!("×{stock}"), style.bold()).into()))
        }))
    }
}

/// Half a row high, so that it stands clear of the line below.
fn slim_bar(cx: &ViewContext, width: u16, share: f32, colour: Color) -> Line<'static> {
    if matches!(cx.theme.depth, Depth::None | Depth::Basic) {
        return bar(cx, width, share, colour);
    }
    let full = ((share * f32::from(width)) as usize).max((share > 0.0).into());
    let colour = legible(colour, cx.theme.colour(ColourRole::Background));
    let track = mix(cx.theme.colour(ColourRole::Board), cx.theme.colour(ColourRole::Dim), 0.2);
    Line::from(vec![Span::styled("▀".repeat(full), colour), Span::styled("▀".repeat(usize::from(width) - full), track)])
}

/// One line at the left, shortened if need be, and another at the right.
fn spread(left: Line<'static>, right: Line<'static>, width: u16) -> Line<'static> {
    let room = usize::from(width).saturating_sub(right.width());
    let left = shorten(left, room.saturating_sub(1) as u16);
    let gap = " ".repeat(room - left.width());
    left.spans.into_iter().chain([gap.into()]).chain(right.spans).collect()
}
