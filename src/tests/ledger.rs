//! Every point has its line.

use super::*;
use crate::base::{Lang, Rng};
use crate::bot::Bot;

fn lines(game: &mut TestGame, turn: &str) -> Vec<String> {
    let waves = game.play(turn);
    waves.iter().flat_map(|wave| &wave.ledger).map(|line| line.text(&game.rules, Lang::En)).collect()
}

#[test]
fn in_every_level_the_lines_of_a_turn_add_up_to_what_it_scored() {
    let content = Content::built_in();
    for campaign in ["garden", "arcade", "seasons", "endless", "farm"] {
        for level in levels_of(&content, campaign) {
            let mut level = Level::clone(&level);
            if campaign == "seasons" {
                let relics = ["onion_soup", "mole", "jam_pot", "scarecrow", "watering_can", "hedge"];
                level.inventory.relics = relics.map(|id| format!("seasons:{id}")).into();
            }
            let rules = content.rulebook.rules_for(&level).unwrap();
            let (mut game, _) = Game::start(&Arc::new(level), &rules, 1).unwrap();
            let rng = &mut Rng::new(1);
            while game.outcome().is_none() && game.status().moves_made < 30 {
                let before = game.status().score as i64;
                let turn = Bot::Casual.choose_until_accepted(&game, &rules, rng).unwrap().unwrap();
                let log = game.attempt(&turn, &rules).unwrap();
                for (wave, _) in log.waves() {
                    assert_eq!(wave.ledger.iter().map(|line| line.points).sum::<i64>(), wave.score);
                }
                let in_waves: i64 = log.waves().map(|(wave, _)| wave.score).sum();
                assert_eq!(before + in_waves, game.status().score as i64, "{:?}", game.level().name);
            }
        }
    }
}

#[test]
fn a_line_names_each_addition_and_multiplier() {
    let keys = "rules = 'seasons:run'\nrelics = ['seasons:jam_pot', 'seasons:trowel']";
    let mut game = TestGame::of_level("", keys, "..F FF.");
    assert_eq!(lines(&mut game, "1,3:2,3"), ["Line of three: (30 + 60 Spade) × 3 Jam pot = 270"]);
}

#[test]
fn the_scythe_doubles_the_soup() {
    let keys = "rules = 'seasons:run'\nrelics = ['seasons:onion_soup', 'seasons:scythe']";
    let mut game = TestGame::of_level("", keys, "OOSOF PMFOP OFOFS MMSMF FPFSP");
    assert_eq!(lines(&mut game, "1,3:1,4")[1], "Onion soup: 150 × 2 Scythe = 300");
    assert_eq!(game.game.status().score, 420);
}

#[test]
fn what_a_script_adds_is_adjusted_unless_it_is_exact_or_a_penalty() {
    let script = "potager.adjust { id = 'double', name = 'Double', times = 2 }
        potager.after_turn { id = 'tip', name = 'Tip', effect = function(board)
            board:add_score(10)
            board:add_score(5, 'exact')
            board:add_score(-4)
        end }";
    let mut game = TestGame::of_level(script, "", "..F FF.");
    let expected = ["Line of three: 3 × 2 Double = 6", "Tip: 10 × 2 Double = 20", "Tip: 5", "Tip: -4"];
    assert_eq!(lines(&mut game, "1,3:2,3"), expected);
    assert_eq!(game.game.status().score, 27);
}

#[test]
fn a_mod_scores_the_same_whatever_its_package_is_called() {
    let script = "potager.adjust { id = 'more', points = function(points) return points + 6 end }";
    let other = "potager.adjust { id = 'twice', points = function(points) return points * 2 end }";
    for package in ["orchard", "zoo"] {
        let manifest = format!("id = '{package}'\nversion = '1.0.0'");
        let paths = ["mod.toml", "init.lua"].map(|file| format!("{package}/{file}"));
        let content = sound(&[(&paths[0], &manifest), (&paths[1], script), ("other.lua", other)]);
        let rules = content.rulebook.rules("seasons:run").unwrap();
        assert!(rules.find(&format!("{package}:more")).is_some());
        let layout = Layout::read(&Source::new("board", "FFF"), &rules).unwrap();
        let level = Level { refill: false, ..Level::sandbox(layout, Level::default_kinds(), &rules) };
        let mut game = TestGame { game: Game::as_drawn(&Arc::new(level), &rules, 1).unwrap(), rules };
        assert_eq!(game.play("")[0].score, 72, "{package}");
    }
}

#[test]
fn a_scoring_can_scale_a_formula() {
    let mut game = TestGame::modded("potager.scoring('farm', { ell = { times = 1.5 } })", "farm", "S.. S.. SSS");
    assert_eq!(game.play("")[0].score, 18);
}

#[test]
fn a_share_is_of_a_matchs_own_cells_or_of_what_a_blast_cleared() {
    let score = |what: &str, turn: &str, board: &str| {
        let script = format!(
            "potager.adjust {{ id = 'part', times = function(event, board) return 100 * event:share({what}) end }}
             potager.bonus {{ id = 'sweep', effect = function(board) board:clear(board:row(1)) end }}"
        );
        TestGame::modded(&script, "ece", board).play(turn)[0].score
    };
    assert_eq!(score("'S'", "", "SSSF"), 300);
    assert_eq!(score("'F'", "", "SSSF"), 0);
    assert_eq!(score("board:column(1)", "", "SSSF"), 100);
    assert_eq!(score("'F'", "sweep@1,1", "SF.FO"), 200);
}

#[test]
fn a_line_is_counted_up_to_just_what_it_earns() {
    for (adjustment, points) in [("add = 97, times = 1.15", 115), ("add = -50, times = 2", 0)] {
        let script = format!("potager.adjust {{ id = 'odd', {adjustment} }}");
        let line = TestGame::modded(&script, "ece", "SSS").play("")[0].ledger[0].clone();
        assert_eq!((line.points, line.points_with(|_| true), line.points_with(|_| false)), (points, points, 3));
    }
}
