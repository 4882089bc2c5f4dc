//! Every relic, kit and stake of a game: which are open, which were won with, and the deeds that open the rest.

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use super::words::{deed_text, standing, title};
use crate::campaign::{Collection, RunHistory};
use crate::keys::{Arrow, KeyAction, Scope};
use crate::match3::{self, Game, Level, RuleId};
use crate::ui::input::{Input, Mouse};
use crate::ui::looks::price_text;
use crate::ui::screen::{Go, Screen};
use crate::ui::shelf::{Shelf, ShelfLight, ShelfPlace};
use crate::ui::widgets::{Tabs, draw_lines, page, wrap};
use crate::ui::{Context, ViewContext};

pub(crate) struct CollectionScreen {
    collection: Collection,
    history: RunHistory,
    /// A game with nothing in it, for the descriptions that have numbers.
    fresh_game: Option<Game>,
    tabs: Tabs,
    /// What each tab shows. None is empty.
    pages: Vec<Vec<RuleId>>,
    selected: usize,
    /// As last drawn: the first in sight, how many a plank holds, and where each is.
    first: usize,
    per_plank: usize,
    places: Vec<Rect>,
}

impl CollectionScreen {
    pub(crate) fn new(collection: Collection, history: RunHistory, cx: &ViewContext) -> Self {
        let rules = &collection.rules;
        let mut relics: Vec<RuleId> = collection.relics().map(|(id, _)| id).collect();
        relics.sort_by_cached_key(|&id| rules[id].name.get(cx.lang).to_owned());
        let (kept, used): (Vec<_>, Vec<_>) = relics.into_iter().partition(|&id| rules[id].is_kept());
        let (figures, others) = kept.into_iter().partition(|&id| rules.figure_of_relic(id).is_some());
        let mut pages: Vec<(&str, Vec<RuleId>)> = vec![
            ("board.relics", others),
            ("guide.figures", figures),
            ("runs.upgrades", used),
            ("runs.kits", collection.kits.clone()),
            ("runs.stakes", collection.stakes.clone()),
        ];
        pages.retain(|(_, ids)| !ids.is_empty());
        let name = |(key, ids): &(&str, Vec<RuleId>)| {
            let open = ids.iter().filter(|&&id| collection.is_open(id, &history)).count();
            if open < ids.len() { format!("{} {open}/{}", t!(cx, key), ids.len()) } else { t!(cx, key) }
        };
        let tabs = Tabs::new(pages.iter().map(name));
        let level = Level::sandbox(match3::Layout::random(8, 8), rules.ruleset.kinds.clone(), rules);
        Self {
            fresh_game: Game::as_drawn(&Arc::new(level), rules, 1).ok(),
            pages: pages.into_iter().map(|(_, ids)| ids).collect(),
            collection,
            history,
            tabs,
            selected: 0,
            first: 0,
            per_plank: 1,
            places: Vec::new(),
        }
    }

    fn shown(&self) -> &[RuleId] {
        self.pages.get(self.tabs.selected()).map_or(&[], Vec::as_slice)
    }

    fn pointed_at(&self, input: Input) -> Option<usize> {
        let Input::Mouse(_, at) = input else { return None };
        Some(self.first + self.places.iter().position(|place| place.contains(at))?)
    }

    fn place(&self, nth: usize, id: RuleId, cx: &ViewContext) -> ShelfPlace {
        let is_open = self.collection.is_open(id, &self.history);
        let label = standing(id, &self.collection, &self.history, cx);
        let light = match is_open {
            _ if nth == self.selected => ShelfLight::Selected,
            true => ShelfLight::Usual,
            false => ShelfLight::Faded,
        };
        ShelfPlace { relic: Some(id), label, light }
    }

    fn details(&self, id: RuleId, cx: &ViewContext) -> Vec<Line<'static>> {
        let rules = &self.collection.rules;
        let mut heading = Line::from(Span::styled(title(id, &self.collection, cx) + "  ", cx.theme.accent()));
        if !rules[id].cost.is_empty() {
            heading.push_span(Span::styled(price_text(&rules[id].cost, rules, cx), cx.theme.warning()));
        }
        let about = self.fresh_game.as_ref().and_then(|game| game.about(id, rules).ok()).unwrap_or_default();
        let mut lines = vec![heading, about.get(cx.lang).to_owned().into()];
        if !self.collection.is_open(id, &self.history) {
            lines.push(Line::styled(deed_text(id, &self.collection, &self.history, cx), cx.theme.warning()));
        } else if let Some(stake) = self.collection.won_at(id, &self.history) {
            lines.push(Line::styled(t!(cx, "runs.won_at", n = stake), cx.theme.good()));
        }
        lines
    }
}

impl Screen for CollectionScreen {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if input.cancels(&cx.view.keys) {
            return Go::Back;
        }
        let tab = self.tabs.selected();
        let selected = match (input.action(Scope::Menu, &cx.view.keys), input) {
            (Some(KeyAction::Move(Arrow::Left)), _) => self.selected.saturating_sub(1),
            (Some(KeyAction::Move(Arrow::Right)), _) => self.selected + 1,
            (Some(KeyAction::Move(Arrow::Up)), _) | (_, Input::Mouse(Mouse::WheelUp, _)) => {
                self.selected.saturating_sub(self.per_plank)
            }
            (Some(KeyAction::Move(Arrow::Down)), _) | (_, Input::Mouse(Mouse::WheelDown, _)) => {
                self.selected + self.per_plank
            }
            _ => {
                self.tabs.input(input, cx);
                self.pointed_at(input).unwrap_or(self.selected)
            }
        };
        self.selected =
            if self.tabs.selected() == tab { selected.min(self.shown().len().saturating_sub(1)) } else { 0 };
        Go::Stay
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let inside = page(area, buf, cx, &t!(cx, "runs.collection"), &t!(cx, "runs.collection_keys"));
        let inside = inside.outer(Margin::new(0, 1));
        let [tabs, planks, words] =
            Layout::vertical([Constraint::Length(2), Constraint::Fill(1), Constraint::Length(4)]).areas(inside);
        self.tabs.draw(Rect { height: 1, ..tabs }, buf, cx);
        let Some(&selected) = self.shown().get(self.selected) else { return };
        let mut shelf = Shelf::new(Vec::new(), 14, 3, cx);
        self.per_plank = shelf.per_plank(planks.width);
        let in_sight = self.per_plank * usize::from(planks.height / shelf.plank_height()).max(1);
        self.first = self.selected / in_sight * in_sight;
        let ids = self.shown().iter().enumerate().skip(self.first).take(in_sight);
        shelf.places = ids.map(|(nth, &id)| self.place(nth, id, cx)).collect();
        let rules = &self.collection.rules;
        self.places = shelf.draw(planks, &rules.ruleset.kinds, rules, buf, cx);
        if self.shown().len() > in_sight {
            let pages = format!("{}/{}", self.first / in_sight + 1, self.shown().len().div_ceil(in_sight));
            draw_lines(
                Rect { y: tabs.y + 1, height: 1, ..tabs },
                buf,
                &[Line::styled(pages, cx.theme.dim()).right_aligned()],
            );
        }
        let lines = self.details(selected, cx);
        let lines: Vec<_> = lines.iter().flat_map(|line| wrap(line, words.width)).map(Line::centered).collect();
        draw_lines(words, buf, &lines);
    }
}
