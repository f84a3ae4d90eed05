mod age;
mod art;
mod cli;
mod diagnostic;
mod export;
mod files;
mod geometry;
mod puzzle;
mod scene;
mod seed;
mod text;

#[doc(hidden)]
pub use cli::run as run_command_line;
