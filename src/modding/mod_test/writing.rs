//! A board and a turn, written as a test of what they do today.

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
    without.retain(|id| Some(&**id) != bonus);
    with.extend(bonus.map(str::to_owned).filter(|id| !with.contains(id)));
    let bonuses = bonus.map(|id| (id.to_owned(), 1)).into_iter().collect();
    let level =
        Level { rules, with, without, only, kinds, bonuses, layout: Layout::of(board, &written), ..Level::default() };

    let rules = rulebook.rules_for(&level)?;
    let turns = Vec::from_iter(turn.cloned());
    let game = Game::as_drawn(&Arc::new(level.clone()), &rules, 1)?;
    let played = Played::of(game, &turns, &rules).map_err(|(_, error)| Problem::from(error))?;
    let prefix = package.map(|package| format!("{package}:")).unwrap_or_default();
    let short = |id: &str| id.strip_prefix(&prefix).unwrap_or(id).to_owned();

    let mut text = String::from("# Saved by the workshop. `potager test` plays it.\n\n");
    text += &setting_out(board, &level.rules, &level, &written);
    text.extend(bonus.map(|id| format!("bonuses = {{ \"{}\" = 1 }}\n", short(id))));
    text += &format!("board = '''\n{}'''\n", board_text(board, &written));
    text.extend(turn.map(|turn| format!("turns = [\"{}\"]\n", short(&turn.to_string()))));
    let fired: Value = played.fired(&rules).into_iter().map(short).collect::<Vec<_>>().into();
    text += &format!("\n[expect]\nfired = {fired}\nscore = {}\n", played.game.status().score);
    text.extend(played.refusal.map(|_| "refused = true\n"));
    for (name, value) in played.game.counters() {
        let name = if package.is_some() && !name.contains(':') { format!(":{name}") } else { short(name) };
        text += &format!("counters.{} = {value}\n", Value::from(name));
    }
    Ok(text + &format!("board = '''\n{}'''\n", board_text(played.board(), &written)))
}
