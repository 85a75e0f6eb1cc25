//! Copies of a rubric, for students and for hosted graders. They are written from the parsed TOML, because a
//! comment may hold an answer.

use super::hidden::remove_hidden;
use super::puzzles::proof_seal;
use super::{NamedPuzzle, Purpose, Question, Rubric};
use crate::base::message::{Explain, Input, Message};
use crate::base::text::quote;
use crate::grading::marksheet::{Disclosure, RoutePart};

use crate::search::{Budget, Distance, Solver};
use toml::{Table, Value};

const HEADING: &str = "# The students' copy, for `grade check`. It holds no typed answer.\n";

/// Why a rubric cannot be copied.
#[derive(Debug)]
pub enum CopyError {
    NotToml { rubric: String, cause: toml::de::Error },
    Unproved { puzzle: String },
}

impl Explain for CopyError {
    fn explain(&self) -> Vec<Message> {
        vec![match self {
            CopyError::NotToml { rubric, cause } => format!("cannot copy {rubric}: {cause}").into(),
            CopyError::Unproved { puzzle } => Message::new(format!(
                "the optimum of {} could not be proved within the budget",
                quote(puzzle)
            ))
            .set(Input::Budget, "raise the budget")
            .advise("or state its `optimum` in the rubric"),
        }]
    }
}

/// Returns the rubric's TOML, without its lesson.
fn parsed(rubric: &Rubric) -> Result<Table, CopyError> {
    let not_toml = |cause| CopyError::NotToml { rubric: rubric.facts.name.clone(), cause };
    let mut top: Table = rubric.text.parse().map_err(not_toml)?;
    top.remove("lesson");
    Ok(top)
}

fn puzzle_table<'a>(top: &'a mut Table, name: &str) -> Option<&'a mut Table> {
    top.get_mut("puzzles")?.get_mut(name)?.as_table_mut()
}

/// Lists a drawn set's boards in place of the seed, which a hidden set may share.
fn spell_out_drawn_starts(table: &mut Table, puzzle: &NamedPuzzle) {
    if table.get("starts").is_some_and(|starts| starts.get("seed").is_some()) {
        table.insert("starts".into(), Vec::from_iter(puzzle.boards().iter().map(ToString::to_string)).into());
    }
}

/// Returns the students' copy: the rubric without typed answers, stated optima, seeds and hidden puzzles.
pub fn for_students(rubric: &Rubric) -> Result<String, CopyError> {
    let mut top = parsed(rubric)?;
    top.insert("copy".into(), true.into());
    if rubric.purpose == Purpose::Assessment && rubric.facts.disclosure == Disclosure::Answers {
        top.insert("disclosure".into(), "faults".into());
    }
    for puzzle in &rubric.puzzles {
        if let Some(table) = puzzle_table(&mut top, &puzzle.name) {
            table.retain(|key, _| !["optimum", "proved", "seed", "spread", "renumber"].contains(&key));
            spell_out_drawn_starts(table, puzzle);
            if puzzle.seed.is_some() {
                // `swap` would name other cells on the student's own start.
                table.remove("swap");
                table.insert("start".into(), puzzle.context.puzzle.start.to_string().into());
                table.insert("goal".into(), puzzle.context.puzzle.goal.to_string().into());
            }
        }
    }
    let tables = top.get_mut("questions").and_then(Value::as_array_mut).into_iter().flatten();
    for (at, table) in tables.filter_map(Value::as_table_mut).enumerate() {
        let mut own = rubric.questions.iter().filter(|question| question.table == at);
        let reveals_optimum = own.any(|question| question.column.optimum_is_stated && !question.is_route());
        if table.remove("answer").or(table.remove("range")).is_some() || reveals_optimum {
            table.insert("withheld".into(), true.into());
        }
    }
    remove_hidden(rubric, &mut top);
    // A program's files may hold the instructor's own test of the hidden boards.
    if let Some(programs) = top.get_mut("programs").and_then(Value::as_table_mut) {
        let shown = || rubric.programs().filter(|(_, batch)| !rubric.puzzles[batch.puzzle].is_hidden);
        programs.retain(|name, _| shown().any(|(program, _)| program.name == name));
    }
    Ok(format!("{HEADING}{top}"))
}

/// Whether a mark may depend on the puzzle's optimum, and the rubric does not state it.
fn needs_optimum(rubric: &Rubric, named: &NamedPuzzle) -> bool {
    let is_about_it = |question: &&Question| question.column.puzzle.as_ref() == Some(&named.context.puzzle);
    let uses_optimum = |question: &Question| {
        question.kind.asks_optimum_of().is_some() || question.column.parts.contains(&RoutePart::Shortest)
    };
    // A proof for a start that is taken from a seeded puzzle would fit no student.
    let is_provable = named.seed.is_some() || !named.is_own;
    is_provable && named.stated.is_none() && rubric.questions.iter().filter(is_about_it).any(uses_optimum)
}

/// Returns the whole rubric for a hosted grader, with the optima that `prover` proves.
pub fn with_proofs(rubric: &Rubric, prover: &Solver) -> Result<String, CopyError> {
    let mut top = parsed(rubric)?;
    let Budget { nodes, memory_mib } = rubric.facts.budget;
    let whole = |number: u64| Value::from(i64::try_from(number).unwrap_or(i64::MAX));
    top.insert(
        "budget".into(),
        Table::from_iter([("nodes".into(), whole(nodes)), ("memory_mib".into(), whole(memory_mib))]).into(),
    );
    for named in &rubric.puzzles {
        puzzle_table(&mut top, &named.name)
            .into_iter()
            .for_each(|table| spell_out_drawn_starts(table, named));
    }
    for named in rubric.puzzles.iter().filter(|named| needs_optimum(rubric, named)) {
        let puzzle = &named.context.puzzle;
        match (prover.oracle(puzzle).optimum(), puzzle_table(&mut top, &named.name)) {
            (Distance::Exact(optimum), Some(table)) => {
                let proof =
                    [("optimum".into(), whole(optimum)), ("seal".into(), proof_seal(puzzle, optimum).into())];
                table.insert("proved".into(), Table::from_iter(proof).into());
            }
            (Distance::AtLeast(_), _) => {
                return Err(CopyError::Unproved { puzzle: named.name.clone() });
            }
            _ => {}
        }
    }
    Ok(format!("# Written by `grade bundle`. To change it, edit your rubric and bundle that again.\n{top}"))
}

/// Whether `text` was written by [`for_students`].
pub fn is_for_students(text: &str) -> bool {
    text.starts_with(HEADING)
}
