//! Sets the library's pictures on backdrops, as SVG.

use rand::RngExt;

use crate::art::Picture;
use crate::geometry::{Rect, Region, fit};
use crate::scene::{Color, Item};
use crate::seed::Rng;

pub const CANVAS: Rect = Rect::new(0.0, 0.0, 640.0, 520.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Backdrop {
    Linear,
    Radial,
    /// Sky, sun, clouds and two hills.
    Meadow,
    Stripes,
}

/// The file, and its subject's true shape.
pub fn on(backdrop: Backdrop, picture: &Picture, rng: &mut Rng) -> (String, Region) {
    let side = rng.random_range(270.0..400.0);
    let centre = (rng.random_range(270.0..370.0), rng.random_range(240.0..290.0));
    let place = fit(picture.bounds, Rect::from_center_size(centre, (side, side)));
    let fill = |item: &Item| match item {
        Item::Fill { path, color, even_odd } => {
            let (path, rule) =
                ((place * path).to_svg(), if *even_odd { "evenodd" } else { "nonzero" });
            format!(r#"<path d="{path}" fill="{}" fill-rule="{rule}"/>"#, css(*color))
        }
        _ => String::new(),
    };
    let subject: String = picture.art.iter().map(fill).collect();
    (file(&(scene(backdrop, rng) + &subject)), picture.silhouette().transformed(place))
}

pub fn file(body: &str) -> String {
    let Rect { x1, y1, .. } = CANVAS;
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {x1} {y1}">{body}</svg>"#)
}

pub fn scene(backdrop: Backdrop, rng: &mut Rng) -> String {
    let [first, second] = [0; 2].map(|_| css(Color([0; 3].map(|_| rng.random_range(90..=255)))));
    let graded = |kind: &str, from: &str, to: &str| {
        format!(
            r##"<{kind}Gradient id="g" x2="0.3" y2="1"><stop stop-color="{from}"/><stop offset="1" stop-color="{to}"/>
            </{kind}Gradient><rect width="640" height="520" fill="url(#g)"/>"##
        )
    };
    match backdrop {
        Backdrop::Linear => graded("linear", &first, &second),
        Backdrop::Radial => graded("radial", &first, &second),
        Backdrop::Stripes => {
            let stripe =
                |i| format!(r#"<rect x="{}" width="80" height="520" fill="{second}"/>"#, 160 * i);
            format!(r#"<rect width="640" height="520" fill="{first}"/>"#)
                + &(0..4).map(stripe).collect::<String>()
        }
        Backdrop::Meadow => {
            let (horizon, cloud) = (rng.random_range(330..420), rng.random_range(120..400));
            graded("linear", "#7ec3f0", "#d5efff")
                + &format!(
                    r##"<circle cx="575" cy="62" r="38" fill="#ffd93b"/>
                    <ellipse cx="70" cy="60" rx="50" ry="20" fill="#fdfdfd"/>
                    <ellipse cx="{cloud}" cy="85" rx="55" ry="22" fill="#fdfdfd"/>
                    <path d="M0 {horizon}q200-90 640 30V520H0Z" fill="#9bd36a"/>
                    <path d="M0 470q420-110 640-30V520H0Z" fill="#62b146"/>"##
                )
        }
    }
}

fn css(Color([r, g, b]): Color) -> String {
    format!("rgb({r},{g},{b})")
}
