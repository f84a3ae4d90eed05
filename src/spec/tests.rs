use super::*;
use crate::geometry::Size;
use crate::layout::Plan;
use crate::model::Page;
use crate::options::listed;

const CHILD: &str = "[child]\nname = \"Ella\"\nage = 7\n";
const MAZE: &str = "[[page]]\nkind = \"maze\"\n";

fn book(text: &str) -> Book {
    spec(text).book
}

fn spec(text: &str) -> Spec {
    parse(text.into(), Path::new("spec.toml"), None).unwrap_or_else(|errors| panic!("{errors}"))
}

fn mistakes(text: &str) -> Vec<String> {
    parse(text.into(), Path::new("spec.toml"), None)
        .err()
        .expect("a mistake")
        .iter()
        .map(ToString::to_string)
        .collect()
}

fn sentences(book: &Book) -> Vec<String> {
    let fill = |page: &Page, phrase| {
        book.words.fill(phrase, &page.wording.values.clone().with("count", 3))
    };
    book.pages
        .iter()
        .flat_map(|page| page.wording.sentences.iter().map(|phrase| fill(page, phrase)))
        .collect()
}

#[test]
fn a_mistake_reads_like_rustcs() {
    let expected = "error: the library has no picture called `unicron`
 --> spec.toml:6:9
  |
6 | shape = \"unicron\"
  |         ^^^^^^^^^
  |
  = help: did you mean `unicorn`?";
    assert_eq!(mistakes(&format!("{CHILD}{MAZE}shape = \"unicron\"")), [expected]);
}

#[test]
fn one_run_finds_every_mistake_once() {
    let spec = "[book]\ntitel = \"x\"\n[child]\nname = \"\"\nage = -1\n[print]\nsize = \"a44\"\n\
        [[page]]\nkind = \"maze\"\nrepeat = 3\ngoals = { cuont = 2 }\nalgorithm = \"primm\"\n\
        [[page]]\nkind = \"number-path\"\nclues = \"mean\"\n[[page]]\nkind = \"photo-maze\"\n";
    let expected = [
        "`title`",
        "name is empty",
        "whole number",
        "`a4`",
        "`count`",
        "`prim`",
        "gentle",
        "no `photo`",
    ];
    let found = mistakes(spec);
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    for (mistake, expected) in found.iter().zip(expected) {
        assert!(mistake.contains(expected), "{mistake}");
    }
}

#[test]
fn each_kind_of_mistake_names_its_cure() {
    let page = |lines: &str| format!("{CHILD}{MAZE}{lines}");
    let named = |name: &str| format!("[child]\nname = \"{name}\"\nage = 7\n{MAZE}");
    let cases = [
        (String::from(MAZE), "add `[child]`"),
        (String::from(CHILD), "add a `[[page]]`"),
        (format!("{CHILD}[[page]]\nknid = \"maze\""), "did you mean `kind`?"),
        (page("title = “Hi”"), "straight quotes"),
        (page("shape = \"art\\octopus.svg\""), "forward slashes"),
        (page("shape = \"art\\tiger.svg\""), "forward slashes"),
        (page("shape = \"missing.svg\""), "there is no file"),
        (page("shape = \"cat\"\ntext = \"A\""), "not both"),
        (page("layer_spacing = nan"), "from 3 to 40"),
        (page("repeat = 0"), "from 1 to 1000"),
        (page("title = \"Go {nmae}\""), "did you mean `name`?"),
        (page("title = \"Go {name\""), "no partner"),
        (named("美咲"), "`美` (U+7F8E)"),
        (named("שרה"), "Hebrew"),
        (named("ليلى"), "Arabic"),
        (format!("format = 2\n{CHILD}{MAZE}"), "newer bookc"),
        (format!("[book]\nlanguage = \"nl\"\n{CHILD}{MAZE}"), "`en`, `es`"),
        (page("[print]\nprinter = \"ingram\""), "cover template"),
        (page("[print]\nprinter = \"kdp\"\npaper = \"cream\""), "color = false"),
        (page("[print]\nprinter = \"kdp\""), "add 15 puzzles"),
        (
            page("repeat = 40\n[print]\nprinter = \"lulu\"\nbinding = \"stapled\""),
            "remove 5 puzzles",
        ),
    ];
    for (spec, expected) in cases {
        let found = mistakes(&spec);
        assert!(found.len() == 1 && found[0].contains(expected), "{expected}: {found:#?}");
    }
}

#[test]
fn a_pages_seed_ignores_its_position_wording_and_spelling() {
    let seed_of_last =
        |pages: &str| spec(&format!("{CHILD}{pages}")).requests.pages.last().unwrap().seed;
    let plain = seed_of_last(&format!("{MAZE}shape = \"t-rex\"\nage = 9"));
    assert_eq!(
        plain,
        seed_of_last(&format!(
            "{MAZE}shape = \"cat\"\n{MAZE}age = 9.0\ntitle = \"Roar\"\nshape = \"T-Rex\""
        ))
    );
    assert_ne!(plain, seed_of_last(&format!("{MAZE}shape = \"t-rex\"\nage = 9\nseed = 2")));
    assert_ne!(plain, seed_of_last(&format!("{MAZE}shape = \"t-rex\"\nage = 9\nrepeat = 2")));
}

#[test]
fn spanish_contracts_its_articles_and_falls_back_on_plain_sentences() {
    let spanish = |keys: &str| {
        sentences(&book(&format!(
            "[book]\nlanguage = \"es\"\n{CHILD}{MAZE}shape = \"owl\"\n{keys}"
        )))
    };
    let known = spanish("start = \"dog\"\nfinish = \"castle\"\ngoals = \"lollipop\"");
    assert!(known[0].contains(" al perro ") && known[1].contains("3 paletas"), "{known:?}");
    let unknown = spanish("start = \"mosquito\"\ngoals = \"paperclip\"");
    assert_eq!(
        unknown,
        ["Ella, busca el camino de flecha a flecha.", "¡Pasa por las 3 salas redondas!"]
    );
}

#[test]
fn short_books_are_padded_to_what_the_printer_binds() {
    let pages = |print: &str, puzzles: u32| {
        Plan::of(&book(&format!("{CHILD}{MAZE}repeat = {puzzles}\n[print]\n{print}")))
            .unwrap()
            .pages
            .len()
    };
    assert_eq!(pages("printer = \"home\"", 1), 7);
    assert_eq!(pages("booklet = true", 1), 8);
    assert_eq!(pages("printer = \"shop\"", 3), 12);
    assert_eq!(pages("printer = \"kdp\"", 13), 24);
}

#[test]
fn page_sizes_as_people_write_them() {
    for typed in ["8x10in", "8 x 10 in", "8inx10in", "203.2×254MM", "20,32x25,4cm"] {
        assert!(
            (page_size(typed).unwrap() - Size::new(203.2, 254.0)).to_vec2().length() < 1e-9,
            "{typed}"
        );
    }
    assert!(
        ["8x10", "0x0mm", "nanxnanmm", "-8x10in"].iter().all(|typed| page_size(typed).is_err())
    );
}

#[test]
fn the_schema_describes_exactly_the_keys_that_are_read() {
    let schema = schema();
    let (top, pages) = (&schema["properties"], &schema["definitions"]["page"]["oneOf"]);
    let tables = [
        ("", &schema),
        ("[book]", &top["book"]),
        ("[child]", &top["child"]),
        ("[print]", &top["print"]),
        ("[[page]]\nkind = \"maze\"", &pages[0]),
        ("[[page]]\nkind = \"maze\"\n[page.goals]", &pages[0]["properties"]["goals"]["anyOf"][0]),
        ("[[page]]\nkind = \"number-path\"", &pages[1]),
        ("[[page]]\nkind = \"photo-maze\"", &pages[2]),
    ];
    for (header, table) in tables {
        let keys = table["properties"].as_object().unwrap();
        assert!(keys.values().all(|key| key["description"].is_string()), "{header}");
        let mut names: Vec<_> = keys.keys().collect();
        names.sort();
        let expected = format!("the keys here are {}", listed(&names));
        let found = mistakes(&format!("{header}\nqqqqqq = 1"));
        assert!(found.iter().any(|mistake| mistake.ends_with(&expected)), "{expected}\n{found:#?}");
    }
}

#[test]
fn a_pages_own_story_is_followed_by_the_rules_that_it_does_not_tell() {
    let told = |keys: &str| sentences(&book(&format!("{CHILD}{MAZE}goals = \"shell\"\n{keys}")));
    let own = told("story = \"Off we go!\"");
    assert!(own[0] == "Off we go!" && own[1].contains("3 shells"), "{own:?}");
    assert_eq!(told("story = \"Grab {count} {goals}!\""), ["Grab 3 shells!"]);

    let skipping = "[[page]]\nkind = \"number-path\"\nstep = 5\nstory = \"Hop!\"";
    let page = book(&format!("{CHILD}{skipping}")).pages.remove(0);
    assert!(page.wording.sentences[1].blanks().any(|blank| blank == "step"));
}
