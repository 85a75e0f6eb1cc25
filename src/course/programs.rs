//! What a whole class shows about the running of its programs.

use crate::base::message::Message;
use crate::base::text::{count, quote};
use crate::grading::RUNS_FOLDER;
use crate::grading::marksheet::{Ending, Marksheet, ReviewReason, Student};
use crate::grading::rubric::Rubric;
use std::collections::BTreeSet;

/// Returns warnings about programs that were not run. Where none finishes and most fail alike, their marks wait.
pub fn advice(rubric: &Rubric, book: &mut Marksheet) -> Vec<Message> {
    let mut warnings = Vec::new();
    let waits = |student: &&Student| student.answers.iter().any(|it| it.review == Some(ReviewReason::NotRun));
    if let waiting @ 1.. = book.students.iter().filter(waits).count() {
        warnings.push(
            Message::new(format!(
                "No programs are run here, so the marks of {} wait.",
                count(waiting, "student")
            ))
            .advise("run the `grade` command on Linux, and carry on from its results folder"),
        );
    }
    for name in BTreeSet::from_iter(rubric.programs().map(|(program, _)| &program.name)) {
        let batches = rubric.programs().filter(|(program, _)| program.name == *name);
        let questions = Vec::from_iter(batches.flat_map(|(_, batch)| batch.questions.iter().copied()));
        let endings = |student: &Student| {
            let sets = questions.iter().filter_map(|&at| student.answers[at].set.as_ref());
            BTreeSet::from_iter(sets.flat_map(|set| set.endings.keys().copied()))
        };
        let each = Vec::from_iter(book.students.iter().map(endings).filter(|endings| !endings.is_empty()));
        let failing = each.iter().filter(|it| it.len() == 1).flatten();
        let with = |ending: &&Ending| failing.clone().filter(|other| other == ending).count();
        let usual =
            failing.clone().max_by_key(with).filter(|usual| with(usual) > 1 && 2 * with(usual) >= each.len());
        let Some(ending) = usual.filter(|_| !each.iter().any(|it| it.contains(&Ending::Finished))) else {
            continue;
        };
        for student in &mut book.students {
            for &at in &questions {
                let answer = &mut student.answers[at];
                answer.review =
                    answer.review.take().or(answer.set.as_ref().map(|_| ReviewReason::NoProgramFinishes));
            }
        }
        warnings.push(
            Message::new(format!(
                "No run of the program {} finishes, and most end as \"{}\", so its marks wait.",
                quote(name),
                ending.name()
            ))
            .advise("check its command and its limits")
            .advise(format!(
                "if the machine was at fault, delete {RUNS_FOLDER}/ in the results and run again"
            )),
        );
    }
    warnings
}
