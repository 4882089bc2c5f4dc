use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use super::*;
use crate::base::Rng;
use crate::bot::Bot;
use crate::content::{AnyLevel, Content, ContentPaths};
use crate::match3::Level;

/// Plays a level to its end twice, the second time through a save before every turn.
fn assert_saving_changes_nothing(level: &Arc<Level>, content: &Rc<Content>) {
    let [mut straight, mut saved] = [(); 2].map(|()| Session::start(level, 7, content).unwrap().0);
    let rng = &mut Rng::new(1);
    while straight.game().outcome().is_none() || straight.game().offer().is_some() {
        let mut shop_turns = straight.game().shop_turns(straight.rules());
        let turn = if shop_turns.is_empty() {
            Bot::Casual.choose_until_accepted(straight.game(), straight.rules(), rng).unwrap().unwrap()
        } else {
            shop_turns.swap_remove(rng.below(shop_turns.len()))
        };
        saved = Session::resume(&saved.save(), content).unwrap();
        straight.play(&turn).unwrap();
        saved.play(&turn).unwrap();
        assert_eq!(straight.save(), saved.save(), "{:?}", level.name);
    }
    let (mut replayer, _) = Replayer::new(saved.recording().clone(), content).unwrap();
    while replayer.step().unwrap().is_some() {}
    assert_eq!(replayer.session().save()["game"], saved.save()["game"]);
}

fn level_of(campaign: &str, index: usize, content: &Content) -> Arc<Level> {
    let AnyLevel::Match3(level) = &content.campaign(campaign).unwrap().levels[index].level else { unreachable!() };
    level.clone()
}

#[test]
fn every_recipe_is_saved_resumed_and_replayed() {
    let entries = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("cookbook")).unwrap().flatten();
    for folder in entries.filter(|entry| entry.path().is_dir()) {
        let content = Rc::new(Content::load(&ContentPaths { mods: vec![folder.path()], ..ContentPaths::default() }));
        assert_saving_changes_nothing(&level_of(folder.file_name().to_str().unwrap(), 0, &content), &content);
    }
}

#[test]
fn a_round_of_seasons_is_saved_resumed_and_replayed_with_its_relics() {
    let content = Rc::new(Content::built_in());
    for boss in [2, 5, 8, 11] {
        let mut level = Level::clone(&level_of("seasons", boss, &content));
        level.inventory.relics =
            ["weathervane", "fertiliser", "seed_drill", "zigzag"].map(|id| format!("seasons:{id}")).into();
        level.inventory.counters.extend([("seasons:compost".into(), 20), ("seasons:coins".into(), 30)]);
        level.contract.score = Some(5000);
        assert_saving_changes_nothing(&Arc::new(level), &content);
    }
}
