//! Working, commented starts for a mod, and what an editor needs to understand them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::scoring::{function_body, is_scored, lua_key};
use super::workshop_file::usual_ruleset;
use crate::base::{Lang, Location, Problem, printable};
use crate::content::disk::{self, Draft};
use crate::content::{AnyLevel, Content, Manifest, built_in_files};
use crate::match3::{Points, Rule};
use crate::script::{API_VERSION, Rulebook};

/// Where single levels go in the mods folder. Together they are a campaign.
pub(crate) const OWN_LEVELS: &str = "levels/my_levels";

const LONGEST_NAME: usize = Manifest::LONGEST_ID;

/// Each new figure takes the next of these, so that it does not hide the last.
const PICTURES: [&[&str]; 4] =
    [&["x . x", "x X x"], &["x . x", ". X .", "x . x"], &["x x .", ". X .", ". x x"], &[". X .", "x . x", "x . x"]];

const PACKAGE: [(&str, &str); 5] = [
    ("mod.toml", include_str!("templates/package/mod.toml")),
    ("init.lua", include_str!("templates/package/init.lua")),
    ("levels/{id}/campaign.toml", include_str!("templates/package/campaign.toml")),
    ("levels/{id}/1.toml", include_str!("templates/package/level.toml")),
    ("tests/posy.toml", include_str!("templates/package/test.toml")),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Template {
    Figure,
    Bonus,
    Scoring,
    Level,
    Campaign,
    Mod,
    Language,
    /// A copy of the cookbook's recipe of that name.
    Recipe,
}

/// What was written.
pub(crate) struct Scaffolded {
    pub id: String,
    pub path: PathBuf,
}

/// Writes a start into the mods folder. It is written whole or not at all, and never over a file or an id in use.
/// `ruleset` is for a scoring, and `phrases` are the screens' English words, as TOML.
pub(crate) fn scaffold(
    template: Template,
    name: &str,
    ruleset: Option<&str>,
    mods: &Path,
    content: &Content,
    phrases: &str,
) -> Result<Scaffolded, Problem> {
    let id = match template {
        Template::Language => name.trim().parse::<Lang>().map_err(Problem::new)?.to_string(),
        _ => id_of(name)?,
    };
    let path = mods.join(match template {
        Template::Figure | Template::Bonus | Template::Scoring => format!("{id}.lua"),
        Template::Level => format!("{OWN_LEVELS}/{id}.toml"),
        Template::Campaign => format!("levels/{id}"),
        Template::Mod => id.clone(),
        Template::Language => format!("lang/{id}.toml"),
        Template::Recipe => id.clone(),
    });
    if disk::is_taken(&path) {
        return Err(Location::path(&path).error("this exists already, and was left as it is; choose another name"));
    }
    let is_taken = match template {
        Template::Figure | Template::Bonus => {
            id == "item" || content.rulebook.files.iter().any(|file| file.defined.contains(&id))
        }
        Template::Campaign | Template::Recipe => content.campaign(&id).is_ok(),
        Template::Mod => {
            let is_shelf = ["levels", "themes", "tests", "lang"].contains(&&*id);
            is_shelf
                || content.campaign(&id).is_ok()
                || content.mods.iter().any(|found| found.id == id)
                || content.scripts.mods.iter().any(|loaded| loaded.id == id)
        }
        Template::Scoring | Template::Level | Template::Language => false,
    };
    if is_taken {
        return Err(Problem::new(format!("the id `{id}` is in use already; choose another name")));
    }

    let definitions = content.rulebook.definitions();
    let mods_figures = definitions.all().filter(|(_, rule)| !rule.is_built_in && rule.figure().is_some()).count();
    let picture = PICTURES[mods_figures % PICTURES.len()].join("\n    ");
    let fill = |text: &str, name: &str| {
        let quoted = printable(name.trim()).replace('\\', "\\\\").replace('"', "\\\"");

        let text = text.replace("{id}", &id).replace("{picture}", &picture).replace("{rules}", usual_ruleset(content));
        text.replace("{api}", &API_VERSION.to_string()).replace("{name}", &quoted).into_bytes()
    };
    let level = include_str!("templates/level.toml");
    let files = match template {
        Template::Figure => vec![(path.clone(), fill(include_str!("templates/figure.lua"), name))],
        Template::Bonus => vec![(path.clone(), fill(include_str!("templates/bonus.lua"), name))],
        Template::Scoring => vec![(path.clone(), scoring(ruleset, name, content)?.into_bytes())],
        Template::Level => vec![(path.clone(), fill(level, name))],
        Template::Recipe => recipe_files(&id, mods)?,
        Template::Campaign => vec![
            (path.join("campaign.toml"), fill(include_str!("templates/campaign.toml"), name)),
            (path.join("1.toml"), fill(include_str!("templates/first_level.toml"), "First steps")),
            (path.join("2.toml"), fill(level, "Round the well")),
        ],
        Template::Mod => {
            PACKAGE.map(|(inside, text)| (path.join(inside.replace("{id}", &id)), fill(text, name))).into()
        }
        Template::Language => vec![(path.clone(), language(&id, phrases, content).into_bytes())],
    };
    let unwritable = |error| Location::path(&path).unwritable(error);
    let draft = Draft::of(&path).map_err(unwritable)?;
    for (file, bytes) in &files {
        draft.write(file, bytes).map_err(unwritable)?;
    }
    draft.put_in_place().map_err(unwritable)?;
    Ok(Scaffolded { id, path })
}

fn recipe_files(id: &str, mods: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>, Problem> {
    let mut recipes = BTreeSet::new();
    let mut files = Vec::new();
    for (path, bytes) in built_in_files("cookbook/") {
        let inside = path.trim_start_matches("cookbook/");
        let Some((recipe, _)) = inside.split_once('/') else { continue };
        recipes.insert(recipe);
        if recipe == id {
            files.push((mods.join(inside), bytes.to_vec()));
        }
    }
    if files.is_empty() {
        return Err(Problem::new(format!(
            "there is no such recipe; try one of {}",
            Vec::from_iter(recipes).join(", ")
        )));
    }
    Ok(files)
}

/// `Râteau géant` is `rateau_geant`.
fn id_of(name: &str) -> Result<String, Problem> {
    let name = name.trim();
    let stem = [".lua", ".toml"].iter().find_map(|extension| name.strip_suffix(extension)).unwrap_or(name);
    let plain: String = stem.nfkd().filter(|&letter| !is_combining_mark(letter)).collect();
    let words: Vec<&str> = plain.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let id = words.join("_").to_ascii_lowercase();
    if id.is_empty() || id.len().max(name.chars().count()) > LONGEST_NAME {
        return Err(Problem::new(format!(
            "a name has up to {LONGEST_NAME} characters, and a letter or digit among them"
        )));
    }
    Ok(id)
}

/// Every phrase, name and description in English, each as a comment.
fn language(code: &str, phrases: &str, content: &Content) -> String {
    let rules = content.rulebook.definitions();
    let campaigns = &content.campaigns;
    let levels = campaigns.iter().flat_map(|campaign| &campaign.levels).map(|file| match &file.level {
        AnyLevel::Match3(level) => [&level.name, &level.about],
        AnyLevel::Maze(level) => [&level.name, &level.about],
    });
    let texts = (rules.all().map(|(_, rule)| [&rule.name, &rule.about]))
        .chain(content.rulebook.rulesets().map(|ruleset| [&ruleset.name, &ruleset.about]))
        .chain(campaigns.iter().map(|campaign| [&campaign.name, &campaign.about]))
        .chain(levels);
    let kinds: Vec<_> = rules.kinds().collect();
    let texts = texts.flatten().chain(kinds.iter().map(|look| &look.name)).filter(|text| !text.is_empty());
    let texts: BTreeSet<_> = texts.map(|text| toml::Value::from(text.get(Lang::En)).to_string()).collect();
    let texts: String = texts.iter().map(|text| format!("# {text} = {text}\n")).collect();
    format!("{}{phrases}\n[texts]\n{texts}", include_str!("templates/language.toml").replace("{id}", code))
}

/// For the ruleset that is asked for, or else the one that `name` names, or else the usual one.
fn scoring(asked: Option<&str>, name: &str, content: &Content) -> Result<String, Problem> {
    let rulebook = &content.rulebook;
    let rules_named = |name: &str| {
        let of_game = content.campaign(name).ok().and_then(|campaign| campaign.levels[0].match3());
        rulebook
            .rules(name.trim())
            .or_else(|unknown| of_game.map_or(Err(unknown), |level| rulebook.rules(&level.rules)))
    };
    let rules = match asked {
        Some(asked) => rules_named(asked)?,
        None => rules_named(name).or_else(|_| rulebook.rules(usual_ruleset(content)))?,
    };
    let others: Vec<&str> = rulebook.rulesets().map(|ruleset| &*ruleset.id).collect();
    let mut text = include_str!("templates/scoring.lua").replace("{rulesets}", &others.join(", "));
    text += &format!("\npotager.scoring(\"{}\", {{\n", rules.ruleset.id);
    for (_, rule) in rules.all().filter(|(_, rule)| is_scored(rule)) {
        text += &format!("  -- {} = {},\n", lua_key(&rule.id), points_text(rule, rulebook));
    }
    Ok(text + "})\n")
}

/// A rule's points, as one line of Lua.
fn points_text(rule: &Rule, rulebook: &Rulebook) -> String {
    let by_default = "function(event) return event.taken end";
    match rule.points.first() {
        None => by_default.into(),
        Some(Points::Fixed(points)) => points.to_string(),
        Some(Points::Scaled(times)) => format!("{{ times = {times} }}"),
        Some(&Points::Scripted(callback)) => {
            function_body(callback, rulebook).map_or(by_default.into(), |body| format!("function{body}end"))
        }
    }
}
