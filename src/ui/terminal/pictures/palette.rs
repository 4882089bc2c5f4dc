//! An image in fewer colours.
//!
//! Most of an image's colours are the blends at the edges of shapes. They cost most of its bytes in either protocol,
//! and a near colour does as well. Flat stretches and smooth shading keep theirs.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::ui::pixels::{Image, Patch, Pixel};

pub(super) struct PalettedImage {
    /// The commonest first.
    pub colours: Vec<Pixel>,
    /// For each pixel, row by row: the number of its colour.
    pub numbers: Vec<u16>,
}

/// The pixels that agree in the first six bits of each channel.
struct Shade {
    /// Of its longest run, so that a flat stretch is the same in each picture that has a part of it.
    colour: Pixel,
    longest_run: usize,
    pixels: usize,
    runs: usize,
    /// How far each run is from the one before it, in all.
    contrast: usize,
}

impl PalettedImage {
    /// `tolerance` is how far the colour of a lone pixel at a sharp edge may be changed.
    pub(super) fn of(image: &Image, part: Patch, tolerance: usize, most_colours: usize) -> Self {
        let mut shade_numbers = FxHashMap::default();
        let mut shades = Vec::new();
        let mut runs = Vec::new();
        let mut before = image.get(part.x, part.y);
        for run in part.rows().flat_map(|y| image.row(y, part.columns()).chunk_by(|a, b| a == b)) {
            let number = *shade_numbers.entry(u32::from_le_bytes(run[0]) & 0xfcfc_fcfc).or_insert(shades.len());
            if number == shades.len() {
                shades.push(Shade { colour: run[0], longest_run: 0, pixels: 0, runs: 0, contrast: 0 });
            }
            shades[number].add(run, before);
            before = run[0];
            runs.push((number, run.len()));
        }

        let mut commonest_first: Vec<usize> = (0..shades.len()).collect();
        commonest_first.sort_by_key(|&shade| Reverse(shades[shade].pixels));
        let mut colours = Vec::new();
        let mut colour_numbers = vec![0; shades.len()];
        for shade in commonest_first {
            let colour = shades[shade].colour;
            let allowed = shades[shade].unseen_change(tolerance).pow(2) as u32;
            let nearest = colours.iter().map(|&known| squared_distance(known, colour)).zip(0..).min();
            colour_numbers[shade] = match nearest {
                Some((distance, number)) if distance <= allowed || colours.len() == most_colours => number,
                _ => {
                    colours.push(colour);
                    colours.len() as u16 - 1
                }
            };
        }

        let mut numbers = Vec::with_capacity((part.width * part.height) as usize);
        for (shade, length) in runs {
            numbers.resize(numbers.len() + length, colour_numbers[shade]);
        }
        Self { colours, numbers }
    }
}

impl Shade {
    /// A change shows more in a long run, and among colours that are much like it.
    fn unseen_change(&self, tolerance: usize) -> usize {
        const NEVER_SEEN: usize = 8;
        let by_length = tolerance * self.runs / self.pixels;
        let by_contrast = (2 * self.contrast / self.runs).max(NEVER_SEEN);
        by_length.min(by_contrast)
    }

    fn add(&mut self, run: &[Pixel], before: Pixel) {
        self.contrast += (squared_distance(run[0], before) as f32).sqrt() as usize;
        self.pixels += run.len();
        self.runs += 1;
        if run.len() > self.longest_run {
            self.longest_run = run.len();
            self.colour = run[0];
        }
    }
}

fn squared_distance(one: Pixel, other: Pixel) -> u32 {
    (0..4).map(|channel| u32::from(one[channel].abs_diff(other[channel])).pow(2)).sum()
}
