//! What kinds of puzzle share.

pub mod corridors;
pub mod counts;
pub mod digits;
pub mod grade;
pub mod grid;
pub mod lattice;
pub mod letter_spots;
pub mod lexicon;
pub mod marked;
pub mod names;
pub mod own_words;
pub mod sat;
pub mod spelling;
pub mod squares;
pub mod tally;
pub mod verdict;
pub mod vocabulary;
