//! Brings what an earlier release stored up to today's format, one version at a time.
//!
//! Each step goes from stored value to stored value, and never changes once it is released. To raise a version, add a
//! step at the end of its list, and a file in the new format to `tests/fixtures/stored/`.

use serde_json::{Value, json};

use super::clock::is_east_of_utc;
use super::settings::Settings;
use crate::base::Day;
use crate::keys::Preset;

/// A sort of JSON file.
pub(super) struct StoredFormat {
    /// The first leads from version 1 to version 2.
    steps: &'static [fn(&mut Value)],
}

pub(super) const SAVE_FORMAT: StoredFormat = StoredFormat { steps: &[save_1_to_2, save_2_to_3] };
pub(super) const REPLAY_FORMAT: StoredFormat = StoredFormat { steps: &[replay_1_to_2, replay_2_to_3] };

impl StoredFormat {
    pub(super) fn version(&self) -> u32 {
        self.steps.len() as u32 + 1
    }

    /// A value that is damaged stays so, for its reader to refuse.
    pub(super) fn migrate(&self, stored: &mut Value, from_version: u32) {
        for step in self.steps.iter().skip(from_version.saturating_sub(1) as usize) {
            step(stored);
        }
        set(stored, "version", self.version().into());
    }
}

/// Settings stay in the player's own TOML, comments and all, so their step works on what was read from it.
pub(super) fn migrate_settings(mut settings: Settings) -> Settings {
    // Version 1 wrote ZQSD for whoever had not chosen, and left W and A unused.
    if settings.version < 2 && settings.keys == Preset::Zqsd {
        settings.keys = Preset::Both;
    }
    Settings { version: Settings::VERSION, ..settings }
}

/// Version 2 only added fields, each of which may be absent.
fn save_1_to_2(_save: &mut Value) {}

fn save_2_to_3(save: &mut Value) {
    let Some(Value::Object(campaigns)) = save.get_mut("campaigns") else { return };
    for (id, progress) in campaigns {
        if let Some(Value::Object(paused)) = progress.get_mut("paused") {
            for recording in paused.values_mut().filter_map(|level| level.get_mut("recording")) {
                recording_2_to_3(recording);
            }
        }
        if let Some(campaign) = id.strip_suffix("/endless") {
            rounds_to_saved_game(campaign, progress);
        }
        if id == "/daily" && is_east_of_utc() {
            excuse_the_day_after_the_last_win(progress);
        }
        set(progress, "had_the_old_finale", true.into());
    }
}

/// Version 2 went by the date in UTC. For a morning player in the east that was the day before, so a day is skipped.
fn excuse_the_day_after_the_last_win(progress: &mut Value) {
    let Some(Value::Object(won)) = progress.get("won") else { return };
    if let Some(last_win) = won.keys().filter_map(|date| Day::parse(date)).max() {
        set(progress, "excused_day", last_win.next().to_string().into());
    }
}

/// Version 1 did not say which mods were loaded.
fn replay_1_to_2(replay: &mut Value) {
    set(replay, "mods", Value::Null);
}

/// Version 2 carried no scripts.
fn replay_2_to_3(replay: &mut Value) {
    set(replay, "scripts", Value::Null);
    if let Some(recording) = replay.pointer_mut("/recording/match3") {
        recording_2_to_3(recording);
    }
}

/// A rule that was switched off became one of two sorts of change, beside a change of scripts.
fn recording_2_to_3(recording: &mut Value) {
    let Some(mut outages) = recording.as_object_mut().and_then(|fields| fields.remove("outages")) else { return };
    if let Value::Object(turns) = &mut outages {
        for rule in turns.values_mut().filter_map(Value::as_array_mut).flatten() {
            *rule = json!({ "disabled": rule.take() });
        }
    }
    set(recording, "changes", outages);
}

/// An endless game of version 1 repeated its campaign's first level in rounds. It becomes a game that the save holds by
/// itself, with its scores, whose one level is the round in hand.
fn rounds_to_saved_game(campaign: &str, progress: &mut Value) {
    let first_rounds: Value = serde_json::from_str(include_str!("first_rounds.json")).unwrap_or_default();
    let known = &first_rounds[campaign];
    let name = json!({
        "en": format!("{}, in rounds", known["name"]["en"].as_str().unwrap_or(campaign)),
        "fr": format!("{}, par manches", known["name"]["fr"].as_str().unwrap_or(campaign)),
    });

    let run = &progress["run"];
    let mut level = progress["paused"][run["level"].as_str().unwrap_or_default()]["game"]["level"].clone();
    if level.is_null()
        && let Some(rounds_won) = run["index"].as_u64()
    {
        level = round_after(rounds_won, known["level"].clone());
    }
    // Between two rounds of a mod's campaign there is no level to keep. The run's score is already among the best.
    if level.is_null() {
        set(progress, "run", Value::Null);
    }
    set(progress, "game", json!({ "name": name, "level": level }));
}

/// Each round asked a fifth more than the last.
fn round_after(rounds_won: u64, mut level: Value) -> Value {
    // By this round any contract has passed what can be counted.
    const LAST_TO_GROW: u64 = 256;
    if let Some(Value::Array(lines)) = level.pointer_mut("/contract/kinds") {
        for line in lines {
            let mut asked = line[1].as_u64().unwrap_or(0);
            for _ in 0..rounds_won.min(LAST_TO_GROW) {
                asked = asked.saturating_add(asked.div_ceil(5));
            }
            line[1] = asked.into();
        }
    }
    level
}

/// Indexing would panic on anything but an object.
fn set(object: &mut Value, key: &str, value: Value) {
    if let Value::Object(fields) = object {
        fields.insert(key.into(), value);
    }
}
