//! Paths in a content stream. They are most of it, and the rules read only the simplest.

use kurbo::PathEl;

use crate::geometry::{Point, Rect, Shape};

/// Stands for a stretch of path that has been dropped.
const SOME_CURVE: &[u8] = b"c\n";

/// Adds what a path operator draws. Curves lose their shape, which no rule reads.
pub fn extend(path: &mut Vec<PathEl>, operator: &str, values: &[f64]) {
    match (operator, values) {
        ("m", &[x, y]) => path.push(PathEl::MoveTo((x, y).into())),
        ("l", &[x, y]) => path.push(PathEl::LineTo((x, y).into())),
        ("re", &[x, y, width, height]) => {
            path.extend(Rect::new(x, y, x + width, y + height).path_elements(0.0))
        }
        _ => path.push(PathEl::QuadTo(Point::ZERO, Point::ZERO)),
    }
}

/// `content` without the paths that cannot be bars, and how many operators went. A line goes only
/// if it is exactly one `m`, `l` or `c` with its numbers, or `h`, outside any string or inline picture.
pub fn without_complex_paths(content: &[u8]) -> (Vec<u8>, usize) {
    let (mut kept, mut dropped, mut in_strings, mut has_picture) = (Vec::new(), 0, 0_usize, false);
    // Where the present run of path operators began in `kept`, and its last shape's straight sides.
    let (mut run_start, mut sides, mut is_complex) = (0, 0, false);
    for line in content.split_inclusive(|&byte| byte == b'\n') {
        if let Some(operator) =
            path_operator(line.trim_ascii_end()).filter(|_| in_strings == 0 && !has_picture)
        {
            sides = if operator == b'l' { sides + 1 } else { 0 };
            if is_complex {
                dropped += 1;
            } else if operator == b'c' || sides > 4 {
                is_complex = true;
                kept.truncate(run_start);
                kept.extend_from_slice(SOME_CURVE);
            } else {
                kept.extend_from_slice(line);
            }
            continue;
        }
        let mut bytes = line.iter();
        while let Some(byte) = bytes.next() {
            match byte {
                b'\\' => drop(bytes.next()),
                b'(' => in_strings += 1,
                b')' => in_strings = in_strings.saturating_sub(1),
                b'B' if in_strings == 0 => has_picture |= bytes.as_slice().starts_with(b"I"),
                _ => {}
            }
        }
        kept.extend_from_slice(line);
        (run_start, sides, is_complex) = (kept.len(), 0, false);
    }
    (kept, dropped)
}

fn path_operator(line: &[u8]) -> Option<u8> {
    let (numbers, count) = match line {
        [numbers @ .., b' ', b'm' | b'l'] => (numbers, 2),
        [numbers @ .., b' ', b'c'] => (numbers, 6),
        b"h" => return Some(b'h'),
        _ => return None,
    };
    let (mut found, mut last) = (1, b' ');
    for &byte in numbers {
        match byte {
            b'0'..=b'9' | b'.' | b'-' => {}
            b' ' if last.is_ascii_digit() => found += 1,
            _ => return None,
        }
        last = byte;
    }
    line.last().copied().filter(|_| found == count && last.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_complex_paths_outside_strings_and_pictures_go() {
        let page = b"0.1 w\n1 2 m\r\n-3.5 4 l\n1 2 3 4 5 6 c\nh\nS\n(\\() Tj\n1 2 3 4 5 6 c\n";
        assert_eq!(without_complex_paths(page), (b"0.1 w\nc\nS\n(\\() Tj\nc\n".to_vec(), 1));
        for kept in [
            "0 0 m\n9 0 l\n9 1 l\n0 1 l\n0 0 l\nh\nf\n",
            "0.1 w 1 2 3 4 5 6 c\n",
            "1 2\n3 4 5 6 c\n",
            "(a\n1 2 3 4 5 6 c\n) Tj",
            "BI /W 1 ID\n1 2 3 4 5 6 c\nEI",
            "1 2 3 4 5 6 cm\n",
        ] {
            assert_eq!(without_complex_paths(kept.as_bytes()), (kept.into(), 0));
        }
    }
}
