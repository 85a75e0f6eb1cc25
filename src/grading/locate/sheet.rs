//! Assigns a sheet's sections to their questions, and keeps essays whole.

use super::found::{AnswerSource, Link, Located, TextPart};
use crate::base::fingerprint::Fingerprint;
use crate::base::source::Span;
use crate::base::text::quote;
use crate::grading::marksheet::ReviewReason;
use crate::grading::rubric::Question;
use crate::reading::sheet::{Label, Section};
use crate::reading::{Evidence, is_blank};

const MOST_NOTES: usize = 20;

/// Makes the sections of the source at `index` candidates. In a file that is not `called_sheet`, such as a
/// README, a label with no answer after it gives way to an answer elsewhere.
pub fn take_sheet(
    found: &mut Located,
    index: usize,
    sections: &[Section],
    questions: &[Question],
    called_sheet: bool,
) {
    let mut uses = vec![0; questions.len()];
    sections.iter().filter_map(Section::question).for_each(|at| uses[at] += 1);
    // The essay that is still open: its question, and the indentation of its label.
    let mut essay: Option<(usize, usize)> = None;
    for section in sections {
        let (text, part) = (&found.sources[index], TextPart { source: index, span: section.body });
        let (source, body, is_prose) = (&text.written, text.readable(section.body), text.kind.is_prose());
        let indent = source.at(section.heading).bytes().take_while(u8::is_ascii_whitespace).count();
        // A line of an essay may look like a label. It ends the essay only if that label occurs once, with
        // an answer and nothing else after it.
        let (in_essay, is_answer) = match (essay, section.label) {
            (None, Label::Question(at))
                if !called_sheet && uses[at] == 1 && !found.candidates[at].is_empty() =>
            {
                (false, questions[at].finds_something_in(body))
            }
            (None, _) => (false, true),
            // The workshop quotes an essay's lines, so that none is taken for a label.
            (Some((_, depth)), _)
                if indent > depth && source.at(section.heading).trim_start().starts_with("> ") =>
            {
                (true, false)
            }
            (Some((own, _)), Label::Question(at)) if section.is_prompt && at != own && uses[at] == 1 => {
                (false, true)
            }
            (Some(_), Label::Name | Label::Misspelt(_)) => (true, true),
            (Some((own, _)), Label::Question(at)) if at == own => (true, false),
            (Some(_), Label::Question(at)) if uses[at] > MOST_NOTES => (true, true),
            (Some((_, depth)), Label::Question(at)) => {
                // Whether the answer has other words around it, or `None` if it cannot be read.
                let with_prose = if is_blank(body) {
                    Some(false)
                } else {
                    questions[at].kind.judge(body).ok().map(|read| !read.aside.is_empty())
                };
                (
                    uses[at] > 1 || with_prose != Some(false) || indent > depth,
                    with_prose.is_some() || uses[at] == 1,
                )
            }
        };
        match essay.and_then(|(own, _)| found.candidates[own].last_mut()) {
            Some(AnswerSource::Text { span, .. }) if in_essay => {
                *span = span.to(section.heading).to(section.body)
            }
            _ => essay = None,
        }
        match section.label {
            Label::Question(at) if is_answer => {
                let (link, evidence) = match called_sheet || (is_prose && !section.is_prompt) {
                    true => (Link::Named, Evidence::Strong),
                    false if uses[at] > MOST_NOTES || questions[at].finds_something_in(body) => {
                        (Link::Mentioned, Evidence::Strong)
                    }
                    false => (Link::Unnamed, Evidence::Stray),
                };
                found.take(at, part, link, evidence);
                if questions[at].is_essay() && !in_essay {
                    essay = Some((at, indent));
                }
            }
            Label::Misspelt(at)
                if is_answer && found.notes.len() < MOST_NOTES && !(in_essay && uses[at] > 0) =>
            {
                let label = quote(source.at(section.heading).trim_end().trim_end_matches([':', '=']));
                let fingerprint = is_prose.then(|| Fingerprint::of_text(source.at(section.body)));
                let whole = TextPart { span: section.heading.to(section.body), ..part };
                let (place, id) = (found.place(whole), &questions[at].column.id);
                let miss = found.near_miss_in(Some(at), fingerprint, whole);
                miss.reason = ReviewReason::UnderMisspeltLabel {
                    label: label.clone(),
                    place: place.clone(),
                    id: id.clone(),
                };
                miss.only_if_lost = !is_prose;
                found.notes.push(format!("Not read: {place}, since {label} is no question's label."));
            }
            _ => {}
        }
    }
}

/// Adds a note to the student for each part of a sheet that is under no label.
pub fn note_unlabelled(found: &mut Located, index: usize, unlabelled: &[Span]) {
    let source = &found.sources[index].written;
    let note = |&span: &Span| format!("Not read: {}, under no question's label.", source.place(span));
    let room = MOST_NOTES.saturating_sub(found.notes.len());
    found.notes.extend(unlabelled.iter().take(room).map(note));
}
