//! Choosing a run's kit and stake.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Line;

use super::words::{deed_text, standing, title};
use crate::campaign::{Collection, LevelList, RunHistory, RunRequest};
use crate::match3::RuleId;
use crate::ui::input::Input;
use crate::ui::looks::name_of;
use crate::ui::scenery::Banner;
use crate::ui::shelf::{Shelf, ShelfLight, ShelfPlace};
use crate::ui::widgets::{Entry, Menu, Tabs, draw_lines, wrap};
use crate::ui::{Context, ViewContext};

pub(crate) struct NewRun {
    collection: Collection,
    history: RunHistory,
    /// `None` in a game that has no kit.
    kits: Menu<Option<RuleId>>,
    stakes: Tabs,
}

impl NewRun {
    /// It starts from what is asked, or else from the last run's kit and the highest stake that is open.
    pub(crate) fn new(collection: Collection, history: &RunHistory, asked: &RunRequest, cx: &ViewContext) -> Self {
        let rules = &collection.rules;
        let entry = |&kit: &RuleId| {
            let note = standing(kit, &collection, history, cx);
            Entry::new(Some(kit), name_of(&rules[kit], cx.lang)).note(note)
        };
        let mut entries: Vec<_> = collection.kits.iter().map(entry).collect();
        if entries.is_empty() {
            entries.push(Entry::new(None, t!(cx, "level.start")));
        }
        let mut kits = Menu::new(entries);
        let last_kit = history.runs.last().and_then(|run| run.terms.as_ref()?.kit.clone());
        let wanted = RunRequest { kit: asked.kit.clone().or(last_kit), ..RunRequest::default() };
        if let Some(kit) = collection.terms(&wanted, history, 0).ok().and_then(|terms| terms.kit) {
            kits.select_first(|&listed| listed == rules.find(&kit));
        }
        let mut stakes = Tabs::new((1..=collection.stakes.len()).map(|number| t!(cx, "runs.at_stake", n = number)));
        let open = collection.stakes.iter().filter(|&&stake| collection.is_open(stake, history)).count();
        stakes.select(asked.stake.unwrap_or(open).saturating_sub(1));
        Self { collection, history: history.clone(), kits, stakes }
    }

    /// The kit and the stake that are selected.
    fn selection(&self) -> impl Iterator<Item = RuleId> {
        let stake = self.collection.stakes.get(self.stakes.selected()).copied();
        self.kits.selected().copied().flatten().into_iter().chain(stake)
    }

    /// Returns the run to start, once one that is open has been chosen.
    pub(crate) fn input(&mut self, input: Input, cx: &Context) -> Option<RunRequest> {
        self.stakes.input(input, cx);
        let kit = self.kits.input(input, cx)?;
        if !self.selection().all(|id| self.collection.is_open(id, &self.history)) {
            return None;
        }
        let kit = kit.map(|kit| self.collection.rules[kit].id.to_string());
        Some(RunRequest { kit, stake: Some(self.stakes.selected() + 1), ..RunRequest::default() })
    }

    pub(crate) fn draw(&mut self, list: &LevelList, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let inside = Banner::of(list).page(17, &t!(cx, "runs.new_run_keys"), area, buf, cx);
        let inside = inside.centered_horizontally(Constraint::Length(76));
        let heights = [Constraint::Length(1), Constraint::Length(4), Constraint::Fill(1)];
        let [tabs, stake, below] = Layout::vertical(heights).spacing(1).areas(inside);
        let [kits, kit] = Layout::horizontal([Constraint::Length(30), Constraint::Fill(1)]).spacing(2).areas(below);
        self.stakes.draw(tabs, buf, cx);
        self.kits.draw(kits, buf, cx);
        let centred_in = |area: Rect, lines: Vec<Line>| {
            lines.iter().flat_map(|line| wrap(line, area.width)).map(Line::centered).collect::<Vec<_>>()
        };
        draw_lines(stake, buf, &centred_in(stake, self.stake_lines(cx)));
        let Some(&Some(selected)) = self.kits.selected() else { return };
        let shelf = self.shelf_of(selected, cx);
        let [build, words] =
            Layout::vertical([Constraint::Length(shelf.plank_height()), Constraint::Fill(1)]).areas(kit);
        let rules = &self.collection.rules;
        shelf.draw(build, &rules.ruleset.kinds, rules, buf, cx);
        draw_lines(words, buf, &centred_in(words, self.lines_about(selected, cx)));
    }

    /// Its own, and then what it keeps from the stakes before it.
    fn stake_lines(&self, cx: &ViewContext) -> Vec<Line<'static>> {
        let Some((earlier, &[stake, ..])) = self.collection.stakes.split_at_checked(self.stakes.selected()) else {
            return Vec::new();
        };
        let mut lines = vec![Line::styled(title(stake, &self.collection, cx), Style::new().bold())];
        lines.extend(self.lines_about(stake, cx));
        let kept: Vec<_> = earlier.iter().skip(1).map(|&id| self.collection.rules[id].about.get(cx.lang)).collect();
        lines.push(Line::styled(kept.join(" "), cx.theme.dim()));
        lines
    }

    fn lines_about(&self, id: RuleId, cx: &ViewContext) -> Vec<Line<'static>> {
        let mut lines = vec![Line::from(self.collection.rules[id].about.get(cx.lang).to_owned())];
        if !self.collection.is_open(id, &self.history) {
            lines.push(Line::styled(deed_text(id, &self.collection, &self.history, cx), cx.theme.warning()));
        }
        lines
    }

    /// The relics that a kit starts with or, if it has none, its own picture.
    fn shelf_of(&self, kit: RuleId, cx: &ViewContext) -> Shelf {
        let rules = &self.collection.rules;
        let starting = rules[kit].run_option().into_iter().flat_map(|option| &option.relics);
        let mut ids: Vec<RuleId> = starting.filter_map(|id| rules.find(id)).collect();
        if ids.is_empty() {
            ids.push(kit);
        }
        let light = if self.collection.is_open(kit, &self.history) { ShelfLight::Usual } else { ShelfLight::Faded };
        let place = |id| ShelfPlace { relic: Some(id), label: String::new(), light };
        Shelf::new(ids.into_iter().map(place).collect(), 18, 4, cx)
    }
}
