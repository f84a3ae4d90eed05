use crate::project::{BARE, GRID, Project};

const CLEAN: &str = "name,age,dedication\nZoë,7,\"Hello, you\"\nBen,9,\n";

fn class() -> Project {
    let project = Project::new();
    project.write("book.toml", format!("[book]\n{BARE}{GRID}"));
    project
}

fn build(project: &Project, list: impl AsRef<[u8]>, options: &str) -> crate::project::Run {
    std::fs::remove_dir_all(project.path("out")).ok();
    project.write("class.csv", list);
    project.run(&format!("build book.toml --children class.csv {options}"))
}

fn pdfs(project: &Project) -> Vec<(String, Vec<u8>)> {
    let names = project.list("out").into_iter().filter(|name| name.ends_with(".pdf"));
    names.map(|name| (name.clone(), project.read(&format!("out/{name}")))).collect()
}

fn names(project: &Project) -> Vec<String> {
    pdfs(project).into_iter().map(|(name, _)| name).collect()
}

#[test]
fn a_list_as_spreadsheets_save_it_gives_the_same_books() {
    let project = class();
    assert_eq!(build(&project, CLEAN, "").status, 0);
    assert_eq!(names(&project), ["book-ben.pdf", "book-zoë.pdf"]);
    let clean = pdfs(&project);
    let tabs = "name\tage\tdedication\r\nZoë\t7\tHello, you\r\nBen\t9\r\n";
    let variants = [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")).into_bytes(),
        CLEAN.chars().map(|c| c as u8).collect(),
        [0xfeff].into_iter().chain(tabs.encode_utf16()).flat_map(u16::to_le_bytes).collect(),
        "sep=;\nClass 2b, autumn;;\n\n Dedication ;AGE;First name;\nHello, you; 7,0 ; Zoë ;\n;;;\n;9.0;Ben".into(),
        "name, age, dedication\n \"Zoë\", 7,\"Hello, you\"\n\n\nBen\u{a0},9".into(),
    ];
    for variant in variants {
        let run = build(&project, &variant, "");
        assert!(
            run.status == 0 && pdfs(&project) == clean,
            "{}\n{}",
            String::from_utf8_lossy(&variant),
            run.stderr
        );
    }
    // Without a seed of their own, each child's name stands for one.
    assert_eq!(build(&project, "name,age,seed\nBen,9,b", "").status, 0);
    let listed = pdfs(&project).remove(0).1;
    let alone = format!("[book]\nseed = \"b\"\n{BARE}[child]\nname = \"Ben\"\nage = 9\n{GRID}");
    assert!(project.build(alone).pdf == listed);
}

#[test]
fn a_bad_row_is_named_and_the_rest_are_built() {
    let project = class();
    let run = build(
        &project,
        "name,age,theme,shoe\nAda,soon,\nBen,9,ocean\n,7,\nCy,7,ocn\nDi,7,farm,3,4\n",
        "",
    );
    assert_eq!((run.status, names(&project)), (1, vec!["book-ben.pdf".to_owned()]));
    let expected = [
        "class.csv:2:",
        "whole number",
        "class.csv:4:",
        "no `name`",
        "no theme or interest `ocn`",
        "more cells",
        "`shoe` is not used",
        "for Ada",
    ];
    assert!(expected.iter().all(|part| run.stderr.contains(part)), "{}", run.stderr);
    assert!(project.run("check book.toml --children class.csv").stderr.contains("class.csv:2:"));
    for (list, cause) in [
        ("Ada,6\n", "headers `name` and `age`"),
        ("name,age\n", "no children"),
        ("name,age\n\"Ada,6\nBen,7\n", "never closed"),
    ] {
        assert!(build(&project, list, "").stderr.contains(cause), "{list}");
    }
}

#[test]
fn names_neither_collide_nor_leave_the_folder() {
    let project = class();
    assert_eq!(
        build(&project, "name,age\nSam,7\nSam,7\n../../up,7\n/tmp/x,7\n???,7\nSam Cover,7\n", "")
            .status,
        0
    );
    assert_eq!(
        names(&project),
        [
            "book-child.pdf",
            "book-sam-2.pdf",
            "book-sam-cover-2.pdf",
            "book-sam.pdf",
            "book-tmp-x.pdf",
            "book-up.pdf"
        ]
    );
    assert!(project.read("out/book-sam.pdf") != project.read("out/book-sam-2.pdf"));
}

#[test]
fn shards_add_up_to_the_whole_run() {
    let (project, list) = (class(), "name,age\nSam,7\nSam,7\nAda,8\n");
    let shard = |options| {
        assert_eq!(build(&project, list, options).status, 0);
        pdfs(&project)
    };
    let mut parts = [shard("--shard 1/2"), shard("--shard 2/2")].concat();
    parts.sort();
    assert!(parts.len() == 3 && parts == shard(""));
    assert_eq!(build(&project, list, "--shard 3/2").status, 2);
}

#[test]
fn a_folder_builds_every_spec_in_it() {
    let project = Project::with_samples();
    project.write("books/design.toml", "extends = \"classic\"");
    let stderr = project.succeed("build books --timings");
    assert!(
        ["Finished 7 books", "which is a template", "preflight", "number-path"]
            .iter()
            .all(|part| stderr.contains(part)),
        "{stderr}"
    );
    assert!(!stderr.contains("warning"), "{stderr}");
    assert!(
        project
            .succeed("build books/noah.toml --children books/class.csv")
            .contains("Finished 3 books")
    );
}
