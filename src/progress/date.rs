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

    /// Whole days since 1970 began.
    pub(crate) fn day(self) -> u64 {
        self.0 / 86_400_000
    }

    /// As `2026-12-25`.
    pub(crate) fn date(self) -> String {
        const DAYS_IN_400_YEARS: u64 = 146_097;
        let (mut year, mut month) = (1970 + self.day() / DAYS_IN_400_YEARS * 400, 1);
        let mut day = self.day() % DAYS_IN_400_YEARS;
        while let Some(later) = day.checked_sub(days_in(year, month)) {
            (day, year, month) = (later, year + month / 12, month % 12 + 1);
        }
        format!("{year}-{month:02}-{:02}", day + 1)
    }

    /// As `2026-12-25-093005123`, which sorts by time and suits a file's name.
    pub(super) fn stamp(self) -> String {
        let (hour, minute) = self.clock();
        format!("{}-{hour:02}{minute:02}{:05}", self.date(), self.0 % 60_000)
    }

    fn clock(self) -> (u64, u64) {
        (self.0 / 3_600_000 % 24, self.0 / 60_000 % 60)
    }
}

fn days_in(year: u64, month: u64) -> u64 {
    let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    match month {
        2 => 28 + u64::from(is_leap),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (hour, minute) = self.clock();
        write!(f, "{} {hour:02}:{minute:02}", self.date())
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
