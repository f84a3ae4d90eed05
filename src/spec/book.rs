//! Reads a spec's top table into a book.

use std::cell::RefCell;

use super::audience::Audience;
use super::imprint::{self, ImprintOptions};
use super::keys::{BookOptions, FORMAT};
use super::page::Pages;
use super::story::Series;
use super::wording::filled;
use super::{
    Child, Spec, cast, cover, filling, languages, portrait, print, secret, story, template, themes,
};
use crate::diagnostic::{Diagnostic, Problem};
use crate::layout::{self, Frames, Plan};
use crate::model::{Answers, Book, ExampleWords, Parts, Puzzles};
use crate::options::{Field, Options, Table};
use crate::puzzle::{BookContext, Example, Kind, Request};
use crate::seed::Seed;

/// Which of a spec's books to read.
#[derive(Clone, Copy)]
pub struct Edition<'a> {
    /// A class list's row.
    pub row: Option<(&'a Table<'a>, &'a Child)>,
    /// In place of the spec's own.
    pub volume: Option<u32>,
}

pub fn read(top: &Table, edition: Edition, errors: &RefCell<Vec<Diagnostic>>) -> Option<Spec> {
    if let Some(field) = top.get("format").filter(|field| field.count(1..=u32::MAX) > Some(FORMAT))
    {
        field.fail::<()>(Problem::new("this spec is for a newer bookc").hint("upgrade bookc"));
    }
    let spec = top.section("book", |table| read_book(top, table, edition, errors));
    if errors.borrow().is_empty() {
        let printer =
            top.get("print").and_then(Field::table).and_then(|print| print.get("printer"));
        let blamed = printer.map_or(top.place(), Field::place);
        top.check(Plan::of(&spec.book).map_err(|mistake| mistake.or_at(&blamed)))?;
    }
    Some(spec)
}

fn read_book(
    top: &Table,
    table: &Table,
    Edition { row, volume }: Edition,
    errors: &RefCell<Vec<Diagnostic>>,
) -> Spec {
    let (row, child) = row.unzip();
    let options = BookOptions::read_over(&row.into_iter().chain([table]).collect::<Vec<_>>());
    let published = ImprintOptions::read(table);
    let mix = themes::Mix::load(options.theme.as_deref().unwrap_or_default(), table, errors);
    let theme = &mix.whole;
    let (mut template, words) = template::load(&options.choices(theme), errors);
    let worded = mix.worded(&words, |part| template::load(&options.choices(part), errors).1);
    template.answers_per_page = options.answers_per_page.unwrap_or(template.answers_per_page);
    template.scenes = options.scenes.unwrap_or(template.scenes);
    let print = top.section("print", |table| print::read(table, options.date));
    layout::suit_inks(&mut template, &print);

    let Audience { name, age, photo, pronoun } =
        Audience::read(top, row, options.age.as_ref(), &template.text_face);
    let cast = cast::read(top, name.as_deref().unwrap_or_default(), &template.text_face);
    let seed = Seed::new(options.seed.as_deref().unwrap_or_default()).derive(age.0);
    let series = Series {
        seed: child.map_or(seed, |child| child.seed(seed)),
        earlier: volume.or(published.volume).map_or(0, |volume| volume as usize - 1),
    };
    let (frames, parts) = (Frames::rough(&template, &print), parts(&options));
    let book = BookContext {
        template: &template,
        words: &words,
        theme,
        themed: options.theme.is_some(),
        name: name.as_deref(),
        age,
        pronoun,
        cast: &cast,
        narrated: false,
        seed: series.seed.derive(series.earlier),
        earlier_volumes: series.earlier,
        frame: frames.on_worksheet(parts.is_worksheet).usual_puzzle(age),
    };
    let choice = options.story.as_ref();
    let (story, with_companion) =
        choice.and_then(|choice| story::read(choice, &book, series, table, errors)).unzip();
    let cast = with_companion.unwrap_or_else(|| cast.clone());
    let book = BookContext { cast: &cast, narrated: story.is_some(), ..book };
    let title = filled(options.title.as_ref(), &book, table)
        .or(options.title.as_ref().map(|_| String::new()))
        .unwrap_or_else(|| words.say("book_title", &book.values()));
    let dedication = filled(options.dedication.as_ref(), &book, table);
    let (imprint, cover_art) = imprint::read(published, options.date, &book, table);

    let tables = match options.pages {
        Some(_) => top.get("page"),
        None => top.require("page", "a `[[page]]` with `kind = \"maze\"`"),
    };
    let mut pages = Pages::read(tables, &book, &worded);
    let own = pages.puzzles.len();
    options.pages.iter().for_each(|target| filling::overfill(&mut pages, target, &book));
    let Pages { puzzles, inserts, .. } = pages;
    if puzzles.is_empty() && errors.borrow().is_empty() {
        let problem = Problem::new("this book has no puzzle");
        top.fail(
            problem.hint("add a `[[page]]` with `kind = \"maze\"`, or `pages` under `[book]`"),
        );
    }
    let mut kinds: Vec<&Kind> = Vec::new();
    for puzzle in &puzzles {
        kinds.extend(kinds.iter().all(|it| it.name != puzzle.kind.name).then_some(puzzle.kind));
    }
    table.check(ensure_worded(&book, &kinds, &parts, options.secret.is_some()));
    let (pages, mut requests) = puzzles.into_iter().map(|one| (one.page, one.request)).unzip();

    let secret = options.secret.as_ref().and_then(|it| table.check(secret::read(it, &book, table)));
    let first = BookContext { theme: &mix.parts[0].theme, ..book };
    let frame = frames.with_rows_for(&imprint).cover();
    let cover = cover::read(&options, cover_art.is_some(), &first, frame, &print, table);
    let (cover_age, cover) = table.check(cover).flatten().unzip();
    let has_front = cover_age.is_some() || cover_art.as_ref().is_some_and(|art| art.has_words);
    let photo = photo.and_then(|path| portrait::read(&path, has_front, &frames, top));
    let shown = kinds.iter().filter(|_| options.examples.unwrap_or(!parts.is_worksheet));
    let (examples, mut example_requests): (_, Vec<_>) =
        shown.filter_map(|kind| table.check(example(kind, &book, table))).unzip();

    let mut made = Book {
        title,
        name: name.clone(),
        age,
        cover_template: cover::colored(&template, &options, theme, &print, errors),
        template: template.clone(),
        words: words.clone(),
        print,
        parts,
        imprint,
        dedication,
        photo,
        secret,
        decorations: cast.ahead_of(theme.decorations()),
        cast: cast.clone(),
        story,
        setting: theme.setting(0),
        cover: cover_age,
        cover_art,
        examples,
        pages,
        inserts,
        warnings: Vec::new(),
    };
    if let Some(target) = options.pages.as_ref().filter(|_| errors.borrow().is_empty()) {
        table.check(filling::trim(&mut made, &mut requests, own, &target.place));
        example_requests.truncate(made.examples.len());
    }
    if let Some(secret) = &mut made.secret {
        table.check(secret::share_out(secret, &made.pages, &requests, book.frame, table));
    }
    if let Some((story, choice)) = made.story.as_ref().zip(choice) {
        story::warn_if_outrun(story, &made.pages, choice, table);
    }
    let requests = Puzzles { cover, examples: example_requests, pages: requests };
    Spec { book: Book { warnings: top.warnings(), ..made }, requests, earlier: Vec::new() }
}

fn parts(options: &BookOptions) -> Parts {
    let is_book = !options.worksheet;
    Parts {
        belongs_to: options.belongs_to.unwrap_or(is_book),
        certificate: options.certificate.unwrap_or(is_book),
        answers: options.answers.unwrap_or(if is_book {
            Answers::Bound
        } else {
            Answers::Separate
        }),
        credits: options.credits.unwrap_or(is_book),
        ramp: options.ramp,
        one_sided: options.one_sided,
        is_worksheet: options.worksheet,
        length: options.pages.as_ref().map(|pages| pages.value as usize),
    }
}

/// A user's language needs the sentences of a part only if the book has that part.
fn ensure_worded(
    book: &BookContext,
    kinds: &[&Kind],
    parts: &Parts,
    has_secret: bool,
) -> Result<(), Problem> {
    let keys = [
        ("answers_for", parts.answers == Answers::Separate),
        ("worksheet_name", parts.is_worksheet),
        ("worksheet_date", parts.is_worksheet),
    ];
    languages::ensure_has(book.words, keys.into_iter().filter(|key| key.1).map(|key| key.0))?;
    match book.name {
        None => languages::ensure_needs_no_name(book.words, kinds, has_secret),
        Some(_) => Ok(()),
    }
}

fn example(
    kind: &Kind,
    book: &BookContext,
    table: &Table,
) -> Result<(ExampleWords, Request), Problem> {
    let Example { recipe, title, rules } = (kind.example)(book)?;
    let known = [&book.values().blanks(), kind.puzzle_blanks].concat();
    let [title, rules] = [title, rules].map(|key| book.words.choose(key, &known, 0));
    let example = ExampleWords { kind: kind.name, title, rules, space: recipe.least_space() };
    Ok((example, Request::new(kind.name, recipe, Seed::new("example"), table.place())))
}
