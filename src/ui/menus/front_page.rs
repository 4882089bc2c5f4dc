//! A game's own menu, as its `campaign.toml` lays it out.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::start::{Purpose, play_label, progress_in, usual_player};
use crate::campaign::{Collection, LevelList, RunRequest};
use crate::content::FrontEntry;
use crate::ui::campaign::list_title;
use crate::ui::guide::RulesScreen;
use crate::ui::input::Input;
use crate::ui::runs::{CollectionScreen, HistoryScreen};
use crate::ui::scenery::Banner;
use crate::ui::screen::{Go, Screen};
use crate::ui::theme::{DEFAULT_THEME, LETTERS_THEME};
use crate::ui::widgets::{Entry, Menu, Tabs, draw_help, draw_lines, fit};
use crate::ui::{Context, ViewContext};

pub(super) struct FrontPageScreen {
    /// The game, and then its editions. Each has a tab.
    editions: Vec<LevelList>,
    tabs: Tabs,
    menu: Menu<FrontEntry>,
    /// The theme to go back to from capital letters.
    other_theme: String,
}

impl FrontPageScreen {
    pub(super) fn new(list: LevelList, cx: &Context) -> Self {
        let editions = editions_beside(&list, cx);
        let mut tabs = Tabs::new(editions.iter().map(|edition| list_title(edition, &cx.view)));
        tabs.select(editions.iter().position(|edition| edition.id == list.id).unwrap_or(0));
        let menu = Menu::numbered(entries(&list, cx));
        Self { editions, tabs, menu, other_theme: DEFAULT_THEME.into() }
    }

    fn list(&self) -> &LevelList {
        &self.editions[self.tabs.selected()]
    }

    fn choose(&mut self, entry: FrontEntry, cx: &mut Context) -> Go {
        let list = self.list().clone();
        let last_player = usual_player(cx).map(|save| save.name);
        match entry {
            FrontEntry::Play => Go::push(Purpose::Play(RunRequest::default()).enter(list, last_player, cx)),
            FrontEntry::Map => Go::push(Purpose::Map.enter(list, last_player, cx)),
            FrontEntry::NewGame => Go::push(Purpose::NewGame.enter(list, None, cx).suggesting(last_player)),
            FrontEntry::Resume => Go::push(Purpose::Resume.enter(list, None, cx)),
            FrontEntry::Collection | FrontEntry::History => {
                let Some(collection) = Collection::of(&list, &cx.content) else { return Go::Stay };
                let history = progress_in(&list, usual_player(cx).as_ref()).unwrap_or_default().history;
                if entry == FrontEntry::Collection {
                    Go::push(CollectionScreen::new(collection, history, &cx.view))
                } else {
                    Go::push(HistoryScreen::new(&list, &collection, &history, &cx.view))
                }
            }
            FrontEntry::Rules => Go::push(RulesScreen::of_campaign(&list, cx)),
            FrontEntry::Look => {
                self.switch_look(cx);
                Go::Stay
            }
            FrontEntry::Quit => Go::Back,
        }
    }

    fn switch_look(&mut self, cx: &mut Context) {
        if cx.view.theme.id == LETTERS_THEME {
            cx.settings.theme = self.other_theme.clone();
        } else {
            self.other_theme = cx.view.theme.id.clone();
            cx.settings.theme = LETTERS_THEME.into();
        }
        // A choice made here ends what the command line asked for.
        cx.options.theme = None;
        cx.save_settings();
        self.refresh(cx);
    }

    fn refresh(&mut self, cx: &Context) {
        self.menu.refill(entries(self.list(), cx));
    }

    fn help(&self, entry: FrontEntry, cx: &ViewContext) -> String {
        match entry {
            FrontEntry::Play => self.list().about.get(cx.lang).into(),
            FrontEntry::NewGame => t!(cx, "menu.new_game_help"),
            FrontEntry::Resume => t!(cx, "menu.resume_help"),
            FrontEntry::Map => t!(cx, "menu.map_help"),
            FrontEntry::Collection => t!(cx, "runs.collection_help"),
            FrontEntry::History => t!(cx, "runs.history_help"),
            FrontEntry::Rules => t!(cx, "menu.rules_help"),
            FrontEntry::Look => t!(cx, "menu.look_help"),
            FrontEntry::Quit => t!(cx, "menu.quit_help"),
        }
    }
}

/// A game and all its editions, given any one of them.
fn editions_beside(list: &LevelList, cx: &Context) -> Vec<LevelList> {
    let game = list.front_page.edition_of.as_ref().unwrap_or(&list.id);
    let mut editions = cx.campaigns();
    editions.retain(|other| other.id == *game || other.front_page.edition_of.as_ref() == Some(game));
    editions.sort_by_key(|edition| edition.id != *game);
    if editions.iter().any(|edition| edition.id == list.id) { editions } else { vec![list.clone()] }
}

fn entries(list: &LevelList, cx: &Context) -> Vec<Entry<FrontEntry>> {
    let mut entries = Vec::new();
    for &entry in &list.front_page.menu {
        let label = match entry {
            FrontEntry::Map if !list.has_map() => continue,
            FrontEntry::NewGame if !list.can_start_over() => continue,
            FrontEntry::Collection | FrontEntry::History if !list.has_runs() => continue,
            FrontEntry::Collection => t!(cx, "runs.collection"),
            FrontEntry::History => t!(cx, "runs.history"),
            FrontEntry::Play => play_label(list, usual_player(cx).as_ref(), cx),
            FrontEntry::NewGame => t!(cx, "menu.new_game"),
            FrontEntry::Resume => t!(cx, "menu.resume"),
            FrontEntry::Map => t!(cx, "menu.map"),
            FrontEntry::Rules => t!(cx, "menu.rules"),
            FrontEntry::Look if cx.view.theme.id == LETTERS_THEME => t!(cx, "menu.look_letters"),
            FrontEntry::Look => t!(cx, "menu.look", theme = cx.view.theme.name().get(cx.view.lang)),
            FrontEntry::Quit => t!(cx, "menu.quit"),
        };
        entries.push(Entry::new(entry, label));
    }
    entries
}

impl Screen for FrontPageScreen {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if input.cancels(&cx.view.keys) {
            return Go::Back;
        }
        if input.asks_for_rules(&cx.view.keys) {
            return self.choose(FrontEntry::Rules, cx);
        }
        if let Some(entry) = self.menu.input(input, cx) {
            return self.choose(entry, cx);
        }
        let shown = self.tabs.selected();
        self.tabs.input(input, cx);
        if self.tabs.selected() != shown {
            self.refresh(cx);
        }
        Go::Stay
    }

    /// The language, the player or the game under way may have changed.
    fn uncover(&mut self, cx: &mut Context) {
        self.tabs = Self::new(self.list().clone(), cx).tabs;
        self.refresh(cx);
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let has_tabs = self.editions.len() > 1;
        let keys = t!(cx, if has_tabs { "menu.edition_keys" } else { "menu.keys" });
        let banner = Banner { word: self.editions[0].name.get(cx.lang).into(), ..Banner::of(self.list()) };
        let inside = banner.page(self.menu.height().saturating_add(5), &keys, area, buf, cx);
        let heights = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(2)];
        let [heading, list, help] = Layout::vertical(heights).spacing(1).areas(inside);
        if has_tabs {
            self.tabs.draw(heading, buf, cx);
        } else {
            let title = fit(&list_title(self.list(), cx), heading.width);
            draw_lines(heading, buf, &[Line::styled(title, cx.theme.accent()).centered()]);
        }
        self.menu.draw(list.centered_horizontally(Constraint::Length(self.menu.width().max(32))), buf, cx);
        if let Some(&entry) = self.menu.selected() {
            draw_help(help, buf, cx, &self.help(entry, cx));
        }
    }
}
