//! A publisher's books: no child, an imprint, chapters, a page target and volumes.

use std::collections::BTreeSet;

use image::GrayImage;

use crate::project::{BARE, Book, GRID, Project};

const IMPRINT: &str = "author = \"A. {{Writer}}\"\nsubtitle = \"Salt (and) Sea\"\n\
    publisher = \"Paper Boat\"\nisbn = \"0-306-40615-2\"\nblurb = \"Dive in!\"\ndate = 2026-12-01\n";

fn cover(project: &Project, book: &Book) -> Book {
    Book {
        pdf: project.read("out/book-cover.pdf"),
        report: book.report.clone(),
        stderr: String::new(),
    }
}

/// Reads each row as a scanner would, by the widths of 59 bars and spaces.
fn scan(picture: &GrayImage) -> Option<String> {
    const WIDTHS: [&str; 10] =
        ["3211", "2221", "2122", "1411", "1132", "1231", "1114", "1312", "1213", "3112"];
    const FIRST: [&str; 10] = [
        "LLLLLL", "LLGLGG", "LLGGLG", "LLGGGL", "LGLLGG", "LGGLLG", "LGGGLL", "LGLGLG", "LGLGGL",
        "LGGLGL",
    ];
    let decode = |runs: &[usize]| {
        let module = runs[1..60].iter().sum::<usize>() as f64 / 95.0;
        let is_quiet = runs[0] as f64 >= 11.0 * module && runs[60] as f64 >= 7.0 * module;
        let widths: String =
            runs[1..60].iter().map(|&run| (run as f64 / module).round().to_string()).collect();
        (is_quiet
            && widths.len() == 59
            && [&widths[..3], &widths[27..32], &widths[56..]].concat() == "1".repeat(11))
        .then_some(())?;
        let (mut digits, mut parity) = (String::new(), String::new());
        for at in (3..27).step_by(4).chain((32..56).step_by(4)) {
            let (code, reversed) =
                (&widths[at..at + 4], String::from_iter(widths[at..at + 4].chars().rev()));
            let digit = WIDTHS.iter().position(|known| *known == code || *known == reversed)?;
            digits += &digit.to_string();
            parity += if WIDTHS[digit] == code { "L" } else { "G" };
        }
        let first = FIRST.iter().position(|known| format!("{known}LLLLLL") == parity)?;
        Some(format!("{first}{digits}"))
    };
    picture.rows().step_by(20).find_map(|row| {
        let dark: Vec<_> = row.map(|pixel| pixel[0] < 128).collect();
        let runs: Vec<_> = dark.chunk_by(|a, b| a == b).map(<[_]>::len).collect();
        runs.windows(61).find_map(decode)
    })
}

#[test]
fn a_paperback_has_its_imprint_everywhere_and_a_barcode_that_scans() {
    let project = Project::new();
    let spec = format!(
        "[book]\nage = 7\nvolume = 2\n{IMPRINT}[print]\nprinter = \"kdp\"\ncolor = false\nsize = \"6x9\"\n\
         {GRID}size = 5\nrepeat = 82\n"
    );
    project.write("book.toml", spec);
    let book = project.built("build book.toml --png cover,back,1 --dpi 40", "book");
    let (outside, [title, copyright]) =
        (cover(&project, &book), [1, 2].map(|page| book.text(page)));
    assert_eq!(scan(&outside.render(1, 12.0)).unwrap(), "9780306406157");
    for said in ["A.{Writer}", "Salt(and)Sea", "PaperBoat"] {
        assert!(
            title.contains(said) && copyright.contains(said) && outside.text(1).contains(said),
            "{said}"
        );
    }
    assert!(copyright.contains("©2026A.{Writer}") && copyright.contains("ISBN978-0-306-40615-7"));
    // On the front, the spine and the back.
    assert!(
        outside.text(1).matches("A.{Writer}").count() == 3 && outside.text(1).contains("Divein!")
    );
    let pdf = book.document();
    let info = pdf.trailer.get_deref(b"Info", &pdf).unwrap().as_dict().unwrap();
    let entry = |key: &str| lopdf::decode_text_string(info.get(key.as_bytes()).unwrap()).unwrap();
    assert_eq!(["Author", "ISBN"].map(entry), ["A. {Writer}", "978-0-306-40615-7"]);

    let is_grey = |name: &str| {
        let picture =
            image::load_from_memory(&project.read(&format!("out/book-{name}.png"))).unwrap();
        assert_eq!((picture.width(), picture.height()), (240, 360));
        picture.into_rgb8().pixels().all(|pixel| pixel[0] == pixel[2])
    };
    assert_eq!(["cover", "back", "page-1"].map(is_grey), [false, false, true]);
    let has_colour = |book: &Book| {
        let pdf = book.document();
        let content = pdf.get_and_decode_page_content(pdf.get_pages()[&1]).unwrap();
        content.operations.iter().any(|operation| operation.operator == "k")
    };
    assert_eq!([&outside, &book].map(has_colour), [true, false]);
    project.succeed("preflight out/book.pdf --printer kdp --black-and-white");
    assert!(project.run("build book.toml --png 500").stderr.contains("no page 500"));
}

#[test]
fn chapters_are_listed_and_filled_in_rising_order_to_the_last_page() {
    let chapter = |title: &str| format!("[[page]]\nkind = \"chapter\"\ntitle = \"{title}\"\n");
    let spec = format!("[book]\nage = 6\npages = 24\n{}{}", chapter("Warm"), chapter("Hot"));
    let book = Project::new().build(spec);
    assert_eq!(book.document().get_pages().len(), 24);
    let page_of = |said: &str| (1..=24).rfind(|&page| book.text(page).contains(said)).unwrap();
    let (warm, hot, listed) =
        (page_of("Chapter1"), page_of("Chapter2"), book.text(page_of("Contents")));
    assert!(
        listed.contains(&format!("Warm{warm}")) && listed.contains(&format!("Hot{hot}")),
        "{listed}"
    );
    let ages = |is_late: bool| {
        let within =
            book.puzzles().iter().filter(|it| (it["page"].as_u64().unwrap() > hot) == is_late);
        BTreeSet::from_iter(within.map(|it| it["age"].as_u64().unwrap()))
    };
    assert!(ages(false).last() <= ages(true).first() && ages(false) != ages(true));
    assert!(BTreeSet::from_iter(book.puzzles().iter().map(|it| it["kind"].as_str())).len() >= 6);
    assert!((1..=24).all(|page| !book.text(page).contains(['{', '…'])));
}

#[test]
fn long_text_flows_on_and_loses_no_word() {
    let words: Vec<_> = (0..2000).map(|n| format!("w{n}x")).collect();
    let text = Vec::from_iter(words.chunks(170).map(|some| some.join(" "))).join("\\n\\n");
    let spec =
        format!("[book]\nage = 9\n{BARE}[[page]]\nkind = \"text\"\ntext = \"{text}\"\n{GRID}");
    let book = Project::new().build(spec);
    let pages = 1..book.puzzles()[0]["page"].as_u64().unwrap();
    assert!(pages.end > 3);
    // Each begins with its number.
    let printed: String = pages.map(|page| book.text(page)[1..].to_owned()).collect();
    assert_eq!(printed, words.concat());
}

#[test]
fn volumes_share_no_puzzle_even_of_a_size_that_has_few() {
    let project = Project::new();
    let grids = |volume: u32| {
        let book = project.build(format!(
            "[book]\nage = 4\nvolume = {volume}\n{BARE}{GRID}size = \"2x4\"\nrepeat = 5\n"
        ));
        assert!(!book.stderr.contains("warning"), "{}", book.stderr);
        let printed = |puzzle: &serde_json::Value| {
            let [x, y, w, h] =
                [0, 1, 2, 3].map(|i| (2.0 * puzzle["area"][i].as_f64().unwrap()) as u32);
            let page = book.render(puzzle["page"].as_u64().unwrap(), 2.0);
            let ink = image::imageops::crop_imm(&page, x, y, w, h).to_image();
            // Which squares hold how much ink, since odd and even pages differ by a part of a pixel.
            let square = |i: u32| {
                let inside = image::imageops::crop_imm(
                    &ink,
                    i % 4 * w / 4 + w / 16,
                    i / 4 * h / 2 + h / 8,
                    w / 8,
                    h / 4,
                );
                inside.to_image().pixels().filter(|pixel| pixel[0] < 100).count() / 12
            };
            Vec::from_iter((0..8).map(square))
        };
        Vec::from_iter(book.puzzles().iter().map(printed))
    };
    assert_eq!(BTreeSet::from_iter((1..=3).flat_map(grids)).len(), 15);
}

#[test]
fn a_publishers_mistakes_name_their_cure() {
    let project = Project::new();
    let cases = [
        ("age = 7\npages = 25\n[print]\nprinter = \"kdp\"", "write `pages = 26`"),
        ("age = 7\npages = 2", "this book already has"),
        ("age = 7\npages = 30\nisbn = \"978-0-306-40615-8\"", "check digit"),
        ("age = 7\npages = 30\ntitle = \"For {name}\"", "nothing to fill `{name}`"),
        ("age = 7\npages = 30\n[child]\nname = \"Al\"\nage = 7", "each have an age"),
        ("age = 7\n[[page]]\nkind = \"chapter\"\ntitle = \"Alone\"", "has no puzzle"),
        ("age = 7\n[[page]]\nkind = \"maze\"\nper_page = 2", "a page to itself"),
    ];
    for (keys, cure) in cases {
        project.write("book.toml", format!("[book]\n{keys}\n"));
        let run = project.run("check book.toml");
        assert!(run.status == 1 && run.stderr.contains(cure), "{keys}\n{}", run.stderr);
    }
}

#[test]
fn a_later_volume_hides_other_pictures() {
    let project = Project::new();
    let pictures = |volume: u32| {
        let book = project.build(format!(
            "[book]\nage = 9\ntheme = \"ocean\"\nvolume = {volume}\n{BARE}\
             [[page]]\nkind = \"mosaic\"\nrepeat = 4\n"
        ));
        Vec::from_iter(book.puzzles().iter().map(|puzzle| puzzle["picture"].to_string()))
    };
    assert_eq!(BTreeSet::from_iter((1..=2).flat_map(pictures)).len(), 8);
}
