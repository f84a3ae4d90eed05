//! Holds the manual's tables of keys to their declarations. `BOOKC_BLESS=1` rewrites them.

use std::collections::BTreeMap;
use std::fs;

use super::cast::CastOptions;
use super::imprint::ImprintOptions;
use super::insert::InsertKind;
use super::keys::{BookOptions, ChildOptions, PageOptions};
use super::print::PrintOptions;
use super::story::{LevelOptions, StoryOptions};
use crate::kinds;
use crate::options::{Accepts, Key, Options, Usual, capitalised};

const OPENS: &str = "<!-- keys: ";
const CLOSES: &str = "<!-- end of keys -->";

fn rows(keys: &[Key], within: &str) -> String {
    let row = |key: &Key| {
        let usual = match &key.usual {
            Usual::Is(usual) => usual,
            Usual::Required(_) => "Required",
        };
        let (name, takes) =
            (format!("{within}{}", key.name), capitalised(&key.accepts.to_string()));
        let own = format!("| `{name}` | {takes} | {usual} | {} |\n", key.meaning);
        own + &rows(inner_keys(&key.accepts), &format!("{name}."))
    };
    keys.iter().map(row).collect()
}

fn inner_keys(accepts: &Accepts) -> &[Key] {
    match accepts {
        Accepts::Table(keys) => keys,
        Accepts::List(item) => inner_keys(item),
        Accepts::Either(all) => all.iter().map(inner_keys).max_by_key(|keys| keys.len()).unwrap(),
        _ => &[],
    }
}

#[test]
fn the_manual_lists_every_key_as_it_is_declared() {
    let mut tables = BTreeMap::from([
        ("child", ChildOptions::keys()),
        ("cast", CastOptions::keys()),
        ("story", StoryOptions::keys()),
        ("story level", LevelOptions::keys()),
        ("book", BookOptions::keys()),
        ("imprint", ImprintOptions::keys()),
        ("print", PrintOptions::keys()),
        ("page", PageOptions::keys()),
    ]);
    tables.extend(kinds::ALL.iter().map(|kind| (kind.name, (kind.keys)())));
    tables.extend(InsertKind::ALL.map(|kind| (kind.name(), kind.keys())));
    let docs = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap();
    for page in docs.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()) {
        let text = fs::read_to_string(&page).unwrap();
        let mut parts = text.split(&format!("\n{OPENS}")).collect::<Vec<_>>().into_iter();
        let mut current = parts.next().unwrap().to_owned();
        for part in parts {
            let (name, rest) = part.split_once(" -->").unwrap();
            let table = rows(&tables.remove(name).expect(name), "");
            let after = rest.split_once(CLOSES).unwrap().1;
            current += &format!(
                "\n{OPENS}{name} -->\n| Key | Takes | Default | Meaning |\n|---|---|---|---|\n{table}\n{CLOSES}{after}"
            );
        }
        if std::env::var_os("BOOKC_BLESS").is_some() {
            fs::write(&page, current).unwrap();
        } else {
            assert!(text == current, "{page:?} is out of date: run with BOOKC_BLESS=1");
        }
    }
    assert!(tables.is_empty(), "the manual has no table for {:?}", tables.keys());
}
