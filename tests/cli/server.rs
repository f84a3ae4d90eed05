//! A running preview, and plain HTTP to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

pub struct Server {
    child: Child,
    pub host: String,
}

pub struct Response {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

impl Server {
    pub fn start(mut command: Command) -> Self {
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let mut said = String::new();
        BufReader::new(child.stderr.take().unwrap()).read_line(&mut said).unwrap();
        let host = said.split('/').nth(2).unwrap_or_default().to_owned();
        let server = Self { child, host };
        assert!(said.starts_with("Open http://127.0.0.1:"), "{said}");
        server
    }

    /// `head` is the method and the path, then a header a line.
    pub fn send(&self, head: &str, body: &str) -> Response {
        let (request, headers) = head.split_once('\n').unwrap();
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let (headers, length) = (headers.replace('\n', "\r\n"), body.len());
        let whole = format!(
            "{request} HTTP/1.1\r\n{headers}\r\ncontent-length: {length}\r\nconnection: close\r\n\r\n{body}"
        );
        stream.write_all(whole.as_bytes()).unwrap();
        let (mut reader, mut head, mut body) = (BufReader::new(stream), String::new(), Vec::new());
        while reader.read_line(&mut head).unwrap() > 2 {}
        reader.read_to_end(&mut body).unwrap();
        Response { status: head[9..12].parse().unwrap(), head, body }
    }

    pub fn get(&self, path: &str) -> Response {
        self.send(&format!("GET {path}\nhost: {}", self.host), "")
    }

    pub fn post(&self, path: &str, body: Value) -> Response {
        self.send(
            &format!("POST {path}\nhost: {}\ncontent-type: application/json", self.host),
            &body.to_string(),
        )
    }

    /// Waits for a state that `is_it` accepts.
    pub fn state(&self, is_it: impl Fn(&Value) -> bool) -> Value {
        let mut state = Value::Null;
        for _ in 0..6 {
            let news =
                self.get(&format!("/state/after/{}", state["serial"].as_u64().unwrap_or(0))).json();
            state = if news.is_null() { state } else { news };
            if !state.is_null() && is_it(&state) {
                return state;
            }
        }
        panic!("the preview stayed at {state}");
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

impl Response {
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }
}
