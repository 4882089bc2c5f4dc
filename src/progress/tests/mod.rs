mod formats;
mod playthroughs;
mod save_files;

pub(crate) use formats::garbled;
