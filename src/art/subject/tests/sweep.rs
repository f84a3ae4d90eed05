//! Traces a thousand pictures of every kind, and counts the verdicts.

use std::collections::BTreeMap;

use rand::RngExt;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use super::cases::{Case, Verdict};
use super::child::{Hand, Medium, Paper};
use super::clip_art::Backdrop;
use super::table::Table;
use crate::art::library;
use crate::seed::Seed;
use crate::spec::themes;

/// Seven in ten are drawings, and half of the rest are SVG.
fn case(shapes: &[String], number: usize) -> (String, String, Case) {
    let rng = &mut Seed::new("shapes").derive(number).rng();
    let picture = library::find(shapes.choose(rng).unwrap()).unwrap();
    if number % 10 < 7 {
        let hand = Hand {
            medium: *[Medium::Pen, Medium::FaintPencil, Medium::Crayon, Medium::Paint]
                .choose(rng)
                .unwrap(),
            paper: *[Paper::Blank, Paper::Blank, Paper::Ruled, Paper::Ruled, Paper::Squared]
                .choose(rng)
                .unwrap(),
            stick_limbs: rng.random_bool(0.3),
        };
        let tables = [Table::Unseen, Table::Wood, Table::Dark, Table::White, Table::Checked];
        let table = *tables.choose(rng).unwrap();
        let about = format!("{} {hand:?} {table:?}", picture.name);
        (format!("{:?}", hand.medium), about, Case::drawing(&picture, hand, table, rng))
    } else {
        let backdrops = [Backdrop::Linear, Backdrop::Radial, Backdrop::Meadow, Backdrop::Stripes];
        let (backdrop, is_bitmap) = (*backdrops.choose(rng).unwrap(), rng.random());
        let kind = if is_bitmap { "Clip art as JPEG" } else { "Clip art as SVG" };
        let about = format!("{} {backdrop:?}", picture.name);
        (kind.into(), about, Case::clip_art(&picture, backdrop, is_bitmap, rng))
    }
}

/// `CASES=200..300` chooses others, and `KEEP=folder` saves those that are not simply right.
#[test]
#[ignore = "takes minutes"]
fn a_thousand_traced_shapes() {
    let range = std::env::var("CASES").unwrap_or("0..1000".into());
    let (from, to) = range.split_once("..").unwrap();
    let shapes: Vec<_> = themes::all().into_iter().flat_map(|theme| theme.shapes).collect();
    let judge = |number: usize| {
        let (kind, about, case) = case(&shapes, number);
        let verdict = case.verdict();
        if verdict != Verdict::Right {
            println!("{number} {verdict:?}: {kind}, {about}");
            if let Ok(folder) = std::env::var("KEEP") {
                std::fs::write(format!("{folder}/{verdict:?}-{number}"), &case.file).unwrap();
            }
        }
        (kind, verdict)
    };
    let verdicts: Vec<_> =
        (from.parse::<usize>().unwrap()..to.parse().unwrap()).into_par_iter().map(judge).collect();
    let mut counts: BTreeMap<&str, BTreeMap<Verdict, usize>> = BTreeMap::new();
    for (kind, verdict) in &verdicts {
        *counts.entry(kind).or_default().entry(*verdict).or_default() += 1;
    }
    counts.iter().for_each(|(kind, counts)| println!("{kind}: {counts:?}"));
    assert!(verdicts.iter().all(|(_, verdict)| *verdict != Verdict::Wrong));
}
