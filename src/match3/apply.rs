//! The end of a wave, before its fall: the board changes as the effects asked.

use super::firing::WaveRunner;
use super::{Board, Cell, Cells, GameState, Movement, Pos, Tile, Wave};

impl WaveRunner<'_> {
    /// Whether the wave has anything to show: cells, tiles or a blast to come.
    pub(super) fn changes_the_board(&self) -> bool {
        let queued = &self.state.queued;
        let hits = &self.hits;
        let is_queued = !(queued.puts.is_empty() && queued.lays.is_empty() && queued.moves.is_empty());
        is_queued || !hits.blasted.is_empty() || !hits.to_fire.is_empty()
    }

    /// Clears, moves, puts and lays, in that order, and leaves `wave.vacated` for the fall.
    pub(super) fn apply(&mut self) {
        let GameState { board, queued, status, taken, counters, .. } = &mut **self.state;
        let wave = &mut *self.wave;
        wave.cleared |= taken;
        wave.vacated |= taken;
        taken.clear();
        for pos in self.hits.hit.iter() {
            match board.tile(pos) {
                Some(tile @ Tile { layers: 2.., .. }) => {
                    board.lay(pos, Tile { layers: tile.layers - 1, ..tile }, board.get(pos) == Cell::Blocked);
                }
                _ => lift(board, pos, &mut wave.vacated),
            }
        }
        if !queued.moves.is_empty() {
            move_items(std::mem::take(&mut queued.moves), board, wave);
        }
        for (pos, (item, value)) in first_on_each_cell(&mut queued.puts) {
            if board.open().has(pos) && !holds_sturdy(board, wave, pos) {
                board.place(pos, item, value);
                wave.vacated.remove(pos);
                wave.placed.push((pos, item));
            }
        }
        for (pos, tile) in first_on_each_cell(&mut queued.lays) {
            let blocks = self.rules[tile.rule].tile().is_some_and(|tile| tile.blocks);
            if board.ground().has(pos) && !(blocks && holds_sturdy(board, wave, pos)) {
                lift(board, pos, &mut wave.vacated);
                board.lay(pos, tile, blocks);
                wave.vacated.set(pos, wave.vacated.has(pos) && !blocks);
                wave.laid.push((pos, tile));
            }
        }
        queued.credit.drain(..).for_each(|(kind, credit)| wave.credit[kind.index()] += credit);
        status.add_wave(wave);
        if !counters.is_empty() {
            status.read_counters(counters, self.rules);
        }
    }
}

fn holds_sturdy(board: &Board, wave: &Wave, pos: Pos) -> bool {
    board.is_sturdy(board.get(pos)) && !wave.vacated.has(pos)
}

/// Makes all of a wave's moves together.
fn move_items(mut moves: Vec<Movement>, board: &mut Board, wave: &mut Wave) {
    let mut sources = Cells::EMPTY;
    let mut landings = Cells::EMPTY;
    moves.retain(|&Movement { from, to, .. }| {
        let is_possible = board.open().has(from) && !wave.vacated.has(from) && board.open().has(to);
        let counts = is_possible && !sources.has(from) && !landings.has(to);
        if counts {
            sources.insert(from);
            landings.insert(to);
        }
        counts
    });
    // Nothing lands on a sturdy item that stays. What is held back by that may be sturdy too.
    while let Some(nth) = moves.iter().position(|own| holds_sturdy(board, wave, own.to) && !sources.has(own.to)) {
        sources.remove(moves.remove(nth).from);
    }
    let carried: Vec<_> = moves.iter().map(|own| (own.to, board.get(own.from), board.value(own.from))).collect();
    wave.vacated |= &sources;
    for (to, cell, value) in carried {
        board.place(to, cell, value);
        wave.vacated.remove(to);
    }
    moves.retain(|own| own.from != own.to);
    wave.moved = moves;
}

fn lift(board: &mut Board, pos: Pos, vacated: &mut Cells) {
    if board.get(pos) == Cell::Blocked {
        vacated.insert(pos);
    }
    board.lift(pos);
}

/// Empties a queue, and gives the actions that count in reading order.
fn first_on_each_cell<T>(queued: &mut Vec<(Pos, T)>) -> impl Iterator<Item = (Pos, T)> {
    if queued.len() > 1 {
        queued.sort_by_key(|&(pos, _)| pos);
        queued.dedup_by_key(|&mut (pos, _)| pos);
    }
    queued.drain(..)
}
