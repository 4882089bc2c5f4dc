//! Solids made of flat faces, and how they are drawn into a frame.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec2, Vec3, Vec3A, vec2, vec3a};

use super::frame::{Camera, Frame, FramePixel, LinearRgb, Part, span};

#[derive(Clone, Copy)]
pub(super) struct Finish {
    pub colour: LinearRgb,
    /// The share of its colour that it shows whatever the light.
    pub glow: f32,
    /// How brightly it glints.
    pub shine: f32,
}

#[derive(Clone, Default)]
pub(super) struct Mesh(Vec<([Vec3A; 3], Finish)>);

impl Mesh {
    /// An outline of (radius, height) points, turned round the upright axis in so many flat sides.
    pub(super) fn lathe(outline: &[(f32, f32)], sides: u8, finish: Finish) -> Self {
        let corner = |(radius, height): (f32, f32), side: u8| {
            (Vec2::from_angle(TAU * (f32::from(side) + 0.5) / f32::from(sides)) * radius).extend(height).into()
        };
        let face =
            |pair: &[_], side| [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(end, next)| corner(pair[end], side + next));
        Self::from_quads(outline.windows(2).flat_map(|pair| (0..sides).map(move |side| face(pair, side))), finish)
    }

    /// A convex outline of (south, up) points, drawn out from west to east.
    pub(super) fn prism(outline: &[(f32, f32)], west: f32, east: f32, finish: Finish) -> Self {
        let corner = |index: usize, x| {
            let (y, z) = outline[index % outline.len()];
            vec3a(x, y, z)
        };
        let faces = (0..outline.len()).flat_map(|index| {
            let end = |x| [0, index, index + 1, index + 1].map(|index| corner(index, x));
            let side = [corner(index, west), corner(index + 1, west), corner(index + 1, east), corner(index, east)];
            [side, end(west), end(east)]
        });
        Self::from_quads(faces, finish)
    }

    pub(super) fn from_quads(quads: impl Iterator<Item = [Vec3A; 4]>, finish: Finish) -> Self {
        let triangles = quads.flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
        let has_area = |[a, b, c]: &[Vec3A; 3]| (b - a).cross(c - a).length_squared() > 1e-12;
        Self(triangles.filter(has_area).map(|corners| (corners, finish)).collect())
    }

    pub(super) fn moved(mut self, motion: Affine3A) -> Self {
        for (corners, _) in &mut self.0 {
            *corners = corners.map(|corner| motion.transform_point3a(corner));
        }
        self
    }

    pub(super) fn at(self, east: f32, south: f32, up: f32) -> Self {
        self.moved(Affine3A::from_translation(Vec3::new(east, south, up)))
    }

    pub(super) fn scaled(self, factor: f32) -> Self {
        self.moved(Affine3A::from_scale(Vec3::splat(factor)))
    }

    /// Turned clockwise, as seen from above.
    pub(super) fn turned(self, angle: f32) -> Self {
        self.moved(Affine3A::from_rotation_z(angle))
    }

    /// With its top tipped to the north.
    pub(super) fn tipped(self, angle: f32) -> Self {
        self.moved(Affine3A::from_rotation_x(angle))
    }

    pub(super) fn join(parts: impl IntoIterator<Item = Self>) -> Self {
        Self(parts.into_iter().flat_map(|part| part.0).collect())
    }

    /// Draws the faces that nothing hides. `tint` gives a lit face the colour that distance leaves it.
    pub(super) fn draw(&self, frame: &mut Frame, camera: &Camera, part: Part, tint: impl Fn(LinearRgb) -> LinearRgb) {
        let project = |(corners, finish): &([Vec3A; 3], Finish)| {
            let [a, b, c] = corners.map(|corner| camera.project(corner));
            Some(([a?, b?, c?], tint(shade(corners, finish, camera))))
        };
        let faces: Vec<_> = self.0.iter().filter_map(project).collect();
        let mut layer = Layer::around(faces.iter().flat_map(|(corners, _)| corners.map(|(point, _)| point)), frame);
        for &(corners, colour) in &faces {
            layer.fill(corners, colour);
        }
        layer.lay_over(frame, part);
    }
}

/// Lit from over the player's left shoulder, whichever way they face.
fn shade(&[a, b, c]: &[Vec3A; 3], finish: &Finish, camera: &Camera) -> LinearRgb {
    let to_eye = (camera.eye - a).normalize_or_zero();
    let normal = (b - a).cross(c - a).normalize_or_zero();
    let normal = normal * normal.dot(to_eye).signum();
    let to_light = Vec3A::from((-0.65 * camera.forward - 0.45 * camera.forward.perp()).extend(0.6));
    let diffuse = 0.68 + 0.5 * normal.dot(to_light);
    let glint = normal.dot((to_eye + to_light).normalize_or_zero()).max(0.0).powi(16) * finish.shine;
    finish.colour * (diffuse + (1.1 - diffuse) * finish.glow) + glint
}

/// A patch of the frame at twice its resolution each way, so that small solids keep their shape.
struct Layer {
    origin: (usize, usize),
    width: usize,
    height: usize,
    /// A colour and its nearness, which is 1 over its depth.
    samples: Vec<(LinearRgb, f32)>,
}

pub(super) fn bounds(points: impl Iterator<Item = Vec2>) -> (Vec2, Vec2) {
    points.fold((Vec2::MAX, Vec2::MIN), |(low, high), point| (low.min(point), high.max(point)))
}

impl Layer {
    fn around(points: impl Iterator<Item = Vec2>, frame: &Frame) -> Self {
        let (low, high) = bounds(points);
        let columns = span(low.x, high.x, frame.width);
        let rows = span(low.y, high.y, frame.height);
        let width = 2 * columns.len();
        let height = 2 * rows.len();
        Self {
            origin: (columns.start, rows.start),
            width,
            height,
            samples: vec![(LinearRgb::ZERO, 0.0); width * height],
        }
    }

    fn fill(&mut self, corners: [(Vec2, f32); 3], colour: LinearRgb) {
        let origin = vec2(self.origin.0 as f32, self.origin.1 as f32);
        let [a, b, c] = corners.map(|(point, _)| (point - origin) * 2.0);
        let nearness = Vec3A::from(corners.map(|(_, depth)| depth)).recip();
        let area = (b - a).perp_dot(c - a);
        let (low, high) = bounds([a, b, c].into_iter());
        let columns = span(low.x, high.x, self.width);
        let rightwards = vec3a(b.y - c.y, c.y - a.y, a.y - b.y) / area;
        for y in span(low.y, high.y, self.height) {
            let point = vec2(columns.start as f32, y as f32) + 0.5;
            let a = a - point;
            let b = b - point;
            let c = c - point;
            let mut weights = vec3a(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)) / area;
            for sample in &mut self.samples[y * self.width..][columns.clone()] {
                if weights.cmpge(Vec3A::splat(-1e-4)).all() && weights.dot(nearness) > sample.1 {
                    *sample = (colour, weights.dot(nearness));
                }
                weights += rightwards;
            }
        }
    }

    fn lay_over(&self, frame: &mut Frame, part: Part) {
        for (x, y) in (0..self.height / 2).flat_map(|y| (0..self.width / 2).map(move |x| (x, y))) {
            let pixel = &mut frame[(self.origin.0 + x, self.origin.1 + y)];
            let first = 2 * (y * self.width + x);
            let mut total_colour = LinearRgb::ZERO;
            let mut total_nearness = 0.0;
            let mut count = 0.0;
            for (colour, nearness) in [0, 1, self.width, self.width + 1].map(|offset| self.samples[first + offset]) {
                if nearness * pixel.depth > 1.0 {
                    total_colour += colour;
                    total_nearness += nearness;
                    count += 1.0;
                }
            }
            if count > 0.0 {
                pixel.cover(
                    FramePixel { colour: total_colour / count, depth: count / total_nearness, part },
                    count / 4.0,
                );
            }
        }
    }
}
