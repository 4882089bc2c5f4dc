use std::rc::Rc;

use tempfile::TempDir;

use crate::content::{AnyLevel, Content};
use crate::progress::*;
use crate::session::{Replayer, Session};

const HEADER: &str = "rules = 'farm'\nrows = 6\ncols = 6\nmoves = 9\ncontract.F = 9999
    bonuses.bomb = 1\nrewards = { every = 2, bonuses = ['bomb', 'rocket_h'] }";
const THREE_STARS: AttemptResult =
    AttemptResult { is_won: true, score: 100, stars: 3, is_helped: false, carried: None };

fn content(levels: usize) -> Rc<Content> {
    let paths = Vec::from_iter((1..=levels).map(|number| format!("levels/plot/{number}.toml")));
    let files = paths.iter().map(|path| (path.as_str(), "")).chain([("levels/plot/campaign.toml", HEADER)]);
    Rc::new(Content::with_mods(&Vec::from_iter(files)))
}

fn resume(home: &TempDir, content: &Content) -> Playthrough {
    let (save_file, _) = SaveFile::open(home.path(), Name::new("Zoé").unwrap()).unwrap();
    Playthrough::resume(LevelList::of(content.campaign("plot").unwrap(), content), save_file, None)
}

fn held(playthrough: &Playthrough) -> String {
    Vec::from_iter(playthrough.bonuses_held().iter().map(|(reward, count)| format!("{count} {}", reward.id))).join(", ")
}

#[test]
fn stars_earn_bonuses_which_go_into_a_level_and_its_replay_and_are_kept_until_used() {
    let home = TempDir::new().unwrap();
    let content = content(4);
    let mut playthrough = resume(&home, &content);
    playthrough.conclude(THREE_STARS);
    playthrough.conclude(THREE_STARS);
    assert_eq!(held(&playthrough), "2 bomb, 1 rocket_h");
    assert_eq!(playthrough.next_bonus().map(|(reward, stars)| (&*reward.id, stars)), Some(("rocket_h", 2)));

    let AnyLevel::Match3(level) = playthrough.entry().level else { unreachable!() };
    let (mut session, _) = Session::start(&level, 1, &content).unwrap();
    // The first bomb is the level's own.
    for turn in ["bomb@1,1", "bomb@1,1", "rocket_h@1,1"] {
        session.play(&turn.parse().unwrap()).unwrap();
    }
    playthrough.spend_bonuses(session.recording());
    playthrough.conclude(AttemptResult::default());
    playthrough.save_file().unwrap().write().unwrap();
    drop(playthrough);
    assert_eq!(held(&resume(&home, &content)), "1 bomb");

    let (mut replayer, _) = Replayer::new(session.recording().clone(), &content).unwrap();
    while replayer.step().unwrap().is_some() {}
    assert_eq!(replayer.session().recording().result(), session.recording().result());
}

#[test]
fn a_finished_campaign_that_grows_goes_on_at_its_first_new_level() {
    let home = TempDir::new().unwrap();
    let mut playthrough = resume(&home, &content(1));
    assert_eq!(playthrough.conclude(THREE_STARS), NextStep::Victory);
    playthrough.save_file().unwrap().write().unwrap();
    drop(playthrough);
    assert_eq!(resume(&home, &content(1)).current(), None);
    let playthrough = resume(&home, &content(3));
    assert_eq!((playthrough.current(), &*held(&playthrough)), (Some(1), "1 bomb"));
}
