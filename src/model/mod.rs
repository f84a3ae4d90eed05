//! A book as plain data, with no option left open. It imports no stage.

mod book;
mod cast;
mod imprint;
mod insert;
pub mod languages;
mod phrase;
pub mod print;
mod secret;
mod setting;
mod story;
mod template;
mod theme;
mod words;

pub use book::{
    Answers, Book, CoverArt, ExampleWords, Page, PageId, Parts, Puzzles, Sharing, Space, Wording,
};
pub use cast::{Cast, Member, Pronoun, Role};
pub use imprint::{Imprint, Isbn};
pub use insert::{Insert, InsertForm};
pub use phrase::{Phrase, Values, whole_words};
pub use secret::{Secret, Sign};
pub use setting::Setting;
pub use story::{Act, Spread, Story};
pub use template::{ANSWERS_PER_PAGE, Colors, Header, Scenes, Template};
pub use theme::{BookTitle, Theme, ThemeFile};
pub use words::{NAMELESS, Noun, Words};
