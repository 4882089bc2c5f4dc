//! The end of a wave: the board changes as the effects asked.

use super::{Wave, WaveRunner};
use crate::match3::{Board, Cells, GameState, Movement, Pos, QueuedActions, Target, TileLayer};

impl WaveRunner<'_> {
    /// Whether the wave has anything to show: cells, tiles or a blast to come.
    pub(in crate::match3) fn changes_the_board(&self) -> bool {
        self.state.queued.changes() > 0 || !self.hits.blasted.is_empty() || !self.hits.to_fire.is_empty()
    }

    /// Clears, removes, moves, puts and lays, in that order, and leaves `wave.vacated` for the fall.
    pub(in crate::match3) fn apply(&mut self) {
        let GameState { board, queued, status, taken, counters, .. } = &mut **self.state;
        let wave = &mut *self.wave;
        wave.cleared |= taken;
        wave.vacated |= taken;
        taken.clear();
        if !board.tiled().is_empty() {
            remove_tiles(&self.hits.hit, queued, board, wave);
        }
        while let Some(pos) = queued.remove.pop_first() {
            if board.get(pos).is_filled() && !wave.vacated.has(pos) && !board.is_sturdy(board.get(pos)) {
                wave.removed.insert(pos);
                wave.vacated.insert(pos);
            }
        }
        if !queued.moves.is_empty() {
            move_items(std::mem::take(&mut queued.moves), board, wave);
        }
        if !queued.puts.is_empty() {
            put_items(queued, board, wave);
        }
        if !queued.lays.is_empty() {
            lay_tiles(queued, board, wave);
        }
        while let Some((kind, credit)) = queued.credit.pop() {
            wave.credit[kind.index()] += credit;
        }
        status.score = status.score.saturating_add_signed(wave.score.saturating_sub(wave.paid));
        for goal in &mut status.goals {
            goal.done = match goal.target {
                Target::Score => status.score,
                target => goal.done.saturating_add_signed(wave.toward(target)),
            };
        }
        if !counters.is_empty() {
            status.read_counters(counters, &self.rules.all);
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
        let is_possible = board.get(from).is_filled() && !wave.vacated.has(from) && board.open().has(to);
        let counts = is_possible && !sources.has(from) && !landings.has(to);
        if counts {
            sources.insert(from);
            landings.insert(to);
        }
        counts
    });
    // Nothing lands on a sturdy item that stays. What is held back by that may be sturdy too.
    while let Some(nth) = moves.iter().position(|step| holds_sturdy(board, wave, step.to) && !sources.has(step.to)) {
        sources.remove(moves.remove(nth).from);
    }
    let carried: Vec<_> = moves.iter().map(|step| (step.to, board.get(step.from), board.value(step.from))).collect();
    wave.vacated |= &sources;
    for (to, cell, value) in carried {
        board.place(to, cell, value);
        wave.vacated.remove(to);
    }
    moves.retain(|step| step.from != step.to);
    wave.moved = moves;
}

fn put_items(queued: &mut QueuedActions, board: &mut Board, wave: &mut Wave) {
    for (pos, (item, value)) in first_of_each(&mut queued.puts, |&(pos, _)| pos) {
        if board.open().has(pos) && !holds_sturdy(board, wave, pos) {
            board.place(pos, item, value);
            wave.vacated.remove(pos);
            wave.placed.push((pos, item));
        }
    }
}

/// Wears down the tiles that were hit, and takes away those that were unlaid.
fn remove_tiles(hit: &[Cells; 2], queued: &mut QueuedActions, board: &mut Board, wave: &mut Wave) {
    let open_before = board.open().clone();
    for (layer, corners) in TileLayer::BOTH.into_iter().zip(hit) {
        for corner in corners.iter() {
            board.wear(layer, corner);
        }
    }
    for (corner, tile) in queued.unlays.drain(..) {
        if board.tile_of(tile.rule, corner).is_some() {
            board.lift(tile.form.layer, corner);
            wave.unlaid.push((corner, tile));
        }
    }
    wave.vacated |= &(board.open() - &open_before);
}

fn lay_tiles(queued: &mut QueuedActions, board: &mut Board, wave: &mut Wave) {
    let open_before = board.open().clone();
    for (corner, tile) in first_of_each(&mut queued.lays, |&(pos, tile)| (pos, tile.form.layer)) {
        let would_crush = tile.form.blocks && tile.cells(corner).any(|pos| holds_sturdy(board, wave, pos));
        if board.has_room_for(tile.form, corner) && !would_crush {
            board.lay(corner, tile);
            wave.laid.push((corner, tile));
        }
    }
    wave.vacated |= &(board.open() - &open_before);
    wave.vacated = &wave.vacated & board.open();
}

/// Empties a queue, and gives the first action for each place, in the order of those places.
fn first_of_each<T, Place: Ord>(queued: &mut Vec<T>, place: fn(&T) -> Place) -> impl Iterator<Item = T> {
    if queued.len() > 1 {
        queued.sort_by_key(place);
        queued.dedup_by_key(|action| place(action));
    }
    queued.drain(..)
}
