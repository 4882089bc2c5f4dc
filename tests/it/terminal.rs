//! Terminals as they really behave: closed, signalled, resized, and with keyboards of every kind.

use std::fs::File;
use std::path::Path;

use crate::support::{ENTER, ESC, LEFT, Pty, RIGHT, Sandbox, UP};

/// A game with one move made, which the program is known to have taken in.
fn in_mid_level(home: &Sandbox) -> Pty {
    let mut pty = home.start_plot();
    pty.waste_a_move().send(ESC).wait_for("Restart");
    pty
}

fn is_the_move_saved(home: &Sandbox) -> bool {
    home.saved_plot()["paused"]["1"].to_string().contains("1,1:2,1")
}

#[track_caller]
fn assert_the_move_was_saved(home: &Sandbox) {
    assert!(is_the_move_saved(home), "{}", home.saved_plot());
}

#[test]
fn ctrl_c_and_every_signal_to_end_save_and_restore_the_terminal() {
    for signal in [None, Some("TERM"), Some("INT"), Some("HUP")] {
        let home = Sandbox::with_plot();
        let mut pty = in_mid_level(&home);
        assert!(!pty.is_restored());
        match signal {
            Some(signal) => pty.signal(signal),
            None => pty.send("\x03"),
        };
        assert_eq!(pty.wait_for_exit(), 0);
        assert!(pty.is_restored(), "{signal:?}");
        assert_the_move_was_saved(&home);
    }
}

#[test]
fn a_closed_terminal_saves_and_ends_the_program() {
    let home = Sandbox::with_plot();
    assert_eq!(in_mid_level(&home).close().wait_for_exit(), 0);
    assert_the_move_was_saved(&home);
}

#[test]
fn a_closed_terminal_is_noticed_even_with_no_signal() {
    let home = Sandbox::with_plot();
    let script = "trap '' HUP; \"$0\" play plot --player Zoé; exit $?";
    let mut pty = Pty::start(&home.program(Path::new("sh"), &["-c", script, env!("CARGO_BIN_EXE_potager")]), 80, 24);
    assert_eq!(pty.begin().waste_a_move().send(ESC).wait_for("Restart").close().wait_for_exit(), 0);
    assert_the_move_was_saved(&home);
}

/// An interactive shell that has started the game by a command line, and a move made in it. The shell says at
/// once when a job stops.
fn under_a_shell(home: &Sandbox, line: &str) -> Pty {
    let mut shell = home.program(Path::new("bash"), &["--norc", "-b", "-i"]);
    let mut pty = Pty::start(shell.env("GAME", env!("CARGO_BIN_EXE_potager")).env("PS1", "ready> "), 80, 24);
    pty.send(line).send("\n").begin().waste_a_move();
    pty
}

const PLAY: &str = "sh -c 'echo $$ > pid; exec \"$GAME\" play plot --player Zoe'";

fn stop_from_outside(home: &Sandbox) {
    assert!(home.program(Path::new("sh"), &["-c", "kill -STOP $(cat pid)"]).status().unwrap().success());
}

/// It reads the bytes and not the screen, which shows nothing more if the game was stopped in mid-frame.
fn wait_for_stops(pty: &mut Pty, count: usize) -> &mut Pty {
    pty.wait_until("the shell to say that the game has stopped", |pty| {
        String::from_utf8_lossy(pty.received()).matches("Stopped").count() >= count
    })
    // A game that is stopped from outside cannot wait for its last receipt, which the shell may then have on its line.
    .send("\x15")
}

/// The system frees the save's lock when the game ends. Its process id would not tell: bash now and then leaves a job
/// that it has killed unreaped, and a zombie still takes signals.
fn kill_the_job(pty: &mut Pty, home: &Sandbox) {
    let lock = File::open(&home.files("saves", ".lock")[0]).unwrap();
    assert!(lock.try_lock().is_err(), "a stopped game keeps its lock");
    pty.send("kill %1\n").wait_until("the game to end", |_| lock.try_lock().is_ok());
}

#[test]
fn ctrl_z_saves_and_gives_the_shell_back_even_from_a_script_and_fg_redraws() {
    let home = Sandbox::with_plot();
    let mut pty = under_a_shell(&home, "sh -c '\"$GAME\" play plot --player Zoe; true'");
    pty.send("\x1a").wait_for("Stopped");
    assert!(!pty.screen().alternate_screen() && !pty.screen().hide_cursor());
    assert_the_move_was_saved(&home);
    pty.send("fg\n")
        .wait_for("Sowing")
        .click_on("Save and quit")
        .wait_until("the shell", |pty| !pty.screen().alternate_screen());
}

#[test]
fn ctrl_z_with_no_shell_to_come_back_from_only_pauses() {
    let home = Sandbox::with_plot();
    assert_eq!(home.start_plot().send("\x1a").wait_for("Restart").send("\x03").wait_for_exit(), 0);
}

#[test]
fn after_a_stop_from_outside_fg_makes_the_terminal_raw_again() {
    let home = Sandbox::with_plot();
    let mut pty = under_a_shell(&home, PLAY);
    // Keys that the game has yet to read would go to the shell.
    pty.wait_until("the move to be saved", |_| is_the_move_saved(&home));
    stop_from_outside(&home);
    wait_for_stops(&mut pty, 1).send("fg\n").wait_for("Restart");
    assert!(pty.is_raw() && pty.screen().bracketed_paste());
}

#[test]
fn kill_ends_a_stopped_game_with_its_move_saved() {
    for is_typed in [true, false] {
        let home = Sandbox::with_plot();
        let mut pty = under_a_shell(&home, PLAY);
        pty.send(ESC).wait_for("Restart");
        if is_typed {
            pty.send("\x1a");
        } else {
            stop_from_outside(&home);
        }
        kill_the_job(wait_for_stops(&mut pty, 1), &home);
        assert_the_move_was_saved(&home);
    }
}

#[test]
fn a_game_that_is_sent_to_the_background_stops_again_and_can_be_resumed_or_killed() {
    let home = Sandbox::with_plot();
    let mut pty = under_a_shell(&home, PLAY);
    wait_for_stops(pty.send("\x1a"), 1).send("bg\n");
    wait_for_stops(&mut pty, 2).send("fg\n").wait_for("Restart");
    wait_for_stops(pty.send("\x1a"), 3).send("bg\n");
    kill_the_job(wait_for_stops(&mut pty, 4), &home);
    assert_the_move_was_saved(&home);
}

#[test]
fn a_paste_is_not_played_and_one_ctrl_c_leaves_after_any_flood() {
    let home = Sandbox::with_plot();
    let mut pty = home.start_plot();
    pty.send(&format!("\x1b[200~{}\x1b[201~", "8844 4 6\r".repeat(1000))).send(ESC).wait_for("Restart");
    assert!(!home.saved_plot().to_string().contains("1,1:"), "{}", home.saved_plot());
    assert_eq!(pty.send(&("x".repeat(10_000) + "\x03")).wait_for_exit(), 0);
}

#[test]
fn a_text_field_takes_a_paste_as_one_line() {
    let home = Sandbox::with_plot();
    home.play(&["play", "plot"]).wait_for("Type your name").send("\x1b[200~Zoé\nLys\n\x1b[201~").wait_for("Zoé Lys");
}

#[test]
fn releases_are_asked_for_only_while_walking_in_the_maze() {
    let asks =
        |pty: &mut Pty| String::from_utf8_lossy(pty.received()).rsplit("\x1b[>").next().unwrap().starts_with("15u");
    let home = Sandbox::new();
    let mut pty = home.play(&["play", "thesaurus", "--level", "1"]);
    assert!(!asks(pty.wait_for("Find the treasure")));
    assert!(asks(pty.send(ENTER).wait_for("aerial view")));
    assert!(!asks(pty.send(ESC).wait_for("Resume")));
}

#[test]
fn a_terminal_gets_only_what_it_can_show() {
    let home = Sandbox::new();
    let start = |name, value| {
        Pty::start(home.command(&["play", "farm", "--level", "1", "--lang", "fr"]).env(name, value), 80, 24)
    };
    let mut dumb = start("TERM", "dumb");
    assert!(dumb.wait_for_exit() == 1 && dumb.text().contains("dumb") && !dumb.received().contains(&0x1b));
    assert!(start("LC_ALL", "C").wait_for("Regles").received().is_ascii());
    assert!(!start("TERM", "linux").wait_for("Règles").text().contains(['╭', '★']));
}

#[test]
fn a_terminal_of_no_size_says_so_until_it_has_one() {
    let home = Sandbox::new();
    let mut pty = Pty::start(&home.command(&[]), 0, 0);
    pty.wait_for("0x0").resize(1, 1).resize(80, 24).wait_for("More games");
}

#[test]
fn shrinking_in_mid_cascade_pauses_and_loses_nothing() {
    let home = Sandbox::with_plot();
    home.write("settings.toml", "speed = 'slow'");
    let mut pty = home.play(&["play", "plot", "--player", "Zoé"]);
    // The first key skips any opening.
    pty.begin().send("x\x1b[1;2A\x1b[1;2D ").wait_for("unselect").send("d");
    pty.wait_until("the swap", |pty| !pty.text().contains("unselect"));
    pty.resize(30, 8).wait_for("30x8").resize(100, 30);
    pty.wait_until("the end", |pty| {
        if pty.text().contains("> Resume") {
            pty.send(ENTER).wait_until("play", |pty| !pty.text().contains("> Resume"));
        }
        pty.text().contains("Level won")
    });
}

#[test]
fn a_release_does_not_act_and_a_repeat_does() {
    let press = "\x1b[1;1:1B";
    let repeat = "\x1b[1;1:2B";
    let release = "\x1b[1;1:3B";
    let home = Sandbox::new();
    let mut pty = home.play(&[]);
    pty.wait_for("More games").send(&[press, repeat, release].concat()).send(ENTER).wait_for("Choose a game");
}

#[test]
fn an_azerty_number_row_gives_digits_but_in_a_name() {
    let home = Sandbox::with_plot();
    let mut pty = home.play(&[]);
    pty.wait_for("More games").send("-").click_on("Plot").wait_for("New game").send("é");
    pty.wait_for("Type your name").send("é-è").wait_for("é-è");
    // Up and left to the corner, select, and right; with Caps Lock on for the letters.
    pty.send(ENTER).begin().send("__Z'''Q -").wait_for("Level won");
}

#[test]
fn a_keypad_plays_with_num_lock_and_without() {
    for [up, left, right] in [["8", "4", "6"], [UP, LEFT, RIGHT]] {
        let home = Sandbox::with_plot();
        home.start_plot().send(&[up, up, left, left, left, " ", right].concat()).wait_for("Level won");
    }
}

#[test]
fn colours_fall_back_to_what_the_terminal_has() {
    let home = Sandbox::new();
    let sent = |variables: &[(&str, &str)]| {
        let mut pty = Pty::start(home.command(&[]).envs(variables.iter().copied()), 80, 24);
        let screen = pty.wait_for("> Play").screen().clone();
        let cells = (0..24).flat_map(|row| (0..80).map(move |col| (row, col)));
        cells.map(|(row, col)| screen.cell(row, col).unwrap().clone()).collect::<Vec<_>>()
    };
    let is_within =
        |most| move |cell: &vt100::Cell| matches!(cell.bgcolor(), vt100::Color::Idx(index) if index <= most);
    assert!(sent(&[]).iter().all(|cell| matches!(cell.bgcolor(), vt100::Color::Rgb(..))));
    assert!(sent(&[("COLORTERM", "")]).iter().all(is_within(255)));
    assert!(sent(&[("COLORTERM", ""), ("TERM", "linux")]).iter().all(is_within(15)));
    let plain = sent(&[("NO_COLOR", "1")]);
    assert!(plain.iter().all(|cell| [cell.fgcolor(), cell.bgcolor()] == [vt100::Color::Default; 2]));
    assert!(plain.iter().any(vt100::Cell::inverse));
}

#[test]
fn a_frame_is_synchronised_and_one_that_changes_nothing_is_not_sent() {
    let home = Sandbox::new();
    let mut pty = home.play(&[]);
    let before = pty.wait_for("> Play").received().len();
    let sent = pty.send("xxx").send("s").wait_for("> FarmHeroes").received()[before..].to_vec();
    let sent = String::from_utf8(sent).unwrap();
    assert!(sent.starts_with("\x1b[?2026h") && sent.ends_with("\x1b[?2026l"), "{sent:?}");
    assert_eq!(sent.matches("\x1b[?2026h").count(), 1);
}

#[test]
fn with_no_terminal_a_screen_command_says_so() {
    Sandbox::new().run_line("play farm", "").assert_fails(1, "needs a terminal");
}
