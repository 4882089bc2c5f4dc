//! In practice, a script or a level takes effect as soon as it is saved.

use std::path::PathBuf;
use std::time::Duration;

use super::{CampaignScreen, Phase, start};
use crate::base::Problem;
use crate::content::{AnyLevel, Content};
use crate::progress::{Course, Tour};
use crate::ui::Context;
use crate::ui::mods::shorten;
use crate::workbench::Reloader;

/// Where the levels come from.
pub(crate) enum Practised {
    File(PathBuf),
    Campaign(String),
}

impl Practised {
    pub(crate) fn course(&self, content: &Content) -> Result<Course, Problem> {
        Ok(match self {
            Self::File(path) => Course::single(&content.read_level(path)?),
            Self::Campaign(id) => Course::of(content.campaign(id)?, content),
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
    pub(crate) fn practise(of: Practised, tour: Tour, cx: &mut Context) -> Self {
        let file = if let Practised::File(path) = &of { Some(path.as_path()) } else { None };
        let reloader = Reloader::new(&cx.content, file);
        Self { practice: Some(Practice { of, reloader }), ..Self::play(tour, cx) }
    }

    pub(super) fn follow_saves(&mut self, elapsed: Duration, cx: &mut Context) {
        let Some(Practice { of, reloader }) = &mut self.practice else { return };
        let Some(reloaded) = cx.reload_if_saved(reloader, elapsed) else { return };
        let taken = reloaded.and_then(|()| of.course(&cx.content)).and_then(|course| self.take_up(course, cx));
        cx.notice = Some(match taken.err().or_else(|| cx.content.errors().next().cloned()) {
            Some(problem) => t!(cx, "campaign.not_reloaded", problem = shorten(&problem.to_string(), cx)),
            None => t!(cx, "campaign.reloaded"),
        });
    }

    /// A level that has changed starts again. Otherwise it goes on, under the new scripts.
    fn take_up(&mut self, course: Course, cx: &mut Context) -> Result<(), Problem> {
        let index = self.tour.run().index.min(course.len().unwrap_or(1) - 1);
        let is_same = match (self.tour.step().level, course.step(index).level) {
            (AnyLevel::Match3(old), AnyLevel::Match3(new)) => old == new,
            (AnyLevel::Maze(old), AnyLevel::Maze(new)) => old == new,
            _ => false,
        };
        if let (true, Phase::Playing(stage)) = (is_same, &mut self.phase) {
            self.tour.course = course;
            return stage.reload(cx);
        }
        self.tour = Tour::practice(course, index, Some(self.tour.seed()));
        self.phase = start(&mut self.tour, cx);
        Ok(())
    }
}
