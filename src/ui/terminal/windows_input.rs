//! Reads a Windows console, which gives a reply as the presses of its characters, all at once.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crossterm::event::{self, Event};

use super::replies::{self, Reading, Received};
use super::windows_keys::WindowsKeys;

/// Passes on all that comes, until the console closes. Esc is a key of its own here, and never has to wait.
#[cfg_attr(unix, expect(dead_code, reason = "only the rest is tested there"))]
pub(super) fn read(_is_reply_due: &AtomicBool, mut pass: impl FnMut(Received)) {
    let waiting = || if event::poll(Duration::ZERO).ok()? { event::read().ok() } else { None };
    let mut keys = WindowsKeys::default();
    loop {
        let mut was_waiting = event::poll(Duration::ZERO).unwrap_or(false);
        let Ok(first) = event::read() else { return };
        for received in sort(first, waiting) {
            match received {
                Received::Event(event) => {
                    if let Some(meant) = keys.interpret(event, was_waiting) {
                        pass(Received::Event(meant));
                    }
                }
                reply => pass(reply),
            }
            was_waiting = true;
        }
    }
}

/// The reply that starts with an event, or else the events that were read to find that out.
///
/// crossterm drops the escape that comes first, since no key goes with it.
fn sort(first: Event, mut waiting: impl FnMut() -> Option<Event>) -> Vec<Received> {
    let mut sorted = Vec::new();
    let mut text = String::new();
    // Where the text starts among the events.
    let mut start = 0;
    let mut next = Some(first);
    while let Some(event) = next {
        let typed = event.as_key_press_event().and_then(|key| key.code.as_char());
        sorted.push(Received::Event(event));
        if let Some(typed) = typed {
            text.push(typed);
            match replies::read(text.as_bytes()) {
                Reading::Whole(reply) => {
                    sorted.truncate(start);
                    sorted.push(Received::Reply(reply));
                    break;
                }
                Reading::Partial => {}
                _ if replies::read(typed.to_string().as_bytes()) == Reading::Partial => {
                    text = typed.into();
                    start = sorted.len() - 1;
                }
                _ => break,
            }
        }
        next = if text.is_empty() { None } else { waiting() };
    }
    sorted
}

#[cfg(test)]
mod tests {
    use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

    use super::*;

    /// The keys that are pressed, and the replies, when all that text is waiting.
    fn sorted(text: &str, kinds: &[KeyEventKind]) -> String {
        let key = |typed, kind| Event::Key(KeyEvent::new_with_kind(KeyCode::Char(typed), KeyModifiers::NONE, kind));
        let mut events = text.chars().flat_map(|typed| kinds.iter().map(move |&kind| key(typed, kind)));
        let mut seen = String::new();
        while let Some(first) = events.next() {
            for received in sort(first, || events.next()) {
                match received {
                    Received::Event(event) => {
                        seen.extend(event.as_key_press_event().and_then(|key| key.code.as_char()))
                    }
                    Received::Reply(reply) => seen += &format!("<{reply:?}>"),
                }
            }
        }
        seen
    }

    #[test]
    fn replies_are_told_from_keys_with_or_without_releases() {
        for kinds in [&[KeyEventKind::Press][..], &[KeyEventKind::Press, KeyEventKind::Release]] {
            assert_eq!(
                sorted("a[?61;4cP[0nP>|WezTerm 1\\Paul[1]_", kinds),
                "a<Attributes([61, 4])>P<Receipt><Name(\"WezTerm 1\")>Paul[1]_"
            );
        }
    }
}
