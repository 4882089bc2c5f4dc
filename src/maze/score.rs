//! The terms that an attempt's score is the sum of.

/// Something that was earned or paid for, so many times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ScoreTerm {
    pub cause: ScoreCause,
    pub count: u32,
    /// What each one earns or costs.
    pub rate: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ScoreCause {
    Walls,
    AerialSeconds,
    /// The seconds that were left when the treasure was found.
    Treasure,
    Retry,
}

impl ScoreTerm {
    /// Negative for a price.
    pub(crate) fn points(self) -> i64 {
        let points = i64::from(self.count) * i64::from(self.rate);
        if self.cause == ScoreCause::Treasure { points } else { -points }
    }
}
