//! The search with the Manhattan distance. It moves tiles on one board and takes them back, so a node
//! costs the same on a board of any size.

use super::pass::{Branch, Heuristic, Moves, Progress, directions_in};
use crate::puzzle::Shape;
use std::ops::ControlFlow::{self, Continue};

/// The Manhattan-distance heuristic.
pub struct Manhattan {
    /// The distance to the piece's home, indexed by piece and then by cell.
    distances: Vec<u8>,
    cells: usize,
}

/// A board, and its Manhattan distance.
#[derive(Clone)]
pub struct Position {
    /// The piece in each cell. The entry for the blank's cell is out of date, and never read.
    pieces: Vec<u16>,
    sum: u32,
}

impl Manhattan {
    /// `homes` has each piece's home, or `None` if it is not counted.
    pub fn new(shape: Shape, homes: &[Option<usize>]) -> Manhattan {
        let cells = shape.cells();
        let of_piece = |&home: &Option<usize>| {
            (0..cells).map(move |cell| home.map_or(0, |home| shape.distance(cell, home) as u8))
        };
        Manhattan { distances: homes.iter().flat_map(of_piece).collect(), cells }
    }

    fn distance(&self, piece: u16, cell: usize) -> u32 {
        self.distances[usize::from(piece) * self.cells + cell].into()
    }
}

impl Heuristic for Manhattan {
    type Position = Position;

    fn start(&self) -> Position {
        let pieces = Vec::from_iter(0..self.cells as u16);
        Position { sum: pieces.iter().map(|&piece| self.distance(piece, piece.into())).sum(), pieces }
    }

    fn bound(position: &Position) -> u32 {
        position.sum
    }

    fn slide(&self, position: &mut Position, blank: usize, from: usize, _: usize) {
        let piece = position.pieces[from];
        position.pieces[blank] = piece;
        position.sum = position.sum + self.distance(piece, blank) - self.distance(piece, from);
    }

    fn search(&self, moves: Moves, roots: &[Branch<Position>], progress: &mut Progress) -> ControlFlow<()> {
        for root in roots {
            let (mut route, left) = (root.route.clone(), moves.length - root.route.len() as u32);
            route.resize(moves.length as usize, 0);
            let Position { pieces, sum } = root.position.clone();
            DepthFirstSearch { heuristic: self, moves, progress, pieces, route }
                .descend(root.blank, root.state, sum, left)?;
        }
        Continue(())
    }
}

/// The search of one subtree.
struct DepthFirstSearch<'a, 'b> {
    heuristic: &'a Manhattan,
    moves: Moves<'a>,
    progress: &'a mut Progress<'b>,
    pieces: Vec<u16>,
    /// The moves so far, and room for the rest.
    route: Vec<u8>,
}

impl DepthFirstSearch<'_, '_> {
    /// Searches below the current board, with the blank in cell `blank`, the automaton in `state`, a
    /// distance of `sum` and `left` moves to go.
    fn descend(&mut self, blank: usize, state: usize, sum: u32, left: u32) -> ControlFlow<()> {
        if left == 0 {
            return self.progress.reach_leaf(blank, || self.route.clone());
        }
        let mut sums = [0; 4];
        let (mut nodes, mut promising) = (0, 0);
        for direction in directions_in(self.moves.allowed(blank, state)) {
            let (from, _) = self.moves.after(blank, state, direction);
            let distance = |cell| self.heuristic.distance(self.pieces[from], cell);
            sums[direction] = sum + distance(blank) - distance(from);
            promising |= u32::from(sums[direction] < left) << direction;
            nodes += 1;
        }
        self.progress.count(nodes)?;
        for direction in directions_in(promising) {
            let (from, state) = self.moves.after(blank, state, direction);
            let piece = self.pieces[from];
            self.pieces[blank] = piece;
            self.route[(self.moves.length - left) as usize] = direction as u8;
            self.descend(from, state, sums[direction], left - 1)?;
            self.pieces[from] = piece;
        }
        Continue(())
    }
}
