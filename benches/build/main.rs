//! Times bookc against itself and against its peers. See docs/speed.md.

mod books;
mod kinds;
mod photo;
mod preview;
mod timing;

use anyhow::Result;

use self::timing::Bench;

type Part = fn(&Bench) -> Result<()>;

const PARTS: [(&str, Part); 6] = [
    ("books", books::run),
    ("classes", books::classes),
    ("kinds", kinds::run),
    ("races", kinds::races),
    ("photo", photo::run),
    ("preview", preview::run),
];

/// Arguments name the parts to run. The default is all.
fn main() -> Result<()> {
    let named: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let bench = Bench::new()?;
    for (name, part) in PARTS {
        if named.is_empty() || named.iter().any(|word| word == name) {
            println!("\n{name}");
            part(&bench)?;
        }
    }
    Ok(())
}
