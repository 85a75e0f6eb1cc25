//! Answers the grader's queries about one puzzle, searching no further than each one needs.

use super::budget::Task;
use super::cache::{Cache, lock};
use super::solver::{Method, Solver};
use super::{Distance, Found, Shortcut, shortcut};
use crate::puzzle::{Board, Cost, Puzzle, Slide, Walk};
use std::sync::{Mutex, OnceLock};

/// The node limit of the quick search, which every graded puzzle gets. It solves nearly any 4x4.
const QUICK_SEARCH_NODES: u64 = 50_000_000;
/// The node limit of a search whose result is used only for feedback.
const FEEDBACK_NODES: u64 = 3_000_000;

/// How a route that reaches the goal compares with a shortest one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Optimality {
    /// The route is optimal.
    Shortest,
    /// The route costs more than the optimum, which is given.
    Above(Cost),
    /// The route is not optimal, because a part of it can be done for less.
    Shortened(Shortcut),
    /// It is not known whether the route is optimal. The cost is a lower bound on the optimum.
    Unproven(Cost),
}

/// The source of distances and optimality proofs for one puzzle. It searches on demand and remembers
/// the results, so all students with the same puzzle can share it.
pub struct Oracle {
    solver: Solver,
    puzzle: Puzzle,
    /// The method chosen for the puzzle, and the result of the quick search.
    quick_search: OnceLock<(Method, Found)>,
    /// The result of the latest search with the full budget, and that search's cost limit.
    proof: Mutex<Option<(Distance, Cost)>>,
    /// The results of feedback searches, by board and cost limit.
    feedback_cache: Cache<(Board, Cost), Distance>,
}

impl Oracle {
    /// Returns an oracle that has not searched yet.
    pub(super) fn new(solver: Solver, puzzle: Puzzle) -> Oracle {
        Oracle {
            solver,
            puzzle,
            quick_search: OnceLock::new(),
            proof: Mutex::new(None),
            feedback_cache: Cache::new(1 << 24),
        }
    }

    /// Returns the oracle with an optimum that an earlier search proved, so that it is not proved
    /// again.
    pub fn knowing(self, optimum: Cost) -> Oracle {
        Oracle { proof: Mutex::new(Some((Distance::Exact(optimum), Cost::MAX))), ..self }
    }

    fn method_and_quick_search(&self) -> &(Method, Found) {
        self.quick_search.get_or_init(|| {
            let method = self.solver.method(&self.puzzle, true);
            let found = self.solver.search(
                &self.puzzle,
                &method,
                self.solver.task(self.solver.budget.at_most(QUICK_SEARCH_NODES)),
            );
            (method, found)
        })
    }

    /// Returns the result of a search with a small budget. It runs once, so every caller sees the same.
    pub fn quick_search(&self) -> &Found {
        &self.method_and_quick_search().1
    }

    /// Decides whether `walk`, which must end on the goal, is optimal. It tries the quick search, then
    /// looks for a shortcut, and then, only if `prove` is set, searches with the full budget.
    pub fn optimality(&self, walk: &Walk, prove: bool) -> Optimality {
        let cost = self.puzzle.cost(walk.slides());
        let compare = |distance| match distance {
            Distance::Exact(optimum) if optimum < cost => Optimality::Above(optimum),
            Distance::AtLeast(lower) if lower < cost => Optimality::Unproven(lower),
            _ => Optimality::Shortest,
        };
        let quick_bound = match compare(self.quick_search().distance) {
            Optimality::Unproven(lower) => lower,
            decided => return decided,
        };
        match shortcut::find(&self.puzzle, walk) {
            Some(shortcut) => Optimality::Shortened(shortcut),
            None if !prove => Optimality::Unproven(quick_bound),
            None => match compare(self.prove(cost)) {
                Optimality::Unproven(lower) => Optimality::Unproven(lower.max(quick_bound)),
                decided => decided,
            },
        }
    }

    /// Returns the distance from the start, using the full budget if the quick search is not enough.
    pub fn optimum(&self) -> Distance {
        match self.quick_search().distance {
            Distance::AtLeast(_) => self.prove(Cost::MAX),
            known => known,
        }
    }

    /// Returns a shortest route, using the full budget if the quick search is not enough. `None` means
    /// that there is no route or that the budget ran out.
    pub fn shortest_route(&self) -> Option<Vec<Slide>> {
        let (method, quick_search) = self.method_and_quick_search();
        let search = || self.solver.search(&self.puzzle, method, self.solver.task(self.solver.budget)).route;
        quick_search.route.clone().or_else(search)
    }

    /// Searches with the full budget, until it finds the optimum or proves that it is at least `cost`.
    ///
    /// The search is deterministic, and the cost limit only decides where it stops. So the stored
    /// result is reused unless it stopped at its own cost limit with a bound below `cost`.
    fn prove(&self, cost: Cost) -> Distance {
        let mut proof = lock(&self.proof);
        match *proof {
            Some((Distance::AtLeast(lower), asked)) if lower >= asked && lower < cost => {}
            Some((distance, _)) => return distance,
            None => {}
        }
        let task = Task { cost_limit: cost, ..self.solver.task(self.solver.budget) };
        let (method, _) = self.method_and_quick_search();
        let distance = self.solver.search(&self.puzzle, method, task).distance;
        *proof = Some((distance, cost));
        distance
    }

    /// Returns what a search with the small feedback budget can tell about the distance from `board`.
    fn feedback_distance(&self, board: &Board, cost_limit: Cost) -> Distance {
        let (method, quick_search) = self.method_and_quick_search();
        match method {
            Method::PatternDatabase(database) => {
                database.distance(board).map_or(Distance::Unreachable, Distance::Exact)
            }
            _ if *board == self.puzzle.start => quick_search.distance,
            _ => {
                let search = || {
                    let budget = self.solver.budget.at_most(FEEDBACK_NODES);
                    let task = Task { cost_limit, tier: quick_search.tier, ..Task::new(budget) };
                    self.solver.search(&self.puzzle.starting_at(board.clone()), method, task).distance
                };
                let entry_bytes = 2 * board.cells().len() as u64 + 100;
                *self.feedback_cache.get((board.clone(), cost_limit), entry_bytes, search)
            }
        }
    }

    /// Returns the distance from `board`, as far as the small feedback budget can tell. The board must
    /// be reachable from the start.
    pub fn distance(&self, board: &Board) -> Distance {
        self.feedback_distance(board, Cost::MAX)
    }

    /// Finds where a walk that is not optimal goes wrong. Returns the number, from 1, of the first move
    /// after which the walk is known not to be on any shortest route. The flag says whether the moves
    /// before that are proved to be on one; it is false if a search ran out of nodes.
    pub fn first_suboptimal_move(&self, walk: &Walk, optimum: Cost) -> (usize, bool) {
        let slides = walk.slides();
        // Whether the first `moves` moves begin some shortest route, or `None` if that is not known.
        let is_on_shortest_route = |moves: usize| {
            let Some(rest) = optimum.checked_sub(self.puzzle.cost(&slides[..moves])) else {
                return Some(false);
            };
            let mut board = self.puzzle.start.clone();
            slides[..moves].iter().for_each(|&slide| board.apply(slide));
            match self.feedback_distance(&board, rest + 1) {
                Distance::AtLeast(lower) if lower <= rest => None,
                distance => Some(distance == Distance::Exact(rest)),
            }
        };
        // A walk that has left the shortest routes never returns to one, so binary search applies.
        let known_route = self.quick_search().route.iter().flatten();
        let mut kept = known_route.zip(slides).take_while(|(a, b)| a == b).count();
        let mut strayed = slides.len().min(optimum as usize + 1);
        let mut sure = true;
        while kept + 1 < strayed {
            let middle = (kept + strayed) / 2;
            match is_on_shortest_route(middle) {
                Some(false) => strayed = middle,
                known => (kept, sure) = (middle, known.is_some()),
            }
        }
        (strayed, sure)
    }
}
