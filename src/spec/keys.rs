//! The keys of `[child]` and `[book]`, and those that every `[[page]]` has.

use std::path::PathBuf;
use std::sync::Arc;

use super::template::{self, TemplateName};
use super::{LANGUAGES, print, secret, story, themes};
use crate::age::Age;
use crate::art::Picture;
use crate::model::print::Date;
use crate::model::{ANSWERS_PER_PAGE, Answers, Pronoun, Scenes, Setting, Theme};
use crate::options::form::{self, Form};
use crate::options::prose::{LONGEST_NAME, LONGEST_TITLE};
use crate::options::{Accepts, Given, options};
use crate::text::Font;

/// The version of the spec's format that this release reads and documents.
pub const FORMAT: u32 = 1;
pub const MOST_PUZZLES: u32 = 1000;
pub const MOST_REROLLS: u32 = 9999;
/// With fewer puzzles than the limit, however many share a page.
const MOST_PAGES: u32 = 828;
const IN_A_BOOK: &str = "`true`, but not for a worksheet";

options! {
    pub struct ChildOptions {
        /// Printed on the cover and in the stories.
        name: Option<Given<String>> = name().required("\"Ella\""),
        /// In years. It sets every default. Ages below 3 and above 12 count as 3 and 12.
        age: Option<Age> = age().required("7"),
        /// How the story speaks of the child.
        pronoun: Option<Pronoun> = form::choice().optional("Words that suit anyone"),
        /// A photo for the cover. Its middle is cut to a square.
        photo: Option<Given<PathBuf>> = form::file().map(|(_, path)| path).given().optional(""),
    }
}

options! {
    pub struct BookOptions {
        /// On the cover.
        title: Option<Given<String>> = form::prose(LONGEST_TITLE).optional("The theme's"),
        /// For a book without a `[child]`: the age that sets every default.
        age: Option<Given<Age>> = age().given().optional(""),
        /// Fills the book to this length, with a mix that suits the age and rises in difficulty.
        /// It then needs no `[[page]]`.
        pages: Option<Given<u32>> = form::count(1..=MOST_PAGES).given().optional(""),
        /// Only the puzzles, each with a line for name and date. The key is a file of its own.
        worksheet: bool = form::switch(false),
        /// What the child loves: up to 8 [themes, interests or theme files](themes.md). With none,
        /// pictures come from `garden`, words come from everywhere, and mazes get no goals unless asked.
        theme: Option<Vec<Given<themes::Choice>>> = themes::form().optional(""),
        /// The design: a built-in one, or a file.
        template: Option<Given<TemplateName>> = template::name().given().optional("`playful`"),
        /// The scenery round the puzzles and on the cover. `light` spares a home printer's ink.
        scenes: Option<Scenes> = form::choice().optional("The template's"),
        /// A built-in language, or one that your template adds.
        language: Option<Given<String>> = language().optional("`en`"),
        /// Fonts for characters that the template's fonts lack.
        fonts: Option<Vec<Arc<Font>>> = Form::new(Accepts::File, template::font).list().optional(""),
        /// Another seed gives other puzzles.
        seed: Option<String> = form::label().optional("Fixed"),
        /// Printed on a page of its own.
        dedication: Option<Given<String>> = form::prose(800).optional(""),
        /// An adventure that runs through the pages: any built-in one, one by its name, or a file.
        story: Option<Given<story::Choice>> = story::choice().given().optional("`false`"),
        /// [A message](secret.md) whose letters the puzzles give, and a page that collects them.
        secret: Option<Given<String>> = form::prose(secret::LONGEST).optional(""),
        /// Whether the book has a cover, or the shape of the cover's maze.
        cover: Option<Given<CoverChoice>> = cover().given().optional("The theme's"),
        /// A page that says whose book it is.
        belongs_to: Option<bool> = form::flag().optional(IN_A_BOOK),
        /// A worked example of each kind of puzzle.
        examples: Option<bool> = form::flag().optional(IN_A_BOOK),
        /// A certificate after the last puzzle.
        certificate: Option<bool> = form::flag().optional(IN_A_BOOK),
        /// The answer key. `"separate"` makes it a file of its own, with the child's name on it.
        answers: Option<Answers> = answers().optional("`true`, or `separate` for a worksheet"),
        /// A page of credits. Without it, the picture credit is set small on the last printed page.
        credits: Option<bool> = form::flag().optional(IN_A_BOOK),
        /// Orders the puzzles by their stars. `false` keeps the spec's order.
        ramp: bool = form::switch(true),
        /// Leaves the back of each puzzle blank, for felt pens.
        one_sided: bool = form::switch(false),
        /// An answer that could not be read at that size goes on a page with fewer.
        answers_per_page: Option<usize> =
            form::count_among(&ANSWERS_PER_PAGE).optional("The template's"),
        /// The PDF's date, such as `2026-12-25`.
        date: Option<Date> = Form::new(Accepts::Text, print::read_date).optional(""),
    }
}

options! {
    #[expect(dead_code, reason = "`seed` counts through the page's description")]
    pub struct PageOptions {
        /// This many pages, each with a different puzzle. A book holds up to 1,000.
        repeat: u32 = form::count(1..=MOST_PUZZLES).or(1, "1").cosmetic(),
        /// How many puzzles share each of those pages, for small grids such as sudoku. They hide
        /// no letters of a secret.
        per_page: Option<Given<usize>> = form::count_among(&[1, 2, 4, 6]).given().optional("`1`").cosmetic(),
        /// The age that this page is made for.
        age: Option<Age> = age().optional("The child's"),
        /// Any new value gives this page, and every copy of it, another puzzle.
        seed: Option<String> = form::label().optional(""),
        /// Swaps one copy's puzzle, and keeps its place, stars, shape and title. A number for each
        /// copy in turn: `[0, 2]` gives the second copy its second other puzzle. Numbers beyond
        /// `repeat` have no effect. A hidden picture that the theme chose gives way to another. The
        /// preview writes it.
        reroll: Option<Vec<u32>> = form::count(0..=MOST_REROLLS).list().optional("").cosmetic(),
        /// Above the puzzle.
        title: Option<Given<String>> =
            form::prose(LONGEST_TITLE).optional("The template's").cosmetic(),
        /// Under the title. The rules, such as which goals to collect, follow it unless it uses
        /// their blanks itself.
        story: Option<Given<String>> = form::prose(240).optional("The template's").cosmetic(),
        /// How hard the page says it is. 0 prints no stars.
        stars: Option<u32> = form::count(0..=5).optional("Measured").cosmetic(),
        /// Where the page's scene is set.
        setting: Option<Setting> = form::choice().optional("The theme's").cosmetic(),
        /// An SVG or bitmap that fills the page, in place of its scene. The puzzle gets a white patch on top.
        background: Option<Given<PathBuf>> =
            form::file().map(|(_, path)| path).given().optional("").cosmetic(),
    }
}

impl PageOptions {
    pub fn sharers(&self) -> usize {
        self.per_page.as_ref().map_or(1, |given| given.value)
    }

    pub fn puzzles(&self) -> usize {
        self.repeat as usize * self.sharers()
    }
}

impl BookOptions {
    pub fn choices<'a>(&'a self, theme: &'a Theme) -> template::Choices<'a> {
        template::Choices {
            template: self.template.as_ref(),
            language: self.language.as_ref(),
            fonts: self.fonts.as_deref().unwrap_or_default(),
            theme,
        }
    }
}

pub enum CoverChoice {
    None,
    Usual,
    Shape(Arc<Picture>),
}

fn cover() -> Form<CoverChoice> {
    let flag = form::flag().map(|any| if any { CoverChoice::Usual } else { CoverChoice::None });
    form::either(vec![flag, form::picture().map(CoverChoice::Shape)])
}

fn answers() -> Form<Answers> {
    let flag = form::flag().map(|any| if any { Answers::Bound } else { Answers::None });
    form::either(vec![flag, form::one_of([("separate", Answers::Separate)])])
}

fn name() -> Form<Given<String>> {
    form::text().described_as(Accepts::Prose(LONGEST_NAME)).given()
}

fn age() -> Form<Age> {
    form::count(1..=Age::OLDEST).map(Age)
}

fn language() -> Form<Given<String>> {
    form::text().described_as(Accepts::Suggested(LANGUAGES.map(String::from).into())).given()
}
