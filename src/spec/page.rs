//! Reads the `[[page]]` tables: what all kinds share, and each page's own seed.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use rand::RngExt;
use toml::de::DeValue;

use super::insert::{InsertKind, MOST_INSERTS};
use super::keys::{MOST_PUZZLES, PageOptions};
use super::languages;
use super::themes::{Part, Shares};
use super::wording::OwnWords;
use crate::art::Backdrop;
use crate::diagnostic::{Place, Problem};
use crate::kinds;
use crate::model::{Insert, Page, PageId, Sharing, Wording, Words};
use crate::options::{Field, Given, Options, Table, folded};
use crate::puzzle::{BookContext, Content, Context, Kind, Request};

pub struct Pages<'a> {
    shares: Shares<'a>,
    /// How many puzzles so far have had each description, and how many each kind.
    alike: BTreeMap<String, usize>,
    of_kind: BTreeMap<&'static str, usize>,
    backgrounds: BTreeMap<PathBuf, Result<Arc<Backdrop>, Problem>>,
    /// In the order of the spec.
    pub puzzles: Vec<Puzzle>,
    pub inserts: Vec<Insert>,
}

pub struct Puzzle {
    pub kind: &'static Kind,
    pub page: Page,
    pub request: Request,
}

#[derive(Clone, Copy)]
enum PageKind {
    Puzzle(&'static Kind),
    Insert(InsertKind),
}

/// A table of puzzles, with the keys that all kinds share.
struct Order<'a> {
    table: &'a Table<'a>,
    number: usize,
    kind: &'static Kind,
    options: PageOptions,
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
            of_kind: BTreeMap::new(),
            backgrounds: BTreeMap::new(),
            puzzles: Vec::new(),
            inserts: Vec::new(),
        };
        let (mut orders, mut total) = (Vec::new(), 0);
        for (number, table) in tables.iter().enumerate() {
            match kind_of(table) {
                Some(PageKind::Puzzle(kind)) => {
                    let options = PageOptions::read(table);
                    total += options.puzzles();
                    orders.push(Order { table, number, kind, options });
                }
                Some(PageKind::Insert(kind)) => {
                    let insert = table.read(|table| kind.read(table, &all.inserts, book));
                    all.inserts.extend(insert.map(|insert| Insert { after: total, ..insert }));
                }
                // Without a kind nobody knows its keys, but a misspelt `kind` must still be named.
                None => table.refuse_lookalikes_of("kind"),
            }
            if table.check(ensure_few(total, all.inserts.len())).is_none() {
                orders.pop_if(|order| order.number == number);
                break;
            }
        }
        // The longest runs choose their shapes first, so that a page added anywhere moves none.
        orders.sort_by_key(|order| Reverse(order.options.repeat));
        for order in &orders {
            let puzzles = all.read_order(order);
            all.puzzles.extend(puzzles);
        }
        all.puzzles.sort_by_key(|puzzle| puzzle.page.id.table);
        if let Some(table) = tables.first() {
            all.shares.notes().for_each(|note| table.warn(note));
        }
        all
    }

    /// For a table of our own, which the user's `place` asked for.
    pub fn read_extra(&mut self, table: &Table, place: &Place) -> Option<Vec<Puzzle>> {
        let PageKind::Puzzle(kind) = kind_of(table)? else { return None };
        let order = Order { table, number: usize::MAX, kind, options: PageOptions::read(table) };
        let mut puzzles = self.read_order(&order);
        for Puzzle { page, request, .. } in &mut puzzles {
            // It has no table in which to note another seed.
            page.varies = false;
            (page.place, request.place) = (place.clone(), place.clone());
        }
        (!puzzles.is_empty()).then_some(puzzles)
    }

    fn read_order(&mut self, order: &Order) -> Vec<Puzzle> {
        let Order { table, kind, options, .. } = order;
        table.check(languages::ensure_covers(self.shares.all[0].book.words, kind));
        let description = describe(table, kind);
        let puzzle = |copy| self.puzzle(order, &description, copy);
        table.read(|_| (0..options.puzzles()).map_while(puzzle).collect())
    }

    fn puzzle(&mut self, order: &Order, description: &str, in_table: usize) -> Option<Puzzle> {
        let Order { table, number, kind, ref options } = *order;
        let background = options.background.as_ref().and_then(|path| self.background(table, path));
        let (share, turn) = self.shares.take(table, kind.name);
        let share = &self.shares.all[share];
        let (book, age) = (&share.book, options.age.unwrap_or(share.book.age));
        let copy = *self.alike.entry(description.into()).and_modify(|n| *n += 1).or_default();
        let (family, copy_in_theme) = (book.seed.derive(description), copy / self.shares.all.len());
        let context = Context {
            book,
            kind,
            age,
            setting: options.setting.unwrap_or(share.setting(turn, None)),
            copy,
            copy_in_theme,
            variety: usize::from(family.rng().random::<u8>()) + copy,
            earlier: *self.of_kind.entry(kind.name).and_modify(|n| *n += 1).or_default(),
            deck: &share.deck(kind.name, family, copy_in_theme),
        };
        let mut content = (kind.read)(table, &context);
        let stand_ins = content.as_mut().map(|content| std::mem::take(&mut content.stand_ins));
        let contents: Vec<_> = content.into_iter().chain(stand_ins.into_iter().flatten()).collect();
        let own = OwnWords::read(options, &contents, &context, table);
        let mut stand_ins = contents.iter().filter(|content| own.suits(content, kind));
        let content = stand_ins.next()?;
        let later = content.rules.iter().copied().filter(|rule| kind.later_words.contains(rule));
        table.check(languages::ensure_has(book.words, later))?;

        let sharing = Sharing { place: in_table % options.sharers(), of: options.sharers() };
        if let Some(given) = options.per_page.as_ref().filter(|_| sharing.of > 1) {
            table.check(given.check(ensure_shares(content, kind, book.words, sharing)))?;
        }
        let wording = |content: &Content| shared(own.wording(content, &context), sharing, book);
        let request = Request {
            reroll: options
                .reroll
                .iter()
                .flatten()
                .nth(in_table / sharing.of)
                .copied()
                .unwrap_or(0),
            stand_ins: stand_ins.map(|other| (other.recipe.clone(), wording(other))).collect(),
            ..Request::new(kind.name, content.recipe.clone(), family.derive(copy), table.place())
        };
        let page = Page {
            id: PageId { table: number, copy: in_table / sharing.of },
            kind: kind.name,
            age,
            place: table.place(),
            varies: content.recipe.is_random(),
            spares_room: content.recipe.can_spare_room(),
            space: content.recipe.least_space(),
            sharing,
            wording: wording(content),
            decorations: book.theme.decorations(),
            setting: (options.setting)
                .unwrap_or_else(|| share.setting(turn, content.subject.as_deref())),
            stars: options.stars,
            background,
        };
        Some(Puzzle { kind, page, request })
    }

    fn background(&mut self, table: &Table, path: &Given<PathBuf>) -> Option<Arc<Backdrop>> {
        let entry = self.backgrounds.entry(path.value.clone());
        let loaded = entry.or_insert_with_key(|path| Backdrop::load(path).map(Arc::new));
        let backdrop = table.check(path.check(loaded.clone()))?;
        backdrop.warnings.iter().for_each(|warning| table.warn(warning.clone().at(&path.place)));
        Some(backdrop)
    }
}

fn kind_of(table: &Table) -> Option<PageKind> {
    let puzzles = kinds::ALL.iter().map(|kind| (kind.name, PageKind::Puzzle(kind)));
    let inserts = InsertKind::ALL.map(|kind| (kind.name(), PageKind::Insert(kind)));
    table.require("kind", "`kind = \"maze\"`")?.one_of(puzzles.chain(inserts))
}

fn ensure_few(puzzles: usize, inserts: usize) -> Result<(), Problem> {
    let (most, what, cure) = match () {
        () if puzzles > MOST_PUZZLES as usize => {
            (MOST_PUZZLES as usize, "puzzles", "lower `repeat`")
        }
        () if inserts > MOST_INSERTS => (MOST_INSERTS, "chapters, texts and photos", "join some"),
        () => return Ok(()),
    };
    Err(Problem::new(format!("this page takes the book past {most} {what}"))
        .hint(format!("{cure}, or make two books")))
}

fn ensure_shares(
    content: &Content,
    kind: &Kind,
    words: &Words,
    by: Sharing,
) -> Result<(), Problem> {
    if !content.recipe.can_share_page() {
        return Err(Problem::new(format!("a `{}` needs a page to itself", kind.name))
            .hint("remove `per_page`, which is for small grids such as `sudoku`"));
    }
    languages::ensure_has(words, [sharing_key(by)].into_iter())
}

fn sharing_key(sharing: Sharing) -> &'static str {
    if sharing.of == 2 { "shared_by_two" } else { "shared_by_more" }
}

/// The first puzzle of a page speaks for them all.
fn shared(mut wording: Wording, sharing: Sharing, book: &BookContext) -> Wording {
    if sharing.of > 1 {
        let said = book.words.say(sharing_key(sharing), &book.values().with("count", sharing.of));
        wording.sentences.push(said.into());
        wording.tasks = wording.tasks.filter(|_| sharing.is_first());
    }
    wording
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
