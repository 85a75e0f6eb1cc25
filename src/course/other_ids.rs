//! Seeded handouts that were made with another of the ids that the roster gives each student.

use super::class::{grade_on_starts_of, members};
use super::other_homework::succeeds;
use super::roster::{Member, Roster, UngradedStudent};
use crate::base::message::Message;
use crate::base::text::quote;
use crate::grading::Runner;
use crate::grading::marksheet::{Marksheet, ReviewReason, Status, Verdict};
use crate::grading::rubric::Rubric;
use std::collections::HashMap;

/// How many students are tried under each kind of id.
const SAMPLE: usize = 12;

/// If the class has more right on the starts of another kind of id, grades it on those, and returns a warning.
/// That is a guess, so the marks are only proposals.
pub fn regrade_under_other_ids(
    rubric: &Rubric,
    roster: &Roster,
    class: &[UngradedStudent],
    runner: &dyn Runner,
    book: &mut Marksheet,
) -> Option<Message> {
    let class = members(class);
    let by_id: HashMap<&str, &Member> = roster.members.iter().map(|member| (&*member.id, member)).collect();
    let graded = |class: &[UngradedStudent], kind: usize| {
        let ids = class.iter().map(|it| by_id.get(&*it.work.id).map_or(&*it.work.id, |it| id_of(it, kind)));
        grade_on_starts_of(rubric, class, &Vec::from_iter(ids), runner, || {}).unwrap_or_default()
    };
    let submitted = class.iter().filter(|it| it.status == Status::Submitted).take(SAMPLE);
    let sample =
        Vec::from_iter(submitted.map(|it| UngradedStudent { status: it.status, work: it.work.clone() }));
    let differs = |kind| roster.members.iter().find(|member| id_of(member, kind) != member.id);
    let kinds = 0..3 + roster.members.iter().map(|member| member.other_ids.len()).max()?;
    let solved = |&kind: &usize| {
        let students = graded(&sample, kind);
        students.iter().flat_map(|student| &student.answers).filter(|answer| succeeds(answer)).count()
    };
    // Among equals the last is taken, which is the run's own kind.
    let kind = kinds.filter(|&kind| kind == 0 || differs(kind).is_some()).rev().max_by_key(solved)?;
    let example = differs(kind)?;

    for (student, other) in book.students.iter_mut().zip(graded(class, kind)) {
        let [own, others] = [&*student, &other].map(|it| it.variant.as_ref().map(|variant| &variant.starts));
        if own == others || student.status != Status::Submitted {
            continue;
        }
        if other.score() >= student.score() {
            *student = other;
        }
        let answers = book.columns.iter().zip(&mut student.answers);
        for (_, answer) in answers.filter(|(column, it)| column.is_seeded && it.verdict != Verdict::Missing) {
            answer.review.get_or_insert(ReviewReason::OtherIds);
        }
    }
    let (other, own) = (quote(id_of(example, kind)), quote(&example.id));
    let text = format!(
        "The answers fit the starts of other ids, such as {other} for {own}, and were marked on those starts."
    );
    Some(
        Message::new(text)
            .advise("if these ids are those that the handouts were made with, accept the marks that wait"),
    )
}

/// Returns one of the things that a list of the class may have had as the student's id. Kind 0 is this run's.
fn id_of(member: &Member, kind: usize) -> &str {
    let id = match kind {
        0 => None,
        1 => member.email.as_ref(),
        2 => Some(&member.name),
        _ => member.other_ids.get(kind - 3),
    };
    id.filter(|id| !id.is_empty()).unwrap_or(&member.id)
}
