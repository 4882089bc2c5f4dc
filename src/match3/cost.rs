//! Prices: what a bonus, a move, a relic or a new draw takes from the counters.

use super::RuleId;
use crate::base::Text;

/// Each counter, with how much of it.
pub(crate) type Cost = Vec<(RuleId, i64)>;

/// A counter that is too low to pay a price.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shortage {
    pub id: String,
    pub name: Text,
    pub price: i64,
    pub held: i64,
}

/// What a relic of that price is sold for: half, rounded down.
pub(crate) fn resale(cost: &Cost) -> Cost {
    cost.iter().map(|&(counter, price)| (counter, price / 2)).filter(|&(_, price)| price > 0).collect()
}
