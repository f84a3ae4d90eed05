//! Reads a content stream into its operators. A form is read once, however often it is drawn.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use lopdf::Stream;
use lopdf::content::{Content, Operation};

use super::{MOST_STREAM_BYTES, paths};

/// A longer form is not kept, since a file may have one for every page.
const MOST_KEPT: usize = 2000;

pub enum Drawing {
    /// `count` includes those of the paths that were dropped.
    Read {
        operations: Vec<Operation>,
        count: usize,
    },
    Damaged,
    TooLarge,
}

/// By the addresses of one document's streams.
#[derive(Default)]
pub struct Forms(Mutex<BTreeMap<usize, Arc<Drawing>>>);

impl Drawing {
    pub fn read(content: Option<Vec<u8>>) -> Self {
        let Some(content) = content else { return Self::TooLarge };
        let (mut rest, dropped) = paths::without_complex_paths(&content);
        // Ends any last comment.
        rest.push(b'\n');
        match Content::decode_strict(&rest) {
            Ok(Content { operations }) => {
                Self::Read { count: operations.len() + dropped, operations }
            }
            Err(_) => Self::Damaged,
        }
    }
}

impl Forms {
    pub fn read(&self, form: &Stream) -> Arc<Drawing> {
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let address = std::ptr::from_ref(form).addr();
        if let Some(drawing) = known().get(&address) {
            return drawing.clone();
        }
        let content = form.get_plain_content_with_limit(MOST_STREAM_BYTES).ok();
        let drawing = Arc::new(Drawing::read(content));
        if !matches!(&*drawing, Drawing::Read { operations, .. } if operations.len() > MOST_KEPT) {
            known().insert(address, drawing.clone());
        }
        drawing
    }
}
