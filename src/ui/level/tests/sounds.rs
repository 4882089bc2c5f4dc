use super::*;

/// The first move makes a line of `F`, and the `M` that then falls sets off two more waves.
const CASCADE: &str = r#"
rules = "extended"
moves = 9
seconds = 12
refill = false
board = """
O P O M P
P S P O M
O M F S O
M F M F P
P O P S M
"""
contract = { F = 30 }
"#;

fn heard(app: &mut TestApp) -> String {
    Vec::from_iter(app.app.cx.speaker.heard.drain(..).map(|(id, semitones)| format!("{id}+{semitones}"))).join(" ")
}

#[test]
fn each_step_sounds_when_it_is_shown_and_a_cascade_rises() {
    let mut app = start(CASCADE, "");
    assert_eq!(heard(app.press(" <Down>")), "swap+0");
    assert_eq!(heard(app.wait(SECOND / 5)), "");
    assert_eq!(heard(app.wait(SECOND / 5)), "match+0");
    assert_eq!(heard(app.wait(SECOND)), "match+2");
}

#[test]
fn a_skipped_turn_plays_its_last_wave_alone() {
    assert_eq!(heard(start(CASCADE, "").press(" <Down><Up>")), "swap+0 match+4");
}

#[test]
fn a_script_s_sounds_take_the_place_of_the_usual_ones() {
    let script = r#"
        potager.sound { id = "line3", notes = "C4" }
        potager.change("F", { sound = "line3" })
        potager.on { id = "noisy", event = "fired", effect = function(board) board:sound("ice") end }"#;
    assert_eq!(
        heard(start(CASCADE, script).press(" <Down>").wait(3 * SECOND)),
        "swap+0 ice+0 line3+0 ice+0 match+2 ice+0 match+4"
    );
}

#[test]
fn the_last_ten_seconds_and_the_end_are_heard_once_each() {
    assert_eq!(heard(start(CASCADE, "").wait(20 * SECOND)), "low_time+0 ".repeat(10) + "loss+0");
    assert!(
        heard(start(&CASCADE.replace("F = 30", "F = 3"), "").press(" <Down>").wait(9 * SECOND)).ends_with("+4 win+0")
    );
}
