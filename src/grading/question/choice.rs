//! The `choice` question: multiple choice, whose right answer the instructor types.

use super::setting::{self, Setting, SettingValue};
use super::spec::{Builder, Built, KindSpec};
use super::toml_table::TomlTable;
use super::{AnswerForm, Judgement, QuestionKind, correct, faulty, set_score};
use crate::base::points::Points;
use crate::base::source::{Diagnostic, Excerpt};
use crate::base::text::{join, quote};
use crate::grading::marksheet::{Disclosure, Feedback};
use crate::reading::choice::{choice_by_text, choice_letter, read_choices};
use std::collections::BTreeSet;

pub const CHOICE: KindSpec = KindSpec {
    settings: &[
        Setting::new("choices", "Choices", SettingValue::Choices).initially(r#"["Yes", "No"]"#),
        Setting::new("answer", "Right choices", SettingValue::RightChoices).initially("[]"),
        setting::PARTIAL,
    ],
    ..KindSpec::with_builder(
        "choice",
        "Multiple choice",
        "Give the letter of each right choice.",
        Builder::WithoutPuzzle(choice),
    )
};

fn choice(table: TomlTable, points: Points) -> Built {
    // Both are checked before either stops the build, so that both mistakes are reported.
    let has_choices = table.require("choices", "[\"half\", \"all\"]");
    let has_answer = table.require("answer", "\"a\"");
    has_choices.and(has_answer)?;
    let choices: Vec<String> = table.strings("choices")?.into_iter().map(str::to_owned).collect();
    if !(2..=26).contains(&choices.len()) {
        return table.fail(
            "choices",
            "a question needs from 2 to 26 choices",
            "list them as [\"half\", \"all\"]",
        );
    }
    let letters: Vec<String> = (0..choices.len()).map(|index| choice_letter(index).to_string()).collect();
    for (index, text) in choices.iter().enumerate() {
        if text.trim().is_empty()
            || choice_by_text(text, &choices) != Some(index)
            || choice_by_text(text, &letters).is_some_and(|other| other != index)
        {
            return table.fail(
                "choices",
                format!("the choice {} could be taken for another", quote(text)),
                "reword it",
            );
        }
    }
    let help = format!("give its letter, from a to {}, or its text", letters[letters.len() - 1]);
    let place = |text: &&str| {
        let found = choice_by_text(text, &choices).or_else(|| choice_by_text(text, &letters));
        found.or_else(|| table.fail("answer", format!("{} is not one of the choices", quote(text)), &*help))
    };
    let right: BTreeSet<usize> = table.strings("answer")?.iter().map(place).collect::<Option<_>>()?;
    if right.is_empty() {
        return table.fail("answer", "no choice is right", help);
    }
    Some(Box::new(Choice { choices, right, points, partial: table.flag("partial") }))
}

struct Choice {
    choices: Vec<String>,
    right: BTreeSet<usize>,
    points: Points,
    /// Whether a subset of the right choices earns part of the points.
    partial: bool,
}

fn letters(chosen: &BTreeSet<usize>) -> String {
    join(chosen.iter().map(|&index| choice_letter(index)), ", ")
}

impl QuestionKind for Choice {
    fn instruction(&self) -> &'static str {
        if self.right.len() > 1 { "every letter that applies" } else { "one letter" }
    }

    fn form(&self) -> AnswerForm<'_> {
        AnswerForm::Choice { choices: &self.choices, several: self.right.len() > 1 }
    }

    fn right_answer(&self) -> Option<String> {
        Some(letters(&self.right))
    }

    fn judge(&self, answer: Excerpt) -> Judgement {
        let reading = read_choices(answer, &self.choices)?;
        if self.right.len() == 1 && reading.value.len() > 1 {
            let problem =
                Diagnostic::new(reading.span, "This gives several choices, and the question asks for one.");
            return Err(problem.help("keep only the one that you mean"));
        }
        Ok(reading.map(|chosen| {
            if chosen == self.right {
                return correct(self.points, letters(&chosen));
            }
            let wrong = chosen.difference(&self.right).count();
            let fault = match (wrong, chosen.len()) {
                (0, _) => "These choices are right, but there are more.",
                (_, 1) => "This choice is wrong.",
                _ => "Not all of these choices are right.",
            };
            let score = set_score(self.points, self.partial, chosen.len() - wrong, wrong, self.right.len());
            faulty(score, letters(&chosen), Feedback::new(Disclosure::Faults, fault), &letters(&self.right))
        }))
    }
}
