//! `bookc completions`: prints a script with which a shell completes commands and options.

use clap::CommandFactory;
use clap_complete::Shell;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  bookc completions bash > bookc.bash
  bookc completions zsh > _bookc
  bookc completions fish > bookc.fish")]
pub struct Args {
    /// The shell to complete in
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: &Args) -> Result<(), crate::diagnostic::Errors> {
    // Straight to standard output, the generator would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut super::Cli::command(), "bookc", &mut script);
    super::answer(String::from_utf8_lossy(&script).trim_end())
}
