//! Finds and decodes files: scripts, levels, campaigns and boards.

mod decode;
mod home;
mod maze_level;
mod toml_file;

pub(crate) use decode::{read, read_up_to};
pub(crate) use home::Home;
pub(crate) use maze_level::read_maze_level;
pub(crate) use toml_file::parse_toml;
