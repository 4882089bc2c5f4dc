//! Players' names.

use std::fmt;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::store::slug;
use crate::base::{Problem, printable, stable_hash};

/// Any text that is not blank. It prints harmlessly, and letter case and Unicode form do not make two of them.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Name(String);

impl Name {
    /// In characters.
    pub(crate) const LONGEST: usize = 64;

    pub(crate) fn new(typed: &str) -> Result<Self, Problem> {
        let name = typed.trim();
        if (1..=Self::LONGEST).contains(&name.chars().count()) {
            Ok(Self(name.into()))
        } else {
            Err(Problem::new(format!("a player's name has 1 to {} characters", Self::LONGEST)))
        }
    }

    /// Names the player's files: what can be read of the name, and a hash that tells `a/b` from `ab`.
    pub(super) fn stem(&self) -> String {
        // Going through capitals makes `ß` and `ss` alike, and both forms of sigma.
        let folded: String = self.0.nfkd().collect::<String>().to_lowercase().to_uppercase().nfkc().collect();
        let readable = Some(slug(&folded)).filter(|slug| !slug.is_empty());
        format!("{}-{:016x}", readable.as_deref().unwrap_or("player"), stable_hash(folded.bytes()))
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.stem() == other.stem()
    }
}

impl TryFrom<String> for Name {
    type Error = Problem;

    fn try_from(typed: String) -> Result<Self, Problem> {
        Self::new(&typed)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&printable(&self.0))
    }
}
