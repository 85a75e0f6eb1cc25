//! Puzzles with `hidden = true`, whose boards students never see.

use super::puzzles::OwnStart;
use super::{Limits, NamedPuzzle, Question, Rubric, Variation};
use crate::base::source::{Mistakes, Source};
use crate::base::text::quote;
use crate::grading::question::toml_table::TomlTable;
use toml::{Table, Value};

impl Rubric {
    /// Returns the rubric without its hidden puzzles and their questions, or `None` if it has none. The
    /// result is for handouts, and cannot grade.
    pub(crate) fn without_hidden(&self) -> Result<Option<Rubric>, Mistakes> {
        if !self.puzzles.iter().any(|named| named.is_hidden) {
            return Ok(None);
        }
        let seeded = self.puzzles.iter().filter(|named| !named.class_starts.is_empty());
        let own = Vec::from_iter(seeded.map(|named| OwnStart {
            puzzle: &named.name,
            start: &named.context.puzzle.start,
            class_starts: &named.class_starts,
        }));
        let source = Source::new(&self.facts.name, &self.text);
        let mut rubric = Rubric::read_with(
            &source,
            &self.solver,
            Limits::from(self.facts.budget),
            Variation { own: &own, batches: &self.batches },
        )?;
        // The lesson refers by index, and only to what is not hidden.
        for section in &mut rubric.lesson {
            let puzzles_before =
                |at: usize| self.puzzles[..at].iter().filter(|named| !named.is_hidden).count();
            let questions_before =
                |at: usize| self.questions[..at].iter().filter(|it| !it.column.is_hidden).count();
            section.puzzle = section.puzzle.map(puzzles_before);
            section.questions.iter_mut().for_each(|at| *at = questions_before(*at));
        }
        rubric.puzzles.retain(|named| !named.is_hidden);
        rubric.questions.retain(|question| !question.column.is_hidden);
        Ok(Some(rubric))
    }
}

/// Takes the hidden puzzles, and the questions on them, out of the rubric's TOML.
pub(super) fn remove_hidden(rubric: &Rubric, top: &mut Table) {
    let is_hidden = |name: &str| rubric.puzzles.iter().any(|named| named.is_hidden && named.name == name);
    if let Some(puzzles) = top.get_mut("puzzles").and_then(Value::as_table_mut) {
        puzzles.retain(|name, _| !is_hidden(name));
    }
    let Some(tables) = top.get_mut("questions").and_then(Value::as_array_mut) else { return };
    let mut indexes = 0..;
    tables.retain_mut(|table| {
        if let Some(names) = table.get_mut("puzzles").and_then(Value::as_array_mut) {
            names.retain(|name| !name.as_str().is_some_and(is_hidden));
        }
        let at = indexes.next();
        rubric.questions.iter().any(|question| Some(question.table) == at && !question.column.is_hidden)
    });
}

/// Logs a mistake if the text under one of `keys` spells out the start of a hidden puzzle.
pub(super) fn check_not_spelt_out<'a>(
    table: TomlTable,
    keys: &[&str],
    puzzles: impl Iterator<Item = &'a NamedPuzzle>,
) {
    for named in puzzles.filter(|named| named.is_hidden) {
        let spells_start =
            |key: &&&str| table.strings(key).unwrap_or_default().iter().any(|text| named.has_start_in(text));
        if let Some(key) = keys.iter().find(spells_start) {
            let message = format!("this spells out the start of the hidden puzzle {}", quote(&named.name));
            table.fail::<()>(key, message, "leave the board out");
        }
    }
}

/// Logs a mistake if `question` shares its file with an earlier one, and only one of them is hidden. The
/// feedback on the other would quote the file.
pub(super) fn check_own_file(table: TomlTable, question: &Question, earlier: &[Question]) {
    let key = |question: &Question| question.file.as_ref().map(|file| file.key.clone());
    let is_handed_in =
        |it: &Question| it.file.is_some() && it.supply.as_ref().is_none_or(|it| it.program().is_none());
    let clashes = |other: &&Question| {
        other.column.is_hidden != question.column.is_hidden
            && key(other) == key(question)
            && is_handed_in(other)
    };
    if let Some(other) = earlier.iter().filter(|_| is_handed_in(question)).find(clashes) {
        let message =
            format!("`{}` has the same file, and only one of the two puzzles is hidden", other.column.id);
        table.fail::<()>("file", message, "give each puzzle its own file, as in `{puzzle}.txt`");
    }
}
