//! Checking one student's work.

use super::{Cause, Error, NamedFile, Rubric, Score};
use crate::grading;
use crate::grading::marksheet::{Answer, Marksheet};
use crate::intake::submission::{Submission, stem};
use crate::output::report::{feedback, json, junit};
use std::io::{self, Write};

/// One student's marks and feedback. It shows only what the rubric's `disclosure` allows.
pub struct CheckResult {
    pub(crate) book: Marksheet,
}

impl CheckResult {
    /// Returns the student's total.
    pub fn score(&self) -> Score<'_> {
        Score::new(&self.book, &self.book.students[0])
    }

    /// Whether no answer lost points, extra credit apart, or waits in a file that could not be opened.
    pub fn passed(&self) -> bool {
        !junit::has_failure(&self.book) && !self.book.students[0].answers.iter().any(Answer::is_unopened)
    }

    /// Returns the feedback as plain text.
    pub fn feedback(&self) -> String {
        feedback::render(&self.book, &self.book.students[0])
    }

    /// Writes the result in the format of `results.json`.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        json::write(out, &self.book, self.book.rubric.disclosure, &[])
    }

    /// Writes the result as JUnit XML.
    pub fn write_junit(&self, out: &mut dyn Write) -> io::Result<()> {
        junit::write(out, &self.book)
    }
}

/// Grades one student's files, as `grade check` does. A single file that is not an answer sheet is
/// checked against only the question that it answers. A seeded rubric needs [`Rubric::for_student`] first.
///
/// ```
/// use slidegrade::{NamedFile, Rubric, check};
///
/// let rubric = Rubric::built_in("tile-swap")?;
/// let result = check(&rubric, vec![NamedFile::new("route.txt", "1 2 4")])?;
/// assert!(!result.passed());
/// assert!(result.feedback().contains("Move 3 is illegal"));
/// # Ok::<(), slidegrade::Error>(())
/// ```
pub fn check(rubric: &Rubric, files: Vec<NamedFile>) -> Result<CheckResult, Error> {
    let (id, name) = match &files[..] {
        [only] => (stem(&only.name).to_owned(), only.name.clone()),
        _ => ("student".into(), "the work".into()),
    };
    check_submission(
        rubric,
        Submission::in_memory(&id, NamedFile::into_pairs(files)),
        &name,
        None,
        &grading::NoRunner,
    )
}

/// Like [`check`]. Messages call the work `name`, and `question` is the only one to grade.
pub(crate) fn check_submission(
    rubric: &Rubric,
    submission: Submission,
    name: &str,
    question: Option<&str>,
    runner: &dyn grading::Runner,
) -> Result<CheckResult, Error> {
    if rubric.is_seeded() && rubric.own_starts.is_empty() {
        return Err(Cause::SeedNeedsStudent { rubric: rubric.facts.name.clone() }.into());
    }
    let known = || rubric.question_ids().map(str::to_owned).collect();
    let find = |id: &str| {
        rubric.labels.find(id).ok_or_else(|| Cause::NoSuchQuestion { id: id.into(), known: known() })
    };
    let book = grading::check(rubric, submission, question.map(find).transpose()?, runner);
    Ok(CheckResult { book: book.ok_or_else(|| Cause::WhichQuestion { work: name.into(), known: known() })? })
}
