use std::fs;
use std::rc::Rc;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::stored;
use crate::base::Lang;
use crate::campaign::tests::{WIN, finish_as, next_session, play_out};
use crate::campaign::{AttemptResult, LevelList, PlayedLevel};
use crate::content::Content;
use crate::progress::migrations::{REPLAY_FORMAT, SAVE_FORMAT};
use crate::progress::*;

fn stored_value(name: &str) -> Value {
    stored(name).text.parse().unwrap()
}

fn stored_save(name: &str) -> Save {
    store::parse(&stored(name), &SAVE_FORMAT).unwrap()
}

#[test]
fn a_save_of_each_version_opens_whole_and_is_written_in_the_newest() {
    for version in 1..=SAVE_FORMAT.version() {
        let name = format!("save-{version}");
        let mut expected = stored_value(&name);
        assert_eq!(expected["version"], version);
        let player = Name::new(expected["name"].as_str().unwrap()).unwrap();
        let folder = TempDir::new().unwrap();
        let file = folder.path().join(player.stem() + ".json");
        fs::write(&file, &*stored(&name).text).unwrap();

        SaveFile::open(folder.path(), player).unwrap().0.write().unwrap();
        expected["version"] = SAVE_FORMAT.version().into();
        if version < 3 {
            for progress in expected["campaigns"].as_object_mut().unwrap().values_mut() {
                progress["had_the_old_finale"] = true.into();
            }
        }
        assert_eq!(fs::read_to_string(file).unwrap().parse::<Value>().unwrap(), expected);
    }
}

#[test]
fn a_replay_of_each_version_verifies() {
    let content = Rc::new(Content::built_in());
    for version in 1..=REPLAY_FORMAT.version() {
        let name = format!("replay-{version}");
        assert_eq!(stored_value(&name)["version"], version);
        let mut replay = Replay::parse(&stored(&name)).unwrap();
        replay.find_scripts(&content);
        assert_eq!(replay.verify(&content).err(), None);
    }
}

#[test]
fn rules_that_were_switched_off_in_a_paused_level_stay_so() {
    let recording = json!({ "outages": { "2": [{ "points": "line3" }] } });
    let mut save = json!({ "campaigns": { "plot": { "paused": { "1": { "recording": recording } } } } });
    SAVE_FORMAT.migrate(&mut save, 2);
    let expected = json!({ "changes": { "2": [{ "disabled": { "points": "line3" } }] } });
    assert_eq!(save["campaigns"]["plot"]["paused"]["1"]["recording"], expected);
}

#[test]
fn levels_in_hand_in_version_1_are_played_out_and_their_replays_verify() {
    let save = stored_save("save-with-endless-and-daily-1");
    let content = Rc::new(Content::built_in());
    let daily = LevelList::daily(&content, local_day(save.campaigns["/daily"].played)).unwrap();
    let rounds = LevelList::in_save(&save.campaigns).remove(0);
    assert_eq!(rounds.name.get(Lang::En), "FarmHeroes, in rounds");

    for (list, name, score) in [(rounds, "First harvest", 8), (daily, "The long winter", 0)] {
        let mut playthrough = save.playthrough(list, None, &content);
        let mut session = next_session(&mut playthrough, &content);
        assert_eq!(session.game().level().name.get(Lang::En), name);
        assert_eq!(session.game().status().score, score);
        play_out(&mut session);

        let finish = playthrough.finish(PlayedLevel::match3(&session), &content);
        let mut replay = Replay::new(&finish, Default::default(), None, &content);
        assert!(replay.find_scripts(&content).is_none(), "the scripts of version 1 are found by their hash");
        assert_eq!(replay.verify(&content).err(), None);
    }
}

#[test]
fn a_run_between_two_rounds_keeps_its_next_round_and_every_score() {
    let before = stored_value("save-with-rounds-2");
    let save = stored_save("save-with-rounds-2");
    let content = Rc::new(Content::built_in());
    let mut asked = Vec::new();
    for list in LevelList::in_save(&save.campaigns) {
        let after = serde_json::to_value(&save.campaigns[&list.id]).unwrap();
        for field in ["played", "best_run", "won"] {
            assert_eq!(after[field], before["campaigns"][&list.id][field]);
        }
        if !list.is_under_way(&save.campaigns[&list.id]) {
            asked.push(format!("{}: over", list.id));
            continue;
        }
        let mut playthrough = save.playthrough(list, None, &content);
        let session = next_session(&mut playthrough, &content);
        let contract = &session.game().level().contract;
        asked.push(format!("{}: {} after {}", playthrough.list.id, contract.kinds[0].1, playthrough.run().score));
    }
    let expected = [
        "ece/endless: 24 after 300",
        "extended/endless: over",
        "farm/endless: 18 after 900",
        "garden/endless: 15 after 600",
        "plot/endless: over",
    ];
    assert_eq!(asked, expected);
}

#[test]
fn a_run_of_seasons_from_before_the_shop_goes_on_with_its_relics() {
    let save = stored_save("save-with-seasons-2");
    let content = Rc::new(Content::built_in());
    let list = LevelList::of(content.campaign("seasons").unwrap(), &content);
    let mut playthrough = save.playthrough(list, None, &content);
    assert_eq!(playthrough.missing(&content.rulebook.definitions()), []);

    // It was left at a pick, which is still free.
    let mut session = next_session(&mut playthrough, &content);
    session.play(&"pick=seasons:trowel".parse().unwrap()).unwrap();
    let finish = playthrough.finish(PlayedLevel::match3(&session), &content);
    let mut replay = Replay::new(&finish, Default::default(), None, &content);
    assert!(replay.find_scripts(&content).is_none());
    assert_eq!(replay.verify(&content).err(), None);

    let session = next_session(&mut playthrough, &content);
    assert_eq!(session.game().level().name.get(Lang::En), "June");
    assert_eq!(session.game().level().inventory.relics, ["seasons:jam_pot", "seasons:beehive", "seasons:trowel"]);
    assert_eq!(session.game().next_multiplier(session.rules()).unwrap(), 1.23, "its compost");
    assert_eq!(playthrough.run().score, 2831 + 4118);
}

#[test]
fn a_record_from_the_old_finale_stays_and_can_be_beaten() {
    let mut save = stored_save("save-with-seasons-2");
    let content = Rc::new(Content::built_in());
    let list = LevelList::of(content.campaign("garden").unwrap(), &content);
    let records = |save: &Save| {
        let mut playthrough = save.playthrough(list.clone(), None, &content);
        playthrough.choose(0);
        playthrough.scores_to_beat().iter().map(ToString::to_string).collect::<Vec<_>>()
    };
    assert_eq!(records(&save), ["837°"]);

    for (score, expected) in [(100, ["100", "837°"]), (300, ["300", "837°"])] {
        let mut playthrough = save.playthrough(list.clone(), None, &content);
        playthrough.choose(0);
        finish_as(AttemptResult { score, ..WIN }, &mut playthrough, &content);
        save.update(&playthrough);
        assert_eq!(records(&save), expected);
    }
    assert_eq!(save.progress_in(&list).unwrap().stars(), 3);
}
