use std::rc::Rc;

use super::{HELPED, LOSS, WIN, finish_as, next_session};
use crate::base::Timestamp;
use crate::campaign::*;
use crate::content::Content;
use crate::match3::Inventory;

const REFILLED: &str = "rules = 'farm'\nrows = 6\ncols = 6\nmoves = 9\ncontract.F = 9999";
const KEPT: &str = "rules = 'ece'\nrows = 6\ncols = 6\nmoves = 9\ncontract.F = 9999";
const MAZE: &str = "game = 'maze'";

/// A player in the campaign `plot`.
struct Player {
    content: Rc<Content>,
    playthrough: Playthrough,
}

/// A level for each letter.
fn plot(ids: &str, header: &str) -> Rc<Content> {
    let paths: Vec<_> = ids.chars().map(|id| format!("levels/plot/{id}.toml")).collect();
    let mut files: Vec<_> = paths.iter().map(|path| (path.as_str(), "")).collect();
    files.push(("levels/plot/campaign.toml", header));
    Rc::new(Content::with_mods(&files))
}

impl Player {
    fn new(ids: &str, header: &str) -> Self {
        Self::with(plot(ids, header), CampaignProgress::default())
    }

    fn with(content: Rc<Content>, progress: CampaignProgress) -> Self {
        let list = LevelList::of(content.campaign("plot").unwrap(), &content);
        Self { playthrough: Playthrough::resume(list, progress, None), content }
    }

    /// Quits, and comes back with only what a save holds.
    fn come_back(&mut self) {
        let stored = serde_json::to_string(&self.playthrough.progress).unwrap();
        *self = Self::with(self.content.clone(), serde_json::from_str(&stored).unwrap());
    }

    fn play(&mut self, results: &[AttemptResult]) -> NextStep {
        let mut next = None;
        for &result in results {
            next = Some(finish_as(result, &mut self.playthrough, &self.content).next);
        }
        next.unwrap()
    }

    fn place(&self) -> (String, Option<u32>) {
        (self.playthrough.entry().id, self.playthrough.lives())
    }

    fn relics(&mut self) -> Vec<String> {
        next_session(&mut self.playthrough, &self.content).game().level().inventory.relics.clone()
    }

    fn win_a_relic(&mut self, relic: &str) {
        let mut played = PlayedLevel::match3(&next_session(&mut self.playthrough, &self.content));
        played.result = WIN;
        played.inventory.relics.push(relic.into());
        self.playthrough.finish(played, &self.content);
    }
}

#[test]
fn relics_last_until_the_run_ends_and_stay_out_of_a_level_played_outside_it() {
    let mut player = Player::new("abc", KEPT);
    player.win_a_relic("seasons:hoe");
    player.play(&[LOSS]);
    player.come_back();
    assert_eq!(player.relics(), ["seasons:hoe"]);
    player.playthrough.choose(0);
    assert!(player.relics().is_empty());
    player.playthrough.choose(1);
    assert_eq!(player.play(&[LOSS, LOSS]), NextStep::Defeat);
    assert_eq!(player.playthrough.run().inventory.relics, ["seasons:hoe"]);
    player.playthrough.play_again();
    assert_eq!(player.playthrough.run().inventory, Inventory::default());
}

#[test]
fn a_level_lends_its_own_relics_beside_those_of_the_run() {
    let content = Content::with_mods(&[
        ("levels/plot/campaign.toml", KEPT),
        ("levels/plot/1.toml", ""),
        ("levels/plot/2.toml", "relics = ['seasons:hoe', 'seasons:slug']"),
        ("levels/plot/3.toml", ""),
    ]);
    let mut player = Player::with(Rc::new(content), CampaignProgress::default());
    player.win_a_relic("seasons:hoe");
    assert_eq!(player.relics(), ["seasons:hoe", "seasons:slug"]);
    player.win_a_relic("seasons:gate");
    assert_eq!(player.relics(), ["seasons:hoe", "seasons:gate"]);
}

#[test]
fn refilled_lives_come_back_on_winning_and_on_quitting() {
    let mut player = Player::new("abc", REFILLED);
    assert_eq!(player.play(&[LOSS, LOSS]), NextStep::Retry);
    assert_eq!(player.place(), ("a".into(), Some(3)));
    assert_eq!(player.play(&[WIN]), NextStep::Next);
    assert_eq!(player.place(), ("b".into(), Some(5)));
    player.play(&[LOSS]);
    player.come_back();
    assert_eq!(player.place(), ("b".into(), Some(5)));
}

#[test]
fn running_out_of_refilled_lives_loses_no_level() {
    let mut player = Player::new("abc", REFILLED);
    assert_eq!(player.play(&[WIN, LOSS, LOSS, LOSS, LOSS]), NextStep::Retry);
    assert_eq!(player.play(&[LOSS]), NextStep::Defeat);
    player.come_back();
    assert_eq!(player.place(), ("b".into(), Some(5)));
}

#[test]
fn other_lives_last_the_whole_game_and_defeat_leads_back_to_the_start() {
    let mut player = Player::new("abc", KEPT);
    player.play(&[LOSS, WIN]);
    player.come_back();
    assert_eq!(player.place(), ("b".into(), Some(2)));
    assert_eq!(player.play(&[LOSS, LOSS]), NextStep::Defeat);
    player.come_back();
    assert_eq!(player.place(), ("a".into(), Some(3)));
}

#[test]
fn the_last_win_is_a_victory_and_the_scores_add_up() {
    let mut player = Player::new("ab", KEPT);
    assert_eq!(player.play(&[WIN, LOSS, WIN]), NextStep::Victory);
    let progress = &player.playthrough.progress;
    assert_eq!(player.playthrough.run().score, 200);
    assert_eq!((progress.stars(), progress.won.len(), &progress.run), (4, 2, &None));
}

#[test]
fn a_level_is_unlocked_once_the_run_has_reached_it_and_stays_so_once_won() {
    let mut player = Player::new("abc", KEPT);
    let unlocked = |player: &Player| [0, 1, 2].map(|index| player.playthrough.is_unlocked(index));
    assert_eq!(unlocked(&player), [true, false, false]);
    player.play(&[WIN, WIN]);
    assert_eq!(unlocked(&player), [true, true, true]);
    player.play(&[LOSS, LOSS, LOSS]);
    assert_eq!(unlocked(&player), [true, true, false]);
}

#[test]
fn a_game_with_no_lives_carries_its_score_and_tries_the_same_deal_again() {
    let mut player = Player::new("ab", MAZE);
    let seed = player.playthrough.run().seed;
    assert_eq!(player.play(&[AttemptResult { carried: Some(100), ..LOSS }]), NextStep::Retry);
    let again = player.playthrough.next_attempt(&player.content, Timestamp::default()).unwrap();
    assert!(matches!(again.level, OpenLevel::Maze(game) if game.score() == 100 && game.recording().seed == seed));
    player.play(&[AttemptResult { carried: Some(150), ..WIN }]);
    assert_ne!(player.playthrough.run().seed, seed);
    assert_eq!(player.play(&[LOSS]), NextStep::Defeat);
    assert_eq!(player.playthrough.run().score, 150);
}

#[test]
fn help_with_a_deal_is_remembered_for_as_long_as_that_deal_is_played() {
    let mut player = Player::new("ab", MAZE);
    player.play(&[AttemptResult { carried: Some(100), marks: HELPED, ..LOSS }]);
    player.come_back();
    player.play(&[AttemptResult { carried: Some(150), ..WIN }; 2]);
    let won = &player.playthrough.progress.won;
    assert_eq!([won["a"].score.to_string(), won["b"].score.to_string()], ["100*", "100"]);
}

#[test]
fn a_level_played_again_costs_no_life_and_keeps_the_best_of_score_and_stars() {
    let mut player = Player::new("abc", KEPT);
    player.play(&[WIN, LOSS]);
    let mut session = next_session(&mut player.playthrough, &player.content);
    session.spend(std::time::Duration::from_secs(1));
    player.playthrough.pause(PausedLevel::match3(&session));

    player.playthrough.choose(0);
    assert_eq!(player.play(&[LOSS, LOSS, LOSS, AttemptResult { score: 50, stars: 3, ..WIN }]), NextStep::Done);
    assert_eq!(player.playthrough.best(), Some(Best::new(MarkedScore::unmarked(100), 3)));
    player.playthrough.choose(1);
    assert_eq!(player.playthrough.lives(), Some(2));
    assert_eq!(next_session(&mut player.playthrough, &player.content).save(), session.save());
}

#[test]
fn a_level_that_cannot_be_restored_is_dealt_again_at_no_cost() {
    let mut player = Player::new("ab", KEPT);
    player.playthrough.progress.paused.insert("a".into(), serde_json::json!({ "game": 1 }).into());
    let attempt = player.playthrough.next_attempt(&player.content, Timestamp::default()).unwrap();
    assert!(attempt.restore_failure.is_some());
    assert_eq!(player.place(), ("a".into(), Some(3)));
}

#[test]
fn a_run_follows_its_level_or_else_takes_the_one_in_its_place() {
    let mut player = Player::new("abc", KEPT);
    player.play(&[WIN]);
    for (levels_now, expected) in [("01abc", "b"), ("ac", "c"), ("a", "a")] {
        let later = Player::with(plot(levels_now, KEPT), player.playthrough.progress.clone());
        assert_eq!(later.place().0, expected);
    }
}

#[test]
fn a_finished_campaign_that_grows_goes_on_at_its_first_new_level() {
    let mut player = Player::new("a", REFILLED);
    assert_eq!(player.play(&[WIN]), NextStep::Victory);
    player.come_back();
    assert_eq!(player.playthrough.current(), None);
    let later = Player::with(plot("abc", REFILLED), player.playthrough.progress);
    assert_eq!(later.playthrough.current(), Some(1));
}

#[test]
fn a_score_that_took_extra_hints_is_marked_and_gives_way_to_any_that_did_not() {
    let mut player = Player::new("ab", KEPT);
    let helped = AttemptResult { score: 900, marks: HELPED, ..WIN };
    for (result, best) in [(helped, "900*"), (WIN, "100"), (helped, "100")] {
        player.playthrough.choose(0);
        player.play(&[result]);
        player.come_back();
        assert_eq!(player.playthrough.progress.won["a"].score.to_string(), best);
    }
}

#[test]
fn a_lesson_costs_no_life() {
    let content = Rc::new(Content::built_in());
    let school = LevelList::of(content.campaign("school").unwrap(), &content);
    let mut player = Player { playthrough: Playthrough::resume(school, CampaignProgress::default(), None), content };
    let lives = player.playthrough.run().lives;
    assert_eq!(player.play(&[LOSS; 9]), NextStep::Retry);
    assert_eq!(player.playthrough.lives(), None);
    assert_eq!(player.playthrough.run().lives, lives);
}

#[test]
fn where_no_level_is_ever_lost_a_run_can_always_go_on_at_the_first_that_is_not_won() {
    let mut player = Player::new("abcd", REFILLED);
    player.play(&[WIN, WIN]);
    let mut shortened = Player::with(plot("a", REFILLED), player.playthrough.progress);
    assert_eq!(shortened.playthrough.missing(&shortened.content.rulebook.definitions()), [Missing::Level("c".into())]);
    shortened.play(&[LOSS]);

    let mut player = Player::with(player.content, shortened.playthrough.progress);
    assert_eq!([2, 3].map(|index| player.playthrough.is_unlocked(index)), [true, false]);
    player.playthrough.choose(2);
    assert_eq!(player.play(&[WIN]), NextStep::Next);
    assert_eq!(player.place().0, "d");
}

#[test]
fn a_relic_whose_script_is_gone_is_named_and_kept() {
    let mut player = Player::new("abc", KEPT);
    player.win_a_relic("shed:fork");
    assert_eq!(
        player.playthrough.missing(&player.content.rulebook.definitions()),
        [Missing::Definition("shed:fork".into())]
    );
    player.win_a_relic("seasons:hoe");
    assert_eq!(player.relics(), ["shed:fork", "seasons:hoe"]);
}

#[test]
fn a_seed_changes_no_deal_that_is_decided() {
    let content = Rc::new(Content::built_in());
    for (campaign, is_paused, takes_the_seed) in
        [("garden", false, true), ("garden", true, false), ("seasons", false, false), ("seasons", true, false)]
    {
        let list = LevelList::of(content.campaign(campaign).unwrap(), &content);
        assert_eq!(list.has_map(), campaign == "garden");
        let mut playthrough = Playthrough::resume(list.clone(), CampaignProgress::default(), Some(1));
        let session = next_session(&mut playthrough, &content);
        if is_paused {
            playthrough.pause(PausedLevel::match3(&session));
        }
        let resumed = Playthrough::resume(list, playthrough.progress, Some(7));
        assert_eq!(resumed.run().seed, if takes_the_seed { 7 } else { 1 }, "{campaign}");
    }
}

#[test]
fn a_mods_game_with_relics_has_no_map_unless_it_asks_for_one() {
    let has_map = |ruleset: &str, campaign| {
        let script = format!(
            "potager.ruleset {{ id = 'mine', {ruleset} }}
            potager.relic {{ id = 'fork', rules = {{ 'mine', 'garden' }}, without = 'line3' }}"
        );
        let level = REFILLED.replace("farm", "mine");
        let content = Content::with_mods(&[("a.lua", &script), ("levels/plot/1.toml", &level)]);
        assert_eq!(content.problems, []);
        LevelList::of(content.campaign(campaign).unwrap(), &content).has_map()
    };
    assert!(!has_map("extends = 'farm'", "plot"));
    assert!(has_map("extends = 'farm', map = true", "plot"));
    assert!(has_map("extends = 'farm'", "garden"));
}
