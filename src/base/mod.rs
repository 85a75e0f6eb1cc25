//! Small building blocks that know nothing of puzzles or grading.

pub mod file_name;
pub mod fingerprint;
pub mod message;
pub mod points;
pub mod shell;
pub mod source;
pub mod spreadsheet;
pub mod text;
