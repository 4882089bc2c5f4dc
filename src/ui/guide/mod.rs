//! The rules screen: the page of one level, those of one campaign, or one for each ruleset and each maze.

mod lesson;
mod page;
mod sample;

use std::sync::Arc;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use super::input::Input;
use super::maze::MazeRulesScreen;
use super::screen::{Go, Screen};
use super::widgets::{Dialog, ScrollText, Tabs, centred, clear, page};
use super::{Context, ViewContext};
use crate::campaign::LevelList;
use crate::content::AnyLevel;
use crate::keys::{KeyAction, Scope};
use crate::match3::{self, Level, Snapshot};
use lesson::Lesson;
use page::RulesPage;
pub(crate) use sample::{figure_base, figure_shape, relic_picture, relic_shape};

pub(crate) struct RulesScreen {
    tabs: Tabs,
    topics: Vec<RulesTab>,
    /// That of the topic in sight. Writing one runs scripts, so it waits until it is looked at.
    page: Option<RulesPage>,
    /// The level in play, for descriptions that have its numbers in them.
    game: Option<Box<Snapshot>>,
    text: ScrollText,
    /// The choice of a lesson, while it is open.
    lessons: Option<Dialog<Option<Lesson>>>,
}

enum RulesTab {
    /// What a level adds to its ruleset, or leaves out, counts too.
    Match3(Arc<Level>),
    Maze(Box<MazeRulesScreen>),
}

impl RulesScreen {
    pub(crate) fn all(cx: &Context) -> Self {
        let rulebook = &cx.content.rulebook;
        let campaigns = cx.campaigns();
        let first_levels = || campaigns.iter().map(|list| (list, list.entry(0).level));
        let is_played_by = |level: &AnyLevel, id: &str| matches!(level, AnyLevel::Match3(level) if level.rules == id);
        let mut rulesets: Vec<_> = rulebook.all_rules().collect();
        // Rulesets come in the order of the campaigns that start with them.
        rulesets.sort_by_key(|rules| {
            first_levels().take_while(|(_, level)| !is_played_by(level, &rules.ruleset.id)).count()
        });
        let sandbox = |rules: &match3::Rules| {
            Arc::new(Level::sandbox(match3::Layout::random(1, 1), rules.ruleset.kinds.clone(), rules))
        };
        let rulesets = rulesets.iter().map(|rules| (page::title(rules, cx), RulesTab::Match3(sandbox(rules))));
        let mazes = first_levels().filter_map(|(list, level)| match level {
            AnyLevel::Maze(level) => Some((
                list.name.get(cx.view.lang).into(),
                RulesTab::Maze(Box::new(MazeRulesScreen::new((*level).clone()))),
            )),
            AnyLevel::Match3(_) => None,
        });
        Self::new(rulesets.chain(mazes).collect())
    }

    /// A page for each ruleset that the campaign uses, without what its levels add or leave out.
    pub(crate) fn of_campaign(list: &LevelList, cx: &Context) -> Self {
        let mut seen = Vec::new();
        let mut topics = Vec::new();
        for index in 0..list.len() {
            let level = match list.entry(index).level {
                AnyLevel::Match3(level) => level,
                AnyLevel::Maze(level) => {
                    let page = Box::new(MazeRulesScreen::new((*level).clone()));
                    return Self::new(vec![(String::new(), RulesTab::Maze(page))]);
                }
            };
            if !seen.contains(&level.rules)
                && let Ok(rules) = cx.content.rulebook.rules(&level.rules)
            {
                seen.push(level.rules.clone());
                let whole = Level { with: Vec::new(), without: Vec::new(), only: None, ..Level::clone(&level) };
                topics.push((page::title(&rules, cx), RulesTab::Match3(Arc::new(whole))));
            }
        }
        Self::new(topics)
    }

    pub(crate) fn of_level(level: Arc<Level>) -> Self {
        Self::new(vec![(String::new(), RulesTab::Match3(level))])
    }

    pub(crate) fn of_game(game: Snapshot) -> Self {
        let level = game.level.clone();
        Self { game: Some(Box::new(game)), ..Self::of_level(level) }
    }

    /// Each topic comes with the name of its tab.
    fn new(topics: Vec<(String, RulesTab)>) -> Self {
        let (names, topics): (Vec<_>, _) = topics.into_iter().unzip();
        Self { tabs: Tabs::new(names), topics, page: None, game: None, text: ScrollText::default(), lessons: None }
    }

    fn write_page(&mut self, cx: &Context) {
        if self.page.is_none()
            && let Some(RulesTab::Match3(level)) = self.topics.get(self.tabs.selected())
        {
            self.page = Some(RulesPage::write(level, self.game.as_deref(), cx));
        }
    }

    /// Takes the input if it is about a lesson.
    fn follow_link(&mut self, input: Input, cx: &Context) -> Option<Go> {
        if let Some(dialog) = &mut self.lessons {
            let Some(choice) = dialog.input(input, cx) else { return Some(Go::Stay) };
            self.lessons = None;
            return Some(choice.map_or(Go::Stay, Lesson::open));
        }
        let page = self.page.as_ref()?;
        if input.action(Scope::Menu, &cx.view.keys) == Some(KeyAction::Choose) && page.lessons().next().is_some() {
            self.lessons = Some(Lesson::dialog(page.lessons(), cx));
            return Some(Go::Stay);
        }
        Some(page.lesson_at(input.click()?)?.clone().open())
    }
}

impl Screen for RulesScreen {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if let Some(go) = self.follow_link(input, cx) {
            return go;
        }
        if input.cancels(&cx.view.keys) || input.asks_for_rules(&cx.view.keys) {
            return Go::Back;
        }
        let shown = self.tabs.selected();
        self.tabs.input(input, cx);
        if self.tabs.selected() != shown {
            self.page = None;
            self.text = ScrollText::default();
        } else if let Some(RulesTab::Maze(guide)) = self.topics.get_mut(shown) {
            return guide.input(input, cx);
        } else {
            self.text.input(input, cx);
        }
        self.write_page(cx);
        Go::Stay
    }

    fn tick(&mut self, _: Duration, cx: &mut Context) -> Go {
        self.write_page(cx);
        Go::Stay
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let has_tabs = self.topics.len() > 1;
        let tab_rows = if has_tabs { 1 } else { 0 };
        let heights = [Constraint::Length(tab_rows), Constraint::Fill(1)];
        let [tabs, body] = Layout::vertical(heights).areas(centred(area, 90, 33));
        match self.topics.get_mut(self.tabs.selected()) {
            Some(RulesTab::Maze(guide)) => guide.draw(body, buf, cx),
            Some(RulesTab::Match3(_)) => {
                let Some(written) = &mut self.page else { return };
                let mut keys = t!(cx, if has_tabs { "guide.keys_with_tabs" } else { "guide.keys" });
                if written.lessons().next().is_some() {
                    keys = format!("{}   {keys}", t!(cx, "guide.lesson_key"));
                }
                let inside = page(body, buf, cx, &written.title, &keys);
                written.draw(&mut self.text, inside, buf, cx);
            }
            None => {
                page(body, buf, cx, &t!(cx, "level.rules"), &t!(cx, "guide.keys"));
            }
        }
        // After the page, whose backdrop would cover them.
        if has_tabs {
            clear(tabs, buf);
            self.tabs.draw(tabs, buf, cx);
        }
        if let Some(dialog) = &mut self.lessons {
            dialog.draw(area, buf, cx);
        }
    }
}

#[cfg(test)]
mod tests;
