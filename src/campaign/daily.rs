//! The daily level: how it is made, and the result that a player can show a friend.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::attempt::AttemptResult;
use crate::base::{Day, Problem, Rng, Text};
use crate::bot::with_fair_limits;
use crate::content::{Campaign, Content};
use crate::match3::{Level, Status};
use crate::script::Deadline;
use crate::session::{Recording, Replayer};

const MOST_DRAWS: usize = 100;

/// The first level drawn for that day that the bots find fair. It depends on the date and the built-in content, and on
/// nothing else.
pub(crate) fn daily_level(content: &Rc<Content>, day: Day) -> Result<Level, Problem> {
    let _no_deadline = Deadline::lifted();
    let content = content.without_mods();
    let templates = content.daily().ok_or_else(|| Problem::new("no campaign has `mode = \"daily\"`"))?;
    let mut rng = Rng::new(day.0);
    for _ in 0..MOST_DRAWS {
        let level = Level { is_without_mods: true, ..draw_level(templates, day, &content, &mut rng)? };
        let rules = content.rulebook.rules_for(&level)?;
        let preview_rules = content.preview_rulebook().rules_for(&level)?;
        if let Some(level) = with_fair_limits(level, [&rules, &preview_rules])? {
            return Ok(level);
        }
    }
    let cause = format!("none of {MOST_DRAWS} levels drawn from this template is fair");
    Err(templates.level_of_day(day).source.whole().error(cause))
}

/// A mod's level of the day is played as it is drawn. What the bots call fair only suits the built-in templates.
pub(super) fn daily_level_of_mod(campaign: &str, content: &Content, day: Day) -> Result<Level, Problem> {
    draw_level(content.campaign(campaign)?, day, content, &mut Rng::new(day.0))
}

fn draw_level(templates: &Campaign, day: Day, content: &Content, rng: &mut Rng) -> Result<Level, Problem> {
    let mut level = templates.draw(templates.level_of_day(day), &content.rulebook, rng)?;
    let mut kinds = level.kinds.clone();
    rng.shuffle(&mut kinds);
    for ((asked, _), kind) in level.contract.kinds.iter_mut().zip(kinds) {
        *asked = kind;
    }
    level.seed = Some(rng.seed() >> 32);
    Ok(level)
}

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

/// A day on which the daily level was played to an end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct DailyRecord {
    date: String,
    attempts: u32,
    /// The win that scored most or, until there is one, the last loss.
    pub best: DailyResult,
}

impl DailyRecord {
    pub(super) fn new(day: Day, first: DailyResult) -> Self {
        Self { date: day.to_string(), attempts: 1, best: first }
    }

    pub(super) fn day(&self) -> Option<Day> {
        Day::parse(&self.date)
    }

    /// After one more attempt.
    pub(super) fn with(mut self, result: DailyResult) -> Self {
        self.attempts = self.attempts.saturating_add(1);
        let is_better_win = result.stars > 0 && result.score > self.best.score;
        if self.best.stars == 0 || is_better_win {
            self.best = DailyResult { attempt: self.attempts, ..result };
        }
        self
    }
}

impl DailyResult {
    pub(super) fn of(result: AttemptResult, recording: &Recording, content: &Rc<Content>) -> Self {
        Self {
            level: recording.level.name.clone(),
            attempt: 1,
            stars: result.stars,
            score: result.score,
            move_limit: recording.level.moves.unwrap_or(0),
            is_helped: result.marks.is_helped,
            // The result still counts if it cannot be played again.
            moves: grade_moves(recording, content).unwrap_or_default(),
        }
    }
}

fn grade_moves(recording: &Recording, content: &Rc<Content>) -> Result<Vec<MoveGrade>, Problem> {
    let move_limit = f64::from(recording.level.moves.unwrap_or(0));
    let (mut replayer, _) = Replayer::new(recording.clone(), content)?;
    let mut done_before = share_done(replayer.session().game().status());
    let mut grades = Vec::new();
    while replayer.step()?.is_some() {
        let status = replayer.session().game().status();
        // What a bonus does counts with the move that follows it.
        if status.moves_made as usize > grades.len() {
            let done = share_done(status);
            grades.push(match (done - done_before) * move_limit {
                3.0.. => MoveGrade::Great,
                1.0.. => MoveGrade::Ahead,
                ..=0.0 => MoveGrade::Nothing,
                _ => MoveGrade::Behind,
            });
            done_before = done;
        }
    }
    Ok(grades)
}

/// From 0 to 1, with each line of the contract weighing the same.
fn share_done(Status { goals, .. }: &Status) -> f64 {
    let shares = goals.iter().map(|goal| goal.done.min(goal.asked) as f64 / goal.asked.max(1) as f64);
    shares.sum::<f64>() / goals.len().max(1) as f64
}
