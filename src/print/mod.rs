//! What a printer gets besides the pages: booklets, the upload form, and a check of the file.

pub mod booklet;
pub mod hairline;
pub mod merge;
pub mod preflight;
mod upload;

pub use upload::UploadForm;
