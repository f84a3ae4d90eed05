//! From saving a spec to having the changed page's picture, as the browser asks for it.

use std::net::{TcpListener, TcpStream};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::books::spec;
use crate::timing::{Bench, ROUNDS, median};

/// With the rest of the book, these make 24 pages.
const MAZES: usize = 15;

pub fn run(bench: &Bench) -> Result<()> {
    bench.write("edited.toml", &spec(MAZES))?;
    let port = TcpListener::bind("127.0.0.1:0")?.local_addr()?.port();
    let mut server = bench.bookc(&format!("serve edited.toml --port {port}")).spawn()?;
    let timed = time_edits(bench, port);
    server.kill()?;
    server.wait()?;
    timed
}

fn time_edits(bench: &Bench, port: u16) -> Result<()> {
    let is_up = |_: &u32| {
        std::thread::sleep(Duration::from_millis(50));
        TcpStream::connect(("127.0.0.1", port)).is_ok()
    };
    (0..100).find(is_up).context("the preview did not start")?;
    let get = |path: String| -> Result<String> {
        Ok(ureq::get(format!("http://127.0.0.1:{port}/{path}"))
            .call()?
            .body_mut()
            .read_to_string()?)
    };
    let news = |seen: u64| -> Result<u64> {
        let state: Value = serde_json::from_str(&get(format!("state/after/{seen}"))?)?;
        state["serial"].as_u64().context("the preview has no news")
    };
    let mut serial = news(0)?;
    for (edit, key) in [("one new puzzle", "reroll = [N]"), ("every puzzle new", "seed = N")] {
        let mut seconds = Vec::new();
        for round in 1..=ROUNDS {
            let began = Instant::now();
            bench.write("edited.toml", &(spec(MAZES) + &key.replace('N', &round.to_string())))?;
            serial = news(serial)?;
            get(format!("editions/{serial}/pages/5/false/false"))?;
            seconds.push(began.elapsed().as_secs_f64());
        }
        println!("{edit} in a book of {MAZES} mazes: {:.2} s", median(seconds));
    }
    Ok(())
}
