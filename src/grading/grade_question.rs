//! Marks one question, given all the texts and files that may answer it. Where two answers differ, it
//! never picks one.

use super::locate::{AnswerSource, FileText, Link, Located, Precedence, TextPart};
use super::referral::{near_misses, referral};
use crate::base::fingerprint::Fingerprint;
use crate::base::points::Points;
use crate::base::source::{Diagnostic, Excerpt, Span};
use crate::base::text::{clip, join, list, one_line, printable, quote};
use crate::grading::marksheet::Disclosure::Marks;
use crate::grading::marksheet::{Answer, Feedback, Quotation, ReviewReason, Verdict};
use crate::grading::rubric::{Member, Question};
use crate::grading::tally::{Tally, show_handed_in};
use crate::intake::decode::{FileFlaw, Refusal};
use crate::intake::submission::UnreadFile;
use crate::reading::sheet::after_label;
use crate::reading::{Aside, Reading, is_blank, per_board};
use std::borrow::Cow;
use std::cell::LazyCell;

/// The most characters of an answer that the outputs quote.
const QUOTED: usize = 2000;
const QUOTED_ESSAY: usize = 20_000;
/// The most further copies of an answer that are compared with the first. Each may cost a search, so any
/// beyond these count as different.
pub const MOST_COPIES: usize = 8;
/// The most characters of `Answer::read` that are kept.
const QUOTED_READING: usize = 160;

/// A part of a file that answers the question.
#[derive(Clone, Copy)]
pub struct AnswerText<'a> {
    pub file: &'a FileText,
    pub span: Span,
    pub rank: Precedence,
}

impl<'a> AnswerText<'a> {
    fn written(self) -> Excerpt<'a> {
        self.file.written.excerpt(self.span)
    }

    pub fn readable(self) -> Excerpt<'a> {
        self.file.readable(self.span)
    }
}

/// What a student handed in for one question.
struct HandedIn<'a> {
    /// The different texts of the best rank, which are the ones to judge.
    texts: Vec<AnswerText<'a>>,
    /// The files that were not read. Those that a person can open come first, and empty ones last.
    refused: Vec<(Cow<'a, str>, &'a Refusal)>,
    /// The parts of the answer's fingerprint. Stored marks depend on which these are, and on their order.
    fingerprints: Vec<Fingerprint>,
    /// Whether one of the files is a PDF or a picture, which only a person can read.
    has_scan: bool,
}

/// Returns the mark for `question`, whose index is `at`.
pub fn grade_question(question: &Question, located: &Located, at: usize) -> Answer {
    let HandedIn { texts, refused, mut fingerprints, has_scan } = handed_in(question, located, at);
    // A scan may hold the real answer, so it overrides a wrong one from a notebook or a log.
    let yields_to_scan = |answer: &Answer| {
        has_scan && answer.verdict.loses_points() && !texts.iter().any(|text| text.file.kind.is_prose())
    };
    let judged = (!texts.is_empty()).then(|| judge_texts(question, &texts));
    let mut answer = match (judged, refused.first()) {
        (Some(answer), _) if !yields_to_scan(&answer) => answer,
        (_, Some((path, refusal))) => without_text(question, path, refusal),
        _ if located.candidates[at].is_empty() => missing(where_to_answer(question)),
        _ => missing("The answer was left empty.".into()),
    };
    if matches!(answer.review, None | Some(ReviewReason::Uncertain { .. })) {
        fingerprints.extend(near_misses(&answer, located, at).find_map(|miss| miss.fingerprint));
    }
    // No essay has a mark to propose, so one that may be in a photo waits as if it were typed.
    let may_be_scanned = |file: &&UnreadFile| file.is_for_a_person && question.is_essay();
    if answer.verdict == Verdict::Missing {
        if let Some((path, refusal)) = &located.unopened {
            answer = without_text(question, &one_line(path), refusal);
        } else if let Some(scan) = located.unread.iter().find(may_be_scanned) {
            list_for_review(&mut answer, ReviewReason::Elsewhere(one_line(&scan.path).into()));
            (answer.verdict, answer.pending) = (Verdict::Pending, question.column.max);
        }
    }
    if let Some((reason, text)) = referral(question, &answer, texts.first().copied(), located, at) {
        answer.doubtful = text.map(|text| quotation(question, located, text));
        // A flaw of the file says more than that it could not be read.
        let is_cause =
            matches!(reason, ReviewReason::FlawedFile { .. }) && answer.verdict == Verdict::Unreadable;
        if answer.review.is_none() || is_cause {
            list_for_review(&mut answer, reason);
        }
    }
    answer.fingerprint = match fingerprints[..] {
        [only] => only,
        _ => Fingerprint::of(&fingerprints.iter().map(Fingerprint::bytes).collect::<Vec<_>>()),
    };
    answer
}

/// Sorts the question's candidates into texts to judge and files that were not read.
fn handed_in<'a>(question: &Question, located: &'a Located, at: usize) -> HandedIn<'a> {
    let candidates = &located.candidates[at];
    let is_empty =
        |text: Excerpt| if question.is_essay() { text.text().trim().is_empty() } else { is_blank(text) };
    let best_rank = if candidates.len() > 1 { located.first_rank(at) } else { None };
    let has_answer = LazyCell::new(|| located.has_answer(at));
    let has_scan = candidates.iter().any(AnswerSource::is_for_a_person);
    let mut found = HandedIn { texts: Vec::new(), refused: Vec::new(), fingerprints: Vec::new(), has_scan };
    let mut judged_fingerprints = Vec::new();
    for candidate in candidates {
        let (file, span, rank) = match candidate {
            AnswerSource::Text { source, span, rank } => (&located.sources[*source], *span, *rank),
            AnswerSource::Refused { path, refusal, fingerprint } => {
                found.refused.push((one_line(path), refusal));
                found.fingerprints.push(*fingerprint);
                continue;
            }
        };
        let is_best = best_rank.is_none_or(|best| rank <= best);
        let is_fingerprinted =
            rank.is_always_fingerprinted() || (is_best && (file.kind.is_prose() || !has_scan));
        // With no other answer, a crash report alone is unreadable rather than empty.
        let is_only_crash = file.flaw == Some(FileFlaw::Crash) && !*has_answer;
        for text in labelled_parts(question, file.written.excerpt(span)).filter(|text| !is_empty(*text)) {
            let answer_text = AnswerText { file, span: text.span, rank };
            let fingerprint = Fingerprint::of_text(text.text());
            if is_fingerprinted {
                push_if_new(&mut found.fingerprints, fingerprint);
            }
            let is_judged = is_best && (is_only_crash || !is_empty(answer_text.readable()));
            if is_judged && push_if_new(&mut judged_fingerprints, fingerprint) {
                found.texts.push(answer_text);
            }
        }
    }
    found.refused.sort_by_key(|(_, refusal)| (!refusal.is_for_a_person(), **refusal == Refusal::Empty));
    found
}

/// Returns the parts of `text` that follow the question's own `label`, or all of it if there are none.
fn labelled_parts<'a>(question: &Question, text: Excerpt<'a>) -> impl Iterator<Item = Excerpt<'a>> {
    let parts = question.label.as_ref().map(|label| after_label(text, label)).unwrap_or_default();
    let whole = parts.is_empty().then_some(text);
    parts.into_iter().chain(whole)
}

/// Adds the fingerprint unless it is among the last few, and returns whether it did.
fn push_if_new(known: &mut Vec<Fingerprint>, fingerprint: Fingerprint) -> bool {
    let is_new = !known.iter().rev().take(MOST_COPIES).any(|other| *other == fingerprint);
    if is_new {
        known.push(fingerprint);
    }
    is_new
}

/// Quotes a text that may have been meant for `question`.
pub fn quotation(
    question: &Question,
    located: &Located,
    TextPart { source, span }: TextPart,
) -> Box<Quotation> {
    let written = &located.sources[source].written;
    Box::new(Quotation { place: written.place(span), text: quoted(question, written.excerpt(span)) })
}

/// Returns as much of the text as the outputs show.
fn quoted(question: &Question, text: Excerpt) -> String {
    let most = if question.is_essay() { QUOTED_ESSAY } else { QUOTED };
    printable(&clip(with_margin(text), most)).into_owned()
}

pub fn list_for_review(answer: &mut Answer, reason: ReviewReason) {
    answer.feedback.while_in_review.push(format!("A person will look, since {reason}."));
    answer.review = Some(reason);
}

/// Returns the answer for a question whose only file could not be read.
fn without_text(question: &Question, path: &str, refusal: &Refusal) -> Answer {
    let reason = format!("The file {path} {refusal}.");
    let answer = match refusal {
        Refusal::Empty => missing(reason),
        Refusal::Broken(_) => {
            let mut answer = missing(format!("{reason} Hand in the answer as a plain text file."));
            answer.hold(question.column.max, ReviewReason::NotOpened(reason));
            answer
        }
        Refusal::ForAPerson(_) | Refusal::Pdf => {
            let mut answer = missing(format!("{reason} Plain text would be checked at once."));
            answer.hold(question.column.max, ReviewReason::Unreadable(reason));
            answer
        }
    };
    Answer { place: Some(path.to_owned()), ..answer }
}

fn where_to_answer(question: &Question) -> String {
    let id = &question.column.id;
    let file = question.file.as_ref().map_or_else(|| format!("{id}.txt"), |file| file.path.clone());
    format!("No answer was found. Put it in {file}, or after `{id}:` in answers.txt.")
}

fn missing(why: String) -> Answer {
    Answer::new(Verdict::Missing, Points::ZERO, Feedback::new(Marks, why))
}

fn refuse(problem: Diagnostic, text: Excerpt) -> Answer {
    let feedback = Feedback::new(Marks, problem.in_source(text.source));
    Answer {
        review: Some(ReviewReason::Unreadable(problem.message)),
        ..Answer::new(Verdict::Unreadable, Points::ZERO, feedback)
    }
}

/// Returns an error if part of the answer is `~~struck out~~`. An essay may have such text.
fn struck_out(question: &Question, text: Excerpt) -> Option<Diagnostic> {
    // A row of tildes is a horizontal rule.
    let is_mark = |line: &Excerpt| {
        line.text().contains("~~")
            && !line.text().contains("~~~")
            && line.text().contains(char::is_alphanumeric)
    };
    (!question.is_essay() && text.text().contains('~')).then_some(())?;
    let line = text.lines().find(is_mark)?;
    Some(
        Diagnostic::new(line.span, "Part of this answer is struck out or hidden.")
            .help("delete what you do not mean"),
    )
}

/// Returns the text trimmed, but keeps the indentation of the first of several lines, so that a table
/// stays aligned.
fn with_margin(text: Excerpt<'_>) -> &str {
    let (trimmed, whole) = (text.trimmed(), &text.source.text);
    let before = whole[..trimmed.span.start()].trim_end_matches([' ', '\t']);
    let begins_line = before.is_empty() || before.ends_with('\n');
    if begins_line && trimmed.text().contains('\n') {
        &whole[before.len()..trimmed.span.end()]
    } else {
        trimmed.text()
    }
}

/// Marks one text, and returns the answer with the span that was read.
pub fn judge_text(question: &Question, text: Excerpt) -> (Answer, Span) {
    if let Some(answer) = question.member.as_ref().and_then(|member| judge_each(question, member, text)) {
        return (answer, text.span);
    }
    let judgement = struck_out(question, text).map_or_else(|| question.judge(text), Err);
    let Reading { value: mut answer, span, aside, doubt } = match judgement {
        Ok(reading) => reading,
        Err(problem) => return (refuse(problem, text), text.span),
    };
    if !aside.is_empty() {
        let describe =
            |&(span, rule): &(Span, Aside)| format!("{} ({})", text.source.lines(span), rule.name());
        answer.feedback.add_aside(list(&Vec::from_iter(aside.iter().take(1000).map(describe)), 6));
    }
    if let Some((doubted, doubt)) = doubt
        && (answer.verdict.loses_points() || doubt.is_serious())
        && answer.review.is_none()
    {
        let quoted = quote(text.source.at(doubted).trim_start().lines().next().unwrap_or_default());
        list_for_review(&mut answer, ReviewReason::Uncertain { doubt, quoted });
    }
    (answer, span)
}

/// Marks a text that answers for each board of a set, unless it is not clear which part is for which.
fn judge_each(question: &Question, member: &Member, text: Excerpt) -> Option<Answer> {
    // A route that prints its start is found among the others.
    let by_start = || Vec::from_iter(member.each().map(|(_, it)| it.is_started_in(text).then_some(text)));
    let parts = per_board::split(text, member.batch.cases.len()).unwrap_or_else(by_start);
    parts.iter().flatten().next()?;
    let mut tally = Tally::new(question);
    for ((case, asked), part) in member.each().zip(parts) {
        tally.add(
            case,
            part.map_or_else(|| missing("It has no answer.".into()), |it| judge_text(asked, it).0),
            None,
        );
    }
    Some(tally.finish(Feedback::default(), None, show_handed_in))
}

/// Marks the first text. If another gives a different answer, the answer is unreadable.
fn judge_texts(question: &Question, texts: &[AnswerText]) -> Answer {
    let first = texts[0].readable();
    let (mut answer, read_from) = judge_text(question, first);
    // A program's files may give several routes, as its output may, if each of them earns full marks.
    let is_right = |it: &Answer| texts[0].rank.link > Link::Mentioned && it.verdict == Verdict::Correct;
    let is_same = |other: &Answer| {
        (other.identity == answer.identity && (answer.identity.is_some() || other.read == answer.read))
            || (is_right(&answer) && is_right(other))
    };
    let differs =
        |other: &&AnswerText| !question.kind.judge(other.readable()).is_ok_and(|other| is_same(&other.value));
    if let Some(&other) = texts[1..].iter().take(MOST_COPIES).find(differs).or(texts.get(MOST_COPIES + 1)) {
        let other = other.readable();
        let message =
            format!("This question is also answered, differently, in {}.", first.source.place(first.span));
        answer =
            refuse(Diagnostic::new(other.span, message).help("keep only the answer that you mean"), other);
    }
    if let Some(read) = answer.read.as_mut().filter(|read| read.len() > QUOTED_READING) {
        *read = clip(read, QUOTED_READING).into_owned();
    }
    let quoted = |text: &AnswerText| quoted(question, text.written());
    (answer.place, answer.text) = match texts {
        [only] => (Some(first.source.place(read_from)), quoted(only)),
        _ => {
            let places: Vec<String> =
                texts.iter().take(4).map(|text| text.file.written.place(text.span)).collect();
            let parts = places.iter().zip(texts).map(|(place, text)| format!("[{place}]\n{}", quoted(text)));
            (Some(places.join("; ")), join(parts, "\n\n"))
        }
    };
    answer
}
