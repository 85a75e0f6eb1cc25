//! One student's mark for one question.

use super::{Disclosure, Feedback, PartResult, ReviewReason, RouteFacts, SetFacts};
use crate::base::fingerprint::Fingerprint;
use crate::base::points::Points;
use serde::Serialize;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS), schemars(rename = "verdict"))]
pub enum Verdict {
    Correct,
    Partial,
    Wrong,
    Missing,
    Unreadable,
    /// A person must mark it.
    Pending,
    /// The grader could not judge it.
    Undecided,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        ["correct", "partial", "wrong", "missing", "unreadable", "pending", "undecided"][self as usize]
    }

    /// Returns `Correct`, `Partial` or `Wrong`.
    pub fn of(all_right: bool, score: Points) -> Verdict {
        match all_right {
            true => Verdict::Correct,
            false if score > Points::ZERO => Verdict::Partial,
            false => Verdict::Wrong,
        }
    }

    pub fn loses_points(self) -> bool {
        !matches!(self, Verdict::Correct | Verdict::Pending | Verdict::Undecided)
    }
}

/// A mark that a person gave, and what it replaced.
#[derive(Clone, Debug)]
pub struct PersonMark {
    pub comment: String,
    /// The marks files that hold it. It is empty if the mark was given to a teammate for the same work.
    pub files: Vec<String>,
    /// The names of those who gave it, where they are known.
    pub markers: Vec<String>,
    pub automatic_verdict: Verdict,
    pub automatic_score: Points,
}

/// A part of a student's file, cut to a bounded length.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Quotation {
    /// The file and the lines.
    pub place: String,
    pub text: String,
}

/// One student's answer to one question, with its mark.
#[derive(Clone, Debug)]
pub struct Answer {
    pub verdict: Verdict,
    pub score: Points,
    /// The points that wait for a person's decision.
    pub pending: Points,
    /// The points that the grader would give an answer that waits in review.
    pub proposal: Option<Points>,
    pub feedback: Feedback,
    pub route: Option<Box<RouteFacts>>,
    pub set: Option<Box<SetFacts>>,
    /// Why a person should look at it.
    pub review: Option<ReviewReason>,
    /// What the grader took the answer to be.
    pub read: Option<String>,
    /// `read` describes the answer, as `a table of 5 rows` does, and is not the answer itself.
    pub is_read_described: bool,
    /// A hash of what was read, to compare two answers where `read` is only a summary.
    pub identity: Option<Fingerprint>,
    /// The file and lines that it came from.
    pub place: Option<String>,
    /// The text as it was handed in, cut to a bounded length.
    pub text: String,
    /// Text that was not marked, but may have been meant as the answer.
    pub doubtful: Option<Box<Quotation>>,
    /// A hash of the whole answer. It ties a person's mark to what they saw.
    pub fingerprint: Fingerprint,
    /// What the student wrote, as a person read it. It was judged in place of `text`.
    pub reading: Option<String>,
    pub mark: Option<Box<PersonMark>>,
    /// A person's comment that came without points.
    pub remark: Option<String>,
}

impl Answer {
    pub fn new(verdict: Verdict, score: Points, feedback: Feedback) -> Answer {
        Answer {
            verdict,
            score,
            pending: Points::ZERO,
            proposal: None,
            feedback,
            route: None,
            set: None,
            review: None,
            read: None,
            is_read_described: false,
            identity: None,
            place: None,
            text: String::new(),
            doubtful: None,
            fingerprint: Fingerprint::default(),
            reading: None,
            mark: None,
            remark: None,
        }
    }

    /// Returns a hash of what a marker is shown, or `None` if nothing was handed in.
    pub fn content(&self) -> Option<Fingerprint> {
        static NOTHING: LazyLock<Fingerprint> = LazyLock::new(|| Fingerprint::of(&[]));
        let doubtful = || self.doubtful.as_ref().map(|quoted| Fingerprint::of_text(&quoted.text));
        Some(self.fingerprint).filter(|own| *own != *NOTHING).or_else(doubtful)
    }

    /// Returns the result of each part of a route, on its board or over its set.
    pub fn parts(&self) -> Option<&[PartResult]> {
        self.route.as_ref().map(|route| &*route.parts).or(self.set.as_ref().map(|set| &*set.parts))
    }

    /// Whether a person has marked it or read it.
    pub fn is_from_a_person(&self) -> bool {
        self.mark.is_some() || self.reading.is_some()
    }

    /// Whether it waits in a file that the grader could not open, or in a program that it could not run.
    pub fn is_unopened(&self) -> bool {
        self.review.as_ref().is_some_and(ReviewReason::is_unreached)
    }

    /// Replaces the judgement, and keeps the record of what was handed in.
    pub(super) fn replace_mark(&mut self, verdict: Verdict, score: Points, why: &'static str) {
        let (place, text) = (self.place.take(), std::mem::take(&mut self.text));
        *self = Answer {
            place,
            text,
            fingerprint: self.fingerprint,
            ..Answer::new(verdict, score, Feedback::new(Disclosure::Marks, why))
        };
    }

    /// Makes all `max` points pending, and lists the answer for review.
    pub fn hold(&mut self, max: Points, why: ReviewReason) {
        (self.verdict, self.score, self.pending) = (Verdict::Pending, Points::ZERO, max);
        self.review = Some(why);
    }

    /// Replaces the automatic mark by a person's.
    pub fn overrule(
        &mut self,
        points: Points,
        max: Points,
        comment: String,
        files: Vec<String>,
        markers: Vec<String>,
    ) {
        let (automatic_verdict, automatic_score) = (self.verdict, self.score);
        self.mark =
            Some(Box::new(PersonMark { comment, files, markers, automatic_verdict, automatic_score }));
        (self.verdict, self.score, self.pending) = (Verdict::of(points == max, points), points, Points::ZERO);
        self.review = None;
    }
}
