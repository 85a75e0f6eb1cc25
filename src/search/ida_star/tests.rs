//! Compares the passes with a plain depth-first search. Budgets are in nodes, so the counts must agree too.

use super::pass::{Branch, Moves, directions_in};
use super::*;
use crate::puzzle::{Goal, Shape};
use crate::search::Budget;
use fastrand::Rng;

/// Searches one board at a time, and stops at the first route unless `pass` wants them all.
fn plain<H: Heuristic>(pass: &Pass, heuristic: &H, at: Branch<H::Position>, found: &mut PassResult) {
    let moves: Moves = pass.moves;
    let left = moves.length - at.route.len() as u32;
    if left == 0 {
        return found.routes.extend(pass.blank_home.is_none_or(|home| home == at.blank).then_some(at.route));
    }
    found.nodes += u64::from(moves.allowed(at.blank, at.state).count_ones());
    for direction in directions_in(moves.allowed(at.blank, at.state)) {
        let (blank, state) = moves.after(at.blank, at.state, direction);
        let mut position = at.position.clone();
        heuristic.slide(&mut position, at.blank, blank, direction);
        if H::bound(&position) < left && (pass.every_route || found.routes.is_empty()) {
            let route = [&at.route[..], &[direction as u8]].concat();
            plain(pass, heuristic, Branch { route, position, blank, state }, found);
        }
    }
}

/// Compares each pass up to the one that finds a route, and returns that one's nodes.
fn compare<H: Heuristic>(search: &IdaStar, heuristic: &H, every_route: bool) -> u64 {
    let automaton = search.tables.automaton(search.puzzle.start.shape(), 6);
    for length in H::bound(&heuristic.start()).. {
        let IdaStar { blank, blank_home, shared, .. } = *search;
        let moves = search.adjacency.moves(&automaton.0, length);
        let pass = Pass { moves, blank, blank_home, most_nodes: 1 << 30, every_route, shared };
        let mut expected = PassResult::default();
        let root = Branch { route: Vec::new(), position: heuristic.start(), blank, state: 0 };
        plain(&pass, heuristic, root, &mut expected);

        let found = Pass { most_nodes: expected.nodes, ..pass }.on_this_thread(heuristic);
        assert_eq!((found.nodes, &found.routes, found.ran_out), (expected.nodes, &expected.routes, false));
        assert!(Pass { most_nodes: expected.nodes - 1, ..pass }.on_this_thread(heuristic).ran_out);
        // The size of the threads' shares changes nothing.
        let [few, many] = [1, 1 << 30].map(|expected| pass.on_every_core(heuristic, expected));
        assert_eq!((few.nodes, &few.routes, &many.routes), (many.nodes, &found.routes, &found.routes));
        if !found.routes.is_empty() {
            return found.nodes;
        }
    }
    unreachable!()
}

#[test]
fn a_pass_has_the_routes_and_the_nodes_of_a_plain_search() {
    let (mut rng, shared, tables) = (Rng::with_seed(1), SharedState::default(), TableCache::new(1 << 26));
    let mut most_nodes = 0;
    for (rows, columns) in [(4, 4), (3, 5), (5, 5)].repeat(4) {
        let shape = Shape::new(rows, columns).unwrap();
        let (end, free) = (Board::new(shape, 0..shape.cells() as u16), rng.usize(..2 * shape.cells()));
        let goal = Goal::new(shape, (0..shape.cells()).map(|cell| (cell != free).then_some(cell as u16)));
        let start = walk(&end, &Vec::from_iter((0..130).map(|_| rng.u8(..4)))).end().clone();
        let puzzle = Puzzle { start, goal, metric: Metric::Moves };
        let search = IdaStar::new(&puzzle, Task::new(Budget::GRADING), &shared, &tables);
        let views = IdaStarTier::all(shape, &puzzle.goal)[0].build(&tables);
        for every_route in [false, true] {
            let nodes = compare(&search, &AnyPatterns::new(&views, &search.homes, search.blank), every_route);
            most_nodes = most_nodes.max(nodes);
            compare(&search, &Manhattan::new(shape, &search.homes), every_route);
        }
    }
    // Enough for many batches on a level.
    assert!(most_nodes > 10_000, "{most_nodes}");
}
