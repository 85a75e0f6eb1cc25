//! The `number` question: a number that the instructor types, since the puzzle does not determine it.

use super::setting::{Setting, SettingValue};
use super::spec::{Builder, Built, KindSpec};
use super::toml_table::TomlTable;
use super::{AnswerForm, Judgement, PracticeKey, QuestionKind, correct, faulty};
use crate::base::points::Points;
use crate::base::source::Excerpt;
use crate::grading::marksheet::{Disclosure, Feedback, ReviewReason};
use crate::reading::decimal::{read_decimal, read_with_decimals};
use rust_decimal::Decimal;
use std::ops::RangeInclusive;

pub const NUMBER: KindSpec = KindSpec {
    settings: &[
        Setting::number("answer", "Right answer"),
        Setting::new("range", "Or any number in a range", SettingValue::Range),
    ],
    ..KindSpec::with_builder(
        "number",
        "A number that you give",
        "Give the number.",
        Builder::WithoutPuzzle(number),
    )
};

fn number(table: TomlTable, points: Points) -> Built {
    const RANGE_HELP: &str = "write the least and the most that are right, as in `range = [1.4, 1.5]`";
    let right = match (table.has("answer"), table.has("range")) {
        (true, true) => {
            return table.fail("range", "the question has both `answer` and `range`", "keep one of them");
        }
        (false, true) => match table.decimals("range")?[..] {
            [least, most] if least <= most => least..=most,
            _ => return table.fail("range", "this is not a range", RANGE_HELP),
        },
        (_, false) => {
            let answer = table.require("answer", "42").and_then(|()| table.decimal("answer"))?;
            answer..=answer
        }
    };
    Some(Box::new(TypedNumber { right, points }))
}

struct TypedNumber {
    right: RangeInclusive<Decimal>,
    points: Points,
}

impl QuestionKind for TypedNumber {
    fn instruction(&self) -> &'static str {
        "a number"
    }

    fn form(&self) -> AnswerForm<'_> {
        AnswerForm::Decimal
    }

    fn practice_key(&self) -> Option<PracticeKey<'_>> {
        Some(PracticeKey::Range { least: self.right.start().to_string(), most: self.right.end().to_string() })
    }

    fn right_answer(&self) -> Option<String> {
        let (least, most) = (self.right.start(), self.right.end());
        Some(if least == most { least.to_string() } else { format!("{least} to {most}") })
    }

    fn key(&self) -> Option<String> {
        Some(self.right.start().to_string())
    }

    fn judge(&self, text: Excerpt) -> Judgement {
        let reading = read_decimal(text)?;
        let span = reading.span;
        Ok(reading.map(|given| {
            if self.right.contains(&given) {
                return correct(self.points, given.to_string());
            }
            let feedback = Feedback::new(Disclosure::Faults, format!("`{given}` is not right."));
            let mut answer =
                faulty(Points::ZERO, given.to_string(), feedback, &self.right_answer().unwrap_or_default());
            // `1,420` and `1.420` are each a thousand times the other in some country.
            let has_three_decimals = text
                .source
                .at(span)
                .split('.')
                .skip(1)
                .any(|decimals| decimals.bytes().take_while(u8::is_ascii_digit).count() == 3);
            let as_thousands = given.checked_mul(Decimal::ONE_THOUSAND).filter(|_| has_three_decimals);
            let as_decimals = read_with_decimals(text).ok().map(|reading| reading.value);
            if as_thousands.into_iter().chain(as_decimals).any(|other| self.right.contains(&other)) {
                let clause = "its dot or comma is read the other way, for thousands or for decimals";
                answer.review = Some(ReviewReason::RightIf(clause.into()));
            }
            answer
        }))
    }
}
