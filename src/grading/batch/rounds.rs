//! The order in which a program is run on a set's boards, and when to give up on one that keeps running out of time.
//!
//! The rounds have fixed sizes, so which boards are tried does not depend on the number of cores.

use rayon::prelude::*;
use std::collections::VecDeque;

/// After this many time-outs in a row, only a sample of the remaining boards is tried.
const STREAK: usize = 4;
const SAMPLE: usize = 8;
/// The boards of a round after one with no time-out.
const LONG_ROUND: usize = 16;

/// Calls `run` on the `boards`, which are sorted from easy to hard, and hands each result to `take`. `run` also
/// says whether time ran out. If it does on a whole sample, the boards that are left are returned untried.
pub fn in_rounds<B: Copy + Sync, T: Send>(
    boards: &[B],
    run: impl Fn(B) -> (T, bool) + Sync,
    mut take: impl FnMut(B, T),
) -> Vec<B> {
    let (mut left, mut streak, mut size, mut farthest_finished) =
        (VecDeque::from_iter(0..boards.len()), 0, STREAK, 0);
    while let Some(&next) = left.front() {
        let is_sample = streak >= STREAK && next >= farthest_finished && left.len() > SAMPLE;
        let round = match is_sample {
            true => {
                let places = Vec::from_iter((0..SAMPLE).map(|at| at * (left.len() - 1) / (SAMPLE - 1)));
                Vec::from_iter(
                    places.iter().enumerate().filter_map(|(gone, place)| left.remove(place - gone)),
                )
            }
            false => Vec::from_iter(left.drain(..size.min(left.len()))),
        };
        let results: Vec<_> = round.par_iter().with_max_len(1).map(|&at| run(boards[at])).collect();
        let timeouts = results.iter().filter(|(_, is_late)| *is_late).count();
        for (&at, (result, is_late)) in round.iter().zip(results) {
            (streak, farthest_finished) =
                if is_late { (streak + 1, farthest_finished) } else { (0, farthest_finished.max(at)) };
            take(boards[at], result);
        }
        if is_sample && timeouts == SAMPLE {
            break;
        }
        size = if timeouts == 0 { LONG_ROUND } else { STREAK };
    }
    left.into_iter().map(|at| boards[at]).collect()
}
