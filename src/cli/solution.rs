//! What `grade solve` prints for one puzzle.

use crate::base::text::{count, join, one_line};
use crate::puzzle::{Board, Cost, Metric, Puzzle, Slide, Tile};
use crate::reading::Mover;
use crate::search::{Distance, Found, Layers, Solver, arrangements};
use serde::Serialize;
use std::fmt::Write;

const BOARDS_SHOWN: usize = 20;

/// The counts that `--layers` adds to the report.
#[derive(Serialize)]
pub struct LayerStatistics {
    layers: Vec<u64>,
    goals_by_layer: Vec<u64>,
    /// The number of reachable boards, or `None` if the layers may have been cut short.
    reachable: Option<u64>,
    arrangements: Option<u128>,
    /// The number of shortest routes, or `None` if counting them is beyond the budget.
    shortest_routes: Option<u128>,
    /// The goal boards nearest to the start, or `None` if finding them is beyond the budget.
    first_goals: Option<Vec<String>>,
}

impl LayerStatistics {
    /// `depth` is the last layer that was asked for.
    pub fn new(
        solver: &Solver,
        puzzle: &Puzzle,
        found: &Found,
        Layers { boards, goals }: Layers,
        depth: Option<usize>,
    ) -> LayerStatistics {
        // If the optimum was beyond the budget, so are these larger searches.
        let is_decided = !matches!(found.distance, Distance::AtLeast(_));
        let shortest_routes = if is_decided { solver.count_shortest_routes(puzzle).ok() } else { None };
        let first_goals = if is_decided { solver.first_goals(puzzle).ok() } else { None };
        LayerStatistics {
            reachable: depth.is_none_or(|depth| boards.len() <= depth).then(|| boards.iter().sum()),
            layers: boards,
            goals_by_layer: goals,
            arrangements: arrangements(&puzzle.start),
            shortest_routes,
            first_goals: first_goals.map(|boards| boards.iter().map(Board::to_string).collect()),
        }
    }
}

/// The result of solving one puzzle, ready to print as text or as JSON.
pub struct SolveReport<'a> {
    pub name: Option<&'a String>,
    pub puzzle: &'a Puzzle,
    pub mover: Mover,
    pub found: Found,
    pub statistics: Option<LayerStatistics>,
}

/// One line of the output of `grade solve --json`.
#[derive(Serialize)]
struct SolveReportJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle: Option<&'a str>,
    start: String,
    goal: String,
    outcome: &'static str,
    optimum: Option<Cost>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least: Option<Cost>,
    route: Option<Vec<Tile>>,
    directions: Option<String>,
    #[serde(flatten)]
    statistics: &'a Option<LayerStatistics>,
}

/// Returns the directions in which `mover` goes, such as `LURD`.
fn letters(route: &[Slide], mover: Mover) -> String {
    route
        .iter()
        .map(|slide| if mover == Mover::Tile { slide.direction } else { slide.direction.opposite() }.letter())
        .collect()
}

impl SolveReport<'_> {
    pub fn json(&self) -> serde_json::Result<String> {
        let route = self.found.route.as_deref();
        let (outcome, at_least) = match self.found.distance {
            Distance::Exact(_) => ("solved", None),
            Distance::Unreachable => ("unsolvable", None),
            Distance::AtLeast(least) => ("undecided", Some(least)),
        };
        serde_json::to_string(&SolveReportJson {
            puzzle: self.name.map(String::as_str),
            start: self.puzzle.start.to_string(),
            goal: self.puzzle.goal.to_string(),
            outcome,
            at_least,
            optimum: route.map(|route| self.puzzle.cost(route)),
            route: route.map(|route| route.iter().map(|slide| slide.tile).collect()),
            directions: route.map(|route| letters(route, Mover::Blank)),
            statistics: &self.statistics,
        })
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        let mut line = |label: &str, value: &dyn std::fmt::Display| text += &format!("{label:<16} {value}\n");
        if let Some(name) = &self.name {
            line("Puzzle", &one_line(name));
        }
        line("Start", &self.puzzle.start);
        line("Goal", &self.puzzle.goal);
        match &self.found.route {
            None if let Distance::AtLeast(least) = self.found.distance => {
                let least = self.puzzle.metric.amount(least);
                line(
                    "Optimum",
                    &format!(
                        "undecided: at least {least}; raise --max-nodes and --max-memory to search further"
                    ),
                );
            }
            None => line("Optimum", &"none: no route reaches the goal"),
            Some(route) if route.is_empty() => line("Optimum", &"0 moves: the start meets the goal"),
            Some(route) => {
                let moves = if self.puzzle.metric == Metric::Tile {
                    format!(", in {}", count(route.len(), "move"))
                } else {
                    String::new()
                };
                line("Optimum", &format!("{}{moves}", self.puzzle.metric.amount(self.puzzle.cost(route))));
                line("Tiles", &join(route.iter().map(|slide| slide.tile), " "));
                line(&format!("The {} goes", self.mover.name()), &letters(route, self.mover));
            }
        }
        let Some(statistics) = &self.statistics else { return text };
        line(
            if self.puzzle.metric == Metric::Tile { "Cheapest routes" } else { "Shortest routes" },
            &statistics
                .shortest_routes
                .map_or("too many to count within the budget".into(), |routes| routes.to_string()),
        );
        let first_goals = statistics.first_goals.as_deref().unwrap_or_default();
        for (at, board) in first_goals.iter().take(BOARDS_SHOWN).enumerate() {
            line(if at == 0 { "First goals" } else { "" }, board);
        }
        if first_goals.len() > BOARDS_SHOWN {
            line("", &format!("and {} more", first_goals.len() - BOARDS_SHOWN));
        }
        if let (Some(reachable), Some(all)) = (statistics.reachable, statistics.arrangements) {
            line("Reachable", &format!("{reachable} of {all} arrangements"));
        }
        text += "\nLayer      Boards  Meet the goal\n";
        for (layer, (boards, goals)) in statistics.layers.iter().zip(&statistics.goals_by_layer).enumerate() {
            let _ = writeln!(
                text,
                "{layer:>5}  {boards:>10}{}",
                if *goals > 0 { format!("  {goals:>13}") } else { String::new() }
            );
        }
        text
    }
}
