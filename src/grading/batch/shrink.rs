//! Looks for a board near the goal on which a program fails, to show in place of a hard or a hidden one.
//!
//! It climbs from the goal until the program fails, and then steps back down while it still does. No board that it
//! tries is made from a hidden one, since a board on a hidden board's route would give that away.

use crate::grading::marksheet::Answer;
use crate::grading::rubric::{Batch, Case, Rubric};
use crate::puzzle::{BLANK, Board, Cost};
use crate::search::StartSampler;
use std::collections::{BTreeSet, HashMap, HashSet};

/// The most runs for one question. One that runs out of time counts as `TIMEOUT_RUNS`.
const MOST_RUNS: usize = 30;
const TIMEOUT_RUNS: usize = 15;
/// After so many nearer boards in a row on which the program is right, the search ends.
const MOST_MISSES: Cost = 9;
/// The most boards that are drawn, since those of the rubric are passed over.
const MOST_DRAWS: usize = 100;

pub struct Shrinker<'a, F> {
    rubric: &'a Rubric,
    batch: &'a Batch,
    /// Runs the program, and returns its answer and whether time ran out.
    judge: F,
    runs: usize,
    tried: HashSet<Board>,
    /// How many boards were drawn at each distance.
    drawn: HashMap<Cost, usize>,
    found: Option<(Case, Answer)>,
}

impl<'a, F: Fn(&Case) -> Option<(Answer, bool)>> Shrinker<'a, F> {
    pub fn new(rubric: &'a Rubric, batch: &'a Batch, judge: F) -> Self {
        Shrinker { rubric, batch, judge, runs: 0, tried: HashSet::new(), drawn: HashMap::new(), found: None }
    }

    /// Returns the nearest failure that is found outside the rubric's boards. `failed_at` has the optima of the
    /// boards that failed. `shown` is the nearest of those boards, if the student may see it.
    pub fn shrink(
        mut self,
        failed_at: &BTreeSet<Option<Cost>>,
        shown: Option<&Case>,
    ) -> Option<(Case, Answer)> {
        let optima = Vec::from_iter(failed_at.iter().rev().flatten().copied());
        let ceiling = shown.and_then(|case| case.moves).or(optima.first().copied());
        let ladder = std::iter::successors(Some(1), |moves| Some(moves + 1 + moves / 4));
        let ladder = ladder.take_while(|&moves| moves < ceiling.unwrap_or(20));
        // A rare fault is likeliest where it was seen.
        let as_far = optima.iter().copied().cycle().take(if shown.is_some() { 0 } else { MOST_DRAWS });
        if failed_at.contains(&None) && shown.is_none() {
            let unsolvable = self.draw(0).and_then(with_two_tiles_exchanged);
            self.fails(unsolvable);
        }
        for moves in ladder.chain(as_far) {
            if self.found.is_some() || self.is_spent() {
                break;
            }
            let board = self.draw(moves);
            self.fails(board);
        }
        let mut misses = 0;
        while misses < MOST_MISSES && !self.is_spent() {
            let Some(case) = self.found.as_ref().map(|(case, _)| case).or(shown) else { break };
            let Some(moves @ 2..) = case.moves else { break };
            let board = match misses {
                0 => one_move_nearer(case),
                _ => self.draw(moves - 1 - (misses - 1) % (moves - 1).min(3)),
            };
            misses = if self.fails(board) { 0 } else { misses + 1 };
        }
        self.found
    }

    fn is_spent(&self) -> bool {
        self.runs >= MOST_RUNS || self.drawn.values().sum::<usize>() >= MOST_DRAWS
    }

    /// Returns the next board at this distance. Every student gets the same ones.
    fn draw(&mut self, moves: Cost) -> Option<Board> {
        let number = self.drawn.entry(moves).and_modify(|number| *number += 1).or_insert(1);
        let puzzle = self.rubric.puzzles[self.batch.puzzle].context.puzzle.in_moves();
        StartSampler::at_distance(&self.rubric.solver, &puzzle, moves, &format!("{moves} {number}")).ok()
    }

    /// Tries a board that is new and not one of the rubric's, and keeps it if the program surely fails.
    fn fails(&mut self, board: Option<Board>) -> bool {
        let is_rubrics =
            |board: &Board| self.rubric.puzzles.iter().any(|named| named.boards().contains(board));
        let board = board.filter(|board| !is_rubrics(board) && self.tried.insert(board.clone()));
        let Some(case) = board.and_then(|board| self.rubric.case_on(self.batch, &board)) else {
            return false;
        };
        let Some((answer, is_late)) = (self.judge)(&case) else {
            self.runs = MOST_RUNS;
            return false;
        };
        self.runs += if is_late { TIMEOUT_RUNS } else { 1 };
        // A route that may have been misread proves nothing.
        let fails = answer.verdict.loses_points() && (answer.review.is_none() || answer.route.is_none());
        if fails {
            self.found = Some((case, answer));
        }
        fails
    }
}

fn one_move_nearer(case: &Case) -> Option<Board> {
    let route = case.rubric.solver.oracle(&case.context().puzzle.in_moves()).shortest_route()?;
    Some(case.board().after(*route.first()?))
}

fn with_two_tiles_exchanged(mut board: Board) -> Option<Board> {
    let mut tiles = (0..board.cells().len()).rev().filter(|&cell| board.cells()[cell] != BLANK);
    let (last, before) = tiles.next().zip(tiles.next())?;
    board.exchange(last, before);
    Some(board)
}
