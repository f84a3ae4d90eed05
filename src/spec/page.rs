//! Reads the `[[page]]` tables: what all kinds share, and each page's own seed.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use rand::RngExt;
use toml::de::DeValue;

use super::keys::{MOST_PUZZLES, PageOptions};
use super::languages;
use super::themes::{Part, Share, Shares};
use super::wording::OwnWords;
use crate::art::Backdrop;
use crate::diagnostic::Problem;
use crate::kinds;
use crate::model::{Page, PageId, Words};
use crate::options::{Field, Given, Options, Table, folded};
use crate::puzzle::{BookContext, Context, Kind, Request};

pub struct Pages<'a> {
    shares: Shares<'a>,
    /// How many pages so far have had each description.
    alike: BTreeMap<String, usize>,
    backgrounds: BTreeMap<PathBuf, Result<Arc<Backdrop>, Problem>>,
    /// In the order of their first pages.
    pub kinds: Vec<&'static Kind>,
    pub pages: Vec<Page>,
    pub requests: Vec<Request>,
}

impl<'a> Pages<'a> {
    pub fn read(
        field: Option<Field>,
        book: &BookContext<'a>,
        parts: &'a [(&Part, Arc<Words>)],
    ) -> Self {
        let listed = field.and_then(|field| field.list(Some)).unwrap_or_default();
        let tables: Vec<_> = listed.into_iter().filter_map(Field::table).collect();
        let mut all = Self {
            shares: Shares::new(book, parts, &tables),
            alike: BTreeMap::new(),
            backgrounds: BTreeMap::new(),
            kinds: Vec::new(),
            pages: Vec::new(),
            requests: Vec::new(),
        };
        let mut total = 0;
        for (number, table) in tables.iter().enumerate() {
            let Some(kind) = table
                .require("kind", "`kind = \"maze\"`")
                .and_then(|field| field.one_of(kinds::ALL.iter().map(|kind| (kind.name, kind))))
            else {
                // Without a kind nobody knows its keys, but a misspelt `kind` must still be named.
                table.refuse_lookalikes_of("kind");
                continue;
            };
            let options = PageOptions::read(table);
            total += options.repeat;
            if total > MOST_PUZZLES {
                table.fail(
                    Problem::new(format!("this page takes the book past {MOST_PUZZLES} puzzles"))
                        .hint("lower `repeat`, or make two books"),
                );
                break;
            }
            table.check(languages::ensure_covers(book.words, kind));
            let description = describe(table, kind);
            table.read(|table| {
                (0..options.repeat as usize).try_for_each(|copy| {
                    all.add(table, kind, &options, &description, PageId { table: number, copy })
                })
            });
        }
        if let Some(table) = tables.first() {
            all.shares.notes().for_each(|note| table.warn(note));
        }
        all
    }

    fn add(
        &mut self,
        table: &Table,
        kind: &'static Kind,
        options: &PageOptions,
        description: &str,
        id: PageId,
    ) -> Option<()> {
        let background = options.background.as_ref().and_then(|path| self.background(table, path));
        let (share, earlier_of_theme) = self.shares.take(table, kind.name);
        let share @ Share { book, deck, .. } = &self.shares.all[share];
        let age = options.age.unwrap_or(book.age);
        let copy = *self.alike.entry(description.into()).and_modify(|n| *n += 1).or_default();
        let family = book.seed.derive(description);
        let context = Context {
            book,
            kind,
            age,
            setting: options.setting.unwrap_or(share.setting(earlier_of_theme, None)),
            copy,
            copy_in_theme: copy / self.shares.all.len(),
            variety: usize::from(family.rng().random::<u8>()) + copy,
            earlier: self.pages.iter().filter(|page| page.kind == kind.name).count(),
            deck,
        };
        let mut content = (kind.read)(table, &context);
        let stand_ins = content.as_mut().map(|content| std::mem::take(&mut content.stand_ins));
        let contents: Vec<_> = content.into_iter().chain(stand_ins.into_iter().flatten()).collect();
        let own = OwnWords::read(options, &contents, &context, table);
        let mut stand_ins = contents.iter().filter(|content| own.suits(content, kind));
        let content = stand_ins.next()?;
        let later = content.rules.iter().copied().filter(|rule| kind.later_words.contains(rule));
        table.check(languages::ensure_has(book.words, later));

        self.requests.push(Request {
            reroll: options.reroll.iter().flatten().nth(id.copy).copied().unwrap_or(0),
            stand_ins: stand_ins
                .map(|other| (other.recipe.clone(), own.wording(other, &context)))
                .collect(),
            ..Request::new(kind.name, content.recipe.clone(), family.derive(copy), table.place())
        });
        self.pages.push(Page {
            id,
            kind: kind.name,
            age,
            place: table.place(),
            varies: content.recipe.is_random(),
            spares_room: content.recipe.can_spare_room(),
            space: content.recipe.least_space(),
            wording: own.wording(content, &context),
            setting: options
                .setting
                .unwrap_or(share.setting(earlier_of_theme, content.subject.as_deref())),
            decorations: book.theme.decorations(),
            stars: options.stars,
            background,
        });
        if !self.kinds.iter().any(|known| known.name == kind.name) {
            self.kinds.push(kind);
        }
        Some(())
    }

    fn background(&mut self, table: &Table, path: &Given<PathBuf>) -> Option<Arc<Backdrop>> {
        let entry = self.backgrounds.entry(path.value.clone());
        let loaded = entry.or_insert_with_key(|path| Backdrop::load(path).map(Arc::new));
        let backdrop = table.check(path.check(loaded.clone()))?;
        backdrop.warnings.iter().for_each(|warning| table.warn(warning.clone().at(&path.place)));
        Some(backdrop)
    }
}

/// What a page asks for, whatever its position, the order of its keys or their letter case.
fn describe(table: &Table, kind: &Kind) -> String {
    fn all<'a>(fields: impl Iterator<Item = Field<'a>>) -> String {
        format!("{:?}", fields.map(|field| (field.key, value(field))).collect::<BTreeMap<_, _>>())
    }
    fn value(field: Field) -> String {
        match field.value() {
            DeValue::Table(_) => field.table().map(|table| all(table.fields())).unwrap_or_default(),
            DeValue::Array(_) => field.items().into_iter().map(value).collect::<Vec<_>>().join(","),
            DeValue::String(text) => folded(text).replace('\\', "/"),
            DeValue::Boolean(flag) => flag.to_string(),
            DeValue::Datetime(date) => date.to_string(),
            DeValue::Integer(_) | DeValue::Float(_) => field.text_or_number().unwrap_or_default(),
        }
    }
    let keys = [PageOptions::keys(), (kind.keys)()].concat();
    let is_cosmetic = |name| keys.iter().any(|key| key.name == name && !key.shapes_puzzle);
    all(table.fields().filter(|field| !is_cosmetic(field.key)))
}
