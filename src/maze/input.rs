//! What the player does in one tick, and how a run of ticks is written down.

use serde::{Deserialize, Serialize};

use super::TICKS_A_SECOND;
use super::level::MOST_SECONDS;

const MOST_TICKS: usize = (MOST_SECONDS * TICKS_A_SECOND) as usize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MazeInput {
    /// 1 forward, -1 back.
    pub walk: i8,
    /// Walks at half speed.
    pub is_slow: bool,
    /// 1 right, -1 left.
    pub turn: i8,
    pub action: Option<Action>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    OpenWall,
    AerialOn,
    AerialOff,
    Cheat,
    /// Ends the attempt as if its time had run out.
    GiveUp,
}

const WALKS: [(char, i8); 2] = [('F', 1), ('B', -1)];
const TURNS: [(char, i8); 2] = [('R', 1), ('L', -1)];
const ACTIONS: [(char, Action); 5] = [
    ('O', Action::OpenWall),
    ('U', Action::AerialOn),
    ('D', Action::AerialOff),
    ('C', Action::Cheat),
    ('G', Action::GiveUp),
];

impl From<Action> for MazeInput {
    fn from(action: Action) -> Self {
        Self { action: Some(action), ..Self::default() }
    }
}

impl MazeInput {
    fn letters(self) -> String {
        fn letter<T: PartialEq>(table: &[(char, T)], wanted: Option<T>) -> Option<char> {
            table.iter().find(|(_, meaning)| Some(meaning) == wanted.as_ref()).map(|&(letter, _)| letter)
        }
        let walk = Some(self.walk.signum());
        let turn = Some(self.turn.signum());
        let slow = self.is_slow.then_some('S');
        [letter(&WALKS, walk), slow, letter(&TURNS, turn), letter(&ACTIONS, self.action)]
            .into_iter()
            .flatten()
            .collect()
    }

    fn from_letters(letters: &str) -> Option<Self> {
        fn meaning<T: Copy>(table: &[(char, T)], letters: &str) -> Option<T> {
            table.iter().find(|&&(letter, _)| letters.contains(letter)).map(|&(_, meaning)| meaning)
        }
        let walk = meaning(&WALKS, letters).unwrap_or(0);
        let turn = meaning(&TURNS, letters).unwrap_or(0);
        let input = Self { walk, is_slow: letters.contains('S'), turn, action: meaning(&ACTIONS, letters) };
        // Writing it again catches unknown letters, repeats and a wrong order.
        if input.letters() == letters { Some(input) } else { None }
    }
}

/// An input for each tick. As text, each run is a count and its letters: `40F 12FR 1O 30`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Inputs(pub Vec<MazeInput>);

impl From<Inputs> for String {
    fn from(inputs: Inputs) -> Self {
        let runs = inputs.0.chunk_by(PartialEq::eq).map(|run| format!("{}{}", run.len(), run[0].letters()));
        runs.collect::<Vec<_>>().join(" ")
    }
}

impl TryFrom<String> for Inputs {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let mut inputs = Vec::new();
        for run in text.split_whitespace() {
            let (count, letters) = run.split_at(run.find(|c: char| !c.is_ascii_digit()).unwrap_or(run.len()));
            let (Ok(count), Some(input)) = (count.parse::<usize>(), MazeInput::from_letters(letters)) else {
                return Err(format!("`{run:.20}` is not a count of ticks and their keys, such as `12FR`"));
            };
            if count > MOST_TICKS - inputs.len() {
                return Err(format!("the inputs run past the limit of {MOST_SECONDS} seconds"));
            }
            inputs.resize(inputs.len() + count, input);
        }
        Ok(Self(inputs))
    }
}
