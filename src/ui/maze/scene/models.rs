//! The objects' solids. Each stands on the origin and faces north; `time` is in seconds.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Affine3A, vec3, vec3a};

use super::caster::WALL_HEIGHT;
use super::frame::{LinearRgb, rgb};
use super::mesh::{Finish, Mesh};
use crate::maze::{MazeLook, Object};

const GOLD: Finish = Finish { colour: rgb([232, 168, 36]), glow: 0.0, shine: 0.5 };
const COINS: Finish = Finish { colour: rgb([245, 200, 60]), glow: 0.1, shine: 0.45 };
const WOOD: Finish = Finish { colour: rgb([150, 58, 30]), glow: 0.0, shine: 0.15 };
const IRON: Finish = Finish { colour: rgb([52, 48, 62]), glow: 0.0, shine: 0.3 };
const IVORY: Finish = Finish { colour: rgb([240, 236, 220]), glow: 0.2, shine: 0.2 };

pub(super) const ARROW_HEIGHT: f32 = 0.84;

/// The colour that an object is known by, and lights its surroundings with.
pub(crate) const fn hue(object: Object) -> LinearRgb {
    rgb(match object {
        Object::Treasure => [255, 200, 60],
        Object::Arrow => [70, 255, 120],
        Object::Teleporter => [200, 70, 255],
        Object::Receiver => [60, 200, 255],
    })
}

const fn luminous(colour: LinearRgb) -> Finish {
    Finish { colour, glow: 0.4, shine: 0.6 }
}

pub(super) fn model(object: Object, time: f32) -> Mesh {
    match object {
        Object::Treasure => chest().turned(time * 0.9).at(0.0, 0.0, 0.1),
        Object::Arrow => arrow(),
        Object::Teleporter => teleporter(time),
        Object::Receiver => receiver(time),
    }
}

/// About one cell across, centred on the origin, and leaning back to show its best side to the sky.
pub(super) fn seen_from_above(object: Object, bearing_of_treasure: f32) -> Mesh {
    match object {
        Object::Treasure => chest().at(0.0, 0.0, -0.25).turned(PI).tipped(0.7).scaled(1.8),
        Object::Arrow => arrow().moved(Affine3A::from_scale(vec3(1.8, 1.2, 1.2))).turned(bearing_of_treasure),
        Object::Teleporter => {
            Mesh::join([pedestal().at(0.0, 0.0, -0.25), spinning_rings(0.3).tipped(0.8)]).scaled(1.35)
        }
        Object::Receiver => receiver(0.0).tipped(-0.2).scaled(1.15),
    }
}

pub(crate) const PLAYER_COLOUR: LinearRgb = LinearRgb::ONE;

/// Blue, unless the walls are.
pub(crate) fn route_colour(look: &MazeLook) -> LinearRgb {
    let [red, _, blue] = look.wall;
    if blue > red { rgb([255, 84, 60]) } else { rgb([50, 130, 255]) }
}

/// The player, in the aerial view: a dart, folded along its middle.
pub(super) fn player() -> Mesh {
    let finish = Finish { colour: PLAYER_COLOUR, glow: 0.5, shine: 0.0 };
    let nose = vec3a(0.0, -0.64, 0.0);
    let tail = vec3a(0.0, 0.22, 0.05);
    let wings = [-0.46, 0.46].map(|east| [nose, vec3a(east, 0.48, 0.0), tail, tail]);
    Mesh::from_quads(wings.into_iter(), finish)
}

fn block(half_width: f32, half_depth: f32, bottom: f32, top: f32, finish: Finish) -> Mesh {
    let outline = [(-half_depth, bottom), (half_depth, bottom), (half_depth, top), (-half_depth, top)];
    Mesh::prism(&outline, -half_width, half_width, finish)
}

fn crystal(radius: f32, height: f32, colour: LinearRgb) -> Mesh {
    Mesh::lathe(&[(0.0, -height / 2.0), (radius, 0.0), (0.0, height / 2.0)], 5, luminous(colour))
}

fn ring(radius: f32, thickness: f32, finish: Finish) -> Mesh {
    let section = [(radius + thickness, 0.0), (radius, thickness), (radius - thickness, 0.0), (radius, -thickness)];
    Mesh::lathe(&[&section[..], &section[..1]].concat(), 14, finish)
}

/// An open chest, heaped with gold.
fn chest() -> Mesh {
    let vault = |radius: f32, west, east, finish| {
        let arc = [0.0, 0.2, 0.4, 0.6, 0.8, 1.0].map(|share: f32| (share * PI).sin_cos());
        Mesh::prism(&arc.map(|(sine, cosine)| (radius * cosine, 0.8 * radius * sine)), west, east, finish)
    };
    let straps = [-0.17, 0.17];
    let rim = block(0.255, 0.02, -0.008, 0.025, GOLD).at(0.0, -0.16, 0.0);
    let lid = straps
        .map(|x| vault(0.18, x - 0.028, x + 0.028, GOLD))
        .into_iter()
        .chain([vault(0.165, -0.25, 0.25, WOOD), rim]);
    let jewel = |colour, x, y, z| crystal(0.045, 0.11, rgb(colour)).at(x, y, z);
    Mesh::join([
        block(0.25, 0.16, 0.0, 0.24, WOOD),
        block(0.262, 0.172, 0.0, 0.035, GOLD),
        block(0.262, 0.172, 0.21, 0.25, GOLD),
        Mesh::join(straps.map(|x| block(0.028, 0.17, 0.0, 0.24, GOLD).at(x, 0.0, 0.0))),
        Mesh::join([-0.25, 0.25].map(|x| block(0.012, 0.06, 0.11, 0.14, GOLD).at(x, 0.0, 0.0))),
        block(0.04, 0.02, 0.11, 0.22, COINS).at(0.0, -0.17, 0.0),
        Mesh::join(lid).at(0.0, -0.17, 0.0).tipped(-1.15).at(0.0, 0.17, 0.25),
        Mesh::join(
            [-0.09, 0.09].map(|x| Mesh::lathe(&[(0.16, 0.25), (0.1, 0.32), (0.0, 0.36)], 7, COINS).at(x, 0.0, 0.0)),
        ),
        jewel([255, 40, 70], 0.0, -0.08, 0.35),
        jewel([40, 230, 130], -0.17, -0.08, 0.32),
        jewel([70, 140, 255], 0.17, -0.06, 0.33),
    ])
}

/// Round, so that it is never seen edge on; its green head and red feathers tell coming from going.
fn arrow() -> Mesh {
    let head = Finish { colour: hue(Object::Arrow), glow: 0.15, shine: 0.25 };
    let feathers = Finish { colour: rgb([255, 70, 50]), glow: 0.5, shine: 0.1 };
    let feather = Mesh::prism(&[(0.0, -0.2), (0.1, -0.32), (0.1, -0.44), (0.0, -0.37)], -0.012, 0.012, feathers);
    let upright = Mesh::join([
        Mesh::lathe(&[(0.04, 0.35), (0.0, 0.44)], 6, Finish { glow: 1.0, ..IVORY }),
        Mesh::lathe(&[(0.22, 0.08), (0.04, 0.35)], 6, head),
        Mesh::lathe(&[(0.0, 0.1), (0.22, 0.08)], 6, Finish { colour: head.colour * 0.55, shine: 0.0, ..head }),
        Mesh::lathe(&[(0.0, -0.38), (0.05, -0.37), (0.05, 0.1)], 6, IVORY),
        Mesh::join([0.0, 1.0, 2.0, 3.0].map(|quarter| feather.clone().turned(quarter * FRAC_PI_2))),
    ]);
    upright.tipped(FRAC_PI_2)
}

fn pedestal() -> Mesh {
    Mesh::lathe(&[(0.34, 0.0), (0.3, 0.06), (0.14, 0.09), (0.0, 0.2)], 6, IRON)
}

/// A crystal in two spinning rings, between a pedestal and its twin on the ceiling.
fn teleporter(time: f32) -> Mesh {
    Mesh::join([pedestal(), pedestal().tipped(PI).at(0.0, 0.0, WALL_HEIGHT), spinning_rings(time).at(0.0, 0.0, 0.6)])
}

fn spinning_rings(time: f32) -> Mesh {
    let violet = hue(Object::Teleporter);
    Mesh::join([
        crystal(0.1, 0.36, violet.lerp(LinearRgb::ONE, 0.55)).turned(-time),
        ring(0.31, 0.028, luminous(violet)).tipped(1.25).turned(time * 1.1),
        ring(0.22, 0.024, luminous(rgb([255, 120, 200]))).tipped(0.7).turned(-time * 1.7),
    ])
}

/// A low pad, since the player lands on it, with a crystal of a different height at each corner.
fn receiver(time: f32) -> Mesh {
    let blue = hue(Object::Receiver);
    let post = |corner: f32| {
        let height = 0.12 + 0.09 * corner;
        let stem = Mesh::lathe(&[(0.06, 0.0), (0.03, height), (0.0, height)], 4, IVORY);
        let gem = crystal(0.055, 0.2, blue).turned(time).at(0.0, 0.0, height + 0.12);
        Mesh::join([stem, gem]).at(0.3, 0.3, 0.0).turned(corner * FRAC_PI_2)
    };
    Mesh::join([
        Mesh::lathe(&[(0.36, 0.0), (0.33, 0.05), (0.17, 0.05)], 8, IRON),
        Mesh::lathe(&[(0.17, 0.05), (0.0, 0.07)], 8, luminous(blue.lerp(LinearRgb::ONE, 0.5))),
        ring(0.28, 0.025, luminous(blue)).at(0.0, 0.0, 0.055),
        Mesh::join([0.0, 1.0, 2.0, 3.0].map(post)),
    ])
}

pub(super) const FLAME_HEIGHT: f32 = 0.84;

/// A bowl on a bracket, and the fire in it. The wall is just to the north.
pub(super) fn torch(flame: LinearRgb, time: f32) -> Mesh {
    let fire = |radius: f32, height: f32, colour| {
        let outline = [(radius * 0.7, 0.0), (radius, height * 0.3), (0.0, height)];
        Mesh::lathe(&outline, 5, Finish { colour, glow: 1.0, shine: 0.0 })
    };
    let flicker = 1.0 + 0.12 * (time * 9.0).sin() + 0.08 * (time * 14.0).sin();
    Mesh::join([
        Mesh::lathe(&[(0.0, -0.24), (0.02, -0.07), (0.06, 0.0), (0.0, 0.0)], 6, IRON),
        Mesh::prism(&[(0.0, -0.1), (-0.09, -0.15), (-0.09, -0.19), (0.0, -0.14)], -0.012, 0.012, IRON),
        fire(0.048, 0.21 * flicker, flame.powf(2.2)),
        fire(0.054, 0.11 / flicker, flame.lerp(LinearRgb::ONE, 0.5)),
    ])
    .at(0.0, 0.0, FLAME_HEIGHT - 0.06)
}
