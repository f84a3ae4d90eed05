//! Joins several books into one file for a copier.

use anyhow::{Context, Result};
use lopdf::{Dictionary, Document, Object, ObjectId, dictionary};

/// PDFs of our own, one after another. Each begins a sheet when the file is printed on both sides.
pub struct Stack {
    whole: Document,
    tree: ObjectId,
    pages: Vec<Object>,
    /// The first book's, which say how the file is to be printed.
    described: Option<(Dictionary, Dictionary)>,
    /// Of the last page so far.
    boxes: Dictionary,
}

impl Stack {
    pub fn new() -> Self {
        let mut whole = Document::new();
        let tree = whole.new_object_id();
        Self { whole, tree, pages: Vec::new(), described: None, boxes: Dictionary::new() }
    }

    pub fn pages(&self) -> usize {
        self.pages.len()
    }

    pub fn add(&mut self, pdf: &[u8]) -> Result<()> {
        let mut book = Document::load_mem(pdf)?;
        book.renumber_objects_with(self.whole.max_id + 1);
        for id in book.page_iter().collect::<Vec<_>>() {
            let page = book.get_dictionary_mut(id)?;
            page.set("Parent", self.tree);
            for key in ["MediaBox", "BleedBox", "TrimBox"] {
                self.boxes.set(key, page.get(key.as_bytes())?.clone());
            }
            self.pages.push(id.into());
        }
        if self.described.is_none() {
            let info = book.trailer.get_deref(b"Info", &book)?.as_dict()?;
            self.described = Some((book.catalog()?.clone(), info.clone()));
            self.whole.version.clone_from(&book.version);
            self.whole.reference_table.cross_reference_type =
                book.reference_table.cross_reference_type;
            self.whole.trailer.set("ID", book.trailer.get(b"ID")?.clone());
        }
        self.whole.max_id = book.max_id;
        self.whole.objects.extend(book.objects);
        if self.pages.len() % 2 == 1 {
            let mut blank = dictionary! { "Type" => "Page", "Parent" => self.tree, "Resources" => dictionary! {} };
            blank.extend(&self.boxes);
            self.pages.push(self.whole.add_object(blank).into());
        }
        Ok(())
    }

    pub fn finish(mut self, title: &str) -> Result<Vec<u8>> {
        let (mut catalog, mut info) = self.described.context("there is no book")?;
        let count = self.pages.len() as i64;
        self.whole.set_object(
            self.tree,
            dictionary! { "Type" => "Pages", "Count" => count, "Kids" => self.pages },
        );
        catalog.set("Pages", self.tree);
        catalog.remove(b"Outlines");
        info.set("Title", lopdf::text_string(title));
        let (root, info) = (self.whole.add_object(catalog), self.whole.add_object(info));
        self.whole.trailer.extend(&dictionary! { "Root" => root, "Info" => info });
        self.whole.prune_objects();
        self.whole.renumber_objects();
        let mut bytes = Vec::new();
        self.whole.save_to(&mut bytes)?;
        Ok(bytes)
    }
}
