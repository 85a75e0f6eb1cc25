//! What a file's name says about the questions that it answers.

use crate::grading::rubric::Rubric;
use crate::intake::submission::path_key;

const SHEET_NAMES: &[&str] = &["answers", "sheet"];

/// What a file answers, by its name. Files are processed in the order of their roles.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileRole {
    /// The file of the question at this index, and of no other.
    Answer(usize),
    /// The rubric's shared file at this index.
    Shared(usize),
    Sheet,
    Other,
}

/// Returns the role of the file at the path `within`. The longest matching `file` in the rubric decides,
/// and then a question's id.
pub fn role_of(rubric: &Rubric, within: &str) -> FileRole {
    let key = path_key(within);
    let name = key.rsplit('/').next().unwrap_or_default();
    let fits =
        |pinned: &str| key.strip_suffix(pinned).is_some_and(|rest| rest.is_empty() || rest.ends_with('/'));
    let pins = rubric
        .questions
        .iter()
        .enumerate()
        .filter_map(|(at, question)| Some((&question.file.as_ref()?.key, at)));
    let pinned = pins.filter(|(pinned, _)| fits(pinned)).max_by_key(|(pinned, _)| pinned.len());
    let by_pin = |(_, at)| {
        let shared = rubric.shared_files.iter().position(|file| file.questions.contains(&at));
        shared.map_or(FileRole::Answer(at), FileRole::Shared)
    };
    match pinned.map(by_pin).or_else(|| rubric.labels.find(name).map(FileRole::Answer)) {
        Some(role) => role,
        None if SHEET_NAMES.contains(&name) => FileRole::Sheet,
        None => FileRole::Other,
    }
}

/// Whether a file of this name is taken for an answer, a sheet or a program.
pub fn is_expected(rubric: &Rubric, name: &str) -> bool {
    role_of(rubric, name) != FileRole::Other || rubric.programs().any(|(it, _)| it.sources().contains(&name))
}

/// Whether the file at the path `within` is meant for another question than the one at `own`.
pub fn is_another_answer(rubric: &Rubric, within: &str, own: usize) -> bool {
    match role_of(rubric, within) {
        FileRole::Answer(at) => at != own && rubric.questions[at].is_located(),
        FileRole::Sheet => rubric.questions.iter().any(|question| question.is_located()),
        role => role != FileRole::Other,
    }
}

/// Returns the question that a file with no name and no label answers: the rubric's only route question,
/// or its only question.
pub fn lone_question(rubric: &Rubric) -> Option<usize> {
    let located = || (0..rubric.questions.len()).filter(|&at| rubric.questions[at].is_located());
    let mut routes = located().filter(|&at| rubric.questions[at].is_route());
    match (routes.next(), routes.next()) {
        (route @ Some(_), None) => route,
        _ => located().next().filter(|_| rubric.questions.len() == 1),
    }
}
