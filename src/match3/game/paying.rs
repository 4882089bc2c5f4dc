//! Paying a price from the counters.

use crate::match3::{Cost, GameState, Refusal, RuleId, Rules, Shortage};

impl GameState {
    pub(super) fn counter(&self, counter: RuleId, rules: &Rules) -> i64 {
        self.counter_named(&rules[counter].id)
    }

    pub(super) fn check_cost(&self, cost: &Cost, rules: &Rules) -> Result<(), Refusal> {
        for &(counter, price) in cost {
            let held = self.counter(counter, rules);
            if held < price {
                let id = rules[counter].id.to_string();
                let name = rules[counter].name.clone();
                return Err(Refusal::CannotPay(Box::new(Shortage { id, name, price, held })));
            }
        }
        Ok(())
    }

    /// Pays all of it, or else nothing.
    pub(in crate::match3) fn pay(&mut self, cost: &Cost, rules: &Rules) -> Result<(), Refusal> {
        self.check_cost(cost, rules)?;
        for &(counter, price) in cost {
            self.add_to_counter(counter, -price, rules);
        }
        Ok(())
    }

    pub(super) fn add_to_counter(&mut self, counter: RuleId, change: i64, rules: &Rules) {
        let value = self.counter(counter, rules).saturating_add(change);
        self.counters.insert(rules[counter].id.to_string(), value);
        self.status.read_counters(&self.counters, &rules.all);
    }
}
