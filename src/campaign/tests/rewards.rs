use std::rc::Rc;

use super::{WIN, finish_as, next_session};
use crate::campaign::*;
use crate::content::Content;
use crate::session::Replayer;

const HEADER: &str = "rules = 'farm'\nrows = 6\ncols = 6\nmoves = 9\ncontract.F = 9999
    bonuses.bomb = 1\nrewards = { every = 2, bonuses = ['bomb', 'rocket_h'] }";
const THREE_STARS: AttemptResult = AttemptResult { stars: 3, ..WIN };

fn four_levels() -> (LevelList, Rc<Content>) {
    let paths = [1, 2, 3, 4].map(|number| format!("levels/plot/{number}.toml"));
    let mut files: Vec<_> = paths.iter().map(|path| (path.as_str(), "")).collect();
    files.push(("levels/plot/campaign.toml", HEADER));
    let content = Rc::new(Content::with_mods(&files));
    (LevelList::of(content.campaign("plot").unwrap(), &content), content)
}

fn held(playthrough: &Playthrough) -> Vec<String> {
    playthrough.bonuses().held().iter().map(|(reward, count)| format!("{count} {}", reward.id)).collect()
}

#[test]
fn stars_earn_bonuses_which_go_into_a_level_and_its_replay_and_are_kept_until_used() {
    let (list, content) = four_levels();
    let mut playthrough = Playthrough::resume(list.clone(), CampaignProgress::default(), Some(1));
    assert_eq!(finish_as(THREE_STARS, &mut playthrough, &content).bonuses_earned.len(), 1);
    assert_eq!(finish_as(THREE_STARS, &mut playthrough, &content).bonuses_earned.len(), 2);
    assert_eq!(held(&playthrough), ["2 bomb", "1 rocket_h"]);
    let (next, stars_to_go) = playthrough.bonuses().next_reward().unwrap();
    assert_eq!((&*next.id, stars_to_go), ("rocket_h", 2));

    let mut session = next_session(&mut playthrough, &content);
    // The first bomb is the level's own.
    for turn in ["bomb@1,1", "bomb@1,1", "rocket_h@1,1"] {
        session.play(&turn.parse().unwrap()).unwrap();
    }
    playthrough.finish(PlayedLevel::match3(&session), &content);
    assert_eq!(held(&Playthrough::resume(list, playthrough.progress, None)), ["1 bomb"]);

    let (mut replayer, _) = Replayer::new(session.recording().clone(), &content).unwrap();
    while replayer.step().unwrap().is_some() {}
    assert_eq!(replayer.session().recording().result(), session.recording().result());
}

#[test]
fn practice_earns_nothing() {
    let (list, content) = four_levels();
    let mut practice = Playthrough::practice(list, 0, None);
    assert_eq!(finish_as(THREE_STARS, &mut practice, &content).bonuses_earned, []);
}
