//! A stand-in for an image model, on a loopback port of its own.

use std::io::{BufRead, BufReader, Cursor, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::sync::{Arc, Mutex};

use base64::prelude::*;
use image::{ImageFormat, Rgb, RgbImage};
use serde_json::{Value, json};

pub const KEY: &str = "sk-test-0123456789";

pub struct Model {
    pub origin: String,
    requests: Arc<Mutex<Vec<Request>>>,
}

#[derive(Clone)]
pub struct Request {
    /// In lower case.
    pub head: String,
    pub body: Value,
}

/// `head` is the status, and any headers on further lines.
pub fn reply(head: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
    let (head, body) = (head.replace('\n', "\r\n"), body.as_ref());
    let head =
        format!("HTTP/1.1 {head}\r\ncontent-length: {}\r\nconnection: close\r\n\r\n", body.len());
    [head.as_bytes(), body].concat()
}

pub fn entry(entry: Value) -> Vec<u8> {
    reply("200 OK", json!({ "created": 1, "data": [entry] }).to_string())
}

pub fn inline(picture: &[u8]) -> Vec<u8> {
    entry(json!({ "b64_json": BASE64_STANDARD.encode(picture) }))
}

/// A grainy PNG, dark wherever `is_inside` says so. Its coordinates run from -1 to 1.
pub fn picture(is_inside: impl Fn(f64, f64) -> bool) -> Vec<u8> {
    let pixels = RgbImage::from_fn(512, 512, |x, y| {
        let grain = ((x * 7 + y * 13) % 5) as u8;
        let [x, y] = [x, y].map(|n| f64::from(n) / 256.0 - 1.0);
        Rgb([if is_inside(x, y) { 15 } else { 248 } + grain; 3])
    });
    let mut file = Cursor::new(Vec::new());
    pixels.write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

/// A head with two ears.
pub fn teddy() -> Vec<u8> {
    picture(|x, y| x.hypot(y - 0.1) < 0.7 || (x.abs() - 0.5).hypot(y + 0.5) < 0.3)
}

impl Model {
    /// Gives the replies in turn, and then the last for ever. An empty one never comes.
    pub fn replying(replies: impl FnOnce(&str) -> Vec<Vec<u8>>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let origin = format!("http://{}", listener.local_addr().unwrap());
        let (replies, requests) = (replies(&origin), Arc::<Mutex<Vec<_>>>::default());
        let log = requests.clone();
        std::thread::spawn(move || {
            let mut open = Vec::new();
            for (number, mut stream) in listener.incoming().flatten().enumerate() {
                let request = read(&stream);
                log.lock().unwrap().push(request);
                stream.write_all(&replies[number.min(replies.len() - 1)]).ok();
                open.push(stream);
            }
        });
        Self { origin, requests }
    }

    pub fn serve(&self, command: &mut Command) {
        command.env("BOOKC_IMAGE_URL", format!("{}/v1", self.origin));
        command.env("BOOKC_IMAGE_MODEL", "test-model").env("BOOKC_IMAGE_KEY", KEY);
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }
}

fn read(stream: &TcpStream) -> Request {
    let (mut reader, mut head) = (BufReader::new(stream), String::new());
    while reader.read_line(&mut head).unwrap() > 2 {}
    let head = head.to_lowercase();
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let mut body = vec![0; length.unwrap_or(0)];
    reader.read_exact(&mut body).unwrap();
    Request { head, body: serde_json::from_slice(&body).unwrap_or_default() }
}
