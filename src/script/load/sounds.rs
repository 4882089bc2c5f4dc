//! `potager.sound`, and the `sound` of other definitions.
//!
//! Sounds have ids of their own, apart from those of all that plays a part in a game.

use std::collections::BTreeMap;
use std::sync::Arc;

use mlua::Value;

use super::link::LinkResult;
use super::statement::{Statement, StatementBody};
use super::values::{self as read, Read};
use crate::base::{Location, Namespace, did_you_mean};
use crate::script::{ScriptFile, ScriptSet};
use crate::sound::{GameSound, Sound, SoundFile, SoundSource, Tune};

pub(super) const FIELDS: [&str; 5] = ["id", "notes", "step", "file", "volume"];
const MOST_SOUNDS: usize = 500;
const MOST_FILE_MEBIBYTES: usize = 96;

/// Every sound that can be played.
#[derive(Default)]
pub(crate) struct SoundBank {
    declared: BTreeMap<String, Sound>,
    /// By the id of a definition, the id of its sound.
    given: BTreeMap<String, String>,
}

impl SoundBank {
    pub(crate) fn get(&self, id: &str) -> Option<Sound> {
        self.declared.get(id).cloned()
    }

    /// The id of the sound that a definition was given.
    pub(crate) fn of(&self, definition: &str) -> Option<&str> {
        self.given.get(definition).map(String::as_str)
    }

    /// The full id of the sound that a package, or a script outside any, means by that name.
    pub(in crate::script) fn find(&self, name: &str, namespace: Namespace) -> Read<String> {
        let ids = || self.declared.keys().map(String::as_str).chain(GameSound::ALL.iter().map(|sound| sound.id()));
        namespace.find(name, |id| ids().find(|known| *known == id)).map(str::to_owned).ok_or_else(|| {
            let nearest = did_you_mean(name, ids().map(|id| namespace.shorten(id)));
            format!("names `{name}`, which is no sound{nearest}")
        })
    }
}

struct DeclaredSound {
    id: String,
    sound: Sound,
    file: Arc<str>,
    place: Location,
    is_by_mod: bool,
    /// A package declared it, under the id of a built-in sound.
    is_replacement: bool,
}

/// The sounds that the files have declared so far.
#[derive(Default)]
pub(super) struct DeclaredSounds {
    sounds: Vec<DeclaredSound>,
    file_bytes: usize,
}

impl DeclaredSounds {
    pub(super) fn declare(&mut self, table: &Value, place: &Location, by: &ScriptFile, set: &ScriptSet) -> Read<()> {
        let entries = read::entries(table).map_err(|cause| format!("what `potager.sound` is given {cause}"))?;
        if let Some((name, _)) = entries.iter().find(|(name, _)| !FIELDS.contains(&name.as_str())) {
            return Err(format!("`potager.sound` has no field `{name}`{}", did_you_mean(name, FIELDS)));
        }
        let id = field(&entries, "id", read::id)?.ok_or("`id` is missing")?;
        let step = field(&entries, "step", |value| number(0.01, 10.0, value))?;
        let tune = |value: &Value| Tune::parse(&read::list_up_to(16, value, read::string)?, step.unwrap_or(0.1));
        let file = field(&entries, "file", |value| sound_file(&read::string(value)?, by, set))?;
        let source = match (field(&entries, "notes", tune)?, file) {
            (Some(tune), None) => SoundSource::Notes(tune.into()),
            (None, Some(_)) if step.is_some() => return Err("`step` goes only with `notes`".into()),
            (None, Some(file)) => {
                self.file_bytes += file.bytes();
                SoundSource::File(file)
            }
            _ => return Err("a sound needs exactly one of `notes` and `file`".into()),
        };
        if self.sounds.len() >= MOST_SOUNDS || self.file_bytes > MOST_FILE_MEBIBYTES << 20 {
            return Err(format!(
                "there may be {MOST_SOUNDS} sounds in all, with {MOST_FILE_MEBIBYTES} MiB of sound files"
            ));
        }
        let volume = field(&entries, "volume", |value| number(0.0, 1.0, value))?.unwrap_or(0.7);
        let is_by_mod = !by.is_built_in();
        let is_built_in_id =
            GameSound::with_id(&id).is_some() || self.sounds.iter().any(|sound| !sound.is_by_mod && sound.id == id);
        self.sounds.push(DeclaredSound {
            id: by.namespace().define(&id, is_built_in_id),
            sound: Sound { source, volume },
            file: by.source.name.clone(),
            place: place.clone(),
            is_by_mod,
            is_replacement: is_by_mod && is_built_in_id && by.package.is_some(),
        });
        Ok(())
    }

    /// Keeps what the files that were not dropped have said. A sound changes no game, so a wrong id is only a warning.
    pub(super) fn link(self, statements: &[Statement], set: &ScriptSet, result: &mut LinkResult) -> SoundBank {
        let LinkResult { files, problems, replacements, .. } = result;
        let is_live = |name: &str| !files.iter().any(|file| file.is_dropped && *file.name == *name);
        let mut bank = SoundBank::default();
        let mut by_mods = BTreeMap::new();
        for DeclaredSound { id, sound, file, place, is_by_mod, is_replacement } in self.sounds {
            if !is_live(&file) {
                continue;
            }
            if is_replacement {
                let cause = format!("this replaces the built-in sound `{id}`; to add a sound, choose another id");
                replacements.push(place.warning(cause));
            }
            if is_by_mod
                && let Some(earlier) = by_mods.insert(id.clone(), place.clone())
                && earlier != place
            {
                problems.push(place.warning(format!("this sound `{id}` overrides the one at {earlier}")));
            }
            bank.declared.insert(id, sound);
        }
        let mut live =
            Vec::from_iter(statements.iter().filter(|statement| is_live(&set.files[statement.file].source.name)));
        live.sort_by_key(|statement| matches!(statement.body, StatementBody::Change(_)));
        for statement in live {
            let (StatementBody::Define(_, fields) | StatementBody::Change(fields)) = &statement.body else { continue };
            if statement.is_definition() {
                bank.given.remove(&statement.id);
            }
            let Some(id) = &fields.sound else { continue };
            match bank.find(id, set.files[statement.file].namespace()) {
                Ok(id) => {
                    bank.given.insert(statement.id.clone(), id);
                }
                Err(cause) => problems.push(statement.place.warning(format!("`sound` {cause}"))),
            }
        }
        bank
    }
}

fn field<T>(entries: &[(String, Value)], name: &str, read: impl Fn(&Value) -> Read<T>) -> Read<Option<T>> {
    let value = entries.iter().find(|(given, _)| given == name).map(|(_, value)| value);
    value.map(read).transpose().map_err(|cause| format!("`{name}` {cause}"))
}

fn number(least: f32, most: f32, value: &Value) -> Read<f32> {
    let number = value.as_f32().or(value.as_i32().map(|whole| whole as f32));
    let number = number.filter(|number| (least..=most).contains(number));
    number.map_or_else(|| read::expected(&format!("a number from {least} to {most}"), value), Ok)
}

fn sound_file(name: &str, script: &ScriptFile, set: &ScriptSet) -> Read<SoundFile> {
    if set.is_from_archive {
        return Ok(SoundFile::silent());
    }
    script.find_media(name, "WAV, Ogg, FLAC or MP3", &set.sound_files)
}
