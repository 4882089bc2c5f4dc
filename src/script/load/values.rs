//! Reads one value of a definition. An error is the end of a sentence that starts with the field's name.

use mlua::{Function, Table, Value};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::base::{Rgb, Text, did_you_mean, printable};
use crate::match3::{Direction, Kind, Level, Shape};
use crate::script::{ScriptFile, ScriptSet};
use crate::sprite::Sprite;

pub(in crate::script) type Read<T> = Result<T, String>;

const LONGEST_ID: usize = 40;
/// A package's id, a colon, an id, and one character more to tell that it is too long.
pub(in crate::script) const LONGEST_MENTION: usize = 2 * LONGEST_ID + 2;
/// In characters, for anything but a name.
pub(in crate::script) const LONGEST_TEXT: usize = 400;
const LONGEST_LIST: usize = 1024;
/// Enough for the largest picture, well spaced.
const LONGEST_STRING: usize = 16 << 10;

/// A value as a message shows it.
pub(in crate::script) fn describe(value: &Value) -> String {
    match value {
        Value::Nil => "nil".into(),
        Value::Boolean(truth) => truth.to_string(),
        Value::Integer(number) => number.to_string(),
        Value::Number(number) => format!("{number:?}"),
        Value::String(text) if text.as_bytes().len() <= LONGEST_ID => format!("\"{}\"", text.to_string_lossy()),
        Value::String(_) => "a long string".into(),
        Value::UserData(_) | Value::LightUserData(_) => "one of the game's objects".into(),
        other => format!("a {}", other.type_name()),
    }
}

pub(in crate::script) fn expected<T>(what: &str, value: &Value) -> Read<T> {
    Err(format!("must be {what}, not {}", describe(value)))
}

pub(in crate::script) fn string(value: &Value) -> Read<String> {
    with_string(value, str::to_owned)
}

/// Reads a string where it lies.
pub(in crate::script) fn with_string<T>(value: &Value, read: impl FnOnce(&str) -> T) -> Read<T> {
    let Value::String(text) = value else { return expected("a string", value) };
    let bytes = text.as_bytes();
    if bytes.len() > LONGEST_STRING {
        return Err(format!("is over the limit of {} KiB", LONGEST_STRING >> 10));
    }
    // The lossy way is several times slower, which shows on sprites.
    match str::from_utf8(&bytes) {
        Ok(text) => Ok(read(text)),
        Err(_) => Ok(read(&String::from_utf8_lossy(&bytes))),
    }
}

pub(in crate::script) fn boolean(value: &Value) -> Read<bool> {
    match value {
        Value::Boolean(truth) => Ok(*truth),
        _ => expected("true or false", value),
    }
}

pub(super) fn function(value: &Value) -> Read<Function> {
    match value {
        Value::Function(function) => Ok(function.clone()),
        _ => expected("a function", value),
    }
}

/// An integer, or a float that is one.
#[inline]
pub(in crate::script) fn whole(value: &Value) -> Read<i64> {
    match *value {
        Value::Integer(number) => Ok(number),
        Value::Number(number) if number.fract() == 0.0 => Ok(number as i64),
        _ => not_whole("a whole number", value),
    }
}

/// A fraction most often comes from dividing with `/`.
fn not_whole<T>(what: &str, value: &Value) -> Read<T> {
    let is_fraction = value.as_number().is_some_and(|number| number.fract().abs() > 0.0);
    let advice = if is_fraction { "; `//` divides and rounds down" } else { "" };
    expected(what, value).map_err(|cause| cause + advice)
}

pub(in crate::script) fn between<T: TryFrom<i64>>(least: i64, most: i64, value: &Value) -> Read<T> {
    let number = whole(value).ok().filter(|number| (least..=most).contains(number));
    let number = number.and_then(|number| number.try_into().ok());
    number.map_or_else(|| not_whole(&format!("a whole number from {least} to {most}"), value), Ok)
}

/// Any number, rounded down.
pub(in crate::script) fn rounded(value: &Value) -> Read<i64> {
    match *value {
        Value::Integer(number) => Ok(number),
        Value::Number(number) if !number.is_nan() => Ok(number.floor() as i64),
        _ => expected("a number", value),
    }
}

pub(in crate::script) fn points(value: &Value) -> Read<u32> {
    let most = crate::match3::Points::MOST;
    let points = rounded(value).ok().and_then(|points| u32::try_from(points).ok()).filter(|&points| points <= most);
    points.map_or_else(|| expected(&format!("a number from 0 to {most}"), value), Ok)
}

/// What an `adjust` adds or multiplies by.
pub(in crate::script) fn amount(value: &Value) -> Read<f64> {
    match *value {
        Value::Integer(number) => Ok(number as f64),
        Value::Number(number) if number.is_finite() => Ok(number),
        _ => expected("a number", value),
    }
}

pub(super) fn factor(value: &Value) -> Read<f64> {
    let factor = amount(value).ok().filter(|factor| (0.0..=1000.0).contains(factor));
    factor.map_or_else(|| expected("a number from 0 to 1000", value), Ok)
}

pub(in crate::script) fn cost(value: &Value) -> Read<Vec<(String, i64)>> {
    by_counter(0, value)
}

/// The ids of counters as they are written, each with a number.
pub(super) fn by_counter(least: i64, value: &Value) -> Read<Vec<(String, i64)>> {
    if !value.is_table() {
        return expected("a table of counters such as { coins = 3 }", value);
    }
    let mut cost = Vec::new();
    for (id, price) in entries(value)? {
        let price = between(least, Level::MOST.into(), &price).map_err(|cause| format!("of `{id:.60}` {cause}"))?;
        cost.push((id, price));
    }
    Ok(cost)
}

/// A list, or one value alone.
pub(in crate::script) fn list<T>(value: &Value, read: impl Fn(&Value) -> Read<T>) -> Read<Vec<T>> {
    list_up_to(LONGEST_LIST, value, read)
}

pub(in crate::script) fn list_up_to<T>(most: usize, value: &Value, read: impl Fn(&Value) -> Read<T>) -> Read<Vec<T>> {
    let Value::Table(table) = value else { return Ok(vec![read(value)?]) };
    let mut items = Vec::new();
    for_each_entry(table, |key, item| {
        items.push((key.as_integer(), item));
        if items.len() > most { Err(format!("has more than {most} entries")) } else { Ok(()) }
    })?;
    items.sort_by_key(|&(nth, _)| nth);
    if items.iter().zip(1..).any(|(&(nth, _), expected)| nth != Some(expected)) {
        return Err("must be a list such as { a, b }, with no keys and no nil in it".into());
    }
    items.iter().map(|(_, item)| read(item)).collect()
}

/// In no order, until one is refused. It is several times quicker than `Table::pairs`.
fn for_each_entry(table: &Table, mut visit: impl FnMut(Value, Value) -> Read<()>) -> Read<()> {
    match table.for_each(|key, value| visit(key, value).map_err(mlua::Error::RuntimeError)) {
        Ok(()) => Ok(()),
        Err(mlua::Error::RuntimeError(cause)) => Err(cause),
        Err(error) => Err(error.to_string()),
    }
}

/// A table's entries, in the order of their names.
pub(in crate::script) fn entries(value: &Value) -> Read<Vec<(String, Value)>> {
    let Value::Table(table) = value else { return expected("a table such as { name = value }", value) };
    let mut entries = Vec::new();
    for_each_entry(table, |key, value| {
        let unnamed = |_| format!("has an entry without a name ({}); write `name = value`", describe(&value));
        entries.push((string(&key).map_err(unnamed)?, value));
        if entries.len() > LONGEST_LIST { Err(format!("has more than {LONGEST_LIST} entries")) } else { Ok(()) }
    })?;
    entries.sort_by(|(a, _), (b, _)| a.cmp(b));
    Ok(entries)
}

pub(super) fn id(value: &Value) -> Read<String> {
    let id = string(value)?;
    let is_plain = |part: &str| {
        (1..=LONGEST_ID).contains(&part.len())
            && part.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'))
    };
    if !id.splitn(2, ':').all(is_plain) {
        return expected(&format!("1 to {LONGEST_ID} lower-case letters, digits and `_`"), value);
    }
    Ok(id)
}

/// An id that something else may have registered. Whether it has is known only after loading.
pub(in crate::script) fn mention(value: &Value) -> Read<String> {
    with_string(value, |id| id.chars().take(LONGEST_MENTION).collect())
}

pub(super) fn kind_id(value: &Value) -> Read<String> {
    let id = string(value)?;
    if matches!(id.as_bytes(), [b'A'..=b'Z']) { Ok(id) } else { expected("one capital letter", value) }
}

pub(in crate::script) fn text(longest: usize, value: &Value) -> Read<Text> {
    let words = |value: &Value| {
        let words = with_string(value, |text| text.split_whitespace().collect::<Vec<_>>().join(" "))?;
        if words.chars().count() > longest {
            return Err(format!("is longer than {longest} characters"));
        }
        Ok(words)
    };
    if !value.is_table() {
        return Ok(Text::plain(&words(value)?));
    }
    let in_language = |(code, value): (String, Value)| {
        Ok((code.parse().map_err(|cause| format!("is wrong: {cause}"))?, words(&value)?))
    };
    entries(value)?.into_iter().map(in_language).collect()
}

pub(in crate::script) fn word<T: Copy>(choices: &[(&str, T)], value: &Value) -> Read<T> {
    let word = mention(value)?;
    let unknown = || format!("cannot be `{word}`{}", did_you_mean(&word, choices.iter().map(|(name, _)| name)));
    choices.iter().find(|(name, _)| *name == word).map(|&(_, choice)| choice).ok_or_else(unknown)
}

pub(in crate::script) const DIRECTIONS: [(&str, &[Direction]); 5] = [
    ("horizontal", &[Direction::Horizontal]),
    ("vertical", &[Direction::Vertical]),
    ("falling", &[Direction::Falling]),
    ("rising", &[Direction::Rising]),
    ("diagonal", &[Direction::Falling, Direction::Rising]),
];

pub(in crate::script) fn directions(value: &Value) -> Read<Vec<Direction>> {
    let mut directions = not_empty(list(value, |value| word(&DIRECTIONS, value))?)?.concat();
    directions.sort();
    directions.dedup();
    Ok(directions)
}

pub(super) fn pictures(value: &Value) -> Read<Vec<Shape>> {
    not_empty(list(value, |value| Shape::parse(&string(value)?).map_err(|cause| format!("is wrong: {cause}")))?)
}

/// In the order in which they are written, each once.
pub(super) fn kinds(value: &Value) -> Read<Vec<Kind>> {
    let letters = list(value, string)?.concat();
    let kinds = letters.chars().filter(|&letter| !letter.is_whitespace() && letter != ',').map(Kind::from_letter);
    let Some(kinds) = kinds.collect::<Option<Vec<Kind>>>() else { return expected("letters such as \"FP\"", value) };
    let mut distinct = Vec::new();
    for kind in kinds {
        if !distinct.contains(&kind) {
            distinct.push(kind);
        }
    }
    not_empty(distinct)
}

pub(super) fn pair(value: &Value) -> Read<[Vec<String>; 2]> {
    let sides = list(value, |side| not_empty(list(side, mention)?))?;
    sides.try_into().map_err(|_| "must have two sides, such as { \"star\", \"item\" }".into())
}

pub(super) fn key(value: &Value) -> Read<char> {
    let letter = string(value)?.parse().ok().filter(char::is_ascii_alphabetic);
    letter.map_or_else(|| expected("one letter", value), |letter| Ok(letter.to_ascii_uppercase()))
}

pub(super) fn mark(value: &Value) -> Read<char> {
    let is_narrow = |mark: &char| mark.width() == Some(1) && !mark.is_whitespace();
    string(value)?.parse().ok().filter(is_narrow).map_or_else(|| expected("one narrow character", value), Ok)
}

pub(super) fn colour(value: &Value) -> Read<Rgb> {
    string(value)?.parse().or_else(|_| expected("a colour such as \"#c2185b\"", value))
}

pub(super) fn emoji(value: &Value) -> Read<String> {
    let emoji = string(value)?;
    let fits = (1..=2).contains(&emoji.width()) && emoji.len() <= 32 && printable(&emoji) == emoji;
    if fits { Ok(emoji) } else { expected("one symbol, at most two columns wide", value) }
}

/// None for a picture file that an archive lacks.
pub(super) fn sprite(value: &Value, script: &ScriptFile, set: &ScriptSet) -> Read<Option<Sprite>> {
    if !value.is_string() {
        return expected("a picture in text, between [[ and ]], or the name of a PNG file", value);
    }
    let text = string(value)?;
    let name = text.trim();
    let has_extension = |extension: &str| !name.contains('\n') && name.to_lowercase().ends_with(extension);
    if has_extension(".png") {
        if set.is_from_archive {
            return Ok(None);
        }
        return script.find_media(name, "PNG", &set.png_files).map(Some);
    }
    text.parse().map(Some).map_err(|cause| {
        if [".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".svg"].into_iter().any(has_extension) {
            format!("names `{name:.100}`, but a picture file must be a PNG")
        } else {
            format!("is wrong: {cause}")
        }
    })
}

fn not_empty<T>(items: Vec<T>) -> Read<Vec<T>> {
    if items.is_empty() { Err("is empty".into()) } else { Ok(items) }
}
