//! Runs programs in a scratch folder, and measures them.

use std::ffi::OsStr;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use tempfile::TempDir;

pub const ROUNDS: usize = 7;
/// The peer refuses to write over its file.
pub const PEERS_FILE: &str = "peer.pdf";

pub struct Bench(TempDir);

impl Bench {
    pub fn new() -> Result<Self> {
        Ok(Self(tempfile::tempdir()?))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        Ok(fs::write(self.path(name), text)?)
    }

    pub fn command(&self, program: impl AsRef<OsStr>, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).current_dir(&self.0);
        command.env("BOOKC_CACHE", self.path("cache")).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    /// `BOOKC` names another binary than the one that was just built.
    pub fn bookc(&self, arguments: &str) -> Command {
        let program = std::env::var_os("BOOKC").unwrap_or(env!("CARGO_BIN_EXE_bookc").into());
        self.command(program, arguments)
    }

    /// The median seconds of each. They take turns, so that a busy moment weighs on all alike.
    pub fn time(&self, commands: impl IntoIterator<Item = Command>) -> Result<Vec<f64>> {
        let mut timed: Vec<_> = commands.into_iter().map(|command| (command, Vec::new())).collect();
        for _ in 0..ROUNDS {
            fs::remove_file(self.path(PEERS_FILE)).ok();
            for (command, seconds) in &mut timed {
                let began = Instant::now();
                ensure!(command.status()?.success(), "{command:?} failed");
                seconds.push(began.elapsed().as_secs_f64());
            }
        }
        Ok(timed.into_iter().map(|(_, seconds)| median(seconds)).collect())
    }
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Such as "120 MB". It is unknown on a system without `/proc`.
pub fn peak_memory(mut command: Command) -> Result<String> {
    let mut child = command.spawn()?;
    let mut peak = None;
    while child.try_wait()?.is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kilobytes = status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<u64>().ok()
        });
        peak = peak.max(kilobytes);
        std::thread::sleep(Duration::from_millis(2));
    }
    ensure!(child.wait()?.success(), "{command:?} failed");
    Ok(peak.map_or("unknown".into(), |kilobytes| format!("{} MB", kilobytes * 1024 / 1_000_000)))
}
