//! An additive pattern database that stores one bit for each entry.
//!
//! A slide of one of the pattern's tiles changes the pattern's distance by exactly 1. The two possible
//! new distances differ in their second-lowest bit, so storing that bit is enough for a search that
//! knows the distance before the slide.

use super::graph::Graph;
use std::sync::Arc;

/// The second-lowest bit of the distance of every abstract state of a pattern.
pub struct OneBitDatabase {
    pub graph: Arc<Graph>,
    /// The number of words in each row of `bits`.
    pub width: usize,
    /// A bit matrix with a row for each order and a column for each node. Most slides keep the order,
    /// so with this layout a search touches few cache lines.
    pub bits: Vec<u64>,
    /// The nodes that are goals when their tiles are in order 0.
    goals: Vec<usize>,
}

/// Returns whether a slide lowers the distance, given the distance before it and the stored bit of the
/// new state. Only the lowest bit of `bit` is used.
#[inline(always)]
pub fn falls(distance: u32, bit: u64) -> bool {
    (bit as u32 ^ distance >> 1 ^ distance) & 1 == 1
}

/// Transposes a bit matrix whose rows have `width` words, in blocks of 64 by 64 bits.
fn transposed(bits: &[u64], width: usize) -> Vec<u64> {
    let height = (bits.len() / width).div_ceil(64);
    let mut turned = vec![0; height * width * 64];
    for (band, rows) in bits.chunks(64 * width).enumerate() {
        for column in 0..width {
            let mut block: [u64; 64] =
                std::array::from_fn(|row| rows.get(row * width + column).copied().unwrap_or(0));
            let mut mask = u64::MAX;
            for half in [32, 16, 8, 4, 2, 1] {
                mask ^= mask << half;
                for row in (0..64).filter(|row| row & half == 0) {
                    let changed = (block[row] >> half ^ block[row + half]) & mask;
                    block[row] ^= changed << half;
                    block[row + half] ^= changed;
                }
            }
            for (row, word) in block.into_iter().enumerate() {
                turned[(column * 64 + row) * height + band] = word;
            }
        }
    }
    turned
}

impl OneBitDatabase {
    /// Builds the database by breadth-first search from order 0 of the `goals` nodes. All the orders of
    /// a node are expanded together, as a bitset.
    pub fn new(graph: Arc<Graph>, goals: Vec<usize>) -> OneBitDatabase {
        let (nodes, width) = (graph.node_count(), graph.orders.div_ceil(64));
        let [mut bits, mut seen, mut reached] = [(); 3].map(|()| vec![0u64; nodes * width]);
        // A slide changes the colour of one tile's cell, so a node appears only in every second layer.
        // `reached` can therefore hold both this layer and the next.
        let (mut layer, mut is_next) = (goals.clone(), vec![false; nodes]);
        goals.iter().for_each(|goal| reached[goal * width] = 1);
        let (mut fresh, mut orders) = (vec![0u64; width], Vec::<u16>::with_capacity(graph.orders));
        for distance in 0.. {
            let stored = if distance & 2 == 0 { 0 } else { u64::MAX };
            for &node in &layer {
                let own = node * width..(node + 1) * width;
                orders.clear();
                let words = reached[own.clone()].iter_mut().zip(&mut seen[own.clone()]).zip(&mut bits[own]);
                for (at, (((reached, seen), bits), fresh)) in words.zip(&mut fresh).enumerate() {
                    let mut word = std::mem::take(reached) & !*seen;
                    (*fresh, *seen, *bits) = (word, *seen | word, *bits | (word & stored));
                    while word != 0 {
                        orders.push((at * 64) as u16 + word.trailing_zeros() as u16);
                        word &= word - 1;
                    }
                }
                for (slot, edge) in graph.edges_of(node).filter(|_| !orders.is_empty()) {
                    is_next[edge.node()] = true;
                    let target = &mut reached[edge.node() * width..][..width];
                    if slot == edge.slot() {
                        target.iter_mut().zip(&fresh).for_each(|(target, fresh)| *target |= fresh);
                    } else {
                        let shift = graph.shift(slot, edge.slot());
                        for order in orders.iter().map(|&order| usize::from(shift[usize::from(order)])) {
                            target[order / 64] |= 1 << (order % 64);
                        }
                    }
                }
            }
            layer = (0..nodes).filter(|&node| std::mem::take(&mut is_next[node])).collect();
            if layer.is_empty() {
                break;
            }
        }
        drop((seen, reached));
        OneBitDatabase { bits: transposed(&bits, width), width: nodes.div_ceil(64), graph, goals }
    }

    fn bit(&self, node: usize, order: usize) -> u64 {
        self.bits[order * self.width + node / 64] >> (node % 64) & 1
    }

    /// Returns the full distance of a state, by descending to a goal and counting the steps. `odd` is
    /// the distance's parity, which is that of the tiles' Manhattan distance.
    pub fn distance(&self, mut node: usize, mut order: usize, odd: bool) -> u32 {
        let mut steps = 0;
        // The distance modulo 4, plus 4 so that subtracting 1 cannot underflow.
        let mut low_bits = 4 + 2 * self.bit(node, order) as u32 + u32::from(odd);
        while order != 0 || !self.goals.contains(&node) {
            let after = |(slot, edge): (usize, super::graph::Edge)| {
                (edge.node(), usize::from(self.graph.shift(slot, edge.slot())[order]))
            };
            let is_closer = |&(node, order): &(usize, usize)| falls(low_bits, self.bit(node, order));
            // Some neighbour is always closer: with two tiles outside the pattern, every state can
            // reach a goal.
            let Some(next) = self.graph.edges_of(node).map(after).find(is_closer) else { break };
            (node, order) = next;
            low_bits = 4 + (low_bits - 1) % 4;
            steps += 1;
        }
        steps
    }
}
