//! Builds the design from layers: built-in templates, then the theme, then the user's own files.

mod colors;
mod fonts;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use self::colors::read_colors;
use self::colors::set_color;
use self::fonts::Fonts;
pub use self::fonts::font;
use super::languages;
use crate::diagnostic::{Diagnostic, Problem};
use crate::files;
use crate::model::{ANSWERS_PER_PAGE, Colors, Header, Scenes, Template, Theme, Words};
use crate::options::{Accepts, Field, Form, Given, Reader, Table, form, names_a_file};
use crate::scene::Color;
use crate::text::Font;
use crate::units::{Mm, Pt};

const BUILT_IN: [(&str, &str); 3] = [
    ("playful", include_str!("../../../templates/playful.toml")),
    ("ink-saver", include_str!("../../../templates/ink-saver.toml")),
    ("classic", include_str!("../../../templates/classic.toml")),
];
/// How many templates may extend one another. A longer chain is a circle.
const LONGEST_CHAIN: usize = 8;

type Errors = RefCell<Vec<Diagnostic>>;

/// A template's file, and what it extends.
struct Layer<'e> {
    reader: Reader<'e>,
    built_in: bool,
}

/// What the spec says of the design.
pub struct Choices<'a> {
    pub template: Option<&'a Given<TemplateName>>,
    pub language: Option<&'a Given<String>>,
    pub fonts: &'a [Arc<Font>],
    pub theme: &'a Theme,
}

pub enum TemplateName {
    /// With its text.
    BuiltIn((&'static str, &'static str)),
    File(PathBuf),
}

pub fn name() -> Form<TemplateName> {
    let names = BUILT_IN.map(|(name, _)| name.to_owned()).into();
    Form::new(Accepts::Suggested(names), |field| {
        if names_a_file(field.text()?) {
            return field.path().map(TemplateName::File);
        }
        field.one_of(BUILT_IN.map(|entry| (entry.0, entry))).map(TemplateName::BuiltIn)
    })
}

pub fn load(choices: &Choices, errors: &Errors) -> (Template, Arc<Words>) {
    let mut layers = Vec::new();
    if let Some(name) = choices.template {
        collect(name, errors, 0, &mut layers);
    }
    layers.insert(0, built_in(BUILT_IN[0], errors));

    let (mut template, mut fonts, mut follows_theme) = (unset(), Fonts::default(), true);
    let own = layers.partition_point(|layer| layer.built_in);
    for (i, layer) in layers.iter().enumerate() {
        layer.reader.read(|top| {
            top.get("extends");
            top.get("words");
            apply(top, layer.built_in, &mut template, &mut fonts, &mut follows_theme);
            Some(())
        });
        if i + 1 == own && follows_theme {
            choices
                .theme
                .colors
                .iter()
                .for_each(|(key, colors)| set_color(&mut template.colors, key, colors));
        }
    }
    fonts.fallback.extend_from_slice(choices.fonts);
    [template.title_face, template.text_face, template.number_face] = fonts.typefaces();

    let own: Vec<_> = layers[own..].iter().map(|layer| &layer.reader).collect();
    let words = languages::load(choices.language, choices.theme, &own, &template.text_face, errors);
    (template, Arc::new(words))
}

fn built_in<'e>((name, text): (&str, &str), errors: &'e Errors) -> Layer<'e> {
    Layer {
        reader: Reader::new(format!("templates/{name}.toml"), text.into(), Path::new(""), errors),
        built_in: true,
    }
}

/// Adds the template with this name, after those that it extends.
fn collect<'e>(
    template: &Given<TemplateName>,
    errors: &'e Errors,
    depth: usize,
    layers: &mut Vec<Layer<'e>>,
) {
    let path = match &template.value {
        TemplateName::BuiltIn(entry) => return layers.push(built_in(*entry, errors)),
        TemplateName::File(path) => path,
    };
    let text = if depth == LONGEST_CHAIN {
        Err(Problem::new("these templates extend each other in a circle")
            .hint("make one of them extend `playful`"))
    } else {
        files::read_text(path, super::MOST_MEGABYTES)
    };
    let text = match template.check(text) {
        Ok(text) => text,
        Err(mistake) => return errors.borrow_mut().push(mistake),
    };
    let reader = Reader::new(path.display().to_string(), text, files::folder_of(path), errors);
    if let Some(parent) = reader.peek(|top| name().given().read(top.get("extends")?)) {
        collect(&parent, errors, depth + 1, layers);
    }
    layers.push(Layer { reader, built_in: false });
}

fn apply(
    top: &Table,
    built_in: bool,
    template: &mut Template,
    fonts: &mut Fonts,
    follows_theme: &mut bool,
) {
    fn set<T>(slot: &mut T, value: Option<T>) {
        value.into_iter().for_each(|value| *slot = value);
    }
    top.section("fonts", |table| {
        for (key, slot) in ["title", "text", "numbers"].into_iter().zip(&mut fonts.roles) {
            set(slot, table.get(key).and_then(|field| field.list(font)));
        }
        fonts
            .fallback
            .extend(table.get("fallback").and_then(|field| field.list(font)).unwrap_or_default());
    });
    top.section("colors", |table| {
        set(follows_theme, table.get("follow_theme").and_then(Field::flag));
        for (key, colors) in read_colors(table) {
            template.plain_cover |= !built_in && ["cover", "cover_ground"].contains(&key);
            set_color(&mut template.colors, key, &colors);
        }
    });
    top.section("sizes", |table| {
        set(
            &mut template.title_size,
            table.get("title").and_then(|field| field.number(14.0..=60.0)).map(Pt),
        );
        set(
            &mut template.least_text_size,
            table.get("least_text").and_then(|field| field.number(8.0..=28.0)).map(Pt),
        );
        set(
            &mut template.margin,
            table.get("margin").and_then(|field| field.number(0.0..=30.0)).map(Mm),
        );
    });
    top.section("ornaments", |table| {
        let header = table.get("header").and_then(Field::choice);
        let pictures = table.get("pictures").and_then(Field::flag);
        // A scene has a heading and pictures of its own, which would undo either choice.
        let plain =
            (!built_in && (header.is_some() || pictures == Some(false))).then_some(Scenes::None);
        set(&mut template.scenes, table.get("scenes").and_then(Field::choice).or(plain));
        set(&mut template.header, header);
        set(&mut template.pictures, pictures);
        set(&mut template.line_art, table.get("line_art").and_then(Field::flag));
    });
    top.section("answers", |table| {
        let count = form::count_among(&ANSWERS_PER_PAGE);
        set(
            &mut template.answers_per_page,
            table.get("per_page").and_then(|field| count.read(field)),
        )
    });
}

/// What the first layer, which sets every key, starts from.
fn unset() -> Template {
    let [title_face, text_face, number_face] = Fonts::default().typefaces();
    let ink = Color::BLACK;
    let colors = Colors {
        ink,
        route: ink,
        detour: ink,
        start: ink,
        finish: ink,
        star: ink,
        cover: ink,
        cover_ground: ink,
        cover_name: ink,
        cover_title: ink,
        tints: vec![ink],
    };
    Template {
        title_face,
        text_face,
        number_face,
        colors,
        title_size: Pt(0.0),
        least_text_size: Pt(0.0),
        margin: Mm(0.0),
        header: Header::Wave,
        pictures: false,
        line_art: false,
        scenes: Scenes::None,
        plain_cover: false,
        answers_per_page: 1,
    }
}
