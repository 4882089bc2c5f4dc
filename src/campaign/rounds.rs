//! The levels of a run as they are played: under its kit and its stake, and past the last one.

use std::sync::Arc;

use super::collection::Collection;
use super::level_list::LevelList;
use super::records::Run;
use crate::base::Text;
use crate::content::{AnyLevel, Content};
use crate::match3::Level;

/// What a player should know before shopping.
#[derive(Clone, Debug)]
pub(crate) struct Upcoming {
    /// With nothing of the run's inventory in it yet.
    pub level: Arc<Level>,
    pub boss: Option<ComingBoss>,
}

/// The last level of a chapter that has a picture at its end.
#[derive(Clone, Debug)]
pub(crate) struct ComingBoss {
    /// 1 if it is the next.
    pub rounds_away: usize,
    pub name: Text,
    pub about: Text,
}

impl Run {
    /// Changes the level at that place in the list into the one that this run plays there.
    pub(super) fn adapt(&self, level: &mut Level, index: usize, list: &LevelList, content: &Content) {
        let mut factor = 1.0;
        if self.laps > 0
            && let Some(growth) = list.play_on
            && let AnyLevel::Match3(last) = list.entry(list.len() - 1).level
        {
            level.contract.score = last.contract.score.or(level.contract.score);
            factor = growth.powf(((self.laps - 1).saturating_mul(list.len()) + index + 1) as f64);
        }
        if let Some(terms) = &self.terms
            && let Some(collection) = Collection::of(list, content)
        {
            factor *= collection.adapt(level, terms);
        }
        if factor != 1.0 {
            level.contract.score = level.contract.score.map(|score| two_figures(score as f64 * factor));
        }
    }

    /// `None` at the last level.
    pub(super) fn upcoming(&self, list: &LevelList, content: &Content) -> Option<Upcoming> {
        let next = self.index + 1;
        let AnyLevel::Match3(mut level) = list.entry(next).level else { return None };
        self.adapt(Arc::make_mut(&mut level), next, list, content);
        (next < list.len()).then(|| Upcoming { level, boss: boss_from(next, list) })
    }
}

fn boss_from(index: usize, list: &LevelList) -> Option<ComingBoss> {
    let (number, chapter) = list.chapter_of(index)?;
    chapter.picture.as_ref()?;
    let last = list.chapters.get(number + 1).map_or(list.len(), |following| following.first) - 1;
    let AnyLevel::Match3(level) = list.entry(last).level else { return None };
    Some(ComingBoss { rounds_away: last + 1 - index, name: level.name.clone(), about: level.about.clone() })
}

/// A target is easier to keep in mind as 12,000 than as 11,875.
fn two_figures(score: f64) -> u64 {
    let exact = (score.round() as u64).max(1);
    let unit = 10_u64.pow(exact.ilog10().saturating_sub(1));
    (exact.saturating_add(unit / 2) / unit * unit).max(1)
}
