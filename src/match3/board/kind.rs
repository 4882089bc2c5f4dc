//! Kinds of item, each named by a capital letter.

use std::fmt;
use std::num::NonZeroU8;

use serde::{Deserialize, Serialize};

use super::cells::ones;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "char", into = "char")]
pub(crate) struct Kind(NonZeroU8);

impl Kind {
    pub(crate) const COUNT: usize = 26;

    /// The kind with this letter, in either case.
    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        let number = if letter.is_ascii_alphabetic() { letter.to_ascii_uppercase() as u8 - b'A' + 1 } else { 0 };
        NonZeroU8::new(number).map(Self)
    }

    /// The kind that a text of one letter names.
    pub(crate) fn named(text: &str) -> Option<Self> {
        text.parse().ok().and_then(Self::from_letter)
    }

    pub(crate) fn letter(self) -> char {
        char::from(b'A' + self.index() as u8)
    }

    /// From 0 for `A`.
    pub(crate) fn index(self) -> usize {
        usize::from(self.0.get() - 1)
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        ('A'..='Z').filter_map(Self::from_letter)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.letter().fmt(f)
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl TryFrom<char> for Kind {
    type Error = &'static str;

    fn try_from(letter: char) -> Result<Self, Self::Error> {
        Self::from_letter(letter).ok_or("a kind is a letter from A to Z")
    }
}

impl From<Kind> for char {
    fn from(kind: Kind) -> Self {
        kind.letter()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct KindSet(u32);

impl KindSet {
    pub(crate) const ALL: Self = Self((1 << Kind::COUNT) - 1);

    pub(crate) fn has(self, kind: Kind) -> bool {
        self.0 >> kind.index() & 1 == 1
    }

    pub(crate) fn with(self, kind: Kind) -> Self {
        Self(self.0 | 1 << kind.index())
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Kind> {
        ones(self.0.into()).map(|index| Kind(NonZeroU8::MIN.saturating_add(index as u8)))
    }
}

impl FromIterator<Kind> for KindSet {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Self {
        kinds.into_iter().fold(Self::default(), Self::with)
    }
}
