use std::collections::BTreeSet;

use super::*;
use crate::match3::{EventLog, Game, Outcome, Pos, Role, RuleId, Rules, Turn};

/// Each lesson, with the id of the rule that its file is named after.
fn lessons(content: &Content) -> impl Iterator<Item = (String, Arc<Level>)> {
    levels("school", content).into_iter().map(|(stem, level)| (stem.split_once('-').unwrap().1.into(), level))
}

fn fires(rule: RuleId, log: &EventLog) -> bool {
    log.waves().any(|(wave, _)| wave.firings.iter().any(|firing| firing.rule == rule))
}

/// A way to win by swaps in which the rule never fires.
fn shortcut(game: &Game, rule: RuleId, rules: &Rules) -> Option<Vec<Turn>> {
    if let Some(outcome) = game.outcome() {
        return (outcome == Outcome::Won).then(Vec::new);
    }
    let swaps = |from| [Pos::RIGHT, Pos::DOWN].map(|step| Turn::swap(from, from + step));
    game.board().positions().flat_map(swaps).find_map(|turn| {
        let mut next = game.clone();
        next.attempt(&turn, rules).ok().filter(|log| !fires(rule, log))?;
        Some([vec![turn], shortcut(&next, rule, rules)?].concat())
    })
}

#[test]
fn each_lesson_is_won_by_its_solution_and_only_through_its_rule() {
    let content = Content::built_in();
    for (id, level) in lessons(&content) {
        let rules = content.rulebook.rules_for(&level).unwrap();
        let (mut game, opening) = Game::start(&level, &rules, 1).unwrap();
        let rule = rules.find(&id).unwrap();
        assert_eq!(opening.waves().count(), 0, "{id}");
        assert_eq!(shortcut(&game, rule, &rules), None, "{id}");
        let records: Vec<_> = level.solution.iter().map(|turn| game.attempt(turn, &rules).expect(&id)).collect();
        assert!(fires(rule, records.last().unwrap()), "{id} did not fire");
        assert_eq!(game.outcome(), Some(Outcome::Won), "{id}");
        assert_eq!(level.stars_for(game.status().moves_made), 3, "{id}");
    }
}

#[test]
fn every_figure_special_and_bonus_of_the_three_games_has_a_lesson() {
    let content = Content::built_in();
    let mut ids = BTreeSet::new();
    for rules in ["farm", "ece", "extended"].map(|id| content.rulebook.rules(id).unwrap()) {
        let is_taught = |role: &Role| matches!(role, Role::Figure(_) | Role::Special(_) | Role::Bonus(_));
        ids.extend(
            rules.all().filter(|(_, rule)| rule.in_play && is_taught(&rule.role)).map(|(_, rule)| rule.id.to_string()),
        );
    }
    assert_eq!(lessons(&content).map(|(id, _)| id).collect::<BTreeSet<_>>(), ids);
}
