//! Where new items come from.

use super::board::Entrances;
use super::pattern::Matches;
use super::wave::find_matches;
use super::{Cells, Detail, GameState, NewItem, Pos, Rules, ScriptFailure, Spawn, Trigger, TriggerInfo};

/// How many times the cells of the matches that are left are drawn again.
const REDRAWS: usize = 100;

/// Gives each cell a random kind. A special stays where it is.
pub(super) fn at_random(state: &mut GameState, cells: &Cells) {
    let kinds = &state.level.kinds[..];
    for pos in cells.iter() {
        state.board.give_kind(pos, Some(kinds[state.rng.below(kinds.len())]));
    }
}

/// Asks the spawns for each new item, the furthest along its lane first. The cells that they fill leave `cells`.
pub(super) fn by_spawns(
    state: &mut Box<GameState>,
    rules: &Rules,
    wave: u32,
    entrances: Option<&Entrances>,
    cells: &mut Cells,
) -> Result<(), ScriptFailure> {
    let flow = state.board.lanes();
    for lane in flow.iter().flat_map(|flow| &flow.lanes) {
        for &pos in lane.iter().rev() {
            if !cells.has(pos) {
                continue;
            }
            let at = entrances.and_then(|entrances| entrances.get(&pos)).copied().unwrap_or(lane[0]);
            if let Some((cell, value)) = ask_spawns(state, rules, wave, at)? {
                state.board.place(pos, cell, value);
                cells.remove(pos);
            }
        }
    }
    Ok(())
}

/// What the first spawn to answer gives for the lane that starts there.
fn ask_spawns(state: &mut Box<GameState>, rules: &Rules, wave: u32, at: Pos) -> Result<Option<NewItem>, ScriptFailure> {
    for (rule, spawn) in &rules.active.spawns {
        let serves_lane = spawn.tile.is_none_or(|tile| state.board.tile_of(tile, at).is_some());
        if !serves_lane || !is_due(spawn, &rules[*rule].id, state) {
            continue;
        }
        let trigger =
            Trigger::of(TriggerInfo { rule: *rule, wave, at, kind: None, taken: None, detail: Detail::Spawn });
        let item = rules.scripts.spawn(spawn.item, state, trigger).map_err(ScriptFailure::of(*rule, spawn.item))?;
        if item.is_some() {
            return Ok(item);
        }
    }
    Ok(None)
}

/// Whether a spawn is to be asked about the next new item.
fn is_due(spawn: &Spawn, id: &str, state: &mut GameState) -> bool {
    if let Some(every) = spawn.every {
        let count = match state.counters.get_mut(id) {
            Some(count) => count,
            None => state.counters.entry(id.into()).or_default(),
        };
        *count = count.saturating_add(1);
        if *count % i64::from(every) != 0 {
            return false;
        }
    }
    spawn.one_in.is_none_or(|odds| state.rng.below(odds as usize) == 0)
}

/// Gives each cell a kind that completes no line or shape, where any kind allows that. The cells have no kind yet.
pub(super) fn calmly(state: &mut GameState, rules: &Rules, cells: &Cells) {
    let mut kinds = state.level.kinds.clone();
    for pos in cells.iter() {
        // Out of time, any kind will do: the next search for figures ends the turn.
        if rules.check_deadline().is_err() {
            state.board.give_kind(pos, Some(kinds[0]));
            continue;
        }
        // Drawing without putting back is fair to every kind that fits.
        for untried in (1..=kinds.len()).rev() {
            kinds.swap(untried - 1, state.rng.below(untried));
            state.board.give_kind(pos, Some(kinds[untried - 1]));
            if !rules.active.matcher.touches(&state.board, pos) {
                break;
            }
        }
    }
}

/// Deals these cells so that the board holds no figure.
pub(super) fn without_figures(
    state: &mut Box<GameState>,
    rules: &Rules,
    cells: &Cells,
    matches: &mut Matches,
) -> Result<(), ScriptFailure> {
    let mut again = cells.clone();
    for round in 0.. {
        for pos in again.iter() {
            if state.board.get(pos).kind().is_some() {
                state.board.give_kind(pos, None);
            }
        }
        calmly(state, rules, &again);
        matches.reset(None);
        find_matches(state, rules, 1, matches)?;
        let matched = matches.list.iter().flat_map(|found| matches.cells_of(found));
        again = matched.copied().filter(|&pos| cells.has(pos)).collect();
        if again.is_empty() || round == REDRAWS {
            break;
        }
    }
    // If a mod's figure is among those left, it is the likelier cause.
    let left = matches.list.iter().min_by_key(|found| rules[found.figure].is_built_in);
    let Some(found) = left else { return Ok(()) };
    let rule = &rules[found.figure];
    let at = matches.anchor_of(found);
    let cause = format!("the board cannot be dealt without a figure: `{}` still matches at {at}", rule.id);
    Err(ScriptFailure { rule: found.figure, callback: None, problem: Box::new(rule.place.error(cause)) })
}

/// Deals every item that has a kind again, but for the sturdy ones, so that the board holds no figure.
pub(super) fn again(state: &mut Box<GameState>, rules: &Rules, matches: &mut Matches) -> Result<(), ScriptFailure> {
    let is_dealt = |cell: super::Cell| cell.kind().is_some() && !state.board.is_sturdy(cell);
    let items = state.board.open().iter().filter(|&pos| is_dealt(state.board.get(pos))).collect();
    without_figures(state, rules, &items, matches)
}

/// Gives new places to the items that are free to move, so that the board holds no figure. Says whether it could.
pub(super) fn shuffle(state: &mut Box<GameState>, rules: &Rules, matches: &mut Matches) -> Result<bool, ScriptFailure> {
    let board = &state.board;
    let is_free = |&pos: &Pos| board.get(pos).is_item() && !board.is_sturdy(board.get(pos)) && !board.is_held(pos);
    let items: Cells = board.open().iter().filter(is_free).collect();
    let places: Vec<Pos> = items.iter().collect();
    let mut again = items.clone();
    for _ in 0..REDRAWS {
        for pos in again.iter() {
            let other = places[state.rng.below(places.len())];
            state.board.exchange(pos, other);
        }
        matches.reset(None);
        find_matches(state, rules, 1, matches)?;
        if matches.list.is_empty() {
            return Ok(true);
        }
        // To move all of a figure's items would make as many new figures as it breaks.
        let one_of = |found| matches.cells_of(found).iter().copied().find(|&pos| items.has(pos));
        again = matches.list.iter().filter_map(one_of).collect();
    }
    Ok(false)
}
