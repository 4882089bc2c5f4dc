//! Packages: mods with a `mod.toml`, in a folder or a zip.

pub(super) mod archive;
mod manifest;
#[cfg(test)]
mod namespace_tests;
mod setting;
#[cfg(test)]
mod tests;

pub(crate) use manifest::Manifest;
pub(super) use setting::in_any_case;
pub(crate) use setting::{ModSettings, Setting};
