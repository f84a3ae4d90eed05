//! Asks the model for one picture, within limits of time, size and tries.

use std::sync::Arc;
use std::time::Duration;

use serde_json::json;
use ureq::http::{Request, Response, Uri, header};
use ureq::tls::TlsConfig;
use ureq::{Agent, Proxy};

use super::endpoint::{self, Endpoint, URL};
use super::reply::{self, Reply};
use crate::diagnostic::Problem;
use crate::files::MEGABYTE;

const MOST_MEGABYTES: u64 = 40;
const MOST_RETRIES: u32 = 3;
const MOST_REDIRECTS: usize = 3;
const LONGEST_WAIT: Duration = Duration::from_secs(60);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);

pub struct Client {
    pub endpoint: Endpoint,
    /// Such as "1024x1024". Each model has its own few.
    pub size: String,
    /// For each request, from connecting to its last byte.
    pub timeout: Duration,
}

impl Client {
    /// The file that the model made. `tell` hears of each wait.
    pub fn picture(&self, prompt: &str, tell: &dyn Fn(&str)) -> Result<Vec<u8>, Problem> {
        // No `response_format`: some models refuse the key, and both kinds of reply are read.
        let mut body = json!({ "prompt": prompt, "n": 1, "size": self.size });
        if let Some(model) = &self.endpoint.model {
            body["model"] = model.as_str().into();
        }
        let mut retries = 0;
        loop {
            let response = self.send(&self.endpoint.address, Some(body.to_string()))?;
            let (problem, wait) = match reply::read(&response, &self.endpoint)? {
                Reply::Picture(bytes) => return Ok(bytes),
                Reply::Link(link) => return self.download(&link),
                Reply::Busy(problem, wait) => {
                    (problem, wait.unwrap_or(Duration::from_secs(1 << retries)))
                }
            };
            if wait > LONGEST_WAIT {
                return Err(
                    problem.hint(format!("try again in {} minutes", wait.as_secs().div_ceil(60)))
                );
            }
            if retries == MOST_RETRIES {
                return Err(problem);
            }
            tell(&format!(
                "  {}; asking again in {:.0} s",
                problem.message,
                wait.as_secs_f64().ceil()
            ));
            std::thread::sleep(wait);
            retries += 1;
        }
    }

    fn download(&self, link: &str) -> Result<Vec<u8>, Problem> {
        let failed = |why: &str| {
            Problem::new(format!("the link to the picture {why}"))
                .hint(format!("check that {URL} is the address that the server uses for itself"))
        };
        let (mut link, mut address) = (link.to_owned(), self.endpoint.address.clone());
        for _ in 0..=MOST_REDIRECTS {
            address = (self.endpoint.follow(&link, &address)).ok_or_else(|| {
                failed("leads neither to the model's server nor to an https:// address")
            })?;
            let response = self.send(&address, None)?;
            let onward = response.headers().get(header::LOCATION).and_then(|to| to.to_str().ok());
            match onward.filter(|_| response.status().is_redirection()) {
                Some(onward) => link = onward.into(),
                None if response.status().is_success() => return Ok(response.into_body()),
                None => return Err(failed(&format!("answered {}", response.status()))),
            }
        }
        Err(failed("is redirected again and again"))
    }

    /// A POST of `json`, or else a GET.
    fn send(&self, address: &Uri, json: Option<String>) -> Result<Response<Vec<u8>>, Problem> {
        let mut request = Request::builder().uri(address);
        if let Some(authorization) = self.endpoint.authorization_for(address) {
            request = request.header(header::AUTHORIZATION, authorization);
        }
        let exchange = || {
            let agent = self.agent(address);
            let response = match json {
                Some(json) => agent.run(
                    request
                        .method("POST")
                        .header(header::CONTENT_TYPE, "application/json")
                        .body(json)?,
                ),
                None => agent.run(request.body(())?),
            };
            let (head, mut body) = response?.into_parts();
            Ok(Response::from_parts(
                head,
                body.with_config().limit(MOST_MEGABYTES * MEGABYTE).read_to_vec()?,
            ))
        };
        let server = self.endpoint.quote(address.authority().map_or("", |server| server.as_str()));
        exchange().map_err(|error| match error {
            ureq::Error::Timeout(ureq::Timeout::Global) => {
                Problem::new(format!("{server} did not finish within {} s", self.timeout.as_secs()))
                    .hint("give a slow model a longer `--timeout`")
            }
            ureq::Error::BodyExceedsLimit(_) => {
                Problem::new(format!("{server} sent more than the limit of {MOST_MEGABYTES} MB"))
                    .hint("ask for a smaller `--size`")
            }
            other => Problem::new(format!(
                "cannot talk to {server}: {}",
                self.endpoint.quote(&other.to_string())
            ))
            .hint(format!("check {URL}, and that the server is running")),
        })
    }

    fn agent(&self, address: &Uri) -> Agent {
        #[expect(
            deprecated,
            reason = "it lacks only post-quantum key exchange, and aws-lc is far larger"
        )]
        let crypto = Arc::new(rustls::crypto::ring::default_provider());
        Agent::config_builder()
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(crypto).build())
            .proxy(Proxy::try_from_env().filter(|_| !endpoint::is_loopback(address)))
            .http_status_as_error(false)
            // Each redirect is judged as a new link.
            .max_redirects(0)
            .timeout_connect(Some(CONNECT_TIMEOUT))
            .timeout_global(Some(self.timeout))
            .user_agent(concat!("bookc/", env!("CARGO_PKG_VERSION")))
            .build()
            .into()
    }
}
