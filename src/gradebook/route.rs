//! What is recorded of a route.

use super::Disclosure;
use crate::puzzle::Cost;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "&str")]
pub enum Outcome {
    Shortest,
    Longer,
    /// It reaches the goal, and the search ran out of budget.
    Unproven,
    GoalMissed,
    Illegal,
    /// The claim that there is no route.
    Unsolvable,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Outcome::Shortest => "shortest",
            Outcome::Longer => "longer",
            Outcome::Unproven => "unproven",
            Outcome::GoalMissed => "goal-missed",
            Outcome::Illegal => "illegal",
            Outcome::Unsolvable => "unsolvable",
        }
    }
}

impl From<Outcome> for &'static str {
    fn from(outcome: Outcome) -> &'static str {
        outcome.name()
    }
}

/// A claim about a route that can have its own points. Each needs the ones before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Legal,
    Goal,
    Within,
    Shortest,
}

impl Part {
    pub const ALL: [Part; 4] = [Part::Legal, Part::Goal, Part::Within, Part::Shortest];

    pub fn name(self) -> &'static str {
        ["legal", "goal", "within", "shortest"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PartResult {
    Passed,
    Failed,
    /// An earlier part failed.
    Skipped,
    Undecided,
}

#[derive(Clone, Debug)]
pub struct RouteFacts {
    pub outcome: Outcome,
    /// As written, legal or not. `None` for a claim.
    pub moves: Option<usize>,
    /// `None` unless every move is legal.
    pub cost: Option<Cost>,
    pub optimum: Option<Cost>,
    pub optimum_is_stated: bool,
    /// It shows that the optimum which the rubric states is too high.
    pub beats_stated: bool,
    /// The lowest level that shows the optimum.
    pub optimum_shown: Disclosure,
    pub first_illegal: Option<usize>,
    /// One for each part that is asked for.
    pub parts: Vec<PartResult>,
}
