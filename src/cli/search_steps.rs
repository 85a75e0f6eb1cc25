//! What `grade solve --search` prints: a course's search step by step, as the instructor's key.

use crate::base::text::{count, join, one_line};
use crate::grading::question::CourseSearch;
use crate::puzzle::Tile;
use crate::search::TooLarge;
use crate::search::textbook::{Count, Fate, NodeView, Ties};
use serde::Serialize;
use serde_json::Value;
use std::fmt::Write;

/// The most nodes of one open list that the text shows.
const OPEN_SHOWN: usize = 30;
const MOVES_SHOWN: usize = 200;

#[derive(Serialize)]
struct NodeEntry {
    board: String,
    g: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    h: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    f: Option<u64>,
}

/// One node that is taken off the open list.
#[derive(Serialize)]
struct SearchStep {
    #[serde(flatten)]
    node: NodeEntry,
    #[serde(serialize_with = "serialize_fate")]
    fate: Fate,
    /// The bound of the pass, in iterative deepening and IDA*.
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<u64>,
    /// The open list after the step, the next node first.
    open: Vec<NodeEntry>,
}

fn serialize_fate<S: serde::Serializer>(fate: &Fate, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(match fate {
        Fate::Repeat => "repeat",
        Fate::CutOff => "cut-off",
        Fate::Goal => "goal",
        Fate::AtLimit => "at-limit",
        Fate::Expanded => "expanded",
    })
}

/// The first steps of a search, and what the whole of it comes to.
#[derive(Serialize)]
pub struct SearchReport<'a> {
    #[serde(skip)]
    course_search: &'a CourseSearch,
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle: Option<&'a str>,
    search: &'a str,
    start: String,
    goal: String,
    steps: Vec<SearchStep>,
    /// `None` if the search does not finish within the budget.
    counts: Option<serde_json::Map<String, Value>>,
    /// The fewest and the most nodes that are expanded, where ties are open and that can be proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    expanded_range: Option<[u64; 2]>,
    route: Option<Vec<Tile>>,
    #[serde(skip)]
    has_more_steps: bool,
}

impl<'a> SearchReport<'a> {
    /// Follows the search for `expansions` expansions.
    pub fn new(
        search: &'a CourseSearch,
        name: Option<&'a str>,
        expansions: usize,
    ) -> Result<SearchReport<'a>, TooLarge> {
        let (puzzle, settings) = (&search.context.puzzle, search.settings);
        let entry = |node: &NodeView| NodeEntry {
            board: node.board.to_string(),
            g: node.g,
            h: settings.heuristic.map(|_| node.h),
            f: settings.algorithm.is_informed().then_some(node.f),
        };
        let (mut run, mut steps, mut expanded, mut has_more_steps) = (search.begin(), Vec::new(), 0, false);
        while let Some(node) = run.next_removal()? {
            expanded += usize::from(node.fate == Fate::Expanded);
            has_more_steps = expanded > expansions;
            if has_more_steps {
                break;
            }
            let open = run.open_list().iter().map(entry).collect();
            steps.push(SearchStep { node: entry(&node), fate: node.fate, bound: run.bound(), open });
        }
        let outcome = search.outcome().ok();
        let counts = outcome.as_ref().map(|outcome| {
            let figure = |&(name, count): &(&str, Count)| {
                (name.to_owned(), outcome.count(count, puzzle, settings.count_root).into())
            };
            Count::NAMES.iter().map(figure).collect()
        });
        let bounds =
            (settings.ties == Ties::Any).then(|| search.solver.expansion_bounds(puzzle, settings).ok()?);
        Ok(SearchReport {
            course_search: search,
            puzzle: name,
            search: &search.name,
            start: puzzle.start.to_string(),
            goal: puzzle.goal.to_string(),
            steps,
            counts,
            expanded_range: bounds.flatten().map(|bounds| [bounds.least, bounds.most]),
            route: outcome.and_then(|it| Some(it.route.as_ref()?.iter().map(|slide| slide.tile).collect())),
            has_more_steps,
        })
    }

    pub fn text(&self) -> String {
        let field = |label: &str, value: &dyn std::fmt::Display| format!("{label:<16} {value}\n");
        let mut text = self.puzzle.map_or(String::new(), |name| field("Puzzle", &one_line(name)));
        text += &field("Start", &self.start);
        text += &field("Goal", &self.goal);
        text += &field("Search", &format!("{}: {}", one_line(self.search), self.course_search.title()));
        text += &format!("\n{}\n", self.course_search.conventions().replace(". ", ".\n"));
        if self.course_search.settings.ties == Ties::Any {
            text += "The steps and counts below take the oldest of tied nodes.\n";
        }
        text += &self.steps_text();
        text += "\n";
        let Some(counts) = &self.counts else {
            return text
                + "The search does not finish within the budget; raise --max-nodes and --max-memory.\n";
        };
        for (name, _) in Count::NAMES.iter().filter(|(name, _)| !counts[*name].is_null()) {
            text += &field(name, &counts[*name]);
        }
        if let Some([least, most]) = self.expanded_range {
            text += &field("any tie-break", &format!("{least} to {most} expanded"));
        }
        text + &match &self.route {
            None => field("route", &"none is found"),
            Some(tiles) if tiles.len() > MOVES_SHOWN => {
                field("route", &format!("{} …; --json gives all", join(&tiles[..MOVES_SHOWN], " ")))
            }
            Some(tiles) => field("route", &join(tiles, " ")),
        }
    }

    fn steps_text(&self) -> String {
        let line = |node: &NodeEntry| {
            let figures = [("g", Some(node.g)), ("h", node.h), ("f", node.f)];
            let figures = figures.into_iter().filter_map(|(name, value)| Some(format!("{name}={}", value?)));
            format!("{}   {}", node.board, join(figures, " "))
        };
        let (mut text, mut expanded, mut bound) = (String::new(), 0, None);
        for step in &self.steps {
            if let Some(new) = step.bound.filter(|_| step.bound != bound) {
                let _ = writeln!(text, "\nA pass with the bound {new}");
                bound = step.bound;
            }
            expanded += usize::from(step.fate == Fate::Expanded);
            let action = match step.fate {
                Fate::Expanded => &format!("Expansion {expanded}"),
                Fate::Repeat => "Skip a repeat",
                Fate::CutOff => "Cut off",
                Fate::AtLimit => "At the limit",
                Fate::Goal => "Goal",
            };
            let _ = writeln!(text, "\n{action:<16} {}", line(&step.node));
            for (at, node) in
                step.open.iter().take(OPEN_SHOWN).enumerate().filter(|_| step.fate == Fate::Expanded)
            {
                let _ = writeln!(text, "{:<16} {}", if at == 0 { "  open list" } else { "" }, line(node));
            }
            if step.fate == Fate::Expanded && step.open.len() > OPEN_SHOWN {
                let _ = writeln!(text, "{:<16} and {}", "", count(step.open.len() - OPEN_SHOWN, "more node"));
            }
        }
        if self.has_more_steps {
            text += "\nThe search goes on; --steps shows more of it.\n";
        }
        text
    }
}
