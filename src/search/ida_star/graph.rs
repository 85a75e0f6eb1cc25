//! The abstract state graph of a pattern: how its tiles can move among tiles that are not told apart.
//!
//! An abstract state is a *node* and an *order*. The node is the set of cells that the pattern's tiles
//! occupy, together with the connected region of the other cells that holds the blank. The occupied
//! cells, in ascending order, are the node's *slots*. The order is the permutation that says which tile
//! is in which slot.
//!
//! The graph depends only on the board's shape and the number of tiles, so patterns share it.

use crate::puzzle::{Direction, Shape};

/// The largest board, since a set of cells is a `u64`.
pub const MOST_CELLS: usize = 64;
/// The largest pattern, since the rank of an order is a `u16`.
pub const MOST_TILES: usize = 8;

/// A slide of one pattern tile, packed into a word: the next node, and the slot in which the tile
/// lands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Edge(u32);

impl Edge {
    /// The marker for a slide that is not possible.
    pub const NONE: Edge = Edge(u32::MAX);
    /// The edge to the first slot of the first node.
    pub const FIRST: Edge = Edge(0);

    /// Returns the node after the slide.
    pub fn node(self) -> usize {
        (self.0 >> 3) as usize
    }

    /// Returns the moved tile's slot in that node.
    pub fn slot(self) -> usize {
        (self.0 & 7) as usize
    }
}

/// What the search needs to know about one tile in one order.
pub struct OrderEntry {
    /// The tile's slot.
    pub slot: u16,
    /// For each slot, the rank of the order after the tile lands in it.
    pub next: [u16; MOST_TILES],
}

/// The nodes, edges and orders for patterns of one size on one shape of board.
pub struct Graph {
    /// The number of tiles in a pattern.
    pub tiles: usize,
    /// The number of orders, which is `tiles` factorial.
    pub orders: usize,
    /// For each node, the tiles' cells and the blank's region, as bitsets. Sorted by the tiles' cells.
    nodes: Vec<(u64, u64)>,
    /// Indexed by `node * tiles + slot`, then by the direction in which the tile moves.
    pub edges: Vec<[Edge; 4]>,
    /// The tables that [`Graph::shift`] returns, concatenated.
    shifts: Vec<u16>,
    /// The same data as `shifts`, indexed by tile and then by order, which is faster for the search.
    pub by_tile: Vec<Vec<OrderEntry>>,
}

/// Returns the cells in a bitset, in ascending order.
fn cells_of(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        cell
    })
}

/// Returns the lexicographic rank of a permutation.
pub fn order_number(order: &[u8]) -> usize {
    let digit = |at: usize| order[at..].iter().filter(|&&later| later < order[at]).count();
    (0..order.len()).fold(0, |number, at| number * (order.len() - at) + digit(at))
}

/// Returns all permutations of `0..tiles`, in lexicographic order.
fn all_orders(tiles: usize) -> Vec<Vec<u8>> {
    (0..tiles).fold(vec![Vec::new()], |orders, _| {
        let longer = |order: &Vec<u8>| {
            let unused = (0..tiles as u8).filter(|tile| !order.contains(tile));
            unused.map(|tile| [order, &[tile][..]].concat()).collect::<Vec<_>>()
        };
        orders.iter().flat_map(longer).collect()
    })
}

/// Returns every set of `tiles` cells, paired with each connected region of the remaining cells.
fn all_nodes(shape: Shape, tiles: usize) -> Vec<(u64, u64)> {
    let board = u64::MAX >> (64 - shape.cells());
    let first_column = (0..shape.rows()).fold(0u64, |cells, row| cells | 1 << (row * shape.columns()));
    // One step of a flood fill: the cells and their neighbours.
    let spread = |cells: u64| {
        cells
            | cells << shape.columns()
            | cells >> shape.columns()
            | (cells << 1 & !first_column)
            | (cells & !first_column) >> 1
    };
    let mut nodes = Vec::new();
    let mut set = (1u128 << tiles) - 1;
    while set <= board.into() {
        let mut rest = board & !(set as u64);
        while rest != 0 {
            let mut region = rest & rest.wrapping_neg();
            while spread(region) & rest != region {
                region = spread(region) & rest;
            }
            nodes.push((set as u64, region));
            rest &= !region;
        }
        // Gosper's hack: the next larger number with the same count of set bits.
        let carried = set + (set & set.wrapping_neg());
        set = carried | (set ^ carried) >> (2 + set.trailing_zeros());
    }
    nodes
}

impl Graph {
    /// Builds the graph for patterns of `tiles` tiles.
    pub fn new(shape: Shape, tiles: usize) -> Graph {
        let orders = all_orders(tiles);
        let mut shifts = vec![0; tiles * tiles * orders.len()];
        let mut shifted = Vec::new();
        for (at, table) in shifts.chunks_mut(orders.len()).enumerate() {
            let (from, to) = (at / tiles, at % tiles);
            for (order, number) in orders.iter().zip(table).filter(|_| from.abs_diff(to) < shape.columns()) {
                shifted.clone_from(order);
                let tile = shifted.remove(from);
                shifted.insert(to, tile);
                *number = order_number(&shifted) as u16;
            }
        }
        let nodes = all_nodes(shape, tiles);
        let mut graph =
            Graph { tiles, orders: orders.len(), nodes, edges: Vec::new(), shifts, by_tile: Vec::new() };
        let entry = |tile: u8, number: usize| {
            let slot = orders[number].iter().position(|&other| other == tile).unwrap_or(0);
            OrderEntry {
                slot: slot as u16,
                next: std::array::from_fn(|to| graph.shift(slot, to % tiles)[number]),
            }
        };
        let of_tile = |tile| (0..orders.len()).map(|number| entry(tile, number)).collect();
        graph.by_tile = (0..tiles as u8).map(of_tile).collect();
        let edge = |set: u64, region: u64, from: usize, direction: Direction| {
            let to = shape.step(from, direction).filter(|to| region >> to & 1 == 1)?;
            let set = set ^ (1 << from) ^ (1 << to);
            let node = graph.node(set, from) as u32;
            let slot = (set & ((1 << to) - 1)).count_ones();
            Some(Edge(node << 3 | slot))
        };
        let of_node = |&(set, region): &(u64, u64)| {
            cells_of(set).map(move |from| {
                Direction::ALL.map(|direction| edge(set, region, from, direction).unwrap_or(Edge::NONE))
            })
        };
        graph.edges = graph.nodes.iter().flat_map(of_node).collect();
        graph
    }

    /// Returns the number of nodes.
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// Returns the node whose tiles occupy `set` and whose region contains the cell `blank`.
    pub fn node(&self, set: u64, blank: usize) -> usize {
        let first = self.nodes.partition_point(|&(other, _)| other < set);
        first + self.nodes[first..].iter().position(|(_, region)| region >> blank & 1 == 1).unwrap_or(0)
    }

    /// Returns the edges that leave `node`, each with the slot that the moving tile leaves.
    pub fn edges_of(&self, node: usize) -> impl Iterator<Item = (usize, Edge)> {
        let by_slot = self.edges[node * self.tiles..][..self.tiles].iter().enumerate();
        by_slot.flat_map(|(slot, edges)| {
            edges.iter().filter(|edge| **edge != Edge::NONE).map(move |&edge| (slot, edge))
        })
    }

    /// Returns the table that maps each order to the order after a tile moves from slot `from` to slot
    /// `to`.
    pub fn shift(&self, from: usize, to: usize) -> &[u16] {
        &self.shifts[(from * self.tiles + to) * self.orders..][..self.orders]
    }

    /// Returns roughly how many nodes the graph has, without building it.
    pub fn estimate_nodes(shape: Shape, tiles: usize) -> u64 {
        let (cells, tiles) = (shape.cells() as u64, tiles as u64);
        let sets = (0..tiles).fold(1, |sets, taken| sets * (cells - taken) / (taken + 1));
        sets + sets * 7 * tiles * tiles / (cells * cells)
    }
}
