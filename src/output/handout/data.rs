//! The data in `workshop.html`. `web/workshop/data.d.ts` is generated from these types.

use super::Owner;
use crate::base::points::Points;
use crate::grading::question::{AnswerForm, PracticeKey};
use crate::puzzle::{Cost, Tile};
use crate::reading::Mover;
use serde::Serialize;

/// Everything that the workshop page is given. An assessment has no optimum, distance table, right
/// answer or hint.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct WorkshopData<'a> {
    pub title: &'a str,
    pub is_practice: bool,
    pub owner: Option<Owner<'a>>,
    /// The first lines of the saved sheet. They tell the grader which starts the sheet is for.
    pub sheet_head: Vec<String>,
    pub sections: Vec<WorkshopSection>,
    pub questions: Vec<WorkshopQuestion<'a>>,
    /// The questions that files or a program answer, each as its id and all that it asks.
    pub elsewhere: Vec<(&'a str, String)>,
    pub puzzles: Vec<WorkshopPuzzle>,
    pub distance_tables: Vec<PackedDistanceTable>,
}

/// One section of the page: a heading, text, a widget and questions.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WorkshopSection {
    pub title: String,
    pub html: String,
    pub widget: Option<Widget>,
    /// Indexes into the page's `questions`.
    pub questions: Vec<usize>,
}

/// A question, which the page calls a checkpoint.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct WorkshopQuestion<'a> {
    pub id: &'a str,
    pub prompt: String,
    pub points: Points,
    pub extra: bool,
    /// An index into the page's `puzzles`.
    #[cfg_attr(test, ts(optional = false))]
    pub puzzle: Option<usize>,
    /// The moves that the question asks about, each as the cells `[from, to]`.
    #[cfg_attr(test, ts(optional = false))]
    pub given: Option<Vec<[usize; 2]>>,
    /// Each of those moves in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<String>>,
    /// Those moves as one list, if the prompt does not have it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unstated_moves: Option<String>,
    pub form: AnswerForm<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub right: Option<PracticeKey<'a>>,
    /// An index into the page's `distanceTables`, of the heuristic that a route's figures are checked with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heuristic_table: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<&'static str>,
}

/// A puzzle that the page draws or lets the student play.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct WorkshopPuzzle {
    /// Its name in the rubric, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub columns: usize,
    pub start: Vec<Tile>,
    pub goal: Vec<Option<Tile>>,
    pub mover: Mover,
    /// Whether a move costs the number on its tile, and not 1.
    pub costs_tile: bool,
    /// The cost of the best route. It is `null` if there is no route, and absent if it is unknown or secret.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub optimum: Option<Option<Cost>>,
    /// An index into the page's `distanceTables`. It is `null` if the table would be too large, and absent
    /// unless the puzzle is played for practice.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance_table: Option<Option<usize>>,
}

/// The distance to the goal from every arrangement of a puzzle, true or as a heuristic estimates it, packed into a string.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PackedDistanceTable {
    /// The tiles that are told apart. All others count as one kind of tile, which sorts last.
    pub named: Vec<Tile>,
    /// The number of digits for each arrangement.
    pub width: usize,
    /// For each arrangement in lexicographic order, its distance plus one, or 0 if it has no route.
    /// The numbers are in base 64, with the characters from `?` to `~` as digits.
    pub digits: String,
}

/// What a section shows below its text. `puzzle` and `puzzles` are indexes into the page's `puzzles`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "show", rename_all = "lowercase")]
pub enum Widget {
    /// Starts, goals and rules.
    Puzzle {
        puzzles: Vec<usize>,
    },
    /// The board that the student plays on.
    Board {
        puzzle: usize,
    },
    /// A worked example.
    Example {
        puzzle: usize,
        slides: Vec<[usize; 2]>,
    },
    Search(SearchWidget),
    Steps(StepsWidget),
    /// Other pairs of tiles to exchange.
    Pairs {
        puzzle: usize,
        pairs: Vec<TilePair>,
    },
    /// A note in place of a widget that could not be made.
    Absent {
        what: &'static str,
    },
}

/// A breadth-first search from a puzzle's start, layer by layer.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct SearchWidget {
    pub puzzle: usize,
    /// The number of boards in each layer.
    pub sizes: Vec<u64>,
    /// The number of boards in each layer that meet the goal.
    pub goals: Vec<u64>,
    /// Whether `sizes` goes on to the last layer.
    pub is_whole: bool,
    /// The boards of the first few layers.
    pub boards: Vec<Vec<Vec<Tile>>>,
    /// Some of the goal boards that are nearest to the start.
    pub first_goals: Vec<Vec<Tile>>,
    /// The number of arrangements. It is a string because it may be too large for a JavaScript number.
    pub arrangements: Option<String>,
    /// How many of the arrangements can be reached from the start.
    pub reachable: Option<String>,
}

/// The first steps of one of the rubric's searches.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StepsWidget {
    pub puzzle: usize,
    /// The algorithm's name.
    pub title: &'static str,
    pub conventions: String,
    /// The names of each node's `values`.
    pub figures: Vec<&'static str>,
    pub nodes: Vec<StepNode>,
    /// The first is the search before it takes any node.
    pub steps: Vec<SearchStep>,
    /// A sentence on what follows the last step.
    pub ending: &'static str,
}

/// A node of a search: its board and its figures.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StepNode {
    pub board: Vec<Tile>,
    pub values: Vec<Cost>,
}

/// One step of a search. A node is an index into the widget's `nodes`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct SearchStep {
    /// The node that is taken off the open list, and a sentence on what happens to it.
    pub taken: Option<(usize, &'static str)>,
    /// The bound of the pass, in a search that makes several.
    pub bound: Option<Cost>,
    /// The front of the open list after the step. Each node has a flag for whether it is new there.
    pub open: Vec<(usize, bool)>,
    pub open_length: usize,
}

/// The puzzle of exchanging two tiles.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TilePair {
    pub tiles: [Tile; 2],
    pub puzzle: usize,
    /// The number of shortest routes. It is a string because it may be too large for a JavaScript number.
    pub routes: String,
    /// The number of goal boards that are nearest to the start.
    pub goal_count: usize,
    /// Some of those boards.
    pub first_goals: Vec<Vec<Tile>>,
}
