//! Turns linked definitions into what the engine plays by.

use std::collections::{BTreeMap, BTreeSet};

use super::definitions::{Definition, GivenPoints, LinkPass};
use super::fields::{About, DefinitionType, Fields, SwapField};
use super::roles::{priority, role};
use super::statement::{Statement, StatementBody};
use super::symbols;
use crate::base::{Text, short_id};
use crate::match3::{Kind, KindLook, Level, Rule, RuleId, Ruleset};

/// Everything that the scripts registered, before a ruleset is chosen.
#[derive(Default)]
pub(in crate::script) struct LinkedScripts {
    pub kinds: Vec<KindLook>,
    /// In the order of their ids.
    pub entries: Vec<LinkedRule>,
    pub rulesets: Vec<LinkedRuleset>,
    /// By ruleset and id: the points, latest first.
    pub scores: BTreeMap<(String, String), Vec<GivenPoints>>,
    /// The ids that nothing registers, and of which a warning has told.
    pub missing_ids: BTreeSet<String>,
}

pub(in crate::script) struct LinkedRule {
    /// Not in play, and without points.
    pub rule: Rule,
    /// The mark that it asked for, if another definition had it.
    pub refused_mark: Option<char>,
    /// None for every ruleset.
    pub rulesets: Option<Vec<String>>,
    pub points: Vec<GivenPoints>,
    /// What is in play whenever it is. For a relic, a kit or a stake that is nothing: the player must have it.
    pub with: Vec<String>,
}

/// A ruleset with all that it extends.
pub(in crate::script) struct LinkedRuleset {
    pub ruleset: Ruleset,
    /// Itself first.
    pub lineage: Vec<RulesetLists>,
}

pub(in crate::script) struct RulesetLists {
    pub id: String,
    pub with: Vec<String>,
    pub without: Vec<String>,
}

pub(super) fn linked<'a>(pass: &mut LinkPass<'a>, statements: &[&'a Statement]) -> LinkedScripts {
    symbols::assign(pass);
    let mut linked = LinkedScripts {
        scores: scores(pass, statements),
        missing_ids: pass.missing_ids.clone(),
        ..LinkedScripts::default()
    };
    let is_rule = |definition: &Definition| DefinitionType::RULES.contains(&definition.sort);
    let rules = pass.definitions.iter().filter(|(_, definition)| is_rule(definition));
    let numbers: BTreeMap<&str, RuleId> = rules.map(|(&id, _)| id).zip((0..).map(RuleId)).collect();
    let mut errors = Vec::new();
    for (&id, definition) in &pass.definitions {
        match definition.sort {
            DefinitionType::Kind | DefinitionType::Ruleset
                if matches!(definition.fields.about, Some(About::Scripted(_))) =>
            {
                errors.push((
                    definition.last_changed_by,
                    format!("the `about` of a {} cannot be a function", definition.sort.name()),
                ));
            }
            DefinitionType::Kind => linked.kinds.extend(look(id, &definition.fields)),
            DefinitionType::Ruleset => match linked_ruleset(pass, definition) {
                Ok(ruleset) => linked.rulesets.push(ruleset),
                Err(error) => errors.push(error),
            },
            _ => match entry(pass, id, definition, &numbers) {
                Ok(entry) => linked.entries.push(entry),
                Err(cause) => errors.push((definition.last_changed_by, cause)),
            },
        }
    }
    // Every ruleset in a circle reports it.
    errors.dedup_by(|(a, a_cause), (b, b_cause)| (&a.place, a_cause) == (&b.place, b_cause));
    for (statement, cause) in errors {
        pass.error(statement, cause);
    }
    linked
}

fn scores(pass: &mut LinkPass, statements: &[&Statement]) -> BTreeMap<(String, String), Vec<GivenPoints>> {
    let mut scores = BTreeMap::<_, Vec<_>>::new();
    let mut last_mod = BTreeMap::<_, &Statement>::new();
    for &statement in statements {
        let StatementBody::Scoring(entries) = &statement.body else { continue };
        let is_by_mod = pass.is_by_mod(statement);
        for (id, points) in entries {
            let key = (statement.id.clone(), id.clone());
            if is_by_mod
                && let Some(earlier) = last_mod.insert(key.clone(), statement)
                && earlier.file != statement.file
            {
                pass.warn(statement, format!("these points for `{id}` override those at {}", earlier.place));
            }
            scores.entry(key).or_default().insert(0, GivenPoints { points: *points, is_by_mod });
        }
    }
    scores
}

fn name(id: &str, fields: &Fields) -> Text {
    match &fields.name {
        Some(name) if !name.is_empty() => name.clone(),
        _ => Text::plain(short_id(id)),
    }
}

fn look(id: &str, fields: &Fields) -> Option<KindLook> {
    Some(KindLook {
        kind: Kind::named(id)?,
        is_wild: fields.wild.unwrap_or(false),
        name: name(id, fields),
        colour: fields.colour,
        emoji: fields.emoji.clone(),
        sprite: fields.sprite.clone().flatten(),
    })
}

fn linked_ruleset<'a>(
    pass: &LinkPass<'a>,
    definition: &Definition<'a>,
) -> Result<LinkedRuleset, (&'a Statement, String)> {
    let parent = |child: &Definition| {
        pass.definitions.get(child.fields.extends.as_deref()?).filter(|parent| parent.sort == DefinitionType::Ruleset)
    };
    let mut line = vec![definition];
    while let Some(next) = line.last().and_then(|child| parent(child)) {
        if let Some(start) = line.iter().position(|known| known.origin.id == next.origin.id) {
            let mut circle: Vec<_> = line[start..].iter().map(|member| member.last_changed_by).collect();
            circle.sort_by_key(|statement| (statement.file, &statement.id));
            let ids: Vec<&str> = circle.iter().map(|statement| &*statement.id).collect();
            let cause = format!("`extends` goes round in a circle: `{}`", ids.join("`, `"));
            return Err((circle[circle.len() - 1], cause));
        }
        line.push(next);
    }
    check_ruleset(&definition.fields).map_err(|cause| (definition.last_changed_by, cause))?;
    let id = definition.origin.id.clone();
    let usual = Ruleset::default();
    let lists = |member: &&Definition| RulesetLists {
        id: member.origin.id.clone(),
        with: member.fields.with.clone().unwrap_or_default(),
        without: member.fields.without.clone().unwrap_or_default(),
    };
    let fields = || line.iter().map(|member| &member.fields);
    let ruleset = Ruleset {
        name: name(&id, &definition.fields),
        about: definition.fields.fixed_about(),
        id,
        contract: fields().find_map(|fields| fields.contract).unwrap_or(usual.contract),
        opening: fields().find_map(|fields| fields.opening).unwrap_or(usual.opening),
        swap: match fields().find_map(|fields| fields.swap) {
            Some(SwapField::OfRuleset(swap)) => swap,
            _ => usual.swap,
        },
        fall: fields().find_map(|fields| fields.fall).unwrap_or(usual.fall),
        stuck: fields().find_map(|fields| fields.stuck).unwrap_or(usual.stuck),
        kinds: fields().find_map(|fields| fields.kinds.clone()).unwrap_or(usual.kinds),
        scale: fields().find_map(|fields| fields.scale).unwrap_or(usual.scale),
        lives: fields().find_map(|fields| fields.lives).unwrap_or(usual.lives),
        lives_refill: fields().find_map(|fields| fields.lives_refill).unwrap_or(usual.lives_refill),
        has_map: line.iter().find_map(|member| has_map(pass, member)).unwrap_or(usual.has_map),
        has_stars: fields().find_map(|fields| fields.stars).unwrap_or(usual.has_stars),
        calm_after: fields().find_map(|fields| fields.calm_after).unwrap_or(usual.calm_after),
        calm_holds: fields().find_map(|fields| fields.calm_holds.clone()).unwrap_or_default(),
    };
    Ok(LinkedRuleset { ruleset, lineage: line.iter().map(lists).collect() })
}

fn check_ruleset(fields: &Fields) -> Result<(), String> {
    if matches!(fields.swap, Some(SwapField::OfAllow(_))) {
        return Err("a ruleset's `swap` is `free`, `must_match` or `none`; a function goes in `potager.allow`".into());
    }
    match &fields.kinds {
        Some(kinds) if !Level::KINDS.contains(&kinds.len()) => {
            Err(format!("`kinds` must have {} to {}, not {}", Level::KINDS.start(), Level::KINDS.end(), kinds.len()))
        }
        _ => Ok(()),
    }
}

/// `None` if that is left to the ruleset which it extends. A level played from a map has none of the run's relics, so
/// a mod's ruleset with relics of its own has no map unless it says so.
fn has_map(pass: &LinkPass, ruleset: &Definition) -> Option<bool> {
    if ruleset.fields.map.is_some() || !pass.is_by_mod(ruleset.origin) {
        return ruleset.fields.map;
    }
    let mut relics = pass.definitions.values().filter(|definition| definition.sort == DefinitionType::Relic);
    let has_relics =
        relics.any(|relic| relic.fields.rules.as_ref().is_some_and(|ids| ids.contains(&ruleset.origin.id)));
    if has_relics { Some(false) } else { None }
}

fn entry(
    pass: &LinkPass,
    id: &str,
    definition: &Definition,
    numbers: &BTreeMap<&str, RuleId>,
) -> Result<LinkedRule, String> {
    let fields = &definition.fields;
    let by_counter = |amounts: &Option<Vec<(String, i64)>>| {
        amounts.iter().flatten().filter_map(|(id, amount)| Some((*numbers.get(&**id)?, *amount))).collect()
    };
    let rule = Rule {
        id: id.into(),
        name: name(id, fields),
        about: fields.fixed_about(),
        scripted_about: if let Some(About::Scripted(callback)) = fields.about { Some(callback) } else { None },
        sprite: fields.sprite.clone().flatten(),
        place: definition.last_changed_by.place.clone(),
        is_built_in: pass.scripts.is_trusted(definition.last_changed_by.file),
        is_hidden: fields.name.is_none() && DefinitionType::HIDDEN_UNLESS_NAMED.contains(&definition.sort),
        has_name: fields.name.is_some(),
        owner: None,
        in_play: false,
        role: role(id, definition.sort, fields, numbers)?,
        priority: priority(fields),
        cost: by_counter(&fields.cost),
        unlock: by_counter(&fields.unlock),
        effect: fields.effect,
        points: Vec::new(),
        is_scored_by_mod: false,
    };
    let points = if definition.sort == DefinitionType::Adjust { Vec::new() } else { definition.points.clone() };
    let with = if rule.gifts().is_empty() { fields.with.clone().unwrap_or_default() } else { Vec::new() };
    Ok(LinkedRule { rule, refused_mark: definition.refused_mark, rulesets: fields.rules.clone(), points, with })
}
