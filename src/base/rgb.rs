//! A colour, as scripts, sprites, themes and levels give one.

use std::str::FromStr;

use schemars::JsonSchema;
use serde::Deserialize;

/// A colour written `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String", extend("pattern" = "^#[0-9a-fA-F]{6}$"))]
pub(crate) struct Rgb(pub u8, pub u8, pub u8);

impl Rgb {
    /// From `0xrrggbb`.
    pub(crate) const fn hex(number: u32) -> Self {
        let [_, red, green, blue] = number.to_be_bytes();
        Self(red, green, blue)
    }
}

impl FromStr for Rgb {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const CAUSE: &str = "a colour is written \"#rrggbb\"";
        let digits = text.trim().strip_prefix('#').ok_or(CAUSE)?;
        // The parser of numbers would take a sign.
        if digits.len() != 6 || digits.starts_with('+') {
            return Err(CAUSE);
        }
        u32::from_str_radix(digits, 16).map(Self::hex).map_err(|_| CAUSE)
    }
}

impl TryFrom<String> for Rgb {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Rgb> for [u8; 3] {
    fn from(Rgb(red, green, blue): Rgb) -> Self {
        [red, green, blue]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_is_six_hexadecimal_digits_after_a_hash() {
        assert_eq!(" #3Fa34d ".parse(), Ok(Rgb(0x3f, 0xa3, 0x4d)));
        for wrong in ["3fa34d", "#3fa", "#3fa34d80", "#+fa34d", "#3fa3é", "green"] {
            assert!(wrong.parse::<Rgb>().is_err(), "{wrong}");
        }
    }
}
