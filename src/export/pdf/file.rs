//! A PDF's structure: its streams, pages, bookmarks and ID.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::{Filter, Name, Pdf, Ref, Stream, TextStr};
use sha2::{Digest, Sha256};

use super::about::{self, About};
use crate::art::SIDE;
use crate::geometry::{MM_PER_POINT, Rect, Size};
use crate::model::print::Print;
use crate::scene::Scene;

/// Higher levels take twice as long, for a few percent.
const COMPRESSION: Compression = Compression::new(2);

pub struct File {
    pub pdf: Pdf,
    next: Ref,
    /// Of every stream, for the file's ID.
    digest: Sha256,
}

/// A stream's bytes, as they are stored.
pub struct Packed {
    pub bytes: Vec<u8>,
    pub filter: Filter,
}

/// What is kept of a page once its content is written.
pub struct Sheet {
    id: Ref,
    content: Ref,
    size: Size,
    trim: Rect,
    bookmark: Option<String>,
}

impl Packed {
    pub fn flate(plain: &[u8]) -> Self {
        let mut encoder = ZlibEncoder::new(Vec::new(), COMPRESSION);
        let bytes = encoder.write_all(plain).and_then(|()| encoder.finish());
        Self { bytes: bytes.expect("writing to memory succeeds"), filter: Filter::FlateDecode }
    }
}

impl Sheet {
    pub fn of(page: &Scene, id: Ref, content: Ref) -> Self {
        Self { id, content, size: page.size, trim: page.trim, bookmark: page.bookmark.clone() }
    }

    fn to_box(&self, area: Rect) -> pdf_writer::Rect {
        // Rounded down, or a renderer gives an A5 page one more row of pixels and stretches it.
        let points = |mm: f64| ((mm / MM_PER_POINT * 1e4 + 1e-3).floor() / 1e4) as f32 + 0.0;
        let [x0, y0, x1, y1] =
            [area.x0, self.size.height - area.y1, area.x1, self.size.height - area.y0].map(points);
        pdf_writer::Rect::new(x0, y0, x1, y1)
    }
}

impl File {
    pub fn new() -> Self {
        let mut pdf = Pdf::new();
        // The latest that PDF/X-1a:2001 allows.
        pdf.set_version(1, 3);
        Self { pdf, next: Ref::new(1), digest: Sha256::new() }
    }

    pub fn reserve(&mut self) -> Ref {
        self.next.bump()
    }

    pub fn stream<'a>(&'a mut self, id: Ref, packed: &'a Packed) -> Stream<'a> {
        self.digest.update(&packed.bytes);
        let mut stream = self.pdf.stream(id, &packed.bytes);
        stream.filter(packed.filter);
        stream
    }

    /// A stamp, which draws the `inner` ones.
    pub fn form(&mut self, id: Ref, content: &Packed, inner: &[(String, Ref)]) {
        let mut form = self.stream(id, content);
        form.pair(Name(b"Type"), Name(b"XObject")).pair(Name(b"Subtype"), Name(b"Form"));
        let far = SIDE as f32 + 1.0;
        form.pair(Name(b"BBox"), pdf_writer::Rect::new(-1.0, -1.0, far, far));
        let inner = inner.iter().map(|(name, id)| (Name(name.as_bytes()), *id));
        form.insert(Name(b"Resources")).dict().insert(Name(b"XObject")).dict().pairs(inner);
    }

    pub fn finish(
        mut self,
        sheets: &[Sheet],
        resources: Ref,
        about: &About,
        print: &Print,
    ) -> Vec<u8> {
        let [tree, root, info] = [(); 3].map(|()| self.reserve());
        self.pdf.pages(tree).kids(sheets.iter().map(|sheet| sheet.id)).count(sheets.len() as i32);
        for sheet in sheets {
            let whole = sheet.to_box(sheet.size.to_rect());
            let mut page = self.pdf.page(sheet.id);
            page.parent(tree).media_box(whole).bleed_box(whole).trim_box(sheet.to_box(sheet.trim));
            page.contents(sheet.content).pair(Name(b"Resources"), resources);
        }
        let outline = print.profile.navigation.then(|| self.outline(sheets)).flatten();
        let mut catalog = self.pdf.catalog(root);
        catalog.pages(tree);
        if let Some(outline) = outline {
            catalog.outlines(outline);
        }
        if print.profile.pdf_x {
            about::name_the_press(&mut catalog);
        }
        drop(catalog);
        about.write(self.pdf.document_info(info), print);
        let id = self.digest.chain_update(&about.title).finalize()[..16].to_vec();
        self.pdf.set_file_id((id.clone(), id));
        self.pdf.finish()
    }

    /// `None` if no page has a bookmark.
    fn outline(&mut self, sheets: &[Sheet]) -> Option<Ref> {
        let marked = sheets.iter().filter_map(|sheet| Some((sheet.id, sheet.bookmark.as_ref()?)));
        let marks: Vec<_> = marked.map(|(page, title)| (self.reserve(), page, title)).collect();
        let (first, last, root) = (marks.first()?.0, marks.last()?.0, self.reserve());
        self.pdf.outline(root).first(first).last(last).count(marks.len() as i32);
        for (i, &(id, page, title)) in marks.iter().enumerate() {
            let mut item = self.pdf.outline_item(id);
            item.title(TextStr(title)).parent(root).dest().page(page).fit();
            if let Some(&(earlier, ..)) = marks[..i].last() {
                item.prev(earlier);
            }
            if let Some(&(later, ..)) = marks.get(i + 1) {
                item.next(later);
            }
        }
        Some(root)
    }
}
