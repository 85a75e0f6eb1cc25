//! The outputs that are made from a marksheet, each in a file of its own.

pub mod changes;
pub mod columns;
pub mod feedback;
pub mod hosted;
pub mod json;
pub mod junit;
mod page;
pub(super) mod page_data;
mod page_marks;
pub mod review;
pub mod scans;
pub mod scores;
mod slips;
pub mod summary;

pub use page::{replay_json, write_report_data};

use crate::course::marks::Marked;
use crate::course::regrade::Changes;
use crate::grading::marksheet::{Disclosure, Marksheet};
use std::io::{self, Write};

/// Everything that the outputs of a class run are made from.
pub struct Results<'a> {
    pub book: &'a Marksheet,
    pub marked: &'a Marked,
    pub changes: &'a Changes,
    /// The name of each student's feedback file.
    pub feedback_files: &'a [String],
}

/// A function that writes one output.
pub type RenderFn = fn(&mut dyn Write, &Results) -> io::Result<()>;

/// The name and the writer of each file that a class run produces, apart from the feedback files.
pub const OUTPUTS: &[(&str, RenderFn)] = &[
    ("scores.csv", |out, results| out.write_all(&scores::render(results.book))),
    ("review.csv", |out, results| out.write_all(&review::render(results.book, results.marked))),
    ("changes.csv", |out, results| out.write_all(&changes::render(results.changes))),
    ("report.html", page::write),
    ("feedback.html", |out, results| slips::write(out, results.book)),
    ("junit.xml", |out, results| junit::write(out, results.book)),
    ("results.json", |out, results| {
        json::write(out, results.book, Disclosure::Instructor, results.feedback_files)
    }),
];
