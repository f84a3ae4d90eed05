//! Lists a book's pages in order, for any number of its puzzles.

use std::ops::Range;

use super::key::KeyPlan;
use super::text_page::{self, Line};
use super::{Frames, contents, examples};
use crate::model::{Answers, Book, Insert, InsertForm};

#[derive(Clone, PartialEq)]
pub enum PlannedPage {
    Cover,
    Title,
    Copyright,
    BelongsTo,
    Dedication,
    /// These of the lines of the table of contents.
    Contents(Range<usize>),
    /// These of the book's examples.
    Examples(Range<usize>),
    Opening,
    /// The page of puzzles at this place in the book's order.
    Puzzle(usize),
    /// One of the book's inserts, and which of its pages.
    Insert(usize, usize),
    Ending,
    Secret,
    Certificate,
    /// The answers at these places in the key's order.
    Answers(Range<usize>),
    Doodle,
    Notes,
    Credits,
    /// Where the cover is no file of its own.
    Back,
    Blank,
}

pub struct Outline<'a> {
    book: &'a Book,
    /// For each insert, the lines on each of its pages. Only a text has any.
    pub(super) texts: Vec<Vec<Vec<Line>>>,
}

/// Pages being listed.
struct Leaves {
    pages: Vec<PlannedPage>,
    one_sided: bool,
}

impl<'a> Outline<'a> {
    pub fn new(book: &'a Book) -> Self {
        // The margins depend on the page count, so text is wrapped for the widest.
        let frames = Frames::new(&book.template, &book.print, *book.print.page_counts().end());
        let flow = |insert: &Insert| match insert.form {
            InsertForm::Text => text_page::flow(book, insert, &frames),
            _ => vec![Vec::new()],
        };
        Self { book, texts: book.inserts.iter().map(flow).collect() }
    }

    /// Before any padding.
    pub fn length(&self, puzzles: usize) -> usize {
        self.pages(puzzles, 0).len()
    }

    /// What the page count must be a multiple of.
    pub fn multiple(&self) -> usize {
        self.book.print.page_multiple().max(if self.book.has_back_page() { 2 } else { 1 })
    }

    /// With the book's first `puzzles`. Any more than it has are like its last, and go at the end.
    pub(super) fn pages(&self, puzzles: usize, padding: usize) -> Vec<PlannedPage> {
        let (book, parts) = (self.book, &self.book.parts);
        let mut all = Leaves { pages: self.front_matter(puzzles), one_sided: parts.one_sided };
        let mut inserts = book.inserts.iter().zip(&self.texts).enumerate().peekable();
        let mut sheets = 0;
        for in_spec in 0..=puzzles {
            let is_last = in_spec == puzzles;
            while let Some((i, (_, pages))) =
                inserts.next_if(|it| it.1.0.after <= in_spec || is_last)
            {
                all.begin_leaf();
                all.pages.extend((0..pages.len()).map(|page| PlannedPage::Insert(i, page)));
            }
            if !is_last && book.pages.get(in_spec).is_none_or(|page| page.sharing.is_first()) {
                all.own_leaf(PlannedPage::Puzzle(sheets));
                sheets += 1;
            }
        }
        all.add(book.story.is_some(), PlannedPage::Ending);
        if book.secret.is_some() {
            all.own_leaf(PlannedPage::Secret);
        }
        all.add(parts.certificate, PlannedPage::Certificate);
        if parts.answers == Answers::Bound {
            all.pages
                .extend(KeyPlan::of(book, puzzles).pages().into_iter().map(PlannedPage::Answers));
        }
        all.pages
            .extend([PlannedPage::Doodle, PlannedPage::Notes].into_iter().cycle().take(padding));
        all.add(parts.credits, PlannedPage::Credits);
        all.add(book.print.profile.last_page_blank, PlannedPage::Blank);
        all.add(self.book.has_back_page(), PlannedPage::Back);
        all.pages
    }

    fn front_matter(&self, puzzles: usize) -> Vec<PlannedPage> {
        let (book, mut all) = (self.book, Leaves { pages: Vec::new(), one_sided: false });
        let is_book = !book.parts.is_worksheet;
        all.add(book.has_cover() && book.print.profile.wrap.is_none(), PlannedPage::Cover);
        all.add(is_book && book.imprint.has_title_page(), PlannedPage::Title);
        all.add(is_book && book.imprint.has_copyright_page(), PlannedPage::Copyright);
        all.add(book.parts.belongs_to, PlannedPage::BelongsTo);
        all.add(book.dedication.is_some(), PlannedPage::Dedication);

        let frames = Frames::new(&book.template, &book.print, 2 * puzzles);
        let lines = if is_book { contents::length(book) } else { 0 };
        all.pages
            .extend(evenly(lines, contents::per_page(book, &frames)).map(PlannedPage::Contents));
        let is_used = |kind| book.pages.iter().take(puzzles).any(|page| page.kind == kind);
        let shown = &book.examples[..book.examples.partition_point(|it| is_used(it.kind))];
        let per_page = examples::per_page(book, shown, &frames);
        all.pages.extend(evenly(shown.len(), per_page).map(PlannedPage::Examples));
        all.add(book.story.is_some(), PlannedPage::Opening);
        all.pages
    }
}

impl Leaves {
    fn add(&mut self, is_wanted: bool, page: PlannedPage) {
        self.pages.extend(is_wanted.then_some(page));
    }

    fn begin_leaf(&mut self) {
        self.add(self.one_sided && self.pages.len() % 2 == 1, PlannedPage::Blank);
    }

    /// For a page that is written on, whose back a one-sided book leaves blank.
    fn own_leaf(&mut self, page: PlannedPage) {
        self.begin_leaf();
        self.pages.push(page);
        self.begin_leaf();
    }
}

/// `count` things in the fewest runs of up to `most`, all about as long.
fn evenly(count: usize, most: usize) -> impl Iterator<Item = Range<usize>> {
    let runs = count.div_ceil(most);
    let first = move |run: usize| (run * count).div_ceil(runs);
    (0..runs).map(move |run| first(run)..first(run + 1))
}
