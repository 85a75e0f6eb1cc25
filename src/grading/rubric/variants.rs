//! Variants of a seeded rubric, in which each student has a start of their own.

use super::puzzles::OwnStart;
use super::{Batch, Limits, Rubric, Variation};
use crate::base::message::{Explain, Message};
use crate::base::source::{Mistakes, Source};
use crate::base::text::quote;
use crate::puzzle::Board;
use crate::search::{Solver, StartSampler, TooLarge};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::sync::Arc;

/// A student's start on each seeded puzzle, with the puzzle's name.
pub type Starts = Vec<(String, Board)>;

/// The starts that a rubric's seeds give to some students.
pub struct Variants<'a> {
    rubric: &'a Rubric,
    ids: Vec<String>,
    /// Each student's starts, or why there are none.
    pub starts: Vec<Result<Starts, VariantError>>,
    /// For each seeded puzzle, the distinct starts that the students were given.
    class_starts: Vec<Arc<[Board]>>,
}

/// Why a student has no puzzle of their own.
#[derive(Clone, Debug)]
pub enum VariantError {
    NoOptimum {
        puzzle: String,
    },
    NoStart {
        student: String,
        puzzle: String,
    },
    /// A question cannot be asked about this student's start.
    Rubric {
        student: String,
        mistakes: Mistakes,
    },
}

impl Explain for VariantError {
    fn explain(&self) -> Vec<Message> {
        let too_hard = |what: String, puzzle: &str| {
            let text =
                format!("no {what} for the seeded puzzle {} was found within the budget", quote(puzzle));
            vec![Message::new(text).advise("choose an easier start, or raise `nodes` under [budget]")]
        };
        match self {
            VariantError::NoOptimum { puzzle } => too_hard("optimum".into(), puzzle),
            VariantError::NoStart { student, puzzle } => {
                too_hard(format!("start of {}", quote(student)), puzzle)
            }
            VariantError::Rubric { student, mistakes } => {
                let text = format!(
                    "a question cannot be asked about the start that the seed gives to {}",
                    quote(student)
                );
                let first = Message::new(text)
                    .advise("before handing out, change the question below, or try another `seed`");
                [vec![first], mistakes.explain()].concat()
            }
        }
    }
}

impl Rubric {
    pub(crate) fn is_seeded(&self) -> bool {
        self.puzzles.iter().any(|puzzle| puzzle.seed.is_some())
    }

    /// Draws the starts of the students with these roster ids.
    pub(crate) fn variants(&self, ids: &[&str]) -> Result<Variants<'_>, VariantError> {
        let mut samplers = Vec::new();
        for (named, seed) in self.puzzles.iter().filter_map(|named| Some((named, named.seed.as_ref()?))) {
            let sampler =
                StartSampler::new(&self.solver, &named.context.puzzle, named.oracle.optimum(), named.variety)
                    .map_err(|TooLarge| VariantError::NoOptimum { puzzle: named.name.clone() })?;
            samplers.push((named, seed, sampler));
        }
        let draw_starts = |id: &&str| {
            let mut starts = Starts::new();
            for (named, seed, sampler) in &samplers {
                let puzzle = named.name.clone();
                match sampler.draw(seed, id) {
                    Ok(start) => starts.push((puzzle, start)),
                    Err(TooLarge) => return Err(VariantError::NoStart { student: id.to_string(), puzzle }),
                }
            }
            Ok(starts)
        };
        let starts: Vec<Result<Starts, VariantError>> = ids.par_iter().map(draw_starts).collect();
        let distinct_starts = |puzzle: usize| {
            let boards: BTreeSet<&Board> = starts.iter().flatten().map(|own| &own[puzzle].1).collect();
            boards.into_iter().cloned().collect()
        };
        let class_starts = (0..samplers.len()).map(distinct_starts).collect();
        let ids = ids.iter().map(|id| id.to_string()).collect();
        Ok(Variants { rubric: self, ids, class_starts, starts })
    }

    /// Returns one student's variant of the rubric.
    pub(crate) fn of_student(&self, id: &str) -> Result<Rubric, VariantError> {
        self.variants(&[id])?.rubric_of(0)
    }
}

impl Variants<'_> {
    /// Returns the variant of the student at this index.
    pub fn rubric_of(&self, student: usize) -> Result<Rubric, VariantError> {
        let own_starts = self.starts[student].as_ref().map_err(Clone::clone)?;
        RubricText::of(self.rubric)
            .load(own_starts, &self.class_starts)
            .map_err(|mistakes| VariantError::Rubric { student: self.ids[student].clone(), mistakes })
    }
}

/// All that it takes to load a rubric again.
pub struct RubricText(Source, Solver, Limits, Vec<Arc<Batch>>);

impl RubricText {
    pub fn of(Rubric { facts, text, solver, batches, .. }: &Rubric) -> RubricText {
        RubricText(
            Source::new(&facts.name, text),
            solver.clone(),
            Limits::from(facts.budget),
            batches.clone(),
        )
    }

    /// Loads it with one student's starts, which may be none. `class_starts` has the class's for each of them.
    pub fn load(&self, own_starts: &Starts, class_starts: &[Arc<[Board]>]) -> Result<Rubric, Mistakes> {
        let own = own_starts.iter().zip(class_starts);
        let own = Vec::from_iter(own.map(|((puzzle, start), class_starts)| OwnStart {
            puzzle,
            start,
            class_starts,
        }));
        let rubric = Rubric::read_with(&self.0, &self.1, self.2, Variation { own: &own, batches: &self.3 })?;
        Ok(Rubric { own_starts: own_starts.clone(), ..rubric })
    }
}
