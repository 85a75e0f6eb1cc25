//! Tables of a class's responses that lie within a student's folder. None is graded, since a student may
//! have written it.

use super::roster::UngradedStudent;
use crate::base::message::Message;
use crate::base::text::one_line;
use crate::grading::marksheet::{Marksheet, ReviewReason, Status, Student};
use crate::intake::submission::UnusedReason;

/// The most tables that are warned of.
const MOST_WARNINGS: usize = 8;

/// Warns of each such table, and removes a student who is nothing but a file or a folder that holds one.
/// Absent students wait, since they may be in it. `class` is the work from which the book's students were graded,
/// and `read` has the names of the tables that were.
pub fn set_aside_tables(book: &mut Marksheet, class: &[UngradedStudent], read: &[String]) {
    let is_read = |path: &str| read.iter().any(|name| path.rsplit('/').next() == Some(name));
    let tables =
        book.all_unused().filter(|file| file.reason == UnusedReason::ClassTable && !is_read(&file.path));
    let warnings = Vec::from_iter(tables.take(MOST_WARNINGS).map(|file| {
        Message::new(format!(
            "{} seems to hold the responses of a class, and was not graded.",
            one_line(&file.path)
        ))
        .advise("to grade it, give that file too, beside the folder")
    }));
    for student in
        book.students.iter_mut().filter(|student| student.status == Status::Absent && !warnings.is_empty())
    {
        student.status = Status::Waiting;
        student.hold_all(book.columns.iter(), ReviewReason::WorkNotMatched);
    }
    book.warnings.extend(warnings);
    let (mut class, has_roster) = (class.iter(), book.has_roster);
    let is_only_table = |student: &mut Student| {
        class.next().is_some_and(|ungraded| ungraded.work.is_named_by_hand)
            && (!has_roster || student.status == Status::Unmatched)
            && student.unused.iter().any(|file| file.reason == UnusedReason::ClassTable)
            && student
                .unused
                .iter()
                .all(|file| matches!(file.reason, UnusedReason::ClassTable | UnusedReason::Junk))
            && student.answers.iter().all(|answer| answer.text.is_empty())
    };
    let removed = Vec::from_iter(book.students.extract_if(.., is_only_table));
    book.unused.extend(removed.into_iter().flat_map(|student| student.unused));
}
