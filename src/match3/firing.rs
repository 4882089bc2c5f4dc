//! The middle of a wave: everything fires and takes its cells, and only then does the board change.

use std::ops::Range;

use super::find::trigger;
use super::pattern::Matches;
use super::{
    Cells, Counts, Detail, Firing, GameState, ListenerEvent, MoveStyle, Points, Pos, RuleId, Rules, ScriptFailure,
    Tile, Trigger, TriggerInfo, Wave,
};

/// What a wave keeps track of while it fires.
#[derive(Clone, Debug, Default)]
pub(super) struct WaveCells {
    /// Taken cells whose special has yet to fire.
    unfired: Cells,
    /// The cells of matches, those that effects cleared, and the tiles that either has hit.
    matched: Cells,
    pub blasted: Cells,
    pub hit: Cells,
    /// Blasts for the next wave, each with the rule that asked for it.
    pub to_fire: Vec<(RuleId, Cells)>,
    /// The figures that have kept their effect in a calm wave of this turn.
    pub spared: Vec<RuleId>,
}

/// A wave that is being fired.
pub(super) struct WaveRunner<'a> {
    pub state: &'a mut Box<GameState>,
    pub rules: &'a Rules,
    pub wave: &'a mut Wave,
    pub hits: &'a mut WaveCells,
}

impl WaveRunner<'_> {
    /// Fires the matches in their order. In a calm wave, those that the level holds back go last, so that a five which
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
                found.cells.iter().for_each(|&pos| self.hits.matched.insert(pos));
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
        let mut any = false;
        for pos in (&(&reached & self.state.board.tiled()) - &self.hits.hit).iter() {
            let Some(Tile { rule, layers }) = self.state.board.tile(pos) else { continue };
            let Some(by) = self.rules[rule].tile().map(|tile| tile.hit_by) else { continue };
            let ways = [(by.figure, &self.hits.matched), (by.neighbour, &beside), (by.blast, &self.hits.blasted)];
            if ways.iter().any(|(counts, cells)| *counts && cells.has(pos)) {
                any = true;
                self.hits.hit.insert(pos);
                self.fire_at(rule, pos, Detail::Tile { layers_left: layers - 1 })?;
            }
        }
        Ok(any)
    }

    pub(super) fn info(&self, rule: RuleId, at: Pos, detail: Detail) -> TriggerInfo {
        TriggerInfo { rule, wave: self.wave.number, at, kind: self.state.board.get(at).kind(), taken: None, detail }
    }

    fn fire(&mut self, mut trigger: Trigger) -> Result<bool, ScriptFailure> {
        let TriggerInfo { rule, detail, at, kind, .. } = trigger.info;
        let own = self.wave.cells.len()..self.wave.cells.len() + trigger.cells.len();
        self.wave.cells.extend_from_slice(trigger.cells);
        let items_before = self.wave.items;

        if !matches!(detail, Detail::Move(_)) {
            trigger.cells.iter().for_each(|&pos| self.take(pos));
        }
        let answer = self.run_effect(rule, trigger)?;
        if answer == Some(false) && matches!(detail, Detail::Bonus { .. } | Detail::Move(_)) {
            return Ok(false);
        }
        let took = own.end..self.wave.cells.len();

        trigger.info.taken = Some(self.wave.items - items_before);
        let nth = self.wave.firings.len();
        if !self.rules.listeners(ListenerEvent::Fired).is_empty() {
            self.tell_fired(trigger)?;
        }
        let (points, is_scripted) = self.score(trigger)?;
        self.wave.score += u64::from(points);
        if is_scripted && self.rules.ruleset.contract == Counts::Points && matches!(detail, Detail::Match { .. }) {
            self.credit_points(trigger.info, points, took.clone());
        }
        self.wave.firings.insert(nth, Firing { rule, detail, at, kind, points, own, took });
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
            self.wave.items += u32::from(cell.is_item());
            if let Some(kind) = cell.kind() {
                self.wave.credit[kind.index()] += 1;
            }
            if cell.special().is_some() {
                self.hits.unfired.insert(pos);
            }
        }
    }

    /// Runs a rule's effect and takes what it clears. Returns what it answered, if that is `true` or `false`.
    pub(super) fn run_effect(&mut self, rule: RuleId, trigger: Trigger) -> Result<Option<bool>, ScriptFailure> {
        let detail = trigger.info.detail;
        let answer = match self.rules[rule].effect {
            _ if detail == Detail::Fire => None,
            Some(effect) => {
                self.rules.scripts.effect(effect, self.state, trigger).map_err(ScriptFailure::of(rule, effect))?
            }
            None => return Ok(None),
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

impl WaveCells {
    /// Forgets the last wave, but not the blasts that it queued, nor the figures that it spared.
    pub(super) fn reset(&mut self) {
        [&mut self.unfired, &mut self.matched, &mut self.blasted, &mut self.hit].into_iter().for_each(Cells::clear);
    }
}
