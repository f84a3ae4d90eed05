//! How a word is written into squares, one letter to each.

use unicode_normalization::UnicodeNormalization;

/// What a word may hold that takes no square.
const JOINERS: [char; 6] = [' ', '-', '‐', '\'', '’', '.'];

#[derive(Clone, Copy)]
pub enum Spelling {
    /// Latin letters lose their accents and ligatures, but for a language's own letters.
    Unaccented { except: &'static str },
    /// For a language whose custom is unknown.
    AsWritten,
}

impl Spelling {
    /// In capitals. `None` if the word holds a digit or a sign.
    pub fn letters(self, word: &str) -> Option<Vec<char>> {
        let letter = |capital: char| match self {
            _ if !capital.is_alphabetic() => None,
            Self::Unaccented { except } if !except.contains(capital) => Some(unaccented(capital)),
            _ => Some(capital),
        };
        let mut capitals = word.to_uppercase();
        if matches!(self, Self::Unaccented { .. }) {
            capitals = capitals.replace('Œ', "OE").replace('Æ', "AE");
        }
        capitals.nfc().filter(|c| !JOINERS.contains(c)).map(letter).collect()
    }
}

/// A Latin letter without its accent. Any other is left as it is.
pub fn unaccented(letter: char) -> char {
    if letter.is_ascii() {
        letter
    } else {
        letter.nfd().next().filter(char::is_ascii).unwrap_or(letter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn accents_follow_the_languages_custom() {
        let spelt = |spelling: Spelling, word| spelling.letters(word).map(String::from_iter);
        let [english, spanish] = ["", "Ñ"].map(|except| Spelling::Unaccented { except });
        assert_eq!(spelt(spanish, "Pingüino añil, león"), None);
        assert_eq!(spelt(spanish, "pingüino an\u{303}il león").unwrap(), "PINGUINOAÑILLEON");
        assert_eq!(spelt(english, "Zoë O’Neil-Peña").unwrap(), "ZOEONEILPENA");
        assert_eq!(spelt(english, "cœur Lætitia Fuß").unwrap(), "COEURLAETITIAFUSS");
        assert_eq!(spelt(english, "Майя").unwrap(), "МАЙЯ");
        assert_eq!(spelt(Spelling::AsWritten, "äiti").unwrap(), "ÄITI");
        assert_eq!(spelt(english, "R2D2"), None);
    }
}
