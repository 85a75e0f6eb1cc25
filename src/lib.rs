//! An automatic grader for sliding-tile puzzle homework.
//!
//! This library is the engine of the `grade` command. It can load a [`Rubric`], [`check`] one student's
//! work, [`grade_class`] and [`solve`] a board, all from bytes in memory. The default feature `cli` adds
//! `run`, which is the command itself. Without that feature, the library also builds for WebAssembly.
//!
//! ```
//! use slidegrade::{NamedFile, Rubric, check};
//!
//! let rubric = Rubric::load(&NamedFile::new("rubric.toml", r#"
//!     [puzzles.main]
//!     start = "4 1 2 / 5 _ 3"
//!
//!     [[questions]]
//!     id = "route"
//!     kind = "route"
//!     points = { goal = 5, shortest = 5 }
//! "#))?;
//! let result = check(&rubric, vec![NamedFile::new("route.txt", "5 4 1 2 3")])?;
//! assert_eq!(result.score().points, Some(10.0));
//! # Ok::<(), slidegrade::Error>(())
//! ```

#![warn(missing_docs)]
// Handouts, bundles and much of the search are reached only from the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// Each module imports only from those above it.
mod base;

#[cfg(feature = "cli")]
mod sandbox;

mod puzzle;

mod search;

mod intake;

mod reading;

mod grading;

mod course;

mod output;

mod api;

#[doc(hidden)]
pub use api::browser;

#[cfg(feature = "cli")]
mod cli;

#[cfg(any(fuzzing, test))]
#[doc(hidden)]
pub mod fuzzing;

pub use api::{
    CheckResult, ClassOptions, ClassResults, DateOrder, Error, ErrorKind, NamedFile, Output, PlatformChoice,
    Rubric, Score, Solution, Submissions, check, grade_class, solve,
};
#[cfg(feature = "cli")]
pub use cli::run;

/// Runs the example in the manual as a doctest.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;
