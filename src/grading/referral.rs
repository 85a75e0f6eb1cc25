//! The one policy that turns what was found among a student's files into a reason for review.

use super::grade_question::{AnswerText, MOST_COPIES, judge_text};
use super::locate::{AnswerSource, Link, Located, NearMiss, Precedence, TextPart};
use crate::base::text::one_line;
use crate::grading::marksheet::{Answer, ReviewReason, Verdict};
use crate::grading::rubric::Question;
use crate::intake::decode::{FileFlaw, Refusal};
use crate::intake::submission::FileKind;
use crate::reading::Evidence;

/// An answer in another file, which gave way to the one that was marked.
pub struct Rival<'a> {
    pub rank: Precedence,
    pub answer: &'a Answer,
}

/// Whether a person must choose between the `answer` that was marked, whose rank is `own`, and its rival.
/// Nobody need do so if the rival is weaker, or if both earn the same.
pub fn disputes(question: &Question, own: Precedence, answer: &Answer, rival: &Rival) -> bool {
    let Rival { rank, answer: other } = *rival;
    // A README or a log holds examples and trials. So does a notebook, or a copy of the assignment, beside an
    // answer that the student named, and any file beside the one that the rubric names.
    let is_equal = rank.tier <= own.tier
        && (own.link != Link::Named
            || rank.link == Link::Named
            || (rank.kind == FileKind::Text && rank.link != Link::Mentioned && question.file.is_none()));
    let may_be_better = other.review.is_some() && rank.link != Link::Mentioned && other.read != answer.read;
    rank.evidence.0 >= own.evidence.0
        && (other.score > answer.score
            || (may_be_better && answer.verdict.loses_points())
            || (other.score < answer.score && is_equal && rank.evidence.0 == Evidence::Strong))
}

/// Returns the near misses that bear on this answer.
pub fn near_misses<'a>(
    answer: &Answer,
    located: &'a Located,
    at: usize,
) -> impl Iterator<Item = &'a NearMiss> {
    let verdict = answer.verdict;
    located.near_misses.iter().filter(move |miss| {
        miss.question.map_or(verdict == Verdict::Missing, |question| question == at)
            && (verdict.loses_points() || !miss.only_if_lost)
    })
}

/// Returns why the student's other files, or the state of this one, call for a person, with the text to show
/// them. `read` is the text that `answer` was read from.
pub fn referral(
    question: &Question,
    answer: &Answer,
    read: Option<AnswerText>,
    located: &Located,
    at: usize,
) -> Option<(ReviewReason, Option<TextPart>)> {
    let is_lost = answer.verdict.loses_points();
    let rival = read.and_then(|read| rival(question, answer, read, located, at));
    let differs = rival.map(|text| (ReviewReason::Differs(located.place(text)), Some(text)));
    // A text that was weighed against an answer is a rival, and no near miss.
    let misses = near_misses(answer, located, at).filter(|miss| miss.rank.is_none() || read.is_none());
    let miss = misses.min_by_key(|miss| miss.fingerprint.is_none()).map(|it| (it.reason.clone(), it.text));
    let unread = located.candidates[at].iter().find_map(|candidate| match candidate {
        AnswerSource::Refused { path, refusal, .. } if is_lost && *refusal != Refusal::Empty => {
            Some(ReviewReason::Elsewhere(format!("{}, which {refusal}", one_line(path))))
        }
        _ => None,
    });
    let choices = (answer.verdict == Verdict::Missing && located.copied_choices.contains(&at))
        .then(|| ReviewReason::Elsewhere("the copied choices, marked in a way that was not read".into()));
    let example = read.filter(|read| may_be_example(read, located));
    let example =
        example.map(|read| ReviewReason::MayBeExample { path: one_line(&read.file.written.name).into() });
    let cause = choices.or_else(|| flaw(answer, read, located).filter(|_| is_lost)).or(unread);
    let (other, text) = differs.or(miss).unzip();
    cause.or(other).or(example).map(|reason| (reason, text.flatten()))
}

/// Returns a text in another file that disputes the answer.
fn rival(
    question: &Question,
    answer: &Answer,
    read: AnswerText,
    located: &Located,
    at: usize,
) -> Option<TextPart> {
    let outranked = located.texts(at).filter(|(_, rank)| *rank > read.rank);
    let unplaced = located.near_misses.iter().filter(|miss| miss.question == Some(at));
    let rivals =
        outranked.chain(unplaced.filter_map(|miss| miss.text.zip(miss.rank))).filter(|(text, rank)| {
            rank.evidence.0 >= read.rank.evidence.0 && !std::ptr::eq(&located.sources[text.source], read.file)
        });
    let differs = |&(count, (text, rank)): &(usize, (TextPart, Precedence))| {
        count == MOST_COPIES || {
            let (other, _) = judge_text(question, located.sources[text.source].readable(text.span));
            disputes(question, read.rank, answer, &Rival { rank, answer: &other })
        }
    };
    rivals.enumerate().find(differs).map(|(_, (text, _))| text)
}

/// Whether the text may be the assignment's and not the student's: a README beside their sheet, or the
/// unlabelled text of a notebook whose code printed nothing.
fn may_be_example(&AnswerText { file, span, .. }: &AnswerText, located: &Located) -> bool {
    let mut answers = located.candidates.iter().flatten();
    let is_own = |it: &AnswerSource| matches!(it, AnswerSource::Text { rank, .. } if rank.kind == FileKind::Text && rank.is_answer());
    (matches!(file.flaw, Some(FileFlaw::NoOutput | FileFlaw::CrashBeforeOutput)) && span == file.whole())
        || (file.kind == FileKind::Readme && answers.any(is_own))
}

/// Returns a problem with the student's files that may explain why the answer loses points.
fn flaw(answer: &Answer, read: Option<AnswerText>, located: &Located) -> Option<ReviewReason> {
    let is_odd = |c: char| match c.is_control() {
        true => !c.is_whitespace(),
        false => !c.is_ascii() && answer.verdict == Verdict::Unreadable,
    };
    let own = read.and_then(|read| {
        let is_garbled = || read.readable().text().contains(is_odd);
        Some((
            &read.file.written.name,
            read.file.flaw.filter(|&flaw| flaw != FileFlaw::Encoding || is_garbled())?,
        ))
    });
    let found_nothing = read.map_or(answer.verdict == Verdict::Missing, |read| !read.rank.is_answer());
    let other = located.flawed.as_ref().filter(|_| found_nothing).map(|(path, flaw)| (path, *flaw));
    own.or(other).map(|(path, flaw)| ReviewReason::FlawedFile { path: one_line(path).into(), flaw })
}
