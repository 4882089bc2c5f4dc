//! The workshop's board: painted, played a wave at a time, and undone.
//!
//! What is on show is worked out afresh from an [`UndoState`], which holds ids as text. So when a script changes, the
//! same turn is simply played again under the new rules, up to the same wave.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use crate::base::{Problem, Text};
use crate::match3::{
    Board, EventKind, EventLog, Game, HARD_STOP, Kind, Layout, Level, Redeal, Refusal, Rules, Snapshot, Status, Turn,
    TurnError, Wave,
};

const MOST_UNDONE: usize = 500;

/// A game, the turn that is being played in it, and how many of that turn's waves are behind us.
#[derive(Clone)]
struct UndoState {
    start: Snapshot,
    turn: Option<Turn>,
    waves: u32,
}

/// What is on show.
pub(crate) struct WorkshopView {
    pub board: Board,
    pub status: Status,
    /// What fires next on that board.
    pub next: Option<Wave>,
    /// The script that fails instead.
    pub failure: Option<Problem>,
    /// Why the turn, which was legal when it was played, is not under today's rules.
    pub refusal: Option<Refusal>,
    /// Why the turn just ended with a new deal, if it did.
    pub redeal: Option<Redeal>,
    /// What scripts have said in this turn, the next wave included.
    pub said: Vec<Text>,
}

pub(crate) struct WorkshopBoard {
    rules: Rules,
    now: UndoState,
    past: VecDeque<UndoState>,
    /// The game at the start of `now`.
    game: Game,
    view: WorkshopView,
    is_renewed: bool,
    /// How the board on show came about, if by a turn that has run to its end.
    played: Option<UndoState>,
}

impl WorkshopBoard {
    /// Sets a level out as it is drawn, with no limit and no way to win.
    pub(crate) fn new(level: &Level, rules: Rules) -> Result<Self, Problem> {
        let mut level = Level { moves: None, seconds: None, ..level.clone() };
        // Scripts may read the contract, so it stays, but out of reach.
        level.contract.score = Some(u64::MAX);
        let seed = level.seed.unwrap_or(1);
        let mut game = Game::as_drawn(&Arc::new(level), &rules, seed)?;
        let mut started = game.clone();
        let failure = started.run_start_listeners(&rules, &mut ()).err();
        if failure.is_none() {
            game = started;
        }
        let now = UndoState { start: game.snapshot(&rules), turn: None, waves: 0 };
        let mut table = Self {
            view: WorkshopView::of(&game),
            rules,
            now,
            past: VecDeque::new(),
            game,
            is_renewed: false,
            played: None,
        };
        table.refresh();
        table.view.failure = table.view.failure.or(failure.map(Problem::from));
        Ok(table)
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn view(&self) -> &WorkshopView {
        &self.view
    }

    /// A board and a turn to make a test of: the turn in progress or just ended, or else the board as it stands.
    pub(crate) fn example(&self) -> (Board, Option<&Turn>) {
        let state = self.played.as_ref().unwrap_or(&self.now);
        let start = Game::restore(&state.start, &self.rules).unwrap_or_else(|_| self.game.clone());
        (start.board().clone(), state.turn.as_ref())
    }

    /// The kinds that are dealt.
    pub(crate) fn kinds(&self) -> &[Kind] {
        &self.game.level().kinds
    }

    /// As they stood when the last turn had settled.
    pub(crate) fn counters(&self) -> &BTreeMap<String, i64> {
        self.game.counters()
    }

    /// Whether the view has been worked out again, and so scripts have run, since this was last asked.
    pub(crate) fn take_is_renewed(&mut self) -> bool {
        std::mem::take(&mut self.is_renewed)
    }

    pub(crate) fn set_rules(&mut self, rules: Rules) {
        self.rules = rules;
        self.refresh();
    }

    /// Changes the board on show, and gives up the rest of any turn. Undoing takes back a whole stroke.
    pub(crate) fn edit(&mut self, starts_stroke: bool, change: impl FnOnce(&mut Board, &Rules)) {
        let mut board = self.view.board.clone();
        change(&mut board, &self.rules);
        if starts_stroke {
            self.remember();
        }
        self.game.rearrange(board);
        self.now = UndoState { start: self.game.snapshot(&self.rules), turn: None, waves: 0 };
        self.refresh();
    }

    /// Replaces the board with one of filler, or of random items that make no figure.
    pub(crate) fn lay_out(&mut self, rows: usize, cols: usize, is_dealt: bool) {
        let level = Arc::new(Level { layout: Layout::random(rows, cols), ..Level::clone(self.game.level()) });
        let mut laid_out = Board::new(rows, cols);
        if is_dealt && let Ok(game) = Game::as_drawn(&level, &self.rules, self.past.len() as u64) {
            laid_out = game.board().clone();
        }
        self.edit(true, |board, _| *board = laid_out);
    }

    /// Starts a turn on the board on show, and stops before its first wave. What it costs is provided.
    pub(crate) fn play(&mut self, turn: Turn) -> Result<(), Refusal> {
        let mut game = self.game.clone();
        game.rearrange(self.view.board.clone());
        game.fund(&turn, &self.rules);
        self.remember();
        self.now = UndoState { start: game.snapshot(&self.rules), turn: Some(turn), waves: 0 };
        self.refresh();
        let Some(refusal) = self.view.refusal.clone() else { return Ok(()) };
        self.undo();
        Err(refusal)
    }

    /// Fires the next wave. Returns false if there is none.
    pub(crate) fn step(&mut self) -> bool {
        let has_next = self.view.next.is_some();
        if has_next {
            self.remember();
            self.now.waves += 1;
            self.refresh();
        }
        has_next
    }

    /// Fires every wave that is left.
    pub(crate) fn finish(&mut self) {
        if self.view.next.is_some() {
            self.remember();
            // No turn has more waves than this.
            self.now.waves = 2 * HARD_STOP;
            self.refresh();
        }
    }

    /// Returns false if there is nothing to undo.
    pub(crate) fn undo(&mut self) -> bool {
        let Some(state) = self.past.pop_back() else { return false };
        self.now = state;
        self.refresh();
        true
    }

    fn remember(&mut self) {
        if self.past.len() == MOST_UNDONE {
            self.past.pop_front();
        }
        self.past.push_back(self.now.clone());
    }

    fn refresh(&mut self) {
        self.is_renewed = true;
        self.played = None;
        self.game = Game::restore(&self.now.start, &self.rules).expect("a game that was sound, with a score to reach");
        self.game.rearrange(self.game.board().clone());
        let mut game = self.game.clone();
        let mut log = EventLog::up_to(self.now.waves + 1);
        let played = game.resolve(self.now.turn.as_ref(), &self.rules, &mut log);
        let redeal = log.redeals().next();
        let said = log.said().cloned().collect::<Vec<_>>();
        self.view = WorkshopView { said: said.clone(), ..WorkshopView::of(&self.game) };
        self.view.follow(log, self.now.waves);
        if self.view.next.is_some() {
            return;
        }
        match played {
            Err(TurnError::Failed(failure)) => self.view.failure = Some(failure.into()),
            Err(TurnError::Refused(refusal)) => self.view.refusal = Some(refusal),
            // A board that is still being painted must not be dealt again for want of a move.
            Ok(_) if self.now.turn.is_none() && self.now.waves == 0 => self.view = WorkshopView::of(&self.game),
            Ok(_) => {
                let settled = UndoState { start: game.snapshot(&self.rules), turn: None, waves: 0 };
                let played = std::mem::replace(&mut self.now, settled);
                self.refresh();
                self.view.redeal = redeal;
                self.view.said = said;
                self.played = Some(played);
            }
        }
    }
}

impl WorkshopView {
    fn of(game: &Game) -> Self {
        let board = game.board().clone();
        let status = game.status().clone();
        Self { board, status, next: None, failure: None, refusal: None, redeal: None, said: Vec::new() }
    }

    /// Goes through that many waves of a record, and stops before the next.
    fn follow(&mut self, log: EventLog, waves: u32) {
        for event in log.events {
            match event.kind {
                EventKind::Wave(wave, _) if wave.number > waves => {
                    self.next = Some(*wave);
                    return;
                }
                EventKind::Wave(_, status) => self.status = status,
                EventKind::Dealt | EventKind::Swapped(_) | EventKind::Redealt(_) => {}
            }
            self.board = event.board;
        }
    }
}
