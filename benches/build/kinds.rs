//! One verified puzzle of each kind on one thread, and races with Simon Tatham's generators.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::timing::Bench;

/// Each with enough puzzles to hide the program's start.
const KINDS: [(&str, usize); 14] = [
    ("maze --age 10", 30),
    ("maze --age 10 --style trail", 20),
    ("maze --age 10 --style grid", 30),
    ("number-path --age 12 --size 10 --clues minimal", 100),
    ("crossword --age 9 --size 12 --theme ocean", 100),
    ("word-search --age 10 --size 15", 300),
    ("logic-grid --age 10 --size 4x4", 100),
    ("dot-to-dot --age 8", 30),
    ("spot-the-difference --age 8", 20),
    ("spot-the-difference --age 8 --template ink-saver", 20),
    ("sudoku --age 10 --size 9 --grade easy", 200),
    ("suguru --age 12 --size 8 --grade hard", 100),
    ("magic-square --age 12 --size 5", 200),
    ("mosaic --age 12 --size 15 --grade hard", 50),
];

/// Our puzzle, and the peer's program and parameters for the same.
const RACES: [(&str, &str, &str); 4] = [
    ("sudoku --age 12 --size 9 --grade medium", "sgt-solo", "3x3di"),
    ("sudoku --age 12 --size 9 --grade hard", "sgt-solo", "3x3da"),
    ("slant --age 12 --size 10 --grade hard", "sgt-slant", "10x10dh"),
    ("mosaic --age 12 --size 15 --grade easy", "sgt-mosaic", "15x15"),
];
const IN_A_RACE: usize = 100;
/// Where Debian's sgt-puzzles puts them.
const GAMES: &str = "/usr/games";

fn puzzles(bench: &Bench, what: &str, count: usize) -> Command {
    bench.bookc(&format!("puzzle {what} --count {count} --jobs 1 --json"))
}

pub fn run(bench: &Bench) -> Result<()> {
    let seconds = bench.time(KINDS.map(|(what, count)| puzzles(bench, what, count)))?;
    for ((what, count), seconds) in KINDS.iter().zip(seconds) {
        println!("{what}: {:.2} ms", 1000.0 * seconds / *count as f64);
    }
    Ok(())
}

pub fn races(bench: &Bench) -> Result<()> {
    let mut product = 1.0;
    for (what, peer, parameters) in RACES {
        let peer = Path::new(GAMES).join(peer);
        if !peer.exists() {
            println!("install sgt-puzzles to race {}", peer.display());
            return Ok(());
        }
        let peer = bench.command(peer, &format!("--generate {IN_A_RACE} {parameters}#1"));
        let seconds = bench.time([puzzles(bench, what, IN_A_RACE), peer])?;
        let [ours, theirs] = [0, 1].map(|i| 1000.0 * seconds[i] / IN_A_RACE as f64);
        println!("{what}: {ours:.2} ms against {theirs:.2}, {:.1} times as fast", theirs / ours);
        product *= theirs / ours;
    }
    println!("geometric mean: {:.1}", product.powf(1.0 / RACES.len() as f64));
    Ok(())
}
