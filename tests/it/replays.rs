//! Recorded games, played again. Each has its own scripts, so one that no longer verifies shows a change in the engine.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{ENTER, ESC, LEFT, Sandbox};

/// To the top left corner, and one down.
const TO_SECOND_ROW: &str = "\x1b[1;2A\x1b[1;2D\x1b[B";

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/replays").join(name)
}

#[test]
fn every_committed_replay_still_gives_its_result() {
    let files: Vec<_> = fixture("").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(files.len() >= 4);
    for file in files {
        let (status, said) = Sandbox::new().verify(&file);
        assert!(status == 0 && said.contains("verified: "), "{said}");
    }
}

#[test]
fn a_changed_rule_fails_its_script_test_and_leaves_replays_alone() {
    let home = Sandbox::new();
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR"));
    for entry in walkdir::WalkDir::new(checkout.join("scripts")).into_iter().map(Result::unwrap) {
        if let Ok(text) = fs::read_to_string(entry.path()) {
            home.write(&format!("edited/{}", entry.path().strip_prefix(checkout).unwrap().display()), text);
        }
    }
    home.write("edited/scripts/zz.lua", "potager.change('line4', { effect = function(b) b:clear(b:row(1)) end })");
    let tests = home.run_line("--content edited test edited/scripts/tests/line4.toml", "");
    assert!(tests.status == Some(1) && tests.out.contains("line4.toml"), "{}", tests.out);
    for name in ["farm.json", "farmheroes.json"] {
        let verified =
            home.command(&["--content", "edited", "replay", "--verify"]).arg(fixture(name)).output().unwrap();
        assert!(verified.status.success(), "{verified:?}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "it needs a Unix pseudo-terminal")]
fn a_level_played_across_an_edit_is_watched_by_a_friend_who_has_no_mod() {
    let home = Sandbox::with_plot();
    home.write("mods/tweak.lua", "potager.scoring('ece', { line3 = 20 })");
    home.write("mods/plot/levels/plot/1.toml", "moves = 3\ncontract.S = 999\nboard = \"SFSS\\nPOPP\\nOMPO\"");
    home.start_plot().make_the_line().wait_for("3/999").send(ESC).click_on("Save and quit").wait_for_exit();
    home.write("mods/tweak.lua", "potager.scoring('ece', { line3 = 300 })");
    let mut pty = home.play(&["play", "plot", "--player", "Zoé"]);
    pty.wait_for("3/999").send(TO_SECOND_ROW).send(" d").wait_for("320");
    pty.send(ESC).click_on("Restart").wait_for("Start");

    let friend = Sandbox::new();
    friend.write("mods/broken.lua", "potager.figure {");
    let file = friend.write("gift.json", fs::read(&home.files("replays", ".json")[0]).unwrap());
    let (status, said) = friend.verify(&file);
    assert!(status == 0 && said.contains("score 320, moves 2") && !said.contains("warning"), "{said}");
    friend.play(&["replay", "gift.json"]).wait_for("320");
}

#[test]
#[cfg_attr(windows, ignore = "it needs a Unix pseudo-terminal")]
fn a_replay_of_format_2_says_which_mods_are_missing_or_differ() {
    let home = Sandbox::with_plot();
    home.write("mods/moles.lua", "");
    home.write("mods/orchard/mod.toml", "id = 'orchard'\nversion = '1.3.0'\nsettings.hoes.default = 5");
    let file = fixture("../stored/replay-2.json");
    let (status, said) = home.verify(&file);
    assert_eq!(status, 0, "{said}");
    for told in [
        "weeds, which is missing",
        "without the mod moles",
        "orchard at 1.2.0, which is now 1.3.0",
        "orchard.hoes at 2, which is now 5",
    ] {
        assert!(said.contains(told), "{said}");
    }
    home.play(&["replay", file.to_str().unwrap()]).wait_for("orchard was 1.2.0 and is now 1.3.0");
}

#[test]
fn a_replay_that_was_tampered_with_is_refused_with_its_cause() {
    let home = Sandbox::new();
    for (name, from, to, cause) in [
        ("farm.json", "\"score\":", "\"score\":1", "the result differs"),
        ("thesaurus.json", "\"score\":", "\"score\":1", "the result differs"),
        ("farm.json", "\"turns\":[", "\"turns\":[[0,\"1,1:3,3\"],", "turn 1 (1,1:3,3): the turn is refused"),
        ("farm.json", "\"rules\":\"farm\"", "\"rules\":\"fram\"", "did you mean `farm`?"),
        ("farm.json", "\"version\":1", "\"version\":4", "a newer Potager"),
        ("farm.json", "}", "", "tampered.json:"),
    ] {
        let file = home.write("tampered.json", fs::read_to_string(fixture(name)).unwrap().replacen(from, to, 1));
        let (status, said) = home.verify(&file);
        assert!(status == 1 && said.contains(cause), "{said}");
    }
}

#[test]
fn a_replay_over_the_limit_is_refused() {
    let home = Sandbox::new();
    fs::File::create(home.path("huge.json")).unwrap().set_len(1 << 32).unwrap();
    assert!(home.verify(&home.path("huge.json")).1.contains("over the limit of 64 MiB"));
}

#[test]
fn a_broken_mod_stops_a_replay_that_has_to_rely_on_it() {
    let home = Sandbox::new();
    home.write("mods/broken.lua", "\npotager.figure {");
    let (status, said) = home.verify(&fixture("../stored/replay-2.json"));
    assert!(status == 1 && said.contains("broken.lua:2"), "{said}");
}

#[test]
#[cfg_attr(windows, ignore = "it needs a Unix pseudo-terminal")]
fn a_level_whose_scripts_failed_is_resumed_and_replayed_without_them() {
    let home = Sandbox::with_plot();
    let script = "potager.figure { id = 'early', find = function() error('too soon') end }
        potager.figure { id = 'late', line = 3, effect = function() error('no luck') end }
        potager.change('line3', { points = function() error('no points') end })";
    home.write("mods/frail.lua", script);
    let mut pty = home.play(&["play", "plot", "--player", "Zoé"]);
    pty.wait_for("too soon").send(ENTER).begin().make_the_line().wait_for("no luck").send(ENTER);
    pty.send(ESC).click_on("Save and quit").wait_for_exit();

    let mut pty = home.play(&["play", "plot", "--player", "Zoé"]);
    pty.begin().make_the_line().wait_for("no points").send(ENTER).make_the_line().wait_for("Level won");
    for file in [home.files("replays", ".json").remove(0), fixture("../stored/replay-with-outages-1.json")] {
        let (status, said) = home.verify(&file);
        assert!(status == 0 && said.contains("verified: won, score 3"), "{said}");
    }
    let mut pty = home.play(&["replay", home.files("replays", ".json")[0].to_str().unwrap()]);
    pty.wait_for("watch again").send(LEFT).wait_for("Turn 0").send(" ").wait_for("watch again").wait_for("✓ 3");
}
