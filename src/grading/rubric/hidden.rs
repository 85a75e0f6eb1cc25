//! Puzzles with `hidden = true`, whose boards students never see.

use super::puzzles::OwnStart;
use super::{Limits, NamedPuzzle, Question, Rubric, Variation};
use crate::base::source::{Mistakes, Source};
use crate::base::text::quote;
use crate::grading::question::toml_table::TomlTable;
use toml::{Table, Value};

impl NamedPuzzle {
    /// Whether it is one board that students may see.
    pub(super) fn is_playable(&self) -> bool {
        !self.is_hidden && self.starts.is_none()
    }
}

impl Rubric {
    /// Returns the rubric for the workshop, or `None` if that is this one. It lacks the hidden puzzles, the sets, and
    /// the questions that are hidden or are answered by files or programs. It cannot grade.
    pub(crate) fn playable(&self) -> Result<Option<Rubric>, Mistakes> {
        let is_asked = |question: &Question| !question.column.is_hidden && question.is_located();
        if self.puzzles.iter().all(NamedPuzzle::is_playable) && self.batches.is_empty() {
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
        // The lesson refers by index.
        for section in &mut rubric.lesson {
            let puzzles_before = |at: usize| self.puzzles[..at].iter().filter(|it| it.is_playable()).count();
            let questions_before = |at: usize| self.questions[..at].iter().filter(|it| is_asked(it)).count();
            section.puzzle = section.puzzle.map(puzzles_before);
            section.questions.retain(|&at| is_asked(&self.questions[at]));
            section.questions.iter_mut().for_each(|at| *at = questions_before(*at));
        }
        rubric.puzzles.retain(NamedPuzzle::is_playable);
        rubric.questions.retain(is_asked);
        rubric.batches.clear();
        // A question on a set has no board to draw, and no route to play.
        for question in &mut rubric.questions {
            let is_on_set = |(name, _): &mut (String, _)| rubric.puzzles.iter().all(|it| it.name != *name);
            if question.puzzle.take_if(is_on_set).is_some() {
                question.column.parts.clear();
            }
        }
        Ok(Some(rubric))
    }
}

/// Takes the hidden puzzles, the questions on them and the programs of only those out of the rubric's TOML.
pub(super) fn remove_hidden(rubric: &Rubric, top: &mut Table) {
    let is_hidden = |name: &str| rubric.puzzles.iter().any(|named| named.is_hidden && named.name == name);
    if let Some(puzzles) = top.get_mut("puzzles").and_then(Value::as_table_mut) {
        puzzles.retain(|name, _| !is_hidden(name));
    }
    if let Some(programs) = top.get_mut("programs").and_then(Value::as_table_mut) {
        let shown = || rubric.programs().filter(|(_, batch)| !rubric.puzzles[batch.puzzle].is_hidden);
        programs.retain(|name, _| shown().any(|(program, _)| program.name == name));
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
