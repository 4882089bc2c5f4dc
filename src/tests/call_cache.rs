//! An effect that is remembered must do what running it would.

use super::*;

/// What the effect of a pair of suns makes of each board in turn, in one Lua state.
fn results(effect: &str, boards: &[&str]) -> Vec<String> {
    let script = format!(
        "local calls = 0
         potager.ruleset {{ id = 'pairs' }}
         potager.figure {{ id = 'pair', rules = 'pairs', line = 2, effect = function(board, match) {effect} end }}"
    );
    let rules = sound(&[("mod.lua", &script)]).rulebook.rules("pairs").unwrap();
    let result = |board: &&str| {
        let layout = Layout::read(&Source::new("board", &board.replace(' ', "\n")), &rules).unwrap();
        let level = Level { refill: false, ..Level::sandbox(layout, Level::default_kinds(), &rules) };
        let mut game = Game::as_drawn(&Arc::new(level), &rules, 1).unwrap();
        game.resolve(None, &rules, &mut ()).unwrap();
        game.board().text(&rules).join(" ")
    };
    boards.iter().map(result).collect()
}

#[test]
fn it_follows_the_place_the_kind_and_the_direction() {
    let effect = "board:put(match.row + 1, match.col + 2, match.direction == 'vertical' and 'M' or match.kind)";
    let boards = ["SS.. ....", "SS.. ....", "FF.. ....", ".SS. ....", "S... S..."];
    assert_eq!(results(effect, &boards), [".... ..S.", ".... ..S.", ".... ..F.", ".... ...S", ".... ..M."]);
}

#[test]
fn it_follows_the_ground() {
    let boards = ["SSFP", "SSFPO", "SS#PO"];
    assert_eq!(results("board:clear(board:row(match.row))", &boards), ["....", ".....", "..#.."]);
    assert_eq!(results("board:fire(board:cell(1, #board:all()))", &boards), ["..F.", "..FP.", "..#.O"]);
}

#[test]
fn what_reads_anything_else_is_run_each_time() {
    for (column, boards) in [
        ("board:kind_at(1, 5) == 'O' and 3 or 4", ["SSFPO", "SSFPM"]),
        ("3 + #board:of_kind('M')", ["SSFPO", "SSFPM"]),
        ("(function() calls = calls + 1 return 2 + calls end)()", ["SSFPO", "SSFPM"]),
    ] {
        assert_eq!(results(&format!("board:clear(board:cell(1, {column}))"), &boards), ["...PO", "..F.M"], "{column}");
    }
    // A run of three has its anchor where a run of two that starts one cell later has.
    assert_eq!(results("board:clear(board:cell(1, match.size + 2))", &[".SSFP", "SSSFP"]), ["....P", "...F."]);
}

#[test]
fn a_set_keeps_its_cells_for_as_long_as_a_script_can_reach_it() {
    let many = "local sets = {} for n = 1, 40 do sets[n] = board:cell(1, n) | board:of_kind('M') end
                board:clear(sets[3] | sets[40])";
    assert_eq!(results(many, &["SSFPOM", "SSFMOP"]), ["...PO.", "....OP"]);
    let kept = "calls = calls == 0 and board:of_kind('M') or calls
                board:clear(board:of_kind('O') | calls)";
    assert_eq!(results(kept, &["SSFPOM", "SSOMPF"]), ["..FP..", "...MP."]);
}
