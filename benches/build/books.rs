//! Whole books of shaped mazes, alone and for a class.

use anyhow::Result;

use crate::timing::{Bench, PEERS_FILE, peak_memory};

pub fn spec(mazes: usize) -> String {
    format!("[child]\nname = \"Ella\"\nage = 10\n[[page]]\nkind = \"maze\"\nrepeat = {mazes}\n")
}

/// Enough for 50 mazes to have 50 shapes.
const THEMES: &str = "[book]\ntheme = [\"ocean\", \"space\", \"farm\", \"jungle\"]\n";

pub fn run(bench: &Bench) -> Result<()> {
    for mazes in [50, 500] {
        bench.write(&format!("{mazes}.toml"), &(spec(mazes) + THEMES))?;
    }
    let long = "build 500.toml --no-cache --jobs 2";
    let builds = [
        "build 50.toml --no-cache --jobs 2",
        "build 50.toml --no-cache --jobs 1",
        "build 50.toml --jobs 2",
        long,
    ];
    let arguments = format!("generate maze-medium --pages 50 -o {PEERS_FILE}");
    let peer = std::env::var_os("CTRLGRID").map(|peer| bench.command(peer, &arguments));
    let seconds = bench.time(builds.map(|build| bench.bookc(build)).into_iter().chain(peer))?;
    let cold = seconds[0];
    println!("50 mazes, two threads, no cache: {cold:.2} s");
    match seconds.get(4) {
        Some(peer) => println!("against ctrlgrid's {peer:.2} s: {:.2} times as fast", peer / cold),
        None => println!("set CTRLGRID to that program's path to time it too"),
    }
    println!("two threads against one: {:.2} times as fast", seconds[1] / cold);
    println!("cached against cold: {:.2} times as fast", cold / seconds[2]);
    println!("500 mazes against 50: {:.2} times as long", seconds[3] / cold);
    println!("peak memory for 500 mazes: {}", peak_memory(bench.bookc(long))?);
    println!("the PDF of 50 mazes: {} kB", bench.path("out/50.pdf").metadata()?.len() / 1000);
    Ok(())
}

pub fn classes(bench: &Bench) -> Result<()> {
    for mazes in [2, 14] {
        bench.write(&format!("{mazes}.toml"), &spec(mazes))?;
    }
    for children in [1, 30, 300] {
        let rows: String = (0..children).map(|child| format!("Child {child},10\n")).collect();
        bench.write(&format!("{children}.csv"), &format!("name,age\n{rows}"))?;
    }
    let class = |(mazes, children): (usize, usize)| {
        bench.bookc(&format!("build {mazes}.toml --children {children}.csv --no-cache --jobs 2"))
    };
    let seconds = bench.time([(14, 1), (14, 30), (2, 30), (2, 300)].map(class))?;
    println!("30 books of 14 mazes against one: {:.1} times as long", seconds[1] / seconds[0]);
    println!("300 children against 30: {:.1} times as long", seconds[3] / seconds[2]);
    for children in [30, 300] {
        println!("peak memory for {children} children: {}", peak_memory(class((2, children)))?);
    }
    Ok(())
}
