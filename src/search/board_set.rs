//! Sets of boards at given distances from a goal, in moves.
//!
//! Students' answers and kept runs belong to these boards and their order, so the result must never change.

use super::{Solver, StartSampler, TooLarge, reachable};
use crate::base::fingerprint::Fingerprint;
use crate::puzzle::{BLANK, Board, Cost, Puzzle};
use rayon::prelude::*;
use std::ops::RangeInclusive;

/// A puzzle with at most this many boards is listed whole, since a walk seldom finds its farthest ones.
const MOST_LISTED_WHOLE: u128 = 200_000;
/// How many boards near the goal of a larger puzzle are listed. Farther ones are found by walks.
const MOST_LISTED: usize = 10_000;
/// The most cells of all the neighbours of a layer, which bounds the memory for a very large board.
const MOST_CELLS: usize = 30_000_000;
/// How often a walk is tried again if it gives a board that the set has.
const REDRAWS: usize = 20;

/// Why a set cannot be drawn.
pub enum DrawError {
    /// Only so many boards lie at these distances.
    TooFew(usize),
    TooLarge,
}

/// Returns the sorted layers around `goal` up to `depth`, or up to the first that brings the total above `most`.
/// An empty last layer means that there are no more.
fn layers(goal: &Board, depth: Cost, most: usize) -> Vec<Vec<Board>> {
    let cells_per_board = 4 * goal.places(BLANK).count() * goal.cells().len();
    let (mut layers, mut total) = (vec![vec![goal.clone()]], 1);
    while let [.., last] = &layers[..]
        && !last.is_empty()
        && layers.len() as Cost <= depth
        && total <= most
        && last.len().saturating_mul(cells_per_board) <= MOST_CELLS
    {
        let mut next = Vec::from_iter(last.iter().flat_map(|board| board.slides().map(|it| board.after(it))));
        next.sort_unstable();
        next.dedup();
        // A slide changes a blank's colour, so a neighbour is in the layer before or in the next.
        if let [.., before, _] = &layers[..] {
            next.retain(|board| before.binary_search(board).is_err());
        }
        total += next.len();
        layers.push(next);
    }
    layers
}

/// Returns every board that is so many `moves` from `goal`, nearest first, unless there are more than `most`.
pub fn boards_within(goal: &Board, moves: RangeInclusive<Cost>, most: usize) -> Option<Vec<Board>> {
    let layers = layers(goal, *moves.end(), MOST_LISTED_WHOLE as usize);
    let is_whole = layers.len() as Cost > *moves.end() || layers.last().is_some_and(Vec::is_empty);
    let wanted = (0..).zip(layers).filter(|(depth, _)| moves.contains(depth));
    Some(Vec::from_iter(wanted.flat_map(|(_, layer)| layer))).filter(|all| is_whole && all.len() <= most)
}

/// Draws `count` different boards, spread evenly over `moves`, nearest first. The start of `solved` is its goal.
pub fn draw_set(
    solver: &Solver,
    solved: &Puzzle,
    count: usize,
    moves: RangeInclusive<Cost>,
    seed: &str,
) -> Result<Vec<Board>, DrawError> {
    let is_small = reachable(&solved.start).is_some_and(|boards| boards <= MOST_LISTED_WHOLE);
    let mut layers = layers(&solved.start, *moves.end(), if is_small { usize::MAX } else { MOST_LISTED });
    let (least, mut most) = moves.into_inner();
    if layers.pop_if(|last| last.is_empty()).is_some() {
        most = most.min(layers.len() as Cost - 1);
    }
    let span = (most + 1).checked_sub(least).filter(|&span| span > 0).ok_or(DrawError::TooFew(0))?;
    let lot = |at: usize, attempt: usize| format!("{seed} {count} {least} {most} {at} {attempt}");
    let (mut drawn, mut far) = (Vec::new(), Vec::new());
    for at in 0..count {
        let wanted = match count as Cost {
            count if count > span => least + at as Cost * span / count,
            count => most - (count - 1 - at as Cost) * (span - 1) / (count - 1).max(1),
        };
        // A layer near the goal or at the far end may be used up.
        let has_boards = |depth: &Cost| layers.get(*depth as usize).is_none_or(|layer| !layer.is_empty());
        let depth =
            (wanted..=most).chain((least..wanted).rev()).find(has_boards).ok_or(DrawError::TooFew(at))?;
        match layers.get_mut(depth as usize) {
            Some(layer) => {
                let pick = Fingerprint::of_text(&lot(at, 0)).number() % layer.len() as u64;
                drawn.push((depth, layer.swap_remove(pick as usize)));
            }
            None => far.push((depth, at)),
        }
    }
    let walk = |(depth, at), attempt| {
        let board = StartSampler::at_distance(solver, solved, depth, &lot(at, attempt));
        board.map(|board| (depth, board)).map_err(|TooLarge| DrawError::TooLarge)
    };
    let walked: Vec<_> = far.par_iter().map(|&place| walk(place, 0)).collect::<Result<_, _>>()?;
    for (&place, first) in far.iter().zip(walked) {
        let mut tries = std::iter::once(Ok(first)).chain((1..REDRAWS).map(|attempt| walk(place, attempt)));
        let new = tries.find(|board| !board.as_ref().is_ok_and(|board| drawn.contains(board)));
        drawn.push(new.ok_or(DrawError::TooLarge)??);
    }
    drawn.sort();
    Ok(drawn.into_iter().map(|(_, board)| board).collect())
}
