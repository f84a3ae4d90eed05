use crate::project::{BARE, CHILD, GRID, Project};
use crate::{crosswords, pixels};

#[test]
fn ellas_book_is_sound_as_printed() {
    let book = Project::with_samples().built("build books/ella.toml", "ella");
    assert!(book.puzzles().len() >= 20);
    assert!(book.stderr.starts_with("Built out/ella.pdf: "), "{}", book.stderr);
    for puzzle in book.puzzles() {
        match puzzle["kind"].as_str().unwrap() {
            "maze" => pixels::assert_maze_is_sound(&book, puzzle),
            "photo-maze" => pixels::assert_photo_maze_is_sound(&book, puzzle),
            "crossword" => crosswords::assert_is_sound(&book, puzzle),
            kind => assert_eq!(kind, "number-path"),
        }
        let [page, answer] = ["page", "answer_page"].map(|key| puzzle[key].as_u64().unwrap());
        assert!(book.text(page).contains(&format!("Answer:page{answer}")));
        assert!(book.text(answer).contains(&format!("Page{page}:")));
    }
    pixels::assert_maze_is_sound(&book, &book.report["cover"]);
    assert!(book.puzzles().is_sorted_by_key(|puzzle| puzzle["stars"].as_u64()));
    assert!(book.text(book.report["pages"].as_u64().unwrap()).contains("Twemoji"));
}

#[test]
fn the_bytes_do_not_depend_on_the_threads() {
    let project = Project::with_samples();
    let [one, many] = ["1", "5"].map(|jobs| {
        project.built(&format!("build books/ella.toml --no-cache --jobs {jobs}"), "ella")
    });
    assert!(one.pdf == many.pdf && one.report == many.report);
}

#[test]
fn a_spec_as_windows_saves_it_gives_the_same_book() {
    let project = Project::new();
    let spec = format!("[book]\n{BARE}[child]\nname = \"Zoë\"\nage = 7\n{GRID}");
    let windows = spec.replace('\n', "\r\n");
    let utf16 =
        [0xfeff].into_iter().chain(windows.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let ansi = windows.chars().map(|c| c as u8).collect();
    let clean = project.build(&spec).pdf;
    for variant in [
        format!("\u{feff}{windows}").into_bytes(),
        utf16,
        ansi,
        spec.replace('ë', "e\u{308} ").into_bytes(),
    ] {
        assert!(project.build(variant).pdf == clean);
    }
}

#[test]
fn a_failed_build_leaves_the_previous_book_whole() {
    let project = Project::new();
    let before = project.build(format!("{CHILD}{GRID}")).pdf;
    project.write(
        "book.toml",
        format!("{CHILD}[[page]]\nkind = \"maze\"\nshape = \"paperclip\"\nage = 3\ngoals = 12"),
    );
    let run = project.run("build book.toml");
    assert_eq!(run.status, 1);
    assert!(
        run.stderr.contains("book.toml:4:1") && run.stderr.contains("help: ask for fewer"),
        "{}",
        run.stderr
    );
    assert!(project.read("out/book.pdf") == before);
    assert_eq!(project.list("out"), ["book.pdf", "book.report.json"]);
}

#[test]
fn check_writes_nothing_and_the_statuses_differ() {
    let project = Project::new();
    project.write("good.toml", format!("{CHILD}{GRID}"));
    project.write("bad.toml", format!("{CHILD}{GRID}sise = 4"));
    let statuses = ["check good.toml", "check good.toml bad.toml", "check none.toml", "check"]
        .map(|arguments| project.run(arguments).status);
    assert_eq!(statuses, [0, 1, 1, 2]);
    assert_eq!(project.list("."), ["bad.toml", "good.toml"]);
}

#[test]
fn one_bad_spec_does_not_stop_the_rest_and_stems_never_collide() {
    let project = Project::new();
    for name in ["a/book.toml", "b/Book.toml"] {
        project.write(name, format!("[book]\n{BARE}{CHILD}{GRID}"));
    }
    let run = project.run("build a/book.toml none.toml b/Book.toml");
    assert!(
        run.status == 1 && run.stderr.contains("could not build `none.toml`"),
        "{}",
        run.stderr
    );
    assert_eq!(
        project.list("out"),
        ["Book-2.pdf", "Book-2.report.json", "book.pdf", "book.report.json"]
    );
}

#[test]
fn no_puzzle_appears_twice() {
    let project = Project::new();
    let spec = |count: u32| format!("[book]\n{BARE}{CHILD}{GRID}age = 3\nrepeat = {count}");
    // A 2x3 grid has sixteen paths.
    assert_eq!(project.build(spec(16)).puzzles().len(), 16);
    project.write("book.toml", spec(17));
    assert!(project.run("build book.toml").stderr.contains("warning: a puzzle comes twice"));
}

#[test]
fn parts_can_be_left_out_but_never_the_picture_credit() {
    let book = Project::new().build(format!("[book]\n{BARE}answers = false\none_sided = true\nramp = false\n{CHILD}{GRID}size = 7\n{GRID}size = 4"));
    let found: Vec<_> = book
        .puzzles()
        .iter()
        .map(|puzzle| [&puzzle["page"], &puzzle["rows"]].map(|n| n.as_u64().unwrap()))
        .collect();
    assert_eq!(found, [[1, 7], [3, 4]]);
    assert_eq!(book.report["pages"], 4);
    assert!(book.text(3).contains("Twemoji") && book.text(2).is_empty());
}

#[test]
fn the_library_builds_and_checks_too() {
    let project = Project::new();
    project.write("book.toml", format!("[book]\n{BARE}{CHILD}{GRID}"));
    let built = bookc::build(project.path("book.toml"), project.path("out")).unwrap();
    assert_eq!(
        (built.pages, built.puzzles, &built.files[0]),
        (2, 1, &project.path("out/book.pdf"))
    );
    assert_eq!(bookc::check(project.path("none.toml")).unwrap_err().iter().count(), 1);
}

#[test]
fn a_reroll_changes_its_own_page_alone() {
    let project = Project::new();
    let pages = |reroll: &str| {
        let book = project.build(format!(
            "[book]\n{BARE}[child]\nname = \"Bo\"\nage = 3\n\
             [[page]]\nkind = \"maze\"\nrepeat = 3\n{GRID}repeat = 6\nreroll = {reroll}"
        ));
        (1..=9).map(|page| book.render(page, 1.0)).collect::<Vec<_>>()
    };
    let first = pages("0");
    for reroll in ["1", "[0, 0, 3]", "[0, 0, 0, 0, 0, 1]"] {
        assert_eq!(pages(reroll).iter().zip(&first).filter(|(a, b)| a != b).count(), 1, "{reroll}");
    }
}

#[test]
fn a_shape_that_the_theme_chose_gives_way_but_the_users_does_not() {
    let project = Project::new();
    let spec = |keys: &str| {
        format!(
            "[book]\n{BARE}theme = \"vehicles\"\n[child]\nname = \"Bo\"\nage = 4\n[print]\nsize = \"a5\"\n\
             [[page]]\nkind = \"maze\"\ngoals = 4\n{keys}"
        )
    };
    project.write("own.toml", spec("shape = \"train\""));
    assert!(project.run("build own.toml").stderr.contains("`train` cannot hold a maze"));
    let book = project.build(spec("repeat = 14\ntitle = \"{Shape}\""));
    for puzzle in book.puzzles() {
        assert_eq!(puzzle["title"].as_str().unwrap().to_lowercase(), puzzle["shape"]);
        assert_eq!(puzzle["goals"].as_array().unwrap().len(), 4);
    }
}

#[test]
fn the_edge_of_a_letter_never_bars_a_door() {
    for seed in 0..3 {
        let book = Project::new().build(format!(
            "[book]\n{BARE}seed = {seed}\n[child]\nname = \"O'Neil\"\nage = 8\n[print]\nsize = \"a5\"\n\
             [[page]]\nkind = \"maze\"\ntext = \"{{name}}\""
        ));
        pixels::assert_maze_is_sound(&book, &book.puzzles()[0]);
    }
}
