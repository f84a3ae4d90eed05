//! Drops the corners of paths from a content stream. They are most of it, and no rule reads them.

/// The rest of `content`, and how many operators went. A line goes only if it is exactly one
/// `m`, `l` or `c` with its numbers, and lies outside any string or inline picture.
pub fn without_corners(content: &[u8]) -> (Vec<u8>, usize) {
    let (mut kept, mut dropped, mut in_strings, mut has_picture) = (Vec::new(), 0, 0_usize, false);
    for line in content.split_inclusive(|&byte| byte == b'\n') {
        if in_strings == 0 && !has_picture && is_corner(line.trim_ascii_end()) {
            dropped += 1;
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
    }
    (kept, dropped)
}

fn is_corner(line: &[u8]) -> bool {
    let (numbers, count) = match line {
        [numbers @ .., b' ', b'm' | b'l'] => (numbers, 2),
        [numbers @ .., b' ', b'c'] => (numbers, 6),
        _ => return false,
    };
    let is_number = |word: &[u8]| {
        word.last().is_some_and(u8::is_ascii_digit)
            && word.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'-'))
    };
    let words = numbers.split(|&byte| byte == b' ');
    words.map(|word| is_number(word).then_some(1)).sum::<Option<usize>>() == Some(count)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_corners_outside_strings_and_pictures_go() {
        let page = b"0.1 w\n1 2 m\r\n-3.5 4 l\n1 2 3 4 5 6 c\nS\n(\\() Tj\n1 2 l\n";
        assert_eq!(without_corners(page), (b"0.1 w\nS\n(\\() Tj\n".to_vec(), 4));
        for kept in [
            "0.1 w 1 2 m\n",
            "1 2\n3 4 5 6 c\n",
            "(a\n1 2 l\n) Tj",
            "BI /W 1 ID\n1 2 l\nEI",
            "1 2 3 4 5 6 cm\n",
        ] {
            assert_eq!(without_corners(kept.as_bytes()), (kept.into(), 0));
        }
    }
}
