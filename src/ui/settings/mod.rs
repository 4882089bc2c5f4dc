//! The Settings screen. Each change shows at once, and is stored.
//!
//! A new setting needs a field in `Settings`, an entry in [`ROWS`], and its words.

mod keys;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect, Size};

use crate::base::{Lang, printable};
use crate::keys::Preset;
use crate::match3::{Board, Cell, Level, Pos};
use crate::progress::{Background, BlockChoice, Colours, Pictures, Settings, Speed};
use crate::ui::board::{BoardScene, BoardView};
use crate::ui::input::Input;
use crate::ui::pixels::is_picture;
use crate::ui::screen::{Go, Screen};
use crate::ui::widgets::{Entry, Menu, centred, draw_help, page};
use crate::ui::{Context, ViewContext};
use keys::KeysScreen;

pub(super) struct SettingsScreen {
    rows: Menu<SettingsRow>,
    /// For the preview of the blocks, which the rest of the screen may not be using.
    in_blocks: ViewContext,
}

#[derive(Clone, Copy)]
enum SettingsRow {
    Setting(SettingEntry),
    /// Leads to the screen of keys.
    Keys,
}

impl SettingsScreen {
    pub(super) fn new(cx: &mut Context) -> Self {
        Self { rows: Menu::new(entries(cx)), in_blocks: cx.view_in_blocks() }
    }
}

fn entries(cx: &mut Context) -> Vec<Entry<SettingsRow>> {
    let mut entries = Vec::new();
    for &setting in ROWS {
        let mut setting = setting;
        let mut value = (setting.change)(cx, 0);
        let is_protocol_chosen = matches!(cx.settings.pictures, Pictures::Sixel | Pictures::Kitty);
        if setting.label == "options.pictures" && is_protocol_chosen && cx.protocol().is_none() {
            value = t!(cx, "options.unavailable", name = value);
            setting.help = "options.unavailable_help";
        }
        entries.push(Entry::new(SettingsRow::Setting(setting), t!(cx, setting.label)).note(format!("‹ {value} ›")));
    }
    entries.push(Entry::new(SettingsRow::Keys, t!(cx, "keys.title")).note("›"));
    entries
}

impl Screen for SettingsScreen {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if input.cancels(&cx.view.keys) {
            return Go::Back;
        }
        let (row, by) = match input.side_step(&cx.view.keys) {
            Some(sign) => (self.rows.selected().copied(), sign.into()),
            None => (self.rows.input(input, cx), 1),
        };
        match row {
            Some(SettingsRow::Setting(setting)) => {
                (setting.change)(cx, by);
                cx.save_settings();
                self.rows.refill(entries(cx));
                self.in_blocks = cx.view_in_blocks();
            }
            Some(SettingsRow::Keys) if by > 0 => return Go::push(KeysScreen::new(cx)),
            _ => {}
        }
        Go::Stay
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let whole = centred(area, 96, self.rows.height() + 8);
        let [card, sample] = Layout::horizontal([Constraint::Length(58), Constraint::Fill(1)]).spacing(1).areas(whole);
        let inside = page(card, buf, cx, &t!(cx, "options.title"), &t!(cx, "options.keys"));
        let heights = [Constraint::Fill(1), Constraint::Length(2)];
        let [rows, help] = Layout::vertical(heights).spacing(1).areas(inside);
        self.rows.draw(rows, buf, cx);
        let sample = Rect { height: sample.height.saturating_sub(1), ..sample };
        if matches!(self.rows.selected(), Some(SettingsRow::Setting(setting)) if setting.label == "options.blocks") {
            draw_preview_in_blocks(sample, buf, &mut self.in_blocks, cx);
        } else {
            draw_preview(sample, buf, cx);
        }
        if let Some(row) = self.rows.selected() {
            let key = match row {
                SettingsRow::Setting(setting) => setting.help,
                SettingsRow::Keys => "keys.help",
            };
            draw_help(help, buf, cx, &t!(cx, key));
        }
    }
}

/// Moves a setting on by so many choices, and names the one that it comes to. By 0, it only names it.
type Change = fn(&mut Context, isize) -> String;

#[derive(Clone, Copy)]
struct SettingEntry {
    /// Keys in the catalogue.
    label: &'static str,
    help: &'static str,
    change: Change,
}

const ROWS: &[SettingEntry] = &[
    SettingEntry { label: "options.lang", help: "options.lang_help", change: language },
    SettingEntry { label: "options.theme", help: "options.theme_help", change: theme },
    SettingEntry {
        label: "options.pictures",
        help: "options.pictures_help",
        change: |cx, by| t!(cx, step(&mut cx.settings.pictures, PICTURES, by)),
    },
    SettingEntry {
        label: "options.blocks",
        help: "options.blocks_help",
        change: |cx, by| t!(cx, step(&mut cx.settings.blocks, BLOCKS, by)),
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
const BLOCKS: Choices<BlockChoice> = &[
    (BlockChoice::Auto, "options.auto"),
    (BlockChoice::Octants, "options.octants"),
    (BlockChoice::Sextants, "options.sextants"),
    (BlockChoice::Halves, "options.halves"),
];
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

fn draw_preview_in_blocks(area: Rect, buf: &mut Buffer, in_blocks: &mut ViewContext, cx: &ViewContext) {
    // In a low window, boards would be plain.
    in_blocks.surface.begin_frame(Size::MAX);
    let mut preview = Buffer::empty(buf.area);
    draw_preview(area, &mut preview, in_blocks);
    let painted: Vec<_> = area.positions().filter(|&at| is_picture(&preview[at])).collect();
    in_blocks.surface.finish(&mut preview, cx.theme.depth);
    for at in painted {
        buf[at] = preview[at].clone();
    }
}

/// A small board, which shows what the settings would make of a large one.
fn draw_preview(area: Rect, buf: &mut Buffer, cx: &ViewContext) {
    let rules = &cx.definitions;
    let mut board = Board::new(5, 3);
    let mut specials =
        rules.specials().filter(|(_, rule, special)| rule.is_built_in && !special.is_sturdy).map(|(id, ..)| id);
    for (pos, kind) in board.positions().zip(Level::default_kinds().into_iter().cycle()) {
        let special = if pos.row == 3 && pos.col != 1 { specials.next() } else { None };
        board.set(pos, Cell::Item { kind: Some(kind), special });
    }
    let scene = BoardScene { cursor: Some(Pos::new(1, 1)), ..BoardScene::of(&board) };
    BoardView::default().draw(area, buf, cx, rules, &scene);
}
