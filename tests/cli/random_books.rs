//! Seeded random books: each builds, or is refused only for what its spec asked.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::project::Project;

const THEMES: [&str; 12] = [
    "garden",
    "ocean",
    "dinosaurs",
    "space",
    "vehicles",
    "fairy-tale",
    "pirates",
    "halloween",
    "sharks",
    "gymnastics",
    "giraffes",
    "ballet, cats, soccer",
];
const NAMES: [&str; 10] = [
    "Mia",
    "O'Brien",
    "Jean-Luc",
    "Zoë",
    "D’Arcy",
    "María José",
    "Łukasz",
    "Nguyễn",
    "Con",
    "Bo 🦄",
];
const SIZES: [&str; 6] = ["letter", "a4", "a5", "6x9", "square", "11x8.5in"];

fn spec(seed: u64) -> String {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut any = |choices: &[&'static str]| *choices.choose(rng).unwrap();
    let (theme, name, size, language) =
        (any(&THEMES), any(&NAMES), any(&SIZES), any(&["en", "es", "fr", "de"]));
    let (template, color) = (any(&["playful", "ink-saver", "classic"]), any(&["true", "false"]));
    let goals = any(&["", "", "goals = 1", "goals = 2", "goals = 3", "goals = false"]);
    let lettering = any(&["", "[[page]]\nkind = \"maze\"\ntext = \"{name}\"\n"]);
    let age = rng.random_range(3..=12);
    format!(
        "[book]\ntheme = \"{theme}\"\nlanguage = \"{language}\"\ntemplate = \"{template}\"\nseed = {seed}\n\
         [child]\nname = \"{name}\"\nage = {age}\n[print]\nsize = \"{size}\"\ncolor = {color}\n\
         [[page]]\nkind = \"maze\"\nrepeat = 4\n{goals}\n\
         [[page]]\nkind = \"number-path\"\n[[page]]\nkind = \"crossword\"\n{lettering}"
    )
}

/// `BOOKC_KEEP=folder` keeps the books, for checking by other means.
#[test]
#[ignore = "takes minutes"]
fn two_hundred_random_books() {
    let (project, mut refused, mut faults) = (Project::new(), 0, Vec::new());
    let out = std::env::var("BOOKC_KEEP").unwrap_or("out".into());
    for seed in 0..200 {
        project.write(&format!("{seed}.toml"), spec(seed));
        let run = project.run(&format!("build {seed}.toml --no-cache --out {out}"));
        let errors = run.stderr.lines().filter(|line| line.starts_with("error: "));
        // A maze of the name is the one thing here that can be too much for an age and a page.
        let is_asked = |line: &str| {
            let mut names = NAMES.iter().map(|name| name.trim_end_matches([' ', '🦄']));
            line.contains("could not be built")
                || names.any(|name| line.contains(&format!("`{name}` cannot hold")))
        };
        if run.status == 1 && errors.clone().all(is_asked) {
            refused += 1;
        } else if run.status != 0 {
            faults.push(format!("{}\n{}", spec(seed), run.stderr));
        }
    }
    println!("{refused} were refused for their mazes of a name");
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
