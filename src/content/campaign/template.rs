//! A level in which some values are left to chance: `{ any = [a, b] }` and `{ from = 20, to = 30 }`.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::base::{Problem, Rng, Source};
use crate::content::tidy_toml;

/// The file with each choice made. What follows a choice keeps its line, for messages.
pub(super) fn draw(source: &Source, rng: &mut Rng) -> Result<Source, Problem> {
    let text = tidy_toml(source)?;
    // A file that is no TOML is left for the level's reader to explain.
    let Ok(root) = DeTable::parse(&text) else { return Ok(source.clone()) };
    let mut choices = Vec::new();
    find_choices(root.get_ref(), &mut choices);
    choices.sort_by_key(|(span, _)| span.start);
    let mut drawn = String::new();
    let mut copied = 0;
    for (span, choice) in choices {
        let is_in_braces = text[span.clone()].starts_with('{');
        let value = match choose(choice, &text, rng) {
            Some(value) if is_in_braces => value,
            _ => {
                let advice = "write a choice as `{ any = [a, b] }` or `{ from = 20, to = 30 }`";
                return Err(source.at(span.start).error(advice));
            }
        };
        let lines = text[span.clone()].lines().count().saturating_sub(value.lines().count());
        drawn.extend([&text[copied..span.start], &value, &"\n".repeat(lines)]);
        copied = span.end;
    }
    Ok(Source::new(&source.name, &(drawn + &text[copied..])))
}

fn find_choices<'a>(table: &'a DeTable, choices: &mut Vec<(Range<usize>, &'a DeTable<'a>)>) {
    for value in table.values() {
        let Some(inner) = value.get_ref().as_table() else { continue };
        if ["any", "from", "to"].iter().any(|key| field(inner, key).is_some()) {
            choices.push((value.span(), inner));
        } else {
            find_choices(inner, choices);
        }
    }
}

fn choose(choice: &DeTable, text: &str, rng: &mut Rng) -> Option<String> {
    let number = |key| text[field(choice, key)?.span()].parse::<u32>().ok();
    match (choice.len(), field(choice, "any")) {
        (1, Some(options)) => {
            let options = options.get_ref().as_array()?;
            Some(text[options.get(rng.below(options.len()))?.span()].into())
        }
        (2, None) => {
            let from = number("from")?;
            let to = number("to")?;
            let count = to.checked_sub(from)? as usize + 1;
            Some((from as usize + rng.below(count)).to_string())
        }
        _ => None,
    }
}

fn field<'a>(table: &'a DeTable, name: &str) -> Option<&'a Spanned<DeValue<'a>>> {
    table.iter().find(|(key, _)| key.get_ref().eq_ignore_ascii_case(name)).map(|(_, value)| value)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn drawn(text: &str, seed: u64) -> Result<String, String> {
        let drawn = draw(&Source::new("a", text), &mut Rng::new(seed));
        drawn.map(|source| source.text.to_string()).map_err(|problem| problem.to_string())
    }

    #[test]
    fn every_option_comes_up_and_later_lines_keep_their_numbers() {
        let template = "a = { ANY = [\n'x',\n'y'] }\n[b]\nc.d = { from = 2, to = 3 }";
        let seen = BTreeSet::from_iter((0..40).map(|seed| drawn(template, seed).unwrap()));
        let all = [('x', 2), ('x', 3), ('y', 2), ('y', 3)].map(|(a, d)| format!("a = '{a}'\n\n\n[b]\nc.d = {d}"));
        assert_eq!(seen, all.into());
    }

    #[test]
    fn a_choice_of_nothing_is_refused_with_its_line() {
        for line in ["a = { any = [] }", "a = { from = 3, to = 2 }", "a = { from = 1 }", "a.any = [1]"] {
            let error = drawn(&format!("\n{line}"), 0).unwrap_err();
            assert!(error.starts_with("a:2:") && error.contains("write a choice as"), "{error}");
        }
    }
}
