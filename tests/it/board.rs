//! The match-3 screen of the real program: bonuses, the mouse, and a terminal that shrinks.

use crate::support::{DOWN, ENTER, Pty, RIGHT, Sandbox};

/// The cursor starts on the middle `M`. The only strawberry is just below it, in a row that also holds two onions.
const BOARD: &str = "S P S P S\nP S P S P\nS P M P S\nP O F O P\nS P S M S";

fn start(home: &Sandbox, rest: &str) -> Pty {
    let level =
        format!("rules = 'extended'\nwithout = 'diagonal4'\nmoves = 9\nrefill = false\nboard = '''{BOARD}'''\n{rest}");
    home.write("level.toml", level);
    home.write("settings.toml", "speed = 'off'");
    let mut game = home.play(&["play", "level.toml", "--theme", "letters"]);
    game.wait_for("Start").send(ENTER).wait_for("Tab hint");
    game
}

#[test]
fn each_bonus_is_aimed_previewed_and_used_for_no_move() {
    let uses = [
        ("bomb", "b".to_owned(), "clears 25 items", "S = 9"),
        ("rocket_h", format!("h{DOWN}"), "clears 5 items", "O = 2"),
        ("rocket_v", "V".to_owned(), "clears 5 items", "F = 1"),
        ("joker", format!("{DOWN}j{RIGHT}{RIGHT}{RIGHT}"), "Line of three", "O = 3"),
    ];
    for (bonus, keys, preview, contract) in uses {
        let home = Sandbox::new();
        let mut game = start(&home, &format!("contract = {{ {contract} }}\nbonuses = {{ {bonus} = 1 }}"));
        game.send(&keys).wait_for(preview).send(ENTER).wait_for("Contract filled in 0 moves");
    }
}

#[test]
fn the_mouse_takes_up_a_bonus_and_uses_it() {
    let home = Sandbox::new();
    let mut game = start(&home, "contract = { S = 9 }\nbonuses = { bomb = 1 }");
    game.click_on("[B]").wait_for("clears 25 items").click_on("M×").wait_for("Level won");
}

#[test]
fn the_mouse_swaps_by_two_clicks_and_by_a_drag() {
    // The button, and whether it is pressed or held, as the terminal reports them.
    for second_report in [0, 32] {
        let home = Sandbox::new();
        home.write("settings.toml", "speed = 'off'");
        home.write("level.toml", "rules = 'ece'\nmoves = 1\nboard = '''..O.\n.O.O'''\ncontract = { O = 3 }");
        let mut game = home.play(&["play", "level.toml", "--theme", "letters"]);
        game.wait_for("Start").send(ENTER).wait_for("Tab hint");
        let text = game.text();
        let onions: Vec<_> = text
            .lines()
            .zip(1..)
            .filter_map(|(line, y)| Some((line[..line.find(" O  ")?].chars().count() + 2, y)))
            .collect();
        let [(x, above), (_, below)] = onions[..] else { panic!("{onions:?} in\n{text}") };
        game.send(&format!("\x1b[<0;{x};{above}M")).wait_for(" o ");
        game.send(&format!("\x1b[<{second_report};{x};{below}M\x1b[<0;{x};{below}m")).wait_for("Level won");
    }
}

#[test]
fn shrinking_in_mid_cascade_pauses_the_game_and_loses_nothing() {
    let home = Sandbox::new();
    home.write("settings.toml", "speed = 'slow'");
    home.write("level.toml", "rules = 'farm'\nrows = 20\ncols = 40\nmoves = 9\nseed = 1\ncontract = { F = 90000 }");
    let mut game = home.play(&["play", "level.toml", "--theme", "letters"]);
    game.wait_for("Start").send(ENTER).wait_for("Wave").resize(61, 21).resize(30, 8).wait_for("30x8");
    game.resize(0, 0).resize(100, 30).wait_for("Resume").send(ENTER).wait_for("Moves 9");
}
