//! The pieces from which the schema is put together. Each takes its description first.

use std::ops::RangeInclusive;

use serde_json::{Value, json};

/// A table's keys, each with its schema.
pub type Keys = Vec<(&'static str, Value)>;

pub fn described(description: &str, mut schema: Value) -> Value {
    schema["description"] = description.into();
    schema
}

pub fn table(description: &str, required: &[&str], keys: Keys) -> Value {
    let keys: serde_json::Map<_, _> =
        keys.into_iter().map(|(key, schema)| (key.into(), schema)).collect();
    json!({
        "description": description,
        "type": "object",
        "required": required,
        "properties": keys,
        "additionalProperties": false,
    })
}

pub fn text(description: &str) -> Value {
    json!({ "description": description, "type": "string" })
}

/// Text, or a number that stands for its digits.
pub fn label(description: &str) -> Value {
    json!({ "description": description, "type": ["string", "number"] })
}

pub fn flag(description: &str) -> Value {
    json!({ "description": description, "type": "boolean" })
}

pub fn count(description: &str, range: RangeInclusive<u32>) -> Value {
    json!({ "description": description, "type": "integer", "minimum": range.start(), "maximum": range.end() })
}

pub fn number(description: &str, range: RangeInclusive<f64>) -> Value {
    json!({ "description": description, "type": "number", "minimum": range.start(), "maximum": range.end() })
}

pub fn numbers(description: &str, length: usize) -> Value {
    json!({ "description": description, "type": "array", "items": { "type": "number" }, "minItems": length, "maxItems": length })
}

pub fn either(description: &str, options: impl IntoIterator<Item = Value>) -> Value {
    json!({ "description": description, "anyOf": options.into_iter().collect::<Vec<_>>() })
}

/// A list, or its one item alone.
pub fn list(description: &str, item: Value) -> Value {
    either(description, [json!({ "type": "array", "items": item, "minItems": 1 }), item])
}

/// An editor offers `names`, and accepts them as bookc does: in any letter case.
pub fn one_of<S: ToString>(description: &str, names: impl IntoIterator<Item = S>) -> Value {
    let names: Vec<_> = names.into_iter().map(|name| name.to_string()).collect();
    let loosely = |c: char| match c {
        '-' => "[-_ ]".to_owned(),
        _ => format!("[{c}{}]", c.to_ascii_uppercase()),
    };
    let spellings: Vec<String> =
        names.iter().map(|name| name.chars().map(loosely).collect()).collect();
    let pattern = format!("^ *({}) *$", spellings.join("|"));
    either(description, [json!({ "enum": names }), json!({ "type": "string", "pattern": pattern })])
}

pub fn choice<T: clap::ValueEnum>(description: &str) -> Value {
    let values = T::value_variants().iter().filter_map(T::to_possible_value);
    one_of(description, values.map(|value| value.get_name().to_owned()))
}

/// An editor offers `names`, and accepts any text.
pub fn suggesting<'a>(description: &str, names: impl IntoIterator<Item = &'a str>) -> Value {
    let names: Vec<_> = names.into_iter().collect();
    either(description, [json!({ "enum": names }), json!({ "type": "string" })])
}

pub fn picture(description: &str) -> Value {
    json!({ "description": description, "allOf": [{ "$ref": "#/definitions/picture" }] })
}
