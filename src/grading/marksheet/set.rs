//! What the marksheet records about a question that is asked of a set of boards, or of a program. It holds
//! nothing for each board, so that memory does not grow with students times boards.

use super::PartResult;
use crate::puzzle::{Cost, Goal, Metric};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// How a program's run ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
pub enum Ending {
    #[default]
    Finished,
    DidNotBuild,
    Crashed,
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
}

impl Ending {
    pub fn name(self) -> &'static str {
        ["finished", "did not build", "crashed", "out of time", "out of memory", "too much output"]
            [self as usize]
    }
}

/// What holds on every board of such a question.
#[derive(Clone, Debug)]
pub struct SetColumn {
    pub source: SetSource,
    /// The width of the boards.
    pub columns: usize,
    pub goal: Goal,
    pub metric: Metric,
}

/// What gives the answers for the boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum SetSource {
    Text,
    Files,
    Program,
}

#[derive(Clone, Debug, Default)]
pub struct SetFacts {
    pub boards: usize,
    /// The boards on which the answer earns full marks.
    pub right: usize,
    /// For each part of a route, the boards on which it passed.
    pub passed: Vec<usize>,
    /// For each part of a route, its result over all boards.
    pub parts: Vec<PartResult>,
    /// How many of a program's runs ended in each way.
    pub endings: BTreeMap<Ending, usize>,
    pub by_optimum: Vec<OptimumRow>,
}

/// One student's results on the boards that are equally far from the goal.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS), schemars(inline))]
pub struct OptimumRow {
    /// The fewest moves to the goal. Null for boards with no route, or too hard to solve quickly.
    #[cfg_attr(test, ts(type = "number | null"))]
    pub optimum: Option<Cost>,
    pub boards: usize,
    /// The boards with a route to the goal, or with a right answer.
    pub solved: usize,
    /// The mean of what the routes to the goal cost above the optimum.
    pub excess: Option<f64>,
    /// The mean processor time of the runs that finished.
    pub seconds: Option<f64>,
    /// The mean of each count that the answers state, right or not.
    pub counts: BTreeMap<&'static str, f64>,
}
