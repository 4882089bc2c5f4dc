use std::fs;
use std::rc::Rc;

use proptest::prelude::*;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::stored;
use crate::base::{Source, Timestamp, seeded_cases};
use crate::campaign::LevelList;
use crate::content::Content;
use crate::progress::*;

const REPLAYS: [&str; 3] = [
    include_str!("../../../tests/fixtures/replays/ece.json"),
    include_str!("../../../tests/fixtures/replays/extended.json"),
    include_str!("../../../tests/fixtures/replays/thesaurus.json"),
];

#[test]
fn the_newest_hundred_replays_are_kept_with_any_that_was_renamed() {
    let folder = TempDir::new().unwrap();
    let mut replay = Replay::parse(&Source::new("a", REPLAYS[0])).unwrap();
    fs::write(folder.path().join("1999 favourite.json"), REPLAYS[0]).unwrap();
    for second in 0..103 {
        replay.summary.played = Timestamp(second * 1000);
        replay.keep(folder.path()).unwrap();
    }
    let kept = all_replays(folder.path());
    assert_eq!((kept.len(), kept[1].1.played, kept[100].1.played), (101, Timestamp(102_000), Timestamp(3000)));
}

#[test]
fn replays_dated_in_the_future_are_listed_last_and_go_first() {
    let folder = TempDir::new().unwrap();
    let mut replay = Replay::parse(&Source::new("a", REPLAYS[0])).unwrap();
    let now = now().0;
    for played in (0..100).map(|nth| 2 * now + nth).chain([now - 3, now - 2, now - 1]) {
        replay.summary.played = Timestamp(played);
        replay.keep(folder.path()).unwrap();
    }
    let kept: Vec<_> = all_replays(folder.path()).iter().map(|(_, summary)| summary.played.0).collect();
    assert_eq!((kept.len(), &kept[..3]), (100, &[now - 1, now - 2, now - 3][..]));
}

#[test]
fn a_replay_is_kept_however_little_its_name_was_changed() {
    let folder = TempDir::new().unwrap();
    let mut replay = Replay::parse(&Source::new("a", REPLAYS[0])).unwrap();
    replay.summary.played = Timestamp(0);
    let mut renamed = Vec::new();
    for (from, to) in [(".json", "best.json"), (".json", "2.json"), ("1970", "1971"), ("00000", "00009")] {
        let path = replay.keep(folder.path()).unwrap();
        let new_path = path.with_file_name(store::name(&path).replacen(from, to, 1));
        fs::rename(&path, &new_path).unwrap();
        renamed.push(new_path);
    }
    // All in one millisecond, so that each must find a free name.
    for _ in 0..102 {
        replay.summary.played = Timestamp(1_000_000_000_000);
        replay.keep(folder.path()).unwrap();
    }
    assert!(renamed.iter().all(|path| path.exists()));
    assert_eq!(all_replays(folder.path()).len(), 100 + renamed.len());
}

#[test]
fn json_nested_past_the_limit_is_refused() {
    let text = format!(r#"{{"version":1,"name":"a","campaigns":{{"a":{{"paused":{{"1":{}"#, "[".repeat(1 << 20));
    assert!(store::parse::<Save>(&Source::new("a", &text), &migrations::SAVE_FORMAT).is_err());
}

/// Replaces one value of a document, at any depth, by one that is likely to be awkward.
pub(crate) fn garbled(document: &str) -> impl Strategy<Value = String> + use<> {
    fn places(value: &Value, at: String, found: &mut Vec<String>) {
        match value {
            Value::Object(fields) => {
                for (key, value) in fields {
                    places(value, format!("{at}/{}", key.replace('/', "~1")), found);
                }
            }
            Value::Array(items) => {
                for (nth, item) in items.iter().enumerate().take(3) {
                    places(item, format!("{at}/{nth}"), found);
                }
            }
            _ => {}
        }
        found.push(at);
    }
    let document = serde_json::from_str::<Value>(document).unwrap();
    let mut found = Vec::new();
    places(&document, String::new(), &mut found);
    let awkward = json!([
        null,
        0,
        1,
        -1,
        255,
        u32::MAX,
        u64::MAX,
        0.5,
        "",
        "é\u{1b}",
        "99,99:0,0",
        "bomb@1,1=Z",
        "#",
        [],
        {},
        [[]]
    ]);
    (prop::sample::select(found), prop::sample::select(awkward.as_array().unwrap().clone())).prop_map(
        move |(at, value)| {
            let mut document = document.clone();
            *document.pointer_mut(&at).unwrap() = value;
            document.to_string()
        },
    )
}

thread_local!(static CONTENT: Rc<Content> = Content::built_in().into());

/// Under today's hash no scripts need loading, which would take most of each case's time.
fn under_todays_scripts(replay: &str) -> String {
    let mut replay: Value = replay.parse().unwrap();
    replay["recording"]["match3"]["scripts"] = CONTENT.with(|content| content.rulebook.archived().hash.clone()).into();
    replay.to_string()
}

proptest! {
    #![proptest_config(seeded_cases(1500))]

    #[test]
    fn a_garbled_replay_verifies_or_is_refused_in_one_line(
        text in prop_oneof![
            garbled(&under_todays_scripts(REPLAYS[0])),
            garbled(&under_todays_scripts(REPLAYS[1])),
            garbled(REPLAYS[2]),
        ],
    ) {
        let verified = Replay::parse(&Source::new("a", &text)).and_then(|replay| CONTENT.with(|content| replay.verify(content)));
        prop_assert!(!verified.unwrap_or_else(|problem| problem.to_string()).contains(char::is_control));
    }
}

proptest! {
    #![proptest_config(seeded_cases(400))]

    #[test]
    fn a_garbled_replay_with_changes_of_scripts_verifies_or_is_refused(text in garbled(&stored("replay-3").text)) {
        let content = CONTENT.with(Rc::clone);
        let verified = Replay::parse(&Source::new("a", &text)).and_then(|mut replay| {
            replay.find_scripts(&content);
            replay.verify(&content)
        });
        prop_assert!(!verified.unwrap_or_else(|problem| problem.to_string()).contains(char::is_control));
    }

    #[test]
    fn a_garbled_run_in_rounds_is_migrated_and_opened_or_refused(
        text in prop_oneof![garbled(&stored("save-with-rounds-2").text), garbled(&stored("save-with-endless-and-daily-1").text)],
    ) {
        let content = CONTENT.with(Rc::clone);
        let Ok(save) = store::parse::<Save>(&Source::new("a", &text), &migrations::SAVE_FORMAT) else { return Ok(()) };
        for list in LevelList::in_save(&save.campaigns) {
            let opened = save.playthrough(list, None, &content).next_attempt(&content, Timestamp::default());
            prop_assert!(opened.err().is_none_or(|problem| !problem.to_string().contains(char::is_control)));
        }
    }
}
