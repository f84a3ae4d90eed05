//! Themes of the user's own, and interests wherever a theme can be named.

use crate::project::{BARE, CHILD, Project};

const BLOB: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 8"><ellipse cx="5" cy="4" rx="5" ry="4" fill="#c84"/></svg>"##;

fn spec(theme: &str, mazes: usize) -> String {
    format!(
        "[book]\n{BARE}theme = {theme}\nramp = false\n{CHILD}\
         [[page]]\nkind = \"maze\"\nstyle = \"shape\"\ngoals = false\nrepeat = {mazes}"
    )
}

#[test]
fn a_theme_file_finds_its_own_pictures_and_mixes_with_an_interest() {
    let project = Project::new();
    project.write("mine/art/blob.svg", BLOB);
    project.write(
        "mine/blobs.toml",
        "\u{feff}shapes = [\"art/blob.svg\"]\r\njourneys = [[\"art/blob.svg\", \"Star\", \"house\"]]\r\n\
         label = { en = \"{Blobs}\" }\r\n[words.en]\r\nmaze_title_plain = \"Blob Time\"\r\n",
    );
    let book = project.build(spec(r#"["mine/blobs.toml", "Giraffes"]"#, 4));
    let shapes: Vec<_> =
        book.puzzles().iter().map(|maze| maze["shape"].as_str().unwrap()).collect();
    assert_eq!(shapes[..3], ["blob", "giraffe", "blob"]);
    assert_eq!(book.puzzles()[0]["title"], "Blob Time");
    assert_eq!(book.report["title"], "Ella’s Book of {Blobs} and Giraffes");
    let note = format!("note: `giraffes` is filled out with `{}`", shapes[3].replace(' ', "-"));
    assert!(book.stderr.contains(&note) && !book.stderr.contains("warning"), "{}", book.stderr);

    let run = project.run("puzzle maze --theme mine/blobs.toml --out mine/art/blob.svg");
    assert!(run.status == 1 && run.stderr.contains("would overwrite"), "{}", run.stderr);
    assert_eq!(project.read("mine/art/blob.svg"), BLOB.as_bytes());
}

#[test]
fn every_mistake_in_a_theme_file_points_into_it() {
    let project = Project::new();
    project.write(
        "bad.toml",
        "shapes = [\"unicron\"]\njourneys = [[\"cat\"]]\nsetting = \"moon\"\nvocabulary = [\"cta\"]\ncolour = 1",
    );
    project.write("book.toml", spec(r#"["bad.toml", "lost.toml"]"#, 1));
    let run = project.run("check book.toml");
    let expected = [
        "bad.toml:1:",
        "did you mean `unicorn`",
        "three pictures",
        "`setting` cannot be `moon`",
        "did you mean `cat`",
        "unknown key `colour`",
        "there is no file `lost.toml`",
    ];
    assert!(expected.iter().all(|part| run.stderr.contains(part)), "{}", run.stderr);
}

#[test]
fn a_written_theme_is_whole_and_is_never_overwritten() {
    let project = Project::new();
    project.succeed("theme sharks");
    let shapes = |theme: &str| {
        let lines = project.run(&format!("pictures --json --theme {theme}")).stdout;
        let name = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["name"].clone();
        lines.lines().map(name).collect::<Vec<_>>()
    };
    assert!(shapes("sharks").len() >= 30 && shapes("sharks") == shapes("sharks-theme.toml"));
    assert!(project.run("theme sharks").stderr.contains("already exists"));
    assert_eq!(project.run("theme qwertyuiop").status, 2);
}

#[test]
fn a_class_lists_cell_names_interests_and_files_beside_the_list() {
    let project = Project::new();
    project.write("book.toml", spec("\"farm\"", 2));
    project.write("class/owls.toml", "shapes = \"owl\"");
    project.write("class/list.csv", "name,age,theme\nBen,7,\"Pizza, owls.toml\"\n");
    let book = project.built("build book.toml --children class/list.csv", "book-ben");
    assert_eq!([&book.puzzles()[0]["shape"], &book.puzzles()[1]["shape"]], ["pizza", "owl"]);
}
