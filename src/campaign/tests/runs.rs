//! What one run of Seasons leaves to the next.

use std::rc::Rc;

use super::{LOSS, WIN, finish_as, next_session, play_out};
use crate::base::Lang;
use crate::campaign::*;
use crate::content::Content;
use crate::session::Session;

struct Gardener {
    content: Rc<Content>,
    playthrough: Playthrough,
}

impl Gardener {
    fn new(script: &str) -> Self {
        let content = Rc::new(Content::with_mods(&[("mod.lua", script)]));
        assert_eq!(content.problems, []);
        let list = LevelList::of(content.campaign("seasons").unwrap(), &content);
        Self { playthrough: Playthrough::resume(list, CampaignProgress::default(), None), content }
    }

    fn start(&mut self, stake: usize, kit: &str) -> &mut Self {
        let request = RunRequest { seed: Some(7), stake: Some(stake), kit: Some(kit.into()), locked: None };
        self.playthrough.start_run(&request, &self.content).unwrap();
        self
    }

    fn play(&mut self, result: AttemptResult, rounds: usize) -> &mut Self {
        for _ in 0..rounds {
            finish_as(result, &mut self.playthrough, &self.content);
        }
        self
    }

    fn session(&mut self) -> Session {
        next_session(&mut self.playthrough, &self.content)
    }

    /// Plays a round in earnest. Returns the first cards of its shop, and what it unlocked.
    fn win_a_round(&mut self) -> (Vec<String>, Vec<String>) {
        let mut session = self.session();
        play_out(&mut session);
        let cards = session.game().offer().unwrap().relics.iter().map(|&id| session.rules()[id].id.to_string());
        let cards = cards.collect();
        session.play(&"skip".parse().unwrap()).unwrap();
        (cards, self.playthrough.finish(PlayedLevel::match3(&session), &self.content).unlocked)
    }

    fn is_open(&self, id: &str) -> bool {
        let collection = Collection::of(&self.playthrough.list, &self.content).unwrap();
        collection.is_open(collection.rules.find(id).unwrap(), &self.playthrough.progress.history)
    }

    fn target(&mut self) -> u64 {
        self.session().game().level().contract.score.unwrap()
    }
}

#[test]
fn a_win_opens_the_next_stake_and_no_other() {
    let mut player = Gardener::new("");
    player.start(1, "gardener").play(WIN, 11).play(LOSS, 2);
    assert!(player.is_open("seasons:fair_weather") && !player.is_open("seasons:hungry_village"));
    // A friend's run skips none.
    player.start(3, "gardener").play(WIN, 12);
    assert!(!player.is_open("seasons:hungry_village") && !player.is_open("seasons:early_dusk"));
    player.start(1, "gardener").play(WIN, 12);
    assert!(player.is_open("seasons:hungry_village") && !player.is_open("seasons:lean_year"));
}

#[test]
fn a_stake_has_all_those_before_it() {
    let mut player = Gardener::new("");
    let usual = player.start(1, "gardener").target();
    let session = player.start(5, "gardener").session();
    assert!(player.target() > usual);
    assert!(session.game().status().moves_left < Some(17));
    assert_eq!(session.game().counters()["seasons:extra_slots"], -1);
}

#[test]
fn a_mod_adds_a_kit_a_stake_and_a_relic_that_a_deed_unlocks() {
    let mut player = Gardener::new(
        "potager.relic { id = 'fork', weight = 100, times = 9, unlock = { ['seasons:rounds_won'] = 1 } }
        potager.kit { id = 'digger', relics = 'seasons:scythe', counters = { ['seasons:coins'] = 9 } }
        potager.stake { id = 'glut', target = 10 }",
    );
    let at_five = player.start(5, "gardener").target();
    assert_eq!(player.start(6, "gardener").target(), 10 * at_five);

    let session = player.start(1, "digger").session();
    assert_eq!(session.game().status().moves_left, Some(13));
    assert_eq!(session.game().counters()["seasons:coins"], 9);

    let fork = String::from("fork");
    let (cards, unlocked) = player.win_a_round();
    assert!(!cards.contains(&fork) && unlocked.contains(&fork));
    assert!(player.playthrough.run().terms.as_ref().unwrap().locked.contains(&fork), "it waits for the next run");
    assert!(!player.start(1, "digger").playthrough.run().terms.as_ref().unwrap().locked.contains(&fork));
}

#[test]
fn two_friends_get_the_same_boards_and_shops_however_they_play() {
    let mut careful = Gardener::new("");
    let mut careless = Gardener::new("");
    careful.start(1, "beekeeper").win_a_round();
    careless.start(1, "beekeeper").play(LOSS, 1).play(WIN, 1);
    let board = |session: Session| session.game().board().text(session.rules());
    assert_eq!(board(careful.session()), board(careless.session()));

    let [first_shop, hinted_shop] = [false, true].map(|plays_otherwise| {
        let mut player = Gardener::new("");
        let mut session = player.start(1, "gardener").session();
        if plays_otherwise {
            let turn = session.game().legal_turns(session.rules()).sure().last().unwrap();
            session.play(&turn).unwrap();
        }
        play_out(&mut session);
        session.game().offer().unwrap().relics.clone()
    });
    assert_eq!(first_shop, hinted_shop);
}

#[test]
fn the_history_has_each_runs_seed_relics_and_month() {
    let mut player = Gardener::new("");
    player.start(1, "jam_maker").play(WIN, 4).play(LOSS, 2);
    // One that is given up counts too, unless it had won nothing.
    player.start(1, "gardener").play(WIN, 1).start(1, "gardener").start(1, "gardener");
    let stored = serde_json::to_string(&player.playthrough.progress).unwrap();
    let runs = serde_json::from_str::<CampaignProgress>(&stored).unwrap().history.runs;
    assert_eq!(runs.iter().map(|run| run.level.get(Lang::En)).collect::<Vec<_>>(), ["July", "April"]);
    assert_eq!(runs[0].relics, ["seasons:jam_pot", "seasons:graft"]);
    assert_eq!(runs[0].terms.as_ref().unwrap().seed, 7);
    assert!(!runs[0].is_won);
}

#[test]
fn past_february_the_targets_rise_and_the_run_stays_won() {
    let mut player = Gardener::new("");
    let february = player.start(1, "gardener").play(WIN, 11).target();
    player.play(WIN, 1).playthrough.play_on();
    let march = player.target();
    assert!(february < march && march < player.play(WIN, 1).target());
    player.play(LOSS, 2);
    let [run] = &player.playthrough.progress.history.runs[..] else { panic!("it is one run") };
    assert!(run.is_won && run.round == 14);
}
