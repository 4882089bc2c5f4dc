//! How the engine reports what happens.

use super::{Board, Cue, GameState, LedgerLine, Status, Swap, Wave};
use crate::base::Text;

/// Is told each step of a turn as it happens. A bot reads what it needs on the spot; an [`EventLog`] keeps it all.
pub(crate) trait Observer {
    /// Whether it wants what only a screen needs, which costs time: what fell, and the scripts' cues.
    const IS_WATCHING: bool = false;

    fn extent(&self) -> TurnExtent {
        TurnExtent::Whole
    }

    fn swapped(&mut self, _swap: Swap, _after: &Board) {}

    fn wave(&mut self, _wave: &Wave, _after: &GameState) {}

    /// Scripts have scored and left the board alone, so that their wave does not count as one.
    fn scored(&mut self, _wave: &Wave, _after: &GameState) {}

    fn redealt(&mut self, _why: Redeal, _after: &Board) {}

    /// It comes before the wave that it belongs to, if there is one.
    fn cue(&mut self, _cue: Cue) {}
}

/// Nobody is watching.
impl Observer for () {}

/// How much of a turn an observer wants played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum TurnExtent {
    #[default]
    Whole,
    /// All but the finale of a win, which tells a bot nothing.
    WithoutFinale,
    /// The turn is left unfinished after this many waves, and has no finale.
    Waves(u32),
    /// The same, and it stops before the `settled` listeners: what an opponent does is no part of the player's turn.
    OwnWaves(u32),
}

impl TurnExtent {
    #[inline]
    pub(super) fn stops_after(self, waves: u32) -> bool {
        matches!(self, Self::Waves(limit) | Self::OwnWaves(limit) if waves >= limit)
    }
}

/// Why a board was dealt again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Redeal {
    HardStop,
    NoMove,
    /// The same, but the items were kept.
    Shuffled,
}

/// A step of a turn, with the board that it left.
#[derive(Clone, Debug)]
pub(crate) struct Event {
    pub kind: EventKind,
    pub board: Board,
}

#[derive(Clone, Debug)]
pub(crate) enum EventKind {
    /// An opening's first board.
    Dealt,
    Swapped(Swap),
    Wave(Box<Wave>, Status),
    Redealt(Redeal),
}

/// Everything that happened in a turn or an opening.
#[derive(Clone, Debug, Default)]
pub(crate) struct EventLog {
    pub events: Vec<Event>,
    /// Each with the number of the event that it belongs to. That may be one past the last.
    pub cues: Vec<(usize, Cue)>,
    pub extent: TurnExtent,
}

impl EventLog {
    /// A log that stops the turn after that many waves.
    pub(crate) fn up_to(waves: u32) -> Self {
        Self { extent: TurnExtent::Waves(waves), ..Self::default() }
    }

    /// A log of the first waves that the player's own turn makes.
    pub(crate) fn previewing(waves: u32) -> Self {
        Self { extent: TurnExtent::OwnWaves(waves), ..Self::default() }
    }

    /// Each wave, with the board after its fall.
    pub(crate) fn waves(&self) -> impl Iterator<Item = (&Wave, &Board)> {
        self.events.iter().filter_map(|event| match &event.kind {
            EventKind::Wave(wave, _) => Some((&**wave, &event.board)),
            _ => None,
        })
    }

    /// The lines of every wave.
    pub(crate) fn ledger(&self) -> impl Iterator<Item = &LedgerLine> {
        self.waves().flat_map(|(wave, _)| &wave.ledger)
    }

    pub(crate) fn said(&self) -> impl Iterator<Item = &Text> {
        self.cues.iter().filter_map(|(_, cue)| if let Cue::Say(text) = cue { Some(text) } else { None })
    }

    pub(crate) fn redeals(&self) -> impl Iterator<Item = Redeal> {
        self.events.iter().filter_map(|event| if let EventKind::Redealt(why) = event.kind { Some(why) } else { None })
    }

    pub(super) fn push(&mut self, kind: EventKind, board: &Board) {
        self.events.push(Event { kind, board: board.clone() });
    }
}

impl Observer for EventLog {
    const IS_WATCHING: bool = true;

    fn extent(&self) -> TurnExtent {
        self.extent
    }

    fn cue(&mut self, cue: Cue) {
        self.cues.push((self.events.len(), cue));
    }

    fn swapped(&mut self, swap: Swap, after: &Board) {
        self.push(EventKind::Swapped(swap), after);
    }

    fn wave(&mut self, wave: &Wave, after: &GameState) {
        self.push(EventKind::Wave(Box::new(wave.clone()), after.status.clone()), &after.board);
    }

    /// The points go with the wave that has just ended. Only if there is none do they get their own.
    fn scored(&mut self, wave: &Wave, after: &GameState) {
        match self.events.last_mut() {
            Some(Event { kind: EventKind::Wave(last, status), .. }) => {
                last.add_points_of(wave);
                status.clone_from(&after.status);
            }
            _ => self.wave(wave, after),
        }
    }

    fn redealt(&mut self, why: Redeal, after: &Board) {
        self.push(EventKind::Redealt(why), after);
    }
}
