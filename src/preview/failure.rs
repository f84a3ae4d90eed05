//! Why a request failed: a status, and messages as the terminal would show them.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;

use super::snapshot::texts;
use crate::diagnostic::{Diagnostic, Problem};

pub struct Failure(StatusCode, Vec<String>);

impl Failure {
    pub fn of<'a>(errors: impl IntoIterator<Item = &'a Diagnostic>) -> Self {
        Self(StatusCode::UNPROCESSABLE_ENTITY, texts(errors))
    }

    fn new(status: StatusCode, problem: Problem) -> Self {
        Self(status, texts([&Diagnostic::from(problem)]))
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, problem)
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.0, Json(json!({ "messages": self.1 }))).into_response()
    }
}

pub fn missing(what: &str) -> Failure {
    Failure::new(
        StatusCode::NOT_FOUND,
        Problem::new(format!("there is no such {what}")).hint("reload the preview"),
    )
}

pub fn outdated(message: &str, hint: &str) -> Failure {
    Failure::new(StatusCode::CONFLICT, Problem::new(message).hint(hint))
}
