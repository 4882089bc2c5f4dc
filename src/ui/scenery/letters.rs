//! The large letters of the title, of a game's front page and of the end screens.

use ratatui::style::Color;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::ui::colour::mix;
use crate::ui::pixels::{Image, Patch, pixel};

/// A to M, and N to Z.
const GLYPHS: [[&str; 10]; 2] = [
    [
        ".#####. ######. .#####. ######. ####### ####### .#####. ##...## ####### ..##### ##...## ##..... ##...##",
        "####### ####### ####### ####### ####### ####### ####### ##...## ####### ..##### ##..### ##..... ###.###",
        "##...## ##...## ##...## ##...## ##..... ##..... ##..... ##...## ..###.. .....## ##.###. ##..... #######",
        "##...## ##...## ##..... ##...## ##..... ##..... ##..... ##...## ..###.. .....## #####.. ##..... #######",
        "##...## ######. ##..... ##...## #####.. #####.. ##.#### ####### ..###.. .....## ####... ##..... ##.#.##",
        "####### ######. ##..... ##...## #####.. #####.. ##.#### ####### ..###.. .....## ####... ##..... ##...##",
        "####### ##...## ##..... ##...## ##..... ##..... ##...## ##...## ..###.. ##...## #####.. ##..... ##...##",
        "##...## ##...## ##...## ##...## ##..... ##..... ##...## ##...## ..###.. ##...## ##.###. ##..... ##...##",
        "##...## ####### ####### ####### ####### ##..... ####### ##...## ####### ####### ##..### ####### ##...##",
        "##...## ######. .#####. ######. ####### ##..... .#####. ##...## ####### .#####. ##...## ####### ##...##",
    ],
    [
        "##...## .#####. ######. .#####. ######. .###### ####### ##...## ##...## ##...## ##...## ##...## #######",
        "###..## ####### ####### ####### ####### ####### ####### ##...## ##...## ##...## ##...## ##...## #######",
        "###..## ##...## ##...## ##...## ##...## ##..... ..###.. ##...## ##...## ##...## ###.### ##...## ....###",
        "####.## ##...## ##...## ##...## ##...## ##..... ..###.. ##...## ##...## ##...## .#####. ###.### ...###.",
        "####### ##...## ####### ##...## ####### ######. ..###.. ##...## ##...## ##...## ..###.. .#####. ..###..",
        "##.#### ##...## ######. ##...## ######. .###### ..###.. ##...## ##...## ##.#.## ..###.. ..###.. ..###..",
        "##..### ##...## ##..... ##.#### ##.###. .....## ..###.. ##...## ###.### ####### .#####. ..###.. .###...",
        "##..### ##...## ##..... ##..##. ##..### .....## ..###.. ##...## .#####. ####### ###.### ..###.. ###....",
        "##...## ####### ##..... ####### ##...## ####### ..###.. ####### ..###.. ###.### ##...## ..###.. #######",
        "##...## .#####. ##..... .###.## ##...## ######. ..###.. .#####. ...#... ##...## ##...## ..###.. #######",
    ],
];
const GLYPHS_IN_A_ROW: usize = 13;
/// With the space that parts two of [`GLYPHS`].
const GLYPH_PITCH: usize = 8;
const SPACE_WIDTH: i32 = 3;
const OUTLINE: Color = Color::Rgb(54, 28, 24);

/// The columns of a glyph that are drawn.
const WHOLE: &[usize] = &[0, 1, 2, 3, 4, 5, 6];
const NARROWED: &[usize] = &[0, 1, 2, 4, 5, 6];
/// From the airiest to the tightest, each with the dots between two letters.
const SETTINGS: [(&[usize], i32); 3] = [(WHOLE, 2), (WHOLE, 1), (NARROWED, 1)];

/// Words set in dots.
pub(super) struct LargeLetters {
    /// They start at 1, to leave room for the outline.
    dots: Vec<(i32, i32)>,
    /// With the outline.
    pub width: i32,
}

impl LargeLetters {
    /// With the outline, and a dot of shadow.
    pub(super) const HEIGHT: i32 = GLYPHS[0].len() as i32 + 3;

    /// None if there is no text, if it has more than letters and spaces, or if it cannot fit that many dots.
    pub(super) fn fitting(text: &str, width: i32, height: i32) -> Option<Self> {
        if height < Self::HEIGHT {
            return None;
        }
        // Capitals can do without their accents.
        let plain: String = text.nfkd().filter(|&letter| !is_combining_mark(letter)).collect();
        if plain.trim().is_empty() || !plain.chars().all(|letter| letter.is_ascii_alphabetic() || letter == ' ') {
            return None;
        }
        let capitals = plain.trim().to_ascii_uppercase();
        SETTINGS.into_iter().map(|(columns, gap)| Self::set(&capitals, columns, gap)).find(|set| set.width <= width)
    }

    fn set(capitals: &str, columns: &[usize], gap: i32) -> Self {
        let mut dots = Vec::new();
        let mut left = 1;
        for letter in capitals.bytes() {
            if letter == b' ' {
                left += SPACE_WIDTH;
                continue;
            }
            // Without its middle, an M would pass for an N.
            let columns = if matches!(letter, b'M' | b'W') { WHOLE } else { columns };
            let number = usize::from(letter - b'A');
            let start = number % GLYPHS_IN_A_ROW * GLYPH_PITCH;
            for (y, row) in (1..).zip(GLYPHS[number / GLYPHS_IN_A_ROW]) {
                for (x, column) in (left..).zip(columns) {
                    if row.as_bytes()[start + column] == b'#' {
                        dots.push((x, y));
                    }
                }
            }
            left += columns.len() as i32 + gap;
        }
        Self { dots, width: left - gap + 1 }
    }

    /// Draws in square dots of side `dot`, shaded from the first colour at the top to the second at the foot.
    pub(super) fn draw(&self, image: &mut Image, corner: (i32, i32), dot: i32, [top, foot]: [Color; 2]) {
        let patch = |x: i32, y: i32| Patch { x: corner.0 + x * dot, y: corner.1 + y * dot, width: dot, height: dot };
        let edge = (2 * dot + 2) / 3;
        for &(x, y) in &self.dots {
            let outline = Patch { height: 2 * dot, ..patch(x, y) }.grown(edge);
            if dot < 3 {
                image.fill(outline, pixel(OUTLINE, 1.0));
            } else {
                image.rounded(outline, edge as f32, pixel(OUTLINE, 1.0));
            }
        }
        for &(x, y) in &self.dots {
            image.fill(patch(x, y), pixel(mix(top, foot, (y - 1) as f32 / 9.0), 1.0));
        }
    }
}
