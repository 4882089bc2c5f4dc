//! A board and a turn, written as a test of what they do today.

use std::collections::BTreeMap;
use std::sync::Arc;

use toml::Value;

use super::Played;
use crate::base::Problem;
use crate::match3::{Board, Game, Layout, Level, Turn};
use crate::modding::export::{board_text, setting_out};
use crate::script::Rulebook;

/// `model` gives the ruleset and what is added to it. Ids and marks are written as `package` writes them.
pub(crate) fn test_text(
    board: &Board,
    turn: Option<&Turn>,
    model: &Level,
    package: Option<&str>,
    rulebook: &Rulebook,
) -> Result<String, Problem> {
    let written = rulebook.definitions_in(package);
    let Level { rules, mut with, mut without, only, kinds, .. } = model.clone();
    // The workshop offers every bonus, in play or not.
    let bonus = turn.and_then(Turn::id).filter(|id| written.find(id).is_some_and(|id| written[id].bonus().is_some()));
    let mut bonuses = BTreeMap::new();
    if let Some(bonus) = bonus {
        without.retain(|id| id != bonus);
        if with.iter().all(|id| id != bonus) {
            with.push(bonus.to_owned());
        }
        bonuses.insert(bonus.to_owned(), 1);
    }
    let mut level =
        Level { rules, with, without, only, kinds, bonuses, layout: Layout::of(board, &written), ..Level::default() };
    level.ruleset_changes.fall = model.ruleset_changes.fall;
    // It provides what a turn costs, too.
    if let Some(turn) = turn {
        let prices = written.cost_of(turn).iter().map(|&(counter, price)| (written[counter].id.to_string(), price));
        level.inventory.counters = prices.collect();
    }

    let rules = rulebook.rules_for(&level)?;
    let turns = Vec::from_iter(turn.cloned());
    let game = Game::as_drawn(&Arc::new(level.clone()), &rules, 1)?;
    let played = Played::of(game, &turns, &rules).map_err(|(_, error)| Problem::from(error))?;
    let short = |id: &str| written.namespace().shorten(id).to_owned();

    let mut text = String::from("# Saved by the workshop. `potager test` plays it.\n\n");
    text += &setting_out(board, &level.rules, &level, &written);
    if let Some(id) = bonus {
        text += &format!("bonuses = {{ \"{}\" = 1 }}\n", short(id));
    }
    text += &format!("board = '''\n{}'''\n", board_text(board, &written));
    if let Some(turn) = turn {
        text += &format!("turns = [\"{}\"]\n", short(&turn.to_string()));
    }
    let fired: Value = played.fired(&rules).into_iter().map(short).collect::<Vec<_>>().into();
    text += &format!("\n[expect]\nfired = {fired}\nscore = {}\n", played.game.status().score);
    if played.refusal.is_some() {
        text += "refused = true\n";
    }
    for (name, value) in played.game.counters() {
        let name = if package.is_some() && !name.contains(':') { format!(":{name}") } else { short(name) };
        text += &format!("counters.{} = {value}\n", Value::from(name));
    }
    Ok(text + &format!("board = '''\n{}'''\n", board_text(played.board(), &written)))
}
