//! Reads a class list as spreadsheets and school registers save it.
//!
//! `delimited` or `workbook` gives a sheet of rows, and `columns` makes a child of each row under
//! the header. `sums`, `titles`, `names`, `ages` and `birthdays` then work out what the cells mean.

mod ages;
mod birthdays;
mod child;
mod columns;
mod delimited;
mod encoding;
mod names;
mod sheet;
mod sums;
mod titles;
mod vocabulary;
mod workbook;

use std::collections::BTreeMap;
use std::path::Path;

pub use child::Child;
use encoding_rs::Encoding;

use self::birthdays::DateOrder;
use crate::diagnostic::{Diagnostic, Problem};
use crate::files;

const MOST_MEGABYTES: u64 = 10;

pub struct ClassList {
    pub children: Vec<Child>,
    pub warnings: Vec<Diagnostic>,
}

/// What a list cannot say for itself.
#[derive(clap::Args)]
#[command(next_help_heading = "Class lists")]
pub struct ListOptions {
    /// The list's encoding, such as windows-1250 or macintosh [default: UTF-8, or else a guess]
    #[arg(long, value_name = "NAME", requires = "children", value_parser = encoding::named)]
    encoding: Option<&'static Encoding>,
    /// The workbook's sheet [default: the first with a list]
    #[arg(long, value_name = "NAME", requires = "children")]
    sheet: Option<String>,
    /// Count ages from the list's birthdays to this day
    #[arg(long, value_name = "YYYY-MM-DD", requires = "children", value_parser = birthdays::day)]
    ages_on: Option<time::Date>,
    /// How to read a birthday such as 04/03/2020
    #[arg(long, value_name = "ORDER", requires = "ages_on")]
    date_order: Option<DateOrder>,
}

impl ClassList {
    pub fn load(path: &Path, options: &ListOptions) -> Result<Self, Diagnostic> {
        let (bytes, mut warnings) = (files::read(path, MOST_MEGABYTES)?, Vec::new());
        let sheet = match workbook::read(&bytes, path)? {
            Some(sheets) => workbook::choose(sheets, options.sheet.as_deref(), &mut warnings)?,
            None if options.sheet.is_some() => {
                let message = format!("`{}` is not a workbook", path.display());
                return Err(Problem::new(message).hint("leave out `--sheet`").into());
            }
            None => delimited::read(&bytes, path, options.encoding, &mut warnings)?,
        };
        let mut children = columns::children(&sheet, options.ages_on.is_some(), &mut warnings)?;
        sums::remove(&mut children, &mut warnings);
        if children.is_empty() {
            let problem = Problem::new("there are no children under the headers");
            return Err(problem.hint("add a row for each").within(&sheet.source.name).into());
        }
        titles::drop_honorifics(&mut children, &mut warnings);
        names::drop_leading_surnames(&mut children, &mut warnings);
        warnings.extend(names::doubts(&children));
        warnings.extend(sheet.guess.map(|guess| encoding::doubt(guess, &children)));
        children.iter_mut().for_each(ages::to_whole_years);
        birthdays::to_ages(&mut children, options.ages_on, options.date_order, &mut warnings)?;

        let mut seen = BTreeMap::new();
        for child in &mut children {
            let count = seen.entry(child.mark().to_owned()).or_default();
            child.namesakes = *count;
            *count += 1;
        }
        Ok(Self {
            children,
            warnings: warnings.into_iter().map(Diagnostic::into_warning).collect(),
        })
    }
}
