//! The date and the time, for the daily level and for saying when a game was played.

use std::time::SystemTime;

use crate::base::{Problem, Timestamp};

/// The time of day is the system's. So is the date, unless `POTAGER_TODAY` gives another.
pub(crate) fn now() -> Timestamp {
    let real = Timestamp(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64);
    match date_asked_for() {
        Ok(Some(day)) => real.moved_to(day),
        _ => real,
    }
}

/// The screens refuse to start if this is an error.
pub(crate) fn date_asked_for() -> Result<Option<Timestamp>, Problem> {
    // A test must give the same result on any day.
    let written = if cfg!(test) { "2026-12-21".into() } else { std::env::var("POTAGER_TODAY").unwrap_or_default() };
    if written.is_empty() {
        return Ok(None);
    }
    match Timestamp::of_date(&written) {
        Some(day) => Ok(Some(day)),
        None => Err(Problem::new(format!("POTAGER_TODAY is `{written}`; write a date, such as 2026-12-21"))),
    }
}
