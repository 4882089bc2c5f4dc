//! One attempt at a level, in either game: how it starts, and what it comes to.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::paused::PausedState;
use super::score::{MarkedScore, ScoreMarks};
use crate::base::Problem;
use crate::content::{AnyLevel, Content};
use crate::match3::{EventLog, Inventory, Outcome, Snapshot};
use crate::maze::{MazeGame, MazeOutcome, MazeRecording};
use crate::script::ScriptArchive;
use crate::session::{Feats, Recording, Session};

/// A level that is ready to be played.
pub(crate) struct Attempt {
    pub level: OpenLevel,
    /// Why the level was dealt again, if it had been left half played and could not be restored.
    pub restore_failure: Option<Problem>,
}

pub(crate) enum OpenLevel {
    Match3 {
        session: Box<Session>,
        /// What the deal set off. A level that was restored has none.
        opening: Option<EventLog>,
    },
    Maze(Box<MazeGame>),
}

/// A level that is left half played.
pub(crate) struct PausedLevel {
    pub state: PausedState,
    /// What it has been played with so far, for its replay.
    pub scripts: ScriptArchive,
}

/// An attempt as it stands. One that is not won counts as lost.
#[derive(Clone, Debug)]
pub(crate) struct PlayedLevel {
    pub result: AttemptResult,
    /// What the next level of the run gets, if this one is won.
    pub inventory: Inventory,
    pub recording: AnyRecording,
    pub feats: Feats,
    /// Where a match-3 level ended, for the bonuses that are left.
    pub(super) end: Option<Snapshot>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct AttemptResult {
    pub is_won: bool,
    /// For the best scores.
    pub score: u64,
    /// One to three, for a level that is won in a game that has stars.
    pub stars: u8,
    pub marks: ScoreMarks,
    /// In a game with no lives, the score that the next attempt starts with. Losing with `None` ends the game.
    pub carried: Option<u64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum AnyRecording {
    Match3(Recording),
    Maze(MazeRecording),
}

impl AttemptResult {
    pub(crate) fn marked_score(self) -> MarkedScore {
        MarkedScore { score: self.score, marks: self.marks }
    }
}

impl OpenLevel {
    pub(crate) fn deal(
        level: &AnyLevel,
        seed: u64,
        carried: Option<u64>,
        content: &Rc<Content>,
    ) -> Result<Self, Problem> {
        match level {
            AnyLevel::Match3(level) => {
                let (session, opening) = Session::start(level, seed, content)?;
                Ok(Self::Match3 { session: Box::new(session), opening: Some(opening) })
            }
            AnyLevel::Maze(level) => {
                let score = carried.unwrap_or(level.score.start.into());
                Ok(Self::Maze(Box::new(MazeGame::new(level.as_ref().clone(), seed, score))))
            }
        }
    }

    /// `level` only says which of the two games `state` is of.
    pub(super) fn restore(level: &AnyLevel, state: &PausedState, content: &Rc<Content>) -> Result<Self, Problem> {
        let state = &*state.to_json();
        match level {
            AnyLevel::Match3(_) => {
                let session = Session::resume(state, content)?;
                Ok(Self::Match3 { session: Box::new(session), opening: None })
            }
            AnyLevel::Maze(_) => {
                let game = MazeGame::deserialize(state).map_err(|error| Problem::new(error.to_string()))?;
                Ok(Self::Maze(Box::new(game)))
            }
        }
    }
}

impl PausedLevel {
    pub(crate) fn match3(session: &Session) -> Self {
        Self { state: PausedState::Match3(session.saved().into()), scripts: session.recording().archive.clone() }
    }

    pub(crate) fn maze(game: &MazeGame) -> Self {
        Self { state: serde_json::to_value(game).unwrap_or_default().into(), scripts: ScriptArchive::default() }
    }
}

impl PlayedLevel {
    pub(crate) fn match3(session: &Session) -> Self {
        let game = session.game();
        let is_won = game.outcome() == Some(Outcome::Won);
        let result = AttemptResult {
            is_won,
            score: game.status().score,
            stars: if is_won && session.rules().ruleset.has_stars {
                game.level().stars_for(game.status().moves_made)
            } else {
                0
            },
            marks: ScoreMarks { is_helped: session.recording().is_helped(), ..ScoreMarks::NONE },
            carried: None,
        };
        let recording = AnyRecording::Match3(session.recording().clone());
        let feats = session.feats().clone();
        Self { result, inventory: game.inventory(session.rules()), recording, feats, end: Some(session.snapshot()) }
    }

    pub(crate) fn maze(game: &MazeGame) -> Self {
        let is_game_over = game.outcome() == Some(MazeOutcome::GameOver);
        let result = AttemptResult {
            is_won: game.outcome() == Some(MazeOutcome::Found),
            score: game.earned(),
            stars: game.stars(),
            marks: ScoreMarks { is_helped: game.has_cheated(), ..ScoreMarks::NONE },
            carried: if is_game_over { None } else { Some(game.score()) },
        };
        let recording = AnyRecording::Maze(game.recording().clone());
        Self { result, inventory: Inventory::default(), recording, feats: Feats::default(), end: None }
    }
}
