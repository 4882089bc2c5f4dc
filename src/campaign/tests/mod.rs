mod daily;
mod one_score;
mod playthroughs;
mod rewards;
mod runs;
mod save_entries;
mod scores;

use std::rc::Rc;

use super::attempt::{AttemptResult, OpenLevel, PlayedLevel};
use super::playthrough::{FinishedAttempt, Playthrough};
use super::score::ScoreMarks;
use crate::base::{Rng, Timestamp};
use crate::bot::Bot;
use crate::content::Content;
use crate::session::Session;

pub(crate) const WIN: AttemptResult =
    AttemptResult { is_won: true, score: 100, stars: 2, marks: ScoreMarks::NONE, carried: None };
pub(crate) const LOSS: AttemptResult =
    AttemptResult { is_won: false, score: 7, stars: 0, marks: ScoreMarks::NONE, carried: None };
pub(crate) const HELPED: ScoreMarks = ScoreMarks { is_helped: true, ..ScoreMarks::NONE };

pub(crate) fn play_out(session: &mut Session) {
    let mut rng = Rng::new(!0);
    while session.game().outcome().is_none() {
        let turn = Bot::Greedy.choose(session.game(), session.preview_rules().unwrap(), &mut rng).unwrap().unwrap();
        session.play(&turn).unwrap();
    }
}

pub(crate) fn next_session(playthrough: &mut Playthrough, content: &Rc<Content>) -> Session {
    let attempt = playthrough.next_attempt(content, Timestamp::default()).unwrap();
    assert_eq!(attempt.restore_failure, None);
    match attempt.level {
        OpenLevel::Match3 { session, .. } => *session,
        OpenLevel::Maze(_) => panic!("it is a maze"),
    }
}

/// Opens the next attempt, and finishes it as if it had come to that.
pub(crate) fn finish_as(
    result: AttemptResult,
    playthrough: &mut Playthrough,
    content: &Rc<Content>,
) -> FinishedAttempt {
    let played = match playthrough.next_attempt(content, Timestamp::default()).unwrap().level {
        OpenLevel::Match3 { session, .. } => PlayedLevel::match3(&session),
        OpenLevel::Maze(game) => PlayedLevel::maze(&game),
    };
    playthrough.finish(PlayedLevel { result, ..played }, content)
}
