//! What a rule earns when its points are not one number, found by setting it off.

use std::sync::Arc;
use std::time::Duration;

use super::test_boards::{TestBoard, TestBoardMaker};
use crate::base::Rng;
use crate::match3::{Cell, Detail, Game, Layout, Level, Pattern, Points, Role, Rule, RuleId, Rules};
use crate::script::Deadline;

/// A key waits for the answer.
const TIME: Duration = Duration::from_secs(1);
const MOST_EXAMPLES: usize = 64;

/// The least and the most points that one firing earns, before any `adjust`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Worth {
    pub least: u32,
    pub most: u32,
}

impl Worth {
    pub(super) fn exactly(points: u32) -> Self {
        Self { least: points, most: points }
    }

    /// On boards with the size and the kinds of that level. None if the rule could not be set off, or failed.
    pub(super) fn of(id: RuleId, rules: &Rules, level: &Level) -> Option<Self> {
        if let Some(&Points::Fixed(points)) = rules[id].points.first() {
            return Some(Self::exactly(points));
        }
        let usual = Sampling { id, rules: changed(rules, |_, _| {}), level };
        let worth = usual.worth().or_else(|| Sampling { id, rules: unhindered(id, rules), level }.worth());
        // By default, each item taken is a point, and a tile that is never hit takes none.
        let takes_nothing = rules[id].points.is_empty() && rules[id].tile().is_some();
        if worth.is_none() && takes_nothing { Some(Self::exactly(0)) } else { worth }
    }
}

/// The rules with a change to each, and with no `adjust`, which would apply to a fixed number too.
fn changed(rules: &Rules, change: impl Fn(RuleId, &mut Rule)) -> Rules {
    let mut all = Vec::new();
    for (id, rule) in rules.all() {
        let mut rule = rule.clone();
        if matches!(rule.role, Role::Adjust(_)) {
            rule.in_play = false;
        }
        change(id, &mut rule);
        all.push(rule);
    }
    Rules::new(rules.ruleset.clone(), rules.kinds().cloned().collect(), all, rules.scripts(), rules.engine)
}

/// Rules in which a figure has no `when` and no rival, and anything else has lines of three to set it off.
fn unhindered(id: RuleId, rules: &Rules) -> Rules {
    let is_figure = rules[id].figure().is_some();
    changed(rules, |other, rule| {
        let Role::Figure(figure) = &mut rule.role else { return };
        if other == id {
            figure.when = None;
        } else {
            rule.in_play = !is_figure && matches!(figure.pattern, Pattern::Line { length: 3, .. });
        }
    })
}

struct Sampling<'a> {
    id: RuleId,
    rules: Rules,
    level: &'a Level,
}

impl Sampling<'_> {
    fn worth(&self) -> Option<Worth> {
        let mut maker = TestBoardMaker::new(&self.rules, &self.level.kinds);
        maker.grow_to(self.level.layout.size());
        maker.most_examples = MOST_EXAMPLES;
        // Holes and filler would make a blast look smaller than it is in play.
        let is_full = |test: &TestBoard| {
            test.board.positions().all(|pos| !matches!(test.board.get(pos), Cell::Hole | Cell::Filler))
        };
        let (full, sparse): (Vec<_>, Vec<_>) = maker.boards_for(self.id).into_iter().partition(is_full);
        let _deadline = Deadline::within(TIME);
        self.worth_on(&full).or_else(|| self.worth_on(&sparse))
    }

    fn worth_on(&self, boards: &[TestBoard]) -> Option<Worth> {
        let mut rng = Rng::new(1);
        let in_time = boards.iter().take_while(|_| !Deadline::has_passed());
        let earned: Vec<u32> = in_time.filter_map(|test| self.points_on(test, &mut rng)).collect();
        Some(Worth { least: *earned.iter().min()?, most: *earned.iter().max()? })
    }

    fn points_on(&self, test: &TestBoard, rng: &mut Rng) -> Option<u32> {
        const MOST_DRAWS: usize = 50;

        let rules = &self.rules;
        let rule = &rules[self.id];
        let level = Level::sandbox(Layout::of(&test.board, rules), self.level.kinds.clone(), rules);
        let mut game = Game::as_drawn(&Arc::new(level), rules, 1).ok()?;
        let mut turn = test.turn.clone();
        if let Some(turn) = &turn {
            game.fund(turn, rules);
        }
        // Only its script knows which aims a move accepts.
        if rule.as_move().is_some() {
            let mut turns = game.legal_turns(rules);
            let mut drawn = std::iter::from_fn(|| turns.draw_firing(rng).ok()?).take(MOST_DRAWS);
            turn = drawn.find(|turn| turn.id() == Some(&rule.id)).or(turn);
        }
        let wave = game.preview(turn.as_ref(), rules).ok()??;
        let nth = wave.firings.iter().position(|firing| firing.rule == self.id)?;
        let firing = &wave.firings[nth];
        let has_lost_cells = matches!(firing.detail, Detail::Match { .. })
            && !wave.own_cells(firing).iter().all(|pos| wave.taken_by(firing).contains(pos));
        if has_lost_cells { None } else { Some(firing.points) }
    }
}
