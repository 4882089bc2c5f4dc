//! Finds the lines of a contract that can never be filled, and why.
//!
//! The definitions rule some out. For the rest, only play shows what the scripts do: a bot plays with moves to spare,
//! and a line that halts in every game is looked into.

use std::sync::Arc;
use std::time::Duration;

use super::Checker;
use super::trial::Trial;
use crate::base::{Location, Source, short_id};
use crate::content::place_of;
use crate::match3::{
    Board, Cell, Cells, Counts, Detail, Figure, Game, GameState, Goal, Level, ListenerEvent, Outcome, Pos, Role, Rule,
    RuleId, Rules, SwapRule, Target, Trigger, TriggerInfo,
};
use crate::script::{Deadline, Origin};

const GAMES: u64 = 3;
/// For all the games of one level. One that takes longer gets no verdict.
const TIME: Duration = Duration::from_secs(5);

/// Why a line is never filled, as the end of a sentence that says what it asks.
enum Obstacle {
    /// Whatever scripts do.
    Certain(String),
    /// Unless a script does something that it did in none of the games.
    Lack(String),
    /// A better player might get further.
    Suspected(String),
}

impl Checker<'_> {
    /// Reports a level that cannot be won, however many moves it gives.
    pub(crate) fn try_contract(&mut self, level: &Arc<Level>, source: &Source) {
        let Ok(rules) = self.rulebook.rules_for(level) else { return };
        // A script that has failed is reported already, and the level may well be won once that is mended.
        if self.failures.iter().any(|(failure, _)| rules[failure.rule].in_play) {
            return;
        }
        let _deadline = Deadline::within(TIME);
        let Ok((opening, _)) = Game::start(level, &rules, 1) else { return };
        if level.is_lesson() {
            if let Some(cause) = fault_of_solution(opening, &rules) {
                self.report(place_of("solution", source).unwrap_or_else(|| source.whole()).warning(cause), None);
            }
            return;
        }
        // The built-in scripts keep no surprise for a rare turn. A mod's may, and so may a relic from an earlier level.
        let has_mods = self.rulebook.files.iter().any(|file| file.origin != Origin::BuiltIn);
        let has_relics = rules.all().any(|(_, rule)| rule.in_play && rule.relic().is_some());
        for (goal, obstacle) in obstacles(&opening, &rules, self.rulebook.is_named_by_a_mod("unlay")) {
            let (name, place) = name_and_place(goal, &rules, source);
            let asks = format!("the contract asks for {} of {name}", goal.asked);
            let problem = match obstacle {
                Obstacle::Lack(why) if has_mods || has_relics => {
                    place.warning(format!("this level may never be won: {asks}, but {why}"))
                }
                Obstacle::Suspected(why) => place.warning(format!("this level may never be won: {asks}, but {why}")),
                Obstacle::Certain(why) | Obstacle::Lack(why) => {
                    place.error(format!("this level cannot be won: {asks}, but {why}"))
                }
            };
            self.report(problem, None);
        }
    }
}

fn fault_of_solution(mut game: Game, rules: &Rules) -> Option<String> {
    for turn in &Arc::clone(game.level()).solution {
        if game.outcome().is_none() && game.attempt(turn, rules).is_err() {
            return Some(format!("the `solution` does not win this level: `{turn}` cannot be played"));
        }
    }
    let is_won = game.outcome() == Some(Outcome::Won);
    if is_won { None } else { Some("the `solution` does not win this level: it leaves the contract unfilled".into()) }
}

/// A line's name in a message, and where the file asks for it.
fn name_and_place(goal: Goal, rules: &Rules, source: &Source) -> (String, Location) {
    let (section, id) = match goal.target {
        Target::Kind(kind) => ("", kind.to_string()),
        Target::Score => ("", "score".to_owned()),
        Target::Tile(rule) => ("tiles.", rules[rule].id.to_string()),
        Target::Counter(rule) => ("counters.", rules[rule].id.to_string()),
        Target::Fired(rule) => ("fired.", rules[rule].id.to_string()),
    };
    let keys = [format!("contract.{section}{id}"), format!("contract.{section}{}", short_id(&id))];
    let place = keys.iter().find_map(|key| place_of(key, source)).unwrap_or_else(|| source.whole());
    (format!("`{id}`"), place)
}

fn obstacles(opening: &Game, rules: &Rules, may_unlay: bool) -> Vec<(Goal, Obstacle)> {
    let mut found = Vec::new();
    let mut doubted = Vec::new();
    for &goal in opening.status().goals.iter().filter(|goal| goal.needed() > 0) {
        if let Some(why) = ruled_out(goal, opening, rules, may_unlay) {
            found.push((goal, Obstacle::Certain(why)));
        } else if opening.outcome() == Some(Outcome::Stuck) || can_run_dry(goal, opening, rules) {
            doubted.push(goal);
        }
    }
    let mut trials = Vec::new();
    for seed in 1..=GAMES {
        if doubted.is_empty() {
            return found;
        }
        let watched: Vec<Target> = doubted.iter().map(|goal| goal.target).collect();
        let Some(trial) = Trial::play(opening.level(), rules, seed, &watched) else { return found };
        doubted.retain(|&goal| trial.has_stalled(goal) || (trial.is_stuck() && trial.best(goal) < goal.asked));
        trials.push(trial);
    }
    for goal in doubted {
        if let Some(obstacle) = explain(goal, &trials, rules) {
            found.push((goal, obstacle));
        }
    }
    found
}

/// What the definitions alone make impossible.
fn ruled_out(goal: Goal, opening: &Game, rules: &Rules, may_unlay: bool) -> Option<String> {
    match goal.target {
        Target::Tile(_) if may_unlay => None,
        Target::Tile(id) | Target::Fired(id) if rules[id].tile().is_some_and(|tile| tile.is_permanent()) => {
            Some("nothing hits that tile, since its `hit_by` is empty".into())
        }
        Target::Fired(id) => {
            let rule = &rules[id];
            let works_anywhere = matches!(rule.role, Role::Special(_) | Role::Tile(_));
            let mut relics = rules.all().filter(|(_, other)| other.in_play).filter_map(|(_, other)| other.relic());
            let is_a_gift = relics.any(|relic| relic.with.iter().any(|gift| **gift == *rule.id));
            if !rule.in_play && !works_anywhere && !is_a_gift {
                Some("that is not in play here; name it in `with`".into())
            } else if rule.figure().is_some_and(|figure| !fits(figure, opening.board().ground())) {
                Some("that figure fits nowhere on this board".into())
            } else {
                None
            }
        }
        _ => None,
    }
}

/// True too for a figure that a script finds, or that takes several kinds.
fn fits(figure: &Figure, ground: &Cells) -> bool {
    let shapes = figure.pattern.shapes();
    let is_of_one_kind = shapes.iter().all(|shape| shape.cells().all(|(_, letter)| letter == 0));
    if shapes.is_empty() || !is_of_one_kind {
        return true;
    }
    let lies_at = |outline: &[Pos], first: Pos| outline.iter().all(|&cell| ground.has(first + (cell - outline[0])));
    figure.pattern.outlines().iter().any(|outline| ground.iter().any(|first| lies_at(outline, first)))
}

/// Whether play might never fill a line. A figure that a bot fails to make may only be hard, so it is not tried.
fn can_run_dry(goal: Goal, opening: &Game, rules: &Rules) -> bool {
    let level = opening.level();
    match goal.target {
        Target::Kind(kind) => !level.refill || !level.kinds.contains(&kind),
        Target::Tile(tile) => {
            // A step that waits for the tile may spread it, if the player leaves it alone for longer than a bot would.
            let waits_for_it =
                |rule: &Rule| rule.in_play && matches!(rule.role, Role::AfterTurn(Some(id)) if id == tile);
            let is_on_board = opening.board().tiles_of(tile).next().is_some();
            !(is_on_board && rules.all().any(|(_, rule)| waits_for_it(rule)))
        }
        Target::Counter(id) => rules[id].counter().is_some_and(|counter| !counter.lasts_the_run),
        Target::Score | Target::Fired(_) => false,
    }
}

/// Why a line halted in every trial. None if that may be the bot's fault.
fn explain(goal: Goal, trials: &[Trial], rules: &Rules) -> Option<Obstacle> {
    if trials.iter().all(|trial| trial.opening.outcome() == Some(Outcome::Stuck)) {
        return Some(Obstacle::Lack("the board has no move to start with".into()));
    }
    let best = trials.iter().map(|trial| trial.best(goal)).max()?;
    let cause = match goal.target {
        Target::Tile(tile) => lack_of_tiles(goal, tile, trials),
        Target::Counter(counter) => lack_of_deliveries(goal, counter, best, &trials[0], rules),
        Target::Kind(kind) if rules.ruleset.contract == Counts::Items => {
            let supply = |game: &Game| game.board().of_kind(kind).len() as u64 + goal.done;
            let most = trials.iter().map(|trial| supply(&trial.opening)).max()?;
            let why = format!("the board has {}, and no more are dealt", only(most));
            if most < goal.asked && best <= most { Some(Obstacle::Suspected(why)) } else { None }
        }
        _ => None,
    };
    // The bot uses no bonus, is no good at puzzles, and sets nothing up with free swaps.
    let opening = &trials[0].opening;
    let has_bonuses = opening.status().stock.iter().any(|&(_, count)| count > 0);
    let could_do_better = rules.ruleset.swap == SwapRule::Free && best > 0;
    let is_a_fair_judge = opening.level().refill && !has_bonuses && !could_do_better;
    if cause.is_none() && is_a_fair_judge && trials.iter().all(|trial| trial.has_stalled(goal)) {
        let moves = trials[0].end.status().moves_made;
        let why = format!("in {GAMES} games of {moves} moves, a bot came to a halt at {best} or less");
        return Some(Obstacle::Suspected(why));
    }
    cause
}

fn only(count: u64) -> String {
    if count == 0 { "none".into() } else { format!("only {count}") }
}

fn lack_of_tiles(goal: Goal, tile: RuleId, trials: &[Trial]) -> Option<Obstacle> {
    let at_start = |trial: &Trial| trial.opening.board().tiles_of(tile).count() as u64 + goal.done;
    if trials.iter().any(|trial| trial.tiles_seen(goal) > at_start(trial)) {
        return None;
    }
    let most = trials.iter().map(at_start).max()?;
    if most >= goal.asked {
        return None;
    }
    Some(Obstacle::Lack(format!("the board has {}, and nothing lays more", only(most))))
}

/// For a counter of sturdy items, which have to be brought to where a script collects them.
fn lack_of_deliveries(goal: Goal, counter: RuleId, best: u64, trial: &Trial, rules: &Rules) -> Option<Obstacle> {
    let opening = &trial.opening;
    let count = |special, game: &Game| {
        game.board().specials().iter().filter(|&pos| game.board().get(pos).special() == Some(special)).count() as u64
    };
    let (special, rule, _) = rules.specials().find(|&(id, rule, special)| {
        special.is_sturdy && (rule.in_play || count(id, opening) > 0) && follows(counter, id, opening, rules)
    })?;
    let id = &rule.id;
    if best == 0 && !is_collected_anywhere(special, opening, rules) {
        return Some(Obstacle::Lack(format!("there is no cell of this board where `{id}` is collected")));
    }
    let has_source = |tile: Option<RuleId>| tile.is_none_or(|tile| opening.board().tiles_of(tile).next().is_some());
    let may_enter = rules.all().any(|(_, rule)| match rule.role {
        Role::Spawn(spawn) => rule.in_play && has_source(spawn.tile),
        _ => false,
    });
    let drawn = count(special, opening);
    if drawn < goal.asked && best <= drawn && !may_enter {
        return Some(Obstacle::Lack(format!("the board has {} of `{id}`, and no more arrive", only(drawn))));
    }
    None
}

/// The opening's board with one item in every cell that can hold one.
fn filled_with(item: Cell, opening: &Game) -> Board {
    let mut board = opening.board().clone();
    for pos in opening.board().open().iter() {
        board.set(pos, item);
    }
    board
}

/// Whether the cells where a counter can make progress depend on that special.
fn follows(counter: RuleId, special: RuleId, opening: &Game, rules: &Rules) -> bool {
    let cells_with = |item| {
        let mut game = opening.clone();
        game.rearrange(filled_with(item, opening));
        game.counter_cells(counter, rules).ok()
    };
    cells_with(Cell::Item { kind: None, special: Some(special) }) != cells_with(Cell::Filler)
}

/// Asks the listeners of a fall, and the steps after a turn, about a board that has that special in every cell.
fn is_collected_anywhere(special: RuleId, opening: &Game, rules: &Rules) -> bool {
    let board = filled_with(Cell::Item { kind: None, special: Some(special) }, opening);
    let mut state = Box::new(GameState::new(Arc::clone(opening.level()), board, 1, opening.status().clone()));
    state.turn = 1;
    state.rules = Some(rules.shared());
    let scripts = rules.scripts();
    for (id, rule) in rules.all().filter(|(_, rule)| rule.in_play) {
        let detail = match &rule.role {
            Role::Listener(listener) if listener.event == ListenerEvent::Fall => Detail::Listener(listener.event),
            Role::AfterTurn(_) => Detail::AfterTurn { waves: 1, taken: 0, bonus: None },
            _ => continue,
        };
        let Some(effect) = rule.effect else { continue };
        let info = TriggerInfo { rule: id, wave: 1, at: Pos::default(), kind: None, taken: None, detail };
        scripts.begin();
        // A script that fails on so odd a board might have collected.
        if scripts.effect(effect, &mut state, Trigger::of(info)).is_err() {
            return true;
        }
    }
    !state.queued.collect.is_empty()
}
