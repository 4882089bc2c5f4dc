//! The bonuses that a player's stars earn. All of them go into each level, and only those used there are spent.

use super::Playthrough;
use crate::content::{AnyLevel, Reward, Rewards};
use crate::match3::Level;
use crate::session::Recording;

impl Playthrough {
    /// There are none in practice, or in a game that has no map.
    fn rewards(&self) -> Option<&Rewards> {
        self.list.rewards.as_ref().filter(|_| self.player().is_some() && self.list.has_map())
    }

    /// Each bonus that the player has, and how many, in the order that they were first earned.
    pub(crate) fn bonuses_held(&self) -> Vec<(&Reward, u32)> {
        let mut held = Vec::<(&Reward, u32)>::new();
        for reward in self.bonuses_earned_since(0) {
            match held.iter_mut().find(|(known, _)| known.id == reward.id) {
                Some((_, count)) => *count += 1,
                None => held.push((reward, 1)),
            }
        }
        held.retain_mut(|(reward, count)| {
            *count = count.saturating_sub(self.progress.spent.get(&reward.id).copied().unwrap_or(0));
            *count > 0
        });
        held
    }

    /// What has been earned since the player had that many stars.
    pub(crate) fn bonuses_earned_since(&self, stars: usize) -> impl Iterator<Item = &Reward> {
        let since =
            self.rewards().map(|rewards| rewards.earned(self.progress.stars()).skip(rewards.earned(stars).count()));
        since.into_iter().flatten()
    }

    /// The next bonus, and how many more stars it takes, if the campaign has that many.
    pub(crate) fn next_bonus(&self) -> Option<(&Reward, usize)> {
        let (reward, stars) = self.rewards()?.next(self.progress.stars());
        (stars <= 3 * self.list.len()?).then(|| (reward, stars - self.progress.stars()))
    }

    /// Adds what the player holds to a level's own stock. Its recording then has them too.
    pub(super) fn add_bonuses(&self, level: &mut Level) {
        for (reward, count) in self.bonuses_held() {
            level.bonuses.insert(reward.id.clone(), stock(level, reward).saturating_add(count).min(Level::MOST));
            level.with.push(reward.id.clone());
        }
    }

    /// Takes off what an attempt at the current level used beyond that level's own stock.
    pub(crate) fn spend_bonuses(&mut self, recording: &Recording) {
        let AnyLevel::Match3(level) = self.list.entry(self.run().index).level else { return };
        let mut spent = self.progress.spent.clone();
        for reward in self.bonuses_earned_since(0) {
            let uses = recording.turns().filter(|turn| turn.id() == Some(&reward.id)).count() as u32;
            let used = uses.min(stock(&recording.level, reward)).saturating_sub(stock(&level, reward));
            if used > 0 {
                let before = self.progress.spent.get(&reward.id).copied().unwrap_or(0);
                spent.insert(reward.id.clone(), before.saturating_add(used));
            }
        }
        self.progress.spent = spent;
    }
}

fn stock(level: &Level, reward: &Reward) -> u32 {
    level.bonuses.get(&reward.id).copied().unwrap_or(reward.usual_stock)
}
