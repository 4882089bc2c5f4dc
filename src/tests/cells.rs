//! Empty cells, ways of falling, walls, tiles over items, large tiles and wild kinds.

use super::*;
use crate::match3::EngineVersion;
use crate::script::{Rulebook, ScriptSet};

const TOOLS: &str = "potager.tile { id = 'rock', blocks = true, hit_by = {} }
    potager.tile { id = 'chain', layer = 'over', holds = true }
    potager.tile { id = 'slab', size = { 2, 2 }, layers = 2, points = 0 }
    potager.kind { id = 'W', wild = true }
    potager.move { id = 'pop', effect = function(board, at) board:clear(board:cell(at.row, at.col)) end }";

/// The board after a turn.
fn after(keys: &str, board: &str, turn: &str) -> String {
    let mut table = TestGame::of_level(TOOLS, keys, board);
    table.play(turn);
    table.board()
}

/// The same after a bonus with that body, where nothing falls.
fn after_script(body: &str, keys: &str, board: &str) -> TestGame {
    let script = format!("{TOOLS} potager.bonus {{ id = 'try', effect = function(board) {body} end }}");
    let mut table = TestGame::of_level(&script, &format!("fall = 'none'\n{keys}"), board);
    table.play("try@1,1");
    table
}

#[test]
fn a_held_item_is_passed_or_stops_the_fall() {
    let column = "SF P[chain]O MS";
    assert_eq!(after("", column, "pop@3,1"), ".F P[chain]O SS");
    assert_eq!(after("fall = 'stop'", column, "pop@3,1"), "SF P[chain]O _S");
    assert_eq!(after("fall = 'slide'", column, "pop@3,1"), "S. P[chain]F OS");
}

#[test]
fn a_wall_stops_a_fall_only_where_falls_stop() {
    let wall = "walls = [['2,1', '1,1']]";
    assert_eq!(after(wall, "SF PO", "pop@2,1"), ".F SO");
    assert_eq!(after(&format!("{wall}\nfall = 'stop'"), "SF PO", "pop@2,1"), "SF _O");
}

#[test]
fn no_item_slides_through_walls() {
    let keys = "fall = 'slide'\nwalls = [['1,1', '2,1'], ['2,1', '2,2']]";
    assert_eq!(after(keys, "SF PO", "pop@2,1"), "SF _O");
}

#[test]
fn an_item_slides_along_a_flow_that_runs_sideways() {
    assert_eq!(after("fall = 'slide'\ngravity = 'right'", ".[rock]FO SPM", "pop@1,3"), ".[rock]SF .PM");
}

#[test]
fn the_cells_under_a_blocker_fill_once_it_breaks() {
    assert_eq!(after("fall = 'stop'", "SF .[crate]O _M", "pop@2,1"), ".F .O SM");
}

#[test]
fn an_empty_cell_that_a_fall_can_reach_is_filled_at_the_start() {
    let content = sound(&[("levels/a/1.toml", "rules = 'ece'\nmoves = 9\ncontract.S = 9\nboard = '''_?\n?_'''")]);
    let level = levels_of(&content, "a").remove(0);
    let (game, _) = Game::start(&level, &content.rulebook.rules_for(&level).unwrap(), 1).unwrap();
    assert!(game.board().positions().all(|pos| game.board().get(pos).is_item()));
}

#[test]
fn what_cannot_move_is_refused_with_its_reason() {
    let mut table = TestGame::of_level(TOOLS, "fall = 'none'\nwalls = [['1,2', '2,2']]", "_SF[chain] POM");
    assert_eq!(table.refusal("1,2:1,1"), Refusal::Empty);
    assert_eq!(table.refusal("1,2:1,3"), Refusal::Held);
    assert_eq!(table.refusal("2,2:1,2"), Refusal::Wall);
}

#[test]
fn a_line_crosses_a_wall_and_takes_a_held_item() {
    assert_eq!(after("walls = [['2,1', '2,2']]", "SPF F[frost][chain]FO", "1,3:2,3"), "... SPO");
}

#[test]
fn removing_earns_nothing_and_fires_nothing() {
    let table = after_script("board:remove(board:row(1))", "", "S*F[frost] PO");
    assert_eq!(table.board(), "__[frost] PO");
    assert_eq!(table.game.status().score, 0);
}

#[test]
fn a_large_tile_is_one_thing_however_it_is_written() {
    for board in ["S[slab]F PO", "S[slab]F[slab] P[slab]O[slab]"] {
        let table = after_script("board:clear(board:all())", "contract.tiles.slab = 'all'", board);
        assert_eq!(table.board(), "_[slab:1]_[slab:1] _[slab:1]_[slab:1]");
        assert_eq!(table.game.status().goals[0].asked, 1);
    }
}

#[test]
fn unlaying_takes_a_whole_tile_and_counts_unless_it_only_moved() {
    let keys = "contract.tiles.slab = 2";
    let gone = after_script("board:unlay(board:cell(2, 2), 'slab')", keys, "S[slab][chain]FM POS");
    assert_eq!(gone.board(), "S[chain]FM POS");
    assert_eq!(gone.game.status().goals[0].done, 1);

    let moved = after_script("board:unlay(board:all()) board:lay(1, 2, 'slab')", keys, "S[slab][chain]FM POS");
    assert_eq!(moved.board(), "SF[slab]M[slab] PO[slab]S[slab]");
    assert_eq!(moved.game.status().goals[0].done, 0);
}

#[test]
fn a_wild_item_joins_two_lines_and_wild_items_alone_make_none() {
    let mut table = TestGame::of_level(TOOLS, "", "SSWFF PO#OP WWW#S");
    let wave = table.play("").remove(0);
    assert_eq!(table.taken(&wave), "xxxxx ..... .....");
    let kinds: Vec<_> = wave.firings.iter().map(|firing| firing.kind).collect();
    assert_eq!(kinds, [Some(kind('S')), Some(kind('F'))]);
}

#[test]
fn a_value_stops_at_9999() {
    let table = after_script("board:set_value(1, 1, 2048) board:set_value(1, 2, 10000)", "", "SF PO{9999}");
    assert_eq!(table.board(), "S{2048}F{9999} PO{9999}");
}

#[test]
fn the_scripts_of_an_older_replay_keep_their_limit_on_values() {
    let script = "potager.bonus { id = 'try', effect = function(board) board:set_value(1, 1, 500) end }";
    let mut scripts = ScriptSet::clone(&sound(&[("mod.lua", script)]).scripts);
    scripts.engine = EngineVersion::V2;
    let mut table = TestGame::of_level(script, "", "SF PO");
    table.rules = Rulebook::load(&Arc::new(scripts)).rules("ece").unwrap();
    table.play("try@1,1");
    assert_eq!(table.board(), "S{99}F PO");
}

#[test]
fn a_level_that_cannot_be_laid_out_says_where_and_why() {
    let mistakes = [
        ("board = 'S[slab]F'", "4:11: `slab` is 2×2, and from 1,1 it meets a hole or the edge"),
        ("board = 'S[frost][rock]F'", "4:18: 1,1 has both `frost` and `rock`; a cell holds one tile in each `layer`"),
        ("board = 'S{10000}F'", "4:11: a value is a number from 0 to 9999"),
        ("board = 'SF'\ntiles_over = 'f .'", "5:15: `frost` lies under its item, so it belongs in `tiles`"),
        ("board = 'SFP'\nwalls = [['1,1', '1,3']]", "5:9: a wall stands between two cells that share a side"),
        ("board = 'SF'\nwalls = [['1,2', '1,3']]", "5:9: a wall cannot be at 1,3, which is off the board"),
        ("board = 'SF'\nfall = 'slides'", "5:8: `fall` cannot be `slides`; did you mean `slide`?"),
        ("board = 'SF'\ncounters.mana = 3", "5:17: no `potager.counter` declares `mana`"),
    ];
    for (keys, message) in mistakes {
        let level = format!("rules = 'ece'\nmoves = 9\ncontract.S = 9\n{keys}");
        let said = messages(&Content::with_mods(&[("mod.lua", TOOLS), ("levels/a/1.toml", &level)])).concat();
        assert!(said.contains(&format!("1.toml:{message}")), "{said}");
    }
}
