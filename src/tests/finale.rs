//! The finale of spare moves.

use super::*;
use crate::base::Rng;
use crate::bot::Bot;
use crate::match3::Outcome;

/// The moves made and the score of a game that `greedy` wins.
fn win(level: &Level, content: &Content, seed: u64) -> (u32, u64) {
    let level = Arc::new(Level { with: vec!["finale:spare_moves".into()], ..level.clone() });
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
    let level = levels_of(&content, "farm").remove(0);
    let mut wins: Vec<_> = (0..12).map(|seed| win(&level, &content, seed)).collect();
    wins.sort();
    assert!(wins[11].0 > wins[0].0 + 4, "{wins:?}");
    for (moves, score) in &wins {
        assert!(wins.iter().all(|slower| slower.0 < moves + 4 || slower.1 < *score), "{wins:?}");
    }
}

#[test]
fn it_ends_with_any_number_of_spare_moves_or_with_no_limit() {
    let content = Content::built_in();
    let level = levels_of(&content, "farm").remove(0);
    let score = |moves| win(&Level { moves, ..Level::clone(&level) }, &content, 1).1;
    assert!(score(None) < 300 && score(Some(Level::MOST)) > 1_000_000);
}
