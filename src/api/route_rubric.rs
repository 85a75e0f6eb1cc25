//! The rubric of one route on a board that is given without any rubric.

use super::{Cause, Error, Rubric};
use crate::base::message::{Input, Message};
use crate::base::source::Source;
use crate::grading::rubric::Limits;
use crate::puzzle::{Metric, Puzzle, check_twins};
use crate::search::{Solver, is_solvable};
use toml::{Table, toml};

impl Rubric {
    /// `conventions` are further keys of the puzzle, such as `directions`. `has_goal` says that the goal was
    /// written out.
    pub(crate) fn of_route(
        puzzle: &Puzzle,
        has_goal: bool,
        conventions: &[(&str, &str)],
        solver: &Solver,
        limits: Limits,
    ) -> Result<Rubric, Error> {
        let (start, goal) = (puzzle.start.to_string(), puzzle.goal.to_string());
        check_twins(&puzzle.start, has_goal.then_some(&puzzle.goal)).map_err(|cause| Cause::Board {
            what: "the start",
            text: start.clone(),
            cause,
        })?;
        let cost = if puzzle.metric == Metric::Tile { "tile" } else { "moves" };
        let keys = [("start", &*start), ("goal", &*goal), ("cost", cost)]
            .into_iter()
            .chain(conventions.iter().copied());
        let main = Table::from_iter(keys.map(|(key, value)| (key.to_owned(), value.into())));
        let mut top = toml! {
            title = "Route check"

            [[questions]]
            id = "route"
            kind = "route"
            points = { legal = 2, goal = 4, shortest = 4 }
        };
        top.insert("puzzles".into(), Table::from_iter([("main".into(), main.into())]).into());
        Ok(Rubric::read(&Source::new("the board", top.to_string()), solver, limits)?)
    }
}

/// Returns what is probably wrong with a board that was given without a rubric.
pub(crate) fn route_warnings(puzzle: &Puzzle, has_goal: bool) -> Vec<Message> {
    let no_route = (!has_goal && !is_solvable(puzzle)).then(|| {
        Message::new(format!("No route leads from this start to the usual goal, `{}`.", puzzle.goal))
            .set(Input::Goal, "if your course has another goal, give it")
    });
    Vec::from_iter(no_route)
}
