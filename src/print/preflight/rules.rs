//! A printer's rules for pages and for what is on them.

use std::collections::BTreeMap;

use super::{Ledger, Page, Severity, Subject};
use crate::geometry::{MM_PER_INCH, Rect};
use crate::print::{Paint, Print, Space, Wrap, mirrored};

/// Forgiven for rounding, in millimetres.
const SLACK: f64 = 0.05;
const LEAST_PPI: f64 = 300.0;

pub fn check(pages: &[Page], print: &Print, subject: Subject, ledger: &mut Ledger) {
    match subject {
        Subject::Interior => {
            page_count(pages.len(), print, ledger);
            blank_pages(pages, print, ledger);
        }
        Subject::Cover(wrap) => cover(pages, wrap, ledger),
    }
    for page in pages {
        geometry(page, pages, print, subject, ledger);
        detail(page, print, ledger);
        colour(page, print, ledger);
        page.marks
            .unchecked
            .iter()
            .for_each(|&what| ledger.note(Severity::Unchecked, Some(page.number), what, ""));
    }
    resolution(pages, ledger);
    let spaces = [Space::Rgb, Space::Cmyk]
        .map(|space| pages.iter().any(|page| page.marks.spaces.contains(&space)));
    if spaces == [true; 2] && !print.profile.navigation {
        ledger.violation(None, "the file mixes RGB and CMYK", "convert it to one colour space");
    }
    ledger.note(
        Severity::Unchecked,
        None,
        "crop marks, and whether art that touches an edge fills the bleed",
        "",
    );
}

fn page_count(count: usize, print: &Print, ledger: &mut Ledger) {
    let (range, multiple) = (print.page_counts(), print.page_multiple());
    if !range.contains(&count) || !count.is_multiple_of(multiple) {
        let hint = format!(
            "{} takes {} to {} pages, in multiples of {multiple}",
            print.profile.title,
            range.start(),
            range.end()
        );
        if count == 1 {
            return ledger.violation(
                None,
                "this file has only one page",
                "if it is a cover, add `--cover`",
            );
        }
        ledger.violation(
            None,
            format!("a {} book cannot have {count} pages", print.binding.name),
            hint,
        );
    }
}

fn blank_pages(pages: &[Page], print: &Print, ledger: &mut Ledger) {
    let runs =
        pages.chunk_by(|a, b| a.marks.blank == b.marks.blank).filter(|run| run[0].marks.blank);
    for (run, [within, at_end]) in runs.zip(print.profile.most_blanks.into_iter().cycle()) {
        let most = if run[run.len() - 1].number == pages.len() { at_end } else { within };
        for page in run.iter().filter(|_| run.len() > most) {
            ledger.violation(
                Some(page.number),
                format!("more than {most} blank pages in a row"),
                "remove some, or print something on them",
            );
        }
    }
    if print.profile.last_page_blank && pages.last().is_some_and(|page| !page.marks.blank) {
        ledger.violation(
            Some(pages.len()),
            "the last page is not blank",
            "end with a blank page, for the printer's own marks",
        );
    }
}

fn cover(pages: &[Page], wrap: Option<&Wrap>, ledger: &mut Ledger) {
    if pages.len() > 1 {
        ledger.violation(
            None,
            format!("a cover is one page, and this has {}", pages.len()),
            "put back, spine and front side by side",
        );
    }
    let (Some(wrap), Some(media)) = (wrap, pages[0].media) else {
        return ledger.note(
            Severity::Unchecked,
            None,
            "the cover's width, spine and barcode space, which need `--pages`",
            "",
        );
    };
    let wanted = wrap.media();
    if (media.size() - wanted).to_vec2().length() > 0.3 {
        let hint = format!(
            "make it {:.3} x {:.3} in",
            wanted.width / MM_PER_INCH,
            wanted.height / MM_PER_INCH
        );
        ledger.violation(None, "the cover is the wrong size for this book", hint);
    }
    let (left, top) = (media.x0 + wrap.bleed, media.y1 - wrap.bleed);
    let has_text = |area: Rect| {
        let area = Rect::new(left + area.x0, top - area.y1, left + area.x1, top - area.y0);
        pages[0].marks.text.iter().any(|text| text.intersect(area).area() > 0.0)
    };
    if has_text(wrap.barcode) {
        ledger.violation(
            None,
            "there is text in the barcode's space",
            "keep the lower right of the back cover clear",
        );
    }
    if has_text(wrap.spine) && !wrap.spine_text {
        ledger.violation(
            None,
            "there is text on a spine too thin for it",
            "remove it, or add pages",
        );
    }
}

fn geometry(page: &Page, pages: &[Page], print: &Print, subject: Subject, ledger: &mut Ledger) {
    let (at, profile) = (Some(page.number), print.profile);
    let Some(media) = page.media else {
        return ledger.violation(at, "the page has no size", "export the PDF again");
    };
    if pages[0]
        .media
        .is_some_and(|first| (first.size() - media.size()).to_vec2().length() > 2.0 * SLACK)
    {
        ledger.violation(
            at,
            "the size differs from the first page's",
            "give every page one size, and no spreads",
        );
    }
    let trim = page.trim.unwrap_or(media);
    let is_cover = matches!(subject, Subject::Cover(_));
    let wanted =
        if is_cover { (profile.bleed * MM_PER_INCH).into() } else { print.bleed(page.number) };
    let same = |a: Rect, b: Rect| {
        [a.x0 - b.x0, a.y0 - b.y0, a.x1 - b.x1, a.y1 - b.y1].iter().all(|gap| gap.abs() <= SLACK)
    };
    let bleeds = !same(trim, media);
    if bleeds && !same(trim + wanted, media) {
        let edges = if profile.bleed_inside || is_cover {
            "every edge"
        } else {
            "the top, the bottom and the outside edge"
        };
        ledger.violation(
            at,
            "the bleed is wrong",
            format!("{} wants {} in on {edges}", profile.title, profile.bleed),
        );
    } else if !bleeds && profile.bleed > 0.0 {
        ledger.note(
            Severity::Unchecked,
            at,
            "the bleed: no TrimBox marks one, so margins were measured from the page's edge",
            "",
        );
    }

    let outer = profile.margin_without_bleed.filter(|_| !bleeds).unwrap_or(profile.margin);
    let inner = if is_cover { outer } else { profile.inside_margin(pages.len()) };
    let safe =
        (trim - mirrored(page.number, inner * MM_PER_INCH, outer * MM_PER_INCH)).inset(SLACK);
    if page.marks.text.iter().any(|&text| !safe.contains_rect(text)) {
        ledger.violation(
            at,
            "text is too near an edge",
            format!("keep it {outer} in from the trim and {inner} in from the binding"),
        );
    }
}

fn detail(page: &Page, print: &Print, ledger: &mut Ledger) {
    let (at, profile, marks) = (Some(page.number), print.profile, &page.marks);
    if marks.lines.iter().any(|&width| width < profile.thinnest_line - 0.005) {
        ledger.violation(
            at,
            format!("a line is thinner than {} pt", profile.thinnest_line),
            "thicken it, or print it larger",
        );
    }
    if marks.type_sizes.iter().any(|&size| size < profile.smallest_type - 0.02) {
        ledger.violation(
            at,
            format!("type is smaller than {} pt", profile.smallest_type),
            "shorten the text, or use a larger page",
        );
    }
    for font in &marks.missing_fonts {
        ledger.violation(
            at,
            format!("the font {font} is not embedded"),
            "embed all fonts when exporting",
        );
    }
    if marks.transparent {
        ledger.violation(at, "there is live transparency", "flatten it when exporting");
    }
}

/// One warning for each picture, about its largest use.
fn resolution(pages: &[Page], ledger: &mut Ledger) {
    let mut coarse: BTreeMap<_, Vec<(usize, f64)>> = BTreeMap::new();
    for page in pages {
        for (pixels, inches) in &page.marks.images {
            let ppi = (pixels.width / inches.width).min(pixels.height / inches.height);
            coarse
                .entry((pixels.width as u32, pixels.height as u32))
                .or_default()
                .extend((ppi < LEAST_PPI - 1.0).then_some((page.number, ppi)));
        }
    }
    for ((width, height), uses) in coarse {
        let ppi = uses.iter().map(|(_, ppi)| *ppi).fold(LEAST_PPI, f64::min);
        let [across, down] =
            [width, height].map(|pixels| (f64::from(pixels) * LEAST_PPI / ppi).round());
        for (page, _) in uses {
            let message = format!(
                "a picture of {width} x {height} pixels prints at as little as {ppi:.0} ppi"
            );
            ledger.note(
                Severity::Warning,
                Some(page),
                message,
                format!("for {LEAST_PPI} ppi it needs {across} x {down} pixels"),
            );
        }
    }
}

fn colour(page: &Page, print: &Print, ledger: &mut Ledger) {
    let (at, profile, marks) = (Some(page.number), print.profile, &page.marks);
    if !print.color && marks.spaces.iter().any(|&space| space != Space::Grey) {
        ledger.violation(
            at,
            "a black-and-white book holds RGB or CMYK",
            "convert everything to grey",
        );
    }
    if marks
        .paints
        .iter()
        .any(|paint| (0.002..profile.lightest_tint - 0.002).contains(&paint.tint()))
    {
        ledger.violation(
            at,
            format!("a tint is lighter than {:.0}%", profile.lightest_tint * 100.0),
            "darken it, or make it white",
        );
    }
    let totals = marks
        .paints
        .iter()
        .filter(|paint| matches!(paint, Paint::Cmyk(_)))
        .map(|paint| paint.coverage().iter().sum());
    if let Some(limit) =
        profile.ink_limit.filter(|limit| totals.fold(marks.image_ink, f64::max) > limit + 0.005)
    {
        ledger.violation(
            at,
            format!("the total ink is over {:.0}%", limit * 100.0),
            "use less cyan, magenta and yellow under black",
        );
    }
}
