//! Draws a random start that is exactly as far from the goal as a given one.
//!
//! Students hold starts that were drawn here, so the result for a given seed must never change. To keep
//! it independent of the search, this file uses only exact distances, and fails rather than skip a
//! board that is too hard to solve.

use super::{Distance, DistanceTable, Solver, TooLarge, is_solvable};
use crate::base::fingerprint::Fingerprint;
use crate::puzzle::{BLANK, Board, Cost, Goal, Metric, Puzzle, Slide, Tile};

/// Up to this many arrangements, every start at the right distance is listed, and all are equally
/// likely.
const MOST_LISTED: u64 = 1_000_000;
/// The most random walks or shuffles for one start.
const TRIES: usize = 2000;
/// How many shuffles are compared for a goal that moves with the start.
const SWAP_TRIES: usize = 200;
/// How many random walks may fail to increase the distance before going back to an earlier board.
const MISSES_BEFORE_BACKTRACKING: usize = 6;

/// A random number generator that hashes its state repeatedly, so its output is the same everywhere.
struct SeededRng(Fingerprint);

impl SeededRng {
    /// Returns a number in `0..bound`, or 0 if `bound` is 0.
    fn below(&mut self, bound: usize) -> usize {
        self.0 = Fingerprint::of(&[self.0.bytes()]);
        (self.0.number() % bound.max(1) as u64) as usize
    }
}

/// Further ways in which starts may differ, for a puzzle that has too few.
#[derive(Clone, Copy, Default)]
pub struct Variety {
    /// How far a start's optimum may be from the puzzle's own.
    pub spread: Cost,
    /// Whether the free tiles are shuffled among their cells, which leaves the optimum as it is.
    pub renumbers: bool,
}

impl Variety {
    /// Returns the different tiles that neither the goal nor the cost tells apart.
    pub fn free_tiles(puzzle: &Puzzle) -> Vec<Tile> {
        let (fixed, mut tiles) = (puzzle.goal.fixed_tiles(), puzzle.start.pieces());
        tiles.retain(|tile| puzzle.metric == Metric::Moves && *tile != BLANK && !fixed.contains(tile));
        tiles.dedup();
        tiles
    }
}

/// Returns how far a start's `distance` is from `optimum`, unless it is no stand-in at all: only one of them has
/// a route, or only the start meets the goal already.
fn gap(distance: Option<Cost>, optimum: Option<Cost>) -> Option<Cost> {
    match distance.zip(optimum) {
        _ if distance == optimum => Some(0),
        Some((distance, optimum)) if distance > 0 => Some(distance.abs_diff(optimum)),
        _ => None,
    }
}

/// Returns the cost, or `None` if there is no route. Fails on a lower bound.
fn known(distance: Distance) -> Result<Option<Cost>, TooLarge> {
    match distance {
        Distance::Exact(cost) => Ok(Some(cost)),
        Distance::Unreachable => Ok(None),
        Distance::AtLeast(_) => Err(TooLarge),
    }
}

/// A source of random starts that have the same optimum as a puzzle's own start.
pub struct StartSampler {
    solver: Solver,
    puzzle: Puzzle,
    /// `None` if the puzzle is unsolvable, in which case the starts are unsolvable too.
    optimum: Option<Cost>,
    /// Every start to choose from. Empty if the state space is too large to list.
    listed: Vec<Board>,
    variety: Variety,
}

/// Turns an arrangement into a board, filling in the unnamed tiles in the order that they have in
/// `start`. Two starts therefore never differ only in tiles that the goal ignores.
fn with_free_tiles(arrangement: &Board, table: &DistanceTable, start: &Board) -> Board {
    let mut free = start.cells().iter().copied().filter(|tile| *tile != BLANK && !table.named.contains(tile));
    let tile = |&tile| if tile == DistanceTable::OTHER { free.next().unwrap_or(tile) } else { tile };
    Board::new(start.shape(), arrangement.cells().iter().map(tile))
}

/// Returns a random permutation of the board.
fn shuffled(board: &Board, rng: &mut SeededRng) -> Board {
    let mut board = board.clone();
    (1..board.cells().len()).for_each(|cell| board.exchange(cell, rng.below(cell + 1)));
    board
}

impl StartSampler {
    /// Returns a sampler for `puzzle`, whose distance is `optimum`. Fails if that is only a lower
    /// bound.
    pub fn new(
        solver: &Solver,
        puzzle: &Puzzle,
        optimum: Distance,
        variety: Variety,
    ) -> Result<StartSampler, TooLarge> {
        let optimum = known(optimum)?;
        let listed = solver.distance_table(puzzle, MOST_LISTED).map_or(Vec::new(), |table| {
            let fitting = table
                .entries()
                .filter(|(_, distance)| gap(*distance, optimum).is_some_and(|gap| gap <= variety.spread));
            fitting.map(|(arrangement, _)| with_free_tiles(&arrangement, &table, &puzzle.start)).collect()
        });
        Ok(StartSampler { solver: solver.clone(), puzzle: puzzle.clone(), optimum, listed, variety })
    }

    /// Returns a sampler of starts other than the puzzle's own, whose optimum is as near to `wanted` as there are.
    pub fn near(solver: &Solver, puzzle: &Puzzle, wanted: Distance) -> Result<StartSampler, TooLarge> {
        let (optimum, mut listed, mut least) = (known(wanted)?, Vec::new(), Cost::MAX);
        if let Some(table) = solver.distance_table(puzzle, MOST_LISTED) {
            let arranged = |&tile| {
                if tile == BLANK || table.named.contains(&tile) { tile } else { DistanceTable::OTHER }
            };
            let own = Board::new(puzzle.start.shape(), puzzle.start.cells().iter().map(arranged));
            for (arrangement, distance) in table.entries().filter(|(arrangement, _)| *arrangement != own) {
                let Some(gap) = gap(distance, optimum).filter(|gap| *gap <= least) else { continue };
                if std::mem::replace(&mut least, gap) > gap {
                    listed.clear();
                }
                listed.push(with_free_tiles(&arrangement, &table, &puzzle.start));
            }
        }
        let variety = Variety { spread: 0, renumbers: true };
        Ok(StartSampler { solver: solver.clone(), puzzle: puzzle.clone(), optimum, listed, variety })
    }

    /// Returns a start on which exchanging the `pair` costs about what is `wanted`. The goal moves with such a start.
    pub fn draw_for_swap(
        solver: &Solver,
        puzzle: &Puzzle,
        [a, b]: [Tile; 2],
        wanted: Distance,
        seed: &str,
    ) -> Result<Board, TooLarge> {
        let (wanted, mut rng, mut best) = (known(wanted)?, SeededRng(Fingerprint::of_text(seed)), None);
        for _ in 0..SWAP_TRIES {
            let start = shuffled(&puzzle.start, &mut rng);
            let goal = Goal::swap(&start, a, b).map_err(|_| TooLarge)?;
            let drawn = Puzzle { start, goal, metric: puzzle.metric };
            let gap = gap(known(solver.oracle(&drawn).quick_search().distance)?, wanted);
            let Some(gap) = gap.filter(|_| drawn.start != puzzle.start) else { continue };
            best = best.into_iter().chain([(gap, drawn.start)]).min();
            if gap == 0 {
                break;
            }
        }
        best.map(|(_, start)| start).ok_or(TooLarge)
    }

    /// Returns how many starts there are with each spread from 0 to `most`, or nothing if they are too many to list.
    pub fn pools(solver: &Solver, puzzle: &Puzzle, optimum: Distance, most: Cost) -> Vec<usize> {
        let (Ok(optimum), Some(table)) = (known(optimum), solver.distance_table(puzzle, MOST_LISTED)) else {
            return Vec::new();
        };
        let gaps = Vec::from_iter(table.entries().filter_map(|(_, distance)| gap(distance, optimum)));
        (0..=most).map(|spread| gaps.iter().filter(|gap| **gap <= spread).count()).collect()
    }

    /// Returns one student's start. The same seed, student and puzzle always give the same board.
    pub fn draw(&self, seed: &str, student: &str) -> Result<Board, TooLarge> {
        // Leading zeros are ignored, because a spreadsheet turns the id `007` into `7`.
        let is_number = student.bytes().all(|byte| byte.is_ascii_digit());
        let student = if is_number { student.trim_start_matches('0') } else { student }.to_ascii_lowercase();
        let puzzle = format!("{:#} > {:#}", self.puzzle.start, self.puzzle.goal);
        let mut rng = SeededRng(Fingerprint::of(&[seed.as_bytes(), student.as_bytes(), puzzle.as_bytes()]));
        let start = match self.optimum {
            _ if !self.listed.is_empty() => self.listed[rng.below(self.listed.len())].clone(),
            Some(optimum) if self.variety.spread > 0 => {
                let least = optimum.saturating_sub(self.variety.spread).max(1);
                let choices = optimum.saturating_add(self.variety.spread) - least + 1;
                // The bound is the same where `usize` has 32 bits.
                let more = rng.below(choices.min(u32::MAX.into()) as usize) as Cost;
                self.board_at_distance(least + more, &mut rng)?
            }
            Some(optimum) => self.board_at_distance(optimum, &mut rng)?,
            None => (0..TRIES)
                .map(|_| shuffled(&self.puzzle.start, &mut rng))
                .find(|start| !is_solvable(&self.puzzle.starting_at(start.clone())))
                .ok_or(TooLarge)?,
        };
        Ok(if self.variety.renumbers { self.renumbered(start, &mut rng) } else { start })
    }

    /// Returns a board of `puzzle` at exactly this distance from its goal. It does not depend on the puzzle's start.
    pub fn at_distance(
        solver: &Solver,
        puzzle: &Puzzle,
        distance: Cost,
        seed: &str,
    ) -> Result<Board, TooLarge> {
        let (solver, puzzle, variety) = (solver.clone(), puzzle.clone(), Variety::default());
        let sampler = StartSampler { solver, puzzle, optimum: Some(distance), listed: Vec::new(), variety };
        sampler.board_at_distance(distance, &mut SeededRng(Fingerprint::of_text(seed)))
    }

    /// Returns the board with its free tiles shuffled among their cells.
    fn renumbered(&self, mut board: Board, rng: &mut SeededRng) -> Board {
        let free = Variety::free_tiles(&self.puzzle);
        let cells =
            Vec::from_iter((0..board.cells().len()).filter(|&cell| free.contains(&board.cells()[cell])));
        (1..cells.len()).for_each(|at| board.exchange(cells[at], cells[rng.below(at + 1)]));
        board
    }

    /// Returns one board that meets the goal.
    fn goal_board(&self) -> Board {
        let (goal, mut spare) = (self.puzzle.goal.cells(), self.puzzle.start.pieces());
        for tile in goal.iter().flatten() {
            if let Ok(at) = spare.binary_search(tile) {
                spare.remove(at);
            }
        }
        Board::new(
            self.puzzle.start.shape(),
            goal.iter().map(|cell| cell.or_else(|| spare.pop()).unwrap_or(BLANK)),
        )
    }

    /// Returns a board whose distance is exactly `optimum`. Beginning at the goal, it repeatedly makes
    /// a random walk that costs at most the distance still missing, and keeps the new board if it is
    /// further from the goal.
    fn board_at_distance(&self, optimum: Cost, rng: &mut SeededRng) -> Result<Board, TooLarge> {
        let (mut stages, mut misses) = (vec![(self.goal_board(), 0)], 0);
        for _ in 0..TRIES {
            let (board, reached) = stages[stages.len() - 1].clone();
            if reached == optimum {
                return Ok(board);
            }
            let next = self.random_walk(board, optimum - reached, rng);
            match self.solver.oracle(&self.puzzle.starting_at(next.clone())).optimum() {
                Distance::AtLeast(_) => return Err(TooLarge),
                Distance::Exact(distance) if distance > reached => stages.push((next, distance)),
                _ => misses += 1,
            }
            // The board may be a local maximum of the distance, so go back to a random earlier one.
            if misses == MISSES_BEFORE_BACKTRACKING {
                stages.truncate(1 + rng.below(stages.len() - 1));
                misses = 0;
            }
        }
        Err(TooLarge)
    }

    /// Returns the board after random slides that cost at most `length` in total. It avoids undoing the
    /// last slide where it has a choice.
    fn random_walk(&self, mut board: Board, length: Cost, rng: &mut SeededRng) -> Board {
        let (mut spent, mut last) = (0, None::<Slide>);
        while spent < length {
            let mut slides: Vec<Slide> = board.slides().collect();
            slides.sort_by_key(|slide| slide.cells());
            if slides.len() > 1 {
                slides.retain(|slide| last.is_none_or(|last| slide.cells() != [last.to(), last.from()]));
            }
            slides.retain(|slide| spent + self.puzzle.metric.of(slide.tile) <= length);
            let Some(&slide) = slides.get(rng.below(slides.len())) else { break };
            board.apply(slide);
            (spent, last) = (spent + self.puzzle.metric.of(slide.tile), Some(slide));
        }
        board
    }
}
