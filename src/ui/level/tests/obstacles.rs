//! Walls, held and hidden items, prices, shops and the newer moves, by keys and by mouse.

use ratatui::layout::Position;
use unicode_width::UnicodeWidthStr;

use super::moves::recipe;
use super::*;
use crate::ui::colour::Depth;
use crate::ui::input::{Button, Input, Mouse};

/// In monochrome, where every sign can be read. The cursor starts on the middle cell.
fn start_with(keys: &str, board: &str, script: &str) -> TestApp {
    let level = format!("moves = 9\nrefill = false\nboard = {:?}\n{keys}", board.replace(' ', "\n"));
    let mut app = start(&level, script);
    app.app.cx.view.theme = app.app.cx.themes.for_terminal("monochrome", Depth::None, false);
    app
}

/// Where a kind's letter stands on the board, in reading order.
fn places_of(letter: char, app: &mut TestApp) -> Vec<Position> {
    let screen = app.text();
    let spaced = format!(" {letter} ");
    let mut places = Vec::new();
    for (line, y) in screen.lines().zip(0..) {
        let on_the_board = line.match_indices(&spaced).filter(|&(at, _)| line[..at].width() < 50);
        places.extend(on_the_board.map(|(at, _)| Position::new(line[..at].width() as u16 + 1, y)));
    }
    places
}

fn drag(app: &mut TestApp, places: &[Position]) {
    app.input(Input::Mouse(Mouse::Down(Button::Left), places[0]));
    for &at in &places[1..] {
        app.input(Input::Mouse(Mouse::Drag(Button::Left), at));
    }
    app.input(Input::Mouse(Mouse::Up(Button::Left), places[places.len() - 1]));
}

#[test]
fn walls_and_chains_are_seen_before_the_first_move_and_refuse_it() {
    let keys = "rules = 'garden'\ncontract.F = 30\nwalls = [['2,2', '2,3'], ['2,2', '3,2']]";
    let open = || start_with(keys, "FPF O[lock]FM SMS", recipe("locks"));
    open().shows("%O%").shows("┃").shows("━");
    open().press(" <Right>").says("A wall is in the way");
    open().press("<Left> ").says("held in place");
}

#[test]
fn a_refusal_gives_the_scripts_reason() {
    let script = "potager.allow { id = 'never_up', swap = function(_, a, b) return b.row >= a.row, 'Too steep' end }";
    start_with("rules = 'ece'\ncontract.F = 30", "FPF OFM SMS", script).press(" <Up>").says("Too steep");
}

#[test]
fn no_frame_shows_a_hidden_item() {
    let frames = |hidden: &str| {
        let board = format!("SP{hidden}[fog] FFO MSM");
        let mut app = start_with("rules = 'garden'\ncontract.P = 30", &format!("{board} PMP"), recipe("fog"));
        let mut frames = vec![app.text()];
        for keys in ["<Up><Up>", "<Right>", " ", "<Esc>", "<Tab>"] {
            frames.push(app.press(keys).wait(SECOND / 20).text());
        }
        frames
    };
    assert!(frames("F")[0].contains("?"));
    assert_eq!(frames("F"), frames("O="));
}

#[test]
fn a_price_is_shown_and_a_spell_waits_for_it() {
    let open = |mana: u32| {
        let keys = format!("rules = 'duel'\ncontract.counters.crow_life = 70\ncounters.mana = {mana}");
        start_with(&keys, "FPF OFM SMS", recipe("duel"))
    };
    open(3).says("Thorn 4 Mana").press("t").says("That costs 4 Mana, and you have 3.");
    open(4).press("t ").wait(3 * SECOND).says("Mana 0");
    open(3).press("l").says("You are not hurt.");
}

#[test]
fn a_shop_is_used_by_keys_or_by_mouse() {
    let open = || {
        let keys = "rules = 'trading'\ncontract.F = 3\nrelics = ['medal', 'loan']";
        let mut app = start_with(keys, "SPO OFM FSF", recipe("shop"));
        app.press(" <Down>").wait(8 * SECOND).says("11 Gold").says("Medal Loan").says("Sell one first");
        app
    };
    open().press("<Down><Down><Enter>").says("11 Gold").says("again to confirm").press("<Enter>").says("15 Gold");
    let mut app = open();
    app.click_on("Medal").click_on("Medal").click_on("Scales").says("11 Gold").says("Loan Scales").click_on("Go on");
    assert!(!app.wait(SECOND).text().contains("Shop"));
}

#[test]
fn a_direction_is_one_arrow_or_one_swipe() {
    let open = || {
        let keys = "rules = 'merging'\nonly = 'tilt'\ncontract.score = 99";
        start_with(keys, "M{16}M{16}__ ____ ____ ____", recipe("2048"))
    };
    open().press("<Up>").says("Nothing can move that way.").press("<Right>").wait(3 * SECOND).says("32/99");
    let mut app = open();
    let first = places_of('M', &mut app)[0];
    drag(&mut app, &[first, Position { x: first.x + 5, ..first }]);
    app.wait(3 * SECOND).says("32/99");
}

#[test]
fn a_diagonal_chain_is_drawn_by_keys_or_by_mouse() {
    let open = || start_with("rules = 'linking'\nonly = 'link'\ncontract.F = 30", "SPF OFM FSP", recipe("diagonals"));
    open().press("<Left><Down> <S-Up><S-Up>").says("clears 3 items").press(" ").wait(3 * SECOND).says("3/30");
    let mut app = open();
    let items = places_of('F', &mut app);
    drag(&mut app, &items[..3]);
    app.wait(3 * SECOND).says("3/30");
}

#[test]
fn any_keys_are_safe_in_a_shop_and_on_a_tilting_board() {
    TestApp::monkey(300, || start_with("rules = 'trading'\ncontract.F = 3", "SPO OFM FSF", recipe("shop")));
    TestApp::monkey(300, || {
        start_with("rules = 'merging'\ncontract.score = 99", "S{2}___ ____ ____ ____", recipe("2048"))
    });
}
