//! What the marksheet records about a route.

use super::Disclosure;
use crate::puzzle::{Board, Cost, Metric, Slide, Walk};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS), schemars(inline))]
pub enum RouteOutcome {
    Shortest,
    Longer,
    /// It reaches the goal, and the search ran out of budget.
    Unproven,
    GoalMissed,
    Illegal,
    /// The claim that there is no route.
    Unsolvable,
}

impl RouteOutcome {
    pub fn misses_goal(self) -> bool {
        matches!(self, RouteOutcome::Illegal | RouteOutcome::GoalMissed)
    }

    pub fn reaches_goal(self) -> bool {
        matches!(self, RouteOutcome::Shortest | RouteOutcome::Longer | RouteOutcome::Unproven)
    }

    pub fn name(self) -> &'static str {
        match self {
            RouteOutcome::Shortest => "shortest",
            RouteOutcome::Longer => "longer",
            RouteOutcome::Unproven => "unproven",
            RouteOutcome::GoalMissed => "goal-missed",
            RouteOutcome::Illegal => "illegal",
            RouteOutcome::Unsolvable => "unsolvable",
        }
    }
}

/// A property of a route that can have its own points. Each up to `Shortest` requires the ones
/// before it. The last two require only that the route reaches the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RoutePart {
    Legal,
    Goal,
    Within,
    Shortest,
    /// It is the very route that the course's search finds.
    Search,
    /// The figures beside it are true.
    Values,
}

impl RoutePart {
    pub const ALL: [RoutePart; 6] = [
        RoutePart::Legal,
        RoutePart::Goal,
        RoutePart::Within,
        RoutePart::Shortest,
        RoutePart::Search,
        RoutePart::Values,
    ];

    pub fn name(self) -> &'static str {
        ["legal", "goal", "within", "shortest", "search", "values"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
pub enum PartResult {
    Passed,
    Failed,
    /// An earlier part failed.
    Skipped,
    Undecided,
}

/// What the outputs say about a route, beside its mark.
#[derive(Clone, Debug)]
pub struct RouteFacts {
    pub outcome: RouteOutcome,
    pub metric: Metric,
    /// The number of moves written, legal or not. `None` for the claim that there is no route.
    pub moves: Option<usize>,
    /// `None` unless every move is legal.
    pub cost: Option<Cost>,
    pub optimum: Option<Cost>,
    pub optimum_is_stated: bool,
    /// Whether the route shows that the rubric's stated optimum is too high.
    pub beats_stated: bool,
    /// The lowest disclosure level that shows the optimum.
    pub optimum_shown: Disclosure,
    /// The number of the first illegal move, from 1.
    pub first_illegal: Option<usize>,
    /// A classmate's start, from which the route does reach the goal.
    pub solves_instead: Option<Board>,
    /// The moves to replay in the report. `None` for the claim that there is no route.
    pub window: Option<ReplayWindow>,
    /// The result of each part that the question asks for.
    pub parts: Vec<PartResult>,
    pub first_failed: Option<RoutePart>,
}

/// The moves of a route that are kept for replay: all of them, or those around its fault.
#[derive(Clone, Debug)]
pub struct ReplayWindow {
    /// How many moves come before the window.
    pub skipped: usize,
    /// The board after those moves.
    pub board: Board,
    pub slides: Vec<Slide>,
    /// The number of the move that went wrong.
    pub fault: Option<usize>,
    /// The illegal move that follows the slides, as written.
    pub illegal: Option<String>,
}

impl ReplayWindow {
    const LONGEST: usize = 200;

    pub fn new(walk: &Walk, fault: Option<usize>) -> ReplayWindow {
        let all = walk.slides();
        let end = (fault.unwrap_or(0) + ReplayWindow::LONGEST / 2).max(ReplayWindow::LONGEST).min(all.len());
        let skipped = end.saturating_sub(ReplayWindow::LONGEST);
        let mut board = walk.start().clone();
        all[..skipped].iter().for_each(|&slide| board.apply(slide));
        let fault = fault.filter(|&fault| fault > 0);
        ReplayWindow { skipped, board, slides: all[skipped..end].to_vec(), fault, illegal: None }
    }
}
