//! IDA* with additive pattern databases, for one blank and a goal that gives most tiles a home.
//!
//! A *pass* is one iteration: a depth-first search with a fixed bound on the route's length.

mod automaton;
mod batch;
mod graph;
mod manhattan;
mod pass;
mod patterns;
mod table;
#[cfg(test)]
mod tests;
mod tiers;

pub use tiers::TableCache;

use super::budget::Task;
use super::shared::SharedState;
use super::{Distance, Found, Shortest, TooLarge};
use crate::puzzle::{BLANK, Board, Cost, Direction, Metric, Puzzle, Walk};
use automaton::Automaton;
use graph::MOST_CELLS;
use manhattan::Manhattan;
use pass::{Adjacency, BlankMoves, Heuristic, Pass, PassResult};
use patterns::AdditivePatterns;
use std::collections::BTreeSet;
use tiers::IdaStarTier;

/// A pass that is expected to have fewer nodes than this runs on one thread.
const SMALL_PASS: u64 = 200_000;
/// Roughly how many times larger each pass is than the one before.
const GROWTH: u64 = 6;

/// The heuristic that fits any tier: two views of the largest board, in patterns of three tiles, and a
/// spare state.
type AnyPatterns<'a> = AdditivePatterns<'a, MOST_CELLS, { 2 * (MOST_CELLS / 3) + 1 }>;

/// Returns whether IDA* can be used: every slide costs 1, the board has more than six cells and is not
/// a single line, at most a quarter of the cells are free, and the blank and each tile that has a home
/// are unique.
pub fn suits(puzzle: &Puzzle) -> bool {
    let (start, shape) = (&puzzle.start, puzzle.start.shape());
    let is_single = |tile| start.places(tile).count() == 1;
    let free = puzzle.goal.cells().iter().filter(|cell| cell.is_none()).count();
    puzzle.metric == Metric::Moves
        && shape.rows().min(shape.columns()) > 1
        && shape.cells() > 6
        && free * 4 <= shape.cells()
        && is_single(BLANK)
        && puzzle.goal.fixed_tiles().into_iter().all(is_single)
}

/// The state of one search, kept across passes and tiers.
struct IdaStar<'a> {
    puzzle: &'a Puzzle,
    shared: &'a SharedState,
    tables: &'a TableCache,
    task: Task,
    adjacency: Adjacency,
    /// The home of each piece. `None` for the blank, and for a tile that may end anywhere.
    homes: Vec<Option<usize>>,
    /// The blank's cell at the start.
    blank: usize,
    blank_home: Option<usize>,
    /// The proved lower bound on the optimum, which is the bound of the next pass.
    lower: u32,
    /// Whether to find all shortest routes, not only the first.
    every_route: bool,
}

/// Why the search on one tier ended.
enum StopReason {
    /// It found these shortest routes.
    Found(Vec<BlankMoves>),
    /// The lower bound reached the task's cost limit.
    CostLimit,
    /// It used up the nodes for this tier, or its next pass was expected to.
    OutOfNodes,
}

impl<'a> IdaStar<'a> {
    fn new(puzzle: &'a Puzzle, task: Task, shared: &'a SharedState, tables: &'a TableCache) -> IdaStar<'a> {
        let (start, goal) = (&puzzle.start, &puzzle.goal);
        IdaStar {
            puzzle,
            shared,
            tables,
            task,
            adjacency: Adjacency::new(start.shape()),
            homes: start
                .cells()
                .iter()
                .map(|&tile| goal.homes(tile).next().filter(|_| tile != BLANK))
                .collect(),
            blank: start.places(BLANK).next().unwrap_or(0),
            blank_home: goal.homes(BLANK).next(),
            lower: 0,
            every_route: false,
        }
    }

    /// Searches on each tier in turn, for about as long as the next tier would take to build. Returns
    /// the routes, if any were found, and the last tier used. Tier 0 is the Manhattan distance, so tier
    /// n is `tiers[n - 1]`.
    fn search_by_tiers(&mut self) -> (Option<Vec<BlankMoves>>, usize) {
        let (shape, tables) = (self.puzzle.start.shape(), self.tables);
        let tiers = IdaStarTier::all(shape, &self.puzzle.goal);
        let mut tier = self.task.tier.min(tiers.len());
        loop {
            let next = tiers
                .get(tier)
                .map(|next| next.build_cost)
                .filter(|build_cost| build_cost.is_within(self.task.budget));
            let tier_nodes = next.map(|build_cost| self.task.nodes_before_building(build_cost));
            let own = tier.checked_sub(1).map(|at| &tiers[at]);
            let depth = match own {
                Some(tier) => tier.automaton_depth,
                // With no databases to come, the whole search runs on this tier and repays more pruning.
                None if tiers.is_empty() => 8,
                None => 2,
            };
            // Duplicate pruning drops equally short routes, so it is minimal when all are wanted.
            let automaton = tables.automaton(shape, if self.every_route { 2 } else { depth });
            let stop = match own {
                None => self.deepen(&Manhattan::new(shape, &self.homes), &automaton, tier_nodes),
                Some(tier) => {
                    let memory_lock = self.shared.lock_if_large(tier.build_cost.bytes);
                    let views = tier.build(tables);
                    drop(memory_lock);
                    let (homes, blank) = (&self.homes, self.blank);
                    let has_free_tile = homes.iter().flatten().count() + 1 < shape.cells();
                    match (shape.cells(), views[0].1.len() + views[1].1.len() + usize::from(has_free_tile)) {
                        (..=16, ..=8) => self.deepen(
                            &AdditivePatterns::<16, 8>::new(&views, homes, blank),
                            &automaton,
                            tier_nodes,
                        ),
                        (..=32, ..=16) => self.deepen(
                            &AdditivePatterns::<32, 16>::new(&views, homes, blank),
                            &automaton,
                            tier_nodes,
                        ),
                        _ => self.deepen(&AnyPatterns::new(&views, homes, blank), &automaton, tier_nodes),
                    }
                }
            };
            match (stop, next) {
                (StopReason::Found(routes), _) => return (Some(routes), tier),
                (StopReason::OutOfNodes, Some(build_cost)) => {
                    self.task.budget.nodes = self.task.budget.nodes.saturating_sub(build_cost.nodes)
                }
                _ => return (None, tier),
            }
            tier += 1;
        }
    }

    /// Runs passes with a rising bound. `tier_nodes` is how many nodes to spend before moving up to the
    /// next tier, or `None` if there is no affordable one.
    fn deepen<H: Heuristic>(
        &mut self,
        heuristic: &H,
        automaton: &Automaton,
        tier_nodes: Option<u64>,
    ) -> StopReason {
        self.lower = self.lower.max(H::bound(&heuristic.start()));
        let mut left = tier_nodes.unwrap_or(u64::MAX - 1).min(self.task.budget.nodes);
        let mut expected = 0;
        loop {
            // Each move changes the blank's colour, so its home fixes the parity of a route's length.
            if let Some(home) = self.blank_home {
                let blank_distance = self.puzzle.start.shape().distance(self.blank, home) as u32;
                self.lower += (blank_distance + self.lower) % 2;
            }
            if Cost::from(self.lower) >= self.task.cost_limit {
                return StopReason::CostLimit;
            }
            if tier_nodes.is_some() && expected > left {
                return StopReason::OutOfNodes;
            }
            let found = self.pass(heuristic, automaton, left, expected);
            // How far a pass overran its limit depends on the threads, so the overrun is not charged.
            let spent = if found.ran_out { left } else { found.nodes };
            left -= spent;
            self.task.budget.nodes -= spent;
            if found.ran_out {
                return StopReason::OutOfNodes;
            }
            if !found.routes.is_empty() {
                return StopReason::Found(found.routes);
            }
            self.lower += 1;
            expected = spent.saturating_mul(GROWTH);
        }
    }

    /// Runs one pass with the bound `self.lower`, on one thread or on all, by its `expected` nodes.
    fn pass(
        &self,
        heuristic: &impl Heuristic,
        automaton: &Automaton,
        most_nodes: u64,
        expected: u64,
    ) -> PassResult {
        let pass = Pass {
            moves: self.adjacency.moves(&automaton.0, self.lower),
            blank: self.blank,
            blank_home: self.blank_home,
            most_nodes,
            every_route: self.every_route,
            shared: self.shared,
        };
        // A long route recurses too deeply for this thread's stack, so it always gets new threads.
        if expected < SMALL_PASS && self.lower < 1000 {
            let found = Pass { most_nodes: most_nodes.min(2 * SMALL_PASS), ..pass }.on_this_thread(heuristic);
            if !found.ran_out || most_nodes <= 2 * SMALL_PASS {
                return found;
            }
        }
        pass.on_every_core(heuristic, expected.max(SMALL_PASS))
    }
}

/// Converts the blank's moves into a walk from `start`.
fn walk(start: &Board, directions: &[u8]) -> Walk {
    let mut walk = Walk::new(start);
    for &direction in directions {
        let slide =
            walk.choices().find(|slide| slide.direction.opposite() == Direction::ALL[usize::from(direction)]);
        if let Some(slide) = slide {
            walk.push(slide);
        }
    }
    walk
}

/// Searches for one shortest route. The puzzle must be solvable.
pub fn search(puzzle: &Puzzle, task: Task, shared: &SharedState, tables: &TableCache) -> Found {
    let mut search = IdaStar::new(puzzle, task, shared, tables);
    let (routes, tier) = search.search_by_tiers();
    let route = routes.map(|routes| walk(&puzzle.start, &routes[0]).slides().to_vec());
    let lower = Cost::from(search.lower);
    let distance = if route.is_some() { Distance::Exact(lower) } else { Distance::AtLeast(lower) };
    Found { distance, route, tier }
}

/// Counts the shortest routes, whose length `optimum` is known, and collects the boards on which they
/// end.
pub fn shortest(
    puzzle: &Puzzle,
    optimum: Cost,
    task: Task,
    shared: &SharedState,
    tables: &TableCache,
) -> Result<Shortest, TooLarge> {
    let mut search =
        IdaStar { lower: optimum as u32, every_route: true, ..IdaStar::new(puzzle, task, shared, tables) };
    let routes = search.search_by_tiers().0.ok_or(TooLarge)?;
    let ends: BTreeSet<Board> =
        routes.iter().map(|directions| walk(&puzzle.start, directions).end().clone()).collect();
    Ok(Shortest { routes: routes.len() as u128, ends: ends.into_iter().collect() })
}

/// Returns each heuristic's values at the start and after each of `slides`. Tiers that cost more than
/// `most_nodes` to build are left out.
#[cfg(test)]
pub fn estimates(
    puzzle: &Puzzle,
    slides: &[crate::puzzle::Slide],
    most_nodes: u64,
    shared: &SharedState,
    tables: &TableCache,
) -> Vec<Vec<Cost>> {
    fn follow<H: Heuristic>(heuristic: H, slides: &[crate::puzzle::Slide]) -> Vec<Cost> {
        let mut position = heuristic.start();
        let mut values = vec![H::bound(&position).into()];
        for slide in slides {
            heuristic.slide(&mut position, slide.to(), slide.from(), slide.direction.opposite() as usize);
            values.push(H::bound(&position).into());
        }
        values
    }
    let search = IdaStar::new(puzzle, Task::new(super::Budget::GRADING), shared, tables);
    let shape = puzzle.start.shape();
    let tiers =
        IdaStarTier::all(shape, &puzzle.goal).into_iter().filter(|tier| tier.build_cost.nodes <= most_nodes);
    let tables =
        tiers.map(|tier| follow(AnyPatterns::new(&tier.build(tables), &search.homes, search.blank), slides));
    tables.chain([follow(Manhattan::new(shape, &search.homes), slides)]).collect()
}
