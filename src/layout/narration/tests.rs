use std::collections::BTreeSet;
use std::path::Path;

use super::*;
use crate::layout::Plan;
use crate::layout::outline::PlannedPage;
use crate::seed::Seed;
use crate::spec::{self, Spec};

const ARCS: [&str; 5] = ["egg", "giggles", "parcel", "star", "treasure"];
const CAST: &str = "[[cast]]\nname = \"Inés\"\npicture = \"girl\"\nrole = \"sister\"\n\
                    [[cast]]\nname = \"Biscuit\"\npicture = \"dog\"\nrole = \"pet\"\n";

fn sums(count: usize) -> String {
    format!("[[page]]\nkind = \"skeleton\"\nrepeat = {count}\n")
}

fn spec(book: &str, child: &str, rest: &str) -> Spec {
    let text = format!("[book]\ncover = false\n{book}\n[child]\nname = \"Sam\"\n{child}\n{rest}");
    spec::parse(text, Path::new("spec.toml"), None).unwrap_or_else(|errors| panic!("{errors}"))
}

/// Each page's line, with the pages in the spec's order and all holding its first puzzle.
fn lines(Spec { book, requests, .. }: &Spec) -> Vec<Option<String>> {
    let medium = Plan::of(book).unwrap().media(book).pages.remove(0);
    let puzzle = &requests.pages[0].recipe.clone().make(&medium, Seed::new(""), None).unwrap();
    let entry = |(in_spec, page)| Entry {
        in_spec,
        page,
        puzzles: std::slice::from_ref(puzzle),
        level: 1,
        line: None,
    };
    let mut entries: Vec<_> = book.pages.iter().enumerate().map(entry).collect();
    narrate(book, &mut entries);
    entries.into_iter().map(|entry| entry.line).collect()
}

fn whole(spec: &Spec) -> Vec<String> {
    let (book, story) = (&spec.book, spec.book.story.as_ref().unwrap());
    let lines = lines(spec).into_iter().flatten().collect();
    [opening(book, story).paragraphs, lines, ending(book, story).paragraphs].concat()
}

#[test]
fn every_story_fills_64_pages_with_no_line_twice_and_no_slip() {
    for (arc, language, age) in ARCS
        .into_iter()
        .flat_map(|arc| spec::LANGUAGES.map(|code| [(arc, code, 4), (arc, code, 9)]))
        .flatten()
    {
        let book = format!("story = \"{arc}\"\nlanguage = \"{language}\"");
        let spec = spec(&book, &format!("age = {age}"), &sums(64));
        assert!(spec.book.warnings.is_empty(), "{book}");
        let story = spec.book.story.as_ref().unwrap();
        // Before their blanks are filled, so that a name or a task cannot pass for variety.
        let plot = story.acts.iter().flat_map(|act| &act.lines);
        let written: BTreeSet<_> = plot.chain(&story.detours).map(|l| format!("{l:?}")).collect();
        assert_eq!(written.len(), 64, "{book}");
        assert!(story.acts.iter().all(|act| act.gist != Phrase::default()), "{book}");

        let told = whole(&spec);
        assert_eq!(BTreeSet::from_iter(&told).len(), told.len(), "{book}");
        for text in told {
            let slips = ["  ", " ,", " .", "{", " a el ", " de el ", "A el "];
            assert!(!slips.iter().any(|slip| text.contains(slip)), "{text}");
            let quotes = if language == "de" { ('„', '“') } else { ('“', '”') };
            for (opens, closes) in [quotes, ('«', '»'), ('¡', '!'), ('¿', '?')] {
                let is_paired = text.matches(opens).count() == text.matches(closes).count();
                assert!(is_paired || language != "es" && "¡¿".contains(opens), "{text}");
            }
        }
    }
}

#[test]
fn a_book_of_any_length_has_its_plot_in_order() {
    let marks =
        ["footprints", "Bump! Crack!", "Out comes a baby dragon", "“ROAR!”", "Mother Dragon!"];
    for count in [1, 2, 3, 4, 5, 9, 16, 17, 40, 90] {
        let spec = spec("story = \"egg\"", "age = 5", &sums(count));
        assert_eq!(lines(&spec).iter().flatten().count(), count);
        let text = whole(&spec).join("\n");
        let places = marks.map(|mark| text.find(mark).unwrap_or_else(|| panic!("{mark}: {text}")));
        assert!(places.is_sorted(), "{text}");
    }
}

#[test]
fn beyond_its_lines_a_story_warns_and_pages_only_say_what_to_do() {
    let spec = spec("story = true", "age = 9", &sums(70));
    assert!(spec.book.warnings[0].to_string().contains("lines for 64 of these 70 puzzles"));
    let is_bare = |line: &String| ["Finish this sum.", "Add up these numbers."].contains(&&**line);
    let (bare, told): (Vec<_>, Vec<_>) = lines(&spec).into_iter().flatten().partition(is_bare);
    assert_eq!((bare.len(), BTreeSet::from_iter(told).len()), (6, 64));
}

#[test]
fn a_pages_own_story_wins_and_costs_the_plot_nothing() {
    let own = format!("{}{}story = \"Mine.\"\n{}", sums(2), sums(1), sums(2));
    let [with_own, without] = [own, sums(4)].map(|pages| spec("story = true", "age = 9", &pages));
    let mut told = lines(&with_own);
    assert_eq!(told.remove(2), None);
    assert_eq!(told, lines(&without));
    assert_eq!(with_own.book.pages[2].wording.sentences, [Phrase::parse("Mine.").unwrap()]);
}

#[test]
fn the_cast_are_introduced_in_words_that_suit_everyone() {
    let first = |language: &str, pronoun: &str, cast: &str| {
        let book = format!("story = \"star\"\nlanguage = \"{language}\"");
        whole(&spec(&book, &format!("age = 5\n{pronoun}"), &(sums(1) + cast))).remove(0)
    };
    assert_eq!(
        first("en", "pronoun = \"he\"", CAST),
        "This is Sam. Wherever Sam goes, his sister Inés and his pet Biscuit go too."
    );
    assert_eq!(first("en", "", ""), "This is Sam. Wherever Sam goes, Pip the bee goes too.");
    assert_eq!(
        first("es", "pronoun = \"she\"", ""),
        "Esta es Sam. Y adonde va Sam, va también la abeja Chispa."
    );
    let friends =
        CAST.replace("sister", "friend").replace("\"pet\"", "\"cousin\"\npronoun = \"he\"");
    assert_eq!(
        first("es", "", &friends),
        "Aquí está Sam. Y adonde va Sam, van también Inés y su primo Biscuit."
    );
}

#[test]
fn everyone_has_a_part_and_lines_agree_with_their_pages() {
    let pages = "[[page]]\nkind = \"maze\"\nstyle = \"grid\"\nsize = \"4x4\"\nrepeat = 16\n";
    let spec = spec("story = \"star\"\ntheme = \"space\"", "age = 9", &format!("{pages}{CAST}"));
    let told: Vec<_> = lines(&spec).into_iter().flatten().collect();
    for (line, page) in told.iter().zip(&spec.book.pages) {
        let ends = ["start", "finish"].map(|end| page.wording.values.get(end).unwrap());
        assert!(ends[0] != ends[1] && ends.iter().all(|end| line.contains(end)), "{line}");
    }
    let text = told.join("\n");
    assert!(text.contains("Inés finds a rung lying out in space"), "{text}");
    assert!(text.contains("Biscuit wishes for a sandwich"), "{text}");
}

#[test]
fn the_story_surrounds_the_puzzles_and_points_to_a_secret() {
    let [plain, told, secret] = ["", "story = true", "story = true\nsecret = \"Hi\""]
        .map(|book| spec(book, "age = 9", "[[page]]\nkind = \"number-path\"\nrepeat = 4").book);
    let pages = |book| Plan::of(book).unwrap().pages;
    assert_eq!(pages(&plain).len() + 2, pages(&told).len());
    let order = pages(&secret);
    let first = order.iter().position(|page| *page == PlannedPage::Opening).unwrap();
    assert!(order[first + 1] == PlannedPage::Puzzle(0));
    assert!(order[first + 5..first + 7] == [PlannedPage::Ending, PlannedPage::Secret]);
    let points = |book: &Book| {
        ending(book, book.story.as_ref().unwrap()).paragraphs.concat().contains("next page")
    };
    assert_eq!([points(&told), points(&secret)], [false, true]);
}

#[test]
fn seeds_get_different_stories() {
    let title = |seed| {
        let book = spec(&format!("story = true\nseed = {seed}"), "age = 9", &sums(1)).book;
        opening(&book, book.story.as_ref().unwrap()).title
    };
    assert_eq!(BTreeSet::from_iter((0..20).map(title)).len(), ARCS.len());
}
