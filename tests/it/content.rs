//! Files that are dropped in, edited, moved or deleted count on the next start of the same binary.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::support::{Sandbox, is_long_run};

/// A home with a copy of the built-in content in `content/`.
fn home_with_content() -> Sandbox {
    fn copy(from: &Path, to: &Path) {
        fs::create_dir_all(to).unwrap();
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            let target = to.join(entry.file_name());
            if entry.path().is_dir() {
                copy(&entry.path(), &target);
            } else {
                fs::copy(entry.path(), target).unwrap();
            }
        }
    }
    let home = Sandbox::new();
    for folder in ["scripts", "levels"] {
        copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), &home.path("content").join(folder));
    }
    home
}

fn first_figure(home: &Sandbox, options: &str, board: &str) -> (String, u64) {
    let report = home.run_line(&format!("{options} - --rules farm --json"), board).json();
    let figure = &report["waves"][0]["figures"][0];
    (figure["id"].as_str().unwrap().into(), figure["points"].as_u64().unwrap())
}

#[test]
fn built_in_scripts_can_be_edited_added_to_and_deleted() {
    let home = home_with_content();
    let four = || first_figure(&home, "resolve --content content", "SSSS");
    assert_eq!(four(), ("line4".into(), 8));
    let scoring = fs::read_to_string(home.path("content/scripts/scoring.lua")).unwrap();
    home.write("content/scripts/scoring.lua", scoring.replace("line4 = 8", "line4 = 80"));
    assert_eq!(four(), ("line4".into(), 80));
    fs::remove_file(home.path("content/scripts/figures/line4.lua")).unwrap();
    assert_eq!(four(), ("line3".into(), 3));
    home.write("content/scripts/figures/pair.lua", "potager.figure { id = 'pair', line = 2, points = 2 }");
    assert_eq!(four(), ("pair".into(), 2));
}

#[test]
fn campaigns_still_play_when_the_files_of_rules_are_deleted() {
    let home = home_with_content();
    for file in ["figures/line3.lua", "bonuses/bomb.lua", "garden/tiles/crate.lua"] {
        fs::remove_file(home.path("content/scripts").join(file)).unwrap();
    }

    for campaign in ["farm", "ece", "extended", "school", "garden"] {
        home.run_line(&format!("sim {campaign} --level 1 --games 1 --bot random --json --content content"), "").json();
    }
    let (status, said) = home.run(&["check", "--content", "content"]);
    assert!(status == 0 && said.contains("this level is left out: "), "{said}");
}

#[test]
fn a_built_in_function_that_needs_a_deleted_file_is_reported_with_its_line() {
    let home = home_with_content();
    fs::remove_file(home.path("content/scripts/specials/star.lua")).unwrap();
    let resolve = |board| home.run_line("resolve - --rules extended --json --waves 1 --content content", board);
    assert_eq!(resolve("SSS").json()["score"], 3);
    let failed = resolve("SSSSSSS");
    failed.assert_fails(1, "figures/line7.lua:");
    failed.assert_fails(1, "cannot be `star`");
}

#[test]
fn a_program_beside_content_uses_it_and_one_alone_uses_its_own() {
    let home = home_with_content();
    for (folder, expected) in [("content/target/debug", "content"), ("bin", "(embedded in the program)")] {
        let program = home.path(folder).join("potager");
        fs::create_dir_all(home.path(folder)).unwrap();
        // A link where possible: a file that was just written cannot be run while another test's child holds it open.
        let built = env!("CARGO_BIN_EXE_potager");
        fs::hard_link(built, &program).or_else(|_| fs::copy(built, &program).map(drop)).unwrap();
        let output = (0..100).find_map(|_| home.program(&program, &["paths"]).output().ok()).unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).lines().next().unwrap().ends_with(expected));
    }
}

#[test]
fn mods_load_from_the_folder_and_then_from_every_flag() {
    let home = Sandbox::new();
    let adjust =
        |id: &str, sum: &str| format!("potager.adjust {{ id = '{id}', points = function(p) return {sum} end }}");
    home.write("mods/deep/er/A.LUA", adjust("a", "p * 10"));
    home.write("b.lua", adjust("b", "p + require '_one'"));
    home.write("_one.lua", "return 1");
    home.write("c/c.lua", adjust("c", "p + 100"));
    assert_eq!(first_figure(&home, "resolve", "SSS").1, 30);
    assert_eq!(first_figure(&home, "--no-mods resolve", "SSS").1, 3);
    assert_eq!(first_figure(&home, "--mods b.lua resolve --mods=c --mods mods/deep", "SSS").1, 131);
}

#[cfg(unix)]
#[test]
fn a_mods_folder_that_loops_or_nests_too_deep_does_not_hang() {
    let home = Sandbox::new();
    home.write("mods/m/a.lua", "potager.scoring('farm', { line3 = 7 })");
    std::os::unix::fs::symlink(home.path("mods"), home.path("mods/m/again")).unwrap();
    assert_eq!(first_figure(&home, "resolve", "SSS").1, 7);
    home.write(&format!("mods/{}a.lua", "d/".repeat(20)), "");
    home.run_line("resolve - --rules farm", "SSS").assert_fails(1, "nested more than 16 deep");
}

#[test]
fn garden_is_the_same_game_as_a_mod_and_nothing_else_needs_it() {
    let home = home_with_content();
    let levels = if is_long_run() { "" } else { " --level 5" };
    let games = |campaign: &str| {
        let mut report = home
            .run_line(&format!("sim {campaign}{levels} --games 2 --bot random --json --content content"), "")
            .json();
        for level in report["levels"].as_array_mut().unwrap() {
            level["seconds"] = Value::Null;
        }
        report
    };
    let garden = games("garden");
    let school = games("school");
    fs::create_dir_all(home.path("mods/garden/levels")).unwrap();
    fs::rename(home.path("content/scripts/garden"), home.path("mods/garden/scripts")).unwrap();
    fs::rename(home.path("content/levels/garden"), home.path("mods/garden/levels/garden")).unwrap();
    assert_eq!(games("garden"), garden);

    for built_on_it in [
        "mods/garden",
        "content/scripts/arcade",
        "content/levels/arcade",
        "content/scripts/seasons",
        "content/levels/seasons",
        "content/scripts/endless",
        "content/scripts/daily",
    ] {
        fs::remove_dir_all(home.path(built_on_it)).unwrap();
    }
    assert_eq!(games("school"), school);
    assert_eq!(home.run_line("sim extended --level 1 --games 1 --bot random --content content", "").err, "");
    home.run_line("sim garden --content content", "").assert_fails(1, "there is no campaign `garden`");
}
