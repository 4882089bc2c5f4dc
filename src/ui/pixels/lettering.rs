//! The one font: digits and capitals drawn in strokes, for titles and for the few words that are part of a picture.

use glam::{Vec2, vec2};
use ratatui::style::Color;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Surface;
use super::canvas::{Canvas, Stamp};
use super::grain::Grain;
use super::image::{Image, Patch, Pixel, faded, over, pixel};
use crate::ui::colour::{WHITE, mix};

/// Each stroke is a run of points, and each point two digits: across from 0 (to 4, in most), and down from 0 to 8.
/// A bend that is gentler than a right angle becomes a curve, where there are pixels enough.
#[rustfmt::skip]
const STROKES: [(char, &str); 47] = [
    ('0', "04011030414738180704"), ('1', "012028"), ('2', "0110304143070848"), ('3', "01103041433424 24344547381807"),
    ('4', "00041545 4048"), ('5', "400004344547381807"), ('6', "30100107183847453404"), ('7', "0040422528"),
    ('8', "24140301103041433424 24140507183847453424"), ('9', "18384741301001031444"),
    ('A', "080110304148 0545"), ('B', "04344547380800 003041433424"), ('C', "401001071848"),
    ('D', "00304147380800"), ('E', "40000848 0434"), ('F', "400008 0434"), ('G', "401001071838474434"),
    ('H', "0008 4048 0444"), ('I', "0008"), ('J', "404738180706"), ('K', "0008 401448 0414"), ('L', "000848"),
    ('M', "0800356068"), ('N', "08004840"), ('O', "04011030414738180704"), ('P', "08003041443505"),
    ('Q', "04011030414738180704 2648"), ('R', "08003041433404 2448"), ('S', "40100103143445473808"),
    ('T', "0040 2028"), ('U', "000718384740"), ('V', "0003284340"), ('W', "0008336860"), ('X', "0048 4008"),
    ('Y', "000225 404225 2528"), ('Z', "004041070848"), (' ', ""), ('!', "0004 0808"), ('?', "01103041432425 2828"),
    ('+', "0444 2226"), ('-', "0434"), ('×', "0246 4206"), ('/', "3008"), (':', "0202 0606"), ('.', "0808"),
    (',', "1708"), ('\'', "0002"),
];

/// Of the usual letter, in the units of [`STROKES`].
const GRID: Vec2 = vec2(4.0, 8.0);
const SOLID: Pixel = [255; 4];

/// A line of large letters.
#[derive(Hash)]
pub(crate) struct Lettering(Vec<&'static str>);

/// How letters are painted.
#[derive(Clone, Copy, Hash)]
pub(crate) enum LetterStyle {
    /// On a plain ground that they stand out from.
    Bare(Color),
    /// With a dark edge, to be read on anything.
    Edged(Color),
    /// In relief, and shaded from the first colour at the top to the second at the foot.
    Title([Color; 2]),
}

/// The measures of letters of one size, in the pixels that are seen.
#[derive(Clone, Copy)]
struct LetterMetrics {
    grain: Grain,
    /// What [`GRID`] takes.
    span: Vec2,
    /// The width of an upright stroke, and the height of a level one.
    nib: Vec2,
    gap: f32,
    edge: f32,
    /// How much further the edge reaches below.
    shadow: f32,
}

impl LetterMetrics {
    fn new(height: f32, style: LetterStyle, grain: Grain) -> Self {
        let usual = if grain == Grain::Smooth { Self::smooth(height) } else { Self::coarse(height, grain) };
        match style {
            LetterStyle::Bare(_) => Self { edge: 0.0, ..usual },
            LetterStyle::Edged(_) => usual,
            LetterStyle::Title(_) => {
                let span = vec2(even(0.56 * height + 0.9), usual.span.y);
                Self { span, shadow: usual.edge, ..usual }
            }
        }
    }

    fn smooth(height: f32) -> Self {
        let unit = height / GRID.y;
        let nib = Vec2::splat((2.1 * unit).max(1.2));
        let span = vec2(4.4 * unit, height);
        Self { grain: Grain::Smooth, span, nib, gap: 0.8 * unit, edge: (0.75 * unit).max(1.2), shadow: 0.0 }
    }

    /// All in whole pixels: in blocks, a smooth edge is a smear. Spans are even, so that a letter has a middle.
    fn coarse(height: f32, grain: Grain) -> Self {
        let rows = grain.rows_seen(height as i32) as f32;
        let nib = vec2((height / 4.8).round().max(2.0), ((rows + 0.5) / 5.0).floor().max(1.0));
        let span = vec2(even(0.42 * height + 0.9).max(GRID.x), even(rows - nib.y));
        let edge = (height / 14.0).round().max(1.0);
        Self { grain, span, nib, gap: (height / 10.0).round().max(1.0), edge, shadow: 0.0 }
    }

    /// Where a point of [`STROKES`] is, from a letter's first.
    fn point(&self, digits: &[u8]) -> Vec2 {
        let at = vec2((digits[0] - b'0').into(), (digits[1] - b'0').into()) * self.span / GRID;
        // Ties go to the even side, which keeps the two halves of a letter alike.
        if self.grain == Grain::Smooth { at } else { at.map(f32::round_ties_even) }
    }

    fn advance(&self, letter: &str) -> f32 {
        let points = letter.split(' ').flat_map(|stroke| stroke.as_bytes().chunks(2));
        points.map(|digits| self.point(digits).x).fold(0.0, f32::max) + self.nib.x + self.gap
    }
}

impl Lettering {
    /// In pixels.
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
        const HEIGHT: f32 = 100.0;
        self.size(&LetterMetrics::smooth(HEIGHT)).x / HEIGHT
    }

    /// The words, that many pixels high, with a dark edge round that so that they can be read on anything.
    pub(crate) fn stamp(&self, height: f32, colour: Color, grain: Grain) -> Stamp {
        let height = if grain == Grain::Smooth { height } else { height.max(Self::LEAST_HEIGHT) };
        let style = LetterStyle::Edged(colour);
        self.paint(&LetterMetrics::new(height, style, grain), style).into()
    }

    /// Draws the words as large as fit in the middle of a room. Returns false if they could not be read there.
    pub(crate) fn draw_in(&self, canvas: &mut Canvas, room: Patch, style: LetterStyle, surface: &Surface) -> bool {
        let key = ("lettering", self, room.width, room.height, style);
        let stamp = surface.kept(key, |grain| self.fitted(room, style, grain).unwrap_or_default());
        canvas.draw(&stamp, surface.grain().aligned(room.resized(stamp.width, stamp.height)));
        !stamp.pixels.is_empty()
    }

    fn fitted(&self, room: Patch, style: LetterStyle, grain: Grain) -> Option<Image> {
        /// Seven rows are the fewest that give each letter its shape.
        const FEWEST_ROWS: i32 = 7;
        let seen = vec2(room.width as f32, grain.rows_seen(room.height) as f32);
        let heights = (1..=room.height).rev().take_while(|&height| grain.rows_seen(height) >= FEWEST_ROWS);
        for height in heights {
            let metrics = LetterMetrics::new(height as f32, style, grain);
            // A title is broader than other words only where there is room for that.
            let narrow = LetterMetrics::new(height as f32, LetterStyle::Edged(Self::EDGE), grain).span;
            for metrics in [metrics, LetterMetrics { span: narrow, ..metrics }] {
                if self.size(&metrics).cmple(seen).all() {
                    return Some(self.paint(&metrics, style));
                }
            }
        }
        None
    }

    fn size(&self, metrics: &LetterMetrics) -> Vec2 {
        let width = self.0.iter().map(|letter| metrics.advance(letter)).sum::<f32>() - metrics.gap;
        let height = metrics.span.y + metrics.nib.y + metrics.shadow;
        (vec2(width.max(0.0), height) + 2.0 * metrics.edge).ceil()
    }

    fn paint(&self, metrics: &LetterMetrics, style: LetterStyle) -> Image {
        let size = self.size(metrics).as_ivec2();
        let lines = self.lines(metrics);
        let mut image = Image::new(size.x, size.y);
        let edge = match style {
            LetterStyle::Title([_, foot]) => pixel(mix(Self::EDGE, foot, 0.14), 1.0),
            _ => pixel(Self::EDGE, 1.0),
        };
        if metrics.edge > 0.0 {
            trace(&mut image, &lines, metrics.edge, metrics, edge);
        }
        match style {
            LetterStyle::Bare(colour) | LetterStyle::Edged(colour) => {
                trace(&mut image, &lines, 0.0, metrics, pixel(colour, 1.0));
            }
            LetterStyle::Title(colours) => {
                image.draw(&image.clone(), image.whole().moved(0, metrics.shadow as i32));
                let mut face = Image::new(size.x, size.y);
                trace(&mut face, &lines, 0.0, metrics, SOLID);
                emboss(&mut image, &face, colours, edge, metrics);
            }
        }
        metrics.grain.spread(image)
    }

    /// The two ends of each straight piece that the middle of the nib follows.
    fn lines(&self, metrics: &LetterMetrics) -> Vec<[Vec2; 2]> {
        let mut lines = Vec::new();
        let mut origin = metrics.edge + metrics.nib / 2.0;
        for letter in &self.0 {
            for stroke in letter.split(' ') {
                let points = stroke.as_bytes().chunks(2).map(|digits| origin + metrics.point(digits));
                let points = curved(points.collect(), metrics.span.y / GRID.y);
                lines.extend(points.windows(2).map(|ends| [ends[0], ends[1]]));
            }
            origin.x += metrics.advance(letter);
        }
        lines
    }
}

/// Rounded down.
fn even(length: f32) -> f32 {
    (length / 2.0).floor() * 2.0
}

/// Rounds the gentle bends of a stroke. `unit` is the pixels from one point of the grid to the next.
fn curved(points: Vec<Vec2>, unit: f32) -> Vec<Vec2> {
    let steps = (unit / 2.0).min(6.0) as u8;
    if steps < 2 || points.len() < 3 {
        return points;
    }
    let mut curve = vec![points[0]];
    for three in points.windows(3) {
        let corner = three[1];
        let back = three[0] - corner;
        let on = three[2] - corner;
        if back.normalize_or_zero().dot(on.normalize_or_zero()) > -0.3 {
            curve.push(corner);
            continue;
        }
        let [start, end] = [back, on].map(|way| corner + (way / 2.0).clamp_length_max(1.5 * unit));
        for step in 0..=steps {
            let along = f32::from(step) / f32::from(steps);
            curve.push(start.lerp(corner, along).lerp(corner.lerp(end, along), along));
        }
    }
    curve.extend(points.last());
    curve
}

/// Draws lines with the nib, `grown` by so many pixels all round.
fn trace(image: &mut Image, lines: &[[Vec2; 2]], grown: f32, metrics: &LetterMetrics, paint: Pixel) {
    let nib = metrics.nib + 2.0 * grown;
    for &[from, to] in lines {
        if metrics.grain == Grain::Smooth {
            image.line(from, to, nib.x / 2.0, paint);
            continue;
        }
        // A broad nib loses its corners.
        let cut = i32::from(metrics.nib.y >= 4.0 || grown >= 2.0);
        let steps = (to - from).abs().max_element().ceil().max(1.0);
        for step in 0..=steps as u16 {
            let corner = from.lerp(to, f32::from(step) / steps) - metrics.nib / 2.0 - metrics.edge;
            let corner = (corner.round() + metrics.edge - grown).as_ivec2();
            let dab = Patch { x: corner.x, y: corner.y, width: nib.x as i32, height: nib.y as i32 };
            image.fill(dab.resized(dab.width - 2 * cut, dab.height), paint);
            image.fill(dab.resized(dab.width, dab.height - 2 * cut), paint);
        }
    }
}

/// Paints the `face` of a title over its edge. Broad strokes catch the light above, and are dark below.
fn emboss(image: &mut Image, face: &Image, [top, foot]: [Color; 2], edge: Pixel, metrics: &LetterMetrics) {
    let bevel = (metrics.nib.y / 7.0).round() as i32;
    let light = pixel(mix(top, WHITE, 0.8), 1.0);
    let dark = pixel(mix(foot, Lettering::EDGE, 0.3), 1.0);
    // A title is large, and each colour in it costs bytes.
    let in_steps = |share: f32, steps: f32| (share.clamp(0.0, 1.0) * steps).round() / steps;
    let cover = |x: i32, y: i32| in_steps(f32::from(face.get(x, y)[3]) / 255.0, 2.0);
    for y in 0..image.height {
        let down = (y as f32 - metrics.edge) / (metrics.span.y + metrics.nib.y);
        let body = pixel(mix(top, foot, in_steps(down, 14.0)), 1.0);
        for (dot, x) in image.row_mut(y, 0..face.width).iter_mut().zip(0..) {
            *dot = faded(edge, in_steps(f32::from(dot[3]) / 255.0, 2.0));
            if cover(x, y) > 0.0 {
                let lit = over(faded(light, cover(x, y) - cover(x, y - bevel)), body);
                let shaded = over(faded(dark, cover(x, y) - cover(x, y + bevel)), lit);
                *dot = over(faded(shaded, cover(x, y)), *dot);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    const GOLD: Color = Color::Rgb(255, 200, 0);

    fn fitted(text: &str, [width, height]: [i32; 2], style: LetterStyle, grain: Grain) -> Option<Image> {
        Lettering::of(text).unwrap().fitted(Patch { x: 0, y: 0, width, height }, style, grain)
    }

    #[test]
    fn the_smallest_digits_have_their_shapes() {
        let image = fitted("258", [40, 7], LetterStyle::Bare(GOLD), Grain::Coarse).unwrap();
        let row = |y| String::from_iter((0..image.width).map(|x| if image.get(x, y)[3] > 0 { '#' } else { '.' }));
        let expected = [
            ".####..######..####.",
            "##..##.##.....##..##",
            "....##.##.....##..##",
            "...##..#####...####.",
            ".###.......##.##..##",
            "##.....##..##.##..##",
            "######..####...####.",
        ];
        assert_eq!(Vec::from_iter((0..image.height).map(row)), expected);
    }

    #[test]
    fn no_two_letters_are_alike_in_the_fewest_pixels() {
        let letters = STROKES.iter().map(|(letter, _)| letter.to_string()).filter(|letter| letter != "O");
        let image = |letter: String| fitted(&letter, [20, 7], LetterStyle::Bare(GOLD), Grain::Coarse).unwrap().pixels;
        assert_eq!(BTreeSet::from_iter(letters.map(image)).len(), STROKES.len() - 1);
    }

    #[test]
    fn words_stay_in_their_room_or_are_left_out() {
        for grain in [Grain::Smooth, Grain::Coarse, Grain::ThreeRowsInFour] {
            for room in [[80, 16], [70, 40], [300, 21], [130, 33]] {
                let image = fitted("Potager", room, LetterStyle::Title([GOLD; 2]), grain).unwrap();
                assert!(image.width <= room[0] && image.height <= room[1], "{grain:?} in {room:?}");
            }
            assert_eq!(fitted("Potager", [30, 40], LetterStyle::Edged(GOLD), grain), None);
            assert_eq!(fitted("1", [30, 6], LetterStyle::Bare(GOLD), grain), None);
        }
    }

    #[test]
    fn in_sextants_the_rows_that_show_as_one_are_alike_wherever_the_words_stand() {
        let surface = Surface { blocks: super::super::Blocks::Sextants, ..Surface::default() };
        for top in 0..4 {
            let mut canvas = Canvas::new(40, 24);
            let room = Patch { x: 0, y: top, width: 40, height: 12 + top };
            assert!(Lettering::of("27").unwrap().draw_in(&mut canvas, room, LetterStyle::Edged(GOLD), &surface));
            let image = super::super::flatten(&canvas.placements, canvas.whole(), SOLID);
            for y in (0..24).step_by(4) {
                assert_eq!(image.row(y + 1, 0..40), image.row(y + 2, 0..40));
            }
        }
    }
}
