//! A printer's rules for the pages: their number, size, bleed and margins.

use std::cmp::Reverse;

use super::{FileKind, Log, Page, Severity};
use crate::diagnostic::Problem;
use crate::geometry::{MM_PER_INCH, MM_PER_POINT, Rect, Size};
use crate::model::print::{Print, Wrap, mirrored};

/// Forgiven for rounding, in millimetres.
const SLACK: f64 = 0.05;

/// Of an EAN-13.
const BARS_IN_A_BARCODE: usize = 30;

pub fn check(pages: &[Page], print: &Print, kind: FileKind, log: &mut Log) {
    match kind {
        FileKind::Interior => {
            let print = &Print { trim: trim_size(pages, print), ..print.clone() };
            if let Some(Problem { message, hint }) = print.trim_warning() {
                log.note(Severity::Warning, None, message, hint.unwrap_or_default());
            }
            page_count(pages.len(), print, log);
            blank_pages(pages, print, log);
        }
        FileKind::Loose => {}
        FileKind::Wrap(wrap) => wrap_cover(pages, wrap, log),
    }
    same_size_and_way_up(pages, log);
    for page in pages {
        geometry(page, pages.len(), print, kind, log);
    }
    log.note(
        Severity::Unchecked,
        None,
        "crop marks, and whether art that touches an edge fills the bleed",
        "",
    );
}

/// The first page that is turned as most of them are.
fn usual_page(pages: &[Page]) -> &Page {
    let mut counts = [0; 4];
    for page in pages {
        counts[usize::from(page.quarter_turns)] += 1;
    }
    let rarity = |page: &&Page| Reverse(counts[usize::from(page.quarter_turns)]);
    pages.iter().min_by_key(rarity).unwrap_or(&pages[0])
}

fn trim_size(pages: &[Page], print: &Print) -> Size {
    let page = usual_page(pages);
    match (page.trim, page.media) {
        (Some(trim), Some(media)) if !is_same_size(trim.size(), media.size()) => trim.size(),
        (_, Some(media)) => print.likely_trim(media.size()),
        (_, None) => print.trim,
    }
}

fn is_same_size(a: Size, b: Size) -> bool {
    (a - b).to_vec2().length() <= 2.0 * SLACK
}

fn same_size_and_way_up(pages: &[Page], log: &mut Log) {
    let usual = usual_page(pages);
    let Some(usual_size) = usual.media.map(|media| media.size()) else { return };
    for page in pages {
        let Some(size) = page.media.map(|media| media.size()) else { continue };
        let turns = (4 + page.quarter_turns - usual.quarter_turns) % 4;
        // A page that is stored on its side, and turned to match the rest, is not turned on paper.
        let stored = if turns % 2 == 1 { Size::new(size.height, size.width) } else { size };
        if turns != 0 && is_same_size(stored, usual_size) {
            log.violation(
                Some(page.number),
                format!(
                    "the page is rotated by {} degrees, unlike the rest",
                    90 * u16::from(turns)
                ),
                "turn it back, so that every page is the same way up",
            );
        } else if !is_same_size(size, usual_size) {
            log.violation(
                Some(page.number),
                "the size differs from the first page's",
                "give every page one size, and no spreads",
            );
        }
    }
}

fn page_count(count: usize, print: &Print, log: &mut Log) {
    let (range, multiple) = (print.page_counts(), print.page_multiple());
    if !range.contains(&count) || !count.is_multiple_of(multiple) {
        let hint = format!(
            "{} takes {} to {} pages of this size and paper, in multiples of {multiple}",
            print.profile.title,
            range.start(),
            range.end()
        );
        if count == 1 {
            return log.violation(
                None,
                "this file has only one page",
                "if it is a cover, add `--cover`",
            );
        }
        log.violation(
            None,
            format!("a {} book cannot have {count} pages", print.binding.name),
            hint,
        );
    }
}

fn blank_pages(pages: &[Page], print: &Print, log: &mut Log) {
    let runs =
        pages.chunk_by(|a, b| a.marks.blank == b.marks.blank).filter(|run| run[0].marks.blank);
    for (run, [within, at_end]) in runs.zip(print.profile.most_blanks.into_iter().cycle()) {
        let most = if run[run.len() - 1].number == pages.len() { at_end } else { within };
        for page in run.iter().filter(|_| run.len() > most) {
            log.violation(
                Some(page.number),
                format!("more than {most} blank pages in a row"),
                "remove some, or print something on them",
            );
        }
    }
    if print.profile.last_page_blank && pages.last().is_some_and(|page| !page.marks.blank) {
        log.violation(
            Some(pages.len()),
            "the last page is not blank",
            "end with a blank page, for the printer's own marks",
        );
    }
}

fn wrap_cover(pages: &[Page], wrap: Option<&Wrap>, log: &mut Log) {
    if pages.len() > 1 {
        log.violation(
            None,
            format!("a cover is one page, and this has {}", pages.len()),
            "put back, spine and front side by side",
        );
    }
    let (Some(wrap), Some(media)) = (wrap, pages[0].media) else {
        return log.note(
            Severity::Unchecked,
            None,
            "the cover's width, spine and barcode space, which need `--pages`, and `--spine` if the printer has no formula",
            "",
        );
    };
    let wanted = wrap.media();
    if (media.size() - wanted).to_vec2().length() > 0.3 {
        let hint = format!(
            "make it {:.3} x {:.3} in, with a spine of {:.3} in",
            wanted.width / MM_PER_INCH,
            wanted.height / MM_PER_INCH,
            wrap.spine.width() / MM_PER_INCH
        );
        log.violation(None, "the cover is the wrong size for this book", hint);
    }
    let (left, top) = (media.x0 + wrap.bleed, media.y1 - wrap.bleed);
    let on_page =
        |area: Rect| Rect::new(left + area.x0, top - area.y1, left + area.x1, top - area.y0);
    let marks = &pages[0].marks;
    let has_text = |area| marks.text.iter().any(|text| text.intersect(on_page(area)).area() > 0.0);
    let bars = marks.bars.iter().map(|bar| bar.bounds.scale_from_origin(MM_PER_POINT));
    let bars = bars.filter(|bar| on_page(wrap.barcode).contains_rect(*bar)).count();
    // A barcode of the book's own has its number above it and below.
    if has_text(wrap.barcode) && bars < BARS_IN_A_BARCODE {
        log.violation(
            None,
            "there is text in the barcode's space",
            "keep the lower right of the back cover clear",
        );
    }
    if has_text(wrap.spine) && !wrap.spine_text {
        log.violation(None, "there is text on a spine too thin for it", "remove it, or add pages");
    }
}

fn geometry(page: &Page, page_count: usize, print: &Print, kind: FileKind, log: &mut Log) {
    let (at, profile) = (Some(page.number), print.profile);
    let Some(media) = page.media else {
        return log.violation(at, "the page has no size", "export the PDF again");
    };
    let trim = page.trim.unwrap_or(media);
    let is_cover = matches!(kind, FileKind::Wrap(_));
    let wanted = if is_cover { profile.bleed.mm().into() } else { print.bleed(page.number) };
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
        log.violation(
            at,
            "the bleed is wrong",
            format!("{} wants {} on {edges}", profile.title, profile.bleed),
        );
    } else if !bleeds && profile.bleed.mm() > 0.0 {
        log.note(
            Severity::Unchecked,
            at,
            "the bleed: no TrimBox marks one, so margins were measured from the page's edge",
            "",
        );
    }

    let outer = profile.margin_without_bleed.filter(|_| !bleeds).unwrap_or(profile.margin);
    let inner = if is_cover { outer } else { profile.inside_margin(page_count) };
    let safe = (trim - mirrored(page.number, inner.mm(), outer.mm())).inset(SLACK);
    if page.marks.text.iter().any(|&text| !safe.contains_rect(text)) {
        log.violation(
            at,
            "text is too near an edge",
            format!("keep it {outer} in from the trim and {inner} in from the binding"),
        );
    }
}
