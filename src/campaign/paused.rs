//! A level that is left half played, as a save holds it.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::match3::Snapshot;
use crate::session::SavedSession;

/// The whole save is copied after every turn, so this is shared, and becomes text only when it is written.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum PausedState {
    Match3(Arc<SavedSession>),
    /// A maze, or what was read from a file. It is kept as it is, so one that is damaged spoils only its own level.
    Json(Arc<Value>),
}

impl PausedState {
    /// For a level just played it takes longer with every turn, so it is not for each turn.
    pub(crate) fn to_json(&self) -> Arc<Value> {
        match self {
            Self::Match3(session) => Arc::new(serde_json::to_value(session).unwrap_or_default()),
            Self::Json(json) => Arc::clone(json),
        }
    }

    /// Where a match-3 level stands.
    pub(super) fn snapshot(&self) -> Option<Snapshot> {
        match self {
            Self::Match3(session) => Some(session.game.clone()),
            Self::Json(json) => Snapshot::deserialize(&json["game"]).ok(),
        }
    }
}

impl From<Value> for PausedState {
    fn from(json: Value) -> Self {
        Self::Json(Arc::new(json))
    }
}

impl<'de> Deserialize<'de> for PausedState {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Value::deserialize(deserializer).map(Self::from)
    }
}

impl PartialEq for PausedState {
    fn eq(&self, other: &Self) -> bool {
        self.to_json() == other.to_json()
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;
    use crate::base::Rng;
    use crate::bot::Bot;
    use crate::campaign::{CampaignProgress, PausedLevel};
    use crate::content::Content;
    use crate::match3::{Layout, Level};
    use crate::session::Session;

    /// How many turns of a save lie elsewhere in memory than those of the save before it.
    fn turns_copied(before: &PausedState, after: &PausedState) -> usize {
        let (PausedState::Match3(before), PausedState::Match3(after)) = (before, after) else {
            panic!("a level in play was turned into JSON");
        };
        let pairs = before.recording.turns().zip(after.recording.turns());
        pairs.filter(|&(before, after)| !std::ptr::eq(before, after)).count()
    }

    #[test]
    fn saving_a_turn_copies_no_more_late_in_a_game_than_early_and_loses_nothing() {
        let content = Rc::new(Content::built_in());
        let rules = content.rulebook.rules("garden").unwrap();
        let level = Level::sandbox(Layout::random(6, 6), Level::default_kinds(), &rules);
        let (mut session, _) = Session::start(&Arc::new(level), 1, &content).unwrap();
        let rng = &mut Rng::new(1);
        let mut progress = CampaignProgress::default();
        progress.paused.insert("a".into(), PausedLevel::match3(&session).state);
        let mut played = Vec::new();
        let mut copied = Vec::new();
        for _ in 0..400 {
            let before = progress.clone();
            let turn = Bot::Random.choose(session.game(), session.rules(), rng).unwrap().unwrap();
            session.play(&turn).unwrap();
            played.push(turn);
            progress.paused.insert("a".into(), PausedLevel::match3(&session).state);
            copied.push(turns_copied(&before.paused["a"], &progress.clone().paused["a"]));
        }
        assert_eq!(copied[..100].iter().max(), copied[300..].iter().max());

        let read: CampaignProgress = serde_json::from_str(&serde_json::to_string(&progress).unwrap()).unwrap();
        let resumed = Session::resume(&read.paused["a"].to_json(), &content).unwrap();
        assert!(resumed.recording().turns().eq(&played));
    }
}
