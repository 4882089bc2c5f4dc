//! How a bot shops. It knows no relic, so it finds out what each is worth by playing a level with it, and without.

use std::sync::Arc;

use super::stats::StatsCollector;
use super::{Bot, play_out};
use crate::base::{Problem, Rng};
use crate::match3::{Contract, Game, Inventory, Level, Refusal, RuleId, Rules, Turn, TurnError};
use crate::script::Rulebook;

/// How many games each choice is tried in, and their most moves. All are tried on the same deals.
const TRIAL_GAMES: u64 = 2;
const TRIAL_MOVES: u32 = 20;
/// What a purchase must multiply the score by; and one that takes a sale.
const LEAST_GAIN: f64 = 1.03;
const LEAST_GAIN_OF_A_TRADE: f64 = 1.15;

pub(crate) struct Shopper<'a> {
    bot: Bot,
    /// Both for thinking with.
    rulebook: &'a Rulebook,
    rules: &'a Rules,
    rng: Rng,
    trial_seed: u64,
    worths: Vec<(Inventory, f64)>,
    /// Trials are slow, so what some turns gain is taken to hold for the whole visit, whatever else is bought.
    gains: Vec<(Vec<Turn>, f64)>,
}

impl<'a> Shopper<'a> {
    pub(crate) fn new(bot: Bot, rulebook: &'a Rulebook, rules: &'a Rules, seed: u64) -> Self {
        let mut rng = Rng::new(!seed);
        Self { bot, rulebook, rules, trial_seed: rng.seed(), rng, worths: Vec::new(), gains: Vec::new() }
    }

    /// The next turns to play in a game that has an offer open.
    pub(crate) fn choose(&mut self, game: &Game) -> Result<Vec<Turn>, Problem> {
        // A plain offer is picked from blindly, so that each relic's rate of wins is its own.
        if self.bot != Bot::Random && game.open_shop().is_some() {
            if let Some(turns) = self.best_purchase(game)? {
                return Ok(turns);
            }
            if self.can_buy_after_a_new_draw(game)? {
                return Ok(vec![Turn::Reroll]);
            }
            if game.check_shop_turn(&Turn::Skip, self.rules).is_ok() {
                return Ok(vec![Turn::Skip]);
            }
        }
        let mut picks = game.shop_turns(self.rules);
        picks.retain(|turn| matches!(turn, Turn::Pick(_)));
        Ok(vec![if picks.is_empty() { Turn::Skip } else { picks.swap_remove(self.rng.below(picks.len())) }])
    }

    /// The relic that gains most, after the sale that makes room for it if it needs one.
    fn best_purchase(&mut self, game: &Game) -> Result<Option<Vec<Turn>>, Problem> {
        let mut best = None;
        let mut best_gain = 0.0;
        for &relic in game.offer().map_or(&[][..], |offer| &offer.relics) {
            let mut turns = vec![Turn::Pick(self.rules[relic].id.to_string())];
            let mut least_gain = LEAST_GAIN;
            if let Err(Refusal::NoSlot | Refusal::NoFigureSlot) = game.check_shop_turn(&turns[0], self.rules)
                && let Some(sale) = self.least_missed(game, relic)?
            {
                turns.insert(0, sale);
                least_gain = LEAST_GAIN_OF_A_TRADE;
            }
            let Some(gain) = self.gain(game, &turns)? else { continue };
            if gain >= least_gain && gain > best_gain {
                best = Some(turns);
                best_gain = gain;
            }
        }
        Ok(best)
    }

    /// The sale that loses least, of those that would make room for a relic.
    fn least_missed(&mut self, game: &Game, wanted: RuleId) -> Result<Option<Turn>, Problem> {
        let mut best = None;
        let mut best_gain = 0.0;
        for &relic in &game.racks(self.rules)[game.rack_for(wanted, self.rules)].relics {
            let sale = Turn::Sell(self.rules[relic].id.to_string());
            let Some(gain) = self.gain(game, std::slice::from_ref(&sale))? else { continue };
            if gain > best_gain {
                best = Some(sale);
                best_gain = gain;
            }
        }
        Ok(best)
    }

    /// Whether a new draw costs something, and leaves enough for most of what it may show. It does not peek.
    fn can_buy_after_a_new_draw(&self, game: &Game) -> Result<bool, Problem> {
        let Some(shop) = game.open_shop() else { return Ok(false) };
        let is_free = shop.reroll.iter().flatten().all(|&(_, price)| price == 0);
        let Some(after) = self.after(game, &[Turn::Reroll])? else { return Ok(false) };
        let can_pay = |&&relic: &&RuleId| after.can_pay(&game.price_of(relic, self.rules), self.rules);
        Ok(!is_free && 3 * shop.pool.iter().filter(can_pay).count() > 2 * shop.pool.len())
    }

    /// What those turns multiply the score by. None if one of them is refused.
    fn gain(&mut self, game: &Game, turns: &[Turn]) -> Result<Option<f64>, Problem> {
        let Some(after) = self.after(game, turns)? else { return Ok(None) };
        if let Some(&(_, gain)) = self.gains.iter().find(|(known, _)| known == turns) {
            return Ok(Some(gain));
        }
        let gain = self.worth(&after)? / self.worth(game)?;
        self.gains.push((turns.to_vec(), gain));
        Ok(Some(gain))
    }

    /// None if one of the turns is refused.
    fn after(&self, game: &Game, turns: &[Turn]) -> Result<Option<Game>, Problem> {
        let mut game = game.clone();
        for turn in turns {
            match game.play(turn, self.rules, &mut ()) {
                Ok(_) => {}
                Err(TurnError::Refused(_)) => return Ok(None),
                Err(TurnError::Failed(failure)) => return Err(failure.into()),
            }
        }
        Ok(Some(game))
    }

    /// What random moves score in the game's level, with what the player now has.
    fn worth(&mut self, game: &Game) -> Result<f64, Problem> {
        let inventory = game.inventory(self.rules);
        if let Some(&(_, worth)) = self.worths.iter().find(|(known, _)| *known == inventory) {
            return Ok(worth);
        }
        let level = Arc::new(Level {
            contract: Contract::default(),
            moves: Some(game.level().moves.map_or(TRIAL_MOVES, |moves| moves.min(TRIAL_MOVES))),
            inventory: inventory.clone(),
            ..Level::clone(game.level())
        });
        let rules = self.rulebook.rules_for(&level)?;
        let mut collector = StatsCollector::new(&rules);
        for number in 0..TRIAL_GAMES {
            let seed = self.trial_seed.wrapping_add(number);
            let (mut trial, _) = Game::start(&level, &rules, seed)?;
            play_out(&mut trial, Bot::Random, seed, [&rules, &rules], &mut collector, |_, _| {})?;
        }
        let worth = collector.stats.score.max(1) as f64;
        self.worths.push((inventory, worth));
        Ok(worth)
    }
}
