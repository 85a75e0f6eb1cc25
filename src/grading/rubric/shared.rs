//! Files that answer several questions, such as a program's whole output.

use super::Question;
use crate::grading::question::AnswerForm;
use crate::reading::sheet::{Labels, Naming};
use std::collections::BTreeMap;

/// A file that the rubric names for more than one question, or of which a question takes one line.
pub struct SharedFile {
    /// Indexes into the rubric's questions.
    pub questions: Vec<usize>,
    /// The labels within it. Another file's questions may have the same ones.
    pub labels: Labels,
    /// A program wrote it when the grader ran it.
    pub is_output: bool,
}

fn is_run(question: &Question) -> bool {
    question.supply.as_ref().is_some_and(|supply| supply.program().is_some())
}

fn takes_a_part(question: &Question) -> bool {
    let is_number = || matches!(question.kind.form(), AnswerForm::Number { .. });
    question.line.is_some() || (is_run(question) && (question.label.is_some() || is_number()))
}

pub fn shared_files(questions: &[Question]) -> Vec<SharedFile> {
    let mut by_file: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (at, question) in questions.iter().enumerate() {
        question.file.iter().for_each(|file| by_file.entry(&file.key).or_default().push(at));
    }
    let shared = |members: Vec<usize>| {
        let naming = |(at, question)| match members.contains(&at) {
            true => Question::naming(question),
            false => Naming { label: None, prompt: "", ..Question::naming(question) },
        };
        let labels = Labels::new(&Vec::from_iter(questions.iter().enumerate().map(naming)));
        SharedFile { is_output: members.iter().all(|&at| is_run(&questions[at])), questions: members, labels }
    };
    by_file
        .into_values()
        .filter(|members| members.len() > 1 || takes_a_part(&questions[members[0]]))
        .map(shared)
        .collect()
}
