//! `settings.toml`, which the player edits too. Only what changes is written, so comments stay, and so does whatever
//! another window has changed.

use std::path::{Path, PathBuf};

use toml_edit::{DocumentMut, Item, RawString, TableLike};

use super::migrations::migrate_settings;
use super::settings::Settings;
use super::store::{self, FormatVersion, ReadError};
use crate::base::{Problem, Source};
use crate::content::disk::write_file;
use crate::content::{parse_toml, read, tidy_toml};
use crate::keys::KeyMap;

/// A file with more mistakes than this is hardly a settings file.
const MOST_MISTAKES: usize = 20;

pub(crate) struct SettingsFile {
    path: PathBuf,
    /// What this window last read or wrote.
    pub stored: Settings,
}

/// All that can be read of a file.
struct ParsedSettings {
    /// As they are written, before any migration.
    settings: Settings,
    mistakes: Vec<Problem>,
    /// The file, with each line at fault made a comment.
    source: Source,
}

impl SettingsFile {
    /// A line with a mistake is left out, and the others count. Returns the first mistake too.
    pub(crate) fn open(path: &Path) -> (Self, Option<Problem>) {
        let (stored, mistake) = match load(path) {
            Ok(parsed) => (migrate_settings(parsed.settings), parsed.mistakes.into_iter().next()),
            Err(error) => (Settings::default(), Some(error.into())),
        };
        (Self { path: path.into(), stored }, mistake)
    }

    /// A file that a newer version wrote is left alone, and one that cannot be read at all is first set aside.
    pub(crate) fn save(&mut self, settings: &Settings) -> Result<(), Problem> {
        if *settings == self.stored {
            return Ok(());
        }
        let ParsedSettings { settings: written, source, .. } = match load(&self.path) {
            Err(ReadError::Damaged(_)) => store::set_aside(&self.path).and_then(|_| Ok(load(&self.path)?))?,
            Err(ReadError::Newer(problem)) => {
                // No later try would do better, so it is reported once.
                self.stored = settings.clone();
                return Err(problem);
            }
            Ok(parsed) => parsed,
        };
        let mut document: DocumentMut = tidy_toml(&source)?.parse().map_err(problem)?;
        let mut wanted = settings.clone();
        // Each window may have switched another mod.
        let switched_here = &self.stored.disabled_mods ^ &settings.disabled_mods;
        wanted.disabled_mods = &(&written.disabled_mods - &switched_here) | &(&settings.disabled_mods & &switched_here);
        set(document.as_table_mut(), "version", Some(toml_edit::value(i64::from(Settings::VERSION))));
        for (before, after) in [(&written, &migrate_settings(written.clone())), (&self.stored, &wanted)] {
            apply_changes(document.as_table_mut(), to_document(before)?.as_table(), to_document(after)?.as_table());
        }
        write_file(&self.path, document.to_string())?;
        self.stored = settings.clone();
        Ok(())
    }
}

fn load(path: &Path) -> Result<ParsedSettings, ReadError> {
    parse(if path.is_file() { read(path).map_err(ReadError::Damaged)? } else { Source::new("", "") })
}

fn parse(mut source: Source) -> Result<ParsedSettings, ReadError> {
    let mut mistakes = Vec::new();
    loop {
        if let Ok(stamp) = parse_toml::<FormatVersion>(&source) {
            stamp.check(&source, Settings::VERSION)?;
        }
        let mistake = match parse_toml::<Settings>(&source) {
            Ok(settings) => {
                mistakes.extend(clash(&settings).map(|cause| source.whole().error(cause)));
                return Ok(ParsedSettings { settings, mistakes, source });
            }
            Err(mistake) => mistake,
        };
        let line = mistake.place.as_ref().and_then(|place| place.line);
        mistakes.push(mistake);
        match line {
            Some(line) if mistakes.len() <= MOST_MISTAKES => source.text = comment_out(&source.text, line).into(),
            _ => return Err(ReadError::Damaged(mistakes.swap_remove(0))),
        }
    }
}

/// A list that is never closed is reported after its end, so the nearest line of settings at or above `line` goes.
fn comment_out(text: &str, line: usize) -> String {
    let mut lines: Vec<_> = text.split_inclusive('\n').map(str::to_owned).collect();
    let is_setting = |line: &&mut String| !line.trim().is_empty() && !line.trim().starts_with('#');
    if let Some(setting) = lines.iter_mut().take(line).rfind(is_setting) {
        setting.insert_str(0, "# ");
    }
    lines.concat()
}

/// Says which two bindings want one key on the same screen, if any do.
fn clash(settings: &Settings) -> Option<String> {
    let map = KeyMap::new(settings.keys, &settings.bindings);
    let mut bound = settings.bindings.iter().flat_map(|(&action, keys)| keys.0.iter().map(move |&key| (action, key)));
    bound.find_map(|(action, key)| {
        let rival = map.rivals(action, key).find(|&rival| rival != action)?;
        Some(format!("`{key}` cannot be bound to `{}`: it is bound to `{}`", action.name(), rival.name()))
    })
}

fn problem(error: impl ToString) -> Problem {
    Problem::new(error.to_string())
}

fn to_document(settings: &Settings) -> Result<DocumentMut, Problem> {
    toml::to_string(settings).map_err(problem)?.parse().map_err(problem)
}

/// Writes into `file` each value that differs between `before` and `after`, in tables of any depth.
fn apply_changes(file: &mut dyn TableLike, before: &dyn TableLike, after: &dyn TableLike) {
    let empty = toml_edit::Table::new();
    for (key, _) in after.iter().chain(before.iter().filter(|(key, _)| !after.contains_key(key))) {
        let old = before.get(key);
        let new = after.get(key);
        match (old.and_then(Item::as_table_like), new.and_then(Item::as_table_like)) {
            (None, None) if old.map(Item::to_string) == new.map(Item::to_string) => {}
            (None, None) => set(file, key, new.cloned()),
            (old, new) => {
                let mut fresh = toml_edit::Table::new();
                // Its heading is written only once it holds something.
                fresh.set_implicit(true);
                if let Some(table) = file.entry(&as_typed(file, key)).or_insert(fresh.into()).as_table_like_mut() {
                    apply_changes(table, old.unwrap_or(&empty), new.unwrap_or(&empty));
                }
            }
        }
    }
}

/// Keeps the comments round the value.
fn set(table: &mut dyn TableLike, key: &str, item: Option<Item>) {
    let key = as_typed(table, key);
    match (table.get_mut(&key).and_then(Item::as_value_mut), item) {
        (Some(old), Some(Item::Value(mut new))) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (_, Some(item)) => drop(table.insert(&key, item)),
        (_, None) => remove(table, &key),
    }
}

/// Hands the key's comments on to the next line of its table, or else back to the one before.
fn remove(table: &mut dyn TableLike, key: &str) {
    let text = |raw: Option<&RawString>| raw.and_then(RawString::as_str).unwrap_or_default().to_owned();
    let Some((typed_key, Item::Value(value))) = table.get_key_value(key) else { return };
    let above = text(typed_key.leaf_decor().prefix());
    let beside = text(value.decor().suffix());
    let comments: String =
        above.lines().chain([beside.trim()]).filter(|line| line.contains('#')).flat_map(|line| [line, "\n"]).collect();
    let place = table.iter().position(|(other, _)| other == key).unwrap_or(0);
    table.remove(key);
    let lines = table.iter_mut().filter(|(_, item)| item.is_value());
    if let Some((mut heir, _)) = lines.take(place + 1).last() {
        let prefix = comments + &text(heir.leaf_decor().prefix());
        heir.leaf_decor_mut().set_prefix(prefix);
    }
}

/// A key as the file spells it.
fn as_typed(table: &dyn TableLike, key: &str) -> String {
    if table.contains_key(key) {
        return key.into();
    }
    let is_alike = |typed: &&str| typed.replace(['-', ' '], "_").eq_ignore_ascii_case(key);
    table.iter().map(|(typed, _)| typed).find(is_alike).unwrap_or(key).into()
}
