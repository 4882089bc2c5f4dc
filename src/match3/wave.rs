//! One wave, from start to end: its matches are found, everything fires and takes its cells, listeners run, and only
//! then does the board change. The fall, and the waves that follow, are in [`cascade`](super::cascade).

use std::ops::Range;

use super::pattern::{Match, Matches};
use super::{
    Board, Cell, Cells, Counts, Detail, EffectAnswer, GameState, Kind, KindSet, ListenerEvent, MoveStyle, Movement,
    Points, Pos, Role, RuleId, Rules, ScriptFailure, Target, Tile, Trigger, TriggerInfo,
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
    /// What scripts moved, before the fall.
    pub moved: Vec<Movement>,
    /// What fell, if the observer asked.
    pub movements: Vec<Movement>,
    pub score: u64,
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
    pub points: u32,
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
        let removes = |firing: &Firing, tile| firing.rule == tile && firing.detail == Detail::Tile { layers_left: 0 };
        match target {
            Target::Kind(kind) => self.credit[kind.index()],
            Target::Tile(tile) => self.firings.iter().filter(|firing| removes(firing, tile)).count() as i64,
            Target::Score => self.score as i64,
            Target::Fired(rule) => {
                self.firings.iter().filter(|firing| firing.rule == rule && firing.detail != Detail::Fire).count() as i64
            }
            Target::Counter(_) => 0,
        }
    }

    /// Empties the wave for reuse, keeping its buffers.
    pub(super) fn reset(&mut self, number: u32, is_calm: bool) {
        self.number = number;
        self.is_calm = is_calm;
        self.items = 0;
        self.score = 0;
        self.credit = [0; _];
        self.firings.clear();
        self.cleared.clear();
        self.placed.clear();
        self.laid.clear();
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
    matches.sort();
    if rules.active.has_when { ask_when(state, rules, wave, matches) } else { Ok(()) }
}

fn find_by_script(state: &mut Box<GameState>, rules: &Rules, matches: &mut Matches) -> Result<(), ScriptFailure> {
    for &(id, callback) in &rules.active.finders {
        let Some(figure) = rules[id].figure() else { continue };
        for cells in rules.scripts.find(callback, state).map_err(ScriptFailure::of(id, callback))? {
            let sturdy = state.board.specials().iter().filter(|&pos| state.board.is_sturdy(state.board.get(pos)));
            let cells = &(&cells & state.board.open()) - &sturdy.collect();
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
fn trigger<'a>(matches: &'a Matches, found: &Match, wave: u32) -> Trigger<'a> {
    let at = matches.anchor_of(found);
    let detail = Detail::Match { direction: found.direction };
    let info = TriggerInfo { rule: found.figure, wave, at, kind: found.kind, taken: None, detail };
    Trigger { info, cells: matches.cells_of(found) }
}

/// What a wave keeps track of while it fires.
#[derive(Clone, Debug, Default)]
pub(super) struct WaveCells {
    /// Taken cells whose special has yet to fire.
    unfired: Cells,
    /// The cells of matches, those that effects cleared, and the tiles that either has hit.
    matched: Cells,
    blasted: Cells,
    hit: Cells,
    /// Blasts for the next wave, each with the rule that asked for it.
    pub to_fire: Vec<(RuleId, Cells)>,
    /// The figures that have kept their effect in a calm wave of this turn.
    pub spared: Vec<RuleId>,
}

impl WaveCells {
    /// Forgets the last wave, but not the blasts that it queued, nor the figures that it spared.
    pub(super) fn reset(&mut self) {
        self.unfired.clear();
        self.matched.clear();
        self.blasted.clear();
        self.hit.clear();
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
                self.fire_match(trigger(matches, found, self.wave.number))?;
            }
        }
        if is_calm {
            for found in &matches.list {
                if self.rules.is_held_by_calm(found.figure) {
                    self.fire_match(trigger(matches, found, self.wave.number))?;
                }
            }
        }
        Ok(())
    }

    /// Fires a match, unless all its cells are taken already.
    fn fire_match(&mut self, found: Trigger) -> Result<(), ScriptFailure> {
        if found.cells.iter().any(|&pos| !self.state.taken.has(pos)) {
            if !self.state.board.tiled().is_empty() {
                for &pos in found.cells {
                    self.hits.matched.insert(pos);
                }
            }
            self.fire(found)?;
        }
        Ok(())
    }

    /// Fires a combo. It spends the two specials, which do not fire by themselves.
    pub(super) fn fire_combo(&mut self, rule: RuleId, pair: [Pos; 2], at: Pos) -> Result<(), ScriptFailure> {
        let cells = [pair[0].min(pair[1]), pair[0].max(pair[1])];
        self.fire(Trigger { info: self.info(rule, at, Detail::Combo { pair }), cells: &cells })?;
        for pos in cells {
            self.hits.unfired.remove(pos);
            self.hits.blasted.insert(pos);
        }
        Ok(())
    }

    /// Fires something that has no cells of its own. Returns false if its effect declines.
    pub(super) fn fire_at(&mut self, rule: RuleId, at: Pos, detail: Detail) -> Result<bool, ScriptFailure> {
        self.fire(Trigger { info: self.info(rule, at, detail), cells: &[] })
    }

    /// Fires a move, whose aim is not taken unless its effect says so. Returns false if it declines.
    pub(super) fn fire_move(&mut self, rule: RuleId, style: MoveStyle, aim: &[Pos]) -> Result<bool, ScriptFailure> {
        self.fire(Trigger { info: self.info(rule, aim[0], Detail::Move(style)), cells: aim })
    }

    pub(super) fn fire_queued(&mut self, rule: RuleId, cells: Cells) -> Result<(), ScriptFailure> {
        let at = cells.nth(0).unwrap_or_default();
        self.state.queued.clear = cells;
        self.fire_at(rule, at, Detail::Fire).map(drop)
    }

    /// Sets off the specials on taken cells and then the tiles that were hit, until neither leads to more.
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
        let candidates = &(&reached & self.state.board.tiled()) - &self.hits.hit;
        let mut has_hit = false;
        for pos in candidates.iter() {
            let Some(Tile { rule, layers }) = self.state.board.tile(pos) else { continue };
            let Some(by) = self.rules[rule].tile().map(|tile| tile.hit_by) else { continue };
            let is_hit = (by.figure && self.hits.matched.has(pos))
                || (by.neighbour && beside.has(pos))
                || (by.blast && self.hits.blasted.has(pos));
            if is_hit {
                has_hit = true;
                self.hits.hit.insert(pos);
                self.fire_at(rule, pos, Detail::Tile { layers_left: layers - 1 })?;
            }
        }
        Ok(has_hit)
    }

    fn info(&self, rule: RuleId, at: Pos, detail: Detail) -> TriggerInfo {
        TriggerInfo { rule, wave: self.wave.number, at, kind: self.state.board.get(at).kind(), taken: None, detail }
    }

    fn fire(&mut self, mut trigger: Trigger) -> Result<bool, ScriptFailure> {
        let TriggerInfo { rule, detail, at, kind, .. } = trigger.info;
        let own_cells = self.wave.cells.len()..self.wave.cells.len() + trigger.cells.len();
        self.wave.cells.extend_from_slice(trigger.cells);
        let items_before = self.wave.items;

        if !matches!(detail, Detail::Move(_)) {
            for &pos in trigger.cells {
                self.take(pos);
            }
        }
        let answer = self.run_effect(rule, trigger)?;
        if answer == EffectAnswer::False && matches!(detail, Detail::Bonus { .. } | Detail::Move(_)) {
            return Ok(false);
        }
        let took = own_cells.end..self.wave.cells.len();

        trigger.info.taken = Some(self.wave.items - items_before);
        // A firing is listed before those of the listeners that it sets off.
        let nth = self.wave.firings.len();
        if !self.rules.listeners(ListenerEvent::Fired).is_empty() {
            self.run_fired_listeners(trigger)?;
        }
        let (points, is_scripted) = self.score(trigger)?;
        self.wave.score += u64::from(points);
        if is_scripted && self.rules.ruleset.contract == Counts::Points && matches!(detail, Detail::Match { .. }) {
            self.credit_points(trigger.info, points, took.clone());
        }
        self.wave.firings.insert(nth, Firing { rule, detail, at, kind, points, own_cells, took });
        Ok(true)
    }

    /// Takes a cell, unless something did before.
    #[inline(always)]
    fn take(&mut self, pos: Pos) {
        let cell = self.state.board.get(pos);
        let resists = || self.state.board.is_sturdy(cell) && !self.state.queued.collect.contains(&pos);
        if cell.is_open() && !self.state.taken.has(pos) && !resists() {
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
    fn run_effect(&mut self, rule: RuleId, trigger: Trigger) -> Result<EffectAnswer, ScriptFailure> {
        let detail = trigger.info.detail;
        let answer = match self.rules[rule].effect {
            _ if detail == Detail::Fire => EffectAnswer::Nothing,
            Some(effect) => {
                self.rules.scripts.effect(effect, self.state, trigger).map_err(ScriptFailure::of(rule, effect))?
            }
            None => return Ok(EffectAnswer::Nothing),
        };
        let loses_its_effect = self.wave.is_calm && matches!(detail, Detail::Match { .. }) && !self.spare(rule);
        let queued = &mut self.state.queued;
        if loses_its_effect {
            queued.clear.clear();
            queued.fire.clear();
        }
        if !queued.fire.is_empty() {
            self.hits.to_fire.push((rule, std::mem::take(&mut queued.fire)));
        }
        if !queued.clear.is_empty() {
            self.hits.blasted |= &queued.clear;
            while let Some(pos) = self.state.queued.clear.pop_first() {
                self.take(pos);
            }
        }
        self.state.queued.collect.clear();
        Ok(answer)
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

    /// The points that a trigger earns, and whether a script set or changed them.
    fn score(&mut self, trigger: Trigger) -> Result<(u32, bool), ScriptFailure> {
        let TriggerInfo { rule, detail, taken, .. } = trigger.info;
        let rules = self.rules;
        let by_default = taken.unwrap_or(0);
        let mut ask = |rule, callback, so_far| {
            rules.scripts.points(callback, self.state, trigger, so_far).map_err(ScriptFailure::of(rule, callback))
        };
        let set = match (detail, rules[rule].points.first()) {
            (Detail::AfterTurn { .. }, _) => return Ok((by_default, false)),
            (Detail::Fire, _) | (_, None) => None,
            (_, Some(&Points::Fixed(points))) => Some(points),
            (_, Some(&Points::Scripted(callback))) => Some(ask(rule, callback, None)?),
        };
        let mut points = set.unwrap_or(by_default);
        for &(adjustment, callback) in &rules.active.adjustments {
            points = ask(adjustment, callback, Some(points))?;
        }
        Ok((points, set.is_some() || points != by_default))
    }

    /// Credits a match's points to its kind, in place of the items of that kind that it took.
    fn credit_points(&mut self, info: TriggerInfo, points: u32, took: Range<usize>) {
        if let Some(kind) = info.kind {
            let items = self.wave.cells[took].iter().filter(|&&pos| self.state.board.get(pos).kind() == Some(kind));
            self.wave.credit[kind.index()] += i64::from(points) - items.count() as i64;
        }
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
        self.call_listener(listener, event, Trigger { info, cells: &[] })
    }

    /// Runs the listeners that wait for what has just fired.
    fn run_fired_listeners(&mut self, trigger: Trigger) -> Result<(), ScriptFailure> {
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

    fn call_listener(&mut self, rule: RuleId, event: ListenerEvent, trigger: Trigger) -> Result<bool, ScriptFailure> {
        let first = self.wave.cells.len();
        let items_before = self.wave.items;
        let answer = self.run_effect(rule, trigger)?;
        if let Some(&at) = self.wave.cells.get(first) {
            let points = self.wave.items - items_before;
            let took = first..self.wave.cells.len();
            self.wave.score += u64::from(points);
            let detail = Detail::Listener(event);
            self.wave.firings.push(Firing { rule, detail, at, kind: None, points, own_cells: first..first, took });
        }
        Ok(answer == EffectAnswer::True)
    }

    /// A count that grows whenever an effect asks for a change to the board.
    fn changes(&self) -> usize {
        let queued = &self.state.queued;
        self.wave.cells.len() + self.hits.to_fire.len() + queued.moves.len() + queued.puts.len() + queued.lays.len()
    }
}

/// The end of a wave: the board changes as the effects asked.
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
                if blocks {
                    wave.vacated.remove(pos);
                }
                wave.laid.push((pos, tile));
            }
        }
        for (kind, credit) in queued.credit.drain(..) {
            wave.credit[kind.index()] += credit;
        }
        status.score = status.score.saturating_add(wave.score);
        for goal in &mut status.goals {
            goal.done = goal.done.saturating_add_signed(wave.toward(goal.target));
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
        let is_possible = board.open().has(from) && !wave.vacated.has(from) && board.open().has(to);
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
