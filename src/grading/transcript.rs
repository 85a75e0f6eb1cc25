//! Marks what a person has read from a photo, from paper or from an unreadable answer. The manual calls such a
//! transcript a reading. It is judged afresh on each run, as any answer would be.

use super::grade_question::judge_text;
use super::marksheet::Disclosure::Marks;
use super::marksheet::{Answer, Feedback, Marksheet, ReviewReason, Status, Student, Verdict};
use super::rubric::{Question, Rubric, RubricText, Starts};
use crate::base::points::Points;
use crate::base::source::Source;
use crate::base::text::{one_line, printable, quote};
use crate::intake::decode::tidy;
use crate::puzzle::Board;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};

/// What a person read as one answer.
#[derive(Clone, Copy)]
pub struct Transcript<'a> {
    /// The indices of the student and the question.
    pub cell: (usize, usize),
    pub text: &'a str,
    /// The file that it was taken from.
    pub file: &'a str,
}

/// Returns the text that all of these are, apart from their spacing.
pub fn agreed<'a>(texts: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let mut texts = texts.into_iter();
    texts.next().filter(|first| texts.all(|other| other.split_whitespace().eq(first.split_whitespace())))
}

/// Judges the transcripts of one class.
pub struct Transcripts {
    rubric: RubricText,
    /// The variants that were needed so far, since `grade.html` judges again after each mark.
    loaded: Mutex<BTreeMap<Starts, Option<Rubric>>>,
}

impl Transcripts {
    pub fn new(rubric: &Rubric) -> Transcripts {
        Transcripts { rubric: RubricText::of(rubric), loaded: Mutex::default() }
    }

    /// Replaces the automatic mark of each answer that was read.
    pub fn mark<'a>(&self, book: &mut Marksheet, transcripts: impl Iterator<Item = Transcript<'a>>) {
        let mut by_answer: BTreeMap<_, Vec<Transcript>> = BTreeMap::new();
        for transcript in transcripts.filter(|it| !book.columns[it.cell.1].is_void) {
            let (student, question) = transcript.cell;
            for member in sharing(book, student, question) {
                by_answer.entry((member, question)).or_default().push(transcript);
            }
        }
        let (mut loaded, class_starts) =
            (self.loaded.lock().unwrap_or_else(PoisonError::into_inner), class_starts(book));
        for ((student, question), transcripts) in by_answer {
            let (column, student) = (&book.columns[question], &mut book.students[student]);
            if student.status == Status::Absent {
                student.status = Status::Submitted;
            }
            let answer = &mut student.answers[question];
            let Some(text) = agreed(transcripts.iter().map(|it| it.text)) else {
                let each = transcripts.iter().map(|it| format!("{} ({})", quote(it.text), one_line(it.file)));
                answer.hold(column.max, ReviewReason::ReadingsConflict(each.collect()));
                answer.feedback = Feedback::new(Marks, "The markers have yet to agree on this answer.");
                continue;
            };
            let own = student.variant.as_ref().filter(|_| column.is_seeded);
            let starts = own.map(|own| own.starts.clone()).unwrap_or_default();
            let rubric =
                loaded.entry(starts).or_insert_with_key(|own| self.rubric.load(own, &class_starts).ok());
            // Without a puzzle of their own, the student's answer goes on waiting.
            if let Some(rubric) = rubric.as_ref().filter(|_| own.is_some() || !column.is_seeded) {
                judge(&rubric.questions[question], text, answer);
            }
        }
    }
}

/// Returns the student, and the teammates who handed in the same work for the question.
fn sharing(book: &Marksheet, student: usize, question: usize) -> Vec<usize> {
    let work = |it: &Student| {
        let is_shared = it.status != Status::Unmatched && !book.columns[question].is_seeded;
        it.receipt.group.clone().filter(|_| is_shared).zip(it.answers[question].content())
    };
    match work(&book.students[student]) {
        None => vec![student],
        own => (0..book.students.len()).filter(|&other| work(&book.students[other]) == own).collect(),
    }
}

/// Returns the starts that the class was given on each seeded puzzle.
fn class_starts(book: &Marksheet) -> Vec<Arc<[Board]>> {
    let mut by_puzzle: BTreeMap<usize, BTreeSet<&Board>> = BTreeMap::new();
    for variant in book.students.iter().filter_map(|student| student.variant.as_ref()) {
        for (puzzle, (_, start)) in variant.starts.iter().enumerate() {
            by_puzzle.entry(puzzle).or_default().insert(start);
        }
    }
    by_puzzle.into_values().map(|starts| starts.into_iter().cloned().collect()).collect()
}

/// Judges `text` in place of the answer, which keeps its record of what was handed in.
fn judge(question: &Question, text: &str, answer: &mut Answer) {
    use ReviewReason::*;
    let source = Source::new("what was read", tidy(text.to_owned()));
    let mut judged = match text.trim() {
        "-" => Answer::new(Verdict::Missing, Points::ZERO, Feedback::new(Marks, "No answer was written.")),
        _ => judge_text(question, source.whole()).0,
    };
    match (&judged.review, &answer.review) {
        // The slip may be the marker's, so the grader proposes nothing.
        (Some(Unreadable(why)), _) => {
            judged.hold(question.column.max, Unreadable(format!("the reading cannot be marked. {why}")));
        }
        // A reading does not tell which puzzle the student was given.
        (
            _,
            Some(
                why @ (ForeignStart | SolvesAnotherStart | GroupWithOwnPuzzles | OtherHandouts | OtherIds
                | OtherHomework),
            ),
        ) if judged.verdict.loses_points() => judged.hold(question.column.max, why.clone()),
        _ => {}
    }
    judged.feedback.forget_file();
    judged.feedback.is_hidden = question.column.is_hidden;
    *answer = Answer {
        reading: Some(printable(source.text.trim()).into_owned()),
        place: answer.place.take(),
        text: std::mem::take(&mut answer.text),
        doubtful: answer.doubtful.take(),
        fingerprint: answer.fingerprint,
        ..judged
    };
}
