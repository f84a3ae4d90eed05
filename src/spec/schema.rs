//! The spec's format as a JSON Schema, for editors.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::cast::CastOptions;
use super::imprint::ImprintOptions;
use super::insert::InsertKind;
use super::keys::{BookOptions, ChildOptions, FORMAT, PageOptions};
use super::print::PrintOptions;
use crate::art::search;
use crate::kinds;
use crate::options::{Accepts, Key, Options, Usual};

/// Draft 7, which every editor reads. `[child]` is optional, since a class list or an age can replace it.
pub fn schema() -> Value {
    let names: BTreeSet<_> =
        search::listings().into_iter().flat_map(|listing| listing.names).collect();
    let picture = of(&Accepts::Suggested(names.into_iter().map(String::from).collect()));
    let pages = list(json!({ "$ref": "#/definitions/page" }));
    let cast = list(table(&CastOptions::keys()));
    let puzzles = kinds::ALL
        .iter()
        .map(|kind| page(kind.name, kind.about, &[PageOptions::keys(), (kind.keys)()].concat()));
    let inserts = InsertKind::ALL.map(|kind| page(kind.name(), kind.about(), &kind.keys()));
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "bookc spec",
        "description": "A personalised puzzle book. Paths are relative to this file.",
        "type": "object",
        "anyOf": [{ "required": ["page"] }, { "required": ["book"], "properties": { "book": { "required": ["pages"] } } }],
        "properties": {
            "format": described("The version of this format.", of(&Accepts::Count(1..=FORMAT))),
            "child": described("Who the book is for.", table(&ChildOptions::keys())),
            "cast": described("The child's own, each under `[[cast]]`.", cast),
            "book": described("The book as a whole.", table(&[BookOptions::keys(), ImprintOptions::keys()].concat())),
            "print": described("How the book is printed.", table(&PrintOptions::keys())),
            "page": described("The puzzles, each under `[[page]]`.", pages),
        },
        "additionalProperties": false,
        "definitions": {
            "page": { "oneOf": puzzles.chain(inserts).collect::<Vec<_>>() },
            "picture": described("A library name, an emoji, or an SVG or bitmap file.", picture),
        },
    })
}

fn page(kind: &str, about: &str, keys: &[Key]) -> Value {
    let mut page = table(keys);
    page["properties"]["kind"] = described(about, choice(&[kind.into()]));
    page["required"].as_array_mut().into_iter().for_each(|keys| keys.insert(0, "kind".into()));
    described(about, page)
}

fn table(keys: &[Key]) -> Value {
    let required = keys.iter().filter(|key| matches!(key.usual, Usual::Required(_)));
    let entry = |key: &Key| (key.name.into(), described(&key.explained(), of(&key.accepts)));
    json!({
        "type": "object",
        "required": required.map(|key| key.name).collect::<Vec<_>>(),
        "properties": keys.iter().map(entry).collect::<Map<_, _>>(),
        "additionalProperties": false,
    })
}

fn of(accepts: &Accepts) -> Value {
    match accepts {
        Accepts::Flag => json!({ "type": "boolean" }),
        Accepts::Count(range) => {
            json!({ "type": "integer", "minimum": range.start(), "maximum": range.end() })
        }
        Accepts::CountAmong(counts) => json!({ "enum": counts }),
        Accepts::Number(range, _) => {
            json!({ "type": "number", "minimum": range.start(), "maximum": range.end() })
        }
        Accepts::Numbers(n, _) => {
            json!({ "type": "array", "items": { "type": "number" }, "minItems": n, "maxItems": n })
        }
        Accepts::Text | Accepts::File => json!({ "type": "string" }),
        Accepts::Label | Accepts::Prose(_) => json!({ "type": ["string", "number"] }),
        Accepts::Choice(names) => choice(names),
        Accepts::Suggested(names) => json!({ "anyOf": [{ "enum": names }, { "type": "string" }] }),
        Accepts::Picture => json!({ "allOf": [{ "$ref": "#/definitions/picture" }] }),
        Accepts::List(item) => list(of(item)),
        Accepts::Table(keys) => table(keys),
        Accepts::Either(all) => json!({ "anyOf": all.iter().map(of).collect::<Vec<_>>() }),
    }
}

fn described(description: &str, mut schema: Value) -> Value {
    schema["description"] = description.into();
    schema
}

/// A list, or its one item alone.
fn list(item: Value) -> Value {
    json!({ "anyOf": [{ "type": "array", "items": item, "minItems": 1 }, item] })
}

/// An editor offers `names`, and accepts them as bookc does: in any letter case.
fn choice(names: &[String]) -> Value {
    let loosely = |c: char| match c {
        '-' => "[-_ ]".to_owned(),
        _ => format!("[{c}{}]", c.to_ascii_uppercase()),
    };
    let spellings: Vec<String> =
        names.iter().map(|name| name.chars().map(loosely).collect()).collect();
    let pattern = format!("^ *({}) *$", spellings.join("|"));
    json!({ "anyOf": [{ "enum": names }, { "type": "string", "pattern": pattern }] })
}
