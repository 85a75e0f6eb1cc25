//! The search with pattern databases: depth-first, but for a batch of boards at a time.
//!
//! One board at a time, the processor mostly waits, for a look-up that misses its cache or a branch that
//! it guessed wrongly. In a batch, each step is a loop without such branches, and its look-ups overlap.
//! Boards stay in order, so the routes and the count of nodes are those of a plain depth-first search.

use super::pass::{Branch, Heuristic, Moves, Progress};
use super::patterns::{AdditivePatterns, Position, Probe};
use std::ops::ControlFlow::{self, Continue};
use std::ops::Range;

/// The most boards in a batch. A move's number, 4 times its board's index plus its direction, is a `u8`.
const BATCH: usize = 64;

/// For each set of directions, its members as bytes, and how many they are.
const DIRECTIONS: [(u32, usize); 16] = {
    let (mut lists, mut set) = ([(0, 0); 16], 1usize);
    while set < 16 {
        let (rest, count) = lists[set & (set - 1)];
        lists[set] = (rest << 8 | set.trailing_zeros(), count + 1);
        set += 1;
    }
    lists
};

impl<const CELLS: usize, const PATTERNS: usize> Heuristic for AdditivePatterns<'_, CELLS, PATTERNS> {
    type Position = Position<CELLS, PATTERNS>;

    fn start(&self) -> Self::Position {
        self.start
    }

    fn bound(position: &Self::Position) -> u32 {
        position.bound()
    }

    fn slide(&self, position: &mut Self::Position, blank: usize, from: usize, direction: usize) {
        let mut probes = [Probe::EMPTY; 2];
        self.begin(&mut probes, position, from, direction);
        Probe::read_all(&mut probes);
        probes.iter_mut().for_each(|probe| _ = probe.finish());
        position.apply(&probes, blank, from);
    }

    fn search(
        &self,
        moves: Moves,
        roots: &[Branch<Self::Position>],
        progress: &mut Progress,
    ) -> ControlFlow<()> {
        let node = |root: &Branch<Self::Position>| Node {
            position: root.position,
            state: root.state as u32,
            parent: 0,
            blank: root.blank as u8,
            direction: 0,
        };
        let mut levels = vec![Vec::new(); moves.length as usize - roots[0].route.len() + 1];
        levels[0].extend(roots.iter().map(node));
        BatchSearch { heuristic: self, moves, roots, progress, levels, probes: Vec::new() }.descend(0)
    }
}

/// A board of the search, with the move that led to it.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Node<const CELLS: usize, const PATTERNS: usize> {
    position: Position<CELLS, PATTERNS>,
    /// The state of the pruning automaton.
    state: u32,
    /// The index in the level above.
    parent: u16,
    blank: u8,
    direction: u8,
}

/// The search of some subtrees whose roots have the same depth.
struct BatchSearch<'a, 'b, const CELLS: usize, const PATTERNS: usize> {
    heuristic: &'a AdditivePatterns<'a, CELLS, PATTERNS>,
    moves: Moves<'a>,
    roots: &'a [Branch<Position<CELLS, PATTERNS>>],
    progress: &'a mut Progress<'b>,
    /// The roots, and then the children of the current batch of each level. The last level has leaves.
    levels: Vec<Vec<Node<CELLS, PATTERNS>>>,
    /// Working space for `expand`.
    probes: Vec<[Probe<'a>; 2]>,
}

impl<const CELLS: usize, const PATTERNS: usize> BatchSearch<'_, '_, CELLS, PATTERNS> {
    /// Searches below all the boards of a level.
    fn descend(&mut self, depth: usize) -> ControlFlow<()> {
        let count = self.levels[depth].len();
        if depth + 1 == self.levels.len() {
            return (0..count).try_for_each(|at| self.visit_leaf(at));
        }
        for first in (0..count).step_by(BATCH) {
            let nodes = self.expand(depth, first..count.min(first + BATCH));
            self.descend(depth + 1)?;
            // Counted only now, since a search that stops at a route is not charged for later boards.
            self.progress.count(nodes as u64)?;
        }
        Continue(())
    }

    /// Fills the next level with the promising children of a batch, and returns how many moves it tried.
    /// To avoid a branch, a list gets every item, and grows only past those that it keeps.
    #[inline(never)]
    fn expand(&mut self, depth: usize, batch: Range<usize>) -> usize {
        let (heuristic, moves, left) = (self.heuristic, self.moves, (self.levels.len() - 1 - depth) as u16);
        let (above, below) = self.levels.split_at_mut(depth + 1);
        let (parents, children) = (&above[depth][batch.clone()], &mut below[0]);
        let (mut numbers, mut tried) = ([0; 4 * BATCH], 0);
        for (at, node) in (0..).zip(parents) {
            let (directions, count) =
                DIRECTIONS[moves.allowed(node.blank.into(), node.state as usize) as usize % 16];
            numbers[tried..tried + 4].copy_from_slice(&(at * 0x0404_0404 + directions).to_le_bytes());
            tried += count;
        }

        if self.probes.len() < tried {
            self.probes.resize(tried, [Probe::EMPTY; 2]);
        }
        let probes = &mut self.probes[..tried];
        for (&number, probes) in numbers.iter().zip(&mut *probes) {
            let (parent, direction) = (&parents[usize::from(number / 4)], usize::from(number % 4));
            heuristic.begin(
                probes,
                &parent.position,
                moves.neighbour(parent.blank.into(), direction),
                direction,
            );
        }
        Probe::read_all(probes.as_flattened_mut());
        let (mut promising, mut kept) = ([0; 4 * BATCH], 0);
        for (at, [one, other]) in probes.iter_mut().enumerate() {
            promising[kept % (4 * BATCH)] = at as u8;
            kept += usize::from(one.finish().max(other.finish()) < left);
        }

        children.clear();
        let promising = &promising[..kept];
        children.extend(promising.iter().map(|&at| parents[usize::from(numbers[usize::from(at)] / 4)]));
        for (child, &at) in children.iter_mut().zip(promising) {
            let number = numbers[usize::from(at)];
            let (from, state) = moves.after(child.blank.into(), child.state as usize, number.into());
            child.position.apply(&probes[usize::from(at)], child.blank.into(), from);
            (child.blank, child.state) = (from as u8, state as u32);
            (child.parent, child.direction) = (batch.start as u16 + u16::from(number / 4), number % 4);
        }
        tried
    }

    /// Visits a board of the last level.
    #[cold]
    fn visit_leaf(&mut self, mut at: usize) -> ControlFlow<()> {
        let blank = self.levels[self.levels.len() - 1][at].blank;
        // The moves tried in unfinished batches, up to this board's ancestors.
        let (mut backwards, mut uncounted) = (Vec::new(), 0);
        for pair in self.levels.windows(2).rev() {
            backwards.push(pair[1][at].direction);
            at = pair[1][at].parent.into();
            for node in &pair[0][at - at % BATCH..=at] {
                uncounted += self.moves.allowed(node.blank.into(), node.state as usize).count_ones();
            }
        }
        let route = || self.roots[at].route.iter().chain(backwards.iter().rev()).copied().collect();
        let flow = self.progress.reach_leaf(blank.into(), route);
        if flow.is_break() {
            self.progress.count(uncounted.into())?;
        }
        flow
    }
}
