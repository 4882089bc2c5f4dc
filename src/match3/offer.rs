//! Relics on offer after a win: a plain choice of one, or a shop.

use serde::{Deserialize, Serialize};

use super::{Rule, RuleId};
use crate::base::{Rng, stable_hash};

#[derive(Clone, Debug)]
pub(crate) struct Offer {
    /// Those on show. Until the listener that made the offer has returned, it is all that could be.
    pub relics: Vec<RuleId>,
    /// How many it shows.
    pub size: usize,
    pub shop: Option<Shop>,
    /// It was made before relics had prices, and a save has kept it since.
    pub is_free: bool,
}

/// The terms that make an offer a shop. A save holds them with their ids as text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shop<Id = RuleId> {
    /// What each draw is made from.
    pub pool: Vec<Id>,
    /// Of the next draw. It owes nothing to the moves that were played, so that one seed gives everyone one shop.
    pub seed: u64,
    pub picks_left: u32,
    /// Whether the player may leave now.
    pub may_skip: bool,
    /// What a new draw costs, if there can be one.
    pub reroll: Option<Vec<(Id, i64)>>,
    /// Of a relic that has no cost of its own.
    pub price: Vec<(Id, i64)>,
    /// How many relics can be held.
    pub slots: Option<usize>,
    /// The same for those that bring a figure, if they are counted apart.
    pub figure_slots: Option<usize>,
}

/// Some of the relics that are held, and how many of their sort can be.
pub(crate) struct Rack {
    pub relics: Vec<RuleId>,
    pub slots: Option<usize>,
}

impl Shop {
    /// Puts relics in the order in which they come up. Each draws its own lots, one for each of its weight, and the
    /// lowest comes first: so the order of two relics does not depend on which others are held or locked.
    pub(crate) fn draw<'a>(&mut self, relics: &mut [RuleId], rule_of: impl Fn(RuleId) -> &'a Rule) {
        relics.sort_by_cached_key(|&id| {
            let rule = rule_of(id);
            let mut lots = Rng::new(self.seed ^ stable_hash(rule.id.bytes()));
            (0..rule.relic().map_or(1, |relic| relic.weight)).map(|_| lots.seed()).min()
        });
        self.seed = Rng::new(self.seed).seed();
    }
}

impl<Id> Shop<Id> {
    /// The same terms with other ids. Those that have none are left out.
    pub(super) fn with_ids<Other>(&self, convert: impl Fn(&Id) -> Option<Other>) -> Shop<Other> {
        let price = |(counter, price): &(Id, i64)| Some((convert(counter)?, *price));
        Shop {
            pool: self.pool.iter().filter_map(&convert).collect(),
            seed: self.seed,
            picks_left: self.picks_left,
            may_skip: self.may_skip,
            reroll: self.reroll.as_ref().map(|cost| cost.iter().filter_map(price).collect()),
            price: self.price.iter().filter_map(price).collect(),
            slots: self.slots,
            figure_slots: self.figure_slots,
        }
    }
}
