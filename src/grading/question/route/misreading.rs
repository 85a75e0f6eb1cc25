//! Other ways to read a route that failed. They earn no points, but the student is told of them and the
//! answer is listed for review.

use super::replay::{replay, solves};
use crate::base::source::Diagnostic;
use crate::grading::marksheet::Disclosure::Faults;
use crate::grading::marksheet::{Answer, ReviewReason};
use crate::grading::question::grids::note_other_order;
use crate::puzzle::Board;
use crate::reading::ReadContext;
use crate::reading::route::{Move, Step, WrittenRoute};

/// The most lines that are tried as the start of a second route. More would make a long route slow.
const LINES_TRIED: usize = 8;
/// The most moves in a route that is replayed again, such as from every classmate's start.
const LONGEST_TRIED: usize = 5000;

/// Returns the route with `change` applied to every move, or `None` if it does not apply to one.
fn rewritten(route: &WrittenRoute, change: impl Fn(&Move) -> Option<Move>) -> Option<WrittenRoute> {
    let step = |step: &Step| Some(Step { written: change(&step.written)?, ..*step });
    Some(WrittenRoute { steps: route.steps.iter().map(step).collect::<Option<_>>()? })
}

/// Returns what would make the route work, if it is written backwards or has a stray line at one end. A
/// number at one end may also be the length or the cost of the rest.
fn rearranged(route: &WrittenRoute, context: &ReadContext) -> Option<String> {
    let steps = &route.steps[..];
    let works = |steps: Vec<Step>| steps.len() > 1 && solves(&WrittenRoute { steps }, context);
    let backwards = Vec::from_iter(steps.iter().rev().cloned());
    let undone = turned(&WrittenRoute { steps: backwards.clone() });
    if works(backwards) || undone.is_some_and(|undone| works(undone.steps)) {
        return Some("it is read backwards".into());
    }
    let lines = || steps.chunk_by(|_, next| !next.begins_line);
    let (top, bottom) = (lines().next()?.len(), lines().next_back()?.len());
    if works(steps[top..].to_vec()) || works(steps[..steps.len() - bottom].to_vec()) {
        return Some("its first or last line is left out".into());
    }
    steps.split_first().into_iter().chain(steps.split_last()).find_map(|(end, moves)| {
        let tile =
            |step: &Step| if let Move::Tile(tile) = step.written { Some(u64::from(tile)) } else { None };
        let number = tile(end)
            .filter(|&it| it == moves.len() as u64 || it == moves.iter().filter_map(tile).sum::<u64>())?;
        works(moves.to_vec()).then(|| format!("the number {number} at its edge is a total and not a move"))
    })
}

/// Returns the route with each direction turned round.
fn turned(route: &WrittenRoute) -> Option<WrittenRoute> {
    rewritten(route, |written| match *written {
        Move::Direction(way, None) => Some(Move::Direction(way.opposite(), None)),
        Move::Both(tile, way) => Some(Move::Both(tile, way.opposite())),
        _ => None,
    })
}

/// Returns what would make the route work, if it does when the number before each direction is not a tile,
/// but a step number or a repeat count (`2R` for two moves right).
fn without_tiles(route: &WrittenRoute, context: &ReadContext) -> Option<String> {
    let side = context.shape().rows().max(context.shape().columns());
    let read_as = |repeats: bool| {
        let mut steps = Vec::new();
        for step in &route.steps {
            let Move::Both(number, way) = step.written else { return false };
            let times = if repeats { side.min(number as usize) } else { 1 };
            steps.extend(std::iter::repeat_n(Step { written: Move::Direction(way, None), ..*step }, times));
        }
        solves(&WrittenRoute { steps }, context)
    };
    (route.steps.len() <= LONGEST_TRIED && (read_as(false) || read_as(true)))
        .then(|| "the numbers are steps or repeats, and not tiles".into())
}

/// Lists the answer for review if another reading of the route may be the one that was meant.
pub fn note_other_readings(answer: &mut Answer, route: &WrittenRoute, context: &ReadContext) {
    if let Some(clause) = rearranged(route, context).or_else(|| without_tiles(route, context)) {
        answer.review = Some(ReviewReason::RightIf(clause));
    }
    if turned(route).is_some_and(|turned| solves(&turned, context)) {
        let (ours, other) = (context.mover.name(), context.mover.other().name());
        let note = format!(
            "Here a direction says where the {ours} goes. If yours say where the {other} goes, they reach the goal: turn each one round."
        );
        answer.feedback.add(Faults, note);
        answer.review = Some(ReviewReason::RightIf(format!("directions move the {other}, not the {ours}")));
    }
    let reordered = rewritten(route, |written| match written {
        Move::Board(grid) => {
            let mut other = grid.clone();
            other.board = grid.in_other_order(context)?;
            Some(Move::Board(other))
        }
        _ => None,
    });
    if let Some(mut reordered) = reordered {
        // In the other order, the first board may turn out to be the start.
        let is_start =
            |step: &&Step| matches!(&step.written, Move::Board(grid) if grid.board == context.puzzle.start);
        reordered.steps.drain(..reordered.steps.iter().take_while(is_start).count());
        if solves(&reordered, context) {
            note_other_order(answer, context);
        }
    }
}

/// Returns the first of `starts` from which the route reaches the goal.
pub fn start_solved(route: &WrittenRoute, context: &ReadContext, starts: &[Board]) -> Option<Board> {
    let (first, rest) =
        route.steps.split_first().filter(|_| !starts.is_empty() && route.steps.len() <= LONGEST_TRIED)?;
    let (mut context, rest) = (context.clone(), WrittenRoute { steps: rest.to_vec() });
    let is_solved = |start: &&Board| {
        context.puzzle.start.clone_from(start);
        let begins_there = matches!(&first.written, Move::Board(grid) if grid.board == **start);
        solves(if begins_there { &rest } else { route }, &context)
    };
    starts.iter().find(is_solved).cloned()
}

/// Fails if a route that does not work seems to be two routes on separate lines, which were read as one.
pub fn check_not_joined(route: &WrittenRoute, context: &ReadContext) -> Result<(), Diagnostic> {
    let lines: Vec<&[Step]> =
        route.steps.chunk_by(|_, next| !next.begins_line).take(LINES_TRIED + 1).collect();
    if lines.len() > LINES_TRIED || lines.iter().any(|line| line.len() < 2) {
        return Ok(());
    }
    let solved_by = |steps: &[Step]| solves(&WrittenRoute { steps: steps.to_vec() }, context);
    let mut at = 0;
    for pair in lines.windows(2) {
        at += pair[0].len();
        let (first, second) = route.steps.split_at(at);
        let starts_afresh = || {
            second.len() > 2
                && replay(&WrittenRoute { steps: second.to_vec() }, context)
                    .is_ok_and(|replay| replay.walk.slides().len() > 2)
        };
        if solved_by(second) || (solved_by(first) && starts_afresh()) {
            let problem = Diagnostic::new(pair[1][0].span, "This line seems to begin a second route.");
            return Err(problem.help("keep only the route that you mean"));
        }
    }
    Ok(())
}
