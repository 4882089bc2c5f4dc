//! A picture in pixels, and the camera that it is seen through.

use std::ops::{Index, IndexMut, Range};

use glam::{Vec2, Vec3A, vec2};

use crate::maze::{Colour, MazeGame, Object};

/// Red, green and blue, where 1 is full strength and lights may be brighter.
pub(crate) type LinearRgb = Vec3A;

pub(crate) const fn rgb([red, green, blue]: Colour) -> LinearRgb {
    LinearRgb::new(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0)
}

pub(crate) fn brightness(colour: LinearRgb) -> f32 {
    colour.dot(LinearRgb::new(0.3, 0.55, 0.15))
}

/// What a pixel shows, for terminals that must tell things apart by other means than colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Part {
    #[default]
    Ceiling,
    Floor,
    Wall,
    FixedWall,
    Torch,
    /// The player and their route, in the aerial view.
    Marker,
    Object(Object),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct FramePixel {
    pub colour: LinearRgb,
    /// How far it lies along the camera's axis.
    pub depth: f32,
    pub part: Part,
}

impl FramePixel {
    /// Lays another pixel over a share of this one, which is how edges come out smooth.
    pub(crate) fn cover(&mut self, other: Self, share: f32) {
        let colour = self.colour.lerp(other.colour, share);
        if share >= 0.5 {
            *self = other;
        }
        self.colour = colour;
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Frame {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<FramePixel>,
}

impl Frame {
    /// Its pixels are all of that colour, and infinitely far.
    pub(crate) fn new(width: u16, height: u16, colour: LinearRgb) -> Self {
        let width = usize::from(width);
        let height = usize::from(height);
        let pixel = FramePixel { colour, depth: f32::INFINITY, part: Part::Ceiling };
        Self { width, height, pixels: vec![pixel; width * height] }
    }

    pub(crate) fn size(&self) -> Vec2 {
        vec2(self.width as f32, self.height as f32)
    }

    /// The middle of each pixel that a rectangle touches, and the pixel.
    pub(crate) fn within(&mut self, low: Vec2, high: Vec2) -> impl Iterator<Item = (Vec2, &mut FramePixel)> {
        let columns = span(low.x, high.x, self.width);
        let rows = span(low.y, high.y, self.height);
        let lines = self.pixels.chunks_mut(self.width.max(1)).enumerate().take(rows.end).skip(rows.start);
        lines.flat_map(move |(y, line)| {
            let middle = move |(x, pixel)| (vec2(x as f32, y as f32) + 0.5, pixel);
            columns.clone().zip(&mut line[columns.clone()]).map(middle)
        })
    }
}

/// The indices below `limit` that an interval touches.
pub(super) fn span(low: f32, high: f32, limit: usize) -> Range<usize> {
    let end = ((high + 1.0) as usize).min(limit);
    (low as usize).min(end)..end
}

impl Index<(usize, usize)> for Frame {
    type Output = FramePixel;

    fn index(&self, (x, y): (usize, usize)) -> &FramePixel {
        &self.pixels[y * self.width + x]
    }
}

impl IndexMut<(usize, usize)> for Frame {
    fn index_mut(&mut self, (x, y): (usize, usize)) -> &mut FramePixel {
        &mut self.pixels[y * self.width + x]
    }
}

/// The world's axes run east, south and up, in cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Camera {
    pub eye: Vec3A,
    pub forward: Vec2,
    /// The cosine and sine of the angle by which it looks down.
    pub pitch: Vec2,
    /// In pixels: the size of a cell that is one cell away.
    pub focal: f32,
    /// Where its axis meets the picture.
    pub centre: Vec2,
}

impl Camera {
    const EYE_HEIGHT: f32 = 0.56;

    pub(crate) fn new(position: Vec2, heading: f32, frame: &Frame) -> Self {
        let size = frame.size();
        Self {
            eye: position.extend(Self::EYE_HEIGHT).into(),
            forward: super::direction(heading),
            pitch: Vec2::X,
            focal: (size.x * 0.52).max(size.y * 0.6),
            centre: size / 2.0,
        }
    }

    pub(crate) fn of(game: &MazeGame, frame: &Frame) -> Self {
        Self::new(game.body().position().into(), game.body().heading(), frame)
    }

    /// For a level camera, the way through a column of pixels, of such a length that one step along it is one of depth.
    pub(super) fn ray(&self, column: usize) -> Vec2 {
        self.forward + self.forward.perp() * ((column as f32 + 0.5 - self.centre.x) / self.focal)
    }

    /// For a level camera, the row at which a height is seen, at that depth.
    pub(super) fn row(&self, height: f32, depth: f32) -> f32 {
        self.centre.y - (height - self.eye.z) * self.focal / depth
    }

    /// The way through a point of the picture, of such a length that one step along it is one of depth.
    pub(super) fn ray_through(&self, point: Vec2) -> Vec3A {
        let offset = (point - self.centre) / self.focal;
        let ahead = self.pitch.x - offset.y * self.pitch.y;
        let down = self.pitch.y + offset.y * self.pitch.x;
        (self.forward * ahead + self.forward.perp() * offset.x).extend(-down).into()
    }

    /// Where a point falls in the picture, and its depth; nothing if it is at or behind the lens.
    pub(super) fn project(&self, point: Vec3A) -> Option<(Vec2, f32)> {
        let offset = point - self.eye;
        let ahead = offset.truncate().dot(self.forward);
        let right = offset.truncate().dot(self.forward.perp());
        let depth = ahead * self.pitch.x - offset.z * self.pitch.y;
        let up = ahead * self.pitch.y + offset.z * self.pitch.x;
        (depth > 0.05).then(|| (self.centre + vec2(right, -up) * self.focal / depth, depth))
    }
}
