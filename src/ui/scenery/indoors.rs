//! The places under a roof, or under the ground. They have their own light, and the sky is only glimpsed.

use ratatui::style::Color;

use super::easel::{Easel, hex, rolling, tone};
use super::props::{self, BARK, CLAY, FLAME, IRON, LEAF, PETALS, WOOD};
use super::sky::Sky;
use crate::ui::colour::{WHITE, mix};

pub(super) const CROPS: [Color; 3] = [hex(0xd04838), hex(0xe89430), hex(0x88b840)];
pub(super) const GEMS: [Color; 2] = [hex(0x58d8e0), hex(0xc080f0)];

pub(super) fn greenhouse(easel: &mut Easel, sky: &Sky, colour: Color) {
    let frame = mix(colour, WHITE, 0.62);
    let leaves = mix(colour, LEAF, 0.6);
    easel.shining().band(0, 100, mix(sky.haze, colour, 0.62));
    easel.shining().roughly().under(rolling(66.0, 2.0, 150.0, 0.0), mix(sky.horizon, colour, 0.55));
    easel.roughly().under(rolling(46.0, 5.0, 110.0, 1.0), tone(colour, 0.06));
    for (x, share) in easel.scatter(27.0, 2) {
        props::fern(&mut easel.roughly().hazy(tone(colour, -0.22), 1.0).at(x, 18.0, 20.0 + 16.0 * share), leaves);
    }
    for x in easel.repeat(30.0) {
        let mut bay = easel.at(x, 0.0, 10.0);
        bay.sheer(0.1).polygon(&[[-150, 480], [-150, 560], [0, 740], [70, 740]], WHITE);
        bay.stroke(&[[-150, 740], [-140, 880], [0, 950], [140, 880], [150, 740]], [12, 12], frame);
        for tip in [[-112, 862], [0, 930], [112, 862]] {
            bay.roughly().stroke(&[[0, 750], tip], [5, 5], frame);
        }
        bay.block([-160, 200], [-140, 1000], frame);
        bay.block([-144, 200], [-138, 1000], mix(frame, colour, 0.5));
    }
    easel.band(74, 75, frame);
    easel.band(97, 100, frame);
    easel.band(0, 20, tone(CLAY, -0.35));
    for (x, share) in easel.scatter(9.0, 3) {
        let y = 2 + 4 * (4.0 * share) as i32;
        easel.at(x, 0.0, 100.0).block([0, y], [7, y + 3], tone(CLAY, -0.22));
    }
    easel.band(20, 22, frame);
    easel.band(0, 3, tone(WOOD, -0.1));
    for (nth, (x, share)) in easel.scatter(19.0, 5).into_iter().enumerate() {
        let petals = PETALS.get(nth % 5).copied();
        props::potted(&mut easel.at(x, 3.0, 10.0 + 4.0 * share), tone(leaves, 0.1), petals);
    }
    for (x, share) in easel.scatter(10.0, 6) {
        let mut vine = easel.at(x, 99.0, 6.0 + 4.0 * share);
        vine.leaf([0, 10], [-50, -60], 46, tone(leaves, -0.25));
        vine.leaf([0, 10], [45, -75], 46, tone(leaves, 0.2 * share));
    }
    jungle(easel, leaves, PETALS[1]);
    jungle(&mut easel.right_side(), leaves, PETALS[2]);
}

/// A tall plant in a corner, and a basket that hangs above it.
fn jungle(easel: &mut Easel, leaves: Color, petals: Color) {
    let blades =
        [([4, 34], [2, 62]), ([8, 30], [19, 52]), ([3, 24], [-7, 44]), ([9, 20], [27, 32]), ([6, 16], [11, 40])];
    for (nth, (stalk, tip)) in blades.into_iter().enumerate() {
        easel.stroke(&[[6, 8], [5, 16], stalk], [1, 1], tone(leaves, -0.4));
        easel.leaf(stalk, tip, 10, tone(leaves, 0.11 * nth as f32 - 0.3));
        easel.roughly().leaf(stalk, tip, 1, tone(leaves, 0.35));
    }
    props::potted(&mut easel.at(6.0, 0.0, 28.0), leaves, None);
    let mut basket = easel.at(11.0, 74.0, 14.0);
    for x in [-36, 36] {
        basket.stroke(&[[x, 24], [0, 180]], [3, 3], IRON);
    }
    props::bush(&mut basket.at(0.0, 16.0, 50.0), leaves);
    basket.blob(&[[-48, 28], [0, 26], [48, 28], [34, -10], [-34, -10]], BARK);
    for (x, y) in [(-30, 38), (-8, 54), (12, 36), (30, 46)] {
        basket.disc([x, y], 7, petals);
        basket.leaf([x * 3 / 2, 26], [x * 3 / 2 + 4, 20 - y], 13, tone(leaves, 0.1));
    }
}

pub(super) fn shed(easel: &mut Easel, sky: &Sky, boards: Color) {
    let mut easel = easel.shining();
    let shaded = |share: f32| mix(boards, hex(0x381404), share);
    let wall = shaded(0.4);
    let beam = shaded(0.78);
    easel.band(0, 100, shaded(0.7));
    for (nth, x) in easel.repeat(12.0).into_iter().enumerate() {
        let wear = [0.03, 0.18, 0.0, 0.1, 0.22][nth % 5];
        easel.at(x, 0.0, 10.0).block([-57, 0], [57, 1000], mix(wall, beam, wear));
    }
    window(&mut easel.at(15.0, 54.0, 26.0), sky, beam);
    tools(&mut easel.right_side().at(12.0, 46.0, 34.0));
    easel.band(0, 15, shaded(0.15));
    easel.band(14, 16, beam);
    for x in easel.repeat(58.0) {
        let mut lamp = easel.at(x, 0.0, 10.0);
        lamp.sheer(0.09).polygon(&[[-40, 870], [40, 870], [230, 60], [-230, 60]], FLAME);
        lamp.block([-3, 900], [3, 1000], IRON);
        lamp.disc([0, 872], 18, hex(0xfff4c0));
        lamp.polygon(&[[-52, 870], [-34, 900], [-12, 918], [12, 918], [34, 900], [52, 870]], hex(0x3c8468));
    }
    easel.band(94, 100, beam);
    easel.band(94, 95, tone(beam, 0.12));
    brace(&mut easel, beam);
    brace(&mut easel.right_side(), beam);
    props::barrel(&mut easel.at(8.0, 10.0, 22.0));
    props::sack(&mut easel.at(21.0, 9.0, 15.0));
    props::tray(&mut easel.at(8.0, 32.0, 8.0), CROPS[2]);
    for (nth, crop) in CROPS.into_iter().enumerate() {
        let x = 11.0 + 2.0 * (nth % 2) as f32;
        props::tray(&mut easel.right_side().at(x, 10.0 + 8.0 * nth as f32, 11.0), crop);
    }
    easel.band(1, 6, tone(IRON, -0.4));
    for (nth, x) in easel.repeat(7.0).into_iter().enumerate() {
        easel.at(x, 3.5, 1.7).disc([0, 0], 100, tone(IRON, 0.25));
        if nth % 4 == 0 {
            props::tray(&mut easel.at(x, 6.0, 6.5), CROPS[nth % CROPS.len()]);
        }
    }
}

fn brace(easel: &mut Easel, beam: Color) {
    easel.polygon(&[[0, 78], [0, 84], [12, 96], [18, 96]], beam);
    easel.block([0, 14], [2, 100], beam);
}

fn window(easel: &mut Easel, sky: &Sky, frame: Color) {
    easel.block([-42, -6], [42, 100], frame);
    easel.block([-35, 0], [35, 93], sky.haze);
    easel.block([-35, 0], [35, 50], sky.horizon);
    let land = [[-35, 0], [-35, 26], [-14, 32], [10, 22], [35, 28], [35, 0]];
    easel.lit_by(sky.light).polygon(&land, LEAF);
    easel.block([-3, 0], [3, 93], frame);
    easel.block([-35, 48], [35, 54], frame);
    easel.block([-48, -10], [48, -2], WOOD);
}

/// A fork and a spade, hung on the wall.
fn tools(easel: &mut Easel) {
    const STEEL: Color = hex(0x98a4b0);
    easel.block([-26, 84], [26, 91], tone(BARK, -0.3));
    for x in [-13, 13] {
        easel.stroke(&[[x, 98], [x, 30]], [4, 4], WOOD);
    }
    easel.polygon(&[[-22, 32], [-4, 32], [-4, 10], [-13, 0], [-22, 10]], STEEL);
    easel.stroke(&[[4, 2], [4, 30], [13, 32], [22, 30], [22, 2]], [3, 3], STEEL);
    easel.stroke(&[[13, 30], [13, 0]], [3, 2], STEEL);
}

pub(super) fn underground(easel: &mut Easel, sky: &Sky, earth: Color) {
    let surface = rolling(94.0, 0.8, 80.0, 0.0);
    easel.shining().band(0, 100, sky.haze);
    easel.under(rolling(96.0, 0.8, 80.0, 0.0), LEAF);
    for (x, share) in easel.scatter(9.0, 1) {
        props::tuft(&mut easel.at(x, surface(x) + 1.0, 3.0 + 2.0 * share), LEAF);
    }
    let mut easel = easel.shining();
    easel.under(|x| surface(x) - 0.7 * (0.8 * x).sin().abs(), tone(earth, 0.06));
    for (nth, y) in [80.0, 62.0, 43.0, 24.0].into_iter().enumerate() {
        let depth = nth as f32 + 1.0;
        easel.roughly().under(rolling(y, 2.5, 95.0, 2.0 * depth), mix(earth, hex(0x281428), 0.15 * depth));
        for (x, share) in easel.scatter(26.0, nth as u64) {
            let pebble = mix(earth, hex(0x484058), 0.2 + 0.15 * depth);
            easel.at(x, y - 5.0 - 9.0 * share, 1.0 + share).oval([0, 0], [110, 60], pebble);
        }
    }
    for (nth, (x, share)) in easel.scatter(16.0, 4).into_iter().enumerate() {
        if nth % 3 == 1 {
            carrot(&mut easel.at(x, surface(x), 9.0 + 3.0 * share));
        } else {
            root(&mut easel.at(x, surface(x) - 1.5, 9.0 + 9.0 * share), tone(earth, 0.3));
        }
    }
    let dark = mix(earth, hex(0x140a18), 0.85);
    burrow(&mut easel, earth, dark);
    burrow(&mut easel.right_side(), earth, dark);
    easel.under(rolling(12.0, 1.5, 60.0, 1.0), dark);
    for (nth, (x, share)) in easel.scatter(17.0, 7).into_iter().enumerate() {
        match nth % 4 {
            0 | 2 => props::crystals(&mut easel.at(x, 2.0, 7.0 + 4.0 * share), GEMS[nth / 2 % 2]),
            1 => props::rock(&mut easel.at(x, 2.0, 4.0), hex(0x686078)),
            _ => props::toadstool(&mut easel.at(x, 2.0, 6.0), hex(0x48b8a0)),
        }
    }
    easel.under(rolling(2.5, 0.7, 30.0, 0.0), tone(earth, -0.35));
}

/// A tunnel that winds down an edge, through a room with a lamp.
fn burrow(easel: &mut Easel, earth: Color, dark: Color) {
    let way = [[-4, 76], [14, 72], [16, 58], [4, 46], [4, 28], [18, 20], [20, 8]];
    easel.stroke(&way, [9, 10], tone(earth, -0.3));
    easel.oval([9, 48], [12, 11], tone(earth, -0.3));
    easel.stroke(&way, [7, 8], dark);
    easel.oval([9, 48], [11, 10], dark);
    props::lantern(&mut easel.at(8.0, 57.0, 11.0));
}

/// It hangs from the origin.
fn root(easel: &mut Easel, colour: Color) {
    easel.stroke(&[[0, 0], [8, -30], [-8, -60], [4, -100]], [9, 1], colour);
    easel.stroke(&[[4, -24], [22, -36], [26, -60]], [5, 1], colour);
    easel.stroke(&[[0, -44], [-20, -52], [-26, -74]], [4, 1], colour);
}

/// Its shoulders are at the origin.
fn carrot(easel: &mut Easel) {
    props::tuft(&mut easel.at(0.0, 0.0, 50.0), tone(LEAF, -0.2));
    easel.stroke(&[[0, -12], [2, -50], [-2, -96]], [28, 4], hex(0xe07828));
    for y in [-22, -44] {
        easel.stroke(&[[-9, y], [1, y]], [3, 3], hex(0xa85020));
    }
}
