//! Measures what each patch has of a picture, once every pixel has an owner.

use crate::geometry::Rect;
use crate::pixels::{Grid, Mask};

#[derive(Clone)]
pub struct Share {
    /// In pixels, less those of outlines.
    pub area: usize,
    pub bounds: Option<Rect>,
    /// The length of its edge along each owner. The last is the paper.
    edges: Vec<u32>,
}

impl Share {
    pub fn of_each(owners: &Grid<u8>, count: usize, outlines: &Mask) -> Vec<Self> {
        let mut shares = vec![Self { area: 0, bounds: None, edges: vec![0; count] }; count];
        let owner = |pixel: usize| usize::from(owners[pixel]);
        for stretch in owners.stretches() {
            let [first, last] = [stretch.start, stretch.end - 1].map(|it| owners.centre_of(it));
            let (share, own) =
                (&mut shares[owner(stretch.start)], Rect::from_points(first, last).inset(0.5));
            share.area += stretch.len();
            share.bounds = Some(share.bounds.map_or(own, |bounds| bounds.union(own)));
        }
        outlines.as_piece().pixels().for_each(|pixel| shares[owner(pixel)].area -= 1);
        owners.each_border(|a, b| {
            shares[owner(a)].edges[owner(b)] += 1;
            shares[owner(b)].edges[owner(a)] += 1;
        });
        shares
    }

    /// The patches that it touches, each with its share of the edge.
    pub fn neighbours(&self) -> Vec<(usize, f64)> {
        let whole = f64::from(self.edges.iter().sum::<u32>());
        let patches = self.edges[..self.edges.len() - 1].iter().enumerate();
        let touched = patches.filter(|(_, length)| **length > 0);
        touched.map(|(other, &length)| (other, f64::from(length) / whole)).collect()
    }
}
