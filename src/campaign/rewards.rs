//! The bonuses that a player's stars earn.
//!
//! There is one stock. All of it is lent to the level that is open, whose own bonuses are used first.

use std::collections::BTreeMap;

use super::level_list::LevelList;
use super::records::CampaignProgress;
use crate::content::{AnyLevel, Reward, Rewards};
use crate::match3::{Level, Snapshot, StockChange};

pub(crate) struct BonusStock<'a> {
    /// `None` where stars earn nothing.
    pub(super) rewards: Option<&'a Rewards>,
    pub(super) list: &'a LevelList,
    pub(super) progress: &'a CampaignProgress,
}

/// What has become of one bonus in a level.
struct Loan {
    /// The level's own and the player's together.
    given: u32,
    left: u32,
    /// How many of those given were the player's.
    lent: u32,
}

impl Loan {
    fn of(reward: &Reward, file: &Level, game: &Snapshot) -> Self {
        let given = starting_stock(&game.level, reward);
        let left = game.stock_left(&reward.id).unwrap_or(given);
        Self { given, left, lent: given.saturating_sub(starting_stock(file, reward)) }
    }

    fn used(&self) -> u32 {
        self.lent.saturating_sub(self.left)
    }
}

impl<'a> BonusStock<'a> {
    /// Each bonus that the player has, and how many, in the order that they were first earned.
    pub(crate) fn held(&self) -> Vec<(&'a Reward, u32)> {
        let mut held = self.not_used_in_paused_levels();
        for (reward, count) in &mut held {
            *count = count.saturating_sub(self.spent(reward));
        }
        held.retain(|&(_, count)| count > 0);
        held
    }

    /// The next bonus, and how many more stars it takes, if the campaign has that many.
    pub(crate) fn next_reward(&self) -> Option<(&'a Reward, usize)> {
        let (reward, stars) = self.rewards?.next(self.progress.stars());
        (stars <= 3 * self.list.len()).then(|| (reward, stars - self.progress.stars()))
    }

    /// What has been earned since the player had that many stars.
    pub(super) fn earned_since(&self, stars_before: usize) -> impl Iterator<Item = &'a Reward> + use<'a> {
        let stars = self.progress.stars();
        let earned = move |rewards: &'a Rewards| rewards.earned(stars).skip(rewards.earned(stars_before).count());
        self.rewards.into_iter().flat_map(earned)
    }

    /// Adds what the player holds to a level's own stock. Its recording then has them too.
    pub(super) fn lend_to(&self, level: &mut Level) {
        for (reward, count) in self.held() {
            let given = starting_stock(level, reward).saturating_add(count);
            level.bonuses.insert(reward.id.clone(), given.min(Level::MOST));
            level.with.push(reward.id.clone());
        }
    }

    /// What gives a level that was paused just the bonuses that the player holds today.
    pub(super) fn changes_for(&self, file: &Level, game: &Snapshot) -> Vec<StockChange> {
        let mut changes = Vec::new();
        for (reward, unused) in self.not_used_in_paused_levels() {
            let held = unused.saturating_sub(self.spent(reward));
            let loan = Loan::of(reward, file, game);
            let still_lent = loan.lent - loan.used();
            if held != still_lent {
                let changed = |count: u32| (count - still_lent).saturating_add(held).min(Level::MOST);
                let bonus = reward.id.clone();
                changes.push(StockChange { bonus, given: changed(loan.given), left: changed(loan.left) });
            }
        }
        changes
    }

    /// How many of each are spent, with those of an attempt that is over and no longer among the paused levels.
    pub(super) fn spent_after(&self, file: &Level, game: &Snapshot) -> BTreeMap<String, u32> {
        let mut spent = self.progress.spent.clone();
        for (reward, unused) in self.not_used_in_paused_levels() {
            let used = Loan::of(reward, file, game).used();
            // A save of format 2 may have used more than it had. That debt must not eat the next that is earned.
            let total = self.spent(reward).saturating_add(used).min(unused);
            spent.insert(reward.id.clone(), total);
        }
        spent.retain(|_, count| *count > 0);
        spent
    }

    /// For each bonus that was ever earned: how many were, less those that the paused levels have used.
    fn not_used_in_paused_levels(&self) -> Vec<(&'a Reward, u32)> {
        let mut counts = Vec::<(&Reward, u32)>::new();
        for reward in self.earned_since(0) {
            match counts.iter_mut().find(|(known, _)| known.id == reward.id) {
                Some((_, count)) => *count += 1,
                None => counts.push((reward, 1)),
            }
        }
        if counts.is_empty() {
            return counts;
        }
        for (id, saved) in &self.progress.paused {
            if let Some(index) = self.list.place_of(id)
                && let AnyLevel::Match3(file) = self.list.entry(index).level
                && let Some(game) = saved.snapshot()
            {
                for (reward, count) in &mut counts {
                    *count = count.saturating_sub(Loan::of(reward, &file, &game).used());
                }
            }
        }
        counts
    }

    fn spent(&self, reward: &Reward) -> u32 {
        self.progress.spent.get(&reward.id).copied().unwrap_or(0)
    }
}

fn starting_stock(level: &Level, reward: &Reward) -> u32 {
    level.bonuses.get(&reward.id).copied().unwrap_or(reward.usual_stock)
}
