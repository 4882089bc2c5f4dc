//! How far the terminal is behind, and so when the next frame may be drawn.
//!
//! A write that returns says little: ssh takes in megabytes before it makes one wait. So each frame asks for a receipt.
//! Receipts give the link's delay and its speed, and frames are drawn while those on their way will soon be through.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// How long a new frame may have to queue behind the others.
const LONGEST_QUEUE: Duration = Duration::from_millis(40);
/// A receipt that is this late shows that the link has slowed or stalled.
const LATE: Duration = Duration::from_millis(80);
/// One that is this late, even for the slowest link, is taken for lost, so that the screen cannot freeze.
const LOST: Duration = Duration::from_secs(1);
/// How long the game waits on leaving for a reply that would otherwise be typed at the shell's prompt.
const LONGEST_GOODBYE: Duration = Duration::from_secs(3);
/// In bytes a second: 1 Mbit/s.
const UNKNOWN_SPEED: f32 = 125_000.0;
const SLOWEST_SPEED: f32 = 10_000.0;
/// Under 2 Mbit/s, one frame of a cascade in sixel would put the screen a quarter of a second behind.
const NARROW_SPEED: f32 = 250_000.0;
/// A smaller frame tells the link's delay, and not its speed.
const LARGE_FRAME: usize = 1000;
/// A terminal that has given no receipt is asked for no more than these.
const MOST_UNANSWERED: usize = 8;

struct SentFrame {
    at: Instant,
    bytes: usize,
    /// No other was on its way.
    was_alone: bool,
}

#[derive(Default)]
pub(super) struct Link {
    /// Those with no receipt yet, the oldest first.
    on_the_way: VecDeque<SentFrame>,
    last_sent: Option<Instant>,
    last_receipt: Option<Instant>,
    /// The round trip of nothing at all.
    delay: Option<Duration>,
    /// Of the latest large frames: their bytes, and the seconds that those took.
    recent_bytes: f32,
    recent_seconds: f32,
    /// The time spent on frames that came slowly, since the link was last seen to be quick.
    narrow_for: Duration,
    /// Receipts that were taken for lost. If they do come, they will pass for those of later frames.
    written_off: usize,
}

impl Link {
    pub(super) fn wants_receipt(&self) -> bool {
        self.last_receipt.is_some() || self.on_the_way.len() < MOST_UNANSWERED
    }

    /// Notes a frame that asks for a receipt.
    pub(super) fn send(&mut self, bytes: usize, now: Instant) {
        self.on_the_way.push_back(SentFrame { at: now, bytes, was_alone: self.on_the_way.is_empty() });
        self.last_sent = Some(now);
    }

    pub(super) fn take_receipt(&mut self, now: Instant) {
        let frame = self.on_the_way.pop_front();
        if self.written_off > 0 {
            self.written_off -= 1;
        } else if let Some(frame) = frame {
            self.measure(&frame, now);
        }
        self.last_receipt = Some(now);
    }

    fn measure(&mut self, frame: &SentFrame, now: Instant) {
        let round_trip = now.saturating_duration_since(frame.at);
        let mut delay = self.delay.map_or(round_trip, |delay| delay.min(round_trip));
        if frame.bytes >= LARGE_FRAME {
            let taken = now.saturating_duration_since(self.start_of(frame, self.last_receipt));
            self.recent_bytes = 0.7 * self.recent_bytes + frame.bytes as f32;
            self.recent_seconds = 0.7 * self.recent_seconds + taken.as_secs_f32().max(1e-4);
            self.judge_width(frame.bytes, taken);
        } else if frame.was_alone {
            // The route may have grown longer.
            delay += (round_trip - delay) / 8;
        }
        self.delay = Some(delay);
    }

    fn judge_width(&mut self, bytes: usize, taken: Duration) {
        /// The time that a smaller frame takes may be a hiccup's.
        const TELLING_FRAME: usize = 16_000;
        if self.speed().is_some_and(|speed| speed > 2.0 * NARROW_SPEED) {
            self.narrow_for = Duration::ZERO;
        } else if bytes >= TELLING_FRAME && (bytes as f32) < NARROW_SPEED * taken.as_secs_f32() {
            self.narrow_for += taken;
        }
    }

    pub(super) fn is_narrow(&self) -> bool {
        self.narrow_for >= Duration::from_secs(1)
    }

    /// When a frame's receipt would come if it had no bytes: after the round trip, and after the one before it.
    fn start_of(&self, frame: &SentFrame, receipt_before: Option<Instant>) -> Instant {
        let unhindered = frame.at + self.delay.unwrap_or_default();
        receipt_before.map_or(unhindered, |before| before.max(unhindered))
    }

    /// In bytes a second, once it has been measured.
    pub(super) fn speed(&self) -> Option<f32> {
        (self.recent_seconds > 0.0).then(|| self.recent_bytes / self.recent_seconds)
    }

    fn receipt_due(&self, frame: &SentFrame, receipt_before: Option<Instant>) -> Instant {
        let seconds = frame.bytes as f32 / self.speed().unwrap_or(UNKNOWN_SPEED);
        self.start_of(frame, receipt_before) + Duration::from_secs_f32(seconds)
    }

    /// When the last receipt should come, if the first comes no sooner than now.
    fn all_through(&self, now: Instant) -> Option<Instant> {
        let mut due = self.last_receipt;
        for frame in &self.on_the_way {
            due = Some(self.receipt_due(frame, due).max(now));
        }
        due
    }

    /// How long to wait before asking again, unless a receipt comes sooner. Zero if a frame may be drawn now.
    pub(super) fn wait(&mut self, now: Instant) -> Duration {
        let (Some(oldest), Some(_)) = (self.on_the_way.front(), self.last_receipt) else { return Duration::ZERO };
        let lateness = now.saturating_duration_since(self.receipt_due(oldest, self.last_receipt));
        let lost = LOST + Duration::from_secs_f32(oldest.bytes as f32 / SLOWEST_SPEED);
        if lateness >= lost {
            let written_off = self.written_off + self.on_the_way.len();
            *self = Self { on_the_way: VecDeque::new(), recent_bytes: 0.0, recent_seconds: 0.0, written_off, ..*self };
            return Duration::ZERO;
        }
        if lateness >= LATE {
            return lost - lateness;
        }
        let in_time = now + self.delay.unwrap_or_default() + LONGEST_QUEUE;
        self.all_through(now).map_or(Duration::ZERO, |through| through.saturating_duration_since(in_time))
    }

    pub(super) fn is_receipt_due(&self) -> bool {
        !self.on_the_way.is_empty() || self.written_off > 0
    }

    /// How much longer it is worth waiting for the receipts that are due.
    pub(super) fn patience(&self, now: Instant) -> Duration {
        // On a link that is known to be slow, the last frame may still be on its way.
        let through = if self.last_receipt.is_some() { self.all_through(self.last_sent.unwrap_or(now)) } else { None };
        match self.last_sent.max(through) {
            Some(latest) if self.is_receipt_due() => (latest + LONGEST_GOODBYE).saturating_duration_since(now),
            _ => Duration::ZERO,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MILLISECOND: Duration = Duration::from_millis(1);

    /// A link with an endless buffer, and a game that has a new frame every 20 ms.
    struct Wire {
        link: Link,
        now: Instant,
        free_at: Instant,
        receipts: VecDeque<Instant>,
        round_trip: Duration,
    }

    impl Wire {
        fn new(round_trip: u32) -> Self {
            let now = Instant::now();
            let round_trip = round_trip * MILLISECOND;
            let mut link = Link::default();
            link.send(0, now);
            link.take_receipt(now + round_trip);
            Self { link, now: now + round_trip, free_at: now, receipts: VecDeque::new(), round_trip }
        }

        /// Returns the frames a second, and the longest that one took to get through, in milliseconds.
        fn play(&mut self, seconds: u32, bytes: usize, speed: f32) -> (u32, u128) {
            let mut frames = 0;
            let mut lag = Duration::ZERO;
            let mut is_stale = false;
            for millisecond in 0..1000 * seconds {
                self.now += MILLISECOND;
                while self.receipts.front().is_some_and(|&at| at <= self.now) {
                    self.receipts.pop_front();
                    self.link.take_receipt(self.now);
                }
                is_stale |= millisecond % 20 == 0;
                if is_stale && self.link.wait(self.now).is_zero() {
                    is_stale = false;
                    frames += 1;
                    self.link.send(bytes, self.now);
                    self.free_at = self.free_at.max(self.now) + Duration::from_secs_f32(bytes as f32 / speed);
                    self.receipts.push_back(self.free_at + self.round_trip);
                    lag = lag.max(self.free_at - self.now);
                }
            }
            (frames / seconds, lag.as_millis())
        }
    }

    #[test]
    fn a_slow_link_is_kept_full_and_never_far_behind() {
        for round_trip in [1, 50, 300] {
            for (bytes, speed) in [(20_000, 125_000.0), (100_000, 1_250_000.0)] {
                let (frames, lag) = Wire::new(round_trip).play(10, bytes, speed);
                assert!(frames >= (0.9 * speed / bytes as f32) as u32 && lag < 250, "{round_trip}: {frames}, {lag}");
            }
        }
    }

    #[test]
    fn delay_alone_costs_no_frames() {
        let mut wire = Wire::new(300);
        wire.play(1, 30_000, 1e8);
        assert_eq!(wire.play(5, 30_000, 1e8).0, 50);
    }

    #[test]
    fn a_link_that_slows_and_recovers_is_followed() {
        let mut wire = Wire::new(30);
        wire.play(2, 20_000, 1e8);
        wire.play(3, 20_000, 125_000.0);
        assert!(wire.play(5, 20_000, 125_000.0).1 < 250);
        wire.play(2, 20_000, 1e8);
        assert_eq!(wire.play(2, 20_000, 1e8).0, 50);
    }

    #[test]
    fn a_frame_that_takes_seconds_is_waited_for_and_shows_the_link_to_be_narrow() {
        let mut wire = Wire::new(30);
        wire.play(10, 150_000, 30_000.0);
        assert!(wire.play(30, 150_000, 30_000.0).1 < 5250);
        assert!(wire.link.is_narrow());
        wire.play(8, 20_000, 1_250_000.0);
        assert!(!wire.link.is_narrow());
    }

    #[test]
    fn lost_receipts_do_not_freeze_the_screen() {
        let mut wire = Wire::new(30);
        wire.play(1, 20_000, 1e8);
        wire.receipts.clear();
        wire.play(5, 20_000, 1e8);
        assert_eq!(wire.play(2, 20_000, 1e8).0, 50);
    }

    #[test]
    fn a_terminal_that_never_answers_gets_every_frame_and_few_questions() {
        let mut link = Link::default();
        let now = Instant::now();
        while link.wants_receipt() {
            link.send(1_000_000, now);
        }
        assert_eq!(link.wait(now + LATE), Duration::ZERO);
        assert_eq!(link.patience(now + LONGEST_GOODBYE), Duration::ZERO);
    }
}
