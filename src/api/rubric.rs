//! The public ways to load a rubric.

use super::{Cause, Error, NamedFile};
use crate::grading::rubric::{BUILT_IN, Limits, Rubric};
use crate::search::{Budget, Solver};

impl Rubric {
    /// Reads a rubric's TOML, and computes its right answers. The error lists every mistake with its line.
    pub fn load(file: &NamedFile) -> Result<Rubric, Error> {
        Ok(Rubric::read(&file.source()?, &Solver::new(Budget::GRADING), Limits::default())?)
    }

    /// Loads one of the rubrics that `grade init` offers, such as `tile-swap`.
    pub fn built_in(name: &str) -> Result<Rubric, Error> {
        let unknown = || Cause::NoSuchRubric {
            name: name.into(),
            known: BUILT_IN.iter().map(|(name, _)| *name).collect(),
        };
        let (_, text) = BUILT_IN.iter().find(|(known, _)| *known == name).ok_or_else(unknown)?;
        Rubric::load(&NamedFile::new(name, *text))
    }

    /// Returns the rubric with the puzzles that its seeds give to the student with this roster id.
    pub fn for_student(&self, id: &str) -> Result<Rubric, Error> {
        Ok(self.of_student(id)?)
    }

    /// Returns the homework's title.
    pub fn title(&self) -> &str {
        &self.facts.title
    }

    /// Returns the ids of the questions, in order.
    pub fn question_ids(&self) -> impl Iterator<Item = &str> {
        self.questions.iter().map(|question| question.column.id.as_str())
    }
}
