//! Everything that takes a search to know. The rest of the product sees only this file.

mod atlas;
mod layers;
mod space;

pub use layers::{Layers, arrangements, layers};

use crate::puzzle::{Board, Cost, Goal, Metric, Puzzle, Slide, Tile};
use atlas::Atlas;
use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex};

/// How far a board is from the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Distance {
    Exact(Cost),
    Unreachable,
}

/// The puzzle is beyond what the search can do; the text says why.
#[derive(Clone, Debug)]
pub struct TooLarge(pub String);

type AtlasKey = (Goal, Vec<Tile>, Metric);

/// Shares the work between puzzles that have one goal.
#[derive(Default)]
pub struct Solver {
    atlases: Mutex<HashMap<AtlasKey, Arc<Atlas>>>,
}

impl Solver {
    pub fn guide(&self, puzzle: &Puzzle) -> Result<Guide, TooLarge> {
        let key = (puzzle.goal.clone(), puzzle.start.pieces(), puzzle.metric);
        let mut atlases = self.atlases.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        if !atlases.contains_key(&key) {
            atlases.insert(key.clone(), Arc::new(Atlas::new(puzzle)?));
        }
        Ok(Guide { puzzle: puzzle.clone(), atlas: atlases[&key].clone() })
    }
}

/// All the shortest routes of a puzzle, summed up.
pub struct Shortest {
    pub routes: u128,
    /// The boards on which they end, in order.
    pub ends: Vec<Board>,
}

/// Answers questions about one puzzle.
pub struct Guide {
    puzzle: Puzzle,
    atlas: Arc<Atlas>,
}

impl Guide {
    pub fn optimum(&self) -> Distance {
        self.distance(&self.puzzle.start)
    }

    pub fn distance(&self, board: &Board) -> Distance {
        self.atlas.distance(board).map_or(Distance::Unreachable, Distance::Exact)
    }

    /// The slides that keep to a shortest route from `board`.
    fn onward<'a>(&'a self, board: &'a Board) -> impl Iterator<Item = Slide> + 'a {
        let left = self.atlas.distance(board);
        board.slides().filter(move |&slide| {
            let after = self.atlas.distance(&board.after(slide));
            left.is_some() && after.map(|cost| cost + self.puzzle.metric.of(slide.tile)) == left
        })
    }

    /// The shortest route that always slides the lowest tile it can.
    pub fn route(&self) -> Option<Vec<Slide>> {
        let mut board = self.puzzle.start.clone();
        let mut route = Vec::new();
        while !self.puzzle.goal.is_met(&board) {
            let slide = self.onward(&board).min()?;
            board.apply(slide);
            route.push(slide);
        }
        Some(route)
    }

    pub fn shortest(&self) -> Shortest {
        let mut found = Shortest { routes: 0, ends: Vec::new() };
        // In order of cost so far, so that a board's count is complete when it is taken.
        let mut open = BTreeMap::from([((0, self.puzzle.start.clone()), 1u128)]);
        while let Some(((cost, board), routes)) = open.pop_first() {
            for slide in self.onward(&board) {
                let next = (cost + self.puzzle.metric.of(slide.tile), board.after(slide));
                let count = open.entry(next).or_default();
                *count = count.saturating_add(routes);
            }
            if self.puzzle.goal.is_met(&board) {
                found.routes = found.routes.saturating_add(routes);
                found.ends.push(board);
            }
        }
        found
    }
}
