//! What a build would say of a photo's page, found by reading the spec and making that page.

use std::path::Path;

use serde::Serialize;

use crate::diagnostic::Problem;
use crate::layout::Plan;
use crate::puzzle::{Request, Store};
use crate::spec::{self, Spec};

#[derive(Serialize)]
#[serde(tag = "outcome", rename_all = "lowercase")]
pub enum Verdict {
    Sound {
        warnings: Vec<String>,
    },
    Refused {
        reason: String,
    },
    /// A mistake elsewhere in the spec stops a build before it comes to this page.
    Unchecked,
}

impl Verdict {
    /// Of the page in `table` of the spec `text`, whose files are found from `path`.
    pub fn of(text: String, path: &Path, table: usize, store: Option<&dyn Store>) -> Self {
        let Ok(Spec { book, requests, .. }) = spec::parse(text, path, None) else {
            return Self::Unchecked;
        };
        let place = book.pages.iter().position(|page| page.id.table == table);
        let (Some(place), Ok(plan)) = (place, Plan::of(&book)) else { return Self::Unchecked };
        let Request { recipe, seed, .. } = &requests.pages[place];
        match recipe.clone().make(&plan.media(&book).pages[place], *seed, store) {
            Ok(puzzle) => Self::Sound {
                warnings: puzzle.facts.warnings.iter().map(Problem::to_string).collect(),
            },
            Err(problem) => Self::Refused { reason: problem.to_string() },
        }
    }
}

/// For a photo that is shown alone: a book of that one page, as if it lay beside the photo.
pub fn stand_in_spec(photo: &Path) -> String {
    let name = toml_edit::Value::from(&*photo.file_name().unwrap_or_default().to_string_lossy());
    format!(
        "print.size = 'letter'\nchild = {{ name = 'Ella', age = 7 }}\n\
         [[page]]\nkind = 'photo-maze'\nphoto = {name}\n"
    )
}
