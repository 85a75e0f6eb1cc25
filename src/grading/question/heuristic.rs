//! The `heuristic` and `inversions` questions: one figure of the board itself.

use super::number::Number;
use super::search::heuristic_phrase;
use super::setting;
use super::spec::{Built, KindInput, KindSpec};
use crate::puzzle::{BLANK, Tile};
use crate::reading::topic::Topic;
use crate::search::textbook::{Estimator, Heuristic};

pub const HEURISTIC: KindSpec = KindSpec {
    settings: &[setting::HEURISTIC.initially(r#""manhattan""#)],
    ..KindSpec::new(
        "heuristic",
        "What is the value of a heuristic?",
        "Give h for {start}, with the goal {goal}. Here h is {heuristic}.",
        heuristic,
    )
};

pub const INVERSIONS: KindSpec = KindSpec::new(
    "inversions",
    "How many inversions are there?",
    "How many inversions does {start} have? Read it row by row without the blank, and count the pairs of tiles in which the larger comes first.",
    inversions,
);

fn heuristic(input: &KindInput) -> Built {
    let (heuristic, puzzle) = (input.heuristic()?, input.puzzle());
    let estimate = |heuristic, counts_blank| {
        Estimator::new(heuristic, puzzle, counts_blank).estimate(puzzle.start.cells())
    };
    let mut misconceptions =
        vec![(estimate(heuristic, true), "the blank is counted; but no heuristic counts it")];
    misconceptions.push(match heuristic {
        Heuristic::Manhattan => {
            (estimate(Heuristic::Misplaced, false), "each misplaced tile counts only once")
        }
        _ => (estimate(Heuristic::Manhattan, false), "h is the Manhattan distance alone"),
    });
    let topics: &[Topic] = match heuristic {
        Heuristic::Misplaced => &[Topic::Estimate, Topic::Misplaced],
        _ => &[Topic::Estimate, Topic::Manhattan],
    };
    let number =
        Number::new(estimate(heuristic, false).into(), input.points, topics, "Work it out tile by tile.");
    let fields = vec![("heuristic", heuristic_phrase(heuristic, puzzle.metric))];
    Some(Box::new(Number { misconceptions, fields, ..number }))
}

fn inversions(input: &KindInput) -> Built {
    let cells = input.puzzle().start.cells();
    let tiles = Vec::from_iter(cells.iter().copied().filter(|&tile| tile != BLANK));
    let blank_last = Vec::from_iter(cells.iter().map(|&tile| if tile == BLANK { Tile::MAX } else { tile }));
    let misconceptions = vec![
        (count_inversions(cells), "the blank is counted as 0; but here it is left out"),
        (count_inversions(&blank_last), "the blank is counted as the largest tile; but here it is left out"),
    ];
    let hint = "For each tile, count the smaller tiles that come after it.";
    Some(Box::new(Number {
        misconceptions,
        ..Number::new(count_inversions(&tiles).into(), input.points, &[Topic::Inversions], hint)
    }))
}

fn count_inversions(tiles: &[Tile]) -> u64 {
    let smaller_after =
        |(at, tile): (usize, &Tile)| tiles[at..].iter().filter(|later| *later < tile).count() as u64;
    tiles.iter().enumerate().map(smaller_after).sum()
}
