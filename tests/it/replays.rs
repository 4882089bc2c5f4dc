//! Recorded games, played again. If a rule is changed on purpose, record its fixture again by playing.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{ENTER, ESC, LEFT, Sandbox};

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
fn changed_scripts_are_a_warning_until_they_change_the_result() {
    let home = Sandbox::new();
    home.write("mods/tweak.lua", "potager.scoring('ece', { line3 = 30 })");
    let (status, said) = home.verify(&fixture("farm.json"));
    assert!(status == 0 && said.contains("warning: ") && said.contains("the scripts have changed"), "{said}");
    let (status, said) = home.verify(&fixture("ece.json"));
    assert!(status == 1 && said.contains("ece.json: the result differs"), "{said}");
}

#[test]
#[cfg_attr(windows, ignore = "it needs a Unix pseudo-terminal")]
fn a_level_played_across_an_edit_says_so_even_once_the_edit_is_undone() {
    let home = Sandbox::with_plot();
    home.start_plot().waste_a_move().send(ESC).click_on("Save and quit").wait_for_exit();
    let edit = home.write("mods/tweak.lua", "potager.scoring('ece', { line3 = 30 })");
    home.play(&["play", "plot", "--player", "Zoé"]).wait_for("Sowing").send(ESC).click_on("Restart").wait_for("Start");
    fs::remove_file(edit).unwrap();
    let (_, said) = home.verify(&home.files("replays", ".json")[0]);
    assert!(said.contains("warning: ") && said.contains("edited while this level was played"), "{said}");
}

#[test]
#[cfg_attr(windows, ignore = "it needs a Unix pseudo-terminal")]
fn a_replay_says_which_mods_are_missing_or_differ() {
    let home = Sandbox::with_plot();
    let manifest = |version, hoes| format!("id = 'orchard'\nversion = '{version}'\nsettings.hoes.default = {hoes}");
    home.write("mods/orchard/mod.toml", manifest("1.2.0", 2));
    let weeds = home.write("mods/weeds.lua", "");
    home.start_plot().make_the_line().wait_for("Level won");
    let files = [home.files("replays", ".json").remove(0), fixture("../stored/replay-2.json")];
    assert!(!home.verify(&files[0]).1.contains("warning"));

    fs::rename(weeds, home.path("mods/moles.lua")).unwrap();
    home.write("mods/orchard/mod.toml", manifest("1.3.0", 5));
    for file in &files {
        let (status, said) = home.verify(file);
        assert_eq!(status, 0, "{said}");
        for told in [
            "weeds, which is missing",
            "without the mod moles",
            "orchard at 1.2.0, which is now 1.3.0",
            "orchard.hoes at 2, which is now 5",
        ] {
            assert!(said.contains(told), "{said}");
        }
    }
    home.play(&["replay", files[0].to_str().unwrap()]).wait_for("orchard was 1.2.0 and is now 1.3.0");
}

#[test]
fn a_replay_that_was_tampered_with_is_refused_with_its_cause() {
    let home = Sandbox::new();
    for (name, from, to, cause) in [
        ("farm.json", "\"score\":", "\"score\":1", "the result differs"),
        ("thesaurus.json", "\"score\":", "\"score\":1", "the result differs"),
        ("farm.json", "\"turns\":[", "\"turns\":[[0,\"1,1:3,3\"],", "turn 1 (1,1:3,3): the turn is refused"),
        ("farm.json", "\"rules\":\"farm\"", "\"rules\":\"fram\"", "did you mean `farm`?"),
        ("farm.json", "\"version\":1", "\"version\":3", "a newer Potager"),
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
    assert!(home.verify(&home.path("huge.json")).1.contains("over the limit of 8 MiB"));
}

#[test]
fn a_broken_script_stops_a_replay() {
    let home = Sandbox::new();
    home.write("mods/broken.lua", "\npotager.figure {");
    let (status, said) = home.verify(&fixture("farm.json"));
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
