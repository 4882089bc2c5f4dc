//! What would happen: round a selected item, under an aimed bonus, or after the hint's swap.

use std::f32::consts::TAU;
use std::time::Duration;

use ratatui::text::{Line, Span};

use super::selection::{BonusStep, Holding, Selection};
use super::words;
use crate::match3::{Board, Choice, Detail, EventLog, Game, Pos, Refusal, Rules, Swap, Turn, TurnError, Wave};
use crate::progress::Speed;
use crate::script::Deadline;
use crate::session::{FREE_HINTS, Hint, Session};
use crate::ui::Context;
use crate::ui::board::{BoardScene, arrow, hit_tiles};
use crate::ui::hints::{bonus_letter, key_hints};
use crate::ui::looks::name_of;

/// What 80 columns leave after the word for a hint and its arrow.
const SUMMARY_WIDTH: usize = 68;
/// A slow script leaves the preview blank rather than the cursor stuck.
const PREVIEW_TIME: Duration = Duration::from_millis(300);

/// One nudge, and how many there are.
const NUDGE: Duration = Duration::from_millis(1200);
const NUDGES: u32 = 8;

/// Any two seeds would do, other than the 0 that the preview itself is played with.
const TRIAL_SEEDS: [u64; 2] = [u64::MAX, u64::MAX - 1];

#[derive(Default)]
pub(super) struct Preview {
    waves: Vec<Wave>,
    arrows: Vec<(Pos, Pos)>,
    /// The board as a bonus would leave it, if it only changes items.
    board: Option<Board>,
    pub words: Option<Line<'static>>,
    /// A swap whose two items nudge towards each other, and for how much longer.
    nudge: Option<(Swap, Duration)>,
}

impl Preview {
    /// A script that fails here is passed over: it is only blamed in play.
    pub(super) fn for_selection(selection: &Selection, session: &Session, cx: &Context) -> Self {
        let mut preview = Self::default();

        let _deadline = Deadline::within(PREVIEW_TIME);
        match selection.holding {
            Holding::Nothing | Holding::Move(_) => {
                if let Some(turn) = selection.aimed_move(session.rules())
                    && let Some(rules) = session.preview_rules()
                {
                    return Self::for_move(&turn, session.game(), rules, cx);
                }
            }
            Holding::Item => {
                if let Some(rules) = session.preview_rules() {
                    for step in Pos::STEPS {
                        let swap = Swap { from: selection.cursor, to: selection.cursor + step };
                        preview.add_swap(swap, session.game(), rules);
                    }
                }
                preview.words = preview.describe_swaps(session.rules(), cx);
            }
            Holding::Bonus(bonus, bonus_step) => {
                let aimed = session.preview_rules().zip(selection.aimed_turn(session.rules()));
                let summary = match (bonus_step, aimed) {
                    (BonusStep::FirstCell, _) => t!(cx, "level.pick_first"),
                    (BonusStep::SecondCell { first }, _) if first == selection.cursor => t!(cx, "level.pick_second"),
                    (_, Some((rules, turn))) => preview.add_bonus(&turn, session.game(), rules, cx),
                    (_, None) => String::new(),
                };
                let name = t!(cx, "level.lead", name = name_of(&session.rules()[bonus], cx.view.lang));
                preview.words = Some(Line::from(vec![Span::styled(name, cx.view.theme.accent()), summary.into()]));
            }
        }
        preview
    }

    /// For a turn that is about to be played by somebody else.
    pub(super) fn for_turn(turn: &Turn, selection: &Selection, session: &Session, cx: &Context) -> Self {
        match (turn, session.preview_rules()) {
            (&Turn::Swap(swap), Some(rules)) => Self::for_swap(swap, session.game(), rules, cx),
            (Turn::Direction { .. }, Some(rules)) => Self::for_move(turn, session.game(), rules, cx),
            _ => Self::for_selection(selection, session, cx),
        }
    }

    fn for_move(turn: &Turn, game: &Game, rules: &Rules, cx: &Context) -> Self {
        let way = |pair: &[Pos]| {
            let Pos { row, col } = pair[1] - pair[0];
            let is_in_line = row == 0 || col == 0 || row.abs() == col.abs();
            is_in_line.then_some((pair[0], Pos::new(row.signum(), col.signum())))
        };
        let mut preview = Self { arrows: turn.cells().windows(2).filter_map(way).collect(), ..Self::default() };
        let summary = match *turn {
            // To show where everything would go would hide where it is.
            Turn::Direction { step, .. } => {
                let board = game.board();
                preview.arrows = board
                    .ground()
                    .iter()
                    .filter(|&pos| !board.ground().has(pos + step))
                    .map(|pos| (pos, step))
                    .collect();
                arrow(step).to_owned()
            }
            _ => preview.add_bonus(turn, game, rules, cx),
        };
        let lead = Span::styled(t!(cx, "level.lead", name = name_of_turn(turn, rules, cx)), cx.view.theme.accent());
        Self { words: Some(Line::from(vec![lead, summary.into()])), ..preview }
    }

    /// It has its arrow even if it fires nothing.
    fn for_swap(swap: Swap, game: &Game, rules: &Rules, cx: &Context) -> Self {
        let mut preview = Self::default();
        preview.add_swap(swap, game, rules);
        let words = preview
            .describe_swaps(rules, cx)
            .unwrap_or_else(|| t!(cx, "level.sets_up", arrow = arrow(swap.to - swap.from)).into());
        Self { arrows: vec![(swap.from, swap.to - swap.from)], words: Some(words), ..preview }
    }

    /// Takes a hint. Returns the cell where its turn starts too.
    pub(super) fn hint(session: &mut Session, cx: &Context) -> (Self, Option<Pos>) {
        let say = |words| (Self { words: Some(words), ..Self::default() }, None);
        let (turn, lead) = match session.hint() {
            Hint::Counted(turn, nth @ ..=FREE_HINTS) => (turn, t!(cx, "hint.counted", n = nth, most = FREE_HINTS)),
            Hint::Counted(turn, _) => (turn, t!(cx, "hint.extra")),
            Hint::Solution(turn) => (turn, t!(cx, "level.hint")),
            Hint::Warning => return say(key_hints(&cx.view, &t!(cx, "hint.warning"))),
            Hint::Astray => return say(key_hints(&cx.view, &t!(cx, "hint.astray"))),
            Hint::Nothing if !session.game().board().hiding().is_empty() => {
                return say(t!(cx, "level.no_hint_in_sight").into());
            }
            Hint::Nothing => return say(t!(cx, "level.no_hint").into()),
        };
        let Some(rules) = session.preview_rules() else { return (Self::default(), None) };
        let game = session.game();
        let _deadline = Deadline::within(PREVIEW_TIME);
        let (mut preview, from) = match turn {
            Turn::Swap(swap) => Self::for_hinted_swap(swap, game, rules, cx),
            _ => (Self::for_move(&turn, game, rules, cx), turn.ends()[0]),
        };
        preview.words.get_or_insert_default().spans.insert(0, Span::styled(lead, cx.view.theme.accent()));
        (preview, Some(from))
    }

    /// What a level shows a newcomer, if it does, and the cell where that swap starts.
    pub(super) fn first_move(session: &Session, cx: &Context) -> Option<(Self, Pos)> {
        let Turn::Swap(swap) = session.first_move()? else { return None };
        let _deadline = Deadline::within(PREVIEW_TIME);
        let (mut preview, from) = Self::for_hinted_swap(swap, session.game(), session.preview_rules()?, cx);
        let to = if from == swap.from { swap.to } else { swap.from };
        let keys = key_hints(&cx.view, &t!(cx, "level.first_move", arrow = arrow(to - from)));
        preview.words = Some(keys.spans.into_iter().map(|span| span.patch_style(cx.view.theme.accent())).collect());
        if cx.settings.speed != Speed::Off {
            preview.nudge = Some((swap, NUDGE * NUDGES));
        }
        Some((preview, from))
    }

    pub(super) fn tick(&mut self, elapsed: Duration) {
        if let Some((swap, left)) = self.nudge {
            self.nudge = left.checked_sub(elapsed).map(|left| (swap, left));
        }
    }

    pub(super) fn is_moving(&self) -> bool {
        self.nudge.is_some()
    }

    /// Whether it shows the items where a move would put them.
    pub(super) fn is_rearranged(&self) -> bool {
        self.board.is_some()
    }

    fn for_hinted_swap(Swap { from, to }: Swap, game: &Game, rules: &Rules, cx: &Context) -> (Self, Pos) {
        // Of the two items, name the one that joins the figure.
        let wave = game.preview(Some(&Turn::swap(from, to)), rules).ok().flatten().unwrap_or_default();
        let joins = |pos| wave.firings.iter().any(|firing| wave.own_cells(firing).contains(&pos));
        let swap = if joins(from) && !joins(to) { Swap { from: to, to: from } } else { Swap { from, to } };
        (Self::for_swap(swap, game, rules, cx), swap.from)
    }

    fn add_swap(&mut self, swap: Swap, game: &Game, rules: &Rules) {
        // A step that follows every turn is no reason to make this swap.
        let is_earned = |wave: &Wave| wave.firings.iter().any(|firing| !wave.own_cells(firing).is_empty());
        let Some(wave) = game.preview(Some(&Turn::Swap(swap)), rules).ok().flatten().filter(is_earned) else { return };
        self.arrows.push((swap.from, swap.to - swap.from));
        self.waves.push(certain_part(wave, &Turn::Swap(swap), game, rules));
    }

    /// The more directions fire, the less is said of each, so that all of them fit on one line.
    fn describe_swaps(&self, rules: &Rules, cx: &Context) -> Option<Line<'static>> {
        let describe = |(&(_, step), wave): (&(Pos, Pos), &Wave)| {
            let summary = match (self.waves.len(), wave.firings.first()) {
                (1, _) => words::summary(SUMMARY_WIDTH, [wave], rules, &cx.view),
                (2, Some(first)) => format!("{} {:+}", name_of(&rules[first.rule], cx.view.lang), wave.score),
                _ => format!("{:+}", wave.score),
            };
            ["   ".into(), Span::styled(format!("{} ", arrow(step)), cx.view.theme.accent()), summary.into()]
        };
        (!self.waves.is_empty()).then(|| self.arrows.iter().zip(&self.waves).flat_map(describe).skip(1).collect())
    }

    /// Returns what to say of it.
    fn add_bonus(&mut self, turn: &Turn, game: &Game, rules: &Rules, cx: &Context) -> String {
        let mut log = EventLog::previewing(2);
        match game.as_seen().fork(0).play(turn, rules, &mut log) {
            Err(TurnError::Refused(Refusal::NoMatch)) => {
                self.board = game.rearranged_by(turn, rules);
                return t!(cx, "level.would_fire_nothing");
            }
            Err(TurnError::Refused(refusal)) => return words::refusal(&refusal, &cx.view),
            Err(TurnError::Failed(_)) => return String::new(),
            Ok(_) => {}
        }
        let mut waves = log.waves();
        let Some((first, after)) = waves.next() else { return String::new() };
        if first.moved.is_empty() {
            self.waves.push(certain_part(first.clone(), turn, game, rules));
        }
        if !first.cleared.is_empty() {
            let tiles = first.firings.iter().filter(|firing| matches!(firing.detail, Detail::Tile { .. })).count();
            let hits = if tiles > 0 { t!(cx, "level.would_hit", n = tiles) } else { String::new() };
            return t!(cx, "level.would_take", n = first.items, points = first.score) + &hits;
        }
        let about = |wave: &Wave| {
            let about = wave.firings.first().and_then(|firing| game.about(firing.rule, rules).ok());
            about.unwrap_or_default().get(cx.view.lang).to_owned()
        };
        // What falls into cells that are emptied or opened is a matter of chance.
        if first.movements.iter().any(|movement| movement.is_new) {
            return about(first);
        }
        // Nothing enters, so the next wave owes nothing to chance.
        self.board = Some(after.clone());
        let second = waves.next().map(|(second, _)| second);
        self.waves.extend(second.cloned());
        match second {
            Some(second) => words::summary(SUMMARY_WIDTH * 2 / 3, [second], rules, &cx.view),
            // It changes nothing on the board, as with extra moves, so show its description.
            None if first.moved.is_empty() && first.placed.is_empty() && first.swap.is_none() => about(first),
            None => t!(cx, "level.would_fire_nothing"),
        }
    }

    pub(super) fn scene<'a>(&'a self, board: &'a Board) -> BoardScene<'a> {
        let mut scene =
            BoardScene { arrows: self.arrows.clone(), ..BoardScene::of(self.board.as_ref().unwrap_or(board)) };
        for wave in &self.waves {
            scene.preview(wave);
        }
        if let Some((swap, left)) = self.nudge {
            scene.slide(swap, 0.4 * (TAU * left.div_duration_f32(NUDGE)).sin().max(0.0));
        }
        scene
    }
}

/// A move's name; or a bonus's, with its key and the kind to pick.
fn name_of_turn(turn: &Turn, rules: &Rules, cx: &Context) -> String {
    let Some(id) = turn.id().and_then(|id| rules.find(id)) else { return String::new() };
    let mut name = name_of(&rules[id], cx.view.lang).to_owned();
    if let Some(key) = rules[id].bonus().and(bonus_letter(id, rules, &cx.view)) {
        name = t!(cx, "hint.with_key", name = name, key = key);
    }
    if let Turn::Bonus { choice: Some(Choice::Kind(kind)), .. } = *turn {
        name = t!(cx, "hint.with_kind", name = name, kind = rules.look(kind).name.get(cx.view.lang));
    }
    name
}

/// Keeps of a turn's first wave the cells that other forks strike too, since an effect may strike at random.
fn certain_part(mut wave: Wave, turn: &Turn, game: &Game, rules: &Rules) -> Wave {
    let struck = |wave: &Wave| &wave.cleared | &hit_tiles(wave);
    wave.cleared = struck(&wave);
    for seed in TRIAL_SEEDS {
        let mut log = EventLog::previewing(1);
        let is_played = game.as_seen().fork(seed).play(turn, rules, &mut log).is_ok();
        if is_played && let Some((other, _)) = log.waves().next() {
            wave.cleared = &wave.cleared & &struck(other);
        }
    }
    wave
}
