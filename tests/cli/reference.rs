//! A plain model of the puzzle, which shares no code with the product.

use crate::builder::{Keys, start};
use fastrand::Rng;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet};

pub type Cells = Vec<u16>;

#[derive(Clone, Debug)]
pub struct Model {
    pub columns: usize,
    pub start: Cells,
    pub goal: Vec<Option<u16>>,
    pub tile_cost: bool,
}

/// A slide: the tile, the way that the blank goes, and the board after it.
#[derive(Clone, Debug)]
pub struct Move {
    pub tile: u16,
    pub blank_goes: char,
    pub board: Cells,
}

pub fn opposite(letter: char) -> char {
    "DURL".chars().nth("UDLR".find(letter).unwrap()).unwrap()
}

pub fn words<T: ToString>(items: impl IntoIterator<Item = T>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

pub fn cells(text: &str) -> Cells {
    text.split_whitespace().filter(|cell| *cell != "/").map(|cell| cell.parse().unwrap_or(0)).collect()
}

impl Model {
    pub fn parse(start: &str, goal: &str) -> Model {
        let columns = start.split('/').next().unwrap().split_whitespace().count();
        let written = goal.split_whitespace().filter(|cell| *cell != "/");
        let goal = written.map(|cell| (cell != "*").then(|| cell.parse().unwrap_or(0))).collect();
        Model { columns, start: cells(start), goal, tile_cost: false }
    }

    /// Distinct tiles and one blank, with a goal that is whole or partly free.
    pub fn random(rng: &mut Rng, shapes: &[(usize, usize)]) -> Model {
        let (rows, columns) = shapes[rng.usize(..shapes.len())];
        let mut start: Cells = (0..(rows * columns) as u16).collect();
        rng.shuffle(&mut start);
        let mut model = Model { columns, start, goal: Vec::new(), tile_cost: false };
        model.pick_goal(rng);
        model
    }

    pub fn pick_goal(&mut self, rng: &mut Rng) {
        let mut goal = self.start.clone();
        rng.shuffle(&mut goal);
        let (free, kept) = (rng.bool(), rng.usize(..goal.len()));
        self.goal = goal
            .iter()
            .enumerate()
            .map(|(at, &tile)| (at == kept || !free || rng.bool()).then_some(tile))
            .collect();
    }

    pub fn line(&self, board: &[u16]) -> String {
        words(board.chunks(self.columns).map(|row| words(row, " ")), " / ") + self.line_end()
    }

    pub fn goal_line(&self) -> String {
        let cell = |cell: &Option<u16>| cell.map_or("*".into(), |tile| tile.to_string());
        words(self.goal.chunks(self.columns).map(|row| words(row.iter().map(cell), " ")), " / ")
            + self.line_end()
    }

    fn line_end(&self) -> &'static str {
        if self.start.len() == self.columns { " /" } else { "" }
    }

    /// The puzzle's keys in a rubric.
    pub fn keys(&self) -> Keys {
        let cost = if self.tile_cost { "tile" } else { "moves" };
        start(&self.line(&self.start)).with("goal", self.goal_line()).with("cost", cost)
    }

    pub fn meets(&self, board: &[u16]) -> bool {
        self.goal.iter().zip(board).all(|(wanted, tile)| wanted.is_none_or(|wanted| wanted == *tile))
    }

    pub fn cost(&self, tile: u16) -> u64 {
        if self.tile_cost { tile.into() } else { 1 }
    }

    pub fn moves(&self, board: &[u16]) -> Vec<Move> {
        let (columns, rows) = (self.columns as isize, (board.len() / self.columns) as isize);
        let mut moves = Vec::new();
        for blank in (0..board.len()).filter(|&at| board[at] == 0) {
            for (blank_goes, down, right) in [('U', -1, 0), ('D', 1, 0), ('L', 0, -1), ('R', 0, 1)] {
                let (row, column) = (blank as isize / columns + down, blank as isize % columns + right);
                let from = (row * columns + column) as usize;
                if (0..rows).contains(&row) && (0..columns).contains(&column) && board[from] != 0 {
                    let mut next = board.to_vec();
                    next.swap(blank, from);
                    moves.push(Move { tile: board[from], blank_goes, board: next });
                }
            }
        }
        moves
    }

    pub fn wander(&self, rng: &mut Rng, from: &[u16], length: usize) -> Vec<Move> {
        let mut walk: Vec<Move> = Vec::new();
        for _ in 0..length {
            let mut moves = self.moves(walk.last().map_or(from, |last| &last.board));
            walk.push(moves.swap_remove(rng.usize(..moves.len())));
        }
        walk
    }

    pub fn layers(&self, depth: usize) -> Vec<BTreeSet<Cells>> {
        let mut seen = HashSet::from([self.start.clone()]);
        let mut layers = vec![BTreeSet::from([self.start.clone()])];
        while layers.len() <= depth {
            let next =
                layers.last().unwrap().iter().flat_map(|board| self.moves(board)).map(|next| next.board);
            let layer: BTreeSet<Cells> = next.filter(|board| seen.insert(board.clone())).collect();
            if layer.is_empty() {
                break;
            }
            layers.push(layer);
        }
        layers
    }

    /// Dijkstra's search: the optimum from `from`, one route that has it, and how many do.
    pub fn solve(&self, from: &[u16]) -> Option<(u64, Vec<Move>, u64)> {
        let mut known: HashMap<Cells, (u64, u64)> = HashMap::from([(from.to_vec(), (0, 1))]);
        let mut parent: BTreeMap<Cells, (Cells, Move)> = BTreeMap::new();
        let mut open = BinaryHeap::from([Reverse((0, from.to_vec()))]);
        let mut best: Option<(u64, Cells, u64)> = None;
        while let Some(Reverse((cost, board))) = open.pop() {
            let (least, routes) = known[&board];
            if best.as_ref().is_some_and(|best| best.0 < cost) {
                break;
            } else if least < cost {
                continue;
            } else if self.meets(&board) {
                best.get_or_insert((cost, board, 0)).2 += routes;
                continue;
            }
            for next in self.moves(&board) {
                let cost = cost + self.cost(next.tile);
                let entry = known.entry(next.board.clone()).or_insert((u64::MAX, 0));
                if cost < entry.0 {
                    *entry = (cost, routes);
                    open.push(Reverse((cost, next.board.clone())));
                    parent.insert(next.board.clone(), (board.clone(), next));
                } else if cost == entry.0 {
                    entry.1 += routes;
                }
            }
        }
        let (cost, mut board, routes) = best?;
        let mut route = Vec::new();
        while let Some((before, step)) = parent.get(&board) {
            route.insert(0, step.clone());
            board = before.clone();
        }
        Some((cost, route, routes))
    }

    /// The cost of a route from `grade solve --json`, if some reading of it is legal and ends on the goal.
    pub fn replay(&self, solved: &serde_json::Value) -> Option<u64> {
        let tiles: Vec<u16> =
            solved["route"].as_array()?.iter().map(|tile| tile.as_u64().unwrap() as u16).collect();
        let mut boards = BTreeSet::from([self.start.clone()]);
        for (&tile, way) in tiles.iter().zip(solved["directions"].as_str()?.chars()) {
            let moves = boards.iter().flat_map(|board| self.moves(board));
            boards = moves
                .filter(|next| next.tile == tile && next.blank_goes == way)
                .map(|next| next.board)
                .collect();
        }
        boards.iter().any(|board| self.meets(board)).then(|| tiles.iter().map(|&tile| self.cost(tile)).sum())
    }

    pub fn table(&self, walk: &[Move]) -> String {
        words(
            walk.iter()
                .zip(1..)
                .map(|(step, number)| format!("| {number} | {} | {} |", step.tile, self.line(&step.board))),
            "\n",
        )
    }

    pub fn walk(&self, tiles: &str) -> Vec<Move> {
        let mut walk: Vec<Move> = Vec::new();
        for tile in cells(tiles) {
            let moves = self.moves(walk.last().map_or(&self.start, |last| &last.board));
            walk.push(moves.into_iter().find(|next| next.tile == tile).unwrap());
        }
        walk
    }
}

pub fn lesson() -> Model {
    Model::parse("5 _ 1 / 4 3 2", "* * 2 / * * 1")
}
