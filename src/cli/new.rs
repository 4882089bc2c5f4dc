//! `potager new`.

use std::io::Write;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::GlobalOptions;
use super::report::{self, BadUsage, say};
use crate::base::{Problem, printable};
use crate::content::schemas;
use crate::modding::{Scaffolded, Template, scaffold, set_up_editors};
use crate::ui::{phrases_to_translate, theme_schema};

const TEMPLATES: [(&str, Template); 8] = [
    ("mod", Template::Mod),
    ("figure", Template::Figure),
    ("bonus", Template::Bonus),
    ("scoring", Template::Scoring),
    ("level", Template::Level),
    ("campaign", Template::Campaign),
    ("language", Template::Language),
    ("recipe", Template::Recipe),
];

#[derive(clap::Args)]
pub(super) struct NewArgs {
    /// What to start
    #[arg(ignore_case = true, value_parser = template())]
    what: Template,
    /// What to call it. Its id and its file are named after this. For a recipe, its name in the cookbook; for a language, its code
    name: String,
    /// For a scoring: the ruleset. Default: the one called NAME, or that of the game called so, or of the first game
    #[arg(long, value_name = "ID")]
    rules: Option<String>,
}

fn template() -> impl TypedValueParser<Value = Template> {
    PossibleValuesParser::new(TEMPLATES.map(|(word, _)| word)).try_map(|given| {
        let found = TEMPLATES.into_iter().find(|(word, _)| word.eq_ignore_ascii_case(&given));
        found.map(|(_, template)| template).ok_or("there is no such start")
    })
}

pub(super) fn run(NewArgs { what, name, rules }: NewArgs, global: &GlobalOptions) -> anyhow::Result<()> {
    anyhow::ensure!(rules.is_none() || what == Template::Scoring, BadUsage("--rules is for `new scoring`".into()));
    let mods = global.home()?.mods;
    let phrases = phrases_to_translate(name.trim().parse().unwrap_or_default());
    let Scaffolded { id, path } = scaffold(what, &name, rules.as_deref(), &mods, &global.content(), &phrases)?;
    let schemas = [schemas(), vec![("theme", "**/themes/*.toml", theme_schema())]].concat();
    // The start is written, and works without these. The next `new` tries them again.
    if let Err(problem) = set_up_editors(&mods, &schemas) {
        report::print(&Problem { is_error: false, ..problem });
    }
    let path = path.to_string_lossy();
    let path = printable(&path);
    writeln!(std::io::stdout(), "{path}")?;
    say(&match what {
        Template::Figure => {
            "Run `potager workshop`, and press 1 to see it fire. It follows each edit that you save.".into()
        }
        Template::Bonus => "Run `potager workshop`, and press 2 to use it. It follows each edit that you save.".into(),
        Template::Scoring => {
            "Take the dashes off an entry and change it. `potager workshop` shows the new points.".into()
        }
        Template::Level => format!("Run `potager play \"{path}\"`. It starts again each time you save."),
        Template::Recipe => format!("Run `potager play {id} --level 1`. It follows each edit that you save."),
        Template::Mod => {
            format!("Run `potager play {id}`, `potager test \"{path}\"`, and at last `potager mods pack \"{path}\"`.")
        }
        Template::Language => format!("Translate some lines, and run `potager --lang {id}`."),
        Template::Campaign => format!("Run `potager play {id}`, or `potager sim {id}` to see how hard it is."),
    });
    Ok(())
}
