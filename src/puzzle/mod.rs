//! The sliding-tile puzzle: boards, slides, goals and walks.
//!
//! A *cell* is a place on the board. A *piece* is what a cell holds: a tile or a blank. A board may
//! have several blanks, and several tiles with the same number. A *route* is a sequence of slides from
//! the start to the goal.

mod board;
mod goal;
mod walk;
mod written;

pub use board::{BLANK, Board, Direction, Shape, Slide, Tile};
pub use goal::{Goal, SwapError};
pub use walk::{Walk, zobrist_key};
pub use written::{BoardError, check_twins, parse_board, parse_goal};

/// The cost of a route under a [`Metric`].
pub type Cost = u64;

/// The rule for what a slide costs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Metric {
    /// Every slide costs 1.
    #[default]
    Moves,
    /// A slide costs the number on the tile that moves.
    Tile,
}

impl Metric {
    /// Each metric with the name that users write for it.
    pub const NAMES: &[(&str, Metric)] = &[("moves", Metric::Moves), ("tile", Metric::Tile)];

    /// Returns the cost of sliding `tile` once.
    pub fn of(self, tile: Tile) -> Cost {
        match self {
            Metric::Moves => 1,
            Metric::Tile => tile.into(),
        }
    }

    /// Returns the word for an optimal route: `shortest` or `cheapest`.
    pub fn best(self) -> &'static str {
        match self {
            Metric::Moves => "shortest",
            Metric::Tile => "cheapest",
        }
    }

    /// Returns a cost in words: `17 moves` or `a cost of 63`.
    pub fn amount(self, cost: Cost) -> String {
        match self {
            Metric::Moves => crate::base::text::count(cost, "move"),
            Metric::Tile => format!("a cost of {cost}"),
        }
    }
}

/// A problem to solve: a start, a goal, and the rule for what slides cost.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    pub start: Board,
    pub goal: Goal,
    pub metric: Metric,
}

impl Puzzle {
    /// Returns the same puzzle with another start.
    pub fn starting_at(&self, start: Board) -> Puzzle {
        Puzzle { start, goal: self.goal.clone(), metric: self.metric }
    }

    /// Returns the same puzzle with every slide costing 1.
    pub fn in_moves(&self) -> Puzzle {
        Puzzle { metric: Metric::Moves, ..self.clone() }
    }

    /// Returns the total cost of `slides`.
    pub fn cost(&self, slides: &[Slide]) -> Cost {
        slides.iter().map(|slide| self.metric.of(slide.tile)).sum()
    }
}
