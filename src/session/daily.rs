//! Makes the level of a day. It depends on the date and the built-in content, and on nothing else.

use std::rc::Rc;

use crate::base::{Problem, Rng};
use crate::bot::with_fair_limits;
use crate::content::Content;
use crate::match3::Level;
use crate::script::Deadline;

const MOST_DRAWS: usize = 100;

/// The first level drawn for that day, counted from 1970, that the bots find fair.
pub(crate) fn daily_level(content: &Rc<Content>, day: u64) -> Result<Level, Problem> {
    let _deadline = Deadline::lifted();
    let content = content.without_mods();
    let mut rng = Rng::new(day);
    let templates = content.daily().ok_or_else(|| Problem::new("no campaign has `mode = \"daily\"`"))?;
    let template = templates.level_of_day(day);
    for _ in 0..MOST_DRAWS {
        let mut level = templates.draw(template, &content.rulebook, &mut rng)?;
        let mut kinds = level.kinds.clone();
        rng.shuffle(&mut kinds);
        level.contract.kinds.iter_mut().zip(kinds).for_each(|((asked, _), kind)| *asked = kind);
        level.seed = Some(rng.seed() >> 32);
        level.is_without_mods = true;
        let rules = [content.rulebook.rules_for(&level)?, content.preview_rulebook().rules_for(&level)?];
        if let Some(level) = with_fair_limits(level, rules.each_ref())? {
            return Ok(level);
        }
    }
    Err(template.source.whole().error(format!("none of {MOST_DRAWS} levels drawn from this template is fair")))
}
