//! Looks up a PDF's objects through their references. Any of another type counts as missing.

use lopdf::{Dictionary, Document, Object};

pub fn resolved<'a>(document: &'a Document, object: &'a Object) -> Option<&'a Object> {
    document.dereference(object).ok().map(|(_, object)| object)
}

pub fn entry<'a>(
    document: &'a Document,
    parent: &'a Dictionary,
    key: impl AsRef<[u8]>,
) -> Option<&'a Object> {
    resolved(document, parent.get(key.as_ref()).ok()?)
}

pub fn dictionary<'a>(
    document: &'a Document,
    parent: &'a Dictionary,
    key: impl AsRef<[u8]>,
) -> Option<&'a Dictionary> {
    entry(document, parent, key)?.as_dict().ok()
}

pub fn name<'a>(document: &'a Document, parent: &'a Dictionary, key: &str) -> Option<&'a [u8]> {
    entry(document, parent, key)?.as_name().ok()
}

pub fn number(document: &Document, parent: &Dictionary, key: &str) -> Option<f64> {
    entry(document, parent, key)?.as_float().ok().map(f64::from)
}

pub fn numbers(document: &Document, list: &Object) -> Option<Vec<f64>> {
    list.as_array()
        .ok()?
        .iter()
        .map(|item| resolved(document, item)?.as_float().ok().map(f64::from))
        .collect()
}
