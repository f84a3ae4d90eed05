//! The keys of `kind = "dot-to-dot"`.

use std::sync::Arc;

use super::counting::CountBy;
use crate::art::Picture;
use crate::options::{Given, form, options, prose};

pub const FEWEST_DOTS: u32 = 5;
const MOST_DOTS: u32 = 200;

options! {
    pub struct Options {
        /// The hidden picture.
        shape: Option<Arc<Picture>> = form::shape().optional("One of the theme's that suits the dots"),
        /// In place of a shape, the first letter or digit of this text, such as `"{name}"`.
        initial: Option<Given<String>> = form::prose(prose::LONGEST_NAME).optional(""),
        /// How many dots there are.
        dots: Option<Given<u32>> =
            form::count(FEWEST_DOTS..=MOST_DOTS).given().optional("The age's, or fewer on a small page"),
        /// What the dots are labelled with.
        count_by: CountBy = form::choice().or(CountBy::Ones, "ones"),
    }
}
