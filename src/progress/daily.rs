//! What a save keeps of the daily level, beside its best scores: the streak, and a result to show a friend.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{CampaignProgress, Timestamp};
use crate::base::{Problem, Text};
use crate::content::Content;
use crate::match3::{Outcome, Status};
use crate::session::{Recording, Replayer};

/// One attempt at a daily level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct DailyResult {
    pub level: Text,
    /// 1 for the day's first.
    pub attempt: u32,
    /// 0 for a loss.
    pub stars: u8,
    pub score: u64,
    pub move_limit: u32,
    /// It took more than the free hints.
    pub is_helped: bool,
    pub moves: Vec<MoveGrade>,
}

/// What a move did for the contract, against the even pace that would fill it on the last move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum MoveGrade {
    Nothing,
    Behind,
    Ahead,
    /// Three moves' worth, or more.
    Great,
}

/// The last day on which the daily level was played to an end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct DailyRecord {
    date: String,
    attempts: u32,
    /// The win that scored most or, until there is one, the last loss.
    best: DailyResult,
}

impl DailyResult {
    /// Plays the attempt again, to grade its moves.
    pub(crate) fn of(recording: &Recording, content: &Rc<Content>) -> Result<Self, Problem> {
        let level = &recording.level;
        let (mut replayer, _) = Replayer::new(recording.clone(), content)?;
        let move_limit = level.moves.unwrap_or(0);
        let mut moves = Vec::new();
        let mut done = share_done(replayer.session().game().status());
        while replayer.step()?.is_some() {
            let status = replayer.session().game().status();
            // What a bonus does counts with the move that follows it.
            if status.moves_made as usize > moves.len() {
                let before = std::mem::replace(&mut done, share_done(status));
                moves.push(match (done - before) * f64::from(move_limit) {
                    3.0.. => MoveGrade::Great,
                    1.0.. => MoveGrade::Ahead,
                    ..=0.0 => MoveGrade::Nothing,
                    _ => MoveGrade::Behind,
                });
            }
        }
        let game = replayer.session().game();
        let stars = if game.outcome() == Some(Outcome::Won) { level.stars_for(game.status().moves_made) } else { 0 };
        let score = game.status().score;
        let is_helped = recording.is_helped();
        Ok(Self { level: level.name.clone(), attempt: 1, stars, score, move_limit, is_helped, moves })
    }
}

/// From 0 to 1, with each line of the contract weighing the same.
fn share_done(Status { goals, .. }: &Status) -> f64 {
    let shares = goals.iter().map(|goal| goal.done.min(goal.asked) as f64 / goal.asked.max(1) as f64);
    shares.sum::<f64>() / goals.len().max(1) as f64
}

impl CampaignProgress {
    pub(crate) fn note_daily(&mut self, day: Timestamp, result: DailyResult) {
        let earlier = self.daily.take().filter(|record| record.date == day.date());
        let attempts = earlier.as_ref().map_or(0, |record| record.attempts).saturating_add(1);
        let is_better = |best: &DailyResult| best.stars > 0 && (result.stars == 0 || best.score >= result.score);
        let best = earlier.map(|record| record.best).filter(is_better);
        let best = best.unwrap_or(DailyResult { attempt: attempts, ..result });
        self.daily = Some(DailyRecord { date: day.date(), attempts, best });
    }

    pub(crate) fn daily_result(&self, day: Timestamp) -> Option<&DailyResult> {
        self.daily.as_ref().filter(|record| record.date == day.date()).map(|record| &record.best)
    }

    /// How many days in a row the daily level was won. A day that is not over does not break it.
    pub(crate) fn streak(&self, today: Timestamp) -> usize {
        let is_won = |day: &u64| self.won.contains_key(&Timestamp::of_day(*day).date());
        (0..today.day()).rev().take_while(is_won).count() + usize::from(is_won(&today.day()))
    }
}
