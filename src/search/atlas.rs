//! The distance to the goal from every arrangement, found backwards from the goal.

use super::TooLarge;
use super::space::Space;
use crate::puzzle::{Board, Cost, Metric, Puzzle};
use std::collections::BTreeMap;

/// The arrangements of ten cells.
pub const MOST_ARRANGEMENTS: usize = 3_628_800;
const UNREACHED: u32 = u32::MAX;

pub struct Atlas {
    space: Space,
    distances: Vec<u32>,
}

impl Atlas {
    pub fn new(puzzle: &Puzzle) -> Result<Atlas, TooLarge> {
        // Tiles that the goal does not mention differ only where their numbers are their cost.
        let named = match puzzle.metric {
            Metric::Moves => puzzle.goal.fixed_tiles(),
            Metric::Tile => puzzle.start.pieces(),
        };
        let space = Space::new(&puzzle.start, named, MOST_ARRANGEMENTS)
            .ok_or_else(|| TooLarge("the search covers boards of up to ten cells".into()))?;
        let mut distances = vec![UNREACHED; space.size()];
        let goals = space.goal_arrangements(&puzzle.goal);
        goals.chunks(space.width()).for_each(|goal| distances[space.index(goal)] = 0);

        // Breadth-first in order of cost; a slide costs the same in both directions.
        let mut open = BTreeMap::from([(0u32, goals)]);
        let mut scratch = Vec::new();
        while let Some((cost, layer)) = open.pop_first() {
            for arrangement in layer.chunks(space.width()) {
                if puzzle.metric == Metric::Tile && distances[space.index(arrangement)] < cost {
                    continue;
                }
                space.each_slide(arrangement, &mut scratch, |tile, next| {
                    let cost = cost + puzzle.metric.of(tile) as u32;
                    let known = &mut distances[space.index(next)];
                    if cost < *known {
                        *known = cost;
                        open.entry(cost).or_default().extend_from_slice(next);
                    }
                });
            }
        }
        Ok(Atlas { space, distances })
    }

    pub fn distance(&self, board: &Board) -> Option<Cost> {
        let distance = self.distances[self.space.index(&self.space.arrangement(board))];
        (distance != UNREACHED).then_some(distance.into())
    }
}
