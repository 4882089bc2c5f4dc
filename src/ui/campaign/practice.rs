//! In practice, a script or a level takes effect as soon as it is saved.

use std::path::PathBuf;
use std::time::Duration;

use super::{CampaignPhase, CampaignScreen, start};
use crate::base::Problem;
use crate::content::{AnyLevel, Content};
use crate::modding::Reloader;
use crate::progress::{LevelList, Playthrough};
use crate::ui::Context;
use crate::ui::mods::shorten_path;

/// Where the levels come from.
pub(crate) enum Practised {
    File(PathBuf),
    Campaign(String),
}

impl Practised {
    pub(crate) fn list(&self, content: &Content) -> Result<LevelList, Problem> {
        Ok(match self {
            Self::File(path) => LevelList::single(&content.read_level(path)?),
            Self::Campaign(id) => LevelList::of(content.campaign(id)?, content),
        })
    }
}

pub(super) struct Practice {
    of: Practised,
    reloader: Reloader,
}

impl Practice {
    pub(super) fn next_look_in(&self) -> Duration {
        self.reloader.next_look_in()
    }
}

impl CampaignScreen {
    pub(crate) fn practise(of: Practised, playthrough: Playthrough, cx: &mut Context) -> Self {
        let file = if let Practised::File(path) = &of { Some(path.as_path()) } else { None };
        let reloader = Reloader::new(&cx.content, file);
        Self { practice: Some(Practice { of, reloader }), ..Self::play(playthrough, cx) }
    }

    pub(super) fn follow_saves(&mut self, elapsed: Duration, cx: &mut Context) {
        let Some(Practice { of, reloader }) = &mut self.practice else { return };
        let Some(reloaded) = cx.reload_if_saved(reloader, elapsed) else { return };
        let taken = reloaded.and_then(|()| of.list(&cx.content)).and_then(|list| self.apply_reload(list, cx));
        cx.notice = Some(match taken.err().or_else(|| cx.content.errors().next().cloned()) {
            Some(problem) => t!(cx, "campaign.not_reloaded", problem = shorten_path(&problem.to_string(), &cx.content)),
            None => t!(cx, "campaign.reloaded"),
        });
    }

    /// A level that has changed starts again. Otherwise it goes on, under the new scripts.
    fn apply_reload(&mut self, list: LevelList, cx: &mut Context) -> Result<(), Problem> {
        let index = self.playthrough.run().index.min(list.len().unwrap_or(1) - 1);
        let is_same = match (self.playthrough.entry().level, list.entry(index).level) {
            (AnyLevel::Match3(old), AnyLevel::Match3(new)) => old == new,
            (AnyLevel::Maze(old), AnyLevel::Maze(new)) => old == new,
            _ => false,
        };
        if let (true, CampaignPhase::Playing(screen)) = (is_same, &mut self.phase) {
            self.playthrough.list = list;
            return screen.reload(cx);
        }
        self.playthrough = Playthrough::practice(list, index, Some(self.playthrough.seed()));
        self.phase = start(&mut self.playthrough, cx);
        Ok(())
    }
}
