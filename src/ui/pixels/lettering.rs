//! Digits and capitals drawn in strokes, for the few words that are part of a picture.

use glam::{Vec2, vec2};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::image::{Image, Patch, Pixel, faded};

/// Each stroke is a run of points, and each point two digits: across from 0 to 4, and down from 0 to 8.
#[rustfmt::skip]
const STROKES: [(char, &str); 40] = [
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
];

/// From one letter to the next, in the units of [`STROKES`].
const ADVANCE: f32 = 7.0;

const EDGE: Pixel = [32, 18, 28, 255];

/// A line of large letters.
pub(crate) struct Lettering(Vec<&'static str>);

impl Lettering {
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

    /// Draws it with a dark edge, so that it can be read on anything.
    pub(crate) fn draw(&self, image: &mut Image, middle: Vec2, height: f32, paint: Pixel) {
        let unit = height / 8.0;
        let corner = (middle - vec2(self.0.len() as f32 * ADVANCE - 3.0, 8.0) * unit / 2.0).floor() + 0.5;
        let edge = faded(EDGE, f32::from(paint[3]) / 255.0);
        let radius = (0.9 * unit).max(0.6);
        for (radius, paint) in [(radius + (0.7 * unit).max(1.2), edge), (radius, paint)] {
            for [from, to] in self.lines() {
                image.line(corner + from * unit, corner + to * unit, radius, paint);
            }
        }
    }

    /// Draws it on a dark plate in the middle of an image, in whole pixels, and returns the plate.
    pub(crate) fn draw_in_blocks(&self, image: &mut Image, paint: Pixel) -> Patch {
        let place = image.whole().resized(self.0.len() as i32 * ADVANCE as i32 - 1, 9);
        image.fill(place.resized(place.width + 6, place.height + 2), EDGE);
        image.fill(place.grown(2), EDGE);
        for corner in [0.5, 1.5].map(|right| vec2(place.x as f32 + right, place.y as f32 + 0.5)) {
            for [from, to] in self.lines() {
                image.thin_line(corner + from, corner + to, paint);
            }
        }
        place.grown(2)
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
