//! No progress is lost, whatever happens to the program or to its files.

use std::fs;
use std::path::Path;
use std::time::Duration;

use crate::support::{ENTER, ESC, Pty, Sandbox, is_long_run};

const AS_ZOE: [&str; 4] = ["play", "plot", "--player", "Zoé"];

fn at_level_2() -> Sandbox {
    let home = Sandbox::with_plot();
    home.start_plot().make_the_line().wait_for_result("Level won").click_on("Save and quit").wait_for_exit();
    home
}

/// The game restarts a level over and over, which writes the save twice each time, and is killed at some point of it.
#[test]
fn a_save_always_opens_after_a_kill() {
    let kills: u64 = if is_long_run() { 300 } else { 15 };
    let home = Sandbox::with_plot();
    home.write("mods/plot/lives.lua", "potager.change('ece', { lives = 99 })");
    home.start_plot().send("\x03").wait_for_exit();
    let [file] = &home.files("saves", ".json")[..] else { panic!("there is not exactly one save") };
    let fresh = fs::read(file).unwrap();
    let lives = || home.saved_plot()["run"]["lives"].as_u64().unwrap();
    let restart = [ENTER, ESC, "s", ENTER].concat();
    for round in 0..kills {
        fs::write(file, &fresh).unwrap();
        let mut pty = home.play(&AS_ZOE);
        pty.wait_for("Sowing").send(&restart.repeat(40)).wait_until("a restart to be saved", |_| lives() < 99);
        // This sleep spreads the kills over the writes. Nothing depends on its length.
        std::thread::sleep(Duration::from_micros(round * 7919 % 5000));
        pty.kill();
        assert!((59..99).contains(&lives()));
        for backup in home.files("saves", ".bak") {
            serde_json::from_slice::<serde_json::Value>(&fs::read(backup).unwrap()).unwrap();
        }
    }
    home.play(&AS_ZOE).wait_for("Sowing").kill();
    assert_eq!(home.files("saves", "").len(), 4, "only the save, its backup, its scripts and its lock remain");
}

#[test]
fn a_disk_that_takes_nothing_is_reported_and_the_old_save_stays() {
    let home = at_level_2();
    let before = home.saved_plot();
    // A limit on the size of files makes each write fail part way, as a full disk does.
    let script = "trap '' XFSZ; ulimit -f 0; exec \"$0\" play plot --player Zoé";
    let mut pty = Pty::start(&home.program(Path::new("sh"), &["-c", script, env!("CARGO_BIN_EXE_potager")]), 80, 24);
    pty.wait_for("Not saved").begin().make_the_line().wait_for("Victory").wait_for("Not saved").send("\x03");
    pty.wait_for_exit();
    assert!(pty.is_restored() && pty.text().contains("Not saved"), "{}", pty.text());
    assert_eq!(home.saved_plot(), before);
}

#[test]
fn an_unwritable_home_is_reported_and_play_goes_on() {
    let home = Sandbox::with_plot();
    // Unlike a permission, a file in the folder's way stops the superuser too.
    let obstacle = home.write("saves", "");
    let mut pty = home.play(&AS_ZOE);
    pty.wait_for("Not saved").begin().make_the_line().wait_for_result("Level won");
    fs::remove_file(obstacle).unwrap();
    pty.click_on("Save and quit").wait_for_exit();
    assert_eq!(home.saved_plot()["run"]["level"], "2");
    assert!(!pty.text().contains("Not saved"), "{}", pty.text());
}

#[test]
fn a_kill_loses_no_turn_and_dodges_no_lost_life() {
    let home = Sandbox::with_plot();
    // The last board stays in sight for a while, and the level is only then judged.
    home.write("settings.toml", "speed = 'slow'");
    let turns = || home.saved_plot()["paused"]["1"]["recording"]["turns"].as_array().map(Vec::len);
    home.start_plot().waste_a_move().wait_until("the turn to be saved", |_| turns() == Some(1)).kill();
    let is_lost = || turns() == Some(2) || home.saved_plot()["run"]["lives"] == 2;
    home.play(&AS_ZOE).wait_for("Sowing").waste_a_move().wait_until("the last turn", |_| is_lost()).kill();
    home.play(&AS_ZOE).wait_until("the life to go", |_| home.saved_plot()["run"]["lives"] == 2);
}

#[test]
fn a_garbled_save_is_kept_and_its_backup_offered() {
    let home = at_level_2();
    home.start_plot().send("\x03").wait_for_exit();
    fs::write(&home.files("saves", ".json")[0], b"\xff\x00{garbled").unwrap();
    home.play(&AS_ZOE).wait_for("Damaged save").click_on("Use the backup").wait_for("Reaping");
    assert_eq!(fs::read(&home.files("saves", ".damaged-1")[0]).unwrap(), b"\xff\x00{garbled");
}

#[test]
fn a_garbled_level_in_progress_is_dealt_again_at_no_cost() {
    let home = at_level_2();
    let file = &home.files("saves", ".json")[0];
    fs::write(file, fs::read_to_string(file).unwrap().replace(r#""paused":{}"#, r#""paused":{"2":[7]}"#)).unwrap();
    home.play(&AS_ZOE).wait_for("could not be restored").wait_for("Reaping");
    assert_eq!(home.saved_plot()["run"]["lives"], 3);
}

#[test]
fn a_save_from_a_newer_version_is_refused() {
    let home = at_level_2();
    let file = &home.files("saves", ".json")[0];
    let newer = fs::read_to_string(file).unwrap().replacen(r#""version":3"#, r#""version":4"#, 1);
    fs::write(file, &newer).unwrap();
    home.play(&AS_ZOE).wait_for("a newer Potager").send("\x03").wait_for_exit();
    assert_eq!(fs::read_to_string(file).unwrap(), newer);
}

#[test]
fn a_second_copy_gets_the_player_only_once_the_first_is_gone() {
    let home = Sandbox::with_plot();
    let mut first = home.start_plot();
    let mut second = home.play(&["play", "plot", "--player", "ZOÉ"]);
    second.wait_for("already playing");
    first.kill();
    second.send(ENTER).wait_for("Sowing");
}

#[test]
fn a_game_waits_for_its_mod_to_come_back() {
    let home = at_level_2();
    home.play(&["--no-mods"]).wait_for("Hello, Zoé.").wait_for("> Play FarmHeroes");
    home.play(&["play", "farm", "--player", "Zoé", "--no-mods"]).wait_for("Start").send("\x03").wait_for_exit();
    home.play(&AS_ZOE).wait_for("Reaping");
}

#[test]
fn a_name_sends_no_escape_sequence_and_chooses_no_path() {
    let home = Sandbox::with_plot();
    let mut pty = home.play(&["play", "plot", "--player", "../\x1b]0;owned\x07"]);
    pty.begin().make_the_line().wait_for_result("Level won").click_on("Level map").wait_for("]0;owned");
    assert!(!String::from_utf8_lossy(pty.received()).contains("\x1b]"));
    assert_eq!(home.saved_plot()["run"]["level"], "2");
}
