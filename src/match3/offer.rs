//! Relics on offer after a win: a plain choice of one, or a shop.

use serde::{Deserialize, Serialize};

use super::RuleId;

#[derive(Clone, Debug)]
pub(crate) struct Offer {
    pub relics: Vec<RuleId>,
    pub shop: Option<Shop>,
}

/// The terms that make an offer a shop. A save holds them with their ids as text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shop<Id = RuleId> {
    /// What a new draw is made from, and how many it shows.
    pub pool: Vec<Id>,
    pub size: usize,
    pub picks_left: u32,
    /// Whether the player may leave now.
    pub may_skip: bool,
    /// What a new draw costs, if there can be one.
    pub reroll: Option<Vec<(Id, i64)>>,
    /// How many relics can be held.
    pub slots: Option<usize>,
}

impl<Id> Shop<Id> {
    /// The same terms with other ids. Those that have none are left out.
    pub(super) fn with_ids<Other>(&self, convert: impl Fn(&Id) -> Option<Other>) -> Shop<Other> {
        let price = |(counter, price): &(Id, i64)| Some((convert(counter)?, *price));
        Shop {
            pool: self.pool.iter().filter_map(&convert).collect(),
            size: self.size,
            picks_left: self.picks_left,
            may_skip: self.may_skip,
            reroll: self.reroll.as_ref().map(|cost| cost.iter().filter_map(price).collect()),
            slots: self.slots,
        }
    }
}
