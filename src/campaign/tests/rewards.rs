use std::rc::Rc;

use super::{LOSS, WIN, finish_as, next_session};
use crate::campaign::*;
use crate::content::Content;
use crate::session::{Replayer, Session};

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
    assert_replays(&session, &content);
}

fn assert_replays(session: &Session, content: &Rc<Content>) {
    let (mut replayer, _) = Replayer::new(session.recording().clone(), content).unwrap();
    while replayer.step().unwrap().is_some() {}
    assert_eq!(replayer.session().game().status(), session.game().status());
}

/// Opens a level, tries a turn three times, and leaves. Returns how often it was allowed.
fn use_up(turn: &str, index: usize, playthrough: &mut Playthrough, content: &Rc<Content>) -> usize {
    playthrough.choose(index);
    let mut session = next_session(playthrough, content);
    let allowed = (0..3).filter(|_| session.play(&turn.parse().unwrap()).is_ok()).count();
    assert_replays(&session, content);
    playthrough.pause(PausedLevel::match3(&session));
    allowed
}

#[test]
fn paused_levels_share_one_stock() {
    let (list, content) = four_levels();
    let mut playthrough = Playthrough::resume(list, CampaignProgress::default(), Some(1));
    finish_as(WIN, &mut playthrough, &content);
    assert_eq!(held(&playthrough), ["1 bomb"]);
    assert_eq!(use_up("rocket_h@1,1", 0, &mut playthrough, &content), 0);
    assert_eq!(use_up("bomb@1,1", 1, &mut playthrough, &content), 2);
    assert!(held(&playthrough).is_empty());
    assert_eq!(use_up("bomb@1,1", 0, &mut playthrough, &content), 1, "only the level's own is left");

    playthrough.choose(1);
    finish_as(WIN, &mut playthrough, &content);
    assert_eq!(held(&playthrough), ["1 rocket_h"]);
    assert_eq!(use_up("rocket_h@1,1", 0, &mut playthrough, &content), 1, "it was earned after the level was left");
    finish_as(LOSS, &mut playthrough, &content);
    assert!(held(&playthrough).is_empty());
}

#[test]
fn an_old_debt_does_not_eat_the_next_bonus() {
    let (list, content) = four_levels();
    let mut playthrough = Playthrough::resume(list, CampaignProgress::default(), Some(1));
    finish_as(THREE_STARS, &mut playthrough, &content);
    playthrough.progress.spent.insert("bomb".into(), 3);
    finish_as(THREE_STARS, &mut playthrough, &content);
    assert_eq!(held(&playthrough), ["1 bomb", "1 rocket_h"]);
}

#[test]
fn practice_earns_nothing() {
    let (list, content) = four_levels();
    let mut practice = Playthrough::practice(list, 0, None);
    assert_eq!(finish_as(THREE_STARS, &mut practice, &content).bonuses_earned, []);
}
