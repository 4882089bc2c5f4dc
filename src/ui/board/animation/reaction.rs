//! What a script has the things in some cells do together: flinch, or go down in defeat.

use std::f32::consts::TAU;

use crate::match3::Cells;
use crate::ui::board::{BoardScene, Effect, EffectShape, Extent, Pose, point};

/// In seconds.
pub(super) const DEFEAT_LENGTH: f32 = 1.5;
/// The share of a defeat in which it only shudders.
const SHUDDER: f32 = 0.6;

/// A flash, and a shake that dies away.
pub(super) fn flinch(scene: &mut BoardScene, cells: &Cells, share: f32) {
    let right = 0.16 * (1.0 - share) * (3.0 * TAU * share).sin();
    let glow = if share < 0.35 { 1.0 } else { 0.0 };
    for pos in cells.iter() {
        scene.poses.entry(pos).or_insert(Pose { right, glow, ..Pose::default() });
    }
}

/// It shudders ever harder under one burst after another, and then shrinks to nothing in a ring of light.
pub(super) fn defeat(scene: &mut BoardScene, cells: &Cells, share: f32) {
    let Some(extent) = Extent::around(cells) else { return };
    let first = extent.first;
    let rule = scene.board.tiles_at(first).last().map(|tile| tile.rule);
    scene.focus = Some(first);
    if share < SHUDDER {
        let share = share / SHUDDER;
        let right = 0.15 * share * (9.0 * TAU * share).sin();
        let glow = if (2.0 * share).fract() > 0.6 { 1.0 } else { 0.0 };
        scene.poses.extend(cells.iter().map(|pos| (pos, Pose { right, glow, ..Pose::default() })));
        let at = cells.nth((4.0 * share) as usize * 3 % cells.len()).unwrap_or(first);
        scene.effects.push(Effect { rule, ..Effect::new(EffectShape::Shock(0.5), at, (4.0 * share).fract()) });
        return;
    }
    let share = (share - SHUDDER) / (1.0 - SHUDDER);
    // In a few steps, since each size is one more image to send.
    let burst = ((1.6 * share * 5.0).floor() / 5.0).min(1.0);
    let middle = point(first).midpoint(point(extent.last()));
    for pos in cells.iter() {
        scene.poses.insert(pos, Pose { burst, ..Pose::shifted((middle - point(pos)) * burst) });
    }
    scene.effects.push(Effect { rule, ..Effect::new(EffectShape::Shock(4.0), first, share) });
}
