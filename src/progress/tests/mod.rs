mod formats;
mod migrations;
mod replay_scripts;
mod save_files;
mod settings;

pub(crate) use formats::garbled;

use crate::base::Source;

/// A file of `tests/fixtures/stored/`.
fn stored(name: &str) -> Source {
    Source::new(name, &crate::tests::read_from_checkout(&format!("tests/fixtures/stored/{name}.json")))
}
