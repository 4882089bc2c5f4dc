//! The turns that can be played: the one list that bots, hints, `check` and the test for a stuck board draw from.

use std::cmp::Reverse;

use super::board::Swaps;
use super::cascade::Cascade;
use super::pattern::Matches;
use super::wave::find_matches;
use super::{
    Aim, Asks, Cells, Choice, Direction, EngineVersion, FiringSwap, GameState, Move, MoveStyle, Pos, Refusal, RuleId,
    Rules, RulesInPlay, ScriptFailure, Swap, SwapRule, Target, Turn, TurnError,
};
use crate::base::Rng;

/// Where only a script can tell whether a turn fires, it is asked as late as possible.
pub(crate) struct LegalTurns<'a> {
    state: &'a GameState,
    rules: &'a Rules,
    /// The swaps that fire something, or may.
    firing: Swaps,
    /// Those of them that have to be tried.
    doubtful: Option<Swaps>,
    /// Every swap, listed at the first need.
    all: Option<Swaps>,
    /// The aims of the scripts' moves, listed at the first need. Each has to be tried.
    aims: Option<Vec<AimedMove>>,
    /// The moves that were tried, and turned out to fire nothing.
    quiet: Vec<Turn>,
}

type AimedMove = (RuleId, Move, Aim);

enum AimResult {
    Fires,
    /// It is accepted, but only rearranges items.
    Quiet,
    Refused,
}

impl RulesInPlay for Rules {
    fn is_in_play(&self, rule: RuleId) -> bool {
        self[rule].in_play
    }

    fn firing_swaps(&self, state: &GameState) -> Result<Vec<FiringSwap>, ScriptFailure> {
        LegalTurns::of(state, self).firing_swaps()
    }
}

impl<'a> LegalTurns<'a> {
    #[inline]
    pub(super) fn of(state: &'a GameState, rules: &'a Rules) -> Self {
        let mut turns =
            Self { state, rules, firing: Swaps::default(), doubtful: None, all: None, aims: None, quiet: Vec::new() };
        if rules.ruleset.swap != SwapRule::None {
            turns.list_firing_swaps();
        }
        turns
    }

    /// Whether there is any turn to play, bonuses apart.
    pub(super) fn has_move(state: &'a GameState, rules: &'a Rules) -> Result<bool, ScriptFailure> {
        let sees_a_swap = match rules.ruleset.swap {
            _ if !rules.active.allows.is_empty() => false,
            SwapRule::Free => state.board.has_any_swap(),
            SwapRule::MustMatch => rules.active.matcher.sees_a_swap(&state.board),
            SwapRule::None => false,
        };
        if sees_a_swap {
            return Ok(true);
        }
        let turns = Self::of(state, rules);
        if rules.ruleset.swap == SwapRule::MustMatch {
            if turns.sure().next().is_some() {
                return Ok(true);
            }
            for swap in turns.firing.iter() {
                if turns.way_to_fire(swap)?.is_some() {
                    return Ok(true);
                }
            }
        }
        if rules.ruleset.swap == SwapRule::Free {
            for swap in state.board.swaps() {
                if turns.way_allowed(swap)?.is_some() {
                    return Ok(true);
                }
            }
        }
        for aim in turns.list_aims()? {
            if turns.is_accepted(&aim)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Every legal swap that fires something: the largest first, and then in reading order.
    fn firing_swaps(&self) -> Result<Vec<FiringSwap>, ScriptFailure> {
        let mut found = Vec::new();
        let mut trial = self.next_turn();
        for swap in self.firing.iter() {
            let Some(swap) = self.way_allowed_in(&mut trial, swap)? else { continue };
            let is_combo = self.rules.combo_of(trial.board.get(swap.from), trial.board.get(swap.to)).is_some();
            let size = if is_combo { 2 } else { self.cells_matched(&mut trial, swap)?.len() };
            if size > 0 {
                found.push(FiringSwap { swap, size });
            }
        }
        found.sort_by_key(|&FiringSwap { swap, size }| (Reverse(size), swap.from.min(swap.to), swap.from.max(swap.to)));
        Ok(found)
    }

    /// Every swap and move that would be accepted, those that fire first. Each try has a budget of its own.
    pub(crate) fn swaps_and_moves(&self) -> Result<Vec<Turn>, ScriptFailure> {
        self.rules.scripts.begin();
        let firing = self.firing_swaps()?;
        let listed: Swaps = firing.iter().map(|found| found.swap).collect();
        let mut turns: Vec<Turn> = firing.iter().map(|found| Turn::Swap(found.swap)).collect();
        self.rules.scripts.begin();
        for aim in self.list_aims()? {
            self.rules.scripts.begin();
            if self.is_accepted(&aim)? {
                turns.push(Turn::of_move(&self.rules[aim.0].id, &aim.2));
            }
        }
        for swap in self.free_swaps().iter().filter(|&swap| !listed.has(swap)) {
            self.rules.scripts.begin();
            turns.extend(self.way_allowed(swap)?.map(Turn::Swap));
        }
        Ok(turns)
    }

    /// The swaps and moves that hidden items might make legal. Only playing one can tell, and a refusal is free.
    pub(crate) fn guesses(&self) -> Result<Vec<Turn>, ScriptFailure> {
        let board = &self.state.board;
        let mut turns = Vec::new();
        if board.hiding().is_empty() {
            return Ok(turns);
        }
        if self.rules.ruleset.swap != SwapRule::None {
            for swap in self.distinct_swaps() {
                self.rules.scripts.begin();
                turns.extend(self.way_allowed(swap)?.map(Turn::Swap));
            }
        }
        self.rules.scripts.begin();
        turns.extend(self.list_aims()?.iter().map(|(rule, _, aim)| Turn::of_move(&self.rules[*rule].id, aim)));
        Ok(turns)
    }

    /// The swaps of two cells that differ, or may for all that can be seen.
    fn distinct_swaps(&self) -> impl Iterator<Item = Swap> {
        let board = &self.state.board;
        let is_hidden = |swap: &Swap| board.hiding().has(swap.from) || board.hiding().has(swap.to);
        board.swaps_of_any_items().filter(move |swap| !board.are_identical(swap.from, swap.to) || is_hidden(swap))
    }

    /// There are none where a swap must make a figure.
    fn free_swaps(&self) -> Swaps {
        if self.rules.ruleset.swap == SwapRule::Free { self.distinct_swaps().collect() } else { Swaps::default() }
    }

    fn list_aims(&self) -> Result<Vec<AimedMove>, ScriptFailure> {
        let mut aims = Vec::new();
        for &(rule, scripted_move) in &self.rules.active.moves {
            if self.state.check_means(rule, self.rules).is_err() {
                continue;
            }
            if scripted_move.style == MoveStyle::Direction {
                aims.extend(Pos::STEPS.map(|step| (rule, scripted_move, Aim::Direction(step))));
                continue;
            }
            for aim in self.options_of(rule, scripted_move)?.into_iter().map(Aim::Cells) {
                match (scripted_move.check_aim(&aim, &self.state.board), &aim) {
                    (Ok(()), _) => aims.push((rule, scripted_move, aim)),
                    // A script need not know where this board ends, any more than for a cell set.
                    (Err(Refusal::OffTheBoard | Refusal::Hole), _) => {}
                    (Err(_), Aim::Cells(cells))
                        if !is_no_aim(cells, scripted_move) && self.rules.engine != EngineVersion::V1 =>
                    {
                        return Err(self.malformed_option(rule, scripted_move, cells));
                    }
                    (Err(_), _) => {}
                }
            }
        }
        Ok(aims)
    }

    fn options_of(&self, rule: RuleId, scripted_move: Move) -> Result<Vec<Vec<Pos>>, ScriptFailure> {
        let board = &self.state.board;
        let in_line = |from: Pos| &board.line(from, Direction::Horizontal) | &board.line(from, Direction::Vertical);
        match (scripted_move.options, scripted_move.style) {
            (Some(options), _) => {
                self.rules.scripts.options(options, &mut self.next_turn()).map_err(ScriptFailure::of(rule, options))
            }
            (None, MoveStyle::Drag) => Ok(board
                .ground()
                .iter()
                .flat_map(|from| in_line(from).iter().map(|to| vec![from, to]).collect::<Vec<_>>())
                .collect()),
            (None, _) => Ok(board.ground().iter().map(|at| vec![at]).collect()),
        }
    }

    #[cold]
    fn malformed_option(&self, rule: RuleId, scripted_move: Move, aim: &[Pos]) -> ScriptFailure {
        const MOST_CELLS_SHOWN: usize = 12;
        let mut cells: Vec<String> = aim.iter().take(MOST_CELLS_SHOWN).map(Pos::to_string).collect();
        if aim.len() > MOST_CELLS_SHOWN {
            cells.push("…".into());
        }
        let why = match scripted_move.style {
            MoveStyle::Tap | MoveStyle::Direction => "a tap has one cell".into(),
            MoveStyle::Drag => "a drag has two cells".into(),
            MoveStyle::Chain => Refusal::BrokenChain.to_string(),
        };
        let cause = format!("has an aim in its `options` that cannot be played, {}: {why}", cells.join(" "));
        ScriptFailure { callback: scripted_move.options, ..self.rules.failure_of(rule, &cause) }
    }

    /// A cell off the board that a move's `options` name. That is allowed, but may come of counting from 0.
    pub(crate) fn option_off_the_board(&self, rule: RuleId) -> Result<Option<Pos>, ScriptFailure> {
        let Some(&(_, scripted_move)) = self.rules.active.moves.iter().find(|(id, _)| *id == rule) else {
            return Ok(None);
        };
        self.rules.scripts.begin();
        Ok(self.options_of(rule, scripted_move)?.into_iter().flatten().find(|&pos| !self.state.board.contains(pos)))
    }

    #[inline]
    fn list_firing_swaps(&mut self) {
        let Self { state: GameState { board, .. }, rules, firing, doubtful, .. } = self;
        (*firing, *doubtful) = rules.active.matcher.completing_swaps(board);
        for from in board.specials().iter() {
            let special = board.get(from);
            // Most specials make a combo only with another, and seldom have one beside them.
            let mut pair_with = |step| {
                if rules.combo_of(special, board.get(from + step)).is_some() {
                    firing.set(Swap { from, to: from + step }, true);
                }
            };
            if rules.pairs_with_any_item(special) {
                for step in Pos::STEPS {
                    pair_with(step);
                }
            }
            for step in [Pos::RIGHT, Pos::DOWN] {
                if board.specials().has(from + step) {
                    pair_with(step);
                }
            }
        }
        if !rules.active.finders.is_empty() {
            *doubtful = Some(board.swaps().collect());
        }
        if let Some(doubtful) = doubtful {
            for sure in firing.iter() {
                doubtful.set(sure, false);
            }
            for swap in doubtful.iter() {
                firing.set(swap, true);
            }
        }
        if board.hinders_swaps() {
            *firing = firing.iter().filter(|&swap| board.can_swap(swap)).collect();
        }
    }

    /// Removes a turn that fires something, at random. When none is left it goes on to the scripts' quiet moves, since a
    /// listener may make something of them. Each try of a doubtful turn has a budget of its own.
    pub(crate) fn draw_firing(&mut self, rng: &mut Rng) -> Result<Option<Turn>, ScriptFailure> {
        loop {
            if !self.rules.active.moves.is_empty()
                && let Some(aim) = self.draw_aim(rng)?
            {
                self.rules.scripts.begin();
                let turn = || Turn::of_move(&self.rules[aim.0].id, &aim.2);
                match self.try_aim(&aim)? {
                    AimResult::Fires => return Ok(Some(turn())),
                    AimResult::Quiet => self.quiet.push(turn()),
                    AimResult::Refused => {}
                }
                continue;
            }
            let Some(swap) = self.firing.draw(rng) else { return Ok(self.draw_quiet()) };
            if !self.needs_a_script(swap) {
                return Ok(Some(Turn::Swap(swap)));
            }
            self.rules.scripts.begin();
            if let Some(swap) = self.way_to_fire(swap)? {
                return Ok(Some(Turn::Swap(swap)));
            }
        }
    }

    /// Removes one of the quiet moves that have been found so far. They were found in random order.
    pub(crate) fn draw_quiet(&mut self) -> Option<Turn> {
        self.quiet.pop()
    }

    /// Removes an aim at random, or none as often as a swap is due.
    fn draw_aim(&mut self, rng: &mut Rng) -> Result<Option<AimedMove>, ScriptFailure> {
        if self.aims.is_none() {
            self.rules.scripts.begin();
            self.aims = Some(self.list_aims()?);
        }
        let aims = self.aims.get_or_insert_default();
        let nth = rng.below(aims.len() + self.firing.across.len() + self.firing.down.len());
        Ok(if nth < aims.len() { Some(aims.swap_remove(nth)) } else { None })
    }

    /// Removes a swap at random, whether or not it fires. There are none where a swap must make a figure.
    pub(crate) fn draw_free(&mut self, rng: &mut Rng) -> Result<Option<Turn>, ScriptFailure> {
        if self.rules.ruleset.swap != SwapRule::Free {
            return Ok(None);
        }
        if self.all.is_none() {
            self.all = Some(self.free_swaps());
        }
        while let Some(swap) = self.all.as_mut().and_then(|all| all.draw(rng)) {
            self.rules.scripts.begin();
            if let Some(swap) = self.way_allowed(swap)? {
                return Ok(Some(Turn::Swap(swap)));
            }
        }
        Ok(None)
    }

    /// Each bonus that the player has the means for, aimed that many times at random.
    pub(crate) fn draw_bonuses(&self, aims: usize, rng: &mut Rng) -> Vec<Turn> {
        let ground = self.state.board.ground();
        let kinds = &self.state.level.kinds;
        let anywhere = |rng: &mut Rng| ground.nth(rng.below(ground.len())).unwrap_or_default();
        let mut turns = Vec::new();
        for (_, rule, bonus) in self.rules.bonuses().filter(|&(id, ..)| self.state.check_means(id, self.rules).is_ok())
        {
            let count = if bonus.asks == Asks::Nothing { 1 } else { aims };
            for _ in 0..count {
                let choice = match bonus.asks {
                    Asks::Aim | Asks::Nothing => None,
                    Asks::AimAndKind => Some(Choice::Kind(kinds[rng.below(kinds.len())])),
                    Asks::AimAndCell => Some(Choice::Cell(anywhere(rng))),
                };
                turns.push(Turn::Bonus { id: rule.id.to_string(), at: anywhere(rng), choice });
            }
        }
        turns
    }

    /// The turns that fire whatever any script says.
    pub(crate) fn sure(&self) -> impl Iterator<Item = Turn> {
        self.firing.iter().filter(|&swap| !self.needs_a_script(swap)).map(Turn::Swap)
    }

    pub(crate) fn is_sure(&self, turn: &Turn) -> bool {
        matches!(*turn, Turn::Swap(swap) if self.firing.has(swap) && !self.needs_a_script(swap))
    }

    #[inline]
    fn needs_a_script(&self, swap: Swap) -> bool {
        self.is_doubtful(swap) || !self.rules.active.allows.is_empty()
    }

    fn is_doubtful(&self, swap: Swap) -> bool {
        self.doubtful.as_ref().is_some_and(|doubtful| doubtful.has(swap))
    }

    /// A copy of the state, as the next turn starts.
    fn next_turn(&self) -> Box<GameState> {
        let turn = self.state.turn.saturating_add(1);
        let rules = Some(self.rules.shared());
        Box::new(GameState { turn, rules, swapped_by: None, ..self.state.clone() })
    }

    fn try_aim(&self, &(rule, scripted_move, ref aim): &AimedMove) -> Result<AimResult, ScriptFailure> {
        let mut trial = self.next_turn();
        let played = Cascade::run(&mut trial, self.rules, &mut (), |cascade| {
            cascade.start_move(rule, scripted_move, aim)?;
            Ok(cascade.is_quiet_move()?)
        });
        // A move may be paid points whatever it does.
        let mut goals = self.state.status.goals.iter().zip(&trial.status.goals);
        let advances = goals.any(|(before, after)| after.target != Target::Score && after.done > before.done);
        match played {
            Ok(true) if !advances => Ok(AimResult::Quiet),
            Ok(_) => Ok(AimResult::Fires),
            Err(TurnError::Refused(_)) => Ok(AimResult::Refused),
            Err(TurnError::Failed(failure)) => Err(failure),
        }
    }

    fn is_accepted(&self, &(rule, scripted_move, ref aim): &AimedMove) -> Result<bool, ScriptFailure> {
        match Cascade::run(&mut self.next_turn(), self.rules, &mut (), |cascade| {
            cascade.start_move(rule, scripted_move, aim)
        }) {
            Err(TurnError::Failed(failure)) => Err(failure),
            played => Ok(played.is_ok()),
        }
    }

    /// One of the swaps that may fire, in a direction in which it is allowed, if it does fire.
    fn way_to_fire(&self, swap: Swap) -> Result<Option<Swap>, ScriptFailure> {
        let mut trial = self.next_turn();
        let Some(way) = self.way_allowed_in(&mut trial, swap)? else { return Ok(None) };
        let fires = !self.is_doubtful(swap) || !self.cells_matched(&mut trial, way)?.is_empty();
        Ok(if fires { Some(way) } else { None })
    }

    fn way_allowed(&self, swap: Swap) -> Result<Option<Swap>, ScriptFailure> {
        if self.rules.active.allows.is_empty() {
            return Ok(Some(swap));
        }
        self.way_allowed_in(&mut self.next_turn(), swap)
    }

    /// An `allow` may let one of the two items be moved, and not the other.
    fn way_allowed_in(&self, trial: &mut Box<GameState>, swap: Swap) -> Result<Option<Swap>, ScriptFailure> {
        for way in [swap, swap.reversed()] {
            if trial.veto(way, self.rules)?.is_none() {
                return Ok(Some(way));
            }
        }
        Ok(None)
    }

    /// The cells of the figures that a swap would make.
    fn cells_matched(&self, trial: &mut Box<GameState>, swap: Swap) -> Result<Cells, ScriptFailure> {
        trial.board.exchange(swap.from, swap.to);
        let mut matches = Matches::default();
        matches.reset(Some(swap));
        find_matches(trial, self.rules, 1, &mut matches)?;
        trial.board.exchange(swap.from, swap.to);
        Ok(matches.list.iter().flat_map(|found| matches.cells_of(found)).copied().collect())
    }
}

/// Whether it only says that there is nothing to do: it is empty, or a drag that ends where it starts.
fn is_no_aim(aim: &[Pos], scripted_move: Move) -> bool {
    match aim {
        [] => true,
        [from, to] => from == to && scripted_move.style == MoveStyle::Drag,
        _ => false,
    }
}
