//! `grade hosted`: grades one submission inside Gradescope's or PrairieLearn's container.

use super::args::Host;
use super::folder::resolved;
use super::input::{read_file, roster_for};
use super::runner::SandboxRunner;
use super::store;
use super::{CliError, CommandResult, Exit};
use crate::api::Rubric;
use crate::course::roster::{MatchHints, UngradedStudent, WorkSource};
use crate::grading::marksheet::Status;
use crate::intake::platform::gradescope;
use crate::intake::submission::FolderItem;
use crate::output::report;
use crate::{course, grading};
use std::path::Path;

pub fn run(host: Host, root: &Path, is_unconfined: bool) -> CommandResult {
    let (grader_folder, work_folder) = match host {
        Host::Gradescope => ("source", "submission"),
        Host::Prairielearn => ("tests", "student"),
    };
    let rubric = &Rubric::load(&read_file(&root.join(grader_folder).join("rubric.toml"))?)?;
    let work = FolderItem::in_folder(root).into_iter().flatten().find(|item| item.name == work_folder);
    let work = work.ok_or_else(|| CliError::NoHostedFolder(root.to_owned(), work_folder))?;
    let metadata = read_file(&root.join("submission_metadata.json")).ok().and_then(|file| file.source().ok());
    let metadata = metadata.map_or(String::new(), |source| source.text);
    let mut ungraded =
        vec![UngradedStudent { status: Status::Submitted, work: gradescope::hosted_work(&metadata, work) }];
    let roster_file = rubric.is_seeded().then(|| root.join(grader_folder).join("roster.csv"));
    if let Some(mut roster) = roster_for(rubric, roster_file.as_deref(), &[])? {
        let work = ungraded.into_iter().map(|student| student.work).collect();
        let source = WorkSource { name: String::new(), work, platform: Some(&gradescope::PLATFORM) };
        ungraded = roster.assign_work(vec![source], &MatchHints::default(), &mut Vec::new())?;
    }
    let own = ungraded
        .iter()
        .position(|student| !student.work.work_items.is_empty())
        .ok_or(CliError::NoHostedStudent)?;
    let runner = SandboxRunner { secrets: vec![resolved(root)], is_unconfined, ..SandboxRunner::default() };
    let mut student = course::grade_students(rubric, &ungraded[own..=own], &runner, || {})?.swap_remove(0);
    // Drawing every student's start is slow, but only that shows whether the sheet is a classmate's.
    if grading::has_foreign_start(&student) {
        student = course::grade_students(rubric, &ungraded, &runner, || {})?.swap_remove(own);
    }
    student.notes.extend(
        runner.check().err().map(|fault| format!("This is not your fault. Tell your instructor: {fault}")),
    );
    let mut book = grading::marksheet(rubric, vec![student], Vec::new());
    book.students[0].hold_sets(&book.columns, |_| true);
    let render =
        if host == Host::Gradescope { report::hosted::gradescope } else { report::hosted::prairielearn };
    let results = render(&book, &book.students[0]);
    store::create_folder(&root.join("results"))?;
    store::replace(&root.join("results/results.json"), |out| writeln!(out, "{results:#}"))?;
    Ok(Exit::Done)
}
