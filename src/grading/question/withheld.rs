//! In the students' copy of a rubric, a question whose typed answer was taken out.

use super::{Judgement, QuestionKind, for_a_person};
use crate::base::points::Points;
use crate::base::source::Excerpt;
use crate::grading::marksheet::ReviewReason;

pub struct Withheld {
    pub points: Points,
}

impl QuestionKind for Withheld {
    fn right_answer(&self) -> Option<String> {
        None
    }

    fn instruction(&self) -> &'static str {
        "your own words"
    }

    fn judge(&self, answer: Excerpt) -> Judgement {
        let note = "Not checked: this copy of the rubric does not hold the answer.";
        for_a_person(answer, self.points, note, ReviewReason::AnswerWithheld)
    }
}
