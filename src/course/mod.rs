//! Grades a whole class: matches work to the roster, applies people's marks, and lists changed marks.

mod advice;
mod class;
pub mod marks;
mod other_homework;
mod other_ids;
mod programs;
pub mod regrade;
pub mod roster;
mod stray_tables;
pub mod typed_over;

pub use advice::{SetupError, check_setup};
pub use class::grade_students;
pub use other_homework::is_for_another_puzzle;
pub use stray_tables::set_aside_tables;
