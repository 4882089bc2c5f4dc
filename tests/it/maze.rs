//! Thesaurus, played on a pseudo-terminal.

use std::fs;
use std::path::PathBuf;

use crate::support::{DOWN, ENTER, ESC, Pty, Sandbox};

const REPLAY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/maze-replay-1.json");
/// Up is released, which tells the game that this terminal holds keys, and is then pressed for good.
const HOLD_UP: &str = "\x1b[1;1:3A\x1b[A";

/// A level whose only corridor runs north from the pen: `ahead` is its cells from the gate on. `aside` is a niche.
fn level(ahead: &str, aside: char) -> String {
    let mut rows = vec![vec!['#'; 31]; 31];
    rows[14..=16].iter_mut().for_each(|row| row[14..=16].fill('.'));
    (1..=13).rev().zip(ahead.chars()).for_each(|(row, mark)| rows[row][15] = mark);
    rows[12][14] = aside;
    format!("maze = '''\n{}'''\n", rows.into_iter().map(|row| String::from_iter(row) + "\n").collect::<String>())
}

/// A home with a campaign called `crypt`.
fn home_with(defaults: &str, levels: &[String]) -> Sandbox {
    let home = Sandbox::new();
    home.write("mods/crypt/levels/crypt/campaign.toml", format!("game = 'maze'\n{defaults}"));
    for (number, level) in (1..).zip(levels) {
        home.write(&format!("mods/crypt/levels/crypt/{number}.toml"), level);
    }
    home
}

/// Plays `crypt`, with no sound player but those in the home's `bin`.
fn play(home: &Sandbox) -> Pty {
    Pty::start(home.command(&["play", "crypt", "--player", "Ada"]).env("PATH", home.path("bin")), 80, 24)
}

fn start(game: &mut Pty) -> &mut Pty {
    game.wait_for("Find the treasure").send(ENTER)
}

fn replays(home: &Sandbox) -> Vec<PathBuf> {
    fs::read_dir(home.path("replays")).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn a_treasure_is_found_and_its_replay_verifies() {
    let home = home_with("seconds = 600", &[level("...T", '#'), level("...T", '#')]);
    let mut game = play(&home);
    start(&mut game).send(HOLD_UP).wait_for("Level won").wait_for("seconds left: +5");
    game.send(ENTER).wait_for("2/2").wait_for("Score 6");
    assert!(game.received().contains(&7), "with no player, the bell rings");

    let [replay] = &replays(&home)[..] else { panic!("one attempt leaves one replay") };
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
    start(&mut game).wait_for("Try again").wait_for("Total 100").send(ENTER);
    start(&mut game).wait_for("Defeat");
}

#[test]
fn in_practice_a_retry_is_free_and_says_so() {
    let home = home_with("seconds = 1\nscore.start = 100", &[level("...T", '#')]);
    start(&mut home.play(&["play", "crypt", "--level", "1"])).wait_for("is free").wait_for("Total 100");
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
    assert!(!game.text().contains('$'));
    game.send("\x1b[32;6u").wait_for("$ Treasure").send("\0").wait_until("no cheat", |game| !game.text().contains('$'));
    game.send("\x1b[6~").wait_for("walk");
}

#[test]
fn check_names_the_cell_of_a_bad_maze() {
    let home = home_with("", &[level("...T#.", '#')]);
    let (status, said) = home.run(&["check"]);
    assert!(status == 1 && said.contains("1.toml:10:16") && said.contains("cannot be reached"), "{said}");
}

#[test]
fn sim_says_that_it_is_for_match_3() {
    Sandbox::new().run_line("sim thesaurus", "").assert_fails(1, "match-3");
}

#[cfg(unix)]
mod sound {
    use std::collections::BTreeSet;
    use std::os::unix::fs::PermissionsExt;
    use std::process::Command;

    use super::*;

    /// Installs a script as a sound player.
    fn install(home: &Sandbox, name: &str, script: &str) {
        let path = home.write(&format!("bin/{name}"), format!("#!/bin/sh\nPATH=/usr/bin:/bin\n{script}\n"));
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }

    const RECORDER: &str = r#"cp "$1" . && basename "$1" .wav >> heard"#;

    fn hear<'a>(game: &'a mut Pty, home: &Sandbox, sound: &str) -> &'a mut Pty {
        game.wait_until(sound, |_| fs::read_to_string(home.path("heard")).is_ok_and(|heard| heard.contains(sound)))
    }

    #[test]
    fn each_of_the_seven_events_plays_its_own_valid_wav() {
        let home = home_with("seconds = 600\nopeners = 1", &[level("..T", '#')]);
        install(&home, "paplay", RECORDER);
        let mut game = play(&home);
        hear(start(&mut game), &home, "start").send(HOLD_UP);
        hear(hear(&mut game, &home, "treasure"), &home, "victory").signal("TERM").wait_for_exit();

        home.write("mods/crypt/levels/crypt/1.toml", level("..RX", 'T') + "score.start = 60");
        let mut game = play(&home);
        hear(start(&mut game).send(HOLD_UP), &home, "teleport").send("\x1b[1;1:3A\x1b[C");
        game.wait_until("a wall to open", |game| {
            game.send(" ").read(std::time::Duration::from_millis(50)) && game.text().contains("Openers 0")
        });
        hear(&mut game, &home, "wall").send(ESC).wait_for("Give up").send(DOWN).send(DOWN).send(ENTER);
        hear(&mut game, &home, "game-over").signal("TERM").wait_for_exit();

        home.write("mods/crypt/levels/crypt/1.toml", level("..T", '#') + "seconds = 1");
        hear(start(&mut play(&home)), &home, "time-up");

        let samples = |name| {
            let mut wav = hound::WavReader::open(home.path(&format!("{name}.wav"))).unwrap();
            assert!((0.5..5.0).contains(&(wav.duration() as f32 / wav.spec().sample_rate as f32)), "{name}");
            wav.samples::<i16>().map(Result::unwrap).collect::<Vec<_>>()
        };
        let sounds =
            BTreeSet::from(["start", "treasure", "time-up", "wall", "teleport", "game-over", "victory"].map(samples));
        assert_eq!(sounds.len(), 7);
        assert!(sounds.iter().all(|samples| samples.iter().any(|sample| sample.unsigned_abs() > 10_000)));
    }

    #[test]
    fn a_player_that_fails_gives_way_to_the_next() {
        let home = home_with("seconds = 600", &[level("..T", '#')]);
        install(&home, "pw-play", "exit 1");
        install(&home, "aplay", RECORDER);
        hear(start(&mut play(&home)), &home, "start");
    }

    #[test]
    fn a_player_that_hangs_holds_nothing_up_and_is_not_left_behind() {
        let home = home_with("seconds = 600", &[level("..T", '#'), level("..T", '#')]);
        install(&home, "paplay", "sleep 300 & echo $$ $! >> pids; basename \"$1\" >> heard; echo \"$1\" > file; wait");
        let mut game = play(&home);
        hear(start(&mut game), &home, "start").send(HOLD_UP).wait_for("Level won");
        hear(&mut game, &home, "treasure").signal("TERM").wait_for_exit();

        let is_running = |pid: &str| {
            let state = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
            state.trim_ascii().first().is_some_and(|&state| state != b'Z')
        };
        let pids = fs::read_to_string(home.path("pids")).unwrap();
        game.wait_until("the players to end", |_| !pids.split_whitespace().any(is_running));
        assert!(!PathBuf::from(fs::read_to_string(home.path("file")).unwrap().trim()).exists());
    }

    #[test]
    fn the_setting_mutes_both_player_and_bell() {
        let home = home_with("seconds = 600", &[level("..T", '#'), level("..T", '#')]);
        home.write("settings.toml", "sound = false");
        install(&home, "paplay", RECORDER);
        let mut game = play(&home);
        start(&mut game).send(HOLD_UP).wait_for("Level won");
        assert!(!home.path("heard").exists() && !game.received().contains(&7));
    }
}
