//! How large a frame the terminal can take, judged by how long it keeps a write waiting.

use std::time::Duration;

/// The wait for each frame that is aimed at on a slow link, in seconds. It leaves a margin over 20 frames a second.
const LONGEST_WAIT: f32 = 0.032;
const FEWEST_BYTES: f32 = 1500.0;

#[derive(Default)]
pub(super) struct Bandwidth {
    /// A running mean, in seconds: a link takes data in bursts, so one write says little.
    wait: f32,
    frame_bytes: Option<f32>,
}

impl Bandwidth {
    pub(super) fn note(&mut self, bytes: usize, wait: Duration) {
        let bytes = bytes as f32;
        if bytes < FEWEST_BYTES / 2.0 {
            return;
        }
        self.wait += (wait.as_secs_f32().min(4.0 * LONGEST_WAIT) - self.wait) / 5.0;
        self.frame_bytes = if self.wait > LONGEST_WAIT {
            let cut = (LONGEST_WAIT / self.wait).sqrt();
            Some((self.frame_bytes.unwrap_or(bytes) * cut).max(FEWEST_BYTES))
        } else {
            // The limit is lifted once frames no longer come near it.
            self.frame_bytes.map(|limit| limit * 1.01).filter(|&limit| limit < 8.0 * bytes)
        };
    }

    /// The bytes that a moving picture should keep within, if the terminal has been seen to fall behind.
    pub(super) fn frame_bytes(&self) -> Option<f32> {
        self.frame_bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The size of each of some frames that would take 30 KB, sent at that many bytes a second.
    fn send(bandwidth: &mut Bandwidth, frames: usize, speed: f32) -> Vec<f32> {
        let frame = |_| {
            let bytes = bandwidth.frame_bytes().unwrap_or(f32::MAX).min(30_000.0);
            bandwidth.note(bytes as usize, Duration::from_secs_f32(bytes / speed));
            bytes
        };
        (0..frames).map(frame).collect()
    }

    #[test]
    fn frames_shrink_to_fit_a_slow_link_and_grow_back_on_a_fast_one() {
        let mut bandwidth = Bandwidth::default();
        let slow = send(&mut bandwidth, 300, 250_000.0);
        assert!(slow[10..].iter().all(|&bytes| bytes < 250_000.0 / 20.0), "{slow:?}");
        assert!(slow[150..].iter().all(|&bytes| bytes > 6000.0), "{slow:?}");
        assert_eq!(send(&mut bandwidth, 200, 1e8).last(), Some(&30_000.0));
    }
}
