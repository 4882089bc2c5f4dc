//! The bonuses that a player's stars earn. All of them go into each level, and only those used there are spent.

use std::collections::BTreeMap;

use super::records::CampaignProgress;
use crate::content::{Reward, Rewards};
use crate::match3::Level;
use crate::session::Recording;

pub(crate) struct BonusStock<'a> {
    /// `None` where stars earn nothing.
    pub(super) rewards: Option<&'a Rewards>,
    pub(super) progress: &'a CampaignProgress,
    /// How many stars the campaign has to give.
    pub(super) most_stars: usize,
}

impl<'a> BonusStock<'a> {
    /// Each bonus that the player has, and how many, in the order that they were first earned.
    pub(crate) fn held(&self) -> Vec<(&'a Reward, u32)> {
        let mut held = Vec::<(&Reward, u32)>::new();
        for reward in self.earned_since(0) {
            match held.iter_mut().find(|(known, _)| known.id == reward.id) {
                Some((_, count)) => *count += 1,
                None => held.push((reward, 1)),
            }
        }
        for (reward, count) in &mut held {
            *count = count.saturating_sub(self.spent(reward));
        }
        held.retain(|&(_, count)| count > 0);
        held
    }

    /// The next bonus, and how many more stars it takes, if the campaign has that many.
    pub(crate) fn next_reward(&self) -> Option<(&'a Reward, usize)> {
        let (reward, stars) = self.rewards?.next(self.progress.stars());
        (stars <= self.most_stars).then(|| (reward, stars - self.progress.stars()))
    }

    /// What has been earned since the player had that many stars.
    pub(super) fn earned_since(&self, stars_before: usize) -> impl Iterator<Item = &'a Reward> + use<'a> {
        let stars = self.progress.stars();
        let earned = move |rewards: &'a Rewards| rewards.earned(stars).skip(rewards.earned(stars_before).count());
        self.rewards.into_iter().flat_map(earned)
    }

    /// Adds what the player holds to a level's own stock. Its recording then has them too.
    pub(super) fn add_to(&self, level: &mut Level) {
        for (reward, count) in self.held() {
            level.bonuses.insert(reward.id.clone(), stock(level, reward).saturating_add(count).min(Level::MOST));
            level.with.push(reward.id.clone());
        }
    }

    /// How many of each are spent, with those that an attempt used beyond the stock that its level's file gives.
    pub(super) fn spent_after(&self, level: &Level, recording: &Recording) -> BTreeMap<String, u32> {
        let mut spent = self.progress.spent.clone();
        for reward in self.earned_since(0) {
            let uses = recording.turns().filter(|turn| turn.id() == Some(&reward.id)).count() as u32;
            let used = uses.min(stock(&recording.level, reward)).saturating_sub(stock(level, reward));
            if used > 0 {
                spent.insert(reward.id.clone(), self.spent(reward).saturating_add(used));
            }
        }
        spent
    }

    fn spent(&self, reward: &Reward) -> u32 {
        self.progress.spent.get(&reward.id).copied().unwrap_or(0)
    }
}

fn stock(level: &Level, reward: &Reward) -> u32 {
    level.bonuses.get(&reward.id).copied().unwrap_or(reward.usual_stock)
}
