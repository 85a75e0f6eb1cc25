//! Every mark of a run. All outputs are made from it, and totals are added nowhere else.

mod feedback;
mod route;

pub use feedback::{Disclosure, Feedback};
pub use route::{Outcome, Part, PartResult, RouteFacts, Stretch};

use crate::fingerprint::Fingerprint;
use crate::points::Points;
use crate::puzzle::Puzzle;
use crate::search::Budget;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "&str")]
pub enum Verdict {
    Correct,
    Partial,
    Wrong,
    Missing,
    Unreadable,
    /// A person must mark it.
    Pending,
    /// The grader could not judge it.
    Undecided,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        ["correct", "partial", "wrong", "missing", "unreadable", "pending", "undecided"][self as usize]
    }

    pub fn of(all_right: bool, score: Points) -> Verdict {
        match all_right {
            true => Verdict::Correct,
            false if score > Points::ZERO => Verdict::Partial,
            false => Verdict::Wrong,
        }
    }

    pub fn loses_points(self) -> bool {
        !matches!(self, Verdict::Correct | Verdict::Pending | Verdict::Undecided)
    }
}

impl From<Verdict> for &'static str {
    fn from(verdict: Verdict) -> &'static str {
        verdict.name()
    }
}

/// A question, as the outputs need it.
#[derive(Clone, Debug)]
pub struct Column {
    pub id: String,
    pub kind: &'static str,
    pub prompt: String,
    pub max: Points,
    /// Its points add to the score, but not to the maximum.
    pub extra: bool,
    /// `None` for an essay, and for a route that is too hard to find.
    pub right_answer: Option<String>,
    /// Only a person marks it.
    pub is_essay: bool,
    /// It is marked against an optimum that the rubric states.
    pub optimum_is_stated: bool,
    /// For a route, the parts that are asked for.
    pub parts: Vec<Part>,
    pub puzzle: Option<Puzzle>,
}

/// A mark that a person gave, and what it replaced.
#[derive(Clone, Debug)]
pub struct PersonMark {
    pub comment: String,
    /// The marks files that hold it.
    pub files: Vec<String>,
    pub automatic_verdict: Verdict,
    pub automatic_score: Points,
}

#[derive(Clone, Debug)]
pub struct Answer {
    pub verdict: Verdict,
    pub score: Points,
    pub pending: Points,
    pub feedback: Feedback,
    pub route: Option<Box<RouteFacts>>,
    /// Why a person should look at it.
    pub review: Option<String>,
    /// What the grader took the answer to be.
    pub read: Option<String>,
    /// Tells answers apart where `read` is too short to.
    pub identity: Option<Fingerprint>,
    /// The file and lines that it came from.
    pub place: Option<String>,
    /// As handed in, cut to a bounded length.
    pub text: String,
    /// Of the student, the question and the whole answer.
    pub fingerprint: Fingerprint,
    pub mark: Option<Box<PersonMark>>,
    /// A person's comment that came without points.
    pub remark: Option<String>,
}

impl Answer {
    pub fn new(verdict: Verdict, score: Points, feedback: Feedback) -> Answer {
        Answer {
            verdict,
            score,
            pending: Points::ZERO,
            feedback,
            route: None,
            review: None,
            read: None,
            identity: None,
            place: None,
            text: String::new(),
            fingerprint: Fingerprint::default(),
            mark: None,
            remark: None,
        }
    }

    /// All of the question's points wait for a person.
    pub fn hold(&mut self, max: Points, why: impl Into<String>) {
        (self.verdict, self.score, self.pending) = (Verdict::Pending, Points::ZERO, max);
        self.review = Some(why.into());
    }

    pub fn overrule(&mut self, points: Points, max: Points, comment: String, files: Vec<String>) {
        let (automatic_verdict, automatic_score) = (self.verdict, self.score);
        self.mark = Some(Box::new(PersonMark { comment, files, automatic_verdict, automatic_score }));
        (self.verdict, self.score, self.pending) = (Verdict::of(points == max, points), points, Points::ZERO);
        self.review = None;
    }
}

#[derive(Clone, Debug)]
pub struct Student {
    pub id: String,
    /// As written on the sheet.
    pub name: Option<String>,
    /// One for each column.
    pub answers: Vec<Answer>,
    /// About the submission as a whole.
    pub notes: Vec<String>,
    pub unused: Vec<Unused>,
    /// One question is answered in several subfolders, as if each were a student.
    pub spans_folders: bool,
}

impl Student {
    pub fn score(&self) -> Points {
        self.answers.iter().map(|answer| answer.score).sum()
    }

    pub fn pending(&self) -> Points {
        self.answers.iter().map(|answer| answer.pending).sum()
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Unused {
    pub path: String,
    pub reason: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct RubricFacts {
    /// The file, or the name of a built-in rubric.
    pub name: String,
    pub title: String,
    pub sha256: String,
    pub disclosure: Disclosure,
    pub budget: Budget,
}

#[derive(Clone, Debug)]
pub struct Gradebook {
    pub rubric: RubricFacts,
    pub columns: Vec<Column>,
    pub students: Vec<Student>,
    /// Files that belong to no student.
    pub unused: Vec<Unused>,
    /// The ids of the rubric's questions that this run left out.
    pub not_checked: Vec<String>,
    pub warnings: Vec<String>,
}

impl Gradebook {
    pub fn max(&self) -> Points {
        self.columns.iter().filter(|column| !column.extra).map(|column| column.max).sum()
    }

    pub fn mean(&self) -> Points {
        self.students.iter().map(Student::score).sum::<Points>().share(1, self.students.len())
    }

    /// Over the answers that are marked, if any is.
    pub fn mean_of(&self, question: usize) -> Option<Points> {
        let answers = self.students.iter().map(|student| &student.answers[question]);
        let marked = answers.filter(|answer| answer.pending == Points::ZERO);
        let (total, count) =
            marked.fold((Points::ZERO, 0), |(total, count), answer| (total + answer.score, count + 1));
        (count > 0).then(|| total.share(1, count))
    }

    pub fn answers<'a>(
        &'a self,
        student: &'a Student,
    ) -> impl Iterator<Item = (&'a Column, &'a Answer)> + Clone {
        self.columns.iter().zip(&student.answers)
    }

    pub fn all_unused(&self) -> impl Iterator<Item = &Unused> + Clone {
        self.unused.iter().chain(self.students.iter().flat_map(|student| &student.unused))
    }

    /// Those who stay under `percent` even if every pending point goes their way.
    pub fn under(&self, percent: Points) -> Vec<&Student> {
        let max = self.max();
        self.students.iter().filter(|s| (s.score() + s.pending()).is_under(percent, max)).collect()
    }
}
