//! Decides what goes on each page. It runs before any puzzle is made, since the page count sets
//! the margins and the margins set the puzzles' size.

use std::sync::Arc;

use super::frames::{LEADING, USUAL_STORY_LINES};
use super::key::KeyPlan;
use super::outline::{Outline, PlannedPage};
use super::panels::PanelSetter;
use super::paragraph::{SMALLEST, Type};
use super::text_page::Line;
use super::{Frames, examples, extras, narration, secret};
use crate::diagnostic::{Diagnostic, Problem};
use crate::geometry::{Rect, Size};
use crate::model::{Answers, Book, Page, Puzzles, Values};
use crate::puzzle::{Medium, Palette};

/// How far a long story's type may shrink before its header grows.
const LEAST_STORY_SCALE: f64 = 0.6;
/// The same for a line of the book's story, which is there to be read aloud: on a small page, whose
/// puzzle needs the room, and on a Letter page.
const LEAST_LINE_SCALE: (f64, f64) = (0.75, 0.9);
const STAND_IN: &str = "Alexandra";
/// No puzzle of any kind fits in less, in millimetres.
const LEAST_BODY: Size = Size::new(20.0, 20.0);

pub struct Plan {
    pub pages: Vec<PlannedPage>,
    /// Empty unless the key is a file of its own.
    pub(super) separate_key: Vec<PlannedPage>,
    pub frames: Frames,
    /// The same, for a page of puzzles.
    pub(super) puzzle_frames: Frames,
    pub(super) texts: Vec<Vec<Vec<Line>>>,
    pub(super) key: KeyPlan,
    /// For each page of the spec.
    header_heights: Vec<f64>,
}

impl Plan {
    pub fn of(book: &Book) -> Result<Self, Diagnostic> {
        let (print, puzzles) = (&book.print, book.pages.len());
        let outline = Outline::new(book);
        let count = |puzzles: usize| outline.length(puzzles);
        let (least, most) = print.page_counts().into_inner();
        let (pages, printer) = (count(puzzles), print.profile.title.as_str());
        let plural = |n: usize| if n == 1 { "1 puzzle".into() } else { format!("{n} puzzles") };

        // A few pages to draw on are welcome. Half a book of them is a swindle.
        let enough = |pages: usize| pages + (least / 4).max(4) >= least;
        if !enough(pages) && book.parts.length.is_none() {
            let more = (1..).find(|more| count(puzzles + more) >= least).unwrap_or_default();
            let message = format!(
                "this book has {pages} pages, and a {} book from {printer} needs {least}",
                print.binding.name
            );
            return Err(Problem::new(message)
                .hint(format!("add {}, for instance with `repeat`", plural(more)))
                .into());
        }
        if pages > most {
            let fewer =
                (1..puzzles).find(|fewer| count(puzzles - fewer) <= most).unwrap_or(puzzles);
            let message = format!(
                "this book has {pages} pages, and a {} book from {printer} holds {most}",
                print.binding.name
            );
            return Err(Problem::new(message).hint(format!("remove {}", plural(fewer))).into());
        }
        let total =
            book.parts.length.unwrap_or(pages.max(least).next_multiple_of(outline.multiple()));
        let mut frames = Frames::new(&book.template, print, total).with_rows_for(&book.imprint);
        frames.credit_overflow = extras::credit_overflow(book, &frames);
        secret::ensure_room(book, &frames)?;
        let (key, puzzle_frames) =
            (KeyPlan::of(book, puzzles), frames.on_worksheet(book.parts.is_worksheet));
        let separate = key.pages().into_iter().filter(|_| book.parts.answers == Answers::Separate);
        let header_height = |(in_spec, page): (usize, &Page)| {
            header_height(book, &book.pages[in_spec - page.sharing.place], &puzzle_frames)
        };
        let plan = Self {
            pages: outline.pages(puzzles, total - pages),
            separate_key: separate.map(PlannedPage::Answers).collect(),
            frames,
            puzzle_frames,
            texts: outline.texts,
            key,
            header_heights: book.pages.iter().enumerate().map(header_height).collect(),
        };
        book.pages
            .iter()
            .enumerate()
            .try_for_each(|(in_spec, page)| plan.ensure_room(in_spec, page))?;
        Ok(plan)
    }

    /// What each of the book's puzzles must be made for.
    pub fn media(&self, book: &Book) -> Puzzles<Medium> {
        let palette = super::palette(&book.template, &book.print);
        let bare = |frame| Medium { frame, palette, panels: None, secret: None };
        let collected_on = self.page_of(|planned| *planned == PlannedPage::Secret);
        let page = |(in_spec, page): (usize, &Page)| {
            let body = super::staging::framed(book, page, self.body(in_spec, 1), &self.frames);
            let setter = PanelSetter::new(&book.template, &self.frames, page.age);
            Medium {
                panels: (page.sharing.of == 1).then(|| Arc::new(setter) as _),
                secret: secret::share(book, in_spec, collected_on),
                ..bare(super::cell(body.size(), page.sharing.of))
            }
        };
        let on_cover = if book.print.profile.wrap.is_some() { Palette::Color } else { palette };
        Puzzles {
            cover: book.cover.map(|_| Medium { palette: on_cover, ..bare(self.frames.cover()) }),
            examples: book.examples.iter().map(|_| bare(examples::FRAME)).collect(),
            pages: book.pages.iter().enumerate().map(page).collect(),
        }
    }

    pub(super) fn header_height(&self, in_spec: usize) -> f64 {
        self.header_heights[in_spec]
    }

    fn body(&self, in_spec: usize, number: usize) -> Rect {
        self.frames.body(number, self.header_height(in_spec))
    }

    fn ensure_room(&self, in_spec: usize, page: &Page) -> Result<(), Diagnostic> {
        let room = super::cell(self.body(in_spec, 1).size(), page.sharing.of).to_rect();
        let needed = page.space.puzzle.max(LEAST_BODY);
        if room.width() >= needed.width && room.height() >= needed.height {
            return Ok(());
        }
        let message = format!(
            "this puzzle needs {:.0} by {:.0} mm, and the page leaves it {:.0} by {:.0}",
            needed.width,
            needed.height,
            room.width(),
            room.height().max(0.0)
        );
        let cure = if page.sharing.of > 1 { "a lower `per_page`" } else { "a shorter `story`" };
        Err(Problem::new(message)
            .hint(format!("use a larger page, {cure} or an older `age`"))
            .at(&page.place))
    }

    /// The number of the first page that `is_it` accepts.
    pub fn page_of(&self, is_it: impl Fn(&PlannedPage) -> bool) -> Option<usize> {
        self.pages.iter().position(is_it).map(|index| index + 1)
    }
}

/// The rules are among a page's sentences, so its header grows to hold them all. It is measured
/// with a stand-in for every name, so that mending one changes no puzzle. Only a far longer name
/// can need more.
fn header_height(book: &Book, page: &Page, frames: &Frames) -> f64 {
    let (wording, usual) = (&page.wording, frames.text_size(page.age));
    let lines = |seen: &dyn Fn(&Values) -> Values, size: f64| {
        let values = seen(&wording.values);
        let sentences = wording.sentences.iter().map(|one| book.words.fill_roughly(one, &values));
        let all: Vec<_> =
            narration::longest_line(book, page, seen).into_iter().chain(sentences).collect();
        let type_ = Type::measuring(&book.template.text_face, size);
        (type_.height(&all.join(" "), frames.safe(1).width()) / (LEADING * usual) - 1e-6).ceil()
            as usize
    };
    let (small, letter) = LEAST_LINE_SCALE;
    let scale = match wording.tasks {
        Some(_) => (letter * frames.unit).clamp(small, letter),
        None => LEAST_STORY_SCALE,
    };
    let cast = book.cast.members.iter().map(|member| member.name.as_str());
    let names: Vec<_> = book.name.as_deref().into_iter().chain(cast).collect();
    let planned =
        lines(&|it| it.renamed(&names, STAND_IN), (scale * usual).max(Type::LEAST_PLANNED));
    let is_long = names.iter().any(|name| name.chars().count() > STAND_IN.len());
    let least = if is_long { lines(&Values::clone, 1.03 * SMALLEST) } else { 0 };
    frames.header_height(page.age, planned.max(least).max(USUAL_STORY_LINES))
}
