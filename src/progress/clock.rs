//! The date and the time, for the daily level and for saying when a game was played.

use std::time::SystemTime;

use crate::base::Timestamp;

/// The time of day is the system's. So is the date, unless `POTAGER_TODAY` gives another.
pub(crate) fn now() -> Timestamp {
    let real = Timestamp(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64);
    match date_asked_for() {
        Some(day) => real.moved_to(day),
        None => real,
    }
}

fn date_asked_for() -> Option<Timestamp> {
    // A test must give the same result on any day.
    if cfg!(test) {
        return Timestamp::of_date("2026-12-21");
    }
    Timestamp::of_date(&std::env::var("POTAGER_TODAY").ok()?)
}
