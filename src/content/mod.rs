//! Finds and decodes files: scripts, levels, campaigns and boards.

mod decode;
mod home;
mod toml_file;

pub(crate) use decode::{read, read_up_to};
pub(crate) use home::Home;
pub(crate) use toml_file::parse_toml;
