//! Tiles that count the moves until they act, as a boss does.

use crate::base::Lang;
use crate::match3::{Board, Pos, Rule, RuleId, Rules, Status};

pub(super) struct TileTimer<'a> {
    pub tile: &'a Rule,
    pub counter: RuleId,
    /// The rightmost of the tile's top cells.
    pub corner: Pos,
    /// How far the counter is from its goal.
    pub left: u64,
}

/// One for each sort of tile on the board whose timer has a gauge.
pub(super) fn on<'a>(board: &Board, status: &Status, rules: &'a Rules) -> Vec<TileTimer<'a>> {
    let mut timers: Vec<TileTimer> = Vec::new();
    let laid = board.tiled().iter().flat_map(|pos| board.tiles_at(pos).map(move |tile| (pos, &rules[tile.rule])));
    for (pos, tile) in laid {
        let Some(counter) = tile.tile().and_then(|tile| tile.timer) else { continue };
        let Some(gauge) = status.gauges.iter().find(|gauge| gauge.counter == counter) else { continue };
        let Some(goal) = gauge.goal else { continue };
        match timers.iter_mut().find(|timer| timer.tile.id == tile.id) {
            Some(timer) if timer.corner.row == pos.row => timer.corner = pos,
            Some(_) => {}
            None => timers.push(TileTimer {
                tile,
                counter,
                corner: pos,
                left: goal.saturating_sub(gauge.value).max(0) as u64,
            }),
        }
    }
    timers
}

impl TileTimer<'_> {
    /// What the tile will do, if its script says.
    pub(super) fn intent(&self, lang: Lang) -> Option<&str> {
        self.tile.tile().filter(|tile| !tile.intent.is_empty()).map(|tile| tile.intent.get(lang))
    }
}
