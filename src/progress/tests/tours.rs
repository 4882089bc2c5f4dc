use serde_json::json;
use tempfile::TempDir;

use crate::content::{AnyLevel, Content};
use crate::progress::*;

const REFILLED: &str = "rules = 'farm'\nrows = 6\ncols = 6\nmoves = 9\ncontract.F = 10";
const KEPT: &str = "rules = 'ece'\nrows = 6\ncols = 6\nmoves = 9\ncontract.F = 10";
const WIN: Attempt = Attempt { is_won: true, score: 100, stars: 2, carried: None };
const LOSS: Attempt = Attempt { is_won: false, score: 7, stars: 0, carried: None };

/// A level for each letter.
fn course(ids: &str, header: &str) -> Course {
    let paths: Vec<_> = ids.chars().map(|id| format!("levels/plot/{id}.toml")).collect();
    let files: Vec<_> =
        paths.iter().map(|path| (path.as_str(), "")).chain([("levels/plot/campaign.toml", header)]).collect();
    let content = Content::with_mods(&files);
    Course::of(content.campaign("plot").unwrap(), &content)
}

/// Starts the game, does something, and quits.
fn sitting<T>(home: &TempDir, course: Course, act: impl FnOnce(&mut Tour) -> T) -> T {
    let (account, _) = Account::open(home.path(), Name::new("Zoé").unwrap()).unwrap();
    let mut tour = Tour::resume(course, account, None);
    let result = act(&mut tour);
    tour.write().unwrap();
    result
}

fn play(tour: &mut Tour, attempts: &[Attempt]) -> Verdict {
    let verdict = |&attempt| {
        tour.begin();
        tour.conclude(attempt)
    };
    attempts.iter().map(verdict).collect::<Vec<_>>().pop().unwrap()
}

fn place(tour: &mut Tour) -> (String, Option<u32>) {
    (tour.step().id, tour.lives())
}

#[test]
fn refilled_lives_come_back_on_winning_and_on_quitting() {
    let home = TempDir::new().unwrap();
    sitting(&home, course("abc", REFILLED), |tour| {
        assert_eq!((play(tour, &[LOSS, LOSS]), tour.lives()), (Verdict::Retry, Some(3)));
        assert_eq!((play(tour, &[WIN]), tour.lives()), (Verdict::Next, Some(5)));
        play(tour, &[LOSS]);
    });
    assert_eq!(sitting(&home, course("abc", REFILLED), place), ("b".into(), Some(5)));
}

#[test]
fn running_out_of_refilled_lives_loses_no_level() {
    let home = TempDir::new().unwrap();
    sitting(&home, course("abc", REFILLED), |tour| {
        assert_eq!(play(tour, &[WIN, LOSS, LOSS, LOSS, LOSS]), Verdict::Retry);
        assert_eq!(play(tour, &[LOSS]), Verdict::Defeat);
    });
    assert_eq!(sitting(&home, course("abc", REFILLED), place), ("b".into(), Some(5)));
}

#[test]
fn other_lives_last_the_whole_game_and_defeat_leads_back_to_the_start() {
    let home = TempDir::new().unwrap();
    sitting(&home, course("abc", KEPT), |tour| play(tour, &[LOSS, WIN]));
    assert_eq!(sitting(&home, course("abc", KEPT), place), ("b".into(), Some(2)));
    assert_eq!(sitting(&home, course("abc", KEPT), |tour| play(tour, &[LOSS, LOSS])), Verdict::Defeat);
    assert_eq!(sitting(&home, course("abc", KEPT), place), ("a".into(), Some(3)));
}

#[test]
fn the_last_win_is_a_victory_and_the_scores_add_up() {
    sitting(&TempDir::new().unwrap(), course("ab", KEPT), |tour| {
        assert_eq!(play(tour, &[WIN, LOSS, WIN]), Verdict::Victory);
        assert_eq!((tour.run().score, tour.standing.stars(), tour.is_completed()), (200, 4, true));
    });
}

#[test]
fn a_game_with_no_lives_carries_its_score_and_tries_the_same_deal_again() {
    sitting(&TempDir::new().unwrap(), course("ab", "game = 'maze'"), |tour| {
        let seed = tour.seed();
        assert_eq!(play(tour, &[Attempt { carried: Some(100), ..LOSS }]), Verdict::Retry);
        assert_eq!((tour.seed(), tour.run().carried), (seed, Some(100)));
        play(tour, &[Attempt { carried: Some(150), ..WIN }]);
        assert_ne!(tour.seed(), seed);
        assert_eq!((play(tour, &[LOSS]), tour.run().score), (Verdict::Defeat, 150));
    });
}

#[test]
fn a_level_played_again_costs_no_life_and_keeps_the_best_of_score_and_stars() {
    sitting(&TempDir::new().unwrap(), course("abc", KEPT), |tour| {
        play(tour, &[WIN, LOSS]);
        tour.pause(json!("half played"));
        tour.choose(0);
        assert_eq!(play(tour, &[LOSS, LOSS, LOSS, Attempt { score: 50, stars: 3, ..WIN }]), Verdict::Done);
        assert_eq!(tour.best().map(|best| (best.score, best.stars())), Some((100, 3)));
        tour.choose(1);
        assert_eq!((tour.lives(), tour.snapshot()), (Some(2), Some(&json!("half played"))));
    });
}

#[test]
fn a_run_follows_its_level_or_else_takes_the_one_in_its_place() {
    for (levels_now, expected) in [("01abc", "b"), ("ac", "c"), ("a", "a")] {
        let home = TempDir::new().unwrap();
        sitting(&home, course("abc", KEPT), |tour| play(tour, &[WIN]));
        assert_eq!(sitting(&home, course(levels_now, KEPT), place).0, expected);
    }
}

#[test]
fn progress_in_a_campaign_that_is_absent_is_kept() {
    let home = TempDir::new().unwrap();
    sitting(&home, course("abc", KEPT), |tour| play(tour, &[WIN]));
    let mut other = course("xy", KEPT);
    other.id = "other".into();
    sitting(&home, other, |tour| play(tour, &[LOSS]));
    assert_eq!(sitting(&home, course("abc", KEPT), place), ("b".into(), Some(3)));
}

#[test]
fn endless_rounds_ask_a_fifth_more_each_and_one_loss_ends_them() {
    let endless = course("ab", KEPT).endless().unwrap();
    let asked = |index| match endless.step(index).level {
        AnyLevel::Match3(level) => level.contract.kinds[0].1,
        AnyLevel::Maze(_) => unreachable!(),
    };
    assert_eq!([0, 1, 2, 3, 100_000].map(asked), [10, 12, 15, 18, u64::MAX]);
    sitting(&TempDir::new().unwrap(), endless.clone(), |tour| {
        assert_eq!(play(tour, &[WIN, WIN, WIN, LOSS]), Verdict::Defeat);
        assert_eq!(tour.standing.best_run, 307);
    });
}

#[test]
fn the_daily_level_and_its_deal_depend_on_the_date_alone() {
    let content = Content::built_in();
    let campaigns: Vec<_> = content.campaigns.iter().map(|campaign| Course::of(campaign, &content)).collect();
    let daily = |day: u64, hour: u64| {
        let course = Course::daily(&campaigns, Moment((day * 24 + hour) * 3_600_000)).unwrap();
        sitting(&TempDir::new().unwrap(), course, |tour| {
            assert_eq!(play(tour, &[LOSS; 9]), Verdict::Retry);
            (tour.step().name, tour.seed())
        })
    };
    assert_eq!(daily(20_000, 0), daily(20_000, 23));
    assert_ne!(daily(20_000, 0).1, daily(20_001, 0).1);
    assert!((1..9).any(|later| daily(20_000 + later, 0).0 != daily(20_000, 0).0));
}

#[test]
fn a_puzzle_has_no_endless_game_and_a_mod_gives_no_daily_level() {
    assert!(course("a", &format!("refill = false\n{KEPT}")).endless().is_none());
    assert!(Course::daily(&[course("a", KEPT)], Moment(0)).is_none());
}
