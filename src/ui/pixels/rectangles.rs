//! A set of cells as a few rectangles.

use ratatui::layout::{Position, Rect};

/// Covers just those cells of an area that are wanted, each once.
///
/// A rectangle starts at the first cell that is left, and goes right and then down as far as it can.
pub(crate) fn rectangles(area: Rect, is_wanted: impl Fn(Position) -> bool) -> Vec<Rect> {
    let width = usize::from(area.width);
    let mut is_left: Vec<bool> = area.positions().map(is_wanted).collect();
    let mut found = Vec::new();
    for first in 0..is_left.len() {
        if !is_left[first] {
            continue;
        }
        let x = first % width;
        let length = is_left[first..][..width - x].iter().take_while(|&&is_left| is_left).count();
        let mut height = 0;
        for row in is_left[first..].chunks_mut(width) {
            if row[..length].contains(&false) {
                break;
            }
            row[..length].fill(false);
            height += 1;
        }
        found.push(Rect::new(area.x + x as u16, area.y + (first / width) as u16, length as u16, height));
    }
    found
}
