//! Reads an SVG. Flat colours stay vector; anything richer is rendered at print resolution.

mod audit;
mod css;
mod flat;
mod fonts;
mod images;
mod layers;
mod loss;
mod parse;
mod setting;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::Arc;

use image::{Rgba, RgbaImage};
use resvg::tiny_skia::{self as skia, Transform};

use self::flat::Flat;
pub use self::flat::to_bez;
use self::images::Images;
use self::layers::Layer;
use self::parse::parse;
use self::setting::Setting;
use super::bitmap::{self, Bitmap};
use super::{Picture, silhouette, trace};
use crate::diagnostic::Problem;
use crate::geometry::{Affine, Rect};
use crate::scene::Item;

/// `None` if it draws nothing. Linked images must lie in `folder`; the library has none.
pub fn read(bytes: &[u8], file: &str, folder: Option<&Path>) -> Result<Option<Picture>, Problem> {
    let (tree, mut warnings) = parse(bytes, Images { file, folder, ..Images::default() })?;
    let picture = match folder {
        Some(_) => subject(&tree),
        None => Flat::of(&tree, None)
            .map_or_else(|| rendered(&tree, None), |flat| Picture::from_fills(flat.fills)),
    };
    match picture {
        // Nobody can mend a picture of the library's.
        Some(picture) if folder.is_none() => Ok(Some(Picture { warnings: Vec::new(), ..picture })),
        Some(mut picture) => {
            warnings.append(&mut picture.warnings);
            Ok(Some(Picture { warnings, ..picture }))
        }
        None => match warnings.into_iter().next() {
            Some(Problem { message, hint }) => {
                Err(Problem { message: format!("`{file}` shows no shape: {message}"), hint })
            }
            None => Ok(None),
        },
    }
}

/// The whole canvas, with `pixels` along its longer side.
pub fn render_whole(
    bytes: &[u8],
    file: &str,
    folder: &Path,
    pixels: u32,
) -> Result<Bitmap, Problem> {
    let (tree, warnings) =
        parse(bytes, Images { file, folder: Some(folder), ..Images::default() })?;
    let pixels = render(&tree, canvas(&tree), pixels).ok_or_else(|| {
        Problem::new(format!("`{file}` is too narrow to draw")).hint("give it a width and a height")
    })?;
    Ok(Bitmap { pixels: pixels.into(), warnings })
}

/// A user's picture, less any backdrop.
fn subject(tree: &usvg::Tree) -> Option<Picture> {
    let Setting { subject, doubt, refusal } = Setting::of(tree);
    let layers = subject.as_deref();
    let mut picture = match Flat::of(tree, layers) {
        Some(flat) => {
            let original = layers.and_then(|_| original(tree, flat.scale));
            drawing(flat, original)
        }
        None => rendered(tree, layers),
    }?;
    picture.reading.doubts.extend(doubt);
    picture.reading.refusal = picture.reading.refusal.or(refusal);
    Some(picture)
}

/// Of all the tree, or of only some `layers`.
fn rendered(tree: &usvg::Tree, layers: Option<&[Layer]>) -> Option<Picture> {
    let part = drawn_part(tree)?;
    let Some(layers) = layers else {
        return trace::cut_out(render(tree, part, trace::PRINT_PIXELS)?.into());
    };
    let pixmap = painted(part, trace::PRINT_PIXELS, |view, pixmap| {
        layers.iter().for_each(|layer| layer.render(view, pixmap));
    });
    let mut picture = trace::cut_out(to_image(&pixmap?).into())?;
    if let Some(Item::Image { pixels, .. }) = &mut picture.reading.original {
        *pixels = Arc::new(bitmap::on_white(render(tree, part, trace::ORIGINAL_PIXELS)?.into()));
    }
    Some(picture)
}

/// All that is drawn, at `scale` times the tree's own size.
fn original(tree: &usvg::Tree, scale: f64) -> Option<Item> {
    let part = drawn_part(tree)?;
    let pixels = bitmap::on_white(render(tree, part, trace::ORIGINAL_PIXELS)?.into());
    Some(Item::Image { pixels: Arc::new(pixels), area: part.scale_from_origin(scale) })
}

/// A user's flat drawing, which may be only lines.
fn drawing(flat: Flat, original: Option<Item>) -> Option<Picture> {
    let overflows = flat.overflows();
    let mut picture = Picture::from_fills_of(flat.fills, original)?;
    let shape = silhouette::of_drawing(&picture.art, !flat.filled);
    if shape.is_empty() {
        return None;
    }
    picture.silhouette = shape.into();
    if overflows {
        picture.warnings.push(
            Problem::new("shapes reach beyond the canvas, and are drawn whole instead of cropped")
                .hint("fit the canvas to the drawing, or clip the shapes to it"),
        );
    }
    Some(picture)
}

fn canvas(tree: &usvg::Tree) -> Rect {
    Rect::new(0.0, 0.0, tree.size().width().into(), tree.size().height().into())
}

fn drawn_part(tree: &usvg::Tree) -> Option<Rect> {
    Some(to_rect(tree.root().abs_layer_bounding_box()?.to_rect()).intersect(canvas(tree)))
}

/// `pixels` is the length of the longer side.
fn render(tree: &usvg::Tree, drawn: Rect, pixels: u32) -> Option<RgbaImage> {
    let paint = |view, pixmap: &mut skia::Pixmap| resvg::render(tree, view, &mut pixmap.as_mut());
    Some(to_image(&painted(drawn, pixels, paint)?))
}

fn painted(
    drawn: Rect,
    pixels: u32,
    paint: impl FnOnce(Transform, &mut skia::Pixmap),
) -> Option<skia::Pixmap> {
    let scale = f64::from(pixels) / drawn.size().max_side();
    let size = (drawn.size() * scale).floor();
    let mut pixmap = skia::Pixmap::new(size.width as u32, size.height as u32)?;
    let [a, b, c, d, e, f] = (Affine::scale(scale) * Affine::translate(-drawn.origin().to_vec2()))
        .as_coeffs()
        .map(|n| n as f32);
    paint(Transform::from_row(a, b, c, d, e, f), &mut pixmap);
    Some(pixmap)
}

fn to_image(pixmap: &skia::Pixmap) -> RgbaImage {
    let width = pixmap.width();
    RgbaImage::from_fn(width, pixmap.height(), |x, y| {
        let pixel = pixmap.pixels()[(y * width + x) as usize].demultiply();
        Rgba([pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()])
    })
}

fn to_rect(rect: skia::Rect) -> Rect {
    Rect::new(rect.left().into(), rect.top().into(), rect.right().into(), rect.bottom().into())
}
