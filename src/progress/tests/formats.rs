use std::fs;

use proptest::prelude::*;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::base::{Lang, Source, seeded_cases};
use crate::content::Content;
use crate::progress::*;

const SETTINGS: &str = include_str!("../../../tests/fixtures/stored/settings-1.toml");
const REPLAYS: [&str; 3] = [
    include_str!("../../../tests/fixtures/replays/ece.json"),
    include_str!("../../../tests/fixtures/replays/extended.json"),
    include_str!("../../../tests/fixtures/replays/thesaurus.json"),
];

fn load_settings(bytes: impl AsRef<[u8]>) -> Result<Settings, String> {
    let home = TempDir::new().unwrap();
    let path = home.path().join("mes réglages.toml");
    fs::write(&path, bytes).unwrap();
    Settings::load(&path).map_err(|problem| problem.to_string())
}

#[test]
fn settings_of_version_1_open() {
    let settings = load_settings(SETTINGS).unwrap();
    assert_eq!(
        (settings.lang, settings.colours, settings.keys),
        (Some(Lang::Fr), Colours::Palette, crate::keys::Preset::Wasd)
    );
}

#[test]
fn settings_load_as_people_save_and_type_them() {
    let typed = SETTINGS.replace("speed = \"fast\"", "\n\tSpeed\u{a0}=\t'FAST'").replace("\"fr\"", "\"Fr\"");
    let typed = typed.replace('\n', "\r\n");
    let utf16: Vec<u8> = format!("\u{feff}{typed}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [format!("\u{feff}{typed}").into(), utf16, encoding_rs::WINDOWS_1252.encode(&typed).0.into()] {
        assert_eq!(load_settings(bytes), load_settings(SETTINGS));
    }
}

#[test]
fn a_mistake_in_the_settings_is_named() {
    for (text, message) in [
        ("\nspeed = 'fats'", ":2:9: unknown value `fats`; did you mean `fast`?"),
        ("theme = “emoji”", ":1:9: `“` is a curly quote"),
        ("version = 2\nsparkle = true", "a newer Potager wrote this, in format 2"),
        (&" ".repeat(2 << 20), "over the limit of 1 MiB"),
        (&format!("theme = {}", "[".repeat(100_000)), ":1:"),
    ] {
        let problem = load_settings(text).unwrap_err();
        assert!(problem.contains(message), "{problem}");
    }
}

#[test]
fn settings_that_cannot_be_read_are_never_written_over() {
    let home = TempDir::new().unwrap();
    let path = home.path().join("settings.toml");
    fs::write(&path, "version = 2").unwrap();
    assert!(Settings::default().save(&path).is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), "version = 2");

    fs::write(&path, "speed = ?").unwrap();
    Settings::default().save(&path).unwrap();
    assert_eq!(fs::read_to_string(home.path().join("settings.toml.damaged-1")).unwrap(), "speed = ?");
}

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
fn json_nested_past_the_limit_is_refused() {
    let text = format!(r#"{{"version":1,"name":"a","campaigns":{{"a":{{"paused":{{"1":{}"#, "[".repeat(1 << 20));
    assert!(store::parse::<Save>(&Source::new("a", &text), 1).is_err());
}

/// Replaces one value of a document, at any depth, by one that is likely to be awkward.
pub(crate) fn garbled(document: &str) -> impl Strategy<Value = String> + use<> {
    fn places(value: &Value, at: String, found: &mut Vec<String>) {
        match value {
            Value::Object(fields) => fields.iter().for_each(|(key, value)| {
                places(value, format!("{at}/{}", key.replace('/', "~1")), found);
            }),
            Value::Array(items) => {
                (0..items.len().min(3)).for_each(|nth| places(&items[nth], format!("{at}/{nth}"), found))
            }
            _ => {}
        }
        found.push(at);
    }
    let (document, mut found) = (serde_json::from_str::<Value>(document).unwrap(), Vec::new());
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

thread_local!(static CONTENT: std::rc::Rc<Content> = Content::built_in().into());

proptest! {
    #![proptest_config(seeded_cases(1500))]

    #[test]
    fn a_garbled_replay_verifies_or_is_refused_in_one_line(
        text in prop_oneof![garbled(REPLAYS[0]), garbled(REPLAYS[1]), garbled(REPLAYS[2])],
    ) {
        let verified = Replay::parse(&Source::new("a", &text)).and_then(|replay| CONTENT.with(|content| replay.verify(content)));
        prop_assert!(!verified.unwrap_or_else(|problem| problem.to_string()).contains(char::is_control));
    }

    #[test]
    fn garbled_settings_are_refused_or_can_be_written_back(at in 0..SETTINGS.len(), cut in 0..9_usize, text in "\\PC{0,3}") {
        let text = [&SETTINGS[..at], &text, SETTINGS.get(at + cut..).unwrap_or_default()].concat();
        if let Ok(settings) = Settings::parse(&Source::new("a", &text)) {
            prop_assert_eq!(Settings::parse(&Source::new("a", &toml::to_string(&settings).unwrap())).unwrap(), settings);
        }
    }
}
