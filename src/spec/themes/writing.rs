//! Writes any theme out as a file to edit.

use clap::ValueEnum;
use toml_edit::{DocumentMut, Item, Table, Value, value};

use super::things;
use crate::model::Theme;
use crate::spec::LANGUAGES;

const WIDTH: usize = 100;

pub fn written(theme: &Theme) -> String {
    let Theme { cover, settings, shapes, journeys, obstacles, scenery, vocabulary, .. } = theme;
    let settings = settings.iter().filter_map(|setting| setting.to_possible_value());
    let settings: Vec<_> = settings.map(|setting| setting.get_name().to_owned()).collect();
    let journeys: String = journeys.iter().map(|one| format!("    {},\n", list(one))).collect();
    let mut text = format!(
        "# A theme for bookc. To use it, give this file's name as a book's `theme`.\n\
         # A picture is a library name, or a file of your own such as \"art/rex.png\".\n\
         cover = {}\nsetting = {}\n\
         # The most typical first. No other key is needed.\nshapes = {}\n\
         # A hero, what they collect, and where they are going.\njourneys = [\n{journeys}]\n\
         # What ends a trail's wrong ways, and what stands beside it.\n\
         obstacles = {}\nscenery = {}\n",
        Value::from(cover),
        list(&settings),
        list(shapes),
        list(obstacles),
        list(scenery),
    );
    if !vocabulary.is_empty() {
        text += &format!("# For crosswords.\nvocabulary = {}\n", list(vocabulary));
    }
    format!("{text}\n{}", tables(theme))
}

/// The label, the colours and the words, with a title for every shape.
fn tables(theme: &Theme) -> DocumentMut {
    let last = theme.files.last().and_then(|file| file.source.text.parse::<DocumentMut>().ok());
    let (last, mut document) = (last.unwrap_or_default(), DocumentMut::new());
    let mut words = Table::new();
    for (code, own) in last.get("words").and_then(Item::as_table_like).iter().flat_map(|t| t.iter())
    {
        let mut language: Table = own
            .as_table_like()
            .iter()
            .flat_map(|keys| keys.iter())
            .map(|(key, item)| (key, unplaced(item)))
            .collect();
        if let Some(title) = theme.book_titles.get(code) {
            language["book_title"] = value(&title.named);
            language["book_title_nameless"] = value(&title.nameless);
        }
        if LANGUAGES.contains(&code) {
            let title = |shape: &String| {
                let given = own.get("titles").and_then(|titles| titles.get(shape)?.as_str());
                Some((shape.clone(), given.or_else(|| things::title(shape, code))?))
            };
            language["titles"] = Item::Table(theme.shapes.iter().filter_map(title).collect());
        }
        words[code] = language.into();
    }
    words.set_implicit(true);
    if !theme.labels.is_empty() {
        let mut labels: Table = theme.labels.iter().collect();
        labels.decor_mut().set_prefix("# What the title of a mix calls it.\n");
        document["label"] = labels.into();
    }
    if let Some(colors) = last.get("colors") {
        document["colors"] = unplaced(colors);
    }
    document["words"] = words.into();
    document
}

/// A table remembers its place in its file, and would be printed there.
fn unplaced(item: &Item) -> Item {
    let entries =
        |table: &Table| table.iter().map(|(key, item)| (key, unplaced(item))).collect::<Table>();
    item.as_table().map_or_else(|| item.clone(), |table| entries(table).into())
}

/// On one line if it fits.
fn list(names: &[String]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for name in names.iter().map(|name| Value::from(name).to_string()) {
        match lines.last_mut() {
            Some(line) if line.len() + name.len() + "    , ,".len() <= WIDTH => {
                *line += &format!(", {name}")
            }
            _ => lines.push(name),
        }
    }
    match lines.as_slice() {
        [line] => format!("[{line}]"),
        _ => format!("[\n    {},\n]", lines.join(",\n    ")),
    }
}
