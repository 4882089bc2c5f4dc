use ratatui::layout::Position;
use unicode_width::UnicodeWidthStr;

use super::*;
use crate::progress::Speed;
use crate::ui::colour::Depth;
use crate::ui::input::{Button, Input, Mouse};
use crate::ui::play_screen::PlayScreen;
use crate::ui::screen::Screen;

const ODD_BONUSES: &str = r#"
potager.bonus { id = "tongs", key = "T", asks = "cell", effect = function(board, at)
  board:clear(board:rect(at.row, at.col, at.choice.row, at.choice.col))
end }
potager.bonus { id = "rest", key = "R", asks = "nothing", effect = function(board) board:add_moves(5) end }
"#;

/// Without colour the cursor is written too, and so can be read.
fn start_plain(script: &str) -> TestApp {
    let mut app = start(PUZZLE, script);
    app.app.cx.view.theme = app.app.cx.themes.for_terminal("monochrome", Depth::None, false);
    app
}

fn place_of(text: &str, app: &mut TestApp) -> Position {
    let screen = app.text();
    screen.lines().zip(0..).find_map(|(line, y)| Some((line[..line.find(text)?].width() as u16, y))).unwrap().into()
}

#[test]
fn each_set_of_keys_swaps_and_leaves_the_cursor_on_the_moved_item() {
    for keys in [" <Right>", " d", "<Enter>6", " D", " -"] {
        start_plain("").press(keys).wait(SECOND).says("O* M P │ F │ S").says("8");
    }
}

#[test]
fn a_selected_item_is_in_lower_case_and_shows_what_it_can_make() {
    start_plain("").press(" ").says("║ f ║").says("↓ Line of three +3").press(" ").says("│ F │");
}

#[test]
fn a_swap_that_makes_nothing_says_so() {
    start(PUZZLE, "").press(" d").wait(SECOND).says("That swap makes no figure.");
}

#[test]
fn a_paused_clock_hides_the_items() {
    // The pause covers the middle of the board, and not its top row.
    let is_seen = |clock: &str| {
        let level = format!("rules = 'ece'\nmoves = 9\n{clock}\ncontract.F = 9\nrows = 20\ncols = 20");
        let screen = start(&level, "").wait(SECOND).press("<Esc>").says("Resume").text();
        screen.lines().take(3).any(|line| line.matches(['S', 'F', 'P', 'O', 'M']).count() >= 20)
    };
    assert!(!is_seen("seconds = 90"));
    assert!(is_seen(""));
}

#[test]
fn a_lost_level_shows_no_stars() {
    let mut app = start(&PUZZLE.replace("moves = 9", "moves = 1"), "");
    app.says("Stars ✭").press(" d").wait(SECOND).says("That was the last move").says("Stars · · ·");
}

#[test]
fn a_refused_swap_says_why_and_costs_nothing() {
    let mut app = start(PUZZLE, "");
    app.press("<S-Up> <Up>").says("edge of the board").press("<Esc>d <Right>").says("That is a hole");
    app.resize(60, 20).says("Moves 9");
}

#[test]
fn a_wave_is_named_and_a_key_skips_it_and_also_counts() {
    let mut app = start(PUZZLE, "");
    app.press(" s").wait(SECOND / 5).says("Wave 1: Line of three +3").says("0/30");
    app.press("<Esc>").says("Resume").press("<Esc>").says("3/30").says("Tab hint");
}

#[test]
fn a_key_pressed_while_two_items_slide_is_not_lost() {
    start_plain("").press(" d d").wait(SECOND).says("O* M P S │ F │");
}

#[test]
fn with_no_animation_a_turn_is_over_at_once_and_still_told() {
    let mut app = start(PUZZLE, "");
    app.app.cx.settings.speed = Speed::Off;
    app.press(" s").says("3/30").says("Line of three +3");
}

#[test]
fn the_clock_runs_only_while_the_player_has_control() {
    let mut app = open(Lang::En, PUZZLE, "");
    app.wait(9 * SECOND).press("<Enter>").says("Time 1:30").wait(10 * SECOND).says("Time 1:20");
    app.press("<Esc>").wait(9 * SECOND).press("<Esc>?").wait(9 * SECOND).press("<Esc>").says("Time 1:20");
    app.resize(20, 5).wait(9 * SECOND).resize(80, 24).says("Pause").press("<Enter>").says("Time 1:20");
    app.press(" s").wait(SECOND * 3 / 2).says("Time 1:20").wait(80 * SECOND).says("Time 0:00");
}

#[test]
fn no_cascade_is_shown_for_more_than_three_seconds() {
    let level = "rules = 'farm'\nrows = 30\ncols = 30\nmoves = 9\ncontract = { F = 900000 }";
    for speed in [Speed::Slow, Speed::Normal, Speed::Fast] {
        let mut app = TestApp::new(Lang::En, |cx| {
            cx.settings.speed = speed;
            let level = load(level, "potager.change('farm', { calm_after = false })", cx);
            deal(&level, setup(), cx)
        });
        app.press("<Enter>").wait(SECOND).says("to skip").says("Wave").wait(2 * SECOND).says("Tab hint");
    }
}

#[test]
fn a_long_cascade_says_that_it_calms_and_is_summed_up_on_one_line() {
    let level = "rules = 'farm'\nrows = 20\ncols = 40\nmoves = 9\ncontract = { F = 90000 }";
    let mut app = open(Lang::Fr, level, "");
    app.press("<Enter>").wait(SECOND * 3 / 2).says("accalmie :").press("x").says("vagues (accalmie) : Ligne");
    assert!(!app.text().contains('…'));
}

#[test]
fn a_bonus_shows_what_it_would_hit_before_it_is_spent() {
    let mut app = start(PUZZLE, "");
    app.press("sh").says("clears 5 items").press("<Esc>").says("×2").press("H ").wait(3 * SECOND).says("2/30");
    app.press("v").says("You have none of that bonus");
}

#[test]
fn a_bonus_counts_the_tiles_that_it_would_hit() {
    let level = PUZZLE.replace("P  F S F O", ".[crate] F S F .[crate]");
    start(&level, "").press("sh").says("clears 3 items, +3, and hits 2 tiles");
}

#[test]
fn the_joker_offers_each_kind_and_shows_the_figure_that_it_would_make() {
    let mut app = start(PUZZLE, "");
    app.press("sj").says("[F]").says("Line of three +3").press("<Left> ").says("would do nothing");
    app.press("<Right> ").wait(3 * SECOND).says("3/30");
}

#[test]
fn a_bonus_may_ask_for_a_second_cell_or_for_nothing() {
    let mut app = start(PUZZLE, ODD_BONUSES);
    app.press("t").says("first cell").press(" ").says("second cell").press("sd").says("clears 4 items");
    app.press(" ").wait(3 * SECOND).says("2/30").press("r ").wait(3 * SECOND).resize(60, 20).says("Moves 14");
}

#[test]
fn the_mouse_swaps_by_two_clicks_or_by_a_drag() {
    for second in [Mouse::Down(Button::Left), Mouse::Drag(Button::Left)] {
        let mut app = start_plain("");
        let from = place_of("F   P   S", app.press("z"));
        app.input(Input::Mouse(Mouse::Down(Button::Left), from)).says("║ f ║");
        let to = Position { y: from.y + 2, ..from };
        app.input(Input::Mouse(second, to)).input(Input::Mouse(Mouse::Up(Button::Left), to));
        app.wait(3 * SECOND).says("3/30");
    }
}

fn under_the_cursor(app: &mut TestApp) -> Position {
    let frame = place_of("│", app);
    Position { x: frame.x + 2, ..frame }
}

fn drag_down(from: Position, app: &mut TestApp) {
    let to = Position { y: from.y + 2, ..from };
    app.input(Input::Mouse(Mouse::Down(Button::Left), from)).input(Input::Mouse(Mouse::Drag(Button::Left), to));
    app.input(Input::Mouse(Mouse::Up(Button::Left), to)).wait(3 * SECOND);
}

#[test]
fn a_drag_moves_the_item_that_it_starts_on_whatever_came_before() {
    for after_a_refusal in [true, false] {
        let mut app = start(&PUZZLE.replace("P  F S F O", "P  F S P O"), "");
        app.app.cx.view.theme = app.app.cx.themes.for_terminal("monochrome", Depth::None, false);
        let middle = under_the_cursor(&mut app);
        let beside = under_the_cursor(app.press("d"));
        if after_a_refusal {
            drag_down(beside, &mut app);
            app.says("identical");
        } else {
            app.press(" ");
        }
        drag_down(middle, &mut app);
        app.says("*O* M S P S").says("P F │ F │ P O");
    }
}

#[test]
fn the_clock_runs_through_swaps_that_are_refused() {
    let mut app = start(&PUZZLE.replace("P  F S F O", "P  S F S O"), "");
    app.press(" ");
    for _ in 0..100 {
        app.press("s").wait(SECOND / 10);
    }
    app.says("identical").says("Time 1:20");
}

#[test]
fn the_card_names_what_mods_have_put_in_play_or_scored() {
    let script = "potager.figure { id = 'arch', name = 'Arch', shape = 'x.x\\nxxx' }
        potager.figure { id = 'elsewhere', line = 9, rules = 'garden' }
        potager.scoring('extended', { line3 = 9 })";
    open(Lang::En, PUZZLE, script).says("changed by mods: Arch, Line of three");
    assert!(!open(Lang::En, PUZZLE, "").text().contains("mods"));
}

#[test]
fn a_preview_does_not_promise_what_chance_decides() {
    let script =
        "potager.bonus { id = 'hail', key = 'G', effect = function(board) board:clear(board:pick(board:all())) end }";
    let screen = start(PUZZLE, script).press("g").says("clears 1 item").text();
    assert!(!screen.contains("× ") && start(PUZZLE, "").press("h").text().contains("M×"), "{screen}");
}

#[test]
fn the_hint_goes_to_an_item_and_says_which_way_to_move_it() {
    start(PUZZLE, "")
        .press("<S-Left><Tab>")
        .says("Hint 1/3: ↓ Line of three +3")
        .press(" s")
        .wait(3 * SECOND)
        .says("3/30");
}

#[test]
fn a_failing_script_costs_nothing_and_is_switched_off_but_not_by_a_preview() {
    let script = "potager.figure { id = 'bad', line = 3, effect = function()\n  print('oh')\n  error('no luck')\nend }";
    let mut app = start_plain(script);
    app.press(" s").says("mod.lua:3").says("no luck").says("bad is switched off").press("<Enter>").says("│ F │");
    app.press(" s").wait(3 * SECOND).says("3/30").resize(60, 20).says("Moves 8");
    let log = std::fs::read_to_string(&app.app.cx.home.log).unwrap();
    assert_eq!(log.matches("mod.lua:2: oh").count(), 1, "{log}");
}

#[test]
fn a_script_that_fails_in_the_opening_is_switched_off_too() {
    let script = "potager.figure { id = 'bad', find = function() error('too soon') end }";
    open(Lang::En, PUZZLE, script).says("too soon").press("<Enter>").says("Start");
}

#[test]
fn a_level_left_in_mid_turn_resumes_paused_with_that_turn_played() {
    let mut app = TestApp::new(Lang::En, |cx| {
        let mut screen = deal(&load(PUZZLE, "", cx), setup(), cx);
        for key in "  s".chars() {
            let _ = screen.tick(5 * SECOND, cx);
            let _ = screen.input(Input::Key(crate::ui::input::Code::Char(key).into()), cx);
        }
        LevelScreen::new(
            crate::session::Session::resume(&screen.paused().state.to_json(), &cx.content).unwrap(),
            None,
            setup(),
            cx,
        )
    });
    app.says("Pause").press("<Enter>").says("3/30").says("Time 1:20");
}

#[test]
fn a_monkey_cannot_break_a_level() {
    TestApp::monkey(1500, || {
        start(&PUZZLE.replace("moves = 9", "moves = 9999").replace("refill = false", ""), ODD_BONUSES)
    });
    TestApp::monkey(600, || start("rules = 'ece'\nrows = 64\ncols = 64\nmoves = 999\ncontract = { F = 99999 }", ""));
}
