use serde_json::json;
use tempfile::TempDir;

use crate::content::{AnyLevel, Content};
use crate::progress::*;

const REFILLED: &str = "rules = 'farm'\nrows = 6\ncols = 6\nmoves = 9\ncontract.F = 10";
const KEPT: &str = "rules = 'ece'\nrows = 6\ncols = 6\nmoves = 9\ncontract.F = 10";
const WIN: AttemptResult = AttemptResult { is_won: true, score: 100, stars: 2, is_helped: false, carried: None };
const LOSS: AttemptResult = AttemptResult { is_won: false, score: 7, stars: 0, is_helped: false, carried: None };

/// A level for each letter.
fn list(ids: &str, header: &str) -> LevelList {
    let paths: Vec<_> = ids.chars().map(|id| format!("levels/plot/{id}.toml")).collect();
    let files: Vec<_> =
        paths.iter().map(|path| (path.as_str(), "")).chain([("levels/plot/campaign.toml", header)]).collect();
    let content = Content::with_mods(&files);
    LevelList::of(content.campaign("plot").unwrap(), &content)
}

/// Starts the game, does something, and quits.
fn sitting<T>(home: &TempDir, list: LevelList, act: impl FnOnce(&mut Playthrough) -> T) -> T {
    let (save_file, _) = SaveFile::open(home.path(), Name::new("Zoé").unwrap()).unwrap();
    let mut playthrough = Playthrough::resume(list, save_file, None);
    let result = act(&mut playthrough);
    playthrough.save_file().unwrap().write().unwrap();
    result
}

fn play(playthrough: &mut Playthrough, attempts: &[AttemptResult]) -> NextStep {
    let next = |&attempt| {
        playthrough.begin();
        playthrough.conclude(attempt)
    };
    attempts.iter().map(next).collect::<Vec<_>>().pop().unwrap()
}

fn place(playthrough: &mut Playthrough) -> (String, Option<u32>) {
    (playthrough.entry().id, playthrough.lives())
}

#[test]
fn relics_last_until_the_run_ends_and_stay_out_of_a_level_played_aside() {
    let home = TempDir::new().unwrap();
    let relics = |playthrough: &mut Playthrough| match playthrough.entry().level {
        AnyLevel::Match3(level) => level.inventory.relics.clone(),
        AnyLevel::Maze(_) => unreachable!(),
    };
    sitting(&home, list("abc", KEPT), |playthrough| {
        playthrough
            .carry(crate::match3::Inventory { relics: vec!["hoe".into()], counters: [("coins".into(), 4)].into() });
        play(playthrough, &[WIN, LOSS]);
    });
    sitting(&home, list("abc", KEPT), |playthrough| {
        assert_eq!(relics(playthrough), ["hoe"]);
        playthrough.choose(0);
        assert!(relics(playthrough).is_empty());
        playthrough.choose(1);
        assert_eq!((play(playthrough, &[LOSS, LOSS]), relics(playthrough).len()), (NextStep::Defeat, 1));
        playthrough.play_again();
        assert!(relics(playthrough).is_empty());
    });
}

#[test]
fn refilled_lives_come_back_on_winning_and_on_quitting() {
    let home = TempDir::new().unwrap();
    sitting(&home, list("abc", REFILLED), |playthrough| {
        assert_eq!((play(playthrough, &[LOSS, LOSS]), playthrough.lives()), (NextStep::Retry, Some(3)));
        assert_eq!((play(playthrough, &[WIN]), playthrough.lives()), (NextStep::Next, Some(5)));
        play(playthrough, &[LOSS]);
    });
    assert_eq!(sitting(&home, list("abc", REFILLED), place), ("b".into(), Some(5)));
}

#[test]
fn running_out_of_refilled_lives_loses_no_level() {
    let home = TempDir::new().unwrap();
    sitting(&home, list("abc", REFILLED), |playthrough| {
        assert_eq!(play(playthrough, &[WIN, LOSS, LOSS, LOSS, LOSS]), NextStep::Retry);
        assert_eq!(play(playthrough, &[LOSS]), NextStep::Defeat);
    });
    assert_eq!(sitting(&home, list("abc", REFILLED), place), ("b".into(), Some(5)));
}

#[test]
fn other_lives_last_the_whole_game_and_defeat_leads_back_to_the_start() {
    let home = TempDir::new().unwrap();
    sitting(&home, list("abc", KEPT), |playthrough| play(playthrough, &[LOSS, WIN]));
    assert_eq!(sitting(&home, list("abc", KEPT), place), ("b".into(), Some(2)));
    assert_eq!(sitting(&home, list("abc", KEPT), |playthrough| play(playthrough, &[LOSS, LOSS])), NextStep::Defeat);
    assert_eq!(sitting(&home, list("abc", KEPT), place), ("a".into(), Some(3)));
}

#[test]
fn the_last_win_is_a_victory_and_the_scores_add_up() {
    sitting(&TempDir::new().unwrap(), list("ab", KEPT), |playthrough| {
        assert_eq!(play(playthrough, &[WIN, LOSS, WIN]), NextStep::Victory);
        assert_eq!((playthrough.run().score, playthrough.progress.stars()), (200, 4));
        assert_eq!((playthrough.progress.won.len(), &playthrough.progress.run), (2, &None));
    });
}

#[test]
fn a_game_with_no_lives_carries_its_score_and_tries_the_same_deal_again() {
    sitting(&TempDir::new().unwrap(), list("ab", "game = 'maze'"), |playthrough| {
        let seed = playthrough.seed();
        assert_eq!(play(playthrough, &[AttemptResult { carried: Some(100), ..LOSS }]), NextStep::Retry);
        assert_eq!((playthrough.seed(), playthrough.run().carried), (seed, Some(100)));
        play(playthrough, &[AttemptResult { carried: Some(150), ..WIN }]);
        assert_ne!(playthrough.seed(), seed);
        assert_eq!((play(playthrough, &[LOSS]), playthrough.run().score), (NextStep::Defeat, 150));
    });
}

#[test]
fn help_with_a_deal_is_remembered_for_as_long_as_that_deal_is_played() {
    let home = TempDir::new().unwrap();
    let maze = || list("ab", "game = 'maze'");
    sitting(&home, maze(), |playthrough| {
        play(playthrough, &[AttemptResult { carried: Some(100), is_helped: true, ..LOSS }]);
    });
    sitting(&home, maze(), |playthrough| {
        assert!(playthrough.run().was_helped);
        play(playthrough, &[AttemptResult { carried: Some(150), is_helped: true, ..WIN }]);
        assert!(!playthrough.run().was_helped);
    });
}

#[test]
fn a_level_played_again_costs_no_life_and_keeps_the_best_of_score_and_stars() {
    sitting(&TempDir::new().unwrap(), list("abc", KEPT), |playthrough| {
        play(playthrough, &[WIN, LOSS]);
        playthrough.pause(json!("half played"));
        playthrough.choose(0);
        assert_eq!(
            play(playthrough, &[LOSS, LOSS, LOSS, AttemptResult { score: 50, stars: 3, ..WIN }]),
            NextStep::Done
        );
        assert_eq!(playthrough.best().map(|best| (best.score, best.stars())), Some((100, 3)));
        playthrough.choose(1);
        assert_eq!((playthrough.lives(), playthrough.snapshot()), (Some(2), Some(&json!("half played"))));
    });
}

#[test]
fn a_run_follows_its_level_or_else_takes_the_one_in_its_place() {
    for (levels_now, expected) in [("01abc", "b"), ("ac", "c"), ("a", "a")] {
        let home = TempDir::new().unwrap();
        sitting(&home, list("abc", KEPT), |playthrough| play(playthrough, &[WIN]));
        assert_eq!(sitting(&home, list(levels_now, KEPT), place).0, expected);
    }
}

#[test]
fn progress_in_a_campaign_that_is_absent_is_kept() {
    let home = TempDir::new().unwrap();
    sitting(&home, list("abc", KEPT), |playthrough| play(playthrough, &[WIN]));
    let mut other = list("xy", KEPT);
    other.id = "other".into();
    sitting(&home, other, |playthrough| play(playthrough, &[LOSS]));
    assert_eq!(sitting(&home, list("abc", KEPT), place), ("b".into(), Some(3)));
}

#[test]
fn the_rounds_of_an_old_endless_game_ask_a_fifth_more_each_and_one_loss_ends_them() {
    let endless = list("ab", KEPT).in_rounds().unwrap();
    let asked = |index| match endless.entry(index).level {
        AnyLevel::Match3(level) => level.contract.kinds[0].1,
        AnyLevel::Maze(_) => unreachable!(),
    };
    assert_eq!([0, 1, 2, 3, 100_000].map(asked), [10, 12, 15, 18, u64::MAX]);
    sitting(&TempDir::new().unwrap(), endless.clone(), |playthrough| {
        assert_eq!(play(playthrough, &[WIN, WIN, WIN, LOSS]), NextStep::Defeat);
        assert_eq!(playthrough.progress.best_run, 307);
    });
}

#[test]
fn a_score_that_took_extra_hints_is_marked_and_gives_way_to_any_that_did_not() {
    let home = TempDir::new().unwrap();
    let helped = AttemptResult { score: 900, is_helped: true, ..WIN };
    let best_after = |attempt| {
        sitting(&home, list("ab", KEPT), |playthrough| {
            playthrough.choose(0);
            play(playthrough, &[attempt]);
        });
        sitting(&home, list("ab", KEPT), |playthrough| playthrough.progress.won["a"].score_text())
    };
    assert_eq!([helped, WIN, helped].map(best_after), ["900*", "100", "100"]);
}

#[test]
fn a_lesson_costs_no_life() {
    let home = TempDir::new().unwrap();
    let content = Content::built_in();
    sitting(&home, LevelList::of(content.campaign("school").unwrap(), &content), |playthrough| {
        let lives = playthrough.run().lives;
        assert_eq!(play(playthrough, &[LOSS; 9]), NextStep::Retry);
        assert_eq!((playthrough.lives(), playthrough.run().lives), (None, lives));
    });
}
