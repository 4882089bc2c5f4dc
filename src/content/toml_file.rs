//! Reads TOML, with errors that teach.

use serde::de::DeserializeOwned;

use crate::base::{Problem, Source, did_you_mean};

/// Parses a whole file. Give `T` `#[serde(deny_unknown_fields)]`, and a misspelt key is told its nearest valid one.
pub(crate) fn parse_toml<T: DeserializeOwned>(source: &Source) -> Result<T, Problem> {
    toml::from_str(&source.text).map_err(|error| {
        let place = error.span().map_or_else(|| source.whole(), |span| source.at(span.start));
        place.error(explain(error.message()))
    })
}

/// Rewrites serde's "unknown field `a`, expected one of `b`, `c`".
fn explain(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    match (message.split_once(" `"), quoted.next()) {
        (Some(("unknown field", _)), Some(key)) => format!("unknown key `{key}`{}", did_you_mean(key, quoted)),
        (Some(("unknown variant", _)), Some(word)) => format!("unknown value `{word}`{}", did_you_mean(word, quoted)),
        _ => message.trim().to_owned(),
    }
}
