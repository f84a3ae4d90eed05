//! The built-in languages.

/// Their codes. English has every sentence, so it says which keys and blanks there are.
pub const LANGUAGES: [&str; 4] = ["en", "es", "fr", "de"];

/// One for each of [`LANGUAGES`].
pub type InEach<T> = [T; LANGUAGES.len()];

/// The text of the file whose path has a language's code between these parts, for each.
macro_rules! in_each_language {
    ($before:expr, $after:expr) => {
        [
            include_str!(concat!($before, "en", $after)),
            include_str!(concat!($before, "es", $after)),
            include_str!(concat!($before, "fr", $after)),
            include_str!(concat!($before, "de", $after)),
        ]
    };
}
pub(crate) use in_each_language;

/// Its place among [`LANGUAGES`]. A region, as in "en-gb", makes no difference.
pub fn built_in(code: &str) -> Option<usize> {
    LANGUAGES.iter().position(|known| code.split('-').next() == Some(known))
}
