use crate::project::{BARE, CHILD, GRID, Project, Run, repository};

const SHAPE: &str =
    r#"<svg xmlns="http://www.w3.org/2000/svg"><ellipse cx="60" cy="60" rx="50" ry="44"/></svg>"#;

fn spec(last_page: &str) -> String {
    let pages = "[[page]]\nkind = \"maze\"\nshape = \"egg.svg\"\ngoals = 1\n[[page]]\nkind = \"photo-maze\"\nphoto = \"books/photos/kitchen-table.jpg\"\nanswer_on_photo = true\n";
    format!("[book]\n{BARE}{CHILD}{pages}{GRID}shape = \"heart\"\n{GRID}{last_page}")
}

fn project() -> Project {
    let project = Project::with_samples();
    project.write("egg.svg", SHAPE);
    project
}

#[test]
fn only_what_changed_is_made_again() {
    let project = project();
    let cold = project.build(spec(""));
    let warm = project.build(spec(""));
    assert!(
        !cold.stderr.contains("cache") && warm.stderr.contains("4 puzzles from the cache"),
        "{}",
        warm.stderr
    );
    assert!(cold.pdf == warm.pdf && cold.report == warm.report);
    assert!(project.built("build book.toml --no-cache", "book").pdf == cold.pdf);

    assert!(project.build(spec("title = \"New\"")).stderr.contains("4 puzzles from"));
    assert!(project.build(spec("size = 5")).stderr.contains("3 puzzles from"));
    project.write("egg.svg", SHAPE.replace("44", "48"));
    assert!(project.build(spec("size = 5")).stderr.contains("3 puzzles from"));
}

#[test]
fn a_damaged_entry_is_a_miss() {
    let project = project();
    let cold = project.build(spec(""));
    let paths = [entries(&project, ".puzzle"), entries(&project, ".book")].concat();
    let flipped = |path: &str, at: fn(usize) -> usize| {
        let mut bytes = project.read(path);
        let at = at(bytes.len());
        bytes[at] ^= 1;
        bytes
    };
    let damage = [
        flipped(&paths[0], |_| 40),
        Vec::new(),
        project.read(&paths[2])[..50].to_vec(),
        project.read(&paths[0]),
        flipped(&paths[4], |length| length / 2),
    ];
    assert_eq!(paths.len(), damage.len());
    paths.iter().zip(damage).for_each(|(path, damaged)| project.write(path, damaged));
    let again = project.built("build book.toml --timings", "book");
    assert!(again.pdf == cold.pdf && !again.stderr.contains("cache"), "{}", again.stderr);
    assert!(was_set(&again.stderr));
}

fn entries(project: &Project, ending: &str) -> Vec<String> {
    let names = project.list("cache").into_iter().filter(|name| name.ends_with(ending));
    names.map(|name| format!("cache/{name}")).collect()
}

/// By its timings.
fn was_set(stderr: &str) -> bool {
    stderr.lines().any(|line| line.starts_with("layout "))
}

fn square(side: u32, grey: u8) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    let pixels = image::GrayImage::from_pixel(side, side, [grey].into());
    pixels.write_to(&mut file, image::ImageFormat::Png).unwrap();
    file.into_inner()
}

/// A spec with a template, a font, a picture that links to another, and a class list.
fn project_of_many_files() -> Project {
    let project = Project::new();
    let link = r#"<image href="linked.png" x="40" y="40" width="40" height="40"/></svg>"#;
    project.write("egg.svg", SHAPE.replace("</svg>", link));
    project.write("font.ttf", std::fs::read(repository("fonts/Comfortaa-Bold.ttf")).unwrap());
    project.write("design.toml", "extends = \"ink-saver\"\n[fonts]\ntext = \"font.ttf\"\n");
    project.write("linked.png", square(8, 0));
    project.write("photo.png", square(20, 90));
    project.write("class.csv", "name,age\nAda,7\n");
    let book = format!("[book]\n{BARE}template = \"design.toml\"\n");
    let photos = ["egg.svg", "photo.png"]
        .map(|file| format!("[[page]]\nkind = \"photo\"\nphoto = \"{file}\"\n"));
    project.write("book.toml", format!("{book}{CHILD}{GRID}{}", photos.concat()));
    project
}

#[test]
fn an_unchanged_book_is_not_set_again_and_gives_the_same_files_and_warnings() {
    let project = project_of_many_files();
    let build = |flags: &str| {
        std::fs::remove_dir_all(project.path("out")).ok();
        let run =
            project.run(&format!("build book.toml --json --timings --png 1 --dpi 30 {flags}"));
        let files =
            project.list("out").into_iter().map(|name| project.read(&format!("out/{name}")));
        (was_set(&run.stderr), run.stdout, files.collect::<Vec<_>>())
    };
    let [fresh, cold, warm] = ["--no-cache", "", ""].map(build);
    assert_eq!([fresh.0, cold.0, warm.0], [true, true, false]);
    assert!(warm.1.contains("ppi") && warm.2.len() == 3, "{}", warm.1);
    assert!((&fresh.1, &fresh.2) == (&warm.1, &warm.2) && cold.2 == warm.2);
}

#[test]
fn a_change_to_any_input_sets_the_book_again() {
    let project = project_of_many_files();
    let is_set = |flags: &str, date: &str| {
        let mut command = project.command(&format!("build {flags} --timings"));
        command.env("SOURCE_DATE_EPOCH", date);
        let run = Run::of(command);
        assert_eq!(run.status, 0, "{}", run.stderr);
        was_set(&run.stderr)
    };
    let class = "book.toml --children class.csv";
    assert!(is_set(class, "") && !is_set(class, ""));
    let longer = |name: &str, more: &str| [&project.read(name), more.as_bytes()].concat();
    let mut font = project.read("font.ttf");
    // In the first table's checksum, so that its name and its length stay.
    font[16] ^= 1;
    for (name, content) in [
        ("book.toml", longer("book.toml", "title = \"Us\"\n")),
        ("design.toml", longer("design.toml", "title = \"font.ttf\"\n")),
        ("font.ttf", font),
        ("egg.svg", longer("egg.svg", "\n")),
        ("linked.png", square(8, 60)),
        ("photo.png", square(20, 91)),
        ("class.csv", "name,age\nAda,8\n".into()),
    ] {
        project.write(name, content);
        assert!(is_set(class, ""), "{name}");
    }
    project.write("twin.toml", project.read("book.toml"));
    for flags in ["", "--png 1 --dpi 30", "--png 1 --dpi 31", "--png 2 --dpi 31"] {
        assert!(is_set(&format!("book.toml {flags}"), ""), "{flags}");
    }
    assert!(is_set("twin.toml", "") && is_set("book.toml", "86400") && !is_set("book.toml", ""));
}

#[test]
fn two_builds_at_once_agree() {
    let project = project();
    project.write("book.toml", spec(""));
    let builds = ["a", "b", "b"].map(|out| {
        project
            .command(&format!("build book.toml --out {out}"))
            .stderr(std::process::Stdio::null())
            .spawn()
            .unwrap()
    });
    assert!(builds.map(|mut build| build.wait().unwrap().success()) == [true; 3]);
    assert!(project.read("a/book.pdf") == project.read("b/book.pdf"));
}

#[test]
fn clean_removes_the_entries_and_nothing_else() {
    let project = Project::new();
    project.succeed("clean");
    project.build(format!("[book]\n{BARE}{CHILD}{GRID}"));
    project.write("cache/notes.txt", "mine");
    assert!(project.succeed("clean").contains("Removed 1 puzzle and 1 book "));
    assert_eq!(project.list("cache"), ["notes.txt"]);
}
