//! Keeps a book's finished files in the cache, so that an unchanged book is not set again.

use super::made_book::Exported;
use super::{MadeBook, Pictures, Services};
use crate::diagnostic::{Errors, Problem};

/// `fingerprint` is that of the spec which `made` came from.
pub fn or_exported(
    made: &MadeBook,
    fingerprint: &[u8],
    stem: &str,
    pictures: &Pictures,
    services: Services,
) -> Result<Exported, Errors> {
    let key = postcard::to_allocvec(&(fingerprint, stem, pictures)).ok();
    let Some((cache, key)) = services.cache.zip(key) else {
        return made.export(stem, pictures, services);
    };
    if let Some(kept) = cache.get_book(&key).and_then(|bytes| decoded(&bytes)) {
        return Ok(kept);
    }
    let exported = made.export(stem, pictures, services)?;
    if let Some(index) = index(&exported) {
        let contents = exported.files.iter().map(|(_, bytes)| &bytes[..]);
        cache.put_book(&key, &Vec::from_iter([&index[..]].into_iter().chain(contents)));
    }
    Ok(exported)
}

/// An entry is this, and then the files' contents end to end.
fn index(Exported { files, warnings, names }: &Exported) -> Option<Vec<u8>> {
    let lengths: Vec<_> = files.iter().map(|(name, bytes)| (name, bytes.len())).collect();
    postcard::to_allocvec(&(lengths, warnings, names)).ok()
}

fn decoded(entry: &[u8]) -> Option<Exported> {
    type Index = (Vec<(String, usize)>, Vec<Problem>, super::report::Names);
    let ((lengths, warnings, names), mut rest) = postcard::take_from_bytes::<Index>(entry).ok()?;
    let file = |(name, length)| Some((name, rest.split_off(..length)?.to_vec()));
    Some(Exported { files: lengths.into_iter().map(file).collect::<Option<_>>()?, warnings, names })
}
