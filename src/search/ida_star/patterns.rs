//! The heuristic of additive pattern databases, updated with each move.

use super::graph::{Edge, MOST_TILES, OrderEntry, order_number};
use super::table::{OneBitDatabase, falls};
use crate::puzzle::{Direction, Shape};
use std::sync::Arc;

/// A symmetry of the board: reflections, then perhaps a transposition. Reflecting every goal so that
/// its blank is near the first cell lets different goals share databases. The transposed view gives a
/// second bound, often from the same databases.
#[derive(Clone, Copy)]
pub struct View {
    pub shape: Shape,
    pub flip_rows: bool,
    pub flip_columns: bool,
    pub transpose: bool,
}

impl View {
    /// Returns the shape of the board in this view.
    pub fn seen_shape(self) -> Shape {
        if self.transpose { self.shape.transposed() } else { self.shape }
    }

    /// Maps a cell of the real board to this view.
    pub fn cell(self, cell: usize) -> usize {
        let (row, column) = self.shape.row_and_column(cell);
        let row = if self.flip_rows { self.shape.rows() - 1 - row } else { row };
        let column = if self.flip_columns { self.shape.columns() - 1 - column } else { column };
        if self.transpose { column * self.shape.rows() + row } else { row * self.shape.columns() + column }
    }

    /// Maps a direction on the real board to its number in this view.
    fn direction(self, direction: Direction) -> u8 {
        let flips = if matches!(direction, Direction::Up | Direction::Down) {
            self.flip_rows
        } else {
            self.flip_columns
        };
        direction as u8 ^ u8::from(flips) ^ (2 * u8::from(self.transpose))
    }
}

/// A pattern database, and the homes of its tiles as cells of its view, sorted.
pub struct Pattern {
    pub table: Arc<OneBitDatabase>,
    pub homes: Vec<usize>,
}

/// The current state of one pattern.
#[derive(Clone, Copy, Default)]
struct PatternState {
    node: u32,
    order: u16,
    distance: u16,
}

/// Everything needed to move one piece in one view, copied together to save following pointers.
#[derive(Clone, Copy)]
struct Lookup<'a> {
    /// The index of the piece's pattern.
    pattern: usize,
    /// For each direction of the blank on the real board, that of the piece in the view.
    directions: [u8; 4],
    /// What a move adds to the distance unless the distance falls.
    rise: u16,
    tiles: usize,
    width: usize,
    orders: &'a [OrderEntry],
    edges: &'a [[Edge; 4]],
    bits: &'a [u64],
}

impl Lookup<'_> {
    /// The look-up of a piece that is in no pattern. It keeps a spare state at 0.
    const FREE: Lookup<'static> = Lookup {
        pattern: 0,
        directions: [0; 4],
        rise: 0,
        tiles: 0,
        width: 0,
        orders: &[OrderEntry { slot: 0, next: [0; _] }],
        edges: &[[Edge::FIRST; 4]],
        bits: &[0],
    };
}

/// A board of up to `CELLS` cells, with the states of up to `PATTERNS` patterns. The search copies it for
/// each move, so a small board gets a small type. Remainders by these sizes change no index; they let
/// the compiler drop bounds checks.
#[derive(Clone, Copy)]
pub struct Position<const CELLS: usize, const PATTERNS: usize> {
    states: [PatternState; PATTERNS],
    /// The piece in each cell. The entry for the blank's cell is out of date, and never read.
    pieces: [u8; CELLS],
    /// The sum of the patterns' distances in each view.
    sums: [u16; 2],
}

impl<const CELLS: usize, const PATTERNS: usize> Position<CELLS, PATTERNS> {
    pub fn bound(&self) -> u32 {
        self.sums[0].max(self.sums[1]).into()
    }

    /// Slides the piece in `from` into `blank`, given the finished probes of that move.
    #[inline(always)]
    pub fn apply(&mut self, probes: &[Probe; 2], blank: usize, from: usize) {
        self.pieces[blank % CELLS] = self.pieces[from % CELLS];
        for (probe, sum) in probes.iter().zip(&mut self.sums) {
            let distance = probe.distance + probe.sum - *sum;
            let state = PatternState { node: probe.edge.node() as u32, order: probe.order, distance };
            (self.states[probe.lookup.pattern % PATTERNS], *sum) = (state, probe.sum);
        }
    }
}

/// The sum of the patterns' distances in each of two views, whichever is larger.
pub struct AdditivePatterns<'a, const CELLS: usize, const PATTERNS: usize> {
    /// For each piece, its look-up in each view.
    lookups: [[Lookup<'a>; 2]; CELLS],
    pub start: Position<CELLS, PATTERNS>,
}

impl<'a, const CELLS: usize, const PATTERNS: usize> AdditivePatterns<'a, CELLS, PATTERNS> {
    /// `homes` has the home of each piece, and `blank` is the cell of the blank. If some tile has no
    /// home, `PATTERNS` must leave a state to spare.
    pub fn new(views: &'a [(View, Vec<Pattern>); 2], homes: &[Option<usize>], blank: usize) -> Self {
        let mut lookups = [[Lookup { pattern: PATTERNS - 1, ..Lookup::FREE }; 2]; CELLS];
        let mut start = Position {
            states: [PatternState::default(); PATTERNS],
            pieces: std::array::from_fn(|cell| cell as u8),
            sums: [0; 2],
        };
        let all = views
            .iter()
            .enumerate()
            .flat_map(|(side, (view, patterns))| patterns.iter().map(move |pattern| (side, view, pattern)));
        for (pattern, (side, view, Pattern { table, homes: own })) in all.enumerate() {
            let graph = &table.graph;
            let tile_of = |piece: usize| {
                own.iter().position(|&cell| Some(cell) == homes[piece].map(|home| view.cell(home)))
            };
            // The cell in this view, the index in the pattern, and the piece, for each of its tiles.
            let mut tiles: Vec<(usize, usize, usize)> = (0..homes.len())
                .filter_map(|piece| Some((view.cell(piece), tile_of(piece)?, piece)))
                .collect();
            tiles.sort_unstable();
            let node = graph.node(tiles.iter().map(|(cell, ..)| 1 << cell).sum(), view.cell(blank));
            let order = order_number(&tiles.iter().map(|&(_, tile, _)| tile as u8).collect::<Vec<_>>());
            let manhattan: usize =
                tiles.iter().map(|&(cell, tile, _)| view.seen_shape().distance(cell, own[tile])).sum();
            let distance = table.distance(node, order, manhattan % 2 == 1);
            start.states[pattern] =
                PatternState { node: node as u32, order: order as u16, distance: distance as u16 };
            start.sums[side] += distance as u16;
            for (_, tile, piece) in tiles {
                lookups[piece][side] = Lookup {
                    rise: 1,
                    pattern,
                    directions: Direction::ALL.map(|direction| view.direction(direction.opposite())),
                    tiles: graph.tiles,
                    orders: &graph.by_tile[tile],
                    edges: &graph.edges,
                    bits: &table.bits,
                    width: table.width,
                };
            }
        }
        AdditivePatterns { lookups, start }
    }

    /// Begins to look up the move in which the blank goes in `direction`, to the cell `from`.
    #[inline(always)]
    pub fn begin<'b>(
        &'b self,
        probes: &mut [Probe<'b>; 2],
        position: &Position<CELLS, PATTERNS>,
        from: usize,
        direction: usize,
    ) {
        let lookups = &self.lookups[usize::from(position.pieces[from % CELLS]) % CELLS];
        for view in 0..2 {
            let (lookup, probe) = (&lookups[view], &mut probes[view]);
            let state = &position.states[lookup.pattern % PATTERNS];
            let order = &lookup.orders[usize::from(state.order)];
            let edges = &lookup.edges[state.node as usize * lookup.tiles + usize::from(order.slot)];
            probe.edge_at = &edges[usize::from(lookup.directions[direction % 4]) % 4];
            (probe.lookup, probe.orders) = (lookup, &order.next);
            (probe.distance, probe.sum) = (state.distance, position.sums[view] + lookup.rise);
        }
    }
}

/// The look-up of one move in one view, in three steps: [`AdditivePatterns::begin`], [`Probe::read_all`]
/// and [`Probe::finish`].
#[derive(Clone, Copy)]
pub struct Probe<'a> {
    lookup: &'a Lookup<'a>,
    /// The next order, by the slot in which the tile lands.
    orders: &'a [u16; MOST_TILES],
    edge_at: &'a Edge,
    edge: Edge,
    order: u16,
    word_at: &'a u64,
    /// The word of the database that has the new state's bit.
    word: u64,
    /// The pattern's distance before the move.
    distance: u16,
    /// The view's sum after the move. Until the last step, it assumes that the distance does not fall.
    sum: u16,
}

impl Probe<'_> {
    pub const EMPTY: Probe<'static> = Probe {
        lookup: &Lookup::FREE,
        orders: &[0; _],
        edge_at: &Edge::NONE,
        edge: Edge::NONE,
        order: 0,
        word_at: &0,
        word: 0,
        distance: 0,
        sum: 0,
    };

    /// Reads the two large tables. Each read has a loop of its own, since the shorter a loop is, the more
    /// of its cache misses the processor overlaps.
    #[inline(never)]
    pub fn read_all(probes: &mut [Probe]) {
        for probe in &mut *probes {
            probe.edge = *probe.edge_at;
        }
        for probe in &mut *probes {
            let (lookup, edge) = (probe.lookup, probe.edge);
            probe.order = probe.orders[edge.slot()];
            probe.word_at = &lookup.bits[usize::from(probe.order) * lookup.width + edge.node() / 64];
        }
        for probe in probes {
            probe.word = *probe.word_at;
        }
    }

    /// Returns the view's sum after the move.
    #[inline(always)]
    pub fn finish(&mut self) -> u16 {
        self.sum -= 2 * u16::from(falls(self.distance.into(), self.word >> (self.edge.node() % 64)));
        self.sum
    }
}
