//! `bookc serve` over plain HTTP. tests/browser drives its page.

use serde_json::{Value, json};

use crate::project::{BARE, CHILD, GRID, Project};
use crate::server::Server;

fn serve(project: &Project, spec: impl AsRef<[u8]>) -> (Server, Value) {
    project.write("book.toml", spec);
    let server = Server::start(project.command("serve book.toml --port 0"));
    let state = server.state(|_| true);
    (server, state)
}

fn page(server: &Server, number: u32) -> String {
    String::from_utf8(server.get(&format!("/editions/0/pages/{number}/false/false")).body).unwrap()
}

fn reroll(state: &Value) -> Value {
    json!({ "version": state["version"], "table": 0, "copy": 0 })
}

#[test]
fn pictures_and_templates_are_watched_even_while_they_are_missing() {
    let project = Project::new();
    let egg = r#"<svg xmlns="http://www.w3.org/2000/svg"><ellipse cx="60" cy="60" rx="50" ry="44"/></svg>"#;
    project.write("design.toml", "extends = \"base.toml\"");
    project.write("base.toml", "");
    let spec = format!(
        "[book]\ntemplate = \"design.toml\"\n{BARE}{CHILD}[[page]]\nkind = \"maze\"\nshape = \"egg.svg\""
    );
    let (server, mut state) = serve(&project, spec);
    assert!(state["book"].is_null() && state["messages"].to_string().contains("no file `egg.svg`"));

    let saves = [
        ("egg.svg", egg),
        ("egg.svg", &egg.replace("44", "38.5")),
        ("base.toml", "[colors]\nink = \"#123456\""),
    ];
    let mut seen = Vec::new();
    for (file, content) in saves {
        project.write(file, content);
        state = server.state(|new| new["serial"] != state["serial"] && new["failed"] == false);
        assert!(!seen.contains(&page(&server, 1)), "{file}");
        seen.push(page(&server, 1));
    }
    assert!(seen[2].contains("#123456"));

    std::fs::remove_file(project.path("book.toml")).unwrap();
    assert_eq!(server.state(|new| new["failed"] == true)["book"], state["book"]);
    assert_eq!(page(&server, 1), seen[2]);
}

#[test]
fn other_sites_and_other_files_are_refused() {
    let (project, spec) = (Project::new(), format!("[book]\n{BARE}{CHILD}{GRID}"));
    let (server, state) = serve(&project, &spec);
    let own = format!("host: {}", server.host);
    let foreign = [
        "host: other.example".into(),
        "host: localhost.other.example".into(),
        "host: other.example@localhost".into(),
        "accept: */*".into(),
        format!("{own}\norigin: http://other.example"),
        format!("{own}\norigin: http://127.0.0.1:1"),
        format!("{own}\norigin: null"),
    ];
    for headers in foreign {
        for request in
            ["GET /", "GET /state/after/0", "POST /reroll\ncontent-type: application/json"]
        {
            let response =
                server.send(&format!("{request}\n{headers}"), &reroll(&state).to_string());
            assert_eq!(response.status, 403, "{request} {headers}");
        }
    }
    // What a form on another site can send.
    assert_eq!(
        server
            .send(
                &format!("POST /reroll\n{own}\ncontent-type: text/plain"),
                &reroll(&state).to_string()
            )
            .status,
        415
    );
    for path in [
        "/book.toml",
        "/../book.toml",
        "/photos/0/picture/book.toml",
        "/editions/0/pages/99/false/false",
        "/editions/0/pages/0/false/true",
    ] {
        assert_eq!(server.get(path).status, 404, "{path}");
    }
    assert_eq!(project.read("book.toml"), spec.as_bytes());
    let home = server.send("GET /\nhost: localhost:9\norigin: http://localhost:9", "");
    assert!(home.status == 200 && home.head.contains("default-src 'none'"));
}

#[test]
fn an_edit_keeps_the_files_encoding_and_yields_to_a_newer_one() {
    let project = Project::new();
    let saved = |text: &str| -> Vec<u8> {
        format!("\u{feff}{text}")
            .replace('\n', "\r\n")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    };
    let spec = format!("[book] # Für Ella\n{BARE}{CHILD}{GRID}");
    let (server, state) = serve(&project, saved(&spec));
    assert_eq!(server.post("/reroll", reroll(&state)).status, 200);
    assert_eq!(server.post("/reroll", reroll(&state)).status, 409);
    assert_eq!(project.read("book.toml"), saved(&format!("{spec}reroll = 1\n")));
}

#[cfg(unix)]
#[test]
fn an_edit_keeps_a_link_and_its_permissions() {
    use std::fs::{Permissions, set_permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    let project = Project::new();
    let real = project.path("real.toml");
    project.write("real.toml", "");
    symlink(&real, project.path("book.toml")).unwrap();
    let (server, state) = serve(&project, format!("[book]\n{BARE}{CHILD}{GRID}"));
    for (mode, status) in [(0o400, 422), (0o600, 200)] {
        set_permissions(&real, Permissions::from_mode(mode)).unwrap();
        assert_eq!(server.post("/reroll", reroll(&state)).status, status);
        assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, mode);
    }
    assert!(
        project.path("book.toml").is_symlink()
            && project.read("real.toml").ends_with(b"reroll = 1\n")
    );
}

#[test]
fn a_grey_paperback_is_shown_grey_and_downloads_as_last_saved_with_its_cover() {
    let project = Project::new();
    let spec = format!("{CHILD}[print]\nprinter = \"kdp\"\ncolor = false\n{GRID}repeat = 20");
    let (server, _) = serve(&project, &spec);
    for svg in [page(&server, 0), page(&server, 4)] {
        let colors: Vec<_> = svg.split("=\"#").skip(2).map(|rest| &rest[..6]).collect();
        assert!(colors.len() > 20 && colors.iter().all(|hex| *hex == hex[..2].repeat(3)));
    }
    project.write("book.toml", spec.replace("Ella", "Thea"));
    let printed = server.post("/print", Value::Null).json();
    assert_eq!(printed["files"], json!(["book.pdf", "book-cover.pdf"]));
    project.succeed("build book.toml");
    assert!(
        server.get(&format!("/editions/{}/files/1", printed["edition"])).body
            == project.read("out/book-cover.pdf")
    );
}

#[test]
fn a_busy_port_and_a_missing_spec_are_named() {
    let project = Project::new();
    assert!(project.run("serve book.toml").stderr.contains("no file `book.toml`"));
    let (server, _) = serve(&project, "");
    let run =
        project.run(&format!("serve book.toml --port {}", server.host.rsplit(':').next().unwrap()));
    assert!(run.status == 1 && run.stderr.contains("another `--port`"), "{}", run.stderr);
}
