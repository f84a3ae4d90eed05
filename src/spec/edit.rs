//! Changes keys of one `[[page]]`, and leaves every other byte of the spec as its user wrote it.

use std::path::Path;

use toml_edit::{Array, DocumentMut, Item, TableLike, Value};

use crate::diagnostic::Problem;
use crate::files;
use crate::layout::Origin;

pub enum Edit {
    /// Gives this page another puzzle.
    Reroll(Origin),
    /// `None` removes a key.
    Set { table: usize, keys: Vec<(&'static str, Option<Value>)> },
}

pub enum EditError {
    /// The file is no longer the version that the edit was meant for.
    Outdated,
    Failed(Problem),
}

impl From<Problem> for EditError {
    fn from(problem: Problem) -> Self {
        Self::Failed(problem)
    }
}

/// If the file is still at `version`, saves the `edit` of its text, and gives its new version.
pub fn save(
    path: &Path,
    version: &str,
    edit: impl FnOnce(&str) -> Result<Edit, Problem>,
) -> Result<String, EditError> {
    let file = super::read_file(path)?;
    if file.version != version {
        return Err(EditError::Outdated);
    }
    let text = applied(&file.text, &edit(&file.text)?).ok_or_else(|| {
        Problem::new("the spec has no such page").hint("mend its mistakes, and reload the preview")
    })?;
    let bytes = file.encode(&text);
    let unchanged = || super::read_file(path).is_ok_and(|now| now.version == version);
    if files::replace_if(path, &bytes, unchanged)? {
        Ok(files::digest(&bytes))
    } else {
        Err(EditError::Outdated)
    }
}

fn applied(text: &str, edit: &Edit) -> Option<String> {
    let mut document: DocumentMut = text.parse().ok()?;
    match edit {
        Edit::Reroll(Origin { table, copy }) => {
            let page = page(&mut document, *table)?;
            let copies =
                page.get("repeat").map_or(Some(1.0), |repeat| number(repeat.as_value()?))?;
            ((*copy as f64) < copies).then_some(())?;
            let value = rerolled(page.get("reroll").and_then(Item::as_value), *copy)?;
            set(page, "reroll", Some(value));
        }
        Edit::Set { table, keys } => {
            let page = page(&mut document, *table)?;
            keys.iter().for_each(|(key, value)| set(page, key, value.clone()));
        }
    }
    Some(document.to_string())
}

/// Pages may be written as `[[page]]`, as one `[page]`, or inline.
fn page(document: &mut DocumentMut, table: usize) -> Option<&mut dyn TableLike> {
    let pages = document.get_mut("page")?;
    if pages.is_table_like() {
        pages.as_table_like_mut().filter(|_| table == 0)
    } else {
        pages.get_mut(table)?.as_table_like_mut()
    }
}

fn rerolled(before: Option<&Value>, copy: usize) -> Option<Value> {
    let mut counts = match before {
        Some(Value::Array(counts)) => counts.clone(),
        Some(only) => Array::from_iter([number(only)? as i64]),
        None => Array::new(),
    };
    while counts.len() <= copy {
        counts.push(0);
    }
    let next = (number(counts.get(copy)?)? as i64).checked_add(1)?
        % (i64::from(super::page::MOST_REROLLS) + 1);
    counts.replace(copy, next);
    Some(if counts.len() == 1 && !before.is_some_and(Value::is_array) {
        next.into()
    } else {
        counts.into()
    })
}

fn number(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64))
}

fn set(page: &mut dyn TableLike, key: &str, value: Option<Value>) {
    match (page.get_mut(key).and_then(Item::as_value_mut), value) {
        (Some(old), Some(mut new)) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (None, Some(new)) => {
            let above = page
                .iter()
                .last()
                .and_then(|(last, _)| page.key(last)?.leaf_decor().prefix()?.as_str());
            let indent = above.and_then(|above| above.rsplit('\n').next()).map(str::to_owned);
            page.insert(key, new.into());
            if let Some((mut key, indent)) = page.key_mut(key).zip(indent) {
                key.leaf_decor_mut().set_prefix(indent);
            }
        }
        (_, None) => remove(page, key),
    }
}

/// toml_edit would drop the comments above and beside the key, so they move to a neighbour.
fn remove(page: &mut dyn TableLike, key: &str) {
    let order: Vec<_> =
        page.iter().filter(|(_, item)| item.is_value()).map(|(key, _)| key.to_owned()).collect();
    let Some(at) = order.iter().position(|known| known == key) else { return };
    let written = |raw: Option<&toml_edit::RawString>| {
        raw.and_then(|raw| raw.as_str()).unwrap_or_default().to_owned()
    };
    let beside = |page: &dyn TableLike, key: &str| {
        written(page.get(key).and_then(|item| item.as_value()?.decor().suffix()))
    };
    let above = |page: &dyn TableLike, key: &str| {
        written(page.key(key).and_then(|key| key.leaf_decor().prefix()))
    };
    let comments = above(page, key) + beside(page, key).trim_start();
    page.remove(key);
    if !comments.contains('#') {
        return;
    }
    if let Some(before) = at.checked_sub(1).map(|before| &order[before]) {
        let suffix = format!("{}\n{}", beside(page, before), comments.trim_end());
        if let Some(value) = page.get_mut(before).and_then(Item::as_value_mut) {
            value.decor_mut().set_suffix(suffix);
        }
    } else if let Some(after) = order.get(1) {
        let prefix = format!("{}\n{}", comments.trim_end(), above(page, after));
        if let Some(mut key) = page.key_mut(after) {
            key.leaf_decor_mut().set_prefix(prefix);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reroll(text: &str, table: usize, copy: usize) -> Option<String> {
        applied(text, &Edit::Reroll(Origin { table, copy }))
    }

    fn tidy(text: &str, value: Option<i64>) -> String {
        applied(text, &Edit::Set { table: 0, keys: vec![("tidy", value.map(Value::from))] })
            .unwrap()
    }

    #[test]
    fn a_reroll_counts_up_for_its_own_copy() {
        let spec = "[[page]] # one\n  kind='maze'\n\n# two\n[[page]]\nrepeat = 3 # many\n";
        assert_eq!(reroll(spec, 0, 0).unwrap(), spec.replace("'maze'\n", "'maze'\n  reroll = 1\n"));
        let once = reroll(spec, 1, 0).unwrap();
        let thrice = reroll(&reroll(&once, 1, 2).unwrap(), 1, 2).unwrap();
        assert_eq!(thrice, format!("{spec}reroll = [1, 0, 2]\n"));
        assert_eq!((reroll(spec, 1, 3), reroll(spec, 2, 0), reroll("", 0, 0)), (None, None, None));
    }

    #[test]
    fn pages_are_found_however_they_are_written() {
        for spec in [
            "[page]\nkind = 'maze'\n",
            "page = [{ kind = 'maze' }]",
            "page = { kind = 'maze' }",
            "page.kind = 'maze'",
        ] {
            let edited: DocumentMut = reroll(spec, 0, 0).unwrap().parse().unwrap();
            assert!(edited.to_string().contains("reroll = 1"), "{edited}");
        }
    }

    #[test]
    fn comments_outlive_a_change_and_a_removal() {
        let spec = "[[page]]\nkind = 'x'\n# smudged\ntidy   = 2  # was 1\nphoto = 'y'\n";
        assert_eq!(tidy(spec, Some(3)), spec.replace('2', "3"));
        assert_eq!(tidy(spec, None), "[[page]]\nkind = 'x'\n# smudged\n# was 1\nphoto = 'y'\n");
        assert_eq!(
            tidy("[[page]]\ntidy = 2 # first\nkind = 'x'\n", None),
            "[[page]]\n# first\nkind = 'x'\n"
        );
    }
}
