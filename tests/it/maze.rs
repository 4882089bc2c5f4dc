//! Thesaurus, played on a pseudo-terminal.

use std::fs;

use crate::support::{DOWN, ENTER, ESC, Pty, Sandbox};

const REPLAY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/maze-replay-1.json");
/// Up is released, which tells the game that this terminal holds keys, and is then pressed for good.
const HOLD_UP: &str = "\x1b[1;1:3A\x1b[A";

/// A level whose only corridor runs north from the pen: `ahead` is its cells from the gate on. `aside` is a niche.
fn level(ahead: &str, aside: char) -> String {
    let mut rows = vec![vec!['#'; 31]; 31];
    for row in &mut rows[14..=16] {
        row[14..=16].fill('.');
    }
    for (row, mark) in (1..=13).rev().zip(ahead.chars()) {
        rows[row][15] = mark;
    }
    rows[12][14] = aside;
    format!("maze = '''\n{}'''\n", rows.into_iter().map(|row| String::from_iter(row) + "\n").collect::<String>())
}

/// A home with a campaign called `crypt`, whose player walks as fast as any can.
fn home_with(defaults: &str, levels: &[String]) -> Sandbox {
    let home = Sandbox::new();
    home.write("mods/crypt/levels/crypt/campaign.toml", format!("game = 'maze'\nwalk = 8\n{defaults}"));
    for (number, level) in (1..).zip(levels) {
        home.write(&format!("mods/crypt/levels/crypt/{number}.toml"), level);
    }
    home
}

fn play(home: &Sandbox) -> Pty {
    home.play(&["play", "crypt", "--player", "Ada"])
}

fn start(game: &mut Pty) -> &mut Pty {
    game.wait_for("Find the treasure").send(ENTER)
}

#[test]
fn a_treasure_is_found_and_its_replay_verifies() {
    let home = home_with("seconds = 600", &[level("...T", '#'), level("...T", '#')]);
    let mut game = play(&home);
    start(&mut game).send(HOLD_UP).wait_for_result("Level won").wait_for("s left × 10");
    game.send(ENTER).wait_for("2/2").wait_for("Score 6");

    let [replay] = &home.files("replays", ".json")[..] else { panic!("one attempt leaves one replay") };
    assert_eq!(home.verify(replay).0, 0);
}

#[test]
fn a_replay_of_the_first_format_verifies_and_plays_but_not_once_altered() {
    let home = Sandbox::new();
    let verify = |file: &str| home.verify(file.as_ref()).0;
    assert_eq!(verify(REPLAY), 0);
    home.write("late.json", fs::read_to_string(REPLAY).unwrap().replace(r#""inputs":""#, r#""inputs":"40 "#));
    assert_eq!(verify("late.json"), 1);
    home.play(&["replay", REPLAY]).wait_for("Replay").send("+++").wait_for("watch again");
}

#[test]
fn time_runs_out_into_a_retry_and_then_into_game_over() {
    let home = home_with("seconds = 1", &[level("...T", '#')]);
    let mut game = play(&home);
    start(&mut game).wait_for_result("Try again").wait_for("-200").wait_for("Score 100").send(ENTER);
    start(&mut game).wait_for("Defeat");
}

#[test]
fn a_restart_shows_what_it_cost() {
    let home = home_with("seconds = 600", &[level("...T", '#')]);
    let mut game = play(&home);
    start(&mut game).wait_for("walk").send(ESC).wait_for("Pause").send(DOWN).send(DOWN).send(ENTER);
    game.wait_for("Starting score").wait_for("-200").wait_for("Try again");
}

#[test]
fn a_win_with_the_cheat_is_marked_in_the_best_scores() {
    let home = home_with("seconds = 600", &[level("...T", '#'), level("...T", '#')]);
    let mut game = play(&home);
    start(&mut game).send("\x1b[5~c").wait_for("cheating").signal("TERM").wait_for_exit();

    let mut game = play(&home);
    game.wait_for("Pause").send(ENTER).send("\x1b[6~").wait_for("walk").send(HOLD_UP);
    game.wait_for_result("* Won with the cheat").send("\x03").wait_for_exit();
    let saves = fs::read_dir(home.path("saves")).unwrap().map(|entry| entry.unwrap().path());
    let saved: String = saves.filter_map(|path| fs::read_to_string(path).ok()).collect();
    assert!(saved.replace(' ', "").contains(r#""is_helped":true"#), "{saved}");
}

#[test]
fn in_practice_a_retry_is_free_and_says_so() {
    let home = home_with("seconds = 1\nscore.start = 100", &[level("...T", '#')]);
    start(&mut home.play(&["play", "crypt", "--level", "1"])).wait_for("is free").wait_for("Score 100");
}

#[test]
fn a_level_left_half_way_resumes_where_it_was() {
    let home = home_with("seconds = 600\nopeners = 3", &[level("..", 'T')]);
    let mut game = play(&home);
    start(&mut game).send(HOLD_UP).wait_for("open this wall").send(" ").wait_for("Score 250");
    game.send(ESC).wait_for("Pause").signal("TERM").wait_for_exit();
    play(&home).wait_for("Pause").wait_for("Score 250").wait_for("Openers 2");
}

#[test]
fn the_aerial_view_and_its_cheat_answer_to_their_keys() {
    let home = home_with("seconds = 600\nscore.aerial = 0", &[String::new()]);
    let mut game = play(&home);
    start(&mut game).send("\x1b[5~").wait_for("Aerial view");
    assert!(!game.text().contains("Treasure"));
    game.send("\x1b[32;6u").wait_for("Treasure");
    game.send("\0").wait_until("no cheat", |game| !game.text().contains("Treasure"));
    game.send("\x1b[6~").wait_for("walk");
}

#[test]
fn with_no_sound_device_nothing_is_printed_and_no_bell_rings() {
    let home = home_with("seconds = 600", &[level("..T", '#'), level("..T", '#')]);
    let mut command = home.command(&["play", "crypt", "--player", "Ada"]);
    command.env("POTAGER_SILENT", "").env("PULSE_SERVER", format!("unix:{}", home.path("none").display()));
    let mut game = Pty::start(command.env("ALSA_CONFIG_PATH", home.write("alsa.conf", "")), 80, 24);
    assert_eq!(start(&mut game).send(HOLD_UP).wait_for("Level won").send("\x03").wait_for_exit(), 0);
    let sent = String::from_utf8_lossy(game.received());
    assert!(!sent.contains("ALSA") && !sent.contains('\x07'));
}

#[test]
fn a_key_released_with_ctrl_down_does_not_stick() {
    let home = home_with("seconds = 600", &[level("......T", '#')]);
    let mut game = play(&home);
    start(&mut game).send("\x1b[1;1:3A\x1b[115u\x1b[115;5:3u").send(HOLD_UP).wait_for("Level won");
}

#[test]
fn check_names_the_cell_of_a_bad_maze() {
    let home = home_with("", &[level("...T#.", '#')]);
    let (status, said) = home.run(&["check", "mods"]);
    assert!(status == 1 && said.contains("1.toml:10:16") && said.contains("cannot be reached"), "{said}");
}

#[test]
fn sim_says_that_it_is_for_match_3() {
    Sandbox::new().run_line("sim thesaurus", "").assert_fails(1, "match-3");
}
