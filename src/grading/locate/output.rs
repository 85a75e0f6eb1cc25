//! Finds answers in what a program wrote when the grader ran it. Menus, prompts and a trace may stand around them.

use super::found::{Located, TextPart};
use crate::base::source::Span;
use crate::grading::question::AnswerForm;
use crate::grading::rubric::Question;
use crate::reading::sheet::Section;
use crate::reading::statistics::{claims, labelled};

/// Makes candidates of the numbers that the output at `source` states in sentences, and removes the `sections` that
/// only look like answers. `members` are the questions on this output.
pub fn take_output(
    found: &mut Located,
    source: usize,
    sections: &mut Vec<Section>,
    members: &[usize],
    questions: &[Question],
) {
    // A heading such as `BFS` may happen to be a question's id, or close to one.
    let routes = members.iter().filter(|&&at| questions[at].is_route()).count();
    let needs_no_label =
        |it: &Question| it.line.is_some() || (it.is_route() && routes == 1 && it.label.is_none());
    sections.retain(|section| section.question().is_some_and(|at| !needs_no_label(&questions[at])));
    for &at in members.iter().filter(|&&at| questions[at].line.is_none()) {
        let (question, text) = (&questions[at], &found.sources[source]);
        let AnswerForm::Number { or_no_route } = question.kind.form() else { continue };
        let output = text.readable(text.whole());
        let own = Vec::from_iter(sections.iter().filter(|section| section.question() == Some(at)));
        let mut spans: Vec<Span> = Vec::new();
        if !matches!(own[..], [only] if question.judge(text.readable(only.body)).is_ok()) {
            let label = question.label.as_ref().unwrap_or(&question.column.id);
            spans = labelled(output, label, |clause| question.finds_something_in(clause));
        }
        if !spans.is_empty() {
            sections.retain(|section| section.question() != Some(at));
        }
        if or_no_route {
            spans.extend(claims(output));
        }
        // The number may be all that was printed.
        if spans.is_empty() && sections.is_empty() && members.len() == 1 && question.label.is_none() {
            spans.push(output.span);
        }
        spans.into_iter().for_each(|span| found.take_named(at, TextPart { source, span }));
    }
}
