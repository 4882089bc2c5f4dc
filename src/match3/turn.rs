//! What a player does. A turn is text, so that replays and the command line come free.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Flow, Kind, Pos, ScriptFailure, Shortage, Swap};
use crate::base::{Lang, Problem, Text, printable};

/// Written `2,3:2,4`, `id@2,3`, `id@2,3=F`, `id@2,3=5,1`, `id@1,1=1,2=2,2`, `id=left`, `pick=id`, `sell=id`,
/// `reroll` or `skip`.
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
    /// A move that is one step, as an arrow key is.
    Direction {
        id: String,
        step: Pos,
    },
    /// One of the relics on offer.
    Pick(String),
    /// In a shop: a relic that is held.
    Sell(String),
    Reroll,
    /// Leaves an offer.
    Skip,
}

/// What a move is played at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    /// In order.
    Cells(Vec<Pos>),
    Direction(Pos),
}

impl Turn {
    /// The words before an `=` that name no move.
    pub(crate) const RESERVED_IDS: [&str; 2] = ["pick", "sell"];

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

    pub(crate) fn of_move(id: &str, aim: &Aim) -> Self {
        match *aim {
            Aim::Cells(ref cells) => Self::aimed(id, cells),
            Aim::Direction(step) => Self::Direction { id: id.into(), step },
        }
    }

    pub(crate) fn aim(&self) -> Aim {
        if let Self::Direction { step, .. } = *self { Aim::Direction(step) } else { Aim::Cells(self.cells()) }
    }

    /// The bonus or the move that it names.
    pub(crate) fn id(&self) -> Option<&str> {
        match self {
            Self::Bonus { id, .. } | Self::Chain { id, .. } | Self::Direction { id, .. } => Some(id),
            _ => None,
        }
    }

    /// The same turn, with the full form of any id that it names.
    pub(crate) fn with_full_id(&self, full_id: impl Fn(&str) -> String) -> Self {
        let mut turn = self.clone();
        match &mut turn {
            Self::Bonus { id, .. } | Self::Chain { id, .. } | Self::Direction { id, .. } => *id = full_id(id),
            Self::Pick(id) | Self::Sell(id) => *id = full_id(id),
            Self::Swap(_) | Self::Reroll | Self::Skip => {}
        }
        turn
    }

    /// Whether it answers an offer, and so comes after a win.
    pub(crate) fn is_shopping(&self) -> bool {
        matches!(self, Self::Pick(_) | Self::Sell(_) | Self::Reroll | Self::Skip)
    }

    /// The cells that it is aimed at, in order.
    pub(crate) fn cells(&self) -> Vec<Pos> {
        match self {
            Self::Swap(_) | Self::Bonus { choice: Some(Choice::Cell(_)), .. } => self.ends().into(),
            Self::Bonus { at, .. } => vec![*at],
            Self::Chain { cells, .. } => cells.clone(),
            _ => Vec::new(),
        }
    }

    /// The cell where it starts, and the one where it ends.
    pub(crate) fn ends(&self) -> [Pos; 2] {
        match *self {
            Self::Swap(Swap { from, to }) | Self::Bonus { at: from, choice: Some(Choice::Cell(to)), .. } => [from, to],
            Self::Bonus { at, .. } => [at, at],
            Self::Chain { ref cells, .. } => [cells.first(), cells.last()].map(|end| end.copied().unwrap_or_default()),
            _ => Default::default(),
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    LevelOver,
    OffTheBoard,
    NotNeighbours,
    Hole,
    Blocked,
    Empty,
    Held,
    Wall,
    Identical,
    NoMatch,
    NoSuchBonus,
    OutOfStock,
    WrongChoice,
    CannotPay(Box<Shortage>),
    /// An effect or an `allow` returned false, with no reason, or with this one.
    Declined,
    NotAllowed,
    ByScript(Box<Text>),
    NoSwaps,
    BrokenChain,
    NotOffered,
    NoShop,
    NoSlot,
    NoFigureSlot,
    NotOwned,
    NoReroll,
    MustPick,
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
            Self::Direction { id, step } => write!(f, "{id}={}", Flow::word_for(*step)),
            Self::Pick(id) => write!(f, "pick={id}"),
            Self::Sell(id) => write!(f, "sell={id}"),
            Self::Reroll => write!(f, "reroll"),
            Self::Skip => write!(f, "skip"),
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
        let plain = |word: &str| word.trim().to_lowercase();
        if let Some((before, after)) = text.split_once('=') {
            let id = plain(before);
            let after = plain(after);
            return match (&*id, Flow::DIRECTIONS.iter().find(|(word, _)| *word == after)) {
                ("pick", _) => Ok(Self::Pick(after)),
                ("sell", _) => Ok(Self::Sell(after)),
                (_, Some(&(_, step))) => Ok(Self::Direction { id, step }),
                (_, None) => Err(format!("`{after}` is no direction; write up, down, left or right")),
            };
        }
        let Some((from, to)) = text.split_once(':') else {
            return match &*plain(text) {
                "reroll" => Ok(Self::Reroll),
                "skip" => Ok(Self::Skip),
                _ => Err(format!("`{text}` is none of R,C:R,C, ID@R,C, ID=left, pick=ID, sell=ID, reroll and skip")),
            };
        };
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
            Self::Empty => "that cell is empty",
            Self::Held => "that item is held by a tile",
            Self::Wall => "a wall stands between the two cells",
            Self::Identical => "the two cells are identical",
            Self::NoMatch => "it must make a figure",
            Self::NoSuchBonus => "no such bonus or move is in play",
            Self::OutOfStock => "none of that bonus is left",
            Self::WrongChoice => "that is not what it asks for",
            Self::CannotPay(shortage) => {
                let Shortage { id, price, held, .. } = &**shortage;
                return write!(f, "it costs {price} {id}, and that counter is at {held}");
            }
            Self::Declined => "it declines: it would do nothing there",
            Self::NotAllowed => "a script does not allow that swap",
            Self::ByScript(reason) => return f.write_str(&printable(reason.get(Lang::En))),
            Self::NoSwaps => "this ruleset has no swaps",
            Self::BrokenChain => {
                "each cell of a chain must share a side with the one before, and be new to it, unless its move has \
                 `diagonal` or `revisit`"
            }
            Self::NotOffered => "that relic is not on offer",
            Self::NoShop => "no shop is open",
            Self::NoSlot => "every slot is taken; sell a relic first",
            Self::NoFigureSlot => "every slot for a figure is taken; sell one first",
            Self::NotOwned => "that relic is not one of those held",
            Self::NoReroll => "there is no new draw to be had",
            Self::MustPick => "a relic must be picked",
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
