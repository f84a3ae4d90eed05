//! Reads a theme's file. docs/themes.md explains its keys.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::interests::distinct;
use crate::art::Picture;
use crate::diagnostic::{Diagnostic, Problem, Source, did_you_mean};
use crate::files;
use crate::model::{Theme, ThemeFile};
use crate::options::{Field, Reader, Table, folded, names_a_file, prose};
use crate::spec::{MOST_MEGABYTES, template};
use crate::toolkit::lexicon;

const LONGEST_LIST: usize = 200;
const LONGEST_LABEL: usize = 24;

type Errors = RefCell<Vec<Diagnostic>>;

/// Its pictures are taken on trust, since a book opens only some. The tests open them all.
pub fn built_in(name: &str, text: &str, errors: &Errors) -> Option<Theme> {
    let source = Source { name: format!("templates/themes/{name}.toml"), text: text.into() };
    let file = ThemeFile { source: Arc::new(source), is_own: false };
    let reader = Reader::new(file.source.name.clone(), text.into(), Path::new(""), errors);
    reader.read(|top| read(top, name, file, Theme::default()))
}

/// A user's file, with the warnings about its pictures. `Ok(None)` once its mistakes are recorded.
pub fn own(path: &Path, errors: &Errors) -> Result<Option<(Theme, Vec<Diagnostic>)>, Problem> {
    let (name, text) = (path.display().to_string(), files::read_text(path, MOST_MEGABYTES)?);
    let reader = Reader::new(name.clone(), text.clone(), files::folder_of(path), errors);
    let file = ThemeFile { source: Arc::new(Source { name, text }), is_own: true };
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    Ok(reader.read(|top| Some((read(top, &stem, file, super::usual())?, top.warnings()))))
}

/// `usual` has what the file leaves out.
fn read(top: &Table, name: &str, file: ThemeFile, usual: Theme) -> Option<Theme> {
    let mistakes = top.mistakes();
    let mut pictures = Pictures { is_own: file.is_own, files: BTreeMap::new() };
    top.get("words");
    let shapes = top.require("shapes", "`shapes = [\"cat\", \"dog\"]`");
    let shapes = shapes.and_then(|field| list(field, |item| pictures.shape(item)));
    let cover = top.get("cover").and_then(|field| pictures.shape(field));
    let journeys = top.get("journeys").and_then(|field| list(field, |one| pictures.journey(one)));
    let [obstacles, scenery] = ["obstacles", "scenery"].map(|key| pictures.list(top.get(key)?));
    let settings = top.get("setting").and_then(|field| list(field, Field::choice));
    let vocabulary = top.get("vocabulary").and_then(|field| list(field, word));
    let labels = top.get("label").and_then(labels);
    let colors = top.section("colors", template::read_colors);

    let shapes =
        distinct(shapes.filter(|_| top.mistakes() == mistakes)?.iter().map(String::as_str));
    let journeys = journeys.unwrap_or(usual.journeys);
    let pictured = shapes.iter().chain(journeys.iter().flatten());
    let vocabulary = vocabulary.unwrap_or_else(|| {
        pictured.filter_map(|name| lexicon::key_of(name)).map(String::from).collect()
    });
    Some(Theme {
        name: name.into(),
        labels: labels.unwrap_or_default(),
        book_titles: BTreeMap::new(),
        cover: cover.unwrap_or_else(|| shapes[0].clone()),
        settings: settings.unwrap_or(usual.settings),
        vocabulary: distinct(vocabulary.iter().map(String::as_str)),
        shapes,
        journeys,
        obstacles: obstacles.unwrap_or(usual.obstacles),
        scenery: scenery.unwrap_or(usual.scenery),
        colors,
        pictures: pictures.files,
        files: vec![file],
    })
}

struct Pictures {
    is_own: bool,
    files: BTreeMap<String, Arc<Picture>>,
}

impl Pictures {
    /// The name by which [`Theme::picture`] finds it.
    fn one(&mut self, field: Field) -> Option<String> {
        let typed = field.text()?;
        if !self.is_own {
            return Some(typed.into());
        }
        let picture = field.picture()?;
        if !names_a_file(typed) {
            return Some(picture.name.replace(' ', "-"));
        }
        let name = field.path()?.display().to_string();
        self.files.insert(name.clone(), picture);
        Some(name)
    }

    fn shape(&mut self, field: Field) -> Option<String> {
        let name = self.one(field)?;
        field.check(self.files.get(&name).map_or(Ok(()), |file| file.ensure_shape()))?;
        Some(name)
    }

    fn list(&mut self, field: Field) -> Option<Vec<String>> {
        list(field, |item| self.one(item))
    }

    fn journey(&mut self, field: Field) -> Option<[String; 3]> {
        self.list(field)?.try_into().ok().or_else(|| {
            let wanted = "lists of three pictures: a hero, what they collect, and where they go";
            field.mistyped(wanted, "[[\"dog\", \"bone\", \"house\"]]")
        })
    }
}

fn list<'a, T>(field: Field<'a>, read: impl FnMut(Field<'a>) -> Option<T>) -> Option<Vec<T>> {
    if field.items().len() > LONGEST_LIST {
        let message = format!("`{}` has more than the limit of {LONGEST_LIST}", field.key);
        return field.fail(Problem::new(message).hint("keep the best"));
    }
    field.list(read)
}

fn word(field: Field) -> Option<String> {
    let typed = field.text()?;
    lexicon::key_of(&folded(typed)).map(String::from).or_else(|| {
        let hint = did_you_mean(typed, lexicon::keys())
            .unwrap_or_else(|| "remove it, and give it a clue in a crossword's `words`".into());
        field.fail(Problem::new(format!("the lexicon has no word for `{typed}`")).hint(hint))
    })
}

fn labels(field: Field) -> Option<BTreeMap<String, String>> {
    if !field.value().is_table() {
        return field.mistyped("a table of languages", "{ en = \"Cats\", es = \"gatos\" }");
    }
    let label = |one: Field| one.check(prose::within(one.text()?, LONGEST_LABEL));
    field.table()?.fields().map(|one| Some((folded(one.key), label(one)?))).collect()
}
