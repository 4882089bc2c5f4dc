//! JSON schemas of the files that people write, made from the types that read them.
//!
//! Where a table fits none of several alternatives, Taplo marks all of it. So no table here is among alternatives.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, json_schema};
use serde_json::{Value, json};

use super::campaign::CampaignKeys;
use super::level::LevelKeys;
use super::maze_level::MazeKeys;
use super::package::Manifest;
use super::test_file::TestKeys;

/// Each with its name, and the paths that it is for.
pub(crate) fn schemas() -> Vec<(&'static str, &'static str, Schema)> {
    let mut match3 = schema_of::<LevelKeys>();
    for (_, key) in keys_in(&mut match3) {
        allow_choices(key);
    }
    // Only its campaign says which game a level is for, and whether it is a daily template.
    let level = with_keys_of_all(
        "A level of either game. A `campaign.toml` has the same keys, as the defaults of its levels.",
        [schema_of::<MazeKeys>(), schema_of::<CampaignKeys>(), match3],
    );
    let mut test = with_keys_of_all(
        "A level, the turns to play on it, and what must happen.",
        [schema_of::<LevelKeys>(), schema_of::<TestKeys>()],
    );
    test.insert("required".into(), json!(["expect"]));
    vec![
        ("mod", "**/mod.toml", schema_of::<Manifest>()),
        ("test", "**/tests/*.toml", test),
        ("level", "**/levels/*/*.toml", level.clone()),
        ("campaign", "**/campaign.toml", level),
    ]
}

/// In the draft that editors know best.
pub(crate) fn schema_of<T: JsonSchema>() -> Schema {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    settings.with_transform(RecursiveTransform(fit_for_taplo)).into_generator().into_root_schema_for::<T>()
}

/// Of two schemas that have one key, the later counts.
fn with_keys_of_all(description: &str, schemas: impl IntoIterator<Item = Schema>) -> Schema {
    let mut keys = serde_json::Map::new();
    for mut schema in schemas {
        keys.extend(keys_in(&mut schema).map(|(name, key)| (name.clone(), key.take())));
    }
    json_schema!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "description": description,
        "type": "object",
        "properties": keys,
        "additionalProperties": unknown_key(),
    })
}

fn keys_in(schema: &mut Schema) -> impl Iterator<Item = (&String, &mut Value)> {
    schema.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten()
}

/// Refuses any value, as `false` would. With that, Taplo also marks the first line of the file.
fn unknown_key() -> Value {
    json!({ "not": { "title": "an unknown key" } })
}

fn fit_for_taplo(schema: &mut Schema) {
    merge_alternatives(schema);
    // TOML has no null.
    for list in ["type", "enum"] {
        if let Some(Value::Array(members)) = schema.get_mut(list) {
            members.retain(|member| !member.is_null() && (list == "enum" || member != "null"));
        }
    }
    if schema.get("additionalProperties") == Some(&Value::Bool(false)) {
        schema.insert("additionalProperties".into(), unknown_key());
    }
}

/// Makes one schema of alternatives that differ in type. Each keyword bears on one type only, so it means the same.
fn merge_alternatives(schema: &mut Schema) {
    let Some(Value::Array(alternatives)) = schema.get("anyOf") else { return };
    let mut alternatives = alternatives.clone();
    alternatives.retain(|alternative| alternative["type"] != "null");
    let is_plain = |alternative: &Value| {
        !types_of(alternative).is_empty() && ["enum", "const"].iter().all(|word| alternative.get(word).is_none())
    };
    if alternatives.len() > 1 && !alternatives.iter().all(is_plain) {
        return;
    }
    schema.remove("anyOf");
    let types: Vec<Value> = alternatives.iter().flat_map(types_of).collect();
    for (keyword, value) in alternatives.iter().filter_map(Value::as_object).flatten() {
        schema.ensure_object().entry(keyword).or_insert(value.clone());
    }
    if types.is_empty() {
        // The one alternative had several of its own.
        merge_alternatives(schema);
    } else {
        schema.insert("type".into(), types.into());
    }
}

fn types_of(schema: &Value) -> Vec<Value> {
    match &schema["type"] {
        Value::Array(types) => types.clone(),
        Value::Null => Vec::new(),
        one => vec![one.clone()],
    }
}

/// Lets a value, and any in its tables, be left to chance as in a daily template.
fn allow_choices(schema: &mut Value) {
    let mut types = types_of(schema);
    if types.is_empty() {
        return;
    }
    let any =
        json!({ "description": "In a daily template: one of these, by chance.", "type": "array", "items": schema });
    if types.contains(&json!("object")) {
        for (keyword, inner) in schema.as_object_mut().into_iter().flatten() {
            match (keyword.as_str(), inner) {
                ("additionalProperties", inner) => allow_choices(inner),
                ("properties" | "patternProperties", Value::Object(keys)) => {
                    for key in keys.values_mut() {
                        allow_choices(key);
                    }
                }
                _ => {}
            }
        }
    } else {
        types.push("object".into());
        schema["additionalProperties"] = unknown_key();
    }
    schema["properties"]["any"] = any;
    if types.contains(&json!("integer")) {
        let end =
            json!({ "description": "In a daily template: a number in this range, by chance.", "type": "integer" });
        schema["properties"]["from"] = end.clone();
        schema["properties"]["to"] = end;
    }
    schema["type"] = types.into();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_makes_taplo_mark_more_than_the_line_at_fault() {
        for (name, _, schema) in schemas() {
            let text = schema.as_value().to_string();
            assert!(!text.contains("anyOf") && !text.contains(r#""additionalProperties":false"#), "{name}: {text}");
        }
    }

    #[test]
    fn a_level_may_leave_a_value_to_chance_and_a_test_may_not() {
        let [_, (.., test), (.., level), _] = &schemas()[..] else { panic!("four schemas") };
        for choice in ["/properties/board/properties/any", "/properties/moves/properties/from"] {
            assert!(level.pointer(choice).is_some() && test.pointer(choice).is_none(), "{choice}");
        }
    }
}
