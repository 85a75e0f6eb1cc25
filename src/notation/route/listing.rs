//! A route written as its boards.

use super::{Move, Step, WrittenRoute};
use crate::notation::Grid;
use crate::puzzle::Puzzle;

/// A board in a route file, and whether the text calls it the goal.
pub struct Listed {
    pub grid: Grid,
    pub called_goal: bool,
}

/// The routes that the boards spell. A printed start or goal is passed over, never trusted.
pub fn routes(listed: Vec<Listed>, puzzle: &Puzzle, beside_moves: bool) -> Vec<WrittenRoute> {
    let is_start = |at: usize| listed.get(at).is_some_and(|next| next.grid.board == puzzle.start);
    let mut keep = vec![false; listed.len()];
    // The board that the next one must follow from; `None` until the route has begun.
    let mut last: Option<usize> = None;
    let mut firsts = Vec::new();
    for (at, Listed { grid, called_goal }) in listed.iter().enumerate() {
        let before = last.map_or(&puzzle.start, |last| &listed[last].grid.board);
        let follows = before.slide_to(&grid.board).is_some();
        let is_goal = puzzle.goal.is_met(&grid.board);
        let is_echo = match last {
            None => {
                is_start(at)
                    || (is_goal
                        && (!follows
                            || is_start(at + 1)
                            || (*called_goal && (beside_moves || at + 1 < listed.len()))))
            }
            Some(_) => is_goal && (grid.board == *before || (*called_goal && !follows)),
        };
        if last.is_some() && is_start(at) && !follows && puzzle.goal.is_met(before) {
            // A program was run again and added to its file.
            last = None;
        } else if !is_echo {
            if last.is_none() {
                firsts.push(at);
            }
            keep[at] = true;
            last = Some(at);
        }
    }
    let mut routes: Vec<WrittenRoute> = Vec::new();
    for (at, Listed { grid, .. }) in listed.into_iter().enumerate().filter(|(at, _)| keep[*at]) {
        if firsts.get(routes.len()) == Some(&at) {
            routes.push(WrittenRoute { steps: Vec::new() });
        }
        let step = Step { span: grid.span, written: Move::Board(Box::new(grid)), begins_line: false };
        routes.last_mut().into_iter().for_each(|route| route.steps.push(step.clone()));
    }
    routes
}
