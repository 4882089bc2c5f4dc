//! The Lua in the docs runs, and does what they say.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::support::Sandbox;
use crate::workbench::{assert_sound, run};

/// Each fenced block of a text, with its language.
fn blocks(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

fn page(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(name)).unwrap()
}

/// A block is a mod by itself, except in the tutorial, where each adds to those before it.
#[test]
fn every_lua_block_is_a_sound_mod() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = [root, &root.join("docs")].map(|folder| fs::read_dir(folder).unwrap()).into_iter().flatten();
    let mut count = 0;
    for path in files.map(|file| file.unwrap().path()).filter(|path| path.extension().is_some_and(|end| end == "md")) {
        let (home, mut script) = (Sandbox::new(), String::new());
        for (_, block) in blocks(&fs::read_to_string(&path).unwrap()).filter(|(language, _)| *language == "lua") {
            script = if path.ends_with("modding.md") { script + block } else { block.into() };
            home.write("mods/example.lua", &script);
            assert_sound(&home, "mods");
            count += 1;
        }
    }
    assert!(count >= 12, "only {count} blocks were found");
}

#[test]
fn each_recipe_does_what_its_board_says() {
    let (home, cookbook, mut count) = (Sandbox::new(), page("docs/cookbook.md"), 0);
    for (language, block) in blocks(&cookbook) {
        home.write(if language == "lua" { "mods/recipe.lua" } else { "board.txt" }, block);
        let Some(claim) = block.lines().next().and_then(|line| line.strip_prefix("-- With ")) else { continue };
        let (options, outcome) = claim.split_once(", this fires ").unwrap();
        let (names, score) = outcome.split_once(", and scores ").unwrap();
        let names: Vec<&str> = names.split(" and ").collect();
        let args = ["resolve", "board.txt", "--json"].into_iter().chain(options.split(' ')).collect::<Vec<_>>();
        let (status, said) = run(&home, &args);
        assert_eq!(status, 0, "{said}");

        let (mut fired, mut points) = (Vec::new(), 0);
        for wave in serde_json::from_str::<Value>(&said).unwrap()["waves"].as_array().unwrap() {
            if fired.len() < names.len() {
                let parts = wave.as_object().unwrap().values();
                let firings = parts.flat_map(|part| part.as_array().cloned().unwrap_or_else(|| vec![part.clone()]));
                fired.extend(firings.filter_map(|firing| Some(firing.get("id")?.as_str()?.to_owned())));
                points += wave["score"].as_u64().unwrap();
            }
        }
        let sorted = |mut names: Vec<String>| {
            names.sort();
            names
        };
        let claimed = sorted(names.iter().map(ToString::to_string).collect());
        assert_eq!((sorted(fired), points.to_string()), (claimed, score.into()), "{claim}");
        count += 1;
    }
    assert!(count >= 8, "only {count} boards were found");
}

#[test]
fn the_cookbooks_puzzle_can_be_won() {
    let (home, cookbook) = (Sandbox::new(), page("docs/cookbook.md"));
    home.write("mods/levels/puzzles/1.toml", blocks(&cookbook).find(|(language, _)| *language == "toml").unwrap().1);
    let (_, said) = run(&home, &["sim", "puzzles", "--bot", "greedy", "--games", "1", "--json"]);
    assert_eq!(serde_json::from_str::<Value>(&said).unwrap()["levels"][0]["wins"], 1);
}

#[test]
fn the_tutorials_commands_run() {
    let (home, tutorial) = (Sandbox::new(), page("docs/modding.md"));
    for (_, command) in blocks(&tutorial).filter(|(language, _)| *language == "sh") {
        match command.split_whitespace().skip(1).collect::<Vec<_>>()[..] {
            ["workshop"] => drop(home.play(&["workshop"]).wait_for("Workshop")),
            ref args => assert_eq!(run(&home, args).0, 0, "{command}"),
        }
    }
}
