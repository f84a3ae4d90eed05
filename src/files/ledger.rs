//! Sums up the contents of the files that a piece of work reads, for the cache of books.

use std::cell::RefCell;
use std::path::Path;

use sha2::{Digest, Sha256};

thread_local! {
    static OPEN: RefCell<Option<Sha256>> = const { RefCell::new(None) };
}

/// The ledger of interrupted work. A thread takes up other books in the middle of parallel work.
struct SetAside(Option<Sha256>);

impl Drop for SetAside {
    fn drop(&mut self) {
        OPEN.set(self.0.take());
    }
}

/// Runs `work`, and gives a hash of the names and bytes that it read on this thread.
pub fn digest_of_reads<T>(work: impl FnOnce() -> T) -> (T, [u8; 32]) {
    let _outer = SetAside(OPEN.replace(Some(Sha256::new())));
    let result = work();
    (result, OPEN.take().unwrap_or_default().finalize().into())
}

pub(super) fn enter(path: &Path, bytes: &[u8]) {
    OPEN.with_borrow_mut(|open| {
        if let Some(ledger) = open {
            ledger.update(Sha256::digest(path.as_os_str().as_encoded_bytes()));
            ledger.update(Sha256::digest(bytes));
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn interrupted_work_keeps_its_own_reads() {
        let read = |bytes: &[u8]| enter(Path::new("a"), bytes);
        let around = |first: &[u8], between: fn()| {
            digest_of_reads(|| (read(first), std::panic::catch_unwind(between), read(b"z"))).1
        };
        let plain = around(b"1", || ());
        assert_ne!(plain, around(b"2", || ()));
        assert_eq!(plain, around(b"1", || digest_of_reads(|| enter(Path::new("b"), b"3")).0));
        assert_eq!(plain, around(b"1", || digest_of_reads(|| panic!("a crash")).0));
    }
}
