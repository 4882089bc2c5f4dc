//! Each sort of place, seen from the side as behind a board, and from above as on the map.

use ratatui::style::Color;

use super::easel::{Easel, hex, rolling, tone};
use super::props::{self, LEAF, PETALS, SNOW};
use super::sky::Sky;
use super::{indoors, outdoors};
use crate::content::{Landscape, Locality};
use crate::ui::colour::{WHITE, mix};

fn colour_of(landscape: Landscape) -> Color {
    let usual = match landscape.place {
        Locality::Meadow => 0x5cb048,
        Locality::Snow => 0x88b0d8,
        Locality::Forest => 0x54902c,
        Locality::Greenhouse => 0x2f9c84,
        Locality::Shed => 0xb08050,
        Locality::Underground => 0x845030,
        Locality::Orchard => 0x48a060,
        Locality::Hill => 0x78b050,
    };
    landscape.colour.map_or(hex(usual), Color::from)
}

/// The whole view, at any width.
pub(super) fn paint_view(easel: &mut Easel, landscape: Landscape) {
    let paint = match landscape.place {
        Locality::Meadow => outdoors::meadow,
        Locality::Snow => outdoors::snow,
        Locality::Forest => outdoors::forest,
        Locality::Greenhouse => indoors::greenhouse,
        Locality::Shed => indoors::shed,
        Locality::Underground => indoors::underground,
        Locality::Orchard => outdoors::orchard,
        Locality::Hill => outdoors::hill,
    };
    let sky = Sky::at(landscape.sky);
    paint(&mut easel.lit_by(sky.light), &sky, colour_of(landscape));
}

/// Only its sky and its ground, for one large picture to stand against.
pub(super) fn paint_backcloth(easel: &mut Easel, landscape: Landscape) {
    let sky = Sky::at(landscape.sky);
    let ground = ground_of(landscape);
    sky.paint_colours(&mut easel.at(0.0, -50.0, 150.0));
    if sky.is_dark() {
        sky.paint_stars(easel);
    }
    let middle = easel.width() / 2.0;
    easel.sheer(0.14).at(middle, 48.0, 46.0).disc([0, 0], 100, WHITE);
    let mut easel = easel.lit_by(light_of(landscape));
    easel.hazy(sky.haze, 0.5).under(rolling(24.0, 3.0, 110.0, 2.5), ground);
    easel.under(rolling(13.0, 1.5, 140.0, 0.0), tone(ground, -0.2));
}

/// The light on the map.
fn light_of(landscape: Landscape) -> Color {
    match landscape.place {
        Locality::Shed | Locality::Underground => WHITE,
        _ => mix(Sky::at(landscape.sky).light, WHITE, 0.15),
    }
}

fn ground_of(landscape: Landscape) -> Color {
    let colour = colour_of(landscape);
    match landscape.place {
        Locality::Snow => mix(colour, SNOW, 0.75),
        Locality::Forest | Locality::Underground => tone(colour, -0.3),
        _ => colour,
    }
}

/// A strip of the map. Along its top, it meets the ground of the strip `above`.
pub(crate) fn paint_ground(easel: &mut Easel, landscape: Landscape, above: Landscape, seed: u64) {
    let ground = ground_of(landscape);
    easel.lit_by(light_of(above)).band(0, 100, ground_of(above));
    let mut easel = easel.lit_by(light_of(landscape));
    if above != landscape {
        let border = rolling(93.0, 3.5, 170.0, seed as f32);
        easel.under(border, tone(ground, -0.35));
        easel.under(|x| border(x) - 5.0, ground);
    }
    match landscape.place {
        Locality::Shed => {
            for (nth, y) in [0, 21, 42, 63].into_iter().enumerate() {
                easel.band(y, y + 2, tone(ground, -0.22));
                for (x, _) in easel.scatter(150.0, seed * 4 + nth as u64) {
                    easel.at(x, 0.0, 100.0).block([0, y], [2, y + 21], tone(ground, -0.22));
                }
            }
        }
        Locality::Greenhouse => {
            for x in easel.repeat(56.0) {
                for (left, foot) in [(0, 0), (28, 28), (0, 56)] {
                    easel.at(x, 0.0, 100.0).block([left, foot], [left + 28, foot + 28], tone(ground, -0.1));
                }
            }
        }
        _ => {
            for (x, share) in easel.scatter(110.0, seed) {
                let patch = [[-60, 0], [-30, 16], [30, 13], [64, -2], [20, -15], [-26, -12]];
                easel.at(x, 16.0 + 50.0 * share, 100.0).blob(&patch, tone(ground, -0.08));
            }
            for (x, share) in easel.scatter(38.0, seed + 1) {
                let mut spot = easel.at(x, 3.0 + 70.0 * share, 7.0);
                match landscape.place {
                    Locality::Underground | Locality::Snow => spot.oval([0, 0], [50, 28], tone(ground, -0.2)),
                    _ => props::tuft(&mut spot, tone(ground, -0.22)),
                }
            }
        }
    }
}

/// Something tall that belongs in a place, with its shadow. They take turns, by `nth`.
pub(crate) fn paint_landmark(easel: &mut Easel, landscape: Landscape, nth: usize) {
    let colour = colour_of(landscape);
    let leaves = tone(mix(colour, LEAF, 0.6), -0.12);
    let mut easel = easel.lit_by(light_of(landscape));
    easel.sheer(0.18).oval([2, 1], [34, 7], hex(0x081020));
    match (landscape.place, nth % 3) {
        (Locality::Meadow, 1) => props::cottage(&mut easel.at(0.0, 3.0, 52.0), hex(0xf8ecd4), hex(0xcc4c38)),
        (Locality::Meadow, _) => props::tree(&mut easel, leaves),
        (Locality::Snow, _) => props::fir(&mut easel, hex(0x24706c)),
        (Locality::Forest, _) => props::tree(&mut easel, tone(colour, 0.1 * (nth % 3) as f32)),
        (Locality::Greenhouse, turn) => props::potted(&mut easel, tone(LEAF, 0.25), PETALS.get(turn + 1).copied()),
        (Locality::Shed, 1) => props::sack(&mut easel.at(0.0, 0.0, 65.0)),
        (Locality::Shed, _) => props::barrel(&mut easel.at(0.0, 0.0, 75.0)),
        (Locality::Underground, 1) => props::rock(&mut easel.at(0.0, 0.0, 45.0), hex(0x888098)),
        (Locality::Underground, turn) => props::crystals(&mut easel.at(0.0, 0.0, 72.0), indoors::GEMS[turn / 2]),
        (Locality::Orchard, _) => {
            props::fruit_tree(&mut easel, tone(leaves, 0.25));
            props::lantern(&mut easel.at(24.0, 40.0, 28.0));
        }
        (Locality::Hill, 1) => props::bent_tree(&mut easel.at(-15.0, 0.0, 75.0), leaves),
        (Locality::Hill, _) => props::windmill(&mut easel),
    }
}

/// Something small that belongs in a place.
pub(crate) fn paint_trifle(easel: &mut Easel, landscape: Landscape, nth: usize) {
    let colour = colour_of(landscape);
    let mut easel = easel.lit_by(light_of(landscape));
    match (landscape.place, nth % 2) {
        (Locality::Meadow, 0) => props::seedling(&mut easel.at(0.0, 0.0, 80.0)),
        (Locality::Meadow, _) => props::flower(&mut easel, PETALS[nth % PETALS.len()]),
        (Locality::Snow, 0) => props::fir(&mut easel, hex(0x24706c)),
        (Locality::Snow, _) => props::rock(&mut easel.at(0.0, 0.0, 50.0), colour),
        (Locality::Forest, 0) => props::fern(&mut easel, tone(colour, 0.2)),
        (Locality::Forest, _) => props::toadstool(&mut easel.at(0.0, 0.0, 80.0), hex(0xd84830)),
        (Locality::Greenhouse, _) => props::potted(&mut easel, tone(LEAF, 0.25), None),
        (Locality::Shed, _) => props::tray(&mut easel.at(0.0, 0.0, 70.0), indoors::CROPS[nth % 3]),
        (Locality::Underground, 0) => props::crystals(&mut easel.at(0.0, 10.0, 70.0), indoors::GEMS[nth / 2 % 2]),
        (Locality::Underground, _) => props::toadstool(&mut easel.at(0.0, 0.0, 70.0), hex(0x48b8a0)),
        (Locality::Orchard, 0) => props::tray(&mut easel.at(0.0, 0.0, 60.0), hex(0xf05040)),
        (Locality::Orchard, _) => outdoors::firefly(&mut easel.at(0.0, 50.0, 22.0)),
        (Locality::Hill, _) => outdoors::gust(&mut easel.at(-20.0, 40.0, 110.0)),
    }
}
