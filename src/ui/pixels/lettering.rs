//! Digits and capitals drawn in strokes, for the few words that are part of a picture.

use glam::{Vec2, vec2};
use ratatui::style::Color;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::image::{Image, Patch, pixel};
use super::{Grain, Stamp};

/// Each stroke is a run of points, and each point two digits: across from 0 to 4, and down from 0 to 8.
#[rustfmt::skip]
const STROKES: [(char, &str); 42] = [
    ('0', "103041473818070110"), ('1', "122028"), ('2', "0110304143070848"), ('3', "0110304143344547381807 2434"),
    ('4', "38300646"), ('5', "400004344547381807"), ('6', "30100107183847453404"), ('7', "00404218"),
    ('8', "14030110304143341405071838474534"), ('9', "18384741301001031444"), ('+', "0444 2226"),
    ('!', "2025 2828"), (' ', ""), ('A', "080210304248 0545"), ('B', "0434454738080030414334"),
    ('C', "4130100107183847"), ('D', "00304147380800"), ('E', "40000848 0434"), ('F', "400008 0434"),
    ('G', "41301001071838474424"), ('H', "0008 4048 0444"), ('I', "2028 1030 1838"), ('J', "404738180706"),
    ('K', "0008 401448 0414"), ('L', "000848"), ('M', "0800244048"), ('N', "08004840"), ('O', "103041473818070110"),
    ('P', "08003041443505"), ('Q', "103041473818070110 2648"), ('R', "08003041433404 2448"),
    ('S', "413010010314344547381807"), ('T', "0040 2028"), ('U', "000718384740"), ('V', "0003284340"),
    ('W', "0008254840"), ('X', "0048 4008"), ('Y', "002440 2428"), ('Z', "00400848"), ('×', "0246 4206"),
    ('-', "0444"), (':', "2222 2626"),
];

/// From one letter to the next, in the units of [`STROKES`].
const ADVANCE: f32 = 7.0;

/// A line of large letters.
pub(crate) struct Lettering(Vec<&'static str>);

impl Lettering {
    /// In pixels: one for each row of points.
    pub(crate) const LEAST_HEIGHT: f32 = 9.0;
    pub(crate) const EDGE: Color = Color::Rgb(32, 18, 28);

    /// None if the text has a letter that there are no strokes for.
    pub(crate) fn of(text: &str) -> Option<Self> {
        let strokes = |letter: char| STROKES.iter().find(|(known, _)| *known == letter.to_ascii_uppercase());
        // Capitals can do without their accents.
        text.nfkd()
            .filter(|&letter| !is_combining_mark(letter))
            .map(|letter| Some(strokes(letter)?.1))
            .collect::<Option<_>>()
            .map(Self)
    }

    /// How many times wider it is than high.
    pub(crate) fn aspect(&self) -> f32 {
        self.0.len() as f32 * ADVANCE / 8.0
    }

    /// The words, that many pixels high, with a dark edge round that so that they can be read on anything.
    pub(crate) fn stamp(&self, height: f32, colour: Color, grain: Grain) -> Stamp {
        let image = match grain {
            Grain::Smooth => self.smooth(height / 8.0, colour),
            _ => self.coarse((height / Self::LEAST_HEIGHT).max(1.0) as i32, colour),
        };
        image.into()
    }

    /// From its first point to its last, in the units of [`STROKES`].
    fn width(&self) -> f32 {
        (self.0.len() as f32 * ADVANCE - 3.0).max(0.0)
    }

    fn smooth(&self, unit: f32, colour: Color) -> Image {
        let radius = (0.9 * unit).max(0.6);
        let edge = radius + (0.7 * unit).max(1.2);
        let corner = Vec2::splat(edge.ceil() + 0.5);
        let size = (vec2(self.width(), 8.0) * unit + 2.0 * corner).ceil().as_ivec2();
        let mut image = Image::new(size.x, size.y);
        for (radius, colour) in [(edge, Self::EDGE), (radius, colour)] {
            for [from, to] in self.lines() {
                image.line(corner + from * unit, corner + to * unit, radius, pixel(colour, 1.0));
            }
        }
        image
    }

    /// In whole dots of that side, with strokes two dots wide. In blocks, a smooth edge is a smear.
    fn coarse(&self, dot: i32, colour: Color) -> Image {
        let mut image = Image::new((self.width() as i32 + 4) * dot, 11 * dot);
        for (edge, colour) in [(dot, Self::EDGE), (0, colour)] {
            for [from, to] in self.lines() {
                let steps = (to - from).abs().max_element().max(1.0);
                for step in 0..=steps as u8 {
                    let at = (from.lerp(to, f32::from(step) / steps) + 1.5).as_ivec2() * dot;
                    image.fill(Patch { x: at.x, y: at.y, width: 2 * dot, height: dot }.grown(edge), pixel(colour, 1.0));
                }
            }
        }
        image
    }

    /// The two ends of each straight piece.
    fn lines(&self) -> impl Iterator<Item = [Vec2; 2]> {
        self.0.iter().enumerate().flat_map(|(nth, letter)| {
            let point = move |digits: &[u8]| {
                vec2(nth as f32 * ADVANCE + f32::from(digits[0] - b'0'), (digits[1] - b'0').into())
            };
            let pairs = letter.split(' ').flat_map(|stroke| stroke.as_bytes().windows(4).step_by(2));
            pairs.map(move |ends| [point(ends), point(&ends[2..])])
        })
    }
}
