//! Breadth-first layers from the start. A board belongs to the layer of its fewest moves.

use super::TooLarge;
use super::atlas::MOST_ARRANGEMENTS;
use super::space::Space;
use crate::puzzle::{Board, Puzzle};

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Layers {
    /// The boards in each layer.
    pub boards: Vec<u64>,
    /// How many of them meet the goal.
    pub goals: Vec<u64>,
}

/// Layers 0 to `depth`, or all of them.
pub fn layers(puzzle: &Puzzle, depth: Option<usize>) -> Result<Layers, TooLarge> {
    let space = Space::new(&puzzle.start, puzzle.start.pieces(), MOST_ARRANGEMENTS)
        .ok_or_else(|| TooLarge("the search covers boards of up to ten cells".into()))?;
    let mut layer = space.arrangement(&puzzle.start);
    let mut seen = vec![false; space.size()];
    seen[space.index(&layer)] = true;
    let mut found = Layers::default();
    let mut scratch = Vec::new();
    while !layer.is_empty() && depth.is_none_or(|depth| found.boards.len() <= depth) {
        let boards = layer.chunks(space.width());
        found.boards.push(boards.len() as u64);
        found.goals.push(boards.clone().filter(|b| space.meets(b, &puzzle.goal)).count() as u64);
        let mut next_layer = Vec::new();
        for board in boards {
            space.each_slide(board, &mut scratch, |_, next| {
                if !std::mem::replace(&mut seen[space.index(next)], true) {
                    next_layer.extend_from_slice(next);
                }
            });
        }
        layer = next_layer;
    }
    Ok(found)
}

/// The ways to write the board's pieces in its cells; `None` past 128 bits.
pub fn arrangements(board: &Board) -> Option<u128> {
    let (mut ways, mut placed) = (1u128, 0);
    for group in board.pieces().chunk_by(|a, b| a == b) {
        for alike in 1..=group.len() as u128 {
            placed += 1;
            ways = ways.checked_mul(placed)? / alike;
        }
    }
    Some(ways)
}
