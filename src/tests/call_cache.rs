//! A call that is remembered must do what running it would.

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

#[test]
fn it_follows_counters_and_a_matchs_own_cells() {
    let effect = "board:clear(board:cell(1, 2 + board:add('calls')))";
    assert_eq!(results(effect, &["SSFPO", "SSFPO"]), ["...PO", "...PO"]);
    let boards = ["SSFPO", "FSSPO", "FSSSO"];
    assert_eq!(results("board:clear(match.cells:shift(0, 1))", &boards), ["...PO", "F...O", "F...."]);

    let script = "potager.on { id = 'by_count', event = 'fired', effect = function(board)
                    board:clear(board:cell(2, board:get('column'))) end }";
    let rules = sound(&[("mod.lua", script)]).rulebook.rules("ece").unwrap();
    for (column, after) in [(1, "... .PO"), (3, "... FP."), (1, "... .PO")] {
        let layout = Layout::read(&Source::new("board", "SSS\nFPO"), &rules).unwrap();
        let mut level = Level { refill: false, ..Level::sandbox(layout, Level::default_kinds(), &rules) };
        level.inventory.counters.insert("column".into(), column);
        let mut game = Game::as_drawn(&Arc::new(level), &rules, 1).unwrap();
        game.resolve(None, &rules, &mut ()).unwrap();
        assert_eq!(game.board().text(&rules).join(" "), after);
    }
}

/// A watched game runs every `add` and `times`, and a bot's recalls them.
#[test]
fn a_bots_game_scores_as_a_watched_one_with_any_relics() {
    let content = Content::built_in();
    let definitions = content.rulebook.definitions();
    let mut relics =
        Vec::from_iter(definitions.all().filter(|(_, rule)| rule.is_kept()).map(|(_, rule)| rule.id.to_string()));
    let mut rng = crate::base::Rng::new(1);
    rng.shuffle(&mut relics);
    assert!(relics.len() >= 40);
    for held in relics.chunks(8) {
        let mut level = Level::sandbox(Layout::random(8, 8), Level::default_kinds(), &definitions);
        level.rules = "seasons:run".into();
        level.moves = Some(20);
        level.inventory.relics = held.to_vec();
        let rules = content.rulebook.rules_for(&level).unwrap();
        let (mut watched, _) = Game::start(&Arc::new(level), &rules, 1).unwrap();
        let mut unwatched = watched.clone();
        while watched.outcome().is_none() {
            let turn = watched.legal_turns(&rules).draw_firing(&mut rng).unwrap().unwrap();
            watched.attempt(&turn, &rules).unwrap();
            unwatched.play(&turn, &rules, &mut ()).unwrap();
            assert_eq!(unwatched.snapshot(&rules), watched.snapshot(&rules), "{held:?}");
        }
        assert!(watched.status().score > 0);
    }
}

#[test]
fn a_times_that_keeps_state_is_still_run_in_a_watched_game() {
    let script = "local calls = 0
                  potager.adjust { id = 'rising', times = function() calls = calls + 1 return calls end }";
    assert_eq!(TestGame::modded(script, "ece", "SSS FFF").play("")[0].score, 3 + 2 * 3);
}
