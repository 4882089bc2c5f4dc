//! A game with its ids as text, so that it can be saved, and outlives a change of scripts.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Game;
use crate::base::{Problem, Rng, Text};
use crate::match3::{Contract, Layout, Level, Offer, RuleId, Rules, Shop, Target, deal};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Snapshot {
    pub level: Arc<Level>,
    pub board: Layout,
    #[serde(rename = "chance")]
    rng: Rng,
    turn: u32,
    score: u64,
    moves_made: u32,
    moves_left: Option<u32>,
    milliseconds_left: Option<u64>,
    /// By a kind's letter or a definition's id.
    done: BTreeMap<String, u64>,
    stock: BTreeMap<String, u32>,
    counters: BTreeMap<String, i64>,
    stuck: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    won: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    loss: Option<Text>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    offers: Vec<SavedOffer>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    picked: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    sold: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
enum SavedOffer {
    Free(Vec<String>),
    Priced { relics: Vec<String>, size: usize, terms: Option<Shop<String>> },
}

impl SavedOffer {
    fn of(offer: &Offer, rules: &Rules) -> Self {
        let relics = ids_of(&offer.relics, rules);
        if offer.is_free {
            return Self::Free(relics);
        }
        let terms = offer.shop.as_ref().map(|shop| shop.with_ids(|&id| Some(rules[id].id.to_string())));
        Self::Priced { relics, size: offer.size, terms }
    }

    /// None if a plain offer has lost all its relics with their mod.
    fn restore(&self, rules: &Rules) -> Option<Offer> {
        let offer = match self {
            Self::Free(ids) => Offer { relics: relics_named(ids, rules), size: ids.len(), shop: None, is_free: true },
            Self::Priced { relics, size, terms } => {
                let mut shop = terms.as_ref().map(|terms| terms.with_ids(|id| rules.find(id)));
                if let Some(shop) = &mut shop {
                    shop.pool.retain(|&id| rules[id].relic().is_some());
                }
                Offer { relics: relics_named(relics, rules), size: *size, shop, is_free: false }
            }
        };
        if offer.relics.is_empty() && offer.shop.is_none() { None } else { Some(offer) }
    }
}

fn ids_of(relics: &[RuleId], rules: &Rules) -> Vec<String> {
    relics.iter().map(|&relic| rules[relic].id.to_string()).collect()
}

fn relics_named(ids: &[String], rules: &Rules) -> Vec<RuleId> {
    ids.iter().filter_map(|id| rules.find(id)).filter(|&id| rules[id].relic().is_some()).collect()
}

/// A bonus's stock, changed from outside while its level was paused.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StockChange {
    pub bonus: String,
    /// How many the level has now been given in all.
    pub given: u32,
    pub left: u32,
}

impl Snapshot {
    /// `None` if that bonus is not in play, or has no limit.
    pub(crate) fn stock_left(&self, bonus: &str) -> Option<u32> {
        self.stock.get(bonus).copied()
    }

    pub(crate) fn counter(&self, id: &str) -> i64 {
        self.counters.get(id).copied().unwrap_or(0)
    }

    /// It also brings the bonus into play.
    pub(crate) fn change_stock(&mut self, StockChange { bonus, given, left }: &StockChange) {
        let level = Arc::make_mut(&mut self.level);
        level.bonuses.insert(bonus.clone(), *given);
        if !level.with.contains(bonus) {
            level.with.push(bonus.clone());
        }
        self.stock.insert(bonus.clone(), *left);
    }

    /// Of the specials and tiles on its board, and of the relics that were picked in it.
    pub(crate) fn ids(&self) -> impl Iterator<Item = &String> {
        let specials = self.board.specials.iter().map(|(_, id)| id);
        let tiles = self.board.tiles.iter().map(|(_, id, _)| id);
        specials.chain(tiles).chain(&self.picked)
    }
}

fn label(target: Target, rules: &Rules) -> Option<String> {
    match target {
        Target::Kind(kind) => Some(kind.to_string()),
        Target::Tile(tile) => Some(rules[tile].id.to_string()),
        Target::Fired(rule) => Some(format!("fired {}", rules[rule].id)),
        Target::Score | Target::Counter(_) => None,
    }
}

impl Game {
    pub(crate) fn snapshot(&self, rules: &Rules) -> Snapshot {
        let status = self.status();
        Snapshot {
            won: self.state.is_won,
            loss: self.state.loss.clone(),
            offers: self.state.offers.iter().map(|offer| SavedOffer::of(offer, rules)).collect(),
            picked: ids_of(&self.state.picked, rules),
            sold: ids_of(&self.state.sold, rules),
            level: self.level().clone(),
            board: Layout::of(self.board(), rules),
            rng: self.state.rng.clone(),
            turn: self.state.turn,
            score: status.score,
            moves_made: status.moves_made,
            moves_left: status.moves_left,
            milliseconds_left: status.time_left.map(|time| time.as_nanos().div_ceil(1_000_000) as u64),
            done: status.goals.iter().filter_map(|goal| Some((label(goal.target, rules)?, goal.done))).collect(),
            stock: status.stock.iter().map(|&(bonus, count)| (rules[bonus].id.to_string(), count)).collect(),
            counters: self.state.counters.clone(),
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
        let state = &mut *game.state;
        if state.status.goals.is_empty() && snapshot.level.contract != Contract::default() {
            return Err(Problem::new("everything that the contract asks for is gone from the scripts"));
        }
        let (board, undealt) = snapshot.board.build(rules);
        state.board = board;
        state.rng = snapshot.rng.clone();
        state.counters = snapshot.counters.clone();
        state.turn = snapshot.turn;
        rules.scripts.begin();
        deal::calmly(state, rules, &undealt);

        let status = &mut state.status;
        status.score = snapshot.score;
        status.moves_made = snapshot.moves_made;
        status.moves_left = snapshot.moves_left;
        status.time_left = snapshot.milliseconds_left.map(Duration::from_millis);
        for goal in &mut status.goals {
            let saved = |label| snapshot.done.get(&label).copied().unwrap_or(0);
            goal.done = label(goal.target, rules).map_or(snapshot.score, saved);
        }
        for (bonus, count) in &mut status.stock {
            if let Some(&saved) = snapshot.stock.get(&*rules[*bonus].id) {
                *count = saved;
            }
        }
        state.offers = snapshot.offers.iter().filter_map(|offer| offer.restore(rules)).collect();
        state.is_won = snapshot.won;
        state.loss = snapshot.loss.clone();
        state.picked = relics_named(&snapshot.picked, rules);
        state.sold = relics_named(&snapshot.sold, rules);
        // A script that fails here will fail in the next turn too, where it is shown and disabled.
        game.update_gauges(rules).ok();
        game.is_stuck = snapshot.stuck;
        if !game.is_stuck {
            game.keep_playable(rules).ok();
        }
        Ok(game)
    }
}
