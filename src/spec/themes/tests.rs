use std::collections::BTreeSet;
use std::path::Path;

use super::*;
use crate::art::library;
use crate::model::{Book, Setting};
use crate::spec::{self, LANGUAGES};
use crate::toolkit::lexicon;

fn book(theme: &str, keys: &str, pages: &str) -> Book {
    let text =
        format!("[child]\nname = \"Mia\"\nage = 9\n[book]\ntheme = {theme}\n{keys}\n{pages}");
    spec::parse(text, Path::new("book.toml"), None).unwrap_or_else(|e| panic!("{e}")).book
}

fn mazes(count: usize) -> String {
    format!("[[page]]\nkind = \"maze\"\nstyle = \"shape\"\nrepeat = {count}\n")
}

fn subjects(book: &Book) -> Vec<&str> {
    book.pages.iter().filter_map(|page| page.wording.subject.as_deref()).collect()
}

fn notes(book: &Book) -> String {
    book.warnings.iter().map(|note| note.problem().to_string() + "\n").collect()
}

fn resolved(typed: &str) -> Vec<Theme> {
    let theme = |choice| match choice {
        Choice::BuiltIn(name) => built_in(name),
        Choice::Interest { interest, .. } => interest.theme().0,
        Choice::File(_) => panic!("{typed} is no file"),
    };
    choices(typed, Path::new("")).unwrap_or_else(|e| panic!("{e}")).into_iter().map(theme).collect()
}

fn assert_is_allowed(theme: &Theme) {
    let is_shape = |name: &String| things::find(name).is_some_and(things::Thing::is_shape);
    for shape in &theme.shapes {
        assert!(is_shape(shape), "{}: {shape}", theme.name);
    }
    for journey in &theme.journeys {
        let known: BTreeSet<_> =
            journey.iter().filter(|name| things::find(name).is_some()).collect();
        assert_eq!(known.len(), 3, "{}: {journey:?}", theme.name);
    }
}

#[test]
fn every_built_in_theme_is_complete() {
    assert!(names().len() >= 20);
    for theme in all() {
        let Theme { name, shapes, journeys, obstacles, scenery, vocabulary, .. } = &theme;
        assert_is_allowed(&theme);
        let different: BTreeSet<_> = shapes.iter().map(|shape| library::id_of(shape)).collect();
        assert!(different.len() >= 30 && different.len() == shapes.len(), "{name}");
        assert!(journeys.len() >= 4 && vocabulary.len() >= 40, "{name}");
        assert!(!obstacles.is_empty() && !scenery.is_empty() && !theme.settings.is_empty());
        for picture in obstacles.iter().chain(scenery).chain([&theme.cover]) {
            assert!(library::id_of(picture).is_some(), "{name}: {picture}");
        }
        for word in vocabulary {
            assert_eq!(lexicon::key_of(word), Some(word.as_str()), "{name}");
        }
        assert!(LANGUAGES.iter().all(|code| theme.labels.contains_key(*code)), "{name}");
    }
}

#[test]
fn a_themes_mazes_have_different_titles_and_name_their_heroes_in_every_language() {
    for (i, name) in names().into_iter().enumerate() {
        let book = book(
            &format!("{name:?}"),
            &format!("language = {:?}", LANGUAGES[i % LANGUAGES.len()]),
            &mazes(4),
        );
        let shapes = built_in(name).shapes;
        let title = |shape| book.words.fill(&book.words.titles[shape], &book.values());
        assert_eq!(shapes.iter().map(title).collect::<BTreeSet<_>>().len(), shapes.len(), "{name}");
        assert!(book.pages.iter().all(|page| page.wording.values.get("start").is_some()));
        assert!(book.title.contains("Mia") && book.warnings.is_empty(), "{name}");
    }
}

#[test]
fn every_thing_is_in_the_library_with_its_articles() {
    for thing in things::all() {
        assert!(library::id_of(thing.name).is_some(), "{}", thing.name);
        assert!(interests::Interest::around(&[thing], None).is_some(), "{}", thing.home);
        let mut journey = thing.journey().into_iter().flatten();
        assert!(journey.all(|name| things::find(&name).is_some()), "{}", thing.name);
    }
    let articles: [&[&str]; 4] =
        [&["the "], &["el ", "la "], &["le ", "la ", "l’", "les "], &["der ", "die ", "das "]];
    for (code, articles) in LANGUAGES.into_iter().zip(articles) {
        for (name, noun) in things::nouns(code) {
            assert!(articles.iter().any(|article| noun.one.starts_with(article)), "{name}");
            assert!(noun.many.is_some_and(|many| !many.is_empty()), "{name}");
        }
    }
}

#[test]
fn every_interest_fills_a_book_with_allowed_pictures_and_no_word_means_two() {
    let mut meanings = std::collections::BTreeMap::new();
    for (i, interest) in interests::all().iter().enumerate() {
        assert!(names().contains(&interest.base), "{}", interest.base);
        let theme = interest.theme().0;
        assert_is_allowed(&theme);
        assert!(theme.shapes.len() >= 30 && theme.journeys.len() >= 2, "{}", theme.name);
        for (words, code) in interest.words.iter().zip(LANGUAGES) {
            for word in words {
                assert_eq!(*meanings.entry((code, spelling::key(word))).or_insert(i), i, "{word}");
            }
        }
    }
}

#[test]
fn plurals_case_accents_slips_and_extra_words_lead_to_the_same_shapes() {
    let cases = [
        (
            "shark",
            &["sharks", "Shark", " SHARKS ", "tiburón", "tiburones", "sharcks", "big sharks"][..],
        ),
        ("fire-truck", &["Fire Engines", "fire-engine", "firetrucks", "bomberos", "fire engins"]),
        ("t-rex", &["dinosuars", "Dinosaur", "dinos", "dinosaurios", "T. rex", "🦖"]),
        ("giraffe", &["giraffes", "jirafas", "girafes"]),
        ("ball", &["soccer", "fútbol", "futbol", "playing football"]),
        ("puppy", &["puppies", "my dog", "dogs with grandma", "Paw Patrol"]),
        ("tent", &["hiking"]),
        ("octopus", &["the ocean", "octopuses", "pulpos"]),
    ];
    for (shape, spellings) in cases {
        for typed in spellings {
            assert_eq!(resolved(typed)[0].shapes[0], shape, "{typed}");
        }
    }
    let names = |typed| resolved(typed).into_iter().map(|theme| theme.name).collect::<Vec<_>>();
    assert_eq!(names("ballet; cats & Soccer"), ["ballet", "cats", "soccer"]);
    assert_eq!(names("gatos y perros"), ["cats", "dogs"]);
    assert_eq!(names("princesses and knights"), ["princesses-and-knights"]);
}

#[test]
fn what_is_unknown_unfit_or_too_much_is_refused_with_a_cure() {
    let refusal = |typed: &str| choices(typed, Path::new("")).err().expect(typed).to_string();
    for typed in ["beer", "cigarettes", "guns", "syringes", "🖕", "coffin", "qwertyuiop"] {
        assert!(refusal(typed).contains("no theme or interest"), "{typed}");
    }
    assert!(refusal("unikkorne").contains("`unicorns`"));
    assert!(refusal(" , ").contains("empty"));
    assert!(refusal(&"cats,".repeat(9)).contains("limit of 8"));
    assert!(refusal(&"a".repeat(301)).contains("300"));
}

#[test]
fn a_mix_shares_each_kind_of_page_and_repeats_no_shape() {
    let pages = mazes(21) + "[[page]]\nkind = \"number-path\"\nrepeat = 3";
    let book = book(r#"["ballet", "cats", "soccer"]"#, "", &pages);
    assert_eq!(book.title, "Mia’s Book of Ballet, Cats and Soccer");
    let themes = resolved("ballet, cats, soccer");
    // The second kind begins with the second theme.
    for (page, theme) in book.pages.iter().zip((0..21).chain(1..4).map(|i| &themes[i % 3])) {
        assert_eq!(page.setting, theme.settings[0]);
        assert!(page.wording.subject.iter().all(|shape| theme.shapes.contains(shape)));
        let hero = |[hero, ..]: &[String; 3]| Some(book.words.nouns[hero].one.as_str());
        let start = page.wording.values.get("start");
        assert!(start.is_none() || theme.journeys.iter().any(|journey| hero(journey) == start));
    }
    assert_eq!(subjects(&book).iter().collect::<BTreeSet<_>>().len(), 21);
    assert_eq!(book.setting, Setting::Stage);
}

#[test]
fn themes_that_overlap_share_their_shapes_out_and_a_named_shape_keeps_its_theme() {
    let overlapping = book(r#"["sharks", "whales", "ocean"]"#, "", &mazes(18));
    assert_eq!(subjects(&overlapping).iter().collect::<BTreeSet<_>>().len(), 18);
    let named = book(r#"["farm", "space"]"#, "", "[[page]]\nkind = \"maze\"\nshape = \"Rocket\"");
    assert_eq!(named.pages[0].setting, Setting::Space);
}

#[test]
fn a_boat_stays_above_water_and_a_page_is_decorated_by_its_own_theme() {
    let page = |shape| format!("[[page]]\nkind = \"maze\"\nshape = \"{shape}\"\n");
    let pages = ["shark", "sailboat", "tutu"].map(page).concat();
    let book = book(r#"["sharks", "ballet"]"#, "", &pages);
    let settings: Vec<_> = book.pages.iter().map(|page| page.setting).collect();
    assert_eq!(settings, [Setting::Sea, Setting::Beach, Setting::Stage]);
    let has_shark =
        |page: usize| book.pages[page].decorations.iter().any(|one| one.name == "shark");
    assert!(has_shark(0) && !has_shark(2));
}

#[test]
fn a_mixs_title_suits_its_language_and_its_length() {
    let title = |theme, keys| book(theme, keys, &mazes(1)).title;
    assert_eq!(title(r#"["cats", "winter"]"#, "language = \"es\""), "Gatos e invierno para Mia");
    assert_eq!(title("\"cats, dogs, space, farm\"", ""), "Mia’s Favorite Things");
    assert_eq!(title("\"circo\"", "language = \"es\""), "El libro de circo de Mia");
    assert_eq!(title("\"desierto\"", "language = \"es\""), "El libro del desierto de Mia");
    assert_eq!(title("\"fire engines\"", ""), "Mia’s Book of Fire Engines");
}

#[test]
fn a_thin_interests_own_shapes_come_first_and_a_note_names_the_rest() {
    let book = book("\"sharkks\"", "", &mazes(5));
    let (subjects, notes) = (subjects(&book), notes(&book));
    assert!(subjects[..2].iter().all(|shape| shape.contains("shark")), "{subjects:?}");
    assert!(subjects[2..].iter().all(|shape| notes.contains(shape)), "{notes}");
    assert!(notes.contains("`sharkks` is taken to mean `sharks`") && !notes.contains("hammerhead"));
    assert!(book.warnings.iter().all(|note| note.is_note()));
}

#[test]
fn a_theme_that_is_written_out_makes_the_same_book() {
    let folder = tempfile::tempdir().unwrap();
    for (typed, language) in [("dinosaurs", "en"), ("pizza", "es")] {
        let mut theme = resolved(typed).remove(0);
        // A file cannot tell an interest's own shapes from the related ones.
        theme.shapes.truncate(if typed == "pizza" { 1 } else { usize::MAX });
        let path = folder.path().join(format!("{typed}.toml"));
        std::fs::write(&path, written(&theme)).unwrap();
        let said = |theme: String| {
            let book = book(&theme, &format!("language = {language:?}"), &mazes(1));
            let wording = &book.pages[0].wording;
            let phrases = wording.sentences.iter().chain([&wording.title]);
            let text: Vec<_> = phrases.map(|one| book.words.fill(one, &wording.values)).collect();
            (book.title.clone(), text, book.template.colors.cover.0, book.setting)
        };
        assert_eq!(said(format!("{path:?}")), said(format!("{typed:?}")));
    }
}
