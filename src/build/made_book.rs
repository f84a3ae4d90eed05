//! A book with all its puzzles made: what a preview shows, and what becomes the files.

use std::path::Path;

use super::{Pictures, Services, make, report, secret};
use crate::diagnostic::{Diagnostic, Errors, Problem};
use crate::export::pdf;
use crate::layout::{Plan, SetPages, Typeset, Typesetter};
use crate::model::{Book, PageId, Puzzles};
use crate::print::preflight::{self, FileKind};
use crate::print::{UploadForm, booklet};
use crate::puzzle::Verified;
use crate::spec::{self, Spec};

const MOST_FAILURES: usize = 3;
/// Pages are set and written so many at a time, which keeps every thread busy and memory small.
const PAGES_AT_ONCE: usize = 40;

pub struct MadeBook {
    pub book: Book,
    pub plan: Plan,
    puzzles: Puzzles<Verified>,
}

/// Files that have passed preflight.
pub struct Printed {
    /// Names and contents: the book first, then any cover, key, booklet or pictures, then the report.
    pub files: Vec<(String, Vec<u8>)>,
    pub warnings: Vec<Diagnostic>,
    pub(super) names: report::Names,
}

/// The same, with only preflight's warnings. The others point into the spec.
pub(super) struct Exported {
    pub files: Vec<(String, Vec<u8>)>,
    pub warnings: Vec<Problem>,
    pub names: report::Names,
}

impl MadeBook {
    pub fn make(
        Spec { mut book, requests, earlier }: Spec,
        services: Services,
    ) -> Result<Self, Errors> {
        let plan = Plan::of(&book).map_err(|mistake| Errors::from_iter([mistake]))?;
        let media = plan.media(&book);
        let puzzles = services.stage("puzzles", || {
            let mut seen = make::of_earlier_volumes(earlier, services);
            make::puzzles(&requests, &media, &mut book.pages, &mut seen, services)
        })?;
        Ok(Self { book, plan, puzzles })
    }

    pub fn typesetter(&self) -> Typesetter<'_> {
        Typesetter::new(&self.book, &self.plan, &self.puzzles)
    }

    /// Those whose puzzles differ in `other`.
    pub fn pages_unlike(&self, other: &Self) -> Vec<PageId> {
        let pairs = self.puzzles.pages.iter().zip(&other.puzzles.pages).zip(&self.book.pages);
        pairs
            .filter(|((a, b), _)| a.facts.identity != b.facts.identity)
            .map(|(_, page)| page.id)
            .collect()
    }

    pub fn form(&self) -> UploadForm {
        UploadForm::new(&self.book.print, self.plan.pages.len())
    }

    /// About the spec and the puzzles. Preflight adds its own when the book is printed.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let pages = self.book.pages.iter().zip(&self.puzzles.pages);
        let of_puzzles = pages.flat_map(|(page, puzzle)| {
            puzzle.facts.warnings.iter().map(|warning| warning.clone().at(&page.place))
        });
        as_warnings(self.book.warnings.iter().cloned().chain(of_puzzles))
    }

    pub fn print(&self, stem: &str, services: Services) -> Result<Printed, Errors> {
        Ok(self.printed(self.export(stem, &Pictures::default(), services)?))
    }

    pub(super) fn printed(&self, Exported { files, warnings, names }: Exported) -> Printed {
        let all = self.warnings().into_iter().chain(warnings.into_iter().map(Diagnostic::from));
        Printed { files, warnings: as_warnings(all), names }
    }

    pub(super) fn export(
        &self,
        stem: &str,
        pictures: &Pictures,
        services: Services,
    ) -> Result<Exported, Errors> {
        let (Book { title, print, .. }, about) = (&self.book, &pdf::About::of(&self.book));
        let reads_pages = self.book.secret.is_some() || print.booklet || !pictures.shown.is_empty();
        let (typeset, interior) = self.interior(about, reads_pages, services)?;
        let proof = self.book.secret.as_ref().map(|wanted| secret::prove(wanted, &typeset));
        let proof = proof.transpose()?;
        let names = report::Names {
            pdf: format!("{stem}.pdf"),
            cover_pdf: typeset.wrap.as_ref().map(|_| format!("{stem}-cover.pdf")),
            booklet_pdf: print.booklet.then(|| format!("{stem}-booklet.pdf")),
            answers_pdf: (!typeset.key.is_empty()).then(|| format!("{stem}-answers.pdf")),
        };
        let (mut files, mut violations, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
        let mut export = |name: &str, bytes: Vec<u8>, print, kind| -> Result<(), Problem> {
            let findings = services.stage("preflight", || preflight::check(&bytes, print, kind))?;
            let located = |problem: Problem| problem.within(name);
            violations.extend(findings.violations.into_iter().map(located));
            warnings.extend(findings.warnings.into_iter().map(located));
            files.push((name.to_owned(), bytes));
            Ok(())
        };
        let write = |scenes, print| services.stage("pdf", || pdf::write(scenes, about, print));
        let of_cover = print.of_cover();
        let wrap = print.wrap(typeset.pages.len());
        export(&names.pdf, interior, print, FileKind::Interior)?;
        if let Some((name, cover)) = names.cover_pdf.as_ref().zip(typeset.wrap.as_ref()) {
            let bytes = write(std::slice::from_ref(cover), &of_cover)?;
            export(name, bytes, &of_cover, FileKind::Wrap(wrap.as_ref()))?;
        }
        if let Some(name) = &names.answers_pdf {
            export(name, write(&typeset.key, print)?, print, FileKind::Loose)?;
        }
        if !violations.is_empty() {
            return Err(violations.into_iter().map(Diagnostic::from).collect());
        }
        if let Some(name) = &names.booklet_pdf {
            files.push((name.clone(), pdf::write(&booklet::impose(&typeset.pages), about, print)?));
        }
        files.extend(pictures.files(stem, &self.book, &typeset)?);
        let report = report::write(&names, &files, title, &self.form(), &typeset, proof);
        files.push((format!("{stem}.report.json"), report));
        Ok(Exported { files, warnings, names })
    }

    /// The book's own PDF. Unless it `keeps_drawings`, each page is emptied once it is written.
    fn interior(
        &self,
        about: &pdf::About,
        keeps_drawings: bool,
        services: Services,
    ) -> Result<(Typeset<'_>, Vec<u8>), Problem> {
        let (typesetter, count) = (self.typesetter(), self.plan.pages.len());
        let (mut writer, mut pages) = (pdf::Writer::new(&self.book.print), SetPages::default());
        let at_once = count.div_ceil(count.div_ceil(PAGES_AT_ONCE).max(1)).max(1);
        for first in (0..count).step_by(at_once) {
            let mut run =
                services.stage("layout", || typesetter.set(first..count.min(first + at_once)));
            services.stage("pdf", || writer.add(&run.scenes))?;
            if !keeps_drawings {
                run.scenes.iter_mut().for_each(|scene| scene.items = Vec::new());
            }
            pages.append(run);
        }
        let bytes = services.stage("pdf", || writer.finish(about))?;
        Ok((services.stage("layout", || typesetter.complete(pages)), bytes))
    }
}

/// The first of these specs whose puzzles all come out without a warning, or else with the fewest.
/// `None` if no spec's puzzles can be made, and an error if none can even be read.
pub fn first_sound(
    candidates: impl Iterator<Item = String>,
    services: Services,
) -> Result<Option<String>, Errors> {
    let (mut tried, mut mistakes) = (Vec::new(), None);
    for text in candidates {
        // Shapes already stand in for each other, so more seeds will not mend a page that is too small.
        if tried.len() == MOST_FAILURES && tried.iter().all(Option::is_none) {
            break;
        }
        let book = spec::parse(text.clone(), Path::new(""), None);
        let warnings = |made: MadeBook| made.warnings().iter().filter(|one| !one.is_note()).count();
        match book.map(|book| MadeBook::make(book, services).ok().map(warnings)) {
            Ok(Some(0)) => return Ok(Some(text)),
            Ok(warnings) => tried.push(warnings.map(|warnings| (warnings, text))),
            Err(errors) => mistakes = Some(errors),
        }
    }
    if let Some(errors) = mistakes.filter(|_| tried.is_empty()) {
        return Err(errors);
    }
    Ok(tried.into_iter().flatten().min_by_key(|(warnings, _)| *warnings).map(|(_, text)| text))
}

/// In the order of the file, and each once.
fn as_warnings(all: impl IntoIterator<Item = Diagnostic>) -> Vec<Diagnostic> {
    Errors::from_iter(all).iter().cloned().map(Diagnostic::into_warning).collect()
}
