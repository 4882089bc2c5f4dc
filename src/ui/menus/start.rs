//! The ways into a game, and the player who takes them.

use std::cmp::Reverse;
use std::rc::Rc;

use super::player::{OnOpen, PlayerScreen};
use crate::progress::{CampaignProgress, LevelList, Name, Playthrough, Save, SaveFile, Timestamp};
use crate::ui::Context;
use crate::ui::campaign::{CampaignScreen, list_title};
use crate::ui::screen::{Go, Screen};

/// What is done with a list of levels, once the player's save is open.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// Go on with the game under way, or start one, from this seed if one is given.
    Play(Option<u64>),
    NewGame,
    Endless,
    Resume,
    Map,
}

impl Purpose {
    pub(super) fn needs_a_save(self) -> bool {
        matches!(self, Self::Resume | Self::Map)
    }

    /// What there is to choose from: saved games from the last one played, or else every campaign.
    pub(super) fn lists(self, save: Option<&Save>, cx: &Context) -> Vec<LevelList> {
        let mut lists = match self {
            Self::Resume => LevelList::all(&cx.content, Timestamp::now()),
            Self::Endless => {
                let has_run =
                    |list: &LevelList| save.and_then(|save| save.campaigns.get(&list.id)?.run.as_ref()).is_some();
                let all = LevelList::all(&cx.content, Timestamp::now()).into_iter();
                all.filter(|list| list.is_endless() && (!list.is_in_rounds() || has_run(list))).collect()
            }
            _ => cx.campaigns(),
        };
        if self.needs_a_save() {
            let progress = |list: &LevelList| save?.campaigns.get(&list.id);
            lists.retain(|list| progress(list).is_some_and(|progress| list.has_map() || is_under_way(list, progress)));
            lists.sort_by_key(|list| Reverse(progress(list).map(|progress| progress.played)));
        }
        lists
    }

    pub(super) fn open(self, list: LevelList, save_file: SaveFile, cx: &mut Context) -> Go {
        let playthrough = Playthrough::resume(list, save_file, if let Self::Play(seed) = self { seed } else { None });
        Go::replace(match self {
            Self::NewGame => CampaignScreen::new_game(playthrough, cx),
            Self::Map => CampaignScreen::map(playthrough),
            Self::Resume if playthrough.is_completed() => CampaignScreen::map(playthrough),
            _ => CampaignScreen::play(playthrough, cx),
        })
    }

    /// Asks for a name only if there is none, or if that player's save cannot be opened.
    pub(super) fn enter(self, list: LevelList, player: Option<Name>, cx: &Context) -> PlayerScreen {
        let title = list_title(&list, cx);
        let on_open: OnOpen = Rc::new(move |save_file, cx| Ok(self.open(list.clone(), save_file, cx)));
        PlayerScreen::anyone(title, player, on_open, cx)
    }
}

/// Goes on with a player's game, or starts one. With no name given, it is the usual player's.
pub(crate) fn enter(list: LevelList, player: Option<Name>, seed: Option<u64>, cx: &Context) -> impl Screen + use<> {
    Purpose::Play(seed).enter(list, player.or_else(|| Some(usual_player(cx)?.name)), cx)
}

/// The save of whoever has been chosen in this run, or else of whoever played last. A new player's is empty.
pub(super) fn usual_player(cx: &Context) -> Option<Save> {
    let mut saves = cx.unsaved.all_saves(&cx.home.saves).into_iter();
    let Some(name) = &cx.player else { return saves.next() };
    Some(saves.find(|save| save.name == *name).unwrap_or_else(|| Save::new(name.clone())))
}

/// What Enter plays from the main menu: the game last left, or else the first campaign that has a level to win.
pub(super) fn next_game(save: Option<&Save>, cx: &Context) -> Option<LevelList> {
    let progress = |list: &LevelList| save?.campaigns.get(&list.id);
    let (saved, mut all) = (Purpose::Resume.lists(save, cx), Purpose::NewGame.lists(save, cx));
    all.sort_by_key(|list| progress(list).is_some_and(|progress| Some(progress.won.len()) >= list.len()));
    saved
        .into_iter()
        .filter(|list| progress(list).is_some_and(|progress| is_under_way(list, progress)))
        .chain(all)
        .next()
}

pub(super) fn is_under_way(list: &LevelList, progress: &CampaignProgress) -> bool {
    progress.run.is_some() || !list.has_map() && progress.paused.contains_key(&list.entry(0).id)
}
