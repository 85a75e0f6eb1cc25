//! Optimal search: distances, shortest routes and breadth-first layers. `textbook` has the searches that a
//! course teaches. The rest of the program sees
//! only what this file exports, and begins with a [`Solver`].
//!
//! Every answer depends only on the puzzle, the budget and the size of the puzzle's set. It does not depend
//! on the threads, on the order of the queries, or on which tables are built already.
//!
//! Terms used throughout:
//! - An *arrangement* is an abstract board, in which only the *named* tiles are told apart.
//! - A *tier* is a set of pattern databases. A search begins on tier 0, with the Manhattan distance,
//!   and moves up to larger databases when it has run long enough to justify building them.
//! - A cell's *colour* is its colour on a chessboard. Every slide moves a tile and a blank to the other
//!   colour, which gives the parity arguments.

mod a_star;
mod board_set;
mod budget;
mod cache;
mod distance_table;
mod ida_star;
mod interner;
mod layers;
mod oracle;
mod partition;
mod pattern_database;
mod sampler;
mod shared;
mod shortcut;
mod shortest_paths;
mod solver;
mod space;
pub mod textbook;
mod theory;
mod threads;

#[cfg(test)]
mod tests;

pub use board_set::{DrawError, boards_within, draw_set};
pub use budget::Budget;
pub use distance_table::{DistanceTable, first_layers};
pub use layers::Layers;
pub use oracle::{Optimality, Oracle};
pub use sampler::{StartSampler, Variety};
pub use shortcut::Shortcut;
pub use solver::Solver;
pub use theory::{arrangements, is_solvable, reachable};

use crate::puzzle::{Board, Cost, Slide};

/// What is known about the cost of a shortest route from a board to the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Distance {
    /// A shortest route costs this much.
    Exact(Cost),
    /// There is no route.
    Unreachable,
    /// The search stopped early, having proved this lower bound.
    AtLeast(Cost),
}

/// The result of a search for one shortest route.
#[derive(Clone, Debug)]
pub struct Found {
    pub distance: Distance,
    /// A shortest route, if the distance is exact.
    pub route: Option<Vec<Slide>>,
    /// The tier on which the search ended.
    tier: usize,
}

impl Found {
    fn without_route(distance: Distance, tier: usize) -> Found {
        Found { distance, route: None, tier }
    }
}

/// A summary of all the shortest routes of a puzzle.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Shortest {
    /// How many there are.
    pub routes: u128,
    /// The distinct boards on which they end, sorted.
    pub ends: Vec<Board>,
}

/// The error for an answer that cannot be found within the budget.
#[derive(Clone, Copy, Debug)]
pub struct TooLarge;
