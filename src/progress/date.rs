//! Dates, in UTC: the daily level is then the same one all over the world.

use std::fmt;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

/// Milliseconds since 1970 began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Timestamp(pub u64);

impl Timestamp {
    pub(crate) fn now() -> Self {
        Self(SystemTime::UNIX_EPOCH.elapsed().unwrap_or(Duration::ZERO).as_millis() as u64)
    }

    pub(crate) fn of_day(day: u64) -> Self {
        Self(day.saturating_mul(86_400_000))
    }

    /// Whole days since 1970 began.
    pub(crate) fn day(self) -> u64 {
        self.0 / 86_400_000
    }

    /// As `2026-12-25`.
    pub(crate) fn date(self) -> String {
        self.format("%Y-%m-%d")
    }

    /// As `2026-12-25-093005123`, which sorts by time and suits a file's name.
    pub(super) fn stamp(self) -> String {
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
}
