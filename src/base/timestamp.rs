//! Dates, in UTC: the daily level is then the same one all over the world.

use std::fmt;

use serde::{Deserialize, Serialize};

const MILLISECONDS_A_DAY: u64 = 86_400_000;

/// Milliseconds since 1970 began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Timestamp(pub u64);

impl Timestamp {
    /// The start of a day that is written as `2026-12-25`.
    pub(crate) fn of_date(date: &str) -> Option<Self> {
        let midnight: jiff::Timestamp = format!("{date}T00:00Z").parse().ok()?;
        Some(Self(midnight.as_millisecond().try_into().ok()?))
    }

    /// The same time of day, on another day.
    pub(crate) fn moved_to(self, day: Self) -> Self {
        Self(Self::of_day(day.day()).0 + self.0 % MILLISECONDS_A_DAY)
    }

    pub(crate) fn of_day(day: u64) -> Self {
        Self(day.saturating_mul(MILLISECONDS_A_DAY))
    }

    /// Whole days since 1970 began.
    pub(crate) fn day(self) -> u64 {
        self.0 / MILLISECONDS_A_DAY
    }

    /// As `2026-12-25`.
    pub(crate) fn date(self) -> String {
        self.format("%Y-%m-%d")
    }

    /// As `2026-12-25-093005123`, which sorts by time and suits a file's name.
    pub(crate) fn stamp(self) -> String {
        self.format("%Y-%m-%d-%H%M%S%3f")
    }

    fn format(self, format: &str) -> String {
        let time = self.0.try_into().ok().and_then(|time| jiff::Timestamp::from_millisecond(time).ok());
        time.unwrap_or(jiff::Timestamp::MAX).strftime(format).to_string()
    }
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.format("%Y-%m-%d %H:%M"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_calendar_knows_its_leap_years() {
        let dates = [0, 951_868_799, 1_798_761_599, 4_107_542_400].map(|seconds| Timestamp(seconds * 1000).to_string());
        assert_eq!(dates, ["1970-01-01 00:00", "2000-02-29 23:59", "2026-12-31 23:59", "2100-03-01 00:00"]);
    }

    #[test]
    fn a_time_of_day_can_be_moved_to_a_date() {
        let day = Timestamp::of_date("2024-02-29").unwrap();
        assert_eq!(Timestamp(1_798_761_599_000).moved_to(day).to_string(), "2024-02-29 23:59");
        assert_eq!(Timestamp::of_date("2023-02-29"), None);
    }
}
