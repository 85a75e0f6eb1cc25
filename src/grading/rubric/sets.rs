//! The key `starts`, which makes a puzzle a set of boards.

use crate::base::text::{count, quote};
use crate::grading::question::toml_table::TomlTable;
use crate::puzzle::{Board, Cost, Goal, Metric, Puzzle, parse_board};
use crate::search::{DrawError, Solver, boards_within, draw_set};
use std::collections::HashSet;

const MOST_BOARDS: usize = 5000;
/// No board that a search can solve is farther from its goal.
const MOST_MOVES: usize = 1000;

/// Returns the set's boards, of which there is at least one.
pub fn read(table: TomlTable, solver: &Solver) -> Option<Vec<Board>> {
    let for_one_start = ["start", "swap", "optimum", "seed", "proved"];
    if let Some(key) = for_one_start.into_iter().find(|key| table.has(key)) {
        let help = match key {
            "seed" => {
                r#"to draw the boards, write `starts = { count = 20, moves = [8, 24], seed = "a phrase" }`"#
            }
            _ => "take it out",
        };
        return table.fail(key, format!("`{key}` does not go with `starts`"), help);
    }
    let value = table.get("starts")?;
    let boards = match value.get_ref().is_table() {
        true => by_rule(table, table.table(value, "")?, solver)?,
        false => listed(table)?,
    };
    if boards.is_empty() {
        return table.fail("starts", "the set has no board", "list some, or ask for fewer moves");
    }
    Some(boards)
}

fn too_many<T>(table: TomlTable, key: &str) -> Option<T> {
    let help = r#"draw some, as in `starts = { count = 20, moves = [8, 24], seed = "a phrase" }`"#;
    table.fail(key, format!("a set has at most {MOST_BOARDS} boards"), help)
}

fn listed(table: TomlTable) -> Option<Vec<Board>> {
    let (texts, mut boards, mut seen) = (table.strings("starts")?, Vec::new(), HashSet::new());
    if texts.len() > MOST_BOARDS {
        return too_many(table, "starts");
    }
    for (number, text) in (1..).zip(texts) {
        let place = format!("board {number}, {}", quote(text));
        match parse_board(text, boards.first()) {
            Err(error) => return table.fail("starts", format!("{place}: {error}"), error.help()),
            Ok(board) if seen.insert(board.clone()) => boards.push(board),
            Ok(_) => return table.fail("starts", format!("{place}, is listed twice"), "keep one"),
        }
    }
    Some(boards)
}

fn by_rule(table: TomlTable, rule: TomlTable, solver: &Solver) -> Option<Vec<Board>> {
    rule.allow_only(&["count", "moves", "seed"]);
    let goal = table.require("goal", r#""1 2 3 / 4 5 6 / 7 8 _""#).and_then(|()| table.string("goal"))?;
    if goal.contains('*') {
        let message = "boards are found from the goal, so it cannot have a `*`";
        return table.fail("goal", message, "fill in every cell, or list the starts");
    }
    let goal = table.accept("goal", parse_board(goal, None))?;
    let moves = match rule.require("moves", "[8, 24]").and_then(|()| rule.wholes("moves"))?[..] {
        [least, most] if least <= most && most <= MOST_MOVES => least as Cost..=most as Cost,
        _ => {
            let help = format!("give the fewest and the most, up to {MOST_MOVES}, as in `moves = [8, 24]`");
            return rule.fail("moves", "this is not a range of moves", help);
        }
    };
    if !rule.has("count") && !rule.has("seed") {
        return boards_within(&goal, moves, MOST_BOARDS).or_else(|| too_many(rule, "moves"));
    }
    let wanted = rule.require("count", "20").and_then(|()| rule.whole("count"));
    let seed =
        rule.require("seed", r#""a phrase that students cannot guess""#).and_then(|()| rule.string("seed"));
    let (wanted, seed) = wanted.zip(seed)?;
    if wanted > MOST_BOARDS {
        return too_many(rule, "count");
    }
    if seed.trim().is_empty() {
        return rule.fail("seed", "the seed is empty", "give a phrase that students cannot guess");
    }
    let cells = goal.cells().iter().copied().map(Some);
    let solved = Puzzle { goal: Goal::new(goal.shape(), cells), start: goal, metric: Metric::Moves };
    match draw_set(solver, &solved, wanted, moves, seed) {
        Ok(boards) => Some(boards),
        Err(DrawError::TooFew(boards)) => rule.fail(
            "count",
            format!("this range of moves has only {}", count(boards, "board")),
            "ask for fewer, or change `moves`",
        ),
        Err(DrawError::TooLarge) => rule.fail(
            "moves",
            "boards so far from the goal were not found within the budget",
            "ask for fewer moves, or raise `nodes` under [budget]",
        ),
    }
}
