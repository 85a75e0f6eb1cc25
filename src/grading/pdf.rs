//! A second pass over a student's PDFs. Text extracted from a PDF can join `3` and `4` into `34`, so it
//! never costs points. It earns full marks, or asks for a person.

use super::grade_question::{grade_question, list_for_review};
use super::locate::{Located, Precedence};
use super::referral::{Rival, disputes};
use crate::grading::marksheet::{Answer, ReviewReason, Verdict};
use crate::grading::rubric::Question;
use crate::intake::submission::FileKind;

/// Replaces `answer` by the one in the PDFs if that is right beyond doubt and no other file plainly answers
/// the question, and returns the paths of the files that hold it. The answer keeps its fingerprint, which is
/// that of the files' bytes. If both answer it and they differ, the answer is listed for review.
pub fn compare(
    answer: &mut Answer,
    question: &Question,
    located: &Located,
    in_pdfs: &Located,
    at: usize,
) -> Vec<String> {
    let Some(rank) = in_pdfs.first_rank(at) else { return Vec::new() };
    let typed = grade_question(question, in_pdfs, at);
    let is_right = typed.verdict == Verdict::Correct && typed.review.is_none();
    if is_right && answer.verdict != Verdict::Correct && !located.has_answer(at) {
        *answer = Answer { fingerprint: answer.fingerprint, ..typed };
        return in_pdfs
            .texts(at)
            .map(|(text, _)| in_pdfs.sources[text.source].written.name.clone())
            .collect();
    }
    // Like a notebook, a report shows trials beside the answer.
    let rival =
        Rival { rank: Precedence::new(FileKind::Notebook, rank.link, rank.evidence.0), answer: &typed };
    if answer.review.is_none()
        && located.first_rank(at).is_some_and(|own| disputes(question, own, answer, &rival))
    {
        list_for_review(answer, ReviewReason::Differs(typed.place.clone().unwrap_or_default()));
    }
    Vec::new()
}
