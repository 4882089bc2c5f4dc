//! Ids inside and outside a package.

use std::sync::Arc;

use crate::content::{AnyLevel, Content, ContentPaths};
use crate::match3::{Game, Layout, Level};

/// It names one of each sort of definition by its short id, in fields and in callbacks.
const SCRIPT: &str = "
    potager.ruleset { id = 'trial', extends = 'base', with = 'pair' }
    potager.ruleset { id = 'base', without = 'line3' }
    potager.kind { id = 'C' }
    potager.special { id = 'pip', mark = '!' }
    potager.tile { id = 'moss', mark = 'm', layers = 2, rules = 'base' }
    potager.combo { id = 'pips', pair = { 'pip', 'item' }, rules = 'trial' }
    potager.after_turn { id = 'creep', tile = 'moss', rules = 'trial', effect = function(board) board:add 'crept' end }
    potager.bonus { id = 'hoe', rules = 'trial', effect = print }
    potager.relic { id = 'boots', with = 'creep', rules = 'trial' }
    potager.counter { id = 'pairs', rules = 'trial', cells = function(board) return board:of_tile 'moss' end }
    potager.figure { id = 'pair', line = 2, kinds = 'S', rules = {}, effect = function(board, match)
      board:put(1, 1, 'F', 'pip')
      board:set(':shared', #board:wanted())
      assert(match.id == 'pair' and board:special_at(2, 1) == 'pip' and board:tile_at(2, 2) == 'moss')
      assert(board:relics()[1] == 'boots' and board:needed 'pairs' == 5)
    end }
    potager.on { id = 'count', event = 'fired', of = 'pair', rules = 'trial', effect = function(board) board:add 'pairs' end }
    potager.change('pair', { priority = 7 })
    potager.scoring('trial', { pair = 41 })";

const LEVEL: &str = "rules = 'trial'\nmoves = 5\nrefill = false\nwith = 'hoe'\nbonuses.hoe = 3
    board = \"S F S\\nO! P[moss] M[moss:1]\"\ntiles = \". m .\\n. . .\"
    contract = { tiles.moss = 'all', counters.pairs = 5, fired.pair = 2 }";

fn level(content: &Content, campaign: &str) -> Arc<Level> {
    let AnyLevel::Match3(level) = &content.campaign(campaign).unwrap().levels[0].level else { panic!("a maze") };
    level.clone()
}

fn assert_plays_by_its_own_ids(content: &Content, package: &str) {
    let level = level(content, &format!("{package}:trees"));
    let rules = content.rulebook.rules_for(&level).unwrap();
    let mut game = Game::as_drawn(&level, &rules, 1).unwrap();
    game.attempt(&"1,3:1,2".parse().unwrap(), &rules).unwrap();
    let counters: Vec<_> = game.counters().iter().map(|(id, value)| format!("{id}={value}")).collect();
    assert_eq!(counters.join(" "), format!("{package}:crept=1 {package}:pairs=1 shared=3"));
    assert!(game.status().score >= 41);
    assert_eq!(level.bonuses[&format!("{package}:hoe")], 3);
}

#[test]
fn two_packages_with_the_same_ids_and_marks_each_play_by_their_own() {
    let content = Content::with_mods(&[
        ("a/mod.toml", "id = 'orchard'\nversion = '1'"),
        ("a/init.lua", SCRIPT),
        ("a/levels/trees/1.toml", LEVEL),
        ("b/mod.toml", "id = 'forest'\nversion = '1'"),
        ("b/init.lua", SCRIPT),
        ("b/levels/trees/1.toml", LEVEL),
        ("c.lua", "potager.change('forest:pair', { priority = 8 }) potager.special { id = 'pip' }"),
    ]);
    assert_eq!(content.errors().next(), None);
    assert_plays_by_its_own_ids(&content, "orchard");
    assert_plays_by_its_own_ids(&content, "forest");
    assert_eq!(content.campaign("trees").unwrap_err().cause, "say which `trees`: `orchard:trees` or `forest:trees`");

    let rules = content.rulebook.definitions();
    let board = Layout::parse("S[forest:moss] S[forest:moss:1]", &rules).ok().unwrap().build(&rules).0;
    assert_eq!(board.text(&rules), ["S[forest:moss]S[forest:moss:1]"]);
    assert!(Layout::parse("S[moss]", &rules).err().unwrap().cause.contains("did you mean `forest:moss`?"));
}

#[test]
fn a_package_replaces_a_built_in_by_its_id_and_no_other_mods() {
    let content = Content::with_mods(&[
        ("a/mod.toml", "id = 'orchard'\nversion = '1'"),
        ("a/init.lua", "potager.figure { id = 'line3', line = 3 } potager.special { id = 'pip' }"),
        ("a/levels/farm/1.toml", "rules = 'farm'\nrows = 5\ncols = 5\nmoves = 7\ncontract.S = 1"),
        ("b.lua", "potager.special { id = 'forest:pip' }"),
        ("c.lua", "potager.special { id = 'orchard:pip' }"),
    ]);
    let file = content.rulebook.files.iter().find(|file| &*file.name == "a/init.lua").unwrap();
    assert_eq!((file.defined.join(" "), file.replaced.join(" ")), ("line3 orchard:pip".into(), "line3".into()));
    assert_eq!(level(&content, "farm").moves, Some(7));
    let causes: Vec<_> = content.errors().map(|error| &error.cause).collect();
    assert!(causes[0].contains("`id` has no `:`") && causes[1].contains("taken already"), "{causes:?}");
}

#[test]
fn a_built_in_package_gives_way_to_a_mod_and_still_plays() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        (
            "scripts/base.lua",
            "for id in ('SFPOM'):gmatch('.') do potager.kind { id = id } end potager.figure { id = 'line3', line = 3 }",
        ),
        ("scripts/orchard/mod.toml", "id = 'orchard'\nversion = '1'"),
        ("scripts/orchard/init.lua", SCRIPT),
        ("scripts/orchard/levels/trees/1.toml", LEVEL),
        (
            "loose.lua",
            "potager.special { id = 'pip' } potager.tile { id = 'moss' } potager.bonus { id = 'hoe', effect = print }",
        ),
    ] {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let content = Some(folder.path().into());
    let mods = vec![folder.path().join("loose.lua")];
    let content = Content::load(&ContentPaths { content, mods, ..ContentPaths::default() });
    assert_eq!((&content.problems[..], content.mods.len()), (&[][..], 1));
    let rules = content.rulebook.definitions();
    let rule = |id| &rules[rules.find(id).unwrap()];
    let symbols =
        [rule("pip").special().unwrap().mark, rule("moss").tile().unwrap().mark, rule("hoe").bonus().unwrap().key];
    assert_eq!(symbols, ['!', 'm', 'H']);
    assert_plays_by_its_own_ids(&content, "orchard");
    assert_eq!(content.campaign("trees").unwrap().id, "orchard:trees");
}
