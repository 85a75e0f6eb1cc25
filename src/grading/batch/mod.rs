//! Marks the questions that have a file for each board, and those that a student's program answers.

mod explain;
mod files;
mod kept;
mod program;
mod rounds;
mod runs;
mod session;
mod shrink;
mod source;

pub use runs::{Halt, Installed, Job, NoRunner, RUNS_FOLDER, Run, Runner};

use super::grade_question::grade_question;
use super::locate::{Located, locate, lone_question};
use super::marksheet::Answer;
use super::rubric::{Case, Rubric, Supply};
use crate::intake::decode::Allowance;
use crate::intake::submission::{FileKind, Submission, SubmittedFile};
use std::collections::HashMap;

/// Returns, for each of the student's files, whether it is here for a batch and so answers no other question.
pub fn claimed(rubric: &Rubric, files: &[SubmittedFile]) -> Vec<bool> {
    let has_program = rubric.programs().next().is_some();
    let mut claimed = Vec::from_iter(files.iter().map(|file| has_program && file.kind() == FileKind::Code));
    files::claim(rubric, files, &mut claimed);
    claimed
}

/// Returns the answers to those of the `wanted` questions that this module marks, by the question's index.
pub fn grade(
    rubric: &Rubric,
    submission: &Submission,
    located: &Located,
    wanted: &[usize],
    runner: &dyn Runner,
) -> HashMap<usize, Answer> {
    let (mut answers, mut sessions) = (HashMap::new(), Vec::new());
    for batch in rubric.batches.iter().filter(|batch| batch.questions.iter().any(|at| wanted.contains(at))) {
        let marked = match &batch.supply {
            Supply::Text => continue,
            Supply::Files => files::grade(rubric, batch, &submission.files, located),
            Supply::Program(it) => {
                program::grade(rubric, batch, it, &submission.files, runner, &mut sessions)
            }
        };
        answers.extend(batch.questions.iter().copied().zip(marked));
    }
    answers
}

/// Marks the questions of one case, as a student's only `files`.
fn judge_files(case: &Case, files: &[&SubmittedFile], allowance: &mut Allowance) -> Vec<Answer> {
    let rubric = &case.rubric;
    let located = locate(rubric, files, lone_question(rubric), |file| file.read(allowance));
    rubric.questions.iter().enumerate().map(|(at, question)| grade_question(question, &located, at)).collect()
}
