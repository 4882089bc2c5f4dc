//! The garden's chapters: their mechanisms, their bosses, and what `campaign.toml` says of them.

use super::*;
use crate::match3::{Outcome, Pos};

/// Three beds, and the swap that makes a line in each.
const THREE_MOVES: &str = "SFSS#SFSS#SFSS";
const SWAPS: [&str; 3] = ["1,1:1,2", "1,6:1,7", "1,11:1,12"];

fn game(keys: &str, board: &str) -> TestGame {
    TestGame::in_package("chapters", keys, board)
}

fn value(table: &TestGame, row: i64, col: i64) -> u16 {
    table.game.board().value(Pos::numbered(row as _, col as _))
}

#[test]
fn an_acorn_leaves_only_through_a_basket() {
    let keys = "with = ['acorn', 'acorns', 'gather_acorns']\ncontract.counters.acorns = 2";
    let mut table = game(keys, "P_&_&O SFS[basket]S");
    table.play("2,1:2,2");
    assert_eq!((table.counter("chapters:acorns"), table.board().matches('&').count()), (1, 1));
}

#[test]
fn only_what_the_contract_needs_grows_and_it_counts_for_more() {
    let mut table = game("with = ['growth', 'harvest_growth']\ncontract = { P = 50, S = 50 }", "SFS{4}S MPOP{9}");
    let waves = table.play("1,1:1,2");
    assert_eq!([2, 3, 4].map(|col| value(&table, 2, col)), [1, 0, 9]);
    assert_eq!(Vec::from_iter(waves[0].credit()), [(kind('S'), 7)]);
}

#[test]
fn a_belt_carries_its_items_round_after_a_move_and_not_after_a_bonus() {
    let keys = "with = ['belts', 'trowel']\nbonuses.trowel = 1\ncontract.M = 9\ntiles = \"....#....\\n>>>.#####\"";
    let mut table = game(keys, "SFSS#SFSS POMP#####");
    let kinds = |table: &TestGame| {
        table.board().split(' ').nth(1).unwrap().replace("[chapters:belt_right]", "").replace('#', "")
    };
    table.play("1,1:1,2");
    assert_eq!(kinds(&table), "MPOP");
    table.play("chapters:trowel@1,1");
    assert_eq!(kinds(&table), "MPOP");
}

#[test]
fn a_worm_loses_the_level_unless_it_is_taken_in_time() {
    let keys = "with = ['worm', 'worms', 'worms_eat']\ncontract.counters.worms = 1";
    let mut table = game(keys, &format!("{THREE_MOVES}#P~{{2}}"));
    table.play(SWAPS[0]);
    assert_eq!((value(&table, 1, 16), table.game.outcome()), (1, None));
    table.play(SWAPS[1]);
    assert_eq!(table.game.outcome(), Some(Outcome::Lost));
    let mut table = game(keys, "SFS~{1}S");
    table.play(SWAPS[0]);
    assert_eq!(table.game.outcome(), Some(Outcome::Won));
}

#[test]
fn the_wind_turns_every_third_move() {
    let mut table = game("with = ['wind', 'wind_turns']\ncontract.M = 9", THREE_MOVES);
    let steps = SWAPS.map(|swap| {
        table.play(swap);
        table.game.board().flow().map_or(Pos::DOWN, |flow| flow.step(Pos::default()))
    });
    assert_eq!(steps, [Pos::DOWN, Pos::DOWN, Pos::LEFT]);
}

#[test]
fn the_moths_worms_start_with_all_their_moves() {
    let keys = "with = ['moth', 'worm', 'worms_eat']\ncontract.counters.moth_health = 99";
    let mut table = game(keys, &format!("{THREE_MOVES}#POM#.[moth]. ###############MPO#.."));
    for swap in SWAPS {
        table.play(swap);
    }
    assert_eq!(value(&table, 1, 17), 8);
}

#[test]
fn a_boss_is_hurt_from_beside_and_leaves_when_it_is_beaten() {
    let fight = |health: u32| {
        let keys = format!("with = ['snail', 'snail_health', 'hurt_snail']\ncontract.counters.snail_health = {health}");
        let mut table = game(&keys, "SFS{3}S P.[snail:1].[snail:2]O M.[snail:3].[snail:4]P");
        table.play(SWAPS[0]);
        (
            table.counter("chapters:snail_health"),
            table.game.outcome() == Some(Outcome::Won),
            table.board().contains("snail"),
        )
    };
    assert_eq!([fight(6), fight(5)], [(5, false, true), (5, true, false)]);
}

#[test]
fn each_chapter_of_the_garden_ends_on_a_boss_whatever_marks_a_mod_takes() {
    let script = "for mark in ('umrs<>v^'):gmatch('.') do potager.tile { id = 't' .. mark:byte(), mark = mark } end";
    let plain = sound(&[]);
    let modded = sound(&[("old.lua", script)]);
    let tiles = |content: &Content, level: &Level| {
        let rules = content.rulebook.definitions();
        level.layout.build(&rules).0.text(&rules)
    };
    let levels = levels_of(&plain, "garden");
    for (level, other) in levels.iter().zip(levels_of(&modded, "garden")) {
        assert_eq!(tiles(&plain, level), tiles(&modded, &other));
    }
    let chapters = &plain.campaign("garden").unwrap().chapters;
    assert_eq!((levels.len(), chapters.len()), (40, 8));
    for (chapter, end) in chapters.iter().zip(chapters[1..].iter().map(|next| next.first).chain([40])) {
        assert!(levels[end - 1].contract.counters.iter().any(|(id, _)| Some(id) == chapter.picture.as_ref()), "{end}");
    }
}

#[test]
fn a_slip_in_chapters_or_rewards_names_its_line() {
    for (header, message) in [
        ("[[chapters]]\nname = 'A'\nfirst = 'frist'", "3:9: this campaign has no level `frist`; did you mean `first`?"),
        ("[[chapters]]\nname = 'A'\nfirst = 'First.toml'\npicture = 'bom'", "4:11: `picture` names `bom`, which"),
        ("[rewards]\nevery = 0\nbonuses = ['bomb']", "2:9: `every` is a number of stars, from 1"),
        ("[rewards]\nevery = 1\nbonuses = []", "3:11: `bonuses` is empty"),
        ("[rewards]\nevery = 1\nbonuses = ['bom']", "3:11: there is no bonus `bom`; did you mean `bomb`?"),
    ] {
        let level = "rules = 'farm'\nrows = 5\ncols = 5\nmoves = 9\ncontract.F = 9";
        let said = messages(&Content::with_mods(&[("levels/a/first.toml", level), ("levels/a/campaign.toml", header)]));
        assert!(said.len() == 1 && said[0].contains(message), "{said:?}");
    }
}

#[test]
fn a_boss_that_was_saved_as_four_tiles_is_one() {
    let quarters = [(1, 1), (1, 2), (2, 1), (2, 2)].into_iter().zip(1..);
    let tiles: Vec<_> = quarters.map(|(cell, quarter)| (cell, "chapters:mole", quarter)).collect();
    let saved = serde_json::json!({ "rows": ["..S", "..F"], "tiles": tiles });
    let rules = sound(&[]).rulebook.definitions();
    let (board, undealt) = serde_json::from_value::<Layout>(saved).unwrap().build(&rules);
    let mole = rules.find("chapters:mole").unwrap();
    assert_eq!((board.tiles_of(mole).count(), board.cells_of_tile(mole).len(), undealt.len()), (1, 4, 0));
}
