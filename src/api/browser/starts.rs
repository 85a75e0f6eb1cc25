//! Starts for the editor: a new one of some difficulty, and how many different ones a class gets.

use super::files::{Host, read_optional};
use super::problem::Problem;
use super::protocol::{DrawRequest, StartsRequest};
use crate::api::{self, read_roster_for};
use crate::base::source::Source;
use crate::grading::rubric::{NamedPuzzle, Rubric};
use crate::puzzle::{Board, Cost, Puzzle};
use crate::search::{Distance, Solver, StartSampler, TooLarge, Variety};
use serde::Serialize;
use std::collections::BTreeSet;

/// The largest `spread` that the page offers.
const MOST_SPREAD: Cost = 4;

/// Returns another start for a puzzle, with about the optimum that is asked for, or else with the one that it has.
pub fn draw(request: &DrawRequest, solver: &Solver) -> Result<String, Problem> {
    let (rubric, _) = Rubric::draft(&Source::new("", &request.text), solver);
    let named = rubric.iter().flat_map(|rubric| &rubric.puzzles).find(|named| named.name == request.puzzle);
    let named = named.ok_or_else(|| Problem::new("This puzzle has a mistake. Mend that first."))?;
    let puzzle = &named.context.puzzle;
    let wanted = match request.optimum.map_or_else(|| named.oracle.quick_search().distance, Distance::Exact) {
        Distance::Exact(0) => Distance::Exact(puzzle.start.cells().len() as Cost),
        known => known,
    };
    let drawn = match named.swap {
        Some(pair) => StartSampler::draw_for_swap(solver, puzzle, pair, wanted, &request.seed),
        None => StartSampler::near(solver, puzzle, wanted).and_then(|it| it.draw(&request.seed, "")),
    };
    let too_hard = |TooLarge| Problem::new("No such start was found in time. Ask for fewer moves.");
    Ok(drawn.map_err(too_hard)?.to_string())
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ClassStarts {
    /// How many the roster has, if there is one.
    students: Option<usize>,
    puzzles: Vec<SeededStarts>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SeededStarts {
    name: String,
    /// How many different starts the roster's students get.
    different: usize,
    /// How many starts there are with a `spread` of 0, 1 and so on. It is empty if they are too many to list.
    pools: Vec<usize>,
    /// The factor by which `renumber` multiplies them.
    renumberings: u32,
}

/// Counts the starts of each seeded puzzle. It fails if some student's questions cannot be asked.
pub fn count(
    host: &'static dyn Host,
    rubric: &api::Rubric,
    request: &StartsRequest,
) -> Result<ClassStarts, Problem> {
    let roster = match read_optional(host, request.roster.as_ref())? {
        Some(file) => read_roster_for(rubric, Some(&file), &request.choices.named_roster_columns())?,
        None => None,
    };
    let ids = Vec::from_iter(roster.iter().flat_map(|it| &it.members).map(|member| member.id.as_str()));
    let (rubric, mut given) = (rubric, BTreeSet::<(String, Board)>::new());
    if rubric.is_seeded() {
        let variants = rubric.variants(&ids)?;
        for student in 0..ids.len() {
            given.extend(variants.rubric_of(student)?.own_starts);
        }
    }
    let counted = |named: &NamedPuzzle| {
        let puzzle: &Puzzle = &named.context.puzzle;
        SeededStarts {
            name: named.name.clone(),
            different: given.iter().filter(|(name, _)| *name == named.name).count(),
            pools: StartSampler::pools(&rubric.solver, puzzle, named.oracle.optimum(), MOST_SPREAD),
            renumberings: (1..=Variety::free_tiles(puzzle).len() as u32).fold(1, u32::saturating_mul),
        }
    };
    let seeded = rubric.puzzles.iter().filter(|named| named.seed.is_some());
    Ok(ClassStarts {
        students: roster.as_ref().map(|it| it.members.len()),
        puzzles: seeded.map(counted).collect(),
    })
}
