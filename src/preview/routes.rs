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
use super::photo::Dials;
use super::snapshot::texts;
use super::studio::Studio;
use super::{Snapshot, guard, page};
use crate::build::{self, Printed};
use crate::layout::Origin;
use crate::puzzle::View;
use crate::spec::Edit;

const SCRIPT: &str = "text/javascript; charset=utf-8";
const SVG: &str = "image/svg+xml";
const WEB: [(&str, &str, &str); 9] = [
    ("/", "text/html; charset=utf-8", include_str!("web/index.html")),
    ("/icon.svg", SVG, include_str!("web/icon.svg")),
    ("/style.css", "text/css; charset=utf-8", include_str!("web/style.css")),
    ("/main.js", SCRIPT, include_str!("web/main.js")),
    ("/server.js", SCRIPT, include_str!("web/server.js")),
    ("/dom.js", SCRIPT, include_str!("web/dom.js")),
    ("/book.js", SCRIPT, include_str!("web/book.js")),
    ("/photo.js", SCRIPT, include_str!("web/photo.js")),
    ("/easel.js", SCRIPT, include_str!("web/easel.js")),
];
/// How long a request for news waits for some.
const PATIENCE: Duration = Duration::from_secs(20);
const MOST_BODY_BYTES: usize = 4096;

type Shared = State<Arc<Studio>>;
type Reply = Result<Response, Failure>;

#[derive(Deserialize)]
struct Reroll {
    version: String,
    table: usize,
    copy: usize,
}

#[derive(Deserialize)]
struct Trial {
    dials: Dials,
    view: bool,
}

#[derive(Deserialize)]
struct Adjustment {
    version: String,
    key: String,
    dials: Dials,
}

pub fn all(studio: Arc<Studio>) -> Router {
    let embedded = WEB.into_iter().fold(Router::new(), |router, (path, kind, text)| {
        router.route(path, get(move || async move { typed(kind, text) }))
    });
    embedded
        .route("/state/after/{serial}", get(state))
        .route("/editions/{edition}/pages/{number}/{answers}/{guides}", get(picture))
        .route("/print", post(print))
        .route("/editions/{edition}/files/{number}", get(download))
        .route("/reroll", post(reroll))
        .route("/photos/{table}/picture/{stamp}", get(photo))
        .route("/photos/{table}/solve", post(solve))
        .route("/photos/{table}/save", post(adjust))
        .layer(DefaultBodyLimit::max(MOST_BODY_BYTES))
        .layer(middleware::from_fn(guard::guard))
        .with_state(studio)
}

async fn state(State(studio): Shared, Path(seen): Path<u64>) -> Reply {
    let mut news = studio.newest.subscribe();
    let is_new = news.wait_for(|snapshot| ![0, seen].contains(&snapshot.serial));
    if tokio::time::timeout(PATIENCE, is_new).await.is_err() {
        return Ok(Json(()).into_response());
    }
    work(studio, |studio| {
        let snapshot = studio.newest.borrow().clone();
        Ok(Json(snapshot.to_json(&studio.subject)))
    })
    .await
}

/// The edition only makes the address new: a late request gets the newest page.
async fn picture(
    State(studio): Shared,
    Path((_edition, number, answers, guides)): Path<(u64, usize, bool, bool)>,
) -> Reply {
    work(studio, move |studio| {
        let view = if answers { View::Answer } else { View::Puzzle };
        let drawn = page::draw(&studio.edition()?.proof, number, view, guides);
        Ok(typed(SVG, drawn.ok_or_else(|| missing("page"))?))
    })
    .await
}

/// Straight after a save, this waits for the book that was saved.
async fn print(State(studio): Shared, Json(()): Json<()>) -> Reply {
    let mut news = studio.newest.subscribe();
    let current = news.wait_for(Snapshot::is_current).await.map(|snapshot| snapshot.clone());
    let Snapshot { serial, failed, messages, .. } = current.unwrap_or_default();
    if failed {
        return Err(Failure::of(&messages));
    }
    work(studio, move |studio| {
        studio.with_files(serial, |Printed { files, warnings }| {
            let names: Vec<_> =
                files.iter().map(|(name, _)| name).filter(|name| name.ends_with(".pdf")).collect();
            Ok(Json(json!({ "edition": serial, "files": names, "warnings": texts(warnings) })))
        })
    })
    .await
}

async fn download(State(studio): Shared, Path((serial, number)): Path<(u64, usize)>) -> Reply {
    work(studio, move |studio| {
        studio.with_files(serial, |printed| {
            let file = printed.files.get(number).filter(|(name, _)| name.ends_with(".pdf"));
            Ok(typed("application/pdf", file.ok_or_else(|| missing("file"))?.1.clone()))
        })
    })
    .await
}

async fn reroll(
    State(studio): Shared,
    Json(Reroll { version, table, copy }): Json<Reroll>,
) -> Reply {
    work(studio, move |studio| studio.save(&version, &Edit::Reroll(Origin { table, copy }))).await
}

async fn photo(State(studio): Shared, Path((table, _stamp)): Path<(usize, String)>) -> Reply {
    work(studio, move |studio| {
        Ok(typed("image/jpeg", studio.darkroom.jpeg(&studio.photo(table)?)?))
    })
    .await
}

async fn solve(State(studio): Shared, Path(table): Path<usize>, Json(trial): Json<Trial>) -> Reply {
    work(studio, move |studio| {
        Ok(Json(studio.darkroom.solve(&studio.photo(table)?, trial.dials, trial.view)?))
    })
    .await
}

async fn adjust(
    State(studio): Shared,
    Path(table): Path<usize>,
    Json(wanted): Json<Adjustment>,
) -> Reply {
    work(studio, move |studio| {
        studio.save(&wanted.version, &wanted.dials.edit(&wanted.key, studio.photo(table)?.table)?)
    })
    .await
}

/// Runs `job` off the server's one thread. A panic in it fails only this request.
async fn work<T: IntoResponse + Send + 'static>(
    studio: Arc<Studio>,
    job: impl FnOnce(&Studio) -> Result<T, Failure> + Send + 'static,
) -> Reply {
    let done = tokio::task::spawn_blocking(move || job(&studio)).await;
    let crashed = |_| Failure::from(build::crash("this request"));
    Ok(done.map_err(crashed)??.into_response())
}

fn typed(kind: &'static str, body: impl IntoResponse) -> Response {
    ([(header::CONTENT_TYPE, kind)], body).into_response()
}
