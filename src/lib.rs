//! An automatic grader for sliding-tile puzzle homework.
//!
//! The product is the `grade` command and the files that it writes. [`run`] is the whole Rust API.

mod bulk;
mod bundle;
mod cli;
mod decode;
mod file_name;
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
mod platform;
mod points;
mod puzzle;
mod question;
mod regrade;
mod report;
mod roster;
mod rubric;
mod search;
mod source;
mod spreadsheet;
mod store;
mod submission;
mod text;

pub use cli::run;
