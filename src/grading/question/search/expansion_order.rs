//! The `expansion-order` question: the boards in the order in which a search expands them.

use super::conventions::ties_phrase;
use super::order_graph::order_graph;
use super::replay::OrderReplay;
use super::{CourseSearch, MOST_STEPS, note_misconceptions};
use crate::base::points::Points;
use crate::base::source::{Excerpt, Source};
use crate::base::text::{count, list, quote};
use crate::grading::marksheet::Disclosure::{Answers, Faults};
use crate::grading::marksheet::{Answer, Feedback, ReviewReason};
use crate::grading::question::grids::{missing_pieces, note_other_order};
use crate::grading::question::setting::{self, Setting};
use crate::grading::question::spec::{Built, KindInput, KindSpec, PromptFields};
use crate::grading::question::values::note_unmarked_figures;
use crate::grading::question::{AnswerForm, Judgement, PracticeKey, QuestionKind, board_list_answer};
use crate::puzzle::{Board, Puzzle};
use crate::reading::Grid;
use crate::reading::nodes::{NodeList, read_expansions};
use crate::search::TooLarge;
use crate::search::textbook::{Fate, NodeView, SearchRun, Ties, Variation};
use std::sync::OnceLock;

pub const EXPANSION_ORDER: KindSpec = KindSpec {
    settings: &[setting::NEEDED_SEARCH, Setting::number("first", "Only the first so many").initially("5")],
    ..KindSpec::new(
        "expansion-order",
        "In which order does a search expand boards?",
        "Run {search} from {start} to {goal}. Write {first} that it expands, in order. The start comes first.\n{conventions}",
        expansion_order,
    )
};

fn expansion_order(input: &KindInput) -> Built {
    let (table, search) = (input.table, input.required_search()?);
    let first = table.whole("first");
    if first.is_some_and(|first| !(1..=MOST_STEPS).contains(&first)) {
        return table.fail(
            "first",
            format!("`first` is a number from 1 to {MOST_STEPS}"),
            "write `first = 5`",
        );
    }
    let nodes = input.finished(search, expansions(search.begin(), first.unwrap_or(MOST_STEPS + 1)))?;
    if nodes.len() > MOST_STEPS {
        input.finished(search, search.outcome())?;
        let message = format!("the search {} expands more than {MOST_STEPS} boards", quote(&search.name));
        return table.fail("search", message, "ask for the first few, as in `first = 10`");
    } else if nodes.is_empty() {
        let message = format!("the search {} expands no board", quote(&search.name));
        return table.fail(
            "search",
            message,
            "choose a start that does not meet the goal, and a `limit` above 0",
        );
    }
    let right = nodes.into_iter().map(|node| node.board).collect();
    let (search, points) = (search.clone(), input.points);
    Some(Box::new(ExpansionOrder { search, first, right, points, varied_orders: OnceLock::new() }))
}

/// Returns the first `most` nodes that the search expands, or all if there are fewer.
fn expansions(mut run: SearchRun, most: usize) -> Result<Vec<NodeView>, TooLarge> {
    std::iter::from_fn(|| run.next_expansion().transpose()).take(most).collect()
}

struct ExpansionOrder {
    search: CourseSearch,
    first: Option<usize>,
    /// Where ties are open, this is one right order of several.
    right: Vec<Board>,
    points: Points,
    /// The order under each changed convention. They are worked out at the first wrong answer.
    varied_orders: OnceLock<Vec<(Variation, Vec<Board>)>>,
}

impl ExpansionOrder {
    fn asked(&self) -> usize {
        self.first.unwrap_or(usize::MAX)
    }

    fn replay<'a>(&self, boards: &'a [Board]) -> OrderReplay<'a> {
        OrderReplay::new(self.search.begin(), boards, self.asked(), &self.search.context.puzzle.goal)
    }

    fn is_right(&self, boards: &[Board]) -> bool {
        boards == self.right || {
            let mut replay = self.replay(boards);
            replay.slips.is_empty() && replay.is_complete()
        }
    }

    /// Returns the number of boards that the points are shared among.
    fn length(&self, replay: &OrderReplay) -> usize {
        let CourseSearch { solver, context, settings, .. } = &self.search;
        if settings.ties != Ties::Any {
            return self.right.len();
        }
        // A slip may be a short cut, so an order counts as no shorter than the shortest right one.
        let bounds = || solver.expansion_bounds(&context.puzzle, *settings).ok().flatten();
        let shortest = match self.first {
            Some(first) if first == self.right.len() => first,
            _ => bounds().map_or(1, |bounds| bounds.least as usize),
        };
        (replay.steps + replay.steps_left(MOST_STEPS)).max(shortest).min(self.asked())
    }

    fn mark(&self, nodes: &NodeList, source: &Source) -> Answer {
        let grids = &nodes.grids;
        let boards = Vec::from_iter(grids.iter().map(|grid| grid.board.clone()));
        if self.is_right(&boards) {
            let mut answer = board_list_answer(&boards, self.points, None, &self.right);
            if boards.len() > self.asked() {
                answer.feedback.add_aside(format!("the boards after the first {}", self.asked()));
            }
            return answer;
        }
        let mut replay = self.replay(&boards);
        let length = self.length(&replay);
        let earned = replay.right.min(length.saturating_sub(replay.slips.len().max(1)));
        let mut feedback = match replay.slips.first() {
            Some(&at) => self.explain_slip(&boards[..at], &grids[at], source),
            None => Feedback::new(Faults, "Each of these boards is right, but the search expands more."),
        };
        if let [first, later @ ..] = &replay.slips[..] {
            let mut numbers = Vec::from_iter(later.iter().filter(|at| *at != first).map(|at| at + 1));
            numbers.dedup();
            if later.first() == Some(first) {
                feedback.add(Faults, "Several boards are left out there.");
            }
            if !numbers.is_empty() {
                feedback.add(Faults, format!("There is also a mistake at board {}.", list(&numbers, 8)));
            }
            if !replay.is_complete() {
                feedback.add(Faults, "The order also stops too early.");
            }
            feedback.add(Faults, "Steps that follow correctly from a mistake lose no points.");
        }
        feedback.add(Faults, format!("You get the points for {}.", count(earned, "board")));
        note_misconceptions(&mut feedback, self.misconceptions(&boards));
        let mut answer =
            board_list_answer(&boards, self.points.share(earned, length), Some(feedback), &self.right);
        let in_other_order: Option<Vec<Board>> =
            grids.iter().map(|grid| grid.in_other_order(&self.search.context)).collect();
        if in_other_order.is_some_and(|boards| self.is_right(&boards)) {
            note_other_order(&mut answer, &self.search.context);
        }
        // The start and the goal may be restated, and queues or children may have been taken for steps.
        let Puzzle { start, goal, .. } = &self.search.context.puzzle;
        let is_given = |&at: &usize| boards[at] == *start || goal.is_met(&boards[at]);
        let ends_on_goal = boards.last().is_some_and(|last| goal.is_met(last));
        let has_others = nodes.written > length + usize::from(ends_on_goal);
        if !nodes.is_plain && (has_others || replay.slips.iter().any(is_given)) {
            answer.review.get_or_insert(ReviewReason::AmongOtherBoards);
        }
        answer
    }

    /// Says why `grid` cannot follow the right boards `before` it.
    fn explain_slip(&self, before: &[Board], grid: &Grid, source: &Source) -> Feedback {
        let mut run = self.search.begin();
        for board in before {
            if let Some(node) = run.choices().into_iter().find(|node| node.board == *board) {
                run.take(&node);
            }
        }
        let waiting = run.open_list().into_iter().find(|node| node.board == grid.board);
        let next = run.choices().into_iter().find(|node| node.fate == Fate::Expanded);
        let reason = match (missing_pieces(&grid.board, &self.search.context), waiting, &next) {
            (Some(lacks), ..) => format!("it {lacks}"),
            (_, _, None) => "the search has ended by then".into(),
            (_, Some(node), Some(next)) => self.why_not_next(&node, next),
            _ if before.contains(&grid.board) => {
                "it was expanded already, and is not on the open list again".into()
            }
            _ if before.is_empty() => "the search begins with the start".into(),
            _ if before.iter().any(|parent| parent.slide_to(&grid.board).is_some()) => {
                "it is not on the open list any more, or was dropped as a repeat".into()
            }
            _ => "it is not on the open list, because it is not a child of any expanded board".into(),
        };
        let (number, place) = (before.len() + 1, source.lines(grid.span));
        let headline = format!("The first mistake is at board {number} ({place}).");
        let mut feedback =
            Feedback::new(Faults, headline).with(Faults, format!("`{}` is not next: {reason}.", grid.board));
        if let Some(next) = next {
            feedback.add(Answers, format!("The search can expand `{}` there.", next.board));
        }
        feedback
    }

    /// Says why a node on the open list is not expanded before `next`.
    fn why_not_next(&self, node: &NodeView, next: &NodeView) -> String {
        let (settings, name) = (self.search.settings, self.search.priority_name());
        let is_depth_first = settings.algorithm.is_depth_first();
        let sum = if name == "f" { format!("{} + {} = ", node.g, node.h) } else { String::new() };
        match node.fate {
            Fate::Repeat => "it is skipped at removal, as a repeat".into(),
            Fate::CutOff => format!("it has f = {sum}{}, which is above the bound, so it is cut off", node.f),
            Fate::Goal => "it meets the goal, and the goal is never expanded".into(),
            Fate::AtLimit => "it is at the depth limit, so it is tested but not expanded".into(),
            Fate::Expanded if is_depth_first && node.depth != next.depth => {
                format!("it is at depth {}, and a node at depth {} goes before it", node.depth, next.depth)
            }
            Fate::Expanded if !is_depth_first && node.f != next.f => {
                format!(
                    "it has {name} = {sum}{}, and the open list holds a node with {name} = {}",
                    node.f, next.f
                )
            }
            Fate::Expanded => format!(
                "it ties with another node, and a tie goes to {}; moves are tried in the order {}",
                ties_phrase(settings.ties),
                self.search.order_phrase()
            ),
        }
    }

    fn misconceptions(&self, boards: &[Board]) -> impl Iterator<Item = String> {
        let orders = self.varied_orders.get_or_init(|| {
            let order = |(variation, settings)| {
                let nodes =
                    expansions(self.search.begin_with(settings), self.first.unwrap_or(MOST_STEPS)).ok()?;
                Some((variation, nodes.into_iter().map(|node| node.board).collect()))
            };
            self.search.settings.variations().into_iter().filter_map(order).collect()
        });
        let goal = &self.search.context.puzzle.goal;
        let expanded = Vec::from_iter(boards.iter().filter(|board| !goal.is_met(board)).take(self.asked()));
        let matching = orders.iter().filter(move |(_, order)| order.iter().eq(expanded.iter().copied()));
        matching.map(|(variation, _)| self.search.variation_phrase(*variation))
    }
}

impl QuestionKind for ExpansionOrder {
    fn instruction(&self) -> &'static str {
        "a board on each line, in order"
    }

    fn form(&self) -> AnswerForm<'_> {
        AnswerForm::Order { first: self.first }
    }

    fn practice_key(&self) -> Option<PracticeKey<'_>> {
        Some(PracticeKey::Orders(order_graph(&self.search, self.asked())))
    }

    fn prompt_fields(&self) -> PromptFields {
        let mut fields = self.search.prompt_fields();
        let boards =
            self.first.map_or("every board".into(), |first| format!("the first {}", count(first, "board")));
        fields.push(("first", boards));
        fields
    }

    fn hint(&self) -> Option<&'static str> {
        Some("Write down the open list after each step, and choose the next node from it.")
    }

    fn right_answer(&self) -> Option<String> {
        Some(crate::base::text::join(&self.right, "\n"))
    }

    fn judge(&self, text: Excerpt) -> Judgement {
        let mut reading =
            read_expansions(text, &self.search.context)?.map(|nodes| self.mark(&nodes, text.source));
        note_unmarked_figures(&mut reading, text, |_| true);
        Ok(reading)
    }
}
