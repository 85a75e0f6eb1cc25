//! One oracle for each puzzle, however many questions ask about it.

use crate::puzzle::{Cost, Puzzle};
use crate::search::{Oracle, Solver};
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

/// The oracles of a rubric's puzzles, and the solver that makes them.
pub struct Oracles {
    pub solver: Solver,
    made: RefCell<HashMap<Puzzle, Arc<Oracle>>>,
}

impl Oracles {
    pub fn new(solver: Solver) -> Oracles {
        Oracles { solver, made: RefCell::default() }
    }

    /// Returns the puzzle's oracle, which is made on first use.
    pub fn of(&self, puzzle: &Puzzle) -> Arc<Oracle> {
        let mut made = self.made.borrow_mut();
        made.entry(puzzle.clone()).or_insert_with(|| Arc::new(self.solver.oracle(puzzle))).clone()
    }

    /// Takes an oracle that another reading of the rubric has made.
    pub fn share(&self, puzzle: &Puzzle, oracle: &Arc<Oracle>) {
        self.made.borrow_mut().insert(puzzle.clone(), oracle.clone());
    }

    /// Records an optimum that an earlier search proved, so that it is not searched for again.
    pub fn set_proved(&self, puzzle: &Puzzle, optimum: Cost) {
        self.share(puzzle, &Arc::new(self.solver.oracle(puzzle).knowing(optimum)));
    }
}
