//! Text as editors save it: UTF-8, UTF-16 or Windows-1252, with any line ending.

use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::diagnostic::Problem;

pub struct TextFile {
    /// Its lines end in a line feed.
    pub text: String,
    /// Differs whenever the bytes do.
    pub version: String,
    encoding: &'static Encoding,
    marked: bool,
    line_end: &'static str,
}

impl TextFile {
    pub fn read(path: &Path, most_megabytes: u64) -> Result<Self, Problem> {
        Self::decode(&super::read(path, most_megabytes)?).ok_or_else(|| {
            Problem::new(format!("`{}` is not a text file", path.display()))
                .hint("save it as plain text in UTF-8")
        })
    }

    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let guess = match bytes {
            [1..=255, 0, ..] => UTF_16LE,
            [0, 1..=255, ..] => UTF_16BE,
            _ if str::from_utf8(bytes).is_ok() => UTF_8,
            _ => WINDOWS_1252,
        };
        // A byte order mark overrules the guess.
        let (text, encoding, damaged) = guess.decode(bytes);
        (!damaged && !text.contains('\0')).then(|| Self {
            line_end: ["\r\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n"),
            text: text.replace("\r\n", "\n").replace('\r', "\n"),
            version: super::digest(bytes),
            encoding,
            marked: Encoding::for_bom(bytes).is_some(),
        })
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
