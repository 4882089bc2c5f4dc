//! A list of games, each with how far the player has come in it.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::front_page::FrontPageScreen;
use super::start::{Purpose, place_in, playable, progress_in, usual_player};
use crate::campaign::{LevelList, RunRequest};
use crate::content::Daylight;
use crate::progress::{Name, Save};
use crate::ui::campaign::{list_title, time_to_next_level};
use crate::ui::input::Input;
use crate::ui::scenery::Banner;
use crate::ui::screen::{Go, Screen};
use crate::ui::widgets::{Entry, Menu, draw_help, draw_lines};
use crate::ui::{Context, ViewContext};

/// What the command line asks of a game.
#[derive(Clone)]
pub(crate) struct Entrance {
    pub player: Option<Name>,
    pub request: RunRequest,
}

impl Entrance {
    /// Goes straight into the game, unless that would take the last player for this one in a game that always asks.
    pub(crate) fn to(self, list: LevelList, cx: &Context) -> Box<dyn Screen> {
        if list.front_page.always_asks_a_name() && self.player.is_none() && self.request.is_empty() {
            return Box::new(FrontPageScreen::new(list, cx));
        }
        let player = self.player.or_else(|| Some(usual_player(cx)?.name));
        Box::new(Purpose::Play(self.request).enter(list, player, cx))
    }
}

pub(crate) struct GamesScreen {
    /// The ids of the games that are not listed.
    left_out: Vec<String>,
    /// Without it, a game opens on its front page.
    entrance: Option<Entrance>,
    lists: Menu<LevelList>,
}

impl GamesScreen {
    const WIDTH: u16 = 58;

    /// Asks for a game, and goes into it.
    pub(crate) fn play(entrance: Entrance, cx: &mut Context) -> Self {
        cx.player.clone_from(&entrance.player);
        Self { entrance: Some(entrance), ..Self::all_but(&[], cx) }
    }

    pub(super) fn all_but(left_out: &[LevelList], cx: &Context) -> Self {
        let left_out: Vec<_> = left_out.iter().map(|list| list.id.clone()).collect();
        let lists = Menu::numbered(entries(&left_out, cx));
        Self { left_out, entrance: None, lists }
    }
}

fn entries(left_out: &[String], cx: &Context) -> Vec<Entry<LevelList>> {
    let save = usual_player(cx);
    let mut entries = Vec::new();
    for list in playable(save.as_ref(), cx) {
        if !left_out.contains(&list.id) {
            let title = list_title(&list, &cx.view);
            let note = progress_note(&list, save.as_ref(), cx);
            entries.push(Entry::new(list, title).note(note));
        }
    }
    entries
}

/// How far the player has come.
pub(super) fn progress_note(list: &LevelList, save: Option<&Save>, cx: &Context) -> String {
    let progress = progress_in(list, save).unwrap_or_default();
    let place = match (list.level_reached(&progress), progress.best_runs().first()) {
        (Some(_), _) if list.is_endless() && list.len() == 1 => t!(cx, "menu.under_way"),
        (Some(level), _) => place_in(list, level, cx),
        (None, Some(best)) if list.is_ranked_by_run() => t!(cx, "menu.best_run", score = best),
        _ if list.is_campaign() => t!(cx, "menu.levels", n = list.len()),
        _ if list.day().is_some_and(|day| progress.has_won_on(day)) => time_to_next_level(cx),
        _ => String::new(),
    };
    let stars = progress.stars();
    if stars > 0 && list.is_campaign() && list.has_stars { format!("✭ {stars}  {place}") } else { place }
}

impl Screen for GamesScreen {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if input.cancels(&cx.view.keys) {
            return Go::Back;
        }
        let Some(list) = self.lists.input(input, cx) else { return Go::Stay };
        match self.entrance.clone() {
            Some(entrance) => Go::Replace(entrance.to(list, cx)),
            None => Go::push(FrontPageScreen::new(list, cx)),
        }
    }

    fn uncover(&mut self, cx: &mut Context) {
        self.lists.refill(entries(&self.left_out, cx));
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let banner = self.lists.selected().map_or_else(|| Banner::at(Daylight::Noon), Banner::of);
        let rows = self.lists.height().max(1).saturating_add(5);
        let inside = banner.page(rows, &t!(cx, "menu.keys"), area, buf, cx);
        let heights = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(2)];
        let [heading, list, about] =
            Layout::vertical(heights).spacing(1).areas(inside.centered_horizontally(Constraint::Length(Self::WIDTH)));
        draw_lines(heading, buf, &[Line::styled(t!(cx, "menu.choose_campaign"), cx.theme.accent()).centered()]);
        self.lists.draw(list, buf, cx);
        match self.lists.selected() {
            Some(list) => draw_help(about, buf, cx, list.about.get(cx.lang)),
            None => draw_help(list, buf, cx, &t!(cx, "menu.no_games")),
        }
    }
}
