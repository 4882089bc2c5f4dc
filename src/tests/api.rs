//! What callbacks see, and what they can do.

use super::*;

const BOARD: &str = "SFP# OO*M.[crate] .MS[frost:2]F";

/// Uses a bonus with that body at 2,2, and returns what it printed, or its error.
fn run(body: &str) -> (TestGame, String) {
    let script = format!("potager.bonus {{ id = 'try', effect = function(board, at) {body} end }}");
    let content = sound(&[("mod.lua", &script)]);
    let mut table = TestGame::with(&script, "extended", BOARD, |level| {
        level.moves = Some(5);
        level.seconds = Some(10);
        level.contract.kinds = vec![(kind('M'), 9)];
    });
    table.rules = content.rulebook.rules("extended").unwrap();
    let said = match table.attempt("try@2,2") {
        Err(TurnError::Failed(failure)) => failure.problem.cause,
        _ => content.rulebook.take_printed().join("\n").replace("mod.lua:1: ", ""),
    };
    (table, said)
}

#[test]
fn the_board_reads_as_documented() {
    let readings = [
        ("#board:all(), #board:none(), board:cell(1, 4), board:cell(0, 9)", "11 0 {} {}"),
        ("board:row(1), board:column(4)", "{1,1 1,2 1,3} {2,4 3,4}"),
        ("board:line(2, 2, 'falling'), board:line(2, 2, 'diagonal')", "{1,1 2,2 3,3} {1,1 1,3 2,2 3,1 3,3}"),
        ("board:rect(0, 3, 2, 99), board:of_kind('M'), board:of_kind(nil)", "{1,3 2,3 2,4} {2,3 3,2} {}"),
        ("board:cell(1, 1):grow(1), board:cell(1, 3):beside()", "{1,1 1,2 2,1 2,2} {1,2 2,3}"),
        ("board:row(1):shift(1, -1), board:row(1):has(1, 2)", "{2,1 2,2} true"),
        ("board:row(1) & board:column(2), board:row(1) - board:column(2)", "{1,2} {1,1 1,3}"),
        ("(board:cell(1, 1) | board:cell(1, 2)) == board:rect(1, 1, 1, 2), board:all() == board:none()", "true false"),
        ("board.rows, board.cols, table.concat(board.kinds), board.turn", "3 4 SFPOM 1"),
        ("board:kind_at(2, 2), board:kind_at(3, 1), board:special_at(2, 2), board:special_at(9, 9)", "O nil star nil"),
        ("board:of_special(), board:of_tile('crate'), board:tile_at(3, 3)", "{2,2} {2,4} frost 2"),
        (
            "board:needed('M'), board:needed('S'), board:needed('frost'), board:wanted(), board:get('n')",
            "9 0 0 {2,3 3,2} 0",
        ),
        ("at.id, at.row, at.col, at.kind, at.wave, at.choice, at.size", "try 2 2 O 1 nil nil"),
        ("#board:pick(board:row(1), 2), board:pick(board:row(1), 9), board:random(1)", "2 {1,1 1,2 1,3} 1"),
    ];
    for (expression, printed) in readings {
        assert_eq!(run(&format!("print({expression})")).1, printed);
    }
    assert_eq!(run("for row, col in board:column(4):each() do print(row, col) end").1, "2 4\n3 4");
}

#[test]
fn effects_see_the_board_as_it_was_and_the_first_put_wins() {
    let (table, printed) = run("board:clear(board:cell(1, 1)) board:put(1, 1, 'P', 'star') board:put(1, 1, 'F')
        board:put(2, 2, 'M') board:put(1, 4, 'S') board:put(2, 4, 'S') board:lay(3, 1, 'frost') print(board:kind_at(1, 1))");
    assert_eq!(printed, "mod.lua:2: S");
    assert_eq!(table.board(), "P*FP# OMM.[crate] .[frost]MS[frost:2]F");
    assert_eq!(table.game.status().score, 1);
}

#[test]
fn rewards_add_and_take_away_down_to_nothing() {
    let (table, printed) =
        run("board:add_moves(2) board:add_seconds(-3) board:grant('bomb', -5000) board:credit('M', 4)
        board:set('n', 7) print(board:get('n'), board:needed('M'))");
    let status = table.game.status();
    assert_eq!((status.moves_left, status.time_left.unwrap().as_secs(), status.goals[0].done), (Some(7), 7, 4));
    assert_eq!((status.stock_of(table.rules.find("bomb").unwrap()), &*printed), (Some(0), "mod.lua:2: 7 9"));
}

#[test]
fn a_slip_in_a_callback_is_explained() {
    let slips = [
        ("board.clear(board:all())", "write `board:clear(cells)`, with a colon and not a dot"),
        ("board:clear(1, 2)", "`board:clear(cells)`: `cells` must be a cell set, such as `board:row(1)`, not 1"),
        ("board:cell(1)", "`board:cell(row, col)`: `col` must be a whole number, not nil"),
        ("board:of_kind('Z')", "`board:of_kind(kind)`: `kind` must be one of the kinds FMOPS, not \"Z\""),
        ("board:put(1, 1, 'S', 'strar')", "did you mean `star`?"),
        ("board:all():grew(1)", "`cells` has no `grew`; did you mean `grow`?"),
        ("print(at.colum)", "has no `colum`; did you mean `col`?"),
        ("print(board:all() + board:all())", "cell sets are joined with `|`, not `+`"),
        ("board.rows = 3", "`board` cannot be changed"),
        ("potager.figure { id = 'late', line = 3 }", "works only while scripts load"),
    ];
    for (body, message) in slips {
        let (_, said) = run(body);
        assert!(said.contains(message), "{body}: {said}");
    }
}

#[test]
fn a_match_knows_its_box_and_what_it_took() {
    let script = "potager.change('ell', { effect = function(board) board:clear(board:row(1)) end })
        potager.scoring('farm', { ell = function(m)
          assert(m.top .. m.left .. m.bottom .. m.right .. m.width .. m.height .. m.size .. #m.cells == '12354366')
          return m.taken * 100 + m.row * 10 + m.col
        end })";
    assert_eq!(TestGame::modded(script, "farm", "FS... .S... .SSSS").play("")[0].score, 732);
}

#[test]
fn only_an_effect_may_act() {
    let script = "potager.change('line3', { when = function(board) return board:random(2) == 1 end })";
    let Err(TurnError::Failed(failure)) = TestGame::modded(script, "ece", "SSFS").attempt("1,4:1,3") else { panic!() };
    assert!(failure.problem.cause.contains("only an `effect` may act"));
}

#[test]
fn steps_after_a_turn_run_once_in_the_order_of_their_ids() {
    let script =
        "potager.after_turn { id = 'b', effect = function(board) board:put(1, 1, 'F') board:put(1, 2, 'F') end }
        potager.after_turn { id = 'a', effect = function(board, turn)
          assert(turn.waves == 1 and turn.taken == 3 and turn.bonus == nil)
          board:put(1, 1, 'P')
        end }";
    let mut table = TestGame::modded(script, "ece", "SSFS");
    assert_eq!((table.play("1,4:1,3").len(), &*table.board()), (3, "FF.F"));
}

#[test]
fn a_step_after_a_turn_sees_the_board_that_the_one_before_left_to_settle() {
    let script = "potager.after_turn { id = 'a', effect = function(board) board:put(2, 3, 'O') end }
        potager.after_turn { id = 'b', effect = function(board, turn)
          assert(board:kind_at(2, 1) == 'F' and board.score == 3)
          assert(turn.waves == 0 and turn.taken == 0)
          board:add('seen')
        end }";
    let mut table = TestGame::modded(script, "ece", "SFP OOM");
    table.play("1,1:1,2");
    assert_eq!((table.counter("seen"), &*table.board()), (1, "... FSP"));
}

#[test]
fn a_turn_that_is_cut_short_before_its_steps_is_not_called_settled() {
    let mut table = TestGame::modded("potager.after_turn { id = 'a', effect = function() end }", "ece", "SSFS");
    let is_settled = table.game.play(&"1,4:1,3".parse().unwrap(), &table.rules, &mut EventLog::up_to(1));
    assert!(!is_settled.unwrap());
}

#[test]
fn a_script_cannot_fill_memory_with_cell_sets() {
    let script = "local kept = {}
        potager.bonus { id = 'hoard', effect = function(board)
          local set = board:none()
          for _ = 1, 20000 do
            set = board:pick(board:all(), 4)
            kept[#kept + 1] = set
          end
        end }";
    let mut table = TestGame::modded(script, "ece", &["................"; 16].join(" "));
    let failure = (0..10).find_map(|_| table.attempt("hoard@1,1").err());
    assert!(
        matches!(failure, Some(TurnError::Failed(failure)) if failure.problem.cause.contains("too many cell sets"))
    );
}

#[test]
fn a_spawn_can_be_for_each_nth_item_or_one_in_so_many() {
    let mushrooms = |when: &str| {
        let script = format!(
            "potager.spawn {{ id = 'mushrooms', {when}, item = function() return 'M' end }}
             potager.bonus {{ id = 'sweep', effect = function(board) board:clear(board:all()) end }}
             potager.ruleset {{ id = 'bare' }}"
        );
        let mut game = TestGame::modded(&script, "bare", &["S".repeat(30).as_str(); 20].join(" "));
        game.play("sweep@1,1");
        (game.board().matches('M').count(), game.counter("mushrooms"))
    };
    assert_eq!(mushrooms("every = 7"), (85, 600));
    assert_eq!(mushrooms("one_in = 1"), (600, 0));
    assert!((120..180).contains(&mushrooms("one_in = 4").0));
}

#[test]
fn values_are_added_to_and_summed_by_the_set() {
    let script = "potager.bonus { id = 'shrink', effect = function(board)
                    board:set('before', board:total_value(board:all()))
                    board:add_value(board:rect(1, 1, 1, 3), -2)
                    board:add_value(board:column(4), 20000)
                    board:set('after', board:total_value(board:rect(1, 1, 1, 3)))
                    board:set('capped', board:value_at(1, 4))
                  end }";
    let mut game = TestGame::modded(script, "ece", "S{5}F{1}.P{7}");
    game.play("shrink@1,1");
    assert_eq!(["before", "after", "capped"].map(|name| game.counter(name)), [13, 3, 9999]);
}
