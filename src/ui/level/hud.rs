//! How the player stands: as a column beside the board, or as a strip above it.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::panel::{Panel, spread};
use super::selection::Clickable;
use super::timers::TileTimer;
use super::words;
use crate::match3::{Game, Gauge, Goal, Level, RuleId, Rules, Status, Target};
use crate::ui::ViewContext;
use crate::ui::colour::{legible, mix};
use crate::ui::hints::bonus_letter;
use crate::ui::looks::{badge, name_of, price_text};
use crate::ui::pixels::Grain;
use crate::ui::play_screen::Setup;
use crate::ui::theme::{ColourRole, Look};
use crate::ui::widgets::{bar, pad, shorten, stars, wrap};

pub(super) struct Hud<'a> {
    /// As it stands once the turn is over. The status is what has been shown of it so far.
    pub game: &'a Game,
    pub level: &'a Level,
    pub status: &'a Status,
    pub rules: &'a Rules,
    pub setup: &'a Setup,
    /// The bonus that is being aimed.
    pub held: Option<RuleId>,
    pub is_lost: bool,
    pub timers: &'a [TileTimer<'a>],
    pub cx: &'a ViewContext,
}

impl Hud<'_> {
    pub(super) const NARROWEST: u16 = 24;
    pub(super) const WIDEST: u16 = 32;
    /// Of the small map of a board that scrolls, at least and at most.
    const OVERVIEW_ROWS: [u16; 2] = [4, 7];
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
    pub(super) fn column(&self, width: u16, most: u16, board: u16, wants_overview: bool) -> Option<Panel> {
        let fitting = |height: u16, least_spacing: u8| {
            let mut panels = (least_spacing..4).rev().map(|spacing| self.column_at(spacing, width));
            panels.find(|panel| panel.area.height <= height)
        };
        let [fewest_rows, most_rows] = Self::OVERVIEW_ROWS;
        if wants_overview
            && let Some(mut panel) = fitting(most - most_rows - 1, 1).or_else(|| fitting(most - fewest_rows, 0))
        {
            if most - panel.area.height > most_rows {
                panel.blank_row();
            }
            let height = most_rows.min(most - panel.area.height);
            panel.overview = Some(Rect::new(0, panel.area.height, width, height));
            panel.area.height += height;
            return Some(panel);
        }
        fitting(board.max(24).min(most), 0).or_else(|| fitting(most, 0))
    }

    /// Each step of `spacing` adds something: blank rows and a bar for each goal, then the goals' pictures, then the
    /// limit in large digits.
    fn column_at(&self, spacing: u8, width: u16) -> Panel {
        let Self { cx, level, status, .. } = *self;
        let mut panel = Panel::new(width);
        let heading = |key| Line::styled(t!(cx, key), cx.theme.accent());
        let gap = |panel: &mut Panel| {
            if spacing > 0 {
                panel.blank_row();
            }
        };
        let name = level.name.get(cx.lang);
        for (text, style) in [(&*self.setup.heading, cx.theme.dim()), (name, cx.theme.accent())] {
            let is_said_twice = style == cx.theme.dim() && text == name;
            if !text.is_empty() && !is_said_twice {
                panel.rows(wrap(&Line::styled(text, style).centered(), width).into_iter().take(2));
            }
        }
        gap(&mut panel);
        let mut stats = self.stats();
        // The stat that runs out, and the most characters of it that fit in large digits: the moves, or else the time.
        let limit = match (status.moves_left, status.time_left) {
            (Some(_), _) => Some((0, 4)),
            (None, Some(_)) => Some((1, 5)),
            (None, None) => None,
        };
        if spacing >= 3
            && cx.is_painted()
            && let Some((nth, widest)) = limit
            && stats[nth].1.width() <= widest
        {
            let (name, left) = stats.remove(nth);
            panel.large_numbers(vec![left], cx);
            panel.row(Line::styled(name, cx.theme.dim()).centered(), None);
        }
        for (name, value) in stats {
            panel.row(spread(Line::styled(name, cx.theme.dim()), value.into(), width), None);
        }
        self.add_stars(&mut panel);
        if !status.goals.is_empty() {
            gap(&mut panel);
            panel.row(heading("level.contract"), None);
        } else if !self.goals().is_empty() {
            gap(&mut panel);
        }
        for (nth, goal) in self.goals().iter().enumerate() {
            // The gauges that follow are no part of the contract.
            if nth > 0 && nth == status.goals.len() {
                gap(&mut panel);
                panel.row(heading("level.gauges"), None);
            }
            let (look, name) = self.target(goal);
            // In two rows, a goal's picture takes no more room than its name and its bar.
            let has_room = spacing > 1 || (spacing > 0 && cx.sprite_rows() == 2);
            if has_room && cx.is_painted() {
                let width = width - 2 * cx.sprite_rows() - 1;
                // Sprites in blocks have no margin of their own.
                if spacing > 1 && nth > 0 && nth != status.goals.len() && cx.surface.grain() != Grain::Smooth {
                    panel.blank_row();
                }
                panel.pictured(goal.target, cx.sprite_rows(), self.goal_lines(goal, name.into(), look.colour, width));
                continue;
            }
            let colour = look.colour;
            let name = Line::from(vec![badge(look, cx), format!(" {name}").into()]);
            let is_long = name.width() + self.count(goal).width() >= width.into();
            let [first, second] = self.goal_lines(goal, name, colour, width);
            panel.row(first, None);
            panel.mark_icons([goal.target].into_iter());
            if spacing > 0 || is_long {
                panel.row(second, None);
            }
        }
        let bonuses = self.bonuses();
        if !bonuses.is_empty() {
            gap(&mut panel);
            panel.row(heading("level.bonuses"), None);
        }
        for (bonus, name, stock) in bonuses {
            panel.row(spread(name, stock, width), Some(Clickable::Bonus(bonus)));
        }
        let relics = words::names(&level.inventory.relics, self.rules, cx.lang);
        if spacing > 0 && !relics.is_empty() {
            panel.blank_row();
            panel.row(heading("board.relics"), None);
            panel.rows(wrap(&Line::from(relics), width));
        }
        panel
    }

    /// A goal's name and count over its bar. A long name has the first line to itself.
    pub(super) fn goal_lines(&self, goal: &Goal, name: Line<'static>, colour: Color, width: u16) -> [Line<'static>; 2] {
        let count = self.count(goal);
        let bar = |width: u16| slim_bar(self.cx, width, self.share(goal), colour);
        if name.width() + count.width() < width.into() {
            [spread(name, count, width), bar(width)]
        } else {
            [shorten(name, width), spread(bar(width.saturating_sub(count.width() as u16 + 1)), count, width)]
        }
    }

    pub(super) fn add_stars(&self, panel: &mut Panel) {
        if self.rules.ruleset.has_stars && self.level.moves.is_some() && !self.status.goals.is_empty() {
            let name = Line::styled(t!(self.cx, "level.stars"), self.cx.theme.dim());
            panel.row(spread(name, stars(self.cx, self.stars_within_reach()), panel.area.width), None);
        }
    }

    /// The stars of the earliest win that is still possible.
    fn stars_within_reach(&self) -> u8 {
        if self.is_lost {
            return 0;
        }
        let status = self.status;
        let needs_a_move = !status.is_contract_filled() && status.moves_left != Some(0);
        let moves = if needs_a_move { status.moves_made.saturating_add(1) } else { status.moves_made };
        self.level.stars_for(moves)
    }

    /// At most `most` rows.
    pub(super) fn strip(&self, width: u16, most: u16) -> Panel {
        let cx = self.cx;
        let mut panel = Panel::new(width);
        let stat = |(name, value): (String, Span<'static>)| [Span::styled(format!("  {name} "), cx.theme.dim()), value];
        panel.row(spread(self.title(width), self.stats().into_iter().flat_map(stat).collect(), width), None);
        let goals = &self.goals();
        let each = usize::from(width + 2) / goals.len().max(1);
        let widest = |goal: &Goal| self.count(goal).width().max(2 * goal.asked.to_string().len() + 1);
        let has_names = goals.iter().all(|goal| self.target(goal).1.width() + widest(goal) + 12 <= each);
        let pieces = goals.iter().map(|goal| {
            let (look, name) = self.target(goal);
            let count = self.count(goal);
            let widest = widest(goal);
            let name = if has_names { format!(" {name} ") } else { " ".into() };
            let length = each.saturating_sub(look.glyph.width() + name.width() + widest + 3).min(30) as u16;
            let padding = " ".repeat(widest.saturating_sub(count.width()));
            let colour = look.colour;
            let mut line = Line::from(vec![badge(look, cx), name.into()]);
            if length > 1 {
                line.extend(bar(cx, length, self.share(goal), colour).spans);
                line.push_span(" ");
            }
            line.extend(count.spans);
            line.push_span(padding);
            (line, None)
        });
        panel.flow(pieces);
        panel.mark_icons(goals.iter().map(|goal| goal.target));
        self.flow_bonuses(&mut panel);
        panel.cut_to(most);
        panel
    }

    /// On one row, with their names cut if need be.
    pub(super) fn flow_bonuses(&self, panel: &mut Panel) {
        let width = panel.area.width;
        let bonuses = self.bonuses();
        let count = bonuses.len().max(1) as u16;
        let needed: usize = bonuses.iter().map(|(_, name, stock)| name.width() + stock.width() + 3).sum();
        let is_tight = needed > usize::from(width) + 2;
        panel.flow(bonuses.into_iter().map(|(bonus, name, stock)| {
            let room =
                if is_tight { ((width + 2) / count).saturating_sub(stock.width() as u16 + 3).max(4) } else { width };
            let mut line = shorten(name, room);
            line.push_span(" ");
            line.extend(stock.spans);
            (line, Some(Clickable::Bonus(bonus)))
        }));
    }

    /// Moves, time, lives, score and record: those that this game has.
    pub(super) fn stats(&self) -> Vec<(String, Span<'static>)> {
        let Self { cx, status, .. } = *self;
        let stat = |name: String, value: String, is_low: bool| {
            let style = if is_low { cx.theme.bad() } else { Style::new().bold() };
            (name, Span::styled(value, style))
        };
        let is_at_stake = status.moves_made > 0 && !status.is_contract_filled();
        let moves = match status.moves_left {
            Some(left) => stat(t!(cx, "level.moves"), left.to_string(), left <= Self::FEW_MOVES && is_at_stake),
            None => stat(t!(cx, "level.moves_made"), status.moves_made.to_string(), false),
        };
        let mut stats = vec![moves];
        if let Some(left) = status.time_left {
            stats.push(stat(t!(cx, "level.time"), words::clock(left), left <= Self::LITTLE_TIME));
        }
        if let Some(lives) = self.setup.lives {
            stats.push(stat(t!(cx, "level.lives"), lives.to_string(), false));
        }
        for gauge in status.gauges.iter().filter(|gauge| gauge.goal.is_none()) {
            let name = name_of(&self.rules[gauge.counter], cx.lang);
            stats.push(stat(name.to_owned(), gauge.value.to_string(), false));
        }
        stats.push(stat(t!(cx, "level.score"), status.score.to_string(), false));
        // With no contract, the record is all that there is to aim at.
        if status.goals.is_empty()
            && let Some(best) = self.setup.best.first()
        {
            let record = if status.score > best.score {
                Span::styled(format!("✓ {best}"), cx.theme.good())
            } else {
                Span::styled(best.to_string(), Style::new().bold())
            };
            stats.push((t!(cx, "level.best_score"), record));
        }
        stats
    }

    /// The contract's lines, and the gauges that have a target.
    pub(super) fn goals(&self) -> Vec<Goal> {
        let as_goal = |gauge: &Gauge| {
            Some(Goal {
                target: Target::Counter(gauge.counter),
                asked: gauge.goal?.max(1) as u64,
                done: gauge.value.max(0) as u64,
            })
        };
        self.status.goals.iter().copied().chain(self.status.gauges.iter().filter_map(as_goal)).collect()
    }

    /// The sign and the name of a goal. The sign takes two columns, as an emoji or a small picture does.
    pub(super) fn target(&self, goal: &Goal) -> (Look, String) {
        let (mut look, name) = words::target(goal.target, self.rules, self.cx);
        if self.cx.theme.has_sprites() {
            look.glyph = pad(&look.glyph, 2);
        }
        let intent = self.timer_of(goal).and_then(|timer| timer.intent(self.cx.lang));
        (look, intent.map_or(name, str::to_owned))
    }

    fn timer_of(&self, goal: &Goal) -> Option<&TileTimer<'_>> {
        self.timers.iter().find(|timer| goal.target == Target::Counter(timer.counter))
    }

    fn is_countdown(&self, goal: &Goal) -> bool {
        let Target::Counter(id) = goal.target else { return false };
        self.rules[id].counter().is_some_and(|counter| counter.is_countdown)
    }

    /// How full its bar is.
    fn share(&self, goal: &Goal) -> f32 {
        let done = if goal.needed() == 0 { 1.0 } else { goal.done as f32 / goal.asked as f32 };
        if self.is_countdown(goal) { 1.0 - done } else { done }
    }

    fn count(&self, goal: &Goal) -> Line<'static> {
        let theme = &self.cx.theme;
        if let Some(timer) = self.timer_of(goal) {
            let style = if timer.left <= 1 { theme.bad() } else { Style::new().bold() };
            return Span::styled(t!(self.cx, "level.in_so_many", n = timer.left), style).into();
        }
        if goal.needed() == 0 {
            return Span::styled(format!("✓ {}", goal.asked), theme.good()).into();
        }
        let shown = if self.is_countdown(goal) { goal.needed() } else { goal.done };
        Line::from(vec![
            Span::styled(shown.to_string(), Style::new().bold()),
            Span::styled(format!("/{}", goal.asked), theme.dim()),
        ])
    }

    /// Each with its key and name, and its price and its stock. Those that the level never gave are left out.
    fn bonuses(&self) -> Vec<(RuleId, Line<'static>, Line<'static>)> {
        let Self { cx, level, status, rules, .. } = *self;
        let style_of = |id: RuleId, is_spent: bool| {
            if self.held == Some(id) {
                cx.theme.highlight(ColourRole::Selection)
            } else if is_spent {
                cx.theme.dim()
            } else {
                Style::new()
            }
        };
        let label = |id: RuleId, style: Style| {
            let key = Span::styled(format!("[{}] ", bonus_letter(id, rules, cx).unwrap_or(' ')), style.bold());
            Line::from(vec![key, Span::styled(name_of(&rules[id], cx.lang).to_owned(), style)])
        };
        let row = |id: RuleId| {
            let stock = if rules[id].bonus().is_some() { status.stock_of(id) } else { None };
            let cost = &rules[id].cost;
            let style = style_of(id, self.game.check_means(id, rules).is_err());
            let price = if cost.is_empty() { None } else { Some(price_text(cost, rules, cx)) };
            let terms: Vec<String> = price.into_iter().chain(stock.map(|stock| format!("×{stock}"))).collect();
            (id, label(id, style), Span::styled(terms.join(" "), style.bold()).into())
        };
        let mut rows = Vec::new();
        let main_move = rules.main_move().map(|(id, _)| id);
        for (id, rule, _) in rules.moves() {
            if Some(id) != main_move || !rule.cost.is_empty() {
                rows.push(row(id));
            }
        }
        let mut bonuses: Vec<_> = rules.bonuses().collect();
        bonuses.sort_by_key(|(.., bonus)| bonus.key);
        for (id, rule, bonus) in bonuses {
            if status.stock_of(id) != Some(0) || level.stock_of(&rule.id, bonus) != Some(0) {
                rows.push(row(id));
            }
        }
        rows
    }
}

/// Half a row high, so that it stands clear of the line below.
fn slim_bar(cx: &ViewContext, width: u16, share: f32, colour: Color) -> Line<'static> {
    if !cx.theme.has_shades() {
        return bar(cx, width, share, colour);
    }
    // Any progress at all should be seen.
    let least = if share > 0.0 { 1 } else { 0 };
    let full = ((share * f32::from(width)) as usize).max(least);
    let colour = legible(colour, cx.theme.colour(ColourRole::Background));
    let track = mix(cx.theme.colour(ColourRole::Board), cx.theme.colour(ColourRole::Dim), 0.2);
    Line::from(vec![Span::styled("▀".repeat(full), colour), Span::styled("▀".repeat(usize::from(width) - full), track)])
}
