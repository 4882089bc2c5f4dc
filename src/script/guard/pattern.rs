//! The cost of a Lua pattern search.
//!
//! Lua's matcher cannot be interrupted, and can backtrack for years. Its worst case is no guide to a fair price, since
//! ordinary patterns never come near it. So each search is first run here, along the same path, counting steps.

use std::ops::Range;

/// Lua gives up at 200 levels, so the estimate need not follow it much further.
const DEEPEST: usize = 210;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SearchMode {
    /// `find` of plain text.
    Plain,
    /// `find` and `match`.
    First,
    /// `gmatch`, for which `^` is no anchor.
    Iterate,
    /// `gsub`.
    Replace,
}

#[derive(Debug, Default)]
pub(super) struct SearchCost {
    pub steps: u64,
    pub matches: u64,
}

/// What a search from that byte will cost. The count stops once it is past `most` steps.
pub(super) fn estimate(search: SearchMode, subject: &[u8], pattern: &[u8], start: usize, most: u64) -> SearchCost {
    let cost = SearchCost { steps: pattern.len() as u64, matches: 0 };
    let mut estimator = CostEstimator { subject, captures: Vec::new(), cost, most };
    estimator.search(search, pattern, start).ok();
    estimator.cost
}

/// The search ends here: it is too dear, or Lua will refuse the pattern at this point.
struct Halt;

/// Where a match ends, if there is one.
type MatchEnd = Result<Option<usize>, Halt>;

#[derive(Clone)]
enum Capture {
    Open(usize),
    Closed(Range<usize>),
    Position,
}

struct CostEstimator<'a> {
    subject: &'a [u8],
    captures: Vec<Capture>,
    cost: SearchCost,
    most: u64,
}

impl CostEstimator<'_> {
    fn search(&mut self, search: SearchMode, pattern: &[u8], mut at: usize) -> Result<(), Halt> {
        let anchored = match search {
            SearchMode::First | SearchMode::Replace => pattern.strip_prefix(b"^"),
            SearchMode::Plain | SearchMode::Iterate => None,
        };
        let mut last_end = None;
        while at <= self.subject.len() {
            let end = match search {
                SearchMode::Plain => self.text(at, pattern)?,
                _ => self.attempt(at, anchored.unwrap_or(pattern), 0)?,
            };
            self.captures.clear();
            // Lua does not count a match that ends where the last one did.
            let found = if end == last_end { None } else { end };
            if found.is_some() {
                self.cost.matches += 1;
            }
            if anchored.is_some() || (found.is_some() && matches!(search, SearchMode::Plain | SearchMode::First)) {
                break;
            }
            at = found.unwrap_or(at + 1);
            last_end = found.or(last_end);
        }
        Ok(())
    }

    fn spend(&mut self, steps: usize) -> Result<(), Halt> {
        self.cost.steps += steps as u64;
        if self.cost.steps > self.most { Err(Halt) } else { Ok(()) }
    }

    fn attempt(&mut self, mut at: usize, mut pattern: &[u8], depth: usize) -> MatchEnd {
        if depth > DEEPEST {
            return Err(Halt);
        }
        loop {
            self.spend(1)?;
            let (end, rest) = match pattern {
                [] => return Ok(Some(at)),
                [b'$'] => return Ok((at == self.subject.len()).then_some(at)),
                [b'(', b')', rest @ ..] => return self.open(Capture::Position, at, rest, depth),
                [b'(', rest @ ..] => return self.open(Capture::Open(at), at, rest, depth),
                [b')', rest @ ..] => return self.close(at, rest, depth),
                [b'%', b'b', open, close, rest @ ..] => (self.balanced(at, *open, *close)?, rest),
                [b'%', b'f', rest @ ..] if rest.starts_with(b"[") => {
                    let (set, rest) = self.class(rest)?;
                    // To a frontier, each end of the subject is a NUL.
                    let before = if at == 0 { 0 } else { self.subject[at - 1] };
                    let after = self.subject.get(at).copied().unwrap_or(0);
                    let is_frontier = !accepts(set, before) && accepts(set, after);
                    (is_frontier.then_some(at), rest)
                }
                [b'%', b'b' | b'f', ..] => return Err(Halt),
                [b'%', digit @ b'0'..=b'9', rest @ ..] => {
                    match self.captures.get(usize::from(digit.wrapping_sub(b'1'))).cloned() {
                        Some(Capture::Closed(range)) => (self.text(at, &self.subject[range])?, rest),
                        Some(Capture::Position) => (None, rest),
                        _ => return Err(Halt),
                    }
                }
                _ => {
                    let (class, rest) = self.class(pattern)?;
                    match (self.holds(at, class)?, rest) {
                        (false, [b'*' | b'?' | b'-', rest @ ..]) => (Some(at), rest),
                        (false, _) => return Ok(None),
                        (true, [b'*', rest @ ..]) => return self.longest(at, class, rest, depth),
                        (true, [b'+', rest @ ..]) => return self.longest(at + 1, class, rest, depth),
                        (true, [b'-', rest @ ..]) => return self.shortest(at, class, rest, depth),
                        (true, [b'?', rest @ ..]) => match self.attempt(at + 1, rest, depth + 1)? {
                            None => (Some(at), rest),
                            found => return Ok(found),
                        },
                        (true, _) => (Some(at + 1), rest),
                    }
                }
            };
            let Some(end) = end else { return Ok(None) };
            at = end;
            pattern = rest;
        }
    }

    fn longest(&mut self, at: usize, class: &[u8], rest: &[u8], depth: usize) -> MatchEnd {
        let mut furthest = at;
        while self.holds(furthest, class)? {
            furthest += 1;
        }
        for end in (at..=furthest).rev() {
            if let Some(found) = self.attempt(end, rest, depth + 1)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn shortest(&mut self, mut at: usize, class: &[u8], rest: &[u8], depth: usize) -> MatchEnd {
        loop {
            let found = self.attempt(at, rest, depth + 1)?;
            if found.is_some() || !self.holds(at, class)? {
                return Ok(found);
            }
            at += 1;
        }
    }

    fn open(&mut self, capture: Capture, at: usize, rest: &[u8], depth: usize) -> MatchEnd {
        self.captures.push(capture);
        let found = self.attempt(at, rest, depth + 1)?;
        self.captures.pop();
        Ok(found)
    }

    fn close(&mut self, at: usize, rest: &[u8], depth: usize) -> MatchEnd {
        let mut captures = self.captures.iter().enumerate().rev();
        let innermost = captures.find_map(|(index, capture)| match capture {
            Capture::Open(start) => Some((index, *start)),
            _ => None,
        });
        let (index, start) = innermost.ok_or(Halt)?;
        self.captures[index] = Capture::Closed(start..at);
        let found = self.attempt(at, rest, depth + 1)?;
        self.captures[index] = Capture::Open(start);
        Ok(found)
    }

    fn balanced(&mut self, at: usize, open: u8, close: u8) -> MatchEnd {
        if self.subject.get(at) != Some(&open) {
            return Ok(None);
        }
        let mut unclosed = 1;
        for end in at + 1..self.subject.len() {
            self.spend(1)?;
            if self.subject[end] == close {
                unclosed -= 1;
            } else if self.subject[end] == open {
                unclosed += 1;
            }
            if unclosed == 0 {
                return Ok(Some(end + 1));
            }
        }
        Ok(None)
    }

    fn text(&mut self, at: usize, text: &[u8]) -> MatchEnd {
        let alike = self.subject[at..].iter().zip(text).take_while(|(a, b)| a == b).count();
        self.spend(1 + alike)?;
        Ok((alike == text.len()).then_some(at + alike))
    }

    fn holds(&mut self, at: usize, class: &[u8]) -> Result<bool, Halt> {
        self.spend(1 + class.len() / 4)?;
        Ok(self.subject.get(at).is_some_and(|&byte| accepts(class, byte)))
    }

    /// Splits off the class that a pattern starts with: a byte, a `%` class or a `[set]`.
    fn class<'p>(&mut self, pattern: &'p [u8]) -> Result<(&'p [u8], &'p [u8]), Halt> {
        let width = |at: usize| pattern.get(at).map(|&byte| if byte == b'%' { 2 } else { 1 }).ok_or(Halt);
        let mut end = width(0)?;
        if pattern[0] == b'[' {
            if pattern.get(1) == Some(&b'^') {
                end += 1;
            }
            end += width(end)?;
            while pattern.get(end) != Some(&b']') {
                end += width(end)?;
            }
            end += 1;
        }
        self.spend(end / 4)?;
        pattern.split_at_checked(end).ok_or(Halt)
    }
}

fn accepts(class: &[u8], byte: u8) -> bool {
    match class {
        [b'.'] => true,
        [b'%', letter] => in_class(*letter, byte),
        [b'[', b'^', set @ .., b']'] => !in_set(set, byte),
        [b'[', set @ .., b']'] => in_set(set, byte),
        _ => class == [byte],
    }
}

fn in_set(mut set: &[u8], byte: u8) -> bool {
    loop {
        let (found, rest) = match set {
            [] => return false,
            [b'%', letter, rest @ ..] => (in_class(*letter, byte), rest),
            // After a range that ends in `%`, Lua can take the set's own bracket for an escaped one.
            [b'%'] => return byte == b']',
            [low, b'-', high, rest @ ..] => ((*low..=*high).contains(&byte), rest),
            [one, rest @ ..] => (*one == byte, rest),
        };
        if found {
            return true;
        }
        set = rest;
    }
}

fn in_class(letter: u8, byte: u8) -> bool {
    let holds = match letter.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'g' => byte.is_ascii_graphic(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => matches!(byte, b' ' | b'\t'..=b'\r'),
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        b'z' => byte == 0,
        _ => return letter == byte,
    };
    holds == letter.is_ascii_lowercase()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::base::seeded_cases(4000))]

        #[test]
        fn an_estimate_finds_the_matches_that_lua_finds(
            subject in r"[ab1 ()\]\x00]{0,12}",
            pattern in r"(a|b|1|\.|%[adszSW1(]|%b\(\)|%f\[a\]|\[\^?[ab%\]-]{1,4}\]|\(a\*\)|\(\)|[*+?^$()-]){0,6}",
        ) {
            thread_local!(static LUA: mlua::Lua = mlua::Lua::new());
            let counts = "local s, p = ...
                local n = 0
                for _ in s:gmatch(p) do n = n + 1 end
                return s:match(p) and 1 or 0, n, select(2, s:gsub(p, ''))";
            let count = |search| estimate(search, subject.as_bytes(), pattern.as_bytes(), 0, u64::MAX).matches;
            let estimated = (count(SearchMode::First), count(SearchMode::Iterate), count(SearchMode::Replace));
            if let Ok(real) = LUA.with(|lua| lua.load(counts).call::<(u64, u64, u64)>((&*subject, &*pattern))) {
                prop_assert_eq!(estimated, real);
            }
        }
    }
}
