//! Runs the real binary, and reads its PDFs with a renderer that did not write them.

mod books;
mod cache;
mod classes;
mod crosswords;
#[cfg(unix)]
mod docs;
mod draw;
mod faults;
mod layouts;
mod maze;
mod model;
mod number_path;
mod orders;
mod outputs;
mod pictures;
mod pixels;
mod preview;
mod printers;
mod project;
mod publishing;
mod puzzle;
mod random_books;
mod registers;
mod release;
mod scenes;
mod secrets;
mod server;
mod solve;
mod starting;
mod story;
mod teaching;
mod themes;
mod workbooks;
