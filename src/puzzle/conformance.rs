//! What every registered kind must do. A new kind is held to this without a line being added.

use std::path::Path;

use serde_json::Value;

use super::{Hiding, Kind, Medium, Style, Verified, View};
use crate::build::{MadeBook, Services};
use crate::export::svg;
use crate::geometry::{Affine, Rect, Shape};
use crate::kinds;
use crate::layout::Plan;
use crate::model::{Phrase, Scenes, Wording};
use crate::options::Usual;
use crate::scene::{Item, Scene};
use crate::scenery::PENCIL;
use crate::seed::Seed;
use crate::spec::{self, Spec};

fn spec(kind: &Kind, age: u32, book: &str, print: &str) -> Spec {
    spec_for(&format!("[child]\nname = \"Ella\"\nage = {age}"), kind, book, print)
}

/// A book of one page that gives `kind`, and an example of whatever else it must.
fn spec_for(child: &str, kind: &Kind, book: &str, print: &str) -> Spec {
    let required = (kind.keys)().into_iter().filter_map(|key| match key.usual {
        Usual::Required(example) => Some(format!("{} = {example}\n", key.name)),
        Usual::Is(_) => None,
    });
    let text = format!(
        "{child}\n[book]\ncover = false\n{book}\n[print]\n{print}\n\
         [[page]]\nkind = \"{}\"\n{}",
        kind.name,
        required.collect::<String>()
    );
    let among_samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("books/conformance.toml");
    spec::parse(text, &among_samples, None).unwrap_or_else(|errors| panic!("{errors}"))
}

fn made(kind: &Kind, age: u32, seed: &str) -> (Verified, Medium) {
    let Spec { book, mut requests, .. } = spec(kind, age, "", "");
    let medium = Plan::of(&book).unwrap().media(&book).pages.remove(0);
    let puzzle = requests.pages.remove(0).recipe.make(&medium, Seed::new(seed), None);
    (puzzle.unwrap_or_else(|problem| panic!("{} at {age}: {problem}", kind.name)), medium)
}

fn area(value: &Value) -> Rect {
    let [x, y, width, height] = serde_json::from_value(value.clone()).unwrap();
    Rect::new(x, y, x + width, y + height)
}

/// Round every line and letter, but for the scenery, which runs past `safe`.
fn inked(page: &Scene, safe: Rect) -> Rect {
    let [Item::Group { items, .. }] = &page.items[..] else { panic!("a page is one group") };
    let is_scenery = |item: &Item| match item {
        Item::Group { clip: Some(panel), .. } => panel.bounding_box().contains_rect(safe),
        Item::Stroke { color, .. } => *color == PENCIL,
        _ => false,
    };
    let mut boxes = Vec::new();
    for item in items.iter().filter(|item| !is_scenery(item)) {
        item.walk(Affine::IDENTITY, &mut |item, transform| match item {
            Item::Stroke { path, .. } if !path.is_empty() => {
                boxes.push((transform * path).bounding_box())
            }
            Item::Text { run, .. } => {
                let glyphs = run.outlines().filter(|glyph| !glyph.is_empty());
                boxes.extend(glyphs.map(|glyph| (transform * glyph).bounding_box()));
            }
            _ => {}
        });
    }
    boxes.into_iter().reduce(|a, b| a.union(b)).expect("something is drawn")
}

#[test]
fn a_seed_gives_one_puzzle_and_another_seed_another() {
    for kind in kinds::ALL {
        let [first, again, other] = ["a", "a", "b"].map(|seed| made(kind, 8, seed).0.data());
        assert_eq!(first, again, "{}", kind.name);
        assert_eq!(first != other, kind.is_generated(), "{}", kind.name);
        assert!(!first["solution"].is_null(), "{}", kind.name);
    }
}

#[test]
fn every_age_gives_a_verified_puzzle_and_a_sabotaged_one_is_rejected() {
    for kind in kinds::ALL {
        // What is not generated is the same puzzle at any age.
        for age in (1..=13).filter(|age| kind.is_generated() || age % 6 == 1) {
            let ((puzzle, medium), label) =
                (made(kind, age, "ages"), format!("{} at {age}", kind.name));
            assert!(puzzle.verify_sabotaged(&medium).is_err(), "{label}");
            assert!((0.0..=1.0).contains(&puzzle.facts.effort), "{label}");
            let mut promised = kind.puzzle_blanks.to_vec();
            promised.sort_unstable();
            assert_eq!(puzzle.facts.values.blanks(), promised, "{label}");
            let marks =
                |view| svg::write(&Scene::new(medium.frame, puzzle.draw(view, &Style::default())));
            assert!(marks(View::Answer) != marks(View::Puzzle), "{label}");
        }
    }
}

#[test]
fn it_fits_a5_and_letter_in_any_inks_and_its_report_is_complete() {
    let books = [
        (5, "language = \"es\"\nstory = true", "size = \"a5\""),
        (12, "theme = \"space\"\nlanguage = \"de\"", "size = \"a5\"\ncolor = false"),
        (8, "story = true", "size = \"letter\""),
        (
            6,
            "theme = \"farm\"\nscenes = \"none\"\nlanguage = \"fr\"",
            "size = \"letter\"\ncolor = false",
        ),
        (10, "template = \"ink-saver\"\nlanguage = \"es\"", "size = \"a5\""),
    ];
    for (kind, (age, book, print)) in
        kinds::ALL.iter().flat_map(|kind| books.map(|book| (kind, book)))
    {
        let (label, services) = (format!("{} at {age}, {print}", kind.name), Services::quiet(None));
        let made = MadeBook::make(spec(kind, age, book, print), services).expect(&label);
        let printed = made.print("book", services).expect(&label);
        let report: Value = serde_json::from_slice(&printed.files.last().unwrap().1).unwrap();
        let entry = &report["puzzles"][0];
        assert_eq!((&entry["kind"], &entry["age"]), (&kind.name.into(), &age.into()), "{label}");
        assert!(entry["title"].as_str().is_some_and(|title| !title.is_empty()), "{label}");
        for (page, place) in [("page", "area"), ("answer_page", "answer_area")] {
            let number = entry[page].as_u64().unwrap() as usize;
            let safe = made.plan.frames.safe(number);
            // An area may take in some paper round its ink.
            assert!(safe.inset(4.0).contains_rect(area(&entry[place])), "{label}: {place}");
            let scene = made.typesetter().scene(number, View::Puzzle).unwrap();
            // In a scene, the tails of the title's ribbon rise a little higher.
            let tails = if made.book.template.scenes == Scenes::None { 0.0 } else { 2.0 };
            let allowed = Rect { y0: safe.y0 - tails, ..safe }.inset(1.0);
            assert!(allowed.contains_rect(inked(&scene, safe)), "{label}: {page}");
        }
        let [puzzle, answer] =
            ["area", "answer_area"].map(|place| area(&entry[place]).aspect_ratio_width());
        assert!((puzzle / answer - 1.0).abs() < 0.01, "{label}");

        for (page, number) in made.typesetter().typeset().pages.iter().zip(1..) {
            let mut text = String::new();
            for item in &page.items {
                item.walk(Affine::IDENTITY, &mut |item, _| {
                    if let Item::Text { run, .. } = item {
                        text.extend(run.glyphs.iter().map(|glyph| glyph.text.as_str()));
                    }
                });
            }
            // The story's first and last pages have pauses of their own.
            let may_pause =
                made.book.story.is_some() && entry["page"].as_u64().unwrap().abs_diff(number) == 1;
            assert!(!text.contains('{') && (may_pause || !text.contains('…')), "{label}: {text}");
        }
    }
}

#[test]
fn it_gives_as_many_secret_letters_as_it_promises_and_a_spoilt_page_does_not() {
    for (kind, age) in kinds::ALL.iter().flat_map(|kind| [3, 7, 12].map(|age| (kind, age))) {
        let (Spec { book, requests, .. }, label) =
            (spec(kind, age, "", ""), format!("{} at {age}", kind.name));
        let frame = Plan::of(&book).unwrap().frames.usual_puzzle(book.age);
        let secret = &"SAYHIQ"[..requests.pages[0].recipe.most_letters(frame)];
        assert_eq!(secret.is_empty(), !kind.is_generated(), "{label}");
        if secret.is_empty() {
            continue;
        }
        let spec = spec(kind, age, &format!("examples = false\nsecret = \"{secret}\""), "");
        let made = MadeBook::make(spec, Services::quiet(None)).expect(&label);
        made.print("book", Services::quiet(None)).expect(&label);
        let puzzle = made.typesetter().typeset().placed[0].puzzle;
        let carried = puzzle.secret.as_ref().expect(&label);
        assert_eq!(puzzle.read_back(&carried.hiding).expect(&label), secret, "{label}");

        let Hiding { mut tokens, mut squares, code, .. } = carried.hiding.clone();
        match carried.found[0].token {
            Some(token) => tokens[token].0.center = puzzle.facts.area.origin(),
            None => squares[0] = squares[0].with_origin(puzzle.facts.extent.origin() - (1.0, 1.0)),
        }
        assert!(
            puzzle.read_back(&Hiding { tokens, squares, code, ..carried.hiding.clone() }).is_err(),
            "{label}"
        );
    }
}

#[test]
fn it_takes_part_in_a_story_and_keeps_its_rules() {
    for (kind, language) in kinds::ALL.iter().flat_map(|kind| spec::LANGUAGES.map(|l| (kind, l))) {
        let label = format!("{} in {language}", kind.name);
        let [plain, told] = [false, true].map(|story| {
            spec(kind, 7, &format!("language = \"{language}\"\nstory = {story}"), "").book
        });
        let (usual, wording) = (&plain.pages[0].wording, &told.pages[0].wording);
        assert_eq!(usual.sentences[1..], wording.sentences, "{label}");
        let tasks = wording.tasks.as_deref().unwrap_or_default();
        assert!(tasks.len() >= 2, "{label}: give its `_story` a `_task`, in two or more wordings");
        for task in tasks.iter().map(|task| told.words.fill_roughly(task, &wording.values)) {
            let is_clause =
                task.starts_with(char::is_lowercase) && !task.contains([',', '.', '!', '?']);
            assert!(is_clause, "{label}: `{task}` cannot stand inside a sentence");
        }
    }
}

#[test]
fn it_does_without_a_name_in_every_language() {
    for (kind, language) in kinds::ALL.iter().flat_map(|kind| spec::LANGUAGES.map(|l| (kind, l))) {
        for age in [4, 9] {
            let Spec { book, .. } =
                spec_for("", kind, &format!("age = {age}\nlanguage = \"{language}\""), "");
            let Wording { title, sentences, .. } = &book.pages[0].wording;
            let example = [&book.examples[0].title, &book.examples[0].rules];
            for phrase in sentences.iter().chain([title]).chain(example) {
                let is_whole =
                    *phrase != Phrase::default() && phrase.blanks().all(|it| it != "name");
                assert!(is_whole, "{} in {language} at {age}: {phrase:?}", kind.name);
            }
        }
    }
}
