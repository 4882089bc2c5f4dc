//! The finale of spare moves.

use super::*;
use crate::base::Rng;
use crate::bot::Bot;
use crate::match3::Outcome;

/// The moves made and the score of a game that `greedy` wins.
fn win(level: &Level, content: &Content, seed: u64) -> (u32, u64) {
    assert!(level.with.contains(&"finale:spare_moves".into()));
    let level = Arc::new(level.clone());
    let rules = content.rulebook.rules_for(&level).unwrap();
    let (mut game, _) = Game::start(&level, &rules, seed).unwrap();
    let rng = &mut Rng::new(seed);
    while game.outcome().is_none() {
        game.attempt(&Bot::Greedy.choose(&game, &rules, rng).unwrap().unwrap(), &rules).unwrap();
    }
    assert_eq!((game.outcome(), game.status().moves_left.unwrap_or(0)), (Some(Outcome::Won), 0));
    (game.status().moves_made, game.status().score)
}

#[test]
fn a_quicker_win_scores_more() {
    let content = Content::built_in();
    for campaign in ["farm", "garden"] {
        let level = levels_of(&content, campaign).remove(0);
        let level = Level { moves: Some(60), ..Level::clone(&level) };
        let mut wins: Vec<_> = (0..30).map(|seed| win(&level, &content, seed)).collect();
        wins.sort();
        // One win may be luckier than another, so they are compared by tens.
        let scores: Vec<u64> = wins.chunks(10).map(|ten| ten.iter().map(|(_, score)| score).sum()).collect();
        assert!(scores[0] > scores[1] && scores[1] > scores[2], "{wins:?}");
    }
}

#[test]
fn each_spare_move_pays_twice_the_mean_of_those_that_were_played() {
    let content = Content::built_in();
    let level = levels_of(&content, "farm").remove(0);
    let (moves, played) = win(&Level { moves: None, ..Level::clone(&level) }, &content, 1);
    let (_, score) = win(&Level { moves: Some(2 * moves), ..Level::clone(&level) }, &content, 1);
    // What its blasts set off scores too.
    assert!((3 * played..4 * played).contains(&score), "{played} became {score}");
}

#[test]
fn doubling_every_point_doubles_the_score() {
    let doubled = sound(&[("mod.lua", "potager.adjust { id = 'double', times = 2 }")]);
    let content = Content::built_in();
    // The second has a boss.
    for number in [0, 7] {
        let level = Level { moves: Some(60), ..Level::clone(&levels_of(&content, "garden")[number]) };
        for seed in 0..4 {
            let (_, usual) = win(&level, &content, seed);
            let (_, twice) = win(&level, &doubled, seed);
            assert!(twice.abs_diff(2 * usual) <= 1, "{usual} became {twice}");
        }
    }
}

#[test]
fn it_ends_with_any_number_of_spare_moves_or_with_no_limit() {
    let content = Content::built_in();
    let level = levels_of(&content, "farm").remove(0);
    let score = |moves| win(&Level { moves, ..Level::clone(&level) }, &content, 1).1;
    assert!(score(None) < 300 && score(Some(Level::MOST)) > 1_000_000);
}
