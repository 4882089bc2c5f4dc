//! Reads a terminal that sends bytes.
//!
//! crossterm's reader is not used: it drops some replies, and gives the others as keys.

use std::io::{self, ErrorKind};
use std::os::fd::AsRawFd;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use filedescriptor::{POLLIN, poll, pollfd};

use super::replies::{self, Reading, Received};

const ESCAPE: u8 = 0x1b;
/// While a reply is due, an escape may be the start of it, and waits this long for the rest.
const PATIENCE: Duration = Duration::from_millis(100);

/// Passes on all that comes, until the terminal closes.
pub(super) fn read(is_reply_due: &AtomicBool, pass: impl FnMut(Received)) {
    let mut decoder = InputDecoder::new(pass);
    let mut bytes = [0; 4096];
    let mut patience = None;
    loop {
        // To read before there is input would stop a job that is in the background.
        let mut input = [pollfd { fd: io::stdin().as_raw_fd(), events: POLLIN, revents: 0 }];
        let count = match poll(&mut input, patience) {
            Ok(0) => {
                decoder.give_up_waiting();
                patience = None;
                continue;
            }
            Ok(_) => rustix::io::read(io::stdin(), &mut bytes).map_err(io::Error::from),
            Err(filedescriptor::Error::Poll(error) | filedescriptor::Error::Io(error)) => Err(error),
            Err(_) => return,
        };
        match count {
            Ok(count @ 1..) => decoder.take(&bytes[..count]),
            Err(error) if matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::WouldBlock) => continue,
            _ => return,
        }
        patience = Some(if is_reply_due.load(Ordering::SeqCst) { PATIENCE } else { Duration::ZERO });
    }
}

struct InputDecoder<F> {
    pass: F,
    /// The start of a key or of a reply.
    held: Vec<u8>,
    /// The last byte was an escape, which has been passed on as a key.
    has_passed_escape: bool,
}

impl<F: FnMut(Received)> InputDecoder<F> {
    fn new(pass: F) -> Self {
        Self { pass, held: Vec::new(), has_passed_escape: false }
    }

    /// Takes the bytes of one read.
    fn take(&mut self, bytes: &[u8]) {
        const REPLY_STARTS: [&[u8]; 6] = [b"[?", b"[>", b"[0n", b"[6;", b"P>|", b"_G"];
        if self.has_passed_escape && REPLY_STARTS.iter().any(|start| bytes.starts_with(start)) {
            self.held.push(ESCAPE);
        }
        self.has_passed_escape = false;
        // Alt and a letter come in one read. In two, they are Esc and that letter.
        if self.held == [ESCAPE] && !matches!(bytes, [b'[' | b'O' | b'P' | b'_', ..]) {
            self.pass_key();
        }
        for &byte in bytes {
            self.take_byte(byte);
        }
    }

    fn take_byte(&mut self, byte: u8) {
        self.held.push(byte);
        let reading = self.held.strip_prefix(&[ESCAPE]).map_or(Reading::NoReply, replies::read);
        match reading {
            Reading::Whole(reply) => {
                self.held.clear();
                (self.pass)(Received::Reply(reply));
            }
            Reading::Partial => {}
            Reading::CutShort => {
                self.held.pop();
                let starts_another = self.held.len() > 1 && self.held.ends_with(&[ESCAPE]);
                self.give_up_waiting();
                self.has_passed_escape = false;
                self.held.clear();
                if starts_another {
                    self.held.push(ESCAPE);
                }
                self.take_byte(byte);
            }
            Reading::NoReply => self.pass_key(),
        }
    }

    /// What is both a whole key and the start of a reply is taken for the key.
    fn give_up_waiting(&mut self) {
        if matches!(self.held[..], [ESCAPE] | [ESCAPE, b'P' | b'_']) {
            self.has_passed_escape = self.held == [ESCAPE];
            self.pass_key();
        }
    }

    /// Does nothing while the key is unfinished.
    fn pass_key(&mut self) {
        match terminput::Event::parse_from(&self.held) {
            Ok(None) => return,
            Ok(Some(event)) => {
                if let Ok(event) = terminput_crossterm::to_crossterm(event) {
                    (self.pass)(Received::Event(event));
                }
            }
            Err(_) => {}
        }
        self.held.clear();
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::{Event, KeyModifiers};

    use super::*;

    /// An empty read stands for a long wait.
    fn decoded<'a>(reads: impl IntoIterator<Item = &'a [u8]>) -> String {
        let mut words = Vec::new();
        let mut decoder = InputDecoder::new(|received| {
            words.push(match received {
                Received::Event(Event::Key(key)) if key.modifiers == KeyModifiers::CONTROL => format!("^{}", key.code),
                Received::Event(Event::Key(key)) => key.code.to_string(),
                Received::Event(other) => format!("{other:?}"),
                Received::Reply(reply) => format!("{reply:?}"),
            });
        });
        for bytes in reads {
            if bytes.is_empty() {
                decoder.give_up_waiting();
            } else {
                decoder.take(bytes);
            }
        }
        words.join(" ")
    }

    fn of_reads(reads: &str) -> String {
        decoded(reads.split('/').map(str::as_bytes))
    }

    #[test]
    fn replies_are_told_from_keys_wherever_they_are_cut() {
        let sent = "a\x1bP>|foot(1.2)\x1b\\é\x1b_Gi=31;OK\x1b\\\x1b[A\x1b[6;18;9t\x1b[?1;3S\x1b\x1b[?62;c\x03\x1b[0n";
        let expected = "a Name(\"foot(1.2)\") é HasKitty Up Font(Size { width: 9, height: 18 }) Other Esc \
                        Attributes([62]) ^c Receipt";
        for length in 1..=sent.len() {
            assert_eq!(decoded(sent.as_bytes().chunks(length)), expected, "{length}");
        }
    }

    #[test]
    fn the_rest_of_a_reply_is_never_typed_however_late_it_comes() {
        assert_eq!(of_reads("\x1b[?6//2;4cx"), "Attributes([62, 4]) x");
        assert_eq!(of_reads("\x1bP>|a\x1b//\\x"), "Name(\"a\") x");
        assert_eq!(of_reads("\x1b//[0nx"), "Esc Receipt x");
    }

    #[test]
    fn a_key_that_starts_as_a_reply_does_swallows_no_other() {
        assert_eq!(of_reads("\x1b/j"), "Esc j");
        assert_eq!(of_reads("\x1b//[x"), "Esc [ x");
        assert_eq!(of_reads("\x1bPx\x1b_//y"), "P x _ y");
        assert_eq!(of_reads("\x1b[\x03\x1b[?1\x03\x1bP>|cut\x03\x1b_Gcut\x1b[A"), "^c ^c ^c Up");
        assert_eq!(of_reads("\x1b[200~\x1b[0n\x1b[201~"), "Paste(\"\\u{1b}[0n\")");
    }
}
