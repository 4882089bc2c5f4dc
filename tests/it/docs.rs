//! The Lua in the docs runs, and does what they say.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::modding::assert_sound;
use crate::support::{Sandbox, is_long_run};

/// Each fenced block of a text, with its language.
fn blocks(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

fn blocks_in<'a>(wanted: &str, text: &'a str) -> impl Iterator<Item = &'a str> {
    blocks(text).filter(move |(language, _)| *language == wanted).map(|(_, block)| block)
}

/// The pages of a folder, such as `docs/`, by their paths in the checkout.
fn markdown_in(folder: &str) -> impl Iterator<Item = String> {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    files
        .map(move |file| format!("{folder}{}", file.unwrap().file_name().display()))
        .filter(|name| name.ends_with(".md"))
}

fn every_page() -> impl Iterator<Item = String> {
    markdown_in("").chain(markdown_in("docs/"))
}

fn page(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(name)).unwrap()
}

/// A block is a mod by itself, except in the tutorial, where each adds to those before it.
#[test]
fn every_lua_block_is_a_sound_mod() {
    let mut count = 0;
    for name in every_page() {
        let home = Sandbox::new();
        let is_tutorial = name == "docs/modding.md";
        let mut script = String::new();
        for block in blocks_in("lua", &page(&name)) {
            if !is_tutorial {
                script.clear();
            }
            script += block;
            home.write("mods/example.lua", &script);
            if is_long_run() {
                assert_sound(&home, "mods");
            } else {
                // This prints whatever is wrong in loading. Only `check` also calls the functions.
                let ran = home.run_line("resolve - --rules farm", "S");
                assert_eq!((ran.status, &*ran.err), (Some(0), ""), "{name}:\n{block}");
            }
            count += 1;
        }
        if is_tutorial {
            assert_sound(&home, "mods");
        }
    }
    assert!(count >= 12, "only {count} blocks were found");
}

#[test]
fn each_recipe_does_what_its_board_says() {
    let home = Sandbox::new();
    let cookbook = page("docs/cookbook.md");
    let mut count = 0;
    for (language, block) in blocks(&cookbook) {
        home.write(if language == "lua" { "mods/recipe.lua" } else { "board.txt" }, block);
        let Some(claim) = block.lines().next().and_then(|line| line.strip_prefix("-- With ")) else { continue };
        let (options, outcome) = claim.split_once(", this fires ").unwrap();
        let (names, score) = outcome.split_once(", and scores ").unwrap();
        let mut names: Vec<&str> = names.split(" and ").collect();
        let args = ["resolve", "board.txt", "--json"].into_iter().chain(options.split(' ')).collect::<Vec<_>>();
        let (status, said) = home.run(&args);
        assert_eq!(status, 0, "{said}");

        let mut fired = Vec::new();
        let mut points = 0;
        for wave in serde_json::from_str::<Value>(&said).unwrap()["waves"].as_array().unwrap() {
            if fired.len() < names.len() {
                let parts = wave.as_object().unwrap().iter().filter(|(key, _)| *key != "ledger").map(|(_, part)| part);
                let firings = parts.flat_map(|part| part.as_array().cloned().unwrap_or_else(|| vec![part.clone()]));
                fired.extend(firings.filter_map(|firing| Some(firing.get("id")?.as_str()?.to_owned())));
                points += wave["score"].as_u64().unwrap();
            }
        }
        fired.sort();
        names.sort();
        assert_eq!(fired, names, "{claim}");
        assert_eq!(points.to_string(), score, "{claim}");
        count += 1;
    }
    assert!(count >= 8, "only {count} boards were found");
}

#[test]
fn the_cookbooks_puzzle_can_be_won() {
    let home = Sandbox::new();
    let cookbook = page("docs/cookbook.md");
    home.write("mods/levels/puzzles/1.toml", blocks_in("toml", &cookbook).next().unwrap());
    let (_, said) = home.run(&["sim", "puzzles", "--bot", "greedy", "--games", "1", "--json"]);
    assert_eq!(serde_json::from_str::<Value>(&said).unwrap()["levels"][0]["wins"], 1);
}

#[test]
#[cfg_attr(windows, ignore = "it needs a Unix pseudo-terminal")]
fn the_tutorials_commands_run() {
    let mut home = Sandbox::new();
    let tutorial = page("docs/modding.md");
    let mut count = 0;
    for command in blocks_in("sh", &tutorial).flat_map(str::lines) {
        match command.replace("ORCHARD", "mods/orchard").split_whitespace().skip(1).collect::<Vec<_>>()[..] {
            ["workshop"] => drop(home.play(&["workshop"]).wait_for("Workshop")),
            ["play", campaign] => drop(home.play(&["play", campaign, "--player", "Zoé"]).wait_for("First posies")),
            ["POTAGER_HOME=friend"] => {
                let zip = fs::read(home.path("orchard-0.1.0.zip")).unwrap();
                home = Sandbox::new();
                home.write("orchard-0.1.0.zip", zip);
            }
            ref args => assert_eq!(home.run(args).0, 0, "{command}"),
        }
        count += 1;
    }
    assert!(count >= 12 && home.run_line("mods list --json", "").out == "[]\n", "{count}");
}

/// A command that opens a screen is left with Ctrl-C. Bots play two games, in place of hundreds.
#[cfg(unix)]
#[test]
fn every_other_command_runs() {
    let mut count = 0;
    for name in every_page().filter(|name| !["docs/modding.md", "CHANGELOG.md"].contains(&name.as_str())) {
        let home = Sandbox::new();
        let text = page(&name);
        let lines = blocks_in("sh", &text).flat_map(str::lines);
        for (before, command) in lines.filter_map(|line| line.split(" #").next()?.split_once("potager ")) {
            let command = command.replace("tests/", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/"));
            let command = command.replace("cookbook/", concat!(env!("CARGO_MANIFEST_DIR"), "/cookbook/"));
            let mut args: Vec<&str> = command.split(" --games").next().unwrap().split_whitespace().collect();
            match args[..] {
                ["sim", _, "--bot", _] => args.extend(["--games", "1", "--level", "1"]),
                ["sim", ..] => args.extend(["--games", "2"]),
                _ => {}
            }
            if ["play", "workshop", "replay"].contains(&args[0]) && !args.contains(&"--verify") {
                let mut screen = home.play(&args);
                screen.wait_until("a screen", |screen| screen.screen().alternate_screen()).send("\x03");
                assert_eq!(screen.wait_for_exit(), 0, "{command}");
            } else {
                let input = before.split('\'').nth(1).unwrap_or_default().replace("\\n", "\n");
                let ran = home.run_with(&args, input);
                assert_eq!(ran.status, Some(0), "{command}: {}", ran.err);
            }
            count += 1;
        }
    }
    assert!(count >= 15, "only {count} commands were found");
}

#[test]
fn every_link_leads_to_a_file() {
    for name in every_page() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(&name).with_file_name("");
        for link in page(&name).split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            assert!(folder.join(link).exists(), "{name} links to {link}");
        }
    }
}

#[test]
fn each_sort_of_definition_has_an_example() {
    let examples: String = blocks_in("lua", &page("docs/api.md")).collect();
    let stubs = page("scripts/.potager/api.lua");
    let functions = stubs.lines().filter_map(|line| line.strip_prefix("function ")?.strip_suffix("(definition) end"));
    let functions: Vec<&str> = functions.collect();
    assert!(functions.len() >= 17, "{functions:?}");
    for function in functions {
        assert!(examples.contains(&format!("{function} {{")), "docs/api.md has no example of `{function}`");
    }
}

#[test]
fn the_example_level_can_be_played() {
    let home = Sandbox::new();
    let levels = page("docs/levels.md");
    home.write("example.toml", blocks_in("toml", &levels).next().unwrap());
    assert!(home.run_line("sim example.toml --games 10 --json", "").json()["levels"][0]["wins"].as_u64() > Some(0));
}
