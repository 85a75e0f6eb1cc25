//! Looks for a missing answer under a label that is not its question's own, such as
//! `Manhattan distance: 6` for `manhattan`, or `Path: L U R` for a route. Such a line is not marked.
//! It sends the missing answer to review.

use super::found::{AnswerSource, Located, TextPart};
use crate::base::text::{fold, quote};
use crate::grading::gradebook::ReviewReason;
use crate::grading::rubric::Rubric;
use crate::intake::submission::FileKind;
use crate::reading::sheet::names_route;

/// The longest label, in bytes. A longer text before a colon is a sentence.
const LONGEST_LABEL: usize = 80;
/// The shortest id that is looked for inside labels. A shorter one is part of too many words.
const SHORTEST_ID: usize = 4;

pub fn note_stray_labels(found: &mut Located, rubric: &Rubric) {
    let questions = rubric.questions.iter().enumerate().filter(|(at, _)| found.candidates[*at].is_empty());
    let mut missing =
        Vec::from_iter(questions.map(|(at, question)| (at, question, fold(&question.column.id))));
    let mut strays = Vec::new();
    for (source, text) in found.sources.iter().enumerate().filter(|(_, text)| text.kind != FileKind::Readme) {
        for line in text.readable(text.whole()).lines() {
            if missing.is_empty() {
                break;
            }
            let Some((label, value)) = line.text().rsplit_once([':', '=']) else { continue };
            if label.len() > LONGEST_LABEL || value.trim().is_empty() || rubric.labels.find(label).is_some() {
                continue;
            }
            let folded = fold(label);
            let named = missing.extract_if(.., |(_, question, id)| {
                (id.len() >= SHORTEST_ID && folded.contains(&**id))
                    || (question.is_route() && names_route(label))
            });
            strays.extend(named.map(|(at, question, _)| {
                let (label, place) = (quote(label), text.written.place(line.span));
                let reason =
                    ReviewReason::UnderMisspeltLabel { label, place, id: question.column.id.clone() };
                (at, reason, TextPart { source, span: line.span })
            }));
        }
    }
    strays.extend(indented_labels(found, rubric));
    for (at, reason, text) in strays {
        found.near_miss(Some(at), None, reason, Some(text));
    }
}

/// For each answer that a sheet leaves empty, returns the first line with its label within another answer.
fn indented_labels(found: &Located, rubric: &Rubric) -> Vec<(usize, ReviewReason, TextPart)> {
    let within_another = |(at, candidates): (usize, &Vec<AnswerSource>)| {
        let [AnswerSource::Text { source, span, .. }] = candidates[..] else { return None };
        let text = &found.sources[source].written;
        if !text.at(span).is_empty() {
            return None;
        }
        text.whole().lines().filter(|line| line.text().starts_with([' ', '\t'])).find_map(|line| {
            let (label, value) = line.text().trim_start().split_once([':', '='])?;
            let is_label =
                label.len() <= LONGEST_LABEL && !label.starts_with('>') && !value.trim().is_empty();
            (is_label && rubric.labels.find(label) == Some(at)).then(|| {
                let (label, id) = (quote(label), rubric.questions[at].column.id.clone());
                let reason = ReviewReason::UnderMisspeltLabel { label, place: text.place(line.span), id };
                (at, reason, TextPart { source, span: line.span })
            })
        })
    };
    found.candidates.iter().enumerate().filter_map(within_another).collect()
}
