//! `sim --run` has a bot play straight through. A person's turns take another road, with undo, saves and pauses.

use std::rc::Rc;

use super::next_session;
use crate::base::Rng;
use crate::bot::{Bot, Shopper, thread_pool};
use crate::campaign::*;
use crate::content::Content;

const SEED: u64 = 4;

/// The total score of each level's attempts, and whether the run was won.
fn as_a_person(list: &LevelList, content: &Rc<Content>) -> (Vec<u64>, bool) {
    let mut playthrough = Playthrough::resume(list.clone(), CampaignProgress::default(), Some(Rng::new(SEED).seed()));
    let mut scores = vec![0; list.len()];
    loop {
        let index = playthrough.run().index;
        let mut rng = Rng::new(!playthrough.run().seed);
        let mut session = next_session(&mut playthrough, content);
        while session.game().outcome().is_none() {
            let turn = Bot::Casual.choose(session.game(), session.preview_rules().unwrap(), &mut rng).unwrap().unwrap();
            session.play(&turn).ok();
            if session.recording().turns().len() == 2 {
                playthrough.pause(PausedLevel::match3(&session));
                session = next_session(&mut playthrough, content);
            }
        }
        let rules = session.preview_rules().unwrap().clone();
        let mut shopper = Shopper::new(Bot::Casual, content.preview_rulebook(), &rules, session.recording().seed);
        while session.game().offer().is_some() {
            for turn in shopper.choose(session.game()).unwrap() {
                session.play(&turn).unwrap();
            }
            playthrough.pause(PausedLevel::match3(&session));
            session = next_session(&mut playthrough, content);
        }
        let finish = playthrough.finish(PlayedLevel::match3(&session), content);
        scores[index] += finish.result.score;
        if matches!(finish.next, NextStep::Victory | NextStep::Defeat) {
            return (scores, finish.next == NextStep::Victory);
        }
    }
}

#[test]
fn a_run_scores_the_same_for_a_person_as_in_sim() {
    let content = Rc::new(Content::built_in());
    let pool = thread_pool(1).unwrap();
    // One has relics, and the other has bonuses that stars earn.
    for id in ["seasons", "garden"] {
        let mut campaign = content.campaign(id).unwrap().clone();
        campaign.levels.truncate(8);
        let list = LevelList::of(&campaign, &content);
        let request = &RunRequest::default();
        let simulation =
            RunSimulation { scripts: &content.scripts, list: &list, bot: Bot::Casual, games: 1, seed: SEED, request };
        let runs = simulation.run(&pool, &|| {}).unwrap();
        let scores: Vec<u64> = runs.levels.iter().map(|level| level.score).collect();
        assert!(scores[3] > 0, "{id} was lost too soon to show anything");
        assert_eq!(as_a_person(&list, &content), (scores, runs.wins == 1), "{id}");
    }
}
