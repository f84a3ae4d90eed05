//! Reads an SVG. Flat colours stay vector; anything richer is rendered at print resolution.

mod flat;
mod parse;

use std::path::Path;

use image::{Rgba, RgbaImage};
use resvg::tiny_skia::{self as skia, Transform};

use self::flat::Flat;
use self::parse::parse;
use super::{Picture, silhouette, trace};
use crate::diagnostic::Problem;
use crate::files;
use crate::geometry::{Affine, Rect};

pub fn as_text(bytes: &[u8]) -> Option<String> {
    let opening = bytes.iter().find(|byte| {
        !matches!(byte, 0 | 0xef | 0xbb | 0xbf | 0xfe | 0xff) && !byte.is_ascii_whitespace()
    });
    (opening == Some(&b'<')).then(|| files::TextFile::decode(bytes).map(|file| file.text))?
}

/// `None` if it draws nothing. Linked images must lie in `folder`; the library has none.
pub fn read(text: &str, file: &str, folder: Option<&Path>) -> Result<Option<Picture>, Problem> {
    let tree = parse(text, file, folder)?;
    let Some(mut flat) = Flat::of(&tree) else {
        return Ok(drawn_part(&tree)
            .and_then(|part| render(&tree, part, trace::PRINT_PIXELS))
            .and_then(|pixels| trace::cut_out(pixels.into())));
    };
    if folder.is_none() {
        return Ok(Picture::from_fills(flat.fills));
    }
    flat.drop_background();
    let picture = Picture::from_fills(flat.fills);
    Ok(picture.filter(|picture| {
        let drawn =
            picture.silhouette.get_or_init(|| silhouette::of_drawing(&picture.art, !flat.filled));
        !drawn.is_empty()
    }))
}

/// The whole canvas, with `pixels` along its longer side.
pub fn render_whole(
    text: &str,
    file: &str,
    folder: &Path,
    pixels: u32,
) -> Result<RgbaImage, Problem> {
    let tree = parse(text, file, Some(folder))?;
    render(&tree, canvas(&tree), pixels).ok_or_else(|| {
        Problem::new(format!("`{file}` is too narrow to draw")).hint("give it a width and a height")
    })
}

fn canvas(tree: &usvg::Tree) -> Rect {
    Rect::new(0.0, 0.0, tree.size().width().into(), tree.size().height().into())
}

fn drawn_part(tree: &usvg::Tree) -> Option<Rect> {
    Some(to_rect(tree.root().abs_layer_bounding_box()?.to_rect()).intersect(canvas(tree)))
}

/// `pixels` is the length of the longer side.
fn render(tree: &usvg::Tree, drawn: Rect, pixels: u32) -> Option<RgbaImage> {
    let scale = f64::from(pixels) / drawn.size().max_side();
    let size = (drawn.size() * scale).floor();
    let mut pixmap = skia::Pixmap::new(size.width as u32, size.height as u32)?;
    let [a, b, c, d, e, f] = (Affine::scale(scale) * Affine::translate(-drawn.origin().to_vec2()))
        .as_coeffs()
        .map(|n| n as f32);
    resvg::render(tree, Transform::from_row(a, b, c, d, e, f), &mut pixmap.as_mut());
    let width = pixmap.width();
    Some(RgbaImage::from_fn(width, pixmap.height(), |x, y| {
        let pixel = pixmap.pixels()[(y * width + x) as usize].demultiply();
        Rgba([pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()])
    }))
}

fn to_rect(rect: skia::Rect) -> Rect {
    Rect::new(rect.left().into(), rect.top().into(), rect.right().into(), rect.bottom().into())
}
