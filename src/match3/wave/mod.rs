//! One wave, from start to end: its matches are found, everything fires and takes its cells, listeners run, and only
//! then does the board [change](ending). The fall, and the waves that follow, are in [`cascade`](super::cascade).

mod earning;
mod ending;

use std::ops::Range;

use super::pattern::{Match, Matches};
use super::{
    Aim, Cell, Cells, Detail, EffectAnswer, GameState, Kind, KindSet, LedgerLine, ListenerEvent, MoveStyle, Movement,
    Pos, Role, RuleId, Rules, ScriptFailure, Swap, Target, Tile, TileLayer, Trigger, TriggerInfo,
};

/// What happened in a wave.
#[derive(Clone, Debug, Default)]
pub(crate) struct Wave {
    /// 1 for a turn's first.
    pub number: u32,
    /// Whether the figures that calm holds back took only their own cells.
    pub is_calm: bool,
    /// What fired, in order.
    pub firings: Vec<Firing>,
    /// The cells that were taken.
    pub cleared: Cells,
    /// How many of them held an item.
    pub items: u32,
    /// What effects put and laid, in reading order and before the fall.
    pub placed: Vec<(Pos, Cell)>,
    pub laid: Vec<(Pos, Tile)>,
    /// The cells that scripts emptied, and the tiles that they took away.
    pub removed: Cells,
    pub unlaid: Vec<(Pos, Tile)>,
    /// What scripts swapped before it fired, and moved before the fall.
    pub swap: Option<Swap>,
    pub moved: Vec<Movement>,
    /// What fell, if the observer asked.
    pub movements: Vec<Movement>,
    /// All that it earned, and line by line if the observer asked.
    pub score: i64,
    pub ledger: Vec<LedgerLine>,
    /// The listeners that asked for a change to the board, if the observer asked.
    pub changed_by: Vec<RuleId>,
    /// The part of its score that `add_score` has paid already.
    paid: i64,
    credit: [i64; Kind::COUNT],
    /// The cells that the fall had to fill.
    pub(super) vacated: Cells,
    /// What the firings' ranges point into.
    cells: Vec<Pos>,
}

/// A match, special, bonus, combo, tile, `board:fire` or step that acted.
#[derive(Clone, Debug)]
pub(crate) struct Firing {
    pub rule: RuleId,
    pub detail: Detail,
    pub at: Pos,
    pub kind: Option<Kind>,
    pub points: i64,
    own_cells: Range<usize>,
    took: Range<usize>,
}

impl Wave {
    /// A match's or a combo's own cells, in reading order, or a move's aim.
    pub(crate) fn own_cells(&self, firing: &Firing) -> &[Pos] {
        &self.cells[firing.own_cells.clone()]
    }

    /// The cells that a firing was the first to take.
    pub(crate) fn taken_by(&self, firing: &Firing) -> &[Pos] {
        &self.cells[firing.took.clone()]
    }

    /// Each kind that earned credit.
    pub(crate) fn credit(&self) -> impl Iterator<Item = (Kind, i64)> {
        Kind::all().zip(self.credit).filter(|&(_, credit)| credit != 0)
    }

    /// What the wave did for one line of a contract.
    pub(crate) fn toward(&self, target: Target) -> i64 {
        match target {
            Target::Kind(kind) => self.credit[kind.index()],
            Target::Tile(tile) => self.tiles_removed(tile) as i64,
            Target::Score => self.score,
            Target::Fired(rule) => {
                self.firings.iter().filter(|firing| firing.rule == rule && firing.detail != Detail::Fire).count() as i64
            }
            Target::Counter(_) => 0,
        }
    }

    /// Takes in the points of scripts that ran after it, and left the board alone.
    pub(super) fn add_points_of(&mut self, later: &Self) {
        self.score = self.score.saturating_add(later.score);
        self.ledger.extend_from_slice(&later.ledger);
    }

    fn tiles_removed(&self, rule: RuleId) -> usize {
        let is_last_hit = |firing: &&Firing| firing.rule == rule && firing.detail == Detail::Tile { layers_left: 0 };
        let count = |tiles: &[(Pos, Tile)]| tiles.iter().filter(|(_, tile)| tile.rule == rule).count();
        // One that is taken away and laid again has only moved.
        let taken_away = count(&self.unlaid).saturating_sub(count(&self.laid));
        self.firings.iter().filter(is_last_hit).count() + taken_away
    }

    /// Empties the wave for reuse, keeping its buffers.
    #[inline]
    pub(super) fn reset(&mut self, number: u32, is_calm: bool) {
        self.number = number;
        self.is_calm = is_calm;
        self.items = 0;
        self.score = 0;
        self.paid = 0;
        self.ledger.clear();
        self.changed_by.clear();
        self.credit = [0; _];
        self.firings.clear();
        self.cleared.clear();
        self.placed.clear();
        self.laid.clear();
        self.removed.clear();
        self.unlaid.clear();
        self.swap = None;
        self.moved.clear();
        self.movements.clear();
        self.vacated.clear();
        self.cells.clear();
    }
}

/// Fills `matches`, which has been reset, with what would fire in that wave.
pub(super) fn find_matches(
    state: &mut Box<GameState>,
    rules: &Rules,
    wave: u32,
    matches: &mut Matches,
) -> Result<(), ScriptFailure> {
    rules.check_deadline()?;
    rules.active.matcher.find(&state.board, matches);
    find_by_script(state, rules, matches)?;
    if let Some(last) = matches.list.last()
        && matches.is_full()
    {
        let rule = &rules[last.figure];
        let cause = format!("`{}` has too many matches: over {} cells in one wave", rule.id, Matches::MOST_CELLS);
        return Err(ScriptFailure { rule: last.figure, callback: None, problem: Box::new(rule.place.error(cause)) });
    }
    if matches.list.len() > 1 {
        matches.sort();
    }
    if rules.active.has_when { ask_when(state, rules, wave, matches) } else { Ok(()) }
}

fn find_by_script(state: &mut Box<GameState>, rules: &Rules, matches: &mut Matches) -> Result<(), ScriptFailure> {
    for &(id, callback) in &rules.active.finders {
        let Some(figure) = rules[id].figure() else { continue };
        for cells in rules.scripts.find(callback, state).map_err(ScriptFailure::of(id, callback))? {
            let sturdy = state.board.specials().iter().filter(|&pos| state.board.is_sturdy(state.board.get(pos)));
            let filled = state.board.open() - state.board.empty();
            let cells = &(&cells & &filled) - &sturdy.collect();
            let Some(first) = cells.nth(0) else { continue };
            if matches.is_full() {
                continue;
            }
            let kind = state.board.get(first).kind();
            if kind.map_or(figure.kinds == KindSet::ALL, |kind| figure.kinds.has(kind)) {
                let priority = figure.priority;
                let cells = matches.store(cells.iter());
                matches.list.push(Match { figure: id, priority, kind, marked: None, direction: None, cells });
            }
        }
    }
    Ok(())
}

fn ask_when(state: &mut Box<GameState>, rules: &Rules, wave: u32, matches: &mut Matches) -> Result<(), ScriptFailure> {
    let mut kept = 0;
    for nth in 0..matches.list.len() {
        let found = &matches.list[nth];
        let holds = match rules[found.figure].figure().and_then(|figure| figure.when) {
            None => true,
            Some(when) => rules
                .scripts
                .when(when, state, trigger(matches, found, wave))
                .map_err(ScriptFailure::of(found.figure, when))?,
        };
        if holds {
            matches.list.swap(kept, nth);
            kept += 1;
        }
    }
    matches.list.truncate(kept);
    Ok(())
}

/// A match, as scripts are told of it.
#[inline]
fn trigger<'a>(matches: &'a Matches, found: &Match, wave: u32) -> Trigger<'a> {
    let at = matches.anchor_of(found);
    let detail = Detail::Match { direction: found.direction };
    let info = TriggerInfo { rule: found.figure, wave, at, kind: found.kind, taken: None, detail };
    Trigger::with_cells(info, matches.cells_of(found))
}

/// What a wave keeps track of while it fires.
#[derive(Clone, Debug, Default)]
pub(super) struct WaveCells {
    /// Taken cells whose special has yet to fire.
    unfired: Cells,
    /// The cells of matches, and those that effects cleared.
    matched: Cells,
    blasted: Cells,
    /// For each layer, the top left corners of the tiles that either has hit.
    hit: [Cells; 2],
    /// A swap that is still to be made, with the rule that asked for it.
    pub to_swap: Option<(RuleId, Swap)>,
    /// Blasts for the next wave, each with the rule that asked for it.
    pub to_fire: Vec<(RuleId, Cells)>,
    /// The figures that have kept their effect in a calm wave of this turn.
    pub spared: Vec<RuleId>,
}

impl WaveCells {
    /// Forgets the last wave, but not the blasts and the swap that it queued, nor the figures that it spared.
    #[inline]
    pub(super) fn reset(&mut self) {
        self.unfired.clear();
        self.matched.clear();
        self.blasted.clear();
        for hit in &mut self.hit {
            hit.clear();
        }
    }
}

/// A wave that is being fired.
pub(super) struct WaveRunner<'a> {
    pub state: &'a mut Box<GameState>,
    pub rules: &'a Rules,
    pub wave: &'a mut Wave,
    pub hits: &'a mut WaveCells,
}

impl WaveRunner<'_> {
    /// Fires the matches in their order. In a calm wave, those that are held back go last, so that a five which
    /// has lost its effect is paid as the four that it contains.
    pub(super) fn fire_matches(&mut self, matches: &Matches) -> Result<(), ScriptFailure> {
        let is_calm = self.wave.is_calm;
        for found in &matches.list {
            if !(is_calm && self.rules.is_held_by_calm(found.figure)) {
                self.fire_match(matches, found)?;
            }
        }
        if is_calm {
            for found in &matches.list {
                if self.rules.is_held_by_calm(found.figure) {
                    self.fire_match(matches, found)?;
                }
            }
        }
        Ok(())
    }

    /// Fires a match, unless all its cells are taken already.
    #[inline]
    fn fire_match(&mut self, matches: &Matches, found: &Match) -> Result<(), ScriptFailure> {
        let cells = matches.cells_of(found);
        if cells.iter().any(|&pos| !self.state.taken.has(pos)) {
            if !self.state.board.tiled().is_empty() {
                for &pos in cells {
                    self.hits.matched.insert(pos);
                }
            }
            self.fire(&trigger(matches, found, self.wave.number))?;
        }
        Ok(())
    }

    /// Fires a combo. It spends the two specials, which do not fire by themselves.
    pub(super) fn fire_combo(&mut self, combo: (RuleId, bool), Swap { from, to }: Swap) -> Result<(), ScriptFailure> {
        let (rule, is_reversed) = combo;
        let pair = if is_reversed { [from, to] } else { [to, from] };
        let cells = [from.min(to), from.max(to)];
        self.fire(&Trigger::with_cells(self.info(rule, to, Detail::Combo { pair }), &cells))?;
        for pos in cells {
            self.hits.unfired.remove(pos);
            self.hits.blasted.insert(pos);
        }
        Ok(())
    }

    /// Fires something that has no cells of its own.
    pub(super) fn fire_at(&mut self, rule: RuleId, at: Pos, detail: Detail) -> Result<EffectAnswer, ScriptFailure> {
        self.fire(&Trigger::of(self.info(rule, at, detail)))
    }

    /// Fires a move, whose aim is not taken unless its effect says so.
    pub(super) fn fire_move(
        &mut self,
        rule: RuleId,
        style: MoveStyle,
        aim: &Aim,
    ) -> Result<EffectAnswer, ScriptFailure> {
        match *aim {
            Aim::Cells(ref cells) => {
                self.fire(&Trigger::with_cells(self.info(rule, cells[0], Detail::Move(style)), cells))
            }
            Aim::Direction(step) => self.fire_at(rule, Pos::default(), Detail::Direction(step)),
        }
    }

    pub(super) fn fire_queued(&mut self, rule: RuleId, cells: Cells) -> Result<(), ScriptFailure> {
        let at = cells.nth(0).unwrap_or_default();
        self.state.queued.clear = cells;
        self.fire_at(rule, at, Detail::Fire).map(drop)
    }

    /// Sets off the specials on taken cells and then the tiles that were hit, until neither leads to more.
    #[inline]
    pub(super) fn fire_chain(&mut self) -> Result<(), ScriptFailure> {
        loop {
            while let Some(pos) = self.hits.unfired.pop_first() {
                if let Some(special) = self.state.board.get(pos).special() {
                    self.fire_at(special, pos, Detail::Special)?;
                }
            }
            if self.state.board.tiled().is_empty() || !self.hit_tiles()? {
                return Ok(());
            }
        }
    }

    /// Returns whether any tile was hit that had not been in this wave.
    fn hit_tiles(&mut self) -> Result<bool, ScriptFailure> {
        let beside = self.hits.matched.beside();
        let reached = &(&beside | &self.hits.matched) | &self.hits.blasted;
        let mut has_hit = false;
        for pos in (&reached & self.state.board.tiled()).iter() {
            for layer in [TileLayer::Over, TileLayer::Under] {
                let Some(Tile { rule, layers, offset, .. }) = self.state.board.tile_in(layer, pos) else { continue };
                let Some(by) = self.rules[rule].tile().map(|tile| tile.hit_by) else { continue };
                let is_hit = (by.figure && self.hits.matched.has(pos))
                    || (by.neighbour && beside.has(pos))
                    || (by.blast && self.hits.blasted.has(pos));
                let corner = pos - offset;
                if is_hit && !self.hits.hit[layer as usize].has(corner) {
                    has_hit = true;
                    self.hits.hit[layer as usize].insert(corner);
                    self.fire_at(rule, corner, Detail::Tile { layers_left: layers - 1 })?;
                }
            }
        }
        Ok(has_hit)
    }

    fn info(&self, rule: RuleId, at: Pos, detail: Detail) -> TriggerInfo {
        TriggerInfo { rule, wave: self.wave.number, at, kind: self.state.board.get(at).kind(), taken: None, detail }
    }

    /// A bonus or a move whose effect answers false goes no further.
    #[inline(always)]
    fn fire(&mut self, trigger: &Trigger) -> Result<EffectAnswer, ScriptFailure> {
        let TriggerInfo { rule, detail, at, kind, .. } = trigger.info;
        let own_cells = self.wave.cells.len()..self.wave.cells.len() + trigger.cells.len();
        self.wave.cells.extend_from_slice(trigger.cells);
        let items_before = self.wave.items;
        let lines_before = self.wave.ledger.len();

        if !matches!(detail, Detail::Move(_)) {
            for &pos in trigger.cells {
                self.take(pos);
            }
        }
        let answer = self.run_effect(rule, trigger)?;
        if matches!(answer, EffectAnswer::False(_)) && detail.is_played() {
            return Ok(answer);
        }
        let took = own_cells.end..self.wave.cells.len();
        let items = self.wave.items - items_before;
        let with_taken = || Trigger { info: TriggerInfo { taken: Some(items), ..trigger.info }, ..*trigger };

        // A firing is listed before those of the listeners that it sets off.
        let nth = self.wave.firings.len();
        if !self.rules.listeners(ListenerEvent::Fired).is_empty() {
            self.run_fired_listeners(&with_taken())?;
        }
        let points = match detail {
            Detail::AfterTurn { .. } => self.score_what_a_script_took(rule, took.clone())?,
            _ if self.is_scored_plainly(rule) => self.score_plainly(items),
            _ => self.score_firing(with_taken(), took.clone(), lines_before)?,
        };
        self.wave.firings.push(Firing { rule, detail, at, kind, points, own_cells, took });
        if self.wave.firings.len() > nth + 1 {
            self.wave.firings[nth..].rotate_right(1);
        }
        Ok(answer)
    }

    /// Takes a cell, unless something did before.
    #[inline(always)]
    fn take(&mut self, pos: Pos) {
        let cell = self.state.board.get(pos);
        let resists = || self.state.board.is_sturdy(cell) && !self.state.queued.collect.contains(&pos);
        if cell.is_filled() && !self.state.taken.has(pos) && !resists() {
            self.state.taken.insert(pos);
            self.wave.cells.push(pos);
            if cell.is_item() {
                self.wave.items += 1;
            }
            if let Some(kind) = cell.kind() {
                self.wave.credit[kind.index()] += 1;
            }
            if cell.special().is_some() {
                self.hits.unfired.insert(pos);
            }
        }
    }

    /// Runs a rule's effect and takes what it clears.
    #[inline(always)]
    fn run_effect(&mut self, rule: RuleId, trigger: &Trigger) -> Result<EffectAnswer, ScriptFailure> {
        let answer = match self.rules[rule].effect {
            _ if matches!(trigger.info.detail, Detail::Fire) => EffectAnswer::Nothing,
            Some(effect) => {
                self.rules.scripts.effect(effect, self.state, *trigger).map_err(ScriptFailure::of(rule, effect))?
            }
            None => return Ok(EffectAnswer::Nothing),
        };
        self.take_what_was_queued(rule, &trigger.info)?;
        Ok(answer)
    }

    fn take_what_was_queued(&mut self, rule: RuleId, info: &TriggerInfo) -> Result<(), ScriptFailure> {
        let detail = info.detail;
        let loses_its_effect = self.wave.is_calm && matches!(detail, Detail::Match { .. }) && !self.spare(rule);
        let queued = &mut self.state.queued;
        if loses_its_effect {
            queued.clear.clear();
            queued.fire.clear();
        }
        if let Some(swap) = queued.swap.take() {
            self.hits.to_swap.get_or_insert((rule, swap));
        }
        if !queued.fire.is_empty() {
            self.hits.to_fire.push((rule, std::mem::take(&mut queued.fire)));
        }
        if !queued.clear.is_empty() {
            let mut cleared = std::mem::take(&mut queued.clear);
            self.hits.blasted |= &cleared;
            for pos in cleared.iter() {
                self.take(pos);
            }
            // On a large board it has a buffer, which the next effect can use.
            cleared.clear();
            self.state.queued.clear = cleared;
        }
        self.state.queued.collect.clear();
        if !self.state.queued.added_scores.is_empty() {
            self.score_what_was_added(rule, info.at)?;
        }
        Ok(())
    }

    /// Lets a figure keep its effect in a calm wave, if it may: only once a turn, since each wipe makes the next.
    fn spare(&mut self, figure: RuleId) -> bool {
        let spares_some = !self.rules.ruleset.calm_holds.is_empty();
        let is_spared = spares_some && !self.rules.is_held_by_calm(figure) && !self.hits.spared.contains(&figure);
        if is_spared {
            self.hits.spared.push(figure);
        }
        is_spared
    }
}

/// Listeners run beside whatever else fires.
impl WaveRunner<'_> {
    /// Runs every listener of an event. Returns the last that changed the board, if any did.
    pub(super) fn run_listeners(&mut self, event: ListenerEvent) -> Result<Option<RuleId>, ScriptFailure> {
        let mut last_changed_by = None;
        for &listener in self.rules.listeners(event) {
            let before = self.changes();
            self.run_listener(listener, event)?;
            if self.changes() > before {
                last_changed_by = Some(listener);
            }
        }
        Ok(last_changed_by)
    }

    /// Returns whether it answered `true`.
    pub(super) fn run_listener(&mut self, listener: RuleId, event: ListenerEvent) -> Result<bool, ScriptFailure> {
        let info = self.info(listener, Pos::default(), Detail::Listener(event));
        self.call_listener(listener, event, &Trigger::of(info))
    }

    /// Runs a listener of a turn's settling, which is told of that turn.
    pub(super) fn run_settled_listener(&mut self, listener: RuleId, turn: Detail) -> Result<(), ScriptFailure> {
        let info = self.info(listener, Pos::default(), turn);
        self.call_listener(listener, ListenerEvent::Settled, &Trigger::of(info)).map(drop)
    }

    pub(super) fn run_picked_listener(&mut self, listener: RuleId, relic: RuleId) -> Result<(), ScriptFailure> {
        let info = self.info(relic, Pos::default(), Detail::Listener(ListenerEvent::Picked));
        self.call_listener(listener, ListenerEvent::Picked, &Trigger::of(info)).map(drop)
    }

    /// Runs the listeners that wait for what has just fired.
    fn run_fired_listeners(&mut self, trigger: &Trigger) -> Result<(), ScriptFailure> {
        let rules = self.rules;
        let fired = trigger.info.rule;
        let detail = trigger.info.detail;
        // A delayed blast is the rest of something that they have already heard of.
        if detail == Detail::Fire {
            return Ok(());
        }
        for &id in rules.listeners(ListenerEvent::Fired) {
            let Role::Listener(listener) = &rules[id].role else { continue };
            let is_awaited = match &listener.of {
                Some(awaited) => awaited.contains(&fired),
                None => matches!(detail, Detail::Match { .. }),
            };
            if is_awaited {
                self.call_listener(id, ListenerEvent::Fired, trigger)?;
            }
        }
        Ok(())
    }

    fn call_listener(&mut self, rule: RuleId, event: ListenerEvent, trigger: &Trigger) -> Result<bool, ScriptFailure> {
        let first = self.wave.cells.len();
        let changes_before = self.changes();
        let answer = self.run_effect(rule, trigger)?;
        if self.state.is_watched && self.changes() > changes_before {
            self.wave.changed_by.push(rule);
        }
        if let Some(&at) = self.wave.cells.get(first) {
            let took = first..self.wave.cells.len();
            let points = self.score_what_a_script_took(rule, took.clone())?;
            let detail = Detail::Listener(event);
            self.wave.firings.push(Firing { rule, detail, at, kind: None, points, own_cells: first..first, took });
        }
        Ok(answer == EffectAnswer::True)
    }

    /// A count that grows whenever an effect asks for a change to the board.
    fn changes(&self) -> usize {
        self.wave.cells.len() + self.hits.to_fire.len() + self.state.queued.changes()
    }
}
