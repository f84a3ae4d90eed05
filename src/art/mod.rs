//! Pictures: the library, users' SVGs and bitmaps, and their silhouettes.

pub mod bitmap;
