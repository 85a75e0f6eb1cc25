//! Grades a whole class: matches work to the roster, applies people's marks, and lists changed marks.

mod advice;
mod class;
pub mod marks;
pub mod regrade;
pub mod roster;
mod stray_tables;
pub mod typed_over;

pub use advice::advice;
pub use class::grade_students;
pub use stray_tables::set_aside_tables;
