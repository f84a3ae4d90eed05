//! Decodes a photo or drawing into upright pixels.

use image::DynamicImage;

use crate::diagnostic::Problem;

/// `name` is the file's, for messages.
pub fn decode(bytes: &[u8], name: &str) -> Result<DynamicImage, Problem> {
    image::load_from_memory(bytes)
        .map_err(|error| Problem::new(format!("cannot read `{name}`: {error}")))
}
