use crate::project::Project;

#[test]
fn one_maze_in_each_format() {
    let project = Project::new();
    for (file, opening) in [("a.svg", &b"<svg"[..]), ("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF")] {
        project.succeed(&format!("maze 🐢 --age 6 --goals 1 --out {file}"));
        assert!(project.read(file).starts_with(opening));
    }
    assert_eq!(project.run("maze turtle --out a.docx").status, 1);
    assert_eq!(project.run("maze turtle --layer-spacing 0 --out a.svg").status, 2);
}

#[test]
fn the_answer_and_each_stage_are_different_drawings() {
    let project = Project::new();
    let options = ["", "--answer", "--stage layers", "--stage cells", "--stage pinched"];
    let drawings = options.map(|option| {
        project.succeed(&format!("maze --text Bo {option} --out a.svg"));
        String::from_utf8(project.read("a.svg")).unwrap()
    });
    assert_eq!(drawings.iter().collect::<std::collections::BTreeSet<_>>().len(), options.len());
    let has_route = |drawing: &str| drawing.contains("stroke=\"#e8384f\"");
    assert!(has_route(&drawings[1]) && !has_route(&drawings[0]));
}
