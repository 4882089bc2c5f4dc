//! An image in memory, with transparency.

use std::ops::Range;

use ratatui::style::Color;

/// Red, green and blue, each already multiplied by the opacity that follows them.
pub(crate) type Pixel = [u8; 4];

pub(crate) const CLEAR: Pixel = [0; 4];

/// An RGB colour, with an opacity from 0 to 1.
pub(crate) fn pixel(colour: Color, opacity: f32) -> Pixel {
    let Color::Rgb(red, green, blue) = colour else { return CLEAR };
    faded([red, green, blue, 255], opacity)
}

pub(crate) fn faded(pixel: Pixel, opacity: f32) -> Pixel {
    let scale = (opacity.clamp(0.0, 1.0) * 256.0) as u16;
    pixel.map(|channel| ((u16::from(channel) * scale) >> 8) as u8)
}

/// Two channels at a time and with no branch, so that a row of them is done several at once.
#[inline]
pub(crate) fn over(top: Pixel, bottom: Pixel) -> Pixel {
    const EVEN: u32 = 0x00ff_00ff;
    let top = u32::from_le_bytes(top);
    let bottom = u32::from_le_bytes(bottom);
    let rest = 256 - (top >> 24);
    let behind = ((((bottom & EVEN) * rest) >> 8) & EVEN) | ((((bottom >> 8) & EVEN) * rest) & !EVEN);
    top.wrapping_add(behind).to_le_bytes()
}

/// Most stretches of a picture are all opaque or all clear, and need no blending.
fn row_over(top: &[Pixel], bottom: &mut [Pixel], change: impl Fn(Pixel) -> Pixel) {
    const STRETCH: usize = 8;
    let (top, top_end) = top.as_chunks::<STRETCH>();
    let (bottom, bottom_end) = bottom.as_chunks_mut::<STRETCH>();
    for (top, bottom) in top.iter().zip(bottom) {
        let top = top.map(&change);
        let words = top.map(u32::from_le_bytes);
        if words.iter().fold(!0, |all, word| all & word) >> 24 == 255 {
            *bottom = top;
        } else if words != [0; STRETCH] {
            *bottom = std::array::from_fn(|nth| over(top[nth], bottom[nth]));
        }
    }
    for (&top, bottom) in top_end.iter().zip(bottom_end) {
        *bottom = over(change(top), *bottom);
    }
}

/// A rectangle of pixels, which may reach outside its image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Patch {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Patch {
    pub(crate) fn grown(self, by: i32) -> Self {
        Self { x: self.x - by, y: self.y - by, width: self.width + 2 * by, height: self.height + 2 * by }
    }

    pub(crate) fn moved(self, right: i32, down: i32) -> Self {
        Self { x: self.x + right, y: self.y + down, ..self }
    }

    pub(crate) fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    /// One of another size, with the same middle.
    pub(crate) fn resized(self, width: i32, height: i32) -> Self {
        Self { x: self.x + (self.width - width) / 2, y: self.y + (self.height - height) / 2, width, height }
    }

    pub(crate) fn within(self, other: Self) -> Self {
        let x = self.x.max(other.x);
        let y = self.y.max(other.y);
        let right = self.columns().end.min(other.columns().end);
        let bottom = self.rows().end.min(other.rows().end);
        if right > x && bottom > y {
            Self { x, y, width: right - x, height: bottom - y }
        } else {
            Self { width: 0, height: 0, ..other }
        }
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.x < other.columns().end
            && other.x < self.columns().end
            && self.y < other.rows().end
            && other.y < self.rows().end
    }

    /// Both as one, if the other just goes on from its right or its bottom side.
    pub(super) fn joined(self, other: Self) -> Option<Self> {
        if (other.x, other.rows()) == (self.columns().end, self.rows()) {
            Some(Self { width: self.width + other.width, ..self })
        } else if (other.y, other.columns()) == (self.rows().end, self.columns()) {
            Some(Self { height: self.height + other.height, ..self })
        } else {
            None
        }
    }

    pub(crate) fn columns(self) -> Range<i32> {
        self.x..self.x + self.width
    }

    pub(crate) fn rows(self) -> Range<i32> {
        self.y..self.y + self.height
    }

    /// Its last row of pixels.
    pub(crate) fn foot(self) -> Self {
        Self { y: self.y + self.height - 1, height: 1, ..self }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Image {
    pub width: i32,
    pub height: i32,
    /// Row by row.
    pub pixels: Vec<Pixel>,
}

impl Image {
    pub(crate) fn new(width: i32, height: i32) -> Self {
        Self { width, height, pixels: vec![CLEAR; (width * height) as usize] }
    }

    pub(crate) fn from_fn(width: i32, height: i32, pixel_at: impl Fn(i32, i32) -> Pixel) -> Self {
        Self { width, height, pixels: (0..width * height).map(|nth| pixel_at(nth % width, nth / width)).collect() }
    }

    pub(crate) fn whole(&self) -> Patch {
        Patch { x: 0, y: 0, width: self.width, height: self.height }
    }

    pub(crate) fn is_opaque(&self) -> bool {
        self.pixels.iter().all(|pixel| pixel[3] == u8::MAX)
    }

    /// Clear, outside the image.
    pub(crate) fn get(&self, x: i32, y: i32) -> Pixel {
        let is_inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        if is_inside { self.pixels[(y * self.width + x) as usize] } else { CLEAR }
    }

    pub(crate) fn row(&self, y: i32, columns: Range<i32>) -> &[Pixel] {
        &self.pixels[(y * self.width + columns.start) as usize..][..columns.len()]
    }

    pub(crate) fn row_mut(&mut self, y: i32, columns: Range<i32>) -> &mut [Pixel] {
        &mut self.pixels[(y * self.width + columns.start) as usize..][..columns.len()]
    }

    pub(crate) fn fill(&mut self, patch: Patch, paint: Pixel) {
        let patch = patch.within(self.whole());
        for y in patch.rows() {
            let row = self.row_mut(y, patch.columns());
            if paint[3] == 255 {
                row.fill(paint);
            } else {
                for pixel in row {
                    *pixel = over(paint, *pixel);
                }
            }
        }
    }

    /// Draws another image, stretched to `place`.
    pub(crate) fn draw(&mut self, image: &Self, place: Patch) {
        self.draw_part(image, place, place, |pixel| pixel);
    }

    /// The same, but only inside `clip`, and with each pixel changed on its way.
    pub(crate) fn draw_part(&mut self, image: &Self, place: Patch, clip: Patch, change: impl Fn(Pixel) -> Pixel) {
        let seen = place.within(clip).within(self.whole());
        let source = |at: i32, length: i32, stretched: i32| (2 * at + 1) * length / (2 * stretched);
        let columns = seen.moved(-place.x, 0).columns();
        if place.width == image.width {
            for y in seen.rows() {
                let from = image.row(source(y - place.y, image.height, place.height), columns.clone());
                row_over(from, self.row_mut(y, seen.columns()), &change);
            }
            return;
        }
        let columns: Vec<_> = columns.map(|x| source(x, image.width, place.width) as usize).collect();
        let mut stretched = Vec::new();
        let mut stretched_from = None;
        for y in seen.rows() {
            let from = source(y - place.y, image.height, place.height);
            if stretched_from != Some(from) {
                let row = image.row(from, 0..image.width);
                stretched.clear();
                stretched.extend(columns.iter().map(|&x| row[x]));
                stretched_from = Some(from);
            }
            row_over(&stretched, self.row_mut(y, seen.columns()), &change);
        }
    }

    /// A copy of another size, each of whose pixels is the mean of those that it covers.
    pub(crate) fn resized(&self, width: i32, height: i32) -> Self {
        let steps = self.width / width + 4;
        let samples = |from: i32, to: i32| -> Vec<i32> {
            (0..to * steps).map(|nth| (2 * nth + 1) * from / (2 * to * steps)).collect()
        };
        let columns = samples(self.width, width);
        let rows = samples(self.height, height);
        let part = |at: i32| (at * steps) as usize..((at + 1) * steps) as usize;
        Self::from_fn(width, height, |x, y| {
            let mut sum = [0; 4];
            for row in rows[part(y)].iter().map(|&y| self.row(y, 0..self.width)) {
                for &x in &columns[part(x)] {
                    for (sum, channel) in sum.iter_mut().zip(row[x as usize]) {
                        *sum += i32::from(channel);
                    }
                }
            }
            sum.map(|sum| (sum / (steps * steps)) as u8)
        })
    }
}
