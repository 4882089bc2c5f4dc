//! The turns that can be played: the one list that bots, hints, `check` and the test for a stuck board draw from.

use super::board::Swaps;
use super::cascade::Cascade;
use super::pattern::Matches;
use super::wave::find_matches;
use super::{
    Asks, Choice, Direction, GameState, Move, MoveStyle, Pos, RuleId, Rules, ScriptFailure, Swap, SwapRule, Turn,
    TurnError,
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
    aims: Option<Vec<Aim>>,
}

type Aim = (RuleId, Move, Vec<Pos>);

impl<'a> LegalTurns<'a> {
    #[inline]
    pub(super) fn of(state: &'a GameState, rules: &'a Rules) -> Self {
        let mut turns = Self { state, rules, firing: Swaps::default(), doubtful: None, all: None, aims: None };
        if rules.ruleset.swap != SwapRule::None {
            turns.list_firing_swaps();
        }
        turns
    }

    /// Whether there is any turn to play, bonuses apart.
    pub(super) fn has_move(state: &'a GameState, rules: &'a Rules) -> Result<bool, ScriptFailure> {
        let sees_a_swap = match rules.ruleset.swap {
            SwapRule::Free => state.board.swaps().next().is_some(),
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
                if turns.makes_figure(swap)? {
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

    fn list_aims(&self) -> Result<Vec<Aim>, ScriptFailure> {
        let board = &self.state.board;
        let mut aims = Vec::new();
        let in_line = |from: Pos| &board.line(from, Direction::Horizontal) | &board.line(from, Direction::Vertical);
        for &(rule, scripted_move) in &self.rules.active.moves {
            let options = match (scripted_move.options, scripted_move.style) {
                (Some(options), _) => self
                    .rules
                    .scripts
                    .options(options, &mut self.next_turn())
                    .map_err(ScriptFailure::of(rule, options))?,
                (None, MoveStyle::Drag) => board
                    .ground()
                    .iter()
                    .flat_map(|from| in_line(from).iter().map(|to| vec![from, to]).collect::<Vec<_>>())
                    .collect(),
                (None, _) => board.ground().iter().map(|at| vec![at]).collect(),
            };
            for aim in options {
                if scripted_move.check_aim(&aim, board).is_ok() {
                    aims.push((rule, scripted_move, aim));
                }
            }
        }
        Ok(aims)
    }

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
    }

    /// Removes a turn that fires something, at random. Each try of a doubtful one has a budget of its own.
    pub(crate) fn draw_firing(&mut self, rng: &mut Rng) -> Result<Option<Turn>, ScriptFailure> {
        loop {
            if !self.rules.active.moves.is_empty()
                && let Some(aim) = self.draw_aim(rng)?
            {
                self.rules.scripts.begin();
                if self.is_accepted(&aim)? {
                    return Ok(Some(Turn::aimed(&self.rules[aim.0].id, &aim.2)));
                }
                continue;
            }
            let Some(swap) = self.firing.draw(rng) else { return Ok(None) };
            if self.is_doubtful(swap) {
                self.rules.scripts.begin();
                if !self.makes_figure(swap)? {
                    continue;
                }
            }
            return Ok(Some(Turn::Swap(swap)));
        }
    }

    /// Removes an aim at random, or none as often as a swap is due.
    fn draw_aim(&mut self, rng: &mut Rng) -> Result<Option<Aim>, ScriptFailure> {
        if self.aims.is_none() {
            self.rules.scripts.begin();
            self.aims = Some(self.list_aims()?);
        }
        let aims = self.aims.get_or_insert_default();
        let nth = rng.below(aims.len() + self.firing.across.len() + self.firing.down.len());
        Ok(if nth < aims.len() { Some(aims.swap_remove(nth)) } else { None })
    }

    /// Removes a swap at random, whether or not it fires. There are none where a swap must make a figure.
    pub(crate) fn draw_free(&mut self, rng: &mut Rng) -> Option<Turn> {
        if self.rules.ruleset.swap != SwapRule::Free {
            return None;
        }
        let board = &self.state.board;
        self.all.get_or_insert_with(|| board.swaps().collect()).draw(rng).map(Turn::Swap)
    }

    /// Each bonus in stock, aimed that many times at random.
    pub(crate) fn draw_bonuses(&self, aims: usize, rng: &mut Rng) -> Vec<Turn> {
        let ground = self.state.board.ground();
        let kinds = &self.state.level.kinds;
        let anywhere = |rng: &mut Rng| ground.nth(rng.below(ground.len())).unwrap_or_default();
        let mut turns = Vec::new();
        for (_, rule, bonus) in self.rules.bonuses().filter(|&(id, ..)| self.state.status.stock_of(id) > 0) {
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
        self.firing.iter().filter(|&swap| !self.is_doubtful(swap)).map(Turn::Swap)
    }

    pub(crate) fn is_sure(&self, turn: &Turn) -> bool {
        matches!(*turn, Turn::Swap(swap) if self.firing.has(swap) && !self.is_doubtful(swap))
    }

    fn is_doubtful(&self, swap: Swap) -> bool {
        self.doubtful.as_ref().is_some_and(|doubtful| doubtful.has(swap))
    }

    /// A copy of the state, as the next turn starts.
    fn next_turn(&self) -> Box<GameState> {
        let turn = self.state.turn.saturating_add(1);
        let in_play = self.rules.active.in_play.clone();
        Box::new(GameState { turn, in_play, ..self.state.clone() })
    }

    fn is_accepted(&self, &(rule, scripted_move, ref aim): &Aim) -> Result<bool, ScriptFailure> {
        match Cascade::run(&mut self.next_turn(), self.rules, &mut (), |cascade| {
            cascade.start_move(rule, scripted_move, aim)
        }) {
            Err(TurnError::Failed(failure)) => Err(failure),
            played => Ok(played.is_ok()),
        }
    }

    fn makes_figure(&self, swap: Swap) -> Result<bool, ScriptFailure> {
        let mut trial = self.next_turn();
        trial.board.exchange(swap.from, swap.to);
        let mut matches = Matches::default();
        matches.reset(Some(swap));
        find_matches(&mut trial, self.rules, 1, &mut matches)?;
        Ok(!matches.list.is_empty())
    }
}
