//! A question of a rubric that has loaded.

use super::{Member, Program};
use crate::base::source::Excerpt;
use crate::grading::marksheet::Column;
use crate::grading::question::{AnswerCache, CourseSearch, Judgement, QuestionKind};
use crate::intake::submission::path_key;
use crate::puzzle::Walk;
use crate::reading::boards::shows_start;
use crate::reading::sheet::Naming;
use crate::reading::{Evidence, ReadContext};
use std::sync::Arc;

/// The file in which the rubric expects an answer.
pub struct PinnedFile {
    pub path: String,
    /// The path in the normal form in which students' paths are compared with it.
    pub key: String,
}

impl PinnedFile {
    pub(super) fn new(path: String) -> PinnedFile {
        PinnedFile { key: path_key(&path), path }
    }
}

/// Where the answers come from, for a question on a set of boards or about a program.
#[derive(Clone)]
pub enum Supply {
    /// One text, which is found like any other answer.
    Text,
    /// A file for each board.
    Files,
    Program(Arc<Program>),
}

impl Supply {
    pub fn program(&self) -> Option<&Program> {
        if let Supply::Program(program) = self { Some(program) } else { None }
    }
}

/// One question on one puzzle, ready to mark answers.
pub struct Question {
    pub column: Column,
    pub kind: Box<dyn QuestionKind>,
    pub(super) cache: AnswerCache,
    /// The index of the `[[questions]]` table that it comes from.
    pub table: usize,
    /// Where the answer is, within a student's folder.
    pub file: Option<PinnedFile>,
    /// The label that comes before the answer, where it is not the id.
    pub label: Option<String>,
    /// The line of its file that holds the answer, counted from 1, where the answer has no label.
    pub line: Option<usize>,
    /// The search that it is about.
    pub search: Option<CourseSearch>,
    /// The name of its puzzle, and the puzzle itself. The key `from` replaces the start.
    pub puzzle: Option<(String, ReadContext)>,
    /// The moves that the question gives.
    pub given: Option<Walk>,
    pub supply: Option<Supply>,
    /// Its place in a batch, if it has a supply.
    pub member: Option<Member>,
}

impl Question {
    pub fn judge(&self, answer: Excerpt) -> Judgement {
        self.cache.judge(&*self.kind, answer)
    }

    /// Whether `text` holds anything like an answer to this question, be it right or not.
    pub fn finds_something_in(&self, text: Excerpt) -> bool {
        self.kind.weigh(text) > Evidence::Stray
    }

    /// Whether this is a route question whose start is printed in `text`.
    pub fn is_started_in(&self, text: Excerpt) -> bool {
        self.is_route() && self.puzzle.as_ref().is_some_and(|(_, context)| shows_start(text, context))
    }

    pub(super) fn naming(&self) -> Naming<'_> {
        // A program knows nothing of the id, so what it prints under that word is something else.
        let id =
            self.label.as_ref().filter(|_| self.supply.as_ref().is_some_and(|it| it.program().is_some()));
        Naming {
            id: id.unwrap_or(&self.column.id),
            label: self.label.as_deref(),
            prompt: &self.column.prompt,
        }
    }

    pub fn is_route(&self) -> bool {
        !self.column.parts.is_empty()
    }

    /// Whether its answer is looked for among the texts that a student hands in.
    pub fn is_located(&self) -> bool {
        self.member.is_none() || matches!(self.supply, Some(Supply::Text))
    }

    pub fn is_essay(&self) -> bool {
        self.column.is_essay
    }

    /// Returns the column with its right answer, which for a route takes a search.
    pub fn solved_column(&self) -> Column {
        Column { right_answer: self.kind.right_answer(), ..self.column.clone() }
    }
}
