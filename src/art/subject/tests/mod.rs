mod cases;
mod child;
mod clip_art;
mod sweep;
mod table;

use std::path::Path;
use std::sync::Arc;

use image::{Rgb, RgbImage};
use rand::RngExt;

use self::cases::{Case, Verdict, jpeg, rendered};
use self::child::{Hand, Medium, Paper};
use self::clip_art::Backdrop;
use self::table::Table;
use crate::art::{Picture, library, patches, tone};
use crate::geometry::Point;
use crate::scene::Color;
use crate::seed::Seed;

fn drawing(name: &str, medium: Medium, paper: Paper, stick_limbs: bool, table: Table) -> Case {
    let (picture, hand) = (library::find(name).unwrap(), Hand { medium, paper, stick_limbs });
    Case::drawing(&picture, hand, table, &mut Seed::new(name).rng())
}

fn decoded(file: &[u8]) -> Arc<Picture> {
    Picture::decode(file, Path::new("my cat.jpg")).unwrap()
}

/// Blue lines on dim paper.
fn on_paper(lines: &str) -> Arc<Picture> {
    let text = clip_art::file(&format!(
        r##"<linearGradient id="g"><stop stop-color="#e4dccb"/><stop offset="1" stop-color="#a9a294"/></linearGradient>
        <rect width="640" height="520" fill="url(#g)"/><g fill="none" stroke="#2838a0" stroke-width="3">{lines}</g>"##
    ));
    decoded(&jpeg(&rendered(&text), 90))
}

#[test]
fn a_shadow_over_a_sheet_on_a_pale_table_leaves_the_figure() {
    let text = clip_art::file(
        r##"<rect width="640" height="520" fill="#bcbcb6"/>
        <path d="M60 30 595 85 560 470 25 410Z" fill="#e9e6dd"/>
        <ellipse cx="270" cy="235" rx="130" ry="85" fill="#eda050" stroke="#a03020" stroke-width="3"/>
        <filter id="soft"><feGaussianBlur stdDeviation="5"/></filter>
        <circle cx="610" cy="545" r="240" opacity="0.3" filter="url(#soft)"/>"##,
    );
    let mut photo = rendered(&text);
    let mut rng = Seed::new("grain").rng();
    photo.iter_mut().for_each(|level| *level = level.saturating_add(rng.random_range(0..6)));
    let found = super::find(&photo).unwrap();
    let ellipse = std::f64::consts::PI * 131.0 * 86.0 * (f64::from(photo.width()) / 640.0).powi(2);
    assert!((found.area() / ellipse - 1.0).abs() < 0.1, "{}", found.area() / ellipse);
}

#[test]
fn a_photographed_drawing_gives_its_figure() {
    let cases = [
        ("whale", Medium::Pen, Paper::Ruled, true, Table::Wood),
        ("owl", Medium::FaintPencil, Paper::Blank, false, Table::Checked),
        ("fish", Medium::Crayon, Paper::Squared, false, Table::White),
        ("turtle", Medium::Paint, Paper::Blank, false, Table::Unseen),
    ];
    let verdicts = cases.map(|(name, medium, paper, stick_limbs, table)| {
        drawing(name, medium, paper, stick_limbs, table).verdict()
    });
    // Squared paper on a table as white as itself can be misread, but never without a word.
    let worst =
        [Verdict::RightWithWarning, Verdict::Right, Verdict::WrongWithWarning, Verdict::Right];
    assert!(verdicts.iter().zip(worst).all(|(&it, worst)| it <= worst), "{verdicts:?}");
}

#[test]
fn clip_art_is_taken_off_its_backdrop() {
    let (crab, rng) = (library::find("crab").unwrap(), &mut Seed::new("backdrops").rng());
    let cases = [
        (Backdrop::Radial, false, Verdict::Right),
        (Backdrop::Meadow, false, Verdict::Right),
        (Backdrop::Stripes, false, Verdict::Right),
        (Backdrop::Linear, true, Verdict::Right),
        (Backdrop::Stripes, true, Verdict::RightWithWarning),
        // Hills and clouds can cling to a bitmap's subject, but never without a word.
        (Backdrop::Meadow, true, Verdict::Refused),
    ];
    for (backdrop, is_bitmap, expected) in cases {
        let verdict = Case::clip_art(&crab, backdrop, is_bitmap, rng).verdict();
        assert!(verdict <= expected, "{backdrop:?} {is_bitmap}: {verdict:?}");
    }
}

#[test]
fn a_drawing_keeps_its_colours_and_has_its_own_parts_and_face() {
    let picture = on_paper(
        r##"<circle cx="320" cy="150" r="80"/><ellipse cx="320" cy="325" rx="130" ry="95"/>
        <path d="M282 130h16M342 130h16M280 415v70M360 415v70"/>
        <path d="M285 175q35 30 70 0" stroke="#d02020" stroke-width="6"/>"##,
    );
    assert!(picture.warnings.is_empty(), "{:?}", picture.warnings);
    let anatomy = picture.anatomy();
    assert_eq!((anatomy.parts.len(), anatomy.face.parts().len()), (2, 3));
    assert!(picture.trunk().bounds().height() < 0.9 * picture.bounds.height());
    assert!(picture.sketch().blots.len() >= 3);

    let under_walls = Picture { art: tone::faded(&picture.art).into(), ..(*picture).clone() };
    let colours = patches::painted(&under_walls);
    let at = |point: Point| colours.at(patches::from_pixels(&picture).inverse() * point);
    let smile = anatomy.face.largest_part().bounds();
    let Color([r, g, b]) = at(Point::new(smile.center().x, smile.y1 - 3.2));
    assert!(r > 220 && g < 190 && b < 190, "{r} {g} {b}");
    assert!(at(anatomy.parts[0].bounds().center()).luma() > 0.9, "the paper is not dim");
}

#[test]
fn a_doubtful_outline_says_why_and_how_to_see_it() {
    let cases = [
        (r#"<path d="M400 140A140 140 0 1 0 400 380"/>"#, "wide gaps"),
        (
            r#"<circle cx="190" cy="260" r="110"/><circle cx="490" cy="260" r="90"/>"#,
            "several things",
        ),
    ];
    for (lines, cause) in cases {
        let picture = on_paper(lines);
        let [warning] = &picture.warnings[..] else { panic!("{cause}: {:?}", picture.warnings) };
        assert!(warning.message.contains(cause), "{warning}");
        assert!(warning.to_string().contains(r#"`bookc trace "my cat.jpg" --out"#), "{warning}");
    }
}

#[test]
fn a_scene_is_kept_whole_and_has_no_shape() {
    let rng = &mut Seed::new("landscape").rng();
    let leaves =
        RgbImage::from_fn(
            100,
            75,
            |_, _| Rgb([40, 110, 40].map(|it| it + rng.random_range(0..70))),
        );
    let landscape = RgbImage::from_fn(400, 300, |x, y| {
        let is_sky = f64::from(y) < 130.0 + 40.0 * libm::sin(f64::from(x) / 45.0);
        if is_sky { Rgb([120 + y as u8 / 2, 180, 240]) } else { leaves[(x / 4, y / 4)] }
    });
    let meadow = clip_art::file(&clip_art::scene(Backdrop::Meadow, rng));
    for file in [jpeg(&landscape, 85), meadow.into()] {
        let picture = decoded(&file);
        let refusal = picture.ensure_shape().unwrap_err();
        assert!(refusal.message.contains("no one") && refusal.hint.is_some(), "{refusal}");
        assert!(picture.silhouette().area() > 0.98 * picture.bounds.area());
    }
}

#[test]
fn bitmaps_of_any_size_are_traced_or_refused() {
    for (width, height) in [(1, 1), (2, 3), (900, 1), (3, 2000), (16, 16)] {
        let is_ink =
            |x: u32, y: u32| x.abs_diff(width / 2) <= width / 4 && y.abs_diff(height / 2) <= x / 2;
        let image =
            RgbImage::from_fn(width, height, |x, y| Rgb([if is_ink(x, y) { 0 } else { 255 }; 3]));
        match crate::art::cut_out(image.into()) {
            Some(picture) => {
                assert!(picture.bounds.is_finite() && !picture.silhouette().is_empty())
            }
            None => assert!(width < 16 || height < 16),
        }
    }
}
