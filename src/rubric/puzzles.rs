//! The `[puzzles.NAME]` tables.

use super::stanza::Stanza;
use crate::notation::{Frame, Mover, Order};
use crate::puzzle::{Goal, Metric, Puzzle, Tile, check_twins, parse_board, parse_goal};

const KEYS: &[&str] = &["start", "goal", "swap", "directions", "order", "cost"];

pub struct NamedPuzzle {
    pub name: String,
    pub frame: Frame,
}

/// Every puzzle's name, with the puzzle where it has no mistake.
pub fn read<'a>(top: Stanza<'a>) -> Vec<(&'a str, Option<Frame>)> {
    let Some(all) = top.get("puzzles").and_then(|value| top.table(value, "[puzzles.main]")) else {
        return Vec::new();
    };
    let frame = |value| read_frame(all.table(value, "[puzzles.main], with `start` on the line below")?);
    all.entries().map(|(name, _, value)| (name, frame(value))).collect()
}

fn read_frame(stanza: Stanza) -> Option<Frame> {
    stanza.allow_only(KEYS);
    let mover = stanza.one_of("directions", Mover::NAMES).unwrap_or_default();
    let order = stanza.one_of("order", Order::NAMES).unwrap_or_default();
    let metric = stanza.one_of("cost", Metric::NAMES).unwrap_or_default();
    stanza.require("start", "\"5 _ 1 / 4 3 2\"")?;
    let start = stanza.accept("start", parse_board(stanza.string("start")?, None))?;
    let goal = match (stanza.has("goal"), stanza.has("swap")) {
        (true, true) => {
            return stanza.fail("swap", "the puzzle has both `goal` and `swap`", "keep one of them");
        }
        (true, false) => parse_goal(stanza.string("goal")?, &start),
        (false, true) => {
            const HELP: &str = "name two of the start's tiles, as in `swap = [1, 2]`";
            let [a, b] = stanza.wholes("swap")?[..] else {
                return stanza.fail("swap", "`swap` takes two tiles", HELP);
            };
            let tile = |number: usize| Tile::try_from(number).unwrap_or(Tile::MAX);
            stanza.accept("start", check_twins(&start, None))?;
            Ok(Goal::swap(&start, tile(a), tile(b))
                .map_or_else(|why| stanza.fail("swap", why, HELP), Some)?)
        }
        (false, false) => Ok(Goal::in_order(&start)),
    };
    // A twin in the start is the likelier mistake, and would be blamed on the goal.
    stanza.accept("start", check_twins(&start, goal.as_ref().ok().filter(|_| stanza.has("goal"))))?;
    let goal = stanza.accept("goal", goal)?;
    Some(Frame::new(Puzzle { start, goal, metric }, mover, order))
}
