//! The date and the time where the player lives, for the daily level and for saying when a game was played.

use std::time::{Duration, SystemTime};

use jiff::tz::TimeZone;

use crate::base::{Day, Problem, Timestamp};

/// The time of day is the system's. So is the date, unless `POTAGER_TODAY` gives another.
pub(crate) fn now() -> Timestamp {
    match date_asked_for() {
        Ok(Some(day)) => real_time().moved_to(day, &zone()),
        _ => real_time(),
    }
}

pub(crate) fn today() -> Day {
    match date_asked_for() {
        Ok(Some(day)) => day,
        _ => local_day(real_time()),
    }
}

pub(crate) fn local_day(time: Timestamp) -> Day {
    time.day_in(&zone())
}

pub(crate) fn until_tomorrow() -> Duration {
    real_time().until_next_day(&zone())
}

pub(super) fn is_east_of_utc() -> bool {
    zone().to_offset(jiff::Timestamp::now()).is_positive()
}

/// The screens refuse to start if this is an error.
pub(crate) fn date_asked_for() -> Result<Option<Day>, Problem> {
    // A test must give the same result on any day.
    let written = if cfg!(test) { "2026-12-21".into() } else { std::env::var("POTAGER_TODAY").unwrap_or_default() };
    if written.is_empty() {
        return Ok(None);
    }
    match Day::parse(&written) {
        Some(day) => Ok(Some(day)),
        None => Err(Problem::new(format!("POTAGER_TODAY is `{written}`; write a date, such as 2026-12-21"))),
    }
}

fn real_time() -> Timestamp {
    Timestamp(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64)
}

fn zone() -> TimeZone {
    if cfg!(test) { TimeZone::UTC } else { TimeZone::system() }
}
