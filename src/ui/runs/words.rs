//! A run's terms, and what unlocks things, in the player's language.

use crate::campaign::{Collection, RunHistory, RunTerms};
use crate::match3::RuleId;
use crate::ui::ViewContext;
use crate::ui::looks::name_of;

/// Such as `Beekeeper · stake 2 · seed 7`.
pub(crate) fn terms_text(terms: &RunTerms, collection: &Collection, cx: &ViewContext) -> String {
    let rules = &collection.rules;
    let mut parts = Vec::new();
    if let Some(kit) = terms.kit.as_ref().and_then(|id| rules.find(id)) {
        parts.push(name_of(&rules[kit], cx.lang).to_owned());
    }
    if !collection.stakes.is_empty() {
        parts.push(t!(cx, "runs.at_stake", n = terms.stake));
    }
    parts.push(t!(cx, "runs.seed", seed = terms.seed));
    parts.join(" · ")
}

/// A kit's and a stake's name say what they are.
pub(super) fn title(id: RuleId, collection: &Collection, cx: &ViewContext) -> String {
    let name = name_of(&collection.rules[id], cx.lang);
    match collection.stakes.iter().position(|&stake| stake == id) {
        Some(nth) => t!(cx, "runs.stake_title", n = nth + 1, name = name),
        None if collection.kits.contains(&id) => t!(cx, "runs.kit_title", name = name),
        None => name.to_owned(),
    }
}

/// `None` if none of the ids is known.
pub(crate) fn unlocked_text(ids: &[String], collection: &Collection, cx: &ViewContext) -> Option<String> {
    let known = ids.iter().filter_map(|id| collection.rules.find(id));
    let titles: Vec<String> = known.map(|id| title(id, collection, cx)).collect();
    (!titles.is_empty()).then(|| t!(cx, "runs.unlocked", names = titles.join(", ")))
}

/// What the player has yet to do for something that is locked.
pub(super) fn deed_text(id: RuleId, collection: &Collection, history: &RunHistory, cx: &ViewContext) -> String {
    if let Some(nth) = collection.stakes.iter().position(|&stake| stake == id) {
        return t!(cx, "runs.win_at", n = nth);
    }
    let mut lines = Vec::new();
    for deed in collection.deeds(id, history) {
        let counter = &collection.rules[deed.counter];
        let what = if counter.about.is_empty() { name_of(counter, cx.lang) } else { counter.about.get(cx.lang) };
        lines.push(t!(cx, "runs.deed", what = what, asked = deed.asked, best = deed.best));
    }
    lines.join(" ")
}

/// The locked kit or relic that the player has come nearest to, with its deed.
pub(crate) fn nearest_deed(collection: &Collection, history: &RunHistory, cx: &ViewContext) -> Option<String> {
    let share_done = |&id: &RuleId| {
        let deeds = collection.deeds(id, history);
        deeds.iter().map(|deed| deed.best.saturating_mul(100) / deed.asked.max(1)).min()
    };
    let nearest =
        collection.locked(history).into_iter().filter(|id| share_done(id).is_some()).max_by_key(share_done)?;
    let deed = deed_text(nearest, collection, history, cx);
    Some(t!(cx, "runs.next_deed", name = title(nearest, collection, cx), deed = deed))
}

/// The highest stake that a relic or a kit has won at, or that it is locked.
pub(super) fn standing(id: RuleId, collection: &Collection, history: &RunHistory, cx: &ViewContext) -> String {
    match collection.won_at(id, history) {
        Some(stake) => format!("✭ {stake}"),
        None if collection.is_open(id, history) => String::new(),
        None => t!(cx, "runs.locked"),
    }
}
