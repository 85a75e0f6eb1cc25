//! Turns what a class handed in into students, their files, and each file's text.

pub mod decode;
pub mod platform;
pub mod responses;
pub mod submission;
pub mod table;
