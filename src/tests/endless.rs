//! The rules of the endless game.

use super::*;

const CHAIN: &str = "endless:chain";

fn endless(board: &str, counters: &[(&str, i64)]) -> TestGame {
    TestGame::with("", "endless:endless", board, |level| {
        let start = [(CHAIN, 1), ("endless:level", 1)];
        level.inventory.counters = start.iter().chain(counters).map(|&(id, value)| (id.into(), value)).collect();
        level.moves = Some(10);
    })
}

impl TestGame {
    fn score_and(&self, counter: &str) -> (u64, i64) {
        (self.game.status().score, self.game.counters()[counter])
    }
}

#[test]
fn four_items_lengthen_the_chain_and_a_bare_three_breaks_it() {
    let mut game = endless("..S. SSFS", &[(CHAIN, 3)]);
    game.play("1,3:2,3");
    assert_eq!(game.score_and(CHAIN), (8 * 10 * 3, 4));
    let mut game = endless("..S. SSFP", &[(CHAIN, 3)]);
    game.play("1,3:2,3");
    assert_eq!(game.score_and(CHAIN), (3 * 10 * 3, 1));
}

#[test]
fn each_wave_of_a_cascade_adds_one_to_the_multiplier() {
    let waves = endless("F... S... S... SFF.", &[(CHAIN, 2)]).play("");
    assert_eq!(Vec::from_iter(waves.iter().map(|wave| wave.score)), [3 * 10 * 2, 3 * 10 * 3]);
}

#[test]
fn a_full_basket_gives_moves_and_the_next_is_larger() {
    let mut game = endless("..S. SSFP", &[("endless:emptied", -990)]);
    game.play("1,3:2,3");
    let status = game.game.status();
    let basket = status.gauges.iter().find(|gauge| &*game.rules[gauge.counter].id == "endless:basket").unwrap();
    assert_eq!((basket.value, basket.goal, status.moves_left), (20, Some(1550), Some(10 - 1 + 6)));
    assert_eq!(game.score_and("endless:level"), (30, 2));
}

#[test]
fn a_whole_game_is_one_board_that_ends_when_the_moves_do() {
    let content = sound(&[]);
    let level = &levels_of(&content, "endless")[0];
    let rules = content.rulebook.rules_for(level).unwrap();
    let mut game = Game::start(level, &rules, 1).unwrap().0;
    let mut rng = crate::base::Rng::new(1);
    let mut cans = 0;
    while game.outcome().is_none() {
        let turn = crate::bot::Bot::Casual.choose(&game, &rules, &mut rng).unwrap().unwrap();
        let log = game.attempt(&turn, &rules).unwrap();
        let firings = log.waves().flat_map(|(wave, _)| &wave.firings);
        cans += firings.filter(|firing| &*rules[firing.rule].id == "endless:watering_can").count() as i64;
    }
    let baskets = game.counters()["endless:level"] - 1;
    assert!(baskets > 1 && cans > 0, "{baskets} baskets, {cans} cans");
    assert_eq!(i64::from(game.status().moves_made), 15 + 6 * baskets + 2 * cans);
}
