//! Whether the puzzle can be solved: yes or no.

use super::spec::{Built, KindInput, KindSpec};
use super::{AnswerForm, Judgement, QuestionKind, correct, faulty};
use crate::base::points::Points;
use crate::base::source::Excerpt;
use crate::grading::marksheet::{Disclosure, Feedback};
use crate::reading::choice::read_solvable;
use crate::search;

pub const SOLVABLE: KindSpec =
    KindSpec::new("solvable", "Can the puzzle be solved?", "Can {goal} be reached from {start}?", solvable);

fn solvable(input: &KindInput) -> Built {
    let right = search::is_solvable(input.puzzle());
    Some(Box::new(Solvable { right, points: input.points }))
}

const PARITY: &str = "Slides cannot reach every arrangement: look for something that no slide changes.";

struct Solvable {
    right: bool,
    points: Points,
}

fn yes_or_no(yes: bool) -> &'static str {
    if yes { "yes" } else { "no" }
}

impl QuestionKind for Solvable {
    fn instruction(&self) -> &'static str {
        "yes or no"
    }

    fn form(&self) -> AnswerForm<'_> {
        AnswerForm::YesOrNo
    }

    fn hint(&self) -> Option<&'static str> {
        Some(PARITY)
    }

    fn right_answer(&self) -> Option<String> {
        Some(yes_or_no(self.right).into())
    }

    fn judge(&self, answer: Excerpt) -> Judgement {
        Ok(read_solvable(answer)?.map(|said| {
            let read = yes_or_no(said).to_owned();
            if said == self.right {
                return correct(self.points, read);
            }
            let feedback = Feedback::new(Disclosure::Faults, format!("This is not right. {PARITY}"));
            faulty(Points::ZERO, read, feedback, yes_or_no(self.right))
        }))
    }
}
