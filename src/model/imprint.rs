//! What a published book says of itself.

use std::fmt;

use crate::diagnostic::Problem;

#[derive(Default)]
pub struct Imprint {
    pub subtitle: Option<String>,
    pub author: Option<String>,
    pub publisher: Option<String>,
    /// The whole notice.
    pub copyright: Option<String>,
    pub isbn: Option<Isbn>,
    pub blurb: Option<String>,
    pub volume: Option<u32>,
}

pub struct Isbn {
    pub digits: [u8; 13],
    /// With the hyphens that it was typed with.
    written: String,
}

impl Imprint {
    pub fn has_title_page(&self) -> bool {
        self.subtitle.is_some() || self.has_copyright_page()
    }

    pub fn has_copyright_page(&self) -> bool {
        self.isbn.is_some()
            || [&self.author, &self.publisher, &self.copyright].iter().any(|one| one.is_some())
    }

    /// Whether it has anything that belongs on a back cover.
    pub fn wants_back(&self) -> bool {
        self.isbn.is_some() || self.blurb.is_some()
    }
}

impl Isbn {
    /// Of 13 digits, or an old one of 10.
    pub fn read(typed: &str) -> Result<Self, Problem> {
        let upper = typed.trim().to_uppercase();
        let labels = ["ISBN-13", "ISBN-10", "ISBN"];
        let number = labels.iter().find_map(|label| upper.strip_prefix(label)).unwrap_or(&upper);
        let is_gap = |c: char| c.is_whitespace() || ":-‐‑–—".contains(c);
        let mut groups: Vec<_> = number.split(is_gap).filter(|group| !group.is_empty()).collect();
        let signs = groups.concat();
        let value = |(i, sign): (usize, char)| match sign {
            'X' if i == 9 && signs.len() == 10 => Some(10),
            _ => sign.to_digit(10).map(|digit| digit as u8),
        };
        let values: Vec<_> =
            signs.chars().enumerate().map(value).collect::<Option<_>>().unwrap_or_default();
        let (body, is_sound): (Vec<_>, _) = match values[..] {
            [9, 7, 8 | 9, ..] if values.len() == 13 => {
                (values[..12].into(), values[12] == check_digit(&values[..12]))
            }
            _ if values.len() == 10 => {
                groups.insert(0, "978");
                let sum: u32 = values.iter().rev().zip(1..).map(|(&v, by)| u32::from(v) * by).sum();
                ([&[9, 7, 8], &values[..9]].concat(), sum.is_multiple_of(11))
            }
            _ => {
                return Err(Problem::new(format!("`{typed}` is not an ISBN"))
                    .hint("give its 13 digits, which begin with 978 or 979"));
            }
        };
        if !is_sound {
            return Err(Problem::new(format!("the ISBN `{typed}` fails its check digit")).hint(
                "a digit is wrong, or two are swapped: copy it again from where it was issued",
            ));
        }
        let check = check_digit(&body);
        let mut written = groups.join(if groups.len() > 2 { "-" } else { "" });
        written.pop();
        let digits = std::array::from_fn(|i| body.get(i).copied().unwrap_or(check));
        Ok(Self { digits, written: format!("{written}{check}") })
    }
}

fn check_digit(twelve: &[u8]) -> u8 {
    let sum: u32 = twelve.iter().zip([1, 3].iter().cycle()).map(|(&v, by)| u32::from(v) * by).sum();
    ((10 - sum % 10) % 10) as u8
}

impl fmt::Display for Isbn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.written)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_isbn_is_read_as_people_paste_it_and_a_slip_is_caught() {
        let read = |typed| Isbn::read(typed).map(|isbn| isbn.to_string()).map_err(|it| it.message);
        for typed in ["978-0-306-40615-7", "ISBN-13: 978 0 306 40615 7", "isbn 0–306–40615–2"]
        {
            assert_eq!(read(typed).unwrap(), "978-0-306-40615-7");
        }
        assert_eq!(read("080442957x").unwrap(), "9780804429573");
        for typed in ["978-0-306-40615-8", "978-0-306-46015-7", "0306406153"] {
            assert!(read(typed).unwrap_err().ends_with("check digit"), "{typed}");
        }
        for typed in ["", "5901234123457", "978030640615", "97803064061X7"] {
            assert!(read(typed).unwrap_err().ends_with("not an ISBN"), "{typed}");
        }
    }
}
