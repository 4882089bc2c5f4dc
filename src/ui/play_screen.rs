//! What passes between a campaign and the screen that plays one of its levels, in either game.

use serde_json::Value;

use super::Context;
use super::screen::Screen;
use crate::base::Problem;
use crate::match3::Inventory;
use crate::progress::AnyRecording;

/// Where a level stands in the player's game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Setup {
    pub seed: u64,
    /// Such as "Farm 3/12", in the player's language.
    pub heading: String,
    /// `None` in practice, where there is no player.
    pub player: Option<String>,
    /// `None` where failing costs no life.
    pub lives: Option<u32>,
    /// What the last attempt left in [`AttemptReport::carried`].
    pub carried: Option<u64>,
    /// An earlier attempt at this very deal had help, and so this one counts as helped.
    pub was_helped: bool,
    /// The player's best score on this level.
    pub best: Option<u64>,
    /// Winning this level wins the campaign.
    pub is_last: bool,
}

/// A screen that plays one level. The campaign holds it, passes everything on to it, and asks after each input and
/// tick whether it has ended; so it never returns `Go::Back`.
pub(crate) trait PlayScreen: Screen {
    /// Why the screen is finished, once it has shown all that it had to.
    fn ending(&self) -> Option<Ending>;

    /// The level as it stands, to go on from in another run. A turn that is still being shown counts as played.
    fn snapshot(&self) -> Value;

    /// A number that changes when a new snapshot is worth saving: at each turn, and every few seconds of a clock.
    fn checkpoint(&self) -> u64;

    /// The attempt as it stands. One that is not won counts as lost.
    fn report(&self) -> AttemptReport;

    /// What the next level of the run gets, if this one is won.
    fn inventory(&self) -> Inventory {
        Inventory::default()
    }

    /// The attempt has been judged, and stays in sight with the lives that it left.
    fn show_lives(&mut self, _lives: Option<u32>) {}

    /// The scripts have been loaded again: go on from here, under what they now say.
    fn reload(&mut self, _cx: &Context) -> Result<(), Problem> {
        Ok(())
    }
}

/// What the contract and the pause offer.
#[derive(Clone, Copy)]
pub(crate) enum PauseChoice {
    Play,
    Rules,
    Settings,
    Restart,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Won,
    OutOfMoves,
    OutOfTime,
    /// A script lost the level.
    Lost,
    /// The player gives this attempt up for another.
    Restart,
    /// The player leaves, and may come back to the level as it is.
    Quit,
}

/// What an attempt at a level came to.
#[derive(Clone, Debug)]
pub(crate) struct AttemptReport {
    /// For the best scores.
    pub score: u64,
    /// One to three, for a level that is won.
    pub stars: u8,
    /// It took more hints than a level gives, or the maze's cheat.
    pub is_helped: bool,
    /// In a game with no lives, the score that the next attempt starts with. `None` there ends the game.
    pub carried: Option<u64>,
    /// A few lines for the end-of-level screen, in the player's language.
    pub details: Vec<String>,
    pub recording: AnyRecording,
}

impl AttemptReport {
    /// Whether `details` is a sum that ends in the game's total, to which `score` is only what the level added.
    pub(crate) fn shows_a_sum(&self) -> bool {
        matches!(self.recording, AnyRecording::Maze(_))
    }
}
