//! Text as editors save it: in any encoding, with any line ending.

use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::diagnostic::Problem;

pub struct TextFile {
    /// Its lines end in a line feed.
    pub text: String,
    /// Differs whenever the bytes do.
    pub version: String,
    encoding: &'static Encoding,
    is_guess: bool,
    marked: bool,
    line_end: &'static str,
}

impl TextFile {
    pub fn read(path: &Path, most_megabytes: u64) -> Result<Self, Problem> {
        Self::of(&super::read(path, most_megabytes)?, path)
    }

    pub fn from_standard_input(most_megabytes: u64) -> Result<Self, Problem> {
        let name = Path::new("<stdin>");
        Self::of(&super::limited(std::io::stdin(), name, most_megabytes)?, name)
    }

    fn of(bytes: &[u8], path: &Path) -> Result<Self, Problem> {
        Self::decode(bytes).ok_or_else(|| {
            Problem::new(format!("`{}` is not a text file", path.display()))
                .hint("save it as plain text in UTF-8")
        })
    }

    pub fn decode(bytes: &[u8]) -> Option<Self> {
        Self::decode_as(bytes, None)
    }

    /// A byte order mark overrules even a `stated` encoding.
    pub fn decode_as(bytes: &[u8], stated: Option<&'static Encoding>) -> Option<Self> {
        let known = Encoding::for_bom(bytes).map(|(marked, _)| marked).or(stated).or(match bytes {
            // chardetng leaves UTF-16 out.
            [1..=255, 0, ..] => Some(UTF_16LE),
            [0, 1..=255, ..] => Some(UTF_16BE),
            _ => str::from_utf8(bytes).is_ok().then_some(UTF_8),
        });
        let (text, encoding, damaged) = known.unwrap_or_else(|| guess(bytes)).decode(bytes);
        (!damaged && !text.contains('\0')).then(|| Self {
            line_end: ["\r\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n"),
            text: text.replace("\r\n", "\n").replace('\r', "\n"),
            version: super::digest(bytes),
            encoding,
            is_guess: known.is_none(),
            marked: Encoding::for_bom(bytes).is_some(),
        })
    }

    /// The encoding, if it had to be guessed. In a short file the guess may well be wrong.
    pub fn guess(&self) -> Option<&'static Encoding> {
        self.is_guess.then_some(self.encoding)
    }

    /// `text` with this file's encoding, byte order mark and line ending.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let text = if self.marked { "\u{feff}" } else { "" }.to_owned()
            + &text.replace('\n', self.line_end);
        // encoding_rs reads UTF-16 but does not write it.
        if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            self.encoding.encode(&text).0.into_owned()
        }
    }
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // The hint is a Western domain. Without one, a file whose only accents are those of Hélène or
    // Anaïs is taken for Czech or Baltic.
    detector.guess(Some(b"fr"), Utf8Detection::Deny)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_written_back_as_it_was_saved() {
        let saved: [&[u8]; 6] = [
            b"a\xc3\xa9\n",
            b"\xef\xbb\xbfa\xc3\xa9\r\n",
            b"a\xe9\r",
            b"\xff\xfea\0\xe9\0\r\0\n\0",
            b"\xfe\xff\0a\0\xe9\0\n",
            b"a\0\xe9\0\n\0",
        ];
        for bytes in saved {
            let file = TextFile::decode(bytes).unwrap();
            assert_eq!((&*file.text, &*file.encode(&file.text)), ("aé\n", bytes));
        }
    }
}
