//! A run through a list of levels, in either game, with no screen, no disk and no clock.
//!
//! A [`Playthrough`] has two operations: [`next_attempt`](Playthrough::next_attempt) opens a level, and
//! [`finish`](Playthrough::finish) takes what came of it. The screen, `sim --run` and the tests all go through them.

mod attempt;
mod collection;
mod daily;
mod history;
mod level_list;
mod paused;
mod playthrough;
mod records;
mod rewards;
mod rounds;
mod save_entry;
mod score;
mod simulation;
#[cfg(test)]
pub(crate) mod tests;

#[cfg(test)]
pub(crate) use attempt::AttemptResult;
pub(crate) use attempt::{AnyRecording, OpenLevel, PausedLevel, PlayedLevel};
pub(crate) use collection::{Collection, RunRequest};
#[cfg(test)]
pub(crate) use daily::DailyResult;
pub(crate) use daily::{MoveGrade, daily_level};
pub(crate) use history::{PastRun, RunHistory, RunTerms};
pub(crate) use level_list::LevelList;
pub(crate) use playthrough::{FinishedAttempt, Missing, NextStep, Playthrough};
pub(crate) use records::CampaignProgress;
pub(crate) use rounds::Upcoming;
#[cfg(test)]
pub(crate) use score::Best;
pub(crate) use score::{MarkedScore, ScoreMarks};
pub(crate) use simulation::{RunSimulation, RunStats};
