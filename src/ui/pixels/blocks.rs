//! Pixels as block characters. A character has two colours, however many pixels it stands for.

use ratatui::buffer::Cell;
use ratatui::layout::{Position, Size};
use ratatui::style::Color;

use super::grain::Grain;
use super::image::{Image, Pixel};
use crate::ui::colour::Depth;

/// The finest blocks that a terminal draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Blocks {
    /// 1×2 pixels a character. Every font has them.
    #[default]
    Halves,
    /// 2×3.
    Sextants,
    /// 2×4.
    Octants,
}

/// Colours that are nearer than this are not worth the bytes of a second one.
const SAME_COLOUR: u32 = 16;
/// With no colour, a pixel is inked if one of its channels is brighter than this.
const DARKEST_INK: u8 = 110;

impl Blocks {
    /// The pixels that are drawn for each character. They are square, so sextants are drawn as octants are.
    pub(crate) fn character(self) -> Size {
        if self == Self::Halves { Size::new(1, 2) } else { Size::new(2, 4) }
    }

    pub(super) fn grain(self) -> Grain {
        if self == Self::Sextants { Grain::ThreeRowsInFour } else { Grain::Coarse }
    }

    /// Makes a cell show the pixels that an opaque image has at its place.
    pub(super) fn write(self, image: &Image, at: Position, depth: Depth, cell: &mut Cell) {
        let (dots, count) = self.dots(image, at);
        let dots = &dots[..count];
        cell.reset();
        if depth == Depth::None {
            let inked = mask(dots, |dot| dot[..3].iter().any(|&channel| channel > DARKEST_INK));
            cell.set_char(self.symbol(inked).unwrap_or('█'));
            return;
        }
        let [mut paper, mut ink] = two_colours(dots);
        let mut inked = mask(dots, |dot| distance(dot, ink) < distance(dot, paper));
        if self.symbol(inked).is_none() {
            inked = !inked;
            std::mem::swap(&mut paper, &mut ink);
        }
        let [paper, ink] = [paper, ink].map(|[red, green, blue, _]| depth.reduce(Color::Rgb(red, green, blue)));
        cell.set_bg(paper);
        if paper != ink {
            cell.set_char(self.symbol(inked).unwrap_or(' ')).set_fg(ink);
        }
    }

    /// A character's pixels in reading order, and how many it has.
    pub(super) fn dots(self, image: &Image, at: Position) -> ([Pixel; 8], usize) {
        let Size { width, height } = self.character();
        let left = i32::from(at.x) * i32::from(width);
        let top = i32::from(at.y) * i32::from(height);
        let mut dots = [Pixel::default(); 8];
        for (row, y) in dots.chunks_mut(width.into()).zip(top..top + i32::from(height)) {
            row.copy_from_slice(image.row(y, left..left + i32::from(width)));
        }
        match self {
            Self::Halves => (dots, 2),
            Self::Octants => (dots, 8),
            Self::Sextants => {
                // The two middle rows become their mean, so that a thin line in either is still seen.
                for left_or_right in 0..2 {
                    let lower = dots[4 + left_or_right];
                    let upper = &mut dots[2 + left_or_right];
                    *upper = std::array::from_fn(|channel| upper[channel].midpoint(lower[channel]));
                }
                dots.copy_within(6.., 4);
                (dots, 6)
            }
        }
    }

    /// Whether [`Self::symbol`] has one, without looking for it.
    pub(super) fn has_symbol(self, inked: u8) -> bool {
        self != Self::Octants || !matches!(inked, 0x01..=0x03 | 0x14 | 0x28 | 0x3f | 0x40 | 0x80)
    }

    /// The character in which those pixels are inked: one bit for each, in reading order.
    ///
    /// None for eight octants that lie outside Unicode's run of them, and that some terminals lack. Each has an opposite.
    pub(super) fn symbol(self, inked: u8) -> Option<char> {
        /// The run of each sort leaves out the shapes that older characters have.
        const OLDER_SEXTANTS: [(u8, Option<char>); 4] =
            [(0, Some(' ')), (21, Some('▌')), (42, Some('▐')), (63, Some('█'))];
        #[rustfmt::skip]
        const OLDER_OCTANTS: [(u8, Option<char>); 26] = [
            (0x00, Some(' ')), (0x01, None), (0x02, None), (0x03, None), (0x05, Some('▘')), (0x0a, Some('▝')),
            (0x0f, Some('▀')), (0x14, None), (0x28, None), (0x3f, None), (0x40, None), (0x50, Some('▖')),
            (0x55, Some('▌')), (0x5a, Some('▞')), (0x5f, Some('▛')), (0x80, None), (0xa0, Some('▗')), (0xa5, Some('▚')),
            (0xaa, Some('▐')), (0xaf, Some('▜')), (0xc0, Some('▂')), (0xf0, Some('▄')), (0xf5, Some('▙')),
            (0xfa, Some('▟')), (0xfc, Some('▆')), (0xff, Some('█')),
        ];
        let (first, older) = match self {
            Self::Halves => return Some([' ', '▀', '▄', '█'][usize::from(inked)]),
            Self::Sextants => (0x1fb00, &OLDER_SEXTANTS[..]),
            Self::Octants => (0x1cd00, &OLDER_OCTANTS[..]),
        };
        match older.binary_search_by_key(&inked, |&(shape, _)| shape) {
            Ok(nth) => older[nth].1,
            Err(skipped) => char::from_u32(first + u32::from(inked) - skipped as u32),
        }
    }
}

fn mask(dots: &[Pixel], is_inked: impl Fn(Pixel) -> bool) -> u8 {
    let mut mask = 0;
    for (nth, &dot) in dots.iter().enumerate() {
        if is_inked(dot) {
            mask |= 1 << nth;
        }
    }
    mask
}

fn distance(one: Pixel, other: Pixel) -> u32 {
    let channel = |nth: usize| u32::from(one[nth].abs_diff(other[nth]));
    3 * channel(0) + 4 * channel(1) + 2 * channel(2)
}

/// The two of these colours that best stand for them all, the darker first. Means would be muddy.
fn two_colours(dots: &[Pixel]) -> [Pixel; 2] {
    if dots.iter().all(|&dot| distance(dot, dots[0]) < SAME_COLOUR) {
        return [dots[0]; 2];
    }
    // For each colour, once: how far each dot is from it.
    let mut colours = [(Pixel::default(), [0; 8]); 8];
    let mut count = 0;
    for (nth, &colour) in dots.iter().enumerate() {
        if !dots[..nth].contains(&colour) {
            colours[count].0 = colour;
            for (far, &dot) in colours[count].1.iter_mut().zip(dots) {
                *far = distance(dot, colour);
            }
            count += 1;
        }
    }
    let mut best = [dots[0]; 2];
    let mut least_error = u32::MAX;
    for (nth, (one, from_one)) in colours[..count].iter().enumerate() {
        for (other, from_other) in &colours[..nth] {
            let error = from_one.iter().zip(from_other).map(|(one, other)| one.min(other)).sum();
            if error < least_error {
                least_error = error;
                best = [*one, *other];
            }
        }
    }
    best.sort_by_key(|&colour| distance(colour, Pixel::default()));
    best
}
