//! Shares a person's mark among the members of a group, so that their answer is marked only once.

use crate::base::text::quote;
use crate::grading::marksheet::{Marksheet, ReviewReason, Status, Verdict};
use std::collections::BTreeMap;

/// Gives a member's mark to the teammates whose same answer still waits. If members were given different
/// marks, the others keep waiting.
pub fn share(book: &mut Marksheet) {
    let mut groups: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (at, student) in
        book.students.iter().enumerate().filter(|(_, student)| student.status != Status::Unmatched)
    {
        if let Some(group) = &student.receipt.group {
            groups.entry(group.clone()).or_default().push(at);
        }
    }
    for (group, members) in groups {
        for (question, column) in book.columns.iter().enumerate().filter(|(_, column)| !column.is_seeded) {
            let answers = members.iter().map(|&at| &book.students[at].answers[question]);
            let marked: Vec<_> = answers.filter(|answer| answer.mark.is_some()).cloned().collect();
            let Some(first) = marked.first() else { continue };
            let agree = marked.iter().all(|other| other.score == first.score);
            for &at in &members {
                let answer = &mut book.students[at].answers[question];
                let is_same = (&answer.place, &answer.text) == (&first.place, &first.text);
                let was_judged =
                    |verdict| !matches!(verdict, Verdict::Pending | Verdict::Undecided | Verdict::Unreadable);
                match first.mark.as_ref().filter(|_| is_same && answer.mark.is_none()) {
                    Some(mark)
                        if (answer.review.is_some() || answer.reading.is_some())
                            && answer.verdict == mark.automatic_verdict
                            && !matches!(
                                answer.review,
                                Some(
                                    ReviewReason::MarksConflict(_)
                                        | ReviewReason::ReadingsConflict(_)
                                        | ReviewReason::MarkTooHigh { .. }
                                )
                            ) =>
                    {
                        if agree {
                            answer.overrule(
                                first.score,
                                column.max,
                                mark.comment.clone(),
                                Vec::new(),
                                mark.markers.clone(),
                            );
                        } else {
                            answer.hold(column.max, ReviewReason::TeammatesDiffer);
                        }
                    }
                    Some(_) if answer.score != first.score && was_judged(answer.verdict) => {
                        let (id, group) = (quote(&book.students[at].id), quote(&group));
                        book.warnings.push(
                            format!(
                                "In the group {group}, `{}` was overruled for a teammate but not for {id}.",
                                column.id
                            )
                            .into(),
                        );
                    }
                    _ => {}
                }
            }
        }
    }
}
