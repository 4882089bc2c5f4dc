//! Reads a level's `[contract]`.

use toml::Value;

use super::file::{Files, LevelKeys, OrFalse};
use crate::base::{Lang, Problem, did_you_mean};
use crate::content::any_case::keys_of;
use crate::match3::{Contract, Kind, Layout, Rule, Rules};

const MOST_ASKED: i64 = 1_000_000_000_000;

/// `kinds` are those that are dealt or drawn.
pub(super) fn read(files: &Files, layout: &Layout, kinds: &[Kind], definitions: &Rules) -> Result<Contract, Problem> {
    let mut contract = Contract::default();
    let lines = match files.get(|keys| &keys.contract) {
        Some(OrFalse(None)) => return Ok(contract),
        Some(OrFalse(Some(lines))) => lines,
        None => &toml::Table::new(),
    };
    for (key, value) in lines {
        let path = format!("contract.{key}");
        match (&*key.to_lowercase(), Kind::named(key), value) {
            ("score", ..) => contract.score = Some(amount(files, &path, value)?),
            ("tiles", _, Value::Table(tiles)) => {
                for (id, value) in tiles {
                    contract.tiles.push(tile_goal(files, layout, definitions, id, value)?);
                }
            }
            ("counters", _, Value::Table(lines)) => {
                contract.counters = goals(files, "counters", lines, definitions, |rule| rule.counter().is_some())?;
            }
            ("fired", _, Value::Table(lines)) => {
                contract.fired = goals(files, "fired", lines, definitions, Rule::can_fire)?
            }
            (word @ ("tiles" | "counters" | "fired"), ..) => {
                return files.refuse(&path, format!("write `[contract.{word}]`, and below it `id = count`"));
            }
            (_, Some(kind), _) if !kinds.contains(&kind) => {
                let kinds = String::from_iter(kinds.iter().copied().map(char::from));
                return files.refuse(&path, format!("the contract asks for {kind}, but the level has only {kinds}"));
            }
            (_, Some(kind), _) if contract.kinds.iter().any(|&(known, _)| known == kind) => {
                return files.refuse(&path, format!("the contract asks for {kind} twice"));
            }
            (_, Some(kind), _) => contract.kinds.push((kind, amount(files, &path, value)?)),
            (word, None, _) => return files.refuse(&path, not_a_letter(word, kinds, definitions)),
        }
    }
    if contract == Contract::default() {
        return files
            .refuse("contract", "the contract is empty: write `[contract]`, and below it a line such as `F = 10`");
    }
    contract.kinds.sort_by_key(|(kind, _)| kinds.iter().position(|known| known == kind));
    Ok(contract)
}

fn amount(files: &Files, path: &str, value: &Value) -> Result<u64, Problem> {
    match value.as_integer() {
        Some(amount @ 1..=MOST_ASKED) => Ok(amount as u64),
        _ => files.refuse(path, format!("a contract asks for a whole number from 1 to {MOST_ASKED}, without quotes")),
    }
}

fn goals(
    files: &Files,
    section: &str,
    lines: &toml::Table,
    definitions: &Rules,
    suits: fn(&Rule) -> bool,
) -> Result<Vec<(String, u64)>, Problem> {
    let ids = || definitions.all().filter(|(_, rule)| suits(rule)).map(|(_, rule)| &*rule.id);
    let goal = |(id, value): (&String, &Value)| {
        let path = format!("contract.{section}.{id}");
        let id = definitions.full_id(id);
        let what = if section == "counters" {
            "no `potager.counter` declares"
        } else {
            "there is no figure, special or combo"
        };
        if ids().all(|known| known != id) {
            return files.refuse(&path, format!("{what} `{id}`{}", did_you_mean(&id, ids())));
        }
        Ok((id, amount(files, &path, value)?))
    };
    lines.iter().map(goal).collect()
}

fn tile_goal(
    files: &Files,
    layout: &Layout,
    definitions: &Rules,
    id: &str,
    value: &Value,
) -> Result<(String, u64), Problem> {
    let path = format!("contract.tiles.{id}");
    let ids = || definitions.tiles().map(|(_, rule, _)| &*rule.id);
    let id = &*definitions.full_id(id);
    if ids().all(|known| known != id) {
        return files.refuse(&path, format!("there is no tile `{id}`{}", did_you_mean(id, ids())));
    }
    match value.as_str() {
        Some(word) if word.eq_ignore_ascii_case("all") => match count_tiles(id, layout, definitions) {
            0 => files.refuse(&path, format!("the board has no `{id}`")),
            count => Ok((id.into(), count as u64)),
        },
        _ => Ok((id.into(), amount(files, &path, value)?)),
    }
}

fn count_tiles(id: &str, layout: &Layout, definitions: &Rules) -> usize {
    let (board, _) = layout.build(definitions);
    definitions.find(id).map_or(0, |rule| board.tiles_of(rule).count())
}

/// Suggests the letter of the kind whose name is nearest, in either language.
fn not_a_letter(word: &str, kinds: &[Kind], definitions: &Rules) -> String {
    if keys_of::<LevelKeys>().contains(&word) {
        return format!("`{word}` is inside `[contract]` here; move it above that line");
    }
    let word: String = word.chars().take(64).collect();
    let names = kinds.iter().flat_map(|&kind| {
        [Lang::En, Lang::Fr].map(|lang| (definitions.look(kind).name.get(lang).to_lowercase(), kind.to_string()))
    });
    let keys = names.chain(["score", "tiles", "counters", "fired"].map(|key| (key.to_owned(), key.to_owned())));
    let (_, nearest) = keys.min_by_key(|(name, _)| strsim::damerau_levenshtein(&word, name)).unwrap_or_default();
    format!("a contract names kinds by their letter, not as `{word}`; did you mean `{nearest}`?")
}
