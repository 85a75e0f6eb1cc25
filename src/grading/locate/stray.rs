//! Looks for a missing answer under a label that is not its question's own, such as
//! `Manhattan distance: 6` for `manhattan`, or `Path: L U R` for a route. Such a line is not marked.
//! It sends the missing answer to review.

use super::found::{AnswerSource, Located, TextPart};
use crate::base::text::fold;
use crate::grading::rubric::Rubric;
use crate::intake::submission::FileKind;
use crate::reading::sheet::names_route;

/// The longest label, in bytes. A longer text before a colon is a sentence.
const LONGEST_LABEL: usize = 80;
/// The shortest id that is looked for inside labels. A shorter one is part of too many words.
const SHORTEST_ID: usize = 4;

pub fn note_stray_labels(found: &mut Located, rubric: &Rubric) {
    let is_empty =
        |it: &AnswerSource| matches!(it, AnswerSource::Text { span, .. } if span.range().is_empty());
    let questions =
        rubric.questions.iter().enumerate().filter(|(at, _)| found.candidates[*at].iter().all(is_empty));
    let mut missing =
        Vec::from_iter(questions.map(|(at, question)| (at, question, fold(&question.column.id))));
    let mut strays = Vec::new();
    for (source, text) in found.sources.iter().enumerate().filter(|(_, text)| text.kind != FileKind::Readme) {
        for line in text.readable(text.whole()).lines() {
            if missing.is_empty() {
                break;
            }
            let is_label =
                |(label, value): &(&str, &str)| label.len() <= LONGEST_LABEL && !value.trim().is_empty();
            let Some((first, _)) = line.text().trim_start().split_once([':', '=']).filter(is_label) else {
                continue;
            };
            let own = rubric
                .labels
                .find(first)
                .filter(|_| text.kind.is_prose() && first.starts_with(char::is_alphabetic));
            let other = line.text().rsplit_once([':', '=']).filter(is_label).map(|(label, _)| label);
            let other = other.filter(|label| rubric.labels.find(label).is_none()).unwrap_or_default();
            let folded = fold(other);
            let named = missing.extract_if(.., |(at, question, id)| {
                let is_in_other = (id.len() >= SHORTEST_ID && folded.contains(&**id))
                    || (question.is_route() && names_route(other));
                // Its own label may stand within another answer, or in another question's file.
                match found.candidates[*at].is_empty() {
                    true => own == Some(*at) || is_in_other,
                    false => own == Some(*at) && line.text().starts_with([' ', '\t']),
                }
            });
            strays.extend(named.map(|(at, ..)| (at, TextPart { source, span: line.span })));
        }
    }
    for (at, text) in strays {
        found.near_miss_in(Some(at), None, text);
    }
}
