//! The swap as scripts see it: refusing one, listing them, making one, and having none left.

use super::*;
use crate::base::Rng;
use crate::bot::{self, Bot};
use crate::match3::{Outcome, Redeal, Turn};

const TRADE: &str = "potager.move { id = 'trade', asks = 'cell', effect = function(board, at)
    board:swap(at.row, at.col, at.choice.row, at.choice.col)
end }";

const FOG: &str = "potager.tile { id = 'fog', layer = 'over', hides = true }";

/// What every bot and the hint would play.
fn choices(table: &TestGame) -> Vec<Option<Turn>> {
    let bots = [Bot::Random, Bot::Casual, Bot::Greedy, Bot::Search];
    let mut turns: Vec<_> = bots.map(|bot| bot.choose(&table.game, &table.rules, &mut Rng::new(1)).unwrap()).into();
    turns.push(bot::hint(&table.game, &table.rules));
    turns
}

#[test]
fn hints_and_bots_make_a_swap_in_the_direction_that_is_allowed() {
    let script = "potager.allow { id = 'up', swap = function(_, a, b) return b.row < a.row, 'Upwards only' end }";
    let mut table = TestGame::of_level(script, "rules = 'garden'\ncontract.F = 30", "SPF FFO");
    assert_eq!(table.refusal("1,3:2,3").to_string(), "Upwards only");
    assert_eq!(choices(&table), vec![Some("2,3:1,3".parse().unwrap()); 5]);
}

#[test]
fn hints_and_bots_go_round_walls_and_held_items() {
    let script = "potager.tile { id = 'chain', layer = 'over', holds = true }";
    let keys = "rules = 'garden'\ncontract.F = 30\nwalls = [['1,3', '2,3']]";
    let table = TestGame::of_level(script, keys, "SPFM FFOF[chain] OMFS");
    assert_eq!(choices(&table), vec![Some("2,3:3,3".parse().unwrap()); 5]);
}

#[test]
fn nothing_that_hints_bots_or_lists_show_depends_on_a_hidden_item() {
    for ruleset in ["garden", "ece"] {
        let seen = |hidden: &str| {
            let board = format!("SPMO FFO{hidden}[fog] OMSS PSOP");
            let table = TestGame::of_level(FOG, &format!("rules = '{ruleset}'\ncontract.F = 30"), &board);
            let preview = table.game.preview(Some(&"2,3:2,4".parse().unwrap()), &table.rules);
            let cleared = preview.ok().flatten().map(|wave| wave.cleared);
            let listed = table.game.every_turn(&table.rules).unwrap();
            (choices(&table), cleared, listed, table.game.board().text_as_seen(&table.rules))
        };
        for hidden in ["F", "O", "F=", "S{3}"] {
            assert_eq!(seen(hidden), seen("M"), "{hidden} in {ruleset}");
        }
    }
}

#[test]
fn an_allow_sees_what_the_player_sees() {
    let script = format!("{FOG} potager.allow {{ id = 'picky', swap = function(_, a) return a.kind ~= 'F' end }}");
    let mut table = TestGame::of_level(&script, "", "F[fog]P FO");
    assert_eq!(table.refusal("2,1:2,2"), Refusal::NotAllowed);
    table.play("1,1:1,2");
    assert_eq!(table.board(), "P[fog]F FO");
}

#[test]
fn with_nothing_in_sight_a_bot_guesses_until_it_is_right() {
    let mut table = TestGame::of_level(FOG, "rules = 'garden'\ncontract.F = 3", "SPF[fog] FFO");
    let turn = Bot::Greedy.choose_until_accepted(&table.game, &table.rules, &mut Rng::new(1)).unwrap().unwrap();
    table.play(&turn.to_string());
    assert_eq!(table.game.outcome(), Some(Outcome::Won));
}

#[test]
fn a_script_lists_the_swaps_that_fire_from_the_largest() {
    let script = "potager.allow { id = 'on_the_left', swap = function(_, a, b) return a.col + b.col < 10 end }
        potager.bonus { id = 'list', effect = function(board)
          for nth, swap in ipairs(board:swaps()) do
            board:set('swap' .. nth, swap.size * 100 + swap.from.col * 10 + swap.to.col)
          end
        end }";
    let mut table = TestGame::of_level(script, "", "FFOF#S SSMSOP OPSOPO");
    table.play("list@1,1");
    assert_eq!([1, 2, 3, 4].map(|nth| table.counter(&format!("swap{nth}"))), [433, 334, 334, 0]);
}

#[test]
fn a_scripted_swap_has_the_players_anchor_and_combo() {
    for (board, from, to) in [("SPFM FFOF OMSP", "1,3", "2,3"), ("SPFM FO=S|F OMSP", "2,2", "2,3")] {
        let [by_player, by_script] = [format!("{from}:{to}"), format!("trade@{from}={to}")].map(|turn| {
            let mut table = TestGame::of_level(TRADE, "rules = 'garden'", board);
            let waves = table.play(&turn).len();
            (table.board(), waves, table.game.status().score)
        });
        assert_eq!(by_script, by_player);
    }
}

#[test]
fn a_move_that_only_swaps_is_refused_as_the_swap_would_be() {
    let mut table = TestGame::of_level(TRADE, "walls = [['1,1', '1,2']]", "SP FO");
    assert_eq!(table.refusal("trade@1,1=1,2"), Refusal::Wall);
}

#[test]
fn each_settled_listener_is_played_out_before_the_next() {
    let script = "potager.on { id = 'a_second', event = 'settled', effect = function(board)
          board:set('strawberries', #board:of_kind('F'))
        end }
        potager.on { id = 'z_first', priority = 60, event = 'settled', effect = function(board)
          board:swap(1, 3, 2, 3)
        end }
        potager.on { id = 'watch', event = 'fired', effect = function(board) board:set(board.swapped_by, 1) end }";
    let mut table = TestGame::of_level(script, "", "SPF FFO MOF");
    table.play("1,1:1,2");
    assert_eq!([table.counter("strawberries"), table.counter("z_first")], [1, 1]);
}

#[test]
fn a_preview_leaves_out_the_opponents_reply() {
    let script = "potager.on { id = 'foe', event = 'settled', effect = function(board) board:swap(1, 3, 2, 3) end }";
    let table = TestGame::of_level(script, "", "SPF FFO");
    assert!(table.game.preview(Some(&"1,1:1,2".parse().unwrap()), &table.rules).unwrap().is_none());
}

#[test]
fn listeners_that_set_each_other_off_are_stopped_by_name_and_nothing_is_lost() {
    let loops = [
        "potager.on { id = 'restless', event = 'fall', effect = function(board) board:swap(1, 1, 2, 1) end }",
        "potager.on { id = 'restless', event = 'fired', effect = function(board)
          for col = 1, 3 do board:put(2, col, col < 3 and 'F' or 'O') end
          board:put(1, 3, 'F')
          board:swap(1, 3, 2, 3)
        end }",
    ];
    for script in loops {
        let mut table = TestGame::of_level(script, "", "SPF FFO");
        let Err(TurnError::Failed(failure)) = table.attempt("1,3:2,3") else { panic!("{script} was not stopped") };
        let said = failure.problem.to_string();
        assert!(said.starts_with("mod.lua:1: ") && said.contains("100 waves"), "{said}");
        assert_eq!(table.board(), "SPF FFO");
    }
}

#[test]
fn a_slip_in_an_allow_is_explained() {
    let slips = [
        ("return #board:swaps() > 0", "cannot be used in `allow`"),
        ("return 'Too steep'", "write `return false, \"why\"`"),
        ("return nil, 'Too steep'", "write `return false, \"why\"`"),
        ("board:add('tries', 1)", "only an `effect` may act"),
    ];
    for (body, message) in slips {
        let script = format!("potager.allow {{ id = 'slip', swap = function(board) {body} end }}");
        let Err(TurnError::Failed(failure)) = TestGame::of_level(&script, "", "SPF FFO").attempt("1,3:2,3") else {
            panic!("{body} was not stopped");
        };
        assert!(failure.problem.cause.contains(message), "{}", failure.problem);
    }
}

#[test]
fn with_no_move_left_the_items_are_shuffled_or_the_level_is_lost() {
    let stuck = |word: &str| {
        let script = format!(
            "potager.ruleset {{ id = 'strict', extends = 'garden', stuck = '{word}' }}
            potager.bonus {{ id = 'wait', effect = function() end }}"
        );
        let mut table = TestGame::of_level(&script, "rules = 'strict'", "SFPO POSF SF{7}PO POSF");
        let log = table.attempt("wait@1,1").unwrap();
        (table, log.redeals().collect::<Vec<_>>())
    };
    let sorted = |board: &str| {
        let mut signs: Vec<char> = board.chars().collect();
        signs.sort();
        signs
    };
    let (shuffled, redeals) = stuck("shuffle");
    assert_eq!(redeals, [Redeal::Shuffled]);
    assert_eq!(sorted(&shuffled.board()), sorted("SFPO POSF SF{7}PO POSF"));
    assert!(shuffled.board().contains("F{7}") && !shuffled.game.every_turn(&shuffled.rules).unwrap().is_empty());
    assert_eq!(stuck("lose").0.game.outcome(), Some(Outcome::Stuck));
}

#[test]
fn a_chain_runs_diagonally_or_comes_back_only_if_its_move_says_so() {
    let chain = |fields: &str| {
        let script = format!(
            "potager.move {{ id = 'link', asks = 'path', {fields} options = function() return {{}} end,
              effect = function(board, at) board:add_score(#at.path) end }}"
        );
        let mut table = TestGame::of_level(&script, "", "SP FO");
        ["link@1,1=2,2", "link@1,1=1,2=1,1"].map(|turn| table.attempt(turn).is_ok())
    };
    assert_eq!(chain(""), [false, false]);
    assert_eq!(chain("diagonal = true,"), [true, false]);
    assert_eq!(chain("revisit = true,"), [false, true]);
}

#[test]
fn a_direction_is_written_as_a_word() {
    let script =
        "potager.move { id = 'tilt', asks = 'direction', effect = function(board, at) board:add(at.choice, 1) end }";
    let mut table = TestGame::of_level(script, "", "SP FO");
    table.play(" Tilt = LEFT ");
    assert_eq!(table.counter("left"), 1);
    assert_eq!(table.refusal("tilt@1,1"), Refusal::WrongChoice);
    assert_eq!("tilt=west".parse::<Turn>().unwrap_err(), "`west` is no direction; write up, down, left or right");
}

#[test]
fn listing_the_swaps_leaves_the_event_as_it_was() {
    let script = "potager.allow { id = 'any', swap = function() return true end }
                  potager.adjust { id = 'look', times = function(event, board) board:swaps() return #event.cleared end }";
    assert_eq!(TestGame::modded(script, "ece", "SSSF FPFO OFOM").play("")[0].score, 3 * 3);
}
