//! Splits a photo at its sharp edges. Lines, gradients and soft shadows split nothing.

use super::photo::Photo;
use crate::pixels::{Grid, Piece, Touch, quantile};

/// An edge is where a pixel differs from the mean this far round it, as no gradient does.
const REACH: usize = 3;
/// Differences are counted in these parts of a level.
const PARTS: f32 = 8.0;
/// An edge differs by this many times the median, within these levels. The upper limit leaves
/// foliage and carpet with no calm area at all.
const NOISES: f32 = 5.0;
const LEVELS: (f32, f32) = (2.6, 7.0);
/// In pixels.
const SMALLEST: usize = 30;

/// The calm areas, largest first.
pub fn of(photo: &Photo) -> Vec<Piece> {
    let bends = bends(photo, 0, REACH);
    let noise = f32::from(quantile(photo.field.pixels().map(|pixel| bends[pixel]), 0.5));
    let most = (NOISES * noise).clamp(LEVELS.0 * PARTS, LEVELS.1 * PARTS) as u8;
    let calm = bends.highest(1).zip(&photo.field, |bend, is_in| is_in && bend <= most);
    let mut areas = calm.pieces(Touch::Sides);
    areas.retain(|area| area.area() >= SMALLEST);
    areas.sort_by_key(|area| std::cmp::Reverse(area.area()));
    areas
}

/// How far the mean within `near` of each pixel is from that within `far`, in eighths of a level.
pub fn bends(photo: &Photo, near: usize, far: usize) -> Grid<u8> {
    photo.unlined.iter().fold(photo.field.like(0), |most, plane| {
        let levels = plane.map(f32::from);
        let wide = levels.averaged(far);
        let narrow = if near == 0 { levels } else { levels.averaged(near) };
        narrow.zip(&wide, |a, b| ((a - b).abs() * PARTS) as u8).zip(&most, u8::max)
    })
}
