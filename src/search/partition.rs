//! Splits the tiles into groups, one for each additive pattern database. Tiles whose homes are close
//! together interfere the most, so compact groups give the highest estimates.

use crate::puzzle::Shape;

/// Fixed partitions, by largest group size, for a 4x4 whose blank ends in the first cell. Each letter
/// is the group of one cell. They were the fastest measured on Korf's 100 boards. The one of six
/// tiles also beat ten others on random boards. A change alters which puzzles a budget can prove.
const FOUR_BY_FOUR: &[(usize, &str)] =
    &[(5, ".aaa aacc bbcc bbbc"), (6, ".aaa aaac bbbc bbbc"), (8, ".bbb bbbb aaaa aaaa")];

/// Splits the cells `homes` into compact groups of at most `size`. `blank` is the blank's home.
pub fn groups(shape: Shape, homes: &[usize], blank: usize, size: usize) -> Vec<Vec<usize>> {
    let is_korf_goal = (shape.rows(), shape.columns()) == (4, 4) && blank == 0 && !homes.contains(&0);
    if is_korf_goal && let Some((_, layout)) = FOUR_BY_FOUR.iter().find(|(own, _)| *own == size) {
        let letters: Vec<char> = layout.chars().filter(|c| *c != ' ').collect();
        let group =
            |letter| homes.iter().copied().filter(|&cell| letters[cell] == letter).collect::<Vec<_>>();
        return ['a', 'b', 'c'].into_iter().map(group).filter(|group| !group.is_empty()).collect();
    }
    let mut left = homes.to_vec();
    let mut groups = Vec::new();
    while !left.is_empty() {
        let mut group: Vec<usize> = Vec::new();
        while group.len() < size {
            let apart = |cell: usize| group.iter().map(|&other| shape.distance(cell, other)).sum::<usize>();
            // Take the cell nearest to the group so far, and among those the furthest from the blank.
            let best = |&at: &usize| {
                let cell = left[at];
                (apart(cell), std::cmp::Reverse((shape.distance(cell, blank), cell)))
            };
            let Some(at) = (0..left.len()).min_by_key(best) else { break };
            group.push(left.remove(at));
        }
        group.sort_unstable();
        groups.push(group);
    }
    groups
}
