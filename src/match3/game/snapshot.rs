//! A game with its ids as text, so that it can be saved, and outlives a change of scripts.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Game;
use crate::base::{Chance, Problem};
use crate::match3::{Aim, Layout, Level, Rules, deal};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Snapshot {
    pub level: Arc<Level>,
    pub board: Layout,
    chance: Chance,
    turn: u32,
    score: u64,
    moves_made: u32,
    moves_left: Option<u32>,
    milliseconds_left: Option<u64>,
    /// By a kind's letter or a tile's id.
    done: BTreeMap<String, u64>,
    stock: BTreeMap<String, u32>,
    counters: BTreeMap<String, i64>,
    stuck: bool,
}

fn label(aim: Aim, rules: &Rules) -> Option<String> {
    match aim {
        Aim::Kind(kind) => Some(kind.to_string()),
        Aim::Tile(tile) => Some(rules[tile].id.to_string()),
        Aim::Score => None,
    }
}

impl Game {
    pub(crate) fn snapshot(&self, rules: &Rules) -> Snapshot {
        let standing = self.standing();
        Snapshot {
            level: self.level().clone(),
            board: Layout::of(self.board(), rules),
            chance: self.stage.chance.clone(),
            turn: self.stage.turn,
            score: standing.score,
            moves_made: standing.moves_made,
            moves_left: standing.moves_left,
            milliseconds_left: standing.time_left.map(|time| time.as_nanos().div_ceil(1_000_000) as u64),
            done: standing.goals.iter().filter_map(|goal| Some((label(goal.aim, rules)?, goal.done))).collect(),
            stock: standing.stock.iter().map(|&(bonus, count)| (rules[bonus].id.to_string(), count)).collect(),
            counters: self.stage.counters.clone(),
            stuck: self.is_stuck,
        }
    }

    /// Goes on from a snapshot, under today's rules. An item whose special is gone is plain, a tile that is gone
    /// is neither on the board nor in the contract, and a new bonus has its usual stock.
    pub(crate) fn restore(snapshot: &Snapshot, rules: &Rules) -> Result<Self, Problem> {
        if !snapshot.board.is_sound() {
            return Err(Problem::new("the saved board is damaged"));
        }
        let (mut game, _) = Self::undealt(&snapshot.level, rules, 0)?;
        let stage = &mut *game.stage;
        if stage.standing.goals.is_empty() && !snapshot.level.contract.tiles.is_empty() {
            return Err(Problem::new("every tile that the contract asks for is gone from the scripts"));
        }
        let undealt;
        (stage.board, undealt) = snapshot.board.build(rules);
        (stage.chance, stage.counters, stage.turn) =
            (snapshot.chance.clone(), snapshot.counters.clone(), snapshot.turn);
        deal::calmly(stage, rules, &undealt);

        let standing = &mut stage.standing;
        (standing.score, standing.moves_made) = (snapshot.score, snapshot.moves_made);
        standing.moves_left = snapshot.moves_left;
        standing.time_left = snapshot.milliseconds_left.map(Duration::from_millis);
        for goal in &mut standing.goals {
            let saved = |label| snapshot.done.get(&label).copied().unwrap_or(0);
            goal.done = label(goal.aim, rules).map_or(snapshot.score, saved);
        }
        for (bonus, count) in &mut standing.stock {
            *count = snapshot.stock.get(&*rules[*bonus].id).copied().unwrap_or(*count);
        }
        game.is_stuck = snapshot.stuck;
        if !game.is_stuck {
            // A script that fails here will fail in the next turn too, where it is shown and switched off.
            game.keep_playable(rules).ok();
        }
        Ok(game)
    }
}
