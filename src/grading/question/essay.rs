//! Free text. Only a person marks it.

use super::spec::{Builder, KindSpec};
use super::{Judgement, QuestionKind, for_a_person};
use crate::base::points::Points;
use crate::base::source::Excerpt;
use crate::grading::marksheet::ReviewReason;

pub const TEXT: KindSpec = KindSpec::with_builder(
    "text",
    "A written answer, which you mark",
    "Answer in your own words.",
    Builder::WithoutPuzzle(|_, points| Some(Box::new(Essay { points }))),
);

struct Essay {
    points: Points,
}

impl QuestionKind for Essay {
    fn instruction(&self) -> &'static str {
        "your own words"
    }

    fn right_answer(&self) -> Option<String> {
        None
    }

    fn is_essay(&self) -> bool {
        true
    }

    fn judge(&self, answer: Excerpt) -> Judgement {
        for_a_person(answer, self.points, "A person will mark this answer.", ReviewReason::FreeText)
    }
}
