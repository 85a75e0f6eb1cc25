//! Turns what a class handed in into students, their files, and each file's text.

pub mod decode;
pub mod one_column;
pub mod platform;
pub mod responses;
pub mod submission;
pub mod table;
