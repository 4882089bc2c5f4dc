//! What each bot picks.

use super::*;
use crate::base::Rng;
use crate::bot::{Bot, hint};

fn picks(bot: Bot, table: &TestGame, tries: u64) -> Vec<String> {
    let pick = |seed| bot.choose(&table.game, &table.rules, &mut Rng::new(seed)).unwrap().unwrap().to_string();
    let mut picks: Vec<String> = (0..tries).map(pick).collect();
    picks.sort();
    picks
}

fn needing_strawberries(script: &str, ruleset: &str, board: &str, moves: u32) -> TestGame {
    TestGame::with(script, ruleset, board, |level| {
        level.moves = Some(moves);
        level.contract.kinds = vec![(kind('F'), 3)];
    })
}

#[test]
fn random_is_even_among_firing_swaps_and_else_takes_any() {
    let script = "potager.figure { id = 'top', shape = 'xx', kinds = 'P', when = function(_, match) return match.row == 1 end }
        potager.figure { id = 'last', find = function(board) return board:kind_at(3, 4) == 'M' and board:cell(3, 4) or {} end }";
    let all = picks(Bot::Random, &TestGame::modded(script, "ece", "SS.S#P.P ######## P.P.M###"), 400);
    let counts: Vec<(&str, usize)> = all.chunk_by(|a, b| a == b).map(|same| (&*same[0], same.len())).collect();
    assert_eq!(counts.iter().map(|&(swap, _)| swap).collect::<Vec<_>>(), ["1,3:1,4", "1,6:1,7", "1,7:1,8", "3,4:3,5"]);
    assert!(counts.iter().all(|(_, count)| (70..130).contains(count)), "{counts:?}");
    assert_eq!(picks(Bot::Random, &TestGame::new("ece", "SSF"), 1), ["1,2:1,3"]);
}

#[test]
fn casual_greedy_and_the_hint_go_for_the_contract() {
    let table = needing_strawberries("", "ece", "SS.SS ##### FF.F#", 9);
    for bot in [Bot::Casual, Bot::Greedy, Bot::Search] {
        assert_eq!(picks(bot, &table, 3), ["3,3:3,4"; 3]);
    }
    assert_eq!(hint(&table.game, &table.rules).unwrap().to_string(), "3,3:3,4");
}

#[test]
fn search_sets_a_figure_up_with_a_free_swap() {
    assert_eq!(picks(Bot::Search, &needing_strawberries("", "ece", "FF..F#SS.S", 2), 1), ["1,4:1,5"]);
}

#[test]
fn search_uses_a_bonus_when_moves_will_not_do() {
    assert!(picks(Bot::Search, &needing_strawberries("", "extended", "F.P.F.S.F", 1), 1)[0].starts_with("rocket_h@"));
}

#[test]
fn no_bot_sees_the_coming_items() {
    let content = Content::built_in();
    let level = levels_of(&content, "farm").remove(0);
    let rules = content.rulebook.rules_for(&level).unwrap();
    let (game, _) = Game::start(&level, &rules, 1).unwrap();
    for bot in Bot::ALL {
        let choice = |game: &Game| bot.choose(game, &rules, &mut Rng::new(5)).unwrap();
        assert_eq!(choice(&game), choice(&game.fork(99)));
    }
}

/// Plays what `greedy` chooses until the level ends, and returns those turns.
fn built(ruleset: &str, board: &str, figure: &str, without: &[&str]) -> Vec<String> {
    let mut table = TestGame::with("", ruleset, board, |level| {
        level.moves = Some(6);
        level.contract.fired = vec![(figure.into(), 1)];
        level.without = without.iter().map(|&id| id.into()).collect();
    });
    table.rules = Content::built_in().rulebook.rules_for(table.game.level()).unwrap();
    let mut turns = Vec::new();
    while table.game.outcome().is_none() {
        let turn = picks(Bot::Greedy, &table, 1).remove(0);
        assert_eq!(hint(&table.game, &table.rules).unwrap().to_string(), turn);
        table.play(&turn);
        turns.push(turn);
    }
    assert_eq!(table.game.outcome(), Some(crate::match3::Outcome::Won), "{turns:?}");
    turns
}

#[test]
fn a_figure_that_the_contract_asks_for_is_built_in_an_order_that_fires_nothing_sooner() {
    assert_eq!(built("ece", "..F.F. FF.F.F", "line6", &["line3"]).len(), 2);
    assert_eq!(built("ece", "...F.F FFF.F.", "line6", &["line3"]), ["1,6:2,6", "1,4:2,4"]);
    assert_eq!(built("ece", "OOOO.. O.OO.O OOOO.. OOOO..", "square4", &["line3", "line4"]).len(), 4);
    assert_eq!(built("extended", "..S.. ..S.. SSPS. ..S.S S.S..", "cross9", &[]), ["4,5:3,5", "joker@3,3=S"]);
}

/// A free swap, written as a move that does `exchange` to the cells `at` and `to`.
fn scripted_swap(exchange: &str) -> String {
    format!(
        "potager.move {{ id = 'sw', asks = 'cell', rules = {{}}, points = 1, effect = function(board, at)
          local to = at.choice
          if math.abs(to.row - at.row) + math.abs(to.col - at.col) ~= 1 then return false end
          {exchange}
        end }}
        potager.ruleset {{ id = 'scripted', extends = 'ece', swap = 'none', with = 'sw' }}"
    )
}

#[test]
fn every_bot_sees_what_a_scripted_swap_makes() {
    for exchange in [
        "board:move(at.row, at.col, to.row, to.col) board:move(to.row, to.col, at.row, at.col)",
        "board:put(at.row, at.col, board:kind_at(to.row, to.col)) board:put(to.row, to.col, board:kind_at(at.row, at.col))",
    ] {
        let table = needing_strawberries(&scripted_swap(exchange), "scripted", "SPOMS OMSPF PSFFO", 1);
        for bot in Bot::ALL {
            let mut picks = picks(bot, &table, 12);
            picks.retain(|pick| pick != "sw@2,5=3,5" && pick != "sw@3,5=2,5");
            assert_eq!(picks, [""; 0], "{bot:?}");
        }
    }
}

#[test]
fn a_scripted_move_that_fires_nothing_is_played_when_there_is_no_other() {
    let script = scripted_swap("board:move(at.row, at.col, to.row, to.col) board:move(to.row, to.col, at.row, at.col)");
    let table = needing_strawberries(&script, "scripted", "SP", 5);
    for bot in Bot::ALL {
        assert!(picks(bot, &table, 1)[0].starts_with("sw@"));
    }
    assert!(hint(&table.game, &table.rules).is_some());
}

#[test]
fn an_option_that_no_board_could_take_is_an_error_and_one_past_the_edge_is_skipped() {
    let choice = |asks: &str, options: &str| {
        let script = format!(
            "potager.ruleset {{ id = 'moves', swap = 'none', with = 'it' }}
            potager.move {{ id = 'it', rules = {{}}, {asks} options = function() return {options} end,
              effect = function(board, at) board:clear(board:cell(at.row, at.col)) end }}"
        );
        let table = TestGame::modded(&script, "moves", "SP# OMF");
        match Bot::Random.choose(&table.game, &table.rules, &mut Rng::new(1)) {
            Ok(turn) => turn.unwrap().to_string(),
            Err(failure) => failure.problem.to_string(),
        }
    };
    let refusal = "mod.lua:2: `it` has an aim in its `options` that cannot be played, 1,1 2,2";
    assert!(
        choice("asks = 'path',", "{ { {1, 1}, {2, 2} } }").starts_with(&format!("{refusal}: each cell of a chain"))
    );
    assert_eq!(choice("", "{ { {1, 1}, {2, 2} } }"), format!("{refusal}: a tap has one cell"));
    assert_eq!(
        choice("asks = 'cell',", "{ { {1, 1}, {2, 2}, {2, 3} } }"),
        format!("{refusal} 2,3: a drag has two cells")
    );
    let harmless = "{ {}, { {1, 1}, {1, 1} }, { {1, 2}, {1, 3} }, { {2, 3}, {2, 4} }, { {2, 1}, {2, 2} } }";
    assert_eq!(choice("asks = 'cell',", harmless), "it@2,1=2,2");
}
