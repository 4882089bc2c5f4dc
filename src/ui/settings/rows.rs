//! The rows of the Settings screen. A new setting needs a field in `Settings`, a row here, and its words.

use std::collections::BTreeSet;

use crate::base::{Lang, printable};
use crate::keys::Preset;
use crate::progress::{Background, Colours, Pictures, Settings, Speed};
use crate::ui::Context;

/// Moves a setting on by so many choices, and names the one that it comes to. By 0, it only names it.
type Change = fn(&mut Context, isize) -> String;

#[derive(Clone, Copy)]
pub(super) struct SettingEntry {
    /// Keys in the catalogue.
    pub label: &'static str,
    pub help: &'static str,
    pub change: Change,
}

pub(super) const ROWS: &[SettingEntry] = &[
    SettingEntry { label: "options.lang", help: "options.lang_help", change: language },
    SettingEntry { label: "options.theme", help: "options.theme_help", change: theme },
    SettingEntry {
        label: "options.pictures",
        help: "options.pictures_help",
        change: |cx, by| t!(cx, step(&mut cx.settings.pictures, PICTURES, by)),
    },
    SettingEntry {
        label: "options.background",
        help: "options.background_help",
        change: |cx, by| t!(cx, step(&mut cx.settings.background, BACKGROUNDS, by)),
    },
    SettingEntry {
        label: "options.colours",
        help: "options.colours_help",
        change: |cx, by| t!(cx, step(&mut cx.settings.colours, COLOURS, by)),
    },
    SettingEntry {
        label: "options.speed",
        help: "options.speed_help",
        change: |cx, by| t!(cx, step(&mut cx.settings.speed, SPEEDS, by)),
    },
    SettingEntry {
        label: "options.sound",
        help: "options.sound_help",
        change: |cx, by| t!(cx, step(&mut cx.settings.sound, SWITCH, by)),
    },
    SettingEntry {
        label: "options.sound_volume",
        help: "options.sound_volume_help",
        change: |cx, by| volume(&mut cx.settings.sound_volume, by),
    },
    SettingEntry {
        label: "options.music",
        help: "options.music_help",
        change: |cx, by| t!(cx, step(&mut cx.settings.music, SWITCH, by)),
    },
    SettingEntry {
        label: "options.music_volume",
        help: "options.music_volume_help",
        change: |cx, by| volume(&mut cx.settings.music_volume, by),
    },
    SettingEntry {
        label: "options.letters",
        help: "options.letters_help",
        change: |cx, by| t!(cx, step(&mut cx.settings.keys, PRESETS, by)),
    },
];

/// Each value, with the key of its name.
type Choices<T> = &'static [(T, &'static str)];

const BACKGROUNDS: Choices<Background> =
    &[(Background::Auto, "options.auto"), (Background::Dark, "options.dark"), (Background::Light, "options.light")];
const COLOURS: Choices<Colours> = &[
    (Colours::Auto, "options.auto"),
    (Colours::Full, "options.colours_full"),
    (Colours::Palette, "options.colours_256"),
    (Colours::Basic, "options.colours_16"),
    (Colours::None, "options.colours_none"),
];
const PICTURES: Choices<Pictures> = &[
    (Pictures::Auto, "options.auto"),
    (Pictures::Off, "options.off"),
    (Pictures::Sixel, "options.sixel"),
    (Pictures::Kitty, "options.kitty"),
];
const SPEEDS: Choices<Speed> = &[
    (Speed::Slow, "options.slow"),
    (Speed::Normal, "options.normal"),
    (Speed::Fast, "options.fast"),
    (Speed::Off, "options.still"),
];
const PRESETS: Choices<Preset> = &[
    (Preset::Both, "options.both"),
    (Preset::Zqsd, "options.zqsd"),
    (Preset::Wasd, "options.wasd"),
    (Preset::Hjkl, "options.hjkl"),
];
const SWITCH: Choices<bool> = &[(true, "options.on"), (false, "options.off")];

/// Goes round the choices, and returns the name of the one that it comes to.
fn step<T: Copy + PartialEq>(value: &mut T, choices: &[(T, &'static str)], by: isize) -> &'static str {
    let place = choices.iter().position(|(choice, _)| choice == value).unwrap_or(0);
    let (choice, name) = choices[(place + choices.len()).saturating_add_signed(by) % choices.len()];
    *value = choice;
    name
}

fn volume(volume: &mut u8, by: isize) -> String {
    *volume = volume.saturating_add_signed(by as i8).min(Settings::LOUDEST);
    format!("{}{} {volume:>2}", "■".repeat((*volume).into()), "·".repeat((Settings::LOUDEST - *volume).into()))
}

/// A choice made here ends what the command line asked for.
fn language(cx: &mut Context, by: isize) -> String {
    let mut lang = cx.options.lang.or(cx.settings.lang);
    let mut choices = vec![(Some(Lang::En), "options.english"), (Some(Lang::Fr), "options.french")];
    let brought: BTreeSet<Lang> = cx.content.languages.iter().map(|file| file.lang).collect();
    choices.extend(brought.into_iter().filter(|lang| matches!(lang, Lang::Other(_))).map(|lang| (Some(lang), "")));
    choices.push((None, "options.auto"));
    let key = step(&mut lang, &choices, by);
    if by != 0 {
        cx.settings.lang = lang;
        cx.options.lang = None;
    }
    match lang {
        // The catalogue has no name for a language that a mod brings, so its file gives one.
        Some(lang @ Lang::Other(_)) if key.is_empty() => {
            let mut files = cx.content.languages.iter().filter(|file| file.lang == lang);
            match files.find_map(|file| file.name.as_deref()) {
                Some(name) => printable(name).into(),
                None => lang.to_string(),
            }
        }
        _ => t!(cx, key),
    }
}

fn theme(cx: &mut Context, by: isize) -> String {
    if by != 0 {
        let mut id = cx.view.theme.id.as_str();
        step(&mut id, &cx.themes.ids().map(|id| (id, "")).collect::<Vec<_>>(), by);
        cx.settings.theme = id.into();
        cx.options.theme = None;
    }
    cx.view.theme.name().get(cx.view.lang).into()
}
