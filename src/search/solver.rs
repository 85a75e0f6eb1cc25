//! Chooses the search algorithm for a puzzle, and caches the tables that puzzles can share.

use super::budget::{Budget, Task};
use super::cache::Cache;
use super::ida_star::{self, TableCache};
use super::pattern_database::{self, DatabasePlan, PatternDatabase};
use super::shared::SharedState;
use super::shortest_paths::ShortestPaths;
use super::space::{ANY, tiles_that_matter};
use super::textbook::SearchStore;
use super::{Distance, Found, Layers, Oracle, Shortest, TooLarge, a_star, layers, theory, threads};
use crate::puzzle::{BLANK, Board, Cost, Puzzle};
use std::collections::HashMap;
use std::sync::Arc;

/// The largest state space that is searched in full, which takes under a second. It is 10 factorial.
const MOST_EXACT_ARRANGEMENTS: u64 = 3_628_800;

/// How a puzzle is solved.
#[derive(Clone)]
pub(super) enum Method {
    /// No search: the puzzle is known to have no route.
    Unsolvable,
    /// Look-ups in a database of exact distances.
    PatternDatabase(Arc<PatternDatabase>),
    /// IDA*, for puzzles close to the classic rules.
    IdaStar,
    /// A*, for all others.
    AStar,
}

/// The entry point for all searches: a budget, and caches of tables. Clones share the caches.
#[derive(Clone)]
pub struct Solver {
    pub(super) budget: Budget,
    /// How many puzzles of one goal this solver expects.
    puzzles_sharing: u64,
    pub(super) shared: Arc<SharedState>,
    pub(super) databases: Arc<Cache<pattern_database::DatabaseKey, PatternDatabase>>,
    pub(super) tables: Arc<TableCache>,
    pub(super) searches: Arc<SearchStore>,
}

impl Solver {
    /// Returns a solver with empty caches.
    pub fn new(budget: Budget) -> Solver {
        let capacity = budget.bytes() / 2;
        Solver {
            budget,
            puzzles_sharing: 1,
            shared: Arc::default(),
            databases: Arc::new(Cache::new(capacity)),
            tables: Arc::new(TableCache::new(capacity)),
            searches: Arc::new(SearchStore::new(capacity)),
        }
    }

    /// Returns a solver that has another budget and shares this one's caches.
    pub fn with_budget(&self, budget: Budget) -> Solver {
        Solver { budget, ..self.clone() }
    }

    /// Returns a solver for a set of `puzzles` starts with one goal, which shares this one's caches. It
    /// moves up to larger tables sooner, since they all gain from them.
    pub fn for_set(&self, puzzles: usize) -> Solver {
        Solver { puzzles_sharing: puzzles.max(1) as u64, ..self.clone() }
    }

    /// Returns the task of solving one puzzle within `budget`.
    pub(super) fn task(&self, budget: Budget) -> Task {
        Task { puzzles_sharing: self.puzzles_sharing, ..Task::new(budget) }
    }

    /// Returns roughly how many nodes have been searched so far, for the progress display.
    pub fn nodes_searched(&self) -> u64 {
        self.shared.nodes()
    }

    /// Returns an oracle for judging routes of `puzzle`. It searches only when it is queried.
    pub fn oracle(&self, puzzle: &Puzzle) -> Oracle {
        Oracle::new(self.clone(), puzzle.clone())
    }

    /// Chooses how to solve `puzzle`. An exact database is built if it is small enough, and either
    /// `many_boards` will be looked up in it or IDA* does not apply.
    pub(super) fn method(&self, puzzle: &Puzzle, many_boards: bool) -> Method {
        if !theory::is_solvable(puzzle) {
            return Method::Unsolvable;
        }
        let plan = DatabasePlan::exact(puzzle);
        let fits = plan.space.size() <= MOST_EXACT_ARRANGEMENTS
            && plan.space.width() <= 32
            && plan.build_cost().is_within(self.budget);
        let suits_ida_star = ida_star::suits(puzzle);
        if fits && (many_boards || !suits_ida_star) {
            Method::PatternDatabase(plan.build(puzzle, &self.databases))
        } else if suits_ida_star {
            Method::IdaStar
        } else {
            Method::AStar
        }
    }

    /// Searches for one shortest route with the given method.
    pub(super) fn search(&self, puzzle: &Puzzle, method: &Method, task: Task) -> Found {
        match method {
            Method::Unsolvable => Found::without_route(Distance::Unreachable, 0),
            Method::PatternDatabase(database) => match shortest_paths(puzzle, database).route() {
                Some(route) => {
                    Found { distance: Distance::Exact(puzzle.cost(&route)), route: Some(route), tier: 0 }
                }
                None => Found::without_route(Distance::Unreachable, 0),
            },
            Method::IdaStar => ida_star::search(puzzle, task, &self.shared, &self.tables),
            Method::AStar => a_star::search(puzzle, task, &self.shared, &self.databases),
        }
    }

    /// Solves the puzzles in parallel. As each finishes, calls `done` with its index and its result.
    pub fn solve_all(&self, puzzles: &[Puzzle], done: impl Fn(usize, Found) + Sync) {
        let mut puzzles_sharing = HashMap::new();
        for puzzle in puzzles {
            *puzzles_sharing.entry(&puzzle.goal).or_insert(0) += 1;
        }
        threads::map(&Vec::from_iter(puzzles.iter().enumerate()), |&(at, puzzle)| {
            done(at, self.for_set(puzzles_sharing[&puzzle.goal]).solve(puzzle));
        });
    }

    /// Finds a shortest route for one puzzle, with the whole budget.
    pub fn solve(&self, puzzle: &Puzzle) -> Found {
        self.search(puzzle, &self.method(puzzle, false), self.task(self.budget))
    }

    /// Counts the shortest routes, and collects the boards on which they end.
    fn shortest(&self, puzzle: &Puzzle) -> Result<Shortest, TooLarge> {
        let task = Task::new(self.budget);
        match self.method(puzzle, false) {
            Method::Unsolvable => Ok(Shortest::default()),
            Method::PatternDatabase(database) => shortest_paths(puzzle, &database).shortest(),
            Method::AStar => a_star::shortest(puzzle, task, &self.shared, &self.databases),
            Method::IdaStar => match ida_star::search(puzzle, task, &self.shared, &self.tables) {
                Found { distance: Distance::Exact(optimum), tier, .. } => {
                    ida_star::shortest(puzzle, optimum, Task { tier, ..task }, &self.shared, &self.tables)
                }
                _ => Err(TooLarge),
            },
        }
    }

    /// Returns the number of shortest routes, which is 0 for an unsolvable puzzle.
    pub fn count_shortest_routes(&self, puzzle: &Puzzle) -> Result<u128, TooLarge> {
        // Give one number to all the tiles that do not matter. Boards that differ only in those tiles
        // then become one, which keeps the count of routes and stores far fewer boards.
        let named = tiles_that_matter(puzzle);
        let label = |&tile| if tile == BLANK || named.binary_search(&tile).is_ok() { tile } else { ANY - 1 };
        let start = Board::new(puzzle.start.shape(), puzzle.start.cells().iter().map(label));
        let alike = puzzle.starting_at(start);
        // Equal tiles can make an unsolvable puzzle solvable, so such a puzzle keeps its real tiles.
        Ok(self.shortest(if theory::is_solvable(puzzle) { &alike } else { puzzle })?.routes)
    }

    /// Returns the boards that meet the goal in the fewest moves from the start.
    pub fn first_goals(&self, puzzle: &Puzzle) -> Result<Vec<Board>, TooLarge> {
        match theory::completions(puzzle, 0) {
            Some(only) if theory::is_solvable(puzzle) => Ok(only),
            _ => Ok(self.shortest(&puzzle.in_moves())?.ends),
        }
    }

    /// Counts the boards in the breadth-first layers 0 to `depth`, or in all layers if it is `None`.
    pub fn layers(&self, puzzle: &Puzzle, depth: Option<usize>) -> Result<Layers, TooLarge> {
        layers::count(puzzle, depth, self.budget, &self.shared)
    }
}

/// Returns the shortest routes according to a database of exact distances.
fn shortest_paths<'a>(
    puzzle: &'a Puzzle,
    database: &'a PatternDatabase,
) -> ShortestPaths<'a, impl Fn(&Board, Cost) -> bool> {
    let optimum = database.distance(&puzzle.start);
    ShortestPaths {
        puzzle,
        is_on_path: move |board: &Board, cost| {
            database.distance(board).is_some_and(|left| Some(left + cost) == optimum)
        },
    }
}
