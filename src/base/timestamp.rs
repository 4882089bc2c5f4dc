//! Instants, which are the same everywhere, and days, which begin when they do where the player lives.

use std::fmt;
use std::time::Duration;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

const MILLISECONDS_A_DAY: u64 = 86_400_000;
const FIRST_DAY: Date = Date::constant(1970, 1, 1);

/// Milliseconds since 1970 began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Timestamp(pub u64);

/// A date, as the number of days since 1970 began. It is written as `2026-12-25`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Day(pub u64);

impl Timestamp {
    pub(crate) fn day_in(self, zone: &TimeZone) -> Day {
        Day::of(zone.to_datetime(self.instant()).date()).unwrap_or(Day(0))
    }

    /// The same time of day, on another day.
    pub(crate) fn moved_to(self, day: Day, zone: &TimeZone) -> Self {
        let later = self.0.saturating_add(day.0 * MILLISECONDS_A_DAY);
        Self(later.saturating_sub(self.day_in(zone).0 * MILLISECONDS_A_DAY))
    }

    pub(crate) fn until_next_day(self, zone: &TimeZone) -> Duration {
        let now = self.instant().to_zoned_datetime(zone.clone());
        match now.tomorrow().and_then(|tomorrow| tomorrow.start_of_day()) {
            Ok(midnight) => now.duration_until(&midnight).unsigned_abs(),
            Err(_) => Duration::ZERO,
        }
    }

    /// As `2026-12-25-093005123`, in UTC, which sorts by time and suits a file's name.
    pub(crate) fn stamp(self) -> String {
        self.instant().strftime("%Y-%m-%d-%H%M%S%3f").to_string()
    }

    fn instant(self) -> jiff::Timestamp {
        let time = self.0.try_into().ok().and_then(|time| jiff::Timestamp::from_millisecond(time).ok());
        time.unwrap_or(jiff::Timestamp::MAX)
    }
}

impl Day {
    pub(crate) fn parse(written: &str) -> Option<Self> {
        Self::of(Date::strptime("%Y-%m-%d", written).ok()?)
    }

    fn of(date: Date) -> Option<Self> {
        let hours = date.duration_since(FIRST_DAY).as_hours();
        Some(Self((hours / 24).try_into().ok()?))
    }

    pub(crate) fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let midnight = Timestamp(self.0.saturating_mul(MILLISECONDS_A_DAY));
        midnight.instant().strftime("%Y-%m-%d").fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn los_angeles() -> TimeZone {
        TimeZone::posix("PST8PDT,M3.2.0,M11.1.0").unwrap()
    }

    fn at(written: &str) -> Timestamp {
        Timestamp(written.parse::<jiff::Timestamp>().unwrap().as_millisecond() as u64)
    }

    #[test]
    fn the_calendar_knows_its_leap_years() {
        let day = |seconds: u64| Timestamp(seconds * 1000).day_in(&TimeZone::UTC).to_string();
        let dates = [0, 951_868_799, 1_798_761_599, 4_107_542_400].map(day);
        assert_eq!(dates, ["1970-01-01", "2000-02-29", "2026-12-31", "2100-03-01"]);
        assert_eq!(Day::parse("2023-02-29"), None);
    }

    #[test]
    fn monday_morning_and_tuesday_evening_are_days_in_a_row() {
        let monday = at("2026-12-21T08:00-08:00").day_in(&los_angeles());
        let tuesday = at("2026-12-22T21:00-08:00").day_in(&los_angeles());
        assert_eq!(Some(monday), Day::parse("2026-12-21"));
        assert_eq!(tuesday, monday.next());
    }

    #[test]
    fn the_day_on_which_the_clocks_go_forward_is_an_hour_short() {
        let hours_left = |time| at(time).until_next_day(&los_angeles()).as_secs() / 3600;
        assert_eq!(hours_left("2026-03-07T01:00-08:00"), 23);
        assert_eq!(hours_left("2026-03-08T01:00-08:00"), 22);
    }

    #[test]
    fn a_time_of_day_can_be_moved_to_a_date() {
        let moved = at("2026-12-31T23:59-08:00").moved_to(Day::parse("2024-02-29").unwrap(), &los_angeles());
        assert_eq!(moved, at("2024-02-29T23:59-08:00"));
    }
}
