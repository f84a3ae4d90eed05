//! Spells drawing operators, one to a line. Points are most of a book, so they are written as
//! whole hundredths, which is several times as fast as pdf-writer's floats.

use std::array::from_fn;
use std::io::Write;
use std::sync::LazyLock;

use crate::geometry::Point;

/// Some bytes, and how many of them count.
type Spelt = ([u8; 4], u8);

/// Every number of millimetres on a page.
static WHOLES: LazyLock<[Spelt; 500]> =
    LazyLock::new(|| from_fn(|whole| spelt(&whole.to_string())));
/// What follows them, for each number of hundredths.
static PARTS: LazyLock<[Spelt; 100]> = LazyLock::new(|| {
    from_fn(|part| spelt(&format!("{} ", format!(".{part:02}").trim_end_matches(['0', '.']))))
});

fn spelt(text: &str) -> Spelt {
    (from_fn(|i| text.as_bytes().get(i).copied().unwrap_or(0)), text.len() as u8)
}

#[derive(Default)]
pub struct Operators(pub Vec<u8>);

/// A hundredth of a millimetre is finer than any press, and short numbers keep the file small.
pub fn rounded(value: f64) -> f64 {
    in_hundredths(value) as f64 / 100.0
}

fn in_hundredths(value: f64) -> i64 {
    (value * 100.0 + 0.5f64.copysign(value)) as i64
}

impl Operators {
    /// Ends the line.
    #[inline]
    pub fn op(&mut self, operator: &str) {
        self.0.extend_from_slice(operator.as_bytes());
        self.0.push(b'\n');
    }

    /// One of our own, which needs no escapes.
    pub fn name(&mut self, name: &str) -> &mut Self {
        write!(self.0, "/{name} ").ok();
        self
    }

    pub fn point(&mut self, point: Point) -> &mut Self {
        self.hundredths(point.x).hundredths(point.y)
    }

    #[inline]
    pub fn hundredths(&mut self, value: f64) -> &mut Self {
        let count = in_hundredths(value);
        if count < 0 {
            self.0.push(b'-');
        }
        let (whole, part) = (count.unsigned_abs() / 100, count.unsigned_abs() % 100);
        match WHOLES.get(whole as usize) {
            Some(spelt) => self.short(spelt),
            None => self.0.extend_from_slice(itoa::Buffer::new().format(whole).as_bytes()),
        }
        self.short(&PARTS[part as usize]);
        self
    }

    /// A copy of a fixed length needs no call.
    fn short(&mut self, (bytes, length): &Spelt) {
        let end = self.0.len() + usize::from(*length);
        self.0.extend_from_slice(bytes);
        self.0.truncate(end);
    }

    /// As finely as a PDF's numbers go.
    pub fn exact(&mut self, values: impl IntoIterator<Item = f64>) -> &mut Self {
        for value in values {
            write!(self.0, "{} ", value as f32 + 0.0).ok();
        }
        self
    }

    /// Each with how far to move back after it.
    pub fn glyphs(&mut self, kerned: impl Iterator<Item = (u16, f64)>) -> &mut Self {
        self.0.extend_from_slice(b"[<");
        for (glyph, kerning) in kerned {
            write!(self.0, "{glyph:04X}").ok();
            if kerning != 0.0 {
                write!(self.0, ">{kerning}<").ok();
            }
        }
        self.0.extend_from_slice(b">] ");
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_short_and_have_no_exponent() {
        let mut line = Operators::default();
        for value in [0.0, -0.004, -0.05, 1.204, 12.996, -215.9, 12345.6] {
            line.hundredths(value);
        }
        line.exact([-0.0, 1e-7]).glyphs([(1, -12.0), (300, 0.0), (2, 0.0)].into_iter()).op("TJ");
        let expected = "0 0 -0.05 1.2 13 -215.9 12345.6 0 0.0000001 [<0001>-12<012C0002>] TJ\n";
        assert_eq!(String::from_utf8(line.0).unwrap(), expected);
    }
}
