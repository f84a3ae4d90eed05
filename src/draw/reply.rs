//! What a reply of the images API means.

use std::time::{Duration, SystemTime};

use base64::prelude::*;
use serde_json::Value;
use ureq::http::Response;

use super::endpoint::{Endpoint, KEY, MODEL, URL};
use crate::diagnostic::Problem;

const REFUSALS: [&str; 4] =
    ["moderation_blocked", "content_policy_violation", "content_filter", "contentFilter"];
/// These come with the status of a rate limit, but no wait will help.
const UNPAID: [&str; 2] = ["insufficient_quota", "billing_hard_limit_reached"];

pub enum Reply {
    Picture(Vec<u8>),
    Link(String),
    /// Worth asking again, after the wait that the server named, if it did.
    Busy(Problem, Option<Duration>),
}

pub fn read(response: &Response<Vec<u8>>, endpoint: &Endpoint) -> Result<Reply, Problem> {
    let json: Value = serde_json::from_slice(response.body()).unwrap_or_default();
    let (status, error, server) = (response.status(), &json["error"], endpoint.name());
    let said = [&error["message"], error, &json["detail"], &json["message"]]
        .into_iter()
        .find_map(Value::as_str);
    let problem = |what: &str, hint: &str| {
        let quote = said.map(|said| format!(": {}", endpoint.quote(said))).unwrap_or_default();
        Problem::new(format!("{server} {what}{quote}")).hint(hint)
    };
    let is_one_of =
        |codes: &[&str]| codes.iter().any(|code| error["code"] == *code || error["type"] == *code);
    let answered = format!("answered {status}");
    if is_one_of(&REFUSALS) {
        return Err(problem("refused to draw this", "describe it in other words"));
    }
    if is_one_of(&UNPAID) {
        return Err(problem("says that the account has run out", "check its plan and its limits"));
    }
    match status.as_u16() {
        200..=299 if json["data"].is_array() => picture(&json["data"][0]).ok_or_else(|| {
            problem("sent no picture, which may be a refusal", "describe it in other words")
        }),
        200..=299 => Err(problem("did not answer as the images API does", &format!("check {URL}"))),
        300..=399 => {
            Err(problem(&answered, &format!("set {URL} to the address that it has moved to")))
        }
        401 | 403 => {
            Err(problem(&answered, &format!("check {KEY}, and that it may use this model")))
        }
        404 | 405 => Err(problem(
            &answered,
            &format!("check {URL}, which usually ends in `/v1`, and {MODEL}"),
        )),
        408 | 409 | 429 | 500.. => {
            Ok(Reply::Busy(problem(&answered, "try again later"), wait(response)))
        }
        _ => Err(problem(&answered, &format!("check {MODEL} and `--size`"))),
    }
}

fn picture(entry: &Value) -> Option<Reply> {
    let given = |key: &str| entry[key].as_str().filter(|text| !text.is_empty());
    let Some(inline) = given("b64_json").or(given("url").filter(|url| url.starts_with("data:")))
    else {
        return given("url").map(|url| Reply::Link(url.into()));
    };
    // Servers add a `data:` head, break the lines, or leave out the padding.
    let digits = inline
        .rsplit(',')
        .next()?
        .bytes()
        .filter(|&byte| !byte.is_ascii_whitespace() && byte != b'=');
    BASE64_STANDARD_NO_PAD.decode(digits.collect::<Vec<_>>()).ok().map(Reply::Picture)
}

fn wait(response: &Response<Vec<u8>>) -> Option<Duration> {
    let header = |name: &str| response.headers().get(name)?.to_str().ok();
    let span = |name, unit: f64| {
        Duration::try_from_secs_f64(header(name)?.trim().parse::<f64>().ok()? * unit).ok()
    };
    span("retry-after-ms", 0.001).or_else(|| span("retry-after", 1.0)).or_else(|| {
        let then = httpdate::parse_http_date(header("retry-after")?).ok()?;
        Some(then.duration_since(SystemTime::now()).unwrap_or_default())
    })
}
