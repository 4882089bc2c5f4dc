//! The recipes of `cookbook/` are short, sound and playable.

use std::fs;
use std::path::Path;

use crate::modding::assert_sound;
use crate::support::{Sandbox, is_long_run};

fn with_recipe(name: &str) -> Sandbox {
    let home = Sandbox::new();
    let (status, said) = home.run(&["new", "recipe", name]);
    assert_eq!(status, 0, "{said}");
    home
}

fn wins(home: &Sandbox, name: &str, bot: &str, games: u32) -> u64 {
    let report = home.run_line(&format!("sim {name} --level 1 --bot {bot} --games {games} --json"), "").json();
    report["levels"][0]["wins"].as_u64().unwrap()
}

#[test]
fn every_recipe_is_short_sound_listed_and_can_be_won() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = fs::read_to_string(root.join("docs/cookbook.md")).unwrap();
    let entries = fs::read_dir(root.join("cookbook")).unwrap().map(|entry| entry.unwrap().path());
    let folders: Vec<_> = entries.filter(|path| path.is_dir()).collect();
    assert_eq!(folders.len(), 22);
    for folder in folders {
        let name = folder.file_name().unwrap().to_str().unwrap();
        let script = fs::read_to_string(folder.join(name).with_extension("lua")).unwrap_or_default();
        assert!(script.lines().count() < 40, "{name} is long");
        assert!(page.contains(&format!("cookbook/{name}")), "{name} is not listed");
        let home = with_recipe(name);
        // Every recipe is loaded and played below. A check takes longer, so the short run makes only one.
        if is_long_run() || name == "boss" {
            assert_sound(&home, "mods");
        }
        if folder.join("tests").exists() {
            let (status, said) = home.run(&["test", "mods"]);
            assert!(status == 0 && said.contains("0 failed"), "{said}");
        }
        assert!(wins(&home, name, "greedy", 6) > 0, "{name} is never won");
    }
}

#[test]
fn greedy_understands_ingredients_a_boss_and_taps() {
    for name in ["ingredients", "boss", "tap"] {
        let home = with_recipe(name);
        let [random, greedy] = ["random", "greedy"].map(|bot| wins(&home, name, bot, 30));
        assert!(greedy >= random + 9, "{name}: {greedy} wins against {random}");
    }
}

#[test]
fn an_unknown_recipe_is_refused_with_those_that_exist() {
    Sandbox::new().run_line("new recipe soup", "").assert_fails(1, "conveyor");
}
