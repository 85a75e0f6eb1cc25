//! How a kind of question is declared, and what its builder is given.

use super::setting::Setting;
use super::toml_table::TomlTable;
use super::{CourseSearch, Oracles, QuestionKind};
use crate::base::points::Points;
use crate::puzzle::{Board, Cost, Puzzle, Walk};
use crate::reading::ReadContext;
use crate::search::TooLarge;
use std::sync::Arc;

/// A question that is ready to judge answers, or `None` after a mistake was reported with
/// [`TomlTable::fail`].
pub type Built = Option<Box<dyn QuestionKind>>;

/// The text for each of some `{fields}` of a prompt.
pub type PromptFields = Vec<(&'static str, String)>;

/// The function that computes a question's right answer from its `[[questions]]` table.
#[derive(Clone, Copy)]
pub enum Builder {
    OnPuzzle(fn(&KindInput) -> Built),
    WithoutPuzzle(fn(TomlTable, Points) -> Built),
}

/// One kind of question, as a rubric names it.
#[derive(Clone, Copy)]
pub struct KindSpec {
    /// The value of `kind` in the rubric.
    pub name: &'static str,
    /// What it asks, in plain words, for the editor's list.
    pub title: &'static str,
    /// The prompt of a question that gives none.
    pub prompt: &'static str,
    /// The keys that this kind allows, beside those that every question has. Stored marks depend on their order.
    pub settings: &'static [Setting],
    /// The parts into which its points may be split.
    pub parts: &'static [Setting],
    /// The keys that a prompt may show as `{key}`, each with the text for when the key is absent.
    pub prompt_fields: &'static [(&'static str, &'static str)],
    /// Reads the total of the question's `points`.
    pub read_points: fn(TomlTable) -> Option<Points>,
    pub builder: Builder,
}

impl KindSpec {
    /// A kind that asks about a puzzle, and has no keys of its own.
    pub const fn new(
        name: &'static str,
        title: &'static str,
        prompt: &'static str,
        build: fn(&KindInput) -> Built,
    ) -> KindSpec {
        KindSpec::with_builder(name, title, prompt, Builder::OnPuzzle(build))
    }

    pub const fn with_builder(
        name: &'static str,
        title: &'static str,
        prompt: &'static str,
        builder: Builder,
    ) -> KindSpec {
        let read_points = |table: TomlTable| table.points("points");
        KindSpec { name, title, prompt, settings: &[], parts: &[], prompt_fields: &[], read_points, builder }
    }
}

/// What a question about a puzzle is built from.
pub struct KindInput<'a> {
    /// The question's `[[questions]]` table.
    pub table: TomlTable<'a>,
    /// The puzzle, and the course's conventions for writing answers.
    pub context: ReadContext,
    pub points: Points,
    /// The moves that the question gives.
    pub given: Option<Walk>,
    /// The optimum that the rubric states for the puzzle.
    pub stated: Option<Cost>,
    pub oracles: &'a Oracles,
    /// The search that the question names, on its puzzle.
    pub search: Option<CourseSearch>,
    /// On a seeded puzzle, the starts that the class was given.
    pub class_starts: Arc<[Board]>,
}

impl KindInput<'_> {
    pub fn puzzle(&self) -> &Puzzle {
        &self.context.puzzle
    }

    /// Returns a search's result, or reports that it is beyond the budget.
    pub fn within_budget<T>(&self, result: Result<T, TooLarge>) -> Option<T> {
        let help = "ask it of a smaller puzzle, or raise `nodes` and `memory_mib` under [budget]";
        let message = "the right answer cannot be computed within the budget";
        result.ok().or_else(|| self.table.fail("kind", message, help))
    }

    /// Returns the moves that the question gives under `moves`, which must be there.
    pub fn walk(&self) -> Option<Walk> {
        self.table.require("moves", "\"1 2 3\"")?;
        self.given.clone()
    }
}
