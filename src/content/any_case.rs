//! Hands parsed TOML to serde, with each key and fixed word spelt as its type spells it, whatever its letter case.

use std::fmt;

use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, Error, IntoDeserializer, Visitor};
use serde_spanned::de::{SpannedDeserializer, is_spanned};
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use crate::base::did_you_mean;

/// Why a value does not fit its type.
#[derive(Debug)]
pub(super) struct ValueError {
    pub cause: String,
    /// Where the innermost key or value at fault starts.
    pub offset: Option<usize>,
}

impl ValueError {
    pub(super) fn unknown_key(key: &str, known: &[&str]) -> Self {
        Self::custom(format!("unknown key `{key}`{}", did_you_mean(key, known)))
    }
}

impl Error for ValueError {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self { cause: cause.to_string().trim().to_owned(), offset: None }
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        Self::unknown_key(key, known)
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> Self {
        Self::custom(format!("unknown value `{word}`{}", did_you_mean(word, known)))
    }

    fn missing_field(key: &'static str) -> Self {
        Self::custom(format!("`{key}` is missing"))
    }

    fn duplicate_field(key: &'static str) -> Self {
        Self::custom(format!("`{key}` is given twice"))
    }
}

impl fmt::Display for ValueError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.cause)
    }
}

impl std::error::Error for ValueError {}

/// Reads a value, and lays at its start any error that has no better place.
pub(super) fn read_value<'de, S: DeserializeSeed<'de>>(
    seed: S,
    value: Spanned<DeValue<'de>>,
) -> Result<S::Value, ValueError> {
    let start = value.span().start;
    seed.deserialize(AnyCase(value)).map_err(|error| ValueError { offset: error.offset.or(Some(start)), ..error })
}

/// The one of the `known` words that is this one in some letter case.
pub(super) fn known_spelling<'a>(written: &str, known: &[&'a str]) -> Option<&'a str> {
    known.iter().copied().find(|word| word.eq_ignore_ascii_case(written))
}

struct AnyCase<'de>(Spanned<DeValue<'de>>);

impl<'de> AnyCase<'de> {
    /// `keys` are those of the struct that is wanted, if one is.
    fn visit<V: Visitor<'de>>(self, keys: &'static [&'static str], visitor: V) -> Result<V::Value, ValueError> {
        let span = self.0.span();
        match self.0.into_inner() {
            DeValue::Table(table) => visitor.visit_map(TableEntries::new(table, keys)),
            DeValue::Array(elements) => visitor.visit_seq(ArrayElements(elements.into_iter())),
            DeValue::String(text) => visitor.visit_str(&text),
            single => ValueDeserializer::from(Spanned::new(span, single))
                .deserialize_any(visitor)
                .map_err(|error| ValueError::custom(error.message())),
        }
    }
}

impl<'de> Deserializer<'de> for AnyCase<'de> {
    type Error = ValueError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        self.visit(&[], visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, ValueError> {
        if is_spanned(name) {
            let span = self.0.span();
            return visitor.visit_map(SpannedDeserializer::new(self, span));
        }
        self.visit(keys, visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        words: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, ValueError> {
        let Some(written) = self.0.get_ref().as_str() else {
            return Err(ValueError::custom(format!("expected a word in quotes{}", did_you_mean("", words))));
        };
        visitor.visit_enum(known_spelling(written, words).unwrap_or(written).into_deserializer())
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, ValueError> {
        visitor.visit_newtype_struct(self)
    }

    serde::forward_to_deserialize_any! {
        bool u8 u16 u32 u64 u128 i8 i16 i32 i64 i128 f32 f64 char str string bytes byte_buf
        seq map unit unit_struct tuple tuple_struct identifier ignored_any
    }
}

impl<'de> IntoDeserializer<'de, ValueError> for AnyCase<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

struct TableEntries<'de> {
    entries: <DeTable<'de> as IntoIterator>::IntoIter,
    known_keys: &'static [&'static str],
    /// That of the key which was read last.
    value: Option<Spanned<DeValue<'de>>>,
}

impl<'de> TableEntries<'de> {
    fn new(table: DeTable<'de>, known_keys: &'static [&'static str]) -> Self {
        Self { entries: table.into_iter(), known_keys, value: None }
    }
}

impl<'de> de::MapAccess<'de> for TableEntries<'de> {
    type Error = ValueError;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, ValueError> {
        let Some((key, value)) = self.entries.next() else { return Ok(None) };
        self.value = Some(value);
        let span = key.span();
        let spelling = match known_spelling(key.get_ref(), self.known_keys) {
            Some(known) => known.into(),
            None => key.into_inner(),
        };
        read_value(seed, Spanned::new(span, DeValue::String(spelling))).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, ValueError> {
        read_value(seed, self.value.take().expect("serde asks for a key before its value"))
    }
}

struct ArrayElements<I>(I);

impl<'de, I: Iterator<Item = Spanned<DeValue<'de>>>> de::SeqAccess<'de> for ArrayElements<I> {
    type Error = ValueError;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, ValueError> {
        self.0.next().map(|element| read_value(seed, element)).transpose()
    }
}

/// The keys of a struct, as a file writes them.
pub(crate) fn keys_of<T: DeserializeOwned>() -> &'static [&'static str] {
    let mut keys: &[&str] = &[];
    // A struct says what its keys are before it reads any, and there is nothing to read.
    let _ = T::deserialize(KeyRecorder(&mut keys));
    keys
}

struct KeyRecorder<'a>(&'a mut &'static [&'static str]);

impl<'de> Deserializer<'de> for KeyRecorder<'_> {
    type Error = ValueError;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, ValueError> {
        Err(ValueError::custom("there is no value"))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, ValueError> {
        *self.0 = keys;
        self.deserialize_any(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool u8 u16 u32 u64 i8 i16 i32 i64 f32 f64 char str string bytes byte_buf option enum
        seq map unit unit_struct newtype_struct tuple tuple_struct identifier ignored_any
    }
}
