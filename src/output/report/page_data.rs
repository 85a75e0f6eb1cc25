//! The data in `report.html`. `web/report/data.d.ts` is generated from these types.

use crate::base::message::Message;
use crate::base::points::Points;
use crate::course::regrade::Change;
use crate::grading::marksheet::{
    OptimumRow, Quotation, Receipt, ReviewReason, RouteOutcome, RubricFacts, SetSource, SharedPuzzle, Status,
    Unused, Verdict,
};
use crate::grading::question::Writing;
use crate::puzzle::Tile;
use serde::Serialize;
use std::borrow::Cow;

/// Everything that the report page is given.
// This only describes the shape. `page::write_report_data` writes the parts one by one, to save memory.
#[cfg(test)]
#[derive(ts_rs::TS)]
#[expect(dead_code)]
pub struct ReportData<'a> {
    run: ReportRun<'a>,
    /// Each distinct answer, once.
    answers: Vec<ReportAnswer<'a>>,
    students: Vec<ReportStudent<'a>>,
}

/// The facts about the class as a whole.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReportRun<'a> {
    pub rubric: &'a RubricFacts,
    pub max: Points,
    /// Names this homework and class. The browser keeps what is typed under it.
    pub record: String,
    /// The mean of the totals that have no pending points.
    pub mean: Option<Points>,
    pub questions: Vec<ReportQuestion<'a>>,
    pub warnings: &'a [Message],
    pub changes: &'a [Change],
    pub shared: Vec<SharedPuzzle<'a>>,
    pub unused: Vec<&'a Unused>,
}

/// A question, and how the class did on it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ReportQuestion<'a> {
    pub id: &'a str,
    pub prompt: &'a str,
    pub max: Points,
    pub extra: bool,
    pub is_essay: bool,
    pub is_void: bool,
    /// The mean score of the answers that do not wait, unless all that were handed in do.
    pub mean: Option<Points>,
    /// The right answer.
    pub right: Option<&'a str>,
    /// The width of the question's board, if it has a puzzle.
    pub columns: Option<usize>,
    pub goal: Option<&'a [Option<Tile>]>,
    /// For a question on a set of boards or about a program, what gives the answers.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub source: Option<SetSource>,
    /// Whether a slide on those boards costs its tile's number.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub costs_tile: bool,
    /// For a route, how the moves that a marker plays are written.
    #[cfg_attr(test, ts(type = "\"tiles\" | \"moves\" | \"boards\" | null"))]
    pub writing: Option<Writing>,
    /// The start of a route, unless each student has their own.
    pub start: Option<&'a [Tile]>,
    pub mistakes: Vec<CommonMistake<'a>>,
}

/// One of the most common wrong answers to a question.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CommonMistake<'a> {
    /// The answer, as the grader read it.
    pub read: &'a str,
    /// How many students gave it.
    pub count: usize,
    /// The first of them, as an index into the page's `students`.
    pub student: usize,
}

/// A student and their marks.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReportStudent<'a> {
    pub id: &'a str,
    pub name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub email: Option<&'a str>,
    pub status: Status,
    #[serde(flatten)]
    pub receipt: &'a Receipt,
    /// The student's file or folder. It is cut from the front of each answer's `place`, so that equal
    /// answers of different students can share an entry.
    pub file: &'a str,
    pub score: Points,
    pub pending: Points,
    pub notes: &'a [String],
    /// For each question, an index into the page's `answers`.
    pub answers: &'a [usize],
    /// For each question, the 20 digits of the answer's key.
    pub keys: String,
    /// For each question, the 16 digits by which released versions kept the answer's drafts.
    pub fingerprints: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<ReportScan>>", optional))]
    pub scans: Vec<ReportScan<'a>>,
}

/// A photo or a PDF that a student handed in.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ReportScan<'a> {
    /// Its path among the submissions.
    pub path: &'a str,
    /// The name of the output that is its copy. A file that cannot be shown has none.
    pub file: Option<String>,
    pub media_type: Option<&'static str>,
}

/// An answer and its mark. Several students may share one.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ReportAnswer<'a> {
    pub verdict: Verdict,
    pub score: Points,
    pub pending: Points,
    /// The points that the grader would give, while the answer waits.
    pub proposal: Option<Points>,
    /// The points that the grader gave, unless it left them to a person.
    pub automatic_score: Option<Points>,
    /// The feedback, with nothing withheld.
    #[cfg_attr(test, ts(as = "Vec<Message>"))]
    pub reasons: Vec<Cow<'a, Message>>,
    /// The answer as it was handed in.
    pub text: &'a str,
    /// The answer as a person read it, which was marked in place of `text`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub reading: Option<&'a str>,
    /// The answer as the grader read it.
    pub read: Option<&'a str>,
    /// Whether `read` describes the answer, as in "a table of 17 rows", and does not quote it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub is_described: bool,
    /// The file and line where the answer was found.
    pub place: Option<&'a str>,
    /// Whether the student's `file` was cut from the front of `place`.
    pub after_file: bool,
    /// The prompt, if the student has a puzzle of their own.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub prompt: Option<&'a str>,
    /// The right answer, if the student has a puzzle of their own.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub right: Option<&'a str>,
    /// The start of a route, if the student has a puzzle of their own.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub start: Option<&'a [Tile]>,
    /// Text that was not marked, but may have been meant as the answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub doubtful: Option<&'a Quotation>,
    /// The lines of the answer that were not marked.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub aside: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub replay: Option<ReportReplay<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub marking: Option<Marking<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub set: Option<ReportSet<'a>>,
}

/// An answer's results over the boards of a set.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReportSet<'a> {
    /// Each way in which a program's runs ended, and how many did.
    pub endings: Vec<(&'static str, usize)>,
    pub rows: &'a [OptimumRow],
}

/// The moves of a route that the page can step through. Of a long route, only those near its fault.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReportReplay<'a> {
    pub outcome: RouteOutcome,
    /// The number of moves in the whole route.
    pub moves: usize,
    /// The number of moves before `slides`.
    pub skipped: usize,
    /// The board after the skipped moves.
    pub board: &'a [Tile],
    /// Each move as the cells `[from, to]`.
    pub slides: Vec<[usize; 2]>,
    /// The number of the move that went wrong, counted from 1 in the whole route.
    pub fault: Option<usize>,
    /// The illegal move that follows `slides`, as the student wrote it.
    pub illegal: Option<&'a str>,
}

/// Why an answer waits for review, and the marks that people gave it. Other answers have none.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Marking<'a> {
    /// Why the answer waits for review.
    #[cfg_attr(test, ts(as = "Option<String>"))]
    pub why: Option<&'a ReviewReason>,
    /// The marks that no other replaces. If their points or readings differ, they conflict.
    pub marks: Vec<ReportMark<'a>>,
    /// The marks that were given before the answer or its question changed.
    pub earlier: Vec<ReportMark<'a>>,
    /// The ids of all its marks in the record.
    pub taken: &'a [String],
    /// The answer's released fingerprint under the id of the work, which it had before the work was matched.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub formerly: Option<String>,
}

/// A mark that a person gave.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ReportMark<'a> {
    pub points: Option<Points>,
    pub comment: &'a str,
    pub reading: &'a str,
    /// The name of the person who gave it, or nothing.
    pub marker: &'a str,
    pub id: &'a str,
    /// The file that it was taken from.
    pub place: &'a str,
    /// The text that was marked, if that is not the answer as it is now.
    pub answer: Option<&'a str>,
    /// What the question was worth then.
    pub max: Option<Points>,
}
