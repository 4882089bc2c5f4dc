//! What a player does. A turn is text, so that replays and the command line come free.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Kind, Pos, ScriptFailure, Swap};
use crate::base::Problem;

/// Written `2,3:2,4`, `id@2,3`, `id@2,3=F` or `id@2,3=5,1`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) enum Turn {
    Swap(Swap),
    Bonus { id: String, at: Pos, choice: Option<Choice> },
}

impl Turn {
    pub(crate) fn swap(from: Pos, to: Pos) -> Self {
        Self::Swap(Swap { from, to })
    }

    /// The cell where it starts, and the one where it ends.
    pub(crate) fn ends(&self) -> [Pos; 2] {
        match *self {
            Self::Swap(Swap { from, to }) | Self::Bonus { at: from, choice: Some(Choice::Cell(to)), .. } => [from, to],
            Self::Bonus { at, .. } => [at, at],
        }
    }
}

/// The answer to what a bonus asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    Kind(Kind),
    Cell(Pos),
}

/// Why a turn was not played. It cost nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    LevelOver,
    OffTheBoard,
    NotNeighbours,
    Hole,
    Blocked,
    Identical,
    NoMatch,
    NoSuchBonus,
    OutOfStock,
    WrongChoice,
    Declined,
}

#[derive(Clone, Debug)]
pub(crate) enum TurnError {
    Refused(Refusal),
    Failed(ScriptFailure),
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Swap(Swap { from, to }) => write!(f, "{from}:{to}"),
            Self::Bonus { id, at, choice: None } => write!(f, "{id}@{at}"),
            Self::Bonus { id, at, choice: Some(Choice::Kind(kind)) } => write!(f, "{id}@{at}={kind}"),
            Self::Bonus { id, at, choice: Some(Choice::Cell(cell)) } => write!(f, "{id}@{at}={cell}"),
        }
    }
}

impl FromStr for Turn {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Some((id, aim)) = text.split_once('@') {
            let (at, choice) = aim.split_once('=').map_or((aim, None), |(at, choice)| (at, Some(choice.trim())));
            let choice = choice.map(|choice| match Kind::named(choice) {
                Some(kind) => Ok(Choice::Kind(kind)),
                None => choice.parse().map(Choice::Cell).map_err(|_| format!("`{choice}` is no kind and no position")),
            });
            return Ok(Self::Bonus { id: id.trim().to_lowercase(), at: at.parse()?, choice: choice.transpose()? });
        }
        let (from, to) = text.split_once(':').ok_or_else(|| format!("`{text}` is neither R,C:R,C nor BONUS@R,C"))?;
        Ok(Self::swap(from.parse()?, to.parse()?))
    }
}

impl TryFrom<String> for Turn {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Turn> for String {
    fn from(turn: Turn) -> Self {
        turn.to_string()
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::LevelOver => "the level is over",
            Self::OffTheBoard => "that cell is off the board",
            Self::NotNeighbours => "only cells that share a side can be swapped",
            Self::Hole => "that cell is a hole",
            Self::Blocked => "a tile blocks that cell",
            Self::Identical => "the two cells are identical",
            Self::NoMatch => "in this ruleset a swap must make a figure",
            Self::NoSuchBonus => "no such bonus is in play",
            Self::OutOfStock => "none of that bonus is left",
            Self::WrongChoice => "that is not what the bonus asks for",
            Self::Declined => "the bonus declines: it would do nothing there",
        })
    }
}

impl From<Refusal> for TurnError {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<ScriptFailure> for TurnError {
    fn from(failure: ScriptFailure) -> Self {
        Self::Failed(failure)
    }
}

impl From<TurnError> for Problem {
    fn from(error: TurnError) -> Self {
        match error {
            TurnError::Refused(refusal) => Self::new(format!("the turn is refused: {refusal}")),
            TurnError::Failed(failure) => failure.into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_turn_reads_back_as_written() {
        for text in ["1,3:2,3", "spade@3,4", "spade@1,2=S", "spade@1,2=5,6"] {
            assert_eq!(text.parse::<Turn>().unwrap().to_string(), text);
        }
    }

    proptest! {
        #![proptest_config(crate::base::seeded_cases(2000))]

        #[test]
        fn any_text_is_a_turn_or_an_error(text in "([a-zé]{0,3}@)?(-?[0-9]{0,21}[,:= ]?){0,4}[A-Z]?") {
            if let Ok(turn) = text.parse::<Turn>() {
                prop_assert_eq!(turn.to_string().parse(), Ok(turn));
            }
        }
    }
}
