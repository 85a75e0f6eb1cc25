//! The `search-count` question: one figure of a finished search.

use super::{CourseSearch, note_misconceptions};
use crate::base::points::Points;
use crate::base::source::{Diagnostic, Excerpt};
use crate::grading::marksheet::{Disclosure, Feedback};
use crate::grading::question::number::Number;
use crate::grading::question::setting::{self, Options, Setting};
use crate::grading::question::spec::{Built, KindInput, KindSpec, PromptFields};
use crate::grading::question::{AnswerForm, Judgement, PracticeKey, QuestionKind, correct, faulty};
use crate::puzzle::Metric;
use crate::reading::number::{Amount, read_amount};
use crate::reading::topic::Topic;
use crate::search::textbook::{Algorithm, Count, ExpansionBounds, SearchOutcome, Ties};
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

const COUNTS: Options = &[
    ("expanded", "Nodes expanded"),
    ("generated", "Children generated"),
    ("queued", "Nodes put on the open list"),
    ("removed", "Nodes taken off the open list"),
    ("open", "Length of the open list at the end"),
    ("max-open", "Greatest length of the open list"),
    ("max-depth", "Greatest depth"),
    ("depth", "Moves of the route found"),
    ("cost", "Cost of the route found"),
];

pub const SEARCH_COUNT: KindSpec = KindSpec {
    settings: &[
        setting::NEEDED_SEARCH,
        Setting::one_of("count", "What is counted", COUNTS).initially(r#""expanded""#),
    ],
    ..KindSpec::new(
        "search-count",
        "How many nodes does a search use?",
        "Run {search} from {start} to {goal}. Give {count}.\n{conventions}",
        search_count,
    )
};

fn search_count(input: &KindInput) -> Built {
    let table = input.table;
    let count = table.require("count", "\"expanded\"").and_then(|()| table.one_of("count", Count::NAMES));
    let (search, count) = input.required_search().zip(count)?;
    let bounds =
        if search.settings.ties == Ties::Any { Some(proved_bounds(input, search, count)?) } else { None };
    let outcome = input.finished(search, search.outcome())?;
    let Some(own) = outcome.count(count, input.puzzle(), search.settings.count_root) else {
        // The search finds no route, so there is no depth or cost to give.
        let (hint, fields) = ("Follow each convention as it is stated.", fields(search, count));
        return Some(Box::new(Number {
            right: Amount::NoRoute,
            fields,
            ..Number::new(0, input.points, topics(count), hint)
        }));
    };
    let right = match bounds {
        Some(ExpansionBounds { least, most }) if count == Count::Expanded => least..=most,
        _ => own..=own,
    };
    let (search, points) = (search.clone(), input.points);
    Some(Box::new(SearchCount {
        search,
        count,
        outcome,
        own,
        right,
        points,
        misconceptions: OnceLock::new(),
    }))
}

/// Where ties are open, only the nodes expanded and the optimum can be proved, and only of some searches.
fn proved_bounds(input: &KindInput, search: &CourseSearch, count: Count) -> Option<ExpansionBounds> {
    let (puzzle, settings) = (input.puzzle(), search.settings);
    let optimised = if settings.algorithm == Algorithm::BreadthFirst { Count::Depth } else { Count::Cost };
    let is_optimum =
        count == optimised || (puzzle.metric == Metric::Moves && matches!(count, Count::Depth | Count::Cost));
    if count != Count::Expanded && !is_optimum {
        input.require_fixed_ties(search, "this count", "ask for `count = \"expanded\"`")?;
    }
    let bounds = input.finished(search, search.solver.expansion_bounds(puzzle, settings))?;
    let provable = "use `astar` with a consistent heuristic, `ucs` or `bfs`, with `repeats = \"cheaper\"` or `\"late\"`, the goal tested at removal, and no `limit`";
    bounds.or_else(|| input.require_fixed_ties(search, "this count cannot be proved: it", provable).and(None))
}

struct SearchCount {
    search: CourseSearch,
    count: Count,
    outcome: Arc<SearchOutcome>,
    /// The figure of the grader's own run.
    own: u64,
    /// It holds more than one number only where ties are open.
    right: RangeInclusive<u64>,
    points: Points,
    /// Wrong figures, each with what would give it. They are worked out at the first wrong answer.
    misconceptions: OnceLock<Vec<(u64, String)>>,
}

/// Returns what the count is, as a prompt asks for it.
fn definition(count: Count) -> &'static str {
    match count {
        Count::Expanded => "the number of nodes that are expanded (the goal never is)",
        Count::Generated => "the number of children that are generated, including those that are dropped",
        Count::Queued => "the number of nodes that are put on the open list",
        Count::Removed => "the number of nodes that are taken off the open list, expanded or not",
        Count::Open => "the length of the open list when the search ends",
        Count::MaxOpen => "the greatest length of the open list",
        Count::MaxDepth => "the depth of the deepest node that is put on the open list",
        Count::Depth => "the number of moves of the route that is found",
        Count::Cost => "the cost of the route that is found",
    }
}

/// Returns what a label beside the count may name.
fn topics(count: Count) -> &'static [Topic] {
    match count {
        Count::Expanded | Count::Removed => &[Topic::Expanded],
        Count::Generated => &[Topic::Generated],
        Count::Queued => &[Topic::Generated, Topic::Queue],
        Count::Open | Count::MaxOpen => &[Topic::Queue],
        Count::MaxDepth => &[Topic::Deepest, Topic::Length],
        Count::Depth | Count::Cost => &[Topic::Length],
    }
}

fn fields(search: &CourseSearch, count: Count) -> PromptFields {
    let root = match (count.may_count_root(), search.settings.count_root) {
        (true, true) => "; the start counts, once",
        (true, false) => "; the start does not count",
        (false, _) => "",
    };
    let makes_passes = search.begin().bound().is_some();
    let is_total = count == Count::Expanded || count.may_count_root();
    let passes = if makes_passes && is_total { ", over all passes" } else { "" };
    let mut fields = search.prompt_fields();
    fields.push(("count", format!("{}{passes}{root}", definition(count))));
    fields
}

impl SearchCount {
    /// Whether a student may think that there is nothing to count. The form must not tell if that is so.
    fn may_be_no_route(&self) -> bool {
        matches!(self.count, Count::Depth | Count::Cost)
    }

    fn find_misconceptions(&self) -> Vec<(u64, String)> {
        let (puzzle, settings) = (&self.search.context.puzzle, self.search.settings);
        let mut found = Vec::new();
        if self.count.may_count_root() {
            let cause = match settings.count_root {
                true => "the root is not counted; but here the start counts once",
                false => "the root is counted; but here the start does not count",
            };
            found
                .extend(self.outcome.count(self.count, puzzle, !settings.count_root).zip(Some(cause.into())));
        } else if self.count == Count::Expanded && self.outcome.route.is_some() {
            found.push((self.right.end() + 1, "the goal is counted; but the goal is never expanded".into()));
        }
        for (variation, outcome) in self.search.varied_outcomes() {
            let figure = outcome.count(self.count, puzzle, settings.count_root);
            found.extend(figure.map(|figure| (figure, self.search.variation_phrase(variation))));
        }
        for other in [Count::Expanded, Count::Generated, Count::Queued, Count::Removed] {
            let figure = self.outcome.count(other, puzzle, settings.count_root);
            found.extend(
                figure.map(|figure| (figure, format!("the question asks for {}", definition(other)))),
            );
        }
        found
    }

    fn fault(&self, given: u128) -> Feedback {
        let headline = match self.search.settings.ties {
            Ties::Any => format!("`{given}` is not right, however ties are broken."),
            _ => format!("`{given}` is not right."),
        };
        let mut feedback = Feedback::new(Disclosure::Faults, headline);
        let known = self.misconceptions.get_or_init(|| self.find_misconceptions());
        let causes = known.iter().filter(|(figure, _)| u128::from(*figure) == given);
        note_misconceptions(&mut feedback, causes.map(|(_, cause)| cause.clone()));
        feedback
    }
}

impl QuestionKind for SearchCount {
    fn instruction(&self) -> &'static str {
        if self.may_be_no_route() { "a number, or `no solution`" } else { "a number" }
    }

    fn form(&self) -> AnswerForm<'_> {
        AnswerForm::Number { or_no_route: self.may_be_no_route() }
    }

    fn practice_key(&self) -> Option<PracticeKey<'_>> {
        Some(PracticeKey::Range { least: self.right.start().to_string(), most: self.right.end().to_string() })
    }

    fn prompt_fields(&self) -> PromptFields {
        fields(&self.search, self.count)
    }

    fn hint(&self) -> Option<&'static str> {
        Some("Follow each convention as it is stated: any one of them can change the count.")
    }

    fn right_answer(&self) -> Option<String> {
        let (least, most) = (self.right.start(), self.right.end());
        Some(if least == most { least.to_string() } else { format!("{least} to {most}") })
    }

    fn key(&self) -> Option<String> {
        Some(self.own.to_string())
    }

    fn judge(&self, answer: Excerpt) -> Judgement {
        let reading = read_amount(answer, Some(topics(self.count)))?;
        let Amount::Number(given) = reading.value else {
            if self.may_be_no_route() {
                let feedback = Feedback::new(Disclosure::Faults, "The search does find a route.");
                let wrong = faulty(Points::ZERO, "no solution".into(), feedback, &self.own.to_string());
                return Ok(reading.map(|_| wrong));
            }
            let message = "This seems to say that there is no route, but the question asks for a count.";
            return Err(Diagnostic::new(reading.span, message).help("write one whole number in digits"));
        };
        Ok(reading.map(|_| match u64::try_from(given).is_ok_and(|given| self.right.contains(&given)) {
            true => correct(self.points, given.to_string()),
            false => {
                let right = self.right_answer().unwrap_or_default();
                faulty(Points::ZERO, given.to_string(), self.fault(given), &right)
            }
        }))
    }
}
