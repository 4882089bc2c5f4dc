mod formats;
mod migrations;
mod replay_scripts;
mod save_files;
mod settings;

pub(crate) use formats::garbled;
