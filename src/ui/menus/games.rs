//! The list of campaigns, or of a player's saved games.

use std::rc::Rc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use super::player::{OnOpen, PlayerScreen};
use super::start::{Purpose, usual_player};
use crate::content::AnyLevel;
use crate::keys::{KeyAction, Scope};
use crate::progress::{CampaignProgress, LevelList, Name};
use crate::ui::Context;
use crate::ui::campaign::list_title;
use crate::ui::input::Input;
use crate::ui::scenery::{Banner, Daylight, Emblem, Scenery};
use crate::ui::screen::{Go, Screen};
use crate::ui::widgets::{Entry, Menu, draw_help, draw_lines, fit};

pub(crate) struct GamesScreen {
    purpose: Purpose,
    player: Option<Name>,
    lists: Menu<LevelList>,
    banner: Banner,
    /// Where the player's name was drawn.
    name_area: Rect,
}

impl GamesScreen {
    const WIDTH: u16 = 58;

    fn new(purpose: Purpose, cx: &Context) -> Self {
        let save = usual_player(cx);
        let entry = |list: LevelList| {
            let note = note(&list, save.as_ref().and_then(|save| save.campaigns.get(&list.id)), cx);
            let title = list_title(&list, cx);
            Entry::new(list, title).note(note)
        };
        let lists = Menu::numbered(purpose.lists(save.as_ref(), cx).into_iter().map(entry));
        Self { purpose, player: save.map(|save| save.name), lists, banner: Banner::default(), name_area: Rect::ZERO }
    }

    /// Asks for a campaign, and goes on with the player's game in it, or starts one.
    pub(crate) fn play(player: Option<Name>, seed: Option<u64>, cx: &mut Context) -> Self {
        cx.player = player;
        Self::new(Purpose::Play(seed), cx)
    }

    /// Where a saved game is wanted and the usual player has none, a name is asked for first.
    pub(super) fn open(purpose: Purpose, cx: &Context) -> Go {
        let screen = Self::new(purpose, cx);
        if purpose.needs_a_save() && screen.lists.height() == 0 {
            Go::push(screen.ask_who(cx))
        } else {
            Go::push(screen)
        }
    }

    fn title(&self, cx: &Context) -> String {
        let key = match self.purpose {
            Purpose::Play(_) | Purpose::NewGame => "menu.choose_campaign",
            Purpose::Endless => "menu.endless",
            Purpose::Resume => "menu.resume",
            Purpose::Map => "menu.map",
        };
        t!(cx, key)
    }

    /// Asks for a known player, and then for which of that player's games if there are several.
    fn ask_who(&self, cx: &Context) -> PlayerScreen {
        let purpose = self.purpose;
        let on_open: OnOpen = Rc::new(move |save_file, cx| match &purpose.lists(Some(&save_file.save), cx)[..] {
            [] => Err(t!(cx, "menu.nothing_saved", name = save_file.save.name)),
            [only] => Ok(purpose.open(only.clone(), save_file, cx)),
            _ => Ok(Go::replace(Self::new(purpose, cx))),
        });
        PlayerScreen::returning(self.title(cx), on_open, cx)
    }

    /// Each place in the list has its own time of day.
    fn scenery(&self) -> Scenery {
        let daylight = [Daylight::Noon, Daylight::Dawn, Daylight::Dusk][self.lists.index() % 3];
        match self.lists.selected().map(|list| list.entry(0).level) {
            Some(AnyLevel::Match3(level)) => Scenery { crops: level.kinds.clone(), ..Scenery::at(daylight) },
            Some(AnyLevel::Maze(_)) => {
                Scenery { crops: Vec::new(), emblem: Some(Emblem::Chest), ..Scenery::at(Daylight::Night) }
            }
            None => Scenery::at(daylight),
        }
    }
}

/// How far the player has come.
fn note(list: &LevelList, progress: Option<&CampaignProgress>, cx: &Context) -> String {
    let level = progress.and_then(|progress| progress.run.clone()).map(|run| list.resumed(run).index + 1);
    let best = progress.map_or(0, |progress| progress.best_run);
    let place = match (level, list.len()) {
        (Some(round), None) => t!(cx, "menu.at_round", n = round),
        (Some(_), Some(1)) if list.is_endless() => t!(cx, "menu.under_way"),
        (None, _) if list.is_endless() && best > 0 => t!(cx, "menu.best_run", score = best),
        (Some(level), Some(count)) => t!(cx, "menu.at_level", n = level, count = count),
        (None, Some(count)) if list.has_map() => t!(cx, "menu.levels", n = count),
        (None, _) => String::new(),
    };
    match progress.map(CampaignProgress::stars).filter(|&stars| stars > 0 && list.has_map()) {
        Some(stars) => format!("✭ {stars}   {place}"),
        None => place,
    }
}

impl Screen for GamesScreen {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        let changes_player = input.action(Scope::Menu, &cx.keys) == Some(KeyAction::NextTab)
            || input.click().is_some_and(|at| self.name_area.contains(at));
        match self.lists.input(input, cx) {
            _ if input.cancels(&cx.keys) => Go::Back,
            Some(list) => Go::replace(self.purpose.enter(list, self.player.clone(), cx)),
            None if changes_player && self.purpose.needs_a_save() => Go::replace(self.ask_who(cx)),
            None if changes_player => Go::push(PlayerScreen::switch(cx)),
            None => Go::Stay,
        }
    }

    fn uncover(&mut self, cx: &mut Context) {
        let index = self.lists.index();
        *self = Self::new(self.purpose, cx);
        self.lists.select(index);
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let keys = t!(cx, if self.player.is_some() { "menu.games_keys" } else { "menu.keys" });
        let rows = self.lists.height().max(1).saturating_add(6);
        let inside = self.banner.page(&self.scenery(), rows, &keys, area, buf, cx);
        let heights = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(3)];
        let [heading, list, about] =
            Layout::vertical(heights).spacing(1).areas(inside.centered_horizontally(Constraint::Length(Self::WIDTH)));
        draw_lines(heading, buf, &[Line::styled(format!("  {}", self.title(cx)), cx.theme.accent())]);
        if let Some(name) = &self.player {
            let words = t!(cx, "menu.playing_as", name = fit(&name.to_string(), 20));
            draw_lines(heading, buf, &[Line::from(Span::styled(words + " ", cx.theme.dim())).right_aligned()]);
            self.name_area = Rect { x: heading.x + heading.width / 2, width: heading.width / 2, ..heading };
        }
        self.lists.draw(list, buf, cx);
        match self.lists.selected() {
            Some(list) if list.is_in_rounds() => draw_help(about, buf, cx, &t!(cx, "menu.endless_rules")),
            Some(list) => draw_help(about, buf, cx, list.about.get(cx.lang)),
            None => draw_lines(list, buf, &[t!(cx, "menu.no_games").into()]),
        }
    }
}
