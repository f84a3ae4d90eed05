//! What the browser may ask for. No address names a file on disk: pages and photos go by number.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use serde::Deserialize;
use serde_json::json;

use super::failure::{Failure, missing};
use super::photo_settings::PhotoSettings;
use super::session::Session;
use super::snapshot::texts;
use super::{Snapshot, guard, page, photo};
use crate::build::{self, Printed};
use crate::model::PageId;
use crate::puzzle::View;

const SCRIPT: &str = "text/javascript; charset=utf-8";
const JPEG: &str = "image/jpeg";
const SVG: &str = "image/svg+xml";
const WEB: [(&str, &str, &str); 12] = [
    ("/", "text/html; charset=utf-8", include_str!("web/index.html")),
    ("/icon.svg", SVG, include_str!("web/icon.svg")),
    ("/style.css", "text/css; charset=utf-8", include_str!("web/style.css")),
    ("/main.js", SCRIPT, include_str!("web/main.js")),
    ("/server.js", SCRIPT, include_str!("web/server.js")),
    ("/dom.js", SCRIPT, include_str!("web/dom.js")),
    ("/book.js", SCRIPT, include_str!("web/book.js")),
    ("/photo.js", SCRIPT, include_str!("web/photo.js")),
    ("/photo-canvas.js", SCRIPT, include_str!("web/photo-canvas.js")),
    ("/photo-changes.js", SCRIPT, include_str!("web/photo-changes.js")),
    ("/photo-controls.js", SCRIPT, include_str!("web/photo-controls.js")),
    ("/photo-lines.js", SCRIPT, include_str!("web/photo-lines.js")),
];
/// How long a request for news waits for some.
const LONGEST_WAIT: Duration = Duration::from_secs(20);
const MOST_BODY_BYTES: usize = 4096;

type Shared = State<Arc<Session>>;
type Reply = Result<Response, Failure>;

#[derive(Deserialize)]
struct Reroll {
    version: String,
    table: usize,
    copy: usize,
}

#[derive(Deserialize)]
struct Trial {
    settings: PhotoSettings,
    view: bool,
}

#[derive(Deserialize)]
struct Change {
    version: String,
    key: String,
    settings: PhotoSettings,
}

pub fn all(session: Arc<Session>) -> Router {
    let embedded = WEB.into_iter().fold(Router::new(), |router, (path, kind, text)| {
        router.route(path, get(move || async move { typed(kind, text) }))
    });
    embedded
        .route("/state/after/{serial}", get(state))
        .route("/editions/{edition}/pages/{number}/{answers}/{guides}", get(page_picture))
        .route("/print", post(print))
        .route("/editions/{edition}/files/{number}", get(download))
        .route("/reroll", post(reroll))
        .route("/photos/{table}/picture/{stamp}", get(photo_picture))
        .route("/photos/{table}/solve", post(solve))
        .route("/photos/{table}/verdict", post(verdict))
        .route("/photos/{table}/solved", post(solved_picture))
        .route("/photos/{table}/save", post(save_setting))
        .layer(DefaultBodyLimit::max(MOST_BODY_BYTES))
        .layer(middleware::from_fn(guard::guard))
        .with_state(session)
}

async fn state(State(session): Shared, Path(seen): Path<u64>) -> Reply {
    let mut news = session.newest.subscribe();
    let is_new = news.wait_for(|snapshot| ![0, seen].contains(&snapshot.serial));
    if tokio::time::timeout(LONGEST_WAIT, is_new).await.is_err() {
        return Ok(Json(()).into_response());
    }
    work(session, |session| {
        let snapshot = session.newest.borrow().clone();
        Ok(Json(snapshot.to_json(&session.subject)))
    })
    .await
}

/// The edition only makes the address new: a late request gets the newest page.
async fn page_picture(
    State(session): Shared,
    Path((_edition, number, answers, guides)): Path<(u64, usize, bool, bool)>,
) -> Reply {
    work(session, move |session| {
        let view = if answers { View::Answer } else { View::Puzzle };
        let drawn = page::draw(&session.edition()?.made, number, view, guides);
        Ok(typed(SVG, drawn.ok_or_else(|| missing("page"))?))
    })
    .await
}

/// Straight after a save, this waits for the book that was saved.
async fn print(State(session): Shared, Json(()): Json<()>) -> Reply {
    let mut news = session.newest.subscribe();
    let current = news.wait_for(Snapshot::is_current).await.map(|snapshot| snapshot.clone());
    let Snapshot { serial, failed, messages, .. } = current.unwrap_or_default();
    if failed {
        return Err(Failure::of(&messages));
    }
    work(session, move |session| {
        session.with_files(serial, |Printed { files, warnings, .. }| {
            let names: Vec<_> =
                files.iter().map(|(name, _)| name).filter(|name| name.ends_with(".pdf")).collect();
            Ok(Json(json!({ "edition": serial, "files": names, "warnings": texts(warnings) })))
        })
    })
    .await
}

async fn download(State(session): Shared, Path((serial, number)): Path<(u64, usize)>) -> Reply {
    work(session, move |session| {
        session.with_files(serial, |printed| {
            let file = printed.files.get(number).filter(|(name, _)| name.ends_with(".pdf"));
            Ok(typed("application/pdf", file.ok_or_else(|| missing("file"))?.1.clone()))
        })
    })
    .await
}

async fn reroll(
    State(session): Shared,
    Json(Reroll { version, table, copy }): Json<Reroll>,
) -> Reply {
    work(session, move |session| session.reroll(&version, PageId { table, copy })).await
}

async fn photo_picture(
    State(session): Shared,
    Path((table, _stamp)): Path<(usize, String)>,
) -> Reply {
    work(session, move |session| Ok(typed(JPEG, photo::screen_jpeg(&*session.photo(table)?)))).await
}

async fn solve(
    State(session): Shared,
    Path(table): Path<usize>,
    Json(trial): Json<Trial>,
) -> Reply {
    work(session, move |session| {
        Ok(Json(photo::solve(&*session.photo(table)?, &trial.settings.into(), trial.view)))
    })
    .await
}

async fn verdict(
    State(session): Shared,
    Path(table): Path<usize>,
    Json(settings): Json<PhotoSettings>,
) -> Reply {
    work(session, move |session| Ok(Json(session.verdict(table, settings)))).await
}

async fn solved_picture(
    State(session): Shared,
    Path(table): Path<usize>,
    Json(settings): Json<PhotoSettings>,
) -> Reply {
    work(session, move |session| {
        Ok(typed(JPEG, photo::solved_jpeg(&*session.photo(table)?, &settings.into())?))
    })
    .await
}

async fn save_setting(
    State(session): Shared,
    Path(table): Path<usize>,
    Json(change): Json<Change>,
) -> Reply {
    work(session, move |session| {
        let edit = change.settings.edit(&change.key, session.photo_page(table)?.table)?;
        session.save(&change.version, &edit)
    })
    .await
}

/// Runs `job` off the server's one thread. A panic in it fails only this request.
async fn work<T: IntoResponse + Send + 'static>(
    session: Arc<Session>,
    job: impl FnOnce(&Session) -> Result<T, Failure> + Send + 'static,
) -> Reply {
    // A page that outlived the last process may ask before this one has read the spec.
    session.newest.subscribe().wait_for(|snapshot| snapshot.serial > 0).await.ok();
    let done = tokio::task::spawn_blocking(move || job(&session)).await;
    let crashed = |_| Failure::from(build::crash("this request"));
    Ok(done.map_err(crashed)??.into_response())
}

fn typed(kind: &'static str, body: impl IntoResponse) -> Response {
    ([(header::CONTENT_TYPE, kind)], body).into_response()
}
