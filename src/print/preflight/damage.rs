//! Finds damage that a forgiving PDF reader would pass over.

use std::collections::BTreeSet;
use std::io::{self, Read};

use flate2::read::ZlibDecoder;
use lopdf::xref::{XrefEntry, XrefRecovery};
use lopdf::{Document, Object, ObjectId, Stream};
use rayon::prelude::*;

use super::MOST_STREAM_BYTES;
use super::objects::{dictionary, name, number};
use crate::art::bitmap;
use crate::diagnostic::Problem;

/// PDF reads zero bytes as spaces, but no program writes this many of them for one.
const ZERO_RUN: usize = 16;

/// Gives what it could not check.
pub fn check(document: &Document, file: &[u8]) -> Result<Option<&'static str>, Problem> {
    // Without its password nothing has been loaded, and that has a message of its own.
    if document.is_encrypted() {
        return Ok(None);
    }
    let damaged = |why: &str| {
        Err(Problem::new(format!("the PDF is damaged: {why}")).hint("copy or export it again"))
    };
    if document.xref_recovery == Some(XrefRecovery::Reconstructed) {
        return damaged("its index is broken, or it is cut short");
    }
    if lacks_objects(document) {
        return damaged("parts of it are missing");
    }
    let streams: Vec<_> = (document.objects.iter())
        .filter_map(|(&id, object)| Some((id, object.as_stream().ok()?)))
        .collect();
    if streams.par_iter().any(|(_, stream)| is_corrupt(stream)) {
        return damaged("a page, font or picture in it cannot be unpacked");
    }
    let binary = binary_streams(document, &streams);
    // An earlier revision's streams are in the file, but were not loaded.
    if document.revision_count() == 1 {
        let end = file.iter().rposition(|&byte| byte != 0).unwrap_or(0);
        let expected: usize = binary.iter().map(|stream| zeros_in_runs(&stream.content)).sum();
        if zeros_in_runs(&file[..end]) > expected {
            return damaged("part of it has been overwritten with zeros");
        }
    }
    let has_no_checksum = |stream: &&Stream| !filters(stream).contains(&b"FlateDecode".as_slice());
    Ok(binary
        .iter()
        .any(has_no_checksum)
        .then_some("slight damage to pictures and fonts that have no checksum"))
}

fn lacks_objects(document: &Document) -> bool {
    let loaded: BTreeSet<_> = document.objects.keys().map(|(number, _)| *number).collect();
    let mut listed = document.reference_table.entries.iter().filter(|(_, entry)| match entry {
        // macOS lists objects that it never wrote, at offset 0.
        XrefEntry::Normal { offset, .. } => *offset > 0,
        other => matches!(other, XrefEntry::Compressed { .. }),
    });
    // Decryption removes the object that describes it.
    if !document.was_encrypted() && listed.any(|(number, _)| !loaded.contains(number)) {
        return true;
    }
    let tree = document.catalog().ok().and_then(|catalog| dictionary(document, catalog, "Pages"));
    let promised = tree.and_then(|tree| number(document, tree, "Count"));
    promised.is_some_and(|pages| pages > document.page_iter().count() as f64)
}

/// lopdf keeps whatever it could inflate, and ignores the checksum.
fn is_corrupt(stream: &Stream) -> bool {
    let filters = filters(stream);
    let Some((&last, outer)) = filters.split_last().filter(|_| !stream.content.is_empty()) else {
        return false;
    };
    if !matches!(last, b"FlateDecode" | b"DCTDecode") {
        return false;
    }
    let mut packed = stream.content.clone();
    for &filter in outer {
        let layer =
            Stream::new(lopdf::dictionary! { "Filter" => Object::Name(filter.into()) }, packed);
        match layer.decompressed_content_with_limit(MOST_STREAM_BYTES) {
            Ok(inner) => packed = inner,
            Err(_) => return true,
        }
    }
    if last == b"DCTDecode" {
        // Data of the wrong length may be a sloppy encoder's, but not together with a run of zeros.
        let is_overwritten = zeros_in_runs(&packed) > 0 && bitmap::hidden_damage(&packed).is_some();
        return is_overwritten || bitmap::decode(&packed, "").is_err();
    }
    io::copy(&mut ZlibDecoder::new(&packed[..]).take(MOST_STREAM_BYTES as u64), &mut io::sink())
        .is_err()
}

/// Those that may rightly hold runs of zeros: all but drawing and XML in plain text.
fn binary_streams<'a>(document: &Document, streams: &[(ObjectId, &'a Stream)]) -> Vec<&'a Stream> {
    let of_pages: BTreeSet<_> =
        document.page_iter().flat_map(|page| document.get_page_contents(page)).collect();
    let is_text = |id: &ObjectId, stream: &Stream| {
        let subtype = name(document, &stream.dict, "Subtype");
        let has_inline_picture = || stream.content.windows(2).any(|pair| pair == b"BI");
        (of_pages.contains(id) || matches!(subtype, Some(b"Form" | b"XML")))
            && filters(stream).is_empty()
            && !has_inline_picture()
    };
    streams.iter().filter(|(id, stream)| !is_text(id, stream)).map(|(_, stream)| *stream).collect()
}

fn filters(stream: &Stream) -> Vec<&[u8]> {
    stream.filters().unwrap_or_default()
}

fn zeros_in_runs(bytes: &[u8]) -> usize {
    bytes.split(|&byte| byte != 0).map(<[u8]>::len).filter(|&run| run >= ZERO_RUN).sum()
}
