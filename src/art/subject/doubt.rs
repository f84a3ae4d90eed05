//! Why an outline may be wrong, or why there is none, in words.

use crate::diagnostic::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    Cropped,
    Open,
    Faint,
    Others,
    Ruled,
    Sheet,
    Panel,
    Backdrop,
    Surface,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Blank,
    Busy,
    Several,
}

impl Doubt {
    pub fn problem(self, file: &str) -> Problem {
        let (cause, cure) = match self {
            Self::Cropped => (
                "the subject meets the edge of the picture, or something that lies across it",
                "show all of it, with clear space round it",
            ),
            Self::Open => (
                "the lines leave wide gaps, so what is inside them is a guess",
                "close the outline with a pen",
            ),
            Self::Faint => (
                "some lines or colours are too faint to follow",
                "go over the outline with a darker pen, or use brighter light",
            ),
            Self::Others => (
                "there are several things, and only the largest is used",
                "crop the picture to the one that you want, or give it a wider margin if it is all one",
            ),
            Self::Ruled => (
                "the paper's ruling may have been taken for part of the drawing",
                "crop the picture to the sheet, or lay the sheet on a dark table",
            ),
            Self::Sheet => (
                "the outline has four sides, and may be the paper's or the backdrop's",
                "crop the picture to its subject",
            ),
            Self::Panel => (
                "a four-sided frame or panel is left out, and only what is on it is used",
                "save the picture with a transparent ground, which keeps the panel",
            ),
            Self::Backdrop => (
                "the subject is cut from a backdrop, some of which may cling to it",
                "use a copy with a plain or transparent ground",
            ),
            Self::Surface => (
                "the subject is cut from a photo, where shadows and like colours can mislead",
                "photograph it on white paper, or remove the background in a photo editor",
            ),
        };
        let hint = format!("{} shows what was traced. If that is wrong, {cure}", command(file));
        Problem::new(cause).hint(hint)
    }
}

impl Refusal {
    pub fn problem(self, file: &str) -> Problem {
        let (cause, cure) = match self {
            Self::Blank => {
                ("shows no shape", "use a picture of one thing on a plain or transparent ground")
            }
            Self::Busy => (
                "has no one subject that stands clear of its background",
                "photograph one drawing or toy on plain paper, with space all round it, or \
                 remove the background in a photo editor and save a PNG. A scene can be a \
                 page's `background`",
            ),
            Self::Several => (
                "shows many things, and no one of them is the subject",
                "crop it to the one that you want",
            ),
        };
        Problem::new(format!("`{file}` {cause}")).hint(cure)
    }
}

fn command(file: &str) -> String {
    let quote = if file.contains(char::is_whitespace) { "\"" } else { "" };
    format!("`bookc trace {quote}{file}{quote} --out traced.png`")
}
