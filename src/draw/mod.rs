//! Gets a maze's shape, or a page's background, from an image model.
//!
//! This is the only code that calls out to a network, and only `bookc draw` uses it. What it saves
//! is an ordinary file, so builds stay offline and repeatable.

mod background;
mod client;
mod endpoint;
mod reply;
mod shape;

pub use client::Client;
pub use endpoint::Endpoint;
pub use shape::Shape;

use crate::art::bitmap;
use crate::diagnostic::Problem;
use crate::export::png;

pub enum Wanted {
    Shape(Shape),
    Background,
}

/// Why a picture will not do.
pub struct Flaw {
    /// For the user.
    pub reason: String,
    /// For the model's next try.
    advice: &'static str,
}

/// Told how the work goes.
pub trait Witness {
    fn tell(&self, news: &str);
    /// Gets each poor picture at once, as PNG, since it may have been paid for.
    fn keep(&self, reject: &[u8]) -> Result<(), Problem>;
}

/// The file to save. Asks up to `tries` times, and tells the model what has been wrong so far.
pub fn draw(
    client: &Client,
    subject: &str,
    wanted: &Wanted,
    tries: u32,
    witness: &dyn Witness,
) -> Result<Vec<u8>, Problem> {
    let mut prompt = match wanted {
        Wanted::Shape(_) => shape::prompt(subject),
        Wanted::Background => background::prompt(subject),
    };
    for number in 1..=tries {
        witness.tell(&format!(
            "Asking {} for picture {number} of at most {tries}",
            client.endpoint.name()
        ));
        let image = bitmap::decode(&client.picture(&prompt, witness)?, "the model's reply")
            .map_err(|problem| {
                problem.hint("check that the model makes PNG, JPEG or WebP pictures")
            })?;
        let judged = match wanted {
            Wanted::Shape(shape) => shape.file(&image),
            Wanted::Background => background::file(&image),
        };
        let Flaw { reason, advice } = match judged {
            Ok(file) => return Ok(file),
            Err(flaw) => flaw,
        };
        witness.tell(&format!("  not used: {reason}"));
        witness.keep(&png::encode(&bitmap::on_white(image)))?;
        if !prompt.contains(advice) {
            prompt = format!("{prompt} {advice}");
        }
    }
    Err(Problem::new(format!("the model drew nothing that will do for `{subject}`"))
        .hint("describe something simpler, or allow more `--tries`"))
}
