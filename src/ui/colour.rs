//! Colours: blending them, keeping them legible, and making do with fewer.

use glam::vec3a;
use ratatui::style::Color;

use super::palette;
use crate::base::Rgb;

pub(crate) const BLACK: Color = Color::Rgb(0, 0, 0);
pub(crate) const WHITE: Color = Color::Rgb(255, 255, 255);

impl From<Rgb> for Color {
    fn from(Rgb(red, green, blue): Rgb) -> Self {
        Self::Rgb(red, green, blue)
    }
}

/// How many colours a terminal shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Depth {
    None,
    /// 16.
    Basic,
    /// 256.
    Palette,
    #[default]
    Full,
}

impl Depth {
    /// What the environment's variables say. crossterm would send true colour to any terminal, and the usual
    /// crate for this takes an empty `NO_COLOR` for a set one.
    pub(crate) fn detect(variable: impl Fn(&str) -> Option<String>) -> Self {
        let term = variable("TERM").unwrap_or_default();
        let is_full = matches!(variable("COLORTERM").as_deref(), Some("truecolor" | "24bit"))
            || variable("WT_SESSION").is_some()
            // Every console of Windows 10 and later has it, and none sets TERM.
            || (cfg!(windows) && term.is_empty())
            || ["direct", "kitty", "ghostty", "alacritty", "wezterm", "foot"].iter().any(|name| term.contains(name));
        match term.as_str() {
            _ if variable("NO_COLOR").is_some() => Self::None,
            _ if is_full => Self::Full,
            "dumb" | "vt100" | "vt220" => Self::None,
            _ if term.contains("256") => Self::Palette,
            _ => Self::Basic,
        }
    }

    /// The nearest colour that the terminal has.
    pub(crate) fn reduce(self, colour: Color) -> Color {
        match (self, colour) {
            (Self::None, _) => Color::Reset,
            (Self::Basic, Color::Rgb(r, g, b)) => nearest_of_16(r, g, b),
            (Self::Palette, Color::Rgb(r, g, b)) => {
                Color::Indexed(palette::nearest(vec3a(r.into(), g.into(), b.into())))
            }
            _ => colour,
        }
    }
}

/// Goes by hue: the sixteen differ from one terminal to the next, and by distance most soft colours would be grey.
fn nearest_of_16(r: u8, g: u8, b: u8) -> Color {
    let high = r.max(g).max(b);
    let low = r.min(g).min(b);
    let spread = i32::from(high - low);
    if spread < 40 || high < 72 {
        return match high {
            0..72 => Color::Black,
            72..160 => Color::DarkGray,
            160..225 => Color::Gray,
            _ => Color::White,
        };
    }
    let turn = |base: i32, plus: u8, minus: u8| base + 60 * (i32::from(plus) - i32::from(minus)) / spread;
    let hue = match high {
        _ if high == r => turn(360, g, b) % 360,
        _ if high == g => turn(120, b, r),
        _ => turn(240, r, g),
    };
    let (dark, bright) = match hue {
        // The darker yellow is the only orange there is.
        18..40 => (Color::Yellow, Color::Yellow),
        40..70 => (Color::Yellow, Color::LightYellow),
        70..160 => (Color::Green, Color::LightGreen),
        160..200 => (Color::Cyan, Color::LightCyan),
        200..260 => (Color::Blue, Color::LightBlue),
        260..335 => (Color::Magenta, Color::LightMagenta),
        _ => (Color::Red, Color::LightRed),
    };
    if high < 200 { dark } else { bright }
}

/// The colour that lies `share` (0 to 1) of the way between two RGB colours.
pub(crate) fn mix(from: Color, to: Color, share: f32) -> Color {
    let Color::Rgb(r, g, b) = from else { return from };
    let Color::Rgb(to_r, to_g, to_b) = to else { return from };
    let between = |from: u8, to: u8| (f32::from(from) + (f32::from(to) - f32::from(from)) * share).round() as u8;
    Color::Rgb(between(r, to_r), between(g, to_g), between(b, to_b))
}

/// A colour's shade from 1 to 9, of which 5 is the colour itself. Shadows grow richer as they darken, as in a cartoon.
pub(crate) fn shade(colour: Color, step: u8) -> Color {
    let Color::Rgb(r, g, b) = colour else { return colour };
    let depth = (5.0 - f32::from(step)) / 4.0;
    if depth <= 0.0 {
        return mix(colour, Color::Rgb(255, 255, 240), -0.8 * depth);
    }
    let darken = |channel: u8| (f32::from(channel) / 255.0).powf(1.0 + 1.3 * depth) * (1.0 - 0.6 * depth.powf(1.8));
    [r, g, b].map(|channel| (255.0 * darken(channel)) as u8).into()
}

/// The ratio of luminances, from 1 to 21, by which web accessibility rules measure legibility.
pub(super) fn contrast(one: Color, other: Color) -> f32 {
    let luminance = |colour| {
        let Color::Rgb(r, g, b) = colour else { return 0.05 };
        let linear = |channel: u8| (f32::from(channel) / 255.0).powf(2.2);
        0.05 + 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b)
    };
    let one = luminance(one);
    let other = luminance(other);
    one.max(other) / one.min(other)
}

/// Black or white: whichever reads better on that colour.
pub(crate) fn ink_on(background: Color) -> Color {
    if contrast(BLACK, background) > contrast(WHITE, background) { BLACK } else { WHITE }
}

/// The colour, darkened or lightened just enough to be read on that background.
pub(crate) fn legible(colour: Color, background: Color) -> Color {
    let ink = ink_on(background);
    let mut shades = (0..20_u8).map(|step| mix(colour, ink, f32::from(step) / 20.0));
    shades.find(|&shade| contrast(shade, background) >= 3.0).unwrap_or(ink)
}
