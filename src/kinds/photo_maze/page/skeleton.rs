//! Thins a mask to lines one pixel wide, which part the same spaces as the mask did.

use crate::geometry::Point;
use crate::pixels::{Grid, Mask};

/// A mask like `grid`, set under each of `points`.
pub fn mask_of<T: Copy>(points: &[Point], grid: &Grid<T>) -> Mask {
    let mut mask = grid.like(false);
    points.iter().for_each(|&point| mask[grid.pixel_at(point)] = true);
    mask
}

/// Peels `mask` from the least `depth` to the greatest, so that what is left runs along the ridges.
/// A line's free end stays where `may_end` allows. The pixels at the grid's edge are cleared.
pub fn thinned(mask: &Mask, depth: &Grid<f32>, may_end: impl Fn(usize) -> bool) -> Mask {
    let mut lines = mask.unpadded(1).padded(1, false);
    let mut waiting: Vec<_> = lines.pixels().map(|p| (depth[p].floor() as i32, p)).collect();
    waiting.sort_unstable();
    let mut exposed = Vec::new();
    for layer in waiting.chunk_by(|a, b| a.0 == b.0) {
        exposed.extend(layer.iter().map(|&(_, pixel)| pixel));
        loop {
            let before = exposed.len();
            // One side at a time, or a line two pixels wide would be eaten from its end.
            for side in [0, 4, 2, 6] {
                let is_spare = |&pixel: &usize| {
                    !lines[round(&lines, pixel)[side]] && is_spare(&lines, pixel, may_end(pixel))
                };
                let spare: Vec<_> = exposed.iter().copied().filter(is_spare).collect();
                spare.into_iter().for_each(|pixel| lines[pixel] = false);
                exposed.retain(|&pixel| lines[pixel]);
            }
            if exposed.len() == before {
                break;
            }
        }
    }
    lines
}

/// Only the rings of thinned `lines`, and what joins them.
pub fn without_dead_ends(mut lines: Mask) -> Mask {
    let mut waiting: Vec<_> = lines.pixels().collect();
    while let Some(pixel) = waiting.pop() {
        if lines[pixel] && is_spare(&lines, pixel, false) {
            lines[pixel] = false;
            waiting.extend(round(&lines, pixel));
        }
    }
    lines
}

/// Whether clearing it would neither part a line nor join two spaces (Yokoi's number is 1).
fn is_spare(lines: &Mask, pixel: usize, may_end: bool) -> bool {
    let set = round(lines, pixel).map(|next| lines[next]);
    let starts_a_line = |&i: &usize| !set[i] && (set[i + 1] || set[(i + 2) % 8]);
    [0, 2, 4, 6].into_iter().filter(starts_a_line).count() == 1
        && !(may_end && set.iter().filter(|&&set| set).count() == 1)
}

/// The eight neighbours, clockwise from the one above.
fn round(grid: &Mask, pixel: usize) -> [usize; 8] {
    let (up, down) = (pixel - grid.width, pixel + grid.width);
    [up, up + 1, pixel + 1, down + 1, down, down - 1, pixel - 1, up - 1]
}

/// The pixels that a line goes on to. It cuts no corner that it can go round.
pub fn links(lines: &Mask, pixel: usize) -> impl Iterator<Item = usize> + use<> {
    let next = round(lines, pixel);
    let set = next.map(|next| lines[next]);
    let is_link = move |&i: &usize| set[i] && (i % 2 == 0 || !(set[i - 1] || set[(i + 1) % 8]));
    (0..8).filter(is_link).map(move |i| next[i])
}

/// The stretches between junctions and free ends. A ring starts and stops at one pixel.
pub fn branches(lines: &Mask) -> Vec<Vec<usize>> {
    let is_node = |pixel: usize| links(lines, pixel).count() != 2;
    let (nodes, others): (Vec<_>, Vec<_>) = lines.pixels().partition(|&pixel| is_node(pixel));
    let (mut seen, mut branches) = (lines.like(false), Vec::new());
    for first in nodes.into_iter().chain(others) {
        if std::mem::replace(&mut seen[first], true) {
            continue;
        }
        for second in links(lines, first) {
            if seen[second] {
                continue;
            }
            let (mut branch, mut before, mut here) = (vec![first, second], first, second);
            while here != first && !is_node(here) {
                seen[here] = true;
                let onward = links(lines, here).find(|&next| next != before);
                (before, here) = (here, onward.unwrap_or(first));
                branch.push(here);
            }
            branches.push(branch);
        }
    }
    branches
}
