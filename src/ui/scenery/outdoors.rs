//! The places under the open sky. A board will cover the middle, so that is kept quiet, and the edges have the detail.

use ratatui::style::Color;

use super::easel::{Easel, hex, rolling, tone};
use super::props::{self, BARK, FLAME, LEAF, PETALS, SNOW, WOOD};
use super::sky::Sky;
use crate::ui::colour::{WHITE, mix};

pub(super) const EARTH: Color = hex(0x70452a);

pub(super) fn meadow(easel: &mut Easel, sky: &Sky, grass: Color) {
    let right = easel.width();
    let leaves = tone(mix(grass, LEAF, 0.7), -0.1);
    sky.paint(easel);
    easel.hazy(sky.haze, 0.7).under(rolling(53.0, 6.0, 120.0, 0.4), tone(grass, -0.2));
    let far = rolling(43.0, 4.5, 150.0, 2.6);
    for (x, share) in easel.scatter(17.0, 1).into_iter().filter(|&(_, share)| share > 0.35) {
        props::bush(&mut easel.hazy(sky.haze, 0.45).at(x, far(x) - 1.5, 3.0 + 3.0 * share), tone(leaves, -0.2));
    }
    easel.hazy(sky.haze, 0.35).under(far, grass);
    let middle = rolling(31.0, 4.0, 190.0, 0.9);
    easel.under(middle, tone(grass, 0.16));
    let x = right - 15.0;
    props::tree(&mut easel.at(right - 2.0, middle(right) - 2.0, 26.0), leaves);
    props::cottage(&mut easel.at(x, middle(x) - 2.0, 14.0), hex(0xf8ecd4), hex(0xcc4c38));
    easel.under(rolling(20.0, 2.5, 170.0, 3.6), grass);
    props::tree(&mut easel.at(4.0, 12.0, 62.0), leaves);
    for nth in 0..3_u8 {
        let x = 9.0 + 18.0 * f32::from(nth);
        props::fence(&mut easel.at(x, 9.0, 10.0), hex(0xf4ecd8));
        props::fence(&mut easel.right_side().at(x, 9.0, 10.0), hex(0xf4ecd8));
    }
    easel.under(rolling(11.0, 0.6, 40.0, 0.0), tone(grass, -0.2));
    easel.under(rolling(7.5, 0.4, 60.0, 1.0), EARTH);
    easel.under(rolling(3.0, 0.5, 11.0, 0.0), tone(EARTH, -0.22));
    for x in easel.repeat(11.0) {
        props::seedling(&mut easel.at(x, 3.5, 5.0));
    }
    flower_bed(easel, leaves);
    flower_bed(&mut easel.right_side(), leaves);
}

fn flower_bed(easel: &mut Easel, leaves: Color) {
    props::bush(&mut easel.at(3.0, -1.0, 13.0), tone(leaves, -0.15));
    for ((x, size), petals) in [(3.0, 13.0), (8.0, 10.0), (13.0, 8.0)].into_iter().zip(PETALS) {
        props::flower(&mut easel.at(x, 0.0, size), petals);
    }
}

pub(super) fn snow(easel: &mut Easel, sky: &Sky, ice: Color) {
    const NEEDLES: Color = hex(0x24706c);
    let right = easel.width();
    sky.paint(easel);
    for (x, share) in easel.scatter(38.0, 5) {
        mountain(&mut easel.hazy(sky.haze, 0.3).at(x, 30.0, 36.0 + 20.0 * share), mix(ice, hex(0x3c54a0), 0.6));
    }
    let far = rolling(33.0, 3.0, 130.0, 1.0);
    for (x, share) in easel.scatter(5.5, 2) {
        let mut distant = easel.hazy(sky.haze, 0.25);
        let mut fir = distant.at(x, far(x) - 2.0, 10.0 + 7.0 * share);
        fir.polygon(&[[-32, 0], [-12, 45], [-20, 45], [0, 100], [20, 45], [12, 45], [32, 0]], tone(NEEDLES, -0.2));
    }
    easel.under(far, ice);
    easel.under(rolling(23.0, 3.0, 170.0, 3.4), mix(ice, SNOW, 0.4));
    props::cottage(&mut easel.at(right - 30.0, 15.0, 14.0), WOOD, SNOW);
    easel.under(rolling(14.0, 2.0, 120.0, 0.6), mix(ice, SNOW, 0.75));
    for (x, y, size) in [(19.0, 11.0, 34.0), (3.0, 4.0, 66.0), (right - 5.0, 4.0, 58.0)] {
        props::fir(&mut easel.at(x, y, size), NEEDLES);
    }
    for (x, share) in easel.scatter(34.0, 8) {
        props::tuft(&mut easel.at(x, 5.0 + 3.0 * share, 4.0), tone(ice, -0.25));
    }
    easel.under(rolling(5.0, 1.6, 70.0, 2.0), SNOW);
    for row in 0..6_u8 {
        for (x, share) in easel.scatter(easel.pixels(20.0).max(21.0), 10 + u64::from(row)) {
            easel.sheer(0.75).at(x, 16.0 + 14.0 * (f32::from(row) + share), 1.0).speck(42, WHITE);
        }
    }
}

fn mountain(easel: &mut Easel, stone: Color) {
    easel.polygon(&[[-95, 0], [-42, 56], [-30, 60], [0, 100], [34, 58], [95, 0]], stone);
    easel.polygon(&[[0, 100], [34, 58], [95, 0], [24, 0], [4, 40], [10, 66]], tone(stone, -0.2));
    easel.polygon(&[[0, 100], [-27, 64], [-13, 70], [-6, 58], [9, 70]], SNOW);
    easel.polygon(&[[0, 100], [9, 70], [17, 60], [20, 68], [30, 63]], mix(SNOW, stone, 0.4));
}

pub(super) fn forest(easel: &mut Easel, sky: &Sky, leaves: Color) {
    let gloom = tone(leaves, -0.45);
    let mist = mix(tone(leaves, 0.25), sky.horizon, 0.3);
    easel.band(0, 100, mist);
    for (seed, spacing, depth, ground) in [(1, 23.0, 0.22, 34.0), (2, 33.0, 0.5, 25.0)] {
        let colour = mix(mist, gloom, depth);
        let mut easel = easel.roughly();
        for (x, share) in easel.scatter(spacing, seed) {
            let mut trunk = easel.at(x, 0.0, 100.0);
            let width = 2 + seed as i32 + (2.0 * share) as i32;
            let lean = (6.0 * share) as i32 - 3;
            trunk.stroke(&[[0, 10], [lean, 55], [0, 100]], [width + 1, width - 1], colour);
            trunk.stroke(&[[lean / 2, 58], [2 * lean + 4, 68], [2 * lean + 8, 90]], [2, 1], colour);
        }
        easel.under(rolling(ground, 2.5, 60.0, seed as f32), colour);
        for (x, share) in easel.scatter(13.0, seed + 4) {
            easel.at(x, 78.0 + 22.0 * depth + 8.0 * share, 15.0).oval([0, 50], [100, 100], colour);
        }
    }
    for (x, share) in easel.scatter(48.0, 3) {
        let width = 4 + (6.0 * share) as i32;
        let beam = [[14, 100], [14 + width, 100], [2 * width - 16, 10], [-16, 10]];
        easel.sheer(0.1).at(x, 0.0, 100.0).polygon(&beam, hex(0xfff8b0));
    }
    easel.under(rolling(15.0, 2.0, 110.0, 0.5), tone(leaves, -0.15));
    oak(easel);
    oak(&mut easel.right_side());
    for (x, share) in easel.scatter(15.0, 7) {
        let from_edge = x.min(easel.width() - x);
        let y = 86.0 + (from_edge / 5.0).min(8.0) + 3.0 * share;
        props::bush(&mut easel.at(x, y, 17.0), tone(leaves, 0.2 * share - 0.2));
    }
    easel.under(rolling(6.0, 1.5, 70.0, 2.0), gloom);
    for (x, share) in easel.scatter(19.0, 9) {
        if share < 0.65 {
            props::fern(&mut easel.at(x, 0.0, 7.0 + 6.0 * share), tone(leaves, 0.08));
        } else {
            props::toadstool(&mut easel.at(x, 1.5, 7.0), hex(0xc84430));
            props::toadstool(&mut easel.at(x + 4.5, 1.0, 4.5), hex(0xc84430));
        }
    }
}

/// A great trunk at the edge.
fn oak(easel: &mut Easel) {
    easel.stroke(&[[6, 60], [14, 76], [30, 84], [44, 96]], [8, 3], tone(BARK, -0.2));
    easel.blob(&[[-9, 0], [30, 0], [26, 8], [13, 13], [10, 40], [13, 70], [11, 120], [-9, 120]], BARK);
    easel.blob(&[[-9, 0], [10, 0], [4, 16], [3, 44], [6, 72], [3, 120], [-9, 120]], tone(BARK, -0.3));
    for groove in [[[15, 8], [8, 18], [8, 34]], [[8, 58], [10, 70], [8, 84]]] {
        easel.stroke(&groove, [1, 1], tone(BARK, -0.3));
    }
    easel.oval([6, 47], [3, 5], tone(BARK, 0.15));
    easel.oval([6, 47], [2, 4], tone(BARK, -0.7));
}

pub(super) fn orchard(easel: &mut Easel, sky: &Sky, grass: Color) {
    let leaves = tone(mix(grass, LEAF, 0.5), -0.05);
    sky.paint(easel);
    easel.hazy(sky.haze, 0.6).under(rolling(48.0, 5.0, 140.0, 2.0), grass);
    let far = rolling(35.0, 2.0, 200.0, 0.0);
    for x in easel.repeat(17.0) {
        props::tree(&mut easel.hazy(sky.haze, 0.4).at(x, far(x) - 2.0, 16.0), tone(leaves, -0.2));
    }
    easel.hazy(sky.haze, 0.25).under(far, tone(grass, -0.15));
    easel.under(rolling(23.0, 1.5, 160.0, 2.5), tone(grass, -0.1));
    for x in easel.repeat(36.0) {
        props::tree(&mut easel.hazy(sky.haze, 0.15).at(x, 19.0, 30.0), tone(leaves, -0.15));
    }
    easel.under(rolling(13.0, 1.5, 120.0, 0.5), grass);
    garland(easel);
    lit_tree(easel, leaves);
    lit_tree(&mut easel.right_side(), leaves);
    props::tray(&mut easel.at(25.0, 4.0, 7.0), hex(0xf05040));
    props::barrel(&mut easel.right_side().at(21.0, 4.0, 11.0));
    easel.under(rolling(4.0, 1.0, 50.0, 0.0), tone(grass, -0.3));
    for (x, share) in easel.scatter(12.0, 4) {
        props::tuft(&mut easel.at(x, 2.0, 4.0 + 3.0 * share), tone(grass, -0.3));
    }
    if sky.is_dark() {
        for (x, share) in easel.scatter(15.0, 6) {
            firefly(&mut easel.at(x, 5.0 + 16.0 * share, 1.0));
        }
    }
}

pub(super) fn firefly(easel: &mut Easel) {
    easel.shining().sheer(0.18).disc([0, 0], 120, hex(0xe8ff80));
    easel.shining().speck(40, hex(0xe8ff80));
}

fn lit_tree(easel: &mut Easel, leaves: Color) {
    props::fruit_tree(&mut easel.at(1.0, 5.0, 76.0), leaves);
    props::lantern(&mut easel.at(11.0, 33.0, 11.0));
}

/// Strings of small lamps, along the top.
fn garland(easel: &mut Easel) {
    for x in easel.repeat(44.0) {
        let mut swag = easel.at(x, 100.0, 22.0);
        swag.stroke(&[[-100, 0], [-50, -24], [50, -24], [100, 0]], [2, 2], hex(0x202838));
        for (at, colour) in
            [([-66, -18], 0xffa060), ([-23, -27], 0xffe080), ([23, -27], 0xff90a0), ([66, -18], 0xffe080)]
        {
            swag.shining().sheer(0.15).disc(at, 10, FLAME);
            swag.shining().disc(at, 4, hex(colour));
        }
    }
}

pub(super) fn hill(easel: &mut Easel, sky: &Sky, grass: Color) {
    let right = easel.width();
    sky.paint_clear(easel);
    for (nth, (x, share)) in easel.scatter(40.0, 2).into_iter().enumerate() {
        let y = 66.0 + 22.0 * (nth % 2) as f32 + 6.0 * share;
        streak(&mut easel.shining().at(x, y, 20.0 + 10.0 * share), sky.cloud);
    }
    easel.hazy(sky.haze, 0.75).under(rolling(41.0, 5.0, 90.0, 1.0), grass);
    let far = rolling(30.0, 4.0, 130.0, 4.0);
    props::windmill(&mut easel.hazy(sky.haze, 0.45).at(right - 26.0, far(right - 26.0), 17.0));
    easel.hazy(sky.haze, 0.45).under(far, grass);
    let slope = |top: f32, foot: f32| move |x: f32| foot + (top - foot) / (1.0 + (x / 60.0).powi(2));
    easel.under(slope(41.0, 13.0), tone(grass, 0.18));
    props::windmill(&mut easel.at(13.0, 38.0, 52.0));
    easel.under(slope(36.0, 7.0), grass);
    props::bent_tree(&mut easel.at(right - 24.0, 6.0, 30.0), tone(grass, -0.1));
    easel.right_side().under(slope(12.0, 3.0), tone(grass, -0.25));
    for (x, share) in easel.scatter(7.0, 3) {
        let mut clump = easel.at(x, 0.0, 6.0 + 5.0 * share);
        for (foot, tip) in [(-20, [30, 100]), (0, [70, 80]), (20, [95, 50])] {
            clump.leaf([foot, 0], tip, 14, tone(grass, 0.5 * share - 0.45));
        }
    }
    for (x, y, size) in
        [(6.0, 20.0, 16.0), (0.45 * right, 93.0, 20.0), (right - 34.0, 82.0, 22.0), (0.6 * right, 11.0, 15.0)]
    {
        gust(&mut easel.at(x, y, size));
    }
}

/// A cloud that the wind has drawn out.
fn streak(easel: &mut Easel, colour: Color) {
    for (from, to, y) in [(-100, 40, 0), (-50, 100, 8), (-20, 50, 16)] {
        easel.stroke(&[[from, y], [to, y]], [10, 10], colour);
    }
}

/// A curl of wind, with the leaves that it carries.
pub(super) fn gust(easel: &mut Easel) {
    let curl = [[-60, 0], [-10, 8], [50, -8], [96, 0], [98, 30], [70, 34], [66, 16], [80, 15]];
    easel.shining().sheer(0.5).stroke(&curl, [1, 4], WHITE);
    easel.shining().sheer(0.35).stroke(&[[-20, -10], [30, -20], [76, -16]], [1, 3], WHITE);
    easel.leaf([8, 14], [24, 22], 8, hex(0xf0a038));
    easel.leaf([104, -12], [118, -20], 7, hex(0xe87038));
}
