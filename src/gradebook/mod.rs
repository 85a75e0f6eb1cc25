//! Every mark of a run. All outputs are made from it, and totals are added nowhere else.

mod enrolment;
mod feedback;
mod route;

pub use enrolment::{Receipt, Status};
pub use feedback::{Disclosure, Feedback};
pub use route::{Outcome, Part, PartResult, RouteFacts, Stretch};

use crate::fingerprint::Fingerprint;
use crate::points::Points;
use crate::puzzle::{Board, Puzzle};
use crate::search::Budget;
use serde::Serialize;
use std::collections::BTreeMap;
use std::sync::Arc;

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

/// When a hosted grader shows a question's result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Visibility {
    #[default]
    Visible,
    AfterDueDate,
    AfterPublished,
    Hidden,
}

impl Visibility {
    pub const NAMES: &[(&str, Visibility)] = &[
        ("visible", Visibility::Visible),
        ("after_due_date", Visibility::AfterDueDate),
        ("after_published", Visibility::AfterPublished),
        ("hidden", Visibility::Hidden),
    ];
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
    pub visibility: Visibility,
    /// Each student has a puzzle of their own for it.
    pub is_seeded: bool,
    /// It counts for nothing, or in full for everyone.
    pub is_void: bool,
}

/// The puzzles that a seed gave one student.
#[derive(Debug)]
pub struct Variant {
    /// Each with its puzzle's name.
    pub starts: Vec<(String, Board)>,
    /// The questions as they were put to this student.
    pub columns: Vec<Column>,
}

/// Students who were given the same start.
#[derive(Debug, Serialize)]
pub struct Shared<'a> {
    pub puzzle: &'a str,
    pub start: String,
    pub students: Vec<&'a str>,
}

/// Each student comes with their starts.
pub fn shared_puzzles<'a>(
    students: impl Iterator<Item = (&'a str, &'a [(String, Board)])>,
) -> Vec<Shared<'a>> {
    let mut holders: BTreeMap<_, Vec<&str>> = BTreeMap::new();
    for (id, starts) in students {
        starts.iter().for_each(|start| holders.entry(start).or_default().push(id));
    }
    let shared = holders.into_iter().filter(|(_, students)| students.len() > 1);
    shared.map(|((puzzle, start), students)| Shared { puzzle, start: start.to_string(), students }).collect()
}

/// A mark that a person gave, and what it replaced.
#[derive(Clone, Debug)]
pub struct PersonMark {
    pub comment: String,
    /// The marks files that hold it; none where it was given to a teammate for the same work.
    pub files: Vec<String>,
    pub automatic_verdict: Verdict,
    pub automatic_score: Points,
}

impl PersonMark {
    /// Whether it came through `--marks` alone.
    pub fn is_from_files(&self) -> bool {
        !self.files.is_empty() && self.files.iter().all(|file| file != "review.csv")
    }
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
    /// People's marks for it conflict.
    pub is_disputed: bool,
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
            is_disputed: false,
        }
    }

    /// Replaces the judgement, and keeps the record of what was handed in.
    fn set_aside(&mut self, verdict: Verdict, score: Points, why: &'static str) {
        let (place, text) = (self.place.take(), std::mem::take(&mut self.text));
        *self = Answer {
            place,
            text,
            fingerprint: self.fingerprint,
            ..Answer::new(verdict, score, Feedback::new(Disclosure::Marks, why))
        };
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
    /// From the roster, else the platform, else the sheet.
    pub name: Option<String>,
    /// The name on the sheet.
    pub signed: Option<String>,
    pub status: Status,
    pub receipt: Receipt,
    pub variant: Option<Arc<Variant>>,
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
        self.answers.iter().map(|answer| answer.pending).filter(|_| self.status != Status::Excused).sum()
    }

    /// The text stays on record, and its fingerprint, so that marks come back if the question does.
    pub fn apply_void<'a>(&mut self, columns: impl Iterator<Item = &'a Column>) {
        let has_work = self.answers.iter().any(|answer| answer.verdict != Verdict::Missing);
        for (column, answer) in columns.zip(&mut self.answers).filter(|(column, _)| column.is_void) {
            match (has_work, column.max > Points::ZERO) {
                (true, true) => answer.set_aside(
                    Verdict::Correct,
                    column.max,
                    "This question is void, and everyone who handed in work gets its points.",
                ),
                (true, false) => answer.set_aside(
                    Verdict::Correct,
                    column.max,
                    "This question is void, and counts for nobody.",
                ),
                (false, _) => answer.set_aside(
                    Verdict::Missing,
                    Points::ZERO,
                    "This question is void, and no answer was found to any question.",
                ),
            }
        }
    }

    pub fn hold_all<'a>(&mut self, columns: impl Iterator<Item = &'a Column>, why: &'static str) {
        for (column, answer) in
            columns.zip(&mut self.answers).filter(|(column, _)| !column.is_void || column.max > Points::ZERO)
        {
            answer.set_aside(
                Verdict::Pending,
                Points::ZERO,
                "A person must first settle whose work and which puzzle this is.",
            );
            answer.hold(column.max, why);
        }
    }

    /// The score, unless the student is excused.
    pub fn total(&self) -> Option<Points> {
        (self.status != Status::Excused).then(|| self.score())
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Unused {
    pub path: String,
    pub reason: String,
}

impl std::fmt::Display for Unused {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} {}", crate::text::one_line(&self.path), self.reason)
    }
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
    /// Whose download the class came from.
    pub platform: Option<&'static str>,
    pub has_roster: bool,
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

    /// Those whose marks count towards the class's figures.
    fn counted(&self) -> impl Iterator<Item = &Student> {
        self.students.iter().filter(|student| matches!(student.status, Status::Submitted | Status::Absent))
    }

    pub fn mean(&self) -> Points {
        self.counted().map(Student::score).sum::<Points>().share(1, self.counted().count())
    }

    /// Over the answers that are marked, if any is.
    pub fn mean_of(&self, question: usize) -> Option<Points> {
        let answers = self.counted().map(|student| &student.answers[question]);
        let marked = answers.filter(|answer| answer.pending == Points::ZERO);
        let (total, count) =
            marked.fold((Points::ZERO, 0), |(total, count), answer| (total + answer.score, count + 1));
        (count > 0).then(|| total.share(1, count))
    }

    pub fn answers<'a>(
        &'a self,
        student: &'a Student,
    ) -> impl Iterator<Item = (&'a Column, &'a Answer)> + Clone {
        student.variant.as_ref().map_or(&self.columns, |own| &own.columns).iter().zip(&student.answers)
    }

    pub fn shared_puzzles(&self) -> Vec<Shared<'_>> {
        let students = self.students.iter();
        shared_puzzles(
            students.filter_map(|student| Some((&*student.id, &*student.variant.as_ref()?.starts))),
        )
    }

    pub fn all_unused(&self) -> impl Iterator<Item = &Unused> + Clone {
        self.unused.iter().chain(self.students.iter().flat_map(|student| &student.unused))
    }

    /// Those who stay under `percent` even if every pending point goes their way.
    pub fn under(&self, percent: Points) -> Vec<&Student> {
        let max = self.max();
        self.counted().filter(|s| (s.score() + s.pending()).is_under(percent, max)).collect()
    }
}
