//! The ways into a game, and the player who takes them.

use std::rc::Rc;

use super::player::{OnOpen, PlayerScreen};
use crate::campaign::{CampaignProgress, LevelList, RunRequest};
use crate::progress::{Name, Save, SaveFile, today};
use crate::ui::Context;
use crate::ui::campaign::{CampaignScreen, list_title};
use crate::ui::screen::Go;
use crate::ui::widgets::fit;

/// What is done with a list of levels, once the player's save is open.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Purpose {
    /// Go on with the game under way, or start one, as far as may be with what is asked.
    Play(RunRequest),
    NewGame,
    Resume,
    Map,
}

impl Purpose {
    /// Asks for a name only if none is given, or if that player's save cannot be opened.
    pub(super) fn enter(self, list: LevelList, player: Option<Name>, cx: &Context) -> PlayerScreen {
        let title = list_title(&list, &cx.view);
        let opened = list.clone();
        let is_resuming = self == Self::Resume;
        let on_open: OnOpen = Rc::new(move |save_file, cx| self.clone().open(opened.clone(), save_file, cx));
        if is_resuming {
            PlayerScreen::returning(title, |save| place_to_resume(&list, save, cx), on_open, cx)
        } else {
            PlayerScreen::anyone(title, player, on_open, cx)
        }
    }

    fn open(self, list: LevelList, save_file: SaveFile, cx: &mut Context) -> Result<Go, String> {
        if self == Self::Resume && place_to_resume(&list, &save_file.save, cx).is_none() {
            return Err(why_not_resumed(&list, &save_file.save, cx));
        }
        Ok(Go::replace(match self {
            Self::NewGame => CampaignScreen::new_game(list, save_file, cx),
            Self::Map => CampaignScreen::map(list, save_file, cx),
            Self::Play(request) => CampaignScreen::play(list, save_file, request, cx),
            Self::Resume => CampaignScreen::play(list, save_file, RunRequest::default(), cx),
        }))
    }
}

/// Where a player's game stands, in words, if one is under way.
fn place_to_resume(list: &LevelList, save: &Save, cx: &Context) -> Option<String> {
    let progress = save.progress_in(list).filter(|progress| list.is_under_way(progress))?;
    Some(match list.level_reached(&progress) {
        Some(level) if list.is_campaign() => place_in(list, level, cx),
        _ => t!(cx, "menu.under_way"),
    })
}

/// "level 3 of 12". A run can go on past the last.
pub(super) fn place_in(list: &LevelList, level: usize, cx: &Context) -> String {
    t!(cx, if level > list.len() { "menu.past_the_end" } else { "menu.at_level" }, n = level, count = list.len())
}

fn why_not_resumed(list: &LevelList, save: &Save, cx: &Context) -> String {
    match save.progress_in(list).and_then(|progress| list.level_reached(&progress)) {
        Some(level) => t!(cx, "menu.game_was_lost", name = save.name, n = level),
        None => t!(cx, "menu.nothing_to_resume", name = save.name, game = list_title(list, &cx.view)),
    }
}

/// The save of whoever has been chosen in this run, or else of whoever played last. A new player's is empty.
pub(super) fn usual_player(cx: &Context) -> Option<Save> {
    let mut saves = cx.unsaved.all_saves(&cx.home.saves).into_iter();
    let Some(name) = &cx.player else { return saves.next() };
    Some(saves.find(|save| save.name == *name).unwrap_or_else(|| Save::new(name.clone())))
}

/// Every game that this player can start or go on with.
pub(super) fn playable(save: Option<&Save>, cx: &Context) -> Vec<LevelList> {
    let mut lists = LevelList::all(&cx.content, today());
    if let Some(save) = save {
        lists.extend(LevelList::in_save(save.campaigns.iter().filter(|(_, progress)| progress.run.is_some())));
    }
    lists
}

pub(super) fn progress_in(list: &LevelList, save: Option<&Save>) -> Option<CampaignProgress> {
    save?.progress_in(list)
}

/// What Enter plays from the title screen: the game last left, or else the first campaign that has a level to win.
pub(super) fn next_game(save: Option<&Save>, cx: &Context) -> Option<LevelList> {
    let mut unfinished = Vec::new();
    for list in playable(save, cx) {
        let Some(progress) = progress_in(&list, save) else { continue };
        // A game that was lost and keeps its levels is still the one that the player is at.
        if progress.run.is_some() || list.is_under_way(&progress) {
            unfinished.push((progress.played, list));
        }
    }
    if let Some((_, list)) = unfinished.into_iter().max_by_key(|(played, _)| *played) {
        return Some(list);
    }
    let is_won = |list: &LevelList| progress_in(list, save).is_some_and(|progress| progress.won.len() >= list.len());
    cx.campaigns().into_iter().min_by_key(is_won)
}

/// "Play Garden", or "Continue: Garden, level 3".
pub(super) fn play_label(list: &LevelList, save: Option<&Save>, cx: &Context) -> String {
    let game = fit(&list_title(list, &cx.view), 30);
    let Some(progress) = progress_in(list, save).filter(|progress| list.is_under_way(progress)) else {
        return t!(cx, "menu.play", game = game);
    };
    match list.level_reached(&progress) {
        Some(level) if list.is_campaign() => t!(cx, "menu.continue_at", game = game, n = level),
        _ => t!(cx, "menu.continue", game = game),
    }
}
