//! Parses an SVG within limits, with no access to files outside its own folder.

use std::path::{Component, Path};
use std::sync::Mutex;

use usvg::{Group, Node};

use crate::diagnostic::Problem;
use crate::files;
use crate::text::Bundled;

const MOST_BYTES: usize = 30_000_000;
const DEEPEST_NESTING: u32 = 200;
const MOST_ELEMENTS: usize = 50_000;
/// The renderer's arithmetic overflows on shapes much larger than this many canvases.
const FARTHEST: f32 = 500.0;
const MOST_POINTS: usize = 2_000_000;
/// Each is a pass over the whole picture.
const MOST_EFFECTS: usize = 300;
const MOST_EMBEDDED_PIXELS: f32 = 100e6;
const MOST_LINKED_MEGABYTES: u64 = 50;

pub fn parse(text: &str, file: &str, folder: Option<&Path>) -> Result<usvg::Tree, Problem> {
    let too_much = |what: String| {
        Problem::new(format!("`{file}` has more than {what}"))
            .hint("simplify it, or export it as a PNG")
    };
    if text.len() > MOST_BYTES {
        return Err(too_much(format!("{} MB", MOST_BYTES / 1_000_000)));
    }
    if nesting(text) > DEEPEST_NESTING {
        return Err(too_much(format!("{DEEPEST_NESTING} levels of nesting")));
    }
    let refused = Mutex::new(None);
    let mut resolvers = usvg::Resolvers { font: &BundledFonts, ..Default::default() };
    resolvers.image_href.resolve_string = Box::new(|href, options, resolvers| {
        let linked = folder.and_then(|folder| linked_bitmap(folder, href));
        let from_data = usvg::ImageHrefResolver::default_data_resolver();
        let image =
            linked.and_then(|bytes| from_data("text/plain", bytes.into(), options, resolvers));
        if let (None, Ok(mut refused)) = (&image, refused.lock()) {
            *refused = Some(href.to_owned());
        }
        image
    });
    let tree = usvg::Tree::from_str(text.trim_start(), &usvg::Options::default(), &resolvers)
        .map_err(|error| {
            Problem::new(format!("`{file}` is not a valid SVG: {error}"))
                .hint("open it in a drawing program and save it as plain SVG")
        })?;
    drop(resolvers);
    Load { canvas: tree.size().width().max(tree.size().height()), ..Load::default() }
        .add(tree.root())
        .map_err(too_much)?;
    match refused.into_inner().ok().flatten() {
        Some(href) => Err(Problem::new(format!(
            "`{file}` links to `{href}`, which is not a bitmap in its own folder"
        ))
        .hint("embed the image in the SVG, or put it beside the SVG")),
        None => Ok(tree),
    }
}

/// An upper bound, found before the XML parser can run out of stack.
fn nesting(text: &str) -> u32 {
    let depths = text.split('<').skip(1).scan(0u32, |depth, tag| {
        let tag = tag.split('>').next().unwrap_or(tag);
        *depth = if tag.starts_with('/') {
            depth.saturating_sub(1)
        } else {
            *depth + u32::from(!tag.starts_with(['!', '?']) && !tag.ends_with('/'))
        };
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}

/// How much work a drawing is, once its references are expanded.
#[derive(Default)]
struct Load {
    /// The longer side.
    canvas: f32,
    elements: usize,
    points: usize,
    effects: usize,
}

impl Load {
    /// `Err` names the limit that was passed.
    fn add(&mut self, group: &Group) -> Result<(), String> {
        for node in group.children() {
            self.elements += 1;
            match node {
                Node::Group(group) => {
                    self.effects += group.filters().len() + usize::from(group.mask().is_some());
                    self.add(group)?;
                }
                Node::Path(path) => {
                    self.points += path.data().points().len();
                    let (scale, stroke) = (
                        path.abs_transform().get_scale(),
                        path.stroke().map_or(0.0, |stroke| stroke.width().get()),
                    );
                    let bounds = path.data().bounds();
                    let reach = (bounds.width() + bounds.height() + stroke) * scale.0.max(scale.1);
                    if !(0.0..FARTHEST * self.canvas).contains(&reach) {
                        return Err(format!("{FARTHEST} canvases' width in one shape"));
                    }
                }
                Node::Image(image)
                    if image.size().width() * image.size().height() > MOST_EMBEDDED_PIXELS =>
                {
                    return Err(format!("{} megapixels in one image", MOST_EMBEDDED_PIXELS / 1e6));
                }
                Node::Image(_) | Node::Text(_) => {}
            }
            let limits = [
                (self.elements, MOST_ELEMENTS, "elements"),
                (self.points, MOST_POINTS, "points"),
                (self.effects, MOST_EFFECTS, "filters and masks"),
            ];
            limits.into_iter().try_for_each(|(count, most, what)| {
                if count > most { Err(format!("{most} {what}")) } else { Ok(()) }
            })?;
        }
        Ok(())
    }
}

fn linked_bitmap(folder: &Path, href: &str) -> Option<Vec<u8>> {
    let descends = Path::new(href)
        .components()
        .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    let link = descends.then(|| folder.join(href))?;
    files::note(&link);
    let path = link.canonicalize().ok()?;
    let bytes = path
        .starts_with(folder.canonicalize().ok()?)
        .then(|| files::read(&path, MOST_LINKED_MEGABYTES).ok())??;
    image::guess_format(&bytes).is_ok().then_some(bytes)
}

/// Text in an SVG is set in the bundled fonts, so that it looks the same on every machine.
struct BundledFonts;

const FONTS: [Bundled; 3] = [Bundled::Andika, Bundled::AndikaBold, Bundled::Comfortaa];

impl usvg::FontResolver for BundledFonts {
    fn select_font(&self, font: &usvg::Font) -> Option<usvg::FontKey> {
        Some(usvg::FontKey(u64::from(font.weight() >= 600)))
    }

    fn select_fallback(
        &self,
        _: char,
        _: &usvg::Font,
        _: &[usvg::FontKey],
    ) -> Option<usvg::FontKey> {
        Some(usvg::FontKey(2))
    }

    fn load(&self, key: usvg::FontKey) -> Option<usvg::FontData> {
        Some(usvg::FontData { data: FONTS.get(key.0 as usize)?.font().bytes.clone(), index: 0 })
    }
}
