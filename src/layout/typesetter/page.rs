//! Sets one planned page, with what it needs to know of the others.

use super::{Spots, Typesetter};
use crate::layout::canvas::Canvas;
use crate::layout::contents::Listing;
use crate::layout::key;
use crate::layout::outline::PlannedPage;
use crate::model::{Answers, InsertForm};
use crate::puzzle::View;
use crate::scene::Scene;

impl Typesetter<'_> {
    /// `file` is the book's pages, or those of its separate key.
    pub(super) fn page(&self, file: &[PlannedPage], number: usize, view: View) -> (Scene, Spots) {
        let (book, planned) = (self.book, &file[number - 1]);
        let is_puzzle = matches!(planned, PlannedPage::Puzzle(_));
        let frames = if is_puzzle { self.plan.puzzle_frames } else { self.plan.frames };
        let mut canvas = Canvas::page(book, &frames, number);
        canvas.is_numbered = file.len() > 1 || !book.parts.is_worksheet;
        let (offset, mut spots) = (canvas.offset(), Spots::default());
        match planned {
            PlannedPage::Cover => spots.origins.extend(canvas.cover(self.puzzles.cover.as_ref())),
            PlannedPage::Title => canvas.title_page(),
            PlannedPage::Copyright => canvas.copyright_page(),
            PlannedPage::BelongsTo => canvas.belongs_to(),
            PlannedPage::Dedication => canvas.dedication(),
            PlannedPage::Contents(shown) => {
                canvas.contents(&self.listings()[shown.clone()]);
                canvas.bookmark = (shown.start == 0).then(|| canvas.say("contents_title"));
            }
            PlannedPage::Examples(shown) => {
                let examples = &book.examples[shown.clone()];
                canvas.examples(examples, &self.puzzles.examples[shown.clone()]);
                canvas.bookmark = (shown.start == 0).then(|| canvas.say("examples_title"));
            }
            PlannedPage::Puzzle(place) => {
                let (entry, answer_page) = (&self.entries[*place], self.answer_page(*place));
                let header_height = self.plan.header_height(entry.in_spec);
                canvas.decorations = &entry.page.decorations;
                spots.origins = canvas.puzzle_page(entry, header_height, answer_page, view);
            }
            &PlannedPage::Insert(i, page) => self.insert(&mut canvas, i, page),
            PlannedPage::Opening => canvas.opening(),
            PlannedPage::Ending => canvas.ending(),
            PlannedPage::Secret => {
                spots.boxes = canvas.secret_page(|in_spec| self.page_of(in_spec), view)
            }
            PlannedPage::Certificate => canvas.certificate(),
            PlannedPage::Answers(places) => {
                let slots = self.key_order[places.clone()].iter();
                let answers: Vec<_> = slots.filter_map(|&slot| self.answer(slot)).collect();
                let is_separate = book.parts.answers == Answers::Separate;
                let title = canvas.say(if is_separate { "answers_for" } else { "answers_title" });
                spots.answers = canvas.answers(&title, &answers);
                canvas.bookmark = (places.start == 0).then_some(title);
                if places.end == self.key_order.len() {
                    canvas.secret_answer();
                }
            }
            PlannedPage::Doodle => canvas.doodle(),
            PlannedPage::Notes => canvas.notes(),
            PlannedPage::Credits => canvas.credits(),
            PlannedPage::Back => canvas.back_page(&self.showcase()),
            PlannedPage::Blank => {}
        }
        let credits =
            |page: &PlannedPage| matches!(page, PlannedPage::Credits | PlannedPage::Copyright);
        let is_printed =
            |page: &PlannedPage| !matches!(page, PlannedPage::Blank | PlannedPage::Back);
        if !file.iter().any(credits) && file.iter().rposition(is_printed) == Some(number - 1) {
            canvas.credit_line();
        }
        spots.origins.iter_mut().for_each(|origin| *origin += offset);
        spots.answers.iter_mut().for_each(|area| *area = *area + offset);
        (canvas.finish(), spots)
    }

    fn insert(&self, canvas: &mut Canvas, which: usize, page: usize) {
        let insert = &self.book.inserts[which];
        match &insert.form {
            InsertForm::Chapter { number, picture, setting } => {
                canvas.chapter(insert, *number, picture.as_deref(), *setting)
            }
            InsertForm::Text => {
                let title = insert.title.as_deref().filter(|_| page == 0);
                canvas.text_page(title, &self.plan.texts[which][page]);
            }
            InsertForm::Photo(photo) => canvas.photo_page(insert, photo),
        }
    }

    fn listings(&self) -> Vec<Listing> {
        let listing = |(planned, page): (&PlannedPage, usize)| match planned {
            &PlannedPage::Insert(i, _) => {
                let insert = &self.book.inserts[i];
                let InsertForm::Chapter { number, .. } = insert.form else { return None };
                Some(Listing {
                    number: Some(number),
                    title: insert.title.clone().unwrap_or_default(),
                    page,
                })
            }
            PlannedPage::Answers(places) if places.start == 0 => {
                let title = self.book.words.say("answers_title", &self.book.values());
                Some(Listing { number: None, title, page })
            }
            _ => None,
        };
        self.plan.pages.iter().zip(1..).filter_map(listing).collect()
    }

    /// The number that one of the spec's pages has in the book.
    fn page_of(&self, in_spec: usize) -> Option<usize> {
        let place = self.entries.iter().position(|entry| entry.in_spec == in_spec)?;
        self.plan.page_of(|planned| *planned == PlannedPage::Puzzle(place))
    }

    /// `None` unless the key is in the book.
    fn answer_page(&self, place: usize) -> Option<usize> {
        let in_key =
            self.key_order.iter().position(|&slot| self.slots.get(slot) == Some(&(place, 0)))?;
        self.plan.page_of(
            |planned| matches!(planned, PlannedPage::Answers(places) if places.contains(&in_key)),
        )
    }

    fn answer(&self, slot: usize) -> Option<key::Answer<'_>> {
        let (book, slot) = (self.book, self.slots.get(slot));
        let page = slot.and_then(|&(i, _)| self.plan.page_of(|it| *it == PlannedPage::Puzzle(i)));
        let home = Canvas::page(book, &self.plan.frames, page.unwrap_or(1));
        let (caption, puzzle) = match slot.map(|&(i, at)| (&self.entries[i], at)) {
            Some((entry, at)) => {
                let mut title = entry.phrase(&entry.page.wording.title, book).replace('\n', " ");
                if entry.puzzles.len() > 1 {
                    title += &format!(" ({})", at + 1);
                }
                let values = book.values().with("page", home.number).with("title", title);
                (book.words.say("answer_caption", &values), &entry.puzzles[at])
            }
            None => (home.say("answer_cover"), self.puzzles.cover.as_ref()?),
        };
        Some(key::Answer { caption, puzzle, tint: home.style.tint })
    }
}
