//! What kinds of puzzle share.

pub mod digits;
pub mod grade;
pub mod grid;
pub mod lattice;
pub mod lexicon;
pub mod marked;
pub mod sat;
pub mod spelling;
pub mod verdict;
