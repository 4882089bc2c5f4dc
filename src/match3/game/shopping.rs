//! The turns that follow a win: picking a relic, selling one, drawing again and leaving.

use super::Game;
use crate::match3::cascade::Cascade;
use crate::match3::{
    Cost, Detail, ListenerEvent, Observer, Offer, Pos, Rack, Refusal, RuleId, Rules, ScriptFailure, Shop, Trigger,
    TriggerInfo, Turn, TurnError, resale,
};

impl Game {
    /// What the player must now choose from. There is none but after a win.
    pub(crate) fn offer(&self) -> Option<&Offer> {
        self.state.offers.first()
    }

    /// Its terms, if it is a shop.
    pub(crate) fn open_shop(&self) -> Option<&Shop> {
        self.offer()?.shop.as_ref()
    }

    pub(crate) fn can_pay(&self, cost: &Cost, rules: &Rules) -> bool {
        self.state.check_cost(cost, rules).is_ok()
    }

    /// The relics that the player holds now, in the order in which they came.
    pub(crate) fn relics(&self, rules: &Rules) -> Vec<RuleId> {
        self.relic_ids(rules).filter_map(|id| rules.find(id)).collect()
    }

    /// The same, with those whose mod is switched off.
    pub(super) fn relic_ids<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = &'a str> {
        let brought = self.level().inventory.relics.iter().map(String::as_str);
        let kept = brought.filter(|id| self.state.sold.iter().all(|&sold| *rules[sold].id != **id));
        kept.chain(self.state.picked.iter().map(|&relic| &*rules[relic].id))
    }

    /// The relics that are held, by the slots that they take: those that bring a figure may have their own.
    pub(crate) fn racks(&self, rules: &Rules) -> Vec<Rack> {
        let shop = self.terms().ok();
        let mut racks = vec![Rack { relics: Vec::new(), slots: shop.and_then(|shop| shop.slots) }];
        if let Some(slots) = shop.and_then(|shop| shop.figure_slots) {
            racks.push(Rack { relics: Vec::new(), slots: Some(slots) });
        }
        for relic in self.relics(rules) {
            racks[self.rack_for(relic, rules)].relics.push(relic);
        }
        racks
    }

    /// Its place among the [`racks`](Self::racks).
    pub(crate) fn rack_for(&self, relic: RuleId, rules: &Rules) -> usize {
        let has_figure_rack = self.terms().is_ok_and(|shop| shop.figure_slots.is_some());
        if has_figure_rack && rules.figure_of_relic(relic).is_some() { 1 } else { 0 }
    }

    /// What a relic costs in the offer that is open.
    pub(crate) fn price_of(&self, relic: RuleId, rules: &Rules) -> Cost {
        match self.offer() {
            Some(Offer { is_free: true, .. }) => Cost::new(),
            Some(Offer { shop: Some(shop), .. }) if rules[relic].cost.is_empty() => shop.price.clone(),
            _ => rules[relic].cost.clone(),
        }
    }

    /// Every turn that the offer accepts now.
    pub(crate) fn shop_turns(&self, rules: &Rules) -> Vec<Turn> {
        let Some(offer) = self.offer() else { return Vec::new() };
        let id = |relic: RuleId| rules[relic].id.to_string();
        let mut turns: Vec<Turn> = offer.relics.iter().map(|&relic| Turn::Pick(id(relic))).collect();
        turns.extend([Turn::Skip, Turn::Reroll]);
        turns.extend(self.relics(rules).into_iter().map(|relic| Turn::Sell(id(relic))));
        turns.retain(|turn| self.check_shop_turn(turn, rules).is_ok());
        turns
    }

    pub(crate) fn check_shop_turn(&self, turn: &Turn, rules: &Rules) -> Result<(), Refusal> {
        match turn {
            Turn::Pick(id) => self.check_pick(id, rules).map(drop),
            Turn::Sell(id) => self.check_sale(id, rules).map(drop),
            Turn::Reroll => self.check_reroll(rules).map(drop),
            Turn::Skip => self.check_skip(rules),
            _ => Err(Refusal::LevelOver),
        }
    }

    pub(super) fn shop(&mut self, turn: &Turn, rules: &Rules, observer: &mut impl Observer) -> Result<(), TurnError> {
        self.begin(rules);
        match turn {
            Turn::Pick(id) => {
                let relic = self.check_pick(id, rules)?;
                self.state.pay(&self.price_of(relic, rules), rules)?;
                self.take_from_offers(relic, rules);
                self.run_picked_listeners(relic, rules, observer).map_err(|failure| rules.blame(failure))?;
            }
            Turn::Sell(id) => {
                let relic = self.check_sale(id, rules)?;
                self.sell(relic, rules);
            }
            Turn::Reroll => {
                let cost = self.check_reroll(rules)?;
                self.state.pay(&cost, rules)?;
                self.draw_again(rules);
            }
            _ => {
                self.check_skip(rules)?;
                self.state.offers.remove(0);
            }
        }
        self.stock_offers(rules).map_err(|failure| rules.blame(failure))?;
        Ok(self.update_gauges(rules).map_err(|failure| rules.blame(failure))?)
    }

    /// Does what follows the pick of a relic, with no offer, for trying its listeners out.
    pub(crate) fn pretend_to_pick(&mut self, relic: RuleId, rules: &Rules) -> Result<(), ScriptFailure> {
        self.begin(rules);
        self.state.is_won = true;
        self.state.picked.push(relic);
        self.run_picked_listeners(relic, rules, &mut ())
    }

    fn terms(&self) -> Result<&Shop, Refusal> {
        self.open_shop().ok_or(Refusal::NoShop)
    }

    fn check_pick(&self, id: &str, rules: &Rules) -> Result<RuleId, Refusal> {
        let is_offered = |relic: &RuleId| self.offer().is_some_and(|offer| offer.relics.contains(relic));
        let relic = rules.find(id).filter(is_offered).ok_or(Refusal::NotOffered)?;
        self.state.check_cost(&self.price_of(relic, rules), rules)?;
        let nth = self.rack_for(relic, rules);
        let rack = &self.racks(rules)[nth];
        if rules[relic].is_kept() && rack.slots.is_some_and(|slots| rack.relics.len() >= slots) {
            return Err(if nth == 0 { Refusal::NoSlot } else { Refusal::NoFigureSlot });
        }
        Ok(relic)
    }

    fn check_sale(&self, id: &str, rules: &Rules) -> Result<RuleId, Refusal> {
        self.terms()?;
        rules.find(id).filter(|relic| self.relics(rules).contains(relic)).ok_or(Refusal::NotOwned)
    }

    fn check_reroll(&self, rules: &Rules) -> Result<Cost, Refusal> {
        let cost = self.terms()?.reroll.clone().ok_or(Refusal::NoReroll)?;
        if self.unseen_relics(rules).is_empty() {
            return Err(Refusal::NoReroll);
        }
        self.state.check_cost(&cost, rules)?;
        Ok(cost)
    }

    /// Whoever can take nothing may always leave.
    fn check_skip(&self, rules: &Rules) -> Result<(), Refusal> {
        let offer = self.offer().ok_or(Refusal::NoShop)?;
        let can_pick = offer.relics.iter().any(|&relic| self.check_pick(&rules[relic].id, rules).is_ok());
        if can_pick && !self.terms().is_ok_and(|shop| shop.may_skip) { Err(Refusal::MustPick) } else { Ok(()) }
    }

    /// Those of the shop's pool that are neither held nor on show.
    fn unseen_relics(&self, rules: &Rules) -> Vec<RuleId> {
        let Some(Offer { relics: on_show, shop: Some(shop), .. }) = self.offer() else { return Vec::new() };
        let held = self.relics(rules);
        shop.pool.iter().copied().filter(|relic| !held.contains(relic) && !on_show.contains(relic)).collect()
    }

    /// What was on show comes back only if there are too few others.
    fn draw_again(&mut self, rules: &Rules) {
        let mut drawn = self.unseen_relics(rules);
        if let Some(Offer { relics, shop: Some(shop), .. }) = self.state.offers.first_mut() {
            shop.draw(&mut drawn, |id| &rules[id]);
            drawn.append(relics);
            *relics = drawn;
        }
    }

    /// Leaves on show, in each offer, the first few relics that can act.
    pub(super) fn stock_offers(&mut self, rules: &Rules) -> Result<(), ScriptFailure> {
        for nth in 0..self.state.offers.len() {
            let mut on_show = Vec::new();
            for relic in std::mem::take(&mut self.state.offers[nth].relics) {
                if on_show.len() < self.state.offers[nth].size && self.can_act(relic, rules)? {
                    on_show.push(relic);
                }
            }
            self.state.offers[nth].relics = on_show;
        }
        let has_reroll = |offer: &Offer| offer.shop.as_ref().is_some_and(|shop| shop.reroll.is_some());
        self.state.offers.retain(|offer| !offer.relics.is_empty() || has_reroll(offer));
        Ok(())
    }

    /// What a relic's `when` says.
    pub(crate) fn can_act(&mut self, relic: RuleId, rules: &Rules) -> Result<bool, ScriptFailure> {
        let Some(when) = rules[relic].relic().and_then(|relic| relic.when) else { return Ok(true) };
        let detail = Detail::Listener(ListenerEvent::Picked);
        let trigger =
            Trigger::of(TriggerInfo { rule: relic, wave: 1, at: Pos::default(), kind: None, taken: None, detail });
        rules.scripts.when(when, &mut self.state, trigger).map_err(ScriptFailure::of(relic, when))
    }

    fn take_from_offers(&mut self, relic: RuleId, rules: &Rules) {
        let offers = &mut self.state.offers;
        match &mut offers[0].shop {
            Some(shop) if shop.picks_left > 1 => {
                shop.picks_left -= 1;
                shop.may_skip = true;
            }
            _ => drop(offers.remove(0)),
        }
        for offer in offers.iter_mut() {
            offer.relics.retain(|&other| other != relic);
        }
        if rules[relic].is_kept() {
            self.state.picked.push(relic);
        }
    }

    fn sell(&mut self, relic: RuleId, rules: &Rules) {
        for (counter, price) in resale(&self.price_of(relic, rules)) {
            self.state.add_to_counter(counter, price, rules);
        }
        if self.state.picked.contains(&relic) {
            self.state.picked.retain(|&other| other != relic);
        } else {
            self.state.sold.push(relic);
        }
    }

    fn run_picked_listeners(
        &mut self,
        relic: RuleId,
        rules: &Rules,
        observer: &mut impl Observer,
    ) -> Result<(), ScriptFailure> {
        for listener in rules.listeners_of_pick(relic) {
            Cascade::run(&mut self.state, rules, observer, |cascade| {
                cascade.step(|runner| runner.run_picked_listener(listener, relic))?;
                cascade.settle()
            })?;
        }
        Ok(())
    }
}
