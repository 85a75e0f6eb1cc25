//! One student's row.

use super::{Answer, Column, ReviewReason, Status, Variant, Verdict};
use crate::base::points::Points;
use crate::intake::submission::{Receipt, Scans, UnreadFile, Unused};

#[derive(Clone, Debug)]
pub struct Student {
    pub id: String,
    /// The name from the roster, else from the platform, else from the sheet.
    pub name: Option<String>,
    /// The name on the sheet.
    pub signed: Option<String>,
    pub email: Option<String>,
    pub status: Status,
    pub receipt: Receipt,
    pub variant: Option<Variant>,
    /// One for each column.
    pub answers: Vec<Answer>,
    /// Notes about the submission as a whole.
    pub notes: Vec<String>,
    /// The files that gave the grader no answer. Outputs show [`Student::unused_files`].
    pub unused: Vec<Unused>,
    pub unread: Vec<UnreadFile>,
    /// The photos and PDFs among the unread files.
    pub scans: Option<Box<Scans>>,
    /// Whether one question is answered in several subfolders, as if each were a student.
    pub spans_folders: bool,
}

impl Student {
    /// Returns the id under which the work was handed in, which is the same whoever it is matched to.
    pub fn work_id(&self) -> &str {
        self.receipt.work.as_ref().unwrap_or(&self.id)
    }

    pub fn score(&self) -> Points {
        self.answers.iter().map(|answer| answer.score).sum()
    }

    pub fn pending(&self) -> Points {
        self.answers.iter().map(|answer| answer.pending).filter(|_| self.status != Status::Excused).sum()
    }

    /// Returns the files that no mark rests on. A photo or a PDF is used once a person has marked the work.
    pub fn unused_files(&self) -> impl Iterator<Item = &Unused> + Clone {
        let is_marked = self.answers.iter().any(Answer::is_from_a_person);
        let was_seen = move |path: &str| {
            let mut scans = self.scans.iter().flat_map(|scans| &scans.list);
            self.unread.iter().any(|file| file.is_for_a_person && file.path == path)
                || scans.any(|scan| scan.format.is_some() && scan.path == path)
        };
        self.unused.iter().filter(move |file| !(is_marked && was_seen(&file.path)))
    }

    /// Once a person has marked an answer that the grader did not find, the text that it set aside has been read.
    pub fn forget_asides(&mut self) {
        let was_found = |answer: &Answer| answer.mark.is_some() && answer.text.is_empty();
        if self.answers.iter().any(was_found) {
            self.answers.iter_mut().for_each(|answer| answer.feedback.aside = None);
        }
    }

    /// Replaces the marks of void questions. An answer keeps its text and fingerprint, so that people's
    /// marks apply again if the question is restored.
    pub fn apply_void<'a>(&mut self, columns: impl Iterator<Item = &'a Column>) {
        let has_work = self.answers.iter().any(|answer| answer.verdict != Verdict::Missing);
        for (column, answer) in columns.zip(&mut self.answers).filter(|(column, _)| column.is_void) {
            let (verdict, score, why) = match (has_work, column.max > Points::ZERO) {
                (true, true) => (
                    Verdict::Correct,
                    column.max,
                    "This question is void, and everyone who handed in work gets its points.",
                ),
                (true, false) => {
                    (Verdict::Correct, column.max, "This question is void, and counts for nobody.")
                }
                (false, _) => (
                    Verdict::Missing,
                    Points::ZERO,
                    "This question is void, and no answer was found to any question.",
                ),
            };
            answer.replace_mark(verdict, score, why);
        }
    }

    /// Makes every answer pending, for a student whose work or puzzle is in doubt, or whose work is not due.
    pub fn hold_all<'a>(&mut self, columns: impl Iterator<Item = &'a Column>, why: ReviewReason) {
        let feedback = match why {
            ReviewReason::NotDue => "Nothing has been handed in yet, and there is still time.",
            _ => "A person must first settle whose work and which puzzle this is.",
        };
        for (column, answer) in
            columns.zip(&mut self.answers).filter(|(column, _)| !column.is_void || column.max > Points::ZERO)
        {
            answer.replace_mark(Verdict::Pending, Points::ZERO, feedback);
            answer.hold(column.max, why.clone());
        }
    }

    /// Outside a class, nobody settles doubt. So the points that a program or a set loses become pending, where the
    /// reason for review `is_chosen`.
    pub fn hold_sets(&mut self, columns: &[Column], is_chosen: fn(&ReviewReason) -> bool) {
        for (column, answer) in columns.iter().zip(&mut self.answers) {
            if answer.set.is_some()
                && answer.verdict.loses_points()
                && answer.review.as_ref().is_some_and(is_chosen)
            {
                answer.verdict =
                    if answer.score > Points::ZERO { Verdict::Undecided } else { Verdict::Pending };
                answer.pending = column.max - answer.score;
            }
        }
    }

    /// Returns the score, unless the student is excused.
    pub fn total(&self) -> Option<Points> {
        (self.status != Status::Excused).then(|| self.score())
    }
}
