//! The `[rewards]` of a `campaign.toml`: which bonuses its stars earn.

use std::num::NonZeroU32;

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use crate::base::{Problem, Source, Text, did_you_mean};
use crate::content::toml_file::Count;
use crate::match3::Rules;

/// One bonus for each few stars, in an order that repeats.
#[derive(Clone, Debug)]
pub(crate) struct Rewards {
    pub every: NonZeroU32,
    /// Never empty.
    pub bonuses: Vec<Reward>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Reward {
    pub id: String,
    pub name: Text,
    /// What a level starts with anyway, unless it says.
    pub usual_stock: u32,
}

impl Rewards {
    /// All that so many stars have earned, in order.
    pub(crate) fn earned(&self, stars: usize) -> impl Iterator<Item = &Reward> {
        self.bonuses.iter().cycle().take(stars / self.every.get() as usize)
    }

    /// The next to be earned, and the stars that it takes.
    pub(crate) fn next(&self, stars: usize) -> (&Reward, usize) {
        let every = self.every.get() as usize;
        let count = self.earned(stars).count();
        (&self.bonuses[count % self.bonuses.len()], (count + 1) * every)
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct RewardKeys {
    #[schemars(with = "Count")]
    every: Spanned<Count>,
    #[schemars(with = "Vec<String>")]
    bonuses: Spanned<Vec<String>>,
}

impl RewardKeys {
    pub(super) fn read(self, header: &Source, definitions: &Rules) -> Result<Rewards, Problem> {
        let Some(every) = NonZeroU32::new(self.every.get_ref().0) else {
            return Err(header.at(self.every.span().start).error("`every` is a number of stars, from 1"));
        };
        let place = header.at(self.bonuses.span().start);
        let known = || definitions.all().filter_map(|(_, rule)| Some((rule, rule.bonus()?)));
        let reward = |written: &String| {
            let id = definitions.full_id(written);
            let Some((rule, bonus)) = known().find(|(rule, _)| *rule.id == id) else {
                let nearest = did_you_mean(&id, known().map(|(rule, _)| &rule.id));
                return Err(place.error(format!("there is no bonus `{id}`{nearest}")));
            };
            let Some(usual_stock) = bonus.stock else {
                return Err(place.error(format!("`{id}` has `stock = false`, so there is no more of it to earn")));
            };
            Ok(Reward { id, name: rule.name.clone(), usual_stock })
        };
        let bonuses = self.bonuses.get_ref().iter().map(reward).collect::<Result<Vec<_>, _>>()?;
        if bonuses.is_empty() {
            return Err(place.error("`bonuses` is empty: name one at least"));
        }
        Ok(Rewards { every, bonuses })
    }
}
