//! The kinds of question whose answer is a number that is computed from the puzzle.

use super::number::Number;
use super::setting::{self, Setting};
use super::spec::{Built, KindInput, KindSpec};
use crate::base::text::count;
use crate::puzzle::Puzzle;
use crate::reading::number::Amount;
use crate::reading::topic::Topic::{
    self, Estimate, Expanded, Generated, Length, Manhattan, Misplaced, Queue,
};
use crate::search::{self, Distance, TooLarge};

pub const LEGAL_MOVES: KindSpec = KindSpec::new(
    "legal-moves",
    "How many first moves are there?",
    "How many legal moves are there on {start}?",
    legal_moves,
);

pub const UNDO: KindSpec = KindSpec {
    settings: &[
        setting::MOVES,
        Setting::number("undo", "Moves undone").initially("1"),
        Setting::number("redo", "Moves redone"),
    ],
    prompt_fields: &[("moves", ""), ("undo", "1"), ("redo", "0")],
    ..KindSpec::new(
        "undo",
        "How many moves are left after undoing?",
        "After the moves {moves}, {undo} undo and {redo} redo, how many moves has the route?",
        undo,
    )
};

pub const OPTIMUM: KindSpec = KindSpec::new(
    "optimum",
    "What is the fewest number of moves?",
    "What is the least {measure} from {start} to {goal}?",
    optimum,
);

pub const SHORTEST_ROUTES: KindSpec = KindSpec::new(
    "shortest-routes",
    "How many shortest routes are there?",
    "How many {shortest} routes lead from {start} to {goal}?",
    shortest_routes,
);

pub const ARRANGEMENTS: KindSpec = KindSpec::new(
    "arrangements",
    "In how many ways can the tiles be placed?",
    "In how many ways can the tiles and blanks be written in the cells?",
    arrangements,
);

pub const REACHABLE: KindSpec = KindSpec::new(
    "reachable",
    "How many boards can be reached?",
    "How many boards can be reached from {start}, itself included?",
    reachable,
);

pub const LAYER_SIZE: KindSpec = KindSpec {
    settings: &[Setting::number("layer", "Moves away").initially("2")],
    prompt_fields: &[("layer", "")],
    ..KindSpec::new(
        "layer-size",
        "How many boards are so many moves away?",
        "How many boards are in layer {layer} from {start}?",
        layer_size,
    )
};

pub const MISPLACED: KindSpec = KindSpec::new(
    "misplaced",
    "How many tiles are misplaced?",
    "How many tiles of {start} are misplaced?",
    misplaced,
);

pub const MANHATTAN: KindSpec = KindSpec::new(
    "manhattan",
    "What is the Manhattan distance?",
    "What is the Manhattan distance from {start} to {goal}?",
    manhattan,
);

/// Builds a question whose right answer is the number `right`.
fn number(
    input: &KindInput,
    right: impl TryInto<u128>,
    topics: &'static [Topic],
    hint: &'static str,
) -> Built {
    Some(Box::new(Number::new(right.try_into().ok()?, input.points, topics, hint)))
}

/// Returns a count of boards, or reports that it is too large to hold.
fn countable(input: &KindInput, boards: Option<u128>) -> Option<u128> {
    boards.or_else(|| {
        input.table.fail("kind", "the right answer has more than 38 digits", "ask it of a smaller board")
    })
}

fn legal_moves(input: &KindInput) -> Built {
    number(
        input,
        input.puzzle().start.slides().count(),
        &[Generated],
        "The blank decides what can move: count the tiles that share a side with it.",
    )
}

fn undo(input: &KindInput) -> Built {
    let table = input.table;
    let (undone, redone) = (table.whole("undo").unwrap_or(1), table.whole("redo").unwrap_or(0));
    let made = input.walk()?.slides().len();
    if undone > made {
        return table.fail(
            "undo",
            format!("only {} can be undone", count(made, "move")),
            "undo fewer, or give more moves",
        );
    }
    if redone > undone {
        return table.fail(
            "redo",
            format!("only {} can be redone", count(undone, "move")),
            "redo no more than was undone",
        );
    }
    number(
        input,
        made - undone + redone,
        &[Length],
        "Undo is not another move: it takes the last one out of the route, and redo puts it back.",
    )
}

fn optimum(input: &KindInput) -> Built {
    let optimum = match input.stated {
        Some(stated) => Distance::Exact(stated),
        None => input.oracles.of(input.puzzle()).optimum(),
    };
    let right = match optimum {
        Distance::Exact(cost) => Amount::Number(cost.into()),
        Distance::Unreachable => Amount::NoRoute,
        Distance::AtLeast(_) => input.within_budget(Err(TooLarge))?,
    };
    let hint = "Search outwards from the given board, and stop at the nearest board that meets the goal.";
    let optimum_of = Some(input.puzzle().clone());
    Some(Box::new(Number { right, optimum_of, ..Number::new(0, input.points, &[Length], hint) }))
}

fn shortest_routes(input: &KindInput) -> Built {
    let routes = input.within_budget(input.oracles.solver.count_shortest_routes(input.puzzle()))?;
    number(
        input,
        routes,
        &[],
        "The best routes to a board add up from the boards just before it, and several may end on one goal board.",
    )
}

fn arrangements(input: &KindInput) -> Built {
    number(
        input,
        countable(input, search::arrangements(&input.puzzle().start))?,
        &[],
        "Count every way to fill the cells, reachable or not. A blank takes a cell too.",
    )
}

fn reachable(input: &KindInput) -> Built {
    let boards = countable(input, search::reachable(&input.puzzle().start))?;
    number(
        input,
        boards,
        &[Expanded, Generated],
        "Count only the boards that slides can reach, each once, with the start among them.",
    )
}

fn layer_size(input: &KindInput) -> Built {
    input.table.require("layer", "2")?;
    let layer = input.table.whole("layer")?;
    let boards = input
        .within_budget(input.oracles.solver.layers(input.puzzle(), Some(layer)))?
        .boards
        .get(layer)
        .copied();
    number(
        input,
        boards.unwrap_or(0),
        &[Expanded, Generated, Queue, Length],
        "A board belongs only to the layer of its fewest moves, so leave out boards seen before.",
    )
}

fn misplaced(input: &KindInput) -> Built {
    let Puzzle { start, goal, .. } = input.puzzle();
    number(
        input,
        goal.misplaced(start),
        &[Misplaced, Estimate],
        "Count the tiles that are not on their targets. The blank is not a tile.",
    )
}

fn manhattan(input: &KindInput) -> Built {
    let Puzzle { start, goal, .. } = input.puzzle();
    if let Some(tile) = goal.fixed_tiles().into_iter().find(|&tile| start.places(tile).count() > 1) {
        let message =
            format!("several tiles are numbered {tile}, so the Manhattan distance has no agreed value");
        return input.table.fail("kind", message, "ask it of a board whose fixed tiles all differ");
    }
    number(
        input,
        goal.manhattan(start),
        &[Manhattan, Estimate],
        "Add the rows and the columns between each tile and its target. The blank is not a tile.",
    )
}
