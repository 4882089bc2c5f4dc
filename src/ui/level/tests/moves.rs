use ratatui::layout::Position;
use unicode_width::UnicodeWidthStr;

use super::*;
use crate::campaign::LevelList;
use crate::progress::{Name, SaveFile};
use crate::ui::CampaignScreen;
use crate::ui::colour::Depth;
use crate::ui::input::{Button, Input, Mouse};

pub(super) fn recipe(name: &str) -> &'static str {
    crate::content::built_in_text(&format!("cookbook/{name}/{name}.lua"))
}

/// In monochrome, where the cursor can be read. It starts on the middle cell.
fn start_plain(rules: &str, board: &str, script: &str) -> TestApp {
    let level = format!(
        "rules = '{rules}'\nmoves = 9\nrefill = false\ncontract.F = 30\nboard = {:?}",
        board.replace(' ', "\n")
    );
    let mut app = start(&level, script);
    app.app.cx.view.theme = app.app.cx.themes.for_terminal("monochrome", Depth::None, false);
    app
}

/// Presses the button on the first of the board's strawberries, and lets go after passing over the others.
fn draw_through_strawberries(app: &mut TestApp) {
    let screen = app.text();
    let (line, y) = screen.lines().zip(0..).find(|(line, _)| line.matches('F').count() >= 3).unwrap();
    let cells: Vec<_> = line.match_indices('F').map(|(at, _)| Position::new(line[..at].width() as u16, y)).collect();
    app.input(Input::Mouse(Mouse::Down(Button::Left), cells[0]));
    for &at in &cells[1..3] {
        app.input(Input::Mouse(Mouse::Drag(Button::Left), at));
    }
    app.input(Input::Mouse(Mouse::Up(Button::Left), cells[2]));
}

#[test]
fn a_tap_is_previewed_and_played_by_key_or_by_click() {
    let open = || start_plain("popping", "SPO FFF SSM", recipe("tap"));
    open().press("<Left>").says("clears 3 items").press(" ").wait(3 * SECOND).says("3/30");
    open().press("<Up> ").says("would do nothing").says("0/30");
    let mut app = open();
    draw_through_strawberries(&mut app);
    app.wait(3 * SECOND).says("3/30");
}

#[test]
fn a_chain_is_drawn_by_keys_or_by_the_mouse_and_can_be_cut_back() {
    let open = || start_plain("chaining", "SPO FFF SSS", recipe("chain"));
    let mut app = open();
    app.press("<Left> <Right><Right><Up><Down>").says("clears 3 items").press(" ").wait(3 * SECOND).says("3/30");
    let mut app = open();
    draw_through_strawberries(&mut app);
    app.wait(3 * SECOND).says("3/30");
}

#[test]
fn a_drag_that_is_refused_leaves_nothing_in_hand() {
    let script = "potager.move { id = 'lift', asks = 'cell', rules = {}, effect = function(board, at)
          if at.kind == 'F' then return false end
          board:clear(board:cell(at.row, at.col))
        end }
        potager.ruleset { id = 'lifting', swap = 'none', with = 'lift' }";
    let mut app = start_plain("lifting", "SPO FFF SSM", script);
    draw_through_strawberries(&mut app);
    app.says("would do nothing").says("Tab hint");
}

#[test]
fn a_slide_must_make_a_figure() {
    let mut app = start_plain("sliding", "SPF OFM SMF", recipe("slide"));
    app.press(" <Left> ").wait(3 * SECOND).says("0/30");
    start_plain("sliding", "SPF OFM SMF", recipe("slide")).press(" <Right> ").wait(3 * SECOND).says("3/30");
}

#[test]
fn a_win_waits_for_a_relic_that_no_stray_key_picks() {
    let level = "rules = 'drafting'\nmoves = 9\nrefill = false\ncontract.F = 3\nboard = \"SPO\\nOFM\\nFSF\"";
    let mut app = start(level, recipe("relic"));
    app.press(" <Down>");
    for _ in 0..30 {
        app.press(" ").wait(SECOND / 5);
    }
    app.wait(SECOND).says("Pick a relic").says("Elbow").says("Bumper crop");
    app.press("<Right><Enter>");
    assert!(!app.text().contains("Pick a relic"));
}

#[test]
fn a_relic_that_is_picked_is_in_play_in_the_next_level() {
    let level = "rules = 'drafting'\nmoves = 9\nrefill = false\ncontract.F = 3\nboard = \"SPO\\nOFM\\nFSF\"";
    let script = "potager.change('elbow_relic', { rules = {} })";
    let files =
        [("a.lua", recipe("relic")), ("b.lua", script), ("levels/run/1.toml", level), ("levels/run/2.toml", level)];
    let mut app = TestApp::with_content(Lang::En, Content::with_mods(&files), |cx| {
        let list = LevelList::of(cx.content.campaign("run").unwrap(), &cx.content);
        let (save_file, _) = SaveFile::open(&cx.home.saves, Name::new("Zoé").unwrap()).unwrap();
        CampaignScreen::play(list, save_file, Default::default(), cx)
    });
    app.press("<Enter> <Down>").wait(6 * SECOND).press("<Enter>").wait(3 * SECOND).says("Next move ×2");
    app.press(" <Down>").wait(6 * SECOND).says("9 points · Best turn 6");
}

#[test]
fn a_sliding_row_follows_the_cursor_even_where_it_makes_nothing() {
    let mut app = start_plain("sliding", "SPF OFM SMF", recipe("slide"));
    app.says("O │ F │ M").press(" <Left>").says("║ f ← M O").says("makes no figure");
    app.press("<Esc>").says("│ O │ F M");
}
