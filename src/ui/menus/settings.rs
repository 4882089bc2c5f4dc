//! The Settings screen. Each change shows at once, and is stored.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use super::draw_help;
use crate::base::Lang;
use crate::progress::{Background, Colours, LetterKeys, Speed};
use crate::ui::Context;
use crate::ui::input::{Arrow, Input};
use crate::ui::screen::{Go, Screen};
use crate::ui::widgets::{Entry, Menu, centred, crop_row, draw_lines, page};

const BACKGROUNDS: [(Background, &str); 3] =
    [(Background::Auto, "options.auto"), (Background::Dark, "options.dark"), (Background::Light, "options.light")];
const COLOURS: [(Colours, &str); 5] = [
    (Colours::Auto, "options.auto"),
    (Colours::Full, "options.colours_full"),
    (Colours::Palette, "options.colours_256"),
    (Colours::Basic, "options.colours_16"),
    (Colours::None, "options.colours_none"),
];
const SPEEDS: [(Speed, &str); 4] = [
    (Speed::Slow, "options.slow"),
    (Speed::Normal, "options.normal"),
    (Speed::Fast, "options.fast"),
    (Speed::Off, "options.still"),
];
const LANGS: [(Option<Lang>, &str); 3] =
    [(Some(Lang::En), "options.english"), (Some(Lang::Fr), "options.french"), (None, "options.auto")];
const KEYS: [(LetterKeys, &str); 2] = [(LetterKeys::Zqsd, "options.zqsd"), (LetterKeys::Wasd, "options.wasd")];
const SOUND: [(bool, &str); 2] = [(true, "options.on"), (false, "options.off")];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Lang,
    Theme,
    Background,
    Colours,
    Speed,
    Keys,
    Sound,
}

impl Row {
    const ALL: [Self; 7] =
        [Self::Lang, Self::Theme, Self::Background, Self::Colours, Self::Speed, Self::Keys, Self::Sound];

    /// The keys of its label and of its help.
    fn words(self) -> [&'static str; 2] {
        match self {
            Self::Lang => ["options.lang", "options.lang_help"],
            Self::Theme => ["options.theme", "options.theme_help"],
            Self::Background => ["options.background", "options.background_help"],
            Self::Colours => ["options.colours", "options.colours_help"],
            Self::Speed => ["options.speed", "options.speed_help"],
            Self::Keys => ["options.letters", "options.letters_help"],
            Self::Sound => ["options.sound", "options.sound_help"],
        }
    }

    fn value(self, cx: &Context) -> String {
        let settings = &cx.settings;
        let key = match self {
            Self::Theme => return cx.theme.name().get(cx.lang).into(),
            Self::Lang => step(&LANGS, &cx.options.lang.or(settings.lang), 0).1,
            Self::Background => step(&BACKGROUNDS, &settings.background, 0).1,
            Self::Colours => step(&COLOURS, &settings.colours, 0).1,
            Self::Speed => step(&SPEEDS, &settings.speed, 0).1,
            Self::Keys => step(&KEYS, &settings.keys, 0).1,
            Self::Sound => step(&SOUND, &settings.sound, 0).1,
        };
        t!(cx, key)
    }

    /// A choice made here ends what the command line asked for.
    fn change(self, cx: &mut Context, by: isize) {
        let settings = &mut cx.settings;
        match self {
            Self::Lang => settings.lang = step(&LANGS, &cx.options.lang.take().or(settings.lang), by).0,
            Self::Theme => {
                let ids: Vec<_> = cx.themes.ids().map(|id| (id, "")).collect();
                settings.theme = step(&ids, &cx.theme.id.as_str(), by).0.into();
                cx.options.theme = None;
            }
            Self::Background => settings.background = step(&BACKGROUNDS, &settings.background, by).0,
            Self::Colours => settings.colours = step(&COLOURS, &settings.colours, by).0,
            Self::Speed => settings.speed = step(&SPEEDS, &settings.speed, by).0,
            Self::Keys => settings.keys = step(&KEYS, &settings.keys, by).0,
            Self::Sound => settings.sound = step(&SOUND, &settings.sound, by).0,
        }
        cx.save_settings();
    }
}

/// The choice that lies `by` places from `value`, going round.
fn step<T: Copy + PartialEq>(choices: &[(T, &'static str)], value: &T, by: isize) -> (T, &'static str) {
    let place = choices.iter().position(|(choice, _)| choice == value).unwrap_or(0);
    choices[(place + choices.len()).saturating_add_signed(by) % choices.len()]
}

pub(super) struct SettingsScreen {
    rows: Menu<Row>,
}

impl SettingsScreen {
    pub(super) fn new(cx: &Context) -> Self {
        Self { rows: Menu::new(entries(cx)) }
    }
}

fn entries(cx: &Context) -> [Entry<Row>; 7] {
    Row::ALL.map(|row| Entry::new(row, t!(cx, row.words()[0])).note(format!("‹ {} ›", row.value(cx))))
}

impl Screen for SettingsScreen {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        let (row, by) = match input.key().and_then(|key| key.arrow(cx.settings.keys)) {
            _ if input.cancels() => return Go::Back,
            Some(Arrow::Left) => (self.rows.selected().copied(), -1),
            Some(Arrow::Right) => (self.rows.selected().copied(), 1),
            _ => (self.rows.input(input, cx), 1),
        };
        if let Some(row) = row {
            row.change(cx, by);
            self.rows.refill(entries(cx));
        }
        Go::Stay
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let inside = page(centred(area, 60, 17), buf, cx, &t!(cx, "options.title"), &t!(cx, "options.keys"));
        let heights = [self.rows.height(), 1, 2].map(Constraint::Length);
        let [rows, sample, help] = Layout::vertical(heights).spacing(1).areas(inside);
        self.rows.draw(rows, buf, cx);
        draw_lines(sample, buf, &[crop_row(cx, 10)]);
        if let Some(row) = self.rows.selected() {
            draw_help(help, buf, cx, &t!(cx, row.words()[1]));
        }
    }
}
