//! A printer's rules for what is drawn: lines, type, pictures and colour.

use std::collections::BTreeMap;

use super::{FileKind, Log, Page, Severity};
use crate::model::print::{ColorSpace, Paint, Print};

const LEAST_PPI: f64 = 300.0;

pub fn check(pages: &[Page], print: &Print, kind: FileKind, log: &mut Log) {
    let print = &if matches!(kind, FileKind::Wrap(_)) { print.of_cover() } else { print.clone() };
    for page in pages {
        detail(page, print, log);
        colour(page, print, log);
        page.marks
            .unchecked
            .iter()
            .for_each(|&what| log.note(Severity::Unchecked, Some(page.number), what, ""));
    }
    resolution(pages, log);
    let spaces = [ColorSpace::Rgb, ColorSpace::Cmyk]
        .map(|space| pages.iter().any(|page| page.marks.spaces.contains(&space)));
    if spaces == [true; 2] && !print.profile.navigation {
        log.violation(None, "the file mixes RGB and CMYK", "convert it to one colour space");
    }
    if print.profile.thinnest_line.0 > 0.0 {
        log.note(Severity::Unchecked, None, "thin parts of filled shapes other than bars", "");
    }
}

fn detail(page: &Page, print: &Print, log: &mut Log) {
    let (at, profile, marks) = (Some(page.number), print.profile, &page.marks);
    if marks.damaged {
        log.violation(at, "the drawing is damaged", "copy or export the PDF again");
    }
    if marks.line_widths().any(|width| width < profile.thinnest_line.0 - 0.005) {
        log.violation(
            at,
            format!("a line is thinner than {}", profile.thinnest_line),
            "thicken it, or print it larger",
        );
    }
    if marks.type_sizes.iter().any(|&size| size < profile.smallest_type.0 - 0.02) {
        log.violation(
            at,
            format!("type is smaller than {}", profile.smallest_type),
            "shorten the text, or use a larger page",
        );
    }
    for font in &marks.missing_fonts {
        log.violation(
            at,
            format!("the font {font} is not embedded"),
            "embed all fonts when exporting",
        );
    }
    if marks.transparent {
        log.violation(at, "there is live transparency", "flatten it when exporting");
    }
}

/// One warning for each picture, about its largest use.
fn resolution(pages: &[Page], log: &mut Log) {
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
            log.note(
                Severity::Warning,
                Some(page),
                message,
                format!("for {LEAST_PPI} ppi it needs {across} x {down} pixels"),
            );
        }
    }
}

fn colour(page: &Page, print: &Print, log: &mut Log) {
    let (at, profile, marks) = (Some(page.number), print.profile, &page.marks);
    if !print.color && marks.spaces.iter().any(|&space| space != ColorSpace::Grey) {
        log.violation(at, "a black-and-white book holds RGB or CMYK", "convert everything to grey");
    }
    if marks
        .paints
        .iter()
        .any(|paint| (0.002..profile.lightest_tint - 0.002).contains(&paint.tint()))
    {
        log.violation(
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
        log.violation(
            at,
            format!("the total ink is over {:.0}%", limit * 100.0),
            "use less cyan, magenta and yellow under black",
        );
    }
}
