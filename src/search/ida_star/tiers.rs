//! The tiers of IDA*: a fixed sequence of ever larger pattern databases for a goal.

use super::automaton::Automaton;
use super::graph::{Graph, MOST_CELLS};
use super::patterns::{Pattern, View};
use super::table::OneBitDatabase;
use crate::puzzle::{BLANK, Goal, Shape};
use crate::search::budget::BuildCost;
use crate::search::cache::{Cache, lock};
use crate::search::{partition, threads};
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

/// The automata, graphs and pattern databases that IDA* has built, shared between puzzles.
pub struct TableCache {
    /// Keyed by shape and depth.
    automata: Cache<(Shape, usize), Automaton>,
    /// Keyed by shape and number of tiles.
    graphs: Cache<(Shape, usize), Graph>,
    /// Keyed by shape, number of tiles and goal nodes.
    tables: Cache<(Shape, usize, Vec<usize>), OneBitDatabase>,
    /// The partitions that have been requested before, whose databases are probably cached.
    asked_for: Mutex<BTreeSet<(Shape, Vec<Vec<usize>>)>>,
}

impl TableCache {
    /// Returns an empty cache that keeps up to `capacity` bytes of graphs, and as many of databases.
    pub fn new(capacity: u64) -> TableCache {
        TableCache {
            automata: Cache::new(1),
            graphs: Cache::new(capacity),
            tables: Cache::new(capacity),
            asked_for: Mutex::default(),
        }
    }

    /// Returns the pruning automaton of the given depth, building it if necessary.
    pub fn automaton(&self, shape: Shape, depth: usize) -> Arc<Automaton> {
        self.automata.get((shape, depth), 0, || Automaton::new(shape, depth))
    }

    /// Returns the database for the tiles whose homes are `homes`, building it if necessary. `blanks`
    /// are the cells in which the blank may end.
    fn table(&self, shape: Shape, homes: &[usize], blanks: &[usize]) -> Arc<OneBitDatabase> {
        let tiles = homes.len();
        let graph = self.graphs.get((shape, tiles), graph_bytes(shape, tiles), || Graph::new(shape, tiles));
        let set = homes.iter().map(|cell| 1 << cell).sum();
        let goals =
            Vec::from_iter(blanks.iter().map(|&blank| graph.node(set, blank)).collect::<BTreeSet<_>>());
        self.tables.get((shape, tiles, goals.clone()), table_bytes(shape, tiles), || {
            OneBitDatabase::new(graph, goals)
        })
    }
}

/// Returns the number of permutations of `tiles` tiles.
fn orders(tiles: usize) -> u64 {
    (1..=tiles as u64).product()
}

fn graph_bytes(shape: Shape, tiles: usize) -> u64 {
    Graph::estimate_nodes(shape, tiles) * 16 * (tiles as u64 + 1)
}

fn table_bytes(shape: Shape, tiles: usize) -> u64 {
    Graph::estimate_nodes(shape, tiles) * 8 * orders(tiles).div_ceil(64)
}

/// The plan for one tier: a partition of the tiles into patterns, in each of two views.
pub struct IdaStarTier {
    /// Each view, its groups of homes, and the cells in which the blank may end.
    views: [(View, Vec<Vec<usize>>, Vec<usize>); 2],
    pub build_cost: BuildCost,
    /// The depth of the pruning automaton. A longer search repays building a deeper one.
    pub automaton_depth: usize,
}

impl IdaStarTier {
    /// Returns the tiers from 1 upwards. There are none for a board of more than 64 cells.
    pub fn all(shape: Shape, goal: &Goal) -> Vec<IdaStarTier> {
        let sizes: &[usize] = match shape.cells() {
            16 => &[4, 5, 6, 8],
            ..16 => &[4, 5, 6, 7],
            17..=MOST_CELLS => &[3, 4, 5, 6],
            _ => &[],
        };
        // Two tiles must stay outside a pattern, or parity makes half of its states unreachable.
        let most = (shape.cells() - 3).min(goal.fixed_tiles().len());
        sizes
            .iter()
            .filter(|&&tiles| tiles <= most)
            .map(|&tiles| IdaStarTier::new(shape, goal, tiles))
            .collect()
    }

    /// Plans the tier whose patterns have at most `tiles` tiles.
    fn new(shape: Shape, goal: &Goal, tiles: usize) -> IdaStarTier {
        let cells = |wanted: &dyn Fn(Option<u16>) -> bool| {
            (0..shape.cells()).filter(|&cell| wanted(goal.cells()[cell])).collect::<Vec<_>>()
        };
        let has_blank = goal.homes(BLANK).next().is_some();
        // The blank ends in its home, or in any free cell if it has none.
        let blanks = cells(&|cell| if has_blank { cell == Some(BLANK) } else { cell.is_none() });
        let homes = cells(&|cell| cell.is_some_and(|tile| tile != BLANK));
        let (row, column) = shape.row_and_column(blanks[blanks.len() - 1]);
        let views = [false, true].map(|transpose| {
            let view = View {
                shape,
                flip_rows: 2 * row >= shape.rows(),
                flip_columns: 2 * column >= shape.columns(),
                transpose,
            };
            let seen = |cells: &[usize]| {
                Vec::from_iter(cells.iter().map(|&cell| view.cell(cell)).collect::<BTreeSet<_>>())
            };
            let blanks = seen(&blanks);
            (view, partition::groups(view.seen_shape(), &seen(&homes), blanks[0], tiles), blanks)
        });
        let distinct: BTreeSet<_> = views
            .iter()
            .flat_map(|(view, groups, blanks)| {
                groups.iter().map(move |group| (view.seen_shape(), group, blanks))
            })
            .collect();
        let mut build_cost = BuildCost { nodes: 50_000, bytes: 2 * graph_bytes(shape, tiles) };
        for (shape, group, _) in distinct {
            build_cost.nodes += Graph::estimate_nodes(shape, group.len()) * (orders(group.len()) / 2 + 40);
            // Building a database takes three bits for each entry.
            build_cost.bytes += 3 * table_bytes(shape, group.len());
        }
        let automaton_depth = match build_cost.nodes {
            ..1_000_000 => 6,
            1_000_000..8_000_000 => 8,
            8_000_000..200_000_000 => 10,
            _ => 12,
        };

        IdaStarTier { views, build_cost, automaton_depth }
    }

    /// Returns the patterns of both views, building the databases that are not in the cache.
    pub fn build(&self, tables: &TableCache) -> [(View, Vec<Pattern>); 2] {
        let build = |(view, groups, blanks): &(View, Vec<Vec<usize>>, Vec<usize>), on_threads: bool| {
            let pattern = |homes: &Vec<usize>| Pattern {
                table: tables.table(view.seen_shape(), homes, blanks),
                homes: homes.clone(),
            };
            let patterns =
                if on_threads { threads::map(groups, pattern) } else { groups.iter().map(pattern).collect() };
            (*view, patterns)
        };
        // Use threads only the first time, since starting them costs more than finding cached
        // databases.
        let (view, groups, _) = &self.views[0];
        let is_new = lock(&tables.asked_for).insert((view.seen_shape(), groups.clone()));
        self.views.each_ref().map(|view| build(view, is_new))
    }
}
