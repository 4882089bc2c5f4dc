//! Plays a mod's tests, and writes one from a board.

mod picture;
#[cfg(test)]
mod tests;
mod writing;

use std::fmt::Debug;

pub(crate) use writing::test_text;

use super::Finding;
use crate::base::{Lang, Problem, did_you_mean};
use crate::content::{ExpectedOutcome, ExpectedRefusal, ModTest};
use crate::match3::{Board, EventKind, EventLog, Game, Kind, Outcome, Refusal, Rules, Turn, TurnError};
use crate::script::Rulebook;

/// What came of a test's turns.
struct Played {
    before: Board,
    game: Game,
    log: EventLog,
    /// Of the last turn.
    refusal: Option<Refusal>,
}

impl Played {
    fn of(mut game: Game, turns: &[Turn], rules: &Rules) -> Result<Self, (usize, TurnError)> {
        let before = game.board().clone();
        let mut log = EventLog::default();
        let mut refusal = None;
        game.run_start_listeners(rules, &mut log).map_err(|failure| (0, failure.into()))?;
        for nth in 0..turns.len().max(1) {
            match game.resolve(turns.get(nth), rules, &mut log) {
                Err(TurnError::Refused(cause)) if nth + 1 == turns.len() => refusal = Some(cause),
                Err(error) => return Err((nth, error)),
                Ok(_) => {}
            }
        }
        Ok(Self { before, game, log, refusal })
    }

    fn fired<'a>(&self, rules: &'a Rules) -> Vec<&'a str> {
        let fired = self.log.waves().flat_map(|(wave, _)| &wave.firings).map(|firing| &rules[firing.rule]);
        fired.filter(|rule| rule.can_fire()).map(|rule| &*rule.id).collect()
    }

    fn credit(&self, kind: Option<Kind>) -> i64 {
        let all = self.log.waves().flat_map(|(wave, _)| wave.credit());
        all.filter(|&(credited, _)| Some(credited) == kind).map(|(_, credit)| credit).sum()
    }

    /// The last board, before any new deal: a small one is soon without a move.
    fn board(&self) -> &Board {
        let last = self.log.events.iter().rfind(|event| !matches!(event.kind, EventKind::Redealt(_)));
        last.map_or(&self.before, |event| &event.board)
    }
}

/// Everything in which a test is disappointed. It has passed if there is nothing.
pub(crate) fn run_test(test: &ModTest, rulebook: &Rulebook) -> Result<Vec<Finding>, Problem> {
    let rules = rulebook.rules_for(&test.level)?;
    let written = &test.definitions;
    let turns: Vec<Turn> = test.keys.turns.iter().map(|turn| turn.with_full_id(|id| written.full_id(id))).collect();
    let refused = |nth: usize, cause: &Refusal| {
        test.place("turns").error(format!("`{}` is refused: {cause}", test.keys.turns[nth]))
    };
    let game = Game::as_drawn(&test.level, &rules, test.level.seed.unwrap_or(1))?;
    let played = Played::of(game, &turns, &rules).map_err(|(nth, error)| match error {
        TurnError::Refused(cause) => refused(nth, &cause),
        TurnError::Failed(failure) => failure.into(),
    })?;
    if let Some(cause) = &played.refusal
        && test.keys.expect.refused == ExpectedRefusal::Is(false)
    {
        return Err(refused(turns.len() - 1, cause));
    }
    let mut findings: Vec<Finding> =
        differences(test, &played).into_iter().map(|problem| Finding { problem, note: None }).collect();
    let (picture, wrong_cells) = picture::compare(&played.before, test.board.as_ref(), played.board(), written);
    if wrong_cells > 0 {
        let cause = format!("the board differs in {wrong_cells} of its cells");
        findings.push(Finding { problem: test.place("expect.board").error(cause), note: None });
    }
    if let Some(last) = findings.last_mut() {
        let mut note = picture;
        for ((wave, _), number) in played.log.waves().zip(1..) {
            for line in &wave.ledger {
                note += &format!("\nwave {number}  {}", line.text(&rules, Lang::En));
            }
        }
        last.note = Some(note);
    }
    Ok(findings)
}

fn differences(test: &ModTest, played: &Played) -> Vec<Problem> {
    let expect = &test.keys.expect;
    let written = &test.definitions;
    let status = played.game.status();
    let mut problems = Vec::new();
    let mut compare = |key: &str, expected: Option<&dyn Debug>, got: &dyn Debug| {
        let Some(expected) = expected else { return };
        let expected = format!("{expected:?}");
        let got = format!("{got:?}");
        if expected != got {
            problems.push(test.place(&format!("expect.{key}")).error(format!("`{key}` is {got}, not {expected}")));
        }
    };
    let fired = expect.fired.as_ref().map(|ids| ids.iter().map(|id| written.full_id(id)).collect::<Vec<_>>());
    let outcome = match played.game.outcome() {
        None => ExpectedOutcome::Unfinished,
        Some(Outcome::Won) => ExpectedOutcome::Won,
        Some(_) => ExpectedOutcome::Lost,
    };
    match (&expect.refused, played.refusal.as_ref().map(Refusal::to_string)) {
        (ExpectedRefusal::Is(is_refused), reason) => compare("refused", Some(is_refused), &reason.is_some()),
        (ExpectedRefusal::Saying(words), None) => compare("refused", Some(words), &false),
        (ExpectedRefusal::Saying(words), Some(reason)) if !reason.contains(words) => {
            compare("refused", Some(words), &reason)
        }
        (ExpectedRefusal::Saying(_), Some(_)) => {}
    }
    let relics = expect.relics.as_ref().map(|ids| ids.iter().map(|id| written.full_id(id)).collect::<Vec<_>>());
    let held: Vec<&str> = played.game.relics(written).into_iter().map(|relic| &*written[relic].id).collect();
    compare("relics", relics.as_ref().map(|ids| ids as _), &held);
    compare("fired", fired.as_ref().map(|ids| ids as _), &played.fired(written));
    compare("score", expect.score.as_ref().map(|score| score as _), &status.score);
    compare("waves", expect.waves.as_ref().map(|waves| waves as _), &played.log.waves().count());
    compare("moves_left", expect.moves_left.as_ref().map(|moves| moves as _), &status.moves_left.unwrap_or(0));
    compare("outcome", expect.outcome.as_ref().map(|outcome| outcome as _), &outcome);
    for (letter, credit) in expect.credit.iter().flatten() {
        compare(&format!("credit.{letter}"), Some(credit), &played.credit(Kind::named(letter)));
    }
    for (name, value) in expect.counters.iter().flatten() {
        let got = played.game.counters().get(&written.namespace().counter(name));
        compare(&format!("counters.{name}"), Some(value), got.unwrap_or(&0));
    }
    for id in fired.iter().flatten().filter(|id| written.find(id).is_none()) {
        let nearest = did_you_mean(id, written.all().map(|(_, rule)| &rule.id));
        problems.push(test.place("expect.fired").error(format!("nothing registers `{id}`{nearest}")));
    }
    problems
}
