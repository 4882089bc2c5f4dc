//! What a turn costs, how it ends, and how a level opens.

use std::time::Duration;

use super::*;
use crate::match3::{HARD_STOP, OpeningError, Outcome, Redeal};

#[test]
fn a_refused_turn_costs_nothing() {
    let script =
        r#"potager.bonus { id = "shy", effect = function(board) board:set("n", board:random(9)) return false end }"#;
    let mut table = TestGame::with(script, "extended", "SS#F POO*.[crate]", |level| {
        level.moves = Some(3);
        level.bonuses.insert("bomb".into(), 0);
    });
    let refused = [
        ("1,1:1,2", Refusal::Identical),
        ("1,2:1,3", Refusal::Hole),
        ("2,3:2,4", Refusal::Blocked),
        ("1,1:0,1", Refusal::OffTheBoard),
        ("1,1:2,2", Refusal::NotNeighbours),
        ("bomb@1,1", Refusal::OutOfStock),
        ("rocket_h@1,3", Refusal::Hole),
        ("joker@1,1", Refusal::WrongChoice),
        ("joker@1,1=Z", Refusal::WrongChoice),
        ("shy@1,1", Refusal::Declined),
    ];
    for (turn, why) in refused {
        assert_eq!(table.refusal(turn), why);
    }
    assert_eq!(TestGame::new("garden", "SFSS POMP").refusal("2,1:2,2"), Refusal::NoMatch);
}

#[test]
fn a_swap_that_makes_nothing_stays_and_costs_a_move_but_a_bonus_costs_none() {
    let mut table = TestGame::with("", "extended", "OO*F PSM", |level| level.moves = Some(3));
    assert_eq!(table.play("1,1:1,2").len(), 0);
    assert_eq!(table.board(), "O*OF PSM");
    table.play("rocket_v@1,3");
    assert_eq!(table.game.status().moves_left, Some(2));
    assert_eq!(table.game.status().stock_of(table.rules.find("rocket_v").unwrap()), Some(998));
}

#[test]
fn the_last_move_can_still_win() {
    for (asked, outcome) in [(3, Outcome::Won), (4, Outcome::OutOfMoves)] {
        let mut table = TestGame::with("", "ece", "SSFS PMPM", |level| {
            level.moves = Some(1);
            level.contract.kinds = vec![(kind('S'), asked)];
        });
        table.play("1,4:1,3");
        assert_eq!(table.game.outcome(), Some(outcome));
        assert_eq!(table.refusal("2,1:2,2"), Refusal::LevelOver);
    }
}

#[test]
fn the_clock_ends_a_level() {
    let mut table = TestGame::with("", "ece", "SF", |level| level.seconds = Some(2));
    table.game.spend(Duration::from_millis(1999));
    assert_eq!(table.game.outcome(), None);
    table.game.spend(Duration::from_millis(1));
    assert_eq!(table.game.outcome(), Some(Outcome::OutOfTime));
}

#[test]
fn a_puzzle_with_nothing_left_to_swap_is_lost() {
    let mut table = TestGame::new("ece", "SS.S");
    table.play("1,4:1,3");
    assert_eq!(table.game.outcome(), Some(Outcome::Stuck));
}

#[test]
fn items_fall_past_holes_and_cascade() {
    let mut table = TestGame::new("ece", "F.. #.. SSS OFF");
    let waves = table.play("");
    assert_eq!(table.board(), "... #.. F.. OFF");
    let in_first_column = waves[0].movements.iter().filter(|fall| fall.to.col == 0);
    let rows: Vec<_> = in_first_column.map(|fall| (fall.from.row, fall.to.row)).collect();
    assert_eq!(rows, [(0, 2), (-1, 0)]);
    let waves = TestGame::new("ece", "F.. S.. S.. SFF").play("");
    assert_eq!(
        waves.iter().map(|wave| wave.credit().collect::<Vec<_>>()).collect::<Vec<_>>(),
        [[(kind('S'), 3)], [(kind('F'), 3)]]
    );
}

#[test]
fn a_calm_figure_takes_only_its_own_cells_but_a_special_fires_in_full() {
    let calm = r#"potager.change("farm", { calm_after = 3 })"#;
    let mut table = TestGame::modded(calm, "farm", "..M... ..S... M.S..P MMSMM.");
    let waves = table.play("");
    assert!(waves[1].is_calm && !waves[0].is_calm);
    assert_eq!((table.fired(&waves[1]), table.board()), ("line4".into(), "...... ...... .....P M.....".into()));
    let mut table = TestGame::modded(calm, "farm", "M*... S... S... SMMP");
    table.play("");
    assert_eq!(table.board(), ".... .... .... ....");
}

#[test]
fn an_endless_cascade_is_stopped_and_dealt_again_with_its_specials_in_place() {
    let script = r#"potager.change("line3", { effect = function(board, match)
        for row, col in match.cells:each() do board:put(row, col, match.kind) end
    end })"#;
    let mut table = TestGame::modded(script, "ece", "SSFS .#.P*");
    let log = table.attempt("1,4:1,3").unwrap();
    assert_eq!(log.waves().count(), HARD_STOP as usize);
    assert_eq!(log.redeals().collect::<Vec<_>>(), [Redeal::HardStop]);
    assert!(table.board().ends_with('*') && table.board().contains(" .#."));
    assert_eq!(table.play("").len(), 0);
}

fn farm_level(side: usize, asked: u64) -> (Arc<Level>, Rules) {
    let rules = Content::built_in().rulebook.rules("farm").unwrap();
    let mut level = Level::sandbox(Layout::random(side, side), Level::default_kinds(), &rules);
    level.contract.kinds = vec![(kind('S'), asked)];
    (Arc::new(level), rules)
}

#[test]
fn an_opening_cascade_is_credited_but_never_fills_more_than_half_the_contract() {
    let (level, rules) = farm_level(9, 12);
    let done = |seed| Game::start(&level, &rules, seed).unwrap().0.status().goals[0].done;
    assert_eq!((0..40).map(done).max(), Some(6));
}

#[test]
fn an_opening_that_always_gives_too_much_opens_with_no_figure() {
    let (level, rules) = farm_level(30, 1);
    let (game, log) = Game::start(&level, &rules, 1).unwrap();
    assert_eq!((log.waves().count(), game.status().score), (0, 0));
    assert!(game.preview(None, &rules).unwrap().is_none());
}

#[test]
fn a_figure_that_no_deal_avoids_is_the_levels_fault_unless_it_is_a_mods() {
    let table = TestGame::new("ece", "SSS?");
    let Err(OpeningError::Level(problem)) = Game::start(table.game.level(), &table.rules, 1) else { panic!() };
    assert!(problem.cause.contains("`line3`") && problem.cause.contains("line3.lua"), "{problem}");
    let table = TestGame::modded(
        r#"potager.figure { id = "all", find = function(board) return board:all() end }"#,
        "ece",
        "??",
    );
    let Err(OpeningError::Script(failure)) = Game::start(table.game.level(), &table.rules, 1) else { panic!() };
    assert!(failure.problem.to_string().starts_with("mod.lua:1: "));
}

#[test]
fn a_failing_script_undoes_the_turn_and_only_it_is_switched_off() {
    let script = "potager.scoring('farm', { line3 = function() error('no points') end })
        potager.special { id = 'dud', mark = '!', effect = function() error('no bang') end }";
    let mut table = TestGame::modded(script, "farm", "S!SFS");
    for message in ["mod.lua:1: no points", "mod.lua:2: no bang"] {
        let Err(TurnError::Failed(failure)) = table.attempt("1,4:1,3") else { panic!() };
        assert_eq!((failure.problem.to_string(), table.board()), (message.into(), "S!SFS".into()));
        table.rules.disable([&table.rules.to_disable(&failure)]);
    }
    assert_eq!(table.play("1,4:1,3")[0].score, 3);
}

#[test]
fn a_board_whose_only_matches_were_a_lost_figures_is_dealt_again() {
    let script = "potager.figure { id = 'pair', line = 2, effect = function() error('no') end }";
    let mut table = TestGame::modded(script, "garden", "SFPO MSFP OMSF");
    let snapshot = table.game.snapshot(&table.rules);
    let plain = Content::built_in().rulebook.rules("garden").unwrap();
    let Err(TurnError::Failed(failure)) = table.attempt("1,1:1,2") else { panic!() };
    table.rules.disable([&table.rules.to_disable(&failure)]);
    table.game.keep_playable(&table.rules).unwrap();
    for (game, rules) in [(&table.game, &table.rules), (&Game::restore(&snapshot, &plain).unwrap(), &plain)] {
        assert!(game.legal_turns(rules).sure().next().is_some());
    }
}

#[test]
fn a_snapshot_outlives_the_mod_that_made_its_specials_and_tiles() {
    let script = "potager.special { id = 'a', mark = '!' } potager.tile { id = 'rock', blocks = true }";
    let table = TestGame::modded(script, "ece", "S!F*[frost:2]_! .[rock]P.");
    let saved = serde_json::to_string(&table.game.snapshot(&table.rules)).unwrap();
    let rules = Content::built_in().rulebook.rules("ece").unwrap();
    let game = Game::restore(&serde_json::from_str(&saved).unwrap(), &rules).unwrap();
    let rows = game.board().text(&rules);
    assert!(rows[0].starts_with("SF*[frost:2]") && rows[1].ends_with("P."), "{rows:?}");
    assert_eq!(game.board().positions().filter(|&pos| game.board().get(pos).kind().is_some()).count(), 5);
}
