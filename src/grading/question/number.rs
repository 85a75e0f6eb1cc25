//! An answer that is one computed number. Most of the kinds that ask for one are in `counts.rs`.

use super::search::note_misconceptions;
use super::{AnswerForm, Judgement, PromptFields, QuestionKind, correct, faulty};
use crate::base::points::Points;
use crate::base::source::Excerpt;
use crate::grading::marksheet::{Disclosure, Feedback};
use crate::puzzle::Puzzle;
use crate::reading::number::{Amount, read_amount};
use crate::reading::topic::Topic;

/// A question whose answer is a number.
pub struct Number {
    pub right: Amount,
    pub points: Points,
    /// What a label beside the number may name.
    pub topics: &'static [Topic],
    /// Advice that does not give the number away.
    pub hint: &'static str,
    /// The puzzle, if the question asks for its optimum.
    pub optimum_of: Option<Puzzle>,
    /// Wrong numbers, each with a clause that says what would give it.
    pub misconceptions: Vec<(u64, &'static str)>,
    pub fields: PromptFields,
}

impl Number {
    pub fn new(right: u128, points: Points, topics: &'static [Topic], hint: &'static str) -> Number {
        let (misconceptions, fields) = (Vec::new(), Vec::new());
        Number {
            right: Amount::Number(right),
            points,
            topics,
            hint,
            optimum_of: None,
            misconceptions,
            fields,
        }
    }

    fn may_be_no_route(&self) -> bool {
        self.optimum_of.is_some() || self.right == Amount::NoRoute
    }
}

fn written(amount: Amount) -> String {
    match amount {
        Amount::Number(number) => number.to_string(),
        Amount::NoRoute => "no solution".into(),
    }
}

impl QuestionKind for Number {
    fn instruction(&self) -> &'static str {
        if self.may_be_no_route() { "a number, or `no solution`" } else { "a number" }
    }

    fn form(&self) -> AnswerForm<'_> {
        AnswerForm::Number { or_no_route: self.may_be_no_route() }
    }

    fn hint(&self) -> Option<&'static str> {
        Some(self.hint)
    }

    fn prompt_fields(&self) -> PromptFields {
        self.fields.clone()
    }

    fn right_answer(&self) -> Option<String> {
        Some(written(self.right))
    }

    fn judge(&self, answer: Excerpt) -> Judgement {
        Ok(read_amount(answer, Some(self.topics))?.map(|amount| {
            // Where a count is asked for, `none` means 0.
            let is_zero = amount == Amount::NoRoute && !self.may_be_no_route();
            let amount = if is_zero { Amount::Number(0) } else { amount };
            let read = written(amount);
            if amount == self.right {
                return correct(self.points, read);
            }
            let mut feedback =
                Feedback::new(Disclosure::Faults, format!("`{read}` is not right. {}", self.hint));
            let causes =
                self.misconceptions.iter().filter(|(number, _)| amount == Amount::Number((*number).into()));
            note_misconceptions(&mut feedback, causes.map(|(_, cause)| cause.to_string()));
            faulty(Points::ZERO, read, feedback, &written(self.right))
        }))
    }

    fn asks_optimum_of(&self) -> Option<&Puzzle> {
        self.optimum_of.as_ref()
    }
}
