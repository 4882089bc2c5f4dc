//! The rules screen: a page for each ruleset that is registered, and one for each maze.

mod page;
mod sample;

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use super::Context;
use super::input::Input;
use super::maze::MazeRulesScreen;
use super::screen::{Go, Screen};
use super::widgets::{ScrollText, Tabs, centred, page};
use crate::content::AnyLevel;
use crate::match3::{self, Level};
use page::RulesPage;
pub(crate) use sample::{relic_picture, relic_shape};

pub(crate) struct RulesScreen {
    tabs: Tabs,
    topics: Vec<RulesTab>,
    /// That of the topic in sight. Writing one runs scripts, so it waits until it is looked at.
    page: Option<RulesPage>,
    text: ScrollText,
}

enum RulesTab {
    /// What a level adds to its ruleset, or leaves out, counts too.
    Match3(Arc<Level>),
    Maze(Box<MazeRulesScreen>),
}

impl RulesScreen {
    pub(crate) fn all(cx: &Context) -> Self {
        let (rulebook, campaigns) = (&cx.content.rulebook, cx.campaigns());
        let first_levels = || campaigns.iter().map(|list| (list, list.entry(0).level));
        let is_played_by = |level: &AnyLevel, id: &str| matches!(level, AnyLevel::Match3(level) if level.rules == id);
        let mut rulesets: Vec<_> = rulebook.all_rules().collect();
        rulesets.sort_by_key(|rules| {
            first_levels().take_while(|(_, level)| !is_played_by(level, &rules.ruleset.id)).count()
        });
        let sandbox = |rules| Arc::new(Level::sandbox(match3::Layout::random(1, 1), Level::default_kinds(), rules));
        let rulesets = rulesets.iter().map(|rules| (page::title(rules, cx), RulesTab::Match3(sandbox(rules))));
        let mazes = first_levels().filter_map(|(list, level)| match level {
            AnyLevel::Maze(level) => {
                Some((list.name.get(cx.lang).into(), RulesTab::Maze(Box::new(MazeRulesScreen::new((*level).clone())))))
            }
            AnyLevel::Match3(_) => None,
        });
        let (names, topics): (Vec<_>, _) = rulesets.chain(mazes).unzip();
        Self { tabs: Tabs::new(names), topics, page: None, text: ScrollText::default() }
    }

    pub(crate) fn of_level(level: Arc<Level>) -> Self {
        Self { tabs: Tabs::new([]), topics: vec![RulesTab::Match3(level)], page: None, text: ScrollText::default() }
    }
}

impl Screen for RulesScreen {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if input.cancels(&cx.keys) || input.asks_for_rules(&cx.keys) {
            return Go::Back;
        }
        let shown = self.tabs.selected();
        self.tabs.input(input, cx);
        match self.topics.get_mut(shown) {
            _ if self.tabs.selected() != shown => (self.page, self.text) = Default::default(),
            Some(RulesTab::Maze(guide)) => return guide.input(input, cx),
            _ => self.text.input(input, cx),
        }
        Go::Stay
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let has_tabs = self.topics.len() > 1;
        let heights = [Constraint::Length(has_tabs.into()), Constraint::Fill(1)];
        let [tabs, body] = Layout::vertical(heights).areas(centred(area, 90, 33));
        if has_tabs {
            self.tabs.draw(tabs, buf, cx);
        }
        match self.topics.get_mut(self.tabs.selected()) {
            Some(RulesTab::Maze(guide)) => guide.draw(body, buf, cx),
            Some(RulesTab::Match3(level)) => {
                let written = self.page.get_or_insert_with(|| RulesPage::write(level, cx));
                let keys = t!(cx, if has_tabs { "guide.keys_with_tabs" } else { "guide.keys" });
                let inside = page(body, buf, cx, &written.title, &keys);
                written.draw(&mut self.text, inside, buf, cx);
            }
            None => drop(page(body, buf, cx, &t!(cx, "level.rules"), &t!(cx, "guide.keys"))),
        }
    }
}

#[cfg(test)]
mod tests;
