//! Moves that follow from the puzzle, such as `{ route = "shortest", first = 5 }`, so that they fit any start.
//!
//! Students hold these moves, so the result for a given puzzle must never change. It rests only on exact
//! distances, and not on which route a search happens to find.

use crate::base::fingerprint::Fingerprint;
use crate::grading::question::toml_table::TomlTable;
use crate::grading::question::{Oracles, written_moves};
use crate::puzzle::{Puzzle, Slide, Walk, parse_board};
use crate::reading::ReadContext;
use crate::search::{Distance, TooLarge};

const MOST_MOVES: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Rule {
    /// The shortest route that slides the lowest tile wherever it has a choice.
    Shortest,
    /// The one that slides the highest.
    OtherShortest,
    /// Moves that tell nothing about the way to the goal.
    Random,
}

const RULES: &[(&str, Rule)] =
    &[("shortest", Rule::Shortest), ("other-shortest", Rule::OtherShortest), ("random", Rule::Random)];

/// Whether `key` holds a rule, and not typed moves or a typed board.
pub fn is_derived(table: TomlTable, key: &str) -> bool {
    table.get(key).is_some_and(|value| value.get_ref().is_table())
}

/// Whether `key` holds moves or a board that were typed for one start.
pub fn is_typed(table: TomlTable, key: &str) -> bool {
    table.has(key) && !is_derived(table, key)
}

/// Reads a question's `from`, which replaces the start in `context`, and its `moves`. Returns the moves and, if a rule
/// gave them, their text.
pub fn from_and_moves(
    table: TomlTable,
    context: &mut ReadContext,
    oracles: &Oracles,
) -> Option<(Option<Walk>, Option<String>)> {
    let puzzle = &mut context.puzzle;
    if is_derived(table, "from") {
        puzzle.start = walk(table, "from", puzzle, oracles)?.end().clone();
    } else if table.has("from") {
        puzzle.start = table.accept("from", parse_board(table.string("from")?, Some(&puzzle.start)))?;
    }
    if !is_derived(table, "moves") {
        return Some((table.walk(context), None));
    }
    let walk = walk(table, "moves", puzzle, oracles)?;
    let text = written_moves(walk.slides(), context).replace('\n', ", ");
    Some((Some(walk), Some(text)))
}

/// Returns the moves that the rule under `key` gives. Where a shortest route has fewer than `first`, random
/// moves follow it.
fn walk(table: TomlTable, key: &str, puzzle: &Puzzle, oracles: &Oracles) -> Option<Walk> {
    let keys = table.table(table.get(key)?, "")?;
    keys.allow_only(&["route", "first"]);
    let rule = keys.require("route", "\"shortest\"").and_then(|()| keys.one_of("route", RULES))?;
    if rule == Rule::Random {
        keys.require("first", "5")?;
    }
    let first = if keys.has("first") { Some(keys.whole("first")?) } else { None };
    if first.is_some_and(|first| !(1..=MOST_MOVES).contains(&first)) {
        return keys.fail(
            "first",
            format!("there can be from 1 to {MOST_MOVES} moves"),
            "give another number",
        );
    }
    let mut walk = Walk::new(&puzzle.start);
    if rule != Rule::Random && follow_shortest(&mut walk, rule, first, puzzle, oracles).is_err() {
        let help = "choose an easier start, or random moves";
        return table.fail(key, "no shortest route was found within the budget", help);
    }
    while walk.slides().len() < first.unwrap_or(0)
        && let Some(slide) = random_slide(&walk, puzzle)
    {
        walk.push(slide);
    }
    if walk.slides().is_empty() {
        let message = "there are no such moves: the start meets the goal, or no route leads there";
        return table.fail(key, message, "choose another start");
    }
    Some(walk)
}

/// Adds the first moves of a shortest route. It adds none if there is no route.
fn follow_shortest(
    walk: &mut Walk,
    rule: Rule,
    first: Option<usize>,
    puzzle: &Puzzle,
    oracles: &Oracles,
) -> Result<(), TooLarge> {
    // The start's oracle can tell most distances at once.
    let search = |board| match oracles.of(puzzle).distance(&board) {
        Distance::AtLeast(_) => oracles.of(&puzzle.starting_at(board)).optimum(),
        known => known,
    };
    let distance = |board| match search(board) {
        Distance::Exact(cost) => Ok(Some(cost)),
        Distance::Unreachable => Ok(None),
        Distance::AtLeast(_) => Err(TooLarge),
    };
    let Some(mut left) = distance(puzzle.start.clone())? else { return Ok(()) };
    'moves: while left > 0 && first.is_none_or(|first| walk.slides().len() < first) {
        let mut slides = Vec::from_iter(walk.choices().filter(|&slide| !undoes(walk, slide)));
        slides.sort_by_key(|slide| (slide.tile, slide.cells()));
        if rule == Rule::OtherShortest {
            slides.reverse();
        }
        for (at, &slide) in slides.iter().enumerate() {
            let Some(rest) = left.checked_sub(puzzle.metric.of(slide.tile)) else { continue };
            // One of them is on a shortest route, so the last needs no search.
            if at + 1 == slides.len() || distance(walk.end().after(slide))? == Some(rest) {
                walk.push(slide);
                left = rest;
                continue 'moves;
            }
        }
        return Err(TooLarge);
    }
    Ok(())
}

fn undoes(walk: &Walk, slide: Slide) -> bool {
    walk.slides().last().is_some_and(|last| slide.cells() == [last.to(), last.from()])
}

/// Returns a next move that depends only on the walk. If it can, it avoids the goal, and then going back.
fn random_slide(walk: &Walk, puzzle: &Puzzle) -> Option<Slide> {
    walk.choices().min_by_key(|&slide| {
        let after = walk.end().after(slide);
        let lot = Fingerprint::of_text(&format!("{} {after:#}", walk.slides().len())).number();
        (puzzle.goal.is_met(&after), undoes(walk, slide), lot)
    })
}
