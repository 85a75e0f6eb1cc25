//! Everything that the grader writes: reports from a marksheet, handouts and bundles from a rubric, and
//! `grade.html`.

#[cfg(any(feature = "cli", test))]
pub mod app;
#[cfg(any(feature = "cli", test))]
pub mod bundle;
mod drawing;
#[cfg(test)]
pub(crate) mod generated;
pub mod handout;
mod page;
pub mod report;
