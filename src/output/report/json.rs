//! `results.json`, and the same document for `check --json`.
//!
//! `docs/results.schema.json` is generated from these types and their doc comments.

use crate::base::points::Points;
#[cfg(test)]
use crate::grading::marksheet::RoutePart;
use crate::grading::marksheet::{
    Answer, Column, Disclosure, Ending, Marksheet, OptimumRow, PartResult, Receipt, ReviewReason, RouteFacts,
    RouteOutcome, RubricFacts, SharedPuzzle, Status, Student, Unused, Verdict,
};
use crate::puzzle::Cost;
use serde::Serialize;
use std::collections::BTreeMap;
use std::io::{self, Write};

/// The version of the format. Adding a field does not change it.
const FORMAT: u32 = 1;

pub const SCHEMA: &str = include_str!("../../../docs/results.schema.json");

/// results.json of a class run, and the output of `grade check --json`. Later versions may add fields.
// This only describes the shape. `write` writes the students one by one, to save memory.
#[cfg(test)]
#[derive(schemars::JsonSchema)]
#[schemars(title = "grade results")]
#[expect(dead_code)]
pub struct ResultsDocument<'a> {
    #[serde(flatten)]
    head: ResultsHead<'a>,
    students: Vec<StudentEntry<'a>>,
}

/// The fields that come before `students`.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ResultsHead<'a> {
    #[cfg_attr(test, schemars(extend("const" = FORMAT)))]
    format: u32,
    /// The version of grade.
    version: &'static str,
    rubric: &'a RubricFacts,
    /// The platform that the class was downloaded from.
    #[serde(skip_serializing_if = "Option::is_none")]
    platform: Option<&'a str>,
    questions: Vec<QuestionEntry<'a>>,
    /// The questions that `check` left out.
    not_checked: &'a [String],
    warnings: Vec<String>,
    unused: Vec<&'a Unused>,
    /// Starts that a seed gave to several students.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    shared_puzzles: Vec<SharedPuzzle<'a>>,
}

/// A question of the rubric.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "question"))]
struct QuestionEntry<'a> {
    id: &'a str,
    kind: &'a str,
    prompt: &'a str,
    max: Points,
    extra: bool,
    void: bool,
    /// Absent where students have puzzles of their own.
    #[serde(skip_serializing_if = "Option::is_none")]
    right_answer: Option<&'a str>,
    /// Present if the rubric states the optimum.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schemars(extend("const" = "stated")))]
    optimum_source: Option<&'static str>,
}

/// A student and their marks.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "student"))]
struct StudentEntry<'a> {
    id: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    status: Status,
    #[serde(flatten)]
    receipt: &'a Receipt,
    /// The student's start on each seeded puzzle.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    puzzles: BTreeMap<&'a str, String>,
    /// Null for an excused student. It never includes pending points.
    score: Option<Points>,
    max: Points,
    pending: Points,
    #[serde(skip_serializing_if = "Option::is_none")]
    feedback_file: Option<String>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [String],
    answers: Vec<AnswerEntry<'a>>,
}

/// One student's answer to one question.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "answer"))]
struct AnswerEntry<'a> {
    question: &'a str,
    verdict: Verdict,
    score: Points,
    max: Points,
    pending: Points,
    /// The points that the grader would give, while the answer waits in review.
    #[serde(skip_serializing_if = "Option::is_none")]
    proposal: Option<Points>,
    feedback: String,
    /// The right answer on the student's own puzzle.
    #[serde(skip_serializing_if = "Option::is_none")]
    right_answer: Option<&'a str>,
    /// The file and line where the answer was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<&'a str>,
    /// The answer as it was handed in: up to 2,000 characters, or 20,000 of an essay.
    #[serde(skip_serializing_if = "str::is_empty")]
    text: &'a str,
    /// What the student wrote, as a person read it. The grader marked this in place of `text`.
    #[serde(skip_serializing_if = "Option::is_none")]
    reading: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    route: Option<RouteEntry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    set: Option<SetEntry<'a>>,
    /// Why a person should look at the answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schemars(with = "Option<String>"))]
    review: Option<&'a ReviewReason>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mark: Option<MarkEntry<'a>>,
}

/// What the replay of a route found.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "route"))]
struct RouteEntry {
    outcome: RouteOutcome,
    moves: Option<usize>,
    cost: Option<Cost>,
    /// Null where it is unknown, withheld, or there is none.
    optimum: Option<Cost>,
    #[cfg_attr(test, schemars(extend("enum" = ["proved", "stated", null])))]
    optimum_source: Option<&'static str>,
    /// The number of the first illegal move. It counts from 1.
    #[cfg_attr(test, schemars(range(min = 1)))]
    first_illegal: Option<usize>,
    #[cfg_attr(test, schemars(extend("propertyNames" = { "enum": RoutePart::ALL.map(RoutePart::name) })))]
    parts: BTreeMap<&'static str, PartResult>,
}

/// The results on a set of boards, or of a program.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "set"))]
struct SetEntry<'a> {
    boards: usize,
    /// The boards on which the answer earns full marks.
    right: usize,
    /// For each part of a route, the boards on which it passed.
    parts: BTreeMap<&'static str, usize>,
    /// How many of a program's runs ended in each way.
    endings: &'a BTreeMap<Ending, usize>,
    /// Only in the results of a class.
    #[serde(skip_serializing_if = "Option::is_none")]
    by_optimum: Option<&'a [OptimumRow]>,
}

/// A person's mark, and what the grader had given before it.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
struct MarkEntry<'a> {
    comment: &'a str,
    /// The files that the mark came from.
    files: &'a [String],
    /// The names of those who gave it, where they are known.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    marked_by: &'a [String],
    automatic_verdict: Verdict,
    automatic_score: Points,
}

/// Writes the results, without what `level` withholds. Each student is on one line, which makes two runs
/// easy to compare.
pub fn write(
    out: &mut dyn Write,
    book: &Marksheet,
    level: Disclosure,
    feedback_files: &[String],
) -> io::Result<()> {
    let question = |column| question_entry(column, level);
    let head = ResultsHead {
        format: FORMAT,
        version: env!("CARGO_PKG_VERSION"),
        rubric: &book.rubric,
        platform: book.platform,
        questions: book.columns.iter().map(question).collect(),
        not_checked: &book.not_checked,
        warnings: book.warnings.iter().map(ToString::to_string).collect(),
        unused: book.all_unused().collect(),
        shared_puzzles: book.shared_puzzles(),
    };
    let head = serde_json::to_string_pretty(&head)?;
    // Reopen the object, to add the students to it.
    write!(out, "{},\n  \"students\": [", head.trim_end_matches('}').trim_end())?;
    let (max, mut line) = (book.max(), Vec::new());
    for (at, student) in book.students.iter().enumerate() {
        out.write_all(if at == 0 { b"\n    " } else { b",\n    " })?;
        line.clear();
        serde_json::to_writer(&mut line, &student_entry(book, student, max, level, feedback_files.get(at)))?;
        out.write_all(&line)?;
    }
    out.write_all(b"\n  ]\n}\n")
}

/// Returns `level`, or `None` if the question's puzzle is hidden from that level's readers.
fn level_for(column: &Column, level: Disclosure) -> Option<Disclosure> {
    (!column.is_hidden || level == Disclosure::Instructor).then_some(level)
}

fn question_entry(column: &Column, level: Disclosure) -> QuestionEntry<'_> {
    let right_answer =
        column.right_answer.as_deref().filter(|_| level_for(column, level) >= Some(Disclosure::Answers));
    QuestionEntry {
        id: &column.id,
        kind: column.kind,
        prompt: &column.prompt,
        max: column.max,
        extra: column.extra,
        void: column.is_void,
        right_answer,
        optimum_source: column.optimum_is_stated.then_some("stated"),
    }
}

fn student_entry<'a>(
    book: &'a Marksheet,
    student: &'a Student,
    max: Points,
    level: Disclosure,
    file: Option<&String>,
) -> StudentEntry<'a> {
    StudentEntry {
        id: &student.id,
        name: student.name.as_deref(),
        status: student.status,
        receipt: &student.receipt,
        puzzles: student
            .variant
            .iter()
            .flat_map(|own| own.starts_at(level))
            .map(|(name, start)| (&**name, start.to_string()))
            .collect(),
        score: student.total(),
        max,
        pending: student.pending(),
        feedback_file: file.map(|name| format!("feedback/{name}")),
        notes: &student.notes,
        answers: book.answers(student).map(|(column, answer)| answer_entry(column, answer, level)).collect(),
    }
}

fn answer_entry<'a>(column: &'a Column, answer: &'a Answer, level: Disclosure) -> AnswerEntry<'a> {
    let shown = level_for(column, level);
    AnswerEntry {
        question: &column.id,
        verdict: answer.verdict,
        score: answer.score,
        max: column.max,
        pending: answer.pending,
        proposal: answer.proposal,
        feedback: answer.feedback_at(level),
        right_answer: column
            .right_answer
            .as_deref()
            .filter(|_| column.is_seeded && shown >= Some(Disclosure::Answers)),
        place: answer.place.as_deref(),
        text: if shown.is_some() { &answer.text } else { "" },
        reading: answer.reading.as_deref().filter(|_| shown.is_some()),
        route: answer
            .route
            .as_ref()
            .map(|route| route_entry(column, route, shown.unwrap_or(Disclosure::Marks))),
        set: answer.set.as_ref().map(|set| SetEntry {
            boards: set.boards,
            right: set.right,
            parts: column.parts.iter().map(|part| part.name()).zip(set.passed.iter().copied()).collect(),
            endings: &set.endings,
            by_optimum: (level == Disclosure::Instructor).then_some(&set.by_optimum),
        }),
        review: answer.review.as_ref().filter(|_| shown > Some(Disclosure::Marks)),
        mark: answer.mark.as_ref().map(|mark| MarkEntry {
            comment: &mark.comment,
            files: &mark.files,
            marked_by: &mark.markers,
            automatic_verdict: mark.automatic_verdict,
            automatic_score: mark.automatic_score,
        }),
    }
}

fn route_entry(column: &Column, route: &RouteFacts, level: Disclosure) -> RouteEntry {
    let optimum = route.optimum.filter(|_| level >= route.optimum_shown);
    RouteEntry {
        outcome: route.outcome,
        moves: route.moves,
        cost: route.cost,
        optimum,
        optimum_source: optimum.map(|_| if route.optimum_is_stated { "stated" } else { "proved" }),
        first_illegal: route.first_illegal.filter(|_| level >= Disclosure::Faults),
        parts: column.parts.iter().map(|part| part.name()).zip(route.parts.iter().copied()).collect(),
    }
}
