//! Every mark of a run. All outputs are made from it, and totals are added nowhere else.

mod answer;
mod column;
mod enrolment;
mod feedback;
mod review;
mod route;
mod set;
mod student;

pub use answer::{Answer, Quotation, Verdict};
pub use column::{Column, SharedPuzzle, Variant, Visibility, shared_puzzles};
pub use enrolment::Status;
pub use feedback::{Disclosure, Feedback};
pub use review::ReviewReason;
pub use route::{PartResult, ReplayWindow, RouteFacts, RouteOutcome, RoutePart};
pub use set::{Ending, OptimumRow, SetColumn, SetFacts, SetSource};
pub use student::Student;

pub use crate::intake::submission::{Receipt, Unused};

use crate::base::message::Message;
use crate::base::points::Points;
use crate::search::Budget;
use serde::Serialize;

/// What the outputs say about the rubric.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS), schemars(inline))]
pub struct RubricFacts {
    /// The file, or the name of a built-in rubric.
    pub name: String,
    pub title: String,
    #[cfg_attr(test, schemars(regex(pattern = "^[0-9a-f]{64}$")))]
    pub sha256: String,
    pub disclosure: Disclosure,
    pub budget: Budget,
}

/// The marks of a class: a column for each question, and a row for each student.
#[derive(Clone, Debug)]
pub struct Marksheet {
    pub rubric: RubricFacts,
    /// The course platform that the submissions were downloaded from.
    pub platform: Option<&'static str>,
    pub has_roster: bool,
    pub columns: Vec<Column>,
    pub students: Vec<Student>,
    /// Files that belong to no student.
    pub unused: Vec<Unused>,
    /// The ids of the rubric's questions that this run left out.
    pub not_checked: Vec<String>,
    pub warnings: Vec<Message>,
}

impl Marksheet {
    pub fn max(&self) -> Points {
        self.columns.iter().filter(|column| !column.extra).map(|column| column.max).sum()
    }

    fn counted(&self) -> impl Iterator<Item = &Student> + Clone {
        self.students.iter().filter(|student| student.status.is_counted())
    }

    /// Returns the mean of the totals that have no pending points, if there are any, and how many they are.
    pub fn mean(&self) -> Option<(Points, usize)> {
        let finished = Vec::from_iter(self.counted().filter(|student| student.pending() == Points::ZERO));
        // While everyone with work waits, it would be the mean of the absent alone.
        let has_work = |student: &Student| student.answers.iter().any(|it| it.verdict != Verdict::Missing);
        let is_telling = finished.iter().copied().any(has_work) || !self.counted().any(has_work);
        let total: Points = finished.iter().map(|student| student.score()).sum();
        (is_telling && !finished.is_empty()).then(|| (total.share(1, finished.len()), finished.len()))
    }

    /// Makes the points of each answer in review pending, with the grader's mark as a proposal. With `accept`,
    /// those marks count instead. Returns how many there were.
    pub fn settle_doubt(&mut self, accept: bool) -> usize {
        let mut proposals = 0;
        for student in &mut self.students {
            for (column, answer) in self.columns.iter().zip(&mut student.answers) {
                if answer.review.is_none() || matches!(answer.verdict, Verdict::Pending | Verdict::Undecided)
                {
                    continue;
                }
                proposals += 1;
                if accept {
                    answer.review = None;
                } else {
                    (answer.proposal, answer.pending) = (Some(std::mem::take(&mut answer.score)), column.max);
                }
            }
        }
        proposals
    }

    /// Returns a question's mean score over the answers with no pending points. There is none while all
    /// that was handed in waits, since it would be the mean of the missing answers alone.
    pub fn mean_of(&self, question: usize) -> Option<Points> {
        let answers = self.counted().map(|student| &student.answers[question]);
        let mut handed_in = answers.clone().filter(|answer| answer.verdict != Verdict::Missing).peekable();
        if handed_in.peek().is_some() && handed_in.all(|answer| answer.pending > Points::ZERO) {
            return None;
        }
        let marked = answers.filter(|answer| answer.pending == Points::ZERO);
        let (total, count) =
            marked.fold((Points::ZERO, 0), |(total, count), answer| (total + answer.score, count + 1));
        (count > 0).then(|| total.share(1, count))
    }

    /// Returns each of the student's answers, with the question as it was put to them.
    pub fn answers<'a>(
        &'a self,
        student: &'a Student,
    ) -> impl Iterator<Item = (&'a Column, &'a Answer)> + Clone {
        self.columns_of(student).iter().zip(&student.answers)
    }

    pub fn columns_of<'a>(&'a self, student: &'a Student) -> &'a [Column] {
        student.variant.as_ref().map_or(&self.columns, |own| &own.columns)
    }

    pub fn shared_puzzles(&self) -> Vec<SharedPuzzle<'_>> {
        let students = self.students.iter();
        shared_puzzles(
            students.filter_map(|student| Some((&*student.id, &*student.variant.as_ref()?.starts))),
        )
    }

    pub fn all_unused(&self) -> impl Iterator<Item = &Unused> + Clone {
        self.unused.iter().chain(self.students.iter().flat_map(Student::unused_files))
    }

    /// Returns the students who stay under `percent` even if they get every pending point.
    pub fn under(&self, percent: Points) -> Vec<&Student> {
        let max = self.max();
        self.counted().filter(|s| (s.score() + s.pending()).is_under(percent, max)).collect()
    }
}
