//! Reads the `[[page]]` tables: what all kinds share, and each page's own seed.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use rand::RngExt;
use rand::seq::SliceRandom;
use toml::de::DeValue;

use super::kinds::{self, Context, Kind};
use super::reader::{Field, Table, folded};
use super::theme::Theme;
use super::{MOST_PUZZLES, prose};
use crate::age::Age;
use crate::art::Backdrop;
use crate::diagnostic::Problem;
use crate::geometry::Size;
use crate::layout::{Commission, Origin, Page, Template, Values, Words};
use crate::seed::Seed;

pub const MOST_REROLLS: u32 = 9999;

/// These are no part of a page's identity, from which its seed comes.
const COSMETIC: [&str; 10] = [
    "title",
    "story",
    "stars",
    "ticks",
    "background",
    "hint",
    "repeat",
    "reroll",
    "start",
    "finish",
];

/// What every page of one book is read against.
pub struct Setting<'a> {
    pub template: &'a Template,
    pub words: &'a Words,
    pub theme: &'a Theme,
    /// Whether the spec named the theme.
    pub themed: bool,
    pub values: Values,
    pub age: Age,
    pub seed: Seed,
    /// Roughly what a page leaves for its puzzle.
    pub frame: Size,
}

pub struct Pages<'a> {
    setting: &'a Setting<'a>,
    /// The theme's shapes in this book's order, and how many have been used.
    deck: (Vec<&'a str>, Cell<usize>),
    /// How many pages so far have had each description.
    alike: BTreeMap<String, usize>,
    backgrounds: RefCell<BTreeMap<PathBuf, Result<Arc<Backdrop>, Problem>>>,
    pub kinds: Vec<&'static Kind>,
    pub pages: Vec<Page>,
}

impl<'a> Pages<'a> {
    pub fn read(field: Option<Field>, setting: &'a Setting) -> Self {
        let mut shapes: Vec<_> = setting.theme.shapes.iter().map(String::as_str).collect();
        shapes.shuffle(&mut setting.seed.derive("shapes").rng());
        let tables: Vec<_> = field
            .and_then(|field| field.list(Some))
            .into_iter()
            .flatten()
            .filter_map(Field::table)
            .collect();
        for named in tables
            .iter()
            .filter_map(|table| table.fields().find(|field| field.key == "shape")?.value().as_str())
        {
            // The deck's last shape stands in, so that every other page keeps its own.
            if let Some(at) =
                shapes.iter().position(|&shape| shape == folded(named)).filter(|_| shapes.len() > 4)
            {
                shapes.swap_remove(at);
            }
        }
        let mut all = Self {
            setting,
            deck: (shapes, Cell::new(0)),
            alike: BTreeMap::new(),
            backgrounds: RefCell::default(),
            kinds: Vec::new(),
            pages: Vec::new(),
        };
        let mut total = 0;
        for (number, table) in tables.into_iter().enumerate() {
            let Some(kind) = table
                .require("kind", "`kind = \"maze\"`")
                .and_then(|field| field.one_of(kinds::ALL.iter().map(|kind| (kind.name, kind))))
            else {
                // Without a kind nobody knows its keys, but a misspelt `kind` must still be named.
                table.refuse_lookalikes_of("kind");
                continue;
            };
            let copies =
                table.get("repeat").and_then(|field| field.count(1..=MOST_PUZZLES)).unwrap_or(1);
            total += copies;
            if total > MOST_PUZZLES {
                table.fail(
                    Problem::new(format!("this page takes the book past {MOST_PUZZLES} puzzles"))
                        .hint("lower `repeat`, or make two books"),
                );
                break;
            }
            let rerolls = table
                .get("reroll")
                .and_then(|field| field.list(|one| one.count(0..=MOST_REROLLS)))
                .unwrap_or_default();
            table.read(|table| {
                (0..copies as usize).try_for_each(|copy| {
                    all.add(
                        table,
                        kind,
                        Origin { table: number, copy },
                        rerolls.get(copy).copied().unwrap_or(0),
                    )
                })
            });
        }
        all
    }

    fn add(
        &mut self,
        table: &Table,
        kind: &'static Kind,
        origin: Origin,
        rerolls: u32,
    ) -> Option<()> {
        let setting = self.setting;
        let description = describe(table);
        let copy =
            *self.alike.entry(description.clone()).and_modify(|count| *count += 1).or_default();
        let family = setting.seed.derive(description);
        let variety = usize::from(family.rng().random::<u8>()) + copy;
        let age = table
            .get("age")
            .and_then(|field| field.count(1..=Age::OLDEST))
            .map_or(setting.age, Age);
        table.get("seed").and_then(Field::text_or_number);
        let (title, story) = (table.get("title"), table.get("story"));
        let stars = table.get("stars").and_then(|field| field.count(0..=5));
        let background = table.get("background").and_then(|field| self.background(field));

        let next_shape = || {
            let number = self.deck.1.replace(self.deck.1.get() + 1);
            (self.deck.0[number % self.deck.0.len()], number)
        };
        let earlier = self.pages.iter().filter(|page| page.puzzle.kind == kind.name).count();
        let draft = (kind.read)(
            table,
            &Context { setting, age, variety, earlier, next_shape: &next_shape },
        );
        let known = [
            draft.as_ref().map_or(kind.nouns.to_vec(), |draft| draft.values.blanks()),
            kind.numbers.to_vec(),
        ]
        .concat();
        let own = |field: Option<Field>, longest| {
            prose::phrase(field?, longest, &known, &setting.template.text_face)
        };
        let (title, story) = (own(title, prose::LONGEST_TITLE), own(story, prose::LONGEST_STORY));

        let draft = draft?;
        let usual = |key: &str| setting.words.choose(key, &known, draft.variety);
        self.pages.push(Page {
            origin,
            puzzle: Commission {
                kind: kind.name,
                age,
                recipe: draft.recipe.clone(),
                seed: if rerolls == 0 {
                    family.derive(copy)
                } else {
                    family.derive(copy).derive(format!("reroll {rerolls}"))
                },
                place: table.place(),
            },
            title: title
                .or_else(|| setting.words.titles.get(draft.subject.as_ref()?).cloned())
                .unwrap_or_else(|| usual(draft.title)),
            story: story.map_or_else(
                || draft.story.iter().map(|key| usual(key)).collect(),
                |story| vec![story],
            ),
            hint: draft.hint.map(usual),
            values: draft.values,
            stars,
            ticks: draft.ticks,
            background,
            least_answer: draft.least_answer,
        });
        if !self.kinds.iter().any(|known| known.name == kind.name) {
            self.kinds.push(kind);
        }
        Some(())
    }

    fn background(&self, field: Field) -> Option<Arc<Backdrop>> {
        let path = field.path()?;
        field.check(
            self.backgrounds
                .borrow_mut()
                .entry(path.clone())
                .or_insert_with(|| Backdrop::load(&path).map(Arc::new))
                .clone(),
        )
    }
}

/// What a page asks for, whatever its position, the order of its keys or their letter case.
fn describe(table: &Table) -> String {
    fn value(field: Field) -> String {
        match field.value() {
            DeValue::Table(_) => field.table().map(|table| describe(&table)).unwrap_or_default(),
            DeValue::Array(_) => field.items().into_iter().map(value).collect::<Vec<_>>().join(","),
            DeValue::String(text) => folded(text).replace('\\', "/"),
            DeValue::Boolean(flag) => flag.to_string(),
            DeValue::Datetime(date) => date.to_string(),
            DeValue::Integer(_) | DeValue::Float(_) => field.text_or_number().unwrap_or_default(),
        }
    }
    let shaping = table.fields().filter(|field| !COSMETIC.contains(&field.key));
    format!("{:?}", shaping.map(|field| (field.key, value(field))).collect::<BTreeMap<_, _>>())
}
