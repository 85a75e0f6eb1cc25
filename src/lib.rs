//! An automatic grader for sliding-tile puzzle homework.
//!
//! The product is the `grade` command and the files that it writes. [`run`] is the whole Rust API.

mod bulk;
mod cli;
mod decode;
mod fingerprint;
#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzzing;
mod gradebook;
mod grading;
mod handout;
mod marks;
mod notation;
mod page;
mod points;
mod puzzle;
mod question;
mod report;
mod rubric;
mod search;
mod source;
mod spreadsheet;
mod store;
mod submission;
mod text;

pub use cli::run;
