//! `mod.toml`.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use semver::{Version, VersionReq};
use serde::Deserialize;

use super::Setting;
use crate::base::{Problem, Source, Text, composed};
use crate::content::parse_toml;
use crate::content::toml_file::place_of;
use crate::script::API_VERSION;

/// What a package says of itself.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Manifest {
    /// Lower-case letters, digits and `_`. Other mods name this one's definitions `ID:NAME`.
    #[schemars(regex(pattern = "^[a-z0-9_]{1,32}$"))]
    pub id: String,
    /// Such as "1.2.0".
    #[serde(deserialize_with = "version")]
    #[schemars(with = "String")]
    pub version: Version,
    pub name: Option<Text>,
    pub about: Option<Text>,
    /// Who made it.
    pub author: Option<String>,
    /// The version of the Lua API that it needs.
    #[serde(rename = "api")]
    _api: Option<u32>,
    /// The mods without which it is left out, each with the versions that will do: "1.0" is 1.0.0 up to 2.0.0.
    #[serde(default)]
    #[schemars(with = "Option<BTreeMap<String, String>>", !default)]
    pub needs: BTreeMap<String, VersionReq>,
    /// Mods that load first, if they are there.
    #[serde(default)]
    pub wants: Vec<String>,
    /// What the player can set on the Mods screen, and `potager.setting` reads.
    #[serde(default)]
    pub settings: BTreeMap<String, Setting>,
}

/// The one key that every later `mod.toml` will have too.
#[derive(Deserialize)]
struct ApiKey {
    api: i64,
}

impl Manifest {
    pub(crate) const LONGEST_ID: usize = 32;
    const MOST_LISTED: usize = 64;

    pub(in crate::content) fn parse(source: &Source) -> Result<Self, Problem> {
        let refuse =
            |key: &str, cause: String| Err(place_of(key, source).unwrap_or_else(|| source.whole()).error(cause));
        if let Ok(ApiKey { api }) = parse_toml(source)
            && api > API_VERSION
        {
            return refuse(
                "api",
                format!("this mod needs API {api}, and this Potager has API {API_VERSION}; update Potager"),
            );
        }
        let mut manifest: Self = parse_toml(source)?;
        manifest.id = manifest.id.trim().to_ascii_lowercase();
        manifest.needs =
            manifest.needs.into_iter().map(|(id, versions)| (composed(&id).to_lowercase(), versions)).collect();
        manifest.wants = manifest.wants.iter().map(|id| composed(id.trim()).to_lowercase()).collect();
        let is_plain = manifest.id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if !is_plain || !(1..=Self::LONGEST_ID).contains(&manifest.id.len()) || manifest.id.starts_with('_') {
            return refuse(
                "id",
                format!("`id` has 1 to {} letters, digits and `_`, and no `_` first", Self::LONGEST_ID),
            );
        }
        let lists =
            [("needs", manifest.needs.len()), ("wants", manifest.wants.len()), ("settings", manifest.settings.len())];
        if let Some((key, _)) = lists.into_iter().find(|&(_, length)| length > Self::MOST_LISTED) {
            return refuse(key, format!("`{key}` has more than {} entries", Self::MOST_LISTED));
        }
        for (name, setting) in &manifest.settings {
            if let Err(cause) = setting.check() {
                return refuse(&format!("settings.{name}"), format!("in the setting `{name}`, {cause}"));
            }
        }
        Ok(manifest)
    }
}

/// `1.2` and `v1.2.0` are 1.2.0.
fn version<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Version, D::Error> {
    let written = toml::Value::deserialize(deserializer)?;
    let digits = written.as_str().unwrap_or_default().trim().trim_start_matches(['v', 'V']);
    let version = ["", ".0", ".0.0"].into_iter().find_map(|zeros| format!("{digits}{zeros}").parse().ok());
    version.ok_or_else(|| serde::de::Error::custom("a version is three numbers in quotes, such as \"1.2.0\""))
}
