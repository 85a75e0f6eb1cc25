//! Free text. Only a person marks it.

use super::{Judgement, Kind};
use crate::gradebook::{Answer, Disclosure, Feedback, Verdict};
use crate::notation::Reading;
use crate::points::Points;
use crate::source::Excerpt;

pub struct Essay {
    pub points: Points,
}

impl Kind for Essay {
    fn right_answer(&self) -> Option<String> {
        None
    }

    fn is_essay(&self) -> bool {
        true
    }

    fn judge(&self, answer: Excerpt) -> Judgement {
        let feedback = Feedback::new(Disclosure::Marks, "A person will mark this answer.");
        let mut value = Answer::new(Verdict::Pending, Points::ZERO, feedback);
        value.hold(self.points, "free text");
        Ok(Reading { value, span: answer.span, aside: Vec::new() })
    }
}
