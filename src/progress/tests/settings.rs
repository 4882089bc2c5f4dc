use std::fs;
use std::path::PathBuf;

use proptest::prelude::*;
use tempfile::TempDir;

use crate::base::{Lang, seeded_cases};
use crate::keys::{KeyAction, KeyList, Preset};
use crate::progress::*;

const VERSION_1: &str = include_str!("../../../tests/fixtures/stored/settings-1.toml");
const VERSION_2: &str = include_str!("../../../tests/fixtures/stored/settings-2.toml");

fn file(bytes: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let home = TempDir::new().unwrap();
    let path = home.path().join("mes réglages.toml");
    fs::write(&path, bytes).unwrap();
    (home, path)
}

fn load(bytes: impl AsRef<[u8]>) -> (Settings, Option<String>) {
    let (file, mistake) = SettingsFile::open(&file(bytes).1);
    (file.stored, mistake.map(|problem| problem.to_string()))
}

fn change(file: &mut SettingsFile, edit: impl FnOnce(&mut Settings)) -> bool {
    let mut settings = file.stored.clone();
    edit(&mut settings);
    file.save(&settings).is_ok()
}

/// The text of a file after one change.
fn changed(text: &str, edit: impl FnOnce(&mut Settings)) -> String {
    let (_home, path) = file(text);
    assert!(change(&mut SettingsFile::open(&path).0, edit));
    fs::read_to_string(path).unwrap()
}

fn keys(name: &str) -> KeyList {
    KeyList(vec![name.parse().unwrap()])
}

#[test]
fn version_1_opens_whole_and_becomes_version_2_at_the_first_change() {
    let (settings, mistake) = load(VERSION_1);
    assert_eq!((settings.lang, settings.colours, settings.keys), (Some(Lang::Fr), Colours::Palette, Preset::Wasd));
    assert_eq!((&*settings.theme, settings.sound, mistake), ("emoji", false, None));
    let expected = VERSION_1.replace("version = 1", "version = 2").replace("fast", "slow");
    assert_eq!(changed(VERSION_1, |settings| settings.speed = Speed::Slow), expected);
}

#[test]
fn the_zqsd_that_version_1_wrote_for_everyone_gains_w_and_a() {
    let text = changed("version = 1\nkeys = 'zqsd'\n", |settings| settings.music = false);
    assert_eq!(text, "version = 2\nkeys = \"both\"\nmusic = false\n");
    assert_eq!(load("version = 2\nkeys = 'zqsd'").0.keys, Preset::Zqsd);
}

#[test]
fn version_2_opens() {
    let (settings, mistake) = load(VERSION_2);
    assert_eq!(
        (settings.colours, settings.keys, settings.sound_volume, mistake),
        (Colours::Palette, Preset::Hjkl, 3, None)
    );
    assert_eq!(settings.bindings[&KeyAction::Mute], keys("Ctrl+O"));
}

#[test]
fn settings_load_and_change_as_people_save_and_type_them() {
    let typed = VERSION_2.replace("speed = \"fast\"", "\n\tSpeed\u{a0}=\t'FAST'").replace("\"fr\"", "\"Fr\"");
    let typed = typed.replace("false", "False").replace("mute", "MUTE").replace('\n', "\r\n");
    let utf16: Vec<u8> = format!("\u{feff}{typed}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [format!("\u{feff}{typed}").into(), utf16] {
        assert_eq!(load(bytes), load(VERSION_2));
    }
    let edit = |settings: &mut Settings| (settings.speed, settings.bindings) = (Speed::Off, Default::default());
    assert_eq!(load(changed(&typed, edit)), load(changed(VERSION_2, edit)));
}

#[test]
fn a_change_keeps_comments_and_order() {
    let text = "# Mine\nspeed = 'off' # for now\nversion = 2\n\n# Left hand\n[bindings]\nhint = 't' # tip\n";
    let edit = |settings: &mut Settings| {
        settings.speed = Speed::Slow;
        settings.lang = Some(Lang::Fr);
        settings.bindings.insert(KeyAction::Hint, keys("y"));
    };
    let expected = "# Mine\nspeed = \"slow\" # for now\nversion = 2\nlang = \"fr\"\n\n# Left hand\n[bindings]\nhint = [\"y\"] # tip\n";
    assert_eq!(changed(text, edit), expected);
    assert!(
        changed("# Why\nlang = 'fr' # here\nsound = true\n", |settings| settings.lang = None)
            .starts_with("# Why\n# here\n")
    );
}

#[test]
fn two_windows_keep_each_other_s_changes() {
    let (_home, path) = file("disabled_mods = ['old']");
    let mut one = SettingsFile::open(&path).0;
    let mut other = SettingsFile::open(&path).0;
    change(&mut one, |settings| (settings.speed, settings.disabled_mods) = (Speed::Off, ["a".into()].into()));
    change(&mut one, |settings| drop(settings.bindings.insert(KeyAction::Hint, keys("t"))));
    change(&mut other, |settings| settings.sound = !settings.disabled_mods.insert("b".into()));
    change(&mut other, |settings| drop(settings.bindings.insert(KeyAction::Mute, keys("x"))));
    let both = SettingsFile::open(&path).0.stored;
    assert_eq!((both.speed, both.sound, both.bindings.len()), (Speed::Off, false, 2));
    assert_eq!(both.disabled_mods, ["a".into(), "b".into()].into());
}

#[test]
fn a_mistake_is_named_and_costs_only_its_line() {
    for (line, message) in [
        ("speed = 'fats'", ":2:9: unknown value `fats`; did you mean `fast`?"),
        ("theme = “emoji”", ":2:9: `“` is a curly quote"),
        ("colours = 255", ":2:11: unknown value `255`; did you mean `256`?"),
        ("music_volume = 11", ":2:16: a volume is 0 to 10"),
        ("disabled_mods = ['a'", ":2:"),
        ("[bindings]\nhnit = 't'", ":3:1: unknown key `hnit`; did you mean `hint`?"),
        ("[bindings]\nhint = 'Tabb'", ":3:8: `Tabb` is not a key; did you mean `Tab`?"),
        ("[bindings]\nhint = 't'\nup = 'T'", "`t` cannot be bound to `hint`: it is bound to `up`"),
        (&format!("theme = {}", "[".repeat(100_000)), ":2:"),
    ] {
        let text = format!("sound = false\n{line}\n");
        let (settings, mistake) = load(&text);
        assert!(!settings.sound && mistake.as_ref().unwrap().contains(message), "{mistake:?}");
        assert!(changed(&text, |settings| settings.music = false).contains(line.lines().last().unwrap()));
    }
}

#[test]
fn settings_that_cannot_be_read_are_never_written_over() {
    let (_home, path) = file("version = 3\nsparkle = true");
    let (mut newer, mistake) = SettingsFile::open(&path);
    assert!(mistake.unwrap().cause.starts_with("a newer Potager wrote this, in format 3"));
    assert_eq!([(); 2].map(|()| change(&mut newer, |settings| settings.sound = false)), [false, true]);
    assert_eq!(fs::read_to_string(&path).unwrap(), "version = 3\nsparkle = true");

    for text in ["?\n".repeat(30), " ".repeat(2 << 20)] {
        let (_home, path) = file(&text);
        assert!(change(&mut SettingsFile::open(&path).0, |settings| settings.sound = false));
        assert_eq!(fs::read_to_string(path.with_extension("toml.damaged-1")).unwrap(), text);
    }
}

proptest! {
    #![proptest_config(seeded_cases(200))]

    #[test]
    fn a_change_to_garbled_settings_loses_nothing_that_could_be_read(
        at in 0..VERSION_2.len(), cut in 0..9_usize, text in "\\PC{0,3}",
    ) {
        let (_home, path) = file([&VERSION_2[..at], &text, VERSION_2.get(at + cut..).unwrap_or_default()].concat());
        let mut file = SettingsFile::open(&path).0;
        if change(&mut file, |settings| settings.speed = Speed::Slow) {
            prop_assert_eq!(SettingsFile::open(&path).0.stored, file.stored);
        }
    }
}
