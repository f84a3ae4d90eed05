//! Exact Euclidean distances in linear time, and the shapes that a rolling disc makes of a mask.

use rayon::prelude::*;

use super::{Grid, Mask, Touch};
use crate::geometry::{Point, polyline, square};

impl Mask {
    /// From the centre of each pixel to the centre of the nearest that is set.
    pub fn distances(&self) -> Grid<f32> {
        let far = (self.width + self.height) as f32;
        let mut distances = self.map(|set| if set { 0.0 } else { far });
        let mut rows: Vec<_> = distances.cells.chunks_mut(self.width).collect();
        for _down_then_up in 0..2 {
            for y in 1..rows.len() {
                let (done, rest) = rows.split_at_mut(y);
                for (here, before) in rest[0].iter_mut().zip(done[y - 1].iter()) {
                    *here = here.min(before + 1.0);
                }
            }
            rows.reverse();
        }
        rows.par_iter_mut().with_min_len(64).for_each_init(Vec::new, |kept, row| spread(row, kept));
        distances
    }

    /// From the centre of each pixel to the edge of the nearest that is set.
    pub fn clearances(&self) -> Grid<f32> {
        self.distances().map(|distance| (distance - 0.5).max(0.0))
    }

    pub fn grown(&self, radius: f64) -> Self {
        self.distances().map(|distance| f64::from(distance) <= radius)
    }

    pub fn shrunk_by(&self, radius: f64) -> Self {
        self.inverted().distances().map(|distance| f64::from(distance) > radius)
    }

    /// Sets the pixels within about `radius` of the line between `ends`.
    pub fn draw(&mut self, ends: [Point; 2], radius: f64) {
        let aside = (ends[1] - ends[0]).normalize().turn_90() * radius;
        for middle in polyline::resample(&ends, 0.5) {
            for point in polyline::resample(&[middle - aside, middle + aside], 0.5) {
                let pixel = self.pixel_at(point);
                self[pixel] = true;
            }
        }
    }

    /// Sets the pixels within `radius` of `centre`.
    pub fn dab(&mut self, centre: Point, radius: f64) {
        let area = square(centre, 2.0 * radius).expand().intersect(self.bounds());
        for y in area.y0 as usize..area.y1 as usize {
            for pixel in y * self.width + area.x0 as usize..y * self.width + area.x1 as usize {
                self[pixel] |= self.centre_of(pixel).distance_squared(centre) <= radius * radius;
            }
        }
    }

    /// Whatever a disc of `radius` cannot reach when it rolls in from beyond the grid.
    pub fn enclosure(&self, radius: f64) -> Self {
        let margin = radius as usize + 2;
        let centres = self.padded(margin, false).grown(radius).inverted();
        // The first piece holds the top left corner, which the margin keeps free.
        let outside = centres.of_pieces(centres.pieces(Touch::Sides).first());
        outside.grown(radius).unpadded(margin).inverted()
    }
}

/// One pixel's squared distance along a row, and where it starts to be the least.
struct Parabola {
    x: f64,
    height: f64,
    from: f64,
}

/// Turns distances within columns into distances in the plane (Felzenszwalb and Huttenlocher).
fn spread(row: &mut [f32], envelope: &mut Vec<Parabola>) {
    envelope.clear();
    for (x, &distance) in row.iter().enumerate() {
        let (x, height) = (x as f64, f64::from(distance) * f64::from(distance));
        let mut from = f64::NEG_INFINITY;
        while let Some(last) = envelope.last() {
            from = (height - last.height + x * x - last.x * last.x) / (2.0 * (x - last.x));
            if from > last.from {
                break;
            }
            envelope.pop();
        }
        envelope.push(Parabola { x, height, from });
    }
    let mut lowest = 0;
    for (x, distance) in row.iter_mut().enumerate() {
        while envelope.get(lowest + 1).is_some_and(|next| next.from < x as f64) {
            lowest += 1;
        }
        let across = x as f64 - envelope[lowest].x;
        *distance = ((across * across + envelope[lowest].height) as f32).sqrt();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distances_match_a_search_of_every_pixel() {
        let cells = (0..37 * 23).map(|pixel| pixel * pixel % 97 == 3).collect();
        let mask = Mask { width: 37, height: 23, cells };
        for (pixel, &found) in mask.distances().cells.iter().enumerate() {
            let all = mask.pixels().map(|set| mask.centre_of(set).distance(mask.centre_of(pixel)));
            assert!((all.fold(f64::INFINITY, f64::min) - f64::from(found)).abs() < 1e-4);
        }
    }
}
