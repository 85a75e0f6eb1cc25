//! A student's own check.

use super::Engine;
use super::files::read_whole;
use super::problem::Problem;
use super::protocol::CheckRequest;
use crate::api::{Error, NamedFile, Rubric, check_submission, parse_goal_of, parse_start, route_warnings};
use crate::base::message::Message;
use crate::base::points::Points;
use crate::base::text::join;
use crate::grading::marksheet::{Answer, Column, Disclosure, Verdict};
use crate::grading::rubric::Limits;
use crate::intake::submission::Submission;
use crate::output::report::replay_json;
use crate::puzzle::{Goal, Metric, Puzzle, Tile};
use serde::Serialize;
use serde_json::Value;

/// What feedback calls the text that was typed.
const TYPED: &str = "your answer";

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CheckView {
    score: Points,
    max: Points,
    pending: Points,
    answers: Vec<CheckedAnswer>,
    /// The questions that a program answers. They are in none of the above.
    not_run: Vec<String>,
    /// What else the student should know, such as a file that was not used.
    notes: Vec<Message>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct CheckedAnswer {
    question: String,
    prompt: String,
    #[cfg_attr(test, ts(type = "Verdict"))]
    verdict: Verdict,
    score: Points,
    max: Points,
    notes: Vec<Message>,
    #[cfg_attr(test, ts(type = "Layout | null"))]
    layout: Option<BoardLayout>,
    #[cfg_attr(test, ts(type = "ReportReplay | null"))]
    replay: Option<Value>,
}

#[derive(Serialize)]
struct BoardLayout {
    columns: usize,
    goal: Vec<Option<Tile>>,
}

pub fn check(engine: &Engine, request: &CheckRequest) -> Result<CheckView, Problem> {
    let (rubric, mut notes) = match &request.rubric {
        Some(file) => (engine.load(file)?, Vec::new()),
        None => route_rubric(engine, request)?,
    };
    let mut files =
        request.files.iter().map(|file| read_whole(engine.host, file)).collect::<Result<Vec<_>, _>>()?;
    if files.is_empty() {
        files.push(NamedFile::new(TYPED, request.text.as_str()));
    }
    let submission = Submission::in_memory("student", NamedFile::into_pairs(files));
    let book =
        check_submission(&rubric, submission, TYPED, request.question.as_deref(), &crate::grading::NoRunner)?
            .book;

    let student = &book.students[0];
    notes.extend(student.notes.iter().cloned().map(Message::from));
    notes.extend(student.unused.iter().map(|file| format!("Not used: {file}.").into()));
    // The page runs no program, so it says nothing of their points.
    let (not_run, marked): (Vec<_>, Vec<_>) =
        book.answers(student).partition(|(it, _)| it.is_about_program());
    let answers = marked.iter().map(|(column, answer)| checked(column, answer, book.rubric.disclosure));
    Ok(CheckView {
        score: student.score(),
        max: book.max() - not_run.iter().filter(|(it, _)| !it.extra).map(|(it, _)| it.max).sum(),
        pending: marked.iter().map(|(_, answer)| answer.pending).sum(),
        answers: answers.collect(),
        not_run: not_run.iter().map(|(column, _)| column.id.clone()).collect(),
        notes,
    })
}

/// Returns a rubric for the board that the student typed, and what may be wrong with that board.
fn route_rubric(engine: &Engine, request: &CheckRequest) -> Result<(Rubric, Vec<Message>), Error> {
    // A message that quotes the board must fit on a line.
    let on_one_line = |board: &str| match board.trim() {
        line if !line.contains('\n') => line.to_owned(),
        rows => {
            join(rows.lines().map(|row| row.trim_matches([' ', '/'])).filter(|row| !row.is_empty()), " / ")
        }
    };
    let (start, has_goal) = (parse_start(&on_one_line(&request.start))?, !request.goal.trim().is_empty());
    let goal =
        if has_goal { parse_goal_of(&on_one_line(&request.goal), &start)? } else { Goal::in_order(&start) };
    let puzzle = Puzzle { start, goal, metric: Metric::Moves };
    let conventions = [("directions", request.directions.as_str())];
    let rubric = Rubric::of_route(&puzzle, has_goal, &conventions, &engine.solver, Limits::default())?;
    Ok((rubric, route_warnings(&puzzle, has_goal)))
}

fn checked(column: &Column, answer: &Answer, level: Disclosure) -> CheckedAnswer {
    let layout = column.layout().filter(|_| !column.is_hidden);
    // The replay shows where the route went wrong.
    let route = answer.route.as_deref().filter(|_| layout.is_some() && level >= Disclosure::Faults);
    let aside = answer.feedback.aside.as_ref().filter(|_| !answer.feedback.is_hidden_at(level));
    CheckedAnswer {
        question: column.id.clone(),
        prompt: column.prompt.clone(),
        verdict: answer.verdict,
        score: answer.score,
        max: column.max,
        notes: answer
            .for_student(level)
            .into_iter()
            .chain(aside.map(|it| format!("Not marked: {it}.").into()))
            .collect(),
        layout: layout.map(|(columns, goal)| BoardLayout { columns, goal: goal.cells().to_vec() }),
        replay: route.and_then(replay_json),
    }
}
