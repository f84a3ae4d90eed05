//! Makes typed text printable, or says why it is not.

use unicode_normalization::UnicodeNormalization;

use super::Typeface;
use crate::diagnostic::Problem;

/// Composes accents, drops invisible marks, and tidies spaces. Line breaks stay.
pub fn clean(typed: &str) -> String {
    let invisible = |c: &char| matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{fe0f}' | '\u{feff}');
    let visible: String = typed.chars().filter(|c| !invisible(c)).nfc().collect();
    let lines =
        visible.trim().lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    lines.collect::<Vec<_>>().join("\n")
}

pub fn ensure_printable(text: &str, typeface: &Typeface) -> Result<(), Problem> {
    if let Some(script) = text.chars().find_map(right_to_left_script) {
        return Err(Problem::new(format!(
            "this text is in {script}, and bookc cannot set right-to-left text"
        ))
        .hint("write it in a left-to-right script"));
    }
    match typeface.lacks(text) {
        Some(c) => Err(Problem::new(format!(
            "no font has the character `{}` (U+{:04X})",
            c.escape_debug(),
            u32::from(c)
        ))
        .hint("remove it, or add a font that has it: `[book] fonts = [\"my-font.ttf\"]`")),
        None => Ok(()),
    }
}

fn right_to_left_script(c: char) -> Option<&'static str> {
    match u32::from(c) {
        0x0590..=0x05ff | 0xfb1d..=0xfb4f => Some("Hebrew script"),
        0x0600..=0x06ff | 0x0750..=0x077f | 0x0870..=0x08ff | 0xfb50..=0xfdff | 0xfe70..=0xfefc => {
            Some("Arabic script")
        }
        0x0700..=0x086f | 0x10800..=0x10fff | 0x1e800..=0x1efff => Some("a right-to-left script"),
        _ => None,
    }
}
