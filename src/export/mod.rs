//! Writes scenes as files. Decides nothing about how they look.

pub mod pdf;
pub mod png;
pub mod svg;
