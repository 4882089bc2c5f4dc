//! What passes between a campaign and the screen that plays one of its levels, in either game.

use super::Context;
use super::screen::Screen;
use crate::base::Problem;
use crate::campaign::{MarkedScore, PausedLevel, PlayedLevel, Upcoming};
use crate::content::Landscape;
use crate::session::{Feats, Session};

/// Where a level stands in the player's game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Setup {
    /// Such as "Farm 3/12", in the player's language.
    pub heading: String,
    /// `None` in practice, where there is no player.
    pub player: Option<String>,
    /// `None` where failing costs no life.
    pub lives: Option<u32>,
    /// The player's best score on this level. An endless game may have a second, with a mark.
    pub best: Vec<MarkedScore>,
    /// Winning this level wins the campaign.
    pub is_last: bool,
    pub landscape: Landscape,
    /// The screen before has said all that the level's card would.
    pub skips_card: bool,
    /// For a shop to show: the next level, and the run's kit, stake and seed.
    pub upcoming: Option<Upcoming>,
    pub terms: Option<String>,
    /// Of the levels that the run has played.
    pub feats: Feats,
}

impl Setup {
    pub(crate) fn feats_with(&self, session: &Session) -> Feats {
        let mut feats = self.feats.clone();
        feats.merge(session.feats());
        feats
    }
}

/// A screen that plays one level. The campaign holds it, passes everything on to it, and asks after each input and
/// tick whether it has ended; so it never returns `Go::Back`.
pub(crate) trait PlayScreen: Screen {
    /// Why the screen is finished, once it has shown all that it had to.
    fn ending(&self) -> Option<Ending>;

    /// The level as it stands, to go on from in another run. A turn that is still being shown counts as played.
    fn paused(&self) -> PausedLevel;

    /// A number that changes when the level is worth saving again: at each turn, and every few seconds of a clock.
    fn checkpoint(&self) -> u64;

    fn played(&self) -> PlayedLevel;

    /// A few lines for the end-of-level screen, in the player's language.
    fn details(&self) -> Vec<String>;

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
