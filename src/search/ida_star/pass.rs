//! One iteration of IDA*: a depth-first search for routes of one length, on one thread or on all.

use super::automaton::AutomatonState;
use crate::puzzle::{Direction, Shape};
use crate::search::shared::SharedState;
use crate::search::threads;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::SeqCst};

/// The number of nodes between two checks of whether to stop.
const CHECK_INTERVAL: u64 = 1 << 13;
/// How many subtrees a parallel pass aims for, so that every core stays busy to the end.
const BRANCHES: usize = 1000;
/// A thread takes as many subtrees at once as are expected to have this many nodes.
const SHARE_NODES: u64 = 20_000;
/// The most routes to collect. A pass that finds more gives up.
const MOST_ROUTES: usize = 1 << 16;

/// A route as the directions in which the blank moves, each an index into `Direction::ALL`.
pub type BlankMoves = Vec<u8>;

/// A lower bound on the moves to the goal, with the search that suits it. A piece is known by the cell
/// in which it starts.
pub trait Heuristic: Sync {
    /// A board, and what the heuristic knows about it.
    type Position: Clone + Sync;

    fn start(&self) -> Self::Position;

    fn bound(position: &Self::Position) -> u32;

    /// Moves the blank in `direction`, from the cell `blank` to the cell `from` that the piece leaves.
    fn slide(&self, position: &mut Self::Position, blank: usize, from: usize, direction: usize);

    /// Searches below `roots`, in lexicographic order. There is at least one, and all have the same depth.
    fn search(
        &self,
        moves: Moves,
        roots: &[Branch<Self::Position>],
        progress: &mut Progress,
    ) -> ControlFlow<()>;
}

/// The root of a subtree.
#[derive(Clone)]
pub struct Branch<P> {
    pub route: BlankMoves,
    pub position: P,
    pub blank: usize,
    /// The state of the pruning automaton.
    pub state: usize,
}

/// For each cell, its neighbour in each direction, and a bit for each of those neighbours that exists.
pub struct Adjacency(Vec<([u16; 4], u32)>);

impl Adjacency {
    /// Builds the table for a board of this shape.
    pub fn new(shape: Shape) -> Adjacency {
        let around = |cell| {
            let steps = Direction::ALL.map(|direction| shape.step(cell, direction));
            let neighbours = steps.map(|step| step.unwrap_or(0) as u16);
            let exist = (0..4).filter(|&bit| steps[bit].is_some()).map(|bit| 1 << bit).sum();
            (neighbours, exist)
        };
        Adjacency((0..shape.cells()).map(around).collect())
    }

    /// Returns the moves of a pass that looks for routes of `length` moves, and prunes with `states`.
    pub fn moves<'a>(&'a self, states: &'a [AutomatonState], length: u32) -> Moves<'a> {
        Moves { adjacency: &self.0, states, length }
    }
}

/// The moves that a pass may try.
#[derive(Clone, Copy)]
pub struct Moves<'a> {
    adjacency: &'a [([u16; 4], u32)],
    /// The states of the pruning automaton.
    states: &'a [AutomatonState],
    /// The length of the routes to look for.
    pub length: u32,
}

impl Moves<'_> {
    /// Returns a bit for each direction in which the blank may move.
    #[inline(always)]
    pub fn allowed(self, blank: usize, state: usize) -> u32 {
        self.adjacency[blank].1 & self.states[state].allowed
    }

    /// Returns the blank's cell after a move. The remainder lets the compiler drop a bounds check.
    #[inline(always)]
    pub fn neighbour(self, blank: usize, direction: usize) -> usize {
        self.adjacency[blank].0[direction % 4].into()
    }

    /// Returns the blank's cell and the automaton's state after a move.
    #[inline(always)]
    pub fn after(self, blank: usize, state: usize, direction: usize) -> (usize, usize) {
        (self.neighbour(blank, direction), self.states[state].next[direction % 4] as usize)
    }
}

/// Returns the directions whose bits are set.
#[inline(always)]
pub fn directions_in(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let direction = (bits != 0).then(|| bits.trailing_zeros() as usize % 4);
        bits &= bits.wrapping_sub(1);
        direction
    })
}

/// The inputs of one iteration.
pub struct Pass<'a> {
    pub moves: Moves<'a>,
    /// The blank's cell at the start.
    pub blank: usize,
    /// The cell in which the blank must end, if the goal gives one.
    pub blank_home: Option<usize>,
    pub most_nodes: u64,
    /// Whether to go on after the first route.
    pub every_route: bool,
    pub shared: &'a SharedState,
}

/// The result of a pass, or of some of its subtrees.
#[derive(Default)]
pub struct PassResult {
    pub nodes: u64,
    pub routes: Vec<BlankMoves>,
    /// Whether it stopped early: it had too many nodes or routes, or was cancelled.
    pub ran_out: bool,
}

/// What one thread has found in some subtrees. A `Break` from its methods ends their search.
pub struct Progress<'a> {
    pass: &'a Pass<'a>,
    found: PassResult,
    /// The node count at the last call of `check_limits`, and at which to call it next.
    last_check: u64,
    next_check: u64,
    most_nodes: u64,
    /// Returns true once an earlier subtree has ended the pass.
    is_cancelled: &'a (dyn Fn() -> bool + 'a),
}

impl Progress<'_> {
    /// Counts moves that were tried.
    #[inline(always)]
    pub fn count(&mut self, nodes: u64) -> ControlFlow<()> {
        self.found.nodes += nodes;
        if self.found.nodes >= self.next_check { self.check_limits() } else { Continue(()) }
    }

    /// Records `route` if it is a solution. With no moves left the heuristic is 0, so the tiles are home
    /// and only the blank needs checking.
    #[cold]
    pub fn reach_leaf(&mut self, blank: usize, route: impl FnOnce() -> BlankMoves) -> ControlFlow<()> {
        if self.pass.blank_home.is_none_or(|home| home == blank) {
            self.found.routes.push(route());
            self.found.ran_out = self.found.routes.len() > MOST_ROUTES;
            if self.found.ran_out || !self.pass.every_route {
                return Break(());
            }
        }
        Continue(())
    }

    /// Reports progress, and breaks if the search is out of nodes or cancelled.
    #[cold]
    fn check_limits(&mut self) -> ControlFlow<()> {
        self.pass.shared.add_nodes(self.found.nodes - self.last_check);
        self.last_check = self.found.nodes;
        self.next_check = (self.found.nodes + CHECK_INTERVAL).min(self.most_nodes + 1);
        self.found.ran_out |= self.found.nodes > self.most_nodes || (self.is_cancelled)();
        if self.found.ran_out { Break(()) } else { Continue(()) }
    }
}

impl Pass<'_> {
    fn root<H: Heuristic>(&self, heuristic: &H) -> Branch<H::Position> {
        Branch { route: Vec::new(), position: heuristic.start(), blank: self.blank, state: 0 }
    }

    /// Searches the subtrees below `roots`, one after another.
    fn search<H: Heuristic>(
        &self,
        heuristic: &H,
        roots: &[Branch<H::Position>],
        most_nodes: u64,
        is_cancelled: &dyn Fn() -> bool,
    ) -> PassResult {
        let found = PassResult::default();
        let mut progress =
            Progress { pass: self, found, last_check: 0, next_check: 0, most_nodes, is_cancelled };
        let _ = heuristic.search(self.moves, roots, &mut progress);
        self.shared.add_nodes(progress.found.nodes - progress.last_check);
        progress.found
    }

    /// Runs the whole pass on the calling thread.
    pub fn on_this_thread(&self, heuristic: &impl Heuristic) -> PassResult {
        self.search(heuristic, &[self.root(heuristic)], self.most_nodes, &|| false)
    }

    /// Returns the roots of the subtrees, in order. Finding them is not charged.
    fn split<H: Heuristic>(&self, heuristic: &H) -> Vec<Branch<H::Position>> {
        let mut branches = vec![self.root(heuristic)];
        for depth in 1..self.moves.length.min(64) {
            if branches.len() >= BRANCHES {
                break;
            }
            for parent in std::mem::take(&mut branches) {
                for direction in directions_in(self.moves.allowed(parent.blank, parent.state)) {
                    let (blank, state) = self.moves.after(parent.blank, parent.state, direction);
                    let mut position = parent.position.clone();
                    heuristic.slide(&mut position, parent.blank, blank, direction);
                    if H::bound(&position) <= self.moves.length - depth {
                        let route = [&parent.route[..], &[direction as u8]].concat();
                        branches.push(Branch { route, position, blank, state });
                    }
                }
            }
        }
        branches
    }

    /// Splits a pass of about `expected` nodes into subtrees, and searches them in parallel. The results
    /// are merged in order, so they are those of a single thread that searched one after another.
    pub fn on_every_core(&self, heuristic: &impl Heuristic, expected: u64) -> PassResult {
        let branches = self.split(heuristic);
        let at_once = branches.len() as u64 * SHARE_NODES / expected.max(1) + 1;
        let shares = Vec::from_iter(branches.chunks(at_once as usize));
        let next = AtomicUsize::new(0);
        let spent = AtomicU64::new(0);
        // The earliest share that ends the pass, by finding a route or by running out.
        let first_found = AtomicUsize::new(usize::MAX);
        let work = || {
            // Read `spent` before claiming a share, so that it includes only earlier ones.
            let left = self.most_nodes.checked_sub(spent.load(SeqCst))?;
            let at = next.fetch_add(1, SeqCst);
            let is_cancelled = || first_found.load(SeqCst) < at;
            let roots = shares.get(at).filter(|_| !is_cancelled())?;
            let found = self.search(heuristic, roots, left, &is_cancelled);
            spent.fetch_add(found.nodes, SeqCst);
            if found.ran_out || !(found.routes.is_empty() || self.every_route) {
                first_found.fetch_min(at, SeqCst);
            }
            Some((at, found))
        };
        let mut done = threads::on_each_core(shares.len(), || std::iter::from_fn(work).collect());
        done.sort_by_key(|(at, _)| *at);
        let mut whole = PassResult::default();
        for (_, found) in done {
            whole.nodes += found.nodes;
            whole.routes.extend(found.routes);
            whole.ran_out =
                found.ran_out || whole.nodes > self.most_nodes || whole.routes.len() > MOST_ROUTES;
            if whole.ran_out || !(whole.routes.is_empty() || self.every_route) {
                break;
            }
        }
        whole
    }
}
