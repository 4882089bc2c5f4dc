//! What `resolve --json` prints.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Resolution;
use crate::base::Lang;
use crate::match3::{Board, Detail, Kind, LedgerLine, Outcome, Pos, Rules, ScoreChange, ScoreStep, Tile, Wave};

#[derive(Serialize)]
pub(super) struct ResolveReport<'a> {
    waves: Vec<WaveReport<'a>>,
    board: Vec<String>,
    credit: BTreeMap<Kind, i64>,
    score: u64,
    settled: bool,
    shuffled: bool,
    outcome: Option<&'static str>,
    reason: Option<&'a str>,
    moves_left: Option<u32>,
    counters: BTreeMap<&'a str, i64>,
    said: Vec<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    offer: Vec<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    relics: Vec<&'a str>,
}

#[derive(Default, Serialize)]
struct WaveReport<'a> {
    figures: Vec<FigureReport<'a>>,
    specials: Vec<Fired<'a>>,
    cleared: Vec<Pos>,
    placed: Vec<Placed>,
    credit: BTreeMap<Kind, i64>,
    score: i64,
    ledger: Vec<LineReport<'a>>,
    bonus: Option<Fired<'a>>,
    calm: bool,
    board: Vec<String>,
    // The rest appear only in a wave that has them.
    #[serde(skip_serializing_if = "Option::is_none")]
    combo: Option<Fired<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    held: Vec<Fired<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tiles: Vec<Fired<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    laid: Vec<Laid<'a>>,
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    scripted_move: Option<Fired<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    listeners: Vec<Fired<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    moved: Vec<[Pos; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    swapped: Option<[Pos; 2]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    removed: Vec<Pos>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unlaid: Vec<Laid<'a>>,
}

#[derive(Serialize)]
struct LineReport<'a> {
    id: &'a str,
    base: i64,
    steps: Vec<StepReport<'a>>,
    points: i64,
    text: String,
}

#[derive(Serialize)]
struct StepReport<'a> {
    id: &'a str,
    #[serde(flatten)]
    change: ScoreChange,
}

#[derive(Serialize)]
struct FigureReport<'a> {
    id: &'a str,
    kind: Option<Kind>,
    cells: &'a [Pos],
    points: i64,
}

#[derive(Serialize)]
struct Fired<'a> {
    id: &'a str,
    at: Pos,
    points: i64,
    /// What a hit leaves of a tile.
    #[serde(skip_serializing_if = "Option::is_none")]
    layers: Option<u8>,
}

#[derive(Serialize)]
struct Placed {
    at: Pos,
    item: String,
}

#[derive(Serialize)]
struct Laid<'a> {
    id: &'a str,
    at: Pos,
    layers: u8,
}

impl<'a> ResolveReport<'a> {
    pub(super) fn of(resolution: &'a Resolution, rules: &'a Rules) -> Self {
        let Resolution { after, log, is_settled, .. } = resolution;
        Self {
            waves: log.waves().map(|(wave, board)| WaveReport::of(wave, board, rules)).collect(),
            board: after.board().text(rules),
            credit: resolution.credit(),
            score: after.status().score,
            outcome: after.outcome().map(Outcome::won_or_lost),
            reason: after.loss().map(|text| text.get(Lang::En)),
            moves_left: after.status().moves_left,
            counters: after
                .counters()
                .iter()
                .filter(|(_, value)| **value != 0)
                .map(|(id, &value)| (&**id, value))
                .collect(),
            said: log.said().map(|text| text.get(Lang::En)).collect(),
            offer: after.offer().iter().flat_map(|offer| &offer.relics).map(|&relic| &*rules[relic].id).collect(),
            relics: after.relics(rules).into_iter().map(|relic| &*rules[relic].id).collect(),
            settled: *is_settled,
            shuffled: log.redeals().next().is_some(),
        }
    }
}

impl<'a> WaveReport<'a> {
    fn of(wave: &'a Wave, board: &Board, rules: &'a Rules) -> Self {
        let laid = |&(at, tile): &(Pos, Tile)| Laid { id: &rules[tile.rule].id, at, layers: tile.layers };
        let mut report = Self {
            cleared: wave.cleared.iter().collect(),
            placed: wave.placed.iter().map(|&(at, item)| Placed { at, item: item.text(rules) }).collect(),
            laid: wave.laid.iter().map(laid).collect(),
            unlaid: wave.unlaid.iter().map(laid).collect(),
            removed: wave.removed.iter().collect(),
            swapped: wave.swap.map(|swap| [swap.from, swap.to]),
            credit: wave.credit().collect(),
            score: wave.score,
            ledger: wave.ledger.iter().map(|line| LineReport::of(line, rules)).collect(),
            moved: wave.moved.iter().map(|moved| [moved.from, moved.to]).collect(),
            calm: wave.is_calm,
            board: board.text(rules),
            ..Self::default()
        };
        for firing in &wave.firings {
            let id = &*rules[firing.rule].id;
            let points = firing.points;
            let fired = Fired { id, at: firing.at, points, layers: None };
            match firing.detail {
                Detail::Match { .. } => {
                    report.figures.push(FigureReport { id, kind: firing.kind, cells: wave.own_cells(firing), points })
                }
                Detail::Special => report.specials.push(fired),
                Detail::Bonus { .. } => report.bonus = Some(fired),
                Detail::Combo { .. } => report.combo = Some(fired),
                Detail::Fire => report.held.push(fired),
                Detail::Tile { layers_left } => report.tiles.push(Fired { layers: Some(layers_left), ..fired }),
                Detail::Move(_) | Detail::Direction(_) => report.scripted_move = Some(fired),
                Detail::Listener(_) => report.listeners.push(fired),
                Detail::AfterTurn { .. } | Detail::Earned | Detail::Spawn => {}
            }
        }
        report
    }
}

impl<'a> LineReport<'a> {
    fn of(line: &LedgerLine, rules: &'a Rules) -> Self {
        let step = |&ScoreStep { source, change }: &ScoreStep| StepReport { id: &rules[source].id, change };
        Self {
            id: &rules[line.rule].id,
            base: line.base,
            steps: line.steps.iter().map(step).collect(),
            points: line.points,
            text: line.text(rules, Lang::En),
        }
    }
}
