//! Which bonuses a campaign's stars earn.

use std::num::NonZeroU32;

use super::Text;

/// One bonus for each few stars, in an order that repeats.
#[derive(Clone, Debug)]
pub(crate) struct Rewards {
    pub every: NonZeroU32,
    /// Never empty.
    pub bonuses: Vec<Reward>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Reward {
    pub id: String,
    pub name: Text,
    /// What a level starts with anyway, unless it says.
    pub usual_stock: u32,
}

impl Rewards {
    /// All that so many stars have earned, in order.
    pub(crate) fn earned(&self, stars: usize) -> impl Iterator<Item = &Reward> {
        self.bonuses.iter().cycle().take(stars / self.every.get() as usize)
    }

    /// The next to be earned, and the stars that it takes.
    pub(crate) fn next(&self, stars: usize) -> (&Reward, usize) {
        let (every, count) = (self.every.get() as usize, self.earned(stars).count());
        (&self.bonuses[count % self.bonuses.len()], (count + 1) * every)
    }
}
