//! How long this thread has worked. A script has not run away because its process was suspended, or kept waiting.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// Asking the system costs as much as a short callback, so an answer serves for this long.
const GRAIN: Duration = Duration::from_millis(10);

#[derive(Default)]
pub(super) struct Clock {
    latest: Cell<Option<(Instant, Duration)>>,
}

impl Clock {
    pub(super) fn now(&self) -> Duration {
        let now = Instant::now();
        if let Some((asked, worked)) = self.latest.get()
            && now - asked < GRAIN
        {
            return worked;
        }
        let worked = time_worked();
        self.latest.set(Some((now, worked)));
        worked
    }
}

#[cfg(unix)]
pub(super) fn time_worked() -> Duration {
    use rustix::time::{ClockId, clock_gettime};
    clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}

/// The time that has passed must do.
#[cfg(not(unix))]
pub(super) fn time_worked() -> Duration {
    static START: std::sync::LazyLock<Instant> = std::sync::LazyLock::new(Instant::now);
    START.elapsed()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn work_is_counted_and_waiting_is_not() {
        let clock = Clock::default();
        let nap = 30 * GRAIN;
        let start = clock.now();
        std::thread::sleep(nap);
        let woken = clock.now();
        assert!(woken - start < nap / 2);
        assert!((0..1_000_000_000).any(|_| clock.now() > woken));
    }
}
