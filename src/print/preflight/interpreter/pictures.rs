//! A picture's resolution, colours and ink.

use lopdf::{Document, Object, Stream};

use super::{Interpreter, State, axes};
use crate::art::bitmap::jpeg;
use crate::geometry::Size;
use crate::model::print::ColorSpace;
use crate::print::preflight::MOST_STREAM_BYTES;
use crate::print::preflight::objects::{entry, number, numbers};

impl Interpreter<'_> {
    pub(super) fn picture(&mut self, object: &Stream, state: &State) {
        let (document, about) = (self.document, &object.dict);
        self.marks.blank = false;
        let [width, height] =
            ["Width", "Height"].map(|key| number(document, about, key).unwrap_or(0.0));
        self.marks.images.push((Size::new(width, height), axes(state.transform) / 72.0));
        let space = entry(document, about, "ColorSpace").and_then(|space| self.space(space, 0));
        self.marks.spaces.extend(space);
        if space == Some(ColorSpace::Cmyk) {
            match image_inks(document, object)
                .filter(|samples| samples.len() as f64 == 4.0 * width * height)
            {
                Some(samples) => {
                    let heaviest = samples
                        .chunks_exact(4)
                        .map(|pixel| pixel.iter().map(|&ink| u16::from(ink)).sum::<u16>())
                        .max();
                    self.marks.image_ink =
                        self.marks.image_ink.max(f64::from(heaviest.unwrap_or(0)) / 255.0);
                }
                None => self.skip("the total ink in pictures of unusual formats"),
            }
        }
    }
}

/// Office programs give a picture a soft mask even if all of it is opaque.
pub fn is_see_through(mask: &Object) -> bool {
    let Ok(mask) = mask.as_stream() else { return false };
    let samples = mask.get_plain_content_with_limit(MOST_STREAM_BYTES);
    mask.dict.has(b"Decode")
        || !samples.is_ok_and(|samples| samples.iter().all(|&alpha| alpha == 255))
}

/// A CMYK picture's samples, where 255 is solid ink.
fn image_inks(document: &Document, image: &Stream) -> Option<Vec<u8>> {
    let mut samples = if image.filters().is_ok_and(|filters| filters == [b"DCTDecode"]) {
        jpeg::cmyk_samples(&image.content).ok()?
    } else {
        image.get_plain_content_with_limit(MOST_STREAM_BYTES).ok()?
    };
    let decode = entry(document, &image.dict, "Decode").and_then(|array| numbers(document, array));
    if decode.is_some_and(|decode| decode == [1.0, 0.0].repeat(4)) {
        samples.iter_mut().for_each(|sample| *sample = !*sample);
    }
    Some(samples)
}
