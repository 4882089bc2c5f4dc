//! What a player does. A turn is text, so that replays and the command line come free.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Kind, Pos, ScriptFailure, Swap};
use crate::base::Problem;

/// Written `2,3:2,4`, `id@2,3`, `id@2,3=F`, `id@2,3=5,1`, `id@1,1=1,2=2,2` or `pick=id`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) enum Turn {
    Swap(Swap),
    /// A bonus, or a move aimed at one cell or two.
    Bonus {
        id: String,
        at: Pos,
        choice: Option<Choice>,
    },
    /// A move through three cells or more.
    Chain {
        id: String,
        cells: Vec<Pos>,
    },
    /// One of the relics on offer.
    Pick(String),
}

impl Turn {
    pub(crate) fn swap(from: Pos, to: Pos) -> Self {
        Self::Swap(Swap { from, to })
    }

    /// A move aimed at these cells, in order.
    pub(crate) fn aimed(id: &str, cells: &[Pos]) -> Self {
        match *cells {
            [at] => Self::Bonus { id: id.into(), at, choice: None },
            [at, second] => Self::Bonus { id: id.into(), at, choice: Some(Choice::Cell(second)) },
            _ => Self::Chain { id: id.into(), cells: cells.into() },
        }
    }

    /// The bonus or the move that it names.
    pub(crate) fn id(&self) -> Option<&str> {
        if let Self::Bonus { id, .. } | Self::Chain { id, .. } = self { Some(id) } else { None }
    }

    /// The cells that it is aimed at, in order.
    pub(crate) fn cells(&self) -> Vec<Pos> {
        match self {
            Self::Swap(_) | Self::Bonus { choice: Some(Choice::Cell(_)), .. } => self.ends().into(),
            Self::Bonus { at, .. } => vec![*at],
            Self::Chain { cells, .. } => cells.clone(),
            Self::Pick(_) => Vec::new(),
        }
    }

    /// The cell where it starts, and the one where it ends.
    pub(crate) fn ends(&self) -> [Pos; 2] {
        match *self {
            Self::Swap(Swap { from, to }) | Self::Bonus { at: from, choice: Some(Choice::Cell(to)), .. } => [from, to],
            Self::Bonus { at, .. } => [at, at],
            Self::Chain { ref cells, .. } => [cells.first(), cells.last()].map(|end| end.copied().unwrap_or_default()),
            Self::Pick(_) => Default::default(),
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
    NoSwaps,
    BrokenChain,
    NotOffered,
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
            Self::Chain { id, cells } => {
                write!(f, "{id}@{}", cells.iter().map(Pos::to_string).collect::<Vec<_>>().join("="))
            }
            Self::Pick(id) => write!(f, "pick={id}"),
        }
    }
}

impl FromStr for Turn {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Some((id, aim)) = text.split_once('@') {
            if aim.matches('=').count() > 1 {
                let cells = aim.split('=').map(str::parse).collect::<Result<_, _>>()?;
                return Ok(Self::Chain { id: id.trim().to_lowercase(), cells });
            }
            let (at, choice) = match aim.split_once('=') {
                Some((at, choice)) => (at, Some(choice.trim())),
                None => (aim, None),
            };
            let choice = choice.map(|choice| match Kind::named(choice) {
                Some(kind) => Ok(Choice::Kind(kind)),
                None => choice.parse().map(Choice::Cell).map_err(|_| format!("`{choice}` is no kind and no position")),
            });
            return Ok(Self::Bonus { id: id.trim().to_lowercase(), at: at.parse()?, choice: choice.transpose()? });
        }
        if let Some((word, id)) = text.split_once('=')
            && word.trim().eq_ignore_ascii_case("pick")
        {
            return Ok(Self::Pick(id.trim().to_lowercase()));
        }
        let (from, to) =
            text.split_once(':').ok_or_else(|| format!("`{text}` is none of R,C:R,C, ID@R,C and pick=ID"))?;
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
            Self::NoMatch => "it must make a figure",
            Self::NoSuchBonus => "no such bonus or move is in play",
            Self::OutOfStock => "none of that bonus is left",
            Self::WrongChoice => "that is not what it asks for",
            Self::Declined => "it declines: it would do nothing there",
            Self::NoSwaps => "this ruleset has no swaps",
            Self::BrokenChain => "each cell of a chain must share a side with the one before, and be new to it",
            Self::NotOffered => "that relic is not on offer",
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
        for text in ["1,3:2,3", "spade@3,4", "spade@1,2=S", "spade@1,2=5,6", "chain@1,1=1,2=2,2", "pick=spade"] {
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
