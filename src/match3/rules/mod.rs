//! The rules that one level is played by.

mod blame;
mod disabled;

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::fmt;
use std::ops::Index;
use std::rc::Rc;

pub(crate) use disabled::DisabledRule;

use super::pattern::Matcher;
use super::{
    Adjustment, Bonus, Callback, Cell, Combo, Counter, EngineVersion, Figure, Kind, KindLook, Listener, ListenerEvent,
    Move, Partner, Pattern, Role, Rule, RuleId, RulesInPlay, Ruleset, Scripts, Spawn, Special, SwapRule, TileRule,
    Turn,
};
use crate::base::{Namespace, Text, short_id};

#[derive(Clone)]
pub(crate) struct Rules {
    pub ruleset: Ruleset,
    /// The package whose files are being read, and may write its ids in their short form.
    pub package: Option<String>,
    kinds: Vec<KindLook>,
    /// Everything that is registered, in play or not, in the order of its ids.
    pub(super) all: Rc<[Rule]>,
    pub(super) scripts: Rc<dyn Scripts>,
    pub engine: EngineVersion,
    pub(super) active: Active,
}

/// The rules in play, sorted by when the engine needs them.
#[derive(Clone, Default)]
pub(super) struct Active {
    pub matcher: Matcher,
    pub finders: Vec<(RuleId, Callback)>,
    pub has_when: bool,
    costliest_figure: Option<RuleId>,
    /// Those that name both sides come first.
    combos: Vec<(RuleId, Combo)>,
    named_pairs: usize,
    /// For each rule.
    pairs_with_any_item: Vec<bool>,
    /// In play or not. Reading a board asks for them at each cell.
    specials: Vec<RuleId>,
    tiles: Vec<RuleId>,
    /// In the order of their ids. Each game starts by asking for them.
    bonuses: Vec<RuleId>,
    counters: Vec<RuleId>,
    /// Each with the tile that it waits for.
    pub after_turn: Vec<(RuleId, Option<RuleId>)>,
    /// Whether one of those waits for no tile.
    pub has_step_for_any_board: bool,
    pub adjustments: Vec<(RuleId, Adjustment)>,
    pub allows: Vec<(RuleId, Callback)>,
    /// By their event.
    listeners: [Vec<RuleId>; ListenerEvent::WORDS.len()],
    pub spawns: Vec<(RuleId, Spawn)>,
    pub moves: Vec<(RuleId, Move)>,
    has_priced_bonus: bool,
    /// A copy for a game's state to carry, where scripts can reach it.
    shared: OnceCell<Rc<Rules>>,
}

impl Rules {
    pub(crate) fn new(
        ruleset: Ruleset,
        kinds: Vec<KindLook>,
        all: Vec<Rule>,
        scripts: Rc<dyn Scripts>,
        engine: EngineVersion,
    ) -> Self {
        let all = all.into();
        let mut rules = Self { ruleset, package: None, kinds, all, scripts, engine, active: Active::default() };
        rules.activate();
        rules
    }

    fn activate(&mut self) {
        let matcher = Matcher::new(self.figures().map(|(id, _, figure)| (id, figure)));
        let mut active = Active { matcher, costliest_figure: self.find_costliest_figure(), ..Active::default() };
        for (id, rule) in self.by_priority(|rule| rule.in_play) {
            match &rule.role {
                Role::Figure(figure) => {
                    active.has_when |= figure.when.is_some();
                    if let Pattern::Find(find) = figure.pattern {
                        active.finders.push((id, find));
                    }
                }
                Role::Combo(combo) => active.combos.push((id, combo.clone())),
                Role::AfterTurn(tile) => active.after_turn.push((id, *tile)),
                Role::Allow(swap) => active.allows.push((id, *swap)),
                Role::Bonus(_) => active.has_priced_bonus |= !rule.cost.is_empty(),
                Role::Listener(listener) => active.listeners[listener.event as usize].push(id),
                Role::Spawn(spawn) => active.spawns.push((id, *spawn)),
                Role::Move(scripted_move) => active.moves.push((id, *scripted_move)),
                Role::Special(_) | Role::Tile(_) | Role::Counter(_) | Role::Adjust(_) => {}
                Role::Relic(_) | Role::Kit(_) | Role::Stake(_) => {}
            }
        }
        active.adjustments = self.all().filter_map(|(id, rule)| Some((id, rule.adjustment()?))).collect();
        if self.engine == EngineVersion::V3 {
            // What a package is called must not change what its mod scores.
            active.adjustments.sort_by_key(|&(id, _)| (Reverse(self[id].priority), short_id(&self[id].id)));
        }
        active.has_step_for_any_board = active.after_turn.iter().any(|(_, tile)| tile.is_none());
        active.specials = self.with_role(Rule::special).map(|(id, ..)| id).collect();
        active.tiles = self.with_role(Rule::tile).map(|(id, ..)| id).collect();
        for (id, rule) in self.all().filter(|(_, rule)| rule.in_play) {
            match rule.role {
                Role::Bonus(_) => active.bonuses.push(id),
                Role::Counter(_) => active.counters.push(id),
                _ => {}
            }
        }
        // What a finder does may depend on what ran before it, so they keep the order that replays know.
        active.finders.sort_by_key(|&(id, _)| id);
        let takes_any = |(_, combo): &(RuleId, Combo)| combo.pair.contains(&Partner::AnyItem);
        active.combos.sort_by_key(takes_any);
        active.named_pairs = active.combos.partition_point(|combo| !takes_any(combo));
        self.active = active;
        let item = |special| Cell::Item { kind: None, special };
        self.active.pairs_with_any_item =
            self.all().map(|(id, _)| self.combo_of(item(Some(id)), item(None)).is_some()).collect();
    }

    /// The highest first, and those of one priority in the order of their ids.
    fn by_priority(&self, is_wanted: impl Fn(&Rule) -> bool) -> Vec<(RuleId, &Rule)> {
        let mut rules: Vec<_> = self.all().filter(|(_, rule)| is_wanted(rule)).collect();
        rules.sort_by_key(|(_, rule)| Reverse(rule.priority));
        rules
    }

    #[inline]
    pub(crate) fn shared(&self) -> Rc<dyn RulesInPlay> {
        self.active.shared.get_or_init(|| Rc::new(self.clone())).clone()
    }

    pub(crate) fn scripts(&self) -> Rc<dyn Scripts> {
        self.scripts.clone()
    }

    /// Sends every call to another, such as one that watches the first.
    pub(crate) fn set_scripts(&mut self, scripts: Rc<dyn Scripts>) {
        self.scripts = scripts;
        self.active.shared.take();
    }

    /// Every registered rule, in play or not.
    pub(crate) fn all(&self) -> impl Iterator<Item = (RuleId, &Rule)> {
        self.all.iter().enumerate().map(|(number, rule)| (RuleId(number as u16), rule))
    }

    /// An id as a file writes it, in its full form.
    pub(crate) fn full_id(&self, written: &str) -> String {
        self.namespace().resolve(&written.trim().to_lowercase(), |id| self.find(id).is_some())
    }

    pub(crate) fn namespace(&self) -> Namespace<'_> {
        Namespace(self.package.as_deref())
    }

    pub(crate) fn find(&self, id: &str) -> Option<RuleId> {
        self.all.binary_search_by(|rule| (*rule.id).cmp(id)).ok().map(|number| RuleId(number as u16))
    }

    /// The figures in play.
    pub(crate) fn figures(&self) -> impl Iterator<Item = (RuleId, &Rule, &Figure)> {
        self.with_role(Rule::figure).filter(|(_, rule, _)| rule.in_play)
    }

    /// Whether `calm_holds` names a figure.
    pub(crate) fn is_held_by_calm(&self, figure: RuleId) -> bool {
        self.ruleset.calm_holds.iter().any(|id| **id == *self[figure].id)
    }

    /// The bonuses in play.
    pub(crate) fn bonuses(&self) -> impl Iterator<Item = (RuleId, &Rule, &Bonus)> {
        self.active.bonuses.iter().filter_map(|&id| Some((id, &self[id], self[id].bonus()?)))
    }

    /// The moves in play, other than the swap.
    pub(crate) fn moves(&self) -> impl Iterator<Item = (RuleId, &Rule, &Move)> {
        self.active.moves.iter().map(|(id, scripted_move)| (*id, &self[*id], scripted_move))
    }

    /// The move that takes the place of the swap, in a ruleset that has none.
    pub(crate) fn main_move(&self) -> Option<(RuleId, Move)> {
        if self.ruleset.swap == SwapRule::None { self.active.moves.first().copied() } else { None }
    }

    /// The counters in play.
    pub(crate) fn counters(&self) -> impl Iterator<Item = (RuleId, &Rule, &Counter)> {
        self.active.counters.iter().filter_map(|&id| Some((id, &self[id], self[id].counter()?)))
    }

    #[inline]
    pub(super) fn listeners(&self, event: ListenerEvent) -> &[RuleId] {
        &self.active.listeners[event as usize]
    }

    /// The listeners that hear of a relic being picked. Those that it brings count already, unless they are barred.
    pub(super) fn listeners_of_pick(&self, relic: RuleId) -> Vec<RuleId> {
        let is_a_gift =
            |rule: &Rule| self[relic].relic().is_some_and(|relic| relic.with.iter().any(|id| **id == *rule.id));
        let hears = |rule: &Rule| {
            let Role::Listener(Listener { event: ListenerEvent::Picked, of }) = &rule.role else { return false };
            (rule.in_play || is_a_gift(rule)) && of.as_ref().is_none_or(|awaited| awaited.contains(&relic))
        };
        self.by_priority(hears).into_iter().map(|(id, _)| id).collect()
    }

    /// The relic that a rule is, or is in play for.
    pub(crate) fn relic_behind(&self, rule: RuleId) -> Option<RuleId> {
        self.with_owners(rule).find(|&id| self[id].relic().is_some())
    }

    /// Its own name or, if it has none, that of what brings it into play.
    pub(crate) fn name_in_ledger(&self, rule: RuleId) -> &Text {
        &self[self.with_owners(rule).find(|&id| self[id].has_name).unwrap_or(rule)].name
    }

    /// The rule, then its owner, and so on.
    fn with_owners(&self, rule: RuleId) -> impl Iterator<Item = RuleId> {
        std::iter::successors(Some(rule), |&id| self[id].owner).take(self.all.len())
    }

    /// The first figure that a relic brings.
    pub(crate) fn figure_of_relic(&self, relic: RuleId) -> Option<RuleId> {
        let mut gifts = self[relic].gifts().iter().filter_map(|id| self.find(id));
        gifts.find(|&id| self[id].figure().is_some())
    }

    /// What the bonus or the move that a turn names takes from the counters.
    pub(crate) fn cost_of(&self, turn: &Turn) -> &[(RuleId, i64)] {
        turn.id().and_then(|id| self.find(id)).map_or(&[], |rule| &self[rule].cost)
    }

    /// Whether anything in play changes the points of the rest.
    pub(crate) fn has_adjustments(&self) -> bool {
        !self.active.adjustments.is_empty()
    }

    /// Whether any bonus in play has a cost.
    pub(crate) fn has_priced_bonus(&self) -> bool {
        self.active.has_priced_bonus
    }

    /// Every special, since any can be put anywhere.
    pub(crate) fn specials(&self) -> impl Iterator<Item = (RuleId, &Rule, &Special)> {
        self.active.specials.iter().filter_map(|&id| Some((id, &self[id], self[id].special()?)))
    }

    /// Every tile, since any can be laid anywhere.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = (RuleId, &Rule, &TileRule)> {
        self.active.tiles.iter().filter_map(|&id| Some((id, &self[id], self[id].tile()?)))
    }

    fn with_role<'a, T: 'a>(
        &'a self,
        role: fn(&Rule) -> Option<&T>,
    ) -> impl Iterator<Item = (RuleId, &'a Rule, &'a T)> {
        self.all().filter_map(move |(id, rule)| Some((id, rule, role(rule)?)))
    }

    /// The registered kinds.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = &KindLook> {
        self.kinds.iter()
    }

    pub(crate) fn has_kind(&self, kind: Kind) -> bool {
        self.kinds().any(|look| look.kind == kind)
    }

    /// How a kind looks. One whose mod has gone since a save is still its letter.
    pub(crate) fn look(&self, kind: Kind) -> KindLook {
        let name = || Text::plain(&kind.to_string());
        let bare = || KindLook { kind, is_wild: false, name: name(), colour: None, emoji: None, sprite: None };
        self.kinds().find(|look| look.kind == kind).map_or_else(bare, Clone::clone)
    }

    /// Whether a special makes a combo with an item that has none.
    #[inline]
    pub(super) fn pairs_with_any_item(&self, special: Cell) -> bool {
        special.special().is_some_and(|special| self.active.pairs_with_any_item[usize::from(special.0)])
    }

    /// The combo that swapping two cells sets off, and whether they come in the opposite order to its pair.
    #[inline]
    pub(super) fn combo_of(&self, a: Cell, b: Cell) -> Option<(RuleId, bool)> {
        let possible = match (a.special(), b.special()) {
            (None, None) => return None,
            (Some(_), Some(_)) => &self.active.combos,
            _ => &self.active.combos[self.active.named_pairs..],
        };
        for (id, Combo { pair: [first, second] }) in possible {
            if first.accepts(a) && second.accepts(b) {
                return Some((*id, false));
            }
            if first.accepts(b) && second.accepts(a) {
                return Some((*id, true));
            }
        }
        None
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the `{}` rules", self.ruleset.id)
    }
}

impl Index<RuleId> for Rules {
    type Output = Rule;

    fn index(&self, id: RuleId) -> &Rule {
        &self.all[usize::from(id.0)]
    }
}
