//! The library's public interface: named inputs in, named outputs out. The command line and
//! `grade.html` call it.
//!
//! What is public here must keep working in every later release, so it is kept small.

#[doc(hidden)]
pub mod browser;
mod check;
mod class;
mod class_options;
mod error;
mod file;
mod last_run;
mod marks;
mod responses;
mod results;
mod route_rubric;
mod rubric;
mod solve;
mod sources;
mod submissions;

pub use crate::grading::rubric::Rubric;
pub use crate::intake::platform::PlatformChoice;
pub use crate::intake::responses::DateOrder;
pub use check::{CheckResult, check};
pub use class::grade_class;
pub use class_options::ClassOptions;
pub use error::{Error, ErrorKind};
pub use file::NamedFile;
pub use results::{ClassResults, Output, Score};
pub use solve::{Solution, solve};
pub use submissions::Submissions;

pub(crate) use check::check_submission;
pub(crate) use class::{AutomaticMarks, read_roster_for};
pub(crate) use error::Cause;
pub(crate) use marks::{holds_results, is_named_as_marks, is_output, is_read_again, may_hold_marks};
pub(crate) use results::{FEEDBACK_FOLDER, MANIFEST};
pub(crate) use route_rubric::route_warnings;
pub(crate) use solve::{parse_goal_of, parse_start};
