//! Choosing a game and a player, on the way to a campaign.

use std::cmp::Reverse;
use std::rc::Rc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use super::player::{OnOpen, PlayerScreen};
use crate::progress::{CampaignProgress, LevelList, Name, Playthrough, SaveFile, Timestamp};
use crate::ui::Context;
use crate::ui::campaign::{CampaignScreen, list_title};
use crate::ui::input::Input;
use crate::ui::screen::{Go, Screen};
use crate::ui::widgets::{Entry, Menu, centred, draw_help, draw_lines, page};

/// What is done with the list that is chosen.
type Pick = Box<dyn FnMut(LevelList, &mut Context) -> Go>;

/// A list of courses.
pub(crate) struct GamesScreen {
    title: String,
    lists: Menu<LevelList>,
    pick: Pick,
}

impl GamesScreen {
    fn campaigns(title: String, pick: Pick, cx: &Context) -> Self {
        let entry = |list: LevelList| {
            let (name, size) = (list_title(&list, cx), t!(cx, "menu.levels", n = list.len().unwrap_or(0)));
            Entry::new(list, name).note(size)
        };
        Self { title, lists: Menu::numbered(cx.campaigns().into_iter().map(entry)), pick }
    }

    /// Asks for a campaign, and then goes on as [`enter`] does.
    pub(crate) fn play(player: Option<Name>, seed: Option<u64>, cx: &Context) -> Self {
        let pick = move |list, cx: &mut Context| Go::replace(enter(list, player.clone(), seed, cx));
        Self::campaigns(t!(cx, "menu.choose_campaign"), Box::new(pick), cx)
    }
}

impl Screen for GamesScreen {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        match self.lists.input(input, cx) {
            _ if input.cancels(&cx.keys) => Go::Back,
            Some(list) => (self.pick)(list, cx),
            None => Go::Stay,
        }
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let card = centred(area, 64, self.lists.height().saturating_add(10));
        let inside = page(card, buf, cx, &self.title, &t!(cx, "menu.keys"));
        let heights = [Constraint::Max(self.lists.height().max(1)), Constraint::Min(4)];
        let [list, about] = Layout::vertical(heights).spacing(1).areas(inside);
        self.lists.draw(list, buf, cx);
        match self.lists.selected() {
            Some(list) if list.is_endless() => draw_help(about, buf, cx, &t!(cx, "menu.endless_rules")),
            Some(list) => draw_help(about, buf, cx, list.about.get(cx.lang)),
            None => draw_lines(list, buf, &[t!(cx, "menu.no_games").into()]),
        }
    }
}

/// Asks for a name unless one is given, and goes on with that player's game, or starts one.
pub(crate) fn enter(list: LevelList, player: Option<Name>, seed: Option<u64>, cx: &Context) -> impl Screen + use<> {
    let title = list_title(&list, cx);
    let on_open: OnOpen = Rc::new(move |save_file, cx| {
        Ok(Go::replace(CampaignScreen::play(Playthrough::resume(list.clone(), save_file, seed), cx)))
    });
    PlayerScreen::anyone(title, player, on_open, cx)
}

pub(super) fn new_game(cx: &Context) -> Go {
    let pick = |list: LevelList, cx: &mut Context| {
        let title = list_title(&list, cx);
        let on_open: OnOpen = Rc::new(move |save_file, cx| {
            Ok(Go::replace(CampaignScreen::new_game(Playthrough::resume(list.clone(), save_file, None), cx)))
        });
        Go::replace(PlayerScreen::anyone(title, None, on_open, cx))
    };
    Go::push(GamesScreen::campaigns(t!(cx, "menu.choose_campaign"), Box::new(pick), cx))
}

pub(super) fn endless(cx: &Context) -> Go {
    let lists = cx.campaigns().into_iter().filter_map(|list| list.endless());
    let lists = Menu::numbered(lists.map(|list| Entry::new(list.clone(), list.name.get(cx.lang))));
    let pick = |list, cx: &mut Context| Go::replace(enter(list, None, None, cx));
    Go::push(GamesScreen { title: t!(cx, "menu.endless"), lists, pick: Box::new(pick) })
}

pub(super) fn daily(cx: &mut Context) -> Go {
    let Some(list) = LevelList::daily(&cx.campaigns(), Timestamp::now()) else {
        cx.notice = Some(t!(cx, "menu.no_games"));
        return Go::Stay;
    };
    Go::push(enter(list, None, None, cx))
}

pub(super) fn resume(cx: &Context) -> Go {
    let is_resumable = |list: &LevelList, progress: &CampaignProgress| {
        list.has_map() || progress.run.is_some() || progress.paused.contains_key(&list.entry(0).id)
    };
    let open = |playthrough: Playthrough, cx: &mut Context| match playthrough.is_completed() {
        true => CampaignScreen::map(playthrough),
        false => CampaignScreen::play(playthrough, cx),
    };
    saved_game(t!(cx, "menu.resume"), is_resumable, open, cx)
}

pub(super) fn map(cx: &Context) -> Go {
    saved_game(t!(cx, "menu.map"), |list, _| list.has_map(), |playthrough, _| CampaignScreen::map(playthrough), cx)
}

/// Asks for a known player, and for which of that player's games if several suit.
fn saved_game(
    title: String,
    suits: fn(&LevelList, &CampaignProgress) -> bool,
    open: fn(Playthrough, &mut Context) -> CampaignScreen,
    cx: &Context,
) -> Go {
    let on_open: OnOpen = Rc::new(move |save_file: SaveFile, cx| {
        let progress = |list: LevelList| Some((save_file.save.campaigns.get(&list.id)?.clone(), list));
        let mut games: Vec<_> =
            LevelList::all(&cx.campaigns(), Timestamp::now()).into_iter().filter_map(progress).collect();
        games.retain(|(progress, list)| suits(list, progress));
        games.sort_by_key(|(progress, _)| Reverse(progress.played));
        let (name, mut save_file) = (save_file.save.name.to_string(), Some(save_file));
        let mut pick = move |list, cx: &mut Context| {
            save_file
                .take()
                .map_or(Go::Back, |save_file| Go::replace(open(Playthrough::resume(list, save_file, None), cx)))
        };
        match &games[..] {
            [] => Err(t!(cx, "menu.nothing_saved", name = name)),
            [(_, only)] => Ok(pick(only.clone(), cx)),
            _ => {
                let lists = Menu::numbered(games.into_iter().map(|(progress, list)| saved_entry(list, progress, cx)));
                Ok(Go::replace(GamesScreen { title: name, lists, pick: Box::new(pick) }))
            }
        }
    });
    Go::push(PlayerScreen::returning(title, on_open, cx))
}

fn saved_entry(list: LevelList, progress: CampaignProgress, cx: &Context) -> Entry<LevelList> {
    let note = match progress.run.clone().map(|run| list.resumed(run).index + 1) {
        Some(number) => t!(cx, "menu.at_level", n = number),
        None => t!(cx, "menu.stars", n = progress.stars()),
    };
    let title = list_title(&list, cx);
    Entry::new(list, title).note(note)
}
