//! One limit on all the scripts' work that a key or a start sets off, in every Lua state of the thread.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::clock::time_worked;

thread_local!(static END: Cell<Option<Duration>> = const { Cell::new(None) });
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// What any turn may take, however late it starts. So the game can go on once its slow scripts are switched off, and
/// a turn that was played just before quitting is saved.
const LEAST_TURN_TIME: Duration = Duration::from_millis(100);

/// Until it is dropped, scripts are stopped once their time is up.
#[must_use]
pub(crate) struct Deadline {
    outer: Option<Duration>,
}

impl Deadline {
    /// For a key, a frame or the program's start. It takes the place of any other.
    pub(crate) fn for_key() -> Self {
        Self { outer: END.replace(Some(time_worked() + Duration::from_millis(2700))) }
    }

    /// For hints and previews, which can do without an answer. It never outlasts the one in force.
    pub(crate) fn within(time: Duration) -> Self {
        let wanted = time_worked() + time;
        let end = END.get().map_or(wanted, |outer| outer.min(wanted));
        Self { outer: END.replace(Some(end)) }
    }

    /// For work whose result must not depend on the time that is left.
    pub(crate) fn lifted() -> Self {
        Self { outer: END.take() }
    }

    pub(crate) fn has_passed() -> bool {
        END.get().is_some_and(|end| time_worked() >= end)
    }

    /// Whether a turn that began then must stop. It may take four fifths of what was left, so that the game has
    /// time to go on without it.
    pub(super) fn stops(started: Duration, now: Duration) -> bool {
        let spent = now.saturating_sub(started);
        if spent <= LEAST_TURN_TIME {
            return false;
        }
        is_interrupted() || END.get().is_some_and(|end| spent >= end.saturating_sub(started) * 4 / 5)
    }
}

impl Drop for Deadline {
    fn drop(&mut self) {
        END.set(self.outer);
    }
}

/// From any thread: the player is leaving, so slow scripts stop, and are not blamed for it.
pub(crate) fn set_interrupted(is_interrupted: bool) {
    IS_INTERRUPTED.store(is_interrupted, Relaxed);
}

pub(crate) fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Relaxed)
}
