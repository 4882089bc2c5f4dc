//! What stands in the scenery, and on the map. Each is about 100 units high, with its foot at the origin.

use glam::Vec2;
use ratatui::style::Color;

use super::easel::{Easel, hex, tone};
use crate::ui::colour::{WHITE, mix};

pub(super) const BARK: Color = hex(0x6c4428);
pub(super) const WOOD: Color = hex(0xb07c44);
pub(super) const LEAF: Color = hex(0x3f9c44);
pub(super) const SNOW: Color = hex(0xe0f0ff);
pub(super) const FLAME: Color = hex(0xffd868);
pub(super) const CLAY: Color = hex(0xc0603c);
pub(super) const IRON: Color = hex(0x3c4450);
pub(super) const PETALS: [Color; 3] = [hex(0xfff8f0), hex(0xf890b8), hex(0xffd850)];

/// Round masses of leaves, lit from above.
pub(super) fn foliage(easel: &mut Easel, masses: &[([i32; 2], i32)], colour: Color) {
    for &(at, radius) in masses {
        easel.disc(at, radius, tone(colour, -0.3));
    }
    for &([x, y], radius) in masses {
        easel.roughly().disc([x - radius / 10, y + radius / 6], radius * 5 / 6, colour);
    }
    for &([x, y], radius) in masses.iter().step_by(2) {
        easel.roughly().oval([x - radius / 4, y + radius / 2], [radius / 2, radius / 3], tone(colour, 0.2));
    }
}

pub(super) fn tree(easel: &mut Easel, leaves: Color) {
    easel.polygon(&[[-10, 0], [-5, 7], [-4, 50], [4, 50], [5, 7], [10, 0]], BARK);
    easel.polygon(&[[3, 0], [1, 26], [-4, 31], [-4, 50], [4, 50], [5, 7], [10, 0]], tone(BARK, -0.3));
    let crown = [([-24, 53], 18), ([24, 53], 18), ([-15, 74], 19), ([0, 52], 20), ([4, 82], 18), ([18, 71], 17)];
    foliage(easel, &crown, leaves);
}

pub(super) fn fruit_tree(easel: &mut Easel, leaves: Color) {
    tree(easel, leaves);
    for at in [[-28, 50], [-9, 44], [14, 49], [30, 56], [-17, 69], [3, 64], [19, 76], [-3, 86]] {
        easel.lit_by(hex(0xd8c0d0)).disc(at, 3, hex(0xe84838));
    }
}

/// One that the wind has bent.
pub(super) fn bent_tree(easel: &mut Easel, leaves: Color) {
    easel.stroke(&[[0, 3], [0, 35], [14, 58], [40, 70]], [11, 4], BARK);
    easel.stroke(&[[3, 34], [22, 42], [48, 46]], [5, 2], BARK);
    for ([x, y], width) in [([56, 50], 22), ([42, 72], 38), ([30, 87], 26)] {
        easel.oval([x, y], [width, 10], tone(leaves, -0.3));
        easel.oval([x - 2, y + 3], [width - 3, 8], leaves);
    }
}

pub(super) fn fir(easel: &mut Easel, needles: Color) {
    easel.block([-4, 0], [4, 16], tone(BARK, -0.2));
    for (foot, half) in [(10, 32), (32, 26), (52, 20), (70, 13)] {
        let top = (foot + 40).min(100);
        easel.polygon(&[[-half, foot + 3], [0, top], [half, foot + 3], [0, foot]], needles);
        easel.polygon(&[[0, top], [half, foot + 3], [half / 4, foot]], tone(needles, -0.25));
        let low = foot + (top - foot) * 3 / 10;
        let reach = half * 4 / 5;
        let hem = [[reach, low], [reach / 2, low + 4], [reach / 5, low], [-reach / 4, low + 4], [-reach, low - 1]];
        easel.polygon(&[&[[0, top + 1]], &hem[..]].concat(), SNOW);
    }
}

pub(super) fn bush(easel: &mut Easel, leaves: Color) {
    foliage(easel, &[([-48, 30], 34), ([48, 28], 32), ([-2, 50], 48)], leaves);
}

pub(super) fn tuft(easel: &mut Easel, colour: Color) {
    for tip in [[-45, 70], [0, 100], [50, 75]] {
        easel.leaf([tip[0] / 5, 0], tip, 22, colour);
    }
}

pub(super) fn seedling(easel: &mut Easel) {
    easel.stroke(&[[0, 0], [3, 30], [0, 55]], [10, 8], tone(LEAF, 0.15));
    easel.leaf([0, 50], [-62, 88], 36, tone(LEAF, 0.1));
    easel.leaf([0, 50], [60, 100], 40, tone(LEAF, 0.35));
}

pub(super) fn flower(easel: &mut Easel, petals: Color) {
    easel.stroke(&[[0, 0], [6, 35], [0, 75]], [7, 6], tone(LEAF, -0.2));
    easel.leaf([2, 15], [34, 46], 16, tone(LEAF, -0.2));
    for at in [[0, 92], [15, 81], [9, 63], [-9, 63], [-15, 81]] {
        easel.disc(at, 11, petals);
    }
    easel.disc([0, 76], 8, hex(0xf0a028));
}

/// A fan of long leaves.
pub(super) fn fern(easel: &mut Easel, leaves: Color) {
    let tips = [[-80, 35], [80, 38], [-58, 72], [60, 76], [-22, 98], [24, 100]];
    for (nth, tip) in tips.into_iter().enumerate() {
        easel.roughly().leaf([0, 0], tip, 24, tone(leaves, 0.16 * (nth / 2) as f32 - 0.22));
    }
}

pub(super) fn toadstool(easel: &mut Easel, cap: Color) {
    easel.stroke(&[[0, 10], [3, 35], [0, 60]], [28, 20], hex(0xe8d8b8));
    easel.blob(&[[-62, 46], [-52, 82], [0, 110], [52, 82], [62, 46], [0, 50]], cap);
    for (at, radius) in [([-26, 72], 9), ([6, 86], 8), ([30, 66], 7)] {
        easel.disc(at, radius, mix(cap, WHITE, 0.8));
    }
}

pub(super) fn rock(easel: &mut Easel, colour: Color) {
    easel.polygon(&[[-80, 0], [-66, 56], [-20, 96], [38, 84], [76, 36], [82, 0]], tone(colour, -0.25));
    easel.polygon(&[[-76, 16], [-66, 56], [-20, 96], [38, 84], [22, 44], [-24, 22]], colour);
}

/// Three posts, 60 apart.
pub(super) fn fence(easel: &mut Easel, paint: Color) {
    for y in [24, 58] {
        easel.block([-90, y], [90, y + 13], tone(paint, -0.25));
    }
    for x in [-60, 0, 60] {
        easel.polygon(&[[x - 13, 0], [x - 13, 84], [x, 100], [x + 13, 84], [x + 13, 0]], paint);
    }
}

pub(super) fn cottage(easel: &mut Easel, walls: Color, roof: Color) {
    easel.block([26, 70], [40, 102], hex(0x905040));
    easel.polygon(&[[-62, -6], [-62, 50], [-32, 86], [-2, 50], [-2, -6]], walls);
    easel.block([-2, -6], [66, 52], tone(walls, -0.2));
    easel.polygon(&[[-34, 92], [46, 92], [76, 46], [0, 46]], roof);
    easel.stroke(&[[-68, 46], [-33, 89]], [7, 7], tone(roof, -0.2));
    easel.block([-42, -6], [-22, 32], tone(BARK, -0.2));
    for x in [12, 40] {
        easel.shining().block([x, 16], [x + 15, 34], FLAME);
    }
}

pub(super) fn windmill(easel: &mut Easel) {
    const WALL: Color = hex(0xf4e8d4);
    easel.polygon(&[[-18, -4], [-10, 58], [10, 58], [18, -4]], WALL);
    easel.polygon(&[[7, -4], [4, 58], [10, 58], [18, -4]], tone(WALL, -0.25));
    easel.blob(&[[-15, 55], [-12, 66], [0, 77], [12, 66], [15, 55], [0, 55]], hex(0xb04434));
    easel.stroke(&[[-2, 0], [-2, 9]], [9, 9], tone(BARK, -0.2));
    easel.shining().block([-4, 27], [1, 34], FLAME);
    let mut hub = easel.at(0.0, 62.0, 10.0);
    for quarter in 0..4_u8 {
        let turn = Vec2::from_angle(0.5 + f32::from(quarter) * std::f32::consts::FRAC_PI_2);
        let turned = |x: f32, y: f32| turn.rotate(Vec2::new(x, y)).as_ivec2().to_array();
        hub.polygon(&[turned(90.0, 0.0), turned(420.0, 0.0), turned(420.0, 110.0), turned(90.0, 80.0)], WHITE);
        for along in [170.0, 255.0, 340.0] {
            hub.stroke(&[turned(along, 0.0), turned(along, 74.0 + along / 12.0)], [6, 6], WOOD);
        }
        hub.stroke(&[[0, 0], turned(430.0, 0.0)], [20, 14], BARK);
    }
    hub.disc([0, 0], 28, tone(BARK, -0.3));
}

/// A flowerpot, 40 high, with its plant.
pub(super) fn potted(easel: &mut Easel, leaves: Color, petals: Option<Color>) {
    fern(&mut easel.at(0.0, 34.0, 60.0), leaves);
    if let Some(petals) = petals {
        for (x, size) in [(-17.0, 52.0), (16.0, 60.0)] {
            flower(&mut easel.at(x, 36.0, size), petals);
        }
    }
    easel.polygon(&[[-16, 0], [-22, 32], [22, 32], [16, 0]], CLAY);
    easel.polygon(&[[7, 0], [9, 25], [-21, 27], [-22, 32], [22, 32], [16, 0]], tone(CLAY, -0.25));
    easel.block([-26, 31], [26, 41], tone(CLAY, 0.15));
}

pub(super) fn barrel(easel: &mut Easel) {
    let staves = |half: i32| [[-half * 4 / 5, 0], [-half, 30], [-half, 70], [-half * 4 / 5, 100]];
    for (half, light) in [(40, -0.35), (29, -0.15), (11, 0.0)] {
        let left = staves(half);
        let right = left.map(|[x, y]| [-x, 100 - y]);
        easel.polygon(&[left, right].concat(), tone(WOOD, light));
    }
    for y in [18, 74] {
        easel.block([-39, y], [39, y + 8], IRON);
    }
}

pub(super) fn sack(easel: &mut Easel) {
    const CLOTH: Color = hex(0xd0b484);
    easel.polygon(&[[-8, 76], [-22, 98], [0, 93], [20, 100], [8, 76]], tone(CLOTH, -0.12));
    easel.blob(&[[-48, -2], [-48, 44], [-14, 84], [14, 84], [48, 44], [48, -2], [0, -2]], tone(CLOTH, -0.25));
    easel.blob(&[[-46, 6], [-46, 44], [-14, 84], [10, 82], [32, 44], [26, 6]], CLOTH);
    easel.stroke(&[[-12, 79], [12, 79]], [6, 6], BARK);
    easel.leaf([-16, 24], [6, 52], 16, tone(LEAF, -0.2));
}

/// A long, low tray, heaped with a crop.
pub(super) fn tray(easel: &mut Easel, crop: Color) {
    for (nth, x) in (-66..=66).step_by(22).enumerate() {
        let odd = nth as i32 % 2;
        easel.disc([x, 66 + 12 * odd], 17, tone(crop, 0.25 * odd as f32 - 0.25));
    }
    easel.block([-86, 0], [86, 62], tone(WOOD, -0.5));
    for y in [2, 35] {
        easel.block([-90, y], [90, y + 27], WOOD);
    }
    for x in [-90, 76] {
        easel.block([x, 0], [x + 14, 68], tone(WOOD, -0.2));
    }
}

pub(super) fn crystals(easel: &mut Easel, colour: Color) {
    let mut easel = easel.shining();
    easel.sheer(0.12).disc([0, 36], 84, colour);
    for (foot, [x, y]) in [(-18, [-52, 58]), (20, [48, 68]), (0, [-4, 100])] {
        let neck = [foot + (x - foot) * 3 / 4, y * 3 / 4];
        let left = [neck[0] - 16, neck[1] + x / 6];
        let right = [neck[0] + 16, neck[1] - x / 6];
        easel.polygon(&[[foot - 11, 0], left, [x, y], right, [foot + 11, 0]], tone(colour, -0.35));
        easel.polygon(&[[foot - 11, 0], left, [x, y], [foot, 0]], colour);
    }
}

/// It hangs from the origin.
pub(super) fn lantern(easel: &mut Easel) {
    easel.shining().sheer(0.09).disc([0, -66], 105, FLAME);
    easel.shining().sheer(0.16).disc([0, -66], 62, FLAME);
    easel.stroke(&[[0, 0], [0, -34]], [5, 5], IRON);
    easel.shining().polygon(&[[-19, -46], [19, -46], [14, -90], [-14, -90]], hex(0xffb040));
    easel.shining().oval([0, -70], [8, 14], hex(0xfff4c0));
    easel.polygon(&[[-26, -48], [0, -28], [26, -48]], IRON);
    easel.block([-17, -97], [17, -89], IRON);
}
