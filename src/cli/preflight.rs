//! `bookc preflight`: checks any PDF against a printer's published rules.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;

use super::{counted, say, show, usage};
use crate::diagnostic::{Diagnostic, Errors, Problem};
use crate::geometry::Size;
use crate::model::print::{Print, Profile};
use crate::print::preflight::{self, FileKind};
use crate::{files, spec};

const MOST_MEGABYTES: u64 = 1000;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  bookc build books/theo.toml
  bookc preflight out/theo.pdf --printer kdp
  bookc preflight out/theo-cover.pdf --printer kdp --cover --pages 28 --size 6x9in")]
pub struct Args {
    /// The PDF to check
    file: PathBuf,
    /// Whose rules to apply
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(Profile::all().map(|(name, _)| name)))]
    printer: String,
    /// glued, stapled or coil, where the printer offers a choice
    #[arg(long)]
    binding: Option<String>,
    /// white or cream, where the printer offers a choice. Cream means black and white
    #[arg(long)]
    paper: Option<String>,
    /// premium or standard, where the printer has grades of colour
    #[arg(long, conflicts_with = "black_and_white")]
    ink: Option<String>,
    /// The book is to be printed without colour. Its cover may still have some
    #[arg(long)]
    black_and_white: bool,
    /// The file is a wrap cover
    #[arg(long)]
    cover: bool,
    /// For a cover: how many pages the book has
    #[arg(long, requires = "cover", value_name = "N")]
    pages: Option<u16>,
    /// For a cover: the book's page size [default: letter]
    #[arg(long, requires = "cover", value_parser = |typed: &str| spec::page_size(typed).map_err(usage))]
    size: Option<Size>,
    /// For a cover: the spine's width from the printer's template, such as 0.21in
    #[arg(long, requires = "cover", value_parser = |typed: &str| spec::spine_width(typed).map_err(usage))]
    spine: Option<f64>,
}

pub fn run(args: Args) -> Result<(), Errors> {
    let print = print(&args)?;
    let measurable = print.spine.is_some() || !print.profile.needs_spine(print.binding);
    let wrap = args.pages.filter(|_| measurable).and_then(|pages| print.wrap(pages.into()));
    let kind = if args.cover { FileKind::Wrap(wrap.as_ref()) } else { FileKind::Interior };
    let file = args.file.display().to_string();
    let mut findings =
        preflight::check_saved(&files::read(&args.file, MOST_MEGABYTES)?, &print, kind)
            .map_err(|problem| problem.within(&file))?;
    // An interior's own pages give its size.
    findings.warnings.extend(args.size.and_then(|_| print.trim_warning()));

    let warned = findings.warnings.len();
    findings
        .warnings
        .into_iter()
        .for_each(|warning| show(&Diagnostic::from(warning).into_warning()));
    findings.unchecked.iter().for_each(|what| say(&format!("not checked: {what}")));
    if !findings.violations.is_empty() {
        say("");
        return Err(findings.violations.into_iter().map(Diagnostic::from).collect());
    }
    if warned > 0 {
        let (printer, warnings) = (&print.profile.title, counted(warned, "warning"));
        say(&format!("{file} has {warnings} to settle before it goes to {printer}"));
        return Ok(());
    }
    say(&format!(
        "{file} keeps the published rules of {}, as collected in {}",
        print.profile.title,
        Profile::collected()
    ));
    Ok(())
}

fn print(args: &Args) -> Result<Print, Problem> {
    let profile = Profile::all()
        .find(|(name, _)| name.eq_ignore_ascii_case(&args.printer))
        .map_or(Profile::home(), |(_, profile)| profile);
    let mut print = Print { spine: args.spine, ..Print::new(profile) };
    print.trim = args.size.unwrap_or(print.trim);
    if let Some(binding) =
        offered("binding", args.binding.as_deref(), &profile.bindings, |one| &one.name)?
    {
        print.bind(binding);
    }
    print.paper =
        offered("paper", args.paper.as_deref(), &profile.papers, |one| &one.name)?.or(print.paper);
    let black_only = print.paper.is_some_and(|paper| paper.black_only);
    print.color = !args.black_and_white && !black_only;
    if let Some(grade) =
        offered("ink", args.ink.as_deref(), &profile.color_grades, |one| &one.name)?
    {
        if black_only {
            return Err(Problem::new(format!("{} prints only black on this paper", profile.title))
                .hint("leave out `--ink`, or use white paper"));
        }
        print.choose_color_grade(grade)?;
    }
    Ok(print)
}

fn offered<'a, T>(
    flag: &str,
    typed: Option<&str>,
    options: &'a [T],
    name: fn(&T) -> &str,
) -> Result<Option<&'a T>, Problem> {
    let find = |typed: &str| {
        options.iter().find(|option| name(option).eq_ignore_ascii_case(typed)).ok_or_else(|| {
            let names: Vec<_> = options.iter().map(name).collect();
            let hint = if names.is_empty() {
                format!("leave out `--{flag}`")
            } else {
                format!("choose from {}", names.join(", "))
            };
            Problem::new(format!("this printer has no {flag} called `{typed}`")).hint(hint)
        })
    };
    typed.map(find).transpose()
}
