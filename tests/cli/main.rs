//! Runs the real binary, and reads its PDFs with a renderer that did not write them.

mod books;
mod cache;
mod classes;
mod docs;
mod faults;
mod layouts;
mod maze;
mod number_path;
mod pixels;
mod printers;
mod project;
mod solve;
